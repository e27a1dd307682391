/* What the shading kernels share: a batch's rows as vectors. */
#ifndef PT_RASTER_FRAGMENT_VECTORS_H
#define PT_RASTER_FRAGMENT_VECTORS_H

#include "raster/shading.h"
#include "raster/shading_constants.h"
#include "raster/simd_vectors.h"

PT_INLINE pt_wide_vec3 pt_rows_load(float rows[3][PT_FRAGMENT_BATCH_SIZE], int i)
{
    return (pt_wide_vec3){pt_floats_load(rows[0] + i), pt_floats_load(rows[1] + i),
                          pt_floats_load(rows[2] + i)};
}

PT_INLINE void pt_rows_store(float rows[3][PT_FRAGMENT_BATCH_SIZE], int i, pt_wide_vec3 v)
{
    pt_floats_store(rows[0] + i, v.x);
    pt_floats_store(rows[1] + i, v.y);
    pt_floats_store(rows[2] + i, v.z);
}

/* The vectors toward the eye, each one unit of depth long. */
PT_INLINE pt_wide_vec3 pt_view_vectors(const pt_fragment_batch *batch, const pt_projection *projection, int i)
{
    const pt_wide_vec3 back = pt_wide_vec3_mul_add(pt_wide_vec3_splat(projection->back),
                                                   projection->back_per_x, pt_floats_load(batch->x + i));
    return pt_wide_vec3_mul_add(back, projection->back_per_y, pt_floats_load(batch->y + i));
}

#endif
