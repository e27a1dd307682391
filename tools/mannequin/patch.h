/* The left half of a symmetric surface, as triangles that are easy to add and remove. Its only border is the
 * seam, where x is exactly 0. */
#ifndef MANNEQUIN_PATCH_H
#define MANNEQUIN_PATCH_H

#include "base/vec3.h"

enum { NO_NODE = -1, MAX_FAN = 16, MAX_PATCH_NODES = 600000 };

/* The other two nodes of a triangle, counter-clockwise. */
typedef struct pt_corner {
    int next, last;
} pt_corner;

/* One with no corners is unused. */
typedef struct pt_patch_node {
    pt_vec3 position, normal;
    float edge;  /* the length that edges here should have */
    bool pinned; /* to a line that has been cut */
    int corner_count;
    pt_corner corners[MAX_FAN];
} pt_patch_node;

typedef struct pt_patch {
    pt_patch_node *nodes; /* room for MAX_PATCH_NODES */
    int count;
} pt_patch;

static inline bool pt_on_seam(const pt_patch_node *node)
{
    return node->position.x == 0;
}

int pt_patch_add_node(pt_patch *patch, pt_vec3 position);
void pt_patch_add_triangle(pt_patch *patch, int a, int b, int c);
void pt_patch_remove_triangle(pt_patch *patch, int a, int b, int c);

/* The third node of the triangle that runs from one node to another, or NO_NODE. */
int pt_patch_apex(const pt_patch *patch, int from, int to);

bool pt_patch_has_edge(const pt_patch *patch, int a, int b);

/* Puts a node in the middle of the edge from `a` to `b`, and returns it. */
int pt_patch_split(pt_patch *patch, int a, int b);

/* Drops the unused nodes and renumbers the rest. */
void pt_patch_compact(pt_patch *patch);

#endif
