/* Closing the seam of one curve. Half of the difference is added on each side, as an offset that fades out,
 * so the curve keeps its own detail. */
#ifndef PT_OPS_CLEAN_SEAM_BLEND_H
#define PT_OPS_CLEAN_SEAM_BLEND_H

#include "ops/clean/resampling.h"

typedef struct pt_seam {
    pt_time_range loop;
    float window; /* seconds on each side over which an offset fades; at most half of the loop */
    float frame;  /* seconds; at most half of the window */
} pt_seam;

/* A curve's samples within the window of the loop's start, and of its end. */
typedef struct pt_seam_sides {
    pt_samples head, tail;
    bool is_rotation;
} pt_seam_sides;

/* The share of its half of a gap that a side takes, at a distance into the loop as a share of the window.
 * Inside the loop, the two sides' offsets are the halves of one smooth step. Outside, they only fade. */
float pt_seam_weight(float distance);

/* Makes the two sides meet with one value and one velocity. False, with nothing changed but the signs of
 * rotations, if the seam already was no rougher than the frames around it. */
bool pt_seam_close(const pt_seam *seam, const pt_seam_sides *sides);

/* The last step of pt_seam_close alone, for sides that meet: it evens out the few frames next to the seam. */
void pt_seam_polish(const pt_seam *seam, const pt_seam_sides *sides);

#endif
