#include "ops/merge.h"

#include <string.h>

#include "anim/placement_keys.h"
#include "anim/sample.h"
#include "humanoid/neutral_pose.h"
#include "model/action_source.h"
#include "model/joint_targets.h"
#include "model/shot_parts.h"
#include "ops/contacts/conversion.h"
#include "ops/retarget/between_objects.h"
#include "ops/retarget/contact_match.h"
#include "ops/retarget/pins_and_constraints.h"
#include "ops/retarget/reference_match.h"
#include "ops/shot/hand_over_refresh.h"

/* The added actions, from `first` on, may have been renamed. Updates the strips that refer to them. */
static bool rename_strip_sources(const pt_document **document, int first, const pt_document *added)
{
    for (int i = 0; i < pt_count(added->actions); i++) {
        if (!added->actions[i].strips) {
            continue;
        }
        pt_strip *strips = pt_document_edit_strips(document, first + i);
        if (!strips) {
            return false;
        }
        for (int k = 0; k < pt_count(strips); k++) {
            const int source = first + pt_document_action_named(added, strips[k].action);
            pt_text_link_assign(&strips[k].action, (*document)->actions[source].name);
        }
    }
    return true;
}

const char *pt_document_added_action_name(const pt_document *added, int action)
{
    return pt_count(added->actions) == 1 && !added->view_state.given ? added->objects[0].name
                                                                     : added->actions[action].name;
}

static bool append_actions(const pt_document **document, const pt_document *added)
{
    const int count = pt_count(added->actions);
    const int first = pt_count((*document)->actions);
    for (int i = 0; i < count; i++) {
        pt_action *action = pt_document_append_action(document, pt_document_added_action_name(added, i));
        if (!action) {
            return false;
        }
        pt_action_copy_content(action, &added->actions[i]);
    }
    for (int i = 0; i < count; i++) {
        if (added->actions[i].shot) {
            pt_action *actions = pt_document_edit_action(document, 0);
            if (!actions) {
                return false;
            }
            pt_text_link_assign(&actions[first + i].shot, actions[first + pt_shot_lead(added, i)].name);
        }
    }
    return rename_strip_sources(document, first, added);
}

/* Actions of the source's other objects are left alone, and so is a mix if its strips' keys are only
 * converted. */
static pt_status retarget_action(const pt_document **document, int index, pt_retargeter *job, int source,
                                 pt_error *error)
{
    const pt_document *added = job->source.document;
    const bool is_sampled =
        job->by_role || (!job->skips_baking && pt_action_has_pins_or_constraints(added, 0, source));
    if (pt_document_owner_of(added, &added->actions[source]) != 0 ||
        (added->actions[source].strips && !is_sampled)) {
        return PT_OK;
    }
    const pt_curve *curves = NULL;
    if (pt_retargeter_run(job, source, false, &curves, error) != PT_OK) {
        return error->status;
    }
    pt_action *action = pt_document_edit_action(document, index);
    if (!action) {
        pt_block_release(curves);
        return pt_fail_memory(error);
    }
    pt_block_release(action->curves);
    pt_block_release(action->strips);
    action->curves = curves;
    action->strips = NULL;
    return !is_sampled || pt_contacts_retarget(&action->contacts, added->objects[0].armature, job->armature)
               ? PT_OK
               : pt_fail_memory(error);
}

static pt_status merge_actions(const pt_document **document, int object, const pt_document *added,
                               pt_error *error)
{
    const int first = pt_count((*document)->actions);
    if (pt_count(added->actions) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "it has no mesh and no action");
    }
    pt_retargeter job;
    pt_status status =
        pt_retargeter_open(&job, (pt_object_ref){added, 0}, (pt_object_ref){*document, object}, true, error);
    if (status == PT_OK && !append_actions(document, added)) {
        status = pt_fail_memory(error);
    }
    if (status == PT_OK && !job.by_role && !pt_document_has_contacts_on_props(added) &&
        pt_can_copy_pins_and_constraints(&added->objects[0], &(*document)->objects[object])) {
        job.skips_baking = true;
        status = pt_copy_pins_and_constraints(&added->objects[0], document, object, first, error);
    }
    for (int i = 0; status == PT_OK && i < pt_count(added->actions); i++) {
        status = retarget_action(document, first + i, &job, i, error);
    }
    pt_retargeter_release(&job);
    if (status != PT_OK) {
        return status;
    }
    int last = pt_count(added->actions) - 1;
    while (last > 0 && added->actions[last].shot && pt_document_owner_of(added, &added->actions[last]) != 0) {
        last--;
    }
    return pt_document_set_action(document, object, first + last, error);
}

