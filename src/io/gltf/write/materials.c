/* Materials, with their images as the source file had them. */
#include "image/decode.h"
#include "io/common/image_loader.h"
#include "io/gltf/constants.h"
#include "io/gltf/write/writer.h"

const char *pt_glb_extension_name(pt_glb_extension extension)
{
    static const char *const names[] = {
        [PT_GLB_EMISSIVE_STRENGTH] = "KHR_materials_emissive_strength",
        [PT_GLB_UNLIT] = "KHR_materials_unlit",
        [PT_GLB_TEXTURE_TRANSFORM] = "KHR_texture_transform",
        [PT_GLB_NODE_VISIBILITY] = "KHR_node_visibility",
        [PT_GLB_ANIMATION_POINTER] = "KHR_animation_pointer",
    };
    return names[extension];
}

/* The caller closes the extension's object. */
static void open_extension(pt_glb_writer *glb, pt_buffer *json, pt_glb_extension extension)
{
    glb->uses[extension] = true;
    pt_buffer_printf(json, "\"%s\":{", pt_glb_extension_name(extension));
}

/* Not every reader of glTF knows WebP. */
static int add_converted_view(pt_glb_writer *glb, const pt_image *image)
{
    pt_buffer png = {0};
    const pt_byte_source file = {image->bytes, (size_t)pt_count(image->bytes), 0};
    glb->failed = glb->failed || pt_image_convert_to_png(&file, &png, glb->error) != PT_OK;
    const int view = glb->failed ? PT_GLB_NONE : pt_glb_add_view(glb, png.bytes, (int)png.size);
    pt_buffer_release(&png);
    return view;
}

static int add_image(pt_glb_writer *glb, const pt_image *image)
{
    const int known = pt_glb_cache_find(glb, image, PT_GLB_ITSELF);
    if (known != PT_GLB_NONE) {
        return known;
    }
    const int size = pt_count(image->bytes);
    const int view = pt_image_is_png_or_jpeg(image->bytes, (size_t)size)
                         ? pt_glb_add_view(glb, image->bytes, size)
                         : add_converted_view(glb, image);
    const int index = pt_glb_next(&glb->images);
    pt_buffer_printf(&glb->images.json, "{\"bufferView\":%d,\"mimeType\":\"image/%s\"}", view,
                     image->bytes[0] == 0xff ? "jpeg" : "png");
    return pt_glb_cache_add(glb, image, PT_GLB_ITSELF, index);
}

static int add_texture(pt_glb_writer *glb, const pt_texture_map *map)
{
    static const int wraps[] = {[PT_WRAP_REPEAT] = PT_GLTF_REPEAT,
                                [PT_WRAP_CLAMP] = PT_GLTF_CLAMP_TO_EDGE,
                                [PT_WRAP_MIRROR] = PT_GLTF_MIRRORED_REPEAT};
    const int wrapping = (int)map->wrap_u * PT_COUNT_OF(wraps) + (int)map->wrap_v;
    const int form = PT_GLB_VARIANTS + 2 * wrapping + map->nearest;
    const int known = pt_glb_cache_find(glb, map->image, form);
    if (known != PT_GLB_NONE) {
        return known;
    }
    const int image = add_image(glb, map->image);
    const int sampler = pt_glb_next(&glb->samplers);
    pt_buffer_printf(&glb->samplers.json, "{\"magFilter\":%d,\"minFilter\":%d,\"wrapS\":%d,\"wrapT\":%d}",
                     map->nearest ? PT_GLTF_NEAREST : PT_GLTF_LINEAR, PT_GLTF_TRILINEAR, wraps[map->wrap_u],
                     wraps[map->wrap_v]);
    const int index = pt_glb_next(&glb->textures);
    pt_buffer_printf(&glb->textures.json, "{\"sampler\":%d,\"source\":%d}", sampler, image);
    return pt_glb_cache_add(glb, map->image, form, index);
}

/* Decomposes the UV matrix into a scale, a rotation and an offset. */
static void write_transform(pt_glb_writer *glb, pt_buffer *json, const float u[3], const float v[3])
{
    if (u[0] == 1 && u[1] == 0 && u[2] == 0 && v[0] == 0 && v[1] == 1 && v[2] == 0) {
        return;
    }
    double angle = 0;
    if (u[1] != 0 || v[0] != 0) {
        angle = u[0] != 0 || v[0] != 0 ? pt_atan2((double)-v[0], (double)u[0])
                                       : pt_atan2((double)u[1], (double)v[1]);
    }
    const float sine = (float)pt_sin(angle);
    const float cosine = (float)pt_cos(angle);
    pt_buffer_append_text(json, ",\"extensions\":{");
    open_extension(glb, json, PT_GLB_TEXTURE_TRANSFORM);
    pt_buffer_append_text(json, "\"offset\":");
    pt_json_write_floats(json, (const float[]){u[2], v[2]}, 2);
    pt_json_write_field(json, "rotation", angle);
    pt_buffer_append_text(json, ",\"scale\":");
    pt_json_write_floats(json, (const float[]){cosine * u[0] - sine * v[0], sine * u[1] + cosine * v[1]}, 2);
    pt_buffer_append_text(json, "}}");
}

