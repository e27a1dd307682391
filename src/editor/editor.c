#include "editor/editor.h"

#include "ops/rest_measurements.h"
#include "render/camera.h"
#include "rig/limb.h"

pt_status pt_editor_init(pt_editor *editor, const pt_document *document, const pt_journal_search *recovered,
                         pt_thread_pool *pool, pt_error *error)
{
    *editor = (pt_editor){.chosen_settings = pt_render_settings_default(), .pool = pool};
    return pt_editor_open(editor, document, recovered, error);
}

void pt_editor_release(pt_editor *editor)
{
    pt_block_release(editor->document);
    pt_block_release(editor->preview);
    pt_selection_release(&editor->selection);
    pt_drag_release(&editor->drag);
    pt_key_clipboard_release(&editor->clipboard);
    pt_sheet_state_release(&editor->sheet);
    pt_history_release(&editor->history);
    pt_open_documents_release(&editor->open_documents);
    pt_evaluation_release(&editor->posed);
    pt_arena_release(&editor->scratch);
    pt_block_release(editor->morph_label);
    *editor = (pt_editor){0};
}

/* Copies the settings, other than the camera, in which `changed` differs from `base`. A size and a frame rate
 * are copied whole. */
static void copy_changed_settings(pt_render_settings *settings, const pt_render_settings *base,
                                  const pt_render_settings *changed)
{
    const size_t start = offsetof(pt_document, settings);
    const pt_field_list list = pt_schema_fields(&pt_document_schema);
    for (int i = 0; i < list.count; i++) {
        const size_t offset = list.fields[i]->offset - start;
        const size_t size = list.fields[i]->size;
        if (!list.fields[i]->is_view && list.fields[i]->offset >= start && offset < sizeof *settings &&
            memcmp((const char *)base + offset, (const char *)changed + offset, size) != 0) {
            memcpy((char *)settings + offset, (const char *)changed + offset, size);
        }
    }
    if (changed->width != base->width || changed->height != base->height) {
        settings->width = changed->width;
        settings->height = changed->height;
    }
    settings->fps = changed->fps_is_given && !base->fps_is_given ? changed->fps : settings->fps;
}

/* Where the saved picture settings are the defaults, those of the command line and the config hold. */
static void take_saved_settings(pt_render_settings *settings, const pt_render_settings *saved)
{
    const pt_render_settings usual = pt_render_settings_default();
    copy_changed_settings(settings, &usual, saved);
    settings->look = saved->look;
}

