/* Remaps actions and stored poses to an edited armature. Curves are bound by name, so some actions may be
 * meant for another armature that has the same names. */
#include <string.h>

#include "anim/curve_edit.h"
#include "model/action_source.h"
#include "model/joint_targets.h"
#include "ops/rerig/rerig_job.h"

static bool plays(const pt_document *document, int object, const pt_action *action)
{
    const pt_action *current = pt_document_action_of(document, object);
    bool found = current == action;
    for (int i = 0; current && i < pt_count(current->strips); i++) {
        found |= strcmp(current->strips[i].action, action->name) == 0;
    }
    return found;
}

/* Whether an action of the old document is played by an object with the armature, or else owned by one. */
static bool is_for_the_armature(const pt_rerig_job *job, const pt_action *action, bool can_play)
{
    for (int object = 0; can_play && object < pt_count(job->old->objects); object++) {
        if (pt_rerig_job_affects(job, object) && plays(job->old, object, action)) {
            return true;
        }
    }
    return pt_rerig_job_affects(job, pt_document_owner_of(job->old, action));
}

/* A name that matched no bone, and is now a renamed bone's, becomes that bone's old name, so that it still
 * matches nothing. */
static const char *remap_unbound_name(const pt_rerig_job *job, const char *name)
{
    const int bone = pt_armature_find(job->change.after, name);
    for (int old = 0; bone != PT_NO_BONE && old < pt_count(job->edit->before->bones); old++) {
        if (job->change.remaps[old].bone == bone) {
            return job->edit->before->bones[old].name;
        }
    }
    return name;
}

/* What becomes of one curve. */
typedef struct curve_remap {
    const char *target; /* NULL if the curve is dropped */
    const pt_rest_conversion *conversion;
} curve_remap;

static curve_remap remap_curve(const pt_rerig_job *job, const pt_curve *curve)
{
    const int bone = pt_armature_find(job->edit->before, curve->path.bone);
    if (bone == PT_NO_BONE) {
        return (curve_remap){remap_unbound_name(job, curve->path.bone), NULL};
    }
    const bool moves_to_mesh_node =
        pt_properties[curve->path.property].owner == PT_OWNER_MESH && job->mesh_nodes[bone] != PT_NO_BONE;
    const pt_rest_conversion *conversion = &job->change.remaps[bone].conversion;
    return (curve_remap){pt_rerig_job_new_name(job, moves_to_mesh_node ? job->mesh_nodes[bone] : bone),
                         conversion->needed && pt_property_is_transform(curve->path.property) ? conversion
                                                                                              : NULL};
}

bool pt_rerig_curves(const pt_rerig_job *job, const pt_curve **link)
{
    for (int i = pt_count(*link) - 1; i >= 0; i--) {
        if (!(*link)[i].path.bone) {
            continue;
        }
        const curve_remap next = remap_curve(job, &(*link)[i]);
        if (next.target && !next.conversion && strcmp(next.target, (*link)[i].path.bone) == 0) {
            continue;
        }
        pt_curve *curves = next.target ? pt_block_edit(*link) : pt_block_remove(*link, i);
        if (!curves) {
            return false;
        }
        *link = curves;
        if (next.target) {
            pt_text_link_assign(&curves[i].path.bone, next.target);
        }
        if (next.target && next.conversion && !pt_curve_convert(&curves[i], next.conversion)) {
            return false;
        }
    }
    return true;
}

static bool remap_curves(const pt_rerig_job *job, pt_action *action)
{
    const int count = pt_count(action->curves);
    if (!pt_rerig_curves(job, &action->curves)) {
        return false;
    }
    if (count > pt_count(action->curves)) {
        pt_rerig_report *report = job->report;
        report->lost_curves += count - pt_count(action->curves);
        report->changed_actions++;
        pt_buffer_printf(&report->names, "%s%s", report->names.size ? ", " : "", action->name);
    }
    return true;
}

/* False if the bone is deleted. */
static bool remap_name(const pt_rerig_job *job, const char **name)
{
    const int bone = pt_armature_find(job->edit->before, *name);
    const char *new_name =
        bone == PT_NO_BONE ? remap_unbound_name(job, *name) : pt_rerig_job_new_name(job, bone);
    if (new_name) {
        pt_text_link_assign(name, new_name);
    }
    return new_name != NULL;
}

