#include "cli/batch.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/figure/figure_task.h"
#include "cli/open_inputs.h"
#include "cli/task.h"
#include "editor/files.h"
#include "io/common/sidecar_path.h"
#include "io/formats.h"
#include "os/file.h"
#include "output/frame_path.h"

typedef struct batch_job {
    pt_options options; /* with any script from standard input read in */
    pt_thread_pool *pool;
    const pt_document *character; /* the character that the folder's motions play on, or NULL */
    pt_buffer inputs;             /* the paths of the folder's files, each with its terminator */
    bool knows_all_inputs;        /* the guard has been told of the files that the models name */
    pt_buffer paths;              /* of the outputs so far, each with its terminator */
    int count, failed_count, skipped_count;
    pt_buffer failed; /* a line for each failure */
} batch_job;

/* What an output is made from. The action is NULL unless there is one output for each. */
typedef struct output_origin {
    const char *model, *action;
} output_origin;

bool pt_is_batch(const pt_options *options)
{
    return options->each || options->all_actions == PT_OUTPUT_PER_ACTION;
}

/* Appends a name, changed so that it cannot lead into another folder, be hidden, or pass for a frame
 * number's placeholder. */
static void append_name(pt_buffer *path, const char *name)
{
    for (const char *at = name; *at; at++) {
        const bool is_unsafe = strchr("/\\:*?\"<>|%", *at) || (*at == '.' && at == name);
        pt_buffer_append(path, is_unsafe ? "_" : at, 1);
    }
}

/* `number` is appended to the pattern's first placeholder, unless that is 1. */
static void fill_pattern(const char *pattern, output_origin from, int number, pt_buffer *path)
{
    const bool has_action_placeholder = strstr(pattern, "{action}") != NULL;
    for (const char *at = pattern; *at;) {
        const bool is_name = strncmp(at, "{name}", strlen("{name}")) == 0;
        const bool is_action = strncmp(at, "{action}", strlen("{action}")) == 0 && from.action;
        if (!is_name && !is_action) {
            pt_buffer_append(path, at++, 1);
            continue;
        }
        const bool shows_model = is_name && from.model;
        const bool shows_action = is_action || (from.action && !has_action_placeholder);
        append_name(path, shows_model ? from.model : "");
        pt_buffer_append_text(path, shows_model && shows_action ? "-" : "");
        append_name(path, shows_action ? from.action : "");
        if (number > 1) {
            pt_buffer_printf(path, ".%d", number);
            number = 1;
        }
        at += strcspn(at, "}") + 1;
    }
}

static bool list_contains(const pt_buffer *list, const char *path)
{
    const char *paths = (const char *)list->bytes;
    for (size_t at = 0; at < list->size; at += strlen(paths + at) + 1) {
        if (strcmp(paths + at, path) == 0) {
            return true;
        }
    }
    return false;
}

/* Two actions whose names come out alike get an output each. */
static const char *choose_path(batch_job *job, output_origin from, pt_buffer *path)
{
    for (int number = 1; number == 1 || (!path->failed && list_contains(&job->paths, pt_buffer_text(path)));
         number++) {
        pt_buffer_clear(path);
        fill_pattern(job->options.output, from, number, path);
    }
    const char *text = pt_buffer_text(path);
    pt_buffer_append(&job->paths, text, strlen(text) + 1);
    return text;
}

static void list_failure(void *context, const char *printable_name)
{
    batch_job *job = context;
    pt_buffer_printf(&job->failed, "posetty: failed: %s\n", printable_name);
}

static void record_result(batch_job *job, const char *name, pt_status status, const pt_error *error)
{
    job->count++;
    if (status != PT_OK) {
        fprintf(stderr, "posetty: %s\n", error->message);
        pt_report(&(pt_reporter){list_failure, job}, "%s", name);
        job->failed_count++;
    }
}

/* Loads a file of the folder onto the character, or alone if there is none. The caller releases the
 * document, also on failure. */
static pt_status load(const batch_job *job, const char *file, const pt_document **document, pt_error *error)
{
    *document = pt_block_retain(job->character);
    return *document ? pt_import_file(file, &job->options.load, document, 0, error)
                     : pt_load(file, &job->options.load, document, error);
}

/* Whether a task could replace a file that a model of the folder names. A command may write anywhere, and the
 * frames of an animation are not known yet. */
