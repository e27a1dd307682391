/* Welding, lines of sight, and the sparse solver. */
#include <stdlib.h>
#include <string.h>

#include "autorig/aabb_tree.h"
#include "autorig/sparse_cholesky.h"
#include "support/test.h"

enum { SIDE = 30, CORNERS = 6 * SIDE * SIDE };

/* A bumpy unit square, in which no two triangles share a vertex and none quite meet. */
static pt_welded_mesh weld_sheet(pt_arena *arena)
{
    static const int steps[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    pt_vec3 *positions = pt_arena_allocate(arena, CORNERS, sizeof *positions);
    int *indices = pt_arena_allocate(arena, CORNERS, sizeof *indices);
    rng random = {7};
    for (int i = 0; i < CORNERS; i++) {
        const int x = i / 6 % SIDE + steps[i % 6][0];
        const int y = i / 6 / SIDE + steps[i % 6][1];
        const pt_vec3 exact = {(float)x / SIDE, (float)y / SIDE, (float)(0.1 * sin(0.7 * x) * cos(0.4 * y))};
        positions[i] = pt_vec3_add(exact, rng_point(&random, 1e-6F));
        indices[i] = i;
    }
    pt_welded_mesh shell;
    assert_true(pt_weld_mesh(&shell, &(pt_indexed_mesh){CORNERS, CORNERS / 3, positions, indices}, arena));
    return shell;
}

PROPERTY_TEST(welding_makes_one_sheet_of_loose_triangles)
{
    pt_arena arena = {0};
    const pt_welded_mesh shell = weld_sheet(&arena);
    assert_int_equal(shell.point_count, (SIDE + 1) * (SIDE + 1));
    assert_int_equal(shell.part_count, 1);
    const int edges = shell.edges.starts[shell.point_count] / 2;
    assert_int_equal(shell.point_count - edges + shell.triangle_count, 1); /* Euler's number of a disc */
    pt_arena_release(&arena);
}

TEST(welding_drops_triangles_that_collapse_or_are_not_finite)
{
    const pt_vec3 positions[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 1, 0}, {NAN, 0, 0}, {1e30F, 0, 0}};
    const int indices[] = {0, 1, 2, 0, 2, 3, 0, 1, 4};
    pt_arena arena = {0};
    pt_welded_mesh shell;
    assert_true(pt_weld_mesh(&shell, &(pt_indexed_mesh){6, 3, positions, indices}, &arena));
    assert_int_equal(shell.triangle_count, 1);
    assert_int_equal(shell.part_count, 3);
    pt_arena_release(&arena);
}

static pt_vec3 place_of(const pt_welded_mesh *shell, const pt_surface_point *spot)
{
    pt_vec3 place = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        place =
            pt_vec3_mul_add(place, shell->points[shell->corners[3 * spot->triangle + i]], spot->shares[i]);
    }
    return place;
}

PROPERTY_TEST(no_line_slips_through_the_sheet_and_no_corner_beats_the_nearest_spot)
{
    pt_arena arena = {0};
    const pt_welded_mesh shell = weld_sheet(&arena);
    pt_aabb_tree tree;
    assert_true(pt_aabb_tree_build(&tree, &shell, &arena));
    rng random = {3};
    for (int i = 0; i < shell.point_count; i++) {
        const pt_vec3 above = pt_vec3_add(shell.points[i], (pt_vec3){0, 0, 0.25F});
        assert_near(pt_aabb_tree_first_hit(&tree, above, pt_vec3_sub(above, pt_vec3_axis(2))), 0.25, 1e-4);
        assert_true(pt_aabb_tree_first_hit(&tree, above, pt_vec3_add(above, pt_vec3_axis(0))) > 1);
    }
    for (int i = 0; i < 100; i++) {
        const pt_vec3 point = rng_point(&random, 0.7F);
        pt_surface_point spot;
        assert_true(pt_aabb_tree_nearest(&tree, point, 10, NULL, NULL, &spot));
        assert_near(pt_vec3_distance(place_of(&shell, &spot), point), spot.distance, 1e-6);
        for (int corner = 0; corner < shell.point_count; corner++) {
            assert_true(spot.distance <= pt_vec3_distance(shell.points[corner], point) + 1e-6F);
        }
        assert_false(pt_aabb_tree_nearest(&tree, point, 0.99F * spot.distance, NULL, NULL, &spot));
    }
    pt_arena_release(&arena);
}

static double known_solution(int point, int system)
{
    return sin(point * (system + 1.0));
}

static void check_solver(const pt_adjacency *graph, const pt_vec3 *points, pt_thread_pool *pool,
                         pt_arena *arena)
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
    assert_ok(pt_cholesky_factor(&factor, &(pt_sparse_matrix){graph, diagonal, entries}, points, pool, arena,
                                 &error));
    pt_cholesky_row *values = pt_arena_allocate(arena, graph->count, sizeof *values);
    for (int i = 0; i < graph->count * PT_CHOLESKY_COLUMNS; i++) {
        const int point = i / PT_CHOLESKY_COLUMNS;
        double sum = diagonal[point] * known_solution(point, i % PT_CHOLESKY_COLUMNS);
        for (int edge = graph->starts[point]; edge < graph->starts[point + 1]; edge++) {
            sum += entries[edge] * known_solution(graph->neighbours[edge], i % PT_CHOLESKY_COLUMNS);
        }
        values[factor.dissection.place_of[point]].of[i % PT_CHOLESKY_COLUMNS] = sum;
    }
    pt_cholesky_solve(&factor, 0, values);
    for (int i = 0; i < graph->count * PT_CHOLESKY_COLUMNS; i++) {
        assert_near(values[factor.dissection.place_of[i / PT_CHOLESKY_COLUMNS]].of[i % PT_CHOLESKY_COLUMNS],
                    known_solution(i / PT_CHOLESKY_COLUMNS, i % PT_CHOLESKY_COLUMNS), 1e-9);
    }
}

PROPERTY_TEST(the_solver_finds_a_known_solution_however_the_points_mislead_it)
{
    pt_arena arena = {0};
    pt_thread_pool *pool = pt_thread_pool_create(3);
    const pt_welded_mesh shell = weld_sheet(&arena);
    check_solver(&shell.edges, shell.points, pool, &arena);
    pt_vec3 *points = pt_arena_allocate_zeroed(&arena, shell.point_count, sizeof *points);
    check_solver(&shell.edges, points, NULL, &arena);
    rng random = {5};
    for (int i = 0; i < shell.point_count; i += 3) {
        points[i] = rng_point(&random, 1);
    }
    check_solver(&shell.edges, points, pool, &arena);
    pt_thread_pool_destroy(pool);
    pt_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(welding_makes_one_sheet_of_loose_triangles),
        cmocka_unit_test(welding_drops_triangles_that_collapse_or_are_not_finite),
        cmocka_unit_test(no_line_slips_through_the_sheet_and_no_corner_beats_the_nearest_spot),
        cmocka_unit_test(the_solver_finds_a_known_solution_however_the_points_mislead_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
