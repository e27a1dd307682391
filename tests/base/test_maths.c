#include "support/test.h"

#include "base/affine.h"
#include "base/axis.h"
#include "base/bezier.h"

PROPERTY_TEST(elementary_functions_match_libm)
{
    rng rng = {1};
    for (int i = 0; i < 20000; i++) {
        const double x = rng_between(&rng, -40, 40);
        const double y = rng_between(&rng, -40, 40);
        assert_near(pt_sin(x), sin(x), 1e-14);
        assert_near(pt_cos(x), cos(x), 1e-14);
        assert_near(pt_atan2(y, x), atan2(y, x), 1e-14);
        assert_near(pt_acos(x / 40), acos(x / 40), 1e-14);
        assert_near(pt_exp2(x) / exp2(x), 1, 1e-14);
        assert_near(pt_log2(fabs(y) + 1e-9), log2(fabs(y) + 1e-9), 1e-13);
    }
    assert_near(pt_acos(1.5), 0, 0);
    assert_near(pt_acos(-1.5), M_PI, 0);
    assert_true(fabs(pt_sin(1e30)) <= 1);
}

TEST(srgb_has_its_known_values)
{
    assert_near(pt_srgb_to_linear(0.5F), 0.214041, 1e-6);
    assert_near(pt_linear_to_srgb(0.5F), 0.735357, 1e-6);
    assert_near(pt_srgb_to_linear(1), 1, 0);
}

TEST(a_quarter_turn_about_z_takes_x_to_y)
{
    const pt_quat turn = pt_quat_from_axis_angle(pt_vec3_axis(2), M_PI / 2);
    assert_vec3_near(pt_quat_rotate(turn, pt_vec3_axis(0)), 1e-6, pt_vec3_axis(1));
}

TEST(slerp_takes_the_short_arc_at_constant_speed)
{
    const pt_quat far = pt_quat_negate(pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians(160)));
    const pt_quat quarter = pt_quat_slerp(PT_QUAT_IDENTITY, far, 0.25F);
    assert_near(pt_quat_angle_between(quarter, pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians(40))), 0,
                1e-6);
}

PROPERTY_TEST(between_joins_any_two_directions)
{
    rng rng = {2};
    for (int i = 0; i < 1000; i++) {
        const pt_vec3 from = pt_vec3_normalize(rng_point(&rng, 1));
        const pt_vec3 nearly_opposite = pt_vec3_sub(rng_point(&rng, i % 3 ? 0.01F : 0), from);
        const pt_vec3 to = pt_vec3_normalize(i % 2 ? rng_point(&rng, 1) : nearly_opposite);
        assert_vec3_near(pt_quat_rotate(pt_quat_from_to(from, to), from), 2e-4, to);
    }
    assert_near(pt_quat_from_to((pt_vec3){0, 0, 0}, pt_vec3_axis(0)).w, 1, 0);
    assert_near(pt_quat_from_to(pt_vec3_axis(0), (pt_vec3){0, 0, 0}).w, 1, 0);
}

PROPERTY_TEST(matrices_decompose_and_invert_under_mirror_and_zero_scale)
{
    rng rng = {3};
    for (int i = 0; i < 1000; i++) {
        pt_transform parts = {rng_point(&rng, 5), rng_rotation(&rng), {i % 2 ? -2 : 3, 0.5F, 1.5F}};
        parts.scale.y *= (float)(i % 5 != 0);
        parts.scale.x *= (float)(i % 10 != 0);
        const pt_affine matrix = pt_affine_from_transform(&parts);
        const pt_transform found = pt_affine_decompose(&matrix);
        const pt_affine again = pt_affine_from_transform(&found);
        const pt_vec3 point = rng_point(&rng, 1);
        assert_vec3_near(pt_affine_point(&again, point), 1e-4, pt_affine_point(&matrix, point));

        pt_affine inverse;
        assert_int_equal(pt_affine_invert(&matrix, &inverse), i % 5 != 0);
        if (i % 5 != 0) {
            assert_int_equal(pt_affine_is_mirrored(&matrix), i % 2);
            assert_vec3_near(pt_affine_point(&inverse, pt_affine_point(&matrix, point)), 1e-4, point);
        }
    }
}

TEST(a_direction_snaps_to_the_nearest_axis_with_its_sign)
{
    assert_vec3_near(pt_nearest_axis((pt_vec3){3, -2, 1}), 0, (pt_vec3){1, 0, 0});
    assert_vec3_near(pt_nearest_axis((pt_vec3){0.1F, -0.2F, 0.15F}), 0, (pt_vec3){0, -1, 0});
    assert_vec3_near(pt_nearest_axis((pt_vec3){-4, 4, -5}), 0, (pt_vec3){0, 0, -1});
    assert_vec3_near(pt_nearest_axis((pt_vec3){0, 0, 0}), 0, (pt_vec3){0, 0, 0});
}

/* These control points give 1 + 8 u^3. */
TEST(a_bezier_curve_is_evaluated_and_solved)
{
    static const double CUBE[4] = {1, 1, 1, 9};
    assert_near(pt_bezier(CUBE, 0.25), 1.125, 1e-15);
    assert_near(pt_bezier_solve(CUBE, 3), cbrt(0.25), 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(elementary_functions_match_libm),
        cmocka_unit_test(srgb_has_its_known_values),
        cmocka_unit_test(a_quarter_turn_about_z_takes_x_to_y),
        cmocka_unit_test(slerp_takes_the_short_arc_at_constant_speed),
        cmocka_unit_test(between_joins_any_two_directions),
        cmocka_unit_test(matrices_decompose_and_invert_under_mirror_and_zero_scale),
        cmocka_unit_test(a_direction_snaps_to_the_nearest_axis_with_its_sign),
        cmocka_unit_test(a_bezier_curve_is_evaluated_and_solved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
