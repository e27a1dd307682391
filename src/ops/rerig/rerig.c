/* Installs an edited armature in its objects, and remaps their poses and everything that names its bones. */
#include "ops/rerig/rerig.h"

#include "anim/placement_keys.h"
#include "ops/rerig/replace_armature.h"
#include "ops/rerig/rerig_job.h"
#include "rig/limb.h"

static void note_lost(const pt_rerig_job *job, const pt_constraint *constraint, const pt_bone *owner)
{
    pt_buffer *names = &job->report->names;
    pt_buffer_printf(names, "%s%s of %s", names->size ? ", " : "", constraint->name, owner->name);
}

/* The new length of an old bone's IK chain, which keeps its top joint if that is still an ancestor. */
static int remap_chain(const pt_rerig_job *job, int bone, int chain)
{
    if (chain == 0) {
        return 0;
    }
    const pt_armature *after = job->change.after;
    const int joint = job->change.remaps[bone].bone;
    const int longest = pt_chain_longest(after, joint);
    const int base = pt_joint_ancestor(job->edit->before, bone, chain + 1);
    const int top = pt_joint_ancestor(job->edit->before, bone, chain);
    const bool keeps_top = top != PT_NO_BONE && !job->edit->bones[top].deleted;
    const int old_mark = keeps_top ? top : base;
    const int mark = old_mark == PT_NO_BONE ? PT_NO_BONE : job->change.remaps[old_mark].bone;
    if (mark == PT_NO_BONE || mark == joint || !pt_armature_is_above(after, mark, joint)) {
        return pt_min(chain, longest);
    }
    return pt_max(longest - pt_chain_longest(after, mark) - !keeps_top, 1);
}

/* A new block. NULL if memory runs out. */
static pt_joint_settings *remap_joints(const pt_rerig_job *job, const pt_joint_settings *old)
{
    pt_joint_settings *joints = pt_joint_settings_create(pt_count(job->change.after->bones));
    for (int bone = 0; joints && bone < pt_count(old); bone++) {
        const pt_bone_remap *remap = &job->change.remaps[bone];
        if (remap->bone == PT_NO_BONE) {
            job->report->lost_constraints += pt_count(old[bone].constraints);
            for (int i = 0; i < pt_count(old[bone].constraints); i++) {
                note_lost(job, &old[bone].constraints[i], &job->edit->before->bones[bone]);
            }
            continue;
        }
        pt_joint_settings *settings = &joints[remap->bone];
        *settings = old[bone];
        pt_block_retain_links(&pt_joint_settings_type, settings);
        pt_rest_conversion_apply_to_limits(&remap->conversion, &settings->limits);
        settings->chain = remap_chain(job, bone, old[bone].chain);
        if (!pt_rerig_springs(job, bone, joints)) {
            pt_block_release(joints);
            return NULL;
        }
    }
    return joints;
}

static bool remap_action_targets(const pt_rerig_job *job, const pt_action_targets *old, pt_object *object)
{
    pt_joint_target *joints = pt_block_create(&pt_joint_targets_type, pt_count(job->change.after->bones));
    for (int bone = 0; joints && bone < pt_count(old->joints); bone++) {
        const pt_bone_remap *remap = &job->change.remaps[bone];
        if (remap->bone != PT_NO_BONE) {
            joints[remap->bone] = old->joints[bone];
            pt_rest_conversion_apply_to_target(&remap->conversion, &joints[remap->bone]);
        }
    }
    const bool good = joints && pt_targets_set_action(&object->targets, old->action, joints);
    pt_block_release(joints);
    return good;
}

static bool remap_targets(const pt_rerig_job *job, pt_object *object)
{
    const pt_action_targets *old = pt_block_retain(object->targets);
    bool good = true;
    for (int i = 0; good && i < pt_count(old); i++) {
        good = remap_action_targets(job, &old[i], object);
    }
    pt_block_release(old);
    return good;
}

