#include "editor/posing.h"

#include "editor/contacts/planted_posing.h"
#include "editor/drag.h"
#include "editor/handles/pose_limits.h"
#include "editor/local_values.h"
#include "editor/natural/creature_posing.h"
#include "editor/natural/humanoid_posing.h"
#include "editor/unkeyed_edits.h"
#include "ik/pole_target.h"

enum { LOOK_ITERATIONS = 6 };

static pt_status check_not_frozen(const pt_object *object, int joint, pt_error *error)
{
    if (pt_object_target(object, joint)->frozen) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is frozen; `unfreeze` frees it",
                       object->armature->bones[joint].name);
    }
    return PT_OK;
}

/* Rotates the joint in the editor's skeleton, which is not updated. */
static pt_status rotate_within_limits(pt_editor *editor, int joint, pt_quat rotation, pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    if (check_not_frozen(object, joint, error) != PT_OK) {
        return error->status;
    }
    const pt_joint_limits *limits = pt_editor_pose_limits(editor);
    if (!limits) {
        return pt_fail_memory(error);
    }
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    pt_quat *local = &skeleton->locals[joint].rotation;
    const pt_quat rest = skeleton->armature->bones[joint].rest.rotation;
    const pt_quat before = *local;
    pt_skeleton_rotate(skeleton, joint, rotation);
    *local = object->joints[joint].limits.limited
                 ? pt_limits_clamp_rotation(&limits[joint], rest, *local)
                 : pt_limits_clamp_change(&limits[joint], rest, before, *local);
    return PT_OK;
}

static pt_status rotate_and_store(pt_editor *editor, int joint, pt_quat rotation, pt_error *error)
{
    const pt_quat before = pt_editor_skeleton(editor)->locals[joint].rotation;
    if (rotate_within_limits(editor, joint, rotation, error) != PT_OK) {
        return error->status;
    }
    return pt_editor_moves_creature(editor, joint)
               ? pt_editor_store_creature_rotation(editor, joint, before, error)
               : pt_editor_store_rotation(editor, joint, before, error);
}

pt_status pt_editor_rotate_joint(pt_editor *editor, int joint, pt_quat rotation, pt_error *error)
{
    bool moved_contact = false;
    if (pt_editor_move_planted_joint(editor, joint, (pt_vec3){0, 0, 0}, rotation, &moved_contact, error) !=
            PT_OK ||
        (!moved_contact && rotate_and_store(editor, joint, rotation, error) != PT_OK)) {
        return error->status;
    }
    pt_joint_target target = pt_editor_target(editor, joint);
    if (!target.pin.has_rotation) {
        return PT_OK;
    }
    target.pin.rotation = pt_quat_normalize(pt_quat_mul(rotation, target.pin.rotation));
    return pt_editor_set_target(editor, joint, &target, error);
}

pt_status pt_editor_set_local_values(pt_editor *editor, int joint, pt_property property, pt_vec3 values,
                                     pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    if ((property == PT_ROTATION && check_not_frozen(object, joint, error) != PT_OK) ||
        pt_editor_evaluate_unconstrained(editor, error) != PT_OK) {
        return error->status;
    }
    pt_skeleton *skeleton = pt_editor_skeleton(editor);

    pt_local_values_set(skeleton, &object->joints[joint].limits, joint, property, values);
    return pt_editor_set_unconstrained_pose(editor, skeleton, error);
}

/* With natural posing a foot keeps its rotation, so that it stays flat on the floor. */
static pt_status swing_limb(pt_editor *editor, int top, int end, pt_quat rotation, pt_error *error)
{
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const pt_quat end_rotation = pt_affine_decompose(&skeleton->world[end]).rotation;
    if (rotate_within_limits(editor, top, rotation, error) != PT_OK) {
        return error->status;
    }
    if (editor->tools.natural && skeleton->armature->bones[end].limb_part == PT_LIMB_FOOT &&
        pt_ik_rig_can_rotate(pt_editor_ik_rig(editor), end)) {
        pt_skeleton_update(skeleton);
        pt_skeleton_orient(skeleton, end, end_rotation);
    }
    return pt_editor_set_pose(editor, skeleton, error);
}

