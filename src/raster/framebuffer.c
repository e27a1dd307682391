#include <stdlib.h>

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
