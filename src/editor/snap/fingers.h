/* Laying a hand's fingers on a surface. */
#ifndef PT_EDITOR_SNAP_FINGERS_H
#define PT_EDITOR_SNAP_FINGERS_H

#include "editor/snap/site.h"

/* Whether the hand has fingers, and they are not closed as for a fist or a grip. */
bool pt_figure_has_loose_fingers(pt_figure figure, pt_side side);

/* Straightens the fingers side by side, with the thumb next to them in the plane of the palm. */
void pt_figure_flatten_fingers(pt_figure figure, pt_side side);

/* Curls each finger of a flat hand, a knuckle at a time, until it touches the surface or hangs relaxed. */
void pt_figure_drape_fingers(pt_figure figure, pt_side side, const pt_snap_pad *hand, pt_patch surface);

#endif
