/* A curve's value at any time. */
#ifndef PT_ANIM_SAMPLE_H
#define PT_ANIM_SAMPLE_H

#include "anim/segment.h"

/* Writes `width` floats. The curve needs a key; before its first and after its last, it holds their values.
 * Between keys it stays within the property's range. */
void pt_curve_sample(const pt_curve *curve, float time, float *value);

/* pt_curve_sample, with a rotation normalized, which keys and cubic segments need not be. */
void pt_curve_sample_normalized(const pt_curve *curve, float time, float *value);

/* Overwrites the translation, rotation or scale that a bone's curve animates. */
void pt_curve_apply(const pt_curve *curve, float time, pt_transform *transform);

/* Writes the slope with which the curve reaches or leaves a key, in `width` floats per second. It is zero on
 * a step, and beyond the curve's ends. */
void pt_curve_key_slope(const pt_curve *curve, int key, pt_tangent_side side, float *slope);

/* The derivative, per second, of one component, at a fraction of the way from a cubic key to the next. */
float pt_curve_cubic_slope(const pt_curve *curve, int key, int component, float fraction);

#endif
