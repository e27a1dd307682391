/* Delaying a whole curve. Each function is false if memory runs out. */
#ifndef PT_ANIM_CURVE_SHIFT_H
#define PT_ANIM_CURVE_SHIFT_H

#include "model/curve.h"

/* Afterwards the curve has at `time + delay` the value that it had at `time`. A negative delay cuts off what
 * would come before time 0. */
bool pt_curve_shift(pt_curve *curve, float delay);

/* Keys from `keyed.first` to `keyed.last` that repeat every `period` seconds. The period is a frame longer
 * than that range if the last key leads into the first instead of repeating it. */
typedef struct pt_key_loop {
    pt_time_range keyed;
    float period;
} pt_key_loop;

/* pt_curve_shift within a loop: what leaves at the end comes in at the start. The delay is from 0 to the
 * period. A translation that travels goes on travelling. */
bool pt_curve_shift_in_loop(pt_curve *curve, pt_key_loop loop, float delay);

#endif
