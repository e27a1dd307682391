#include "io/obj/mtl_material.h"

#include "io/common/image_mean.h"
#include "io/common/sidecar_path.h"
#include "io/obj/mtl_map.h"

static bool skip_keyword(pt_tokenizer *line, const char *keyword)
{
    pt_tokenizer ahead = *line;
    pt_token word;
    const bool is_next = pt_tokenizer_word(&ahead, &word) && pt_token_is(word, keyword);
    *line = is_next ? ahead : *line;
    return is_next;
}

/* One number stands for a grey. Each component is clamped to 0..1. */
static bool read_colour(pt_tokenizer *line, pt_vec3 *colour)
{
    float parts[4] = {0};
    const int count = pt_tokenizer_floats(line, parts, 1, 4);
    const pt_vec3 read =
        count < 3 ? (pt_vec3){parts[0], parts[0], parts[0]} : (pt_vec3){parts[0], parts[1], parts[2]};
    if (count > 0) {
        *colour = pt_vec3_min(pt_vec3_max(read, (pt_vec3){0, 0, 0}), (pt_vec3){1, 1, 1});
    }
    return count > 0;
}

static bool read_factor(pt_tokenizer *line, float *factor)
{
    pt_vec3 grey = {*factor, 0, 0};
    const bool is_read = read_colour(line, &grey);
    *factor = grey.x;
    return is_read;
}

static bool read_dissolve(pt_tokenizer *line, float *opacity)
{
    skip_keyword(line, "-halo");
    return read_factor(line, opacity);
}

bool pt_mtl_zero_is_opaque(const pt_source *mtl)
{
    pt_error ignored;
    pt_tokenizer tokens = pt_tokenizer_open(mtl->bytes, mtl->size, "#", &ignored);
    int material_count = 0;
    int zero_count = 0;
    for (pt_token keyword; pt_tokenizer_next_line(&tokens) && pt_tokenizer_word(&tokens, &keyword);) {
        float opacity = 1;
        material_count += pt_token_is(keyword, "newmtl");
        zero_count += pt_token_is(keyword, "d") && read_dissolve(&tokens, &opacity) && opacity == 0;
    }
    return 2 * zero_count > material_count;
}

static void read_value(const pt_mtl_context *context, pt_token keyword, pt_tokenizer *line,
                       pt_mtl_material *material)
{
    pt_classic_material *classic = &material->classic;
    float number = 0;
    if (pt_token_is(keyword, "kd")) {
        read_colour(line, &classic->diffuse);
    } else if (pt_token_is(keyword, "ke")) {
        read_colour(line, &classic->emission);
    } else if (pt_token_is(keyword, "d") && read_dissolve(line, &number)) {
        classic->opacity = number == 0 && context->zero_is_opaque ? 1 : number;
        material->has_dissolve = true;
    } else if (pt_token_is(keyword, "tr") && read_factor(line, &number) && !material->has_dissolve) {
        classic->opacity = number < 1 ? 1 - number : 1; /* some tools write opacity here, and then mostly 1 */
    } else if (pt_token_is(keyword, "ns") && pt_tokenizer_floats(line, &number, 1, 1) &&
               !material->has_roughness) {
        classic->roughness = 1 - sqrtf(pt_clampf(number / 1000, 0, 1));
    } else if (pt_token_is(keyword, "pr")) {
        material->has_roughness |= read_factor(line, &classic->roughness);
    } else if (pt_token_is(keyword, "pm")) {
        read_factor(line, &classic->metallic);
    }
}

/* The picture is looked for from the MTL's folder, and then from the OBJ's.
 */
static pt_mtl_map read_map(const pt_mtl_context *context, pt_tokenizer *line, pt_texture_content content)
{
    pt_mtl_map map = pt_mtl_read_map(line, context->mtl->path);
    if (line->failed || map.name.length == 0) {
        return map;
    }
    const char *name = pt_token_path(map.name);
    if (!name) {
        pt_tokenizer_fail_memory(line);
        return map;
    }
    const bool is_beside_obj =
        !pt_sidecar_exists(context->mtl->path, name) && pt_sidecar_exists(context->obj->path, name);
    map.placement.image =
        pt_image_cache_load(context->images, is_beside_obj ? context->obj : context->mtl, name, content);
    pt_block_release(name);
    return map;
}

/* Blender and others name a normal map where the format wants heights. Normals point outward on the whole. */
static bool holds_normals(const pt_mtl_context *context, const pt_image *image)
{
    pt_vec3 mean = {0};
    context->images->out_of_memory |= !pt_image_data_mean(image, &mean);
    return fabsf(mean.x - 0.5F) < 0.12F && fabsf(mean.y - 0.5F) < 0.12F && mean.z > 0.75F;
}

static void read_normal_map(const pt_mtl_context *context, pt_tokenizer *line, bool may_hold_heights,
                            pt_classic_material *classic)
{
    const pt_mtl_map map = read_map(context, line, PT_TEXTURE_DATA);
    if (map.placement.image && (!may_hold_heights || holds_normals(context, map.placement.image))) {
        classic->normal_map = map.placement;
        classic->normal_scale = map.bump_scale;
    }
}

void pt_mtl_read_statement(const pt_mtl_context *context, pt_token keyword, pt_tokenizer *line,
                           pt_mtl_material *material)
{
    pt_classic_material *classic = &material->classic;
    if (pt_token_is(keyword, "map_kd")) {
        classic->colour_map = read_map(context, line, PT_TEXTURE_COLOUR).placement;
    } else if (pt_token_is(keyword, "map_ke") || pt_token_is(keyword, "map_emissive")) {
        classic->emission_map = read_map(context, line, PT_TEXTURE_COLOUR).placement;
    } else if (pt_token_is(keyword, "map_d") || pt_token_is(keyword, "map_opacity")) {
        const pt_mtl_map map = read_map(context, line, PT_TEXTURE_COLOUR);
        classic->opacity_map = map.placement;
        classic->opacity_channel = map.channel;
        material->names_opacity_map = map.name.length > 0;
    } else if (pt_token_is(keyword, "norm") || pt_token_is(keyword, "map_kn")) {
        read_normal_map(context, line, false, classic);
    } else if (pt_token_is(keyword, "bump") || pt_token_is(keyword, "map_bump")) {
        read_normal_map(context, line, true, classic);
    } else {
        read_value(context, keyword, line, material);
    }
    /* Blender 2.7 writes "d 0" beside every opacity map. That must not hide a mesh whose map is missing. */
    if (material->names_opacity_map && classic->opacity == 0) {
        classic->opacity = 1;
    }
}
