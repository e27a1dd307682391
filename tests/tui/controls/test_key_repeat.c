/* Counts and held keys, in a poser with no screen whose keys arrive at chosen times. */
#include "editor/view/free_view.h"
#include "support/rigs.h"
#include "tui/keyboard.h"
#include "tui/poser.h"

typedef struct session {
    fixture scene;
    pt_poser *poser;
    double time;
} session;

static void session_open(session *made)
{
    pt_error error;
    fixture_open(&made->scene);
    made->time = 100;
    assert_ok(pt_poser_create(&made->scene.editor, &(pt_poser_options){.ignores_config = true}, &made->poser,
                              &error));
}

static void session_close(session *made)
{
    pt_poser_destroy(made->poser);
    fixture_close(&made->scene);
}

static void wait_seconds(session *at, double seconds)
{
    at->time += seconds;
    pt_keyboard_wait(at->poser, at->time);
}

static void press_after(session *at, double seconds, pt_key key)
{
    wait_seconds(at, seconds);
    pt_keyboard_press(at->poser, key, at->time);
}

/* At the pace of an ordinary typist. */
static void type(session *at, const char *keys)
{
    for (; *keys; keys++) {
        press_after(at, 0.2, pt_key_from_ascii(*keys));
    }
}

static void run(session *at, const char *line)
{
    pt_runner_run(&at->poser->runner, line);
    assert_false(at->poser->message.is_error);
}

static void hold(session *at, pt_key key, double pause, double interval, int repeats)
{
    press_after(at, 2, key);
    for (int i = 0; i < repeats; i++) {
        press_after(at, i == 0 ? pause : interval, key);
    }
}

static float azimuth(const session *at)
{
    return pt_editor_view(&at->scene.editor).azimuth;
}

static float hand_height(session *at)
{
    return fixture_head(&at->scene, "RightHand").y;
}

static const char *active_joint(const session *at)
{
    return pt_editor_object(&at->scene.editor)->armature->bones[at->scene.editor.selection.joint].name;
}

/* Steps of a millimetre keep a long hold within the arm's reach. */
static void open_with_small_step(session *made)
{
    session_open(made);
    run(made, "nudge x 0.25");
    run(made, "step 0.001");
}

static int millimetres_since(session *at, float height)
{
    return (int)floor(1000 * (double)(hand_height(at) - height) + 0.5);
}

TEST(a_count_gives_the_pose_of_as_many_presses)
{
    session counted;
    session pressed;
    session_open(&counted);
    session_open(&pressed);
    type(&counted, "12q10W3e2v3z");
    type(&pressed, "qqqqqqqqqqqqWWWWWWWWWWeeevvzzz");
    const pt_skeleton *ours = fixture_skeleton(&counted.scene);
    const pt_skeleton *theirs = fixture_skeleton(&pressed.scene);
    for (int bone = 0; bone < pt_count(ours->armature->bones); bone++) {
        assert_true(pt_transform_equal(&ours->locals[bone], &theirs->locals[bone]));
    }
    assert_true(pt_object_has_edits(pt_editor_object(&counted.scene.editor)));
    session_close(&counted);
    session_close(&pressed);
}

TEST(a_counted_key_is_an_undo_step_of_its_own)
{
    session at;
    open_with_small_step(&at);
    const float start = hand_height(&at);
    type(&at, "w20ww");
    assert_int_equal(millimetres_since(&at, start), 22);
    type(&at, "u");
    assert_int_equal(millimetres_since(&at, start), 21);
    type(&at, "u");
    assert_int_equal(millimetres_since(&at, start), 1);
    type(&at, "2U");
    assert_int_equal(millimetres_since(&at, start), 22);
    type(&at, "2cu");
    assert_int_equal(pt_editor_object(&at.scene.editor)->joints[at.scene.editor.selection.joint].chain, 0);
    session_close(&at);
}

TEST(a_digit_still_changes_the_view)
{
    session at;
    session_open(&at);
    const float start = azimuth(&at);
    type(&at, "3");
    wait_seconds(&at, 0.9);
    assert_near(azimuth(&at), start, 0);
    wait_seconds(&at, 0.2);
    assert_near(azimuth(&at), 90, 0);
    type(&at, "1 ");
    assert_near(azimuth(&at), 0, 0);
    assert_false(at.poser->playback.playing);
    press_after(&at, 0.2, PT_KEY_ALT | '3');
    assert_near(azimuth(&at), 90, 0);
    type(&at, "1i");
    assert_near(azimuth(&at), 0, 0);
    assert_true(pt_editor_target(&at.scene.editor, at.scene.editor.selection.joint).pin.has_position);
    type(&at, "0");
    assert_near(azimuth(&at), start, 0);
    session_close(&at);
}

TEST(a_longer_count_waits_until_a_key_or_escape)
{
    session at;
    open_with_small_step(&at);
    const float start = hand_height(&at);
    const float view = azimuth(&at);
    type(&at, "13");
    wait_seconds(&at, 60);
    type(&at, "w");
    assert_int_equal(millimetres_since(&at, start), 13);
    type(&at, "3\033");
    wait_seconds(&at, 2);
    type(&at, "w31\033w");
    assert_int_equal(millimetres_since(&at, start), 15);
    type(&at, "12a");
    assert_near(at.scene.editor.time, 0.5, 0);
    assert_contains(at.poser->message.text, "12 is ignored");
    assert_near(azimuth(&at), view, 0);
    type(&at, "12345");
    assert_int_equal(at.poser->key_repeat.count, 123);
    session_close(&at);
}

