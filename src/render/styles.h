/* The toon, clay and flat styles, as changes to what a frame draws. */
#ifndef PT_RENDER_STYLES_H
#define PT_RENDER_STYLES_H

#include "base/arena.h"
#include "model/render_settings.h"
#include "render/render_queue.h"

/* The toon style adds an outline for each item, so the queue must have room for as many items again. `height`
 * is the picture's. False if memory runs out. */
bool pt_restyle_queue(pt_drawing_style style, pt_render_queue *queue, const pt_camera *camera, int height,
                      pt_arena *arena);

/* Gives an item one colour all over, but keeps the holes in its texture's alpha. */
void pt_paint_item(pt_render_item *item, pt_vec3 colour);

#endif
