/* Reading and editing one curve by its channels, as scripts and the curve editor do. */
#include <cjson/cJSON.h>

#include "anim/euler.h"
#include "support/rigs.h"

/* The caller deletes the result. */
static cJSON *print_curve(fixture *at, const char *arguments)
{
    at->printed.size = 0;
    fixture_run(at, "print curve %s", arguments);
    cJSON *json = cJSON_Parse(pt_buffer_text(&at->printed));
    assert_non_null(json);
    return json;
}

/* A member of one of the keys or samples, with zeros for missing channels. */
static pt_vec3 printed(fixture *at, const char *arguments, const char *list, int index, const char *member)
{
    cJSON *json = print_curve(at, arguments);
    const cJSON *numbers =
        cJSON_GetObjectItem(cJSON_GetArrayItem(cJSON_GetObjectItem(json, list), index), member);
    assert_non_null(numbers);
    float parts[3] = {0};
    for (int i = 0; i < pt_min(cJSON_GetArraySize(numbers), 3); i++) {
        parts[i] = (float)cJSON_GetArrayItem(numbers, i)->valuedouble;
    }
    cJSON_Delete(json);
    return (pt_vec3){parts[0], parts[1], parts[2]};
}

static int key_count(fixture *at, const char *arguments)
{
    cJSON *json = print_curve(at, arguments);
    const int count = cJSON_GetArraySize(cJSON_GetObjectItem(json, "keys"));
    cJSON_Delete(json);
    return count;
}

TEST(each_order_applies_its_last_axis_first)
{
    const pt_quat x = pt_quat_from_axis_angle(pt_vec3_axis(0), pt_radians(20));
    const pt_quat y = pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians(50));
    const pt_quat z = pt_quat_from_axis_angle(pt_vec3_axis(2), pt_radians(-70));
    const pt_quat wanted[] = {pt_quat_mul(z, pt_quat_mul(y, x)), pt_quat_mul(x, pt_quat_mul(z, y)),
                              pt_quat_mul(y, pt_quat_mul(x, z))};
    for (pt_euler_order order = 0; order < PT_EULER_ORDER_COUNT; order++) {
        const pt_euler_frame frame = {PT_QUAT_IDENTITY, PT_QUAT_IDENTITY, .order = order};
        const pt_vec3 degrees = {380, 50, -70};
        assert_near((double)pt_quat_angle_between(pt_euler_rotation(&frame, degrees), wanted[order]), 0,
                    1e-5);
        assert_vec3_near(pt_euler_nearest(&frame, wanted[order], (pt_vec3){360, 0, 0}), 1e-3, degrees);
    }
}

/* The middle angle stays clear of the gimbal lock, where a key's angles are not unique. */
PROPERTY_TEST(typed_angles_and_slopes_read_back_and_leave_other_keys_alone)
{
    rng random = {1};
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "select LeftUpperArm\nkey 0\nkey 1\nkey 2");
    pt_vec3 wanted[3] = {{0}};
    for (int round = 0; round < 30; round++) {
        const int key = rng_below(&random, 3);
        wanted[key] = rng_point(&random, 700);
        wanted[key].y = rng_between(&random, -50, 50);
        const pt_vec3 slope = rng_point(&random, 200);
        fixture_run(&at, "curve set rotation %d value=%g,%g,%g", key, (double)wanted[key].x,
                    (double)wanted[key].y, (double)wanted[key].z);
        for (int i = 0; i < 3; i++) {
            assert_vec3_near(printed(&at, "rotation", "keys", i, "value"), 0.02, wanted[i]);
        }
        fixture_run(&at, "curve set rotation 1 in=%g,%g,%g", (double)slope.x, (double)slope.y,
                    (double)slope.z);
        assert_vec3_near(printed(&at, "rotation", "keys", 1, "in"), 0.1, slope);
    }
    fixture_close(&at);
}

TEST(an_angle_is_nudged_through_the_gimbal_lock_and_past_a_whole_turn)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "select Hips\nkey 0\ncurve set rotation 1 value=10,0,5");
    for (int degrees = 15; degrees <= 420; degrees += 15) {
        fixture_run(&at, "curve set rotation 1 value=%d channel=y", degrees);
        assert_vec3_near(printed(&at, "rotation", "keys", 1, "value"), 0.2, (pt_vec3){10, (float)degrees, 5});
    }
    assert_vec3_near(printed(&at, "rotation fps=2", "samples", 1, "value"), 0.2, (pt_vec3){5, 210, 2.5F});
    fixture_close(&at);
}

