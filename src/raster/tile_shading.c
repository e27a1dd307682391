/* The order in which the kernels work on a tile's batch, as its material asks. */
#include "raster/tile.h"

void pt_tile_find_base_colours(pt_tile *tile)
{
    const pt_raster_kernels *kernels = &tile->pass->kernels;
    pt_fragment_batch *batch = &tile->batch;
    const pt_sampler *map = &batch->part->draw.material->colour_map;
    kernels->shade->locate(batch, &tile->cover, tile->pass->corners);
    if (map->texture) {
        kernels->texture->apply(batch, map, batch->part->alpha_mode != PT_ALPHA_OPAQUE, batch->colours);
    }
    if (batch->part->draw.colours) {
        kernels->shade->apply_vertex_colours(batch);
    }
}

/* False if the material has no such map. */
static bool read_numbers(pt_tile *tile, const pt_sampler *map)
{
    if (map->texture) {
        tile->pass->kernels.shade->start_numbers(&tile->batch);
        tile->pass->kernels.texture->apply(&tile->batch, map, false, tile->batch.numbers);
    }
    return map->texture != NULL;
}

static void light(pt_tile *tile)
{
    const pt_raster_kernels *kernels = &tile->pass->kernels;
    const pt_frame_setup *plan = tile->pass->plan;
    pt_fragment_batch *batch = &tile->batch;
    const pt_draw_material *material = batch->part->draw.material;
    kernels->shade->find_normals(batch, plan);
    if (plan->occluders[0].texels || plan->occluders[1].texels) {
        kernels->light->find_shadows(batch, plan);
    }
    if (read_numbers(tile, &material->normal_map)) {
        kernels->shade->bend_normals(batch);
    }
    if (plan->lighting.toon) {
        kernels->light->light_toon(batch, plan);
        return;
    }
    if (read_numbers(tile, &material->occlusion_map)) {
        kernels->shade->occlude(batch);
    }
    read_numbers(tile, &material->metallic_roughness_map);
    kernels->light->light(batch, plan);
}

void pt_tile_find_colours(pt_tile *tile)
{
    const pt_raster_kernels *kernels = &tile->pass->kernels;
    pt_fragment_batch *batch = &tile->batch;
    const pt_draw_material *material = batch->part->draw.material;
    const bool emissive = batch->part->emissive && !material->unlit;
    pt_tile_find_base_colours(tile);
    if (!material->unlit) {
        light(tile);
    }
    if (emissive && material->emission_map.texture) {
        kernels->texture->apply(batch, &material->emission_map, false, batch->emission);
    }
    kernels->shade->finish(batch, emissive);
}
