/* What a figure of several clips is asked to show. */
#ifndef PT_RENDER_GRID_REQUEST_H
#define PT_RENDER_GRID_REQUEST_H

#include "render/grid/clips.h"

enum { PT_MAX_GRID_SIDE = 32, PT_MAX_AUTO_PANELS = 64, PT_MAX_OVERLAID_CLIPS = 10, PT_MAX_PAGE = 100000 };

#define PT_GRID_EXPECTED "auto, or COLUMNSxROWS from 1x1 to 32x32"
#define PT_COLOURS_EXPECTED "up to 10 colours with commas between them"

/* A zeroed shape is chosen to suit the number of panels. */
typedef struct pt_grid_shape {
    int columns, rows;
} pt_grid_shape;

/* Everything is borrowed. A field that is zero has its default. */
typedef struct pt_figure_request {
    const pt_figure_clip *clips; /* a block; without clips, there is no figure */
    int unread_file_count;       /* of the files after the page, whose clips are not in `clips` */
    pt_grid_shape shape;
    int page; /* from 1 */
    bool overlays;
    int colour_count;
    pt_rgba colours[PT_MAX_OVERLAID_CLIPS];
    int caption_count;
    const char *const *captions; /* for the panels of all pages; in a single overlay, for the legend */
    const uint8_t *font;         /* as a document's */
    bool chooses_size;           /* in place of the settings' size */
} pt_figure_request;

/* Parses "3x2" or "auto". */
bool pt_grid_shape_parse(const char *text, pt_grid_shape *shape);

/* Parses "red,#00ff80" into the request's colours. */
bool pt_figure_parse_colours(const char *text, pt_figure_request *request);

/* Whether the settings still have the default size, which a figure may replace with one that suits it. */
bool pt_figure_size_is_open(const pt_render_settings *settings);

/* The most panels on a page. */
static inline int pt_figure_page_size(const pt_figure_request *request)
{
    return request->shape.columns > 0 ? request->shape.columns * request->shape.rows : PT_MAX_AUTO_PANELS;
}

/* How many panels the earlier pages hold. */
static inline int pt_figure_page_start(const pt_figure_request *request)
{
    return request->page > 1 ? (request->page - 1) * pt_figure_page_size(request) : 0;
}

/* The error for a page beyond the last, of a figure with this many panels. */
pt_status pt_figure_fail_page(const pt_figure_request *request, int panel_count, pt_error *error);

/* The colour of an overlay's clip. */
pt_rgba pt_figure_colour(const pt_figure_request *request, int layer);

#endif
