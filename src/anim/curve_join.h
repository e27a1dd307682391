/* One wide curve from curves of single numbers, each with its own times and interpolation. */
#ifndef PT_ANIM_CURVE_JOIN_H
#define PT_ANIM_CURVE_JOIN_H

#include "model/curve.h"

/* Gives `joined`, whose width is set, the interpolation and new blocks of keys with which its component i
 * equals parts[i] at all times. A part has a width of 1 and no modes; a part with no keys is constant at
 * defaults[i]. The caller keeps 6 times the width times the sum of the parts' keys within an int. False if
 * memory runs out; `joined` owns its blocks either way. */
bool pt_curve_join(const pt_curve *parts, const float *defaults, pt_curve *joined);

#endif
