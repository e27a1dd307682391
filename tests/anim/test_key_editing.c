/* Editing keys and actions, by how far the head is turned at each moment. */
#include "support/rigs.h"

/* Degrees about Y from rest. */
static double turn_at(fixture *at, double time)
{
    fixture_run(at, "time %.9g", time);
    const pt_vec3 front = pt_quat_rotate(fixture_local(at, "Head"), (pt_vec3){0, 0, 1});
    return pt_degrees(atan2((double)front.x, (double)front.z));
}

/* Keys at 0, 1 and 2 seconds, turned 0, 90 and 120 degrees. */
static void open_turning(fixture *at)
{
    fixture_open(at);
    fixture_run(at, "key 0\nrotate Head y 90\nkey 1\nrotate Head y 30\nkey 2");
}

static void check_turn(const char *script, double time, double degrees)
{
    fixture at;
    open_turning(&at);
    fixture_run(&at, "%s", script);
    assert_near(turn_at(&at, time), degrees, 0.02);
    fixture_close(&at);
}

TEST(each_interpolation_has_its_known_value)
{
    check_turn("", 0.25, 22.5);
    check_turn("interpolate step 0", 0.99, 0);
    check_turn("interpolate step 0", 1.5, 105);
    check_turn("interpolate ease 0:2", 0.25, 90 * 0.15625);
    check_turn("interpolate nlerp 0", 0.25, pt_degrees(2 * atan2(0.25 * sqrt(0.5), 0.75 + 0.25 * sqrt(0.5))));
    check_turn("interpolate ease 0\nkey move 0.5 0:2", 0.75, 90 * 0.15625);
}

TEST(smooth_keeps_its_speed_through_a_key_and_never_overshoots)
{
    fixture at;
    open_turning(&at);
    fixture_run(&at, "key 3\ninterpolate smooth 0:3");
    assert_near(turn_at(&at, 1), 90, 1e-3);
    const double speed_before = (90 - turn_at(&at, 0.995)) / 0.005;
    assert_true(speed_before > 20);
    assert_near((turn_at(&at, 1.005) - 90) / 0.005, speed_before, 1.5);
    assert_near(turn_at(&at, 2.4), 120, 1e-3);
    fixture_close(&at);
}

TEST(keys_are_deleted_moved_copied_and_retimed)
{
    check_turn("key delete 1", 1, 60);
    check_turn("key delete 1 joints=LeftUpperLeg", 1, 90);
    check_turn("time 1\nkey move 0.5", 0.75, 45);
    check_turn("key copy 0\nkey paste 3", 2.5, 60);
    check_turn("key copy 0.5:1\nkey paste 1.75", 2, 67.5);
    check_turn("retime 0:1 2", 2.5, 105);
    check_turn("retime 0.5:1.5 2", 1, 67.5);
    check_turn("action trim 0.5:1.5", 0, 45);
    check_turn("action trim 0.5:1.5", 9, 105);
    check_turn("key delete 0\nkey move -0.5 0:3", 1, 105);
    check_turn("key delete 1 only=Neck", 1, 90);
    check_turn("key delete 1 only=Neck,Head", 1, 60);
    check_turn("interpolate step 0\nbake stepped", 0.99, 0);
    check_turn("action rename copy\naction wave\naction copy", 1, 90);
    check_turn("action copy twin\nkey delete 1\naction Action", 1, 90);
}

TEST(edits_that_would_lose_a_key_or_find_none_are_refused)
{
    fixture at;
    open_turning(&at);
    assert_contains(fixture_run_failing(&at, "key move 1 1"), "in the way");
    assert_contains(fixture_run_failing(&at, "key move -0.5 0"), "in the way");
    assert_contains(fixture_run_failing(&at, "key delete 0.5"), "no key");
    assert_contains(fixture_run_failing(&at, "key paste"), "nothing has been copied");
    assert_contains(fixture_run_failing(&at, "retime 1 2"), "FROM:TO");
    assert_contains(fixture_run_failing(&at, "key joints=Haed"), "did you mean");
    assert_contains(fixture_run_failing(&at, "action rename wave"), "already");
    assert_contains(fixture_run_failing(&at, "correct"), "first change the pose");
    fixture_run(&at, "strip add Action");
    assert_contains(fixture_run_failing(&at, "key"), "bake");
    assert_contains(fixture_run_failing(&at, "action delete Action"), "strip 1 of \"Mix\"");
    assert_contains(fixture_run_failing(&at, "strip add Mix"), "bake");
    assert_contains(fixture_run_failing(&at, "strip set speed=0"), "above 0");
    assert_contains(fixture_run_failing(&at, "strip delete 2"), "from 1 to 1");
    fixture_close(&at);
}

