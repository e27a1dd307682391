#include "model/material.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name takes none */
#define MAP_FIELDS(ROW, T, map, label)                                            \
    ROW(T, LINK, map.image, label "_image", .linked = &pt_image_schema)           \
    ROW(T, INT, map.uv_set, label "_uv_set", PT_RANGE(0, PT_UV_SETS - 1))         \
    ROW(T, FLOATS, map.transform, label "_transform")                             \
    ROW(T, CHOICE, map.wrap_u, label "_wrap_u", .choices = "repeat|clamp|mirror") \
    ROW(T, CHOICE, map.wrap_v, label "_wrap_v", .choices = "repeat|clamp|mirror") \
    ROW(T, FLAG, map.nearest, label "_nearest")
/* NOLINTEND(bugprone-macro-parentheses) */

#define MATERIAL_FIELDS(ROW, T)                                              \
    ROW(T, TEXT, name, "name")                                               \
    ROW(T, FLOATS, colour, "colour")                                         \
    ROW(T, FLOATS, alpha, "alpha")                                           \
    ROW(T, FLOATS, emission, "emission")                                     \
    ROW(T, FLOATS, metallic, "metallic")                                     \
    ROW(T, FLOATS, roughness, "roughness")                                   \
    ROW(T, FLOATS, normal_scale, "normal_scale")                             \
    ROW(T, FLOATS, occlusion_strength, "occlusion_strength")                 \
    ROW(T, CHOICE, alpha_mode, "alpha_mode", .choices = "opaque|mask|blend") \
    ROW(T, FLOATS, alpha_cutoff, "alpha_cutoff")                             \
    ROW(T, FLAG, double_sided, "double_sided")                               \
    ROW(T, FLAG, unlit, "unlit")                                             \
    MAP_FIELDS(ROW, T, colour_map, "colour")                                 \
    MAP_FIELDS(ROW, T, emission_map, "emission")                             \
    MAP_FIELDS(ROW, T, metallic_roughness_map, "finish")                     \
    MAP_FIELDS(ROW, T, normal_map, "normal")                                 \
    MAP_FIELDS(ROW, T, occlusion_map, "occlusion")

PT_DEFINE_SCHEMA(pt_material_type, pt_material_schema, pt_material, MATERIAL_FIELDS, PT_OWNER_NONE);

pt_material *pt_material_create(void)
{
    const pt_texture_map plain = {.transform = {{1, 0, 0}, {0, 1, 0}}};
    pt_material *material = pt_block_create(&pt_material_type, 1);
    if (material) {
        *material = (pt_material){
            .colour = {0.7F, 0.7F, 0.7F},
            .alpha = 1,
            .colour_map = plain,
            .emission_map = plain,
            .roughness = 0.8F,
            .metallic_roughness_map = plain,
            .normal_map = plain,
            .occlusion_map = plain,
            .normal_scale = 1,
            .occlusion_strength = 1,
        };
    }
    return material;
}
