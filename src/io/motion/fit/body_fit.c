#include "io/motion/fit/body_fit.h"

#include "io/motion/fit/fit_steps.h"

/* The skeleton's hip joints are where the track's are, in proportion to their legs. */
static pt_vec3 root_position(const pt_fit *fit, int frame)
{
    const pt_vec3 *heads = fit->skeleton->heads;
    const pt_vec3 offset = pt_vec3_sub(heads[PT_ROLE_HIPS], (pt_vec3){0, heads[PT_ROLE_UPPER_LEG].y, 0});
    return pt_vec3_mul_add(pt_quat_rotate(fit->poses[frame].rotations[PT_ROLE_HIPS], offset),
                           pt_body_track_centre(fit->track, frame, PT_ROLE_UPPER_LEG),
                           fit->skeleton->leg_length / fit->leg_length);
}

static float ankle_height(const pt_fit *fit, int frame, pt_vec3 root, pt_side side)
{
    const pt_vec3 *heads = fit->skeleton->heads;
    float height = root.y;
    for (pt_role role = pt_role_on(PT_ROLE_FOOT, side); role != PT_ROLE_HIPS; role = pt_role_parent(role)) {
        const pt_role parent = pt_role_parent(role);
        height +=
            pt_quat_rotate(fit->poses[frame].rotations[parent], pt_vec3_sub(heads[role], heads[parent])).y;
    }
    return height;
}

/* The data's bones change length and the skeleton's do not, which would lift the feet or sink them. So the
 * root moves until the lower ankle is at the data's height, as far as the legs are under the body. */
static float footing_correction(const pt_fit *fit, int frame, pt_vec3 root)
{
    const float leg_length = fit->skeleton->leg_length;
    float wanted = INFINITY;
    float reached = INFINITY;
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        wanted = pt_minf(wanted, pt_body_track_at(fit->track, frame, pt_role_on(PT_ROLE_FOOT, side)).y);
        reached = pt_minf(reached, ankle_height(fit, frame, root, side));
    }
    return (wanted * leg_length / fit->leg_length - reached) *
           pt_fit_fade((root.y - reached) / leg_length, 0.2F, 0.5F);
}

static void write_locals(const pt_fit_skeleton *skeleton, const pt_fit_pose *pose, pt_quat *locals)
{
    for (int i = 0; i < skeleton->count; i++) {
        const pt_motion_joint *joint = &skeleton->joints[i];
        const pt_quat above = joint->parent == PT_NO_BONE
                                  ? PT_QUAT_IDENTITY
                                  : pose->rotations[skeleton->joints[joint->parent].role];
        locals[i] = pt_quat_normalize(pt_quat_mul(pt_quat_inverse(above), pose->rotations[joint->role]));
    }
}

static bool fit_poses(const pt_fit *fit, pt_arena *scratch)
{
    pt_fit_trunk(fit);
    pt_fit_head(fit);
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        pt_fit_collar(fit, side);
        if (!pt_fit_limb(fit, pt_role_on(PT_ROLE_UPPER_ARM, side), scratch) ||
            !pt_fit_limb(fit, pt_role_on(PT_ROLE_UPPER_LEG, side), scratch)) {
            return false;
        }
        pt_fit_hand(fit, side);
        pt_fit_foot(fit, side);
    }
    return true;
}

bool pt_body_fit(const pt_fit_skeleton *skeleton, const pt_body_track *track, pt_motion_clip *clip,
                 pt_arena *arena)
{
    const pt_fit fit = {skeleton, track, (float)clip->fps, pt_maxf(pt_body_track_leg_length(track), 0.1F),
                        pt_arena_allocate(arena, track->frames, sizeof(pt_fit_pose))};
    pt_vec3 *root = pt_arena_allocate(arena, track->frames, sizeof *root);
    pt_quat *locals = pt_arena_allocate(arena, track->frames, (size_t)skeleton->count * sizeof *locals);
    if (!fit.poses || !root || !locals || !fit_poses(&fit, arena)) {
        return false;
    }
    for (int frame = 0; frame < track->frames; frame++) {
        root[frame] = root_position(&fit, frame);
        root[frame].y += footing_correction(&fit, frame, root[frame]);
        write_locals(skeleton, &fit.poses[frame], locals + (size_t)frame * (size_t)skeleton->count);
    }
    clip->root = root;
    clip->rotations = locals;
    return true;
}
