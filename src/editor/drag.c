#include "editor/drag.h"

#include <stdlib.h>
#include <string.h>

#include "editor/contacts/planted_posing.h"
#include "editor/handles/middle_joint.h"
#include "editor/natural/creature_posing.h"
#include "editor/natural/humanoid_posing.h"
#include "editor/unkeyed_edits.h"
#include "humanoid/natural/posture.h"
#include "ik/pins.h"
#include "os/clock.h"
#include "rig/limb.h"

pt_ik_goal pt_editor_ik_goal(const pt_editor *editor, const pt_skeleton *skeleton, int joint)
{
    pt_ik_goal goal = pt_pin_goal(skeleton->armature, pt_editor_ik_rig(editor), joint);
    if (pt_editor_is_dragging(editor, joint) && !goal.target.has_position) {
        goal.target = editor->drag.goal.target;
        goal.chain = editor->drag.goal.chain;
    } else if (pt_editor_is_dragging(editor, joint) && editor->drag.goal.target.has_position &&
               pt_editor_moves_whole_body(editor, &goal, editor->drag.solver)) {
        goal.target = editor->drag.goal.target; /* the pin has stopped where the body could go */
    }
    if (!goal.target.has_position) {
        goal.target.position = skeleton->world[joint].origin;
        goal.target.has_position = true;
    }
    if (!goal.target.has_rotation) {
        goal.target.rotation = pt_affine_decompose(&skeleton->world[joint]).rotation;
    }
    return goal;
}

/* The goal, then the pins that its chain would disturb. A goal with no chain leaves the pins to evaluation,
 * so that pinned limbs follow a moved root there and back. The caller frees the list. */
static pt_ik_goal *gather_goals(const pt_object *object, const pt_ik_goal *goal, int *count)
{
    pt_ik_goal *goals = calloc((size_t)pt_ik_rig_pin_count(pt_object_ik_rig(object)) + 1, sizeof *goals);
    if (!goals) {
        return NULL;
    }
    goals[0] = *goal;
    *count = 1;
    const int top = pt_joint_ancestor(object->armature, goal->joint, goal->chain);
    for (int joint = 0; goal->chain > 0 && joint < pt_count(object->joints); joint++) {
        if (pt_object_target(object, joint)->pin.has_position && joint != goal->joint && joint != top &&
            pt_armature_is_above(object->armature, top, joint)) {
            goals[(*count)++] = pt_pin_goal(object->armature, pt_object_ik_rig(object), joint);
        }
    }
    return goals;
}

/* `from` is the previous target of a smooth move, or NULL for a jump. */
static pt_status solve(pt_editor *editor, const pt_ik_target *from, pt_drag *next, pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    pt_ik_request request = {.solver = next->solver, .may_restart = !from};
    pt_ik_goal *goals = gather_goals(object, &next->goal, &request.goal_count);
    request.goals = goals;
    const pt_joint_settings *joints = pt_editor_chain_settings(editor, next->solver, next->start_locals);
    const pt_ik_rig rig = {joints, pt_object_ik_rig(object).targets};
    pt_arena memory = {0};
    const bool solved =
        goals && joints &&
        (next->solver != PT_SOLVER_AUTO ||
         pt_human_posture_create(object->armature, &memory, &request.posture)) &&
        (from ? pt_ik_drag(skeleton, rig, &request, from, next->start_locals, &editor->scratch, &next->result)
              : pt_ik_solve(skeleton, rig, &request, &editor->scratch, &next->result));
    pt_arena_release(&memory);
    pt_block_release(joints);
    free(goals);
    return solved ? PT_OK : pt_fail_memory(error);
}

static pt_status solve_body_or_chain(pt_editor *editor, const pt_ik_target *from, pt_drag *next,
                                     pt_error *error)
{
    if (pt_editor_moves_whole_body(editor, &next->goal, next->solver)) {
        return pt_editor_move_whole_body(editor, from, next, error);
    }
    const bool is_creature =
        next->solver == PT_SOLVER_AUTO && pt_editor_moves_creature(editor, next->goal.joint);
    const pt_status status = is_creature ? pt_editor_solve_creature(editor, from, next, solve, error)
                                         : solve(editor, from, next, error);
    return status == PT_OK ? pt_editor_set_pose(editor, pt_editor_skeleton(editor), error) : status;
}

