/* Routes through a solid that keep to the middle of its limbs. */
#ifndef PT_AUTORIG_GEODESIC_PATHS_H
#define PT_AUTORIG_GEODESIC_PATHS_H

#include "autorig/centreline.h"

typedef struct pt_path_node {
    int cell;
    int previous; /* the next stop on the way back; -1 at a source */
    float length; /* of the way back, in cells */
} pt_path_node;

/* A stop for each cell that can be reached. Each comes after its previous one. */
typedef struct pt_geodesic_paths {
    const pt_voxel_grid *solid;
    pt_path_node *stops;
    int count;
} pt_geodesic_paths;

/* From the nearest of some points; those in the air are passed over. False if memory runs out. */
bool pt_geodesic_paths_find(pt_geodesic_paths *routes, const pt_voxel_grid *solid, const pt_vec3 *sources,
                            int source_count, pt_arena *arena);

/* From a stop back to its source, smoothed. */
pt_centreline pt_geodesic_paths_trace(const pt_geodesic_paths *routes, int stop);

#endif
