/* `clean reduce` keeps every joint within its tolerance, at any time, with far fewer keys. */
#include "anim/sample.h"
#include "support/clean_fixture.h"

/* Not a multiple of any clip's rate, so that the times between keys are checked too. */
enum { CHECKED_FPS = 170 };

static float error_of(fixture *at, const char *line)
{
    motion_trace before = clean_trace(at, CHECKED_FPS);
    fixture_run(at, "%s", line);
    motion_trace after = clean_trace(at, CHECKED_FPS);
    assert_int_equal(after.frame_count, before.frame_count);
    const float error = trace_distance(&before, &after, 0, before.frame_count - 1);
    trace_release(&before);
    trace_release(&after);
    return error;
}

static void assert_exports_as_it_is(const fixture *at)
{
    const pt_curve *curves = pt_editor_action(&at->editor)->curves;
    for (int i = 0; i < pt_count(curves); i++) {
        assert_true(pt_curve_is_plain(&curves[i]));
    }
}

PROPERTY_TEST(a_capture_keeps_a_third_of_its_key_times_within_a_centimetre)
{
    rng random = {1};
    static const float NOISES[] = {0.03F, 0.35F};
    for (int i = 0; i < PT_COUNT_OF(NOISES); i++) {
        fixture at;
        clean_open(&at,
                   &(capture_style){
                       .seconds = 1, .fps = 120, .noise = NOISES[i], .sway = 3, .seed = rng_bits(&random)});
        const int keys = clean_key_count(&at);
        assert_true(error_of(&at, "clean reduce") <= 0.01F);
        assert_true(clean_key_count(&at) <= keys / 5);
        assert_true(clean_key_time_count(&at) <= 121 / 3 + 2 * i);
        assert_contains(pt_buffer_text(&at.printed), "of 121 times");
        assert_exports_as_it_is(&at);
        fixture_close(&at);
    }
}

TEST(the_tolerance_is_in_centimetres_whatever_the_unit)
{
    /* The last two are a unit that is not stated, and one that cannot be right. */
    static const float UNITS[] = {0.01F, 0, 1};
    for (int i = 0; i < PT_COUNT_OF(UNITS); i++) {
        fixture at;
        clean_open(&at, &(capture_style){.seconds = 0.5F, .fps = 60});
        fixture_run(&at, "object scale 100");
        pt_document_edit(&at.editor.document)->unit = UNITS[i];
        assert_near(error_of(&at, "clean reduce tolerance=0.5"), 0.35, 0.15);
        fixture_close(&at);
    }
}

TEST(keys_outside_the_range_and_of_other_joints_stay)
{
    fixture at;
    clean_open(&at, &(capture_style){.seconds = 1, .fps = 60, .sway = 3});
    const float *leg = clean_curve(&at, "LeftUpperLeg", PT_ROTATION)->values;
    assert_true(error_of(&at, "clean reduce 0.25:0.75 joints=LeftShoulder") <= 0.01F);
    const pt_curve *arm = clean_curve(&at, "LeftUpperArm", PT_ROTATION);
    assert_ptr_equal(clean_curve(&at, "LeftUpperLeg", PT_ROTATION)->values, leg);
    assert_int_equal(pt_curve_keys_up_to(arm, 0.251F), 16);
    assert_int_equal(pt_count(arm->times) - pt_curve_keys_up_to(arm, 0.749F), 16);
    assert_true(pt_count(arm->times) < 42);
    fixture_close(&at);
}

TEST(a_twist_that_moves_no_joint_is_kept)
{
    fixture at;
    clean_open(&at, NULL);
    for (int frame = 0; frame <= 60; frame++) {
        const pt_quat twist = pt_quat_from_axis_angle(pt_vec3_axis(1), pt_sin(frame * PT_PI / 60));
        clean_set_key(&at, "LeftToes", PT_ROTATION, (float)frame / 60, &twist.x);
    }
    fixture_run(&at, "clean reduce\ntime 0.5");
    assert_near(pt_quat_angle_between(fixture_local(&at, "LeftToes"), PT_QUAT_IDENTITY), 1, 0.1);
    assert_true(clean_key_count(&at) < 10);
    fixture_close(&at);
}

TEST(morphs_and_placements_are_thinned_and_a_blink_survives)
{
    fixture at;
    clean_open(&at, NULL);
    for (int frame = 0; frame <= 60; frame++) {
        const float time = (float)frame / 60;
        clean_set_key(&at, "Head", PT_MORPH_WEIGHTS, time,
                      (const float[]){time, pt_maxf(1 - fabsf((float)frame - 30) / 3, 0)});
        clean_set_key(&at, NULL, PT_OBJECT_TRANSLATION, time, (const float[]){time * time, 0, 0});
    }
    assert_true(error_of(&at, "clean reduce") <= 0.01F);
    float weights[2];
    pt_curve_sample(clean_curve(&at, "Head", PT_MORPH_WEIGHTS), 0.5F, weights);
    assert_near(weights[1], 1, 0.02);
    assert_int_equal(pt_count(clean_curve(&at, "Head", PT_MORPH_WEIGHTS)->times), 5);
    assert_in_range(pt_count(clean_curve(&at, NULL, PT_OBJECT_TRANSLATION)->times), 6, 10);
    fixture_close(&at);
}

TEST(any_interpolation_stays_within_the_tolerance_and_gains_no_key)
{
    static const char *const MODES[] = {"step", "ease", "smooth", "nlerp"};
    for (int i = 0; i < PT_COUNT_OF(MODES); i++) {
        fixture at;
        clean_open(&at, &(capture_style){.seconds = 0.5F, .fps = 30});
        fixture_run(&at, "key delete 0.1:0.3 joints=Spine\ninterpolate %s 0.05:0.4", MODES[i]);
        const int keys = clean_key_count(&at);
        assert_true(error_of(&at, "clean reduce") <= 0.01F);
        assert_true(clean_key_count(&at) < keys);
        fixture_close(&at);
    }
}

TEST(cubics_need_fewer_keys)
{
    fixture at;
    clean_open(&at, &(capture_style){.seconds = 1, .fps = 60});
    fixture_run(&at, "clean reduce interpolation=slerp");
    const int straight = clean_key_time_count(&at);
    fixture_run(&at, "undo");
    assert_true(error_of(&at, "clean reduce interpolation=cubic") <= 0.01F);
    assert_true(clean_key_time_count(&at) < 2 * straight / 3);
    assert_exports_as_it_is(&at);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_capture_keeps_a_third_of_its_key_times_within_a_centimetre),
        cmocka_unit_test(the_tolerance_is_in_centimetres_whatever_the_unit),
        cmocka_unit_test(keys_outside_the_range_and_of_other_joints_stay),
        cmocka_unit_test(a_twist_that_moves_no_joint_is_kept),
        cmocka_unit_test(morphs_and_placements_are_thinned_and_a_blink_survives),
        cmocka_unit_test(any_interpolation_stays_within_the_tolerance_and_gains_no_key),
        cmocka_unit_test(cubics_need_fewer_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
