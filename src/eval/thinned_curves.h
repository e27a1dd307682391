/* Keeping the thinned keys of a capture through a bake, on the bones that nothing else moves. */
#ifndef PT_EVAL_THINNED_CURVES_H
#define PT_EVAL_THINNED_CURVES_H

#include "model/action.h"

/* Replaces each baked transform curve that only repeats a sparser curve of the action with that curve. Acts
 * only on a capture, which has a frame rate, and only if glTF can hold all its curves. `action` may be NULL.
 */
void pt_baked_curves_keep_thinned(pt_curve *baked, const pt_action *action);

#endif
