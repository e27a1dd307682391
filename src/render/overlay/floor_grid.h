/* A grid on the floor. It is fixed in the world, so it shows travel and sliding feet. */
#ifndef PT_RENDER_OVERLAY_FLOOR_GRID_H
#define PT_RENDER_OVERLAY_FLOOR_GRID_H

#include "raster/raster.h"
#include "render/overlay/gizmos.h"

typedef struct pt_floor_grid {
    pt_vec3 centre; /* on the floor; the grid fades with the distance from here */
    float radius;   /* at which it has faded out */
    float spacing;  /* the lines lie at its multiples */
} pt_floor_grid;

/* `covered` marks the pixels that hide the grid, as in pt_framebuffer. In braille the lines are dotted. */
void pt_floor_grid_draw(const pt_floor_grid *grid, const pt_gizmo_canvas *canvas, const uint8_t *covered);

#endif
