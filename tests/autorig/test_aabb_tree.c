/* Ray casts and nearest points on a welded mesh. */
#include "autorig/aabb_tree.h"
#include "support/test.h"
#include "support/welded_sheet.h"

static pt_vec3 position_of(const pt_welded_mesh *mesh, const pt_surface_point *nearest)
{
    pt_vec3 position = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        position = pt_vec3_mul_add(position, mesh->points[mesh->corners[3 * nearest->triangle + i]],
                                   nearest->barycentric[i]);
    }
    return position;
}

PROPERTY_TEST(no_line_slips_through_the_sheet_and_no_corner_beats_the_nearest_point)
{
    pt_arena arena = {0};
    const pt_welded_mesh mesh = weld_sheet(&arena);
    pt_aabb_tree tree;
    assert_true(pt_aabb_tree_build(&tree, &mesh, &arena));
    rng random = {3};
    for (int i = 0; i < mesh.point_count; i++) {
        const pt_vec3 above = pt_vec3_add(mesh.points[i], (pt_vec3){0, 0, 0.25F});
        assert_near(pt_aabb_tree_first_hit(&tree, above, pt_vec3_sub(above, pt_vec3_axis(2))), 0.25, 1e-4);
        assert_true(pt_aabb_tree_first_hit(&tree, above, pt_vec3_add(above, pt_vec3_axis(0))) > 1);
    }
    for (int i = 0; i < 100; i++) {
        const pt_vec3 point = rng_point(&random, 0.7F);
        pt_surface_point nearest;
        assert_true(pt_aabb_tree_nearest(&tree, point, 10, NULL, NULL, &nearest));
        assert_near(pt_vec3_distance(position_of(&mesh, &nearest), point), nearest.distance, 1e-6);
        for (int corner = 0; corner < mesh.point_count; corner++) {
            assert_true(nearest.distance <= pt_vec3_distance(mesh.points[corner], point) + 1e-6F);
        }
        assert_false(pt_aabb_tree_nearest(&tree, point, 0.99F * nearest.distance, NULL, NULL, &nearest));
    }
    pt_arena_release(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_line_slips_through_the_sheet_and_no_corner_beats_the_nearest_point),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
