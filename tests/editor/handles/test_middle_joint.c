/* Dragging an elbow or a knee, which leaves the hand or foot where it is. */
#include <string.h>

#include "support/humanoid_fixture.h"

static const char *const LIMBS[][3] = {{"@LeftUpperArm", "@LeftLowerArm", "@LeftHand"},
                                       {"@RightUpperArm", "@RightLowerArm", "@RightHand"},
                                       {"@LeftUpperLeg", "@LeftLowerLeg", "@LeftFoot"},
                                       {"@RightUpperLeg", "@RightLowerLeg", "@RightFoot"}};

static void slide(fixture *at, pt_vec3 offset)
{
    fixture_run(at, "slide %.9g %.9g %.9g", (double)offset.x, (double)offset.y, (double)offset.z);
}

/* Returns the limb's length. */
static float bend_limb(fixture *at, const char *const *limb)
{
    fixture_run(at, "rotate %s x 80 axes=bone\nselect %s", limb[1], limb[1]);
    const pt_vec3 middle = fixture_head(at, limb[1]);
    return pt_vec3_distance(fixture_head(at, limb[0]), middle) +
           pt_vec3_distance(middle, fixture_head(at, limb[2]));
}

PROPERTY_TEST(the_end_stays_nothing_jumps_and_the_way_back_restores_the_pose)
{
    static const char *const SETUPS[] = {"", "natural on", "limits human", "object scale -1",
                                         "local @Hips scale x 1.4"};
    rng rng = {1};
    for (int round = 0; round < 20; round++) {
        fixture at;
        variant_open(&at, 1 + rng_bits(&rng));
        const char *const *limb = LIMBS[round % 4];
        fixture_run(&at, "%s", SETUPS[round % PT_COUNT_OF(SETUPS)]);
        const float length = bend_limb(&at, limb);
        const pt_vec3 start = fixture_head(&at, limb[1]);
        const pt_vec3 end = fixture_head(&at, limb[2]);
        const pt_quat end_local = fixture_local(&at, limb[2]);
        const pt_vec3 step = pt_vec3_scale(pt_vec3_normalize(rng_point(&rng, 1)), 0.04F * length);
        for (int i = 0; i < 40; i++) {
            const pt_vec3 before = fixture_head(&at, limb[1]);
            slide(&at, pt_vec3_scale(step, i < 20 ? 1 : -1));
            assert_vec3_near(fixture_head(&at, limb[2]), 1e-4F * length, end);
            assert_true(pt_vec3_distance(fixture_head(&at, limb[1]), before) < 4 * pt_vec3_length(step));
        }
        assert_vec3_near(fixture_head(&at, limb[1]), 1e-4F * length, start);
        assert_near(pt_quat_angle_between(fixture_local(&at, limb[2]), end_local), 0, 1e-3);
        fixture_close(&at);
    }
}

/* A point on the circle is found by rotating the joint's position about the limb's axis. */
PROPERTY_TEST(the_joint_goes_to_the_nearest_point_of_its_circle)
{
    rng rng = {2};
    for (int round = 0; round < 8; round++) {
        fixture at;
        variant_open(&at, 1 + rng_bits(&rng));
        const char *const *limb = LIMBS[round % 4];
        const float length = bend_limb(&at, limb);
        const pt_vec3 top = fixture_head(&at, limb[0]);
        const pt_vec3 start = fixture_head(&at, limb[1]);
        const pt_vec3 axis = pt_vec3_normalize(pt_vec3_sub(fixture_head(&at, limb[2]), top));
        const pt_quat end_rotation = fixture_rotation(&at, limb[2]);
        const pt_quat swivel = pt_quat_from_axis_angle(axis, (double)rng_between(&rng, -2, 2));
        const pt_vec3 arm = pt_quat_rotate(swivel, pt_vec3_sub(start, top));
        slide(&at, pt_vec3_sub(pt_vec3_mul_add(top, arm, 1.3F), start));
        assert_vec3_near(fixture_head(&at, limb[1]), 1e-4F * length, pt_vec3_add(top, arm));
        assert_near(pt_quat_angle_between(fixture_rotation(&at, limb[2]), end_rotation), 0, 1e-3);
        fixture_close(&at);
    }
}

TEST(a_standing_foot_keeps_its_rotation_where_human_limits_stop_the_knee)
{
    fixture at;
    fixture_open(&at);
    fixture_run(
        &at, "pin LeftFoot\nselect Hips\nnudge y -0.1\nkey\nunpin LeftFoot\nnatural on\nselect LeftLowerLeg");
    const pt_vec3 knee = fixture_head(&at, "LeftLowerLeg");
    const pt_vec3 toes = fixture_head(&at, "LeftToes");
    for (int i = 0; i < 30; i++) {
        slide(&at, (pt_vec3){0.02F, 0, -0.02F});
        assert_vec3_near(fixture_head(&at, "LeftToes"), 1e-3, toes);
    }
    const pt_vec3 stopped = fixture_head(&at, "LeftLowerLeg");
    assert_true(stopped.x > knee.x + 0.05F && stopped.z > knee.z / 3);
    fixture_close(&at);
}

