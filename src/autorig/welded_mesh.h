/* A shell: triangles whose corners are welded by position, so that a mesh split at its seams is whole again.
 */
#ifndef PT_AUTORIG_WELDED_MESH_H
#define PT_AUTORIG_WELDED_MESH_H

#include "base/arena.h"
#include "base/box.h"

/* Vertices and triangles as a file has them. */
typedef struct pt_indexed_mesh {
    int vertex_count, triangle_count;
    const pt_vec3 *positions;
    const int *indices; /* three a triangle */
} pt_indexed_mesh;

/* Point p is joined to neighbours[starts[p]] up to the next point's start, each once. */
typedef struct pt_adjacency {
    int count;
    const int *starts;
    const int *neighbours;
} pt_adjacency;

/* Its space is the soup's, moved and scaled so that the triangles just fit a unit cube about the origin. */
typedef struct pt_welded_mesh {
    pt_vec3 centre; /* in the soup's space */
    float size;
    int point_count, triangle_count, part_count;
    const int *point_of; /* for each vertex of the soup */
    const pt_vec3 *points;
    const int *corners; /* three different points a triangle */
    const int *part_of; /* for each point: parts are what edges hold together */
    pt_adjacency edges;
} pt_welded_mesh;

/* All of it lives in the arena. A vertex that is not finite becomes a loose point at the origin. False if
 * memory runs out. */
bool pt_weld_mesh(pt_welded_mesh *shell, const pt_indexed_mesh *soup, pt_arena *arena);

/* From the soup's space. */
pt_vec3 pt_welded_mesh_normalise_position(const pt_welded_mesh *shell, pt_vec3 position);

/* The place in `neighbours` of the edge between two points, which must exist. */
int pt_adjacency_edge(const pt_adjacency *graph, int from, int to);

#endif
