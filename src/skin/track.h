/* Lines through a solid, such as the middle of a limb, and the cuts across them. */
#ifndef PT_TRACK_H
#define PT_TRACK_H

#include "skin/solid.h"

enum { PT_TRACK_POINTS = 65 };

/* A line through evenly spaced points. */
typedef struct pt_track {
    pt_vec3 points[PT_TRACK_POINTS];
    float length;
} pt_track;

/* Through any number of points, from 1. */
pt_track pt_track_through(const pt_vec3 *points, int count);

/* At a distance from the start, which is clamped. */
pt_vec3 pt_track_at(const pt_track *track, float distance);

/* A unit vector, taken from `span` before that distance to `span` after it. */
pt_vec3 pt_track_direction(const pt_track *track, float distance, float span);

/* The cut at right angles to it. */
pt_section pt_track_section(const pt_track *track, const pt_solid *solid, float distance);

#endif
