/* Deciding what one array holds, and taking a sample's positions out of it. */
#ifndef PT_IO_MOTION_ARRAY_READING_H
#define PT_IO_MOTION_ARRAY_READING_H

#include "io/motion/array_axes.h"
#include "io/motion/body_track.h"

/* Which layouts an array may have. */
typedef struct pt_layout_choice {
    const pt_joint_layout *only; /* or NULL */
    const char *name;            /* or NULL for any */
} pt_layout_choice;

/* Every way in which the shape fits. */
pt_readings pt_readings_of(const pt_array *array, pt_layout_choice choice);

typedef struct pt_array_reading {
    pt_array_axes axes;
    bool is_body; /* its limbs have a person's lengths, or its layout is not a body's */
} pt_array_reading;

/* Chooses among at least one reading by the values. Fails, with the remedy, if two layouts fit or if features
 * are still normalised. */
pt_status pt_array_reading_choose(pt_array_reading *reading, const pt_readings *readings,
                                  const pt_tensor *tensor, pt_error *error);

/* The first `frames` frames of a sample, in the arena. A frame of zeros, as trackers write for a lost
 * one, becomes NaN. NULL if memory runs out. */
pt_vec3 *pt_array_positions(const pt_array_axes *axes, const pt_tensor *tensor, int sample, int frames,
                            pt_arena *arena);

/* The frames of a sample before any that are all zero at its end, which pad it to the batch's length. */
int pt_array_unpadded_frames(const pt_array_axes *axes, const pt_tensor *tensor, int sample);

#endif
