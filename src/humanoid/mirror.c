#include "humanoid/mirror.h"

#include "anim/curve_edit.h"
#include "humanoid/humanoid.h"

/* How far from the mirror plane a bone may be, in skeleton sizes, and still be its own twin. */
static const float MIDDLE_WIDTH = 0.02F;
static const float ROUNDING = 2e-6F;

static bool set_reference_tpose(pt_skeleton *reference, bool has_mesh, pt_arena *arena)
{
    pt_humanoid humanoid;
    pt_error error;
    const pt_status status = pt_humanoid_create(&humanoid, reference->armature, has_mesh, arena, &error);
    if (status == PT_OK) {
        const pt_humanoid_pose tpose = pt_humanoid_tpose(&humanoid);
        const int hips = humanoid.bones[PT_ROLE_HIPS].joint;
        pt_humanoid_write_pose(&humanoid, &tpose, reference->locals);
        reference->locals[hips].translation = reference->armature->bones[hips].rest.translation;
    }
    return status != PT_NO_MEMORY;
}

static pt_affine reflect(const pt_affine *matrix, pt_vec3 normal)
{
    const pt_symmetry plane = {.left = normal};
    return (pt_affine){pt_symmetry_reflect(&plane, matrix->x), pt_symmetry_reflect(&plane, matrix->y),
                       pt_symmetry_reflect(&plane, matrix->z), pt_symmetry_reflect(&plane, matrix->origin)};
}

static bool is_on_the_middle(const pt_mirror *mirror, const pt_skeleton *reference, int bone, float width)
{
    const pt_armature *armature = mirror->armature;
    const pt_bone *own = &armature->bones[bone];
    if (own->role != PT_ROLE_NONE) {
        return !pt_role_has_side(own->role);
    }
    if (armature->root != PT_NO_BONE && pt_armature_is_above(armature, bone, armature->root)) {
        return true;
    }
    const int parent = own->parent_joint;
    return (own->is_joint || armature->root == PT_NO_BONE) &&
           (parent == PT_NO_BONE ||
            (mirror->sides.twins[parent] == parent && mirror->conversions[parent].needed)) &&
           fabsf(pt_symmetry_offset(&mirror->sides, reference->world[bone].origin)) <= width;
}

static bool is_between_joints(const pt_bone *bones, int bone)
{
    return bone != PT_NO_BONE && !bones[bone].is_joint && bones[bone].parent_joint != PT_NO_BONE;
}

/* Plain nodes above two twins, such as nodes that undo a parent's scale, are twins too. */
static void pair_nodes(const pt_symmetry *sides, const pt_bone *bones)
{
    for (int bone = pt_count(bones) - 1; bone >= 0; bone--) {
        const int own = bones[bone].parent;
        const int other = bones[sides->twins[bone]].parent;
        if (own != other && is_between_joints(bones, own) && is_between_joints(bones, other) &&
            sides->twins[own] == own && sides->twins[other] == other) {
            sides->twins[own] = other;
            sides->twins[other] = own;
        }
    }
}

static float leftness(const pt_mirror *mirror, const pt_skeleton *reference, int bone)
{
    return pt_symmetry_offset(
        &mirror->sides, pt_vec3_lerp(reference->world[bone].origin, pt_skeleton_tail(reference, bone), 0.3F));
}

bool pt_mirror_create(pt_mirror *mirror, const pt_armature *armature, bool has_mesh, pt_arena *arena)
{
    const int count = pt_count(armature->bones);
    pt_skeleton reference;
    *mirror = (pt_mirror){.armature = armature,
                          .conversions = pt_arena_allocate_zeroed(arena, count, sizeof(pt_rest_conversion)),
                          .on_the_left = pt_arena_allocate_zeroed(arena, count, sizeof(bool))};
    if (!mirror->conversions || !mirror->on_the_left || !pt_symmetry_find(&mirror->sides, armature, arena) ||
        !pt_skeleton_init(&reference, armature, &PT_TRANSFORM_IDENTITY, arena)) {
        return false;
    }
    pt_skeleton_take_bind_pose(&reference);
    if (!set_reference_tpose(&reference, has_mesh, arena)) {
        return false;
    }
    pt_skeleton_update(&reference);
    pair_nodes(&mirror->sides, armature->bones);
    const float width = MIDDLE_WIDTH * pt_skeleton_size(&reference);
    for (int bone = 0; bone < count; bone++) {
        const int twin = mirror->sides.twins[bone];
        if (twin != bone || is_on_the_middle(mirror, &reference, bone, width)) {
            const pt_affine reflected =
                reflect(pt_skeleton_parent_space(&reference, bone), mirror->sides.left);
            mirror->conversions[bone] = pt_rest_conversion_between(&reflected, &reference.locals[bone],
                                                                   pt_skeleton_parent_space(&reference, twin),
                                                                   &reference.locals[twin]);
        }
        mirror->on_the_left[bone] = leftness(mirror, &reference, bone) > leftness(mirror, &reference, twin);
    }
    return true;
}

