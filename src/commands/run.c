#include "commands/run.h"

#include <stdlib.h>
#include <string.h>

#include "commands/help.h"
#include "commands/usage.h"
#include "editor/after_edit.h"

/* The snapshot's reference makes the command's first write copy the document, so a rollback only drops the
 * copy. */
static pt_status run_as_transaction(const pt_command *command, const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_snapshot before = pt_editor_snapshot(editor, command->name);
    pt_block_retain_links(&pt_snapshots_type, &before);
    pt_editor_sync_open_document(editor); /* the command may open another document */
    pt_status status = command->run(call);
    if (status == PT_OK) {
        status = pt_editor_finish_edit(editor, &before, *call->undo, call->error);
    }
    if (status == PT_OK) {
        status = pt_editor_record_undo_step(editor, &before, *call->undo, call->error);
    }
    if (status != PT_OK) {
        pt_editor_restore(editor, &before);
    }
    pt_editor_sync_open_document(editor); /* so that the old version can be freed */
    pt_block_release_links(&pt_snapshots_type, &before);
    return status;
}

/* "action copy" lacks its argument, but may choose an action called "copy". Returns whether the line ran with
 * its second word as a name. */
static bool run_with_second_word_as_name(pt_call call, pt_words *words)
{
    words->list[1].quoted = true;
    const pt_command_group *group = NULL;
    const pt_command *command = pt_command_find(call.table, words, &group);
    if (!command) {
        return false;
    }
    pt_error ignored;
    call.context = group->context;
    call.error = &ignored;
    return pt_command_bind(command, words, &call) == PT_OK && run_as_transaction(command, &call) == PT_OK;
}

static pt_status run_words(pt_call call, pt_words *words)
{
    const pt_command_group *group = NULL;
    const pt_command *command = pt_command_find(call.table, words, &group);
    if (!command) {
        return pt_command_fail_unknown(call.table, words->list[0].text, call.error);
    }
    call.context = group->context;
    const pt_status status = pt_command_bind(command, words, &call);
    if (status == PT_OK) {
        return run_as_transaction(command, &call);
    }
    const bool is_bare_name = words->count == 2 && pt_command_match(command, words) == 2;
    return is_bare_name && run_with_second_word_as_name(call, words) ? PT_OK : status;
}

pt_status pt_command_run(const pt_command_table *table, pt_editor *editor, const char *line, pt_error *error)
{
    pt_undo_flags undo = {0};
    const pt_call call = {.table = table, .editor = editor, .line = line, .undo = &undo, .error = error};
    pt_words words;
    pt_status status = pt_words_split(line, &words, error);
    if (status == PT_OK && words.count > 0) {
        status = run_words(call, &words);
    }
    pt_words_release(&words);
    return status;
}

/* A line ends with LF, CRLF or a lone CR. Returns the line's length, and sets *advance to its length with the
 * ending. */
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

pt_status pt_command_run_script(const pt_command_table *table, pt_editor *editor, const char *name,
                                const char *text, size_t size, pt_error *error)
{
    if (size > 0 && memchr(text, 0, size)) {
        return pt_fail(error, PT_BAD_INPUT, "%s: is UTF-16 or no text at all; save it as UTF-8", name);
    }
    size_t at = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (int number = 1; at < size && !editor->quitting; number++) {
        size_t advance = 0;
        char *line = strndup(text + at, measure_line(text + at, size - at, &advance));
        const pt_status status = line ? pt_command_run(table, editor, line, error) : pt_fail_memory(error);
        free(line);
        if (status != PT_OK) {
            pt_error_locate(error, "%s:%d", name, number);
            return status;
        }
        at += advance;
    }
    return PT_OK;
}
