/* The play range: the part of the shot that playback keeps to. It is saved, and follows edits in time, but
 * setting it makes no undo step. */
#ifndef PT_EDITOR_KEYS_PLAY_RANGE_H
#define PT_EDITOR_KEYS_PLAY_RANGE_H

#include "editor/editor.h"

/* The span that plays. Returns false if no play range is set, and the span is the whole shot. */
bool pt_editor_play_range(const pt_editor *editor, pt_time_range *range);

/* A zeroed range plays the whole shot. */
void pt_editor_set_play_range(pt_editor *editor, pt_time_range range);

/* For an edit that stretches a range of the active object's shot to end at `new_last`. */
void pt_editor_retime_play_range(pt_editor *editor, pt_time_range range, float new_last);

/* For an edit that keeps only a range of the active object's shot, and moves that to start at 0. */
void pt_editor_trim_play_range(pt_editor *editor, pt_time_range range);

#endif
