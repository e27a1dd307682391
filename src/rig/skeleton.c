#include "rig/skeleton.h"

#include "base/box.h"

bool pt_skeleton_init(pt_skeleton *skeleton, const pt_armature *armature, const pt_transform *placement,
                      pt_arena *arena)
{
    const int count = pt_count(armature->bones);
    pt_transform *locals = pt_arena_allocate(arena, count, sizeof *locals);
    pt_affine *world = pt_arena_allocate(arena, count, sizeof *world);
    if (!locals || !world) {
        return false;
    }
    *skeleton = (pt_skeleton){armature, pt_affine_from_transform(placement), locals, world, NULL};
    pt_skeleton_reset_locals(skeleton);
    return true;
}

const pt_affine *pt_skeleton_parent_space(const pt_skeleton *skeleton, int bone)
{
    return pt_skeleton_space(skeleton, skeleton->armature->bones[bone].parent);
}

pt_affine pt_skeleton_model_space(const pt_skeleton *skeleton)
{
    pt_transform inverse = pt_armature_upright(skeleton->armature);
    inverse.rotation = pt_quat_inverse(inverse.rotation);
    const pt_affine from_model = pt_affine_from_transform(&inverse);
    return pt_affine_mul(&skeleton->placement, &from_model);
}

void pt_skeleton_update_bone(pt_skeleton *skeleton, int bone)
{
    const pt_affine local = pt_affine_from_transform(&skeleton->locals[bone]);
    skeleton->world[bone] = pt_affine_mul(pt_skeleton_parent_space(skeleton, bone), &local);
}

void pt_skeleton_update(pt_skeleton *skeleton)
{
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        pt_skeleton_update_bone(skeleton, bone);
    }
}

void pt_skeleton_reset_locals(pt_skeleton *skeleton)
{
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        skeleton->locals[bone] = skeleton->armature->bones[bone].rest;
    }
}

void pt_skeleton_restore(pt_skeleton *skeleton, const pt_transform *locals)
{
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        skeleton->locals[bone] = locals[bone];
    }
    pt_skeleton_update(skeleton);
}

pt_transform *pt_skeleton_copy_locals(const pt_skeleton *skeleton, pt_arena *arena)
{
    const int count = pt_count(skeleton->armature->bones);
    pt_transform *copy = pt_arena_allocate(arena, count, sizeof *copy);
    for (int bone = 0; copy && bone < count; bone++) {
        copy[bone] = skeleton->locals[bone];
    }
    return copy;
}

bool pt_skeleton_is_scaled_evenly(const pt_skeleton *skeleton, int bone)
{
    const pt_affine *space = pt_skeleton_parent_space(skeleton, bone);
    const float x = pt_vec3_length(space->x);
    return fabsf(pt_vec3_length(space->y) - x) + fabsf(pt_vec3_length(space->z) - x) < 1e-3F * x;
}

void pt_skeleton_rotate(pt_skeleton *skeleton, int bone, pt_quat rotation)
{
    const pt_transform space = pt_affine_decompose(pt_skeleton_parent_space(skeleton, bone));
    pt_quat in_parent = pt_quat_mul(pt_quat_inverse(space.rotation), pt_quat_mul(rotation, space.rotation));
    if (space.scale.x < 0) {
        /* Seen in a mirror across X, rotations about Y and Z go the other way. */
        in_parent.y = -in_parent.y;
        in_parent.z = -in_parent.z;
    }
    pt_quat *local = &skeleton->locals[bone].rotation;
    *local = pt_quat_normalize(pt_quat_mul(in_parent, *local));
}

void pt_skeleton_move(pt_skeleton *skeleton, int bone, pt_vec3 position)
{
    pt_affine inverse;
    if (pt_affine_invert(pt_skeleton_parent_space(skeleton, bone), &inverse)) {
        const pt_vec3 translation = pt_affine_point(&inverse, position);
        if (pt_vec3_is_finite(translation)) {
            skeleton->locals[bone].translation = translation;
        }
    }
}

