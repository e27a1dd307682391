#include "render/render_queue.h"

pt_render_item pt_render_item_from_surface(const pt_skinned_surface *skinned)
{
    const pt_packed_surface *packed = skinned->packed;
    const pt_draw draw = {
        .vertex_count = packed->vertex_count,
        .positions = {skinned->positions[0], skinned->positions[1], skinned->positions[2]},
        .normals = {skinned->normals[0], skinned->normals[1], skinned->normals[2]},
        .uvs = {packed->uvs[0], packed->uvs[1]},
        .colours = packed->colours,
        .triangle_count = pt_surface_triangle_count(skinned->surface),
        .indices = packed->indices,
        .clockwise = skinned->mirrored,
        .casts_no_shadow = skinned->backdrop == PT_BACKDROP_GROUND,
    };
    return (pt_render_item){.draw = draw, .material = *skinned->surface->material};
}

static pt_sampler sampler_of(const pt_texture_map *map)
{
    const float(*rows)[3] = map->transform;
    return (pt_sampler){
        .uv_set = map->uv_set,
        .transform = {{rows[0][0], rows[0][1], rows[0][2]}, {rows[1][0], rows[1][1], rows[1][2]}},
        .wrap_u = map->wrap_u,
        .wrap_v = map->wrap_v,
        .nearest = map->nearest,
    };
}

pt_draw_material pt_render_item_draw_material(const pt_render_item *item)
{
    const pt_material *material = &item->material;
    pt_draw_material converted = {
        .colour = material->colour,
        .alpha = material->alpha,
        .colour_map = sampler_of(&material->colour_map),
        .emission = material->emission,
        .emission_map = sampler_of(&material->emission_map),
        .metallic = material->metallic,
        .roughness = material->roughness,
        .metallic_roughness_map = sampler_of(&material->metallic_roughness_map),
        .normal_map = sampler_of(&material->normal_map),
        .occlusion_map = sampler_of(&material->occlusion_map),
        .normal_scale = material->normal_scale,
        .occlusion_strength = material->occlusion_strength,
        .alpha_mode = material->alpha_mode,
        .alpha_cutoff = material->alpha_cutoff,
        .double_sided = material->double_sided,
        .unlit = material->unlit,
    };
    converted.colour_map.alpha_only = item->colour_map_is_alpha_only;
    return converted;
}
