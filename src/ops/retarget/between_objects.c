#include "ops/retarget/between_objects.h"

#include "anim/curve_edit.h"
#include "eval/assign_actions.h"

/* Whether the pose keys the source bone that drives the target of a retargeted curve. */
static bool is_posed_bone(const pt_retargeter *job, const pt_curve *pose, const pt_curve *result)
{
    const pt_bone_match *match = &job->rigs.match;
    const int bone = pt_armature_find(match->ours, result->path.bone);
    if (bone == PT_NO_BONE || !pt_property_is_transform(result->path.property)) {
        return true;
    }
    pt_role role = job->by_role ? match->ours->bones[bone].role : PT_ROLE_NONE;
    role = role == PT_ROLE_NONE || pt_humanoid_has(&job->from, role) ? role : job->from.bones[role].above;
    const int theirs = role == PT_ROLE_NONE ? match->their_twin[bone] : job->from.bones[role].joint;
    return theirs == PT_NO_BONE ||
           pt_curves_find(pose, pt_bone_path(match->theirs->bones[theirs].name, PT_ROTATION)) ||
           pt_curves_find(pose, pt_bone_path(match->theirs->bones[theirs].name, result->path.property));
}

/* Replaces the block by the curves of the bones that the pose keys. False if memory runs out. */
static bool keep_posed_bones(const pt_retargeter *job, const pt_curve *pose, const pt_curve **curves)
{
    pt_curve *kept = pt_block_create(&pt_curves_type, pt_count(*curves));
    int count = 0;
    for (int i = 0; kept && i < pt_count(*curves); i++) {
        if (is_posed_bone(job, pose, &(*curves)[i])) {
            kept[count++] = pt_curve_retain(&(*curves)[i]);
        }
    }
    pt_block_release(*curves);
    *curves = kept ? pt_block_resize(kept, &pt_curves_type, count) : NULL;
    return kept != NULL;
}

/* Retargets one of the source's actions, which with `is_pose` holds a stored pose. */
static pt_status retarget(pt_object_ref source, int action, bool is_pose, pt_object_ref character,
                          const pt_curve **curves, pt_error *error)
{
    pt_retargeter job;
    pt_status status = pt_retargeter_open(&job, source, character, true, error);
    if (status == PT_OK) {
        job.skips_baking = is_pose;
        status = pt_retargeter_run(&job, action, false, curves, error);
    }
    if (status == PT_OK && is_pose &&
        !keep_posed_bones(&job, source.document->actions[action].curves, curves)) {
        status = pt_fail_memory(error);
    }
    if (status == PT_BAD_INPUT) {
        pt_error_locate(error, "\"%s\" is for %s", source.document->actions[action].name,
                        source.document->objects[source.object].name);
    }
    pt_retargeter_release(&job);
    return status;
}

pt_status pt_retarget_stored_pose(const pt_document *source, int pose, pt_object_ref character,
                                  const pt_curve **curves, pt_error *error)
{
    const pt_action *stored = &source->poses[pose];
    const int owner = pt_document_owner_of(source, stored);
    if (source == character.document && pt_action_fits(source, stored, character.object)) {
        *curves = pt_block_retain(stored->curves);
        return PT_OK;
    }

    /* The pose is played as an action in a copy of the document. */
    const pt_document *copy = pt_block_retain(source);
    pt_action *played = pt_document_append_action(&copy, stored->name);
    if (played) {
        played->curves = pt_block_retain(stored->curves);
    }
    const pt_status status = played ? retarget((pt_object_ref){copy, owner}, pt_count(source->actions), true,
                                               character, curves, error)
                                    : pt_fail_memory(error);
    pt_block_release(copy);
    const pt_armature *ours = character.document->objects[character.object].armature;
    if (status == PT_BAD_INPUT && pt_action_bound_curves(source->actions, stored, ours) == 0) {
        *curves = pt_block_retain(stored->curves);
        return PT_OK;
    }
    return status;
}

pt_status pt_retarget_own_action(const pt_document *document, int action, int object, const pt_curve **curves,
                                 pt_error *error)
{
    const pt_object_ref owner = {document, pt_document_owner_of(document, &document->actions[action])};
    return retarget(owner, action, false, (pt_object_ref){document, object}, curves, error);
}
