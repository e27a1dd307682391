/* The numbered frames of a shot: the times that stepping, rulers and times such as "12f" go by. */
#ifndef PT_ANIM_FRAME_GRID_H
#define PT_ANIM_FRAME_GRID_H

#include "model/document.h"

/* Frame n is at `offset + n / rate` seconds. */
typedef struct pt_frame_grid {
    double rate;
    double offset; /* less than a frame; 0 unless a clip's frames start between two whole frames */
} pt_frame_grid;

/* As a fraction of a frame: a time this near to a frame is on that frame, since files round their times. */
#define PT_FRAME_TOLERANCE 0.1

/* The frames of the object's current action or, if that has no rate, of another object's. Actions that were
 * keyed by hand have the document's frame rate. */
pt_frame_grid pt_document_frame_grid(const pt_document *document, int object);

static inline double pt_frame_time(pt_frame_grid grid, double frame)
{
    return grid.offset + frame / grid.rate;
}

/* The frame at a time: a whole number within PT_FRAME_TOLERANCE of one, and otherwise with its fraction. */
double pt_frame_at(pt_frame_grid grid, double time);

/* "frame 12" or "frames 12 to 30.5". */
typedef struct pt_frames_name {
    char text[64];
} pt_frames_name;

pt_frames_name pt_frames_name_of(pt_frame_grid grid, pt_time_range range);

/* pt_frame_time, or the time of the action's key on that frame if it has one. The action may be NULL. */
float pt_action_frame_time(const pt_action *action, pt_frame_grid grid, double frame);

/* The time of the next frame in a direction of 1 or -1. A key between frames is a stop too, if it is on the
 * way or a frame away. Negative if there is no earlier frame. The action may be NULL. */
float pt_action_step_frame(const pt_action *action, pt_frame_grid grid, float time, int direction);

#endif
