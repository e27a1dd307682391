/* What the commands that animate share. The readers report to call->error and say whether they succeeded. */
#ifndef PT_TIMING_H
#define PT_TIMING_H

#include "command/editor.h"

bool pt_call_seconds(const pt_call *call, const char *text, float *seconds);

/* Seconds, or "step" or "-step" for a frame; it may be negative. */
bool pt_call_shift(const pt_call *call, const char *text, float *seconds);

/* "A:B" or one time, in the first argument; with none, the present time. */
bool pt_call_period(const pt_call *call, int argument, pt_period *period);

#define PT_MASK_USAGE "[joints=JOINT,...] [only=JOINT,...]"

/* Those options, as a new block or NULL: names with commas between them, "all" or "selected". The first takes
 * in what is below. */
bool pt_call_mask(const pt_call *call, const pt_mask **mask);

/* The character's current action, made writable. NULL on failure, as when there is none, or it is a mix. */
pt_action *pt_editor_edit_keys(pt_editor *editor, pt_error *error);

/* Adds an empty action, under a name that is not in use, and makes it current. */
pt_action *pt_editor_start_action(pt_editor *editor, const char *name, pt_error *error);

/* The same with curves, which it takes over, also on failure. It goes to their start, and tells the user. */
pt_status pt_editor_take_motion(pt_editor *editor, const char *name, const pt_curve *curves, pt_error *error);

/* Fails for a name that no new action can have. */
pt_status pt_editor_check_new_name(const pt_editor *editor, const char *name, pt_error *error);

/* Stores the pose before its constraints, with their influences, or the masked part of it, at a time, in a
 * new action if none is current. The edits of what was stored are dropped. */
pt_status pt_editor_store_key(pt_editor *editor, const pt_mask *mask, float time, pt_error *error);

#endif
