#include "editor/editor.h"

#include <assert.h>

#include "editor/selection.h"
#include "io/export.h"
#include "ops/rest_measurements.h"
#include "render/camera.h"

static const pt_command_group OWN_GROUPS[] = {
    {"Selecting", pt_select_commands, NULL},
    {"Posing", pt_pose_commands, NULL},
    {"Typed values", pt_local_commands, NULL},
    {"How a drag goes", pt_drag_commands, NULL},
    {"Pins and poles", pt_pin_commands, NULL},
    {"Kinds of joint", pt_joint_commands, NULL},
    {"Constraints", pt_constraint_commands, NULL},
    {"The influence of constraints", pt_influence_commands, NULL},
    {"Handing over", pt_handover_commands, NULL},
    {"Modes", pt_mode_commands, NULL},
    {"Bones", pt_bone_commands, NULL},
    {"Bones at rest", pt_rest_commands, NULL},
    {"Bendy bones", pt_bendy_commands, NULL},
    {"A bare mesh", pt_fit_commands, NULL},
    {"Weights", pt_weight_commands, NULL},
    {"Objects", pt_object_commands, NULL},
    {"Where an object is", pt_placement_commands, NULL},
    {"The humanoid map", pt_humanoid_map_commands, NULL},
    {"A humanoid's body", pt_humanoid_pose_commands, NULL},
    {"Mirroring", pt_mirror_commands, NULL},
    {"Retargeting", pt_retarget_commands, NULL},
    {"Walking", pt_walk_commands, NULL},
    {"For game engines", pt_engine_commands, NULL},
    {"Solvers side by side", pt_compare_commands, NULL},
    {"Moving in time", pt_seek_commands, NULL},
    {"Keyframes", pt_key_commands, NULL},
    {"Actions", pt_action_commands, NULL},
    {"Strips", pt_strip_commands, NULL},
    {"Stored poses", pt_stored_pose_commands, NULL},
    {"The camera", pt_camera_commands, NULL},
    {"Pictures", pt_picture_commands, NULL},
    {"Files", pt_file_commands, NULL},
    {"Printing", pt_print_commands, NULL},
    {"Printing rigs", pt_print_rig_commands, NULL},
    {"General", pt_general_commands, NULL},
};

/* The step is, of the 1-2-5 series, the nearest to a 64th of the skeleton: about 2 cm on a person in metres.
 */
pt_status pt_editor_reset_for_object(pt_editor *editor, pt_error *error)
{
    if (pt_editor_activate_object(editor, editor->object, error) != PT_OK) {
        return error->status;
    }
    float size = pt_skeleton_size(&editor->posed.skeletons[editor->object]);
    if (size == 0 && pt_object_height(editor->document, editor->object, &size, error) != PT_OK) {
        return error->status;
    }
    editor->default_step = pt_round_step(size > 0 && isfinite(size) ? size / 64 : 0.02F);
    editor->step = editor->default_step;
    editor->brush.radius = 4 * editor->default_step;
    return PT_OK;
}

void pt_editor_apply_saved_settings(pt_editor *editor, const pt_view_state *mark)
{
    if (mark->given) {
        editor->settings.look = mark->look;
        pt_render_settings_take_picture(&editor->settings, &mark->picture);
    }
}

void pt_editor_mark_settings_saved(pt_editor *editor)
{
    pt_open_document *opened = pt_editor_sync_open_document(editor);
    opened->saved_bookmark = opened->view_state;
}

pt_status pt_editor_open(pt_editor *editor, const pt_document *document, const pt_journal_search *recovered,
                         pt_error *error)
{
    const pt_view_state *mark = &document->view_state;
    if (pt_open_documents_add(&editor->work, document, recovered, error) != PT_OK) {
        return error->status;
    }
    pt_block_release(editor->document);
    editor->document = pt_block_retain(document);
    editor->object = mark->given ? mark->object : 0;
    editor->time = mark->given ? mark->time : 0;
    editor->settings.orbit = mark->given ? mark->orbit : pt_default_orbit(document);
    pt_editor_apply_saved_settings(editor, mark);
    const pt_status status = pt_editor_reset_for_object(editor, error);
    editor->joint = mark->given && mark->joint != PT_NO_BONE ? mark->joint : editor->joint;
    pt_editor_mark_settings_saved(editor);
    return status;
}

