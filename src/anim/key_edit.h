/* Editing the keys of a block of curves in time. Each trades *curves for the result, without any curve that
 * is left with no key, and is false if memory runs out, which may leave them half changed. */
#ifndef PT_ANIM_KEY_EDIT_H
#define PT_ANIM_KEY_EDIT_H

#include "model/action.h"
#include "model/bone_mask.h"
#include "model/curve.h"

/* Which keys: those of some bones, in a period. */
typedef struct pt_key_selection {
    pt_time_range period;
    const pt_bone_mask *mask;
    const pt_armature *armature;
} pt_key_selection;

int pt_keys_count(const pt_curve *curves, const pt_key_selection *choice);

/* The time of the earliest; the period's end if there is none. */
float pt_keys_first(const pt_curve *curves, const pt_key_selection *choice);

bool pt_keys_delete(const pt_curve **curves, const pt_key_selection *choice);
bool pt_keys_set_mode(const pt_curve **curves, const pt_key_selection *choice, pt_interpolation mode);
bool pt_keys_retime(const pt_curve **curves, const pt_key_selection *choice, float new_last);

/* Leaves only the chosen keys, moved so that the period starts at 0. With `anchored`, each chosen curve first
 * gets keys at both ends of the period, so that the motion between them is whole. */
bool pt_keys_crop(const pt_curve **curves, const pt_key_selection *choice, bool anchored);

/* pt_keys_retime and pt_keys_crop for all that runs on an action's clock. Retiming chosen bones leaves the
 * rest. */
bool pt_action_retime(pt_action *action, const pt_key_selection *selection, float new_last);
bool pt_action_trim(pt_action *action, pt_time_range range);

/* Puts cropped curves in at a time, in place of the keys that they cover. */
bool pt_keys_paste(const pt_curve **curves, const pt_curve *pieces, float time);

/* Before a paste: keeps what it will touch as it is at a time, and gives a curve at rest to what has none. */
bool pt_keys_subdivide_for(const pt_curve **curves, const pt_curve *pieces, const pt_armature *armature,
                           float time);

#endif
