#include "command/keying.h"

#include "base/text.h"

pt_action *pt_editor_edit_keys(pt_editor *editor, pt_error *error)
{
    const pt_action *current = pt_editor_action(editor);
    if (!current) {
        pt_error_set(error, PT_BAD_INPUT, "no action is current; `key` starts one, and `action` chooses one");
        return NULL;
    }
    if (pt_count(current->strips) > 0) {
        pt_error_set(error, PT_BAD_INPUT,
                     "\"%s\" is made of strips and has no keys; `bake NAME` makes an action that has",
                     current->name);
        return NULL;
    }
    pt_action *action = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    if (!action) {
        (void)pt_fail_memory(error);
    }
    return action;
}

pt_action *pt_editor_start_action(pt_editor *editor, const char *name, pt_error *error)
{
    const int index = pt_count(editor->document->actions);
    const bool good = pt_document_append_action(&editor->document, name) &&
                      pt_document_set_action(&editor->document, editor->object, index, error) == PT_OK;
    if (!good) {
        (void)pt_fail_memory(error);
        return NULL;
    }
    return pt_document_edit_action(&editor->document, index);
}

bool pt_editor_ensure_action(pt_editor *editor, pt_error *error)
{
    return pt_editor_action(editor) || pt_editor_start_action(editor, "Action", error);
}

pt_status pt_editor_take_motion(pt_editor *editor, const char *name, const pt_curve *curves, pt_error *error)
{
    pt_action *made =
        pt_editor_leave_moment(editor, error) == PT_OK ? pt_editor_start_action(editor, name, error) : NULL;
    if (!made) {
        pt_block_release(curves);
        return error->status;
    }
    made->curves = curves;
    editor->time = 0;
    pt_report(&editor->hooks.notices, "\"%s\" is now current, and lasts %.2f s", made->name,
              (double)pt_action_end(made));
    if (pt_pose_pin_count(pt_editor_object(editor)->pose) > 0) {
        pt_report(&editor->load.warnings, "pins hold their joints back; `unpin` lets them go");
    }
    return PT_OK;
}

pt_status pt_editor_check_new_name(const pt_editor *editor, const char *name, pt_error *error)
{
    if (pt_text_check_name(name, error) != PT_OK) {
        return error->status;
    }
    if (pt_document_action_named(editor->document, name) != PT_NO_ACTION) {
        return pt_fail(error, PT_BAD_INPUT, "there is already an action called \"%s\"", name);
    }
    return PT_OK;
}

/* Those that are edited, or that the action has a curve for. */
static pt_status key_influences(const pt_editor *editor, pt_action *action, int bone, float time,
                                pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    const pt_channel *channel = &object->pose[bone];
    for (int i = 0; i < pt_count(channel->constraints); i++) {
        const pt_constraint *constraint = &channel->constraints[i];
        const pt_curve like = pt_influence_curve(object->armature->bones[bone].name, constraint->name);
        const float influence =
            pt_evaluate_influence(editor->document, (pt_spot){editor->object, bone}, i, editor->time);
        if ((channel->edited[PT_INFLUENCE] || pt_curves_find_like(action->curves, &like)) &&
            pt_action_key_value(action, &like, time, influence, &constraint->influence, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

pt_status pt_editor_store_key(pt_editor *editor, const pt_mask *mask, float time, pt_error *error)
{
    const pt_skeleton *seen = pt_editor_unconstrained(editor, error);
    if (!seen || !pt_editor_ensure_action(editor, error)) {
        return error->status;
    }
    pt_action *action = pt_editor_edit_keys(editor, error);
    if (!action || pt_action_key_skeleton(action, seen, mask, time, error) != PT_OK) {
        return error->status;
    }
    pt_channel *pose = pt_document_edit_pose(&editor->document, editor->object);
    for (int bone = 0; bone < pt_count(pose); bone++) {
        if (!pt_mask_holds(mask, seen->armature, bone)) {
            continue;
        }
        if (key_influences(editor, action, bone, time, error) != PT_OK) {
            return error->status;
        }
        pt_channel_drop_edits(&pose[bone]);
    }
    return pose ? PT_OK : pt_fail_memory(error);
}
