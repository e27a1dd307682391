/* Sweeps against distances that are known from geometry. */
#include "support/test.h"

#include "ops/snap/sweep.h"

enum { GRID = 12 };

static const pt_vec3 DOWN = {0, -1, 0};

/* Splits a rectangle into GRID by GRID squares. Its normal is the cross product of its sides. */
static void add_face(pt_patch *patch, pt_vec3 corner, pt_vec3 u, pt_vec3 v)
{
    u = pt_vec3_scale(u, 1.0F / GRID);
    v = pt_vec3_scale(v, 1.0F / GRID);
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            const pt_vec3 a = pt_vec3_mul_add(pt_vec3_mul_add(corner, u, (float)column), v, (float)row);
            const pt_vec3 c = pt_vec3_add(pt_vec3_add(a, u), v);
            patch->triangles[patch->count++] = (pt_patch_triangle){.corners = {a, pt_vec3_add(a, u), c}};
            patch->triangles[patch->count++] = (pt_patch_triangle){.corners = {a, c, pt_vec3_add(a, v)}};
        }
    }
}

static pt_patch make_box(pt_vec3 half, pt_quat rotation, pt_vec3 centre, pt_patch_memory *memory)
{
    pt_patch box = {pt_patch_allocate(memory, 12 * GRID * GRID, sizeof *box.triangles), 0};
    const pt_vec3 sides[3] = {{2 * half.x, 0, 0}, {0, 2 * half.y, 0}, {0, 0, 2 * half.z}};
    const pt_vec3 low = pt_vec3_scale(half, -1);
    for (int axis = 0; axis < 3; axis++) {
        add_face(&box, pt_vec3_add(low, sides[axis]), sides[(axis + 1) % 3], sides[(axis + 2) % 3]);
        add_face(&box, low, sides[(axis + 2) % 3], sides[(axis + 1) % 3]);
    }
    pt_patch_move(box, (pt_vec3){0, 0, 0}, rotation, centre);
    return box;
}

PROPERTY_TEST(a_tumbled_cube_lands_on_its_lowest_corner_from_any_direction)
{
    rng random = {1};
    pt_patch_memory memory = {0};
    for (int i = 0; i < 10; i++) {
        const pt_quat tumble = rng_rotation(&random);
        const pt_quat world = rng_rotation(&random);
        const pt_patch cube = make_box((pt_vec3){1, 1, 1}, tumble, (pt_vec3){0.3F, 5, -0.2F}, &memory);
        const pt_patch slab = make_box((pt_vec3){4, 1, 4}, PT_QUAT_IDENTITY, (pt_vec3){0, -1, 0}, &memory);
        pt_patch_move(cube, (pt_vec3){0, 0, 0}, world, (pt_vec3){0, 0, 0});
        pt_patch_move(slab, (pt_vec3){0, 0, 0}, world, (pt_vec3){0, 0, 0});
        const pt_vec3 up = pt_quat_rotate(pt_quat_inverse(tumble), (pt_vec3){0, 1, 0});
        assert_near(pt_patch_sweep(cube, slab, pt_quat_rotate(world, DOWN), 0, &memory),
                    5 - fabsf(up.x) - fabsf(up.y) - fabsf(up.z), 1e-4);
    }
    pt_arena_release(&memory.arena);
}

TEST(two_crossed_beams_meet_edge_to_edge)
{
    pt_patch_memory memory = {0};
    const pt_patch upper = make_box((pt_vec3){50, 1, 1}, pt_quat_from_axis_angle(pt_vec3_axis(0), PT_PI / 4),
                                    (pt_vec3){4, 10, 0}, &memory);
    const pt_patch lower = make_box((pt_vec3){1, 1, 50}, pt_quat_from_axis_angle(pt_vec3_axis(2), PT_PI / 4),
                                    (pt_vec3){0, 0, 4}, &memory);
    assert_near(pt_patch_sweep(upper, lower, DOWN, 0, &memory), 10 - 2 * sqrt(2), 1e-4);
    pt_arena_release(&memory.arena);
}

TEST(an_overlap_counts_only_up_to_a_depth_and_a_miss_is_infinite)
{
    pt_patch_memory memory = {0};
    const pt_vec3 half = {1, 1, 1};
    const pt_patch fixed = make_box(half, PT_QUAT_IDENTITY, (pt_vec3){0, 0, 0}, &memory);
    const pt_patch sunk = make_box(half, PT_QUAT_IDENTITY, (pt_vec3){0.5F, 1.7F, 0}, &memory);
    const pt_patch beside = make_box(half, PT_QUAT_IDENTITY, (pt_vec3){2.1F, 5, 0}, &memory);
    assert_near(pt_patch_sweep(sunk, fixed, DOWN, 0.5F, &memory), -0.3, 1e-5);
    assert_true(isinf(pt_patch_sweep(sunk, fixed, DOWN, 0.2F, &memory)));
    assert_true(isinf(pt_patch_sweep(beside, fixed, DOWN, 0.5F, &memory)));
    pt_arena_release(&memory.arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tumbled_cube_lands_on_its_lowest_corner_from_any_direction),
        cmocka_unit_test(two_crossed_beams_meet_edge_to_edge),
        cmocka_unit_test(an_overlap_counts_only_up_to_a_depth_and_a_miss_is_infinite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
