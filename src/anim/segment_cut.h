/* Adding a key within a shaped segment, without changing the motion. */
#ifndef PT_ANIM_SEGMENT_CUT_H
#define PT_ANIM_SEGMENT_CUT_H

#include "model/curve.h"

/* Cuts the segment that starts at `key`, at a time within it. An overshoot or an anticipation has no parts,
 * so its peak becomes a key too. False if memory runs out. */
bool pt_segment_cut(pt_curve *curve, int key, float time);

#endif
