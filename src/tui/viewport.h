/* The poser's picture of the scene, with the overlay. */
#ifndef PT_VIEWPORT_H
#define PT_VIEWPORT_H

#include "command/editor.h"
#include "term/cells.h"
#include "view/framing.h"
#include "view/renderer.h"

/* Start with {.renderer.pool = ...}. The framing holds still while the pose changes, or the body would swim.
 */
typedef struct pt_viewport {
    bool hides_bones;
    pt_renderer renderer;
    pt_picture marks;
    pt_camera camera; /* of the last picture */

    pt_framing framing;
    float framed_aspect; /* 0 asks for a new framing */
    int framed_action, framed_action_count;
} pt_viewport;

void pt_viewport_release(pt_viewport *viewport);

/* Leaves an opaque picture in viewport->renderer.frame. */
pt_status pt_viewport_draw_pixels(pt_viewport *viewport, const pt_editor *editor, int width, int height,
                                  pt_error *error);

/* Fills cells that already have their size. */
pt_status pt_viewport_draw_dots(pt_viewport *viewport, const pt_editor *editor, bool ascii,
                                bool light_background, pt_cells *cells, pt_error *error);

#endif
