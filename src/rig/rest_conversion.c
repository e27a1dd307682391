#include "rig/rest_conversion.h"

/* A bone's axes before its own scale. */
static pt_affine unscaled_axes(const pt_affine *parent, pt_quat rotation)
{
    const pt_affine matrix =
        pt_affine_from_transform(&(pt_transform){.rotation = rotation, .scale = {1, 1, 1}});
    return pt_affine_mul(parent, &matrix);
}

/* A mirror and its negation, which is a rotation, conjugate a rotation alike. */
pt_rest_conversion pt_rest_conversion_between(const pt_affine *old_parent, const pt_transform *from,
                                              const pt_affine *parent, const pt_transform *to)
{
    pt_rest_conversion conversion = {true, *from, *to, PT_QUAT_IDENTITY, PT_AFFINE_IDENTITY};
    const pt_affine old_axes = unscaled_axes(old_parent, from->rotation);
    const pt_affine axes = unscaled_axes(parent, to->rotation);
    pt_affine inverse;
    if (pt_affine_invert(&old_axes, &inverse)) {
        const pt_affine between = pt_affine_mul(&inverse, &axes);
        const float sign = pt_affine_is_mirrored(&between) ? -1 : 1;
        conversion.basis_change = pt_affine_decompose_like(&between, (pt_vec3){sign, sign, sign}).rotation;
    }
    if (pt_affine_invert(parent, &inverse)) {
        conversion.to_new_parent = pt_affine_mul(&inverse, old_parent);
    }
    return conversion;
}

static pt_vec3 convert_scale(const pt_rest_conversion *conversion, pt_vec3 scale)
{
    const pt_vec3 from = conversion->from.scale;
    const pt_vec3 to = conversion->to.scale;
    return (pt_vec3){from.x != 0 ? scale.x * (to.x / from.x) : scale.x,
                     from.y != 0 ? scale.y * (to.y / from.y) : scale.y,
                     from.z != 0 ? scale.z * (to.z / from.z) : scale.z};
}

/* Takes a rotation from the old bone's space to the new bone's. */
static pt_quat convert_rotation(const pt_rest_conversion *conversion, pt_quat rotation)
{
    return pt_quat_mul(pt_quat_inverse(conversion->basis_change),
                       pt_quat_mul(rotation, conversion->basis_change));
}

/* Converts one property of a tangent, which is a value's change per second. */
void pt_rest_conversion_apply_to_tangent(const pt_rest_conversion *conversion, pt_property property,
                                         pt_transform *tangent)
{
    if (property == PT_TRANSLATION) {
        tangent->translation = pt_affine_direction(&conversion->to_new_parent, tangent->translation);
    } else if (property == PT_ROTATION) {
        const pt_quat change = pt_quat_mul(pt_quat_inverse(conversion->from.rotation), tangent->rotation);
        tangent->rotation = pt_quat_mul(conversion->to.rotation, convert_rotation(conversion, change));
    } else {
        tangent->scale = convert_scale(conversion, tangent->scale);
    }
}

void pt_rest_conversion_apply(const pt_rest_conversion *conversion, pt_property property, pt_transform *value)
{
    if (property == PT_TRANSLATION) {
        value->translation = pt_vec3_sub(value->translation, conversion->from.translation);
    }
    pt_rest_conversion_apply_to_tangent(conversion, property, value);
    if (property == PT_TRANSLATION) {
        value->translation = pt_vec3_add(value->translation, conversion->to.translation);
    } else if (property == PT_ROTATION) {
        value->rotation = pt_quat_normalize(value->rotation);
    }
}

void pt_rest_conversion_apply_to_target(const pt_rest_conversion *conversion, pt_joint_target *target)
{
    if (conversion->needed && target->frozen) {
        pt_transform frozen = {.rotation = target->frozen_rotation};
        pt_rest_conversion_apply(conversion, PT_ROTATION, &frozen);
        target->frozen_rotation = frozen.rotation;
    }
    if (conversion->needed && target->pin.has_rotation) {
        target->pin.rotation = pt_quat_normalize(pt_quat_mul(target->pin.rotation, conversion->basis_change));
    }
}

/* Converts the limits' axes and centre, if the conversion is needed. */
void pt_rest_conversion_apply_to_limits(const pt_rest_conversion *conversion, pt_joint_limits *limits)
{
    if (conversion->needed && limits->limited) {
        limits->axes =
            pt_quat_normalize(pt_quat_mul(pt_quat_inverse(conversion->basis_change), limits->axes));
        limits->centre = pt_quat_rotate(pt_quat_inverse(conversion->basis_change), limits->centre);
    }
}
