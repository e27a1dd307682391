/* Frames that hold NaN or infinity. */
#ifndef PT_IO_MOTION_GAPS_H
#define PT_IO_MOTION_GAPS_H

#include "io/common/source.h"
#include "io/motion/position_clips.h"

/* Lists each clip's gaps, warns of them by number, and interpolates across them. A clip in which a joint is
 * never finite moves to the lost ones, with a warning. Fails if no clip is left. */
pt_status pt_position_clips_bridge_gaps(pt_position_clips *clips, const pt_source *source, pt_error *error);

/* As in "frames 3, 10-12 and 40 more", for ascending numbers. */
typedef struct pt_frame_list {
    char text[160];
} pt_frame_list;

pt_frame_list pt_frame_list_of(const int *frames, int count);

#endif