static pt_vec3 change_beyond_rounding(pt_vec3 old, pt_vec3 changed)
{
    return pt_vec3_distance(old, changed) <= ROUNDING * pt_vec3_length(old) ? old : changed;
}

void pt_mirror_bone(const pt_mirror *mirror, int bone, pt_transform local, pt_transform *locals)
{
    if (!mirror->conversions[bone].needed) {
        return;
    }
    for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
        pt_rest_conversion_apply(&mirror->conversions[bone], property, &local);
    }
    pt_transform *twin = &locals[mirror->sides.twins[bone]];
    twin->translation = change_beyond_rounding(twin->translation, local.translation);
    twin->scale = change_beyond_rounding(twin->scale, local.scale);
    if (pt_quat_angle_between(twin->rotation, local.rotation) > ROUNDING) {
        twin->rotation = local.rotation;
    }
}

void pt_mirror_bend(const pt_mirror *mirror, int bone, pt_property property, float value[PT_BEND_WIDTH])
{
    const pt_bone *own = &mirror->armature->bones[bone];
    const pt_bone *twin = &mirror->armature->bones[mirror->sides.twins[bone]];
    const pt_quat to_twin_space = pt_quat_inverse(mirror->conversions[bone].basis_change);
    const pt_quat to_twin = pt_quat_mul(pt_quat_inverse(twin->axes), pt_quat_mul(to_twin_space, own->axes));

    /* The reflection is that rotation or its negation: whichever takes one bone's Y to the other's. */
    const float sign = pt_quat_rotate(to_twin, pt_vec3_axis(1)).y < 0 ? -1 : 1;
    if (property == PT_BEND_ROLL) {
        value[0] *= sign;
        value[1] *= sign;
    } else if (property == PT_BEND_CURVE_IN || property == PT_BEND_CURVE_OUT) {
        const pt_vec3 offset = pt_quat_rotate(to_twin, (pt_vec3){sign * value[0], 0, sign * value[1]});
        value[0] = offset.x;
        value[1] = offset.z;
    }
}

/* `link` is the values or the tangents of a bend's curve. False if memory runs out. */
static bool mirror_bend_keys(const pt_mirror *mirror, int bone, pt_property property, const float **link)
{
    if (!*link) {
        return true;
    }
    float *numbers = pt_block_edit(*link);
    *link = numbers ? numbers : *link;
    for (int i = 0; i + PT_BEND_WIDTH <= pt_count(numbers); i += PT_BEND_WIDTH) {
        pt_mirror_bend(mirror, bone, property, numbers + i);
    }
    return numbers != NULL;
}

static bool mirror_keys(const pt_mirror *mirror, int bone, pt_curve *curve)
{
    const pt_property property = curve->path.property;
    if (pt_property_is_bend(property)) {
        return mirror_bend_keys(mirror, bone, property, &curve->values) &&
               mirror_bend_keys(mirror, bone, property, &curve->tangents);
    }
    return !pt_property_is_transform(property) || pt_curve_convert(curve, &mirror->conversions[bone]);
}

bool pt_mirror_curves(const pt_mirror *mirror, const pt_curve **curves)
{
    pt_curve *own = pt_curves_edit(curves);
    bool good = own != NULL;
    for (int i = 0; good && i < pt_count(own); i++) {
        const int bone = pt_armature_find(mirror->armature, own[i].path.bone);
        if (bone != PT_NO_BONE && mirror->conversions[bone].needed &&
            pt_properties[own[i].path.property].owner != PT_OWNER_MESH) {
            pt_text_link_assign(&own[i].path.bone, mirror->armature->bones[mirror->sides.twins[bone]].name);
            good = mirror_keys(mirror, bone, &own[i]);
        }
    }
    return good;
}
