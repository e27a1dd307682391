/* The first half of an evaluation: from a document and a time to skeletons. */

#include "eval/action_scope.h"
#include "eval/dependency_graph.h"
#include "eval/evaluate.h"
#include "ik/chain_groups.h"
#include "ik/influence.h"
#include "ik/pins.h"
#include "rig/constraint_solver.h"

typedef struct pass {
    pt_evaluation *posed;
    const pt_document *document; /* owned: with just the pins and constraints that act now */
    float time;
    pt_graph graph;
} pass;

float pt_evaluate_influence(const pt_document *document, pt_bone_handle owner, int constraint, float time)
{
    const pt_object *object = &document->objects[owner.object];
    const pt_channel *channel = &object->pose[owner.bone];
    const pt_constraint *own = &channel->constraints[constraint];
    const pt_action *action = pt_document_action_of(document, owner.object);
    if (channel->edited[PT_INFLUENCE]) {
        return own->unkeyed_influence;
    }
    float influence = pt_constraint_default_influence(own, object->action);
    if (action && action->strips && !pt_constraint_applies_to(own, object->action)) {
        influence = pt_strips_constraint_influence(document, owner, constraint, time);
    } else if (action) {
        const pt_curve like = pt_influence_curve(object->armature->bones[owner.bone].name, own->name);
        float scratch[2];
        pt_action_apply_values(action, time, object->armature, &like, &influence, scratch);
    }
    return pt_clampf(influence, 0, 1);
}

static bool play_and_edit(pass *job, int index)
{
    const pt_object *object = &job->document->objects[index];
    const pt_action *action = pt_document_action_of(job->document, index);
    pt_evaluation *posed = job->posed;
    pt_skeleton *skeleton = &posed->skeletons[index];
    if (!pt_skeleton_init(skeleton, object->armature, &object->placement, &posed->arena)) {
        return false;
    }
    if (action) {
        pt_action_apply(action, job->time, skeleton);
    }
    pt_pose_apply(object->pose, skeleton);
    pt_skeleton_update(skeleton);
    if (action && action->strips &&
        !pt_document_blend_strip_holds(&job->document, index, job->time, skeleton)) {
        return false;
    }
    posed->unpinned[index] = pt_skeleton_copy_locals(skeleton, &posed->arena);
    posed->unconstrained[index] = pt_skeleton_copy_locals(skeleton, &posed->arena);
    return posed->unpinned[index] && posed->unconstrained[index];
}

/* What they do to bones that no constraint has changed is also the unconstrained pose. */
static bool hold_pins(const pass *job, int object)
{
    pt_evaluation *posed = job->posed;
    pt_skeleton *skeleton = &posed->skeletons[object];
    const pt_channel *pose = job->document->objects[object].pose;
    if (pt_pose_pin_count(pose) == 0) {
        return true;
    }
    const pt_transform *before = pt_skeleton_copy_locals(skeleton, &posed->arena);
    if (!before || !pt_pins_solve(skeleton, pose, &posed->pin_iterations)) {
        return false;
    }
    for (int bone = 0; bone < pt_count(pose); bone++) {
        if (pt_transform_equal(&before[bone], &posed->unpinned[object][bone])) {
            posed->unconstrained[object][bone] = skeleton->locals[bone];
        }
    }
    return true;
}

static pt_constraint_target leader_at(const pass *job, int holder, const pt_bone_reference *address)
{
    pt_bone_handle handle = {holder, PT_NO_BONE};
    pt_document_resolve(job->document, holder, address, &handle);
    return (pt_constraint_target){&job->posed->skeletons[handle.object], handle.bone};
}

static void place_object(const pass *job, int object)
{
    pt_bone_handle parent;
    if (pt_document_parent_of(job->document, object, &parent)) {
        pt_skeleton *skeleton = &job->posed->skeletons[object];
        const pt_skeleton *holder = &job->posed->skeletons[parent.object];
        skeleton->placement = pt_affine_mul(pt_skeleton_space(holder, parent.bone), &skeleton->placement);
    }
}

static void pose_bone(const pass *job, pt_bone_handle handle)
{
    pt_skeleton *skeleton = &job->posed->skeletons[handle.object];
    const pt_constraint *constraints = job->document->objects[handle.object].pose[handle.bone].constraints;
    pt_skeleton_update_bone(skeleton, handle.bone);
    for (int i = 0; i < pt_count(constraints); i++) {
        const pt_constraint_target target = leader_at(job, handle.object, &constraints[i].target);
        pt_constraint_apply(&constraints[i], pt_evaluate_influence(job->document, handle, i, job->time),
                            &target, skeleton, handle.bone);
    }
}