/* Retargets the stored poses of the first object of `added` to the character. */
static pt_status retarget_poses(const pt_document **added, pt_object_ref character, pt_error *error)
{
    for (int i = 0; i < pt_count((*added)->poses); i++) {
        const pt_curve *curves = NULL;
        if (pt_document_owner_of(*added, &(*added)->poses[i]) != 0) {
            continue;
        }
        if (pt_retarget_stored_pose(*added, i, character, &curves, error) != PT_OK) {
            return error->status;
        }
        pt_document *own = pt_document_edit(added);
        pt_action *poses = own ? pt_block_edit(own->poses) : NULL;
        if (!poses) {
            pt_block_release(curves);
            return pt_fail_memory(error);
        }
        own->poses = poses;
        pt_block_release(poses[i].curves);
        poses[i].curves = curves;
    }
    return PT_OK;
}

/* Gives the added objects, from `first` on, names that neither document has. */
static pt_status make_names_unique(const pt_document *document, const pt_document **added, int first,
                                   pt_error *error)
{
    pt_status status = PT_OK;
    for (int i = first; status == PT_OK && i < pt_count((*added)->objects); i++) {
        if (pt_document_object_named(document, (*added)->objects[i].name) != PT_NO_OBJECT) {
            const char *name = pt_document_unused_object_name(document, *added, (*added)->objects[i].name);
            status = name ? pt_document_rename_object(added, i, name, error) : pt_fail_memory(error);
            pt_block_release(name);
        }
    }
    return status;
}

