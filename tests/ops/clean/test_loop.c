/* `clean loop` finds a seam, and closes it without moving planted feet. */
#include <stdlib.h>

#include "eval/cycle.h"
#include "support/clean_fixture.h"

static float duration_of(const fixture *at)
{
    return pt_curves_end(pt_editor_action(&at->editor)->curves);
}

static double seam_roughness(const fixture *at, double fps)
{
    motion_trace trace = clean_trace(at, fps);
    const double roughness = trace_seam_roughness(&trace);
    trace_release(&trace);
    return roughness;
}

static float reported_start(fixture *at)
{
    const char *text = strstr(pt_buffer_text(&at->printed), "trimmed to ");
    assert_non_null(text);
    return strtof(text + strlen("trimmed to "), NULL);
}

static void key_bow(fixture *at, float time, double angle)
{
    const pt_quat turn = pt_quat_from_axis_angle(pt_vec3_axis(0), angle);
    clean_set_key(at, "Spine", PT_ROTATION, time, &turn.x);
}

PROPERTY_TEST(the_seam_of_a_walk_is_no_rougher_than_its_neighbours)
{
    static const float RATES[] = {30, 120};
    rng random = {1};
    for (int i = 0; i < PT_COUNT_OF(RATES); i++) {
        fixture at;
        clean_open(
            &at, &(capture_style){
                     .seconds = 1.6F, .fps = RATES[i], .noise = 0.1F, .sway = 4, .seed = rng_bits(&random)});
        fixture_run(&at, "time 0\nreset\nkey 0");
        assert_true(seam_roughness(&at, (double)RATES[i]) > 1);
        fixture_run(&at, "clean loop");
        assert_true(seam_roughness(&at, (double)RATES[i]) <= 1.25);
        assert_true(reported_start(&at) > 0);
        assert_near(duration_of(&at), 1.03, 0.08);
        assert_contains(pt_buffer_text(&at.printed), "travels 1.");
        fixture_close(&at);
    }
}

TEST(planted_feet_do_not_skate)
{
    fixture at;
    clean_open(&at, &(capture_style){.seconds = 1.2F, .fps = 60});
    motion_trace before = clean_trace(&at, 60);
    fixture_run(&at, "clean loop trim=off");
    motion_trace after = clean_trace(&at, 60);
    assert_true(trace_distance(&before, &after, 0, 72) > 0.1F);
    assert_true(trace_seam_roughness(&after) <= 1.25);
    assert_true(trace_slide(&after, &before, 0, 0.1F) < trace_slide(&before, &before, 0, 0.1F) + 0.01);
    trace_release(&before);
    trace_release(&after);
    fixture_close(&at);
}

TEST(the_loop_is_whole_periods_and_not_the_still_part)
{
    fixture at;
    clean_open(&at, NULL);
    for (int frame = 0; frame <= 360; frame++) {
        const double time = frame / 60.0;
        key_bow(&at, (float)time, time < 3.5 ? 0 : 0.5 * pt_sin((time - 3.5) * 2 * PT_PI / 0.7));
    }
    fixture_run(&at, "clean loop");
    assert_true(reported_start(&at) + duration_of(&at) > 4.6F);
    fixture_run(&at, "undo\nclean loop 3.6:6");
    assert_near(duration_of(&at), 2.1, 1e-3);
    fixture_run(&at, "undo\nclean loop length=0.8");
    assert_near(duration_of(&at), 0.7, 1e-3);
    fixture_close(&at);
}

TEST(a_loop_is_left_as_it_is)
{
    fixture at;
    clean_open(&at, &(capture_style){.seconds = 1.5F, .fps = 30, .sway = 3});
    fixture_run(&at, "clean loop");
    motion_trace once = clean_trace(&at, 30);
    fixture_run(&at, "clean loop");
    motion_trace twice = clean_trace(&at, 30);
    assert_int_equal(twice.frame_count, once.frame_count);
    assert_true(trace_distance(&once, &twice, 0, once.frame_count - 1) < 0.003F);
    trace_release(&once);
    trace_release(&twice);
    fixture_close(&at);
}

TEST(a_drift_is_removed_so_that_a_gif_loops)
{
    fixture at;
    clean_open(&at, NULL);
    for (int frame = 0; frame <= 60; frame++) {
        const float time = (float)frame / 30;
        key_bow(&at, time, 0.3 * pt_sin(2 * PT_PI * (double)time) + 0.03 * (double)time);
        clean_set_key(&at, NULL, PT_OBJECT_TRANSLATION, time, (const float[]){0.03F * time, 0, 0});
    }
    fixture_run(&at, "clean loop");
    pt_cycle cycle;
    pt_error error;
    assert_ok(pt_cycle_find(at.editor.document, (pt_vec3){0, 0, 0}, NULL, &cycle, &error));
    assert_true(cycle.loops);
    assert_contains(pt_buffer_text(&at.printed), "removed a drift of");
    fixture_close(&at);
}

/* Where a joint is in the hips' space. */
static pt_vec3 beside_hips(fixture *at, const char *joint, float time)
{
    fixture_run(at, "time %.6f", (double)time);
    return pt_quat_rotate(pt_quat_inverse(fixture_rotation(at, "Hips")),
                          pt_vec3_sub(fixture_head(at, joint), fixture_head(at, "Hips")));
}

