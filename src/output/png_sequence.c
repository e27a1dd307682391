#include "output/png_sequence.h"

#include <dirent.h>
#include <stdatomic.h>

#include "base/hash.h"
#include "io/document/archive.h"
#include "output/frame_path.h"
#include "output/frame_writer.h"
#include "render/grid/figure.h"

/* Hashes the document's archive with the shot's settings. The time and the selection do not show, and the
 * default frame rate is the same as one that is given. */
static pt_status hash_document(const pt_shot *shot, uint64_t *hash, pt_error *error)
{
    const pt_document *marked = pt_block_retain(shot->document);
    pt_document *own = pt_document_edit(&marked);
    if (own) {
        own->view_state = (pt_view_state){0};
        own->settings = shot->settings;
        own->settings.fps_is_given = false;
    }
    pt_archive_writer writer = {0};
    pt_buffer bytes = {0};
    const pt_status status =
        own ? pt_archive_write(&writer, PT_DOCUMENT_MAGIC, marked, &bytes, error) : pt_fail_memory(error);
    *hash = pt_hash_bytes(PT_HASH_START, bytes.bytes, bytes.size);
    pt_buffer_release(&bytes);
    pt_archive_writer_release(&writer);
    pt_block_release(marked);
    return status;
}

pt_status pt_sequence_origin(const pt_shot *shot, pt_png_origin *origin, pt_error *error)
{
    const pt_render_settings *settings = &shot->settings;
    uint64_t hash = 0;
    const pt_status status = hash_document(shot, &hash, error);
    if (shot->weights.is_shown) {
        hash = pt_hash_number(hash, (uint64_t)shot->weights.bone.object);
        hash = pt_hash_number(hash, (uint64_t)shot->weights.bone.bone);
    }
    *origin = (pt_png_origin){true, hash ? hash : 1, settings->fps};
    return status;
}

/* The page's pixels stand for the layout and the captions. */
pt_status pt_sequence_source_origin(const pt_frame_source *source, pt_png_origin *origin, pt_error *error)
{
    const pt_grid_figure *figure = source->figure;
    if (!figure) {
        return pt_sequence_origin(source->shot, origin, error);
    }
    const pt_picture *page = &figure->page.picture;
    uint64_t hash = pt_hash_bytes(PT_HASH_START, page->pixels,
                                  (size_t)page->width * (size_t)page->height * sizeof *page->pixels);
    for (const pt_shot *shot = figure->shots; shot < figure->shots + figure->shot_count; shot++) {
        if (pt_sequence_origin(shot, origin, error) != PT_OK) {
            return error->status;
        }
        hash = pt_hash_number(hash, origin->sequence);
        hash = pt_hash_bytes(hash, shot->tints, (size_t)pt_count(shot->tints) * sizeof *shot->tints);
    }
    origin->sequence = hash ? hash : 1;
    return PT_OK;
}

pt_png_origin pt_sequence_read_origin(const char *path)
{
    pt_buffer head = {0};
    pt_file_read_head(path, PT_PNG_ORIGIN_BYTES, &head);
    const pt_png_origin origin = pt_png_read_origin(head.bytes, head.size);
    pt_buffer_release(&head);
    return origin;
}

typedef enum frame_state {
    FRAME_MISSING, /* or a frame of another animation */
    FRAME_DONE,
    FRAME_FOREIGN, /* a file with no origin */
} frame_state;

static frame_state state_of_frame(const char *path, uint64_t sequence)
{
    if (pt_file_version_of(path) == PT_NO_FILE) {
        return FRAME_MISSING;
    }
    const pt_png_origin origin = pt_sequence_read_origin(path);
    if (!origin.is_own) {
        return FRAME_FOREIGN;
    }
    return origin.sequence == sequence ? FRAME_DONE : FRAME_MISSING;
}

pt_status pt_sequence_write_missing(const pt_shot *shot, const char *pattern, pt_buffer *json,
                                    pt_error *error)
{
    pt_png_origin origin = {0};
    if (pt_frame_path_placeholder_count(pattern) == 0) {
        return pt_fail(error, PT_BAD_INPUT, "%s: it has no place for a number, as dir/%%04d.png has",
                       pattern);
    }
    if (pt_sequence_origin(shot, &origin, error) != PT_OK) {
        return error->status;
    }
    pt_buffer path = {0};
    const char *separator = "";
    pt_buffer_append_text(json, ",\"missing\":[");
    for (int frame = 0, first = 0; frame <= shot->length; frame++) {
        pt_buffer_clear(&path);
        pt_frame_path_format(pattern, frame, &path);
        const char *name = pt_buffer_text(&path);
        json->failed |= path.failed;
        if (frame < shot->length && state_of_frame(name, origin.sequence) == FRAME_MISSING) {
            continue;
        }
        if (first < frame) {
            pt_buffer_printf(json, "%s\"%d:%d\"", separator, first, frame - 1);
            separator = ",";
        }
        first = frame + 1;
    }
    pt_buffer_append_text(json, "]");
    pt_buffer_release(&path);
    return PT_OK;
}

typedef struct sequence_job {
    const pt_frame_pipeline *pipeline;
    const pt_frame_source *source;
    const pt_render_request *request;
    pt_png_origin origin;
    atomic_int backup_count;
    atomic_int foreign_count; /* of files that have a frame's name and were left */
} sequence_job;

static void count_backup(void *context, const char *line)
{
    (void)line;
    sequence_job *job = context;
    job->backup_count++;
}

