#include "cli/task.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "cli/figure/panel_commands.h"
#include "cli/info.h"
#include "cli/open_inputs.h"
#include "cli/progress.h"
#include "cli/show.h"
#include "commands/run.h"
#include "editor/files.h"
#include "os/file.h"
#include "os/pipe_input.h"
#include "output/frame_path.h"
#include "output/render_to_file.h"
#include "output/sprite_sheet.h"

static void print_results(void *stream, const char *lines)
{
    fputs(lines, stream);
    fflush(stream);
}

static void print_summary(void *context, const char *line)
{
    (void)context;
    fprintf(stderr, "posetty: %s\n", line);
}

static const char *script_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "standard input" : path;
}

static bool has_any_caption(const pt_document *document)
{
    bool found = document->caption != NULL;
    for (int i = 0; i < pt_count(document->actions); i++) {
        found |= document->actions[i].caption != NULL;
    }
    return found;
}

pt_status pt_script_read(const char *path, pt_buffer *script, pt_error *error)
{
    return strcmp(path, "-") == 0 ? pt_file_read_stream(STDIN_FILENO, script_name(path), script, error)
                                  : pt_file_read_any(path, script, error);
}

pt_status pt_script_keep_piped(pt_options *options, pt_buffer *piped, pt_error *error)
{
    for (int i = 0; !options->piped_script && i < options->command_count; i++) {
        if (options->commands[i].is_script && strcmp(options->commands[i].text, "-") == 0) {
            options->piped_script = piped;
            return pt_script_read("-", piped, error);
        }
    }
    return PT_OK;
}

/* The first -e or -s that no `undo` can follow. A script is not read before its turn, so it may hold one. */
static int first_never_undone(const pt_options *options)
{
    if (options->subcommand == PT_SUBCOMMAND_POSE) {
        return options->command_count;
    }
    int first = options->command_count - 1;
    while (first > 0 && !options->commands[first].is_script &&
           !pt_command_may_undo(options->commands[first].text)) {
        first--;
    }
    return first;
}

static pt_status run_script(const pt_command_table *commands, pt_editor *editor, const pt_options *options,
                            const char *path, bool is_last, pt_error *error)
{
    pt_buffer own = {0};
    const pt_buffer *script = options->piped_script && strcmp(path, "-") == 0 ? options->piped_script : &own;
    pt_status status = script == &own ? pt_script_read(path, &own, error) : PT_OK;
    if (status == PT_OK) {
        status = (is_last ? pt_command_run_last_script : pt_command_run_script)(
            commands, editor, script_name(path), (const char *)script->bytes, script->size, error);
    }
    pt_buffer_release(&own);
    return status;
}

static bool is_one_line(const pt_options *options, int index)
{
    return !options->commands[index].is_script && !strpbrk(options->commands[index].text, "\r\n");
}

/* Runs the -e options from `first` up to, not including, `end`, which are one line each. */
static pt_status run_lines(const pt_command_table *commands, pt_editor *editor, const pt_options *options,
                           int first, int end, pt_error *error)
{
    const char **lines = calloc((size_t)end, sizeof *lines);
    if (!lines) {
        return pt_fail_memory(error);
    }
    for (int i = first; i < end; i++) {
        lines[i] = options->commands[i].text;
    }
    const int first_batched = first_never_undone(options);
    pt_status status = PT_OK;
    for (int i = first, run_count = 0; status == PT_OK && !editor->quitting && i < end; i += run_count) {
        status = pt_command_run_batch(commands, editor, lines + i, i < first_batched ? 1 : end - i,
                                      &run_count, error);
        if (status != PT_OK) {
            pt_error_locate(error, "-e '%.60s'", lines[i]);
        }
    }
    free(lines);
    return status;
}

static pt_status run_commands(const pt_command_table *commands, pt_editor *editor, const pt_options *options,
                              pt_error *error)
{
    const int first_batched = first_never_undone(options);
    pt_status status = PT_OK;
    for (int i = 0, end = 1; status == PT_OK && !editor->quitting && i < options->command_count; i = end++) {
        const char *text = options->commands[i].text;
        if (is_one_line(options, i)) {
            while (end < options->command_count && is_one_line(options, end)) {
                end++;
            }
            status = run_lines(commands, editor, options, i, end, error);
        } else if (options->commands[i].is_script) {
            status = run_script(commands, editor, options, text, i >= first_batched, error);
        } else {
            status = (i >= first_batched ? pt_command_run_last_script : pt_command_run_script)(
                commands, editor, "-e", text, strlen(text), error);
        }
    }
    /* A command's own wrong usage is a failed command, not a wrong command line. */
    return status == PT_BAD_USAGE ? PT_BAD_INPUT : status;
}

