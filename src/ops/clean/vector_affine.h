/* A pt_affine with a vector for each column, for the inner loops of key reduction, which pose every joint
 * several times on every frame. */
#ifndef PT_OPS_CLEAN_VECTOR_AFFINE_H
#define PT_OPS_CLEAN_VECTOR_AFFINE_H

#include "base/affine.h"
#include "base/simd128.h"

/* The fourth lanes are unused. */
typedef struct pt_vector_affine {
    pt_float4 x, y, z, origin;
} pt_vector_affine;

static inline pt_float4 pt_float4_from_vec3(pt_vec3 v)
{
    return (pt_float4){v.x, v.y, v.z, 0};
}

static inline pt_vector_affine pt_vector_affine_from(const pt_affine *m)
{
    return (pt_vector_affine){pt_float4_from_vec3(m->x), pt_float4_from_vec3(m->y), pt_float4_from_vec3(m->z),
                              pt_float4_from_vec3(m->origin)};
}

/* A transform by its parts, in the order of pt_property. The rotation need not be unit. */
typedef struct pt_vector_transform {
    pt_float4 parts[3];
} pt_vector_transform;

static inline pt_vector_transform pt_vector_transform_from(const pt_transform *transform)
{
    return (pt_vector_transform){{pt_float4_from_vec3(transform->translation),
                                  pt_float4_load(&transform->rotation),
                                  pt_float4_from_vec3(transform->scale)}};
}

/* The parent's matrix times that of a local transform. */
static inline pt_vector_affine pt_vector_affine_pose(const pt_vector_affine *parent,
                                                     const pt_vector_transform *local)
{
    const pt_float4 move = local->parts[0];
    const pt_float4 q = local->parts[1];
    const pt_float4 scale = local->parts[2];
    const pt_float4 squares = q * q;
    const pt_float4 twice = q * (2 / (squares[0] + squares[1] + squares[2] + squares[3]));
    const pt_float4 with_x = twice * q[0];
    const pt_float4 with_y = twice * q[1];
    const pt_float4 with_z = twice * q[2];
    return (pt_vector_affine){
        (parent->x * (1 - with_y[1] - with_z[2]) + parent->y * (with_x[1] + with_z[3]) +
         parent->z * (with_x[2] - with_y[3])) *
            scale[0],
        (parent->x * (with_x[1] - with_z[3]) + parent->y * (1 - with_x[0] - with_z[2]) +
         parent->z * (with_y[2] + with_x[3])) *
            scale[1],
        (parent->x * (with_x[2] + with_y[3]) + parent->y * (with_y[2] - with_x[3]) +
         parent->z * (1 - with_x[0] - with_y[1])) *
            scale[2],
        parent->x * move[0] + parent->y * move[1] + parent->z * move[2] + parent->origin,
    };
}

#endif
