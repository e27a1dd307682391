#include "output/gif_writer.h"

#include <stdlib.h>

#include "image/gif.h"
#include "image/quantize.h"
#include "io/common/output_checksum.h"

/* The palette comes from a few frames across the whole source, whichever part is written. The first
 * samples are kept, up to MAX_KEPT_PIXELS, so that they need not be drawn again. */
enum { MIN_SAMPLES = 12, MAX_SAMPLES = 32, FRAMES_PER_SAMPLE = 16, MAX_KEPT_PIXELS = 12 * 512 * 512 };

/* A frame gets a local palette if the global one misses more than this fraction of its pixels, as in a flash
 * between two samples, and the local one misses LOCAL_PALETTE_GAIN times fewer. */
static const float MOST_MISSED_FRACTION = 0.005F;
static const float LOCAL_PALETTE_GAIN = 8;

typedef struct gif_worker {
    pt_histogram *histogram;
    pt_palette_mapper *mapper;
} gif_worker;

typedef struct gif_slot {
    pt_indexed_picture indexed;
    pt_gif local; /* the frame's palette, if its is_local is set */
    pt_buffer bytes;
} gif_slot;

typedef struct gif_job {
    pt_frame_pipeline *pipeline;
    pt_frame_source source;
    pt_gif_quality quality;
    int frame_count;
    pt_output_file *output; /* or NULL */
    size_t size, max_size;
    pt_gif gif;
    pt_picture samples[MAX_SAMPLES];
    gif_worker *workers;
    gif_slot *slots;
} gif_job;

pt_gif_quality pt_gif_full_quality(const pt_frame_source *source)
{
    return (pt_gif_quality){source->width, source->height, fmin(source->fps, PT_GIF_MAX_FPS), 0};
}

int pt_gif_frame_count(const pt_frame_source *source, pt_gif_quality quality)
{
    return pt_max((int)floor(source->frames.count * (quality.fps / source->fps) + 1e-6), 1);
}

static int sample_count(const gif_job *job)
{
    return pt_min(pt_clamp(job->source.length / FRAMES_PER_SAMPLE, MIN_SAMPLES, MAX_SAMPLES),
                  job->source.length);
}

static int sampled_frame(const gif_job *job, int sample)
{
    return sample * job->source.length / sample_count(job);
}

static pt_status count_colours(void *context, int sample, int worker, pt_error *error)
{
    gif_job *job = context;
    pt_picture *picture = &job->pipeline->renderers[worker].frame.picture;
    if (pt_frame_source_draw(&job->source, sampled_frame(job, sample), &job->pipeline->renderers[worker],
                             error) != PT_OK ||
        pt_histogram_sample_densely(job->workers[worker].histogram, picture, error) != PT_OK) {
        return error->status;
    }
    if (picture->width * picture->height <= MAX_KEPT_PIXELS / (sample + 1)) {
        pt_picture_swap(picture, &job->samples[sample]);
    }
    return PT_OK;
}

static pt_status choose_palette(gif_job *job, pt_error *error)
{
    const pt_frame_job work = {
        .count = sample_count(job), .draw = count_colours, .context = job, .hides_progress = true};
    pt_status status = pt_frame_pipeline_run(job->pipeline, work, error);
    for (int worker = 1; status == PT_OK && worker < job->pipeline->size; worker++) {
        status = pt_histogram_merge(job->workers[0].histogram, job->workers[worker].histogram, error);
    }
    const pt_palette_options options = {.max_colours = PT_GIF_MAX_COLOURS,
                                        .background = job->source.background};
    if (status == PT_OK) {
        status = pt_palette_build(job->workers[0].histogram, &options, &job->gif.palette, error);
    }
    if (status == PT_OK) {
        if (sample_count(job) < job->source.length) {
            pt_palette_add_spares(&job->gif.palette, PT_GIF_MAX_COLOURS);
        }
        pt_gif_allow_loss(&job->gif, job->quality.loss);
    }
    return status;
}

static gif_slot *slot_of(const gif_job *job, int item)
{
    return &job->slots[item % job->pipeline->window];
}

/* The picture of a frame that was kept as a sample, or NULL. */
static const pt_picture *kept_picture(const gif_job *job, int frame)
{
    for (int sample = 0; sample < sample_count(job); sample++) {
        if (sampled_frame(job, sample) == frame && job->samples[sample].pixels) {
            return &job->samples[sample];
        }
    }
    return NULL;
}

/* Maps the picture to a palette made for it alone. The worker's mapper is left with the global palette. */
static pt_status map_to_local_palette(const gif_job *job, const gif_worker *worker, const pt_picture *picture,
                                      gif_slot *own, pt_error *error)
{
    const pt_palette_options options = {.max_colours = PT_GIF_MAX_COLOURS,
                                        .background = job->source.background};
    own->local = job->gif;
    own->local.is_local = true;
    pt_histogram_clear(worker->histogram);
    if (pt_histogram_add(worker->histogram, picture, error) != PT_OK ||
        pt_palette_build(worker->histogram, &options, &own->local.palette, error) != PT_OK) {
        return error->status;
    }
    pt_gif_allow_loss(&own->local, job->quality.loss);
    pt_palette_mapper_set_palette(worker->mapper, &own->local.palette);
    const pt_status status = pt_palette_mapper_map(worker->mapper, picture, &own->indexed, error);
    pt_palette_mapper_set_palette(worker->mapper, &job->gif.palette);
    return status;
}

