/* `clean smooth` takes out noise that was added to a known motion, and leaves the motion. */
#include "anim/sample.h"
#include "support/clean_fixture.h"

typedef double formula(double time);

static double wave(double time)
{
    return 0.3 * pt_sin(4 * PT_PI * time);
}

static double bounce(double time)
{
    return 0.5 * fabs(pt_sin(PT_PI * time));
}

typedef struct sampling {
    formula *motion;
    int fps;
    float noise, unevenness; /* the second as a share of a frame */
} sampling;

/* Two seconds of the object's height. */
static void key_height(fixture *at, sampling how, rng *random)
{
    clean_open(at, NULL);
    for (int frame = 0; frame <= 2 * how.fps; frame++) {
        const float shift = frame % (2 * how.fps) ? rng_between(random, -how.unevenness, how.unevenness) : 0;
        const float time = ((float)frame + shift) / (float)how.fps;
        const float height = (float)how.motion((double)time) + rng_between(random, -how.noise, how.noise);
        clean_set_key(at, NULL, PT_OBJECT_TRANSLATION, time, (const float[]){0, height, 0});
    }
}

static double miss_at(const pt_curve *curve, int key, formula *motion)
{
    return (double)pt_curve_value(curve, key)[1] - motion((double)curve->times[key]);
}

/* The root mean square of the change in the error from key to key. */
static double jitter_of(const fixture *at, formula *motion)
{
    const pt_curve *curve = clean_curve(at, NULL, PT_OBJECT_TRANSLATION);
    double sum = 0;
    for (int key = 1; key < pt_count(curve->times); key++) {
        const double change = miss_at(curve, key, motion) - miss_at(curve, key - 1, motion);
        sum += change * change;
    }
    return sqrt(sum / pt_count(curve->times));
}

static double largest_miss(const fixture *at, formula *motion)
{
    const pt_curve *curve = clean_curve(at, NULL, PT_OBJECT_TRANSLATION);
    double largest = 0;
    for (int key = 0; key < pt_count(curve->times); key++) {
        largest = fmax(largest, fabs(miss_at(curve, key, motion)));
    }
    return largest;
}

PROPERTY_TEST(jitter_goes_at_any_rate_and_spacing_with_no_lag_and_no_loss)
{
    static const sampling CASES[] = {
        {wave, 30, 0.004F, 0}, {wave, 120, 0.004F, 0}, {wave, 60, 0.004F, 0.3F}, {wave, 480, 0.004F, 0}};
    rng random = {1};
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        fixture at;
        key_height(&at, CASES[i], &random);
        const pt_curve before = *clean_curve(&at, NULL, PT_OBJECT_TRANSLATION);
        const int last = pt_count(before.times) - 1;
        const float ends[] = {pt_curve_value(&before, 0)[1], pt_curve_value(&before, last)[1]};
        const double jitter = jitter_of(&at, wave);
        fixture_run(&at, "clean smooth");
        const pt_curve *after = clean_curve(&at, NULL, PT_OBJECT_TRANSLATION);
        assert_true(jitter_of(&at, wave) < (CASES[i].fps > 30 ? 0.5 : 0.85) * jitter);
        assert_true(largest_miss(&at, wave) < 0.01);
        assert_true(pt_curve_value(after, 0)[1] == ends[0] && pt_curve_value(after, last)[1] == ends[1]);
        fixture_close(&at);
    }
}

TEST(a_bounce_keeps_its_tip_and_a_spike_goes)
{
    static const int RATES[] = {30, 120};
    rng random = {2};
    for (int i = 0; i < PT_COUNT_OF(RATES); i++) {
        fixture at;
        key_height(&at, (sampling){bounce, RATES[i], 0, 0}, &random);
        clean_set_key(&at, NULL, PT_OBJECT_TRANSLATION, 0.4F,
                      (const float[]){0, (float)bounce(0.4) + 0.1F, 0});
        fixture_run(&at, "clean smooth");
        assert_true(largest_miss(&at, bounce) < 0.002);
        assert_contains(pt_buffer_text(&at.printed), "1 spike:");
        fixture_close(&at);
    }
}

TEST(a_range_joins_its_surroundings_and_other_joints_stay)
{
    fixture at;
    clean_open(&at, &(capture_style){.seconds = 1.5F, .fps = 60, .noise = 0.3F});
    motion_trace before = clean_trace(&at, 60);
    const float *head = clean_curve(&at, "Head", PT_ROTATION)->values;
    fixture_run(&at, "clean smooth 0.5:1 joints=LeftShoulder,LeftUpperLeg");
    motion_trace after = clean_trace(&at, 60);
    assert_true(trace_distance(&before, &after, 0, 30) < 1e-5F);
    assert_true(trace_distance(&before, &after, 60, 90) < 1e-5F);
    assert_near(trace_distance(&before, &after, 31, 59), 0.011, 0.009);
    assert_ptr_equal(clean_curve(&at, "Head", PT_ROTATION)->values, head);
    trace_release(&before);
    trace_release(&after);
    fixture_close(&at);
}

