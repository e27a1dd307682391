/* The best GIF within a size: qualities stand on one ladder, from the best down, and are tried by halving. */
#include "output/gif_size_limit.h"

enum { SMALLEST_SIDE = 16 };

/* Loss is given up first, since the first steps of it are not seen. Then each rung is a little smaller. */
static const int LOSSES[] = {0, 4, 7, 10};
static const double SHRINK = 0.96;

/* Below this scale every other frame is dropped, if that leaves this rate. */
static const double THINNING_SCALE = 0.55;
static const double LEAST_FPS = 12;

static pt_gif_quality rung(const pt_frame_source *source, int index)
{
    pt_gif_quality quality = pt_gif_full_quality(source);
    const int last_loss = PT_COUNT_OF(LOSSES) - 1;
    double scale = pt_pow(SHRINK, pt_max(index - last_loss, 0));
    if (scale < THINNING_SCALE && quality.fps >= 2 * LEAST_FPS && source->frames.count >= 8) {
        quality.fps /= 2;
        scale *= 1.4; /* which takes as many bytes again, so that no sizes are passed over */
    }
    quality.loss = LOSSES[pt_min(index, last_loss)];
    quality.width = pt_max((int)(quality.width * scale + 0.5), 1);
    quality.height = pt_max((int)(quality.height * scale + 0.5), 1);
    return quality;
}

static int count_rungs(const pt_frame_source *source)
{
    int count = PT_COUNT_OF(LOSSES);
    while (pt_max(rung(source, count).width, rung(source, count).height) >= SMALLEST_SIDE) {
        count++;
    }
    return count;
}

/* The best is tried into the file itself, where that can be emptied again, since it mostly fits. */
pt_status pt_gif_write_within_size(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                                   size_t max_bytes, pt_output_file *output, pt_gif_quality *quality,
                                   pt_error *error)
{
    const int count = count_rungs(source);
    int too_large = -1;
    int fitting = count;
    bool fits = false;
    for (int tried = 0; fitting - too_large > 1; tried = (too_large + fitting) / 2) {
        pt_output_file *trial = tried == 0 && output->path ? output : NULL;
        *quality = rung(source, tried);
        if (pt_gif_write_animation(pipeline, source, *quality, max_bytes, trial, &fits, error) != PT_OK) {
            return error->status;
        }
        if (trial && fits) {
            return PT_OK;
        }
        if (fits) {
            fitting = tried;
        } else {
            too_large = tried;
        }
    }
    if (fitting == count) {
        return pt_fail(error, PT_BAD_INPUT, "%s: no GIF of these frames fits in %zu bytes, even at %dx%d",
                       output->name, max_bytes, quality->width, quality->height);
    }
    *quality = rung(source, fitting);
    if (output->path && pt_output_file_truncate(output, error) != PT_OK) {
        return error->status;
    }
    return pt_gif_write_animation(pipeline, source, *quality, max_bytes, output, &fits, error);
}
