/* Finding the unit, the up axis, the floor and the handedness of joint positions. */
#ifndef PT_IO_MOTION_PLACEMENT_H
#define PT_IO_MOTION_PLACEMENT_H

#include "io/common/source.h"
#include "io/motion/position_clips.h"

/* Scales the clips of a body to metres, rotates them so that Y is up, and swaps the sides of a mirror image.
 * Other skeletons are only rotated, as the options say. The positions are finite. */
pt_status pt_position_clips_place(pt_position_clips *clips, const pt_source *source, pt_error *error);

/* For a placed track: the height of the surface that it stands or lies on. */
float pt_body_track_ground(const pt_body_track *track);

/* Moves a placed track onto Y = 0. If the root never moves, each frame is moved by itself. */
void pt_body_track_move_to_ground(const pt_body_track *track);

#endif
