/* Pins, poles and the other ways to say what a pose must keep to. */
#include "support/rigs.h"

TEST(pinned_feet_and_lowered_hips_make_a_squat)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 toes = fixture_head(&at, "LeftToes");
    const pt_vec3 foot = fixture_head(&at, "RightFoot");
    const pt_vec3 knee = fixture_head(&at, "LeftLowerLeg");
    const pt_vec3 hips = fixture_head(&at, "Hips");
    fixture_run(&at, "pin LeftFoot\npin RightFoot\nselect Hips\nnudge y -0.35");
    assert_vec3_near(fixture_head(&at, "Hips"), 1e-5, pt_vec3_add(hips, (pt_vec3){0, -0.35F, 0}));
    assert_vec3_near(fixture_head(&at, "RightFoot"), 1e-4, foot);
    assert_vec3_near(fixture_head(&at, "LeftToes"), 1e-4, toes);
    assert_true(fixture_head(&at, "LeftLowerLeg").z > knee.z + 0.25F);
    fixture_run(&at, "nudge y 0.35");
    assert_vec3_near(fixture_head(&at, "LeftLowerLeg"), 5e-3, knee);
    fixture_close(&at);
}

TEST(a_pinned_hand_stays_while_the_body_moves)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "ik LeftHand 0.35 1.2 0.25 chain=limb\npin LeftHand");
    static const char *const MOVES[] = {"rotate Hips y 25", "select Hips\nnudge z -0.1",
                                        "select Head\nchain body\nnudge x -0.1", "ik RightHand -0.3 1.1 0.5"};
    for (int i = 0; i < PT_COUNT_OF(MOVES); i++) {
        fixture_run(&at, "%s", MOVES[i]);
        assert_vec3_near(fixture_head(&at, "LeftHand"), 2e-4, (pt_vec3){0.35F, 1.2F, 0.25F});
    }
    assert_vec3_near(fixture_head(&at, "RightHand"), 2e-4, (pt_vec3){-0.3F, 1.1F, 0.5F});
    fixture_close(&at);
}

TEST(a_pin_holds_over_an_action_and_what_is_below_it_plays_on)
{
    fixture pinned;
    fixture plain;
    fixture_open(&pinned);
    fixture_open(&plain);
    fixture_run(&plain, "action wave");
    fixture_run(&pinned, "action wave\npin RightHand\nnudge y -0.1");
    const pt_vec3 target = pt_vec3_add(fixture_head(&plain, "RightHand"), (pt_vec3){0, -0.1F, 0});
    for (int frame = 0; frame < 20; frame++) {
        fixture_run(&plain, "time %g", frame * 0.1);
        fixture_run(&pinned, "time %g", frame * 0.1);
        assert_vec3_near(fixture_head(&pinned, "RightHand"), 1e-4, target);
        assert_vec3_near(fixture_head(&pinned, "Head"), 0, fixture_head(&plain, "Head"));
        assert_near(
            pt_quat_angle_between(fixture_local(&pinned, "RightHand"), fixture_local(&plain, "RightHand")), 0,
            1e-6);
        assert_near(pt_quat_angle_between(fixture_local(&pinned, "RightIndexProximal"),
                                          fixture_local(&plain, "RightIndexProximal")),
                    0, 1e-6);
    }
    fixture_close(&pinned);
    fixture_close(&plain);
}

TEST(a_pinned_pose_does_not_depend_on_the_way_there)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action wave\npin RightHand\nnudge x -0.3\ntime 0.7");
    const pt_vec3 elbow = fixture_head(&at, "RightLowerArm");
    for (int frame = 19; frame >= 0; frame--) {
        fixture_run(&at, "time %g\nprint joints", frame * 0.1);
    }
    fixture_run(&at, "time 0.7");
    assert_vec3_near(fixture_head(&at, "RightLowerArm"), 0, elbow);
    fixture_close(&at);
}

TEST(pins_that_conflict_share_the_miss)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 hand = fixture_head(&at, "LeftHand");
    fixture_run(&at, "pin LeftHand\npin RightHand\nselect LeftHand\nnudge x 2\nselect RightHand\nnudge x -2");
    assert_near(fixture_head(&at, "LeftHand").x, -fixture_head(&at, "RightHand").x, 2e-2);
    assert_true(fixture_head(&at, "LeftHand").x >= hand.x - 1e-3F);
    fixture_close(&at);
}

