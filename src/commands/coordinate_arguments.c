#include "commands/coordinate_arguments.h"

#include "base/text.h"
#include "commands/joint_arguments.h"
#include "editor/mode.h"
#include "ops/rest_measurements.h"
#include "rig/limb.h"

/* Leaves room to add and multiply without leaving a float's range. */
static const float MAX_COORDINATE = 1e18F;

pt_status pt_call_amount(const pt_call *call, const char *text, float step, double *amount)
{
    const int sign = pt_text_choice(text, "step|-step");
    call->undo->is_repeatable = true;
    *amount = (double)(sign == 0 ? step : -step);
    if (sign < 0 && pt_call_number(call, text, amount) != PT_OK) {
        return call->error->status;
    }
    *amount = fmin(fmax(*amount, (double)-MAX_COORDINATE), (double)MAX_COORDINATE);
    return PT_OK;
}

bool pt_call_uses_step(const pt_call *call)
{
    return pt_text_choice(pt_call_text(call, call->count - 1), "step|-step") >= 0;
}

pt_status pt_call_direction(const pt_call *call, const char *text, const pt_skeleton *skeleton, int joint,
                            pt_vec3 *direction)
{
    int axis = 0;
    int axes = pt_call_uses_step(call) ? (int)call->editor->tools.axes : PT_AXES_WORLD;
    if (pt_call_choice(call, text, "x|y|z", &axis) != PT_OK ||
        pt_call_choice_option(call, "axes", PT_AXES_NAMES, &axes) != PT_OK) {
        return call->error->status;
    }
    const pt_quat to_world = pt_editor_axes_rotation(call->editor, skeleton, joint, (pt_axes)axes);
    *direction = pt_quat_rotate(to_world, pt_vec3_axis(axis));
    return PT_OK;
}

static pt_status read_unit(const pt_call *call, const pt_skeleton *skeleton, float *unit)
{
    static const char *const LIMBS[][3] = {{"@LeftUpperArm", "@LeftLowerArm", "@LeftHand"},
                                           {"@LeftUpperLeg", "@LeftLowerLeg", "@LeftFoot"}};
    int choice = 0;
    if (pt_call_choice_option(call, "unit", PT_UNIT_NAMES, &choice) != PT_OK) {
        return call->error->status;
    }
    if (choice == 0) {
        return pt_object_height(call->editor->document, call->editor->selection.object, unit, call->error);
    }
    pt_vec3 heads[3];
    for (int i = 0; i < 3; i++) {
        int joint = PT_NO_BONE;
        if (pt_call_joint(call, LIMBS[choice - 1][i], &joint) != PT_OK) {
            return call->error->status;
        }
        heads[i] = skeleton->world[joint].origin;
    }
    *unit = pt_vec3_distance(heads[0], heads[1]) + pt_vec3_distance(heads[1], heads[2]);
    return PT_OK;
}

pt_status pt_call_point(const pt_call *call, int first_argument, const pt_skeleton *skeleton, pt_vec3 *point)
{
    if (pt_call_vec3(call, first_argument, point) != PT_OK) {
        return call->error->status;
    }
    const pt_vec3 limit = {MAX_COORDINATE, MAX_COORDINATE, MAX_COORDINATE};
    *point = pt_vec3_max(pt_vec3_min(*point, limit), pt_vec3_scale(limit, -1));
    const char *from = pt_call_option(call, "from", NULL);
    if (!from) {
        return pt_call_option(call, "unit", NULL) ? pt_call_fail(call, "unit= goes with from=") : PT_OK;
    }
    int origin = PT_NO_BONE;
    float unit = 0;
    if (pt_call_joint(call, from, &origin) != PT_OK || read_unit(call, skeleton, &unit) != PT_OK) {
        return call->error->status;
    }
    *point = pt_vec3_mul_add(skeleton->world[origin].origin,
                             pt_quat_rotate(pt_skeleton_body_axes(skeleton), *point), unit);
    return PT_OK;
}

/* From a joint's rest to the T-pose, in the body's own space; the identity unless the joint has a role in a
 * humanoid. */
static pt_quat rotation_to_tpose(const pt_object *object, int joint)
{
    const pt_role role = object->armature->bones[joint].role;
    pt_arena arena = {0};
    pt_humanoid humanoid;
    pt_error ignored;
    const bool has_tpose =
        role != PT_ROLE_NONE && pt_humanoid_create(&humanoid, object->armature,
                                                   pt_count(object->bindings) > 0, &arena, &ignored) == PT_OK;
    pt_arena_release(&arena);
    return has_tpose ? humanoid.bones[role].to_tpose : PT_QUAT_IDENTITY;
}

static pt_status read_quaternion(const pt_call *call, const char *text, pt_quat *rotation)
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
    return PT_OK;
}

pt_status pt_call_rotation(const pt_call *call, const pt_skeleton *skeleton, int joint, pt_ik_target *target)
{
    const char *quaternion = pt_call_option(call, "rotation", NULL);
    const char *euler = pt_call_option(call, "turn", NULL);
    target->has_rotation |= quaternion || euler;
    if (!euler) {
        return quaternion ? read_quaternion(call, quaternion, &target->rotation) : PT_OK;
    }
    double degrees[3] = {0};
    if (quaternion || pt_text_to_numbers(euler, ',', degrees, 3) != 3) {
        return pt_call_fail(call, "turn is X,Y,Z in degrees, and does not go with rotation");
    }
    const pt_vec3 angles = {(float)pt_radians(fmod(degrees[0], 360)),
                            (float)pt_radians(fmod(degrees[1], 360)),
                            (float)pt_radians(fmod(degrees[2], 360))};
    pt_quat axes = pt_armature_facing(skeleton->armature);
    pt_quat start = pt_skeleton_rest_rotation(skeleton, joint);
    if (pt_call_option(call, "from", NULL)) {
        axes = pt_skeleton_body_axes(skeleton);
        start = pt_quat_mul(rotation_to_tpose(pt_editor_object(call->editor), joint), start);
    }
    target->rotation = pt_quat_mul(pt_quat_mul(axes, pt_quat_from_euler(angles)), start);
    return PT_OK;
}
