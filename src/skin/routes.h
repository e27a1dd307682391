/* Routes through a solid that keep to the middle of its limbs. */
#ifndef PT_ROUTES_H
#define PT_ROUTES_H

#include "skin/track.h"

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
