/* Materials and their textures. A texture that cannot be read is a warning: the model opens without it. */
#include <string.h>

#include "io/common/image_loader.h"
#include "io/gltf/constants.h"
#include "io/gltf/read/reader.h"
#include "io/gltf/read/uri.h"

pt_status pt_gltf_image_file(pt_gltf_reader *gltf, const cJSON *image, pt_buffer *contents, pt_span *file,
                             pt_error *error)
{
    const char *uri = pt_json_text(&gltf->json, image, "uri", NULL);
    if (!uri) {
        *file = pt_json_member(image, "bufferView") ? pt_gltf_view(gltf, image) : (pt_span){0};
        return file->bytes ? PT_OK : pt_fail(error, PT_BAD_INPUT, "it has no data");
    }
    const pt_status status = pt_uri_read(uri, gltf->source, contents, error);
    *file = (pt_span){contents->bytes, contents->size};
    return status;
}

static pt_status decode_image(pt_gltf_reader *gltf, const cJSON *image, pt_texture_content content,
                              const pt_image **decoded, pt_error *error)
{
    pt_buffer contents = {0};
    pt_span file = {0};
    pt_status status = pt_gltf_image_file(gltf, image, &contents, &file, error);
    if (status == PT_OK) {
        status = pt_image_create(file.bytes, file.size, content, decoded, error);
    }
    pt_buffer_release(&contents);
    return status;
}

static const pt_image *read_image(pt_gltf_reader *gltf, int index, pt_texture_content content)
{
    pt_gltf_list *images = content == PT_TEXTURE_COLOUR ? &gltf->images : &gltf->data_images;
    if (images->cached[index] || images->is_invalid[index]) {
        return images->cached[index];
    }
    const pt_image *decoded = NULL;
    pt_error error;
    images->is_invalid[index] =
        decode_image(gltf, images->table.items[index], content, &decoded, &error) != PT_OK;
    images->cached[index] = decoded;
    if (images->is_invalid[index] && error.status == PT_NO_MEMORY) {
        pt_json_allocated(&gltf->json, NULL);
    } else if (images->is_invalid[index] && !gltf->json.failed) {
        pt_report(&gltf->source->options->warnings, "%s: going on without the texture images[%d]: %s",
                  gltf->source->path, index, error.message);
    }
    return images->cached[index];
}

/* The texture's WebP image, or else its plain image. NULL for a texture that has only another kind, such as
 * KTX2; the warning about that extension covers it. */
static const pt_image *read_texture_image(pt_gltf_reader *gltf, int index, pt_texture_content content)
{
    const cJSON *texture = gltf->textures.items[index];
    const cJSON *owners[] = {pt_gltf_extension(gltf, texture, "EXT_texture_webp"), texture};
    const pt_image *image = NULL;
    bool has_source = false;
    for (int i = 0; !image && i < PT_COUNT_OF(owners); i++) {
        const int source = pt_json_reference(&gltf->json, owners[i], "source", &gltf->images.table, false);
        image = source < 0 ? NULL : read_image(gltf, source, content);
        has_source |= source >= 0;
    }
    if (!has_source && !pt_json_member(texture, "extensions")) {
        pt_gltf_warn_once(gltf, PT_GLTF_EMPTY_TEXTURES, "going on without textures[%d]: it names no image",
                          index);
    }
    return image;
}

static pt_wrap read_wrap(pt_json *json, const cJSON *sampler, const char *key)
{
    switch (pt_json_unsigned(json, sampler, key, 0)) {
    case PT_GLTF_CLAMP_TO_EDGE:
        return PT_WRAP_CLAMP;
    case PT_GLTF_MIRRORED_REPEAT:
        return PT_WRAP_MIRROR;
    default:
        return PT_WRAP_REPEAT;
    }
}

/* The transform is a scale, then a rotation that is counter-clockwise with v running down, then an offset. */
static void read_transform(pt_json *json, const cJSON *transform, pt_texture_map *map)
{
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    pt_json_numbers(json, transform, "offset", offset, 2);
    pt_json_numbers(json, transform, "scale", scale, 2);
    const double angle = (double)pt_json_number(json, transform, "rotation", 0);
    const float sine = (float)pt_sin(angle);
    const float cosine = (float)pt_cos(angle);
    const float rows[2][3] = {{cosine * scale[0], sine * scale[1], offset[0]},
                              {-sine * scale[0], cosine * scale[1], offset[1]}};
    memcpy(map->transform, rows, sizeof rows);
    map->uv_set = pt_json_unsigned(json, transform, "texCoord", map->uv_set);
}

static void read_map(pt_gltf_reader *gltf, const cJSON *owner, const char *key, pt_texture_content content,
                     pt_texture_map *map)
{
    pt_json *json = &gltf->json;
    const cJSON *use = pt_json_object(json, owner, key);
    const int index = pt_json_reference(json, use, "index", &gltf->textures, use != NULL);
    if (index < 0) {
        return;
    }
    const cJSON *texture = gltf->textures.items[index];
    const int sampler_index = pt_json_reference(json, texture, "sampler", &gltf->samplers, false);
    const cJSON *sampler = sampler_index < 0 ? NULL : gltf->samplers.items[sampler_index];
    map->wrap_u = read_wrap(json, sampler, "wrapS");
    map->wrap_v = read_wrap(json, sampler, "wrapT");
    map->nearest = pt_json_unsigned(json, sampler, "magFilter", 0) == PT_GLTF_NEAREST;
    map->uv_set = pt_json_unsigned(json, use, "texCoord", 0);
    read_transform(json, pt_gltf_extension(gltf, use, "KHR_texture_transform"), map);
    if (map->uv_set >= PT_UV_SETS) {
        pt_gltf_warn_once(gltf, PT_GLTF_EXTRA_UV_SETS,
                          "going on without textures[%d] and any other on a third UV set: only the first two "
                          "UV sets are read",
                          index);
        map->uv_set = 0;
        return;
    }
    map->image = pt_block_retain(read_texture_image(gltf, index, content));
}

