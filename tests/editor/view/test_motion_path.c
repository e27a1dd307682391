/* The motion path, and dragging its keys. */
#include "editor/view/motion_path.h"
#include "support/rigs.h"

static const char REACH[] = "action new reach\nselect RightHand\n"
                            "ik . -0.3 1 0.2 chain=limb\nkey 0\n"
                            "ik . -0.4 1.4 0.3 chain=limb\nkey 0.5\n"
                            "ik . -0.3 1.7 0.1 chain=limb\nkey 1.03\n"
                            "ik . -0.5 1.3 0 chain=limb\nkey 3\ntime 0.8";

static const char TOSS[] = "action new toss\nkey 0\nkey 1\nobject add ball\nmode object\n"
                           "object move 0 1 0\nkey object 0\nobject move 0 2 1\nkey object 0.6\n"
                           "object move 0 1 2\nkey object 1\ntime 0.2";

static void update(pt_motion_path *path, const fixture *made)
{
    pt_error error;
    assert_ok(pt_motion_path_update(path, &made->editor, &error));
}

static pt_vec3 hand_at(fixture *made, float time)
{
    const float playhead = made->editor.time;
    made->editor.time = time;
    const pt_vec3 hand = fixture_head(made, "RightHand");
    made->editor.time = playhead;
    return hand;
}

static pt_vec3 key_near(const pt_motion_path *path, float time)
{
    const int key = pt_motion_path_nearest_key(path, time);
    assert_true(key >= 0);
    assert_near(path->points[key].time, time, 1e-4);
    return path->points[key].position;
}

/* Returns the number of frames. */
static int check_follows_the_hand(fixture *made)
{
    pt_motion_path path = {0};
    update(&path, made);
    int frames = 0;
    for (int i = 0; i < path.count; i++) {
        assert_vec3_near(path.points[i].position, 1e-6, hand_at(made, path.points[i].time));
        frames += path.points[i].is_frame;
    }
    pt_motion_path_release(&path);
    return frames;
}

TEST(the_path_has_each_frame_of_its_window_where_the_joint_really_is)
{
    fixture made;
    fixture_open(&made);
    fixture_run(&made, "%s", REACH);
    assert_int_equal(check_follows_the_hand(&made), 46); /* 0 to 1.8 s at 25 a second */
    fixture_run(&made, "path window 0.2 5f\nconstrain . copy-location Head influence=0.5");
    assert_int_equal(check_follows_the_hand(&made), 11);
    fixture_run(&made, "action wave\ntime 1\npath window auto");
    assert_int_equal(check_follows_the_hand(&made), 31); /* a second at the clip's 30 */
    assert_contains(fixture_run_failing(&made, "path window 11"), "10 seconds");
    fixture_close(&made);
}

TEST(playing_evaluates_only_new_times_and_an_edit_shows_at_once)
{
    fixture made;
    pt_motion_path path = {0};
    fixture_open(&made);
    fixture_run(&made, "%s", REACH);
    update(&path, &made);
    assert_vec3_near(key_near(&path, 1.03F), 1e-3, (pt_vec3){-0.3F, 1.7F, 0.1F});
    fixture_run(&made, "orbit 10 0\ntime 0.84");
    update(&path, &made);
    assert_in_range(path.evaluations, 1, 5);

    fixture_run(&made, "ik . -0.2 1.2 0.3 chain=limb");
    update(&path, &made);
    assert_vec3_near(key_near(&path, 0.84F), 1e-3, (pt_vec3){-0.2F, 1.2F, 0.3F});
    assert_vec3_near(key_near(&path, 0.5F), 1e-3, (pt_vec3){-0.4F, 1.4F, 0.3F});
    pt_motion_path_release(&path);
    fixture_close(&made);
}

TEST(a_dragged_key_moves_alone_and_the_playhead_keeps_its_edits)
{
    fixture made;
    fixture_open(&made);
    fixture_run(&made, "%s\nrotate Head y 30", REACH);
    const pt_quat head = fixture_local(&made, "Head");
    fixture_run(&made, "path move 0.5 -0.2 1.3 0.35");
    assert_near(made.editor.time, 0.8, 1e-6);
    assert_near(pt_quat_angle_between(head, fixture_local(&made, "Head")), 0, 1e-6);
    assert_vec3_near(hand_at(&made, 0.5F), 1e-3, (pt_vec3){-0.2F, 1.3F, 0.35F});
    assert_vec3_near(hand_at(&made, 0), 1e-3, (pt_vec3){-0.3F, 1, 0.2F});
    assert_vec3_near(hand_at(&made, 1.03F), 1e-3, (pt_vec3){-0.3F, 1.7F, 0.1F});
    fixture_run(&made, "undo");
    assert_vec3_near(hand_at(&made, 0.5F), 1e-3, (pt_vec3){-0.4F, 1.4F, 0.3F});
    fixture_run(&made, "redo\ntime 0.5");
    assert_true(pt_quat_angle_between(head, fixture_local(&made, "Head")) > 0.5F);
    fixture_close(&made);
}