TEST(the_signs_of_rotations_do_not_matter)
{
    motion_trace traces[2];
    for (int flips = 0; flips < 2; flips++) {
        fixture at;
        clean_open(&at, &(capture_style){.seconds = 0.5F, .fps = 60, .noise = 0.3F});
        const pt_curve *curves = pt_editor_action(&at.editor)->curves;
        for (int i = 0; flips && i < pt_count(curves); i++) {
            float *values = pt_block_edit(curves[i].values);
            for (int number = 0; curves[i].width == 4 && number < pt_count(values); number++) {
                values[number] *= number / 4 % 3 == 1 ? -1 : 1;
            }
        }
        fixture_run(&at, "clean smooth");
        traces[flips] = clean_trace(&at, 60);
        fixture_close(&at);
    }
    assert_true(trace_distance(&traces[0], &traces[1], 0, 30) < 1e-4F);
    trace_release(&traces[0]);
    trace_release(&traces[1]);
}

TEST(a_tpose_on_the_first_frame_does_not_spread)
{
    fixture at;
    clean_open(&at, &(capture_style){.seconds = 0.5F, .fps = 120});
    fixture_run(&at, "time 0\nreset\nrotate Hips x 90\nkey 0\nclean smooth");
    motion_trace before = clean_trace(&at, 120);
    fixture_run(&at, "undo\ntime 0\nreset\nkey 0\nclean smooth");
    motion_trace after = clean_trace(&at, 120);
    assert_true(trace_distance(&before, &after, 1, 60) < 1e-5F);
    trace_release(&before);
    trace_release(&after);
    fixture_close(&at);
}

TEST(a_loop_stays_a_loop)
{
    fixture at;
    clean_open(&at, &(capture_style){.seconds = 1.5F, .fps = 60, .noise = 0.3F, .sway = 2});
    fixture_run(&at, "clean loop\nclean smooth");
    motion_trace trace = clean_trace(&at, 60);
    assert_true(trace_seam_roughness(&trace) <= 1);
    trace_release(&trace);
    fixture_close(&at);
}

TEST(weights_stay_between_their_extremes)
{
    fixture at;
    rng random = {3};
    clean_open(&at, NULL);
    for (int frame = 0; frame <= 60; frame++) {
        const float noisy = pt_clampf((float)(frame - 25) / 5 + rng_between(&random, -0.05F, 0.05F), 0, 1);
        clean_set_key(&at, "Head", PT_MORPH_WEIGHTS, (float)frame / 60,
                      (const float[]){noisy, 0.5F + 0.05F * (float)(frame % 2)});
    }
    fixture_run(&at, "clean smooth");
    const pt_curve *curve = clean_curve(&at, "Head", PT_MORPH_WEIGHTS);
    for (int key = 0; key <= 60; key++) {
        assert_near(pt_curve_value(curve, key)[0], 0.5, 0.5);
    }
    assert_near(pt_curve_value(curve, 30)[1], pt_curve_value(curve, 31)[1], 0.002);
    fixture_close(&at);
}

TEST(poses_that_were_keyed_by_hand_stay)
{
    fixture at;
    clean_open(&at, NULL);
    for (int key = 0; key < 8; key++) {
        fixture_run(&at, "rotate Head y %d\nkey %g", key % 2 ? 40 : -40, 0.25 * key);
    }
    const float *values = clean_curve(&at, "Head", PT_ROTATION)->values;
    fixture_run(&at, "clean smooth");
    assert_ptr_equal(clean_curve(&at, "Head", PT_ROTATION)->values, values);
    assert_contains(pt_buffer_text(&at.printed), "Smoothed 0 curves");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jitter_goes_at_any_rate_and_spacing_with_no_lag_and_no_loss),
        cmocka_unit_test(a_bounce_keeps_its_tip_and_a_spike_goes),
        cmocka_unit_test(a_range_joins_its_surroundings_and_other_joints_stay),
        cmocka_unit_test(the_signs_of_rotations_do_not_matter),
        cmocka_unit_test(a_tpose_on_the_first_frame_does_not_spread),
        cmocka_unit_test(a_loop_stays_a_loop),
        cmocka_unit_test(weights_stay_between_their_extremes),
        cmocka_unit_test(poses_that_were_keyed_by_hand_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
