/* A curve: one property of one named bone over time. Keys hold absolute local values, as in glTF. */
#ifndef PT_CURVE_H
#define PT_CURVE_H

#include "rig/pose.h"

/* Times closer than this, in seconds, are one key. */
#define PT_KEY_TOLERANCE 1e-4F

typedef enum pt_interpolation {
    PT_LINEAR, /* rotations by slerp along the short arc */
    PT_STEP,
    PT_CUBIC,
} pt_interpolation;

typedef struct pt_curve {
    const char *target; /* link: the bone's name */
    pt_property property;
    pt_interpolation interpolation;
    int width;          /* floats in a value: 3, 4 for a rotation, or the number of morph targets */
    const float *times; /* link: seconds, never falling */

    /* link: a value for each time; for PT_CUBIC three, the value between its in and out slopes a second */
    const float *values;
} pt_curve;

extern const pt_block_type pt_curves_type;

/* Writes `width` floats. Outside its keys, of which it needs one, a curve holds the nearest. */
void pt_curve_sample(const pt_curve *curve, float time, float *value);

/* Replaces the key at that time, or adds one. False if memory runs out, which may leave it half changed. */
bool pt_curve_set_key(pt_curve *curve, float time, const float *value);

/* Adds a key that changes nothing, so that the value at that time outlasts edits to other keys. Not for morph
 * weights. Fails as above. */
bool pt_curve_anchor(pt_curve *curve, float time);

/* A translation, rotation or scale to and from the floats of a key. */
void pt_property_read(const pt_transform *transform, pt_property property, float value[4]);
void pt_property_write(pt_transform *transform, pt_property property, const float *value);

#endif
