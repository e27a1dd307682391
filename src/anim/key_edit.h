/* Editing the keys of a block of curves in time. Each edit replaces *curves with the result, and drops any
 * curve that is left with no key. It is false if memory runs out, which may leave the curves half changed. */
#ifndef PT_ANIM_KEY_EDIT_H
#define PT_ANIM_KEY_EDIT_H

#include "anim/key_selection.h"
#include "model/action.h"
#include "model/bone_mask.h"
#include "model/curve.h"

int pt_keys_count(const pt_curve *curves, const pt_key_selection *selection);

/* The time of the earliest selected key; the range's end if there is none. */
float pt_keys_first(const pt_curve *curves, const pt_key_selection *selection);

/* Before keys are deleted for good: lets the turns that pass through them go on to the next key. */
bool pt_keys_bridge_turns(const pt_curve **curves, const pt_key_selection *selection);

bool pt_keys_delete(const pt_curve **curves, const pt_key_selection *selection);
bool pt_keys_set_mode(const pt_curve **curves, const pt_key_selection *selection, pt_interpolation mode);
bool pt_keys_retime(const pt_curve **curves, const pt_key_selection *selection, float new_last);

/* Leaves only the selected keys, moved so that the range starts at 0. With `keys_both_ends`, each selected
 * curve first gets keys at both ends of the range, so that the motion between them is unchanged. */
bool pt_keys_crop(const pt_curve **curves, const pt_key_selection *selection, bool keys_both_ends);

/* pt_keys_retime and pt_keys_crop for all that runs on an action's clock. With a mask, retiming leaves the
 * unplayed curves alone. */
bool pt_action_retime(pt_action *action, const pt_key_selection *selection, float new_last);
bool pt_action_trim(pt_action *action, pt_time_range range);

/* Inserts cropped curves at a time, replacing the keys that they cover. */
bool pt_keys_paste(const pt_curve **curves, const pt_curve *pieces, float time);

/* Before a paste: keys the current value, at a time, of each bone curve that the paste will change. A missing
 * curve is added at rest. */
bool pt_keys_subdivide_for(const pt_curve **curves, const pt_curve *pieces, const pt_armature *armature,
                           float time);

#endif
