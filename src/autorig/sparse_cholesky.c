/* Each cut has a front: a dense matrix over its own points and the later ones that they touch. Eliminating
 * its own leaves an update for its parent's front. Fronts of one depth are independent. */
#include "autorig/sparse_cholesky.h"

#include <stdlib.h>
#include <string.h>

#include "base/sort.h"

enum {
    MOST_ROWS = 8192, /* of a front. A smooth surface would need millions of points to get there */
    PANEL = 4,        /* columns that are subtracted in one pass */
};

static const double LEAST_PIVOT = 1e-14;   /* as a share of the diagonal, against rounding */
static const double LEAST_NORMAL = 1e-100; /* keeps clear of denormal numbers, which are slow */

typedef double pair __attribute__((vector_size(16), aligned(8), may_alias));

typedef struct pt_front {
    int own, size;
    int *rows;       /* places in the order, rising; its own come first */
    double *columns; /* of the factor: `own` of them, `size` long, with the diagonal inverted */
    double *update;  /* owned until the parent has taken it: the lower triangle of the other columns */
} front;

typedef struct factoring {
    const pt_sparse_matrix *matrix;
    const pt_dissection *dissection;
    front *fronts;
    int *level;   /* the cuts of the depth in hand */
    int **row_of; /* for each worker and place: its row in the front in hand */
} factoring;

/* Scratch for the listing of a front's rows. */
typedef struct listing {
    int *rows;
    int *listed_by; /* for each place, a cut plus one */
    int count;
} listing;

static void list_if_later(listing *list, const pt_separator *cut, int index, int place)
{
    if (place >= cut->end && list->listed_by[place] != index + 1) {
        list->listed_by[place] = index + 1;
        list->rows[list->count++] = place;
    }
}

static void list_rows(const factoring *job, int index, listing *list)
{
    const pt_adjacency *graph = job->matrix->graph;
    const pt_separator *cut = &job->dissection->cuts[index];
    const int own = cut->end - cut->first;
    list->count = own;
    for (int place = cut->first; place < cut->end; place++) {
        const int point = job->dissection->order[place];
        list->rows[place - cut->first] = place;
        for (int edge = graph->starts[point]; edge < graph->starts[point + 1]; edge++) {
            list_if_later(list, cut, index, job->dissection->place_of[graph->neighbours[edge]]);
        }
    }
    for (int i = 0; i < 2; i++) {
        if (cut->children[i] >= 0) {
            const front *child = &job->fronts[cut->children[i]];
            for (int row = child->own; row < child->size; row++) {
                list_if_later(list, cut, index, child->rows[row]);
            }
        }
    }
    pt_sort_ints(list->rows + own, (size_t)(list->count - own));
}

static pt_status plan_fronts(const factoring *job, pt_arena *arena, pt_error *error)
{
    listing list = {
        .rows = pt_arena_allocate(arena, job->matrix->graph->count, sizeof(int)),
        .listed_by = pt_arena_allocate_zeroed(arena, job->matrix->graph->count, sizeof(int)),
    };
    if (!list.rows || !list.listed_by) {
        return pt_fail_memory(error);
    }
    for (int index = job->dissection->cut_count - 1; index >= 0; index--) {
        list_rows(job, index, &list);
        if (list.count > MOST_ROWS) {
            return pt_fail(error, PT_BAD_INPUT,
                           "the mesh is too tangled to solve on: a cut crosses %d vertices", list.count);
        }
        front *made = &job->fronts[index];
        made->own = job->dissection->cuts[index].end - job->dissection->cuts[index].first;
        made->size = list.count;
        made->rows = pt_arena_allocate(arena, made->size, sizeof *made->rows);
        made->columns = pt_arena_allocate(arena, made->own * made->size, sizeof *made->columns);
        if (!made->rows || !made->columns) {
            return pt_fail_memory(error);
        }
        memcpy(made->rows, list.rows, (size_t)made->size * sizeof *made->rows);
    }
    return PT_OK;
}

/* From the diagonal down. */
static double *column_of(const front *at, int column)
{
    if (column < at->own) {
        return at->columns + column * at->size + column;
    }
    const int rest = at->size - at->own;
    const int index = column - at->own;
    return at->update + index * rest - index * (index - 1) / 2;
}