/* Over an action only the pin moves, so that the limb plays on and each frame is solved from its own pose. */
static pt_status move_pin_or_solve(pt_editor *editor, const pt_ik_target *from, pt_drag *next,
                                   pt_error *error)
{
    if (from && !next->goal.target.has_rotation && pt_editor_is_middle_handle(editor, next->goal.joint)) {
        return pt_editor_drag_middle_joint(editor, from->position, next, error);
    }
    const pt_object *object = pt_editor_object(editor);
    const bool pinned =
        next->goal.target.has_position && pt_object_target(object, next->goal.joint)->pin.has_position;
    const bool only_pin_moves = pinned && object->action != PT_NO_ACTION;
    if (only_pin_moves) {
        next->solver = PT_SOLVER_AUTO;
    } else if (solve_body_or_chain(editor, from, next, error) != PT_OK) {
        return error->status;
    }
    if (!pinned) {
        return PT_OK;
    }
    const int joint = next->goal.joint;
    pt_joint_target target = pt_editor_target(editor, joint);
    target.pin = next->goal.target;
    if (!only_pin_moves && pt_editor_moves_whole_body(editor, &next->goal, next->solver)) {
        const pt_transform solved = pt_affine_decompose(&pt_editor_skeleton(editor)->world[joint]);
        target.pin.position = solved.translation;
        target.pin.rotation = solved.rotation;
    } else if (pt_editor_keep_above_floor(editor, joint, &target.pin, error) != PT_OK) {
        return error->status;
    }
    return pt_editor_set_target(editor, joint, &target, error);
}

/* A drag begins where a jump has ended, with the chain that the jump needed. */
static void begin_after_jump(pt_drag *next, const pt_skeleton *skeleton)
{
    const pt_armature *armature = skeleton->armature;
    const int joint = next->goal.joint;
    const int limb = pt_chain_limb(armature, joint);
    bool limb_sufficed = next->goal.limb_first && limb < next->goal.chain;
    for (int step = limb + 1; limb_sufficed && step <= next->goal.chain; step++) {
        const int above = pt_joint_ancestor(armature, joint, step);

        /* A collarbone takes its share of a reach whether or not the arm needs it. */
        const bool is_collarbone = pt_role_on(armature->bones[above].role, PT_LEFT) == PT_ROLE_SHOULDER;
        limb_sufficed = is_collarbone ||
                        pt_property_equal(&next->start_locals[above], &skeleton->locals[above], PT_ROTATION);
    }
    next->goal.chain = limb_sufficed ? limb : next->goal.chain;
    next->goal.limb_first = false;
    next->start_rotation = pt_affine_decompose(&skeleton->world[joint]).rotation;
    memcpy(next->start_locals, skeleton->locals,
           (size_t)pt_count(next->start_locals) * sizeof *next->start_locals);
}

/* A drag would have no visible effect on a joint whose position a constraint decides. The editor must have
 * been evaluated. */
static pt_status check_not_constrained(const pt_editor *editor, const pt_ik_goal *goal, pt_error *error)
{
    const pt_object *object = &editor->posed.document->objects[editor->selection.object];
    const pt_constraint *constraints = object->joints[goal->joint].constraints;
    for (int i = 0; goal->target.has_position && i < pt_count(constraints); i++) {
        if (pt_constraint_overrides_position(&constraints[i]) && constraints[i].influence == 1) {
            const pt_bone_reference *target = &constraints[i].target;
            return pt_fail(error, PT_BAD_INPUT,
                           "the constraint \"%s\" holds \"%s\"; move \"%s\", or lower its `influence`",
                           constraints[i].name, object->armature->bones[goal->joint].name,
                           target->bone ? target->bone : target->object);
        }
    }
    return PT_OK;
}

/* A drag continues. The editor must have been evaluated, and is so afterwards. */
static pt_status move_if_planted(pt_editor *editor, const pt_ik_goal *goal, bool *is_done, pt_error *error)
{
    const bool is_dragging = editor->drag.document == editor->document;
    const pt_transform seen = pt_affine_decompose(&pt_editor_skeleton(editor)->world[goal->joint]);
    pt_ik_target allowed = goal->target;
    const pt_ik_target *target = &allowed;
    if (editor->posed.planted_count > 0 &&
        pt_editor_keep_above_floor(editor, goal->joint, &allowed, error) != PT_OK) {
        return error->status;
    }
    const pt_vec3 shift =
        pt_vec3_sub(target->has_position ? target->position : seen.translation, seen.translation);
    const pt_quat turn = target->has_rotation ? pt_quat_mul(target->rotation, pt_quat_inverse(seen.rotation))
                                              : PT_QUAT_IDENTITY;
    if (pt_vec3_equal(shift, (pt_vec3){0, 0, 0}) && !target->has_rotation) {
        return PT_OK;
    }
    const pt_status status = pt_editor_move_planted_joint(editor, goal->joint, shift, turn, is_done, error);
    if (is_dragging) {
        pt_drag_continue_in(&editor->drag, editor->document);
    }
    return status == PT_OK && *is_done ? pt_editor_evaluate(editor, error) : status;
}

