#include "ik/linear_algebra.h"

#include <math.h>

enum { MAX_SWEEPS = 30 };

/* Factorises into L D L', which needs no square root. The diagonal gets 1 / D, and the upper triangle L D. */
static inline bool factorise(const double *matrix, int size, double shift, double *factor)
{
    for (int row = 0; row < size; row++) {
        double *lower = &factor[row * size];
        double pivot = matrix[row * size + row] + shift;
        for (int column = 0; column < row; column++) {
            double sum = matrix[row * size + column];
            for (int k = 0; k < column; k++) {
                sum -= lower[k] * factor[k * size + column];
            }
            factor[column * size + row] = sum;
            lower[column] = sum * factor[column * size + column];
            pivot -= lower[column] * sum;
        }
        if (!(pivot > 0)) {
            return false;
        }
        lower[row] = 1 / pivot;
    }
    return true;
}

static inline void substitute(const double *factor, int size, const double *right, double *x)
{
    for (int row = 0; row < size; row++) {
        double sum = right[row];
        for (int k = 0; k < row; k++) {
            sum -= factor[row * size + k] * x[k];
        }
        x[row] = sum;
    }
    for (int row = size - 1; row >= 0; row--) {
        double sum = x[row];
        for (int k = size - 1; k > row; k--) {
            sum -= factor[row * size + k] * x[k];
        }
        x[row] = sum * factor[row * size + row];
    }
}

bool pt_solve_shifted(const double *matrix, int size, double shift, const double *right, double *x,
                      double *factor)
{
    if (!factorise(matrix, size, shift, factor)) {
        return false;
    }
    substitute(factor, size, right, x);
    return true;
}

/* Applies a Givens rotation to two rows or columns of a matrix, whose elements are `stride` apart. */
static void rotate_pair(double *first, double *second, int count, int stride, double cosine, double sine)
{
    for (int k = 0; k < count * stride; k += stride) {
        const double rotated = cosine * first[k] - sine * second[k];
        second[k] = sine * first[k] + cosine * second[k];
        first[k] = rotated;
    }
}

/* Zeroes element (p, q) of `a`, and accumulates the rotation in the rows of `vectors`. False if the element
 * is already negligible. */
static bool annihilate(double *a, double *vectors, int size, int p, int q)
{
    const double off = a[p * size + q];
    if (!(fabs(off) > 1e-14 * (fabs(a[p * size + p]) + fabs(a[q * size + q])) + 1e-30)) {
        return false;
    }
    const double ratio = (a[q * size + q] - a[p * size + p]) / (2 * off);
    const double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(ratio * ratio + 1));
    const double cosine = 1 / sqrt(tangent * tangent + 1);
    rotate_pair(&a[p * size], &a[q * size], size, 1, cosine, tangent * cosine);
    rotate_pair(&a[p], &a[q], size, size, cosine, tangent * cosine);
    rotate_pair(&vectors[p * size], &vectors[q * size], size, 1, cosine, tangent * cosine);
    return true;
}

static void diagonalise(const double *matrix, int size, double *a, double *vectors)
{
    for (int row = 0; row < size; row++) {
        for (int column = 0; column < size; column++) {
            a[row * size + column] =
                column <= row ? matrix[row * size + column] : matrix[column * size + row];
            vectors[row * size + column] = row == column;
        }
    }
    bool rotated = true;
    for (int sweep = 0; rotated && sweep < MAX_SWEEPS; sweep++) {
        rotated = false;
        for (int p = 0; p < size; p++) {
            for (int q = p + 1; q < size; q++) {
                rotated |= annihilate(a, vectors, size, p, q);
            }
        }
    }
}

void pt_solve_pseudo_inverse(const double *matrix, int size, double min_eigenvalue, const double *right,
                             double *x, double *work)
{
    double *vectors = work + size * size;
    diagonalise(matrix, size, work, vectors);
    for (int row = 0; row < size; row++) {
        x[row] = 0;
    }
    for (int i = 0; i < size; i++) {
        const double value = work[i * size + i];
        double along = 0;
        for (int row = 0; row < size; row++) {
            along += vectors[i * size + row] * right[row];
        }
        for (int row = 0; value > min_eigenvalue && row < size; row++) {
            x[row] += vectors[i * size + row] * along / value;
        }
    }
}
