/* A figure: several shots in the panels of one picture, on one clock and at one scale. As with a shot, any
 * frame can be drawn on any thread. */
#ifndef PT_RENDER_GRID_FIGURE_H
#define PT_RENDER_GRID_FIGURE_H

#include "render/grid/page.h"
#include "render/shot.h"

/* A zeroed figure is empty. A figure borrows its request. */
typedef struct pt_grid_figure {
    pt_arrangement arrangement;
    pt_page page;
    int shot_count;
    pt_shot *shots;      /* one for each panel; all have the frame rate and the length of the whole figure */
    bool keeps_surfaces; /* see pt_framebuffer_format */
} pt_grid_figure;

/* The settings are the whole picture's, but each panel has the camera of its own document. The caller
 * releases the figure, also on failure. */
pt_status pt_grid_figure_plan(pt_grid_figure *figure, const pt_figure_request *request,
                              const pt_render_settings *settings, bool animated, pt_thread_pool *pool,
                              const pt_reporter *warnings, pt_error *error);

void pt_grid_figure_release(pt_grid_figure *figure);

/* Leaves the picture in renderer->frame. */
pt_status pt_grid_figure_draw(const pt_grid_figure *figure, int frame, pt_renderer *renderer,
                              pt_error *error);

#endif
