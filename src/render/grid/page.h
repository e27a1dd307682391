/* A figure's page: where the panels are, and the captions and the legend around them. */
#ifndef PT_RENDER_GRID_PAGE_H
#define PT_RENDER_GRID_PAGE_H

#include "render/grid/arrangement.h"

typedef struct pt_page {
    pt_picture picture; /* the background and the text, which are the same in every frame */
    int columns;
    int left, top;                 /* of the first cell */
    int panel_width, panel_height; /* without the caption */
    int caption_height;            /* above each panel */
} pt_page;

/* The settings give the size, the background and the style of the text. The caller releases the picture, also
 * on failure.
 */
pt_status pt_page_typeset(pt_page *page, const pt_arrangement *arrangement,
                          const pt_render_settings *settings, const pt_reporter *warnings, pt_error *error);

static inline int pt_page_panel_left(const pt_page *page, int panel)
{
    return page->left + panel % page->columns * page->panel_width;
}

static inline int pt_page_panel_top(const pt_page *page, int panel)
{
    return page->top + panel / page->columns * (page->panel_height + page->caption_height) +
           page->caption_height;
}

#endif