static pt_status map_frame(const gif_job *job, const gif_worker *worker, const pt_picture *picture,
                           gif_slot *own, pt_error *error)
{
    own->local.is_local = false;
    if (pt_palette_mapper_map(worker->mapper, picture, &own->indexed, error) != PT_OK) {
        return error->status;
    }
    const float missed = pt_palette_miss_fraction(&job->gif.palette, picture, &own->indexed);
    if (missed <= MOST_MISSED_FRACTION) {
        return PT_OK;
    }
    if (map_to_local_palette(job, worker, picture, own, error) != PT_OK) {
        return error->status;
    }
    own->local.is_local =
        LOCAL_PALETTE_GAIN * pt_palette_miss_fraction(&own->local.palette, picture, &own->indexed) < missed;
    return own->local.is_local ? PT_OK : pt_palette_mapper_map(worker->mapper, picture, &own->indexed, error);
}

static pt_status draw_frame(void *context, int item, int worker, pt_error *error)
{
    const gif_job *job = context;
    const pt_frame_source *source = &job->source;
    pt_renderer *renderer = &job->pipeline->renderers[worker];
    pt_palette_mapper **mapper = &job->workers[worker].mapper;
    const int offset = (int)floor(item * (source->fps / job->quality.fps) + 0.5);
    const int frame = source->frames.first + pt_min(offset, source->frames.count - 1);
    const pt_picture *kept = kept_picture(job, frame);
    if (!kept && pt_frame_source_draw(source, frame, renderer, error) != PT_OK) {
        return error->status;
    }
    if (!*mapper) {
        *mapper = pt_palette_mapper_create(&job->gif.palette);
    }
    if (!*mapper) {
        return pt_fail_memory(error);
    }
    return map_frame(job, &job->workers[worker], kept ? kept : &renderer->frame.picture, slot_of(job, item),
                     error);
}

static pt_status encode_frame(void *context, int item, int worker, pt_error *error)
{
    (void)worker;
    const gif_job *job = context;
    gif_slot *own = slot_of(job, item);
    pt_buffer_clear(&own->bytes);
    if (item == 0) {
        pt_gif_write_header(&job->gif, &own->bytes);
    }
    const bool is_last = item == job->frame_count - 1;
    const double end = is_last ? job->source.frames.count / job->source.fps : (item + 1) / job->quality.fps;
    const bool keeps_palette = item > 0 && !own->local.is_local && !slot_of(job, item - 1)->local.is_local;
    pt_gif_write_frame(own->local.is_local ? &own->local : &job->gif,
                       keeps_palette ? &slot_of(job, item - 1)->indexed : NULL, &own->indexed,
                       pt_gif_delay(item / job->quality.fps, end), &own->bytes);
    if (is_last) {
        pt_gif_write_trailer(&own->bytes);
    }
    return pt_buffer_check(&own->bytes, error);
}

static pt_status deliver_frame(void *context, int item, int worker, pt_error *error)
{
    (void)worker;
    gif_job *job = context;
    const pt_buffer *bytes = &slot_of(job, item)->bytes;
    job->size += bytes->size;
    if (job->size > job->max_size) {
        return pt_fail(error, PT_BAD_INPUT, "it is past %zu bytes", job->max_size);
    }
    return job->output ? pt_output_file_write(job->output, bytes->bytes, bytes->size, error) : PT_OK;
}

static bool allocate_job(gif_job *job)
{
    job->workers = calloc((size_t)job->pipeline->size, sizeof *job->workers);
    job->slots = calloc((size_t)job->pipeline->window, sizeof *job->slots);
    bool good = job->workers && job->slots;
    for (int worker = 0; good && worker < job->pipeline->size; worker++) {
        job->workers[worker].histogram = pt_histogram_create();
        good = job->workers[worker].histogram != NULL;
    }
    return good;
}

static void release(gif_job *job)
{
    for (int worker = 0; job->workers && worker < job->pipeline->size; worker++) {
        pt_histogram_destroy(job->workers[worker].histogram);
        pt_palette_mapper_destroy(job->workers[worker].mapper);
    }
    for (int i = 0; job->slots && i < job->pipeline->window; i++) {
        pt_indexed_picture_release(&job->slots[i].indexed);
        pt_buffer_release(&job->slots[i].bytes);
    }
    for (int sample = 0; sample < MAX_SAMPLES; sample++) {
        pt_picture_release(&job->samples[sample]);
    }
    free(job->workers);
    free(job->slots);
}

/* The job's pipeline, source, quality and size limit are set. */
static pt_status run(gif_job *job, pt_error *error)
{
    job->source.width = job->gif.width = job->quality.width;
    job->source.height = job->gif.height = job->quality.height;
    job->gif.transparent = job->source.background.a == 0;
    job->frame_count = pt_gif_frame_count(&job->source, job->quality);
    pt_status status = allocate_job(job) ? choose_palette(job, error) : pt_fail_memory(error);
    if (status == PT_OK) {
        const pt_frame_job work = {.count = job->frame_count,
                                   .draw = draw_frame,
                                   .encode = encode_frame,
                                   .deliver = deliver_frame,
                                   .context = job};
        status = pt_frame_pipeline_run(job->pipeline, work, error);
    }
    release(job);
    return status;
}

pt_status pt_gif_write_animation(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                                 pt_gif_quality quality, size_t max_bytes, pt_output_file *output, bool *fits,
                                 pt_error *error)
{
    gif_job job = {.pipeline = pipeline,
                   .source = *source,
                   .quality = quality,
                   .output = output,
                   .max_size = max_bytes,
                   .size = PT_GIF_CHECKSUM_SIZE};
    const pt_status status = run(&job, error);
    *fits = status == PT_OK;
    return job.size > max_bytes ? PT_OK : status;
}
