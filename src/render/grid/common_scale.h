/* One scale and one floor line for the panels of a grid. */
#ifndef PT_RENDER_GRID_COMMON_SCALE_H
#define PT_RENDER_GRID_COMMON_SCALE_H

#include "render/shot.h"

/* Moves each shot's camera back to the distance of the farthest. Characters whose sizes are far apart, as in
 * centimetres and metres, are scaled in separate groups. */
pt_status pt_shots_share_scale(pt_shot *shots, int count, pt_error *error);

#endif
