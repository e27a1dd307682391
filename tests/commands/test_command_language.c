/* The command language, undo, and keyframes. */
#include <cjson/cJSON.h>
#include <stdlib.h>
#include <string.h>

#include "commands/completion.h"
#include "support/rigs.h"

TEST(words_keep_quotes_escapes_and_comments_apart)
{
    pt_words words;
    pt_error error;
    assert_ok(pt_words_split(" a \"b \\\"c\\\\\" #d k=\"v w\" \"x=y\" # gone", &words, &error));
    static const char *const WANTED[] = {"a", "b \"c\\", "#d", "k=v w", "x=y"};
    assert_int_equal(words.count, PT_COUNT_OF(WANTED));
    for (int i = 0; i < words.count; i++) {
        assert_string_equal(words.list[i].text, WANTED[i]);
        assert_int_equal(words.list[i].name_length, i == 3);
    }
    pt_words_release(&words);
    assert_int_equal(pt_words_split("select \"open", &words, &error), PT_BAD_INPUT);
    pt_words_release(&words);
}

TEST(bad_commands_are_refused_and_change_nothing)
{
    static const char *const CASES[][2] = {
        {"ik Head nan 0 0", "not a finite number"},
        {"ik Head 0 1e99 0", "not a finite number"},
        {"nudge x inf", "not a finite number"},
        {"nudge w 1", "x|y|z"},
        {"ik Head 0 1 0 solver=fabrik", "auto|ccd|transpose|pinv|dls|newton"},
        {"ik Head 0 1 0 chain=0", "from 1"},
        {"ik Head 0 1 0 chain=LeftFoot", "is not above"},
        {"ik Head 0 1 0 rotation=0,0,0,0", "a rotation is"},
        {"ik Head 0 1 0 turn=1,2", "X,Y,Z in degrees"},
        {"ik Head 0 1 0 speed=1", "\"speed\" is not an option"},
        {"rotate Nobody x 1", "Nobody"},
        {"pole LeftHand 1 2", "usage: pole"},
        {"pole Hips 1 2 3", "no elbow"},
        {"hinge Head range=10:-10", "MIN:MAX"},
        {"limit Head bend=10:20", "include 0"},
        {"stiffness Head 2", "0 to 1"},
        {"time -1", "from 0"},
        {"action 7", "7"},
        {"action new wave", "already"},
        {"print", "joints|ik"},
        {"print ik", "nothing has been solved"},
        {"step 0", "a step is"},
        {"undo", "nothing to undo"},
    };
    fixture at;
    fixture_open(&at);
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        assert_contains(fixture_run_failing(&at, CASES[i][0]), CASES[i][1]);
    }
    fixture_close(&at);
}

TEST(rotate_turns_about_a_world_axis_through_the_head)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 shoulder = fixture_head(&at, "LeftUpperArm");
    const pt_vec3 arm = pt_vec3_sub(fixture_head(&at, "LeftHand"), shoulder);
    fixture_run(&at, "rotate LeftUpperArm z 90");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-5,
                     pt_vec3_add(shoulder, (pt_vec3){-arm.y, arm.x, arm.z}));
    fixture_run(&at, "reset\nlimit LeftUpperArm swing=30\nrotate LeftUpperArm z 90");
    assert_near(fixture_head(&at, "LeftHand").y - shoulder.y, pt_vec3_length(arm) / 2, 5e-3);
    fixture_run(&at, "freeze LeftUpperArm");
    assert_contains(fixture_run_failing(&at, "rotate LeftUpperArm z 1"), "frozen");
    fixture_close(&at);
}

TEST(ik_turns_what_the_contract_says)
{
    fixture at;
    fixture_open(&at);
    const pt_quat hips = fixture_local(&at, "Hips");
    const pt_vec3 head = fixture_head(&at, "Head");
    fixture_run(&at, "ik LeftHand 0.3 1.2 0.3");
    assert_vec3_near(fixture_head(&at, "Head"), 0, head);
    fixture_run(&at, "ik LeftHand 0.2 1.2 0.75");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-4, (pt_vec3){0.2F, 1.2F, 0.75F});
    assert_near(pt_quat_angle_between(fixture_local(&at, "Hips"), hips), 0, 0);
    fixture_run(&at, "ik Spine 1 1 0");
    assert_true(pt_quat_angle_between(fixture_local(&at, "Hips"), hips) > 1);
    fixture_run(&at, "ik Hips 1 2 3");
    assert_vec3_near(fixture_head(&at, "Hips"), 1e-6, (pt_vec3){1, 2, 3});
    fixture_close(&at);
}

