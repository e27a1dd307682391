/* The figure's colours: pale wood, with darker inlays where a lay figure has its joints. */
#ifndef MANNEQUIN_PAINT_H
#define MANNEQUIN_PAINT_H

#include "patch.h"

typedef enum pt_finish { PALE, INLAY, HAIR, FINISH_COUNT } pt_finish;

/* Cuts the body's mesh so that no triangle has two finishes. */
void pt_paint_outline(pt_patch *patch);

/* For points on the left half of the body. Colours are sRGB, 0..255. */
pt_finish pt_paint_finish(pt_vec3 point);
pt_vec3 pt_paint_colour(pt_finish finish, pt_vec3 point, pt_vec3 normal);

#endif