/* Undoes pt_affine_decompose, which follows X, then Y as far as it can, and puts a mirror on X. */
void pt_skeleton_orient(pt_skeleton *skeleton, int bone, pt_quat rotation)
{
    pt_affine inverse;
    if (!pt_affine_invert(pt_skeleton_parent_space(skeleton, bone), &inverse)) {
        return;
    }
    pt_transform *local = &skeleton->locals[bone];
    const float x_sign = pt_affine_is_mirrored(&skeleton->world[bone]) != (local->scale.x < 0) ? -1 : 1;
    const pt_vec3 wanted_x = pt_quat_rotate(rotation, (pt_vec3){x_sign, 0, 0});
    const pt_vec3 wanted_y = pt_quat_rotate(rotation, (pt_vec3){0, copysignf(1, local->scale.y), 0});
    const pt_vec3 x = pt_vec3_normalize(pt_affine_direction(&inverse, wanted_x));
    const pt_vec3 y = pt_vec3_normalize(pt_vec3_reject(pt_affine_direction(&inverse, wanted_y), x));
    local->rotation = pt_quat_from_axes(x, y, pt_vec3_cross(x, y));
}

/* A rotation changes only a local, so each is made in the space that the bone's parent has at rest. */
bool pt_skeleton_take_bind_pose(pt_skeleton *skeleton)
{
    const pt_armature *armature = skeleton->armature;
    const pt_quat placement = pt_affine_decompose(&skeleton->placement).rotation;
    bool has_rotated = false;
    pt_skeleton_update(skeleton);
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        const pt_quat own = armature->bones[bone].bind_rotation;
        if (pt_quat_dot(own, own) > 0) {
            const pt_quat above = pt_armature_bind_rotation(armature, armature->bones[bone].parent);
            const pt_quat rotation = pt_quat_mul(pt_quat_inverse(above), pt_quat_normalize(own));
            pt_skeleton_rotate(skeleton, bone,
                               pt_quat_mul(placement, pt_quat_mul(rotation, pt_quat_inverse(placement))));
            has_rotated = true;
        }
    }
    if (has_rotated) {
        pt_skeleton_update(skeleton);
    }
    return has_rotated;
}

pt_quat pt_skeleton_rest_rotation(const pt_skeleton *skeleton, int bone)
{
    const pt_transform transform = pt_armature_into_body(skeleton->armature);
    const pt_affine into_body = pt_affine_from_transform(&transform);
    pt_affine rest = pt_armature_rest_of(skeleton->armature, bone);
    rest = pt_affine_mul(&into_body, &rest);
    return pt_affine_decompose(&rest).rotation;
}

pt_quat pt_skeleton_body_axes(const pt_skeleton *skeleton)
{
    const int root = pt_armature_body(skeleton->armature);
    if (root == PT_NO_BONE) {
        return PT_QUAT_IDENTITY;
    }
    const pt_quat now = pt_affine_decompose(&skeleton->world[root]).rotation;
    const pt_quat into_body = pt_armature_into_body(skeleton->armature).rotation;
    const pt_quat to_bind =
        pt_quat_mul(pt_armature_bind_rotation(skeleton->armature, root), pt_quat_inverse(into_body));
    const pt_quat bind_orientation =
        pt_quat_mul(pt_quat_mul(into_body, to_bind), pt_skeleton_rest_rotation(skeleton, root));
    return pt_quat_normalize(pt_quat_mul(now, pt_quat_inverse(bind_orientation)));
}

float pt_skeleton_size(const pt_skeleton *skeleton)
{
    pt_box box = PT_BOX_EMPTY;
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        if (skeleton->armature->bones[bone].is_joint) {
            pt_box_include(&box, skeleton->world[bone].origin);
        }
    }
    return pt_box_longest_side(&box);
}
