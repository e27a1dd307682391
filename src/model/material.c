#include "model/material.h"

const pt_block_type pt_material_type = PT_BLOCK_TYPE(
    pt_material, offsetof(pt_material, colour_map.image), offsetof(pt_material, emission_map.image),
    offsetof(pt_material, metallic_roughness_map.image), offsetof(pt_material, normal_map.image),
    offsetof(pt_material, occlusion_map.image), offsetof(pt_material, name));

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
