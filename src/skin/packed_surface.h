/* A surface laid out for skinning. Its vertices are sorted by the bones that move them and cut into batches.
 * A batch has one list of bones for all its vertices, so a kernel broadcasts matrices and gathers nothing,
 * and a vertex may have any number of influences. Vertices that no triangle uses are left out. */
#ifndef PT_SKIN_PACKED_SURFACE_H
#define PT_SKIN_PACKED_SURFACE_H

#include "model/mesh.h"

enum {
    PT_BATCH = PT_VERTEX_PADDING,   /* vertices */
    PT_BATCH_FLOATS = 6 * PT_BATCH, /* their x, then y, then z, then their normals' x, y and z */
};

/* Sparse data by batch. A term is an id with a fixed number of values. Batch b has the terms starts[b] up to
 * starts[b + 1]. */
typedef struct pt_batch_terms {
    const int *starts;
    const int *ids;
    const float *values;
} pt_batch_terms;

/* All pointers are links. */
typedef struct pt_packed_surface {
    int vertex_count; /* the last batch is filled up with copies of its last vertex */
    const int *slots; /* each of the surface's vertices' index in the packed order, or -1 */
    const int *indices;
    const float *uvs[PT_UV_SETS];
    const float *colours;
    const float *rest;            /* PT_BATCH_FLOATS a batch */
    const pt_batch_terms *morphs; /* each term is a morph target and PT_BATCH_FLOATS offsets */
    pt_batch_terms bones;         /* each term is a palette entry and PT_BATCH weights */
    int palette_size;             /* entry 0 is the binding's node, and entry 1 + g its vertex group g */
    int main_entry; /* the palette entry with the most weight, which decides whether the surface is mirrored
                     */

    /* Each palette entry that a term names, once, and for each term of `bones` its index in `used_entries`.
     */
    const int *used_entries;
    const int *term_used_indices;
} pt_packed_surface;

/* A new block, or NULL if memory runs out. The surface must be valid. eval/surface_cache.h keeps the results.
 */
const pt_packed_surface *pt_surface_pack(const pt_surface *surface);

static inline int pt_packed_batch_count(const pt_packed_surface *packed)
{
    return pt_divide_up(packed->vertex_count, PT_BATCH);
}

#endif