static bool may_replace_input(const batch_job *job, const char *output)
{
    const pt_options *options = &job->options;
    if (options->command_count > 0 || pt_frame_path_placeholder_count(output) > 0) {
        return true;
    }
    return options->load.outside_buffers ? pt_file_version_of(output) != PT_NO_FILE
                                         : pt_sidecar_is_allowed((const char *)job->inputs.bytes, output);
}

/* An output could replace the texture of a model whose turn has not come, and only opening a model tells
 * which files it names. A model that fails is reported in its turn. */
static pt_status register_all_inputs(batch_job *job, pt_error *error)
{
    pt_load_options quiet = job->options.load;
    quiet.warnings = (pt_reporter){0};
    const char *paths = (const char *)job->inputs.bytes;
    for (size_t at = 0; at < job->inputs.size; at += strlen(paths + at) + 1) {
        const pt_document *document = NULL;
        if (pt_load(paths + at, &quiet, &document, error) == PT_NO_MEMORY) {
            return PT_NO_MEMORY;
        }
        pt_block_release(document);
    }
    job->knows_all_inputs = true;
    return PT_OK;
}

/* `array_start` is as for pt_arrays_fill_grid. */
static pt_status make_output(batch_job *job, const pt_options *options, const pt_document *document,
                             int array_start, pt_error *error)
{
    if (job->inputs.size > 0 && !job->knows_all_inputs && may_replace_input(job, options->output) &&
        register_all_inputs(job, error) != PT_OK) {
        return error->status;
    }
    if (pt_file_make_folders(options->output, error) != PT_OK) {
        return error->status;
    }
    const pt_status status = pt_arrays_fill_grid(options, document, array_start)
                                 ? pt_figure_task_run_arrays(options, document, array_start, job->pool, error)
                                 : pt_task_run(options, pt_block_retain(document), NULL, job->pool, error);
    job->options.is_repeat |= status == PT_OK;
    return status == PT_OK || strstr(error->message, options->output) ? status
                                                                      : pt_fail_in(error, options->output);
}

static bool skip_if_done(batch_job *job, const pt_options *options)
{
    const bool is_done = pt_task_output_exists(options);
    job->skipped_count += is_done;
    return is_done;
}

static void make_action(batch_job *job, const pt_document *document, const char *model, const char *action)
{
    pt_buffer path = {0};
    pt_options options = job->options;
    pt_error error = {0};
    options.action = action;
    options.output = choose_path(job, (output_origin){model, action ? action : "pose"}, &path);
    record_result(job, options.output,
                  skip_if_done(job, &options) ? PT_OK
                                              : make_output(job, &options, document, PT_NO_ACTION, &error),
                  &error);
    pt_buffer_release(&path);
}

/* Makes an output for each action from `first` on. A model with no action still gets one output. */
static void make_actions(batch_job *job, const pt_document *document, const char *model, int first)
{
    for (int action = first; action < pt_count(document->actions); action++) {
        if (!document->actions[action].shot) {
            make_action(job, document, model, document->actions[action].name);
        }
    }
    if (first == pt_count(document->actions)) {
        make_action(job, document, model, NULL);
    }
}

static void make_file_by_action(batch_job *job, const char *file, const char *model)
{
    pt_error error = {0};
    const pt_document *document = NULL;
    const pt_status status = load(job, file, &document, &error);
    if (status == PT_OK && document) {
        make_actions(job, document, model, job->character ? pt_count(job->character->actions) : 0);
    } else {
        record_result(job, pt_path_base_name(file), status, &error);
    }
    pt_block_release(document);
}

/* The file is not even read if its one output is there. */
static void make_file(batch_job *job, const char *file, const char *model)
{
    pt_buffer path = {0};
    pt_options options = job->options;
    pt_error error = {0};
    const pt_document *document = NULL;
    options.output = choose_path(job, (output_origin){model, NULL}, &path);
    pt_status status = PT_OK;
    if (!skip_if_done(job, &options)) {
        status = load(job, file, &document, &error);
        if (status == PT_OK) {
            const int first = job->character ? pt_count(job->character->actions) : 0;
            const int array_start = pt_inputs_gave_array(file, document, first) ? first : PT_NO_ACTION;
            status = make_output(job, &options, document, array_start, &error);
        }
    }
    record_result(job, pt_path_base_name(file), status, &error);
    pt_block_release(document);
    pt_buffer_release(&path);
}

static int is_model(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && entry->d_type != DT_DIR && pt_has_model_extension(entry->d_name);
}

