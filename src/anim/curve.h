/* A curve: one property of one named bone over time. Keys hold absolute local values, as in glTF. */
#ifndef PT_CURVE_H
#define PT_CURVE_H

#include <stdint.h>

#include "rig/pose.h"

/* Times closer than this, in seconds, are one key. */
#define PT_KEY_TOLERANCE 1e-4F

/* From a key to the next. The first three are glTF's. Documents hold these numbers. */
typedef enum pt_interpolation {
    PT_LINEAR, /* rotations by slerp along the short arc */
    PT_STEP,
    PT_CUBIC,  /* by the curve's own slopes */
    PT_NLERP,  /* rotations component by component */
    PT_EASE,   /* linear, starting and ending at rest */
    PT_SMOOTH, /* cubic through the keys on either side, and level where the curve turns back */
    PT_INTERPOLATION_COUNT,
} pt_interpolation;

const char *pt_interpolation_name(pt_interpolation mode);

typedef struct pt_curve {
    const char *target; /* link: the bone's name */
    pt_property property;
    pt_interpolation interpolation; /* one of glTF's */
    int width; /* floats in a value: 3, 4 for a rotation, 1 for an influence, or the number of morph targets
                */
    const float *times; /* link: seconds, never falling */

    /* link: a value for each time; for PT_CUBIC three, the value between its in and out slopes a second */
    const float *values;

    /* link, or NULL: a pt_interpolation for each key, in place of the curve's own. Only a cubic curve has
     * cubic keys */
    const uint8_t *modes;

    const char *constraint; /* link: its name, for PT_INFLUENCE alone */
} pt_curve;

extern const pt_block_type pt_curves_type;

/* With no keys, and borrowing the name. */
static inline pt_curve pt_transform_curve(const char *bone, pt_property property)
{
    return (pt_curve){.target = bone, .property = property, .width = pt_property_width(property)};
}

/* Likewise. */
static inline pt_curve pt_influence_curve(const char *bone, const char *constraint)
{
    return (pt_curve){.target = bone, .property = PT_INFLUENCE, .width = 1, .constraint = constraint};
}

/* Seconds, both included. */
typedef struct pt_period {
    float first, last;
} pt_period;

static inline bool pt_period_holds(pt_period period, float time)
{
    return time >= period.first - PT_KEY_TOLERANCE && time <= period.last + PT_KEY_TOLERANCE;
}

static inline int pt_curve_stride(const pt_curve *curve)
{
    return curve->interpolation == PT_CUBIC ? 3 * curve->width : curve->width;
}

/* Where a key's value starts among the curve's floats. */
static inline int pt_curve_value_at(const pt_curve *curve, int key)
{
    return key * pt_curve_stride(curve) + (curve->interpolation == PT_CUBIC ? curve->width : 0);
}

static inline pt_interpolation pt_curve_mode(const pt_curve *curve, int key)
{
    return curve->modes ? (pt_interpolation)curve->modes[key] : curve->interpolation;
}

/* How many keys are at or before a time. */
int pt_curve_keys_up_to(const pt_curve *curve, float time);

/* The time of the last key of any of a block of curves; 0 for none. */
float pt_curves_end(const pt_curve *curves);

/* In a block of curves; NULL if none is for that property of that bone. */
const pt_curve *pt_curves_find(const pt_curve *curves, const char *bone, pt_property property);

/* The same for the curve that animates what `like` does, of which only the names and the property count. */
const pt_curve *pt_curves_find_like(const pt_curve *curves, const pt_curve *like);

/* A second, of one component at a key, as PT_SMOOTH has it. */
float pt_curve_smooth_slope(const pt_curve *curve, int key, int component);

/* Writes `width` floats. Outside its keys, of which it needs one, a curve holds the nearest. */
void pt_curve_sample(const pt_curve *curve, float time, float *value);

/* The same for a translation, a rotation or a scale, which it overwrites in the transform. */
void pt_curve_apply(const pt_curve *curve, float time, pt_transform *transform);

/* A translation, rotation or scale to and from the floats of a key. */
void pt_property_read(const pt_transform *transform, pt_property property, float value[4]);
void pt_property_write(pt_transform *transform, pt_property property, const float *value);

#endif
