/* Routes through a solid that keep to the middle of its limbs, and the lines that they make. */
#ifndef PT_ROUTES_H
#define PT_ROUTES_H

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

typedef struct pt_stop {
    int cell;
    int previous; /* the next stop on the way back; -1 at a source */
    float length; /* of the way back, in cells */
} pt_stop;

/* A stop for each cell that can be reached. Each comes after its previous one. */
typedef struct pt_routes {
    const pt_solid *solid;
    pt_stop *stops;
    int count;
} pt_routes;

/* From the nearest of some points; those in the air are passed over. False if memory runs out. */
bool pt_routes_find(pt_routes *routes, const pt_solid *solid, const pt_vec3 *sources, int source_count,
                    pt_arena *arena);

/* From a stop back to its source, smoothed. */
pt_track pt_routes_track(const pt_routes *routes, int stop);

#endif
