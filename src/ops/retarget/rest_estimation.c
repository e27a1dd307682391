#include "ops/retarget/rest_estimation.h"

#include "anim/blend.h"
#include "anim/sample.h"
#include "humanoid/bone_names.h"
#include "humanoid/neutral_pose.h"
#include "ops/rerig/replace_armature.h"

enum { MEAN_SAMPLES = 128 };

static const float SAME_ROTATION = 0.05F; /* radians */

static bool is_at_rest(const pt_armature *armature, const pt_curve *curves, float time)
{
    for (int i = 0; i < pt_count(curves); i++) {
        const int bone = pt_armature_find(armature, curves[i].path.bone);
        if (bone == PT_NO_BONE || curves[i].path.property != PT_ROTATION) {
            continue;
        }
        pt_transform local = PT_TRANSFORM_IDENTITY;
        pt_curve_apply(&curves[i], time, &local);
        if (pt_quat_angle_between(local.rotation, armature->bones[bone].rest.rotation) > SAME_ROTATION) {
            return false;
        }
    }
    return true;
}

/* The times of the curve that has the most keys; NULL if there are no curves. */
static const float *densest_times(const pt_curve *curves)
{
    const float *times = NULL;
    for (int i = 0; i < pt_count(curves); i++) {
        times = pt_count(curves[i].times) > pt_count(times) ? curves[i].times : times;
    }
    return times;
}

bool pt_rest_is_a_frame(const pt_armature *armature, const pt_action *actions)
{
    for (int i = 0; i < pt_count(actions); i++) {
        const float *times = densest_times(actions[i].curves);
        const int step = pt_count(times) / 4096 + 1;
        for (int key = 0; key < pt_count(times); key += step) {
            if (is_at_rest(armature, actions[i].curves, times[key])) {
                return true;
            }
        }
    }
    return false;
}

/* Adds a pose to the mean of `count` poses. Quaternions are summed in one hemisphere. */
static void include_pose(pt_transform *means, const pt_skeleton *skeleton, int count)
{
    const float factor = 1 / (float)(count + 1);
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        const pt_transform *local = &skeleton->locals[bone];
        const pt_quat sum = means[bone].rotation;
        const pt_quat q =
            pt_quat_dot(sum, local->rotation) < 0 ? pt_quat_negate(local->rotation) : local->rotation;
        means[bone] = (pt_transform){pt_vec3_lerp(means[bone].translation, local->translation, factor),
                                     {sum.x + q.x, sum.y + q.y, sum.z + q.z, sum.w + q.w},
                                     pt_vec3_lerp(means[bone].scale, local->scale, factor)};
    }
}

bool pt_skeleton_pose_at_mean(pt_skeleton *skeleton, const pt_action *actions, pt_arena *scratch)
{
    const int bones = pt_count(skeleton->armature->bones);
    pt_transform *means = pt_arena_allocate_zeroed(scratch, bones, sizeof *means);
    if (!means) {
        return false;
    }
    const int taken = pt_min(pt_count(actions), MEAN_SAMPLES / 4);
    int count = 0;
    pt_skeleton_reset_locals(skeleton);
    for (int i = 0; i < taken; i++) {
        const int samples =
            pt_action_bound_curves(actions, &actions[i], skeleton->armature) ? MEAN_SAMPLES / taken : 0;
        const float end = pt_action_end(actions, &actions[i]);
        for (int sample = 0; sample < samples; sample++) {
            pt_skeleton_reset_locals(skeleton);
            (void)pt_pose_apply_action(&(pt_pose){.skeleton = skeleton}, actions, &actions[i],
                                       end * ((float)sample + 0.5F) / (float)samples);
            include_pose(means, skeleton, count++);
        }
    }
    for (int bone = 0; count > 0 && bone < bones; bone++) {
        skeleton->locals[bone] = means[bone];
        skeleton->locals[bone].rotation = pt_quat_normalize(means[bone].rotation);
    }
    pt_skeleton_update(skeleton);
    return true;
}

const pt_armature *pt_armature_with_rest(const pt_armature *armature, const pt_transform *locals,
                                         bool keeps_map)
{
    pt_armature *copy = pt_block_edit(pt_block_retain(armature));
    pt_bone *bones = copy ? pt_armature_edit_bones(copy) : NULL;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        bones[bone].rest = locals[bone];
        bones[bone].bind_rotation = (pt_quat){0, 0, 0, 0}; /* it led from the old rest */
    }
    const pt_bone_map map =
        keeps_map || armature->map_is_given ? pt_bone_map_of(armature) : pt_bone_map_empty();
    pt_error error;
    if (!bones || !pt_bone_map_store(&map, copy) ||
        (!keeps_map && pt_armature_infer_from_bindings(copy, NULL, &error) != PT_OK)) {
        pt_block_release(copy ? copy : armature);
        return NULL;
    }
    return copy;
}