static void read_colour(pt_gltf_reader *gltf, const cJSON *owner, const char *factor_key, const char *map_key,
                        pt_material *material)
{
    float factor[4] = {1, 1, 1, 1};
    pt_json_numbers(&gltf->json, owner, factor_key, factor, 4);
    material->colour = (pt_vec3){factor[0], factor[1], factor[2]};
    material->alpha = factor[3];
    read_map(gltf, owner, map_key, PT_TEXTURE_COLOUR, &material->colour_map);
}

static void read_base_material(pt_gltf_reader *gltf, const cJSON *item, pt_material *material)
{
    pt_json *json = &gltf->json;
    const cJSON *glossy = pt_gltf_extension(gltf, item, "KHR_materials_pbrSpecularGlossiness");
    if (glossy) {
        read_colour(gltf, glossy, "diffuseFactor", "diffuseTexture", material);
        material->roughness = pt_clampf(1 - pt_json_number(json, glossy, "glossinessFactor", 1), 0.4F, 1);
        return;
    }
    const cJSON *pbr = pt_json_object(json, item, "pbrMetallicRoughness");
    read_colour(gltf, pbr, "baseColorFactor", "baseColorTexture", material);
    material->metallic = pt_clampf(pt_json_number(json, pbr, "metallicFactor", 1), 0, 1);
    material->roughness = pt_clampf(pt_json_number(json, pbr, "roughnessFactor", 1), 0, 1);
    read_map(gltf, pbr, "metallicRoughnessTexture", PT_TEXTURE_DATA, &material->metallic_roughness_map);
    if (!material->metallic_roughness_map.image && pt_json_member(pbr, "metallicRoughnessTexture")) {
        /* The factors then only scale a map that is missing. Most of a character is no metal. */
        material->metallic = 0;
        material->roughness *= 0.7F;
    }
}

static void read_emission(pt_gltf_reader *gltf, const cJSON *item, pt_material *material)
{
    float factor[3] = {0, 0, 0};
    pt_json_numbers(&gltf->json, item, "emissiveFactor", factor, 3);
    const cJSON *extension = pt_gltf_extension(gltf, item, "KHR_materials_emissive_strength");
    const float strength = pt_json_number(&gltf->json, extension, "emissiveStrength", 1);
    read_map(gltf, item, "emissiveTexture", PT_TEXTURE_COLOUR, &material->emission_map);

    /* Without its map, the whole surface would glow. */
    if (material->emission_map.image || !pt_json_member(item, "emissiveTexture")) {
        material->emission = pt_vec3_scale((pt_vec3){factor[0], factor[1], factor[2]}, strength);
    }
}

static void read_normal_and_occlusion(pt_gltf_reader *gltf, const cJSON *item, pt_material *material)
{
    pt_json *json = &gltf->json;
    read_map(gltf, item, "normalTexture", PT_TEXTURE_DATA, &material->normal_map);
    read_map(gltf, item, "occlusionTexture", PT_TEXTURE_DATA, &material->occlusion_map);
    material->normal_scale = pt_json_number(json, pt_json_object(json, item, "normalTexture"), "scale", 1);
    material->occlusion_strength =
        pt_clampf(pt_json_number(json, pt_json_object(json, item, "occlusionTexture"), "strength", 1), 0, 1);
}

static pt_alpha_mode read_alpha_mode(pt_json *json, const cJSON *item)
{
    const char *mode = pt_json_text(json, item, "alphaMode", "OPAQUE");
    if (strcmp(mode, "MASK") == 0) {
        return PT_ALPHA_MASK;
    }
    if (strcmp(mode, "BLEND") == 0) {
        return PT_ALPHA_BLEND;
    }
    if (strcmp(mode, "OPAQUE") != 0) {
        pt_json_fail(json, item, "\"%s\" is not an alpha mode", mode);
    }
    return PT_ALPHA_OPAQUE;
}

const pt_material *pt_gltf_material(pt_gltf_reader *gltf, int index)
{
    if (gltf->materials.cached[index]) {
        return gltf->materials.cached[index];
    }
    pt_json *json = &gltf->json;
    const cJSON *item = gltf->materials.table.items[index];
    pt_material *material = pt_json_allocated(json, pt_material_create());
    if (material) {
        const char *name = cJSON_GetStringValue(pt_json_member(item, "name"));
        material->name = name && *name ? pt_gltf_printable(gltf, name) : NULL;
        read_base_material(gltf, item, material);
        read_emission(gltf, item, material);
        read_normal_and_occlusion(gltf, item, material);
        material->alpha_mode = read_alpha_mode(json, item);
        material->alpha_cutoff = pt_json_number(json, item, "alphaCutoff", 0.5F);
        material->double_sided = pt_json_flag(json, item, "doubleSided");
        material->unlit = pt_gltf_extension(gltf, item, "KHR_materials_unlit") != NULL;
    }
    gltf->materials.cached[index] = material;
    return material;
}