TEST(counts_select_orbit_and_stop_at_an_error)
{
    session at;
    session_open(&at);
    const float view = azimuth(&at);
    type(&at, "3\r");
    assert_string_equal(active_joint(&at), "Hips");
    type(&at, "2\b2{");
    assert_string_equal(active_joint(&at), "LeftUpperArm");
    type(&at, "99{");
    assert_contains(at.poser->message.text, "has no parent");
    type(&at, "2h");
    assert_near(azimuth(&at), view + 30, 1e-4);
    session_close(&at);
}

TEST(the_arrows_orbit_after_a_nudge_and_under_a_latch)
{
    session at;
    session_open(&at);
    type(&at, "q");
    const pt_vec3 hand = fixture_head(&at.scene, "RightHand");
    const float view = azimuth(&at);
    press_after(&at, 0.2, PT_KEY_LEFT);
    run(&at, "latch x");
    press_after(&at, 0.2, PT_KEY_LEFT);
    assert_near(azimuth(&at), view + 30, 1e-4);
    assert_vec3_near(fixture_head(&at.scene, "RightHand"), 0, hand);
    session_close(&at);
}

TEST(a_users_bindings_take_counts_and_the_prompt_takes_digits)
{
    session at;
    open_with_small_step(&at);
    const float start = hand_height(&at);
    type(&at, ":bind 4 nudge y 0.01\r");
    type(&at, "4 ");
    assert_int_equal(millimetres_since(&at, start), 10);
    type(&at, ":bind n nudge y -0.002\r3n");
    assert_int_equal(millimetres_since(&at, start), 4);
    type(&at, ":keyboard counts=off\r44");
    assert_int_equal(millimetres_since(&at, start), 24);
    session_close(&at);
}

/* The pauses and intervals are the defaults of X, GNOME, Windows and macOS. */
TEST(a_held_key_speeds_up_and_is_one_undo_step)
{
    static const double KEYBOARDS[][2] = {{0.66, 0.04}, {0.5, 0.03}, {0.25, 0.033}, {0.5, 0.083}};
    for (int i = 0; i < PT_COUNT_OF(KEYBOARDS); i++) {
        session at;
        open_with_small_step(&at);
        const float start = hand_height(&at);
        hold(&at, 'w', KEYBOARDS[i][0], KEYBOARDS[i][1], 5);
        assert_int_equal(millimetres_since(&at, start), 6);
        hold(&at, 'w', KEYBOARDS[i][0], KEYBOARDS[i][1], (int)(1.8 / KEYBOARDS[i][1]));
        const float held = hand_height(&at);
        press_after(&at, KEYBOARDS[i][1], 'w');
        assert_int_equal(millimetres_since(&at, held), 4);
        press_after(&at, 0.3, 'w');
        assert_int_equal(millimetres_since(&at, held), 5);
        type(&at, "u");
        assert_int_equal(millimetres_since(&at, start), 6);
        session_close(&at);
    }
}

TEST(only_steps_speed_up_and_only_if_wanted)
{
    session at;
    open_with_small_step(&at);
    const float start = hand_height(&at);
    hold(&at, PT_KEY_ENTER, 0.5, 0.04, 41);
    assert_string_equal(active_joint(&at), "RightHand");
    run(&at, "keyboard acceleration=off");
    hold(&at, 'w', 0.5, 0.04, 40);
    assert_int_equal(millimetres_since(&at, start), 41);
    session_close(&at);
}

PROPERTY_TEST(taps_and_bursts_stay_exact)
{
    static const float GAPS[][2] = {
        {0, 0},         /* one write */
        {0, 0.012F},    /* a script */
        {0.02F, 0.09F}, /* a script over a slow line, at the pace of auto-repeat */
        {0.1F, 0.2F},   /* quick taps */
        {0.15F, 1.5F},  /* slow taps */
    };
    rng random = {1};
    for (int i = 0; i < PT_COUNT_OF(GAPS); i++) {
        pt_key_hold hold = {0};
        double time = 0;
        for (int burst = 0; burst < 10; burst++) {
            time += (double)rng_between(&random, 0.2F, 3);
            for (int press = 0; press < 100; press++) {
                time += (double)rng_between(&random, GAPS[i][0], GAPS[i][1]);
                assert_int_equal(pt_key_hold_press(&hold, 'q', time), 1);
            }
        }
    }
}

TEST(a_burst_that_stalls_after_its_first_key_stays_exact)
{
    pt_key_hold hold = {0};
    assert_int_equal(pt_key_hold_press(&hold, 'q', 0), 1);
    for (int packet = 0; packet < 50; packet++) {
        for (int press = 0; press < 10; press++) {
            assert_int_equal(pt_key_hold_press(&hold, 'q', 0.4 + 0.06 * packet), 1);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_count_gives_the_pose_of_as_many_presses),
        cmocka_unit_test(a_counted_key_is_an_undo_step_of_its_own),
        cmocka_unit_test(a_digit_still_changes_the_view),
        cmocka_unit_test(a_longer_count_waits_until_a_key_or_escape),
        cmocka_unit_test(counts_select_orbit_and_stop_at_an_error),
        cmocka_unit_test(the_arrows_orbit_after_a_nudge_and_under_a_latch),
        cmocka_unit_test(a_users_bindings_take_counts_and_the_prompt_takes_digits),
        cmocka_unit_test(a_held_key_speeds_up_and_is_one_undo_step),
        cmocka_unit_test(only_steps_speed_up_and_only_if_wanted),
        cmocka_unit_test(taps_and_bursts_stay_exact),
        cmocka_unit_test(a_burst_that_stalls_after_its_first_key_stays_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