TEST(a_cubic_curve_keeps_its_shape_when_it_is_retimed_and_trimmed)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open tests/io/document/version4-actions.posetty\nunpin\nretime 0:2 4\ntime 2");
    assert_near(fixture_head(&at, "base").x, 0.25, 1e-6);
    fixture_run(&at, "action trim 1:3\ntime 1");
    assert_near(fixture_head(&at, "base").x, 0.25, 1e-6);
    fixture_close(&at);
}

TEST(trimming_keeps_the_shape_of_eased_and_smooth_motion)
{
    for (int smooth = 0; smooth < 2; smooth++) {
        fixture at;
        open_turning(&at);
        fixture_run(&at, "interpolate %s 0:2", smooth ? "smooth" : "ease");
        const double before[] = {turn_at(&at, 0.75), turn_at(&at, 1.25)};
        fixture_run(&at, "action trim 0.5:1.5");
        assert_near(turn_at(&at, 0.25), before[0], smooth ? 0.01 : 1.5);
        assert_near(turn_at(&at, 0.75), before[1], smooth ? 0.01 : 1.5);
        fixture_close(&at);
    }
}

TEST(a_scale_does_not_leak_from_a_paste_or_outlast_a_stored_pose)
{
    fixture at;
    open_turning(&at);
    const pt_vec3 hand = fixture_head(&at, "LeftHand");
    fixture_run(
        &at,
        "pose store plain\naction new big\nlocal LeftLowerArm scale y 2\nkey\nkey copy\npose apply plain");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-5, hand);
    fixture_run(&at, "action Action\nkey paste 2\ntime 1");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-5, hand);
    fixture_run(&at, "time 2");
    assert_true(fixture_head(&at, "LeftHand").x > hand.x + 0.2F);
    fixture_run(&at, "strip add Action speed=0.001\naction Action");
    assert_contains(fixture_run_failing(&at, "key 5000"), "too long");
    fixture_close(&at);
}

TEST(keying_some_joints_leaves_the_others_unkeyed)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 foot = fixture_head(&at, "LeftFoot");
    fixture_run(&at, "rotate Head y 40\nrotate LeftUpperLeg x 40\nkey joints=Neck");
    assert_int_equal(pt_count(at.editor.document->actions[1].curves), 5);
    assert_true(pt_vec3_distance(fixture_head(&at, "LeftFoot"), foot) > 0.3F);
    assert_near(turn_at(&at, 1), 40, 1e-3);
    assert_vec3_near(fixture_head(&at, "LeftFoot"), 1e-6, foot);
    fixture_close(&at);
}

TEST(auto_key_keys_each_edit_in_its_own_undo_step_and_keeps_the_drag)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 hand = fixture_head(&at, "RightHand");
    fixture_run(&at, "autokey on\nnudge x -1\nnudge x 1.1\ntime 1\nrotate Head y 50");
    assert_near(turn_at(&at, 0.5), 25, 1e-3);
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-4, pt_vec3_add(hand, (pt_vec3){0.1F, 0, 0}));
    fixture_run(&at, "undo");
    assert_near(turn_at(&at, 1), 0, 1e-3);
    fixture_close(&at);
}

TEST(a_correction_eases_in_and_out_over_the_clips_own_motion)
{
    fixture at;
    open_turning(&at);
    fixture_run(&at, "bake dense\ntime 0.6\nrotate Head y 20\ncorrect 0.6:1 ease=0.4");
    static const double EXPECTED[][2] = {{0.1, 9},       {0.2, 18},      {0.4, 36 + 10}, {0.6, 54 + 20},
                                         {0.8, 72 + 20}, {1.2, 96 + 10}, {1.6, 108}};
    for (int i = 0; i < PT_COUNT_OF(EXPECTED); i++) {
        assert_near(turn_at(&at, EXPECTED[i][0]), EXPECTED[i][1], 0.02);
    }
    fixture_close(&at);
}

