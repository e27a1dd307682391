/* Shaping the motion around a curve's keys: easing, and the way that a rotation takes. A function is false if
 * memory runs out, which may leave the curve half changed. */
#ifndef PT_ANIM_KEY_SHAPE_H
#define PT_ANIM_KEY_SHAPE_H

#include "model/curve.h"

/* `amount` is from 0 to 1. With 0, that side of the key no longer slows, even on an eased or cubic segment.
 */
bool pt_curve_set_ease(pt_curve *curve, int key, pt_tangent_side side, float amount);

/* On the side that leaves the key, this is anticipation. The motion is then at rest at the key. */
bool pt_curve_set_overshoot(pt_curve *curve, int key, pt_tangent_side side, float amount);

/* These two are for a rotation's key other than the first. It is reached by the short arc and some whole
 * turns, which may be none, or the other way round. `turns` is a unit axis in the parent's space times their
 * number. */
bool pt_curve_set_whole_turns(pt_curve *curve, int key, pt_vec3 turns);
bool pt_curve_take_long_way(pt_curve *curve, int key);

/* pt_curve_set_key for a value that was posed as an unkeyed edit, which may be NULL. If the edit turned a
 * rotation further than half a turn from the previous key, the motion goes that way. */
bool pt_curve_key_edit(pt_curve *curve, float time, const float *value, const pt_curve *edit);

/* Before the keys in a range are deleted: hands their turns on to the next key. */
bool pt_curve_bridge_turns(pt_curve *curve, pt_time_range range);

#endif
