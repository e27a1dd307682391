/* How the draws shade each other.
 *
 * They are rasterized from the light's side, and the mean and spread of the depths around each texel are kept
 * (Donnelly and Lauritzen, "Variance Shadow Maps", 2006). One filtered look-up then gives a soft shadow. A
 * second, far blurrier map stands for the light from all around, and darkens where things are near. */
#ifndef PT_OCCLUDERS_H
#define PT_OCCLUDERS_H

#include "raster/triangle.h"

/* For a light, in the order of pt_plan's maps. */
typedef enum pt_reach { PT_REACH_KEY, PT_REACH_AMBIENT } pt_reach;

/* Starts an empty map and gives the plan of the view that fills it. False if memory runs out. */
bool pt_occluders_begin(pt_occluders *map, pt_reach reach, const pt_draw_list *list, pt_arena *arena,
                        pt_plan *view);

/* A pt_texel_sink. */
void pt_occluders_set(const void *map, int x, int y, const float *nearness);

/* False if memory runs out. */
bool pt_occluders_soften(pt_occluders *map, pt_arena *arena);

#endif