TEST(a_key_that_is_dragged_out_of_reach_and_back_keeps_its_pose)
{
    fixture made;
    fixture_open(&made);
    fixture_run(&made, "%s\ntime 0.5", REACH);
    const pt_vec3 elbow = fixture_head(&made, "RightLowerArm");
    fixture_run(&made, "time 0\npath nudge 0.5 z 0.5\npath nudge 0.5 z 0.5\npath nudge 0.5 z -1\ntime 0.5");
    assert_vec3_near(fixture_head(&made, "RightHand"), 1e-3, (pt_vec3){-0.4F, 1.4F, 0.3F});
    assert_vec3_near(fixture_head(&made, "RightLowerArm"), 2e-3, elbow);
    fixture_close(&made);
}

TEST(a_drag_in_a_dense_clip_fades_out_and_makes_no_spike)
{
    fixture made;
    fixture_open(&made);
    fixture_run(&made, "action wave\nselect RightHand");
    pt_vec3 before[3];
    static const float TIMES[] = {1, 1 + 1.0F / 30, 1.4F};
    for (int i = 0; i < 3; i++) {
        before[i] = hand_at(&made, TIMES[i]);
    }
    fixture_run(&made, "path nudge 30f z 0.1");
    assert_vec3_near(hand_at(&made, TIMES[0]), 1e-3, pt_vec3_add(before[0], (pt_vec3){0, 0, 0.1F}));
    assert_near(hand_at(&made, TIMES[1]).z - before[1].z, 0.1, 0.015);
    assert_vec3_near(hand_at(&made, TIMES[2]), 1e-5, before[2]);
    fixture_close(&made);
}

TEST(object_mode_traces_and_drags_the_object)
{
    fixture made;
    pt_motion_path path = {0};
    fixture_open(&made);
    fixture_run(&made, "%s\npath nudge 0.6 x 0.5", TOSS);
    update(&path, &made);
    assert_vec3_near(key_near(&path, 0.6F), 1e-5, (pt_vec3){0.5F, 2, 1});
    assert_vec3_near(key_near(&path, 1), 1e-5, (pt_vec3){0, 1, 2});
    assert_false(pt_object_has_edits(pt_editor_object(&made.editor)));
    fixture_run(&made, "print path");
    assert_contains(pt_buffer_text(&made.printed), "{\"time\":0.6,\"key\":true,\"position\":[0.5,2,1]}");
    pt_motion_path_release(&path);
    fixture_close(&made);
}

TEST(a_planted_foot_has_a_path_that_stands_still_and_cannot_be_dragged)
{
    fixture made;
    pt_motion_path path = {0};
    fixture_open(&made);
    fixture_run(&made,
                "key 0\nselect Hips\nnudge y -0.3\nkey 1\nplant LeftFoot 0:1\nselect LeftFoot\ntime 0");
    update(&path, &made);
    assert_true(path.count > 25);
    for (int i = 0; i < path.count; i++) {
        assert_vec3_near(path.points[i].position, 1e-3, fixture_head(&made, "LeftFoot"));
    }
    assert_contains(fixture_run_failing(&made, "path nudge 1 y 0.1"), "planted");
    pt_motion_path_release(&path);
    fixture_close(&made);
}

TEST(what_cannot_be_dragged_says_why)
{
    fixture made;
    fixture_open(&made);
    assert_contains(fixture_run_failing(&made, "path nudge 0 x 1"), "has no keys");
    fixture_run(&made, "%s", REACH);
    assert_contains(fixture_run_failing(&made, "path nudge 4 x 1"), "ends at 3.00 s");
    fixture_run(&made, "pin .");
    assert_contains(fixture_run_failing(&made, "path nudge 0.5 x 1"), "pinned");
    fixture_run(&made, "unpin\nmode object");
    assert_contains(fixture_run_failing(&made, "path nudge 0.5 x 1"), "key object");
    fixture_run(&made, "mode pose\nstrip add reach");
    assert_contains(fixture_run_failing(&made, "path nudge 0.5 x 1"), "strips");
    fixture_close(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_path_has_each_frame_of_its_window_where_the_joint_really_is),
        cmocka_unit_test(playing_evaluates_only_new_times_and_an_edit_shows_at_once),
        cmocka_unit_test(a_dragged_key_moves_alone_and_the_playhead_keeps_its_edits),
        cmocka_unit_test(a_key_that_is_dragged_out_of_reach_and_back_keeps_its_pose),
        cmocka_unit_test(a_drag_in_a_dense_clip_fades_out_and_makes_no_spike),
        cmocka_unit_test(object_mode_traces_and_drags_the_object),
        cmocka_unit_test(a_planted_foot_has_a_path_that_stands_still_and_cannot_be_dragged),
        cmocka_unit_test(what_cannot_be_dragged_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
