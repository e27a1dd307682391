#include "io/common/classic_material.h"

#include <string.h>

#include "base/text.h"
#include "model/mesh.h"

/* Limits for one model. Many pairs of a few large pictures would otherwise take any amount of time and
 * memory. */
enum { MAX_MERGED_MAPS = 4096, MAX_MERGED_PIXELS = 512 * 1024 * 1024 };

typedef struct pt_cached_opacity {
    pt_classic_map colour, opacity; /* their images are links */
    pt_pixel_channel channel;
    pt_classic_map merged; /* its image is a link */
    pt_alpha_mode mode;
} pt_cached_opacity;

static const pt_block_type cached_type =
    PT_BLOCK_TYPE(pt_cached_opacity, offsetof(pt_cached_opacity, colour.image),
                  offsetof(pt_cached_opacity, opacity.image), offsetof(pt_cached_opacity, merged.image));

pt_classic_material pt_classic_material_default(void)
{
    const pt_classic_map none = {.scale = {1, 1}};
    return (pt_classic_material){.diffuse = {0.7F, 0.7F, 0.7F},
                                 .emission_factor = 1,
                                 .opacity = 1,
                                 .roughness = 0.8F,
                                 .normal_scale = 1,
                                 .colour_map = none,
                                 .opacity_map = none,
                                 .emission_map = none,
                                 .normal_map = none};
}

void pt_opacity_cache_release(pt_opacity_cache *cache)
{
    pt_block_release(cache->entries);
    *cache = (pt_opacity_cache){0};
}

/* Converts to glTF's convention, where v runs down in the mesh and in the picture. The result borrows the
 * image. A UV transform that is not finite is ignored. */
static pt_texture_map to_texture_map(const pt_classic_map *map)
{
    const bool is_finite =
        isfinite(map->scale[0] + map->scale[1] + map->offset[0] + map->offset[1] + map->rotation);
    const pt_classic_map used = is_finite && map->image ? *map : (pt_classic_map){.scale = {1, 1}};
    const float cosine = (float)pt_cos((double)used.rotation);
    const float sine = (float)pt_sin((double)used.rotation);
    const float u_by_v = sine * used.scale[1];
    const float v_by_v = cosine * used.scale[1];
    return (pt_texture_map){
        .uv_set = map->uv_set > 0 && map->uv_set < PT_UV_SETS ? map->uv_set : 0,
        .transform = {{cosine * used.scale[0], u_by_v, used.offset[0] - u_by_v},
                      {0 - sine * used.scale[0], v_by_v, 1 - v_by_v - used.offset[1]}},
        .wrap_u = map->wrap_u,
        .wrap_v = map->wrap_v,
        .image = map->image,
    };
}

static pt_texture_map retain_texture_map(const pt_classic_map *map)
{
    const pt_texture_map converted = to_texture_map(map);
    pt_block_retain(converted.image);
    return converted;
}

static bool have_same_transform(const pt_classic_map *a, const pt_classic_map *b)
{
    return a->scale[0] == b->scale[0] && a->scale[1] == b->scale[1] && a->offset[0] == b->offset[0] &&
           a->offset[1] == b->offset[1] && a->rotation == b->rotation;
}

static bool is_same_map(const pt_classic_map *a, const pt_classic_map *b)
{
    return a->image == b->image && have_same_transform(a, b) && a->wrap_u == b->wrap_u &&
           a->wrap_v == b->wrap_v && a->uv_set == b->uv_set && a->transparency == b->transparency;
}

/* A file may embed one picture twice. */
static bool is_same_picture(const pt_image *a, const pt_image *b)
{
    return a && b && pt_count(a->bytes) == pt_count(b->bytes) &&
           (a == b || memcmp(a->bytes, b->bytes, (size_t)pt_count(a->bytes)) == 0);
}

