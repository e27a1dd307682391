/* Triangles whose corners are welded by position, so that a mesh that is split at its seams is whole again.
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

/* The welded mesh's space is the source's, moved and scaled so that the triangles just fit a unit cube about
 * the origin. */
typedef struct pt_welded_mesh {
    pt_vec3 centre; /* in the source's space */
    float size;
    int point_count, triangle_count, part_count;
    const int *point_of; /* for each vertex of the source */
    const pt_vec3 *points;
    const int *corners; /* three different points a triangle */
    const int *part_of; /* for each point; parts are the connected components */
    pt_adjacency edges;
} pt_welded_mesh;

/* The welded mesh lives in the arena. A vertex that is not finite becomes a loose point at the origin. False
 * if memory runs out. */
bool pt_weld_mesh(pt_welded_mesh *mesh, const pt_indexed_mesh *source, pt_arena *arena);

/* From the source's space to the welded mesh's. */
pt_vec3 pt_welded_mesh_normalise_position(const pt_welded_mesh *mesh, pt_vec3 position);

/* The index in `neighbours` of the edge between two points, which must exist. */
int pt_adjacency_edge(const pt_adjacency *graph, int from, int to);

#endif
