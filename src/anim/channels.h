/* A curve as the numbers that a user reads and edits, one for each channel: a rotation is three Euler angles
 * in degrees, and any other property is as it is stored. Slopes are per second. */
#ifndef PT_ANIM_CHANNELS_H
#define PT_ANIM_CHANNELS_H

#include "anim/euler.h"

/* A zeroed value is empty. It keeps the curve as it was, whatever happens to the document. */
typedef struct pt_channels {
    pt_curve curve; /* retained */
    pt_euler_frame frame;
    int count;
    const float *values; /* an owned block: `count` floats for each key */
} pt_channels;

static inline int pt_channel_count(pt_property property, int width)
{
    return pt_property_is_rotation(property) ? 3 : width;
}

/* The curve needs a key, and only a rotation uses the frame. False if memory runs out. */
bool pt_channels_create(pt_channels *channels, const pt_curve *curve, const pt_euler_frame *frame);
void pt_channels_release(pt_channels *channels);

/* Whether they were made from this version of a curve, in this frame. */
bool pt_channels_are_of(const pt_channels *channels, const pt_curve *curve, const pt_euler_frame *frame);

static inline const float *pt_channels_key(const pt_channels *channels, int key)
{
    return channels->values + key * channels->count;
}

/* Each writes `count` floats. */
void pt_channels_sample(const pt_channels *channels, float time, float *values);
void pt_channels_slopes(const pt_channels *channels, int key, pt_tangent_side side, float *slopes);

/* The order in which a rotation's keys read best: Z-Y-X, unless that meets a gimbal lock and another is
 * clearer of it. */
pt_euler_order pt_channels_best_order(const pt_curve *curve, const pt_euler_frame *frame);

/* These two change the curve that the channels were made from. They are false if memory runs out. The first
 * sets the keys from `first` up to `end`, and gives a rotation the turns with which every other key keeps its
 * angles. */
bool pt_channels_set_keys(const pt_channels *channels, pt_curve *curve, int first, int end,
                          const float *values);
bool pt_channels_set_slopes(const pt_channels *channels, pt_curve *curve, int key, pt_tangent_side side,
                            const float *slopes);

#endif