/* The map in the UV space of `base`: the inverse of the transform of `base`, and then the map's own. */
static pt_merge_layer layer_of(const pt_classic_map *map, const pt_classic_map *base)
{
    pt_merge_layer layer = {.transform = {{1, 0, 0}, {0, 1, 0}},
                            .clamps = {map->wrap_u == PT_WRAP_CLAMP, map->wrap_v == PT_WRAP_CLAMP}};
    if (map->image) {
        layer.bytes = map->image->bytes;
        layer.size = (size_t)pt_count(layer.bytes);
        layer.info = map->image->info;
        layer.transparency = map->transparency;
    }
    const pt_texture_map own = to_texture_map(map);
    const pt_texture_map other = to_texture_map(base);
    const float(*from)[3] = other.transform;
    const float determinant = from[0][0] * from[1][1] - from[0][1] * from[1][0];
    for (int i = 0; i < 2 && determinant != 0 && !have_same_transform(map, base); i++) {
        const float *row = own.transform[i];
        const float by_u = (row[0] * from[1][1] - row[1] * from[1][0]) / determinant;
        const float by_v = (row[1] * from[0][0] - row[0] * from[0][1]) / determinant;
        layer.transform[i][0] = by_u;
        layer.transform[i][1] = by_v;
        layer.transform[i][2] = row[2] - by_u * from[0][2] - by_v * from[1][2];
    }
    return layer;
}

/* The map that repeats less often, so that the other map can be tiled across its picture. */
static const pt_classic_map *wider_map(const pt_classic_map *colour, const pt_classic_map *opacity)
{
    if (!colour->image || !opacity->image) {
        return colour->image ? colour : opacity;
    }
    const bool opacity_is_wider =
        fabsf(opacity->scale[0] * opacity->scale[1]) < fabsf(colour->scale[0] * colour->scale[1]);
    return opacity_is_wider ? opacity : colour;
}

static int pixel_count_of(const pt_image *image)
{
    return image ? image->info.width * image->info.height : 0;
}

static pt_status merge_maps(pt_cached_opacity *pair, int64_t *pixel_count, pt_error *error)
{
    if (*pixel_count > MAX_MERGED_PIXELS) {
        return pt_fail(error, PT_BAD_INPUT, "the opacity maps come to more than the limit of %d pixels",
                       MAX_MERGED_PIXELS);
    }
    const pt_classic_map *base = wider_map(&pair->colour, &pair->opacity);
    const pt_merge_layer colour = layer_of(&pair->colour, base);
    const pt_merge_layer opacity = layer_of(&pair->opacity, base);
    pair->merged = *base;
    pt_buffer png = {0};
    const bool done =
        pt_opacity_merge(&colour, &opacity, pair->channel, &png, error) == PT_OK &&
        pt_image_create(png.bytes, png.size, PT_TEXTURE_COLOUR, &pair->merged.image, error) == PT_OK;
    *pixel_count += pt_max(pixel_count_of(pair->merged.image),
                           pt_max(pixel_count_of(pair->colour.image), pixel_count_of(pair->opacity.image)));
    pt_buffer_release(&png);
    return done ? PT_OK : error->status;
}

/* Fills in the pair's merged map, whose image the caller then owns, and its alpha mode. A colour map that is
 * its own opacity map is never read as grey, since exporters link it that way whether it has alpha or not. */
static pt_status resolve_pair(pt_cached_opacity *pair, int64_t *pixel_count, pt_error *error)
{
    const bool wants_alpha = pair->channel == PT_CHANNEL_AUTO || pair->channel == PT_CHANNEL_ALPHA;
    if (wants_alpha && pair->opacity.transparency == 0 &&
        is_same_picture(pair->colour.image, pair->opacity.image)) {
        pair->merged = pair->colour;
        pt_block_retain(pair->merged.image);
    } else if (merge_maps(pair, pixel_count, error) != PT_OK) {
        return error->status;
    }
    const pt_image *image = pair->merged.image;
    bool is_translucent = false;
    if (pt_image_has_alpha(image) && pt_opacity_is_translucent(image->bytes, (size_t)pt_count(image->bytes),
                                                               &is_translucent, error) != PT_OK) {
        pt_block_release(image);
        return error->status;
    }
    const pt_alpha_mode solid = pt_image_has_alpha(image) ? PT_ALPHA_MASK : PT_ALPHA_OPAQUE;
    pair->mode = is_translucent ? PT_ALPHA_BLEND : solid;
    return PT_OK;
}