static void open_map(pt_glb_writer *glb, pt_buffer *json, const char *key, const pt_texture_map *map)
{
    pt_buffer_printf(json, ",\"%s\":{\"index\":%d,\"texCoord\":%d", key, add_texture(glb, map), map->uv_set);
    write_transform(glb, json, map->transform[0], map->transform[1]);
}

static void write_map(pt_glb_writer *glb, pt_buffer *json, const char *key, const pt_texture_map *map)
{
    if (map->image) {
        open_map(glb, json, key, map);
        pt_buffer_append_text(json, "}");
    }
}

/* Writes a map that has a number of its own, such as a normal map's scale. */
static void write_scaled_map(pt_glb_writer *glb, pt_buffer *json, const char *key, const pt_texture_map *map,
                             const char *number_key, float number)
{
    if (map->image) {
        open_map(glb, json, key, map);
        pt_json_write_field(json, number_key, (double)number);
        pt_buffer_append_text(json, "}");
    }
}

static float clamp_factor(float value)
{
    return pt_clampf(value, 0, 1);
}

static void write_base_material(pt_glb_writer *glb, pt_buffer *json, const pt_material *material)
{
    const pt_vec3 colour = material->colour;
    pt_buffer_append_text(json, "\"pbrMetallicRoughness\":{\"baseColorFactor\":");
    pt_json_write_floats(json,
                         (const float[]){clamp_factor(colour.x), clamp_factor(colour.y),
                                         clamp_factor(colour.z), clamp_factor(material->alpha)},
                         4);
    pt_json_write_field(json, "metallicFactor", (double)clamp_factor(material->metallic));
    pt_json_write_field(json, "roughnessFactor", (double)clamp_factor(material->roughness));
    write_map(glb, json, "baseColorTexture", &material->colour_map);
    write_map(glb, json, "metallicRoughnessTexture", &material->metallic_roughness_map);
    pt_buffer_append_text(json, "}");
    write_scaled_map(glb, json, "normalTexture", &material->normal_map, "scale", material->normal_scale);
    write_scaled_map(glb, json, "occlusionTexture", &material->occlusion_map, "strength",
                     clamp_factor(material->occlusion_strength));
}

/* Returns the strength by which the factor has been divided, since the factor may not exceed 1. */
static float write_emission(pt_glb_writer *glb, pt_buffer *json, const pt_material *material)
{
    const pt_vec3 light = material->emission;
    const float strength = pt_maxf(pt_maxf(light.x, light.y), pt_maxf(light.z, 1));
    pt_json_write_vec3_field(json, "emissiveFactor",
                             (pt_vec3){clamp_factor(light.x / strength), clamp_factor(light.y / strength),
                                       clamp_factor(light.z / strength)});
    write_map(glb, json, "emissiveTexture", &material->emission_map);
    return strength;
}

/* glTF allows an unlit material no other extension. */
static void write_extension(pt_glb_writer *glb, pt_buffer *json, bool unlit, float strength)
{
    if (!unlit && strength == 1) {
        return;
    }
    pt_buffer_append_text(json, ",\"extensions\":{");
    open_extension(glb, json, unlit ? PT_GLB_UNLIT : PT_GLB_EMISSIVE_STRENGTH);
    if (!unlit) {
        pt_buffer_append_text(json, "\"emissiveStrength\":");
        pt_json_write_number(json, (double)pt_minf(strength, 1e30F));
    }
    pt_buffer_append_text(json, "}}");
}

int pt_glb_material(pt_glb_writer *glb, const pt_material *material)
{
    static const char *const modes[] = {
        [PT_ALPHA_OPAQUE] = "OPAQUE", [PT_ALPHA_MASK] = "MASK", [PT_ALPHA_BLEND] = "BLEND"};
    const int known = pt_glb_cache_find(glb, material, PT_GLB_ITSELF);
    if (known != PT_GLB_NONE) {
        return known;
    }
    pt_buffer *json = &glb->materials.json;
    const int index = pt_glb_next(&glb->materials);
    pt_buffer_append_text(json, "{");
    write_base_material(glb, json, material);
    write_extension(glb, json, material->unlit, write_emission(glb, json, material));
    if (material->name) {
        pt_json_write_text_field(json, "name", material->name);
    }
    if (material->alpha_mode == PT_ALPHA_MASK) {
        pt_json_write_field(json, "alphaCutoff", (double)pt_maxf(material->alpha_cutoff, 0));
    }
    pt_buffer_printf(json, ",\"alphaMode\":\"%s\",\"doubleSided\":%s}", modes[material->alpha_mode],
                     material->double_sided ? "true" : "false");
    return pt_glb_cache_add(glb, material, PT_GLB_ITSELF, index);
}
