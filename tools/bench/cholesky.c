/* Our sparse Cholesky solver beside SuiteSparse's CHOLMOD, on a character's bone-heat system. Each side
 * orders and factorises the matrix and solves for every bone, on one thread. */
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <suitesparse/cholmod.h>
#include <time.h>

#include "autorig/heat_system.h"
#include "bench.h"
#include "io/import.h"
#include "ops/weights/object_weights.h"

enum { RUNS = 9 };

static const double NEGLIGIBLE = 1e-6; /* as in bone heat */
static const double MAX_DIFFERENCE = 1e-4;

typedef struct solver_setting {
    const char *label;
    bool is_ours;
    int supernodal, ordering;
} solver_setting;

static const solver_setting SETTINGS[] = {
    {.label = "posetty", .is_ours = true},
    {"CHOLMOD, simplicial, AMD", false, CHOLMOD_SIMPLICIAL, CHOLMOD_AMD},
    {"CHOLMOD, simplicial, METIS", false, CHOLMOD_SIMPLICIAL, CHOLMOD_METIS},
    {"CHOLMOD, supernodal, AMD", false, CHOLMOD_SUPERNODAL, CHOLMOD_AMD},
    {"CHOLMOD, supernodal, METIS", false, CHOLMOD_SUPERNODAL, CHOLMOD_METIS},
};

typedef struct cholesky_trial {
    pt_heat_system system;
    int point_count, batch_count;
    pt_cholesky_row *right_sides;   /* for each batch and point */
    pt_cholesky_row *ours, *theirs; /* the solutions, for each batch and point */
} cholesky_trial;

typedef struct solver_cost {
    double factor_seconds, solve_seconds; /* of processor time; the first includes the ordering */
    double bytes;                         /* by which the peak resident memory grew */
} solver_cost;

static double processor_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The process's peak resident memory; NaN if the system does not tell. */
static double peak_bytes(void)
{
    static const char KEY[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "r");
    double bytes = (double)NAN;
    for (char line[256]; status && fgets(line, sizeof line, status);) {
        if (strncmp(line, KEY, sizeof KEY - 1) == 0) {
            bytes = 1024 * strtod(line + sizeof KEY - 1, NULL);
        }
    }
    if (status) {
        fclose(status);
    }
    return bytes;
}

/* Gives free memory back to the system, lowers the peak to what is left, and returns that. */
static double reset_peak_bytes(void)
{
    malloc_trim(0);
    FILE *control = fopen("/proc/self/clear_refs", "w");
    if (!control) {
        return (double)NAN;
    }
    fputs("5", control);
    return fclose(control) == 0 ? peak_bytes() : (double)NAN;
}

static void solve_ours(const cholesky_trial *trial, const pt_cholesky *factor, pt_cholesky_row *values)
{
    const int *index_of = factor->index_of;
    for (int first = 0; first < trial->batch_count * trial->point_count; first += trial->point_count) {
        for (int point = 0; point < trial->point_count; point++) {
            values[index_of[point]] = trial->right_sides[first + point];
        }
        pt_cholesky_solve(factor, NEGLIGIBLE, values);
        for (int point = 0; point < trial->point_count; point++) {
            trial->ours[first + point] = values[index_of[point]];
        }
    }
}

static pt_status run_ours(const cholesky_trial *trial, solver_cost *cost, pt_error *error)
{
    pt_arena arena = {0};
    pt_cholesky factor;
    const double bytes = reset_peak_bytes();
    const double start = processor_seconds();
    pt_status status = pt_cholesky_factor(&factor, &trial->system.matrix, &arena, error);
    const double factored = processor_seconds();
    pt_cholesky_row *values = malloc((size_t)trial->point_count * sizeof *values);
    if (status == PT_OK && !values) {
        status = pt_fail_memory(error);
    } else if (status == PT_OK) {
        solve_ours(trial, &factor, values);
    }
    cost->factor_seconds = factored - start;
    cost->solve_seconds = processor_seconds() - factored;
    cost->bytes = peak_bytes() - bytes;
    free(values);
    pt_arena_release(&arena);
    return status;
}

