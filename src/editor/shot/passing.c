#include "editor/shot/passing.h"

#include "editor/actions.h"
#include "editor/placement.h"
#include "ops/shot/hand_over_keys.h"
#include "ops/shot/holders.h"
#include "ops/shot/membership.h"

/* A whole object is carried by its root bones. */
static bool is_carried(const pt_document *document, pt_bone_handle carried, int bone)
{
    return carried.bone == PT_NO_BONE
               ? document->objects[carried.object].armature->bones[bone].parent == PT_NO_BONE
               : bone == carried.bone;
}

/* The holder joins the active object's shot if other objects are in that already, and otherwise it is the
 * other way round. */
static pt_status share_shot(pt_editor *editor, int holder, pt_error *error)
{
    const int active = editor->selection.object;
    const int theirs = holder == active
                           ? PT_NO_ACTION
                           : pt_shot_lead(editor->document, editor->document->objects[holder].action);
    const int wanted = theirs == PT_NO_ACTION ? pt_shot_around(editor->document, active) : theirs;
    if (pt_editor_ensure_action_in(editor, wanted, error) != PT_OK) {
        return error->status;
    }
    const int ours = pt_shot_lead(editor->document, pt_editor_object(editor)->action);
    const bool good = theirs == PT_NO_ACTION || (pt_shot_has_parts(editor->document, ours)
                                                     ? pt_shot_join(&editor->document, ours, holder)
                                                     : pt_shot_join(&editor->document, theirs, active));
    return good ? PT_OK : pt_fail_memory(error);
}

static bool placement_moves(const pt_document *document, int object)
{
    bool moves = false;
    for (int i = 0; i < pt_count(document->actions); i++) {
        const pt_curve *curves = document->actions[i].curves;
        for (int k = 0;
             pt_document_owner_of(document, &document->actions[i]) == object && k < pt_count(curves); k++) {
            const pt_curve *curve = &curves[k];
            for (int at = 0;
                 pt_properties[curve->path.property].owner == PT_OWNER_OBJECT && at < pt_count(curve->values);
                 at++) {
                const float first = curve->values[at % curve->width];
                moves |= fabsf(curve->values[at] - first) > 1e-4F * (1 + fabsf(first));
            }
        }
    }
    return moves;
}

/* A parent holds at all times, so an object that is to be let go gets a constraint in its place. */
static pt_status replace_parent(pt_editor *editor, pt_bone_handle carried, pt_bone_handle parent,
                                pt_error *error)
{
    if (placement_moves(editor->document, carried.object)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "\"%s\" is keyed to move against what it hangs from; `object drop` it first",
                       pt_editor_object(editor)->name);
    }
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_affine placement =
        pt_affine_from_transform(&editor->posed.document->objects[carried.object].placement);
    pt_status status = pt_editor_set_object_parent(editor, NULL, false, error);
    for (int bone = 0; status == PT_OK && bone < pt_count(pt_editor_object(editor)->joints); bone++) {
        if (is_carried(editor->document, carried, bone)) {
            status = pt_hand_over_add_parent(&editor->document, (pt_bone_handle){carried.object, bone},
                                             parent, &placement, error);
        }
    }
    return status;
}

/* What carries an object in the editor's last evaluation. False if nothing does. */
static bool find_holder(const pt_editor *editor, int object, pt_bone_handle *holder)
{
    const pt_document *animated = editor->posed.document;
    for (int bone = 0; bone < pt_count(animated->objects[object].joints); bone++) {
        const pt_constraint *holding = pt_hand_over_holding(animated, (pt_bone_handle){object, bone});
        if (holding) {
            return pt_document_resolve(animated, object, &holding->target, holder);
        }
    }
    return pt_document_parent_of(animated, object, holder);
}

