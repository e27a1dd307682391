/* The qualities form one list, from the best down, and a binary search finds the first that fits. */
#include "output/gif_size_limit.h"

enum { MIN_SIDE = 16 };

/* Colour loss comes first, since its first steps are not visible. After that each quality is SHRINK times
 * the size of the last. */
static const int LOSSES[] = {0, 4, 7, 10};
static const double SHRINK = 0.96;

/* Below HALF_RATE_SCALE every other frame is dropped, if that leaves MIN_FPS. */
static const double HALF_RATE_SCALE = 0.55;
static const double MIN_FPS = 12;

static pt_gif_quality quality_at(const pt_frame_source *source, int index)
{
    pt_gif_quality quality = pt_gif_full_quality(source);
    const int last_loss = PT_COUNT_OF(LOSSES) - 1;
    double scale = pt_pow(SHRINK, pt_max(index - last_loss, 0));
    if (scale < HALF_RATE_SCALE && quality.fps >= 2 * MIN_FPS && source->frames.count >= 8) {
        quality.fps /= 2;
        scale *= 1.4; /* doubles the bytes again, so that no file sizes are skipped */
    }
    quality.loss = LOSSES[pt_min(index, last_loss)];
    quality.width = pt_max((int)(quality.width * scale + 0.5), 1);
    quality.height = pt_max((int)(quality.height * scale + 0.5), 1);
    return quality;
}

static int count_qualities(const pt_frame_source *source)
{
    int count = PT_COUNT_OF(LOSSES);
    while (pt_max(quality_at(source, count).width, quality_at(source, count).height) >= MIN_SIDE) {
        count++;
    }
    return count;
}

/* The best quality usually fits, so it is tried directly in the output, if that can be truncated again. */
pt_status pt_gif_write_within_size(pt_frame_pipeline *pipeline, const pt_frame_source *source,
                                   size_t max_bytes, pt_output_file *output, pt_gif_quality *quality,
                                   pt_error *error)
{
    const int count = count_qualities(source);
    int too_large = -1;
    int fitting = count;
    bool fits = false;
    for (int tried = 0; fitting - too_large > 1; tried = (too_large + fitting) / 2) {
        pt_output_file *trial = tried == 0 && output->path ? output : NULL;
        *quality = quality_at(source, tried);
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
    *quality = quality_at(source, fitting);
    if (output->path && pt_output_file_truncate(output, error) != PT_OK) {
        return error->status;
    }
    return pt_gif_write_animation(pipeline, source, *quality, max_bytes, output, &fits, error);
}
