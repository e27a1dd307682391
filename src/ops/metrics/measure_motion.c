#include "ops/metrics/measure_motion.h"

#include <assert.h>
#include <string.h>

#include "anim/frame_rate.h"
#include "base/limits.h"
#include "eval/evaluate.h"
#include "eval/rest_pose.h"
#include "ops/rest_measurements.h"

enum { KEYED_FPS = 30 };

/* Metres. */
static const double ANKLE_HEIGHT = 0.07;
static const double USUAL_HEIGHT = 1.7;
static const double TALLEST = 20; /* a taller character is in other units than its file states */

static const float ROOT_ON_FLOOR = 0.02F; /* of the character's height */

pt_measure_request pt_measure_request_default(void)
{
    return (pt_measure_request){.settings = {(double)NAN, .contact_height = 0.05, .skating_speed = 0.5}};
}

static void set_floor(pt_motion_meter *meter, const pt_measure_request *request, double own_floor)
{
    meter->settings = request->settings;
    meter->settings.floor = isnan(request->settings.floor) ? own_floor : request->settings.floor;
}

static pt_meter_joint describe_raw_joint(const pt_raw_motion *raw, int index)
{
    const pt_raw_joint *joint = &raw->joints[index];
    const pt_role left = pt_role_on(joint->role, PT_LEFT);
    const bool is_bare_ankle =
        left == PT_ROLE_FOOT && pt_raw_motion_find_role(raw, joint->role + 1) == PT_NO_BONE;
    /* COCO's lines from the ears to the shoulders, and from there to the hips, are not bones. */
    const bool is_bone =
        strcmp(raw->layout, "coco") != 0 || (left != PT_ROLE_UPPER_ARM && left != PT_ROLE_UPPER_LEG);
    return (pt_meter_joint){joint->name, true, is_bone ? joint->parent : PT_NO_BONE,
                            .is_foot = left == PT_ROLE_TOES || is_bare_ankle,
                            .foot_height = is_bare_ankle ? ANKLE_HEIGHT : 0};
}

/* A float is not quite 0.01 or 0.001, which would show in the printed unit. */
static double stored_unit(const pt_raw_motion *raw)
{
    return raw->unit_is_guessed ? (double)raw->unit : 1 / fmax(floor(1 / (double)raw->unit + 0.5), 1);
}

pt_status pt_measure_raw_motion(pt_measurement *result, const pt_raw_motion *raw,
                                const pt_measure_request *request, pt_error *error)
{
    assert(pt_count(raw->joints) > 0);
    const int frames = pt_raw_motion_frames(raw);
    const double found = stored_unit(raw);
    *result = (pt_measurement){.unit = request->unit > 0 ? request->unit : found,
                               .unit_is_guessed = request->unit == 0 && raw->unit_is_guessed};
    const double scale = result->unit / found;
    pt_motion_meter *meter = &result->meter;
    if (!pt_motion_meter_init(meter, pt_count(raw->joints), &result->arena)) {
        return pt_fail_memory(error);
    }
    meter->fps = (double)raw->fps;
    set_floor(meter, request, (double)raw->floor * scale);
    for (int joint = 0; joint < meter->joint_count; joint++) {
        meter->joints[joint] = describe_raw_joint(raw, joint);
    }
    for (int frame = 0; frame < frames; frame++) {
        if (meter->skipped_frames < pt_count(raw->gaps) && raw->gaps[meter->skipped_frames] == frame) {
            pt_motion_meter_skip_frame(meter);
            continue;
        }
        for (int joint = 0; joint < meter->joint_count; joint++) {
            pt_motion_meter_next(meter)[joint] =
                pt_vec3_scale(pt_raw_motion_position(raw, frame, joint), (float)scale);
        }
        pt_motion_meter_add_frame(meter);
    }
    return PT_OK;
}

static bool is_humanoid(const pt_armature *armature)
{
    return pt_armature_find_role(armature, PT_ROLE_FOOT) != PT_NO_BONE;
}

/* A humanoid's joints are those with a role. Other rigs leave out their controls, and any roots that rest on
 * the floor. The joint's parent has been described. */
static bool is_measured(const pt_motion_meter *meter, const pt_skeleton *rest, const pt_box *bounds,
                        int index)
{
    const pt_bone *bone = &rest->armature->bones[index];
    if (is_humanoid(rest->armature)) {
        return bone->role > PT_ROLE_ROOT;
    }
    const bool is_root = bone->parent_joint == PT_NO_BONE || !meter->joints[bone->parent_joint].is_measured;
    const bool is_on_floor =
        rest->world[index].origin.y - bounds->low.y < ROOT_ON_FLOOR * (bounds->high.y - bounds->low.y);
    const bool is_control = bone->limb_part == PT_LIMB_FLOATING && bone->is_tip;
    return bone->is_joint && !is_control && !(is_root && is_on_floor);
}

