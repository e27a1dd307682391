#include "base/affine.h"

static pt_vec3 axis_lengths(const pt_affine *m)
{
    return (pt_vec3){pt_vec3_length(m->x), pt_vec3_length(m->y), pt_vec3_length(m->z)};
}

/* Determinants of unit axes neither overflow nor vanish, whatever the file's scale. */
static pt_affine with_unit_axes(const pt_affine *m)
{
    return (pt_affine){pt_vec3_normalize(m->x), pt_vec3_normalize(m->y), pt_vec3_normalize(m->z), m->origin};
}

static float determinant(const pt_affine *m)
{
    return pt_vec3_dot(m->x, pt_vec3_cross(m->y, m->z));
}

bool pt_affine_is_mirrored(const pt_affine *m)
{
    const pt_affine unit = with_unit_axes(m);
    return determinant(&unit) < 0;
}

bool pt_affine_invert(const pt_affine *m, pt_affine *inverse)
{
    const pt_affine unit = with_unit_axes(m);
    const pt_vec3 divisors = pt_vec3_scale(axis_lengths(m), determinant(&unit));
    const pt_vec3 a = pt_vec3_scale(pt_vec3_cross(unit.y, unit.z), 1 / divisors.x);
    const pt_vec3 b = pt_vec3_scale(pt_vec3_cross(unit.z, unit.x), 1 / divisors.y);
    const pt_vec3 c = pt_vec3_scale(pt_vec3_cross(unit.x, unit.y), 1 / divisors.z);
    if (!pt_vec3_is_finite(a) || !pt_vec3_is_finite(b) || !pt_vec3_is_finite(c)) {
        return false;
    }
    pt_affine result = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}, {0, 0, 0}};
    result.origin = pt_vec3_scale(pt_affine_direction(&result, m->origin), -1);
    *inverse = result;
    return true;
}

pt_affine pt_affine_from_transform(const pt_transform *transform)
{
    const pt_quat q = transform->rotation;
    const pt_vec3 x = {1 - 2 * (q.y * q.y + q.z * q.z), 2 * (q.x * q.y + q.w * q.z),
                       2 * (q.x * q.z - q.w * q.y)};
    const pt_vec3 y = {2 * (q.x * q.y - q.w * q.z), 1 - 2 * (q.x * q.x + q.z * q.z),
                       2 * (q.y * q.z + q.w * q.x)};
    const pt_vec3 z = {2 * (q.x * q.z + q.w * q.y), 2 * (q.y * q.z - q.w * q.x),
                       1 - 2 * (q.x * q.x + q.y * q.y)};
    return (pt_affine){pt_vec3_scale(x, transform->scale.x), pt_vec3_scale(y, transform->scale.y),
                       pt_vec3_scale(z, transform->scale.z), transform->translation};
}

/* The rotation whose axes follow the given unit or zero axes as far as possible. */
static pt_quat nearest_rotation(const pt_vec3 axes[3])
{
    pt_vec3 frame[3];
    for (int first = 0; first < 3; first++) {
        const int second = (first + 1) % 3;
        const pt_vec3 third = pt_vec3_cross(axes[first], axes[second]);
        if (pt_vec3_length(third) > 1e-6F) {
            frame[first] = axes[first];
            frame[(first + 2) % 3] = pt_vec3_normalize(third);
            frame[second] = pt_vec3_cross(pt_vec3_normalize(third), axes[first]);
            return pt_quat_from_axes(frame[0], frame[1], frame[2]);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        if (pt_vec3_length(axes[axis]) > 0) {
            return pt_quat_from_to(pt_vec3_axis(axis), axes[axis]);
        }
    }
    return PT_QUAT_IDENTITY;
}

pt_transform pt_affine_decompose(const pt_affine *m)
{
    const pt_affine unit = with_unit_axes(m);
    const float sign = determinant(&unit) < 0 ? -1.0F : 1.0F;
    const pt_vec3 axes[3] = {pt_vec3_scale(unit.x, sign), unit.y, unit.z};
    return (pt_transform){m->origin, nearest_rotation(axes),
                          pt_vec3_mul(axis_lengths(m), (pt_vec3){sign, 1, 1})};
}

pt_transform pt_affine_decompose_like(const pt_affine *m, pt_vec3 scale)
{
    const pt_vec3 signs = {copysignf(1, scale.x), copysignf(1, scale.y), copysignf(1, scale.z)};
    const pt_affine unsigned_axes = {pt_vec3_scale(m->x, signs.x), pt_vec3_scale(m->y, signs.y),
                                     pt_vec3_scale(m->z, signs.z), m->origin};
    pt_transform parts = pt_affine_decompose(&unsigned_axes);
    parts.scale = pt_vec3_mul(parts.scale, signs);
    return parts;
}

bool pt_transform_is_finite(const pt_transform *transform)
{
    return pt_vec3_is_finite(transform->translation) && pt_vec3_is_finite(transform->scale) &&
           isfinite(pt_quat_dot(transform->rotation, transform->rotation));
}

bool pt_transform_equal(const pt_transform *a, const pt_transform *b)
{
    const pt_quat p = a->rotation;
    const pt_quat q = b->rotation;
    return pt_vec3_equal(a->translation, b->translation) && pt_vec3_equal(a->scale, b->scale) && p.x == q.x &&
           p.y == q.y && p.z == q.z && p.w == q.w;
}

pt_transform pt_transform_blend(const pt_transform *a, const pt_transform *b, float factor)
{
    return (pt_transform){pt_vec3_lerp(a->translation, b->translation, factor),
                          pt_quat_slerp(a->rotation, b->rotation, factor),
                          pt_vec3_lerp(a->scale, b->scale, factor)};
}
