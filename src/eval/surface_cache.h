/* What is computed from the vertices of a mesh's surfaces, on first use and again after a surface has
 * changed. Meshes that are shared have their results in common, and any thread may ask.
 *
 * Each function returns one pointer a surface, or NULL if memory runs out. The results are borrowed from the
 * mesh, and last until the mesh is freed, or is asked again after an edit. */
#ifndef PT_EVAL_SURFACE_CACHE_H
#define PT_EVAL_SURFACE_CACHE_H

#include "skin/packed_surface.h"
#include "skin/surface_usage.h"

const pt_packed_surface *const *pt_mesh_packed_surfaces(const pt_mesh *mesh);

/* Much cheaper to compute than the packed surfaces. */
const pt_surface_usage *const *pt_mesh_surface_usage(const pt_mesh *mesh);

#endif
