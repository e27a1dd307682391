#include "editor/actions.h"

#include "base/text.h"
#include "editor/files.h"
#include "editor/unkeyed_edits.h"
#include "eval/action_scope.h"
#include "eval/bake.h"
#include "model/action_source.h"
#include "model/joint_targets.h"
#include "ops/merge.h"
#include "ops/retarget/retargeter.h"

pt_status pt_editor_check_action_name(const pt_editor *editor, const char *name, pt_error *error)
{
    if (pt_text_check_name(name, error) != PT_OK) {
        return error->status;
    }
    if (pt_document_action_named(editor->document, name) != PT_NO_ACTION) {
        return pt_fail(error, PT_BAD_INPUT, "there is already an action called \"%s\"", name);
    }
    return PT_OK;
}

pt_status pt_editor_check_has_action(const pt_editor *editor, pt_error *error)
{
    return pt_editor_action(editor)
               ? PT_OK
               : pt_fail(error, PT_BAD_INPUT, "no action is current; `action` chooses one");
}

pt_status pt_editor_edit_keys_of(pt_editor *editor, int object, pt_action **action, pt_error *error)
{
    const pt_action *current = pt_document_action_of(editor->document, object);
    if (!current) {
        return pt_fail(error, PT_BAD_INPUT,
                       "no action is current; `key` starts one, and `action` chooses one");
    }
    if (pt_count(current->strips) > 0) {
        return pt_fail(error, PT_BAD_INPUT,
                       "\"%s\" is made of strips and has no keys; `bake NAME` makes an action that has",
                       current->name);
    }
    *action = pt_document_edit_action(&editor->document, editor->document->objects[object].action);
    return *action ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_edit_keys(pt_editor *editor, pt_action **action, pt_error *error)
{
    return pt_editor_edit_keys_of(editor, editor->selection.object, action, error);
}

pt_action *pt_editor_start_action(pt_editor *editor, const char *name)
{
    const int index = pt_count(editor->document->actions);
    pt_error no_memory;
    if (!pt_document_append_action(&editor->document, name) ||
        pt_document_set_action(&editor->document, editor->selection.object, index, &no_memory) != PT_OK) {
        return NULL;
    }
    return pt_document_edit_action(&editor->document, index);
}

static pt_status start_with_pins_and_constraints(pt_editor *editor, const char *name, pt_error *error)
{
    const bool had_none = !pt_editor_action(editor);
    if (!pt_editor_start_action(editor, name)) {
        return pt_fail_memory(error);
    }
    pt_object *object = pt_document_edit_object(&editor->document, editor->selection.object);
    const bool good =
        object && (!had_none || pt_object_adopt_unassigned(object)) && pt_object_inherit_constraints(object);
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_ensure_action(pt_editor *editor, pt_error *error)
{
    return pt_editor_action(editor) ? PT_OK : start_with_pins_and_constraints(editor, "Action", error);
}

/* Whether a constraint that acted on the object in `before` no longer acts in `after`. */
static bool loses_constraints(const pt_document *before, const pt_document *after, int object)
{
    bool loses = false;
    for (pt_bone_handle at = {object, 0}; at.bone < pt_count(before->objects[object].joints); at.bone++) {
        for (int i = 0; i < pt_count(before->objects[object].joints[at.bone].constraints); i++) {
            loses |= pt_constraint_is_active(before, at, i) && !pt_constraint_is_active(after, at, i);
        }
    }
    return loses;
}

/* Makes unkeyed edits of the pose in the editor's last evaluation, which was of `before`. */
static pt_status keep_pose(pt_editor *editor, const pt_document *before, pt_error *error)
{
    const pt_skeleton *seen = pt_editor_skeleton(editor);
    pt_skeleton unconstrained = *seen;
    unconstrained.locals = editor->posed.unconstrained[editor->selection.object];
    if (pt_editor_set_unconstrained_pose(editor, &unconstrained, error) != PT_OK) {
        return error->status;
    }
    if (!loses_constraints(before, editor->document, editor->selection.object)) {
        return PT_OK;
    }
    return pt_editor_set_pose(editor, seen, error);
}

pt_status pt_editor_new_action(pt_editor *editor, const char *name, pt_error *error)
{
    if (pt_editor_check_action_name(editor, name, error) != PT_OK ||
        pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    const pt_document *before = pt_block_retain(editor->document);
    editor->time = 0;
    pt_status status = start_with_pins_and_constraints(editor, name, error);
    if (status == PT_OK) {
        status = keep_pose(editor, before, error);
    }
    pt_block_release(before);
    return status;
}

/* The action takes over the curves, also on failure. */
static pt_status start_with_curves(pt_editor *editor, const char *name, const pt_curve *curves,
                                   pt_error *error)
{
    pt_action *action = pt_editor_start_action(editor, name);
    if (!action) {
        pt_block_release(curves);
        return pt_fail_memory(error);
    }
    action->curves = curves;
    return PT_OK;
}

pt_status pt_editor_add_action_from_curves(pt_editor *editor, const char *name, const pt_curve *curves,
                                           pt_error *error)
{
    if (pt_editor_discard_unkeyed_edits(editor, error) != PT_OK) {
        pt_block_release(curves);
        return error->status;
    }
    if (start_with_curves(editor, name, curves, error) != PT_OK) {
        return error->status;
    }
    editor->time = 0;
    const pt_action *action = pt_editor_action(editor);
    pt_report(&editor->hooks.notices, "\"%s\" is now current, and lasts %.2f s", action->name,
              (double)pt_action_end(editor->document->actions, action));
    return PT_OK;
}

pt_status pt_editor_copy_action(pt_editor *editor, const char *name, pt_error *error)
{
    if (pt_editor_check_has_action(editor, error) != PT_OK ||
        pt_editor_check_action_name(editor, name, error) != PT_OK) {
        return error->status;
    }
    const int source = pt_editor_object(editor)->action;
    pt_action *copy = pt_editor_start_action(editor, name);
    if (!copy) {
        return pt_fail_memory(error);
    }
    copy->curves = pt_block_retain(editor->document->actions[source].curves);
    copy->strips = pt_block_retain(editor->document->actions[source].strips);
    pt_action_inherit_source(copy, &editor->document->actions[source]);
    for (int index = 0; index < pt_count(editor->document->objects); index++) {
        pt_object *object = pt_document_edit_object(&editor->document, index);
        if (!object || !pt_object_copy_scope(object, source, pt_count(editor->document->actions) - 1)) {
            return pt_fail_memory(error);
        }
    }
    return PT_OK;
}

pt_status pt_editor_bake_action(pt_editor *editor, const char *name, pt_error *error)
{
    if (pt_editor_check_action_name(editor, name, error) != PT_OK) {
        return error->status;
    }
    const pt_curve *curves = NULL;
    const pt_status status = pt_bake(editor->document, editor->selection.object,
                                     editor->document->settings.fps, &editor->hooks.progress, &curves, error);
    pt_progress_finish(&editor->hooks.progress);
    if (status != PT_OK || start_with_curves(editor, name, curves, error) != PT_OK) {
        return error->status;
    }
    pt_report(&editor->hooks.notices, "Baked into \"%s\", which is now current", name);
    return PT_OK;
}

static pt_status retarget_action(pt_editor *editor, pt_retargeter *retargeter,
                                 const pt_retarget_request *request, int action, pt_error *error)
{
    const pt_document *source = retargeter->source.document;
    const char *name = request->name ? request->name : pt_document_added_action_name(source, action);
    const pt_curve *curves = NULL;
    if (pt_retargeter_run(retargeter, action, request->locks_feet, &curves, error) != PT_OK ||
        pt_editor_add_action_from_curves(editor, name, curves, error) != PT_OK) {
        return error->status;
    }
    pt_action *added = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    if (!added) {
        return pt_fail_memory(error);
    }
    pt_action_inherit_source(added, &source->actions[action]);
    return PT_OK;
}

pt_status pt_editor_retarget(pt_editor *editor, const pt_retarget_request *request, pt_error *error)
{
    const pt_object_ref character = {editor->document, editor->selection.object};
    pt_retargeter retargeter = {0};
    pt_status status =
        pt_retargeter_open(&retargeter, pt_document_motion_source(request->source), character, false, error);
    if (status == PT_OK && request->locks_feet && !retargeter.by_role) {
        status = pt_fail(error, PT_BAD_INPUT, "feet=lock needs a humanoid on both sides");
    }
    for (int i = 0; status == PT_OK && i < request->action_count; i++) {
        status = retarget_action(editor, &retargeter, request, request->first_action + i, error);
    }
    pt_retargeter_release(&retargeter);
    if (status != PT_OK) {
        return status;
    }
    pt_warn_of_unbound_meshes(pt_editor_object(editor), &editor->load.warnings);
    if (request->action_count > 1) {
        pt_report(&editor->hooks.notices, "%d actions came over; \"%s\" is current", request->action_count,
                  pt_editor_action(editor)->name);
    }
    return PT_OK;
}
