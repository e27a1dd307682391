#include "commands/coordinate_arguments.h"

#include <string.h>

#include "base/text.h"
#include "editor/editor.h"
#include "ops/rest_measurements.h"
#include "render/camera.h"
#include "rig/limb.h"

/* Leaves room to add and multiply without leaving a float's range. */
static const float FARTHEST = 1e18F;

const char *pt_axes_name(pt_axes axes)
{
    static const char *const NAMES[PT_AXES_COUNT] = {"world", "local", "view", "body", "bone"};
    return NAMES[axes];
}

static pt_quat local_axes(const pt_editor *editor, const pt_skeleton *skeleton, int joint)
{
    if (editor->mode != PT_MODE_POSE && joint == editor->joint) {
        return pt_editor_handle(editor, skeleton).target.rotation;
    }
    const pt_ik_target target = pt_editor_ik_goal(editor, skeleton, joint).target;
    return pt_editor_is_dragging(editor, joint) && !target.has_rotation ? editor->drag.first_rotation
                                                                        : target.rotation;
}

/* In the joint's own axes as they are seen: a mirrored joint has its X the other way. */
static pt_quat bone_axes(const pt_skeleton *skeleton, int joint)
{
    if (joint == PT_NO_BONE) {
        return PT_QUAT_IDENTITY;
    }
    const pt_quat axes = skeleton->armature->bones[joint].axes;
    return pt_affine_is_mirrored(&skeleton->world[joint]) ? (pt_quat){axes.x, -axes.y, -axes.z, axes.w}
                                                          : axes;
}

pt_quat pt_editor_axes_rotation(const pt_editor *editor, const pt_skeleton *skeleton, int joint, pt_axes axes)
{
    switch (axes) {
    case PT_AXES_LOCAL:
        return local_axes(editor, skeleton, joint);
    case PT_AXES_VIEW:
        return pt_orbit_rotation(&editor->settings.orbit);
    case PT_AXES_BODY:
        return pt_skeleton_body_axes(skeleton);
    case PT_AXES_BONE:
        return pt_quat_mul(local_axes(editor, skeleton, joint), bone_axes(skeleton, joint));
    default:
        return PT_QUAT_IDENTITY;
    }
}

float pt_round_step(float size)
{
    const double decade = pt_pow(10, floor(pt_log2((double)size) / pt_log2(10)));
    const double leading = (double)size / decade;
    if (leading < 3.2) {
        return (float)(leading < 1.42 ? decade : 2 * decade);
    }
    return (float)(leading < 7.1 ? 5 * decade : 10 * decade);
}

float pt_step_angle(const pt_editor *editor)
{
    return pt_round_step(pt_clampf(5 * editor->step / editor->default_step, 0.1F, 20));
}

bool pt_call_amount(const pt_call *call, const char *text, float step, double *amount)
{
    const int sign = pt_text_choice(text, "step|-step");
    call->undo->is_repeatable = true;
    *amount = (double)(sign == 0 ? step : -step);
    if (sign < 0 && !pt_call_number(call, text, amount)) {
        return false;
    }
    *amount = fmin(fmax(*amount, (double)-FARTHEST), (double)FARTHEST);
    return true;
}

bool pt_call_uses_step(const pt_call *call)
{
    return pt_text_choice(pt_call_text(call, call->count - 1), "step|-step") >= 0;
}

bool pt_call_direction(const pt_call *call, const char *text, const pt_skeleton *skeleton, int joint,
                       pt_vec3 *direction)
{
    int axis = 0;
    int axes = pt_call_uses_step(call) ? (int)call->editor->axes : PT_AXES_WORLD;
    if (!pt_call_choice(call, text, "x|y|z", &axis) ||
        !pt_call_choice_option(call, "axes", PT_AXES_NAMES, &axes)) {
        return false;
    }
    *direction = pt_quat_rotate(pt_editor_axes_rotation(call->editor, skeleton, joint, (pt_axes)axes),
                                pt_vec3_axis(axis));
    return true;
}

static bool read_unit(const pt_call *call, const pt_skeleton *skeleton, float *unit)
{
    static const char *const JOINTS[][3] = {{"@LeftUpperArm", "@LeftLowerArm", "@LeftHand"},
                                            {"@LeftUpperLeg", "@LeftLowerLeg", "@LeftFoot"}};
    int choice = 0;
    if (!pt_call_choice_option(call, "unit", PT_UNIT_NAMES, &choice)) {
        return false;
    }
    if (choice == 0) {
        return pt_object_height(call->editor->document, call->editor->object, unit, call->error) == PT_OK;
    }
    pt_vec3 heads[3];
    for (int i = 0; i < 3; i++) {
        int joint = PT_NO_BONE;
        if (!pt_call_joint(call, JOINTS[choice - 1][i], &joint)) {
            return false;
        }
        heads[i] = skeleton->world[joint].origin;
    }
    *unit = pt_vec3_distance(heads[0], heads[1]) + pt_vec3_distance(heads[1], heads[2]);
    return true;
}

