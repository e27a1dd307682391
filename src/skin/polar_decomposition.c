/* Newton's iteration with Frobenius scaling: Higham, "Computing the polar decomposition - with applications",
 * 1986. */
#include "skin/polar_decomposition.h"

enum { MAX_ITERATIONS = 12 };

/* For a matrix of norm 1. Rounding alone gives a singular matrix about a tenth of this. */
static const float MIN_DETERMINANT = 1e-6F;

static float norm(const pt_affine *m)
{
    return pt_vec3_length((pt_vec3){pt_vec3_length(m->x), pt_vec3_length(m->y), pt_vec3_length(m->z)});
}

static pt_affine scaled(const pt_affine *m, float factor)
{
    return (pt_affine){
        .x = pt_vec3_scale(m->x, factor), .y = pt_vec3_scale(m->y, factor), .z = pt_vec3_scale(m->z, factor)};
}

/* Averages a matrix that does not mirror with its cofactors, at equal norms, until the two agree. */
static pt_affine nearest_rotation(pt_affine m)
{
    const float rotation_norm = sqrtf(3);
    for (int iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
        const pt_affine cofactors = {
            .x = pt_vec3_cross(m.y, m.z), .y = pt_vec3_cross(m.z, m.x), .z = pt_vec3_cross(m.x, m.y)};
        const pt_affine a = scaled(&m, rotation_norm / 2 / norm(&m));
        const pt_affine b = scaled(&cofactors, rotation_norm / 2 / norm(&cofactors));
        const pt_affine gap = {
            .x = pt_vec3_sub(a.x, b.x), .y = pt_vec3_sub(a.y, b.y), .z = pt_vec3_sub(a.z, b.z)};
        m = (pt_affine){.x = pt_vec3_add(a.x, b.x), .y = pt_vec3_add(a.y, b.y), .z = pt_vec3_add(a.z, b.z)};

        /* The error after an iteration is about the square of the gap. */
        if (norm(&gap) < 1e-4F) {
            break;
        }
    }
    return m;
}

pt_polar_decomposition pt_polar_decompose(const pt_affine *m)
{
    const pt_affine unit = scaled(m, 1 / norm(m));
    const float determinant = pt_vec3_dot(unit.x, pt_vec3_cross(unit.y, unit.z));
    if (!isfinite(determinant) || fabsf(determinant) < MIN_DETERMINANT) {
        return (pt_polar_decomposition){.rotation = PT_QUAT_IDENTITY};
    }
    const int handedness = determinant < 0 ? -1 : 1;
    const pt_affine proper = scaled(m, (float)handedness);
    const pt_affine r = nearest_rotation(scaled(&unit, (float)handedness));
    return (pt_polar_decomposition){
        .rotation = pt_quat_from_axes(r.x, r.y, r.z),
        .stretch = {pt_vec3_dot(r.x, proper.x), pt_vec3_dot(r.y, proper.y), pt_vec3_dot(r.z, proper.z)},
        .shear = {pt_vec3_dot(r.y, proper.z), pt_vec3_dot(r.z, proper.x), pt_vec3_dot(r.x, proper.y)},
        .handedness = handedness,
    };
}