TEST(keys_bake_pins_and_unpinning_moves_nothing)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "pin LeftFoot\nselect Hips\nkey 0\nnudge y -0.2\nkey 1");
    const pt_vec3 knee = fixture_head(&at, "LeftLowerLeg");
    fixture_run(&at, "nudge y -0.1");
    const pt_vec3 lower_knee = fixture_head(&at, "LeftLowerLeg");
    fixture_run(&at, "unpin");
    assert_vec3_near(fixture_head(&at, "LeftLowerLeg"), 1e-5, lower_knee);
    fixture_run(&at, "time 1");
    assert_vec3_near(fixture_head(&at, "LeftLowerLeg"), 1e-5, knee);
    fixture_close(&at);
}

/* The direction to a point from the line between shoulder and hand. */
static pt_vec3 across_left_arm(fixture *at, pt_vec3 point)
{
    const pt_vec3 shoulder = fixture_head(at, "LeftUpperArm");
    const pt_vec3 axis = pt_vec3_normalize(pt_vec3_sub(fixture_head(at, "LeftHand"), shoulder));
    return pt_vec3_normalize(pt_vec3_reject(pt_vec3_sub(point, shoulder), axis));
}

/* Within about 12 degrees, where one nudge can ask for more swivel than a drag allows. */
static bool is_near_left_arms_line(fixture *at, pt_vec3 point)
{
    const pt_vec3 direction = pt_vec3_normalize(pt_vec3_sub(point, fixture_head(at, "LeftUpperArm")));
    return pt_vec3_dot(direction, across_left_arm(at, point)) < 0.2F;
}

PROPERTY_TEST(the_elbow_faces_its_pole)
{
    rng rng = {4};
    for (int i = 0; i < 3 * PT_SOLVER_COUNT; i++) {
        fixture at;
        fixture_open(&at);
        const pt_vec3 pole = rng_point(&rng, 3);
        fixture_run(&at, "solver %s\n%s\npole LeftHand %f %f %f", pt_solver_name((pt_solver)(i / 3)),
                    i % 3 == 1 ? "hinge LeftLowerArm range=0:150" : "", (double)pole.x, (double)pole.y,
                    (double)pole.z);
        fixture_run(&at, "ik LeftHand 0.3 1.3 0.3 chain=%s\nselect LeftHand\nnudge y 0.05",
                    i % 3 == 2 ? "body" : "limb");
        assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-3, (pt_vec3){0.3F, 1.35F, 0.3F});
        if (!is_near_left_arms_line(&at, pole)) {
            assert_vec3_near(across_left_arm(&at, fixture_head(&at, "LeftLowerArm")), 1e-2,
                             across_left_arm(&at, pole));
        }
        fixture_close(&at);
    }
}

/* Facing the pole at every nudge would flip the elbow as the arm's line crosses the pole. */
TEST(an_elbow_swings_round_gradually_when_the_arm_points_at_its_pole)
{
    const pt_vec3 pole = {0.55F, 1.24F, 0.94F};
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "pole LeftHand 0.55 1.24 0.94\nik LeftHand 0.3 1.3 0.3\nselect LeftHand");
    const pt_vec3 first = across_left_arm(&at, fixture_head(&at, "LeftLowerArm"));
    pt_vec3 last = first;
    for (int i = 0; i < 30; i++) {
        fixture_run(&at, "nudge y 0.005");
        const pt_vec3 now = across_left_arm(&at, fixture_head(&at, "LeftLowerArm"));
        assert_true(pt_vec3_dot(now, last) > 0.5F);
        last = now;
    }
    assert_true(pt_vec3_dot(first, last) < -0.8F);
    assert_vec3_near(last, 1e-2, across_left_arm(&at, pole));
    fixture_close(&at);
}

TEST(a_swivel_swings_the_elbow_and_lasts_through_the_drag)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "select LeftHand\nik . 0.3 1.3 0.3 chain=limb");
    const pt_vec3 before = across_left_arm(&at, fixture_head(&at, "LeftLowerArm"));
    fixture_run(&at, "swivel 60\nnudge y 0.02\nnudge y -0.02");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-4, (pt_vec3){0.3F, 1.3F, 0.3F});
    assert_near(pt_vec3_dot(before, across_left_arm(&at, fixture_head(&at, "LeftLowerArm"))), 0.5, 1e-2);
    fixture_close(&at);
}