TEST(a_slope_is_the_rate_at_which_the_printed_values_change)
{
    fixture at;
    fixture_open(&at);
    fixture_run(
        &at,
        "select Head\nkey 0\ncurve set rotation 1 value=30,40,-20\ncurve set rotation 0 out=90 channel=x");
    const pt_vec3 slope = printed(&at, "rotation", "keys", 0, "out");
    assert_near((double)slope.x, 90, 1e-2);
    assert_vec3_near(pt_vec3_scale(printed(&at, "rotation 0:0.002 fps=1000", "samples", 1, "value"), 1000),
                     0.5, slope);
    fixture_close(&at);
}

TEST(one_curve_gains_moves_and_loses_keys_alone)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "select Hips\nkey 0\nrotate Hips y 720\nkey 1\nkey ease 0:1\ncurve key rotation 0.25");
    assert_vec3_near(printed(&at, "rotation", "keys", 1, "value"), 0.01, (pt_vec3){0, 112.5F, 0});
    assert_vec3_near(printed(&at, "rotation fps=2", "samples", 1, "value"), 0.01, (pt_vec3){0, 360, 0});
    assert_int_equal(key_count(&at, "translation"), 2);
    fixture_run(&at, "time 0.25\ncurve move rotation 0.25");
    assert_near((double)at.editor.time, 0.5, 1e-6);
    assert_int_equal(key_count(&at, "rotation 0.4:0.6"), 1);
    assert_contains(fixture_run_failing(&at, "curve move rotation 0.5"), "in the way");
    fixture_run(&at, "curve delete rotation\ncurve interpolate rotation slerp 0");
    assert_vec3_near(printed(&at, "rotation fps=4", "samples", 1, "value"), 0.01, (pt_vec3){0, 180, 0});
    fixture_run(&at, "curve delete rotation 0:1");
    assert_contains(fixture_run_failing(&at, "print curve rotation"), "no keys");
    fixture_close(&at);
}

TEST(a_fade_spreads_a_change_over_the_nearby_keys)
{
    fixture at;
    fixture_open(&at);
    fixture_run(
        &at,
        "select Hips\nkey 0\nkey 1\nkey 2\nkey 3\nkey 4\ncurve set rotation 2 value=400 channel=x fade=2");
    const float wanted[] = {0, 200, 400, 200, 0};
    for (int key = 0; key < PT_COUNT_OF(wanted); key++) {
        assert_vec3_near(printed(&at, "rotation", "keys", key, "value"), 0.01, (pt_vec3){wanted[key], 0, 0});
    }
    fixture_close(&at);
}

TEST(bad_input_names_its_cause)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "select Hips\nkey 0\nkey 1");
    assert_contains(fixture_run_failing(&at, "curve set rotation"), "value=");
    assert_contains(fixture_run_failing(&at, "curve set rotation value=0,0,0,1"), "3 numbers");
    assert_contains(fixture_run_failing(&at, "curve set rotation value=1e6,0,0"), "100 turns");
    assert_contains(fixture_run_failing(&at, "curve set rotation 0.5 in=0,0,0"), "0.50 s");
    assert_contains(fixture_run_failing(&at, "curve set zoom value=1 channel=y"), "1 channel,");
    assert_contains(fixture_run_failing(&at, "curve set zoom value=-1"), "must be from");
    assert_contains(fixture_run_failing(&at, "curve set zoom value=1 order=yxz"), "no rotation");
    assert_contains(fixture_run_failing(&at, "curve key lens"), "automatic");
    assert_contains(fixture_run_failing(&at, "print curve rotation fps=0"), "above 0");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_order_applies_its_last_axis_first),
        cmocka_unit_test(typed_angles_and_slopes_read_back_and_leave_other_keys_alone),
        cmocka_unit_test(an_angle_is_nudged_through_the_gimbal_lock_and_past_a_whole_turn),
        cmocka_unit_test(a_slope_is_the_rate_at_which_the_printed_values_change),
        cmocka_unit_test(one_curve_gains_moves_and_loses_keys_alone),
        cmocka_unit_test(a_fade_spreads_a_change_over_the_nearby_keys),
        cmocka_unit_test(bad_input_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