/* The upper triangle, which is the form that CHOLMOD takes with the least work. */
static cholmod_sparse *to_cholmod(const pt_sparse_matrix *matrix, cholmod_common *common)
{
    const pt_adjacency *graph = matrix->graph;
    const size_t size = (size_t)graph->count;
    cholmod_sparse *sparse = cholmod_allocate_sparse(size, size, size + (size_t)graph->starts[size] / 2,
                                                     false, true, 1, CHOLMOD_REAL, common);
    if (!sparse) {
        return NULL;
    }
    int *starts = sparse->p;
    int *rows = sparse->i;
    double *values = sparse->x;
    int count = 0;
    for (int column = 0; column < graph->count; column++) {
        for (int edge = graph->starts[column]; edge < graph->starts[column + 1]; edge++) {
            if (graph->neighbours[edge] < column) {
                rows[count] = graph->neighbours[edge];
                values[count++] = matrix->off_diagonal[edge];
            }
        }
        rows[count] = column;
        values[count++] = matrix->diagonal[column];
        starts[column + 1] = count;
    }
    return sparse;
}

/* In the batches that ours takes, with CHOLMOD's workspaces kept from one batch to the next. */
static bool solve_theirs(const cholesky_trial *trial, cholmod_factor *factor, cholmod_common *common)
{
    const int points = trial->point_count;
    cholmod_dense *right = cholmod_zeros((size_t)points, PT_CHOLESKY_COLUMNS, CHOLMOD_REAL, common);
    cholmod_dense *solution = NULL;
    cholmod_dense *work[2] = {NULL, NULL};
    bool good = right != NULL;
    for (int batch = 0; good && batch < trial->batch_count; batch++) {
        const int columns =
            pt_min(PT_CHOLESKY_COLUMNS, trial->system.bone_count - batch * PT_CHOLESKY_COLUMNS);
        right->ncol = (size_t)columns;
        for (int point = 0; point < points; point++) {
            for (int column = 0; column < columns; column++) {
                ((double *)right->x)[column * points + point] =
                    trial->right_sides[batch * points + point].columns[column];
            }
        }
        good = cholmod_solve2(CHOLMOD_A, factor, right, NULL, &solution, NULL, &work[0], &work[1], common);
        for (int point = 0; good && point < points; point++) {
            for (int column = 0; column < columns; column++) {
                trial->theirs[batch * points + point].columns[column] =
                    ((double *)solution->x)[column * points + point];
            }
        }
    }
    cholmod_free_dense(&right, common);
    cholmod_free_dense(&solution, common);
    cholmod_free_dense(&work[0], common);
    cholmod_free_dense(&work[1], common);
    return good;
}

static pt_status run_theirs(const cholesky_trial *trial, const solver_setting *setting, solver_cost *cost,
                            pt_error *error)
{
    cholmod_common common;
    cholmod_start(&common);
    common.supernodal = setting->supernodal;
    common.nmethods = 1;
    common.method[0].ordering = setting->ordering;
    cholmod_sparse *matrix = to_cholmod(&trial->system.matrix, &common);
    const double bytes = reset_peak_bytes();
    const double start = processor_seconds();
    cholmod_factor *factor = matrix ? cholmod_analyze(matrix, &common) : NULL;
    bool good = factor && cholmod_factorize(matrix, factor, &common) && common.status == CHOLMOD_OK;
    const double factored = processor_seconds();
    good = good && solve_theirs(trial, factor, &common);
    cost->factor_seconds = factored - start;
    cost->solve_seconds = processor_seconds() - factored;
    cost->bytes = peak_bytes() - bytes;
    cholmod_free_factor(&factor, &common);
    cholmod_free_sparse(&matrix, &common);
    cholmod_finish(&common);
    return good ? PT_OK : pt_fail(error, PT_BAD_INPUT, "%s failed", setting->label);
}

static double largest_difference(const cholesky_trial *trial)
{
    double largest = 0;
    for (int i = 0; i < trial->batch_count * trial->point_count; i++) {
        for (int column = 0; column < PT_CHOLESKY_COLUMNS; column++) {
            largest = fmax(fabs(trial->ours[i].columns[column] - trial->theirs[i].columns[column]), largest);
        }
    }
    return largest;
}