/* The hand is on the belly, so the elbow's circle runs through the trunk. */
TEST(with_natural_posing_an_elbow_stops_at_the_trunk)
{
    for (int natural = 0; natural < 2; natural++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "ik LeftHand 0.16 1.05 0.17 chain=limb\nnatural %s\nselect LeftLowerArm",
                    natural ? "on" : "off");
        const float start = fixture_head(&at, "LeftLowerArm").x;
        at.editor.hooks.notices = at.editor.hooks.results;
        for (int i = 0; i < 20; i++) {
            slide(&at, (pt_vec3){-0.02F, 0, 0});
        }
        const float reached = fixture_head(&at, "LeftLowerArm").x;
        assert_true(reached < start - 0.02F);
        assert_int_equal(reached > 0.14F, natural);
        assert_int_equal(strstr(pt_buffer_text(&at.printed), "what is in its way") != NULL, natural);
        fixture_close(&at);
    }
}

TEST(a_nudge_after_a_jump_leaves_the_hand_where_the_jump_took_it)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "natural on\nrotate LeftLowerArm x 80 axes=bone\nselect LeftLowerArm\nik . 0.3 1.1 0.4");
    const pt_vec3 hand = fixture_head(&at, "LeftHand");
    fixture_run(&at, "nudge x 0.02");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-4, hand);
    fixture_close(&at);
}

TEST(a_pinned_hand_and_its_pole_follow_the_elbow)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "ik LeftHand 0.3 1.3 0.3\npin LeftHand\npole LeftHand 0.3 0 0\nselect LeftLowerArm");
    const pt_vec3 low = fixture_head(&at, "LeftLowerArm");
    fixture_run(&at, "slide 0.2 0.2 0");
    const pt_vec3 raised = fixture_head(&at, "LeftLowerArm");
    assert_true(raised.y > low.y + 0.05F);
    fixture_run(&at, "select LeftHand\nnudge x 0.002");
    assert_vec3_near(fixture_head(&at, "LeftLowerArm"), 0.01, raised);
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-4, (pt_vec3){0.302F, 1.3F, 0.3F});
    fixture_close(&at);
}

TEST(a_turn_between_two_drags_moves_only_the_forearm)
{
    fixture at;
    fixture_open(&at);
    bend_limb(&at, LIMBS[0]);
    fixture_run(&at, "slide 0.1 0.1 0");
    const pt_vec3 elbow = fixture_head(&at, "LeftLowerArm");
    fixture_run(&at, "turn y 10");
    assert_vec3_near(fixture_head(&at, "LeftLowerArm"), 1e-4, elbow);
    const pt_vec3 hand = fixture_head(&at, "LeftHand");
    fixture_run(&at, "slide 0 -0.1 0");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-4, hand);
    assert_true(fixture_head(&at, "LeftLowerArm").y < elbow.y - 0.03F);
    fixture_close(&at);
}

TEST(ik_and_a_chosen_chain_carry_the_hand_along)
{
    static const char *const SCRIPTS[] = {"ik LeftLowerArm 0.3 1.3 0.15", "chain 1\nnudge y -0.2"};
    for (int i = 0; i < PT_COUNT_OF(SCRIPTS); i++) {
        fixture at;
        fixture_open(&at);
        const pt_vec3 hand = fixture_head(&at, "LeftHand");
        fixture_run(&at, "select LeftLowerArm\n%s", SCRIPTS[i]);
        assert_true(pt_vec3_distance(fixture_head(&at, "LeftHand"), hand) > 0.1F);
        fixture_close(&at);
    }
}

TEST(one_command_goes_to_the_elbow_and_back)
{
    fixture at;
    fixture_open(&at);
    const pt_bone *bones = pt_editor_object(&at.editor)->armature->bones;
    fixture_run(&at, "select LeftIndexDistal\ngo middle");
    assert_string_equal(bones[at.editor.selection.joint].name, "LeftLowerArm");
    fixture_run(&at, "go middle");
    assert_string_equal(bones[at.editor.selection.joint].name, "LeftHand");
    fixture_run(&at, "freeze LeftUpperArm\ngo middle");
    assert_contains(fixture_run_failing(&at, "nudge y 0.1"), "\"LeftUpperArm\" is frozen");
    fixture_run(&at, "select Head");
    assert_contains(fixture_run_failing(&at, "go middle"), "arm or leg");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_end_stays_nothing_jumps_and_the_way_back_restores_the_pose),
        cmocka_unit_test(the_joint_goes_to_the_nearest_point_of_its_circle),
        cmocka_unit_test(a_standing_foot_keeps_its_rotation_where_human_limits_stop_the_knee),
        cmocka_unit_test(with_natural_posing_an_elbow_stops_at_the_trunk),
        cmocka_unit_test(a_nudge_after_a_jump_leaves_the_hand_where_the_jump_took_it),
        cmocka_unit_test(a_pinned_hand_and_its_pole_follow_the_elbow),
        cmocka_unit_test(a_turn_between_two_drags_moves_only_the_forearm),
        cmocka_unit_test(ik_and_a_chosen_chain_carry_the_hand_along),
        cmocka_unit_test(one_command_goes_to_the_elbow_and_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
