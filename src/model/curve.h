/* A curve: one property over time. Keys hold absolute local values, as in glTF. */
#ifndef PT_MODEL_CURVE_H
#define PT_MODEL_CURVE_H

#include <stdint.h>

#include "model/property_path.h"
#include "model/schema.h"

/* Times closer than this, in seconds, are one key. */
#define PT_KEY_TOLERANCE 1e-4F

/* How a value goes from a key to the next. The first three are glTF's. Documents store these numbers. */
typedef enum pt_interpolation {
    PT_LINEAR, /* rotations by slerp along the short arc */
    PT_STEP,
    PT_CUBIC,  /* Hermite, by the two keys' tangents */
    PT_NLERP,  /* rotations component by component */
    PT_EASE,   /* linear, starting and ending at rest */
    PT_SMOOTH, /* cubic through the keys on either side, and flat at a local minimum or maximum */
    PT_INTERPOLATION_COUNT,
} pt_interpolation;

const char *pt_interpolation_name(pt_interpolation mode);

/* How a motion slows on one side of a key. Both numbers are relative, so they suit any property and outlast
 * changes of the keys' values and times. */
typedef struct pt_easing {
    /* The part of its speed that the motion has lost at the key: 1 is at rest. 0 leaves the speed to the
     * interpolation, and any other number overrides a tangent. */
    float ease;

    /* How far the motion goes beyond the key, as a fraction of the way between the two keys. On the side that
     * leaves the key, this is anticipation. */
    float overshoot;
} pt_easing;

enum { PT_TURN_AXES = 3, PT_MAX_TURNS = 100 };

/* The long way from one rotation to another: simultaneous turns, which need not add up to the difference.
 * Each is an axis in the parent's space times radians, and carries the axes after it along, as a gimbal does.
 */
typedef struct pt_turns {
    pt_vec3 vectors[PT_TURN_AXES];
} pt_turns;

/* For each key. */
enum {
    PT_EASING_FLOATS = 2 * sizeof(pt_easing) / sizeof(float),
    PT_TURNS_FLOATS = sizeof(pt_turns) / sizeof(float)
};

typedef struct pt_curve {
    pt_property_path path;
    pt_interpolation interpolation; /* of every key, unless there are `modes`; one of glTF's */
    int width;                      /* floats in a value */
    const float *times;             /* link: seconds, in ascending order; a time may repeat */

    const float *values; /* link: `width` floats per key */

    /* link, or NULL: a pt_interpolation for each key */
    const uint8_t *modes;

    /* link: each key's in tangent and then its out tangent, in units per second. NULL if no key is cubic */
    const float *tangents;

    const float
        *easing; /* link, or NULL: for each key, the pt_easing that reaches it and the one that leaves it */

    /* link, or NULL, and only for a rotation: for each key, the pt_turns that lead to it from the previous
     * key. A first key's lead from the rest pose and move nothing. An unkeyed edit's lead from the action's
     * pose. */
    const float *turns;
} pt_curve;

extern const pt_block_type pt_curves_type;
extern const pt_schema pt_curves_schema;

/* Seconds, both included. */
typedef struct pt_time_range {
    float first, last;
} pt_time_range;

static inline bool pt_time_range_contains(pt_time_range range, float time)
{
    return time >= range.first - PT_KEY_TOLERANCE && time <= range.last + PT_KEY_TOLERANCE;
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

static inline pt_easing pt_curve_easing(const pt_curve *curve, int key, pt_tangent_side side)
{
    pt_easing easing = {0};
    if (curve->easing) {
        memcpy(&easing, curve->easing + key * PT_EASING_FLOATS + 2 * (int)side, sizeof easing);
    }
    return easing;
}

static inline pt_turns pt_curve_turns(const pt_curve *curve, int key)
{
    pt_turns turns = {0};
    if (curve->turns) {
        memcpy(&turns, curve->turns + key * PT_TURNS_FLOATS, sizeof turns);
    }
    return turns;
}

bool pt_curve_turns_into(const pt_curve *curve, int key);

/* Whether turns lead from any key to the next. Such a curve moves even if its keys are equal. */
bool pt_curve_spins(const pt_curve *curve);

/* Whether one of glTF's interpolations describes the whole curve. */
bool pt_curve_is_plain(const pt_curve *curve);

/* For a curve whose `values` are laid out as glTF's cubic splines are, with an in tangent, a value and an out
 * tangent for each key: moves the tangents to their own block. False if memory runs out. */
bool pt_curve_split_spline(pt_curve *curve);

static inline pt_interpolation pt_curve_mode(const pt_curve *curve, int key)
{
    return curve->modes ? (pt_interpolation)curve->modes[key] : curve->interpolation;
}

/* -1 if one of two quaternions must be negated to lie in the other's hemisphere, else 1. */
static inline float pt_rotation_sign(const float a[4], const float b[4])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3] < 0 ? -1.0F : 1.0F;
}

/* How many keys are at or before a time. */
int pt_curve_keys_up_to(const pt_curve *curve, float time);

/* The index of the key at a time, within PT_KEY_TOLERANCE; -1 if there is none. */
int pt_curve_key_at(const pt_curve *curve, float time);

/* The time of the last key of any of a block of curves; 0 for none. */
float pt_curves_end(const pt_curve *curves);

/* The first of a block of curves that has this path, or NULL. */
const pt_curve *pt_curves_find(const pt_curve *curves, pt_property_path path);

#endif