/* For an action of the edited armature. */
static bool remap_contact(const void *context, pt_contact *contact)
{
    return remap_name(context, &contact->bone) &&
           (contact->on.object || !contact->on.bone || remap_name(context, &contact->on.bone));
}

/* For any action, which may have a contact on an object with the edited armature. */
static bool remap_carrier(const void *context, pt_contact *contact)
{
    const pt_rerig_job *job = context;
    const int carrier =
        contact->on.object ? pt_document_object_named(job->old, contact->on.object) : PT_NO_OBJECT;
    return carrier == PT_NO_OBJECT || !contact->on.bone || !pt_rerig_job_affects(job, carrier) ||
           remap_name(job, &contact->on.bone);
}

static bool remap_carriers(const pt_rerig_job *job)
{
    for (int i = 0; i < pt_count((*job->document)->actions); i++) {
        if ((*job->document)->actions[i].contacts) {
            pt_action *action = pt_document_edit_action(job->document, i);
            if (!action || !pt_contacts_map(&action->contacts, remap_carrier, job)) {
                return false;
            }
        }
    }
    return true;
}

static bool add_to_mask(const pt_bone_mask **mask, const char *bone, bool alone)
{
    pt_bone_mask *grown = pt_block_resize(*mask, &pt_bone_mask_type, pt_count(*mask) + 1);
    if (grown) {
        grown[pt_count(grown) - 1] = (pt_bone_mask){pt_block_retain(bone), alone};
        *mask = grown;
    }
    return grown != NULL;
}

/* A deleted bone's children replace it in the mask. Its name stays too, since an empty mask means the whole
 * armature. */
static bool remap_mask_entry(const pt_rerig_job *job, const pt_bone_mask *entry, const pt_bone_mask **mask)
{
    const pt_armature *before = job->edit->before;
    const int bone = pt_armature_find(before, entry->bone);
    const char *name =
        bone == PT_NO_BONE ? remap_unbound_name(job, entry->bone) : pt_rerig_job_new_name(job, bone);
    bool good = add_to_mask(mask, name ? name : entry->bone, entry->alone);
    for (int below = bone + 1; good && !name && !entry->alone && below < pt_count(before->bones); below++) {
        const bool is_orphan = pt_rerig_job_new_name(job, below) &&
                               pt_armature_is_above(before, bone, below) &&
                               !pt_rerig_job_new_name(job, before->bones[below].parent);
        good = !is_orphan || add_to_mask(mask, pt_rerig_job_new_name(job, below), false);
    }
    return good;
}

static bool remap_strips(const pt_rerig_job *job, const pt_strip **link)
{
    pt_strip *strips = pt_block_edit(*link);
    *link = strips ? strips : *link;
    bool good = strips != NULL;
    for (int i = 0; good && i < pt_count(strips); i++) {
        const pt_bone_mask *old = strips[i].mask;
        strips[i].mask = NULL;
        for (int k = 0; good && k < pt_count(old); k++) {
            good = remap_mask_entry(job, &old[k], &strips[i].mask);
        }
        pt_block_release(old);
    }
    return good;
}

/* Appends a copy of an action of the old document, once, and returns the copy's index; -1 if memory runs
 * out. */
static int copy_original(const pt_rerig_job *job, int action, int object, int *copies)
{
    if (!copies[action]) {
        const pt_action *old = &job->old->actions[action];
        pt_action *copy = pt_document_append_action(job->document, old->name);
        if (!copy) {
            return -1;
        }
        pt_action_copy_content(copy, old);
        copy->object = pt_block_retain(job->old->objects[object].name);
        copies[action] = pt_count((*job->document)->actions) - 1;
        job->report->copied_actions++;
    }
    return copies[action];
}

/* The copy of an action gets the pins and constraints that the object has for the original. */
static bool copy_scope(const pt_rerig_job *job, int index, int action, int copy)
{
    if (action == copy) {
        return true;
    }
    pt_object *object = pt_document_edit_object(job->document, index);
    return object && pt_object_copy_scope(object, action, copy);
}

