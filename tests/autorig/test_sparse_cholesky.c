/* The sparse solver against a known solution. */
#include "autorig/sparse_cholesky.h"
#include "support/test.h"
#include "support/welded_sheet.h"

static double known_solution(int point, int column)
{
    return sin(point * (column + 1.0));
}

static void check_solver(const pt_adjacency *graph, pt_arena *arena)
{
    double *diagonal = pt_arena_allocate_zeroed(arena, graph->count, sizeof *diagonal);
    double *entries = pt_arena_allocate(arena, graph->starts[graph->count], sizeof *entries);
    for (int point = 0; point < graph->count; point++) {
        diagonal[point] = 0.01;
        for (int edge = graph->starts[point]; edge < graph->starts[point + 1]; edge++) {
            entries[edge] = -1 - (point + graph->neighbours[edge]) % 5;
            diagonal[point] -= entries[edge];
        }
    }
    pt_error error;
    pt_cholesky factor;
    assert_ok(pt_cholesky_factor(&factor, &(pt_sparse_matrix){graph, diagonal, entries}, arena, &error));
    pt_cholesky_row *values = pt_arena_allocate(arena, graph->count, sizeof *values);
    for (int i = 0; i < graph->count * PT_CHOLESKY_COLUMNS; i++) {
        const int point = i / PT_CHOLESKY_COLUMNS;
        double sum = diagonal[point] * known_solution(point, i % PT_CHOLESKY_COLUMNS);
        for (int edge = graph->starts[point]; edge < graph->starts[point + 1]; edge++) {
            sum += entries[edge] * known_solution(graph->neighbours[edge], i % PT_CHOLESKY_COLUMNS);
        }
        values[factor.index_of[point]].columns[i % PT_CHOLESKY_COLUMNS] = sum;
    }
    pt_cholesky_solve(&factor, 0, values);
    for (int i = 0; i < graph->count * PT_CHOLESKY_COLUMNS; i++) {
        assert_near(values[factor.index_of[i / PT_CHOLESKY_COLUMNS]].columns[i % PT_CHOLESKY_COLUMNS],
                    known_solution(i / PT_CHOLESKY_COLUMNS, i % PT_CHOLESKY_COLUMNS), 1e-9);
    }
}

TEST(the_solver_finds_a_known_solution_on_a_surface)
{
    pt_arena arena = {0};
    const pt_welded_mesh mesh = weld_sheet(&arena);
    check_solver(&mesh.edges, &arena);
    pt_arena_release(&arena);
}

/* From loose points and several parts to one dense tangle. */
PROPERTY_TEST(the_solver_finds_a_known_solution_on_random_triangles)
{
    enum { VERTICES = 200, MAX_TRIANGLES = 1024 };
    pt_vec3 positions[VERTICES];
    int indices[3 * MAX_TRIANGLES];
    rng random = {5};
    for (int i = 0; i < VERTICES; i++) {
        positions[i] = rng_point(&random, 1);
    }
    for (int i = 0; i < 3 * MAX_TRIANGLES; i++) {
        indices[i] = rng_below(&random, VERTICES);
    }
    for (int triangles = 0; triangles <= MAX_TRIANGLES; triangles = pt_max(4 * triangles, 1)) {
        pt_arena arena = {0};
        pt_welded_mesh mesh;
        assert_true(pt_weld_mesh(&mesh, &(pt_indexed_mesh){VERTICES, triangles, positions, indices}, &arena));
        check_solver(&mesh.edges, &arena);
        pt_arena_release(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_solver_finds_a_known_solution_on_a_surface),
        cmocka_unit_test(the_solver_finds_a_known_solution_on_random_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