/* The pair's `merged` map and `mode` are filled in, and borrow from the cache. */
static pt_status look_up_pair(pt_opacity_cache *cache, pt_cached_opacity *pair, pt_error *error)
{
    const int count = pt_count(cache->entries);
    for (int i = 0; i < count; i++) {
        const pt_cached_opacity *known = &cache->entries[i];
        if (is_same_map(&known->colour, &pair->colour) && is_same_map(&known->opacity, &pair->opacity) &&
            known->channel == pair->channel) {
            *pair = *known;
            return PT_OK;
        }
    }
    if (count == MAX_MERGED_MAPS) {
        return pt_fail(error, PT_BAD_INPUT, "there are more than the limit of %d opacity maps", count);
    }
    if (resolve_pair(pair, &cache->pixel_count, error) != PT_OK) {
        return error->status;
    }
    pt_cached_opacity *entries = pt_block_resize(cache->entries, &cached_type, count + 1);
    if (!entries) {
        pt_block_release(pair->merged.image);
        return pt_fail_memory(error);
    }
    pt_block_retain(pair->colour.image);
    pt_block_retain(pair->opacity.image);
    entries[count] = *pair;
    cache->entries = entries;
    return PT_OK;
}

pt_status pt_material_from_classic(const pt_classic_material *classic, pt_opacity_cache *cache,
                                   const pt_material **material, pt_error *error)
{
    const pt_image *colours = classic->colour_map.image;
    const bool has_map = classic->opacity_map.image != NULL;
    const float alpha = has_map && classic->opacity <= 0 ? 1 : pt_clampf(classic->opacity, 0, 1);

    /* Blending would show the colour map's own alpha, so that is replaced too. */
    const bool has_stray_alpha = alpha < 1 && colours && pt_image_has_alpha(colours);
    pt_cached_opacity pair = {classic->colour_map, classic->opacity_map, classic->opacity_channel,
                              classic->colour_map, PT_ALPHA_OPAQUE};
    if ((has_map || has_stray_alpha) && look_up_pair(cache, &pair, error) != PT_OK) {
        return error->status;
    }
    pt_material *created = pt_two_sided_material();
    if (created && classic->name.length > 0) {
        created->name = pt_text_printable_block(classic->name.text, classic->name.length);
    }
    if (!created || (classic->name.length > 0 && !created->name)) {
        pt_block_release(created);
        return pt_fail_memory(error);
    }
    const pt_vec3 white = {1, 1, 1};
    created->colour = colours ? white : classic->diffuse;
    created->colour_map = retain_texture_map(&pair.merged);
    created->alpha = alpha;
    created->alpha_mode = alpha < 1 ? PT_ALPHA_BLEND : pair.mode;
    created->alpha_cutoff = 0.5F;
    created->emission =
        pt_vec3_scale(classic->emission_map.image ? white : classic->emission, classic->emission_factor);
    created->emission_map = retain_texture_map(&classic->emission_map);
    created->normal_map = retain_texture_map(&classic->normal_map);
    created->normal_scale = classic->normal_scale;
    created->metallic = classic->metallic;
    created->roughness = classic->roughness;
    *material = created;
    return PT_OK;
}

pt_material *pt_two_sided_material(void)
{
    pt_material *material = pt_material_create();
    if (material) {
        material->double_sided = true;
    }
    return material;
}

bool pt_classic_takes_vertex_colours(const pt_material *material)
{
    return !material->colour_map.image;
}

bool pt_classic_has_visible_colours(const float *colours, int count)
{
    for (int i = 0; i < count; i++) {
        if (i % 4 != 3 && colours[i] > 0) {
            return true;
        }
    }
    return false;
}

void pt_classic_decode_colours(float *colours, int count)
{
    for (int i = 0; i < count; i++) {
        colours[i] = i % 4 == 3 ? 1 : pt_srgb_to_linear(pt_clampf(colours[i], 0, 1));
    }
}