pt_status pt_editor_apply_saved_settings(pt_editor *editor, const pt_document *saved, pt_error *error)
{
    pt_document *document = pt_document_edit(&editor->document);
    if (document && saved->view_state.given) {
        take_saved_settings(&document->settings, &saved->settings);
    }
    return document ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_open(pt_editor *editor, const pt_document *document, const pt_journal_search *recovered,
                         pt_error *error)
{
    const pt_view_state *view = &document->view_state;
    if (editor->document) {
        copy_changed_settings(&editor->chosen_settings, &editor->opened_settings,
                              &editor->document->settings);
    }
    if (pt_open_documents_add(&editor->open_documents, document, recovered, error) != PT_OK) {
        return error->status;
    }
    pt_block_release(editor->document);
    editor->document = pt_block_retain(document);
    pt_document *own = pt_document_edit(&editor->document);
    if (!own) {
        return pt_fail_memory(error);
    }
    own->settings = editor->chosen_settings;
    own->settings.orbit = view->given ? document->settings.orbit : pt_default_orbit(document);
    if (view->given) {
        take_saved_settings(&own->settings, &document->settings);
    }
    pt_block_release(editor->sheet.selected);
    editor->sheet.selected = NULL;
    editor->opened_settings = own->settings;
    editor->selection.object = view->given ? view->object : 0;
    editor->time = view->given ? view->time : 0;
    editor->play_range.times = view->play_range.times;
    editor->play_range.action = view->play_range.action;
    editor->play_range.revision++;
    pt_view_settings_end_free_view(&editor->tools.view);
    const pt_status status = pt_editor_reset_for_object(editor, error);
    editor->selection.joint =
        view->given && view->joint != PT_NO_BONE ? view->joint : editor->selection.joint;
    pt_editor_mark_settings_saved(editor);
    return status;
}

pt_open_document *pt_editor_sync_open_document(pt_editor *editor)
{
    const pt_view_state view_state = pt_editor_view_state(editor);
    return pt_open_documents_update(&editor->open_documents, editor->document, &view_state);
}

pt_status pt_editor_set_target(pt_editor *editor, int joint, const pt_joint_target *target, pt_error *error)
{
    pt_object *object = pt_editor_edit_object(editor);
    return object && pt_object_set_target(object, object->action, joint, target) ? PT_OK
                                                                                 : pt_fail_memory(error);
}

pt_status pt_editor_evaluate(pt_editor *editor, pt_error *error)
{
    return pt_evaluate_bones(&editor->posed, editor->document, editor->time, error);
}

pt_status pt_editor_evaluate_unconstrained(pt_editor *editor, pt_error *error)
{
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    pt_skeleton *skeleton = pt_editor_skeleton(editor);
    skeleton->locals = editor->posed.unconstrained[editor->selection.object];
    pt_skeleton_update(skeleton);
    return PT_OK;
}

pt_status pt_editor_humanoid(pt_editor *editor, pt_humanoid *humanoid, pt_error *error)
{
    pt_arena_reset(&editor->scratch);
    return pt_object_humanoid(editor->document, editor->selection.object, humanoid, &editor->scratch, error);
}

pt_status pt_editor_activate_object(pt_editor *editor, int object, pt_error *error)
{
    editor->selection.object = object;
    if (pt_editor_evaluate(editor, error) != PT_OK) {
        return error->status;
    }
    pt_drag_release(&editor->drag);
    const int joint = pt_limb_first_handle(pt_editor_skeleton(editor));
    return pt_selection_set_joints(&editor->selection, &joint, 1, error);
}

pt_status pt_editor_switch_object(pt_editor *editor, int object, pt_error *error)
{
    if (pt_selection_remember_joint(&editor->selection, editor->document, error) != PT_OK ||
        pt_editor_activate_object(editor, object, error) != PT_OK) {
        return error->status;
    }
    pt_selection_recall_joint(&editor->selection, editor->document);
    return PT_OK;
}

pt_status pt_editor_reset_for_object(pt_editor *editor, pt_error *error)
{
    if (pt_editor_activate_object(editor, editor->selection.object, error) != PT_OK) {
        return error->status;
    }
    float size = pt_skeleton_size(pt_editor_skeleton(editor));
    if (size == 0 && pt_object_height(editor->document, editor->selection.object, &size, error) != PT_OK) {
        return error->status;
    }
    pt_tool_settings_fit_to_size(&editor->tools, size);
    return PT_OK;
}

pt_snapshot pt_editor_snapshot(const pt_editor *editor, const char *command)
{
    return (pt_snapshot){
        .document = editor->document,
        .time = editor->time,
        .play_range = editor->play_range,
        .object = editor->selection.object,
        .joint = editor->selection.joint,
        .marks = editor->selection.marks,
        .selected_keys = editor->sheet.selected,
        .command = command,

    };
}

void pt_editor_restore(pt_editor *editor, const pt_snapshot *snapshot)
{
    pt_block_retain_links(&pt_snapshots_type, snapshot);
    pt_block_release(editor->document);
    pt_block_release(editor->selection.marks);
    pt_block_release(editor->sheet.selected);
    editor->sheet.selected = snapshot->selected_keys;
    editor->document = snapshot->document;
    editor->time = snapshot->time;
    if (snapshot->play_range.revision != editor->play_range.revision) {
        editor->play_range = snapshot->play_range;
    }
    editor->selection.object = snapshot->object;
    editor->selection.joint = snapshot->joint;
    editor->selection.marks = snapshot->marks;
}

void pt_editor_mark_settings_saved(pt_editor *editor)
{
    pt_open_document_mark_settings_saved(pt_editor_sync_open_document(editor));
}

pt_view_state pt_editor_view_state(const pt_editor *editor)
{
    return (pt_view_state){true, editor->time, editor->selection.object, editor->selection.joint,
                           editor->play_range};
}

pt_status pt_editor_print(const pt_editor *editor, pt_buffer *text, pt_error *error)
{
    const pt_reporter *results = &editor->hooks.results;
    const char *lines = pt_buffer_text(text);
    const pt_status status = pt_buffer_check(text, error);
    if (status == PT_OK && results->report) {
        results->report(results->context, lines);
    }
    pt_buffer_release(text);
    return status;
}