pt_status pt_editor_init(pt_editor *editor, const pt_document *document, const pt_journal_search *recovered,
                         pt_thread_pool *pool, pt_error *error)
{
    *editor = (pt_editor){.settings = pt_render_settings_default(), .pool = pool};
    for (int i = 0; i < PT_COUNT_OF(OWN_GROUPS); i++) {
        pt_editor_register(editor, OWN_GROUPS[i]);
    }
    return pt_editor_open(editor, document, recovered, error);
}

void pt_editor_release(pt_editor *editor)
{
    pt_block_release(editor->document);
    pt_block_release(editor->preview);
    pt_block_release(editor->clipboard);
    pt_block_release(editor->copied_from);
    pt_block_release(editor->marks);
    pt_block_release(editor->remembered_joints);
    pt_open_documents_release(&editor->work);
    pt_history_release(&editor->history);
    pt_drag_release(&editor->drag);
    pt_evaluation_release(&editor->posed);
    pt_arena_release(&editor->scratch);
    *editor = (pt_editor){0};
}

void pt_editor_register(pt_editor *editor, pt_command_group group)
{
    assert(editor->group_count < PT_MAX_COMMAND_GROUPS);
    editor->groups[editor->group_count++] = group;
}

pt_skeleton *pt_editor_skeleton(pt_editor *editor, pt_error *error)
{
    const pt_status status = pt_evaluate_bones(&editor->posed, editor->document, editor->time, error);
    return status == PT_OK ? &editor->posed.skeletons[editor->object] : NULL;
}

bool pt_editor_figure(pt_editor *editor, pt_humanoid *figure, pt_error *error)
{
    pt_arena_reset(&editor->scratch);
    return pt_object_humanoid(editor->document, editor->object, figure, &editor->scratch, error) == PT_OK;
}

pt_snapshot pt_editor_snapshot(const pt_editor *editor, const char *command)
{
    return (pt_snapshot){
        .document = editor->document,
        .time = editor->time,
        .object = editor->object,
        .joint = editor->joint,
        .marks = editor->marks,
        .command = command,
        .settings = editor->settings,
    };
}

void pt_editor_restore(pt_editor *editor, const pt_snapshot *snapshot)
{
    pt_block_retain_links(&pt_snapshots_type, snapshot);
    pt_block_release(editor->document);
    pt_block_release(editor->marks);
    editor->document = snapshot->document;
    editor->time = snapshot->time;
    editor->object = snapshot->object;
    editor->joint = snapshot->joint;
    editor->marks = snapshot->marks;
    editor->settings = snapshot->settings;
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

pt_status pt_editor_set(pt_editor *editor, const pt_setting *setting, const char *text, pt_error *error)
{
    editor->settings.front = pt_front_azimuth(editor->document);
    return pt_setting_apply(setting, text, &editor->settings, error);
}

pt_view_state pt_editor_bookmark(const pt_editor *editor)
{
    return (pt_view_state){
        .given = true,
        .time = editor->time,
        .object = editor->object,
        .joint = editor->joint,
        .orbit = editor->settings.orbit,
        .look = editor->settings.look,
        .picture = pt_render_settings_picture(&editor->settings),
    };
}

pt_open_document *pt_editor_sync_open_document(pt_editor *editor)
{
    const pt_view_state view_state = pt_editor_bookmark(editor);
    return pt_open_documents_update(&editor->work, editor->document, &view_state);
}

pt_status pt_editor_export(const pt_editor *editor, const char *path, pt_file_version last_seen,
                           pt_error *error)
{
    const pt_view_state view_state = pt_editor_bookmark(editor);
    const pt_document *marked = pt_document_with_view_state(editor->document, &view_state);
    const double fps = editor->settings.fps_is_given ? editor->settings.fps : 0;
    const pt_export_request request = {
        .path = path,
        .time = editor->time,
        .fps = fps,
        .warnings = editor->load.warnings,
        .object = editor->object,
        .guard = editor->load.guard,
        .last_seen = last_seen,
        .progress = editor->hooks.progress,
    };
    const pt_status status = marked ? pt_export(marked, &request, error) : pt_fail_memory(error);
    pt_block_release(marked);
    return status;
}
