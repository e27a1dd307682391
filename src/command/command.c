#include "command/command.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "command/mirroring.h"
#include "command/timing.h"
#include "command/usage.h"
#include "scene/graph.h"
#include "scene/segmented.h"

/* For a first word that needs a second, as "print" does. */
static pt_status fail_incomplete(const pt_editor *editor, const char *word, pt_error *error)
{
    pt_buffer choices = {0};
    for (int i = 0; i < editor->group_count; i++) {
        for (const pt_command *command = editor->groups[i].commands; command->name; command++) {
            if (pt_command_starts_with(command, word)) {
                pt_buffer_printf(&choices, "%s%s", choices.size ? "|" : "", command->name + strlen(word) + 1);
            }
        }
    }
    pt_error_set(error, PT_BAD_INPUT, "usage: %s %s", word, pt_buffer_text(&choices));
    pt_buffer_release(&choices);
    return PT_BAD_INPUT;
}

pt_status pt_command_fail_unknown(const pt_editor *editor, const char *word, pt_error *error)
{
    pt_suggestion suggestion = {.typed = word};
    for (int i = 0; i < editor->group_count; i++) {
        for (const pt_command *command = editor->groups[i].commands; command->name; command++) {
            if (pt_command_starts_with(command, word)) {
                return fail_incomplete(editor, word, error);
            }
            pt_suggestion_offer(&suggestion, command->name);
        }
    }
    return pt_fail(error, PT_BAD_INPUT, "no command is called \"%s\"%s", word,
                   pt_suggestion_phrase(&suggestion, "; `help` lists them"));
}

static bool makes_step(const pt_call *call, const pt_document *before)
{
    const pt_editor *editor = call->editor;
    const pt_traits *traits = call->traits;
    if (traits->own_undo || traits->pushes) {
        return traits->pushes && !editor->extend_step;
    }
    return editor->document != before &&
           (!pt_document_same_work(before, editor->document) ||
            (!traits->only_views && !pt_document_same_actions_current(before, editor->document)));
}

/* Whether the active object is the one it was, with the same armature. */
static bool has_same_rig(const pt_editor *editor, const pt_snapshot *before)
{
    return editor->object == before->object &&
           pt_editor_object(editor)->armature == before->document->objects[before->object].armature;
}

static bool changed_only_the_pose(const pt_editor *editor, const pt_snapshot *before)
{
    return editor->time == before->time && has_same_rig(editor, before) &&
           editor->document->actions == before->document->actions &&
           pt_editor_object(editor)->pose != before->document->objects[editor->object].pose;
}

/* Symmetry and auto-key add to such an edit in the same step, and a drag goes on through them. */
static pt_status complete_edit(pt_editor *editor, const pt_snapshot *before, pt_error *error)
{
    const bool dragging = editor->drag.document == editor->document;
    pt_status status =
        editor->symmetric
            ? pt_editor_pose_other_side(editor, before->document->objects[editor->object].pose, error)
            : PT_OK;
    const pt_action *action = pt_editor_action(editor);
    if (status == PT_OK && editor->autokey && pt_pose_has_edits(pt_editor_object(editor)->pose) &&
        !(action && action->strips)) {
        status = pt_editor_store_key(editor, NULL, editor->time, error);
    }
    if (dragging) {
        pt_block_release(editor->drag.document);
        editor->drag.document = pt_block_share(editor->document);
    }
    return status;
}

/* Edit mode shows the rest position, where a change to the pose or the time would go unseen. */
static void show_pose_if_changed(pt_editor *editor, const pt_snapshot *before)
{
    const pt_object *old = &before->document->objects[before->object];
    const pt_object *object = pt_editor_object(editor);
    if (editor->mode == PT_MODE_EDIT && has_same_rig(editor, before) &&
        (editor->time != before->time || object->pose != old->pose || object->action != old->action)) {
        editor->mode = PT_MODE_POSE;
    }
}

static pt_status follow_up(const pt_call *call, const pt_snapshot *before)
{
    show_pose_if_changed(call->editor, before);
    if (call->traits->own_undo || call->editor->document == before->document) {
        return PT_OK;
    }
    if (pt_graph_check(call->editor->document, call->error) != PT_OK) {
        return call->error->status;
    }
    if ((changed_only_the_pose(call->editor, before) &&
         complete_edit(call->editor, before, call->error) != PT_OK) ||
        pt_document_refresh_segments(&call->editor->document, call->error) != PT_OK) {
        return call->error->status;
    }
    if (pt_count(call->editor->document->objects) > 1 && !call->traits->only_views &&
        !pt_document_claim_actions(&call->editor->document, call->editor->object)) {
        return pt_fail_memory(call->error);
    }
    return pt_document_refresh_strips(&call->editor->document, call->error);
}