TEST(turning_is_kept_wherever_the_travel_is_keyed)
{
    static const char *const CARRIERS[] = {"hips", "root"};
    for (int i = 0; i < PT_COUNT_OF(CARRIERS); i++) {
        fixture at;
        clean_open(&at, &(capture_style){.seconds = 1.4F, .fps = 30, .sway = 3});
        for (int frame = 0; frame <= 42; frame++) {
            const pt_quat turn = pt_quat_from_axis_angle(pt_vec3_axis(1), frame / 30.0);
            clean_set_key(&at, "Hips", PT_ROTATION, (float)frame / 30, &turn.x);
        }
        fixture_run(&at, "action travel %s\nclean loop\ntime 0", CARRIERS[i]);
        const pt_quat heading = fixture_rotation(&at, "Hips");
        const pt_vec3 hand = beside_hips(&at, "LeftHand", 0);
        assert_vec3_near(beside_hips(&at, "LeftHand", duration_of(&at)), 1e-4, hand);
        assert_near(pt_quat_angle_between(fixture_rotation(&at, "Hips"), heading), duration_of(&at), 0.01);
        fixture_close(&at);
    }
}

TEST(chosen_joints_are_closed_and_the_others_stay)
{
    fixture at;
    clean_open(&at, &(capture_style){.seconds = 1.3F, .fps = 30, .sway = 5});
    const float *leg = clean_curve(&at, "LeftUpperLeg", PT_ROTATION)->values;
    fixture_run(&at, "clean loop joints=LeftShoulder");
    const pt_curve *arm = clean_curve(&at, "LeftUpperArm", PT_ROTATION);
    assert_ptr_equal(clean_curve(&at, "LeftUpperLeg", PT_ROTATION)->values, leg);
    assert_near(
        pt_quat_angle_between(pt_quat_from_floats(arm->values), pt_quat_from_floats(pt_curve_value(arm, 39))),
        0, 1e-4);
    fixture_close(&at);
}

TEST(an_untrimmed_range_joins_its_surroundings)
{
    fixture at;
    clean_open(&at, NULL);
    for (int frame = 0; frame <= 120; frame++) {
        key_bow(&at, (float)frame / 30, 0.002 * frame);
    }
    fixture_run(&at, "clean loop 1:3 trim=off");
    const pt_curve *curve = clean_curve(&at, "Spine", PT_ROTATION);
    assert_near(pt_curve_value(curve, 30)[0], pt_curve_value(curve, 90)[0], 1e-5);
    for (int key = 1; key <= 120; key++) {
        assert_near(pt_curve_value(curve, key)[0], pt_curve_value(curve, key - 1)[0], 0.005);
    }
    assert_near(pt_curve_value(curve, 120)[0], pt_sin(0.12), 1e-6);
    fixture_close(&at);
}

TEST(a_props_keys_are_trimmed_and_closed_with_the_character)
{
    fixture at;
    clean_open(&at, &(capture_style){.seconds = 1.5F, .fps = 30});
    fixture_run(&at, "object add ball\nobject move 0 1 0\nkey object 0\nobject move 0 1.1 0\nkey object 1.5\n"
                     "object mannequin\nclean loop");
    const float duration = duration_of(&at);
    fixture_run(&at, "object ball\ntime 0");
    const pt_vec3 start = fixture_head(&at, "ball");
    assert_near(duration_of(&at), duration, 1e-4);
    fixture_run(&at, "time %.6f", (double)duration);
    assert_vec3_near(fixture_head(&at, "ball"), 1e-4, start);
    fixture_close(&at);
}

TEST(bad_requests_name_their_cause_and_change_nothing)
{
    static const char *const CASES[][2] = {
        {"clean loop", "0.30 s of motion is too short to loop"},
        {"clean loop length=0.1", "too short"},
        {"clean loop length=1 trim=off", "trim=off"},
        {"clean smooth 0.1:2", "0.1:2 is outside \"Walk\", which runs from 0 to 0.300 s"},
        {"clean reduce 1:2", "is outside"},
        {"clean reduce 0.1", "FROM:TO"},
        {"clean reduce tolerance=0", "from 0.001 to 100 centimetres"},
        {"clean smooth cutoff=-3", "hertz"},
        {"clean smooth only=Root", "no keys on those joints"},
        {"clean smoth", "smooth"},
    };
    fixture at;
    clean_open(&at, &(capture_style){.seconds = 0.3F, .fps = 30});
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        assert_contains(fixture_run_failing(&at, CASES[i][0]), CASES[i][1]);
    }
    fixture_run(&at, "strip add Walk");
    assert_contains(fixture_run_failing(&at, "clean reduce"), "bake");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_seam_of_a_walk_is_no_rougher_than_its_neighbours),
        cmocka_unit_test(planted_feet_do_not_skate),
        cmocka_unit_test(the_loop_is_whole_periods_and_not_the_still_part),
        cmocka_unit_test(a_loop_is_left_as_it_is),
        cmocka_unit_test(a_drift_is_removed_so_that_a_gif_loops),
        cmocka_unit_test(turning_is_kept_wherever_the_travel_is_keyed),
        cmocka_unit_test(chosen_joints_are_closed_and_the_others_stay),
        cmocka_unit_test(an_untrimmed_range_joins_its_surroundings),
        cmocka_unit_test(a_props_keys_are_trimmed_and_closed_with_the_character),
        cmocka_unit_test(bad_requests_name_their_cause_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
