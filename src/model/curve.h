/* A curve: one property of one named bone over time. Keys hold absolute local values, as in glTF. */
#ifndef PT_MODEL_CURVE_H
#define PT_MODEL_CURVE_H

#include <stdint.h>

#include "model/pose.h"

/* Times closer than this, in seconds, are one key. */
#define PT_KEY_TOLERANCE 1e-4F

/* From a key to the next. The first three are glTF's. Documents hold these numbers. */
typedef enum pt_interpolation {
    PT_LINEAR, /* rotations by slerp along the short arc */
    PT_STEP,
    PT_CUBIC,  /* Hermite, by the two keys' tangents */
    PT_NLERP,  /* rotations component by component */
    PT_EASE,   /* linear, starting and ending at rest */
    PT_SMOOTH, /* cubic through the keys on either side, and level where the curve turns back */
    PT_INTERPOLATION_COUNT,
} pt_interpolation;

const char *pt_interpolation_name(pt_interpolation mode);

typedef struct pt_curve {
    const char *target; /* link: the bone's name */
    pt_property property;
    pt_interpolation interpolation; /* of every key, unless there are `modes`; one of glTF's */
    int width; /* floats in a value: 3, 4 for a rotation, 1 for an influence, or the number of morph targets
                */
    const float *times; /* link: seconds, never falling */

    const float *values; /* link: `width` floats a key */

    /* link, or NULL: a pt_interpolation for each key */
    const uint8_t *modes;

    /* link: each key's in tangent and then its out tangent, as changes a second. NULL if no key is cubic */
    const float *tangents;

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
typedef struct pt_time_range {
    float first, last;
} pt_time_range;

static inline bool pt_time_range_contains(pt_time_range period, float time)
{
    return time >= period.first - PT_KEY_TOLERANCE && time <= period.last + PT_KEY_TOLERANCE;
}

static inline const float *pt_curve_value(const pt_curve *curve, int key)
{
    return curve->values + key * curve->width;
}

typedef enum pt_tangent_side { PT_TANGENT_IN, PT_TANGENT_OUT } pt_tangent_side;

/* Where one tangent of a key starts among the curve's `tangents`. */
static inline int pt_curve_tangent_index(const pt_curve *curve, int key, pt_tangent_side side)
{
    return (2 * key + (int)side) * curve->width;
}

static inline const float *pt_curve_tangent(const pt_curve *curve, int key, pt_tangent_side side)
{
    return curve->tangents + pt_curve_tangent_index(curve, key, side);
}

/* For a curve whose `values` are laid out as glTF's cubic splines are, with an in tangent, a value and an out
 * tangent for each key: moves the tangents to their own block. False if memory runs out. */
bool pt_curve_split_spline(pt_curve *curve);

static inline pt_interpolation pt_curve_mode(const pt_curve *curve, int key)
{
    return curve->modes ? (pt_interpolation)curve->modes[key] : curve->interpolation;
}

/* -1 if one of two quaternions must be negated to lie on the other's side of the sphere, else 1. */
static inline float pt_rotation_sign(const float a[4], const float b[4])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] < 0 ? -1.0F : 1.0F;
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
float pt_curve_auto_tangent(const pt_curve *curve, int key, int component);

/* The change a second of one component, at a fraction of the way from a cubic key to the next. */
float pt_curve_cubic_slope(const pt_curve *curve, int key, int component, float fraction);

/* Writes `width` floats. Outside its keys, of which it needs one, a curve holds the nearest. */
void pt_curve_sample(const pt_curve *curve, float time, float *value);

/* The same for a translation, a rotation or a scale, which it overwrites in the transform. */
void pt_curve_apply(const pt_curve *curve, float time, pt_transform *transform);

/* A translation, rotation or scale to and from the floats of a key. */
void pt_property_read(const pt_transform *transform, pt_property property, float value[4]);
void pt_property_write(pt_transform *transform, pt_property property, const float *value);

#endif