/* The destination borrows the buffer, which the caller releases. */
static pt_destination frame_file(sequence_job *job, int frame, pt_buffer *path)
{
    pt_frame_path_format(job->request->path, frame, path);
    pt_destination file = pt_render_destination(job->request, pt_buffer_text(path), PT_OUTPUT_PNG);
    file.warnings = (pt_reporter){count_backup, job};
    return file;
}

static frame_state state_for_skipping(const sequence_job *job, const pt_destination *file)
{
    return job->request->skips_existing ? state_of_frame(file->path, job->origin.sequence) : FRAME_MISSING;
}

static pt_status check_frame(sequence_job *job, int frame, pt_error *error)
{
    pt_buffer path = {0};
    const pt_destination file = frame_file(job, frame, &path);
    const frame_state state = state_for_skipping(job, &file);
    job->foreign_count += state == FRAME_FOREIGN;
    const pt_status status = state == FRAME_MISSING ? pt_destination_check(&file, error) : PT_OK;
    pt_buffer_release(&path);
    return status;
}

static pt_status write_frame(const sequence_job *job, int frame, const pt_destination *file,
                             pt_renderer *renderer, pt_error *error)
{
    if (pt_file_make_folders(file->path, error) != PT_OK ||
        pt_frame_source_draw(job->source, frame, renderer, error) != PT_OK) {
        return error->status;
    }
    return pt_frames_write_png(&renderer->frame.picture, job->origin, renderer->pool, file, error);
}

static pt_status draw_frame(void *context, int item, int worker, pt_error *error)
{
    sequence_job *job = context;
    const int frame = job->source->frames.first + item;
    pt_buffer path = {0};
    const pt_destination file = frame_file(job, frame, &path);
    pt_status status = pt_buffer_check(&path, error);
    if (status == PT_OK && state_for_skipping(job, &file) == FRAME_MISSING) {
        status = write_frame(job, frame, &file, &job->pipeline->renderers[worker], error);
    }
    pt_buffer_release(&path);
    return status;
}

/* A still that happens to have a frame's name is no frame, and stays. */
static void remove_frame(sequence_job *job, int frame)
{
    pt_buffer path = {0};
    const pt_destination file = frame_file(job, frame, &path);
    if (pt_file_version_of(file.path) != PT_NO_FILE) {
        job->foreign_count += !pt_sequence_read_origin(file.path).sequence || !pt_destination_remove(&file);
    }
    pt_buffer_release(&path);
}

static pt_status remove_old_tail(sequence_job *job, pt_error *error)
{
    const char *pattern = job->request->path;
    const int folder_length = pt_frame_path_folder_length(pattern);
    pt_buffer name = {0};
    pt_buffer_printf(&name, "%.*s.", folder_length, pattern);
    DIR *folder = opendir(pt_buffer_text(&name));
    for (const struct dirent *entry = folder ? readdir(folder) : NULL; entry; entry = readdir(folder)) {
        const int frame = pt_frame_path_number(pattern + folder_length, entry->d_name);
        if (frame >= job->source->length) {
            remove_frame(job, frame);
        }
    }
    if (folder) {
        closedir(folder);
    }
    const pt_status status = pt_buffer_check(&name, error);
    pt_buffer_release(&name);
    return status;
}

static void report_others(const sequence_job *job)
{
    const pt_render_request *request = job->request;
    if (job->backup_count > 0) {
        pt_report(&request->warnings,
                  "%s: files that were edited, or are from another program or version, are now backups that "
                  "end in ~: %d",
                  request->path, job->backup_count);
    }
    if (job->foreign_count > 0) {
        pt_report(&request->warnings, "%s: files that may not belong to these frames are left among them: %d",
                  request->path, job->foreign_count);
    }
}

pt_status pt_sequence_write(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                            const pt_render_request *request, pt_error *error)
{
    sequence_job job = {.pipeline = pipeline, .source = source, .request = request};
    pt_status status = pt_sequence_source_origin(source, &job.origin, error);
    for (int item = 0; status == PT_OK && item < source->frames.count; item++) {
        status = check_frame(&job, source->frames.first + item, error);
    }
    if (status == PT_OK) {
        status = pt_frame_pipeline_run(
            pipeline, (pt_frame_job){.count = source->frames.count, .draw = draw_frame, .context = &job},
            error);
    }
    if (status == PT_OK && request->frames.count == 0) {
        status = remove_old_tail(&job, error);
    }
    report_others(&job);
    return status;
}

static pt_status check_same_render(const char *first, const char *second, pt_error *error)
{
    const pt_png_origin a = pt_sequence_read_origin(first);
    const pt_png_origin b = pt_sequence_read_origin(second);
    if (a.is_own != b.is_own) {
        return pt_fail(error, PT_BAD_INPUT,
                       "%s is from another program or version than %s; remove it if it is left from an older "
                       "render, or add a letter after its number to join it",
                       a.is_own ? second : first, a.is_own ? first : second);
    }
    if (a.sequence != b.sequence) {
        return pt_fail(error, PT_BAD_INPUT,
                       "%s is from another render than %s; render with --skip-existing to replace the old "
                       "frames, or give each render a folder to join both",
                       second, first);
    }
    return PT_OK;
}

pt_status pt_sequence_check_unmixed(const char *const *paths, int count, pt_error *error)
{
    for (int i = 1; i < count; i++) {
        int earlier = i - 1;
        while (earlier >= 0 && !pt_frame_paths_differ_only_in_number(paths[earlier], paths[i])) {
            earlier--;
        }
        if (earlier >= 0 && check_same_render(paths[earlier], paths[i], error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}
