#include "anim/keying.h"

#include "anim/curve_edit.h"
#include "anim/face/keys.h"
#include "anim/frame_rate.h"
#include "anim/key_shape.h"

typedef struct keying_job {
    pt_action *action;
    const pt_pose *pose;
    const pt_curve *edits;
    const pt_bone_mask *mask;
    float time;
    bool has_turns; /* in any of the edits */
    int neighbour_count;
    float neighbours[2];                    /* the action's keys on either side of `time`, as it was */
    bool (*keyed)[PT_TRANSFORM_PROPERTIES]; /* by bone */
    const float *old_times, *new_times;     /* of the last curve that was keyed; `old_times` is owned */
    pt_arena scratch;
} keying_job;

/* NULL if no bone's transform is keyed. */
static const pt_curve *first_transform_curve(const pt_curve *curves)
{
    for (int i = 0; i < pt_count(curves); i++) {
        if (pt_property_is_transform(curves[i].path.property)) {
            return &curves[i];
        }
    }
    return NULL;
}

/* So that a new curve eases as the poses of its action do. */
static bool copy_modes(const pt_curve *from, pt_curve *to)
{
    bool good = true;
    for (int key = 0; good && from && from->modes && key < pt_count(to->times); key++) {
        const float time = to->times[key];
        const pt_interpolation mode =
            pt_curve_mode(from, pt_max(pt_curve_keys_up_to(from, time + PT_KEY_TOLERANCE) - 1, 0));
        good = pt_curve_set_mode(to, (pt_time_range){time, time}, mode == PT_CUBIC ? PT_SMOOTH : mode);
    }
    return good;
}

/* The curve may have no keys at the action's neighbouring keys, and would then change there. So it first gets
 * keys with the values that it has there, which for a new curve are the rest value. A curve of an object
 * or of the scene is no part of those poses, and runs from its own previous key. So does any curve
 * among the frames of a capture, where the new key would otherwise last for one frame. */
static bool key_curve(keying_job *job, pt_curve *curve, pt_property_handle handle)
{
    float *value = pt_arena_allocate(&job->scratch, handle.width, sizeof *value);
    if (!value) {
        return false;
    }
    const bool is_new = pt_count(curve->times) == 0;
    bool good = true;
    pt_pose_get_rest(job->pose, handle, value);
    const int neighbour_count = curve->path.bone ? job->neighbour_count : 0;
    for (int i = 0; good && i < neighbour_count; i++) {
        good = is_new ? pt_curve_set_key(curve, job->neighbours[i], value)
                      : pt_curve_subdivide(curve, job->neighbours[i]);
    }
    if (pt_property_is_transform(handle.property)) {
        job->keyed[handle.bone][handle.property] = true;
    }
    pt_pose_get(job->pose, handle, value);
    const pt_curve *edit = job->has_turns ? pt_curves_find(job->edits, curve->path) : NULL;
    return good && pt_curve_key_edit(curve, job->time, value, edit) &&
           (!is_new || copy_modes(first_transform_curve(job->action->curves), curve));
}

/* The curves of a capture share one block of times. Each gets the same keys, so they still share one
 * block, unless cutting an eased or spinning segment has added more. */
static bool key_existing_curve(keying_job *job, pt_curve *curve, pt_property_handle handle)
{
    if (!curve->path.bone) {
        return key_curve(job, curve, handle);
    }
    const bool shares_times = curve->times == job->old_times;
    if (!shares_times) {
        pt_block_release(job->old_times);
        job->old_times = pt_block_is_shared(curve->times) ? pt_block_retain(curve->times) : NULL;
    }
    if (!key_curve(job, curve, handle)) {
        return false;
    }
    if (shares_times && pt_count(curve->times) == pt_count(job->new_times)) {
        pt_block_release(curve->times);
        curve->times = pt_block_retain(job->new_times);
    }
    job->new_times = curve->times;
    return true;
}

