#include "eval/surface_cache.h"

#include <string.h>

/* A cached value. Both members are links, with one element a surface. */
typedef struct surface_results {
    const pt_surface *inputs; /* with only the arrays that the results depend on */
    const void *const *results;
} surface_results;

static const pt_block_type results_type =
    PT_BLOCK_TYPE(surface_results, offsetof(surface_results, inputs), offsetof(surface_results, results));

typedef struct surface_query {
    const pt_surface *surfaces;
    pt_surface (*inputs_of)(const pt_surface *surface);
    const void *(*compute)(const pt_surface *surface); /* a new block, or NULL if memory runs out */
} surface_query;

static bool is_current(const surface_results *cached, const surface_query *query, int index)
{
    const pt_surface inputs = query->inputs_of(&query->surfaces[index]);
    return cached && index < pt_count(cached->inputs) &&
           memcmp(&inputs, &cached->inputs[index], sizeof inputs) == 0;
}

/* Keeps the results of `old` that are current. NULL if memory runs out. */
static const surface_results *compute_results(const surface_results *old, const surface_query *query)
{
    const int count = pt_count(query->surfaces);
    surface_results *fresh = pt_block_create(&results_type, 1);
    if (!fresh) {
        return NULL;
    }
    pt_surface *inputs = pt_block_create(&pt_surfaces_type, count);
    const void **results = pt_block_create(&pt_links_type, count);
    *fresh = (surface_results){inputs, results};
    bool good = inputs && results;
    for (int i = 0; good && i < count; i++) {
        inputs[i] = query->inputs_of(&query->surfaces[i]);
        pt_block_retain_links(&pt_surfaces_type, &inputs[i]);
        results[i] = is_current(old, query, i) ? pt_block_retain(old->results[i])
                                               : query->compute(&query->surfaces[i]);
        good = results[i] != NULL;
    }
    if (!good) {
        pt_block_release(fresh);
        return NULL;
    }
    return fresh;
}

static bool refresh_results(const void **value, void *context)
{
    const surface_query *query = context;
    const surface_results *old = *value;
    bool all_current = old && pt_count(old->inputs) == pt_count(query->surfaces);
    for (int i = 0; all_current && i < pt_count(query->surfaces); i++) {
        all_current = is_current(old, query, i);
    }
    if (all_current) {
        return true;
    }
    const surface_results *fresh = compute_results(old, query);
    if (fresh) {
        pt_block_release(old);
        *value = fresh;
    }
    return fresh != NULL;
}

/* The results depend on the owner's contents alone. No thread replaces them while the owner stays unchanged,
 * so they can be borrowed. */
static const void *cached_results(const void *owner, surface_query query)
{
    const surface_results *cached = pt_block_refresh_cache(owner, refresh_results, &query);
    const void *results = cached ? cached->results : NULL;
    pt_block_release(cached);
    return results;
}

static pt_surface packing_inputs(const pt_surface *surface)
{
    pt_surface inputs = *surface;
    inputs.tangents = NULL;
    inputs.material = NULL;
    return inputs;
}

static const void *pack(const pt_surface *surface)
{
    return pt_surface_pack(surface);
}

const pt_packed_surface *const *pt_mesh_packed_surfaces(const pt_mesh *mesh)
{
    static const pt_packed_surface *const none[1];
    return mesh->surfaces
               ? cached_results(mesh->surfaces, (surface_query){mesh->surfaces, packing_inputs, pack})
               : none;
}

static pt_surface usage_inputs(const pt_surface *surface)
{
    return (pt_surface){.positions = surface->positions,
                        .indices = surface->indices,
                        .influence_starts = surface->influence_starts,
                        .influences = surface->influences};
}

static const void *find_usage(const pt_surface *surface)
{
    return pt_surface_find_usage(surface);
}

/* Cached on the mesh, because its block of surfaces caches the packing. */
const pt_surface_usage *const *pt_mesh_surface_usage(const pt_mesh *mesh)
{
    return cached_results(mesh, (surface_query){mesh->surfaces, usage_inputs, find_usage});
}
