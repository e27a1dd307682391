#include "editor/objects.h"

#include "anim/curve_edit.h"
#include "base/text.h"
#include "editor/placement.h"
#include "editor/snap/dropping.h"
#include "model/action_source.h"
#include "model/joint_targets.h"
#include "ops/action_references.h"
#include "ops/merge.h"
#include "ops/rest_measurements.h"
#include "ops/shot/membership.h"

pt_status pt_editor_rename_object(pt_editor *editor, const char *name, pt_error *error)
{
    const int owner = pt_document_object_named(editor->document, name);
    if (pt_text_check_name(name, error) != PT_OK) {
        return error->status;
    }
    if (owner == editor->selection.object) {
        return PT_OK;
    }
    if (owner != PT_NO_OBJECT) {
        return pt_fail(error, PT_BAD_INPUT, "there is already an object called \"%s\"", name);
    }
    const char *block = pt_block_from_text(name);
    if (!block) {
        return pt_fail_memory(error);
    }
    const pt_document *before = pt_block_retain(editor->document);
    pt_status status = pt_document_rename_object(&editor->document, editor->selection.object, block, error);
    for (int i = 0; status == PT_OK && i < pt_count(before->actions); i++) {
        if (pt_shot_part_has_default_name(before, i) && !pt_shot_part_has_default_name(editor->document, i)) {
            status = pt_shot_rename_part(&editor->document, i, error);
        }
    }
    pt_block_release(before);
    pt_block_release(block);
    return status;
}

static pt_status scale_to_size(pt_editor *editor, float size, pt_error *error)
{
    pt_box box;
    pt_transform transform;
    if (pt_object_rest_bounds(editor->document, editor->selection.object, &box, error) != PT_OK ||
        pt_editor_object_transform(editor, &transform, error) != PT_OK) {
        return error->status;
    }
    const float longest = pt_box_longest_side(&box);
    transform.scale = pt_vec3_scale(transform.scale, longest > 0 ? size / longest : 1);
    return pt_editor_set_object_transform(editor, &transform, error);
}

/* Stands the active object at rest, clear of a neighbour. */
static pt_status move_beside(pt_editor *editor, int neighbour, pt_error *error)
{
    const int active = editor->selection.object;
    pt_box neighbour_box;
    pt_box box;
    if (pt_object_rest_bounds(editor->document, neighbour, &neighbour_box, error) != PT_OK ||
        pt_object_rest_bounds(editor->document, active, &box, error) != PT_OK ||
        pt_document_set_action(&editor->document, active, PT_NO_ACTION, error) != PT_OK) {
        return error->status;
    }
    const float neighbour_size = pt_box_longest_side(&neighbour_box);
    const float size = pt_box_longest_side(&box);
    if (!(neighbour_size > 0 && size > 0)) {
        return PT_OK;
    }
    if (size > 10 * neighbour_size || neighbour_size > 30 * size) {
        pt_report(&editor->load.warnings, "it is %.3g long beside %.3g; size= or `object scale` changes that",
                  (double)size, (double)neighbour_size);
    }
    const pt_vec3 offset = {neighbour_box.high.x + 0.1F * neighbour_size - box.low.x, 0, 0};
    return pt_editor_move_object(editor, offset, error);
}

static void report_added(const pt_editor *editor)
{
    pt_report(&editor->hooks.notices, "Added %s, which is now the active object",
              pt_editor_object(editor)->name);
}

pt_status pt_editor_add_object(pt_editor *editor, const pt_new_object *request, pt_error *error)
{
    const int first = pt_count(editor->document->objects);
    const int neighbour = editor->selection.object;
    const pt_document *added = NULL;
    if (pt_editor_evaluate(editor, error) != PT_OK ||
        pt_load(request->path, &editor->load, &added, error) != PT_OK) {
        return error->status;
    }
    const pt_vec3 joint_position =
        pt_skeleton_space(pt_editor_skeleton(editor), editor->selection.joint)->origin;
    const pt_status status = pt_document_add_objects(&editor->document, added, error);
    const bool stands_beside = !request->is_prop && !request->parent && !added->view_state.given;
    pt_block_release(added);
    if (status != PT_OK || pt_editor_switch_object(editor, first, error) != PT_OK ||
        (request->name && pt_editor_rename_object(editor, request->name, error) != PT_OK) ||
        (request->size > 0 && scale_to_size(editor, request->size, error) != PT_OK) ||
        (request->is_prop && pt_editor_move_object(editor, joint_position, error) != PT_OK) ||
        (request->is_seat && pt_editor_stand_behind(editor, neighbour, error) != PT_OK) ||
        (stands_beside && move_beside(editor, neighbour, error) != PT_OK)) {
        return error->status;
    }
    report_added(editor);
    return request->parent ? pt_editor_set_object_parent(editor, request->parent, true, error) : PT_OK;
}

