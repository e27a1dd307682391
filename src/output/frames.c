#include "output/frames.h"

#include <stdlib.h>
#include <unistd.h>

#include "image/png.h"
#include "output/frame_path.h"

typedef struct png_job {
    const pt_crew *crew;
    const pt_reel *reel;
    const char *pattern;
    bool skips_existing;
} png_job;

static pt_status write_png(const png_job *job, int frame, const char *path, pt_renderer *renderer,
                           pt_error *error)
{
    if ((pt_frame_path_places(job->pattern) > 0 && pt_file_make_folders(path, error) != PT_OK) ||
        pt_reel_draw(job->reel, frame, renderer, error) != PT_OK) {
        return error->status;
    }
    return pt_png_write(&renderer->frame.picture, renderer->pool, path, error);
}

static pt_status draw_png(void *context, int item, int worker, pt_error *error)
{
    const png_job *job = context;
    const int frame = job->reel->frames.first + item;
    pt_buffer path = {0};
    pt_frame_path_fill(job->pattern, frame, &path);
    const char *name = pt_buffer_text(&path);
    pt_status status = pt_buffer_check(&path, error);
    if (status == PT_OK && !(job->skips_existing && access(name, F_OK) == 0)) {
        status = write_png(job, frame, name, &job->crew->renderers[worker], error);
    }
    pt_buffer_release(&path);
    return status;
}

pt_status pt_frames_write_pngs(pt_crew *crew, const pt_reel *reel, const char *pattern, bool skips_existing,
                               pt_error *error)
{
    png_job job = {crew, reel, pattern, skips_existing};
    return pt_crew_run(crew, (pt_crew_work){.count = reel->frames.count, .draw = draw_png, .context = &job},
                       error);
}

typedef struct raw_job {
    const pt_crew *crew;
    const pt_reel *reel;
    pt_output *output;
    pt_picture *waiting; /* one for each place in the crew's window */
} raw_job;

static pt_status draw_raw(void *context, int item, int worker, pt_error *error)
{
    const raw_job *job = context;
    pt_renderer *renderer = &job->crew->renderers[worker];
    const pt_status status = pt_reel_draw(job->reel, job->reel->frames.first + item, renderer, error);
    pt_picture_swap(&renderer->frame.picture, &job->waiting[item % job->crew->window]);
    return status;
}

static pt_status deliver_raw(void *context, int item, int worker, pt_error *error)
{
    (void)worker;
    const raw_job *job = context;
    const pt_picture *picture = &job->waiting[item % job->crew->window];
    return pt_output_write(job->output, picture->pixels,
                           (size_t)picture->width * (size_t)picture->height * sizeof(pt_rgba), error);
}

pt_status pt_frames_write_raw(pt_crew *crew, const pt_reel *reel, pt_output *output, pt_error *error)
{
    raw_job job = {crew, reel, output, calloc((size_t)crew->window, sizeof *job.waiting)};
    if (!job.waiting) {
        return pt_fail_memory(error);
    }
    const pt_crew_work work = {
        .count = reel->frames.count, .draw = draw_raw, .deliver = deliver_raw, .context = &job};
    const pt_status status = pt_crew_run(crew, work, error);
    for (int i = 0; i < crew->window; i++) {
        pt_picture_release(&job.waiting[i]);
    }
    free(job.waiting);
    return status;
}