/* The solvers take turns, so that a machine's drift falls on all alike. */
static pt_status compare_solvers(const cholesky_trial *trial, pt_error *error)
{
    double factor_times[PT_COUNT_OF(SETTINGS)][RUNS];
    double solve_times[PT_COUNT_OF(SETTINGS)][RUNS];
    solver_cost costs[PT_COUNT_OF(SETTINGS)];
    for (int run = 0; run < RUNS; run++) {
        for (int i = 0; i < PT_COUNT_OF(SETTINGS); i++) {
            const pt_status status = SETTINGS[i].is_ours ? run_ours(trial, &costs[i], error)
                                                         : run_theirs(trial, &SETTINGS[i], &costs[i], error);
            if (status != PT_OK) {
                return status;
            }
            if (!SETTINGS[i].is_ours && largest_difference(trial) > MAX_DIFFERENCE) {
                return pt_fail(error, PT_BAD_INPUT, "the two sides disagree");
            }
            factor_times[i][run] = costs[i].factor_seconds;
            solve_times[i][run] = costs[i].solve_seconds;
        }
    }
    printf("%d points, %d bones\n\n| Solver | Order and factorise, ms | Solve, ms | Total, ms | Ratio | Peak "
           "memory, MB |\n|---|---|---|---|---|---|\n",
           trial->point_count, trial->system.bone_count);
    const double ours = bench_median(factor_times[0], RUNS) + bench_median(solve_times[0], RUNS);
    for (int i = 0; i < PT_COUNT_OF(SETTINGS); i++) {
        const double factor = bench_median(factor_times[i], RUNS);
        const double solve = bench_median(solve_times[i], RUNS);
        printf("| %s | %.1f | %.1f | %.1f | %.1fx | %.1f |\n", SETTINGS[i].label, 1e3 * factor, 1e3 * solve,
               1e3 * (factor + solve), (factor + solve) / ours, costs[i].bytes / 1e6);
    }
    return PT_OK;
}

static bool prepare_trial(cholesky_trial *trial, pt_welded_mesh *mesh, const pt_document *document,
                          pt_arena *arena)
{
    pt_object_weights weights;
    if (!bench_gather_weights(&weights, document, arena) || !pt_weld_mesh(mesh, &weights.soup, arena)) {
        return false;
    }
    const pt_heat_role *roles = pt_object_weights_heat_roles(&weights, arena);
    if (!roles || !pt_heat_system_build(&trial->system, mesh, &weights.rest, roles, NULL, arena)) {
        return false;
    }
    trial->point_count = mesh->point_count;
    trial->batch_count = pt_divide_up(trial->system.bone_count, PT_CHOLESKY_COLUMNS);
    const int rows = trial->batch_count * trial->point_count;
    trial->right_sides = pt_arena_allocate(arena, rows, sizeof(pt_cholesky_row));
    trial->ours = pt_arena_allocate(arena, rows, sizeof(pt_cholesky_row));
    trial->theirs = pt_arena_allocate_zeroed(arena, rows, sizeof(pt_cholesky_row));
    for (int i = 0; trial->right_sides && i < rows; i++) {
        trial->right_sides[i] =
            pt_heat_system_right_side(&trial->system, i % trial->point_count, i / trial->point_count);
    }
    return trial->right_sides && trial->ours && trial->theirs;
}

pt_status bench_cholesky(const bench_request *request, pt_error *error)
{
    const pt_document *document = NULL;
    if (pt_load(request->model, &(pt_load_options){0}, &document, error) != PT_OK) {
        return error->status;
    }
    pt_arena arena = {0};
    pt_welded_mesh mesh;
    cholesky_trial trial;
    const pt_status status = prepare_trial(&trial, &mesh, document, &arena) ? compare_solvers(&trial, error)
                                                                            : pt_fail_memory(error);
    pt_arena_release(&arena);
    pt_block_release(document);
    return status;
}
