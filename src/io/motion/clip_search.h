/* Finding the joint positions and the features in a file's tree: a bare array, a generator's results with
 * their texts and lengths, or lists and dictionaries of those. */
#ifndef PT_IO_MOTION_CLIP_SEARCH_H
#define PT_IO_MOTION_CLIP_SEARCH_H

#include "io/arrays/data.h"
#include "io/motion/array_reading.h"
#include "io/motion/clip_names.h"
#include "io/motion/position_clips.h"

typedef struct pt_clip_search {
    pt_layout_choice choice;
    const char *stem; /* starts the names of the clips of a bare batch */
    pt_position_clips *clips;

    /* Results. */
    bool is_misshapen;          /* the first array has a known shape, but not a person's limbs */
    pt_clip_names other_layout; /* arrays of motion in another layout than the first */
    pt_clip_names passed_over;  /* other arrays that have a motion's shape, and were not read */
} pt_clip_search;

/* Succeeds with no clips if the tree has no array of a known shape. */
pt_status pt_clip_search_run(pt_clip_search *search, const pt_data *root, pt_error *error);

#endif
