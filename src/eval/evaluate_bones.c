/* The first half of an evaluation: from a document and a time to skeletons. */
#include "anim/face/gaze.h"
#include "eval/action_scope.h"
#include "eval/animate.h"
#include "eval/dependency_graph.h"
#include "eval/evaluate.h"
#include "humanoid/natural/posture.h"
#include "ik/chain_groups.h"
#include "ik/influence.h"
#include "ik/pins.h"
#include "rig/bbone.h"
#include "rig/constraint_solver.h"

typedef struct solve_pass {
    pt_evaluation *posed;
    const pt_document *document; /* owned: animated, with just the pins and constraints that act now */
    float time;
    pt_graph graph;

    /* In a second pass, by object and bone: which bones keep a local transform, and that transform. */
    bool *const *is_held;
    pt_transform **held;
} solve_pass;

static void apply_frozen_rotations(const pt_joint_target *targets, pt_skeleton *skeleton)
{
    for (int bone = 0; bone < pt_count(targets); bone++) {
        if (targets[bone].frozen) {
            skeleton->locals[bone].rotation = targets[bone].frozen_rotation;
        }
    }
}

/* `object` is the animated one. False if memory runs out. */
static bool copy_bends(const pt_object *object, pt_skeleton *skeleton, pt_arena *arena)
{
    if (pt_bbone_joint_total(object->armature) == 0) {
        return true;
    }
    pt_bend *bends = pt_arena_allocate(arena, pt_count(object->joints), sizeof *bends);
    for (int bone = 0; bends && bone < pt_count(object->joints); bone++) {
        bends[bone] = object->joints[bone].bend;
    }
    skeleton->bends = bends;
    return bends != NULL;
}

/* Fills the skeletons with what the actions and the edits give, and the evaluation's document. */
static bool animate_objects(pt_evaluation *posed, const pt_document *document, float time)
{
    const pt_document *animated = pt_block_retain(document);
    bool good = true;
    for (int index = 0; good && index < pt_count(document->objects); index++) {
        const pt_object *object = &document->objects[index];
        pt_skeleton *skeleton = &posed->skeletons[index];
        good = pt_skeleton_init(skeleton, object->armature, &object->placement, &posed->arena) &&
               pt_animate_object(&(pt_pose){skeleton, document, &animated, index}, time) &&
               copy_bends(&animated->objects[index], skeleton, &posed->arena);
        if (good) {
            skeleton->placement = pt_affine_from_transform(&animated->objects[index].placement);
            apply_frozen_rotations(pt_object_ik_rig(object).targets, skeleton);
            pt_skeleton_update(skeleton);
        }
    }
    pt_block_release(posed->animated);
    posed->document = animated;
    posed->animated = animated == document ? NULL : animated;
    pt_block_release(posed->animated ? NULL : animated);
    return good;
}

/* Blends in the targets of a mix's strips, keeps the locals as they are before any solver, and then turns
 * the eyes. */
static bool prepare_to_solve(solve_pass *job, int index)
{
    const pt_action *action = pt_document_action_of(job->document, index);
    pt_evaluation *posed = job->posed;
    pt_skeleton *skeleton = &posed->skeletons[index];
    if (action && action->strips &&
        !pt_document_blend_strip_targets(&job->document, index, job->time, skeleton)) {
        return false;
    }
    posed->unpinned[index] = pt_skeleton_copy_locals(skeleton, &posed->arena);
    posed->unconstrained[index] = pt_skeleton_copy_locals(skeleton, &posed->arena);
    pt_skeleton_apply_gaze(skeleton, &job->document->objects[index]);
    return posed->unpinned[index] && posed->unconstrained[index];
}

/* The pins' solution is also the unconstrained pose of each bone that no constraint has changed. */
static bool solve_pins(const solve_pass *job, int object)
{
    pt_evaluation *posed = job->posed;
    pt_skeleton *skeleton = &posed->skeletons[object];
    const pt_ik_rig rig = pt_object_ik_rig(&job->document->objects[object]);
    if (pt_ik_rig_pin_count(rig) == 0) {
        return true;
    }
    const pt_transform *before = pt_skeleton_copy_locals(skeleton, &posed->arena);
    const pt_ik_posture *posture = NULL;
    if (!before || !pt_human_posture_create(skeleton->armature, &posed->arena, &posture) ||
        !pt_pins_solve(skeleton, rig, posture, &posed->pin_iterations)) {
        return false;
    }
    for (int bone = 0; bone < pt_count(rig.joints); bone++) {
        if (pt_transform_equal(&before[bone], &posed->unpinned[object][bone])) {
            posed->unconstrained[object][bone] = skeleton->locals[bone];
        }
    }
    return true;
}

