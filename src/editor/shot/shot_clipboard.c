#include "editor/shot/shot_clipboard.h"

#include "model/shot_parts.h"

static bool is_other_in_shot(const pt_editor *editor, int object)
{
    const pt_document *document = editor->document;
    const int own = pt_editor_object(editor)->action;
    const int action = document->objects[object].action;
    return action != own && pt_shot_lead(document, action) == pt_shot_lead(document, own) &&
           pt_count(document->actions[action].strips) == 0;
}

pt_status pt_editor_copy_rest_of_shot(pt_editor *editor, const pt_key_selection *keys, pt_error *error)
{
    const pt_document *document = editor->document;
    const bool is_motion = !keys->mask && keys->range.last > keys->range.first;
    for (int object = 0; is_motion && object < pt_count(document->objects); object++) {
        if (!is_other_in_shot(editor, object)) {
            continue;
        }
        const int index = pt_count(editor->clipboard.others);
        pt_action *others = pt_block_resize(editor->clipboard.others, &pt_actions_type, index + 1);
        if (!others) {
            return pt_fail_memory(error);
        }
        editor->clipboard.others = others;
        others[index].object = pt_block_retain(document->objects[object].name);
        others[index].curves = pt_block_retain(pt_document_action_of(document, object)->curves);
        if (!pt_keys_crop(&others[index].curves, keys, true)) {
            return pt_fail_memory(error);
        }
    }
    return PT_OK;
}

pt_status pt_editor_paste_rest_of_shot(pt_editor *editor, float time, bool mirrors, pt_error *error)
{
    const pt_action *others = editor->clipboard.others;
    for (int i = 0; i < pt_count(others); i++) {
        const int object = pt_document_object_named(editor->document, others[i].object);
        if (mirrors || object == PT_NO_OBJECT || !is_other_in_shot(editor, object)) {
            pt_report(&editor->load.warnings, "the copied keys of %s are left out, since %s",
                      others[i].object,
                      mirrors ? "only `action mirror` mirrors a prop" : "it has no part in this shot");
            continue;
        }
        pt_action *action =
            pt_document_edit_action(&editor->document, editor->document->objects[object].action);
        if (!action || !pt_keys_paste(&action->curves, others[i].curves, time)) {
            return pt_fail_memory(error);
        }
    }
    return PT_OK;
}