/* Appends a copy of an action for the active object, with the pins and constraints that the object has for
 * the original. Returns its index, or PT_NO_ACTION if memory runs out. */
static int append_own_copy(pt_editor *editor, int source)
{
    const int index = pt_count(editor->document->actions);
    const char *name = pt_block_retain(editor->document->actions[source].name);
    pt_action *copy = pt_document_append_action(&editor->document, name);
    pt_block_release(name);
    if (!copy) {
        return PT_NO_ACTION;
    }
    pt_action_copy_content(copy, &editor->document->actions[source]);
    pt_text_link_assign(&copy->object, pt_editor_object(editor)->name);
    pt_object *object = pt_document_edit_object(&editor->document, editor->selection.object);
    return object && pt_object_copy_scope(object, source, index) ? index : PT_NO_ACTION;
}

/* Points each strip that moves the object at a copy of its action. False if memory runs out. */
static bool copy_placing_strips(pt_editor *editor, int mix)
{
    for (int i = 0; i < pt_count(editor->document->actions[mix].strips); i++) {
        const int source =
            pt_document_action_named(editor->document, editor->document->actions[mix].strips[i].action);
        if (!pt_action_animates(editor->document->actions, &editor->document->actions[source],
                                PT_OWNER_OBJECT)) {
            continue;
        }
        const int copy = append_own_copy(editor, source);
        pt_strip *strips = copy == PT_NO_ACTION ? NULL : pt_document_edit_strips(&editor->document, mix);
        if (!strips) {
            return false;
        }
        pt_text_link_assign(&strips[i].action, editor->document->actions[copy].name);
    }
    return true;
}

/* Gives a copied object an action of its own, since keys of the placement would put it where its original is,
 * and a part belongs to one object. The copy of a part stays in the shot. */
static pt_status separate_action(pt_editor *editor, int original, pt_error *error)
{
    const int object = editor->selection.object;
    const int source = pt_editor_object(editor)->action;
    const int copy = pt_document_claim_actions(&editor->document, original) ? append_own_copy(editor, source)
                                                                            : PT_NO_ACTION;
    if (copy == PT_NO_ACTION || !copy_placing_strips(editor, copy)) {
        return pt_fail_memory(error);
    }
    if (pt_document_set_action(&editor->document, object, copy, error) != PT_OK) {
        return error->status;
    }
    if (!editor->document->actions[source].shot) {
        return PT_OK;
    }
    return pt_shot_link_part(&editor->document, pt_shot_lead(editor->document, source), object, copy)
               ? pt_shot_rename_part(&editor->document, copy, error)
               : pt_fail_memory(error);
}

pt_status pt_editor_copy_object(pt_editor *editor, const char *name, pt_error *error)
{
    pt_box box;
    if (pt_object_rest_bounds(editor->document, editor->selection.object, &box, error) != PT_OK) {
        return error->status;
    }
    const char *numbered =
        pt_document_unused_object_name(editor->document, editor->document, pt_editor_object(editor)->name);
    pt_object *copy =
        numbered ? pt_document_append_object_copy(&editor->document, pt_editor_object(editor)) : NULL;
    if (!copy) {
        pt_block_release(numbered);
        return pt_fail_memory(error);
    }
    pt_text_link_assign(&copy->name, numbered);
    pt_block_release(numbered);
    const int original = editor->selection.object;
    editor->selection.object = pt_count(editor->document->objects) - 1;
    if (name && pt_editor_rename_object(editor, name, error) != PT_OK) {
        return error->status;
    }
    report_added(editor);
    const pt_vec3 offset = {pt_box_is_empty(&box) ? 0 : 1.1F * (box.high.x - box.low.x), 0, 0};
    const pt_action *action = pt_document_action_of(editor->document, original);
    const bool is_placed = action && pt_action_animates(editor->document->actions, action, PT_OWNER_OBJECT);
    if ((is_placed || (action && action->shot)) && separate_action(editor, original, error) != PT_OK) {
        return error->status;
    }
    return is_placed ? pt_editor_move_object_and_keys(editor, offset, error)
                     : pt_editor_move_object(editor, offset, error);
}

