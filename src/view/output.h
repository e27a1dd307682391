/* From a document to picture files. */
#ifndef PT_OUTPUT_H
#define PT_OUTPUT_H

#include "base/pool.h"
#include "scene/document.h"
#include "view/settings.h"

/* Follows a long job from the thread that started it. A zeroed one does nothing. */
typedef struct pt_progress {
    bool (*step)(void *context, int done,
                 int total);       /* first with 0, before any file is opened; false cancels */
    void (*finish)(void *context); /* after the last file is closed, also on failure */
    void *context;
} pt_progress;

/* A zeroed one stands for the whole animation. */
typedef struct pt_frame_range {
    int first, count;
} pt_frame_range;

/* From "A:B", which includes both ends. */
pt_status pt_frame_range_parse(const char *text, pt_frame_range *range, pt_error *error);

typedef struct pt_render_request {
    const char *path; /* x.png, x.gif, dir/%04d.png, or - for raw RGBA frames on standard output */
    pt_settings settings;
    float time; /* of a still */
    pt_frame_range frames;
    pt_progress progress;
} pt_render_request;

/* Fails with PT_BAD_USAGE unless the path names a kind of output that can hold the frames. */
pt_status pt_render_check(const char *path, pt_frame_range frames, pt_error *error);

pt_status pt_render(const pt_document *document, const pt_render_request *request, pt_pool *pool,
                    int *frame_count, pt_error *error);

#endif
