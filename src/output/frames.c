#include "output/frames.h"

#include <stdlib.h>

pt_status pt_frames_write_png(const pt_picture *picture, pt_png_mark mark, pt_pool *pool,
                              const pt_destination *destination, pt_error *error)
{
    pt_buffer bytes = {0};
    const pt_status status = pt_png_encode_marked(picture, mark, pool, &bytes, error) == PT_OK
                                 ? pt_destination_write(destination, &bytes, error)
                                 : error->status;
    pt_buffer_release(&bytes);
    return status;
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
