/* Small dense symmetric systems. Matrices are in rows, and only their lower triangles are read. */
#ifndef PT_IK_LINEAR_ALGEBRA_H
#define PT_IK_LINEAR_ALGEBRA_H

#include <stdbool.h>

/* Solves (matrix + shift I) x = right by Cholesky's method, using `factor`, a matrix of the same size. False
 * if that is not positive definite. */
bool pt_solve_shifted(const double *matrix, int size, double shift, const double *right, double *x,
                      double *factor);

/* x = pseudo-inverse(matrix) right, by Jacobi's eigenvalue method; eigenvalues under `least` count as zero.
 * `work` holds two matrices. */
void pt_solve_pseudo_inverse(const double *matrix, int size, double least, const double *right, double *x,
                             double *work);

#endif
