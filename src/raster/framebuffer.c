#include <stdlib.h>
#include <string.h>

#include "raster/frame_setup.h"

static void release_depths_and_normals(pt_framebuffer *frame)
{
    free(frame->depths);
    free(frame->normals);
    frame->depths = NULL;
    frame->normals = NULL;
}

void pt_framebuffer_release(pt_framebuffer *frame)
{
    release_depths_and_normals(frame);
    pt_picture_release(&frame->picture);
    free(frame->covered);
    frame->covered = NULL;
}

/* False if memory runs out. */
static bool clear_coverage(pt_framebuffer *frame, pt_framebuffer_format format, bool same_size)
{
    const size_t count = (size_t)format.width * (size_t)format.height;
    if (!same_size || !frame->keeps_coverage) {
        free(frame->covered);
        frame->covered = NULL;
    }
    if (frame->covered) {
        memset(frame->covered, 0, count);
    } else if (frame->keeps_coverage) {
        frame->covered = calloc(count, 1);
    }
    return frame->covered || !frame->keeps_coverage;
}

pt_status pt_framebuffer_prepare(pt_framebuffer *frame, pt_framebuffer_format format, pt_error *error)
{
    if (format.samples != 1 && format.samples != PT_MAX_SAMPLES) {
        return pt_fail(error, PT_BAD_INPUT, "a pixel takes 1 or 4 samples, not %d", format.samples);
    }
    const bool same_size = frame->picture.width == format.width && frame->picture.height == format.height;
    const pt_status status = pt_picture_resize(&frame->picture, format.width, format.height, error);
    if (status != PT_OK) {
        return status;
    }
    if (!same_size || !format.keep_depths_and_normals) {
        release_depths_and_normals(frame);
    }
    if (!clear_coverage(frame, format, same_size)) {
        return pt_fail_memory(error);
    }
    if (format.keep_depths_and_normals && !frame->depths) {
        const size_t count = (size_t)format.width * (size_t)format.height;
        frame->depths = malloc(count * sizeof *frame->depths);
        frame->normals = malloc(count * sizeof *frame->normals);
        if (!frame->depths || !frame->normals) {
            release_depths_and_normals(frame);
            return pt_fail_memory(error);
        }
    }
    return PT_OK;
}
