#include "ops/repair/bind_pose.h"

#include "base/axis.h"
#include "rig/symmetry.h"

enum { MAX_PARTNERS = 64 };

/* Asymmetry up to this value is attributed to modelling, not to a pose. */
static const float MAX_MODELLED_ASYMMETRY = 0.006F;

/* Each skin has a space of its own, so only one skin can be used. NULL if there is none. */
static const pt_binding *largest_skin(const pt_binding *bindings)
{
    const pt_binding *largest = NULL;
    for (int i = 0; i < pt_count(bindings); i++) {
        if (pt_count(bindings[i].groups) > (largest ? pt_count(largest->groups) : 0) &&
            !pt_binding_is_spare(bindings, i)) {
            largest = &bindings[i];
        }
    }
    return largest;
}

/* The rotation with each of its axes snapped to the nearest of X, Y and Z. */
static pt_quat snap_to_axes(pt_quat rotation)
{
    const pt_vec3 x = pt_nearest_axis(pt_quat_rotate(rotation, pt_vec3_axis(0)));
    const pt_vec3 y = pt_nearest_axis(pt_vec3_reject(pt_quat_rotate(rotation, pt_vec3_axis(1)), x));
    return pt_quat_from_axes(x, y, pt_vec3_cross(x, y));
}

/* Sets `bind_rotation` of the skin's bones, toward the skin's space. Returns the topmost such bone in the
 * body, or PT_NO_BONE. */
static int read_bind_rotations(const pt_skeleton *rest, const pt_binding *skin, pt_bone *bones)
{
    const pt_armature *armature = rest->armature;
    const int body = pt_armature_body(armature);
    int top = pt_count(armature->bones);
    for (int i = 0; i < pt_count(skin->groups); i++) {
        const int bone = pt_armature_find(armature, skin->groups[i].bone);
        const pt_affine skinning = pt_affine_mul(&rest->world[bone], &skin->groups[i].inverse_bind);
        if (armature->bones[bone].deforms && !pt_affine_is_mirrored(&skinning)) {
            bones[bone].bind_rotation = pt_quat_inverse(pt_affine_decompose(&skinning).rotation);
            top = bone >= body ? pt_min(bone, top) : top;
        }
    }
    return top < pt_count(bones) ? top : PT_NO_BONE;
}

/* The skin's space may have any orientation. It is taken to be axis-aligned with the node above the skeleton,
 * in the way that rotates the top of the body least. */
static void align_bind_rotations(const pt_skeleton *rest, int top, pt_bone *bones)
{
    int first = top;
    while (bones[first].parent_joint != PT_NO_BONE) {
        first = bones[first].parent_joint;
    }
    const pt_quat armature_rotation = pt_affine_decompose(pt_skeleton_parent_space(rest, first)).rotation;
    const pt_quat from_skin =
        pt_quat_mul(armature_rotation,
                    snap_to_axes(pt_quat_inverse(pt_quat_mul(bones[top].bind_rotation, armature_rotation))));
    for (int bone = 0; bone < pt_count(bones); bone++) {
        bones[bone].bind_rotation = pt_quat_mul(from_skin, bones[bone].bind_rotation);
    }
}

/* A joint of the body that the skin has. */
typedef struct bound_joint {
    bool counts;
    pt_vec3 heads[2]; /* at rest, and in the skin's space */
} bound_joint;

static void read_heads(const pt_skeleton *rest, const pt_binding *skin, bound_joint *joints)
{
    const int body = pt_armature_body(rest->armature);
    for (int i = 0; i < pt_count(skin->groups); i++) {
        const int bone = pt_armature_find(rest->armature, skin->groups[i].bone);
        pt_affine bind;
        if (bone >= body && rest->armature->bones[bone].was_weighted &&
            pt_affine_invert(&skin->groups[i].inverse_bind, &bind)) {
            joints[bone] = (bound_joint){true, {rest->world[bone].origin, bind.origin}};
        }
    }
}

/* The fraction by which the distances between joints differ from the distances between their twins, which
 * needs no mirror plane. Each paired joint is measured against a sample of the others. NaN if there are no
 * twins. */
static float asymmetry(const bound_joint *joints, int count, const int *twins, int pose)
{
    const int stride = count / MAX_PARTNERS + 1;
    float differences = 0;
    float distances = 0;
    for (int a = 0; a < count; a++) {
        const bool is_paired = twins[a] > a && joints[a].counts && joints[twins[a]].counts;
        for (int b = a % stride; is_paired && b < count; b += stride) {
            if (twins[b] != b && joints[b].counts && joints[twins[b]].counts) {
                const float own = pt_vec3_distance(joints[a].heads[pose], joints[b].heads[pose]);
                differences +=
                    fabsf(own - pt_vec3_distance(joints[twins[a]].heads[pose], joints[twins[b]].heads[pose]));
                distances += own;
            }
        }
    }
    return differences / distances;
}

static bool apply_bind_pose(pt_armature *armature, const pt_binding *skin, pt_arena *arena, bool *is_found)
{
    const int count = pt_count(armature->bones);
    bound_joint *joints = pt_arena_allocate_zeroed(arena, count, sizeof *joints);
    pt_skeleton rest;
    pt_symmetry sides;
    if (!joints || !pt_skeleton_init(&rest, armature, &PT_TRANSFORM_IDENTITY, arena) ||
        !pt_symmetry_find(&sides, armature, arena)) {
        return false;
    }
    pt_skeleton_update(&rest);
    read_heads(&rest, skin, joints);
    const float at_rest = asymmetry(joints, count, sides.twins, 0);
    if (!(at_rest > MAX_MODELLED_ASYMMETRY && asymmetry(joints, count, sides.twins, 1) < at_rest / 2)) {
        return true;
    }
    pt_bone *bones = pt_armature_edit_bones(armature);
    const int top = bones ? read_bind_rotations(&rest, skin, bones) : PT_NO_BONE;
    *is_found = top != PT_NO_BONE;
    if (bones && *is_found) {
        align_bind_rotations(&rest, top, bones);
    }
    return bones != NULL;
}

bool pt_bind_pose_find(pt_armature *armature, const pt_binding *bindings, bool *is_found)
{
    const pt_binding *skin = largest_skin(bindings);
    *is_found = false;
    pt_arena scratch = {0};
    const bool good = !skin || apply_bind_pose(armature, skin, &scratch, is_found);
    pt_arena_release(&scratch);
    return good;
}
