#include "cli/figure/figure_files.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "cli/open_inputs.h"
#include "editor/files.h"
#include "io/formats.h"
#include "os/file.h"
#include "os/folder_walk.h"
#include "os/pipe_input.h"

typedef struct file_job {
    pt_clip_collector *collector;
    const pt_options *options;
    const pt_document *first;     /* owned: the first file alone, if that is a model */
    const pt_document *character; /* owned: the scene that later motions play in, or NULL */
    const pt_document *mannequin; /* owned: shared by the arrays of folders if there is no character */
    bool has_motions;             /* some file has given motions, so the models are no panels of their own */
} file_job;

static bool has_mesh(const pt_document *document)
{
    return pt_count(document->objects[0].bindings) > 0;
}

static bool is_motion_file(const char *path, const pt_document *document)
{
    return pt_count(document->actions) > 0 && !document->view_state.given &&
           (!has_mesh(document) || pt_inputs_gave_array(path, document, 0));
}

static const char *suffix_of(const char *path)
{
    const char *dot = strrchr(pt_path_base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

/* A file's name without its suffix. Files whose names would be equal keep their whole paths. */
static void write_source_name(const pt_options *options, int index, pt_buffer *name)
{
    const char *path = options->files[index];
    const char *base = pt_path_base_name(path);
    const size_t length = (size_t)(suffix_of(path) - base);
    bool is_shared = false;
    for (int i = 0; i < options->file_count; i++) {
        const char *other = pt_path_base_name(options->files[i]);
        is_shared |=
            i != index && (size_t)(suffix_of(other) - other) == length && strncmp(other, base, length) == 0;
    }
    const bool is_whole = is_shared || length == 0 || pt_path_is_folder(path);
    pt_buffer_append(name, is_whole ? path : base, is_whole ? strlen(path) : length);
}

static pt_status add_named_file(file_job *job, int index, pt_clip_file file, pt_error *error)
{
    const pt_options *options = job->options;
    const bool is_only_source = index == options->file_count - 1 && pt_count(job->collector->clips) == 0;
    pt_buffer name = {0};
    write_source_name(options, index, &name);
    file.source = index;
    file.source_name = pt_buffer_text(&name);
    file.name = is_only_source ? NULL : file.source_name;
    const pt_status status = pt_clip_collector_add(job->collector, &file, error);
    pt_buffer_release(&name);
    return status;
}

static bool wants_all_actions(const pt_options *options)
{
    return options->action && strcmp(options->action, "all") == 0;
}

/* Loads a file onto the character, or alone if there is none. The caller releases the document, also on
 * failure. */
static pt_status load(const pt_document *character, const char *path, const pt_load_options *options,
                      pt_clip_file *file, pt_error *error)
{
    file->document = pt_block_retain(character);
    file->first_action = character ? pt_count(character->actions) : 0;
    return character ? pt_import_file(path, options, &file->document, 0, error)
                     : pt_load(path, options, &file->document, error);
}

static bool adds_objects(const pt_document *character, const pt_clip_file *file)
{
    return character && pt_count(file->document->objects) > pt_count(character->objects);
}

/* A model that is not a motion for the character is shown alone. */
static pt_status add_folder_file(file_job *job, const char *path, pt_clip_file file, pt_error *error)
{
    pt_load_options options = job->options->load;
    options.reads_pipes = false;
    const bool needs_mannequin = !job->character && pt_has_array_extension(path);
    if (needs_mannequin && !job->mannequin &&
        pt_load(PT_MANNEQUIN, &(pt_load_options){0}, &job->mannequin, error) != PT_OK) {
        return error->status;
    }
    const pt_document *character = needs_mannequin ? job->mannequin : job->character;
    pt_status status = load(character, path, &options, &file, error);
    if (status == PT_OK && adds_objects(character, &file)) {
        character = NULL;
        pt_block_release(file.document);
        status = load(NULL, path, &options, &file, error);
    }
    if (status == PT_OK) {
        file.gives_one_clip =
            !character && !is_motion_file(path, file.document) && !wants_all_actions(job->options);
        status = pt_clip_collector_add(job->collector, &file, error);
    }
    pt_block_release(file.document);
    return status;
}

static bool goes_by_position(const pt_options *options)
{
    return options->render.figure.overlays || options->caption_count > 0;
}

static pt_status add_listed_files(file_job *job, int index, const pt_buffer *paths, pt_error *error)
{
    const char *folder = job->options->files[index];
    const size_t prefix = strlen(folder) + !pt_text_ends_with(folder, "/");
    const bool shows_folder = pt_count(job->collector->clips) > 0 || index + 1 < job->options->file_count;
    const bool names_folder = shows_folder && !job->options->render.figure.overlays;
    const char *list = (const char *)paths->bytes;
    for (size_t at = 0; at < paths->size; at += strlen(list + at) + 1) {
        const char *path = list + at;
        if (pt_overwrite_guard_add_input(job->options->load.guard, path, PT_INPUT_NEEDED, error) != PT_OK) {
            return error->status;
        }
        if (pt_clip_collector_is_full(job->collector)) {
            job->collector->unread_file_count++;
            continue;
        }
        const pt_clip_file file = {
            .name = names_folder ? path : path + prefix, .source = index, .source_name = folder};
        const pt_status status = add_folder_file(job, path, file, error);
        if (status == PT_NO_MEMORY || status == PT_CANCELLED) {
            return status;
        }
        if (status != PT_OK) {
            if (!strstr(error->message, file.name)) {
                pt_error_locate(error, "%s", path);
            }
            if (goes_by_position(job->options)) {
                pt_error_locate(error, "without this file, later pairs or captions would shift");
                return status;
            }
            fprintf(stderr, "posetty: %s\n", error->message);
            job->collector->failed_file_count++;
        }
    }
    return PT_OK;
}

static pt_status add_folder(file_job *job, int index, pt_error *error)
{
    const char *folder = job->options->files[index];
    pt_buffer paths = {0};
    pt_status status =
        pt_folder_walk(folder, pt_has_model_extension, &paths, &job->options->load.warnings, error);
    if (status == PT_OK) {
        status = paths.size > 0 ? add_listed_files(job, index, &paths, error)
                                : pt_fail(error, PT_BAD_INPUT, "%s: it has no models or motions", folder);
    }
    pt_buffer_release(&paths);
    job->has_motions = true;
    return status;
}

/* Downloads such as walk.fbx and run.fbx each hold the character and one motion. */
static bool is_like_next_file(const pt_options *options, const pt_document *document)
{
    int moving = 0;
    for (int i = 0; i < pt_count(document->actions); i++) {
        moving += pt_action_moves(&document->actions[i]) &&
                  pt_action_end(document->actions, &document->actions[i]) > PT_INSTANT;
    }
    return moving == 1 && options->file_count > 1 && *suffix_of(options->files[0]) != '\0' &&
           strcmp(suffix_of(options->files[0]), suffix_of(options->files[1])) == 0;
}

/* The first file is the character. It gives clips too if it is itself a motion. */
static pt_status add_first_file(file_job *job, pt_error *error)
{
    const pt_options *options = job->options;
    pt_clip_file file = {0};
    pt_status status = load(NULL, options->files[0], &options->load, &file, error);
    if (status != PT_OK) {
        return status;
    }
    const bool is_motion = is_motion_file(options->files[0], file.document);
    job->has_motions = is_motion || is_like_next_file(options, file.document);

    /* Bare skeletons are shown as they are, but an overlay needs them all in the same units. */
    if (has_mesh(file.document) || options->render.figure.overlays) {
        job->character = pt_block_retain(file.document);
    }
    job->first = file.document;
    file.gives_one_clip = !is_motion;
    return job->has_motions ? add_named_file(job, 0, file, error) : PT_OK;
}

/* The file has been read before, which a pipe does not allow. */
static pt_status add_alone(file_job *job, int index, pt_error *error)
{
    const char *path = job->options->files[index];
    struct stat facts;
    if (pt_path_is_standard_input(path) || (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode))) {
        return pt_fail(error, PT_BAD_INPUT,
                       "%s: of the models in a grid, only the first can come from a pipe", path);
    }
    pt_clip_file file = {.gives_one_clip = !wants_all_actions(job->options)};
    pt_status status = load(NULL, path, &job->options->load, &file, error);
    if (status == PT_OK) {
        status = add_named_file(job, index, file, error);
    }
    pt_block_release(file.document);
    return status;
}

/* A model joins the character's scene, unless it comes after a motion. */
static pt_status add_later_file(file_job *job, int index, pt_error *error)
{
    pt_clip_file file = {0};
    pt_status status = load(job->character, job->options->files[index], &job->options->load, &file, error);
    if (status == PT_OK && !adds_objects(job->character, &file)) {
        job->has_motions = true;
        status = add_named_file(job, index, file, error);
    } else if (status == PT_OK && job->has_motions) {
        status = add_alone(job, index, error);
    } else if (status == PT_OK) {
        pt_block_release(job->character);
        job->character = pt_block_retain(file.document);
    }
    pt_block_release(file.document);
    return status;
}

/* With no motions, one model shows all its actions, and several models get a panel each. */
static pt_status add_models(file_job *job, pt_error *error)
{
    const pt_options *options = job->options;
    const pt_clip_file first = {job->first,
                                .gives_one_clip = options->file_count > 1 && !wants_all_actions(options)};
    pt_status status = add_named_file(job, 0, first, error);
    for (int i = 1; status == PT_OK && i < options->file_count; i++) {
        status = add_alone(job, i, error);
    }
    return status;
}

pt_status pt_figure_files_collect(pt_clip_collector *collector, pt_error *error)
{
    file_job job = {.collector = collector, .options = collector->options};
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < job.options->file_count; i++) {
        if (pt_path_is_folder(job.options->files[i])) {
            status = add_folder(&job, i, error);
        } else {
            status = i == 0 ? add_first_file(&job, error) : add_later_file(&job, i, error);
        }
    }
    if (status == PT_OK && !job.has_motions) {
        status = add_models(&job, error);
    }
    pt_block_release(job.first);
    pt_block_release(job.mannequin);
    pt_block_release(job.character);
    return status;
}
