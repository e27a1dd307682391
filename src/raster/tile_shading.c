/* The order in which the kernels work on a tile's batch, as its material asks. */
#include "raster/tile.h"

void pt_tile_find_base_colours(pt_tile *tile)
{
    const pt_raster_kernels *kernels = &tile->pass->kernels;
    pt_fragment_batch *batch = &tile->batch;
    const pt_sampler *map = &batch->prepared->draw.material->colour_map;
    kernels->shade->locate(batch, &tile->coverage, tile->pass->corners);
    if (map->texture) {
        kernels->texture->apply(batch, map, batch->prepared->alpha_mode != PT_ALPHA_OPAQUE, batch->colours);
    }
    if (batch->prepared->draw.colours) {
        kernels->shade->apply_vertex_colours(batch);
    }
}

/* False if the material has no such map. */
static bool sample_data_map(pt_tile *tile, const pt_sampler *map)
{
    if (map->texture) {
        tile->pass->kernels.shade->start_data(&tile->batch);
        tile->pass->kernels.texture->apply(&tile->batch, map, false, tile->batch.data);
    }
    return map->texture != NULL;
}

static void light(pt_tile *tile)
{
    const pt_raster_kernels *kernels = &tile->pass->kernels;
    const pt_frame_setup *setup = tile->pass->setup;
    pt_fragment_batch *batch = &tile->batch;
    const pt_draw_material *material = batch->prepared->draw.material;
    kernels->shade->find_normals(batch, setup);
    if (setup->shadow_maps[0].texels || setup->shadow_maps[1].texels) {
        kernels->light->find_shadows(batch, setup);
    }
    if (sample_data_map(tile, &material->normal_map)) {
        kernels->shade->apply_normal_map(batch);
    }
    if (setup->lighting.toon) {
        kernels->light->light_toon(batch, setup);
        return;
    }
    if (sample_data_map(tile, &material->occlusion_map)) {
        kernels->shade->apply_occlusion_map(batch);
    }
    sample_data_map(tile, &material->metallic_roughness_map);
    kernels->light->light(batch, setup);
}

void pt_tile_find_colours(pt_tile *tile)
{
    const pt_raster_kernels *kernels = &tile->pass->kernels;
    pt_fragment_batch *batch = &tile->batch;
    const pt_draw_material *material = batch->prepared->draw.material;
    const bool emissive = batch->prepared->emissive && !material->unlit;
    pt_tile_find_base_colours(tile);
    if (!material->unlit) {
        light(tile);
    }
    if (emissive && material->emission_map.texture) {
        kernels->texture->apply(batch, &material->emission_map, false, batch->emission);
    }
    kernels->shade->finish(batch, emissive);
}
