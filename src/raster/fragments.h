/* What the shading kernels share: a batch's rows as vectors. */
#ifndef PT_FRAGMENTS_H
#define PT_FRAGMENTS_H

#include "raster/shading.h"
#include "raster/shading_constants.h"
#include "raster/wide.h"

PT_INLINE pt_vectors pt_rows_load(float rows[3][PT_SHADING_SIZE], int i)
{
    return (pt_vectors){pt_floats_load(rows[0] + i), pt_floats_load(rows[1] + i),
                        pt_floats_load(rows[2] + i)};
}

PT_INLINE void pt_rows_store(float rows[3][PT_SHADING_SIZE], int i, pt_vectors v)
{
    pt_floats_store(rows[0] + i, v.x);
    pt_floats_store(rows[1] + i, v.y);
    pt_floats_store(rows[2] + i, v.z);
}

/* The way to the eye, with a length that makes it one unit of depth. */
PT_INLINE pt_vectors pt_back_of(const pt_shading *batch, const pt_projection *projection, int i)
{
    const pt_vectors back = pt_vectors_along(pt_vectors_all(projection->back), projection->back_per_x,
                                             pt_floats_load(batch->x + i));
    return pt_vectors_along(back, projection->back_per_y, pt_floats_load(batch->y + i));
}

#endif
