/* Small dense symmetric systems. Matrices are in rows, and only their lower triangles are read. */
#ifndef PT_IK_LINEAR_ALGEBRA_H
#define PT_IK_LINEAR_ALGEBRA_H

#include <stdbool.h>

/* Solves (matrix + shift I) x = right by Cholesky's method. `factor` is workspace of the matrix's size. False
 * if the shifted matrix is not positive definite. */
bool pt_solve_shifted(const double *matrix, int size, double shift, const double *right, double *x,
                      double *factor);

/* x = pseudo-inverse(matrix) right, by Jacobi's eigenvalue method; eigenvalues below `min_eigenvalue` count
 * as zero. `work` holds two matrices. */
void pt_solve_pseudo_inverse(const double *matrix, int size, double min_eigenvalue, const double *right,
                             double *x, double *work);

#endif