static void aim_goal(const pass *job, int object, const pt_constraint *constraint, pt_ik_goal *goal)
{
    const pt_constraint_target target = leader_at(job, object, &constraint->target);
    const pt_constraint_target pole = leader_at(job, object, &constraint->pole);
    const pt_affine matrix = pt_constraint_target_matrix(&target, constraint->along);
    goal->target.position = matrix.origin;
    goal->target.rotation = pt_affine_decompose(&matrix).rotation;
    goal->pole.position = pt_constraint_target_matrix(&pole, 0).origin;
}

static bool solve_constraints(const pass *job, pt_bone_handle group)
{
    const pt_object *object = &job->document->objects[group.object];
    const int most = pt_pose_constraint_count(object->pose);
    pt_ik_goal *goals = pt_arena_allocate(&job->posed->arena, most, sizeof *goals);
    float *shares = pt_arena_allocate(&job->posed->arena, most, sizeof *shares);
    if (!goals || !shares) {
        return false;
    }
    int count = 0;
    for (int joint = 0; joint < pt_count(object->pose); joint++) {
        const pt_constraint *constraints = object->pose[joint].constraints;
        for (int i = 0; i < pt_count(constraints); i++) {
            pt_ik_goal goal = pt_constraint_goal(object->armature, joint, &constraints[i]);
            if (constraints[i].kind == PT_IK &&
                job->graph.groups[group.object][pt_goal_lowest_bone(object->armature, &goal)] == group.bone) {
                aim_goal(job, group.object, &constraints[i], &goal);
                goals[count] = goal;
                shares[count++] =
                    pt_evaluate_influence(job->document, (pt_bone_handle){group.object, joint}, i, job->time);
            }
        }
    }
    return pt_ik_solve_with_influences(&job->posed->skeletons[group.object], object->pose, goals, shares,
                                       count);
}

/* A solver updates the whole skeleton. That changes nothing in bones that are done, and the others get their
 * turn later. */
static bool solve_group(const pass *job, pt_bone_handle group)
{
    const pt_object *object = &job->document->objects[group.object];
    const int pins = pt_ik_group_of_pins(object->armature, object->pose, job->graph.groups[group.object]);
    return solve_constraints(job, group) && (pins != group.bone || hold_pins(job, group.object));
}

static pt_status follow_graph(pass *job, pt_error *error)
{
    if (pt_graph_build(&job->graph, job->document, &job->posed->arena, error) != PT_OK) {
        return error->status;
    }
    for (int i = 0; i < job->graph.step_count; i++) {
        const pt_graph_step *step = &job->graph.steps[i];
        if (step->kind == PT_PLACE_OBJECT) {
            place_object(job, step->handle.object);
        } else if (step->kind == PT_POSE_BONE) {
            pose_bone(job, step->handle);
        } else if (!solve_group(job, step->handle)) {
            return pt_fail_memory(error);
        }
    }
    return PT_OK;
}

pt_status pt_evaluate_bones(pt_evaluation *evaluation, const pt_document *document, float time,
                            pt_error *error)
{
    const int count = pt_count(document->objects);
    pt_arena *arena = &evaluation->arena;
    pt_arena_reset(arena);
    evaluation->surface_count = 0;
    evaluation->bare_count = 0;
    evaluation->pin_iterations = 0;
    evaluation->skeletons = pt_arena_allocate(arena, count, sizeof(pt_skeleton));
    evaluation->unpinned = pt_arena_allocate(arena, count, sizeof(pt_transform *));
    evaluation->unconstrained = pt_arena_allocate(arena, count, sizeof(pt_transform *));

    pass job = {.posed = evaluation, .document = pt_block_retain(document), .time = time};
    bool good = evaluation->skeletons && evaluation->unpinned && evaluation->unconstrained &&
                pt_document_drop_inactive_constraints(&job.document);
    const bool linked = pt_graph_is_needed(job.document);
    for (int object = 0; good && object < count; object++) {
        good = play_and_edit(&job, object) && (linked || hold_pins(&job, object));
    }
    pt_status status = good ? PT_OK : pt_fail_memory(error);
    if (good && linked) {
        status = follow_graph(&job, error);
    }
    pt_block_release(job.document);
    return status;
}
