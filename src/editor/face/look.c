#include "editor/face/look.h"

#include "anim/curve_edit.h"
#include "anim/face/aim.h"
#include "editor/actions.h"
#include "editor/face/face_editing.h"
#include "editor/unkeyed_edits.h"
#include "render/shot.h"

/* Turning the head moves the eyes, so the turn is found in several passes. */
enum { HEAD_PASSES = 4 };
static const float NECK_SHARE = 0.4F;

/* Degrees by which one command turns the head at most. */
static const float HEAD_YAW = 80;
static const float HEAD_PITCH = 55;

/* Seconds in which the eyes jump to a target, and back. */
static const float SACCADE = 0.08F;

typedef struct look_job {
    pt_look_target target;
    pt_eye_mount mount;
    pt_framing framing; /* if the target is the camera */
} look_job;

static pt_status begin(const pt_editor *editor, const pt_look_target *target, look_job *job, pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    *job = (look_job){.target = *target};
    if (!pt_eye_mount_find(object, &job->mount)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "\"%s\" has no eye bones that move its mesh, and no morphs that turn its eyes; `look "
                       "JOINT X Y Z` turns its head",
                       object->name);
    }
    if (target->kind == PT_LOOK_AT_BONE && target->bone.object == editor->selection.object &&
        (target->bone.bone == PT_NO_BONE || target->bone.bone == job->mount.head ||
         pt_editor_is_eye(editor, target->bone.bone))) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" cannot look at its own head", object->name);
    }
    if (target->kind != PT_LOOK_AT_CAMERA) {
        return PT_OK;
    }
    if (editor->hooks.framing && editor->hooks.framing->size > 0) {
        job->framing = *editor->hooks.framing;
        return PT_OK;
    }
    return pt_shot_frame_animation(editor->document, editor->pool, &job->framing, error);
}

static pt_vec3 position_of(const pt_evaluation *posed, pt_bone_handle handle)
{
    const pt_skeleton *skeleton = &posed->skeletons[handle.object];
    if (handle.bone != PT_NO_BONE) {
        return skeleton->world[handle.bone].origin;
    }
    const pt_eyes eyes = pt_object_eyes(&posed->document->objects[handle.object]);
    if (pt_eyes_are_bones(&eyes)) {
        return pt_vec3_lerp(skeleton->world[eyes.bones[PT_LEFT]].origin,
                            skeleton->world[eyes.bones[PT_RIGHT]].origin, 0.5F);
    }
    return pt_skeleton_space(skeleton, pt_armature_find_role(skeleton->armature, PT_ROLE_HEAD))->origin;
}

/* An orthographic camera sees everything from one direction, as if from far away. */
static pt_vec3 camera_position(const look_job *job, const pt_evaluation *posed, float time)
{
    const pt_framing framing = pt_framing_at(&job->framing, time);
    const pt_camera camera = pt_framing_camera(&framing, &posed->document->settings.orbit, 0);
    return pt_vec3_mul_add(camera.eye, camera.forward, camera.orthographic ? -1000 * framing.size : 0);
}

/* Evaluates the bones at a time, and gives the gaze to the target before any limit. */
static pt_status aim(pt_editor *editor, const look_job *job, float time, pt_gaze *gaze, pt_error *error)
{
    pt_evaluation *posed = &editor->posed;
    if (pt_evaluate_bones(posed, editor->document, time, error) != PT_OK) {
        return error->status;
    }
    pt_vec3 point = job->target.point;
    if (job->target.kind == PT_LOOK_AT_BONE) {
        point = position_of(posed, job->target.bone);
    } else if (job->target.kind == PT_LOOK_AT_CAMERA) {
        point = camera_position(job, posed, time);
    }
    const int object = editor->selection.object;
    *gaze = job->target.kind == PT_LOOK_AHEAD
                ? (pt_gaze){0}
                : pt_gaze_toward(&job->mount, &posed->skeletons[object], posed->unconstrained[object], point);
    return isfinite(gaze->yaw + gaze->pitch + gaze->convergence)
               ? PT_OK
               : pt_fail(error, PT_BAD_INPUT, "that is too far away to look at");
}

static pt_status rotate_head(pt_editor *editor, int head, pt_quat rotation, pt_error *error)
{
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const int neck = pt_armature_find_role(skeleton->armature, PT_ROLE_NECK);
    const bool has_neck =
        neck != PT_NO_BONE && neck != head && pt_armature_is_above(skeleton->armature, neck, head);
    if (has_neck) {
        pt_skeleton_rotate(skeleton, neck, pt_quat_slerp(PT_QUAT_IDENTITY, rotation, NECK_SHARE));
        pt_skeleton_update(skeleton);
    }
    pt_skeleton_rotate(skeleton, head,
                       pt_quat_slerp(PT_QUAT_IDENTITY, rotation, has_neck ? 1 - NECK_SHARE : 1));
    return pt_editor_set_pose(editor, skeleton, error);
}

