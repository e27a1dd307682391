#include "rig/symmetry.h"

#include "rig/side_names.h"

/* Fractions of the skeleton's size: how far a joint may be from its twin's mirror image. */
static const float TWIN_TOLERANCE = 0.04F;

static void pair(const pt_symmetry *symmetry, int a, int b)
{
    symmetry->twins[a] = b;
    symmetry->twins[b] = a;
}

static void pair_by_role(const pt_symmetry *symmetry, const pt_armature *armature)
{
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        const int twin = pt_armature_find_role(armature, pt_role_mirrored(armature->bones[bone].role));
        if (twin != PT_NO_BONE) {
            pair(symmetry, bone, twin);
        }
    }
}

static bool pair_by_name(const pt_symmetry *symmetry, const pt_armature *armature)
{
    pt_buffer name = {0};
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        pt_buffer_clear(&name);
        if (!armature->bones[bone].is_joint || symmetry->twins[bone] != bone ||
            !pt_name_mirror(armature->bones[bone].name, &name)) {
            continue;
        }
        const int twin = pt_armature_find(armature, pt_buffer_text(&name));
        if (twin != PT_NO_BONE && armature->bones[twin].is_joint && symmetry->twins[twin] == twin) {
            pair(symmetry, bone, twin);
        }
    }
    const bool good = !name.failed;
    pt_buffer_release(&name);
    return good;
}

/* The plane lies between a humanoid's legs, or else through the root, or else through the origin. */
static float find_middle(const pt_symmetry *symmetry, const pt_skeleton *rest)
{
    const int leg = pt_armature_find_role(rest->armature, PT_ROLE_UPPER_LEG);
    if (leg != PT_NO_BONE && symmetry->twins[leg] != leg) {
        return pt_vec3_dot(
            pt_vec3_lerp(rest->world[leg].origin, rest->world[symmetry->twins[leg]].origin, 0.5F),
            symmetry->left);
    }
    int root = rest->armature->root;
    while (root != PT_NO_BONE && symmetry->twins[root] != root) {
        root = rest->armature->bones[root].parent_joint;
    }
    return root == PT_NO_BONE ? 0 : pt_vec3_dot(rest->world[root].origin, symmetry->left);
}

/* Tails count too, for collarbones that start at one point. */
static float distance_to_reflection(const pt_symmetry *symmetry, const pt_skeleton *rest, int joint,
                                    int other)
{
    const pt_vec3 head = pt_symmetry_reflect(symmetry, rest->world[joint].origin);
    const pt_vec3 tail = pt_symmetry_reflect(symmetry, pt_skeleton_tail(rest, joint));
    const bool is_leaf = rest->armature->bones[joint].is_tip && !rest->armature->bones[joint].tail_is_given;
    return pt_vec3_distance(head, rest->world[other].origin) +
           (is_leaf ? 0 : 0.25F * pt_vec3_distance(tail, pt_skeleton_tail(rest, other)));
}

/* Parents are paired first, and a joint's twin is a child of its parent's twin. */
static int nearest_to_reflection(const pt_symmetry *symmetry, const pt_skeleton *rest, int joint,
                                 float tolerance)
{
    const pt_bone *bones = rest->armature->bones;
    const int parent = bones[joint].parent_joint;
    const int twin_parent = parent == PT_NO_BONE ? PT_NO_BONE : symmetry->twins[parent];
    float smallest = twin_parent == parent
                         ? pt_minf(0.5F * distance_to_reflection(symmetry, rest, joint, joint), tolerance)
                         : INFINITY;
    int nearest = joint;
    for (int other = joint + 1; other < pt_count(bones); other++) {
        if (bones[other].is_joint && bones[other].parent_joint == twin_parent &&
            symmetry->twins[other] == other) {
            const float distance = distance_to_reflection(symmetry, rest, joint, other);
            nearest = distance < smallest ? other : nearest;
            smallest = pt_minf(distance, smallest);
        }
    }
    return nearest;
}

bool pt_symmetry_find(pt_symmetry *symmetry, const pt_armature *armature, pt_arena *arena)
{
    const int count = pt_count(armature->bones);
    pt_skeleton rest;
    symmetry->twins = pt_arena_allocate(arena, count, sizeof *symmetry->twins);
    if (!symmetry->twins || !pt_skeleton_init(&rest, armature, &PT_TRANSFORM_IDENTITY, arena)) {
        return false;
    }
    pt_skeleton_take_bind_pose(&rest);
    for (int bone = 0; bone < count; bone++) {
        symmetry->twins[bone] = bone;
    }
    pair_by_role(symmetry, armature);
    if (!pair_by_name(symmetry, armature)) {
        return false;
    }
    symmetry->left =
        pt_quat_rotate(pt_quat_inverse(pt_armature_into_body(armature).rotation), pt_vec3_axis(0));
    symmetry->middle = find_middle(symmetry, &rest);
    const float tolerance = TWIN_TOLERANCE * pt_skeleton_size(&rest);
    for (int bone = 0; bone < count; bone++) {
        if (armature->bones[bone].is_joint && symmetry->twins[bone] == bone &&
            armature->bones[bone].role == PT_ROLE_NONE) {
            pair(symmetry, bone, nearest_to_reflection(symmetry, &rest, bone, tolerance));
        }
    }
    return true;
}
