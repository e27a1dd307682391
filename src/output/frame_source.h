/* A frame source: numbered frames that any thread can ask for, from a shot, a figure or picture files. */
#ifndef PT_OUTPUT_FRAME_SOURCE_H
#define PT_OUTPUT_FRAME_SOURCE_H

#include "render/shot.h"

struct pt_grid_figure;

/* A zeroed range stands for the whole animation. */
typedef struct pt_frame_range {
    int first, count;
} pt_frame_range;

/* Parses "A:B", which includes both ends. */
pt_status pt_frame_range_parse(const char *text, pt_frame_range *range, pt_error *error);

/* A source borrows its shot, figure or paths. `width` and `height` may be changed. */
typedef struct pt_frame_source {
    const pt_shot *shot; /* of a figure, the first */
    const struct pt_grid_figure *figure;
    const char *const *paths;
    int width, height;
    int file_width, file_height;
    pt_rgba background;
    bool flattens; /* transparent files are composited onto `background` */
    double fps;
    int length;            /* frames in the whole animation */
    pt_frame_range frames; /* the frames to write */
} pt_frame_source;

pt_frame_source pt_frame_source_from_shot(const pt_shot *shot);
pt_frame_source pt_frame_source_from_figure(const struct pt_grid_figure *figure);

/* The first file gives the size, and the background: the colour that it names, or else its top left pixel. */
pt_status pt_frame_source_from_files(pt_frame_source *source, const char *const *paths, int count, double fps,
                                     pt_error *error);

/* Leaves the picture in renderer->frame. */
pt_status pt_frame_source_draw(const pt_frame_source *source, int frame, pt_renderer *renderer,
                               pt_error *error);

#endif
