#include "command/editor.h"

#include <assert.h>

#include "formats/export.h"
#include "rig/limb.h"

static const pt_command_group OWN_GROUPS[] = {
    {"Selecting", pt_select_commands, NULL},
    {"Posing", pt_pose_commands, NULL},
    {"Typed values", pt_local_commands, NULL},
    {"How a drag goes", pt_drag_commands, NULL},
    {"Pins and poles", pt_pin_commands, NULL},
    {"Kinds of joint", pt_joint_commands, NULL},
    {"Bendy bones", pt_bendy_commands, NULL},
    {"A bare mesh", pt_fit_commands, NULL},
    {"Weights", pt_weight_commands, NULL},
    {"Solvers side by side", pt_compare_commands, NULL},
    {"Moving in time", pt_animation_commands, NULL},
    {"Keyframes", pt_key_commands, NULL},
    {"Actions", pt_action_commands, NULL},
    {"Strips", pt_strip_commands, NULL},
    {"Stored poses", pt_library_commands, NULL},
    {"The camera and pictures", pt_picture_commands, NULL},
    {"Files", pt_file_commands, NULL},
    {"Printing", pt_print_commands, NULL},
    {"General", pt_general_commands, NULL},
};

/* Of the 1-2-5 series, the nearest to a 64th of the skeleton: about 2 cm on a person in metres. */
static float starting_step(const pt_skeleton *skeleton)
{
    const float size = pt_skeleton_size(skeleton);
    return pt_step_nearest(size > 0 && isfinite(size) ? size / 64 : 0.02F);
}

pt_status pt_editor_suit_character(pt_editor *editor, pt_error *error)
{
    const pt_skeleton *skeleton = pt_editor_skeleton(editor, error);
    if (!skeleton) {
        return error->status;
    }
    pt_drag_release(&editor->drag);
    editor->joint = pt_limb_first_handle(skeleton);
    editor->latched_joint = PT_NO_BONE;
    editor->first_step = starting_step(skeleton);
    editor->step = editor->first_step;
    return PT_OK;
}

pt_status pt_editor_adopt(pt_editor *editor, const pt_document *document, const pt_journal_search *recovered,
                          pt_error *error)
{
    const pt_bookmark *mark = &document->bookmark;
    if (pt_work_begin(&editor->work, document, recovered, error) != PT_OK) {
        return error->status;
    }
    pt_block_release(editor->document);
    editor->document = pt_block_share(document);
    editor->object = mark->given ? mark->object : 0;
    editor->time = mark->given ? mark->time : 0;
    editor->settings.orbit = mark->given ? mark->orbit : pt_settings_default().orbit;
    const pt_status status = pt_editor_suit_character(editor, error);
    editor->joint = mark->given && mark->joint != PT_NO_BONE ? mark->joint : editor->joint;
    return status;
}

pt_status pt_editor_init(pt_editor *editor, const pt_document *document, const pt_journal_search *recovered,
                         pt_pool *pool, pt_error *error)
{
    *editor = (pt_editor){.settings = pt_settings_default(), .pool = pool};
    for (int i = 0; i < PT_COUNT_OF(OWN_GROUPS); i++) {
        pt_editor_register(editor, OWN_GROUPS[i]);
    }
    return pt_editor_adopt(editor, document, recovered, error);
}

void pt_editor_release(pt_editor *editor)
{
    pt_block_release(editor->document);
    pt_block_release(editor->clipboard);
    pt_work_release(&editor->work);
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

static pt_status take_differences(pt_editor *editor, const pt_skeleton *wanted, const pt_transform *now,
                                  pt_error *error)
{
    for (int bone = 0; bone < pt_count(wanted->armature->bones); bone++) {
        for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
            if (pt_property_equal(&wanted->locals[bone], &now[bone], property)) {
                continue;
            }
            const pt_transform *local = &wanted->locals[bone];
            if (!(pt_vec3_length(local->translation) + pt_vec3_length(local->scale) < 1e30F)) {
                return pt_fail(error, PT_BAD_INPUT, "that would take \"%s\" beyond what numbers can hold",
                               wanted->armature->bones[bone].name);
            }
            pt_channel *pose = pt_document_edit_pose(&editor->document, editor->object);
            if (!pose) {
                return pt_fail_memory(error);
            }
            pt_pose_take(pose, wanted, bone, property);
        }
    }
    return PT_OK;
}

static bool overrules_pins(const pt_skeleton *wanted, const pt_transform *seen, const pt_transform *unpinned)
{
    for (int bone = 0; bone < pt_count(wanted->armature->bones); bone++) {
        for (pt_property property = PT_TRANSLATION; property <= PT_SCALE; property++) {
            if (!pt_property_equal(&wanted->locals[bone], &seen[bone], property) &&
                !pt_property_equal(&seen[bone], &unpinned[bone], property)) {
                return true;
            }
        }
    }
    return false;
}

/* An edit to a bone that the pins have turned holds part of their work. It takes all the rest along, or they
 * would go on from a mixture and jump. */
pt_status pt_editor_take_pose(pt_editor *editor, const pt_skeleton *wanted, pt_error *error)
{
    pt_evaluation now = {0};
    pt_status status = pt_evaluate_bones(&now, editor->document, editor->time, error);
    if (status == PT_OK) {
        const pt_transform *seen = now.skeletons[editor->object].locals;
        const pt_transform *unpinned = now.unpinned[editor->object];
        status =
            take_differences(editor, wanted, overrules_pins(wanted, seen, unpinned) ? unpinned : seen, error);
    }
    pt_evaluation_release(&now);
    return status;
}

pt_status pt_editor_drop_edits(pt_editor *editor, pt_error *error)
{
    if (!pt_pose_has_edits(pt_editor_object(editor)->pose)) {
        return PT_OK;
    }
    pt_channel *pose = pt_document_edit_pose(&editor->document, editor->object);
    if (!pose) {
        return pt_fail_memory(error);
    }
    pt_pose_drop_edits(pose);
    return PT_OK;
}

pt_status pt_editor_drop_edits_aloud(pt_editor *editor, pt_error *error)
{
    if (pt_pose_has_edits(pt_editor_object(editor)->pose)) {
        pt_report(&editor->hooks.notices, "Dropped the unkeyed edits; undo brings them back");
    }
    return pt_editor_drop_edits(editor, error);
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

pt_bookmark pt_editor_bookmark(const pt_editor *editor)
{
    return (pt_bookmark){true, editor->time, editor->object, editor->joint, editor->settings.orbit};
}

pt_draft *pt_editor_draft(pt_editor *editor)
{
    const pt_bookmark bookmark = pt_editor_bookmark(editor);
    return pt_work_see(&editor->work, editor->document, &bookmark);
}

pt_status pt_editor_export(const pt_editor *editor, const char *path, pt_error *error)
{
    const pt_bookmark bookmark = pt_editor_bookmark(editor);
    const pt_document *marked = pt_document_marked(editor->document, &bookmark);
    const pt_export_request request = {path, editor->time, editor->settings.fps, editor->load.warnings,
                                       editor->object};
    const pt_status status = marked ? pt_export(marked, &request, error) : pt_fail_memory(error);
    pt_block_release(marked);
    return status;
}
