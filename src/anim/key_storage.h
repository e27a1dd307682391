/* Writing the arrays of a curve, with no regard for its shape. A function is false or NULL if memory runs
 * out, which may leave the curve half changed. */
#ifndef PT_ANIM_KEY_STORAGE_H
#define PT_ANIM_KEY_STORAGE_H

#include "model/curve.h"

/* Inserts a key that has the previous key's interpolation, and no easing. `tangents` has the in and the out
 * tangent, or is NULL for zeros, with which a cubic curve eases in and out of the new key. */
bool pt_curve_insert_key(pt_curve *curve, int key, float time, const float *value, const float *tangents);

/* One of a key's tangents, made writable. The out tangent is followed by the next key's in tangent. */
float *pt_curve_edit_tangent(pt_curve *curve, int key, pt_tangent_side side);

bool pt_curve_store_value(pt_curve *curve, int key, const float *value);
bool pt_curve_store_mode(pt_curve *curve, int key, pt_interpolation mode);
bool pt_curve_store_easing(pt_curve *curve, int key, pt_tangent_side side, pt_easing easing);

/* No turn is stored as longer than PT_MAX_TURNS. */
bool pt_curve_store_turns(pt_curve *curve, int key, const pt_turns *turns);

/* A cubic segment blends components, so its rotations must lie in one hemisphere. If the segment that starts
 * at `key` is cubic and they do not, this negates all the keys after it. */
bool pt_curve_align_segment(pt_curve *curve, int key);

#endif
