/* How the viewport's picture gets onto the terminal: as characters through ncurses, or as an image over cells
 * that ncurses leaves blank. */
#ifndef PT_TUI_VIEWPORT_CANVAS_H
#define PT_TUI_VIEWPORT_CANVAS_H

#include "term/image_sender.h"
#include "tui/screen/screen.h"
#include "tui/viewport/viewport.h"

enum { PT_CANVAS_KITTY_ID = 7368563 };

/* An image on the terminal: the viewport's, or a panel's. */
typedef struct pt_canvas_image {
    pt_image_sender sender;
    pt_area area;                   /* that it was last shown in */
    float left, top, width, height; /* of the picture itself, in cells */
} pt_canvas_image;

/* Initialise the first four fields. */
typedef struct pt_canvas {
    pt_tty *tty;           /* borrowed */
    pt_screen *screen;     /* borrowed */
    pt_viewport *viewport; /* borrowed */
    pt_gfx_options wanted;

    pt_gfx gfx;            /* in use */
    pt_canvas_image image; /* in a text mode, only its position counts */
    bool is_draft;         /* the last image has no anti-aliasing, to keep up with the keys */
    double smooth_seconds; /* that the last anti-aliased image took to render */
    double moving_until;   /* by pt_clock_now */
    pt_cells cells;

} pt_canvas;

void pt_canvas_release(pt_canvas *canvas);

/* Whether the screen must be cleared, because another mode is wanted or has become possible. */
bool pt_canvas_needs_clearing(const pt_canvas *canvas);

/* Call it before the screen is cleared or given back. It may queue output for the terminal. */
void pt_canvas_clear(pt_canvas *canvas);

/* Renders the viewport into the area. What has to follow the screen's own bytes is appended to `image`. */
pt_status pt_canvas_draw(pt_canvas *canvas, const pt_editor *editor, pt_area area, pt_buffer *image,
                         pt_error *error);

/* The pixels of an image that fills an area; 0x0 in a text mode. */
pt_extent pt_canvas_image_size(const pt_canvas *canvas, pt_area area);

/* Reserves the area for an opaque picture of that size, and appends what brings the image up to date. */
pt_status pt_canvas_show_image(const pt_canvas *canvas, pt_canvas_image *image, pt_area area,
                               const pt_picture *picture, pt_buffer *out, pt_error *error);

/* Clock times. No frame may be drawn before the ready time. At the sharpen time a frame is due although
 * nothing has changed; that time is INFINITY once the picture is complete and sharp. */
double pt_canvas_ready_time(const pt_canvas *canvas);
double pt_canvas_sharpen_time(const pt_canvas *canvas);

#endif