static bool is_selected(const keying_job *job, const pt_curve *curve, pt_property_handle *handle)
{
    return !pt_property_is_face(curve->path.property) &&
           pt_bone_mask_selects(job->mask, job->pose->skeleton->armature, curve->path) &&
           pt_pose_resolve_curve(job->pose, curve, handle);
}

static bool key_existing_curves(keying_job *job)
{
    pt_curve *curves = pt_curves_edit(&job->action->curves);
    bool good = curves != NULL;
    for (int i = 0; good && i < pt_count(curves); i++) {
        pt_property_handle handle;
        if ((curves[i].path.bone || pt_curves_find(job->edits, curves[i].path)) &&
            is_selected(job, &curves[i], &handle)) {
            good = key_existing_curve(job, &curves[i], handle);
        }
    }
    return good;
}

static bool add_curve(keying_job *job, pt_property_path path, pt_property_handle handle)
{
    pt_curve *curve = pt_curves_append(&job->action->curves, path, handle.width);
    return curve && key_curve(job, curve, handle);
}

static bool bone_needs_curve(const keying_job *job, int bone, pt_property property)
{
    const pt_skeleton *skeleton = job->pose->skeleton;
    const pt_armature *armature = skeleton->armature;
    const bool always = (property == PT_ROTATION && armature->bones[bone].is_joint) ||
                        (property == PT_TRANSLATION && bone == pt_max(armature->root, 0));
    return !job->keyed[bone][property] && pt_bone_mask_contains(job->mask, armature, bone) &&
           (always || !pt_property_equal(&skeleton->locals[bone], &armature->bones[bone].rest, property));
}

static bool add_bone_curves(keying_job *job)
{
    const pt_bone *bones = job->pose->skeleton->armature->bones;
    bool good = true;
    for (int bone = 0; good && bone < pt_count(bones); bone++) {
        for (pt_property property = PT_TRANSLATION; good && property <= PT_SCALE; property++) {
            const pt_property_handle handle = {property, job->pose->object, bone,
                                               .width = pt_property_width(property)};
            good = !bone_needs_curve(job, bone, property) ||
                   add_curve(job, pt_bone_path(bones[bone].name, property), handle);
        }
    }
    return good;
}

static bool add_edited_curves(keying_job *job)
{
    bool good = true;
    for (int i = 0; good && i < pt_count(job->edits); i++) {
        const pt_curve *edit = &job->edits[i];
        pt_property_handle handle;
        if (!pt_property_is_transform(edit->path.property) && is_selected(job, edit, &handle) &&
            !pt_curves_find(job->action->curves, edit->path)) {
            good = add_curve(job, edit->path, handle);
        }
    }
    return good;
}

pt_status pt_action_key_pose(pt_action *action, const pt_pose *pose, const pt_curve *edits,
                             const pt_bone_mask *mask, float time, pt_error *error)
{
    keying_job job = {.action = action, .pose = pose, .edits = edits, .mask = mask, .time = time};
    job.neighbour_count =
        pt_action_is_dense_at(action, time) ? 0 : pt_action_neighbouring_poses(action, time, job.neighbours);
    const bool has_face = pt_bone_mask_has_face(mask, pose->skeleton->armature);
    if (job.neighbour_count < 0 || (has_face && !pt_action_key_face(action, pose, edits, true, time))) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < pt_count(edits); i++) {
        job.has_turns |= edits[i].turns != NULL;
    }

    job.keyed =
        pt_arena_allocate_zeroed(&job.scratch, pt_count(pose->skeleton->armature->bones), sizeof *job.keyed);
    const bool good =
        job.keyed && key_existing_curves(&job) && add_bone_curves(&job) && add_edited_curves(&job);
    pt_block_release(job.old_times);
    pt_arena_release(&job.scratch);
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_action_key_property(pt_action *action, const pt_curve *value, const pt_curve *edits, float time,
                                 pt_error *error)
{
    pt_curve *curve = pt_curves_find_or_add(&action->curves, value->path, value->width);
    return curve && pt_curve_key_edit(curve, time, value->values, pt_curves_find(edits, value->path))
               ? PT_OK
               : pt_fail_memory(error);
}
