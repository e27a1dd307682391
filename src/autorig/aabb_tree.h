/* A bounding volume hierarchy of axis-aligned boxes over a welded mesh's triangles, for ray casts and nearest
 * points. */
#ifndef PT_AUTORIG_AABB_TREE_H
#define PT_AUTORIG_AABB_TREE_H

#include "autorig/triangle_queries.h"
#include "autorig/welded_mesh.h"

typedef struct pt_aabb_tree {
    const pt_welded_mesh *mesh; /* borrowed */
    struct pt_aabb_node *nodes;
    int node_count;
    int *triangles; /* in the order of the leaves */
} pt_aabb_tree;

/* A point on a triangle. */
typedef struct pt_surface_point {
    int triangle;
    float barycentric[3]; /* the weights of the triangle's corners */
    float distance;
} pt_surface_point;

/* Receives a triangle, and the factor from 0 to 1 at which the segment hits it. False ends the search. */
typedef bool pt_hit_visitor(void *context, int triangle, float factor);

typedef bool pt_triangle_filter(const void *context, int triangle);

/* The tree lives in the arena. False if memory runs out. */
bool pt_aabb_tree_build(pt_aabb_tree *tree, const pt_welded_mesh *mesh, pt_arena *arena);

/* Visits the triangles that the segment between two points hits, from either side and in no useful order. */
void pt_aabb_tree_intersect(const pt_aabb_tree *tree, pt_vec3 from, pt_vec3 to, pt_hit_visitor *visit,
                            void *context);

/* The factor from `from` to `to` of the segment's first hit; above 1 if it hits nothing. */
float pt_aabb_tree_first_hit(const pt_aabb_tree *tree, pt_vec3 from, pt_vec3 to);

/* The nearest point on the triangles that the filter accepts; NULL accepts all. False if none is within
 * `max_distance`. */
bool pt_aabb_tree_nearest(const pt_aabb_tree *tree, pt_vec3 point, float max_distance,
                          pt_triangle_filter *accepts, const void *context, pt_surface_point *nearest);

#endif
