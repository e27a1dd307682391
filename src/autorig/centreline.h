/* Polylines inside a voxel grid, such as the middle of a limb, and the cross-sections along them. */
#ifndef PT_AUTORIG_CENTRELINE_H
#define PT_AUTORIG_CENTRELINE_H

#include "autorig/voxel_grid.h"

enum { PT_CENTRELINE_POINTS = 65 };

/* A polyline with evenly spaced points. */
typedef struct pt_centreline {
    pt_vec3 points[PT_CENTRELINE_POINTS];
    float length;
} pt_centreline;

/* Resamples a polyline of one or more points. */
pt_centreline pt_centreline_through(const pt_vec3 *points, int count);

/* The point at a distance from the start. The distance is clamped to the line. */
pt_vec3 pt_centreline_at(const pt_centreline *line, float distance);

/* The unit direction of the chord from `span` before a distance to `span` after it. */
pt_vec3 pt_centreline_direction(const pt_centreline *line, float distance, float span);

/* The cross-section at right angles to the line, at a distance from its start. */
pt_cross_section pt_centreline_section(const pt_centreline *line, const pt_voxel_grid *grid, float distance);

#endif
