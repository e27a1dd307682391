/* Storing a skeleton in an action. */
#include <stdlib.h>

#include "anim/curve_edit.h"
#include "model/action.h"

typedef struct keying {
    pt_action *action;
    const pt_skeleton *skeleton;
    const pt_bone_mask *mask;
    float time;
    int neighbour_count;
    float neighbours[2]; /* the action's keys on either side of `time`, as it was */
    bool (*keyed)[PT_PROPERTY_COUNT];
} keying;

/* A curve may have no keys of its own at the action's neighbouring keys, and would then change there. */
static bool key_between_neighbours(const keying *job, pt_curve *curve, int bone)
{
    for (int i = 0; i < job->neighbour_count; i++) {
        if (!pt_curve_subdivide(curve, job->neighbours[i])) {
            return false;
        }
    }
    return pt_curve_key_transform(curve, job->time, &job->skeleton->locals[bone]);
}

static bool key_existing_curves(const keying *job)
{
    pt_curve *curves = pt_curves_edit(&job->action->curves);
    if (!curves) {
        return false;
    }
    for (int i = 0; i < pt_count(curves); i++) {
        const int bone = pt_armature_find(job->skeleton->armature, curves[i].target);
        if (pt_bone_mask_contains(job->mask, job->skeleton->armature, bone) &&
            pt_property_is_transform(curves[i].property)) {
            job->keyed[bone][curves[i].property] = true;
            if (!key_between_neighbours(job, &curves[i], bone)) {
                return false;
            }
        }
    }
    return true;
}

static bool needs_curve(const keying *job, int bone, pt_property property)
{
    const pt_armature *armature = job->skeleton->armature;
    const bool always = (property == PT_ROTATION && armature->bones[bone].is_joint) ||
                        (property == PT_TRANSLATION && bone == pt_max(armature->root, 0));
    return !job->keyed[bone][property] && pt_bone_mask_contains(job->mask, armature, bone) &&
           (always ||
            !pt_property_equal(&job->skeleton->locals[bone], &armature->bones[bone].rest, property));
}

/* So that a new curve eases as the rest of its action does. */
static bool copy_modes(const pt_curve *from, pt_curve *to)
{
    bool good = true;
    for (int key = 0; good && from->modes && key < pt_count(to->times); key++) {
        const float time = to->times[key];
        const pt_interpolation mode =
            pt_curve_mode(from, pt_max(pt_curve_keys_up_to(from, time + PT_KEY_TOLERANCE) - 1, 0));
        good = pt_curve_set_mode(to, (pt_time_range){time, time}, mode == PT_CUBIC ? PT_SMOOTH : mode);
    }
    return good;
}

/* The property was at rest at the neighbouring keys, and gets keys there that keep it so. */
static bool add_curve(const keying *job, int bone, pt_property property)
{
    const int index = pt_count(job->action->curves);
    pt_curve *curves = pt_block_resize(job->action->curves, &pt_curves_type, index + 1);
    if (!curves) {
        return false;
    }
    job->action->curves = curves;
    const pt_bone *target = &job->skeleton->armature->bones[bone];
    const pt_curve like = pt_transform_curve(target->name, property);
    curves[index] = pt_curve_start_like(&like);
    for (int i = 0; i < job->neighbour_count; i++) {
        if (!pt_curve_key_transform(&curves[index], job->neighbours[i], &target->rest)) {
            return false;
        }
    }
    return pt_curve_key_transform(&curves[index], job->time, &job->skeleton->locals[bone]) &&
           copy_modes(&curves[0], &curves[index]);
}

static void find_neighbours(keying *job)
{
    job->neighbour_count += pt_action_key_before(job->action, job->time, &job->neighbours[0]);
    job->neighbour_count +=
        pt_action_key_after(job->action, job->time, &job->neighbours[job->neighbour_count]);
}

pt_status pt_action_key_skeleton(pt_action *action, const pt_skeleton *skeleton, const pt_bone_mask *mask,
                                 float time, pt_error *error)
{
    const int bone_count = pt_count(skeleton->armature->bones);
    keying job = {.action = action, .skeleton = skeleton, .mask = mask, .time = time};
    find_neighbours(&job);
    job.keyed = calloc((size_t)bone_count + 1, sizeof *job.keyed);

    bool good = job.keyed && key_existing_curves(&job);
    for (int bone = 0; good && bone < bone_count; bone++) {
        for (pt_property property = PT_TRANSLATION; good && property <= PT_SCALE; property++) {
            good = !needs_curve(&job, bone, property) || add_curve(&job, bone, property);
        }
    }
    free(job.keyed);
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_action_key_value(pt_action *action, const pt_curve *like, float time, const float *value,
                              const float *rest, pt_error *error)
{
    keying job = {.action = action, .time = time};
    if (rest) {
        find_neighbours(&job);
    }
    pt_curve *curve = pt_curves_find_or_add(&action->curves, like);
    const bool had_keys = curve && pt_count(curve->times) > 0;
    bool good = curve != NULL;
    for (int i = 0; good && i < job.neighbour_count; i++) {
        good = had_keys ? pt_curve_subdivide(curve, job.neighbours[i])
                        : pt_curve_set_key(curve, job.neighbours[i], rest);
    }
    return good && pt_curve_set_key(curve, time, value) ? PT_OK : pt_fail_memory(error);
}
