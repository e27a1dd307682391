/* Divides an area among the viewport and the panels around it. Panels at the left and right take whole
 * columns. The sheets share a dock, beside the viewport or under it, which the other panels join where room
 * is short. */
#ifndef PT_TUI_PANELS_TILING_H
#define PT_TUI_PANELS_TILING_H

#include "tui/panels/panel.h"

typedef enum pt_dock_side { PT_DOCK_AUTO, PT_DOCK_BESIDE, PT_DOCK_BELOW } pt_dock_side;

#define PT_DOCK_SIDE_NAMES "auto|beside|below"

typedef struct pt_panel_tile {
    pt_panel_side side; /* not PT_PANEL_BOTTOM */
    int columns;        /* wanted at the left or right */
    int min_columns, min_rows;
    int growth;
    pt_area area; /* the result */
} pt_panel_tile;

/* The tiles are ordered from the viewport outward. `area` becomes the viewport's. Returns false, with `area`
 * unchanged, if the tiles do not all fit. */
bool pt_panel_tiles_arrange(pt_panel_tile *tiles, int count, pt_dock_side dock_side, pt_area *area);

/* Cuts a strip from the left, the right or the bottom of the area, and returns the strip. */
pt_area pt_area_cut(pt_area *area, pt_panel_side side, int size);

#endif
