#include "eval/assign_actions.h"

#include <stdlib.h>

#include "eval/action_scope.h"
#include "model/shot_parts.h"

static const float REST_TOLERANCE = 1e-3F; /* radians, or a fraction of a length */

static bool rests_match(const pt_transform *a, const pt_transform *b, float size)
{
    return pt_vec3_distance(a->translation, b->translation) <= REST_TOLERANCE * size &&
           pt_quat_angle_between(a->rotation, b->rotation) <= REST_TOLERANCE &&
           pt_vec3_distance(a->scale, b->scale) <= REST_TOLERANCE * pt_vec3_length(a->scale);
}

/* Whether two bones have matching rests, both in their parents' spaces and in their armatures'. */
static bool bone_fits(const pt_armature *ours, int bone, const pt_armature *theirs, int twin)
{
    const pt_affine matrices[] = {pt_armature_rest_of(ours, bone), pt_armature_rest_of(theirs, twin)};
    const pt_transform in_armature[] = {pt_affine_decompose(&matrices[0]), pt_affine_decompose(&matrices[1])};
    const pt_transform *local = &ours->bones[bone].rest;
    return rests_match(local, &theirs->bones[twin].rest,
                       pt_vec3_length(local->translation) + REST_TOLERANCE) &&
           rests_match(&in_armature[0], &in_armature[1],
                       pt_vec3_length(in_armature[0].translation) + REST_TOLERANCE);
}

static bool curves_fit(const pt_curve *curves, const pt_armature *ours, const pt_armature *theirs)
{
    bool fit = true;
    for (int i = 0; fit && i < pt_count(curves); i++) {
        const int bone = pt_armature_find(ours, curves[i].path.bone);
        const int twin = pt_armature_find(theirs, curves[i].path.bone);
        fit = bone == PT_NO_BONE || twin == PT_NO_BONE ||
              !pt_property_is_transform(curves[i].path.property) || bone_fits(ours, bone, theirs, twin);
    }
    return fit;
}

bool pt_action_fits(const pt_document *document, const pt_action *action, int object)
{
    const pt_armature *ours = document->objects[object].armature;
    const pt_armature *theirs = document->objects[pt_document_owner_of(document, action)].armature;
    bool fits = ours == theirs || curves_fit(action->curves, ours, theirs);
    for (int i = 0; fits && ours != theirs && i < pt_count(action->strips); i++) {
        fits = curves_fit(pt_strip_curves(document->actions, &action->strips[i]), ours, theirs);
    }
    return fits;
}

pt_status pt_document_play(const pt_document **document, int object, int action, pt_error *error)
{
    const pt_action *chosen = &(*document)->actions[action];
    if (chosen->shot || pt_shot_part_of(*document, action, object) != PT_NO_ACTION) {
        return pt_document_switch_action(document, pt_document_owner_of(*document, chosen), action, error);
    }
    const int own =
        pt_action_bound_curves((*document)->actions, chosen, (*document)->objects[object].armature);
    int most_bound = 2 * own;
    for (int other = 0; other < pt_count((*document)->objects); other++) {
        const int bound =
            pt_action_bound_curves((*document)->actions, chosen, (*document)->objects[other].armature);
        object = bound > most_bound ? other : object;
        most_bound = pt_max(bound, most_bound);
    }
    if (!pt_action_fits(*document, chosen, object) ||
        (most_bound == 0 && pt_action_needs_no_bones((*document)->actions, chosen) &&
         !pt_document_action_is_for(*document, action, object))) {
        object = pt_document_owner_of(*document, chosen);
    }
    if (most_bound == 0 && pt_count(chosen->curves) > 0 &&
        !pt_action_needs_no_bones((*document)->actions, chosen)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "action \"%s\" moves no bone that is here: it names \"%s\" and the like", chosen->name,
                       chosen->curves[0].path.bone);
    }
    return pt_document_switch_action(document, object, action, error);
}

pt_status pt_document_choose_action(const pt_document **document, int object, int action, pt_error *error)
{
    const bool had_none = (*document)->objects[object].action == PT_NO_ACTION;
    if (pt_document_play(document, object, action, error) != PT_OK) {
        return error->status;
    }
    return !had_none || pt_document_adopt_unassigned(document, object) ? PT_OK : pt_fail_memory(error);
}

/* The action, if the object has a bone of it, or owns it and it needs none. Otherwise PT_NO_ACTION. */
static int if_bound(const pt_document *document, int object, int action)
{
    if (action == PT_NO_ACTION) {
        return PT_NO_ACTION;
    }
    const pt_action *own = &document->actions[action];
    const bool bound =
        pt_action_bound_curves(document->actions, own, document->objects[object].armature) > 0 ||
        (pt_action_needs_no_bones(document->actions, own) && pt_document_owner_of(document, own) == object);
    return bound ? action : PT_NO_ACTION;
}

/* if_bound, provided that the object also plays the action or its keys fit. */
static int if_fitting(const pt_document *document, int object, int action)
{
    const int bound = if_bound(document, object, action);
    const bool fits = bound != PT_NO_ACTION && (document->objects[object].action == action ||
                                                pt_action_fits(document, &document->actions[action], object));
    return fits ? action : PT_NO_ACTION;
}

