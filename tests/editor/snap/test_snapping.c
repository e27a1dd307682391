/* Snapping joints to the floor, to props, to the body and to other joints. */
#include "mannequin_skin.h"
#include "support/shots.h"
#include "support/tube.h"

/* A slab whose top is at 1, in front of the mannequin. */
#define TABLE \
    "object add box name=table size=1\nobject scale 1.4 0.1 0.6\nobject move 0 0.95 0.5\nobject mannequin\n"

static pt_vec3 direction_of(fixture *at, const char *joint, pt_vec3 tpose)
{
    fixture plain;
    fixture_open(&plain);
    const pt_quat change =
        pt_quat_mul(fixture_rotation(at, joint), pt_quat_inverse(fixture_rotation(&plain, joint)));
    fixture_close(&plain);
    return pt_quat_rotate(change, tpose);
}

PROPERTY_TEST(a_palm_lies_flat_on_a_table_from_above_and_from_within)
{
    rng random = {1};
    for (int i = 0; i < 4; i++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, TABLE "ik RightHand %f %f 0.3 chain=limb\nnatural %s\nsnap %s",
                    (double)rng_between(&random, -0.3F, 0), (double)rng_between(&random, 0.98F, 1.3F),
                    i < 2 ? "off" : "on", i % 2 ? "table" : "down");
        assert_near(part_bounds(&at, RIGHT_PALM).low.y, 1, 0.004);
        assert_near(part_bounds(&at, RIGHT_HAND).low.y, 1, 0.004);
        assert_true(direction_of(&at, "RightHand", (pt_vec3){0, 1, 0}).y > 0.99F);
        assert_true(fixture_head(&at, "RightLowerArm").y > 1);
        fixture_close(&at);
    }
}

TEST(a_hand_that_has_gone_through_a_wall_rests_on_its_near_side)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at,
                "object add box size=1\nobject scale 0.1 2 2\nobject move -0.6 1 0\nobject mannequin\nsnap");
    assert_near(part_bounds(&at, RIGHT_HAND).low.x, -0.55, 0.004);
    assert_vec3_near(direction_of(&at, "RightHand", (pt_vec3){0, 1, 0}), 0.01, (pt_vec3){1, 0, 0});
    fixture_close(&at);
}

TEST(a_sole_steps_onto_a_box_and_back_to_the_floor_with_its_pin)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object add box size=0.3\nobject move 0.1 0.15 0.4\nobject mannequin\npin "
                     "LeftFoot\nselect LeftFoot\nsnap box");
    assert_near(part_bounds(&at, LEFT_FOOT).low.y, 0.3, 0.002);
    assert_near(part_bounds(&at, RIGHT_FOOT).low.y, 0, 0.002);
    fixture_run(&at, "ik . 0.1 0.2 0 turn=30,0,20\nsnap floor");
    assert_near(part_bounds(&at, LEFT_FOOT).low.y, 0, 0.002);
    assert_true(direction_of(&at, "LeftFoot", (pt_vec3){0, 1, 0}).y > 0.999F);
    fixture_close(&at);
}

TEST(a_hand_touches_the_chin_with_its_elbow_down_in_one_undo_step)
{
    fixture at;
    fixture_open(&at);
    const float *before = vertices_at(&at, 0);
    fixture_run(&at, "snap chin");
    assert_true(part_distance(&at, RIGHT_PALM, JAW) < 0.012F);
    assert_true(fixture_head(&at, "RightLowerArm").y < fixture_head(&at, "RightUpperArm").y - 0.1F);
    fixture_run(&at, "undo");
    assert_near(vertices_max_distance(before, vertices_at(&at, 0)), 0, 0);
    pt_block_release(before);
    fixture_close(&at);
}

TEST(a_fist_stays_closed_and_a_pole_keeps_the_elbow)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, TABLE "hand right fist\nik RightHand -0.2 1.2 0.3 chain=limb\npole RightHand -2 2 0");
    const pt_quat finger = fixture_local(&at, "RightMiddleIntermediate");
    fixture_run(&at, "snap table");
    assert_near(pt_quat_angle_between(finger, fixture_local(&at, "RightMiddleIntermediate")), 0, 1e-3);
    assert_near(part_bounds(&at, RIGHT_HAND).low.y, 1, 0.002);
    assert_true(fixture_head(&at, "RightLowerArm").x < -0.3F);
    fixture_close(&at);
}

TEST(a_hand_reaches_another_character_and_a_joint_s_centre)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object copy partner\nobject move 0 0 0.55\nobject turn y=180\nobject mannequin\nsnap "
                     "shoulder of=partner");
    assert_true(pt_vec3_distance(fixture_head(&at, "RightHand"), shot_bone_at(&at, "LeftUpperArm", 0)) <
                0.16F);
    fixture_run(&at, "snap partner/Neck to=centre");
    assert_at(fixture_head(&at, "RightHand"), shot_bone_at(&at, "Neck", 0));
    fixture_close(&at);
}

TEST(the_tip_of_any_rig_rests_on_a_prop)
{
    fixture at;
    tube_open(&at, 0);
    fixture_run(
        &at, "object add box size=1\nobject move 1.5 0.5 0\nobject tube\nik j3 1.5 2 0\nselect j3\nsnap box");
    const pt_vec3 tip = fixture_head(&at, "j3");
    assert_true(tip.y > 1 && tip.y < 1.5F && fabsf(tip.x - 1.5F) < 0.5F);
    assert_contains(fixture_run_failing(&at, "snap chin"), "not a humanoid");
    fixture_close(&at);
}

TEST(what_cannot_be_snapped_to_is_named)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object add ball on=RightHand\nobject mannequin");
    assert_contains(fixture_run_failing(&at, "snap ball"), "moves with \"RightHand\"");
    assert_contains(fixture_run_failing(&at, "snap RightLowerArm"), "moves with");
    assert_contains(fixture_run_failing(&at, "snap chin joint=Head"), "moves with \"Head\"");
    assert_contains(fixture_run_failing(&at, "snap Haed"), "Head");
    assert_contains(fixture_run_failing(&at, "snap floor side=left"), "go only with");
    assert_contains(fixture_run_failing(&at, "snap chin of=ball"), "not a humanoid");
    assert_contains(fixture_run_failing(&at, "snap knee joint=LeftFoot"), "`sit` first");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_palm_lies_flat_on_a_table_from_above_and_from_within),
        cmocka_unit_test(a_hand_that_has_gone_through_a_wall_rests_on_its_near_side),
        cmocka_unit_test(a_sole_steps_onto_a_box_and_back_to_the_floor_with_its_pin),
        cmocka_unit_test(a_hand_touches_the_chin_with_its_elbow_down_in_one_undo_step),
        cmocka_unit_test(a_fist_stays_closed_and_a_pole_keeps_the_elbow),
        cmocka_unit_test(a_hand_reaches_another_character_and_a_joint_s_centre),
        cmocka_unit_test(the_tip_of_any_rig_rests_on_a_prop),
        cmocka_unit_test(what_cannot_be_snapped_to_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
