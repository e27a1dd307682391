#include "io/fbx/transform.h"

const char *const PT_FBX_TRS_NAMES[PT_FBX_TRS] = {"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};

enum { ORDER_XYZ, ORDER_COUNT = 6 };

/* The axes of each rotation order, from the first to act. */
static const int AXES[ORDER_COUNT][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};

static const pt_vec3 ZERO = {0, 0, 0};
static const pt_vec3 ONE = {1, 1, 1};

pt_quat pt_fbx_from_euler(pt_vec3 degrees, int order)
{
    const float angles[3] = {degrees.x, degrees.y, degrees.z};
    pt_quat rotation = PT_QUAT_IDENTITY;
    for (int i = 0; i < 3; i++) {
        const int axis = AXES[order][i];
        if (angles[axis] != 0) {
            const double radians = pt_radians(fmod((double)angles[axis], 720));
            rotation = pt_quat_mul(pt_quat_from_axis_angle(pt_vec3_axis(axis), radians), rotation);
        }
    }
    return rotation;
}

/* Renaming the axes makes any order XYZ. An odd permutation is a mirror, which reverses the angles. */
pt_vec3 pt_fbx_to_euler(pt_quat rotation, int order)
{
    const int *axes = AXES[order];
    const float sign = order % 2 ? -1.0F : 1.0F;
    const float parts[3] = {sign * rotation.x, sign * rotation.y, sign * rotation.z};
    const pt_vec3 renamed =
        pt_quat_to_euler((pt_quat){parts[axes[0]], parts[axes[1]], parts[axes[2]], rotation.w});
    float angles[3] = {0};
    angles[axes[0]] = renamed.x;
    angles[axes[1]] = renamed.y;
    angles[axes[2]] = renamed.z;
    return pt_vec3_scale((pt_vec3){angles[0], angles[1], angles[2]}, sign * (float)pt_degrees(1));
}

static pt_quat read_rotation(pt_fbx_file *file, const pt_fbx_properties *properties, const char *name)
{
    return pt_fbx_from_euler(pt_fbx_vector(file, properties, name, ZERO), ORDER_XYZ);
}

pt_fbx_transform pt_fbx_read_transform(pt_fbx_file *file, const pt_fbx_properties *properties)
{
    pt_fbx_transform transform = {
        .rotation_offset = pt_fbx_vector(file, properties, "RotationOffset", ZERO),
        .rotation_pivot = pt_fbx_vector(file, properties, "RotationPivot", ZERO),
        .scaling_offset = pt_fbx_vector(file, properties, "ScalingOffset", ZERO),
        .scaling_pivot = pt_fbx_vector(file, properties, "ScalingPivot", ZERO),
        .pre_rotation = PT_QUAT_IDENTITY,
        .post_rotation = PT_QUAT_IDENTITY,
        .inherit = (pt_fbx_inherit)pt_fbx_enum(file, properties, "InheritType", PT_FBX_INHERIT_COUNT,
                                               PT_FBX_SCALE_AS_MATRIX),
        .geometric = {pt_fbx_vector(file, properties, "GeometricTranslation", ZERO),
                      read_rotation(file, properties, "GeometricRotation"),
                      pt_fbx_vector(file, properties, "GeometricScaling", ONE)},
    };
    for (int i = 0; i < PT_FBX_TRS; i++) {
        transform.values[i] = pt_fbx_vector(file, properties, PT_FBX_TRS_NAMES[i], i == 2 ? ONE : ZERO);
    }
    if (pt_fbx_number(file, properties, "RotationActive", 1) != 0 &&
        pt_fbx_number(file, properties, "RotationSpaceForLimitOnly", 0) == 0) {
        transform.pre_rotation = read_rotation(file, properties, "PreRotation");
        transform.post_rotation = read_rotation(file, properties, "PostRotation");
        transform.rotation_order = pt_fbx_enum(file, properties, "RotationOrder", ORDER_COUNT, ORDER_XYZ);
    }
    return transform;
}

bool pt_fbx_has_pivots(const pt_fbx_transform *transform)
{
    const bool origin_stays =
        transform->inherit == PT_FBX_SCALE_AS_MATRIX || pt_vec3_equal(transform->origin, ZERO);
    return !origin_stays || !pt_vec3_equal(transform->rotation_pivot, transform->origin) ||
           !pt_vec3_equal(transform->scaling_pivot, transform->origin) ||
           !pt_vec3_equal(transform->scaling_offset, ZERO);
}

static float reciprocal(float number)
{
    return isfinite(1 / number) ? 1 / number : 1;
}

pt_vec3 pt_fbx_reciprocal(pt_vec3 scale)
{
    return (pt_vec3){reciprocal(scale.x), reciprocal(scale.y), reciprocal(scale.z)};
}

/* The position of the node's own origin in its parent node's space. */
static pt_vec3 node_translation(const pt_fbx_transform *transform, const pt_vec3 *values, pt_quat rotation)
{
    const pt_vec3 pivot = transform->scaling_pivot;
    const pt_vec3 scaled =
        pt_vec3_add(transform->scaling_offset, pt_vec3_sub(pivot, pt_vec3_mul(values[2], pivot)));
    const pt_vec3 rotated = pt_quat_rotate(rotation, pt_vec3_sub(scaled, transform->rotation_pivot));
    const pt_vec3 offset = pt_vec3_add(transform->rotation_offset, transform->rotation_pivot);
    return pt_vec3_add(values[0], pt_vec3_add(offset, rotated));
}

pt_fbx_local pt_fbx_evaluate(const pt_fbx_transform *transform, const pt_vec3 values[PT_FBX_TRS],
                             const pt_fbx_scales *parent)
{
    const pt_quat own = pt_fbx_from_euler(values[1], transform->rotation_order);
    pt_fbx_local local = {
        .compensation = ONE,
        .rotation =
            pt_quat_mul(pt_quat_mul(transform->pre_rotation, own), pt_quat_inverse(transform->post_rotation)),
        .scales.inherited = ONE,
    };
    if (transform->inherit != PT_FBX_SCALE_AS_MATRIX) {
        local.compensation = pt_fbx_reciprocal(parent->whole);
        local.scales.inherited =
            transform->inherit == PT_FBX_SCALE_COMPENSATED ? parent->inherited : parent->whole;
    }
    local.scales.whole = pt_vec3_mul(local.scales.inherited, values[2]);
    const pt_vec3 origin = pt_quat_rotate(local.rotation, pt_vec3_mul(local.scales.whole, transform->origin));
    const pt_vec3 shift = pt_vec3_sub(pt_vec3_mul(local.compensation, origin), transform->parent_origin);
    local.translation = pt_vec3_add(node_translation(transform, values, local.rotation), shift);
    return local;
}

pt_affine pt_fbx_local_matrix(const pt_fbx_local *local)
{
    const pt_affine outer =
        pt_affine_from_transform(&(pt_transform){local->translation, PT_QUAT_IDENTITY, local->compensation});
    const pt_affine inner =
        pt_affine_from_transform(&(pt_transform){ZERO, local->rotation, local->scales.whole});
    return pt_affine_mul(&outer, &inner);
}

pt_transform pt_fbx_local_transform(const pt_fbx_local *local)
{
    return (pt_transform){local->translation, local->rotation,
                          pt_vec3_mul(local->compensation, local->scales.whole)};
}

bool pt_fbx_is_uniform(pt_vec3 scale)
{
    const float tolerance = 5e-4F * fabsf(scale.x);
    return fabsf(scale.y - scale.x) <= tolerance && fabsf(scale.z - scale.x) <= tolerance;
}
