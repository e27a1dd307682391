#include "view/output.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "image/png.h"
#include "view/frame_path.h"
#include "view/output_gif.h"

typedef enum output_kind { STILL, NUMBERED, GIF, RAW } output_kind;

pt_status pt_frame_range_parse(const char *text, pt_frame_range *range, pt_error *error)
{
    int first = 0;
    int last = 0;
    if (!pt_parse_pair(text, ":", &first, &last) || first < 0 || last < first || last >= PT_MAX_FRAMES) {
        return pt_fail(error, PT_BAD_INPUT, "frames must be A:B with 0 <= A <= B < %d, not \"%s\"",
                       PT_MAX_FRAMES, text);
    }
    *range = (pt_frame_range){first, last - first + 1};
    return PT_OK;
}

static output_kind kind_of(const char *path)
{
    if (strcmp(path, "-") == 0) {
        return RAW;
    }
    if (pt_text_ends_with(path, ".gif")) {
        return GIF;
    }
    return pt_frame_path_places(path) > 0 ? NUMBERED : STILL;
}

pt_status pt_render_check(const char *path, pt_frame_range frames, pt_error *error)
{
    const output_kind kind = kind_of(path);
    if ((kind == STILL || kind == NUMBERED) && !pt_text_ends_with(path, ".png")) {
        return pt_fail(error, PT_BAD_USAGE, "%s: the name must end in .png or .gif", path);
    }
    if (kind == GIF && pt_frame_path_places(path) > 0) {
        return pt_fail(error, PT_BAD_USAGE, "%s: a GIF is one file; numbered frames end in .png", path);
    }
    if (kind == STILL && frames.count > 1) {
        return pt_fail(error, PT_BAD_USAGE, "%s: holds one frame; for several, write x.gif or dir/%%04d.png",
                       path);
    }
    return PT_OK;
}

typedef struct frame_job {
    const pt_crew *crew;
    const char *pattern;
} frame_job;

static pt_status draw_frame(void *context, int frame, int worker, pt_error *error)
{
    const frame_job *job = context;
    return pt_shot_draw(job->crew->shot, frame, &job->crew->renderers[worker], error);
}

static pt_status write_png(void *context, int frame, int worker, pt_error *error)
{
    const frame_job *job = context;
    pt_buffer path = {0};
    pt_buffer bytes = {0};
    pt_frame_path_fill(job->pattern, frame, &path);
    const char *name = pt_buffer_text(&path);
    pt_status status = pt_buffer_check(&path, error);
    if (status == PT_OK && kind_of(job->pattern) == NUMBERED) {
        status = pt_file_make_folders(name, error);
    }
    if (status == PT_OK) {
        status = draw_frame(context, frame, worker, error);
    }
    if (status == PT_OK) {
        status = pt_png_encode(&job->crew->renderers[worker].frame.picture, &bytes, error);
    }
    if (status == PT_OK) {
        status = pt_file_write(name, &bytes, error);
    }
    pt_buffer_release(&path);
    pt_buffer_release(&bytes);
    return status;
}

static pt_status output_pngs(pt_crew *crew, const char *pattern, pt_error *error)
{
    frame_job job = {crew, pattern};
    const int total = crew->frames.count;
    for (int done = 0; done < total; done += crew->batch_size) {
        const int count = pt_min(crew->batch_size, total - done);
        if (pt_crew_run(crew, crew->frames.first + done, count, write_png, &job, error) != PT_OK ||
            pt_crew_report(crew, done + count, total, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

/* Each frame of a round has a renderer of its own, which keeps the picture until its turn to be written. */
static pt_status draw_in_turn(void *context, int frame, int worker, pt_error *error)
{
    (void)worker;
    const frame_job *job = context;
    return draw_frame(context, frame, frame % job->crew->size, error);
}

static pt_status output_raw(pt_crew *crew, pt_output *output, pt_error *error)
{
    frame_job job = {crew, NULL};
    const int total = crew->frames.count;
    pt_status status = PT_OK;
    for (int done = 0; status == PT_OK && done < total; done += crew->size) {
        const int first = crew->frames.first + done;
        const int count = pt_min(crew->size, total - done);
        status = pt_crew_run(crew, first, count, draw_in_turn, &job, error);
        for (int frame = first; status == PT_OK && frame < first + count; frame++) {
            const pt_picture *picture = &crew->renderers[frame % crew->size].frame.picture;
            const size_t size = (size_t)picture->width * (size_t)picture->height * sizeof(pt_rgba);
            status = pt_output_write(output, picture->pixels, size, error);
        }
        if (status == PT_OK) {
            status = pt_crew_report(crew, done + count, total, error);
        }
    }
    return status;
}

static pt_status output_frames(pt_crew *crew, const char *path, pt_error *error)
{
    const output_kind kind = kind_of(path);
    if (kind == STILL || kind == NUMBERED) {
        return output_pngs(crew, path, error);
    }
    pt_output output;
    if (pt_output_open(&output, path, error) != PT_OK) {
        return error->status;
    }
    const pt_status status =
        kind == GIF ? pt_output_gif(crew, &output, error) : output_raw(crew, &output, error);
    return pt_output_close(&output, status, error);
}

static pt_status film(const pt_shot *shot, const pt_render_request *request, pt_pool *pool, int *frame_count,
                      pt_error *error)
{
    const pt_frame_range frames = request->frames.count ? request->frames : (pt_frame_range){0, shot->length};
    if (frames.count > PT_MAX_FRAMES) {
        return pt_fail(error, PT_BAD_INPUT,
                       "the action is past the limit of %d frames; choose some, or lower the fps",
                       PT_MAX_FRAMES);
    }
    pt_crew crew;
    pt_status status = pt_crew_init(&crew, shot, frames, request->progress, pool, error);
    *frame_count = kind_of(request->path) == GIF ? pt_gif_frame_count(&crew) : frames.count;
    if (status == PT_OK) {
        status = pt_crew_report(&crew, 0, *frame_count, error);
    }
    if (status == PT_OK) {
        status = output_frames(&crew, request->path, error);
    }
    if (request->progress.finish) {
        request->progress.finish(request->progress.context);
    }
    pt_crew_release(&crew);
    return status;
}

pt_status pt_render(const pt_document *document, const pt_render_request *request, pt_pool *pool,
                    int *frame_count, pt_error *error)
{
    if (pt_render_check(request->path, request->frames, error) != PT_OK) {
        return error->status;
    }
    pt_shot shot;
    pt_status status =
        kind_of(request->path) == STILL && request->frames.count == 0
            ? pt_shot_plan_still(&shot, document, &request->settings, request->time, pool, error)
            : pt_shot_plan_animation(&shot, document, &request->settings, pool, error);
    if (status == PT_OK) {
        status = film(&shot, request, pool, frame_count, error);
    }
    pt_shot_release(&shot);
    return status;
}