static bool is_played_by_another(const pt_document *document, int action, int object)
{
    bool is_played = false;
    for (int other = 0; other < pt_count(document->objects); other++) {
        is_played |= other != object && document->objects[other].action == action;
    }
    return is_played;
}

/* A deleted object's actions pass to another object, which their placement keys would then move. */
static pt_status delete_placement_keys(pt_editor *editor, int object, pt_error *error)
{
    for (int i = 0; i < pt_count(editor->document->actions); i++) {
        const pt_action *old = &editor->document->actions[i];
        if (old->strips || pt_document_owner_of(editor->document, old) != object ||
            !pt_action_animates(NULL, old, PT_OWNER_OBJECT) ||
            is_played_by_another(editor->document, i, object)) {
            continue;
        }
        pt_action *action = pt_document_edit_action(&editor->document, i);
        for (pt_property property = PT_OBJECT_TRANSLATION; property <= PT_OBJECT_SCALE; property++) {
            if (!action || !pt_curves_remove(&action->curves, (pt_property_path){.property = property})) {
                return pt_fail_memory(error);
            }
        }
        pt_report(&editor->load.warnings, "also deleted the keys of its placement in \"%s\"", action->name);
    }
    return PT_OK;
}

/* The object's parts go with it, and the parts of a shot that it leads become actions of their own. */
static pt_status leave_shots(pt_editor *editor, int object, pt_error *error)
{
    for (int i = pt_count(editor->document->actions) - 1; i >= 0; i--) {
        const pt_document *document = editor->document;
        const pt_action *action = &document->actions[i];
        if (action->shot && pt_document_owner_of(document, action) == object) {
            pt_report(&editor->load.warnings, "also deleted its keys in \"%s\"", action->shot);
            if (pt_document_delete_unused_action(&editor->document, i, error) != PT_OK) {
                return error->status;
            }
        } else if (action->shot &&
                   pt_document_owner_of(document, &document->actions[pt_shot_lead(document, i)]) == object &&
                   !pt_shot_leave(&editor->document, i)) {
            return pt_fail_memory(error);
        }
    }
    return PT_OK;
}

static pt_status unparent_children(pt_editor *editor, int object, pt_error *error)
{
    const int active = editor->selection.object;
    pt_status status = PT_OK;
    for (int child = 0; status == PT_OK && child < pt_count(editor->document->objects); child++) {
        pt_bone_handle parent;
        if (pt_document_parent_of(editor->document, child, &parent) && parent.object == object) {
            editor->selection.object = child;
            status = pt_editor_set_object_parent(editor, NULL, false, error);
        }
    }
    editor->selection.object = active;
    return status;
}

pt_status pt_editor_delete_object(pt_editor *editor, int object, pt_error *error)
{
    if (pt_count(editor->document->objects) == 1) {
        return pt_fail(error, PT_BAD_INPUT, "the only object cannot be deleted; `open` takes another file");
    }
    pt_report(&editor->hooks.notices, "Deleted the object %s", editor->document->objects[object].name);
    int lost = 0;
    if (unparent_children(editor, object, error) != PT_OK || leave_shots(editor, object, error) != PT_OK ||
        delete_placement_keys(editor, object, error) != PT_OK ||
        pt_document_delete_object(&editor->document, object, &lost, error) != PT_OK) {
        return error->status;
    }
    if (lost > 0) {
        pt_report(&editor->load.warnings, "also deleted %d %s that aimed at it", lost,
                  lost == 1 ? "constraint or pole" : "constraints or poles");
    }
    if (object == editor->selection.object) {
        return pt_editor_activate_object(editor, pt_max(object - 1, 0), error);
    }
    if (object < editor->selection.object) {
        editor->selection.object--;
    }
    return PT_OK;
}
