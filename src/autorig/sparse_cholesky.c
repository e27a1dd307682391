/* The factor is computed row by row. A row's nonzeros are the nodes of the elimination tree on the paths from
 * the nonzeros of the matrix's row up to the diagonal (Liu, "The role of elimination trees in sparse
 * factorization", 1990). */
#include "autorig/sparse_cholesky.h"

#include <limits.h>
#include <suitesparse/amd.h>

enum {
    NO_PARENT = -1,
    MAX_COLUMN_LENGTH = 8192, /* a smooth surface would need millions of points to get there */
};

static const double MIN_PIVOT = 1e-14;   /* as a fraction of the diagonal; guards against rounding */
static const double MIN_NORMAL = 1e-100; /* keeps clear of denormal numbers, which are slow */

/* The arrays have an element for each row. */
typedef struct factorisation {
    const pt_sparse_matrix *matrix;
    pt_cholesky *factor;
    int *order;      /* the point of each row */
    int *parents;    /* in the elimination tree */
    int *visited_by; /* the last row whose pattern has this column */
    int *lengths;    /* of L's columns so far */
    int *pattern;    /* the current row's nonzero columns, at the end of the array */
    double *values;  /* the current row, scattered; zero between rows */
} factorisation;

/* Lists the columns of a row's nonzeros in job->pattern, each before its ancestors in the elimination tree,
 * and returns the index of the first. Extends the tree to this row. */
static int find_pattern(const factorisation *job, int row)
{
    const pt_adjacency *graph = job->matrix->graph;
    const int point = job->order[row];
    int first = graph->count;
    job->visited_by[row] = row;
    for (int edge = graph->starts[point]; edge < graph->starts[point + 1]; edge++) {
        int column = job->factor->index_of[graph->neighbours[edge]];
        int length = 0;
        while (column < row && job->visited_by[column] != row) {
            job->visited_by[column] = row;
            job->pattern[length++] = column;
            job->parents[column] = job->parents[column] == NO_PARENT ? row : job->parents[column];
            column = job->parents[column];
        }
        while (length > 0) {
            job->pattern[--first] = job->pattern[--length];
        }
    }
    return first;
}

/* The symbolic factorisation: builds the elimination tree, and fills the factor's `starts`. */
static pt_status count_nonzeros(const factorisation *job, pt_error *error)
{
    const int size = job->factor->size;
    int *starts = job->factor->starts;
    int total = 0;
    for (int row = 0; row < size; row++) {
        job->parents[row] = NO_PARENT;
        for (int i = find_pattern(job, row); i < size; i++) {
            if (++starts[job->pattern[i] + 1] > MAX_COLUMN_LENGTH || ++total == INT_MAX) {
                return pt_fail(
                    error, PT_BAD_INPUT,
                    "the mesh is too tangled to solve on: its %d vertices are too densely connected", size);
            }
        }
    }
    for (int column = 0; column < size; column++) {
        starts[column + 1] += starts[column];
    }
    return PT_OK;
}

/* Solves a triangular system for the row of L, and appends its entries to their columns. */
static void factor_row(const factorisation *job, int row)
{
    const pt_sparse_matrix *matrix = job->matrix;
    const pt_cholesky *factor = job->factor;
    const int point = job->order[row];
    double *values = job->values;
    for (int edge = matrix->graph->starts[point]; edge < matrix->graph->starts[point + 1]; edge++) {
        const int column = factor->index_of[matrix->graph->neighbours[edge]];
        if (column < row) {
            values[column] = matrix->off_diagonal[edge];
        }
    }
    double pivot = matrix->diagonal[point];
    for (int i = find_pattern(job, row); i < factor->size; i++) {
        const int column = job->pattern[i];
        const double value = values[column];
        values[column] = 0;
        const int end = factor->starts[column] + job->lengths[column]++;
#pragma GCC unroll 4
        for (int k = factor->starts[column]; k < end; k++) {
            values[factor->rows[k]] -= factor->entries[k] * value;
        }
        factor->rows[end] = row;
        factor->entries[end] = value * factor->inverse_pivots[column];
        pivot -= factor->entries[end] * value;
    }
    factor->inverse_pivots[row] = 1 / fmax(pivot, MIN_PIVOT * matrix->diagonal[point]);
}