static float bone_length(const pt_armature *armature, pt_role from, pt_role to)
{
    const int head = pt_armature_find_role(armature, from);
    const int tail = pt_armature_find_role(armature, to);
    return tail == PT_NO_BONE ? 0
                              : pt_vec3_distance(pt_armature_rest_of(armature, head).origin,
                                                 pt_armature_rest_of(armature, tail).origin);
}

/* A quadruped that is rotated onto its hind legs maps as a humanoid. A tail or long feet reveal it. */
static bool is_quadruped(const pt_armature *armature)
{
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        if (pt_bone_name_parse(armature->bones[bone].name).part == PT_BODY_TAIL) {
            return true;
        }
    }
    return bone_length(armature, PT_ROLE_FOOT, PT_ROLE_TOES) >
           0.55F * bone_length(armature, PT_ROLE_LOWER_LEG, PT_ROLE_FOOT);
}

static bool has_weights(const pt_armature *armature)
{
    bool found = false;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        found |= armature->bones[bone].was_weighted;
    }
    return found;
}

static void rotate_roots(pt_skeleton *skeleton, pt_quat rotation)
{
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        if (skeleton->armature->bones[bone].parent == PT_NO_BONE) {
            pt_skeleton_rotate(skeleton, bone, rotation);
        }
    }
    pt_skeleton_update(skeleton);
}

/* A body that lies, swims or crawls throughout is recognised only when upright, so each axis is tried as up.
 * A map that was found with a mesh's help is kept. Leaves *mapped NULL for a non-humanoid. False if memory
 * runs out. */
static bool map_mean_pose(pt_skeleton *mean, const pt_armature **mapped)
{
    static const pt_vec3 UPS[] = {{0, 1, 0}, {0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, -1, 0}};
    const bool is_humanoid = pt_armature_is_humanoid(mean->armature);
    *mapped = is_humanoid && has_weights(mean->armature) ? pt_block_retain(mean->armature) : NULL;
    for (int i = 0; !*mapped && i < PT_COUNT_OF(UPS); i++) {
        const pt_quat rotation = pt_quat_from_to(UPS[i], UPS[0]);
        rotate_roots(mean, rotation);
        const pt_armature *tried = pt_armature_with_rest(mean->armature, mean->locals, false);
        rotate_roots(mean, pt_quat_inverse(rotation));
        if (!tried) {
            return false;
        }
        if (pt_armature_is_humanoid(tried) && (i == 0 || !is_quadruped(tried))) {
            *mapped = pt_block_retain(tried);
        }
        pt_block_release(tried);
    }
    if (!*mapped && is_humanoid) {
        *mapped = pt_block_retain(mean->armature);
    }
    return true;
}

/* The bones above the hips keep their rest. NULL if memory runs out. */
static const pt_armature *build_tpose_armature(pt_skeleton *mean, const pt_armature *mapped)
{
    const pt_bone *bones = mean->armature->bones;
    const int hips = pt_armature_find_role(mapped, PT_ROLE_HIPS);
    for (int bone = bones[hips].parent; bone != PT_NO_BONE; bone = bones[bone].parent) {
        mean->locals[bone] = bones[bone].rest;
    }
    mean->armature = mapped;
    pt_skeleton_set_tpose(mean);
    return pt_armature_with_rest(mapped, mean->locals, true);
}

bool pt_find_tpose_rest(const pt_armature *armature, const pt_action *actions, const pt_armature **found)
{
    const pt_transform upright = pt_armature_upright(armature);
    const pt_armature *mapped = NULL;
    pt_arena scratch = {0};
    pt_skeleton mean;
    bool good = pt_skeleton_init(&mean, armature, &upright, &scratch) &&
                pt_skeleton_pose_at_mean(&mean, actions, &scratch) && map_mean_pose(&mean, &mapped);
    *found = NULL;
    if (mapped) {
        *found = build_tpose_armature(&mean, mapped);
        good = *found != NULL;
    }
    pt_block_release(mapped);
    pt_arena_release(&scratch);
    return good;
}