TEST(a_turned_target_keeps_its_rotation_through_the_drag)
{
    for (int limited = 0; limited < 2; limited++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "select LeftHand\n%s\nik . 0.45 1.4 0.2 chain=limb",
                    limited ? "limit . swing=40 twist=5" : "");
        const pt_quat wanted = pt_quat_mul(pt_quat_from_axis_angle((pt_vec3){1, 0, 0}, PT_PI / 6),
                                           fixture_rotation(&at, "LeftHand"));
        fixture_run(&at, "turn x 30\nnudge y 0.05");
        assert_near(pt_quat_angle_between(fixture_rotation(&at, "LeftHand"), wanted), 0, 1e-3);
        assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-4, (pt_vec3){0.45F, 1.45F, 0.2F});
        fixture_close(&at);
    }
}

TEST(a_head_looks_at_a_point_and_the_neck_helps)
{
    fixture at;
    fixture_open(&at);
    const pt_quat rest = fixture_rotation(&at, "Head");
    const pt_quat neck = fixture_local(&at, "Neck");
    fixture_run(&at, "look Head 1 2 1");
    const pt_quat rotation = pt_quat_mul(fixture_rotation(&at, "Head"), pt_quat_inverse(rest));
    assert_vec3_near(pt_quat_rotate(rotation, (pt_vec3){0, 0, 1}), 1e-3,
                     pt_vec3_normalize(pt_vec3_sub((pt_vec3){1, 2, 1}, fixture_head(&at, "Head"))));
    assert_near(pt_quat_rotate(rotation, (pt_vec3){1, 0, 0}).y, 0, 1e-3);
    assert_near(pt_quat_angle_between(fixture_local(&at, "Neck"), neck),
                pt_quat_angle_between(rotation, PT_QUAT_IDENTITY) / 2, 0.05);
    fixture_close(&at);
}

TEST(a_target_from_a_joint_is_in_body_heights_and_body_axes)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "rotate Hips y 90\nik LeftHand 0.1 0 0.2 from=Chest chain=limb");
    assert_vec3_near(pt_vec3_sub(fixture_head(&at, "LeftHand"), fixture_head(&at, "Chest")), 5e-3,
                     (pt_vec3){0.35F, 0, -0.175F});
    fixture_close(&at);
}

TEST(nudges_follow_the_chosen_axes)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "rotate Hips y 90\ncamera -90 0\nselect Hips");
    const pt_vec3 hips = fixture_head(&at, "Hips");
    fixture_run(&at, "nudge x 1 axes=view");
    assert_vec3_near(pt_vec3_sub(fixture_head(&at, "Hips"), hips), 1e-5, (pt_vec3){0, 0, 1});
    fixture_run(&at, "nudge z 1 axes=body\naxes local\nstep 2\nnudge x step");
    assert_vec3_near(pt_vec3_sub(fixture_head(&at, "Hips"), hips), 1e-5, (pt_vec3){1, 0, -1});
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pinned_feet_and_lowered_hips_make_a_squat),
        cmocka_unit_test(a_pinned_hand_stays_while_the_body_moves),
        cmocka_unit_test(a_pin_holds_over_an_action_and_what_is_below_it_plays_on),
        cmocka_unit_test(a_pinned_pose_does_not_depend_on_the_way_there),
        cmocka_unit_test(pins_that_conflict_share_the_miss),
        cmocka_unit_test(keys_bake_pins_and_unpinning_moves_nothing),
        cmocka_unit_test(the_elbow_faces_its_pole),
        cmocka_unit_test(an_elbow_swings_round_gradually_when_the_arm_points_at_its_pole),
        cmocka_unit_test(a_swivel_swings_the_elbow_and_lasts_through_the_drag),
        cmocka_unit_test(a_turned_target_keeps_its_rotation_through_the_drag),
        cmocka_unit_test(a_head_looks_at_a_point_and_the_neck_helps),
        cmocka_unit_test(a_target_from_a_joint_is_in_body_heights_and_body_axes),
        cmocka_unit_test(nudges_follow_the_chosen_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
