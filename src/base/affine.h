/* Transforms, as the parts that are animated and as the matrices that compose. */
#ifndef PT_BASE_AFFINE_H
#define PT_BASE_AFFINE_H

#include "base/quat.h"

/* Scale, then rotation, then translation. A chain of transforms can shear, so chains are composed as
 * pt_affine. */
typedef struct pt_transform {
    pt_vec3 translation;
    pt_quat rotation;
    pt_vec3 scale;
} pt_transform;

/* A 3x4 matrix by columns: where the three axes and the origin go. */
typedef struct pt_affine {
    pt_vec3 x, y, z, origin;
} pt_affine;

#define PT_TRANSFORM_IDENTITY ((pt_transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})
#define PT_AFFINE_IDENTITY ((pt_affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline pt_vec3 pt_affine_direction(const pt_affine *m, pt_vec3 v)
{
    return pt_vec3_mul_add(pt_vec3_mul_add(pt_vec3_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}

static inline pt_vec3 pt_affine_point(const pt_affine *m, pt_vec3 v)
{
    return pt_vec3_add(pt_affine_direction(m, v), m->origin);
}

/* `b` acts first. */
static inline pt_affine pt_affine_mul(const pt_affine *a, const pt_affine *b)
{
    return (pt_affine){pt_affine_direction(a, b->x), pt_affine_direction(a, b->y),
                       pt_affine_direction(a, b->z), pt_affine_point(a, b->origin)};
}

/* True if the matrix changes handedness. */
bool pt_affine_is_mirrored(const pt_affine *m);

/* False, with *inverse untouched, if the matrix is singular. */
bool pt_affine_invert(const pt_affine *m, pt_affine *inverse);

pt_affine pt_affine_from_transform(const pt_transform *transform);

/* Drops any shear. A mirror becomes a negative X scale; flattened axes still give a valid rotation. */
pt_transform pt_affine_decompose(const pt_affine *m);

/* As pt_affine_decompose, but the scale gets the signs of `scale`, provided that they mirror exactly when the
 * matrix does. */
pt_transform pt_affine_decompose_like(const pt_affine *m, pt_vec3 scale);

bool pt_transform_is_finite(const pt_transform *transform);
bool pt_transform_equal(const pt_transform *a, const pt_transform *b);
pt_transform pt_transform_blend(const pt_transform *a, const pt_transform *b, float factor);

#endif
