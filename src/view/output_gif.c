#include "view/output_gif.h"

#include <stdlib.h>

#include "image/gif.h"

/* The palette comes from a few small frames across the whole animation, whichever part is written. */
enum { SAMPLE_FRAMES = 8, SAMPLE_SIDE = 400 };

typedef struct worker_state {
    pt_histogram *histogram;
    pt_mapper *mapper;
} worker_state;

typedef struct slot {
    pt_indexed indexed;
    pt_buffer bytes;
} slot;

typedef struct gif_job {
    pt_crew *crew;
    pt_shot sample;
    pt_gif gif;
    worker_state *workers;
    int slot_count; /* a ring of one more than a batch, so that the frame before a batch is still there */
    slot *slots;
} gif_job;

static double gif_fps(const pt_crew *crew)
{
    return fmin(crew->shot->settings.fps, PT_GIF_MAX_FPS);
}

int pt_gif_frame_count(const pt_crew *crew)
{
    return pt_max((int)floor(crew->frames.count * gif_fps(crew) / crew->shot->settings.fps + 0.5), 1);
}

static pt_shot shrink(const pt_shot *shot)
{
    pt_shot small = *shot;
    const int side = pt_max(shot->settings.width, shot->settings.height);
    if (side > SAMPLE_SIDE) {
        small.settings.width = pt_divide_up(shot->settings.width * SAMPLE_SIDE, side);
        small.settings.height = pt_divide_up(shot->settings.height * SAMPLE_SIDE, side);
    }
    return small;
}

static pt_status count_colours(void *context, int item, int worker, pt_error *error)
{
    const gif_job *job = context;
    pt_renderer *renderer = &job->crew->renderers[worker];
    if (pt_shot_draw(&job->sample, item * job->sample.length / SAMPLE_FRAMES, renderer, error) != PT_OK) {
        return error->status;
    }
    return pt_histogram_add(job->workers[worker].histogram, &renderer->frame.picture, error);
}

static pt_status choose_palette(gif_job *job, pt_error *error)
{
    pt_crew *crew = job->crew;
    pt_status status = PT_OK;
    for (int first = 0; status == PT_OK && first < SAMPLE_FRAMES; first += crew->batch_size) {
        status = pt_crew_run(crew, first, pt_min(crew->batch_size, SAMPLE_FRAMES - first), count_colours, job,
                             error);
    }
    for (int worker = 1; status == PT_OK && worker < crew->size; worker++) {
        status = pt_histogram_merge(job->workers[0].histogram, job->workers[worker].histogram, error);
    }
    const pt_palette_options options = {.max_colours = PT_GIF_MAX_COLOURS,
                                        .background = crew->shot->settings.background};
    if (status == PT_OK) {
        status = pt_palette_build(job->workers[0].histogram, &options, &job->gif.palette, error);
    }
    for (int worker = 0; status == PT_OK && worker < crew->size; worker++) {
        job->workers[worker].mapper = pt_mapper_create(&job->gif.palette);
        status = job->workers[worker].mapper ? PT_OK : pt_fail_memory(error);
    }
    return status;
}

static slot *slot_of(const gif_job *job, int item)
{
    return &job->slots[item % job->slot_count];
}

static pt_status draw_frame(void *context, int item, int worker, pt_error *error)
{
    const gif_job *job = context;
    const pt_crew *crew = job->crew;
    pt_renderer *renderer = &crew->renderers[worker];
    const int offset = (int)floor(item * crew->shot->settings.fps / gif_fps(crew) + 0.5);
    if (pt_shot_draw(crew->shot, crew->frames.first + pt_min(offset, crew->frames.count - 1), renderer,
                     error) != PT_OK) {
        return error->status;
    }
    return pt_mapper_map(job->workers[worker].mapper, &renderer->frame.picture, &slot_of(job, item)->indexed,
                         error);
}

static pt_status encode_frame(void *context, int item, int worker, pt_error *error)
{
    (void)worker;
    const gif_job *job = context;
    slot *own = slot_of(job, item);
    pt_buffer_clear(&own->bytes);
    if (item == 0) {
        pt_gif_write_header(&job->gif, &own->bytes);
    }
    const pt_indexed *previous = item > 0 ? &slot_of(job, item - 1)->indexed : NULL;
    pt_gif_write_frame(&job->gif, previous, &own->indexed, pt_gif_delay(item, gif_fps(job->crew)),
                       &own->bytes);
    if (item == pt_gif_frame_count(job->crew) - 1) {
        pt_gif_write_trailer(&own->bytes);
    }
    return pt_buffer_check(&own->bytes, error);
}

static pt_status write_batch(gif_job *job, int first, int count, pt_output *output, pt_error *error)
{
    pt_status status = pt_crew_run(job->crew, first, count, draw_frame, job, error);
    if (status == PT_OK) {
        status = pt_crew_run(job->crew, first, count, encode_frame, job, error);
    }
    for (int item = first; status == PT_OK && item < first + count; item++) {
        const pt_buffer *bytes = &slot_of(job, item)->bytes;
        status = pt_output_write(output, bytes->bytes, bytes->size, error);
    }
    return status == PT_OK ? pt_crew_report(job->crew, first + count, pt_gif_frame_count(job->crew), error)
                           : status;
}

static bool equip(gif_job *job)
{
    job->workers = calloc((size_t)job->crew->size, sizeof *job->workers);
    job->slots = calloc((size_t)job->slot_count, sizeof *job->slots);
    bool good = job->workers && job->slots;
    for (int worker = 0; good && worker < job->crew->size; worker++) {
        job->workers[worker].histogram = pt_histogram_create();
        good = job->workers[worker].histogram != NULL;
    }
    return good;
}

static void release(gif_job *job)
{
    for (int worker = 0; job->workers && worker < job->crew->size; worker++) {
        pt_histogram_destroy(job->workers[worker].histogram);
        pt_mapper_destroy(job->workers[worker].mapper);
    }
    for (int i = 0; job->slots && i < job->slot_count; i++) {
        pt_indexed_release(&job->slots[i].indexed);
        pt_buffer_release(&job->slots[i].bytes);
    }
    free(job->workers);
    free(job->slots);
}

pt_status pt_output_gif(pt_crew *crew, pt_output *output, pt_error *error)
{
    const pt_settings *settings = &crew->shot->settings;
    gif_job job = {
        .crew = crew,
        .sample = shrink(crew->shot),
        .gif = {.width = settings->width,
                .height = settings->height,
                .transparent = settings->background.a == 0},
        .slot_count = crew->batch_size + 1,
    };
    pt_status status = equip(&job) ? choose_palette(&job, error) : pt_fail_memory(error);
    const int total = pt_gif_frame_count(crew);
    for (int first = 0; status == PT_OK && first < total; first += crew->batch_size) {
        status = write_batch(&job, first, pt_min(crew->batch_size, total - first), output, error);
    }
    release(&job);
    return status;
}