static pt_status install(const pt_rerig_job *job, int index, const pt_binding *bindings)
{
    pt_object *object = pt_document_edit_object(job->document, index);
    const bool good = object && remap_targets(job, object) && pt_rerig_curves(job, &object->edits);
    const pt_joint_settings *joints = good ? remap_joints(job, object->joints) : NULL;
    if (!joints) {
        return pt_fail_memory(job->error);
    }
    pt_block_release(object->armature);
    pt_block_release(object->joints);
    pt_block_release(object->bindings);
    object->armature = pt_block_retain(job->change.after);
    object->joints = joints;
    object->bindings = pt_block_retain(bindings);
    return PT_OK;
}

/* The edit's bone that an object's reference named; PT_NO_BONE if the reference is in another armature. */
static int referenced_bone(const pt_rerig_job *job, int holder, const pt_bone_reference *reference)
{
    pt_bone_handle handle;
    return pt_document_resolve(job->old, holder, reference, &handle) &&
                   pt_rerig_job_affects(job, handle.object)
               ? handle.bone
               : PT_NO_BONE;
}

static void rename_reference(const pt_rerig_job *job, pt_bone_reference *reference, int bone)
{
    pt_bone_reference_assign(reference,
                             &(pt_bone_reference){reference->object, pt_rerig_job_new_name(job, bone)});
}

/* The piece of a subdivided bone that contains the point `along`, which is converted to that piece. */
static int piece_at(const pt_rig_edit *edit, int bone, float *along)
{
    int pieces = 1;
    for (int piece = bone; edit->bones[piece].next_piece; piece = edit->bones[piece].next_piece) {
        pieces++;
    }
    const int before = pt_min((int)(*along * (float)pieces), pieces - 1);
    *along = *along * (float)pieces - (float)before;
    for (int i = 0; i < before; i++) {
        bone = edit->bones[bone].next_piece;
    }
    return bone;
}

/* False if the constraint's target is deleted. A deleted pole is only removed. */
static bool remap_constraint(const pt_rerig_job *job, int holder, pt_constraint *constraint)
{
    const int target = referenced_bone(job, holder, &constraint->target);
    const int pole = referenced_bone(job, holder, &constraint->pole);
    if (pole != PT_NO_BONE && job->edit->bones[pole].deleted) {
        pt_bone_reference_release(&constraint->pole);
        job->report->lost_poles++;
    } else if (pole != PT_NO_BONE) {
        rename_reference(job, &constraint->pole, pole);
    }
    if (target == PT_NO_BONE || job->edit->bones[target].deleted) {
        return target == PT_NO_BONE;
    }
    rename_reference(job, &constraint->target, piece_at(job->edit, target, &constraint->along));
    if (constraint->kind == PT_CHILD_OF && job->change.remaps[target].displaced) {
        const pt_affine between = pt_rig_change_between(&job->change, target, target);
        constraint->inverse = pt_affine_mul(&between, &constraint->inverse);
    }
    return true;
}

static int old_bone_of(const pt_rerig_job *job, int bone)
{
    int old = 0;
    while (job->change.remaps[old].bone != bone) {
        old++;
    }
    return old;
}

static bool remap_constraints(const pt_rerig_job *job, pt_bone_handle owner)
{
    for (int i = pt_count((*job->document)->objects[owner.object].joints[owner.bone].constraints) - 1; i >= 0;
         i--) {
        pt_constraint *constraints = pt_document_edit_constraints(job->document, owner);
        if (!constraints) {
            return false;
        }
        if (pt_rerig_job_affects(job, owner.object)) {
            constraints[i].chain = remap_chain(job, old_bone_of(job, owner.bone), constraints[i].chain);
        }
        const int poles = job->report->lost_poles;
        const bool stays = remap_constraint(job, owner.object, &constraints[i]);
        if (!stays || job->report->lost_poles > poles) {
            note_lost(job, &constraints[i],
                      &(*job->document)->objects[owner.object].armature->bones[owner.bone]);
        }
        if (!stays) {
            job->report->lost_constraints++;
            if (!pt_document_remove_constraint(job->document, owner, i)) {
                return false;
            }
        }
    }
    return true;
}

