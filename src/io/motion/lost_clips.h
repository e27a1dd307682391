/* The samples of a batch that NaN has left with no motion. Each keeps its place among the actions, so that
 * indices, captions and an overlay's pairs do not shift. */
#ifndef PT_IO_MOTION_LOST_CLIPS_H
#define PT_IO_MOTION_LOST_CLIPS_H

#include "base/arena.h"
#include "io/common/source.h"

typedef struct pt_lost_clip {
    int index;                  /* among all the file's samples */
    const char *name, *caption; /* borrowed; either may be NULL */
} pt_lost_clip;

/* In ascending order. */
typedef struct pt_lost_clips {
    pt_lost_clip *items; /* with room for every sample */
    int count;
} pt_lost_clips;

/* Adds a sample to the list, and warns of it with the cause. */
void pt_lost_clips_add(pt_lost_clips *lost, pt_lost_clip clip, const pt_source *source, const char *cause);

/* For a model that has the other samples' actions: inserts one frame of the rest pose for each lost sample,
 * with a caption that says so. */
pt_status pt_lost_clips_insert_stand_ins(const pt_lost_clips *lost, pt_model *model, const pt_source *source,
                                         pt_error *error);

#endif
