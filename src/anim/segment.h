/* A segment: the part of a curve between two keys. A shaped segment has easing or turns. It follows the
 * straight line or the arc between its keys by its timing, and a cubic correction then gives its ends their
 * tangents. */
#ifndef PT_ANIM_SEGMENT_H
#define PT_ANIM_SEGMENT_H

#include "anim/timing.h"
#include "anim/turns.h"

typedef struct pt_segment {
    const pt_curve *curve; /* borrowed */
    int key;               /* at its start */
    float span;            /* seconds */
    pt_timing timing;
    bool start_has_tangent, end_has_tangent;

    /* For a rotation. The corrections are what each end's tangent adds to the arc's velocity, per span. */
    pt_arc arc;
    pt_vec3 start_correction, end_correction;
} pt_segment;

bool pt_segment_is_shaped(const pt_curve *curve, int key);

/* The segment from a key to the next, which may be of any interpolation but a step. */
pt_segment pt_segment_of(const pt_curve *curve, int key);

/* Each writes `width` floats, for a fraction of the span. A slope is per second; for a rotation it is that of
 * the quaternion `at`, which is the value there with either sign. */
void pt_segment_value(const pt_segment *segment, float fraction, float *value);
void pt_segment_slope(const pt_segment *segment, float fraction, const float *at, float *slope);

/* How far a rotation has come along its arc, from 0 to 1, with what its tangents add in that direction. */
float pt_segment_progress(const pt_segment *segment, float fraction);

/* The turns that lead from one fraction of a rotation's segment to another. */
pt_turns pt_segment_turns(const pt_segment *segment, float from, float to);

/* Into how many equal steps to divide the time from a key to the next, so that no turn and no overshoot falls
 * between two samples. */
int pt_segment_steps(const pt_curve *curve, int key);

/* The path of a rotation from a key to the next. */
pt_arc pt_curve_arc(const pt_curve *curve, int key);

/* -1 if a key's rotation has to be negated to lie in the hemisphere of the other key's rotation, else 1. */
float pt_curve_hemisphere_sign(const pt_curve *curve, int key, int other);

/* The tangent that PT_SMOOTH gives one component of a key, in units per second. */
float pt_curve_auto_tangent(const pt_curve *curve, int key, int component);

#endif
