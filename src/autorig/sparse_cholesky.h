/* Solves sparse, symmetric, positive definite systems on a mesh by multifrontal Cholesky factorisation (Duff
 * and Reid, 1983). The results do not depend on the pool. */
#ifndef PT_AUTORIG_SPARSE_CHOLESKY_H
#define PT_AUTORIG_SPARSE_CHOLESKY_H

#include "autorig/nested_dissection.h"
#include "base/error.h"
#include "os/thread_pool.h"

enum { PT_CHOLESKY_COLUMNS = 8 }; /* that are solved at once */

typedef struct pt_sparse_matrix {
    const pt_adjacency *graph;
    const double *diagonal;     /* for each point */
    const double *off_diagonal; /* for each of the graph's neighbours */
} pt_sparse_matrix;

/* One point's value in each system. */
typedef struct pt_cholesky_row {
    double of[PT_CHOLESKY_COLUMNS];
} pt_cholesky_row;

typedef struct pt_cholesky {
    pt_dissection dissection;
    struct pt_front *fronts; /* one a cut */
} pt_cholesky;

/* It lives in the arena. The points' positions guide the order of elimination. */
pt_status pt_cholesky_factor(pt_cholesky *factor, const pt_sparse_matrix *matrix, const pt_vec3 *points,
                             pt_thread_pool *pool, pt_arena *arena, pt_error *error);

/* Turns right-hand sides into solutions. Point p's are at values[factor->dissection.place_of[p]]. Results
 * below `negligible` count as 0, which spares the work wherever a solution has died away. */
void pt_cholesky_solve(const pt_cholesky *factor, double negligible, pt_cholesky_row *values);

#endif
