/* Nested dissection (George, 1973): an order of elimination that keeps a mesh's Cholesky factor sparse. A
 * thin ring of points cuts the mesh in two and goes last, and each half is cut likewise. */
#ifndef PT_AUTORIG_NESTED_DISSECTION_H
#define PT_AUTORIG_NESTED_DISSECTION_H

#include "autorig/welded_mesh.h"

/* A ring, or a piece too small to cut. */
typedef struct pt_separator {
    int first, end;  /* its places in the order */
    int children[2]; /* the cuts of its halves, which no edge joins; or -1 */
    int depth;
} pt_separator;

typedef struct pt_dissection {
    int *order;         /* the point in each place */
    int *place_of;      /* the inverse */
    pt_separator *cuts; /* from the last places to the first, so parents come before their children */
    int cut_count;
    int most_depth;
} pt_dissection;

/* It lives in the arena. False if memory runs out. */
bool pt_dissect(pt_dissection *dissection, const pt_adjacency *graph, const pt_vec3 *points, pt_arena *arena);

#endif
