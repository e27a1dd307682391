/* Welding vertices by position. */
#include "support/test.h"
#include "support/welded_sheet.h"

PROPERTY_TEST(welding_makes_one_sheet_of_loose_triangles)
{
    pt_arena arena = {0};
    const pt_welded_mesh mesh = weld_sheet(&arena);
    assert_int_equal(mesh.point_count, (SHEET_SIDE + 1) * (SHEET_SIDE + 1));
    assert_int_equal(mesh.part_count, 1);
    const int edges = mesh.edges.starts[mesh.point_count] / 2;
    assert_int_equal(mesh.point_count - edges + mesh.triangle_count, 1); /* Euler's number of a disc */
    pt_arena_release(&arena);
}

TEST(welding_drops_triangles_that_collapse_or_are_not_finite)
{
    const pt_vec3 positions[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 1, 0}, {NAN, 0, 0}, {1e30F, 0, 0}};
    const int indices[] = {0, 1, 2, 0, 2, 3, 0, 1, 4};
    pt_arena arena = {0};
    pt_welded_mesh mesh;
    assert_true(pt_weld_mesh(&mesh, &(pt_indexed_mesh){6, 3, positions, indices}, &arena));
    assert_int_equal(mesh.triangle_count, 1);
    assert_int_equal(mesh.part_count, 3);
    pt_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(welding_makes_one_sheet_of_loose_triangles),
        cmocka_unit_test(welding_drops_triangles_that_collapse_or_are_not_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
