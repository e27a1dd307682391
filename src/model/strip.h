/* Non-linear animation: strips of actions on tracks. They are laid over the rest pose from the lowest track
 * up, and on one track from the earliest on. Each touches only what its action has curves for. */
#ifndef PT_MODEL_STRIP_H
#define PT_MODEL_STRIP_H

#include "model/bone_mask.h"
#include "model/curve.h"

enum { PT_MAX_STRIPS = 256 };

/* Times are seconds of the mix. */
typedef struct pt_strip {
    const char *action;       /* link: its name */
    const pt_curve *curves;   /* link: that action's */
    const pt_bone_mask *mask; /* link */
    int track;                /* from 0 */
    float start;
    float speed, repeat;
    float blend_in, blend_out; /* over which the influence rises from 0 and falls to it */
    float influence;           /* 0..1 */
    bool reverse;
    bool additive; /* it adds its change from rest to what is below, and does not replace that */
    bool holds;    /* its last pose, past its end */
} pt_strip;

extern const pt_block_type pt_strips_type;

float pt_strip_end(const pt_strip *strip);

/* Whether its numbers are in range. */
bool pt_strip_is_valid(const pt_strip *strip);

/* These take a block of strips, and locals or values that are at rest. See pt_action_apply_values. */
void pt_strips_apply(const pt_strip *strips, float time, pt_skeleton *skeleton);
void pt_strips_apply_values(const pt_strip *strips, float time, const pt_armature *armature,
                            const pt_curve *like, float *values, float *scratch);

/* What a strip gives at one moment of its mix. */
typedef struct pt_strip_sample {
    const pt_strip *strip;
    float time; /* on its action's clock */
    float influence;
} pt_strip_sample;

/* One for each of a block of strips, from the bottom up. Returns the count. */
int pt_strips_sample(const pt_strip *strips, float time, pt_strip_sample samples[PT_MAX_STRIPS]);

/* Lays a share of some curves' values at a time over a skeleton's locals, as a strip that replaces does. */
void pt_curves_blend(const pt_curve *curves, float time, const pt_bone_mask *mask, float share,
                     pt_skeleton *skeleton);

#endif