/* Turns the head until the eyes have only their own share of `gaze` left, which it updates. */
static pt_status turn_head(pt_editor *editor, const look_job *job, float share, pt_gaze *gaze,
                           pt_error *error)
{
    const pt_armature *armature = pt_editor_object(editor)->armature;
    int head = pt_armature_find_role(armature, PT_ROLE_HEAD);
    if (head == PT_NO_BONE && job->mount.head != PT_NO_BONE) {
        head = pt_nearest_joint(armature, job->mount.head);
    }
    if (head == PT_NO_BONE) {
        return pt_fail(error, PT_BAD_INPUT,
                       "no joint carries the eyes of \"%s\", so head= has nothing to turn",
                       pt_editor_object(editor)->name);
    }
    const pt_gaze remaining = {gaze->yaw - pt_clampf(share * gaze->yaw, -HEAD_YAW, HEAD_YAW),
                               gaze->pitch - pt_clampf(share * gaze->pitch, -HEAD_PITCH, HEAD_PITCH), 0};
    for (int pass = 0; pass < HEAD_PASSES; pass++) {
        const pt_gaze turn = {gaze->yaw - remaining.yaw, gaze->pitch - remaining.pitch, 0};
        if (rotate_head(editor, head, pt_head_turn_for(&job->mount, pt_editor_skeleton(editor), turn),
                        error) != PT_OK ||
            aim(editor, job, editor->time, gaze, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

/* Writes the floats of the nearest gaze that the eyes can follow, and returns by how many degrees it misses.
 */
static float limit_gaze(const pt_editor *editor, const look_job *job, pt_gaze gaze, float value[3])
{
    const pt_gaze limited = pt_eyes_clamp(pt_editor_object(editor), &job->mount.eyes, gaze);
    memcpy(value, &limited, sizeof limited);
    return pt_maxf(fabsf(gaze.yaw - limited.yaw), fabsf(gaze.pitch - limited.pitch));
}

pt_status pt_editor_look(pt_editor *editor, const pt_look_target *target, float head_share, pt_error *error)
{
    look_job job;
    pt_gaze gaze = {0};
    if (begin(editor, target, &job, error) != PT_OK ||
        aim(editor, &job, editor->time, &gaze, error) != PT_OK ||
        (head_share > 0 && target->kind != PT_LOOK_AHEAD &&
         turn_head(editor, &job, head_share, &gaze, error) != PT_OK)) {
        return error->status;
    }
    float value[3];
    const float miss = limit_gaze(editor, &job, gaze, value);
    if (miss >= 1) {
        pt_report(&editor->hooks.notices, "The eyes stop %.0f degrees short%s", (double)miss,
                  head_share < 1 ? "; head=1 turns the head too" : "");
    }
    return pt_editor_edit_property(editor, pt_face_path(PT_GAZE, NULL), PT_COUNT_OF(value), value, error);
}

/* Gives `keys` a key on each frame, with times from the range's start. */
static pt_status follow(pt_editor *editor, const look_job *job, pt_time_range range, pt_curve *keys,
                        pt_error *error)
{
    const double length = (double)(range.last - range.first);
    const int steps = (int)ceil(length * editor->document->settings.fps - 1e-3);
    int missed = 0;
    for (int step = 0; step <= steps; step++) {
        const float time = steps > 0 ? (float)(length * step / steps) : 0;
        pt_gaze gaze = {0};
        float value[3];
        if (aim(editor, job, range.first + time, &gaze, error) != PT_OK) {
            return error->status;
        }
        missed += limit_gaze(editor, job, gaze, value) >= 1;
        if (!pt_curve_set_key(keys, time, value)) {
            return pt_fail_memory(error);
        }
    }
    pt_report(&editor->hooks.notices, "Keyed the gaze from %.2f to %.2f s%s", (double)range.first,
              (double)range.last,
              missed > 0 ? "; at times the target is further aside than the eyes can turn" : "");
    return PT_OK;
}

pt_status pt_editor_look_during(pt_editor *editor, const pt_look_target *target, pt_time_range range,
                                pt_error *error)
{
    look_job job;
    if (begin(editor, target, &job, error) != PT_OK || pt_editor_check_has_action(editor, error) != PT_OK) {
        return error->status;
    }
    const float end = pt_document_end(editor->document);
    if (range.last > end + PT_KEY_TOLERANCE) {
        return pt_fail(error, PT_BAD_INPUT, "the range ends at %g s, and the action at %g s",
                       (double)range.last, (double)end);
    }
    pt_curve keys = pt_curve_create(pt_face_path(PT_GAZE, NULL), pt_property_width(PT_GAZE));
    pt_status status = follow(editor, &job, range, &keys, error);
    if (status == PT_OK) {
        const pt_face_fades fades = {SACCADE, pt_clampf(end - range.last, 0, SACCADE)};
        status = pt_editor_overlay_face_keys(editor, &keys, range.first, fades, error);
    }
    pt_curve_release(&keys);
    return status;
}

bool pt_editor_is_eye(const pt_editor *editor, int joint)
{
    const pt_eyes eyes = pt_object_eyes(pt_editor_object(editor));
    return pt_eyes_are_bones(&eyes) && (joint == eyes.bones[PT_LEFT] || joint == eyes.bones[PT_RIGHT]);
}
