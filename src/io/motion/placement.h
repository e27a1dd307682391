/* Finding the unit, the up axis, the floor and the handedness of joint positions. */
#ifndef PT_IO_MOTION_PLACEMENT_H
#define PT_IO_MOTION_PLACEMENT_H

#include "io/common/source.h"
#include "io/motion/position_clips.h"

/* Scales each clip of a body to metres, rotates it so that Y is up, and swaps the sides of a mirror image.
 * Warns of guesses, and of clips that are no bodies. Other skeletons are only rotated, as the options say.
 * The positions are finite. */
pt_status pt_position_clips_place(pt_position_clips *clips, const pt_source *source, pt_error *error);

/* For a placed track: the height of the surface that it stands or lies on. */
float pt_body_track_ground(const pt_body_track *track);

/* Moves a placed track onto Y = 0. If the root never moves, each frame is moved by itself. Otherwise, if
 * `floor_is_zero`, a body that clearly floats keeps its height. */
void pt_body_track_move_to_ground(const pt_body_track *track, bool floor_is_zero);

#endif