TEST(every_edit_is_undone_and_redone)
{
    static const char *const EDITS[] = {
        "nudge y 0.1",
        "key",
        "time 1\nrotate Head x 9",
        "pin LeftFoot",
        "ik Hips 0 0.8 0",
        "hinge RightLowerArm range=40:90",
        "pole LeftFoot 2 0 0",
        "key 2",
        "action wave",
        "look Head 1 1 1",
        "reset",
    };
    fixture at;
    fixture_open(&at);
    char *seen[PT_COUNT_OF(EDITS) + 1];
    for (int i = 0; i <= PT_COUNT_OF(EDITS); i++) {
        fixture_run(&at, "%s\nselect RightHand\norbit 5 5\nprint joints", i > 0 ? EDITS[i - 1] : "");
        seen[i] = strdup(pt_buffer_text(&at.printed));
    }
    assert_int_equal(pt_count(at.editor.history.past), PT_COUNT_OF(EDITS));
    for (int i = PT_COUNT_OF(EDITS) - 1; i >= 0; i--) {
        fixture_run(&at, "undo\nprint joints");
        assert_string_equal(pt_buffer_text(&at.printed), seen[i]);
    }
    for (int i = 0; i <= PT_COUNT_OF(EDITS); i++) {
        fixture_run(&at, "%s\nprint joints", i > 0 ? "redo" : "");
        assert_string_equal(pt_buffer_text(&at.printed), seen[i]);
        free(seen[i]);
    }
    fixture_close(&at);
}

TEST(undo_steps_follow_what_the_user_did)
{
    fixture at;
    fixture_open(&at);
    const pt_quat rest = fixture_local(&at, "Head");
    fixture_run(&at, "nudge x -1\nrotate Head y 40\nlimits off\nunpin\nnudge x -1\nundo");
    assert_near(pt_quat_angle_between(fixture_local(&at, "Head"), rest), pt_radians(40), 1e-5);
    fixture_run(&at, "undo");
    assert_near(pt_quat_angle_between(fixture_local(&at, "Head"), rest), 0, 1e-7);
    fixture_close(&at);
}

TEST(a_frozen_joint_keeps_its_rotation_through_an_action)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\nfreeze RightLowerArm");
    const pt_quat frozen = fixture_local(&at, "RightLowerArm");
    fixture_run(&at, "time 0.3\nik RightHand -0.3 1.2 0.3");
    assert_near(pt_quat_angle_between(fixture_local(&at, "RightLowerArm"), frozen), 0, 1e-6);
    fixture_run(&at, "unfreeze RightLowerArm\ntime 0.3");
    assert_true(pt_quat_angle_between(fixture_local(&at, "RightLowerArm"), frozen) > 0.05F);
    fixture_close(&at);
}

TEST(keys_interpolate_by_slerp_and_moving_drops_edits)
{
    fixture at;
    fixture_open(&at);
    const pt_quat rest = fixture_local(&at, "Head");
    fixture_run(&at, "key\nrotate Head y 120\nkey 2\ntime 0.5");
    assert_near(pt_quat_angle_between(fixture_local(&at, "Head"), rest), PT_PI / 6, 1e-5);
    fixture_run(&at, "rotate Head y 30\ntime 2");
    assert_near(pt_quat_angle_between(fixture_local(&at, "Head"), rest), 2 * PT_PI / 3, 1e-5);
    fixture_run(&at, "undo");
    assert_near(pt_quat_angle_between(fixture_local(&at, "Head"), rest), PT_PI / 3, 1e-5);
    fixture_close(&at);
}

TEST(keying_and_stepping_on_keeps_the_pose)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\ntime 0.21\nnudge y -0.1");
    const pt_vec3 finger = fixture_head(&at, "RightIndexDistal");
    fixture_run(&at, "key advance=0.5");
    assert_near(at.editor.time, 0.71, 1e-6);
    assert_vec3_near(fixture_head(&at, "RightIndexDistal"), 1e-5, finger);
    fixture_close(&at);
}

TEST(reset_holds_the_rest_pose_over_an_action)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 hand = fixture_head(&at, "LeftHand");
    fixture_run(&at, "action wave\ntime 1\npin LeftHand\nreset");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 0, hand);
    fixture_close(&at);
}

static double number_in(const cJSON *object, const char *name)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}