static bool copy_strip_sources(const pt_rerig_job *job, int object, int copy, const bool *changed,
                               int *copies)
{
    const int mix = job->old->objects[object].action;
    const pt_strip *old = job->old->actions[mix].strips;
    for (int i = 0; i < pt_count(old); i++) {
        const int source = pt_document_action_named(job->old, old[i].action);
        const int kept = changed[source] ? copy_original(job, source, object, copies) : source;
        pt_strip *strips = kept >= 0 && copy_scope(job, object, source, kept)
                               ? pt_document_edit_strips(job->document, copy)
                               : NULL;
        if (!strips) {
            return false;
        }
        pt_text_link_assign(&strips[i].action, (*job->document)->actions[kept].name);
    }
    return true;
}

/* An object with another armature switches to unchanged copies of the actions that it played. */
static bool copy_played_action(const pt_rerig_job *job, int object, const bool *changed, int *copies)
{
    const int action = job->old->objects[object].action;
    if (pt_rerig_job_affects(job, object) || action == PT_NO_ACTION) {
        return true;
    }
    const int kept = changed[action] ? copy_original(job, action, object, copies) : action;
    return kept >= 0 && copy_strip_sources(job, object, kept, changed, copies) &&
           copy_scope(job, object, action, kept) &&
           pt_document_set_action(job->document, object, kept, job->error) == PT_OK;
}

/* A remapped action that belonged to an object with another armature passes to an edited object, and its old
 * owner gets an unchanged copy. */
static bool copy_for_owners(const pt_rerig_job *job, const bool *changed, int *copies)
{
    int new_owner = 0;
    while (!pt_rerig_job_affects(job, new_owner)) {
        new_owner++;
    }
    for (int i = 0; i < pt_count(job->old->actions); i++) {
        const int owner = pt_document_owner_of(job->old, &job->old->actions[i]);
        if (!changed[i] || pt_rerig_job_affects(job, owner)) {
            continue;
        }
        const int copy = copy_original(job, i, owner, copies);
        pt_action *action =
            copy >= 0 && copy_scope(job, owner, i, copy) ? pt_document_edit_action(job->document, i) : NULL;
        if (!action) {
            return false;
        }
        pt_text_link_assign(&action->object, job->old->objects[new_owner].name);
    }
    return true;
}

static bool remap_actions(const pt_rerig_job *job, bool *changed)
{
    for (int i = 0; i < pt_count(job->old->actions); i++) {
        if (!is_for_the_armature(job, &job->old->actions[i], true)) {
            continue;
        }
        pt_action *action = pt_document_edit_action(job->document, i);
        if (!action || !remap_curves(job, action) ||
            !pt_contacts_map(&action->contacts, remap_contact, job) ||
            (action->strips && !remap_strips(job, &action->strips))) {
            return false;
        }
        changed[i] = action->strips || action->curves != job->old->actions[i].curves;
    }
    return true;
}

static bool remap_poses(const pt_rerig_job *job)
{
    for (int i = 0; i < pt_count(job->old->poses); i++) {
        if (!is_for_the_armature(job, &job->old->poses[i], false)) {
            continue;
        }
        pt_document *document = pt_document_edit(job->document);
        pt_action *poses = document ? pt_block_edit(document->poses) : NULL;
        if (!poses) {
            return false;
        }
        document->poses = poses;
        if (!remap_curves(job, &poses[i])) {
            return false;
        }
    }
    return true;
}

pt_status pt_rerig_actions(const pt_rerig_job *job)
{
    pt_arena scratch = {0};
    bool *changed = pt_arena_allocate_zeroed(&scratch, pt_count(job->old->actions), sizeof *changed);
    int *copies = pt_arena_allocate_zeroed(&scratch, pt_count(job->old->actions), sizeof *copies);
    bool good = changed && copies && remap_actions(job, changed) && remap_poses(job) &&
                copy_for_owners(job, changed, copies);
    for (int object = 0; good && object < pt_count(job->old->objects); object++) {
        good = copy_played_action(job, object, changed, copies);
    }
    pt_arena_release(&scratch);
    return good && remap_carriers(job) ? PT_OK : pt_fail_memory(job->error);
}