static pt_status render(const pt_editor *editor, const pt_options *options, pt_error *error)
{
    pt_render_request request = options->render;
    request.path = options->output;
    request.settings = editor->document->settings;
    request.time = editor->time;
    request.progress = editor->hooks.progress;
    pt_render_result result;
    if (pt_render(editor->document, &request, editor->pool, &result, error) != PT_OK) {
        return error->status;
    }
    pt_print_quality_reductions(request.path, &result);
    if (options->json) {
        fprintf(stderr, "{\"width\": %d, \"height\": %d, \"frames\": %d, \"fps\": %g}\n", result.width,
                result.height, result.frame_count, result.fps);
    }
    return PT_OK;
}

static pt_status make_output(pt_editor *editor, pt_poser *poser, const pt_options *options,
                             pt_output_info *info, pt_error *error)
{
    pt_buffer text = {0};
    switch (options->subcommand) {
    case PT_SUBCOMMAND_POSE:
        return editor->quitting ? PT_OK : pt_poser_run(poser, error);
    case PT_SUBCOMMAND_RENDER:
        return render(editor, options, error);
    case PT_SUBCOMMAND_INFO:
        (options->json ? pt_info_write_json : pt_info_write_text)(editor->document, &text);
        return pt_editor_print(editor, &text, error);
    case PT_SUBCOMMAND_EXPORT:
        return pt_editor_export(editor, options->output, PT_NO_FILE, error);
    case PT_SUBCOMMAND_SHOW:
        return pt_show(editor, options, info, error);
    case PT_SUBCOMMAND_DOCTOR:
    case PT_SUBCOMMAND_GIF:
    case PT_SUBCOMMAND_RUN:
        break;
    }
    return PT_OK;
}

/* The poser takes its keys from standard input, which may have brought a model first. */
static void reclaim_standard_input(const pt_options *options)
{
    for (int i = 0; i < options->file_count; i++) {
        if (pt_path_is_standard_input(options->files[i])) {
            pt_standard_input_to_terminal();
        }
    }
}

static void connect_editor(pt_editor *editor, const pt_options *options, pt_progress_meter *meter)
{
    const bool pixels_on_stdout = options->output && strcmp(options->output, "-") == 0;
    editor->hooks.results = (pt_reporter){print_results, pixels_on_stdout ? stderr : stdout};
    editor->hooks.summaries = (pt_reporter){print_summary, NULL};
    editor->owns_stdout = options->subcommand != PT_SUBCOMMAND_POSE;
    editor->hooks.progress = pt_progress_meter_callbacks(meter);
}

pt_status pt_task_edit(const pt_options *options, const pt_document *document, pt_thread_pool *pool,
                       const pt_document **edited, float *time, pt_error *error)
{
    pt_progress_meter meter = {0};
    pt_editor editor;
    pt_status status = pt_inputs_open(options, document, NULL, pool, &editor, error);
    connect_editor(&editor, options, &meter);
    if (status == PT_OK) {
        const pt_command_table commands = pt_panel_commands();
        status = run_commands(&commands, &editor, options, error);
    }
    if (status == PT_OK) {
        *edited = pt_block_retain(editor.document);
        *time = editor.time;
    }
    pt_editor_release(&editor);
    return status;
}

pt_status pt_task_run(const pt_options *options, const pt_document *document,
                      const pt_journal_search *recovered, pt_thread_pool *pool, pt_error *error)
{
    pt_progress_meter meter = {0};
    pt_editor editor;
    pt_status status = pt_inputs_open(options, document, recovered, pool, &editor, error);
    pt_block_release(document);
    connect_editor(&editor, options, &meter);
    pt_poser *poser = NULL;
    if (status == PT_OK && options->subcommand == PT_SUBCOMMAND_POSE) {
        reclaim_standard_input(options);
        status = pt_poser_check_terminal(error) == PT_OK
                     ? pt_poser_create(&editor, &options->poser, &poser, error)
                     : error->status;
    }
    if (status == PT_OK) {
        const pt_command_table *commands = poser ? pt_poser_command_table(poser) : &pt_builtin_commands;
        status = run_commands(commands, &editor, options, error);
    }
    pt_output_info info = {0};
    if (status == PT_OK) {
        status = make_output(&editor, poser, options, &info, error);
    }
    if (status == PT_OK && !options->is_repeat) {
        info.settings = editor.document->settings;
        info.may_have_caption = has_any_caption(editor.document) || options->render.figure.clips;
        info.object_count = pt_count(editor.document->objects);
        pt_options_warn_of_overruled(options, &info);
    }
    pt_poser_destroy(poser);
    pt_editor_release(&editor);
    return status;
}

bool pt_task_output_exists(const pt_options *options)
{
    const char *output = options->output;
    if (!options->render.skips_existing || strcmp(output, "-") == 0 ||
        pt_frame_path_placeholder_count(output) > 0) {
        return false;
    }
    pt_buffer json = {0};
    if (options->render.sheet_directions > 0) {
        pt_sheet_json_path(output, &json);
    }
    const bool is_done =
        access(output, F_OK) == 0 && (json.size == 0 || access(pt_buffer_text(&json), F_OK) == 0);
    pt_buffer_release(&json);
    return is_done;
}
