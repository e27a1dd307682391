#include "io/simple_material.h"

#include "skin/mesh.h"

void pt_sampler_take_image(pt_sampler *map, const pt_image *image)
{
    pt_block_release(map->image);
    pt_block_release(map->texture);
    *map = (pt_sampler){pt_block_share(image ? image->texture : NULL), .transform = {{1, 0, 0}, {0, 1, 0}},
                        .image = pt_block_share(image)};
}

void pt_material_choose_alpha(pt_material *material)
{
    const bool has_holes =
        material->colour_map.image && pt_texture_has_alpha(material->colour_map.image->texture);
    const pt_alpha_mode solid = has_holes ? PT_ALPHA_MASK : PT_ALPHA_OPAQUE;
    material->alpha_mode = material->alpha < 1 ? PT_ALPHA_BLEND : solid;
    material->alpha_cutoff = 0.5F;
}

void pt_material_take_texture(pt_material *material, const pt_image *image)
{
    pt_sampler_take_image(&material->colour_map, image);
    material->colour = image ? (pt_vec3){1, 1, 1} : material->colour;
    pt_material_choose_alpha(material);
}

pt_material *pt_two_sided_material(void)
{
    pt_material *material = pt_material_create();
    if (material) {
        material->double_sided = true;
    }
    return material;
}
