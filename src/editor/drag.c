#include "editor/drag.h"

#include <stdlib.h>
#include <string.h>

#include "editor/editor.h"
#include "ik/pins.h"
#include "os/clock.h"
#include "rig/limb.h"

static const pt_block_type locals_type = {.element_size = sizeof(pt_transform)};

void pt_drag_release(pt_drag *drag)
{
    pt_block_release(drag->document);
    pt_block_release(drag->home);
    *drag = (pt_drag){0};
}

bool pt_editor_is_dragging(const pt_editor *editor, int joint)
{
    const pt_drag *drag = &editor->drag;
    return drag->document == editor->document && drag->time == editor->time && drag->goal.joint == joint;
}

pt_ik_goal pt_editor_ik_goal(const pt_editor *editor, const pt_skeleton *skeleton, int joint)
{
    pt_ik_goal goal = pt_pin_goal(skeleton->armature, pt_editor_object(editor)->pose, joint);
    if (!goal.target.has_position && pt_editor_is_dragging(editor, joint)) {
        goal.target = editor->drag.goal.target;
        goal.chain = editor->drag.goal.chain;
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

static pt_transform *copy_locals(const pt_skeleton *skeleton)
{
    const int count = pt_count(skeleton->armature->bones);
    pt_transform *copy = pt_block_create(&locals_type, count);
    return copy ? memcpy(copy, skeleton->locals, (size_t)count * sizeof *copy) : NULL;
}

/* The goal, then the pins that its chain would disturb. A joint that is moved itself leaves them to
 * evaluation, so that the limbs follow it there and back. The caller frees the list. */
static pt_ik_goal *gather_goals(const pt_object *object, const pt_ik_goal *goal, int *count)
{
    pt_ik_goal *goals = calloc((size_t)pt_pose_pin_count(object->pose) + 1, sizeof *goals);
    if (!goals) {
        return NULL;
    }
    goals[0] = *goal;
    *count = 1;
    const int top = pt_joint_ancestor(object->armature, goal->joint, goal->chain);
    for (int joint = 0; goal->chain > 0 && joint < pt_count(object->pose); joint++) {
        if (object->pose[joint].pin.has_position && joint != goal->joint && joint != top &&
            pt_armature_is_above(object->armature, top, joint)) {
            goals[(*count)++] = pt_pin_goal(object->armature, object->pose, joint);
        }
    }
    return goals;
}

/* `from` is NULL for a jump. */
static bool solve(pt_editor *editor, pt_skeleton *skeleton, const pt_ik_target *from, pt_drag *next)
{
    const pt_object *object = pt_editor_object(editor);
    pt_ik_request request = {.solver = next->solver, .may_restart = !from};
    pt_ik_goal *goals = gather_goals(object, &next->goal, &request.goal_count);
    request.goals = goals;
    if (!goals) {
        return false;
    }
    const bool good =
        from ? pt_ik_drag(skeleton, object->pose, &request, from, next->home, &editor->scratch, &next->result)
             : pt_ik_solve(skeleton, object->pose, &request, &editor->scratch, &next->result);
    free(goals);
    return good;
}

/* Over an action only the pin moves, so that the limb plays on and each frame solves it from its own pose. */
static pt_status edit(pt_editor *editor, pt_skeleton *skeleton, const pt_ik_target *from, pt_drag *next,
                      pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    const bool pinned = next->goal.target.has_position && object->pose[next->goal.joint].pin.has_position;
    if (pinned && object->action != PT_NO_ACTION) {
        next->solver = PT_SOLVER_AUTO;
    } else if (!solve(editor, skeleton, from, next)) {
        return pt_fail_memory(error);
    } else if (pt_editor_set_pose(editor, skeleton, error) != PT_OK) {
        return error->status;
    }
    if (!pinned) {
        return PT_OK;
    }
    pt_channel *pose = pt_document_edit_pose(&editor->document, editor->object);
    if (!pose) {
        return pt_fail_memory(error);
    }
    pose[next->goal.joint].pin = next->goal.target;
    return PT_OK;
}

/* A drag begins where a jump has landed, with the chain that it took to get there. */
static void land(pt_drag *next, const pt_skeleton *skeleton)
{
    const pt_armature *armature = skeleton->armature;
    const int joint = next->goal.joint;
    const int limb = pt_chain_limb(armature, joint);
    bool limb_sufficed = next->goal.limb_first && limb < next->goal.chain;
    for (int step = limb + 1; limb_sufficed && step <= next->goal.chain; step++) {
        const int above = pt_joint_ancestor(armature, joint, step);
        limb_sufficed = pt_property_equal(&next->home[above], &skeleton->locals[above], PT_ROTATION);
    }
    next->goal.chain = limb_sufficed ? limb : next->goal.chain;
    next->goal.limb_first = false;
    next->first_rotation = pt_affine_decompose(&skeleton->world[joint]).rotation;
    memcpy(next->home, skeleton->locals, (size_t)pt_count(next->home) * sizeof *next->home);
}

/* A drag would change nothing that is seen of a joint whose place a constraint decides. */
static pt_status refuse_if_held(const pt_editor *editor, const pt_ik_goal *goal, pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    const pt_constraint *constraints = object->pose[goal->joint].constraints;
    for (int i = 0; goal->target.has_position && i < pt_count(constraints); i++) {
        if (pt_constraint_overrides_position(&constraints[i]) &&
            pt_evaluate_influence(editor->document, (pt_bone_handle){editor->object, goal->joint}, i,
                                  editor->time) == 1) {
            const pt_bone_reference *target = &constraints[i].target;
            return pt_fail(error, PT_BAD_INPUT,
                           "the constraint \"%s\" holds \"%s\"; move \"%s\", or lower its `influence`",
                           constraints[i].name, object->armature->bones[goal->joint].name,
                           target->bone ? target->bone : target->object);
        }
    }
    return PT_OK;
}

static pt_status move_target(pt_editor *editor, const pt_ik_goal *goal, pt_solver solver, bool slides,
                             pt_error *error)
{
    pt_skeleton *skeleton = pt_editor_skeleton(editor, error);
    if (!skeleton || refuse_if_held(editor, goal, error) != PT_OK) {
        return error->status;
    }
    const pt_ik_target from = pt_editor_ik_goal(editor, skeleton, goal->joint).target;
    pt_drag next = {.time = editor->time,
                    .goal = *goal,
                    .first_rotation = from.rotation,
                    .home = copy_locals(skeleton),
                    .solver = solver};
    if (!next.home) {
        return pt_fail_memory(error);
    }
    if (slides && pt_editor_is_dragging(editor, goal->joint)) {
        next.first_rotation = editor->drag.first_rotation;
        memcpy(next.home, editor->drag.home, (size_t)pt_count(next.home) * sizeof *next.home);
    }
    const double started = pt_clock_now();
    skeleton = edit(editor, skeleton, slides ? &from : NULL, &next, error) == PT_OK
                   ? pt_editor_skeleton(editor, error)
                   : NULL;
    if (!skeleton) {
        pt_drag_release(&next);
        return error->status;
    }
    next.seconds = pt_clock_now() - started;

    /* The pins have had the last word. */
    const pt_ik_result counts = next.result;
    next.result = pt_ik_measure(skeleton, goal);
    next.result.iterations = counts.iterations + editor->posed.pin_iterations;
    next.result.restarts = counts.restarts;
    if (!slides) {
        land(&next, skeleton);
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
    return move_target(editor, goal, editor->solver, true, error);
}

pt_status pt_editor_resume_drag(pt_editor *editor, pt_error *error)
{
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, error);
    if (!skeleton) {
        return error->status;
    }
    pt_block_release(editor->drag.document);
    editor->drag.document = pt_block_retain(editor->document);
    editor->drag.goal.chain =
        pt_ik_chain_of(skeleton->armature, pt_editor_object(editor)->pose, editor->drag.goal.joint);
    const pt_ik_goal goal = pt_editor_ik_goal(editor, skeleton, editor->drag.goal.joint);
    return pt_ik_measure(skeleton, &goal).reached ? PT_OK : pt_editor_drag_to(editor, &goal, error);
}