/* An object that is parented to a bone stays in place, as a mesh does. */
static bool remap_parent(const pt_rerig_job *job, int index)
{
    const pt_bone_reference *parent = &job->old->objects[index].parent;
    const int bone = parent->object ? referenced_bone(job, index, parent) : PT_NO_BONE;
    if (bone == PT_NO_BONE) {
        return true;
    }
    pt_object *object = pt_document_edit_object(job->document, index);
    if (!object) {
        return false;
    }
    const int holder = job->edit->bones[bone].deleted ? pt_rig_edit_parent_joint(job->edit, bone) : bone;
    rename_reference(job, &object->parent, holder);
    if (holder != bone || job->change.remaps[bone].displaced) {
        const pt_affine between = pt_rig_change_between(&job->change, bone, holder);
        const pt_affine old = pt_affine_from_transform(&object->placement);
        const pt_affine placement = pt_affine_mul(&between, &old);
        const pt_transform before = object->placement;
        object->placement = pt_affine_decompose_like(&placement, before.scale);
        const pt_placement_change change =
            pt_placement_change_of_space(&between, &before, &object->placement);
        return pt_document_change_placement_keys(job->document, index, &change);
    }
    return true;
}

static pt_status remap_object(const pt_rerig_job *job, int object, const pt_binding *bindings)
{
    if (pt_rerig_job_affects(job, object) && install(job, object, bindings) != PT_OK) {
        return job->error->status;
    }
    bool good = remap_parent(job, object);
    for (int bone = 0; good && bone < pt_count((*job->document)->objects[object].joints); bone++) {
        good = remap_constraints(job, (pt_bone_handle){object, bone});
    }
    return good ? PT_OK : pt_fail_memory(job->error);
}

static pt_status remap_document(const pt_rerig_job *job, int object)
{
    const pt_binding *bindings = NULL;
    pt_status status = pt_rerig_bindings(job, job->old->objects[object].bindings, &bindings);
    if (status == PT_OK) {
        status = pt_armature_infer_after_edit(job->change.after, bindings, &job->change.known, job->error);
    }
    for (int i = 0; status == PT_OK && i < pt_count(job->old->objects); i++) {
        status = remap_object(job, i, bindings);
    }
    pt_block_release(bindings);
    return status == PT_OK ? pt_rerig_actions(job) : status;
}

pt_status pt_document_rerig(const pt_document **document, int object, pt_rig_edit *edit,
                            pt_rerig_report *report, pt_error *error)
{
    const int old_count = pt_count(edit->before->bones);
    pt_arena scratch = {0};
    pt_rerig_job job = {
        .old = pt_block_retain(*document),
        .document = document,
        .edit = edit,
        .mesh_nodes = pt_arena_allocate(&scratch, old_count, sizeof(int)),
        .report = report,
        .error = error,
    };
    for (int bone = 0; job.mesh_nodes && bone < old_count; bone++) {
        job.mesh_nodes[bone] = PT_NO_BONE;
    }
    pt_status status = job.mesh_nodes ? pt_rerig_add_mesh_nodes(&job, edit, job.old->objects[object].bindings)
                                      : pt_fail_memory(error);
    if (status == PT_OK) {
        status = pt_rig_edit_finish(edit, &scratch, &job.change, error);
    }
    if (status == PT_OK) {
        status = remap_document(&job, object);
    }
    pt_block_release(job.change.after);
    pt_block_release(job.old);
    pt_arena_release(&scratch);
    return status;
}

pt_status pt_document_rerig_unreported(const pt_document **document, int object, pt_rig_edit *edit,
                                       pt_error *error)
{
    pt_rerig_report report = {0};
    const pt_status status = pt_document_rerig(document, object, edit, &report, error);
    pt_buffer_release(&report.names);
    return status;
}