static pt_status move_target(pt_editor *editor, const pt_ik_goal *goal, pt_solver solver, bool is_smooth,
                             pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK || check_not_constrained(editor, goal, error) != PT_OK) {
        return error->status;
    }
    const bool was_dragging = editor->drag.document == editor->document;
    if (pt_editor_moves_whole_body(editor, goal, solver) && editor->posed.planted_count > 0 &&
        pt_editor_let_go_of_feet(editor, error) != PT_OK) {
        return error->status;
    }
    if (was_dragging) {
        pt_drag_continue_in(&editor->drag, editor->document);
    }
    bool moved_contact = false;
    if (move_if_planted(editor, goal, &moved_contact, error) != PT_OK) {
        return error->status;
    }
    const pt_skeleton *before = pt_editor_skeleton(editor);
    const pt_ik_target from = pt_editor_ik_goal(editor, before, goal->joint).target;
    const bool continues = is_smooth && pt_editor_is_dragging(editor, goal->joint);
    pt_drag next = {
        .time = editor->time,
        .goal = *goal,
        .start_rotation = continues ? editor->drag.start_rotation : from.rotation,
        .start_locals = pt_drag_copy_locals(continues ? editor->drag.start_locals : before->locals,
                                            pt_count(before->armature->bones)),
        .solver = solver,
    };
    if (!next.start_locals) {
        return pt_fail_memory(error);
    }
    const double started = pt_clock_now();
    if ((!moved_contact && move_pin_or_solve(editor, is_smooth ? &from : NULL, &next, error) != PT_OK) ||
        pt_editor_evaluate(editor, error) != PT_OK) {
        pt_drag_release(&next);
        return error->status;
    }
    next.seconds = pt_clock_now() - started;

    /* Evaluation has solved the pins since, so the error is measured again. */
    const pt_ik_result solved = next.result;
    next.result = pt_ik_measure(pt_editor_skeleton(editor), goal);
    next.result.iterations = solved.iterations + editor->posed.pin_iterations;
    next.result.restarts = solved.restarts;
    if (!is_smooth && pt_editor_moves_whole_body(editor, goal, solver)) {
        /* The body's pose is a function of the start pose, so a drag that follows keeps that. */
        next.goal.chain =
            pt_ik_chain_of(pt_editor_object(editor)->armature, pt_editor_ik_rig(editor), goal->joint);
        next.goal.limb_first = false;
    } else if (!is_smooth) {
        begin_after_jump(&next, pt_editor_skeleton(editor));
    }
    next.document = pt_block_retain(editor->document);
    pt_drag_release(&editor->drag);
    editor->drag = next;
    return PT_OK;
}

pt_status pt_editor_solve_ik(pt_editor *editor, const pt_ik_goal *goal, pt_solver solver, pt_error *error)
{
    return move_target(editor, goal, solver, false, error);
}

pt_status pt_editor_drag_to(pt_editor *editor, const pt_ik_goal *goal, pt_error *error)
{
    return move_target(editor, goal, editor->tools.solver, true, error);
}

static pt_status resume_with_new_chain(pt_editor *editor, int joint, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(editor);
    pt_drag_continue_in(&editor->drag, editor->document);
    editor->drag.goal.chain = pt_ik_chain_of(skeleton->armature, pt_editor_ik_rig(editor), joint);
    const pt_ik_goal goal = pt_editor_ik_goal(editor, skeleton, joint);
    return pt_ik_measure(skeleton, &goal).reached ? PT_OK : pt_editor_drag_to(editor, &goal, error);
}

pt_status pt_editor_set_chain(pt_editor *editor, int joint, int chain, pt_error *error)
{
    const bool was_dragging = pt_editor_is_dragging(editor, joint);
    pt_joint_settings *joints = pt_editor_edit_joints(editor);
    if (!joints) {
        return pt_fail_memory(error);
    }
    joints[joint].chain = chain;
    return was_dragging ? resume_with_new_chain(editor, joint, error) : PT_OK;
}
