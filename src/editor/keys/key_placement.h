/* Putting a track's selected keys at new times in a curve: what moving, scaling and pasting share. */
#ifndef PT_EDITOR_KEYS_KEY_PLACEMENT_H
#define PT_EDITOR_KEYS_KEY_PLACEMENT_H

#include "anim/curve_edit.h"
#include "anim/frame_grid.h"
#include "editor/editor.h"
#include "editor/keys/track.h"

/* Takes a time to `pivot + (time - pivot) * scale + offset`. */
typedef struct pt_time_map {
    double pivot, scale, offset;
    bool snaps; /* and then to the nearest frame */
} pt_time_map;

/* Set the first three members. One job serves all the tracks of an edit. */
typedef struct pt_key_placement {
    pt_time_map map;
    pt_frame_grid grid;
    bool replaces; /* keys in the way are dropped; otherwise they are an error */

    int replaced_keys, replaced_contacts; /* how many were dropped or cut short */
    pt_time_range replaced_span;

    pt_arena scratch;
    const pt_track *retimed_track; /* the last one that needed only new times */
    const float *last_times;       /* owned: the last curve's new times, for the next to share */
} pt_key_placement;

void pt_key_placement_release(pt_key_placement *job);

float pt_key_placement_time(const pt_key_placement *job, float time);

/* Fails if keys in this span would leave the times that an action can have. */
pt_status pt_key_placement_check_span(const pt_key_placement *job, pt_time_range span, pt_error *error);

/* Counts a key of the track as replaced, or fails if the job may not replace. */
pt_status pt_key_placement_collide(pt_key_placement *job, const pt_track *track, float time, pt_error *error);

/* Puts the selected keys into a curve of the same width. A key of the curve is in the way if consecutive
 * selected keys land on it or around it. With `moves`, the curve is the track's own, and the keys leave their
 * old times. */
pt_status pt_key_placement_apply(pt_key_placement *job, const pt_track *track, pt_curve *curve, bool moves,
                                 pt_error *error);

/* Adds the track's selected keys to a set, at their new times and for an action of this name. False if memory
 * runs out. */
bool pt_key_placement_select(const pt_key_placement *job, const pt_track *track, const char *action,
                             const pt_key_set **set);

/* Tells the user what was done, such as "Moved", where the span now is, and what was replaced. */
void pt_key_placement_report(const pt_key_placement *job, const pt_editor *editor, const char *verb,
                             pt_time_range span);

/* After an edit of keys: if the keys now suggest another frame rate than `rate`, which they had, the active
 * object's action, or else the first that plays, gets that rate for its own. */
pt_status pt_editor_keep_frame_rate(pt_editor *editor, double rate, pt_error *error);

#endif
