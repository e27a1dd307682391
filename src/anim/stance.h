/* Finding the frames in which a foot stands: it is low, and one of its ends is nearly still. Retargeting and
 * the clean-up of captured motion both go by this. */
#ifndef PT_ANIM_STANCE_H
#define PT_ANIM_STANCE_H

#include "base/vec3.h"

/* In leg lengths and seconds. */
#define PT_STANCE_SPEED 0.3F
#define PT_STANCE_HEIGHT 0.07F

/* A point's velocity at a frame, over a window that smooths a capture's noise. `times` is an ascending block,
 * with a point for each. */
pt_vec3 pt_track_velocity(const float *times, const pt_vec3 *points, int frame);

/* Each array has an element for each time. */
typedef struct pt_foot_track {
    const float *times; /* an ascending block */
    pt_vec3 *back;      /* the heel or the ankle */
    pt_vec3 *ball;
    float *clearance; /* above the floor, in leg lengths */
    float *slack;     /* added to PT_STANCE_SPEED; may be NULL */
    float leg_length;
    float min_seconds; /* of a stance */
} pt_foot_track;

/* Frames, both included. */
typedef struct pt_track_span {
    int first, last;
} pt_track_span;

/* The speed of the foot's slower end, in leg lengths a second. */
float pt_foot_track_speed(const pt_foot_track *foot, int frame);

/* The first stance from a frame on. False if there is none. */
bool pt_foot_track_next_stance(const pt_foot_track *foot, int from, pt_track_span *stance);

#endif
