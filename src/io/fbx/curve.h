/* An FBX animation curve: one number over time, with constant, linear or Bezier keys. */
#ifndef PT_IO_FBX_CURVE_H
#define PT_IO_FBX_CURVE_H

#include "io/fbx/values.h"

/* The bits of a key's flags, as version 7 stores them. */
enum {
    PT_FBX_CONSTANT = 0x2,
    PT_FBX_LINEAR = 0x4,
    PT_FBX_CUBIC = 0x8,
    PT_FBX_CONSTANT_NEXT = 0x100, /* a constant key that holds the next key's value */
    PT_FBX_AUTO = 0x100,          /* a key that is not constant, with a slope computed from its neighbours */
    PT_FBX_TCB = 0x200,

    PT_FBX_CLAMP = 0x1000,
    PT_FBX_TIME_INDEPENDENT = 0x2000,
    PT_FBX_CLAMP_PROGRESSIVE = 0x4000,
    PT_FBX_WEIGHTED_OUT = 0x1000000,
    PT_FBX_WEIGHTED_IN = 0x2000000,
};

/* A key, and the segment from it to the next. */
typedef struct pt_fbx_key {
    double time; /* seconds */
    float value;
    int flags;

    /* Slopes per second, leaving this key and reaching the next. Until pt_fbx_solve_tangents, an automatic
     * key has its bias here, and a TCB key its tension and continuity. */
    float out_slope, in_slope;
    float bias;                  /* of a TCB key */
    float out_weight, in_weight; /* the Bezier handles' lengths, as fractions of the segment's time */
} pt_fbx_key;

typedef struct pt_fbx_extrapolation {
    char kind; /* 'R' repeats, 'A' repeats and adds up, 'M' mirrors, 'K' keeps the slope; all else holds */
    double repeats; /* the largest number of cycles */
} pt_fbx_extrapolation;

typedef struct pt_fbx_curve {
    pt_fbx_key *keys; /* by rising time */
    int count;
    float default_value; /* for a curve with no keys */
    pt_fbx_extrapolation before, after;
} pt_fbx_curve;

/* curve_keys.c: reads an AnimationCurve of version 7 or a Channel of version 6. The record may be NULL. */
pt_fbx_curve pt_fbx_read_curve(pt_fbx_file *file, const pt_fbx_record *record, double ticks_per_second,
                               pt_arena *arena);

/* curve_tangents.c: computes the slopes of automatic and TCB keys. */
void pt_fbx_solve_tangents(pt_fbx_curve *curve);

float pt_fbx_curve_sample(const pt_fbx_curve *curve, double time);

/* Whether the curve has the same value at all times. */
bool pt_fbx_curve_is_constant(const pt_fbx_curve *curve);

static inline bool pt_fbx_extrapolation_repeats(pt_fbx_extrapolation extrapolation)
{
    return extrapolation.kind == 'R' || extrapolation.kind == 'A' || extrapolation.kind == 'M';
}

#endif