static pt_constraint_target resolve_target(const solve_pass *job, int holder,
                                           const pt_bone_reference *reference)
{
    pt_bone_handle handle = {holder, PT_NO_BONE};
    pt_document_resolve(job->document, holder, reference, &handle);
    return (pt_constraint_target){&job->posed->skeletons[handle.object], handle.bone};
}

static void place_object(const solve_pass *job, int object)
{
    pt_bone_handle parent;
    if (pt_document_parent_of(job->document, object, &parent)) {
        pt_skeleton *skeleton = &job->posed->skeletons[object];
        const pt_skeleton *holder = &job->posed->skeletons[parent.object];
        skeleton->placement = pt_affine_mul(pt_skeleton_space(holder, parent.bone), &skeleton->placement);
    }
}

static void pose_bone(const solve_pass *job, pt_bone_handle handle)
{
    pt_skeleton *skeleton = &job->posed->skeletons[handle.object];
    const pt_constraint *constraints = job->document->objects[handle.object].joints[handle.bone].constraints;
    pt_skeleton_update_bone(skeleton, handle.bone);
    if (job->is_held && job->is_held[handle.object][handle.bone]) {
        return;
    }
    for (int i = 0; i < pt_count(constraints); i++) {
        const pt_constraint_target target = resolve_target(job, handle.object, &constraints[i].target);
        pt_constraint_apply(&constraints[i], constraints[i].influence, &target, skeleton, handle.bone);
    }
}

static void set_goal_target(const solve_pass *job, int object, const pt_constraint *constraint,
                            pt_ik_goal *goal)
{
    const pt_constraint_target target = resolve_target(job, object, &constraint->target);
    const pt_constraint_target pole = resolve_target(job, object, &constraint->pole);
    const pt_affine matrix = pt_constraint_target_matrix(&target, constraint->along);
    goal->target.position = matrix.origin;
    goal->target.rotation = pt_affine_decompose(&matrix).rotation;
    goal->pole.position = pt_constraint_target_matrix(&pole, 0).origin;
}

static bool solve_constraints(const solve_pass *job, pt_bone_handle group)
{
    const pt_object *object = &job->document->objects[group.object];
    const int max_goals = pt_joints_constraint_count(object->joints);
    pt_ik_goal *goals = pt_arena_allocate(&job->posed->arena, max_goals, sizeof *goals);
    float *influences = pt_arena_allocate(&job->posed->arena, max_goals, sizeof *influences);
    if (!goals || !influences) {
        return false;
    }
    int count = 0;
    for (int joint = 0; joint < pt_count(object->joints); joint++) {
        const pt_constraint *constraints = object->joints[joint].constraints;
        for (int i = 0; i < pt_count(constraints); i++) {
            pt_ik_goal goal = pt_constraint_goal(object->armature, joint, &constraints[i]);
            if (constraints[i].kind == PT_IK &&
                job->graph.groups[group.object][pt_goal_lowest_bone(object->armature, &goal)] == group.bone) {
                set_goal_target(job, group.object, &constraints[i], &goal);
                goals[count] = goal;
                influences[count++] = constraints[i].influence;
            }
        }
    }
    return pt_ik_solve_with_influences(&job->posed->skeletons[group.object], pt_object_ik_rig(object), goals,
                                       influences, count);
}

/* A solver updates the whole skeleton. That changes nothing in bones that are done, and the other bones are
 * posed later. */
static bool solve_group(const solve_pass *job, pt_bone_handle group)
{
    const pt_object *object = &job->document->objects[group.object];
    const int pins =
        pt_ik_group_of_pins(object->armature, pt_object_ik_rig(object), job->graph.groups[group.object]);
    return solve_constraints(job, group) && (pins != group.bone || solve_pins(job, group.object));
}

