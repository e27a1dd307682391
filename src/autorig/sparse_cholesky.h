/* Solves sparse, symmetric, positive definite systems by Cholesky factorisation, in the form L D L'.
 * SuiteSparse's AMD gives the order of elimination. The arithmetic is done here, because a library's would be
 * built with fused multiply-adds on some CPUs, and the results must have the same bits on all. */
#ifndef PT_AUTORIG_SPARSE_CHOLESKY_H
#define PT_AUTORIG_SPARSE_CHOLESKY_H

#include "autorig/welded_mesh.h"
#include "base/error.h"

enum { PT_CHOLESKY_COLUMNS = 8 }; /* right-hand sides that are solved at once */

typedef struct pt_sparse_matrix {
    const pt_adjacency *graph;
    const double *diagonal;     /* for each point */
    const double *off_diagonal; /* for each of the graph's neighbours */
} pt_sparse_matrix;

/* One point's value in each right-hand side or solution. */
typedef struct pt_cholesky_row {
    double columns[PT_CHOLESKY_COLUMNS];
} pt_cholesky_row;

/* Rows and columns are numbered in the order of elimination. */
typedef struct pt_cholesky {
    int size;
    int *index_of; /* each point's row */

    /* Column j of L, below its unit diagonal, is rows[starts[j]] and entries[starts[j]] up to starts[j + 1].
     */
    int *starts, *rows;
    double *entries;
    double *inverse_pivots; /* of D */
} pt_cholesky;

/* The factor lives in the arena. Fails if memory runs out, or if the factor would be too dense to compute. */
pt_status pt_cholesky_factor(pt_cholesky *factor, const pt_sparse_matrix *matrix, pt_arena *arena,
                             pt_error *error);

/* Replaces right-hand sides with solutions. Point p's row is values[factor->index_of[p]]. Results below
 * `negligible` count as 0. */
void pt_cholesky_solve(const pt_cholesky *factor, double negligible, pt_cholesky_row *values);

#endif
