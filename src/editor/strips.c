#include "editor/strips.h"

#include "editor/actions.h"
#include "editor/unkeyed_edits.h"
#include "ops/action_references.h"
#include "ops/retarget/converted_copies.h"

/* The action that takes a strip of `source`, made writable. NULL if memory runs out. */
static pt_action *edit_or_start_mix(pt_editor *editor, int source)
{
    const int current = pt_editor_object(editor)->action;
    pt_strip_ref user;
    if (current == PT_NO_ACTION || current == source || pt_count(pt_editor_action(editor)->curves) > 0 ||
        pt_document_find_strip_playing(editor->document, current, &user)) {
        return pt_editor_start_action(editor, "Mix");
    }
    return pt_document_edit_action(&editor->document, current);
}

static pt_status check_source(const pt_editor *editor, const pt_action *source, pt_error *error)
{
    if (pt_count(source->strips) > 0) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is itself made of strips; `bake` it first", source->name);
    }
    if (pt_action_bound_curves(editor->document->actions, source, pt_editor_object(editor)->armature) == 0 &&
        !pt_action_needs_no_bones(editor->document->actions, source)) {
        return pt_fail(error, PT_BAD_INPUT, "action \"%s\" moves no bone of the character", source->name);
    }
    return PT_OK;
}

pt_status pt_editor_add_strip(pt_editor *editor, int action, pt_error *error)
{
    if (check_source(editor, &editor->document->actions[action], error) != PT_OK ||
        pt_retarget_action_to_object(&editor->document, editor->selection.object, &action,
                                     &editor->load.warnings, error) != PT_OK ||
        pt_editor_discard_unkeyed_edits(editor, error) != PT_OK) {
        return error->status;
    }
    const bool had_none = !pt_editor_action(editor);
    pt_action *mix = edit_or_start_mix(editor, action);
    const int count = mix ? pt_count(mix->strips) : 0;
    if (count == PT_MAX_STRIPS) {
        return pt_fail(error, PT_BAD_INPUT, "an action can have %d strips at most", PT_MAX_STRIPS);
    }
    pt_strip *strips = mix ? pt_block_resize(mix->strips, &pt_strips_type, count + 1) : NULL;
    if (!strips) {
        return pt_fail_memory(error);
    }
    mix->strips = strips;
    const pt_action *played = &editor->document->actions[action];
    strips[count] = (pt_strip){.action = pt_block_retain(played->name),

                               .speed = 1,
                               .repeat = 1,
                               .influence = 1};
    for (int i = 0; i < count; i++) {
        strips[count].track = pt_clamp(strips[i].track + 1, strips[count].track, PT_MAX_STRIPS - 1);
    }
    editor->selection.strip = count;
    return had_none ? pt_editor_assign_pending_to_action(editor, error) : PT_OK;
}

pt_strip *pt_editor_edit_strip(pt_editor *editor)
{
    pt_strip *strips = pt_document_edit_strips(&editor->document, pt_editor_object(editor)->action);
    return strips ? &strips[pt_editor_selected_strip(editor)] : NULL;
}

pt_status pt_editor_delete_strip(pt_editor *editor, pt_error *error)
{
    const int selected = pt_editor_selected_strip(editor);
    pt_action *mix = pt_document_edit_action(&editor->document, pt_editor_object(editor)->action);
    const pt_strip *fewer = mix ? pt_block_remove(mix->strips, selected) : NULL;
    if (!fewer) {
        return pt_fail_memory(error);
    }
    mix->strips = fewer;
    if (pt_count(fewer) == 0) {
        pt_block_release(fewer);
        mix->strips = NULL;
    }
    return PT_OK;
}
