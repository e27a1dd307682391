/* Making, copying and removing actions. */
#include <string.h>

#include "anim/key_edit.h"
#include "commands/time_arguments.h"
#include "editor/keying.h"
#include "eval/action_scope.h"
#include "eval/bake.h"
#include "model/action_source.h"
#include "model/joint_targets.h"

static pt_status fail_without_action(const pt_call *call)
{
    return pt_fail(call->error, PT_BAD_INPUT, "no action is current; `action` chooses one");
}

/* Whether a constraint that acted on the object in one document does not in a later one. */
static bool loses_constraints(const pt_document *before, const pt_document *after, int object)
{
    bool loses = false;
    for (pt_bone_handle at = {object, 0}; at.bone < pt_count(before->objects[object].pose); at.bone++) {
        for (int i = 0; i < pt_count(before->objects[object].pose[at.bone].constraints); i++) {
            loses |= pt_constraint_is_active(before, at, i) && !pt_constraint_is_active(after, at, i);
        }
    }
    return loses;
}

/* Makes unkeyed edits of the pose in the editor's evaluation, which is of `before`. */
static pt_status keep_pose(pt_editor *editor, const pt_document *before, pt_error *error)
{
    const pt_skeleton *seen = &editor->posed.skeletons[editor->object];
    pt_skeleton unconstrained = *seen;
    unconstrained.locals = editor->posed.unconstrained[editor->object];
    if (pt_editor_set_unconstrained_pose(editor, &unconstrained, error) != PT_OK) {
        return error->status;
    }
    return loses_constraints(before, editor->document, editor->object)
               ? pt_editor_set_pose(editor, seen, error)
               : PT_OK;
}

/* The character keeps its pose, as unkeyed edits, so that the first key can start from what is seen. */
static pt_status new_action(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const char *name = pt_call_text(call, 0);
    if (pt_editor_check_action_name(editor, name, call->error) != PT_OK ||
        !pt_editor_skeleton(editor, call->error)) {
        return call->error->status;
    }
    const pt_document *before = pt_block_retain(editor->document);
    editor->time = 0;
    const pt_status status = pt_editor_start_action_from_pose(editor, name, call->error)
                                 ? keep_pose(editor, before, call->error)
                                 : call->error->status;
    pt_block_release(before);
    return status;
}

static pt_status copy_action(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const int source = pt_editor_object(editor)->action;
    const char *name = pt_call_text(call, 0);
    if (source == PT_NO_ACTION) {
        return fail_without_action(call);
    }
    if (pt_editor_check_action_name(editor, name, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_action *copy = pt_editor_start_action(editor, name, call->error);
    if (!copy) {
        return call->error->status;
    }
    copy->curves = pt_block_retain(editor->document->actions[source].curves);
    copy->strips = pt_block_retain(editor->document->actions[source].strips);
    pt_action_inherit_source(copy, &editor->document->actions[source]);
    for (int index = 0; index < pt_count(editor->document->objects); index++) {
        pt_object *object = pt_document_edit_object(&editor->document, index);
        if (!object || !pt_pose_copy_action(&object->pose, object->action, source,
                                            pt_count(editor->document->actions) - 1)) {
            return pt_fail_memory(call->error);
        }
    }
    return PT_OK;
}

static bool rename_in_strips(pt_action *mix, const char *old_name, const char *name)
{
    pt_strip *strips = pt_block_edit(mix->strips);
    for (int i = 0; i < pt_count(strips); i++) {
        if (strcmp(strips[i].action, old_name) == 0) {
            pt_block_release(strips[i].action);
            strips[i].action = pt_block_retain(name);
        }
    }
    mix->strips = strips ? strips : mix->strips;
    return strips != NULL;
}

static pt_status rename_action(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const int renamed = pt_editor_object(editor)->action;
    if (renamed == PT_NO_ACTION) {
        return fail_without_action(call);
    }
    if (pt_editor_check_action_name(editor, pt_call_text(call, 0), call->error) != PT_OK) {
        return call->error->status;
    }
    pt_action *actions = pt_document_edit_action(&editor->document, 0);
    const char *name = actions ? pt_block_from_text(pt_call_text(call, 0)) : NULL;
    if (!name) {
        return pt_fail_memory(call->error);
    }
    bool good = true;
    for (int i = 0; good && i < pt_count(actions); i++) {
        good = !actions[i].strips || rename_in_strips(&actions[i], actions[renamed].name, name);
    }
    pt_block_release(actions[renamed].name);
    actions[renamed].name = name;
    return good ? PT_OK : pt_fail_memory(call->error);
}

static pt_status trim_action(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_key_selection choice = {0};
    pt_action *action =
        pt_call_time_range(call, 0, &choice.period) ? pt_editor_edit_keys(editor, call->error) : NULL;
    if (!action) {
        return call->error->status;
    }
    editor->time = pt_clampf(editor->time, choice.period.first, choice.period.last) - choice.period.first;
    return pt_keys_crop(&action->curves, &choice, true) ? PT_OK : pt_fail_memory(call->error);
}

static pt_status delete_action(const pt_call *call)
{
    const pt_document *document = call->editor->document;
    int action = PT_NO_ACTION;
    if (pt_document_find_action(document, pt_call_text(call, 0), &action, call->error) != PT_OK) {
        return call->error->status;
    }
    for (int mix = 0; mix < pt_count(document->actions); mix++) {
        for (int i = 0; i < pt_count(document->actions[mix].strips); i++) {
            if (strcmp(document->actions[mix].strips[i].action, document->actions[action].name) == 0) {
                return pt_fail(call->error, PT_BAD_INPUT, "strip %d of \"%s\" plays it; delete that first",
                               i + 1, document->actions[mix].name);
            }
        }
    }
    return pt_document_delete_action(&call->editor->document, action, call->error);
}

static pt_status bake(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const char *name = pt_call_text(call, 0);
    const pt_curve *curves = NULL;
    if (pt_editor_check_action_name(editor, name, call->error) != PT_OK) {
        return call->error->status;
    }
    const pt_status status = pt_bake(editor->document, editor->object, editor->settings.fps,
                                     &editor->hooks.progress, &curves, call->error);
    pt_progress_finish(&editor->hooks.progress);
    if (status != PT_OK) {
        return status;
    }
    pt_action *baked = pt_editor_start_action(editor, name, call->error);
    if (!baked) {
        pt_block_release(curves);
        return call->error->status;
    }
    baked->curves = curves;
    pt_report(&editor->hooks.notices, "Baked into \"%s\", which is now current", name);
    return PT_OK;
}

const pt_command pt_action_commands[] = {
    {"action new", "NAME", "Start an empty action. The character keeps its pose.", new_action},
    {"action copy", "NAME", "Copy the current action with its pins and constraints, and go on in the copy.",
     copy_action},
    {"action rename", "NAME", "Rename the current action, also in the strips that play it.", rename_action},
    {"action trim", "FROM:TO", "Keep only this range of the current action, starting at 0.", trim_action},
    {"action delete", "ACTION", "Delete an action, with the pins and constraints that were made for it.",
     delete_action},
    {"bake", "NAME",
     "Make an action with a key on each frame of the current one, its strips, pins and constraints included.",
     bake},
    {0},
};