static void add_entries(const factoring *job, const front *at, const int *row_of)
{
    const pt_sparse_matrix *matrix = job->matrix;
    for (int column = 0; column < at->own; column++) {
        const int point = job->dissection->order[at->rows[column]];
        double *values = column_of(at, column);
        values[0] = matrix->diagonal[point];
        for (int edge = matrix->graph->starts[point]; edge < matrix->graph->starts[point + 1]; edge++) {
            const int place = job->dissection->place_of[matrix->graph->neighbours[edge]];
            if (place > at->rows[column]) {
                values[row_of[place] - column] = matrix->off_diagonal[edge];
            }
        }
    }
}

static void take_update(const front *at, front *child, const int *row_of)
{
    for (int from = child->own; from < child->size; from++) {
        const int column = row_of[child->rows[from]];
        const double *added = column_of(child, from);
        double *values = column_of(at, column);
        for (int row = from; row < child->size; row++) {
            values[row_of[child->rows[row]] - column] += added[row - from];
        }
    }
    free(child->update);
    child->update = NULL;
}

/* `a` is the first of PANEL columns, `stride` apart, from the target's diagonal down. */
static void subtract_panel(double *target, const double *a, int stride, int count)
{
    const double *b = a + stride;
    const double *c = b + stride;
    const double *d = c + stride;
    const double tops[PANEL] = {a[0], b[0], c[0], d[0]};
    int row = 0;
    for (; row + 2 <= count; row += 2) {
        *(pair *)&target[row] -= (*(const pair *)&a[row] * tops[0] + *(const pair *)&b[row] * tops[1]) +
                                 (*(const pair *)&c[row] * tops[2] + *(const pair *)&d[row] * tops[3]);
    }
    if (row < count) {
        target[row] -= (a[row] * tops[0] + b[row] * tops[1]) + (c[row] * tops[2] + d[row] * tops[3]);
    }
}

static void subtract_earlier_columns(const front *at, int column)
{
    double *target = column_of(at, column);
    const int count = at->size - column;
    const int end = pt_min(column, at->own);
    int earlier = 0;
    for (; earlier + PANEL <= end; earlier += PANEL) {
        subtract_panel(target, at->columns + earlier * at->size + column, at->size, count);
    }
    for (; earlier < end; earlier++) {
        const double *source = at->columns + earlier * at->size + column;
        const double top = source[0];
        for (int row = 0; row < count; row++) {
            target[row] -= source[row] * top;
        }
    }
}

static void eliminate(const factoring *job, const front *at)
{
    for (int column = 0; column < at->size; column++) {
        subtract_earlier_columns(at, column);
        if (column < at->own) {
            double *values = column_of(at, column);
            const double least =
                LEAST_PIVOT * job->matrix->diagonal[job->dissection->order[at->rows[column]]];
            values[0] = 1 / sqrt(values[0] > least ? values[0] : least);
            for (int row = 1; row < at->size - column; row++) {
                values[row] *= values[0];
            }
        }
    }
}

/* Leaves the front with no update if memory runs out. */
static void factor_front(void *context, int item, int worker)
{
    const factoring *job = context;
    const pt_separator *cut = &job->dissection->cuts[job->level[item]];
    front *at = &job->fronts[job->level[item]];
    const size_t rest = (size_t)(at->size - at->own);
    at->update = calloc(rest * (rest + 1) / 2 + 1, sizeof *at->update);
    if (!at->update) {
        return;
    }
    memset(at->columns, 0, (size_t)at->own * (size_t)at->size * sizeof *at->columns);
    int *row_of = job->row_of[worker];
    for (int row = 0; row < at->size; row++) {
        row_of[at->rows[row]] = row;
    }
    add_entries(job, at, row_of);
    for (int i = 0; i < 2; i++) {
        if (cut->children[i] >= 0) {
            take_update(at, &job->fronts[cut->children[i]], row_of);
        }
    }
    eliminate(job, at);
}

