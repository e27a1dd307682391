/* A prop is taken, passed and let go without a jump, whatever is edited later. */
#include "support/folder.h"
#include "support/shots.h"

TEST(a_ball_is_taken_carried_and_thrown)
{
    fixture at;
    open_throw(&at);
    assert_at(shot_bone_at(&at, "ball", 0.5F), (pt_vec3){-0.3F, 0.9F, 0.4F});
    const float grip = pt_vec3_distance(shot_bone_at(&at, "ball", 1), shot_bone_at(&at, "RightHand", 1));
    assert_near(pt_vec3_distance(shot_bone_at(&at, "ball", 1.6F), shot_bone_at(&at, "RightHand", 1.6F)), grip,
                1e-4);
    assert_at(shot_bone_at(&at, "ball", 2.5F),
              pt_vec3_lerp(shot_bone_at(&at, "ball", 2), (pt_vec3){0, 0.1F, 3}, 0.5F));
    assert_never_jumps(&at, "ball");
    fixture_close(&at);
}

TEST(a_plain_key_stores_where_a_prop_is)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new push\nobject add box\nobject move 0 1 0\nkey 0\nobject move 2 1 0\nkey 1");
    assert_at(shot_bone_at(&at, "box", 0.25F), (pt_vec3){0.5F, 1, 0});
    assert_contains(shot_printed(&at, "print shot"), "push.box");
    fixture_close(&at);

    open_throw(&at);
    const pt_vec3 carried = shot_bone_at(&at, "ball", 1.7F);
    fixture_run(&at, "object ball\ntime 0.5\nkey\ntime 1.5\nkey\ntime 2\nkey");
    assert_at(shot_bone_at(&at, "ball", 1.7F), carried);
    assert_never_jumps(&at, "ball");
    fixture_close(&at);
}

TEST(hand_overs_follow_later_edits)
{
    static const char *const EDITS[] = {
        "time 2\nik RightHand -0.5 1.4 0.2 chain=limb\nkey",
        "time 1\nik RightHand -0.4 1 0.3 chain=limb\nkey",
        "key move 0.25 2 joints=RightShoulder",
        "object ball\ninterpolate smooth 0:3",
        "time 1.5\npass ball LeftHand",
    };
    for (int i = 0; i < PT_COUNT_OF(EDITS); i++) {
        fixture at;
        open_throw(&at);
        fixture_run(&at, "%s\ntime 0", EDITS[i]);
        assert_never_jumps(&at, "ball");
        assert_at(shot_bone_at(&at, "ball", 0.9F), (pt_vec3){-0.3F, 0.9F, 0.4F});
        assert_at(shot_bone_at(&at, "ball", 3), (pt_vec3){0, 0.1F, 3});
        fixture_close(&at);
    }
}

TEST(a_hanging_prop_can_be_let_go_in_one_shot)
{
    fixture at;
    fixture_open(&at);
    fixture_run(
        &at,
        "object add ball on=RightHand\nobject mannequin\naction wave\naction copy toss\nselect RightHand\n"
        "time 1\ntoggle grab\nobject ball\ntime 2\nobject move 0 0 2\nkey object");
    assert_at(shot_bone_at(&at, "ball", 0.6F), shot_bone_at(&at, "RightHand", 0.6F));
    assert_at(shot_bone_at(&at, "ball", 1.5F),
              pt_vec3_lerp(shot_bone_at(&at, "RightHand", 1), (pt_vec3){0, 0, 2}, 0.5F));
    assert_contains(fixture_run_failing(&at, "pass ball world"), "nothing holds");
    fixture_run(&at, "time 1\nobject move 1 1 1");
    assert_contains(fixture_run_failing(&at, "key object"), "let go at 1.00 s");
    fixture_run(&at, "action wave");
    assert_at(shot_bone_at(&at, "ball", 1.5F), shot_bone_at(&at, "RightHand", 1.5F));
    fixture_close(&at);
}

TEST(moving_a_carried_prop_changes_the_grip)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "object ball\ntime 1.5\nobject move 0 1.5 0.5\nkey object\ntime 0");
    assert_at(shot_bone_at(&at, "ball", 1.5F), (pt_vec3){0, 1.5F, 0.5F});
    assert_at(shot_bone_at(&at, "ball", 0.5F), (pt_vec3){-0.3F, 0.9F, 0.4F});
    assert_at(shot_bone_at(&at, "ball", 3), (pt_vec3){0, 0.1F, 3});
    assert_never_jumps(&at, "ball");
    fixture_close(&at);
}

TEST(each_shot_keeps_its_own_hand_overs_smooth)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "action copy lob\ntime 1\nik RightHand -0.5 1.1 0.2 chain=limb\nkey\naction wave\n"
                     "object ball\nobject move -0.2 0.8 0.4\naction throw");
    assert_never_jumps(&at, "ball");
    fixture_run(&at, "action lob");
    assert_never_jumps(&at, "ball");
    fixture_close(&at);
}

