/* Arguments -> files -> commands -> output. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "cli/doctor.h"
#include "cli/info.h"
#include "cli/inputs.h"
#include "cli/progress.h"
#include "cli/show.h"
#include "posetty.h"

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_WRONG_USAGE = 2 };

static void print_results(void *stream, const char *lines)
{
    fputs(lines, stream);
    fflush(stream);
}

static void print_warning(void *context, const char *line)
{
    (void)context;
    fprintf(stderr, "posetty: warning: %s\n", line);
}

static pt_status run_script(pt_editor *editor, const char *path, pt_error *error)
{
    const bool piped = strcmp(path, "-") == 0;
    const char *name = piped ? "standard input" : path;
    pt_buffer script = {0};
    pt_status status = piped ? pt_file_read_stream(STDIN_FILENO, name, &script, error)
                             : pt_file_read_any(path, &script, error);
    if (status == PT_OK) {
        const char *text = pt_buffer_text(&script);
        status = pt_buffer_check(&script, error);
        status = status == PT_OK ? pt_command_run_script(editor, name, text, script.size, error) : status;
    }
    pt_buffer_release(&script);
    return status;
}

static pt_status run_instructions(pt_editor *editor, const pt_options *options, pt_error *error)
{
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && !editor->quitting && i < options->instruction_count; i++) {
        const char *text = options->instructions[i].text;
        if (options->instructions[i].is_script) {
            status = run_script(editor, text, error);
        } else if (strpbrk(text, "\r\n")) {
            status = pt_command_run_script(editor, "-e", text, strlen(text), error);
        } else if ((status = pt_command_run(editor, text, error)) != PT_OK) {
            pt_error_locate(error, "-e '%.60s'", text);
        }
    }
    /* A command's own wrong usage is a failed command, not a wrong command line. */
    return status == PT_BAD_USAGE ? PT_BAD_INPUT : status;
}

static pt_status render(const pt_editor *editor, const pt_options *options, pt_error *error)
{
    const pt_render_request request = {options->output, editor->settings, editor->time, options->frames,
                                       editor->hooks.progress};
    int frame_count = 0;
    return pt_render(editor->document, &request, editor->pool, &frame_count, error);
}

static pt_status make_output(pt_editor *editor, pt_poser *poser, const pt_options *options, pt_error *error)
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
        return pt_editor_export(editor, options->output, error);
    case PT_SUBCOMMAND_SHOW:
        return pt_show(editor, options, error);
    case PT_SUBCOMMAND_DOCTOR:
    case PT_SUBCOMMAND_RUN:
        break;
    }
    return PT_OK;
}

static pt_status edit(const pt_options *options, pt_error *error)
{
    const bool pixels_on_stdout = options->output && strcmp(options->output, "-") == 0;
    if (pixels_on_stdout && isatty(STDOUT_FILENO)) {
        return pt_fail(error, PT_BAD_USAGE, "-o - writes raw pixels: send them to a pipe or a file");
    }
    pt_pool *pool = pt_pool_create(options->threads);
    pt_meter meter = {0};
    pt_editor editor;
    pt_status status = pt_inputs_open(options, pool, &editor, error);
    editor.hooks.results = (pt_reporter){print_results, pixels_on_stdout ? stderr : stdout};
    editor.hooks.progress = pt_meter_progress(&meter);
    pt_poser *poser = NULL;
    if (status == PT_OK && options->subcommand == PT_SUBCOMMAND_POSE) {
        status = pt_poser_check_terminal(error) == PT_OK
                     ? pt_poser_create(&editor, &options->poser, &poser, error)
                     : error->status;
    }
    if (status == PT_OK) {
        status = run_instructions(&editor, options, error);
    }
    if (status == PT_OK) {
        status = make_output(&editor, poser, options, error);
    }
    pt_poser_destroy(poser);
    pt_editor_release(&editor);
    pt_pool_destroy(pool);
    return status;
}

static pt_status follow(const pt_options *options, pt_error *error)
{
    if (options->help) {
        pt_options_print_help(stdout);
        return PT_OK;
    }
    if (options->version) {
        printf("posetty %s (%s)\n", POSETTY_VERSION, pt_isa_name(pt_isa_best()));
        return PT_OK;
    }
    if (options->subcommand == PT_SUBCOMMAND_DOCTOR) {
        pt_doctor(&options->poser.gfx, stdout);
        return PT_OK;
    }
    return edit(options, error);
}

int main(int argc, char **argv)
{
    /* A closed pipe and a file size limit become write errors, which clean up after themselves. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    pt_error error = {0};
    pt_options options;
    pt_status status = pt_options_parse(&options, argc - 1, argv + 1, &error);
    if (status == PT_OK) {
        options.load.warnings.report = print_warning;
        status = follow(&options, &error);
    }
    pt_options_release(&options);
    if (status == PT_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        status = pt_fail(&error, PT_IO, "standard output: %s", strerror(errno));
    }
    if (status == PT_OK) {
        return EXIT_DONE;
    }
    fprintf(stderr, "posetty: %s\n", error.message);
    return status == PT_BAD_USAGE ? EXIT_WRONG_USAGE : EXIT_FAILED;
}