TEST(the_printed_angles_of_a_ball_and_a_hinge_rebuild_the_pose)
{
    fixture at;
    fixture_open(&at);
    const pt_quat shoulder_rest = fixture_local(&at, "LeftUpperArm");
    fixture_run(&at,
                "hinge LeftLowerArm x range=0:150\nik LeftHand 0.3 1.3 0.3 chain=2 solver=newton\nprint ik");
    cJSON *printed = cJSON_Parse(pt_buffer_text(&at.printed));
    assert_string_equal(cJSON_GetObjectItem(printed, "solver")->valuestring, "newton");
    assert_true(number_in(printed, "iterations") > 1 && number_in(printed, "error") < 1e-4 &&
                number_in(printed, "time") > 0);
    const cJSON *shoulder = cJSON_GetObjectItem(printed, "chain")->child;
    pt_quat rebuilt = shoulder_rest;
    for (int axis = 2; axis >= 0; axis--) {
        rebuilt = pt_quat_mul(
            rebuilt, pt_quat_from_axis_angle(pt_vec3_axis(axis),
                                             pt_radians(number_in(shoulder, (char[]){"xyz"[axis], 0}))));
    }
    assert_near(pt_quat_angle_between(rebuilt, fixture_local(&at, "LeftUpperArm")), 0, 1e-5);
    const pt_vec3 upper =
        pt_vec3_normalize(pt_vec3_sub(fixture_head(&at, "LeftLowerArm"), fixture_head(&at, "LeftUpperArm")));
    const pt_vec3 lower =
        pt_vec3_normalize(pt_vec3_sub(fixture_head(&at, "LeftHand"), fixture_head(&at, "LeftLowerArm")));
    assert_near(number_in(shoulder->next, "hinge"), pt_degrees(acos((double)pt_vec3_dot(upper, lower))),
                0.01);
    cJSON_Delete(printed);
    fixture_close(&at);
}

TEST(compare_scores_every_solver_and_leaves_the_pose)
{
    fixture at;
    fixture_open(&at);
    const pt_document *before = at.editor.document;
    fixture_run(&at, "compare LeftHand targets=20 chain=3 plot=text");
    assert_ptr_equal(at.editor.document, before);
    for (pt_solver solver = 0; solver < PT_SOLVER_COUNT; solver++) {
        char *row =
            strstr(pt_buffer_text(&at.printed), pt_solver_name(solver)) + strlen(pt_solver_name(solver));
        assert_true(strtod(row, &row) >= 90);
        assert_true(strtod(row + 1, NULL) > (solver == PT_SOLVER_TRANSPOSE ? 20 : 2));
    }
    assert_contains(pt_buffer_text(&at.printed), "1e-4 |");
    assert_contains(fixture_run_failing(&at, "compare Hips"), "no chain");
    fixture_close(&at);
}

static void check_completions(const fixture *at, const char *line, const char *wanted)
{
    pt_completions found = {0};
    pt_buffer joined = {0};
    pt_complete(&pt_builtin_commands, &at->editor, line, &found);
    for (int i = 0; i < found.count; i++) {
        pt_buffer_printf(&joined, "%s ", pt_completion_at(&found, i));
    }
    assert_string_equal(pt_buffer_text(&joined), wanted);
    pt_buffer_release(&joined);
    pt_buffer_release(&found.words);
}

TEST(completion_follows_the_usage)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new \"my walk\"");
    check_completions(&at, "nu", "nudge ");
    check_completions(&at, "nudge ", "x y z ");
    check_completions(&at, "action ",
                      "mirror travel new copy rename caption trim rate delete wave \"my walk\" ");
    check_completions(&at, "action \"my w", "\"my walk\" ");
    check_completions(&at, "select toe", "LeftToes RightToes ");
    check_completions(&at, "select rgtfoo", "RightFoot ");
    check_completions(&at, "ik Head 0 ", "");
    check_completions(&at, "ik Head 0 0 0 so", "solver= ");
    check_completions(&at, "ik Head 0 0 0 solver=n", "solver=newton ");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_keep_quotes_escapes_and_comments_apart),
        cmocka_unit_test(bad_commands_are_refused_and_change_nothing),
        cmocka_unit_test(rotate_turns_about_a_world_axis_through_the_head),
        cmocka_unit_test(ik_turns_what_the_contract_says),
        cmocka_unit_test(every_edit_is_undone_and_redone),
        cmocka_unit_test(undo_steps_follow_what_the_user_did),
        cmocka_unit_test(a_frozen_joint_keeps_its_rotation_through_an_action),
        cmocka_unit_test(keys_interpolate_by_slerp_and_moving_drops_edits),
        cmocka_unit_test(keying_and_stepping_on_keeps_the_pose),
        cmocka_unit_test(reset_holds_the_rest_pose_over_an_action),
        cmocka_unit_test(the_printed_angles_of_a_ball_and_a_hinge_rebuild_the_pose),
        cmocka_unit_test(compare_scores_every_solver_and_leaves_the_pose),
        cmocka_unit_test(completion_follows_the_usage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
