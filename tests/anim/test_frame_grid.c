/* Numbered frames at a clip's own rate. */
#include "anim/curve_edit.h"
#include "editor/seeking.h"
#include "support/rigs.h"

/* Makes a current action with one curve, as a file would give it. */
static void open_clip(fixture *at, const float *times, int count, float stated_rate)
{
    fixture_open(at);
    fixture_run(at, "action new clip");
    pt_action *action = pt_document_edit_action(&at->editor.document, pt_editor_object(&at->editor)->action);
    const pt_bone *bones = pt_editor_object(&at->editor)->armature->bones;
    pt_curve *curve = pt_curves_append(&action->curves, pt_bone_path(bones[1].name, PT_TRANSLATION), 3);
    for (int key = 0; key < count; key++) {
        assert_true(pt_curve_set_key(curve, times[key], (const float[]){(float)key, 0, 0}));
    }
    action->fps = stated_rate;
}

static void check_steps(double rate, double start, double rounding, bool is_stated)
{
    enum { KEYS = 150 };
    float times[KEYS];
    for (int key = 0; key < KEYS; key++) {
        const double time = start + key / rate;
        times[key] = (float)(rounding > 0 ? floor(time / rounding + 0.5) * rounding : time);
    }
    fixture at;
    open_clip(&at, times, KEYS, is_stated ? (float)rate : 0);
    assert_near(pt_editor_frame_grid(&at.editor).rate, rate, rounding > 0 ? 0.01 : 0.002);
    fixture_run(&at, "time %.9g", (double)times[0]);
    for (int key = 1; key < KEYS; key++) {
        fixture_run(&at, "next frame");
        assert_near(at.editor.time, times[key], 0);
    }
    for (int key = KEYS - 2; key >= 0; key--) {
        fixture_run(&at, "previous frame");
        assert_near(at.editor.time, times[key], 0);
    }
    const int first_frame = (int)floor(start * rate + 1e-6);
    fixture_run(&at, "time %df", first_frame + 100);
    assert_near(at.editor.time, times[100], 0);
    fixture_close(&at);
}

TEST(stepping_lands_on_each_key_of_a_clip)
{
    const double rates[] = {120, 30, 30000.0 / 1001, 24};
    for (int i = 0; i < PT_COUNT_OF(rates); i++) {
        check_steps(rates[i], 0, 0, true);
        check_steps(rates[i], 0, 0, false);
        check_steps(rates[i], 1 / rates[i], 0, false);
        check_steps(rates[i], 7.4 / rates[i], 0, false);
        check_steps(rates[i], 14000 / rates[i], 0, true);
    }
    check_steps(30, 0, 0.001, false);
}

TEST(sparse_keys_from_a_file_have_the_rate_that_they_lie_on)
{
    fixture at;
    open_clip(&at, (const float[]){1 / 24.0F, 11 / 24.0F, 19 / 24.0F}, 3, 0);
    assert_near(pt_editor_frame_grid(&at.editor).rate, 24, 0);
    fixture_close(&at);
    open_clip(&at, (const float[]){0, 7 / 30.0F, 29 / 30.0F}, 3, 0);
    assert_near(pt_editor_frame_grid(&at.editor).rate, 30, 0);
    fixture_close(&at);
}

TEST(stepping_stops_at_a_key_between_two_frames)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "key 0\nkey 0.5\nkey 1\ntime 12f\nnext frame");
    assert_near(at.editor.time, 0.5, 0);
    fixture_run(&at, "next frame");
    assert_near(at.editor.time, 0.52, 1e-6);
    fixture_run(&at, "previous frame\nprevious frame");
    assert_near(at.editor.time, 0.48, 1e-6);
    fixture_run(&at, "time 0");
    assert_contains(fixture_run_failing(&at, "previous frame"), "no earlier frame");
    fixture_close(&at);
}

TEST(stepping_follows_keys_that_leave_the_frames_midway)
{
    const float times[] = {0, 0.1F, 0.2F, 0.28F, 0.38F, 0.48F, 0.58F};
    fixture at;
    open_clip(&at, times, PT_COUNT_OF(times), 10);
    for (int key = 1; key < PT_COUNT_OF(times); key++) {
        fixture_run(&at, "next frame");
        assert_near(at.editor.time, times[key], 0);
    }
    fixture_run(&at, "action rate 4\ntime 0\nnext frame");
    assert_near(at.editor.time, 0.25, 0);
    fixture_close(&at);
}

TEST(the_user_sets_the_rate_and_gives_times_in_frames)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "key 0\naction rate 24\nkey 12f\nkey 24f\nkey move -6f 12f\nretime 6f:24f 6f");
    const float *times = pt_editor_action(&at.editor)->curves[0].times;
    assert_int_equal(pt_count(times), 3);
    assert_near(times[1], 0.25, 1e-6);
    assert_near(times[2], 0.5, 1e-6);
    assert_contains(fixture_run_failing(&at, "action rate 0"), "from 1 to 1000");
    assert_contains(fixture_run_failing(&at, "time -1f"), "not a time");
    assert_contains(fixture_run_failing(&at, "key delete 3f:x"), "neither a time");
    fixture_run_failing(&at, "time f");
    fixture_run(&at, "action rate auto");
    assert_near(pt_editor_frame_grid(&at.editor).rate, 25, 0);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stepping_lands_on_each_key_of_a_clip),
        cmocka_unit_test(sparse_keys_from_a_file_have_the_rate_that_they_lie_on),
        cmocka_unit_test(stepping_stops_at_a_key_between_two_frames),
        cmocka_unit_test(stepping_follows_keys_that_leave_the_frames_midway),
        cmocka_unit_test(the_user_sets_the_rate_and_gives_times_in_frames),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
