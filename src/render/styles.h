/* What the styles other than the studio's do to the draws. */
#ifndef PT_RENDER_STYLES_H
#define PT_RENDER_STYLES_H

#include "base/arena.h"
#include "model/view_state.h"
#include "raster/draw_list.h"

/* Restyles the list's draws, which are `draws`, and adds any outlines behind them: there must be room for as
 * many again. `height` is the picture's. False if memory runs out. */
bool pt_restyle_draws(pt_drawing_style style, pt_draw_list *list, pt_draw *draws, int height,
                      pt_arena *arena);

#endif