pt_status pt_editor_swivel_limb(pt_editor *editor, int joint, double degrees, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    pt_ik_goal goal = pt_editor_ik_goal(editor, skeleton, joint);
    pt_swivel swivel;
    if (!pt_swivel_find(skeleton, joint, goal.chain, &swivel)) {
        return pt_fail(error, PT_BAD_INPUT, "the chain of \"%s\" has no elbow or knee",
                       skeleton->armature->bones[joint].name);
    }
    if (pt_editor_moves_whole_body(editor, &goal, editor->tools.solver) &&
        !pt_editor_target(editor, joint).pin.has_position) {
        goal.target.position =
            skeleton->world[joint].origin; /* a missed target would draw the body further */
    }
    const pt_quat rotation = pt_rotation_by_degrees(swivel.axis, degrees);
    if (goal.pole.given) {
        const pt_vec3 offset = pt_vec3_sub(goal.pole.position, swivel.middle);
        goal.pole.position = pt_vec3_add(swivel.middle, pt_quat_rotate(rotation, offset));
        pt_joint_target target = pt_editor_target(editor, joint);
        target.pole = goal.pole;
        if (pt_editor_set_target(editor, joint, &target, error) != PT_OK) {
            return error->status;
        }
    } else if (swing_limb(editor, swivel.top, joint, rotation, error) != PT_OK) {
        return error->status;
    }
    return pt_editor_solve_ik(editor, &goal, editor->tools.solver, error);
}

/* The rotation from facing +Z to facing in a direction, with no roll. */
static pt_quat facing_rotation(pt_vec3 direction)
{
    const double level = (double)pt_vec3_length((pt_vec3){direction.x, 0, direction.z});
    return pt_quat_from_euler((pt_vec3){(float)pt_atan2((double)-direction.y, level),
                                        (float)pt_atan2((double)direction.x, (double)direction.z), 0});
}

/* The joint moves as its chain rotates, so the direction is measured anew after each solve. */
pt_status pt_editor_look_at(pt_editor *editor, int joint, int chain, pt_vec3 point, pt_error *error)
{
    pt_ik_goal goal = {.joint = joint, .chain = chain, .target.has_rotation = true};
    for (int i = 0; i < LOOK_ITERATIONS; i++) {
        if (pt_editor_evaluate(editor, error) != PT_OK) {
            return error->status;
        }
        const pt_skeleton *skeleton = pt_editor_skeleton(editor);
        const pt_vec3 direction = pt_vec3_sub(point, skeleton->world[joint].origin);
        goal.target.rotation =
            pt_quat_mul(facing_rotation(direction), pt_skeleton_rest_rotation(skeleton, joint));
        if (pt_editor_solve_ik(editor, &goal, editor->tools.solver, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

pt_status pt_editor_set_tpose(pt_editor *editor, pt_error *error)
{
    pt_humanoid humanoid;
    if (pt_editor_humanoid(editor, &humanoid, error) != PT_OK ||
        pt_editor_reset_pose(editor, NULL, error) != PT_OK ||
        pt_editor_evaluate_unconstrained(editor, error) != PT_OK) {
        return error->status;
    }
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    const pt_humanoid_pose tpose = pt_humanoid_tpose(&humanoid);
    pt_humanoid_write_pose(&humanoid, &tpose, skeleton->locals);
    return pt_editor_set_unconstrained_pose(editor, skeleton, error);
}

/* Returns how many joints were rotated. `shaped` is scratch that starts as a copy of the locals. */
static int shape_hand(pt_humanoid *humanoid, pt_skeleton *skeleton, pt_transform *shaped, pt_side side,
                      pt_hand_shape shape, float factor)
{
    pt_humanoid_pose pose = pt_humanoid_read_pose(humanoid, skeleton->locals);
    pt_humanoid_pose_shape_hand(humanoid, &pose, side, shape);
    pt_humanoid_write_pose(humanoid, &pose, shaped);
    int count = 0;
    for (pt_role role = pt_finger_role(side, PT_THUMB, 0); pt_role_is_finger(role); role++) {
        const int joint = humanoid->bones[role].joint;
        if (joint != PT_NO_BONE) {
            skeleton->locals[joint].rotation =
                pt_quat_slerp(skeleton->armature->bones[joint].rest.rotation, shaped[joint].rotation, factor);
            count++;
        }
    }
    return count;
}

pt_status pt_editor_shape_hands(pt_editor *editor, pt_side side, pt_hand_shape shape, float factor,
                                pt_error *error)
{
    pt_humanoid humanoid;
    if (pt_editor_humanoid(editor, &humanoid, error) != PT_OK ||
        pt_editor_evaluate_unconstrained(editor, error) != PT_OK) {
        return error->status;
    }
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    pt_transform *shaped = pt_skeleton_copy_locals(skeleton, &editor->scratch);
    if (!shaped) {
        return pt_fail_memory(error);
    }
    int count = 0;
    for (pt_side hand = PT_LEFT; hand < PT_SIDES; hand++) {
        if (side == hand || side == PT_SIDES) {
            count += shape_hand(&humanoid, skeleton, shaped, hand, shape, factor);
        }
    }
    if (count == 0) {
        pt_report(&editor->load.warnings, "%s has no finger joints to shape", pt_editor_object(editor)->name);
    }
    return pt_editor_set_unconstrained_pose(editor, skeleton, error);
}