/* Releases the document, and returns a copy in which the object plays this action. NULL if memory runs
 * out. */
static const pt_document *assign_to_object(const pt_document *document, int object, int action)
{
    if (action == PT_NO_ACTION && document->objects[object].action == PT_NO_ACTION) {
        return document;
    }
    const pt_document *assigned = pt_document_without_edits(document, object);
    pt_block_release(document);
    pt_error error;
    if (!assigned || pt_document_set_action(&assigned, object, action, &error) != PT_OK) {
        pt_block_release(assigned);
        return NULL;
    }
    return assigned;
}

/* A shot with parts was made for particular objects, so no other object plays its lead. */
static int action_in_shot(const pt_document *document, int object, int lead)
{
    if (!pt_shot_has_parts(document, lead)) {
        return if_fitting(document, object, lead);
    }
    const bool leads = document->objects[object].action == lead ||
                       (pt_document_player_of(document, lead) == PT_NO_OBJECT &&
                        pt_document_owner_of(document, &document->actions[lead]) == object);
    return if_bound(document, object, leads ? lead : pt_shot_part_of(document, lead, object));
}

const pt_document *pt_assign_action(const pt_document *document, int action)
{
    const pt_document *assigned = pt_block_retain(document);
    for (int object = 0; assigned && object < pt_count(document->objects); object++) {
        assigned = assign_to_object(assigned, object, action_in_shot(document, object, action));
    }
    return assigned;
}

const pt_document *pt_assign_current_actions(const pt_document *document)
{
    const pt_document *assigned = pt_block_retain(document);
    for (int object = 0; assigned && object < pt_count(document->objects); object++) {
        assigned =
            assign_to_object(assigned, object, if_bound(document, object, document->objects[object].action));
    }
    return assigned;
}

bool pt_objects_play_different_actions(const pt_document *document)
{
    const pt_object *objects = document->objects;
    int played = PT_NO_ACTION;
    for (int object = 0; played == PT_NO_ACTION && object < pt_count(objects); object++) {
        played = pt_shot_lead(document, if_bound(document, object, objects[object].action));
    }
    bool mixed = false;
    for (int object = 0; object < pt_count(objects); object++) {
        mixed |=
            if_bound(document, object, objects[object].action) != action_in_shot(document, object, played);
    }
    return mixed;
}

/* A breadth-first search for the objects that one object depends on. */
typedef struct dependency_search {
    const pt_document *document;
    bool *found;
    int *order; /* in which they were found */
    int count;
} dependency_search;

static void visit(dependency_search *job, int holder, const pt_bone_reference *reference)
{
    pt_bone_handle handle;
    if (pt_document_resolve(job->document, holder, reference, &handle) && !job->found[handle.object]) {
        job->found[handle.object] = true;
        job->order[job->count++] = handle.object;
    }
}

/* What the contacts of the object's action and its strips are on. */
static void visit_carriers(dependency_search *job, int holder)
{
    const pt_action *actions = job->document->actions;
    const pt_action *action = pt_document_action_of(job->document, holder);
    for (int strip = -1; action && strip < pt_count(action->strips); strip++) {
        const pt_contact *contacts =
            strip < 0 ? action->contacts : pt_strip_contacts(actions, &action->strips[strip]);
        for (int i = 0; i < pt_count(contacts); i++) {
            visit(job, holder, &contacts[i].on);
        }
    }
}

static void find_dependencies(dependency_search *job, int object)
{
    visit(job, object, &(pt_bone_reference){0});
    for (int next = 0; next < job->count; next++) {
        const int holder = job->order[next];
        const pt_object *own = &job->document->objects[holder];
        visit(job, holder, &own->parent);
        visit_carriers(job, holder);
        for (int bone = 0; bone < pt_count(own->joints); bone++) {
            for (int i = 0; i < pt_count(own->joints[bone].constraints); i++) {
                if (pt_constraint_is_active(job->document, (pt_bone_handle){holder, bone}, i)) {
                    visit(job, holder, &own->joints[bone].constraints[i].target);
                    visit(job, holder, &own->joints[bone].constraints[i].pole);
                }
            }
        }
    }
}

const pt_document *pt_assign_dependency_actions(const pt_document *document, int object)
{
    const int count = pt_count(document->objects);
    dependency_search job = {document, calloc((size_t)count + 1, sizeof(bool)),
                             calloc((size_t)count + 1, sizeof(int)), 0};
    const pt_document *assigned = NULL;
    if (job.found && job.order) {
        find_dependencies(&job, object);
        assigned = pt_block_retain(document);
    }
    for (int other = 0; assigned && other < count; other++) {
        assigned = job.found[other] ? assigned : assign_to_object(assigned, other, PT_NO_ACTION);
    }
    free(job.found);
    free(job.order);
    return assigned;
}

bool pt_any_object_has_action(const pt_document *document)
{
    bool plays = false;
    for (int object = 0; object < pt_count(document->objects); object++) {
        plays |= document->objects[object].action != PT_NO_ACTION;
    }
    return plays;
}
