/* A bounding volume hierarchy over a shell's triangles, for lines of sight and nearest points. */
#ifndef PT_AUTORIG_AABB_TREE_H
#define PT_AUTORIG_AABB_TREE_H

#include "autorig/welded_mesh.h"

typedef struct pt_aabb_tree {
    const pt_welded_mesh *shell; /* borrowed */
    struct pt_aabb_node *nodes;
    int node_count;
    int *triangles; /* in the order of the leaves */
} pt_aabb_tree;

/* A place on a triangle. */
typedef struct pt_surface_point {
    int triangle;
    float shares[3]; /* of its corners */
    float distance;
} pt_surface_point;

/* Is told of a triangle, and of the share of the way at which the line meets it. False ends the search. */
typedef bool pt_hit_visitor(void *context, int triangle, float share);

typedef bool pt_triangle_filter(const void *context, int triangle);

/* It lives in the arena. False if memory runs out. */
bool pt_aabb_tree_build(pt_aabb_tree *tree, const pt_welded_mesh *shell, pt_arena *arena);

/* Visits the triangles between two points, from either side and in no useful order. */
void pt_aabb_tree_intersect(const pt_aabb_tree *tree, pt_vec3 from, pt_vec3 to, pt_hit_visitor *visit,
                            void *context);

/* The share of the way at which the line first meets a triangle; above 1 if it meets none. */
float pt_aabb_tree_first_hit(const pt_aabb_tree *tree, pt_vec3 from, pt_vec3 to);

/* Among the triangles that the filter accepts; NULL accepts all. False if none is within reach. */
bool pt_aabb_tree_nearest(const pt_aabb_tree *tree, pt_vec3 point, float reach, pt_triangle_filter *accepts,
                          const void *context, pt_surface_point *spot);

/* The share of the way from `from` to `to` at which that segment is nearest to a point. */
static inline float pt_segment_nearest_factor(pt_vec3 from, pt_vec3 to, pt_vec3 point)
{
    const pt_vec3 way = pt_vec3_sub(to, from);
    const float square = pt_vec3_dot(way, way);
    return square > 0 ? pt_clampf(pt_vec3_dot(pt_vec3_sub(point, from), way) / square, 0, 1) : 0;
}

#endif
