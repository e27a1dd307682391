#include "commands/run.h"

#include <stdlib.h>
#include <string.h>

#include "commands/help.h"
#include "commands/rigging/bone_add.h"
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

/* A batch that fails as a whole is halved, until the line at fault runs alone and gives its own error. */
pt_status pt_command_run_batch(const pt_command_table *table, pt_editor *editor, const char *const *lines,
                               int count, int *run_count, pt_error *error)
{
    static const pt_command command = {.name = "bone add", .run = pt_run_bone_batch};
    pt_bone_batch batch = {lines, count > 1 && pt_bone_batch_accepts(table, editor, lines[0]) ? count : 1};
    for (; batch.count > 1; batch.count /= 2) {
        pt_undo_flags undo = {0};
        const pt_call call = {
            .table = table, .editor = editor, .context = &batch, .undo = &undo, .error = error};
        if (run_as_transaction(&command, &call) == PT_OK) {
            *run_count = batch.count;
            return PT_OK;
        }
    }
    *run_count = 1;
    return pt_command_run(table, editor, lines[0], error);
}

bool pt_command_may_undo(const char *text)
{
    return strcasestr(text, "undo") != NULL;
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

typedef struct script {
    const char *name;
    char *text;         /* owned; each line ends with a zero */
    const char **lines; /* a block */
} script;

static const pt_block_type lines_type = {.element_size = sizeof(const char *)};

/* The caller releases the script, also on failure. */
static pt_status split_script(script *own, const char *text, size_t size, pt_error *error)
{
    if (size > 0 && memchr(text, 0, size)) {
        return pt_fail(error, PT_BAD_INPUT, "%s: is UTF-16 or no text at all; save it as UTF-8", own->name);
    }
    own->text = strndup(size > 0 ? text : "", size);
    size_t at = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    for (int count = 0; at < size; count++) {
        const char **grown = own->text ? pt_block_resize(own->lines, &lines_type, count + 1) : NULL;
        if (!grown) {
            return pt_fail_memory(error);
        }
        size_t advance = 0;
        own->text[at + measure_line(text + at, size - at, &advance)] = '\0';
        own->lines = grown;
        own->lines[count] = own->text + at;
        at += advance;
    }
    return PT_OK;
}

static pt_status run_script(const pt_command_table *table, pt_editor *editor, const script *own, bool is_last,
                            pt_error *error)
{
    const int count = pt_count(own->lines);
    int first_batched = count;
    while (is_last && first_batched > 0 && !pt_command_may_undo(own->lines[first_batched - 1])) {
        first_batched--;
    }
    for (int line = 0, run_count = 0; line < count && !editor->quitting; line += run_count) {
        if (pt_command_run_batch(table, editor, own->lines + line, line < first_batched ? 1 : count - line,
                                 &run_count, error) != PT_OK) {
            pt_error_locate(error, "%s:%d", own->name, line + 1);
            return error->status;
        }
    }
    return PT_OK;
}

static void release_script(const script *own)
{
    free(own->text);
    pt_block_release(own->lines);
}

pt_status pt_command_run_script(const pt_command_table *table, pt_editor *editor, const char *name,
                                const char *text, size_t size, pt_error *error)
{
    script own = {.name = name};
    const bool good = split_script(&own, text, size, error) == PT_OK &&
                      run_script(table, editor, &own, false, error) == PT_OK;
    release_script(&own);
    return good ? PT_OK : error->status;
}

pt_status pt_command_run_last_script(const pt_command_table *table, pt_editor *editor, const char *name,
                                     const char *text, size_t size, pt_error *error)
{
    script own = {.name = name};
    const bool good = split_script(&own, text, size, error) == PT_OK &&
                      run_script(table, editor, &own, true, error) == PT_OK;
    release_script(&own);
    return good ? PT_OK : error->status;
}