TEST(strips_have_their_known_values)
{
    check_turn("strip add Action start=1 speed=2", 1.25, 45);
    check_turn("strip add Action start=1", 0.5, 0);
    check_turn("strip add Action repeat=2", 2.5, 45);
    check_turn("strip add Action repeat=2", 9, 120);
    check_turn("strip add Action reverse=on", 0.5, 105);
    check_turn("strip add Action influence=0.5", 1, 45);
    check_turn("strip add Action in=2", 1, 45);
    check_turn("strip add Action out=1", 1.75, 112.5 / 4);
    check_turn("strip add Action joints=LeftHand,RightHand", 1, 0);
    check_turn("strip add Action\nstrip add Action start=0.5", 1, 45);
    check_turn("strip add Action track=2\nstrip add Action start=0.5 track=1", 1, 90);
    check_turn("strip add Action\nstrip add Action start=0.5 blend=combine influence=0.5", 1, 90 + 22.5);
    check_turn("strip add Action\nstrip add Action speed=4", 1.5, 105);
    check_turn("strip add Action\nstrip add Action speed=4 hold=on", 1.5, 120);
    check_turn("strip add Action\nstrip move 1\nbake flat", 1.52, 46.8);
}

TEST(a_strip_follows_its_action_through_edits_and_a_new_name)
{
    check_turn(
        "strip add Action\naction Action\naction rename nod\nkey delete 1\naction delete wave\naction Mix", 1,
        60);
}

TEST(a_masked_strip_moves_its_limb_and_leaves_the_rest_to_the_one_below)
{
    fixture at;
    open_turning(&at);
    fixture_run(&at, "action wave\ntime 0.7");
    const pt_quat waving = fixture_local(&at, "RightLowerArm");
    fixture_run(&at, "strip add Action\nstrip add wave joints=RightShoulder");
    assert_near(turn_at(&at, 0.7), 63, 1e-3);
    assert_near(pt_quat_angle_between(fixture_local(&at, "RightLowerArm"), waving), 0, 1e-6);
    fixture_close(&at);
}

TEST(a_stored_pose_applies_at_any_strength_and_in_part)
{
    static const char *const STRENGTHS[] = {"", "0.5", "1.5", "-1", "1 joints=LeftHand"};
    static const double TURNS[] = {60, 30, 90, -60, 0};
    for (int i = 0; i < PT_COUNT_OF(TURNS); i++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "rotate Head y 60\npose store aside joints=Neck\nreset\nrotate LeftUpperLeg x 40");
        const pt_vec3 foot = fixture_head(&at, "LeftFoot");
        fixture_run(&at, "pose apply aside %s\nkey", STRENGTHS[i]);
        assert_near(turn_at(&at, 0), TURNS[i], 1e-2);
        assert_vec3_near(fixture_head(&at, "LeftFoot"), 1e-6, foot);
        fixture_close(&at);
    }
}

TEST(poses_are_shared_between_documents)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "pose import tests/io/document/version4-actions.posetty\nprint poses");
    assert_string_equal(pt_buffer_text(&at.printed), "{\"poses\":[\"bent\"]}\n");
    assert_contains(fixture_run_failing(&at, "pose apply bent"), "names no bone");
    fixture_run(&at, "pose delete bent");
    assert_contains(fixture_run_failing(&at, "pose apply bent"), "no pose is called");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_interpolation_has_its_known_value),
        cmocka_unit_test(smooth_keeps_its_speed_through_a_key_and_never_overshoots),
        cmocka_unit_test(keys_are_deleted_moved_copied_and_retimed),
        cmocka_unit_test(edits_that_would_lose_a_key_or_find_none_are_refused),
        cmocka_unit_test(a_cubic_curve_keeps_its_shape_when_it_is_retimed_and_trimmed),
        cmocka_unit_test(trimming_keeps_the_shape_of_eased_and_smooth_motion),
        cmocka_unit_test(a_scale_does_not_leak_from_a_paste_or_outlast_a_stored_pose),
        cmocka_unit_test(keying_some_joints_leaves_the_others_unkeyed),
        cmocka_unit_test(auto_key_keys_each_edit_in_its_own_undo_step_and_keeps_the_drag),
        cmocka_unit_test(a_correction_eases_in_and_out_over_the_clips_own_motion),
        cmocka_unit_test(strips_have_their_known_values),
        cmocka_unit_test(a_strip_follows_its_action_through_edits_and_a_new_name),
        cmocka_unit_test(a_masked_strip_moves_its_limb_and_leaves_the_rest_to_the_one_below),
        cmocka_unit_test(a_stored_pose_applies_at_any_strength_and_in_part),
        cmocka_unit_test(poses_are_shared_between_documents),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