static bool has_pose(const pt_document *document, const char *name)
{
    for (int i = 0; i < pt_count(document->poses); i++) {
        if (strcmp(document->poses[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* The actions from `first` on came from `source`, and `added` is that with its objects renamed. Gives the
 * actions the new names, and adds the stored poses too, unless their names are in use. */
static bool add_owners_and_poses(const pt_document **document, int first, const pt_document *source,
                                 const pt_document *added)
{
    for (int i = 0; i < pt_count(added->actions); i++) {
        pt_action *action = pt_document_edit_action(document, first + i);
        if (!action) {
            return false;
        }
        pt_text_link_assign(&action->object, added->actions[i].object);
        if (action->contacts == source->actions[i].contacts) {
            pt_block_release(action->contacts);
            action->contacts = pt_block_retain(added->actions[i].contacts);
        }
    }
    for (int i = 0; i < pt_count(added->poses); i++) {
        if (has_pose(*document, added->poses[i].name)) {
            continue;
        }
        pt_document *own = pt_document_edit(document);
        pt_action *poses =
            own ? pt_block_resize(own->poses, &pt_actions_type, pt_count(own->poses) + 1) : NULL;
        if (!poses) {
            return false;
        }
        own->poses = poses;
        poses[pt_count(poses) - 1] = added->poses[i];
        pt_block_retain_links(&pt_actions_type, &added->poses[i]);
    }
    return true;
}

/* Multiplies the lengths of the last object, which a parent does for a child. False if memory runs out. */
static bool convert_unit(const pt_document **document, float ratio)
{
    const int index = pt_count((*document)->objects) - 1;
    pt_object *object = pt_document_edit_object(document, index);
    if (!object || ratio == 1) {
        return object != NULL;
    }
    const float factor = object->parent.object ? 1 : ratio;
    const pt_transform before = object->placement;
    object->placement.translation = pt_vec3_scale(before.translation, factor);
    object->placement.scale = pt_vec3_scale(before.scale, factor);
    pt_placement_change change = pt_placement_change_of_object(&before, &object->placement, factor);
    change.unit = ratio;
    return pt_document_change_placement_keys(document, index, &change);
}

/* If `replacement` names an object, the source's first object is left out, and references to it go to that
 * object. An object from a model file plays its last action, and an object from a document keeps its current
 * action. */
static pt_status append_objects(const pt_document **document, const pt_document *source,
                                const char *replacement, pt_error *error)
{
    const int first = replacement != NULL;
    const int first_action = pt_count((*document)->actions) - pt_count(source->actions);
    const pt_document *added = pt_block_retain(source);
    pt_status status = make_names_unique(*document, &added, first, error);
    if (status == PT_OK && replacement) {
        status = pt_document_rename_object(&added, 0, replacement, error);
    }
    if (status == PT_OK && replacement &&
        !pt_retarget_references(
            &added, (*document)->objects[pt_document_object_named(*document, replacement)].armature)) {
        status = pt_fail_memory(error);
    }
    if (status == PT_OK && !(pt_document_claim_actions(document, 0) && pt_document_claim_actions(&added, 0) &&
                             add_owners_and_poses(document, first_action, source, added))) {
        status = pt_fail_memory(error);
    }
    for (int i = first; status == PT_OK && i < pt_count(added->objects); i++) {
        const int action = added->view_state.given ? added->objects[i].action : pt_count(added->actions) - 1;
        pt_object *object = pt_document_append_object_copy(document, &added->objects[i]);
        status = object ? PT_OK : pt_fail_memory(error);
        if (object) {
            object->action = action == PT_NO_ACTION ? PT_NO_ACTION : first_action + action;
            status = pt_object_renumber_actions(object, 0, first_action) &&
                             convert_unit(document, pt_unit_ratio(*document, added))
                         ? PT_OK
                         : pt_fail_memory(error);
        }
    }
    pt_block_release(added);
    return status;
}

pt_status pt_document_add_objects(const pt_document **document, const pt_document *added, pt_error *error)
{
    return append_actions(document, added) ? append_objects(document, added, NULL, error)
                                           : pt_fail_memory(error);
}

/* Whether the first object of `added` has the character's skeleton, and not only its names. */
static pt_status compare_skeletons(pt_object_ref character, const pt_document *added, bool *is_same,
                                   pt_error *error)
{
    pt_retargeter job;
    const pt_status status = pt_retargeter_open(&job, (pt_object_ref){added, 0}, character, true, error);
    *is_same = status == PT_OK && pt_bone_match_is_whole(&job.rigs.match);
    pt_retargeter_release(&job);
    return status == PT_BAD_INPUT ? PT_OK : status;
}

static bool rotates_from_rest(const pt_action *action, const pt_armature *armature)
{
    for (int i = 0; i < pt_count(action->curves); i++) {
        const pt_curve *curve = &action->curves[i];
        const int bone =
            curve->path.property == PT_ROTATION ? pt_armature_find(armature, curve->path.bone) : PT_NO_BONE;
        if (bone != PT_NO_BONE) {
            pt_transform local = armature->bones[bone].rest;
            pt_curve_apply(curve, 0, &local);
            if (pt_quat_angle_between(local.rotation, armature->bones[bone].rest.rotation) >
                (float)pt_radians(30)) {
                return true;
            }
        }
    }
    return false;
}

/* Mixamo's characters come with a take that only holds their rest, with the fingers a little straighter: that
 * is not animation. A take that holds a rest unsuitable for binding is a pose, saved at its own frame. */
static bool is_animated(const pt_document *document)
{
    const pt_armature *armature = document->objects[0].armature;
    for (int i = 0; i < pt_count(document->actions); i++) {
        const pt_action *action = &document->actions[i];
        if (pt_action_moves(action) || rotates_from_rest(action, armature)) {
            return true;
        }
    }
    return pt_count(document->actions) > 0 && pt_armature_is_humanoid(armature) &&
           pt_armature_stance(armature) == PT_STANCE_POSED;
}

pt_status pt_document_merge(const pt_document **document, int object, const pt_document *added,
                            pt_error *error)
{
    bool gives_actions = pt_count(added->objects[0].bindings) == 0 && pt_count(added->objects) == 1;
    if (!gives_actions && is_animated(added) &&
        compare_skeletons((pt_object_ref){*document, object}, added, &gives_actions, error) != PT_OK) {
        return error->status;
    }
    if (!gives_actions) {
        return pt_document_add_objects(document, added, error);
    }
    const pt_document *retargeted = pt_block_retain(added);
    const bool is_done =
        merge_actions(document, object, added, error) == PT_OK &&
        retarget_poses(&retargeted, (pt_object_ref){*document, object}, error) == PT_OK &&
        append_objects(document, retargeted, (*document)->objects[object].name, error) == PT_OK;
    pt_block_release(retargeted);
    if (!is_done ||
        pt_document_switch_action(document, object, (*document)->objects[object].action, error) != PT_OK) {
        return error->status;
    }
    return pt_hand_overs_refresh(document, NULL, INFINITY, error);
}
