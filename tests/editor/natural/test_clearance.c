/* With natural posing on, limbs keep out of the body and of props. The mannequin's trunk is about 0.15 m from
 * its centre line to the side, and 0.1 m to the front and the back. */
#include <string.h>

#include "support/rigs.h"

static const char TABLE[] =
    "object add box\nobject scale 1.2 0.04 0.8\nobject move 0 0.93 0.62\nobject mannequin";
static const float TABLE_TOP = 0.95F;

static void open_natural(fixture *made)
{
    fixture_open(made);
    fixture_run(made, "natural on");
}

static bool overlaps(fixture *made)
{
    fixture_run(made, "print overlaps");
    return strcmp(pt_buffer_text(&made->printed), "{\"overlaps\":[]}\n") != 0;
}

static float miss_after_ik(fixture *made, const char *joint, pt_vec3 target)
{
    fixture_run(made, "ik %s %f %f %f", joint, (double)target.x, (double)target.y, (double)target.z);
    return pt_vec3_distance(fixture_head(made, joint), target);
}

PROPERTY_TEST(a_target_in_the_trunk_leaves_the_hand_on_its_surface)
{
    fixture made;
    rng random = {1};
    open_natural(&made);
    for (int trial = 0; trial < 20; trial++) {
        const pt_vec3 target = {rng_between(&random, -0.03F, 0.08F), rng_between(&random, 1, 1.2F),
                                rng_between(&random, -0.02F, 0.08F)};
        fixture_run(&made, "reset");
        assert_true(miss_after_ik(&made, "LeftHand", target) < 0.2F);
        assert_false(overlaps(&made));
        const pt_vec3 offset = pt_vec3_sub(fixture_head(&made, "LeftHand"), fixture_head(&made, "Spine"));
        assert_true(hypotf(offset.x, offset.z) > 0.1F);
    }
    fixture_close(&made);
}

TEST(a_hand_that_is_pushed_through_the_waist_slides_around_it_and_back)
{
    fixture made;
    open_natural(&made);
    fixture_run(&made, "ik LeftHand 0.02 1.1 0.26\nselect LeftHand");
    const pt_vec3 start_elbow = fixture_head(&made, "LeftLowerArm");
    pt_vec3 last = fixture_head(&made, "LeftHand");
    float widest = 0;
    for (int step = 0; step < 92; step++) {
        fixture_run(&made, "nudge z %g", step < 46 ? -0.01 : 0.01);
        const pt_vec3 hand = fixture_head(&made, "LeftHand");
        assert_true(pt_vec3_distance(hand, last) < 0.05F);
        assert_false(overlaps(&made));
        if (step == 45) {
            assert_vec3_near(hand, 0.002, (pt_vec3){0.02F, 1.1F, -0.2F});
        }
        widest = fmaxf(widest, hand.x);
        last = hand;
    }
    assert_true(widest > 0.12F);
    assert_vec3_near(fixture_head(&made, "LeftLowerArm"), 1e-3, start_elbow);
    fixture_close(&made);
}

TEST(the_elbow_and_the_wrist_give_way_before_the_hand_leaves_its_target)
{
    fixture made;
    const pt_vec3 before_belly = {-0.03F, 1.1F, 0.17F};
    open_natural(&made);
    assert_near(miss_after_ik(&made, "LeftHand", before_belly), 0, 0.005);
    assert_false(overlaps(&made));
    fixture_run(&made, "reset");
    assert_near(miss_after_ik(&made, "LeftHand", (pt_vec3){0.03F, 1.42F, 0.15F}), 0, 0.005);
    assert_false(overlaps(&made));
    fixture_run(&made, "reset");
    assert_near(miss_after_ik(&made, "RightHand", (pt_vec3){-0.15F, 0.05F, 0.35F}), 0, 0.01);
    assert_false(overlaps(&made));
    fixture_close(&made);
}

