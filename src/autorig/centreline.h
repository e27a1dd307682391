/* Lines through a solid, such as the middle of a limb, and the cuts across them. */
#ifndef PT_AUTORIG_CENTRELINE_H
#define PT_AUTORIG_CENTRELINE_H

#include "autorig/voxel_grid.h"

enum { PT_CENTRELINE_POINTS = 65 };

/* A line through evenly spaced points. */
typedef struct pt_centreline {
    pt_vec3 points[PT_CENTRELINE_POINTS];
    float length;
} pt_centreline;

/* Through any number of points, from 1. */
pt_centreline pt_centreline_through(const pt_vec3 *points, int count);

/* At a distance from the start, which is clamped. */
pt_vec3 pt_centreline_at(const pt_centreline *track, float distance);

/* A unit vector, taken from `span` before that distance to `span` after it. */
pt_vec3 pt_centreline_direction(const pt_centreline *track, float distance, float span);

/* The cut at right angles to it. */
pt_cross_section pt_centreline_section(const pt_centreline *track, const pt_voxel_grid *solid,
                                       float distance);

#endif
