/* The clips of joint positions that a file holds, before they are placed and fitted. */
#ifndef PT_IO_MOTION_POSITION_CLIPS_H
#define PT_IO_MOTION_POSITION_CLIPS_H

#include "base/arena.h"
#include "io/motion/body_track.h"
#include "io/motion/lost_clips.h"

enum { PT_MAX_POSITION_CLIPS = 4096 };

typedef struct pt_position_clip {
    const char *name;    /* NULL for the file's */
    const char *caption; /* or NULL */
    pt_body_track track;
    const int *gaps; /* the frames that were not finite */
    int gap_count;
    double fps;     /* the file's, or 0 */
    bool is_placed; /* the format says that Y is up, with the floor at 0 */
    int batch;      /* the index, as found, of the first clip of its array or list */

    /* Results of placing it. */
    float unit; /* metres */
    bool unit_is_guessed;
    bool is_misshapen; /* its limbs do not have a person's lengths */
} pt_position_clip;

/* All the clips have one layout. Everything lives in the arena, or is borrowed from the file's tree. */
typedef struct pt_position_clips {
    pt_position_clip *items; /* with room for PT_MAX_POSITION_CLIPS */
    int count;
    pt_lost_clips lost; /* not among the items */
    double fps;         /* for clips that have none: the rate in a dictionary of settings, or 0 */
    pt_arena arena;
} pt_position_clips;

#endif
