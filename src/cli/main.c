/* Arguments -> files -> commands -> output. */
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "cli/batch.h"
#include "cli/doctor.h"
#include "cli/figure/figure_task.h"
#include "cli/help.h"
#include "cli/join_frames.h"
#include "cli/open_inputs.h"
#include "cli/parse_arguments.h"
#include "cli/skeleton_pipe.h"
#include "cli/task.h"
#include "cli/unused_options.h"

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_WRONG_USAGE = 2 };

static void print_warning(void *context, const char *line)
{
    (void)context;
    fprintf(stderr, "posetty: warning: %s\n", line);
}

static pt_status open_and_run(const pt_options *options, pt_thread_pool *pool, pt_error *error)
{
    const pt_document *document = NULL;
    pt_journal_search found = {0};
    int array_start = PT_NO_ACTION;
    if (pt_inputs_load(options, &document, &found, &array_start, error) != PT_OK) {
        pt_block_release(document);
        return error->status;
    }
    if (pt_arrays_fill_grid(options, document, array_start)) {
        const pt_status status = pt_figure_task_run_arrays(options, document, array_start, pool, error);
        pt_block_release(document);
        return status;
    }
    return pt_task_run(options, document, options->recover ? &found : NULL, pool, error);
}

/* Registers the scripts as inputs before any runs, since an earlier command could write to a later script. */
static pt_status protect_scripts(const pt_options *options, pt_error *error)
{
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < options->command_count; i++) {
        if (options->commands[i].is_script) {
            const char *path = options->commands[i].text;
            status = pt_overwrite_guard_add_input(
                options->load.guard, strcmp(path, "-") == 0 ? "/dev/stdin" : path, PT_INPUT_NEEDED, error);
        }
    }
    return status;
}

static pt_status run_subcommand(const pt_options *options, pt_error *error)
{
    if (options->output && strcmp(options->output, "-") == 0 && isatty(STDOUT_FILENO)) {
        return pt_fail(error, PT_BAD_USAGE, "-o - writes raw pixels: send them to a pipe or a file");
    }
    if (!pt_is_batch(options) && pt_task_output_exists(options)) {
        return PT_OK;
    }
    if (protect_scripts(options, error) != PT_OK) {
        return error->status;
    }
    pt_thread_pool *pool = pt_thread_pool_create(options->threads);
    pt_status status = PT_OK;
    if (options->subcommand == PT_SUBCOMMAND_GIF) {
        status = pt_join_frames(options, pool, error);
    } else if (pt_is_batch(options)) {
        status = pt_batch_run(options, pool, error);
    } else if (pt_figure_is_asked_for(options)) {
        status = pt_figure_task_run(options, pool, error);
    } else {
        status = open_and_run(options, pool, error);
    }
    pt_thread_pool_destroy(pool);
    return status;
}

static pt_status run_options(const pt_options *options, pt_error *error)
{
    if (options->help) {
        pt_help_print(stdout);
        return PT_OK;
    }
    if (options->version) {
        pt_version_print(stdout);
        return PT_OK;
    }
    pt_options_warn_of_unused(options);
    if (options->subcommand == PT_SUBCOMMAND_DOCTOR) {
        pt_doctor(&options->poser.gfx, stdout);
        return PT_OK;
    }
    return run_subcommand(options, error);
}

int main(int argc, char **argv)
{
    /* A closed pipe and a file size limit become write errors, which clean up after themselves. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    pt_error error = {0};
    pt_overwrite_guard guard = {0};
    pt_skeleton_copy skeleton;
    pt_options options;
    pt_status status = pt_options_parse(&options, argc - 1, argv + 1, &error);
    if (status == PT_OK) {
        status = pt_skeleton_keep_piped(&options.load.arrays, &skeleton, &error);
    }
    if (status == PT_OK) {
        options.load.warnings.report = print_warning;
        options.load.guard = &guard;
        options.render.warnings = options.load.warnings;
        options.render.guard = &guard;
        status = run_options(&options, &error);
    }
    pt_options_release(&options);
    pt_overwrite_guard_release(&guard);
    if (status == PT_OK && (fflush(stdout) != 0 || ferror(stdout))) {
        status = pt_fail(&error, PT_IO, "standard output: %s", strerror(errno));
    }
    if (status == PT_OK) {
        return EXIT_DONE;
    }
    fprintf(stderr, "posetty: %s\n", error.message);
    return status == PT_BAD_USAGE ? EXIT_WRONG_USAGE : EXIT_FAILED;
}
