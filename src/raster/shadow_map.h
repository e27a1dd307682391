/* Shadow maps, by which the draws shade each other.
 *
 * The draws are rasterized from the light's side, and the mean and spread of the depths around each texel are
 * kept (Donnelly and Lauritzen, "Variance Shadow Maps", 2006). One filtered look-up then gives a soft shadow.
 * A second, far blurrier map stands for the light from all around, and darkens where things are near. */
#ifndef PT_RASTER_SHADOW_MAP_H
#define PT_RASTER_SHADOW_MAP_H

#include "raster/triangle.h"

/* Indexes pt_frame_setup's shadow maps. */
typedef enum pt_shadow_map_kind { PT_SHADOW_MAP_KEY, PT_SHADOW_MAP_AMBIENT } pt_shadow_map_kind;

/* Starts an empty map and gives the setup of the view that fills it. False if memory runs out. */
bool pt_shadow_map_begin(pt_shadow_map *map, pt_shadow_map_kind kind, const pt_draw_list *list,
                         pt_arena *arena, pt_frame_setup *view);

/* A pt_texel_sink. */
void pt_shadow_map_set(const void *target, int x, int y, const float *nearness);

/* False if memory runs out. */
bool pt_shadow_map_blur(pt_shadow_map *map, pt_arena *arena);

#endif
