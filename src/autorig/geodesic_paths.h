/* Shortest paths inside a voxel grid, weighted so that they keep to the middle of limbs. */
#ifndef PT_AUTORIG_GEODESIC_PATHS_H
#define PT_AUTORIG_GEODESIC_PATHS_H

#include "autorig/centreline.h"

typedef struct pt_path_node {
    int cell;
    int previous; /* the next node toward the source; -1 at a source */
    float length; /* of the path to the source, in cells */
} pt_path_node;

/* A node for each cell that can be reached. Each node comes after its `previous`. */
typedef struct pt_geodesic_paths {
    const pt_voxel_grid *grid;
    pt_path_node *nodes;
    int count;
} pt_geodesic_paths;

/* Finds the path from each cell to the nearest source. Sources outside the mesh are ignored. False if memory
 * runs out. */
bool pt_geodesic_paths_find(pt_geodesic_paths *paths, const pt_voxel_grid *grid, const pt_vec3 *sources,
                            int source_count, pt_arena *arena);

/* The smoothed path from a node to its source. */
pt_centreline pt_geodesic_paths_trace(const pt_geodesic_paths *paths, int node);

#endif
