#include "cli/batch.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "cli/inputs.h"
#include "cli/task.h"
#include "command/files.h"

typedef struct batch {
    pt_options options; /* with any script from standard input read in */
    pt_pool *pool;
    const pt_document *character; /* that the folder's files are motions for, or NULL */
    pt_buffer paths;              /* of the outputs so far, each with its terminator */
    int count, failed_count;
    pt_buffer failed; /* their names, with commas */
} batch;

/* What an output is made from. The action is NULL unless there is one output for each. */
typedef struct origin {
    const char *model, *action;
} origin;

static bool names_actions(const char *pattern)
{
    return strstr(pattern, "{name}") || strstr(pattern, "{action}");
}

/* Without a place for the name, "all" is the name of an action, or asks for them all in one sheet. */
static bool goes_by_action(const pt_options *options)
{
    const bool is_one_sheet = options->render.sheet_directions > 0 && !strstr(options->output, "{action}");
    return options->action && strcmp(options->action, "all") == 0 && names_actions(options->output) &&
           !(is_one_sheet && options->each);
}

bool pt_is_batch(const pt_options *options)
{
    return options->output && (options->each || goes_by_action(options));
}

/* No name leads into another folder, is hidden, or passes for a frame's number. */
static void append_name(pt_buffer *path, const char *name)
{
    for (const char *at = name; *at; at++) {
        pt_buffer_append(path, strchr("/\\:*?\"<>|%", *at) || (*at == '.' && at == name) ? "_" : at, 1);
    }
}

