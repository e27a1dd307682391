/* Which vertices and vertex groups a surface's triangles use. */
#ifndef PT_SKIN_SURFACE_USAGE_H
#define PT_SKIN_SURFACE_USAGE_H

#include "model/mesh.h"

/* A block of one. The pointers are links. Palette entry 0 is the binding's node, and entry 1 + g its vertex
 * group g. */
typedef struct pt_surface_usage {
    const uint8_t *is_vertex_used; /* for each vertex */
    int vertex_count;              /* of the used vertices */
    const int *entries;            /* the palette entries that the used vertices name, in rising order */
    int palette_size;              /* one more than the last of `entries`, and at least 1 */
} pt_surface_usage;

/* A new block, or NULL if memory runs out. The surface must be valid. eval/surface_cache.h keeps the results.
 */
const pt_surface_usage *pt_surface_find_usage(const pt_surface *surface);

#endif