TEST(a_prop_with_no_joint_is_carried_whole)
{
    const folder_path folder = folder_create();
    const folder_path saved = folder_file(&folder, "sword.posetty");
    const char mesh[] = "o blade\nv 0 0 0\nv 0.1 0 0\nv 0 1 0\nf 1 2 3\n";
    folder_write(&folder, "sword.obj", mesh, sizeof mesh - 1);
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\nobject add %s\nobject mannequin\ntime 0.5\npass sword RightHand",
                folder_file(&folder, "sword.obj").text);
    fixture_run(&at, "save %s\nopen %s", saved.text, saved.text);
    const char *blade = at.editor.document->objects[1].armature->bones[0].name;
    const float grip = pt_vec3_distance(shot_bone_at(&at, blade, 0), shot_bone_at(&at, "RightHand", 0.5F));
    assert_true(pt_vec3_distance(shot_bone_at(&at, blade, 0), shot_bone_at(&at, blade, 0.8F)) > 0.1F);
    assert_near(pt_vec3_distance(shot_bone_at(&at, blade, 0.8F), shot_bone_at(&at, "RightHand", 0.8F)), grip,
                1e-4);
    fixture_close(&at);
    folder_remove(&folder);
}

TEST(a_props_start_can_be_changed_after_it_is_thrown)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "retime 0.25:0.5 0.25\nobject ball\ntime 0\nobject move -0.3 0.8 0.6\nkey "
                     "object\ninterpolate smooth 0:3");
    assert_at(shot_bone_at(&at, "ball", 1), (pt_vec3){-0.3F, 0.8F, 0.6F});
    fixture_run(&at, "interpolate slerp 0:3\ntime 0.5\nobject move -0.3 0.8 0.4\nkey object");
    assert_at(shot_bone_at(&at, "ball", 0.25F), (pt_vec3){-0.3F, 0.8F, 0.5F});
    assert_at(shot_bone_at(&at, "ball", 1), (pt_vec3){-0.3F, 0.8F, 0.4F});
    assert_never_jumps(&at, "ball");
    assert_contains(fixture_run_failing(&at, "curve set object-translation 2 channel=y value=2.2"),
                    "let go at 2.00 s");
    fixture_close(&at);
}

TEST(a_prop_is_delayed_with_the_arm_that_takes_it)
{
    fixture at;
    open_throw(&at);
    const pt_vec3 carried = shot_bone_at(&at, "ball", 1.5F);
    const pt_vec3 flying = shot_bone_at(&at, "ball", 2.5F);
    fixture_run(&at, "key offset 0.2 joints=RightShoulder loop=off");
    assert_at(shot_bone_at(&at, "ball", 1.7F), carried);
    assert_at(shot_bone_at(&at, "ball", 2.7F), flying);
    fixture_close(&at);
}

TEST(a_prop_can_be_let_go_earlier)
{
    fixture at;
    open_throw(&at);
    fixture_run(&at, "retime 1.5:1.75 0.25\ntime 1.25\npass ball world");
    assert_never_jumps(&at, "ball");
    fixture_close(&at);
}

/* In the document, a box rises 1 m in 2 s, and takes a ball at 1 s. */
TEST(hand_overs_of_format_4_join_their_holders_shot)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "open tests/io/document/version4-hand-over.posetty");
    const pt_vec3 start = shot_bone_at(&at, "ball", 0);
    assert_at(shot_bone_at(&at, "ball", 2), pt_vec3_add(start, (pt_vec3){0, 0.5F, 0}));
    fixture_run(&at, "object box\nretime 0:2 4");
    assert_at(shot_bone_at(&at, "ball", 1.9F), start);
    assert_at(shot_bone_at(&at, "ball", 4), pt_vec3_add(start, (pt_vec3){0, 0.5F, 0}));
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_is_taken_carried_and_thrown),
        cmocka_unit_test(a_plain_key_stores_where_a_prop_is),
        cmocka_unit_test(hand_overs_follow_later_edits),
        cmocka_unit_test(a_hanging_prop_can_be_let_go_in_one_shot),
        cmocka_unit_test(moving_a_carried_prop_changes_the_grip),
        cmocka_unit_test(each_shot_keeps_its_own_hand_overs_smooth),
        cmocka_unit_test(a_prop_with_no_joint_is_carried_whole),
        cmocka_unit_test(a_props_start_can_be_changed_after_it_is_thrown),
        cmocka_unit_test(a_prop_is_delayed_with_the_arm_that_takes_it),
        cmocka_unit_test(a_prop_can_be_let_go_earlier),
        cmocka_unit_test(hand_overs_of_format_4_join_their_holders_shot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
