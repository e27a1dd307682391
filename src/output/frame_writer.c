#include "output/frame_writer.h"

#include <stdlib.h>

pt_status pt_frames_write_png(const pt_picture *picture, pt_png_origin origin, pt_thread_pool *pool,
                              const pt_destination *destination, pt_error *error)
{
    pt_buffer bytes = {0};
    const pt_status status = pt_png_encode(picture, origin, pool, &bytes, error) == PT_OK
                                 ? pt_destination_write(destination, &bytes, error)
                                 : error->status;
    pt_buffer_release(&bytes);
    return status;
}

typedef struct raw_job {
    const pt_frame_pipeline *pipeline;
    const pt_frame_source *source;
    pt_output_file *output;
    pt_picture *waiting; /* one for each slot of the pipeline's window */
} raw_job;

static pt_status draw_raw(void *context, int item, int worker, pt_error *error)
{
    const raw_job *job = context;
    pt_renderer *renderer = &job->pipeline->renderers[worker];
    const pt_status status =
        pt_frame_source_draw(job->source, job->source->frames.first + item, renderer, error);
    pt_picture_swap(&renderer->frame.picture, &job->waiting[item % job->pipeline->window]);
    return status;
}

static pt_status deliver_raw(void *context, int item, int worker, pt_error *error)
{
    (void)worker;
    const raw_job *job = context;
    const pt_picture *picture = &job->waiting[item % job->pipeline->window];
    return pt_output_file_write(job->output, picture->pixels,
                                (size_t)picture->width * (size_t)picture->height * sizeof(pt_rgba), error);
}

pt_status pt_frames_write_raw(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                              pt_output_file *output, pt_error *error)
{
    raw_job job = {pipeline, source, output, calloc((size_t)pipeline->window, sizeof *job.waiting)};
    if (!job.waiting) {
        return pt_fail_memory(error);
    }
    const pt_frame_job work = {
        .count = source->frames.count, .draw = draw_raw, .deliver = deliver_raw, .context = &job};
    const pt_status status = pt_frame_pipeline_run(pipeline, work, error);
    for (int i = 0; i < pipeline->window; i++) {
        pt_picture_release(&job.waiting[i]);
    }
    free(job.waiting);
    return status;
}