/* Holding a second reference makes the command's first write copy the document, so going back is dropping the
 * copy. */
static pt_status run_as_one_step(const pt_command *command, const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_snapshot before = pt_editor_snapshot(editor, command->name);
    pt_block_share_links(&pt_snapshots_type, &before);
    pt_editor_draft(editor); /* the command may leave it for another */
    pt_status status = command->run(call);
    if (status == PT_OK) {
        status = follow_up(call, &before);
    }
    if (status == PT_OK && makes_step(call, before.document)) {
        status = pt_history_record(&editor->history, &before, call->error);
    }
    if (status != PT_OK) {
        pt_editor_restore(editor, &before);
    }
    pt_block_release_links(&pt_snapshots_type, &before);
    return status;
}

/* "action copy" is no whole command, but may choose an action of that name. A failure leaves the error as it
 * was. */
static pt_status run_on_name(pt_editor *editor, const char *line, pt_words *words, const pt_error *error)
{
    words->list[1].quoted = true;
    const pt_command_group *group = NULL;
    const pt_command *command = pt_command_find(editor, words, &group);
    pt_error second;
    pt_call call = {.editor = editor,
                    .context = group ? group->context : NULL,
                    .line = line,
                    .traits = &(pt_traits){0},
                    .error = &second};
    return command && pt_command_bind(command, words, &call) == PT_OK &&
                   run_as_one_step(command, &call) == PT_OK
               ? PT_OK
               : error->status;
}

static pt_status run_words(pt_editor *editor, const char *line, pt_words *words, pt_error *error)
{
    const pt_command_group *group = NULL;
    const pt_command *command = pt_command_find(editor, words, &group);
    if (!command) {
        return pt_command_fail_unknown(editor, words->list[0].text, error);
    }
    pt_call call = {
        .editor = editor, .context = group->context, .line = line, .traits = &(pt_traits){0}, .error = error};
    const pt_status status = pt_command_bind(command, words, &call);
    if (status == PT_OK) {
        return run_as_one_step(command, &call);
    }
    return words->count == 2 && pt_command_match(command, words) == 2
               ? run_on_name(editor, line, words, error)
               : status;
}

pt_status pt_command_run(pt_editor *editor, const char *line, pt_error *error)
{
    pt_words words;
    pt_status status = pt_words_split(line, &words, error);
    if (status == PT_OK && words.count > 0) {
        status = run_words(editor, line, &words, error);
    }
    pt_words_release(&words);
    return status;
}

/* A line ends with LF, CRLF or a lone CR. Returns its length, and with the ending in *advance. */
static size_t measure_line(const char *text, size_t size, size_t *advance)
{
    size_t length = 0;
    while (length < size && text[length] != '\n' && text[length] != '\r') {
        length++;
    }
    const bool crlf = length + 1 < size && text[length] == '\r' && text[length + 1] == '\n';
    *advance = length + 1 + crlf;
    return length;
}

pt_status pt_command_run_script(pt_editor *editor, const char *name, const char *text, size_t size,
                                pt_error *error)
{
    if (size > 0 && memchr(text, 0, size)) {
        return pt_fail(error, PT_BAD_INPUT, "%s: is UTF-16 or no text at all; save it as UTF-8", name);
    }
    size_t at = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (int number = 1; at < size && !editor->quitting; number++) {
        size_t advance = 0;
        char *line = strndup(text + at, measure_line(text + at, size - at, &advance));
        const pt_status status = line ? pt_command_run(editor, line, error) : pt_fail_memory(error);
        free(line);
        if (status != PT_OK) {
            pt_error_locate(error, "%s:%d", name, number);
            return status;
        }
        at += advance;
    }
    return PT_OK;
}

pt_status pt_command_help(const pt_editor *editor, const char *topic, pt_buffer *text, pt_error *error)
{
    const size_t start = text->size;
    for (int i = 0; i < editor->group_count; i++) {
        if (!topic) {
            pt_buffer_printf(text, "%s%s\n", i ? "\n" : "", editor->groups[i].title);
        }
        for (const pt_command *command = editor->groups[i].commands; command->name; command++) {
            if (!topic || pt_command_starts_with(command, topic)) {
                pt_buffer_printf(text, "  %s%s%s\n      %s\n", command->name, *command->usage ? " " : "",
                                 command->usage, command->summary);
            }
        }
    }
    if (topic && text->size == start && !text->failed) {
        return pt_command_fail_unknown(editor, topic, error);
    }
    return pt_buffer_check(text, error);
}