static void restore_held_bones(const solve_pass *job, int object)
{
    pt_skeleton *skeleton = &job->posed->skeletons[object];
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        if (job->is_held[object][bone]) {
            skeleton->locals[bone] = job->held[object][bone];
        }
    }
    pt_skeleton_update(skeleton);
}

static pt_status evaluate_graph(solve_pass *job, pt_error *error)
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
        } else if (job->is_held) {
            restore_held_bones(job, step->handle.object);
        }
    }
    return PT_OK;
}

pt_status pt_evaluate_before_contacts(pt_evaluation *evaluation, const pt_document *document, float time,
                                      pt_error *error)
{
    const int count = pt_count(document->objects);
    pt_arena *arena = &evaluation->arena;
    pt_arena_reset(arena);
    evaluation->surface_count = 0;
    evaluation->meshless_count = 0;
    evaluation->pin_iterations = 0;
    evaluation->planted_count = 0;
    evaluation->is_held = NULL;
    pt_block_release(evaluation->solved);
    evaluation->solved = NULL;
    pt_block_release(evaluation->skinned_bindings);
    evaluation->skinned_bindings = NULL;
    evaluation->skeletons = pt_arena_allocate(arena, count, sizeof(pt_skeleton));
    evaluation->unpinned = pt_arena_allocate(arena, count, sizeof(pt_transform *));
    evaluation->unconstrained = pt_arena_allocate(arena, count, sizeof(pt_transform *));

    if (!evaluation->skeletons || !evaluation->unpinned || !evaluation->unconstrained ||
        !animate_objects(evaluation, document, time)) {
        return pt_fail_memory(error);
    }
    solve_pass job = {.posed = evaluation, .document = pt_block_retain(evaluation->document), .time = time};
    bool good = pt_document_drop_inactive_constraints(&job.document);
    const bool needs_graph = pt_graph_is_needed(job.document);
    for (int object = 0; good && object < count; object++) {
        good = prepare_to_solve(&job, object) && (needs_graph || solve_pins(&job, object));
    }
    pt_status status = good ? PT_OK : pt_fail_memory(error);
    if (good && needs_graph) {
        status = evaluate_graph(&job, error);
    }
    evaluation->solved = job.document == evaluation->document ? NULL : pt_block_retain(job.document);
    pt_block_release(job.document);
    return status;
}

bool pt_evaluation_allocate_held_flags(pt_evaluation *evaluation)
{
    if (evaluation->is_held) {
        return true;
    }
    const pt_object *objects = evaluation->document->objects;
    bool **is_held = pt_arena_allocate(&evaluation->arena, pt_count(objects), sizeof *is_held);
    bool good = is_held != NULL;
    for (int object = 0; good && object < pt_count(objects); object++) {
        is_held[object] =
            pt_arena_allocate_zeroed(&evaluation->arena, pt_count(objects[object].joints), sizeof(bool));
        good = is_held[object] != NULL;
    }
    evaluation->is_held = good ? is_held : NULL;
    return good;
}

pt_status pt_evaluate_around_held_bones(pt_evaluation *evaluation, pt_error *error)
{
    const pt_document *document = evaluation->solved ? evaluation->solved : evaluation->document;
    if (!pt_graph_is_needed(document)) {
        return PT_OK;
    }
    solve_pass job = {.posed = evaluation, .document = document, .is_held = evaluation->is_held};
    job.held = pt_arena_allocate(&evaluation->arena, pt_count(document->objects), sizeof(pt_transform *));
    for (int object = 0; job.held && object < pt_count(document->objects); object++) {
        pt_skeleton *skeleton = &evaluation->skeletons[object];
        job.held[object] = pt_skeleton_copy_locals(skeleton, &evaluation->arena);
        if (!job.held[object]) {
            return pt_fail_memory(error);
        }
        skeleton->placement = pt_affine_from_transform(&document->objects[object].placement);
        pt_skeleton_restore(skeleton, evaluation->unpinned[object]);
        pt_skeleton_apply_gaze(skeleton, &document->objects[object]);
        restore_held_bones(&job, object);
    }
    return job.held ? evaluate_graph(&job, error) : pt_fail_memory(error);
}

pt_ik_rig pt_evaluation_ik_rig(const pt_evaluation *evaluation, int object)
{
    const pt_document *document = evaluation->solved ? evaluation->solved : evaluation->document;
    return pt_object_ik_rig(&document->objects[object]);
}