static bool factor_levels(factoring *job, pt_thread_pool *pool)
{
    const pt_dissection *dissection = job->dissection;
    bool good = true;
    for (int depth = dissection->most_depth; good && depth >= 0; depth--) {
        int count = 0;
        for (int index = 0; index < dissection->cut_count; index++) {
            if (dissection->cuts[index].depth == depth) {
                job->level[count++] = index;
            }
        }
        pt_thread_pool_run(pool, count, factor_front, job);
        for (int i = 0; i < count; i++) {
            good &= job->fronts[job->level[i]].update != NULL;
        }
    }
    for (int index = 0; index < dissection->cut_count; index++) {
        free(job->fronts[index].update);
        job->fronts[index].update = NULL;
    }
    return good;
}

pt_status pt_cholesky_factor(pt_cholesky *factor, const pt_sparse_matrix *matrix, const pt_vec3 *points,
                             pt_thread_pool *pool, pt_arena *arena, pt_error *error)
{
    if (!pt_dissect(&factor->dissection, matrix->graph, points, arena)) {
        return pt_fail_memory(error);
    }
    factor->fronts = pt_arena_allocate_zeroed(arena, factor->dissection.cut_count, sizeof(front));
    factoring job = {
        .matrix = matrix,
        .dissection = &factor->dissection,
        .fronts = factor->fronts,
        .level = pt_arena_allocate(arena, factor->dissection.cut_count, sizeof(int)),
        .row_of = pt_arena_allocate(arena, pt_thread_pool_size(pool), sizeof(int *)),
    };
    bool good = job.fronts && job.level && job.row_of;
    for (int worker = 0; good && worker < pt_thread_pool_size(pool); worker++) {
        job.row_of[worker] = pt_arena_allocate(arena, matrix->graph->count, sizeof(int));
        good = job.row_of[worker] != NULL;
    }
    if (good && plan_fronts(&job, arena, error) != PT_OK) {
        return error->status;
    }
    return good && factor_levels(&job, pool) ? PT_OK : pt_fail_memory(error);
}

static inline void subtract_scaled(pt_cholesky_row *restrict from, const pt_cholesky_row *restrict taken,
                                   double scale)
{
#pragma GCC unroll 8
    for (int system = 0; system < PT_CHOLESKY_COLUMNS; system++) {
        from->of[system] -= taken->of[system] * scale;
    }
}

/* Returns whether anything is left. */
static bool scale_and_flush(pt_cholesky_row *values, double scale, double least)
{
    bool any = false;
    for (int system = 0; system < PT_CHOLESKY_COLUMNS; system++) {
        const double scaled = values->of[system] * scale;
        values->of[system] = fabs(scaled) > least ? scaled : 0;
        any |= values->of[system] != 0;
    }
    return any;
}

static bool is_all_zero(const front *at, const pt_cholesky_row *values)
{
    for (int row = 0; row < at->size; row++) {
        for (int system = 0; system < PT_CHOLESKY_COLUMNS; system++) {
            if (values[at->rows[row]].of[system] != 0) {
                return false;
            }
        }
    }
    return true;
}

static void solve_forward(const front *at, pt_cholesky_row *values)
{
    for (int column = 0; column < at->own; column++) {
        const double *entries = at->columns + column * at->size;
        if (scale_and_flush(&values[at->rows[column]], entries[column], LEAST_NORMAL)) {
            const pt_cholesky_row known = values[at->rows[column]];
            for (int row = column + 1; row < at->size; row++) {
                subtract_scaled(&values[at->rows[row]], &known, entries[row]);
            }
        }
    }
}

static void solve_backward(const front *at, double negligible, pt_cholesky_row *values)
{
    for (int column = at->own - 1; column >= 0; column--) {
        const double *entries = at->columns + column * at->size;
        pt_cholesky_row sum = values[at->rows[column]];
        for (int row = column + 1; row < at->size; row++) {
            subtract_scaled(&sum, &values[at->rows[row]], entries[row]);
        }
        values[at->rows[column]] = sum;
        scale_and_flush(&values[at->rows[column]], entries[column], negligible);
    }
}

void pt_cholesky_solve(const pt_cholesky *factor, double negligible, pt_cholesky_row *values)
{
    for (int index = factor->dissection.cut_count - 1; index >= 0; index--) {
        solve_forward(&factor->fronts[index], values);
    }
    for (int index = 0; index < factor->dissection.cut_count; index++) {
        if (!is_all_zero(&factor->fronts[index], values)) {
            solve_backward(&factor->fronts[index], negligible, values);
        }
    }
}
