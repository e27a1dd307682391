/* Which clips go into which panel, and the shape of the grid. */
#ifndef PT_RENDER_GRID_ARRANGEMENT_H
#define PT_RENDER_GRID_ARRANGEMENT_H

#include "render/grid/request.h"

/* One colour of an overlay: a run of clips, one for each panel, or a single clip that is in every panel. A
 * plain grid has one layer. */
typedef struct pt_clip_layer {
    int first, count;
    const char *name; /* in the legend */
} pt_clip_layer;

/* Borrows from the request. */
typedef struct pt_arrangement {
    const pt_figure_request *request;
    int layer_count;
    pt_clip_layer layers[PT_MAX_OVERLAID_CLIPS];
    bool is_one_scene; /* an overlay of single clips, which has a legend and no caption */
    int panel_count;   /* on this page */
    pt_grid_shape shape;
} pt_arrangement;

/* `aspect` is the picture's width over its height. Warns of the motions and captions that are left out. */
pt_status pt_arrangement_plan(pt_arrangement *arrangement, const pt_figure_request *request, float aspect,
                              const pt_reporter *warnings, pt_error *error);

/* Panels count from 0 on the page. */
const pt_figure_clip *pt_arrangement_clip(const pt_arrangement *arrangement, int panel, int layer);
const char *pt_arrangement_caption(const pt_arrangement *arrangement, int panel);

#endif