TEST(arms_and_legs_cross_without_passing_through_each_other)
{
    fixture made;
    open_natural(&made);
    fixture_run(&made, "ik RightHand 0.12 1.22 0.16");
    const pt_vec3 right_hand = fixture_head(&made, "RightHand");
    assert_true(miss_after_ik(&made, "LeftHand", (pt_vec3){-0.12F, 1.22F, 0.16F}) < 0.12F);
    assert_false(overlaps(&made));
    assert_vec3_near(fixture_head(&made, "RightHand"), 0.03, right_hand);

    fixture_run(&made, "reset");
    const pt_vec3 right_toes = fixture_head(&made, "RightToes");
    fixture_run(&made, "ik LeftFoot -0.25 0.1 0");
    assert_false(overlaps(&made));
    assert_true(fixture_head(&made, "LeftFoot").x < -0.15F);
    assert_true(fixture_head(&made, "LeftLowerLeg").z > fixture_head(&made, "RightLowerLeg").z);
    assert_vec3_near(fixture_head(&made, "RightToes"), 0.002, right_toes);
    fixture_close(&made);
}

TEST(a_hand_that_is_pushed_through_a_table_lies_flat_on_it)
{
    fixture made;
    open_natural(&made);
    fixture_run(&made, "%s\nik LeftHand 0.25 1.15 0.42\nselect LeftHand", TABLE);
    for (int step = 0; step < 13; step++) {
        fixture_run(&made, "nudge y -0.02");
        assert_false(overlaps(&made));
        assert_true(fixture_head(&made, "LeftMiddleDistal").y > TABLE_TOP - 0.005F);
    }
    assert_near(fixture_head(&made, "LeftHand").y, TABLE_TOP + 0.03F, 0.025);
    assert_near(fixture_head(&made, "LeftIndexProximal").y, fixture_head(&made, "LeftLittleProximal").y,
                0.025);
    fixture_close(&made);
}

TEST(a_pin_holds_in_an_obstacle_and_an_overlap_elsewhere_stays)
{
    fixture made;
    fixture_open(&made);
    fixture_run(&made, "ik LeftHand 0.03 1.1 0.03\nnatural on\nselect RightHand");
    const pt_vec3 hand = fixture_head(&made, "LeftHand");
    fixture_run(&made, "nudge x 0.05");
    assert_vec3_near(fixture_head(&made, "LeftHand"), 0.005, hand);

    fixture_run(&made, "pin LeftHand\nselect Hips\nnudge z 0.03");
    assert_vec3_near(fixture_head(&made, "LeftHand"), 0.005, hand);
    assert_true(overlaps(&made));
    fixture_close(&made);
}

TEST(the_objects_scale_and_heading_change_nothing)
{
    fixture made;
    open_natural(&made);
    fixture_run(&made, "ik LeftHand 0.02 1.1 0.05");
    const pt_vec3 hand = fixture_head(&made, "LeftHand");
    fixture_run(&made, "reset\nobject scale 100\nobject turn 0 90 0\nik LeftHand 5 110 -2");
    assert_vec3_near(fixture_head(&made, "LeftHand"), 0.3,
                     (pt_vec3){100 * hand.z, 100 * hand.y, -100 * hand.x});
    fixture_run(&made, "reset\nobject scale -1 1 1\nobject turn 0 0 0\nik LeftHand -0.02 1.1 0.05");
    assert_vec3_near(fixture_head(&made, "LeftHand"), 0.003, (pt_vec3){-hand.x, hand.y, hand.z});
    fixture_close(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_in_the_trunk_leaves_the_hand_on_its_surface),
        cmocka_unit_test(a_hand_that_is_pushed_through_the_waist_slides_around_it_and_back),
        cmocka_unit_test(the_elbow_and_the_wrist_give_way_before_the_hand_leaves_its_target),
        cmocka_unit_test(arms_and_legs_cross_without_passing_through_each_other),
        cmocka_unit_test(a_hand_that_is_pushed_through_a_table_lies_flat_on_it),
        cmocka_unit_test(a_pin_holds_in_an_obstacle_and_an_overlap_elsewhere_stays),
        cmocka_unit_test(the_objects_scale_and_heading_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