/* The joint at the other end of a measured joint's bone. Hips move freely above a root, and have none. */
static int bone_start(const pt_motion_meter *meter, const pt_bone *bone)
{
    const int parent = bone->parent_joint;
    if (parent == PT_NO_BONE || bone->role == PT_ROLE_HIPS || bone->limb_part == PT_LIMB_FLOATING) {
        return PT_NO_BONE;
    }
    return bone->role != PT_ROLE_NONE || meter->joints[parent].is_measured ? parent : PT_NO_BONE;
}

static bool is_ankle_without_toes(const pt_armature *armature, const pt_bone *bone)
{
    if (!is_humanoid(armature)) {
        return bone->limb_part == PT_LIMB_FOOT;
    }
    return pt_role_on(bone->role, PT_LEFT) == PT_ROLE_FOOT &&
           pt_armature_find_role(armature, bone->role + 1) == PT_NO_BONE;
}

static void describe_bones(const pt_measurement *result, const pt_skeleton *rest, const pt_box *bounds)
{
    const pt_motion_meter *meter = &result->meter;
    for (int i = 0; i < meter->joint_count; i++) {
        const pt_bone *bone = &rest->armature->bones[i];
        const bool is_ankle = is_ankle_without_toes(rest->armature, bone);
        const bool counts = is_measured(meter, rest, bounds, i);
        const double height = (double)(rest->world[i].origin.y - bounds->low.y) * result->unit;
        meter->joints[i] =
            (pt_meter_joint){bone->name, counts, counts ? bone_start(meter, bone) : PT_NO_BONE,
                             .is_foot = is_ankle || pt_role_on(bone->role, PT_LEFT) == PT_ROLE_TOES,
                             .foot_height = is_ankle ? height : 0};
    }
}

/* A body stands on the floor at rest. A bare skeleton's rest pose is often about the origin instead, and its
 * floor is at 0. */
static pt_status prepare_character(pt_measurement *result, const pt_document *document, int object,
                                   const pt_measure_request *request, pt_error *error)
{
    pt_box bounds;
    float height = 0;
    if (pt_object_rest_bounds(document, object, &bounds, error) != PT_OK ||
        pt_object_height(document, object, &height, error) != PT_OK) {
        return error->status;
    }
    result->unit = request->unit > 0 ? request->unit : (double)document->unit;
    result->unit_is_guessed =
        request->unit == 0 && !(result->unit > 0 && (double)height * result->unit < TALLEST);
    if (result->unit_is_guessed) {
        result->unit = height > 0 ? USUAL_HEIGHT / (double)height : 1;
    }
    pt_skeleton rest;
    if (!pt_rest_skeleton(&rest, document, object, &result->arena) ||
        !pt_motion_meter_init(&result->meter, pt_count(rest.armature->bones), &result->arena)) {
        return pt_fail_memory(error);
    }
    const bool has_body = pt_count(document->objects[object].bindings) > 0;
    set_floor(&result->meter, request, has_body ? (double)bounds.low.y * result->unit : 0);
    describe_bones(result, &rest, &bounds);
    return PT_OK;
}

static pt_status play(pt_measurement *result, const pt_document *document, int object, int frames,
                      pt_error *error)
{
    pt_motion_meter *meter = &result->meter;
    pt_evaluation posed = {0};
    pt_status status = PT_OK;
    for (int frame = 0; status == PT_OK && frame < frames; frame++) {
        status = pt_evaluate_bones(&posed, document, (float)(frame / meter->fps), error);
        for (int joint = 0; status == PT_OK && joint < meter->joint_count; joint++) {
            pt_motion_meter_next(meter)[joint] =
                pt_vec3_scale(posed.skeletons[object].world[joint].origin, (float)result->unit);
        }
        if (status == PT_OK) {
            pt_motion_meter_add_frame(meter);
        }
    }
    pt_evaluation_release(&posed);
    return status;
}

pt_status pt_measure_character(pt_measurement *result, const pt_document *document, int object,
                               const pt_measure_request *request, pt_error *error)
{
    *result = (pt_measurement){0};
    if (prepare_character(result, document, object, request, error) != PT_OK) {
        return error->status;
    }
    const pt_action *action = pt_document_action_of(document, object);
    const double fps = request->fps > 0 ? request->fps : pt_action_frame_rate(document->actions, action);
    result->meter.fps = fps > 0 ? fps : KEYED_FPS;
    /* The last key's time may have been rounded down. */
    const double frames =
        floor((double)pt_action_end(document->actions, action) * result->meter.fps + 0.05) + 1;
    if (frames > PT_MAX_FRAMES) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" has more than %d frames; fps= gives a lower rate",
                       action->name, PT_MAX_FRAMES);
    }
    return play(result, document, object, (int)frames, error);
}