bool pt_call_point(const pt_call *call, int first_argument, const pt_skeleton *skeleton, pt_vec3 *point)
{
    if (!pt_call_vec3(call, first_argument, point)) {
        return false;
    }
    *point = pt_vec3_max(pt_vec3_min(*point, (pt_vec3){FARTHEST, FARTHEST, FARTHEST}),
                         (pt_vec3){-FARTHEST, -FARTHEST, -FARTHEST});
    const char *from = pt_call_option(call, "from", NULL);
    if (!from && pt_call_option(call, "unit", NULL)) {
        return pt_call_fail(call, "unit= goes with from=");
    }
    if (!from) {
        return true;
    }
    int origin = PT_NO_BONE;
    float unit = 0;
    if (!pt_call_joint(call, from, &origin) || !read_unit(call, skeleton, &unit)) {
        return false;
    }
    *point = pt_vec3_mul_add(skeleton->world[origin].origin,
                             pt_quat_rotate(pt_skeleton_body_axes(skeleton), *point), unit);
    return true;
}

/* In the body's own space; the identity unless the joint has a role in a humanoid. */
static pt_quat turn_to_tpose(const pt_object *object, int joint)
{
    const pt_role role = object->armature->bones[joint].role;
    pt_arena arena = {0};
    pt_humanoid figure;
    pt_error ignored;
    const bool has_tpose =
        role != PT_ROLE_NONE && pt_humanoid_create(&figure, object->armature, pt_count(object->bindings) > 0,
                                                   &arena, &ignored) == PT_OK;
    pt_arena_release(&arena);
    return has_tpose ? figure.bones[role].to_tpose : PT_QUAT_IDENTITY;
}

static bool read_quaternion(const pt_call *call, const char *text, pt_quat *rotation)
{
    double parts[4] = {0};
    const int count = pt_text_to_numbers(text, ',', parts, 4);
    const double length =
        sqrt(parts[0] * parts[0] + parts[1] * parts[1] + parts[2] * parts[2] + parts[3] * parts[3]);
    if (count != 4 || length == 0) {
        return pt_call_fail(call, "a rotation is a quaternion X,Y,Z,W, not \"%s\"; turn= takes degrees",
                            text);
    }
    *rotation = (pt_quat){(float)(parts[0] / length), (float)(parts[1] / length), (float)(parts[2] / length),
                          (float)(parts[3] / length)};
    return true;
}

bool pt_call_rotation(const pt_call *call, const pt_skeleton *skeleton, int joint, pt_ik_target *target)
{
    const char *rotation = pt_call_option(call, "rotation", NULL);
    const char *turn = pt_call_option(call, "turn", NULL);
    target->has_rotation |= rotation || turn;
    if (!turn) {
        return !rotation || read_quaternion(call, rotation, &target->rotation);
    }
    double degrees[3] = {0};
    if (rotation || pt_text_to_numbers(turn, ',', degrees, 3) != 3) {
        return pt_call_fail(call, "turn is X,Y,Z in degrees, and does not go with rotation");
    }
    const pt_vec3 angles = {(float)pt_radians(fmod(degrees[0], 360)),
                            (float)pt_radians(fmod(degrees[1], 360)),
                            (float)pt_radians(fmod(degrees[2], 360))};
    pt_quat axes = pt_armature_facing(skeleton->armature);
    pt_quat start = pt_skeleton_rest_rotation(skeleton, joint);
    if (pt_call_option(call, "from", NULL)) {
        axes = pt_skeleton_body_axes(skeleton);
        start = pt_quat_mul(turn_to_tpose(pt_editor_object(call->editor), joint), start);
    }
    target->rotation = pt_quat_mul(pt_quat_mul(axes, pt_quat_from_euler(angles)), start);
    return true;
}

bool pt_call_chain(const pt_call *call, const char *text, int joint, int *chain)
{
    const pt_armature *armature = pt_editor_object(call->editor)->armature;
    const int longest = pt_chain_longest(armature, joint);
    const int named = pt_text_choice(text, "limb|body");
    if (named >= 0) {
        *chain = (named == 0 ? pt_chain_limb : pt_chain_body)(armature, joint);
        return true;
    }
    double number = 0;
    if (pt_text_to_number(text, &number)) {
        *chain = (int)fmin(fmax(number, 0), longest);
        if (number < 1 || number != floor(number)) {
            return pt_call_fail(call, "a chain is a whole number of joints from 1, not %s", text);
        }
        return true;
    }
    int top = PT_NO_BONE;
    if (!pt_call_joint(call, text, &top)) {
        return false;
    }
    if (top == joint || !pt_armature_is_above(armature, top, joint)) {
        return pt_call_fail(call, "\"%s\" is not above \"%s\"", armature->bones[top].name,
                            armature->bones[joint].name);
    }
    *chain = longest - pt_chain_longest(armature, top);
    return true;
}