/* The first place in the pattern gets the number, unless that is 1. */
static void fill_pattern(const char *pattern, origin from, int number, pt_buffer *path)
{
    const bool has_own_place = strstr(pattern, "{action}") != NULL;
    for (const char *at = pattern; *at;) {
        const bool is_name = strncmp(at, "{name}", strlen("{name}")) == 0;
        const bool is_action = strncmp(at, "{action}", strlen("{action}")) == 0 && from.action;
        if (!is_name && !is_action) {
            pt_buffer_append(path, at++, 1);
            continue;
        }
        const bool shows_model = is_name && from.model;
        const bool shows_action = is_action || (from.action && !has_own_place);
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

static bool is_taken(const batch *job, const char *path)
{
    const char *paths = (const char *)job->paths.bytes;
    for (size_t at = 0; at < job->paths.size; at += strlen(paths + at) + 1) {
        if (strcmp(paths + at, path) == 0) {
            return true;
        }
    }
    return false;
}

/* Two files or actions whose names come out alike get an output each. */
static const char *choose_path(batch *job, origin from, pt_buffer *path)
{
    for (int number = 1; number == 1 || (!path->failed && is_taken(job, pt_buffer_text(path))); number++) {
        pt_buffer_clear(path);
        fill_pattern(job->options.output, from, number, path);
    }
    const char *text = pt_buffer_text(path);
    pt_buffer_append(&job->paths, text, strlen(text) + 1);
    return text;
}

static void note(batch *job, const char *name, pt_status status, const pt_error *error)
{
    job->count++;
    if (status != PT_OK) {
        fprintf(stderr, "posetty: %s\n", error->message);
        pt_buffer_printf(&job->failed, "%s%s", job->failed_count++ > 0 ? ", " : "", name);
    }
}

/* The folder's file on the character, or alone. The caller releases the document, also on failure. */
static pt_status load(const batch *job, const char *file, const pt_document **document, pt_error *error)
{
    *document = pt_block_share(job->character);
    return *document ? pt_import(file, &job->options.load, document, 0, error)
                     : pt_load(file, &job->options.load, document, error);
}

static pt_status make(const batch *job, const pt_options *options, const pt_document *document,
                      pt_error *error)
{
    if (pt_file_make_folders(options->output, error) != PT_OK) {
        return error->status;
    }
    const pt_status status = pt_task_run(options, document, NULL, job->pool, error);
    return status == PT_OK || strstr(error->message, options->output) ? status
                                                                      : pt_fail_in(error, options->output);
}

static void make_actions(batch *job, const pt_document *document, const char *model, int first)
{
    for (int action = first; action < pt_count(document->actions); action++) {
        pt_buffer path = {0};
        pt_options options = job->options;
        pt_error error = {0};
        options.action = document->actions[action].name;
        options.output = choose_path(job, (origin){model, options.action}, &path);
        note(job, options.output, pt_task_is_done(&options) ? PT_OK : make(job, &options, document, &error),
             &error);
        pt_buffer_release(&path);
    }
}

/* A file is not even read if its one output is there. */
static void make_file(batch *job, const char *file, const char *model)
{
    pt_buffer path = {0};
    pt_options options = job->options;
    pt_error error = {0};
    const pt_document *document = NULL;
    const bool by_action = goes_by_action(&options);
    options.output = by_action ? "" : choose_path(job, (origin){model, NULL}, &path);
    const bool is_done = !by_action && pt_task_is_done(&options);
    pt_status status = is_done ? PT_OK : load(job, file, &document, &error);
    if (status == PT_OK && document && by_action) {
        make_actions(job, document, model, job->character ? pt_count(job->character->actions) : 0);
    } else {
        status = status == PT_OK && !is_done ? make(job, &options, document, &error) : status;
        note(job, pt_path_last_part(file), status, &error);
    }
    pt_block_release(document);
    pt_buffer_release(&path);
}

static int is_model(const struct dirent *entry)
{
    return entry->d_name[0] != '.' && entry->d_type != DT_DIR && pt_has_model_ending(entry->d_name);
}

/* By their bytes, so that no locale changes the order. */
static int compare_entries(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static pt_status make_each(batch *job, const char *folder, pt_error *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_model, compare_entries);
    if (count < 0) {
        return pt_fail(error, PT_IO, "%s: cannot list it: %s", folder, strerror(errno));
    }
    bool good = true;
    for (int i = 0; i < count; i++) {
        pt_buffer file = {0};
        pt_buffer_printf(&file, "%s%s%s", folder, pt_text_ends_with(folder, "/") ? "" : "/",
                         entries[i]->d_name);
        const char *path = pt_buffer_text(&file);
        char *model = file.failed ? NULL : pt_source_stem(path);
        good = good && model;
        if (good) {
            make_file(job, path, model);
        }
        pt_block_release(model);
        pt_buffer_release(&file);
        free(entries[i]);
    }
    free((void *)entries);
    if (count == 0) {
        return pt_fail(error, PT_BAD_INPUT, "%s: it has no models or motions; folders in it are not searched",
                       folder);
    }
    return good ? PT_OK : pt_fail_memory(error);
}

static pt_status make_all(batch *job, pt_error *error)
{
    const pt_options *options = &job->options;
    if ((options->file_count > 0 || !options->each) &&
        pt_inputs_load(options, &job->character, &(pt_journal_search){0}, error) != PT_OK) {
        return error->status;
    }
    if (options->each && make_each(job, options->each, error) != PT_OK) {
        return error->status;
    }
    if (!options->each && job->character) {
        const bool names_model = strstr(options->output, "{action}") != NULL;
        make_actions(job, job->character, names_model ? job->character->objects[0].name : NULL, 0);
    }
    if (job->failed_count > 0) {
        return pt_fail(error, PT_BAD_INPUT, "%d of %d failed: %s", job->failed_count, job->count,
                       pt_buffer_text(&job->failed));
    }
    return job->count > 0 ? PT_OK : pt_fail(error, PT_BAD_INPUT, "--action all: there are no actions");
}

pt_status pt_batch_run(const pt_options *options, pt_pool *pool, pt_error *error)
{
    batch job = {.options = *options, .pool = pool};
    pt_buffer piped = {0};
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && !job.options.piped_script && i < options->instruction_count; i++) {
        if (options->instructions[i].is_script && strcmp(options->instructions[i].text, "-") == 0) {
            status = pt_script_read("-", &piped, error);
            job.options.piped_script = &piped;
        }
    }
    status = status == PT_OK ? make_all(&job, error) : status;
    pt_block_release(job.character);
    pt_buffer_release(&job.paths);
    pt_buffer_release(&job.failed);
    pt_buffer_release(&piped);
    return status;
}