static pt_status pass_active(pt_editor *editor, pt_bone_handle carried, const pt_bone_handle *holder,
                             pt_error *error)
{
    pt_bone_handle former = {carried.object, PT_NO_BONE};
    pt_bone_handle parent;
    pt_action *action = NULL;
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    if (!find_holder(editor, carried.object, &former) && !holder) {
        return pt_fail(error, PT_BAD_INPUT, "nothing holds \"%s\" at %.2f s", pt_editor_object(editor)->name,
                       (double)editor->time);
    }
    const bool hangs = !holder && pt_document_parent_of(editor->document, carried.object, &parent);
    if ((former.object != carried.object && share_shot(editor, former.object, error) != PT_OK) ||
        share_shot(editor, holder ? holder->object : carried.object, error) != PT_OK ||
        pt_editor_edit_keys(editor, &action, error) != PT_OK ||
        (hangs && replace_parent(editor, carried, parent, error) != PT_OK)) {
        return error->status;
    }
    pt_status status = PT_OK;
    for (int bone = 0; status == PT_OK && bone < pt_count(pt_editor_object(editor)->joints); bone++) {
        if (is_carried(editor->document, carried, bone)) {
            status = pt_hand_over(&editor->document, (pt_bone_handle){carried.object, bone}, holder,
                                  editor->time, error);
        }
    }
    return status;
}

static void report_pass(const pt_editor *editor, int object, const pt_bone_handle *holder)
{
    const char *name = editor->document->objects[object].name;
    if (!holder) {
        pt_report(&editor->hooks.notices, "%s is free from %.2f s on; move it and key it in object mode",
                  name, (double)editor->time);
        return;
    }
    const pt_object *own = &editor->document->objects[holder->object];
    pt_report(&editor->hooks.notices, "%s has %s from %.2f s on",
              holder->bone == PT_NO_BONE ? own->name : own->armature->bones[holder->bone].name, name,
              (double)editor->time);
}

pt_status pt_editor_pass(pt_editor *editor, pt_bone_handle carried, const pt_bone_handle *holder,
                         pt_error *error)
{
    if (holder && holder->object == carried.object &&
        (holder->bone == PT_NO_BONE || carried.bone == PT_NO_BONE)) {
        return pt_fail(error, PT_BAD_INPUT, "pass it to a joint or to another object");
    }
    const int active = editor->selection.object;
    editor->selection.object = carried.object;
    const pt_status status = pass_active(editor, carried, holder, error);
    editor->selection.object = active;
    if (status == PT_OK) {
        report_pass(editor, carried.object, holder);
    }
    return status;
}

/* A prop is carried by its joint if it has one, as it is when a command names it. */
static pt_bone_handle whole_prop(const pt_document *document, int object)
{
    const pt_armature *armature = document->objects[object].armature;
    return (pt_bone_handle){object, pt_armature_joint_count(armature) == 1 ? armature->root : PT_NO_BONE};
}

/* Where a prop is in the last evaluation, also while it is carried. */
static pt_vec3 position_of(const pt_editor *editor, int object)
{
    const pt_skeleton *skeleton = &editor->posed.skeletons[object];
    return pt_editor_carried_space(editor->posed.document, object, skeleton).origin;
}

pt_status pt_editor_toggle_grab(pt_editor *editor, pt_bone_handle joint, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_vec3 position = editor->posed.skeletons[joint.object].world[joint.bone].origin;
    int nearest = PT_NO_OBJECT;
    float least = INFINITY;
    for (int object = 0; object < pt_count(editor->document->objects); object++) {
        pt_bone_handle holder;
        if (object == joint.object || !pt_object_is_prop(&editor->document->objects[object])) {
            continue;
        }
        if (find_holder(editor, object, &holder) && holder.object == joint.object &&
            holder.bone == joint.bone) {
            return pt_editor_pass(editor, whole_prop(editor->document, object), NULL, error);
        }
        const float distance = pt_vec3_distance(position, position_of(editor, object));
        nearest = distance < least ? object : nearest;
        least = pt_minf(distance, least);
    }
    if (nearest == PT_NO_OBJECT) {
        return pt_fail(error, PT_BAD_INPUT, "there is no prop to take; `object add` makes one");
    }
    return pt_editor_pass(editor, whole_prop(editor->document, nearest), &joint, error);
}