static pt_status factorise(const factorisation *job, pt_arena *arena, pt_error *error)
{
    const pt_adjacency *graph = job->matrix->graph;
    pt_cholesky *factor = job->factor;
    if (amd_order(graph->count, graph->starts, graph->neighbours, job->order, NULL, NULL) < AMD_OK) {
        return pt_fail_memory(error);
    }
    for (int row = 0; row < factor->size; row++) {
        factor->index_of[job->order[row]] = row;
    }
    if (count_nonzeros(job, error) != PT_OK) {
        return error->status;
    }
    factor->rows = pt_arena_allocate(arena, factor->starts[factor->size], sizeof *factor->rows);
    factor->entries = pt_arena_allocate(arena, factor->starts[factor->size], sizeof *factor->entries);
    if (!factor->rows || !factor->entries) {
        return pt_fail_memory(error);
    }
    for (int row = 0; row < factor->size; row++) {
        factor_row(job, row);
    }
    return PT_OK;
}

pt_status pt_cholesky_factor(pt_cholesky *factor, const pt_sparse_matrix *matrix, pt_arena *arena,
                             pt_error *error)
{
    const int size = matrix->graph->count;
    *factor = (pt_cholesky){
        .size = size,
        .index_of = pt_arena_allocate(arena, size, sizeof(int)),
        .starts = pt_arena_allocate_zeroed(arena, size + 1, sizeof(int)),
        .inverse_pivots = pt_arena_allocate(arena, size, sizeof(double)),
    };
    pt_arena scratch = {0};
    const factorisation job = {
        .matrix = matrix,
        .factor = factor,
        .order = pt_arena_allocate(&scratch, size, sizeof(int)),
        .parents = pt_arena_allocate(&scratch, size, sizeof(int)),
        .visited_by = pt_arena_allocate(&scratch, size, sizeof(int)),
        .lengths = pt_arena_allocate_zeroed(&scratch, size, sizeof(int)),
        .pattern = pt_arena_allocate(&scratch, size, sizeof(int)),
        .values = pt_arena_allocate_zeroed(&scratch, size, sizeof(double)),
    };
    const bool good = factor->index_of && factor->starts && factor->inverse_pivots && job.order &&
                      job.parents && job.visited_by && job.lengths && job.pattern && job.values;
    const pt_status status = good ? factorise(&job, arena, error) : pt_fail_memory(error);
    pt_arena_release(&scratch);
    return status;
}

static inline void subtract_scaled(pt_cholesky_row *restrict from, const pt_cholesky_row *restrict taken,
                                   double scale)
{
#pragma GCC unroll 8
    for (int column = 0; column < PT_CHOLESKY_COLUMNS; column++) {
        from->columns[column] -= taken->columns[column] * scale;
    }
}

/* Sets the values whose size is at most `threshold` to zero. Returns whether any value is left. */
static bool flush_to_zero(pt_cholesky_row *values, double threshold)
{
    bool any = false;
    for (int column = 0; column < PT_CHOLESKY_COLUMNS; column++) {
        const bool stays = fabs(values->columns[column]) > threshold;
        values->columns[column] = stays ? values->columns[column] : 0;
        any |= stays;
    }
    return any;
}

/* Solves L D y = values. A bone heats few points, so most rows are zero and are skipped. */
static void solve_forward(const pt_cholesky *factor, pt_cholesky_row *values)
{
    for (int row = 0; row < factor->size; row++) {
        if (!flush_to_zero(&values[row], MIN_NORMAL)) {
            continue;
        }
        const pt_cholesky_row known = values[row];
        for (int k = factor->starts[row]; k < factor->starts[row + 1]; k++) {
            subtract_scaled(&values[factor->rows[k]], &known, factor->entries[k]);
        }
        for (int column = 0; column < PT_CHOLESKY_COLUMNS; column++) {
            values[row].columns[column] *= factor->inverse_pivots[row];
        }
    }
}

void pt_cholesky_solve(const pt_cholesky *factor, double negligible, pt_cholesky_row *values)
{
    solve_forward(factor, values);
    for (int row = factor->size - 1; row >= 0; row--) {
        pt_cholesky_row sum = values[row];
        for (int k = factor->starts[row]; k < factor->starts[row + 1]; k++) {
            subtract_scaled(&sum, &values[factor->rows[k]], factor->entries[k]);
        }
        values[row] = sum;
        flush_to_zero(&values[row], negligible);
    }
}