/* Compares names by their bytes, so that no locale changes the order. */
static int compare_entries(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static size_t stem_length(const char *name)
{
    return (size_t)(strrchr(name, '.') - name);
}

/* Files that differ only in their extensions keep them, so that neither's name depends on the order. */
static char *name_of(struct dirent *const *entries, int count, int index)
{
    const char *own = entries[index]->d_name;
    bool is_shared = false;
    for (int i = 0; i < count; i++) {
        is_shared |= i != index && stem_length(entries[i]->d_name) == stem_length(own) &&
                     strncmp(entries[i]->d_name, own, stem_length(own)) == 0;
    }
    return pt_text_printable_block(own, (int)(is_shared ? strlen(own) : stem_length(own)));
}

static const char *path_in(const char *folder, const struct dirent *entry, pt_buffer *path)
{
    pt_buffer_clear(path);
    pt_buffer_printf(path, "%s%s%s", folder, pt_text_ends_with(folder, "/") ? "" : "/", entry->d_name);
    return pt_buffer_text(path);
}

/* Makes the outputs of all the entries. False if memory runs out. */
static bool make_entries(batch_job *job, const char *folder, struct dirent *const *entries, int count)
{
    pt_buffer path = {0};
    bool good = true;
    for (int i = 0; good && i < count; i++) {
        const char *file = path_in(folder, entries[i], &path);
        pt_error ignored;
        pt_buffer_append(&job->inputs, file, strlen(file) + 1);
        good =
            pt_overwrite_guard_add_input(job->options.load.guard, file, PT_INPUT_NEEDED, &ignored) == PT_OK &&
            !path.failed && !job->inputs.failed;
    }
    for (int i = 0; good && i < count; i++) {
        char *name = name_of(entries, count, i);
        good = name != NULL;
        if (good && job->options.all_actions == PT_OUTPUT_PER_ACTION) {
            make_file_by_action(job, path_in(folder, entries[i], &path), name);
        } else if (good) {
            make_file(job, path_in(folder, entries[i], &path), name);
        }
        pt_block_release(name);
    }
    pt_buffer_release(&path);
    return good;
}

static pt_status make_each(batch_job *job, const char *folder, pt_error *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_model, compare_entries);
    if (count < 0) {
        return pt_fail(error, PT_IO, "%s: cannot list it: %s", folder, strerror(errno));
    }
    const bool good = make_entries(job, folder, entries, count);
    for (int i = 0; i < count; i++) {
        free(entries[i]);
    }
    free((void *)entries);
    if (count == 0) {
        return pt_fail(error, PT_BAD_INPUT, "%s: it has no models or motions; folders in it are not searched",
                       folder);
    }
    return good ? PT_OK : pt_fail_memory(error);
}

static pt_status make_all(batch_job *job, pt_error *error)
{
    const pt_options *options = &job->options;
    if ((options->file_count > 0 || !options->each) &&
        pt_inputs_load(options, &job->character, &(pt_journal_search){0}, &(int){0}, error) != PT_OK) {
        return error->status;
    }
    job->options.load.reads_pipes = false; /* a pipe in the folder would stall the batch */
    if (options->each && make_each(job, options->each, error) != PT_OK) {
        return error->status;
    }
    if (!options->each && job->character) {
        const bool names_model = strstr(options->output, "{action}") != NULL;
        make_actions(job, job->character, names_model ? job->character->objects[0].name : NULL, 0);
    }
    fputs(pt_buffer_text(&job->failed), stderr);
    if (job->skipped_count > 0) {
        fprintf(stderr, "posetty: %d of %d were there already\n", job->skipped_count, job->count);
    }
    return job->failed_count == 0
               ? PT_OK
               : pt_fail(error, PT_BAD_INPUT, "%d of %d failed", job->failed_count, job->count);
}

pt_status pt_batch_run(const pt_options *options, pt_thread_pool *pool, pt_error *error)
{
    batch_job job = {.options = *options, .pool = pool};
    pt_buffer piped = {0};
    pt_status status = pt_script_keep_piped(&job.options, &piped, error);
    status = status == PT_OK ? make_all(&job, error) : status;
    pt_block_release(job.character);
    pt_buffer_release(&job.inputs);
    pt_buffer_release(&job.paths);
    pt_buffer_release(&job.failed);
    pt_buffer_release(&piped);
    return status;
}
