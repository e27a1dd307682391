/* How the viewport's picture gets onto the terminal: as characters through ncurses, or as an image over cells
 * that ncurses leaves blank. */
#ifndef PT_TUI_VIEWPORT_CANVAS_H
#define PT_TUI_VIEWPORT_CANVAS_H

#include "term/image_sender.h"
#include "tui/screen/screen.h"
#include "tui/viewport/viewport.h"

enum { PT_CANVAS_KITTY_ID = 7368563 };

/* Start with the first four. */
typedef struct pt_canvas {
    pt_tty *tty; /* borrowed, like the next two */
    pt_screen *screen;
    pt_viewport *viewport;
    pt_gfx_options wanted;

    pt_gfx gfx; /* in use */
    pt_image_sender painter;
    pt_area area;          /* of the last image */
    bool hasty;            /* the last image has no anti-aliasing, to keep up with the keys */
    double smooth_seconds; /* that the last other one took to render */
    double moving_until;   /* by pt_clock_now */
    pt_cells cells;
    float left, top, width, height; /* of the last picture on the screen, in cells */
} pt_canvas;

void pt_canvas_release(pt_canvas *canvas);

/* Whether it needs a clear screen, because another mode is wanted or has become possible. */
bool pt_canvas_needs_clearing(const pt_canvas *canvas);

/* The screen is about to be cleared, or given back. It may append to the tty's outbox. */
void pt_canvas_clear(pt_canvas *canvas);

/* Renders the viewport into the area. What has to follow the screen's own bytes is appended to `image`. */
pt_status pt_canvas_draw(pt_canvas *canvas, const pt_editor *editor, pt_area area, pt_buffer *image,
                         pt_error *error);

/* By pt_clock_now: before the first it draws nothing, and at the second it wants to draw though nothing has
 * changed. That is INFINITY once the picture is whole and sharp. */
double pt_canvas_ready_time(const pt_canvas *canvas);
double pt_canvas_sharpen_time(const pt_canvas *canvas);

#endif
