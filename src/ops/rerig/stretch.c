/* One-sided Jacobi: the axes are rotated until the matrix's rows along them are orthogonal. */
#include "ops/rerig/stretch.h"

enum { MAX_SWEEPS = 8 };

/* A smaller cosine between two rows is rounding error. */
static const float ROUNDING = 4e-6F;

static pt_vec3 row_along(const pt_affine *matrix, pt_quat axes, int axis)
{
    const pt_vec3 direction = pt_quat_rotate(axes, pt_vec3_axis(axis));
    return (pt_vec3){pt_vec3_dot(matrix->x, direction), pt_vec3_dot(matrix->y, direction),
                     pt_vec3_dot(matrix->z, direction)};
}

/* Rotates the axes about the pivot axis by at most 45 degrees. False if the rows were already orthogonal. */
static bool orthogonalise_rows(const pt_affine *matrix, pt_quat *axes, int pivot)
{
    const pt_vec3 first = row_along(matrix, *axes, (pivot + 1) % 3);
    const pt_vec3 second = row_along(matrix, *axes, (pivot + 2) % 3);
    const float overlap = pt_vec3_dot(first, second);
    if (!(fabsf(overlap) > ROUNDING * pt_vec3_length(first) * pt_vec3_length(second))) {
        return false;
    }
    const float difference = pt_vec3_dot(first, first) - pt_vec3_dot(second, second);
    const double angle =
        pt_atan2((double)(difference < 0 ? -2 * overlap : 2 * overlap), (double)fabsf(difference)) / 2;
    *axes = pt_quat_normalize(pt_quat_mul(*axes, pt_quat_from_axis_angle(pt_vec3_axis(pivot), angle)));
    return true;
}

pt_stretch pt_stretch_of(const pt_affine *matrix, pt_quat axes)
{
    bool rotated = true;
    for (int sweep = 0; rotated && sweep < MAX_SWEEPS; sweep++) {
        rotated = false;
        for (int pivot = 0; pivot < 3; pivot++) {
            rotated |= orthogonalise_rows(matrix, &axes, pivot);
        }
    }
    const pt_vec3 scale = {pt_vec3_length(row_along(matrix, axes, 0)),
                           pt_vec3_length(row_along(matrix, axes, 1)),
                           pt_vec3_length(row_along(matrix, axes, 2))};
    return (pt_stretch){.scaling = {.rotation = axes, .scale = scale},
                        .inverse_axes = {.rotation = pt_quat_inverse(axes), .scale = {1, 1, 1}}};
}

pt_affine pt_stretch_matrix(const pt_stretch *stretch)
{
    const pt_affine scaling = pt_affine_from_transform(&stretch->scaling);
    const pt_affine inverse_axes = pt_affine_from_transform(&stretch->inverse_axes);
    return pt_affine_mul(&scaling, &inverse_axes);
}
