/* Sitting, kneeling, crossed legs and an elbow on the knee. */
#include "mannequin_skin.h"
#include "support/humanoid_fixture.h"
#include "support/shots.h"
#include "support/tube.h"

#define THINKER \
    "sit\nsnap knee joint=@RightFoot\nsnap chin joint=@RightHand\nsnap knee joint=@RightLowerArm\n"

static void assert_feet_on_floor(fixture *at)
{
    assert_near(part_bounds(at, LEFT_FOOT).low.y, 0, 0.002);
    assert_near(part_bounds(at, RIGHT_FOOT).low.y, 0, 0.002);
}

/* The level direction from the hips to the knees. */
static pt_vec3 lap_direction(fixture *at)
{
    const pt_vec3 knees = pt_vec3_add(fixture_head(at, "LeftLowerLeg"), fixture_head(at, "RightLowerLeg"));
    const pt_vec3 hips = pt_vec3_add(fixture_head(at, "LeftUpperLeg"), fixture_head(at, "RightUpperLeg"));
    return pt_vec3_normalize(pt_vec3_reject(pt_vec3_sub(knees, hips), pt_vec3_axis(1)));
}

PROPERTY_TEST(a_chair_is_sat_on_with_the_back_to_its_backrest_wherever_it_stands)
{
    rng random = {1};
    const float degrees = rng_between(&random, -180, 180);
    const float size = rng_between(&random, 0.7F, 0.9F);
    const pt_vec3 place = rng_point(&random, 1.5F);
    fixture at;
    fixture_open(&at);
    fixture_run(&at,
                "object add chair size=%f\nobject turn y=%f\nobject move x=%f z=%f\nobject "
                "mannequin\nnatural on\nsit",
                (double)size, (double)degrees, (double)place.x, (double)place.z);
    assert_near(part_bounds(&at, PELVIS).low.y, size / 2, 0.003);
    assert_feet_on_floor(&at);
    const double angle = pt_radians((double)degrees);
    assert_vec3_near(lap_direction(&at), 0.01, (pt_vec3){(float)sin(angle), 0, (float)cos(angle)});
    assert_true(pt_vec3_distance(fixture_head(&at, "Hips"), shot_bone_at(&at, "chair", 0)) < 0.2F);
    assert_true(part_distance(&at, LEFT_HAND, THIGHS) < 0.012F);
    assert_true(part_distance(&at, RIGHT_HAND, THIGHS) < 0.012F);
    assert_contains(shot_printed(&at, "print balance"), "\"supported\":true");
    fixture_close(&at);
}

TEST(feet_hang_from_a_high_seat_and_a_bench_is_sat_across)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object add box size=1\nobject scale 0.4 0.8 3\nobject move -1 0.4 0.5\nsit");
    assert_int_equal(at.editor.selection.object, 0);
    assert_near(part_bounds(&at, PELVIS).low.y, 0.8, 0.012);
    assert_vec3_near(lap_direction(&at), 0.01, (pt_vec3){1, 0, 0});
    assert_near(fixture_head(&at, "Hips").z, 0, 0.05);
    const pt_box foot = part_bounds(&at, LEFT_FOOT);
    assert_true(foot.low.y > 0.2F && foot.low.x > -0.8F);
    fixture_close(&at);
}

TEST(with_no_seat_the_thighs_are_level_and_pins_come_along)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "pin LeftFoot\npin RightHand\nobject add rod on=LeftHand\nobject mannequin\nsit");
    assert_near(fixture_head(&at, "LeftLowerLeg").y, fixture_head(&at, "LeftUpperLeg").y, 0.002);
    assert_feet_on_floor(&at);
    assert_true(part_distance(&at, RIGHT_HAND, THIGHS) < 0.012F);
    fixture_run(&at, "sit floor");
    assert_near(part_bounds(&at, PELVIS).low.y, 0, 0.003);
    assert_feet_on_floor(&at);
    fixture_close(&at);
}

TEST(a_knee_and_both_feet_carry_someone_who_kneels)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "kneel");
    assert_near(part_bounds(&at, RIGHT_KNEE).low.y, 0, 0.003);
    assert_true(part_bounds(&at, LEFT_KNEE).low.y > 0.3F);
    assert_feet_on_floor(&at);
    fixture_run(&at, "print overlaps");
    assert_contains(pt_buffer_text(&at.printed), "\"overlaps\":[]");
    fixture_run(&at, "kneel both");
    assert_near(part_bounds(&at, LEFT_KNEE).low.y, 0, 0.003);
    assert_near(part_bounds(&at, WHOLE_BODY).low.y, 0, 0.003);
    fixture_close(&at);
}

TEST(legs_cross_either_way_with_one_foot_on_the_floor)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at,
                "object add chair\nsit\nsnap knee joint=LeftFoot\nsnap LeftLowerLeg joint=RightLowerLeg");
    const pt_vec3 over = pt_vec3_sub(fixture_head(&at, "RightLowerLeg"), fixture_head(&at, "LeftLowerLeg"));
    assert_true(over.x > 0 && over.y > 0.06F && pt_vec3_length(over) < 0.2F);
    assert_true(part_distance(&at, RIGHT_KNEE, LEFT_KNEE) < 0.015F);
    assert_near(part_bounds(&at, LEFT_FOOT).low.y, 0, 0.002);
    assert_true(part_bounds(&at, RIGHT_FOOT).low.y > 0.05F);
    assert_contains(shot_printed(&at, "print overlaps"), "[]");
    fixture_close(&at);
}

TEST(on_the_floor_the_shins_cross_and_the_knees_fall_outward)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "sit floor\nsnap knee joint=RightFoot");
    assert_true(fixture_head(&at, "LeftLowerLeg").x > 0.25F && fixture_head(&at, "LeftFoot").x < 0);
    assert_true(fixture_head(&at, "RightLowerLeg").x < -0.25F && fixture_head(&at, "RightFoot").x > 0);
    assert_true(fixture_head(&at, "RightFoot").z > fixture_head(&at, "LeftFoot").z + 0.1F);
    assert_near(part_bounds(&at, LEFT_FOOT).low.y, 0, 0.002);
    assert_near(part_bounds(&at, RIGHT_FOOT).low.y, 0, 0.002);
    fixture_close(&at);
}

TEST(the_chin_stays_on_the_hand_and_the_elbow_on_the_leg_in_either_order)
{
    static const char *const steps[] = {"snap chin", "snap knee joint=RightLowerArm"};
    for (int i = 0; i < 4; i++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "natural %s\nobject add chair\nsit\n%s\n%s", i < 2 ? "off" : "on", steps[i % 2],
                    steps[1 - i % 2]);
        assert_true(part_distance(&at, RIGHT_PALM, JAW) < 0.015F);
        assert_true(part_distance(&at, RIGHT_ELBOW, THIGHS) < 0.015F);
        assert_true(part_distance(&at, LEFT_HAND, THIGHS) < 0.012F);
        assert_feet_on_floor(&at);
        fixture_close(&at);
    }
}

TEST(a_scaled_turned_and_mirrored_character_takes_the_same_pose)
{
    static const char *const joints[] = {"Head",     "RightLowerArm", "RightHand",
                                         "LeftHand", "RightFoot",     "LeftToes"};
    fixture plain;
    fixture changed;
    fixture_open(&plain);
    fixture_open(&changed);
    fixture_run(&plain, THINKER);
    fixture_run(&changed, "object scale -100 100 100\nobject turn y=90\nobject move 500 0 0\n" THINKER);
    for (int i = 0; i < PT_COUNT_OF(joints); i++) {
        const pt_vec3 at = fixture_head(&changed, joints[i]);
        assert_vec3_near(fixture_head(&plain, joints[i]), 0.003,
                         (pt_vec3){at.z / 100, at.y / 100, at.x / 100 - 5});
    }
    fixture_close(&plain);
    fixture_close(&changed);
}

PROPERTY_TEST(a_skeleton_of_any_size_roll_and_rest_sits_alike)
{
    rng random = {1};
    fixture plain;
    fixture other;
    const mannequin_variant same = variant_open(&plain, 0);
    const mannequin_variant worn = variant_open(&other, 1 + rng_bits(&random));
    fixture_run(&plain, "sit");
    fixture_run(&other, "sit");
    for (pt_role role = PT_ROLE_UPPER_LEG; role <= PT_ROLE_TOES; role++) {
        assert_vec3_near(variant_head(&other, &worn, role), 0.02, variant_head(&plain, &same, role));
    }
    assert_vec3_near(variant_head(&other, &worn, PT_ROLE_HAND), 0.04,
                     variant_head(&plain, &same, PT_ROLE_HAND));
    fixture_close(&plain);
    fixture_close(&other);
}

TEST(what_cannot_sit_or_be_sat_on_is_named)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object add ball on=LeftHand\nobject add box\nmesh hide all\nobject mannequin");
    assert_contains(fixture_run_failing(&at, "sit ball"), "moves with the character");
    assert_contains(fixture_run_failing(&at, "sit box"), "no level surface");
    assert_contains(fixture_run_failing(&at, "sit stool"), "stool");
    fixture_close(&at);
    tube_open(&at, 0);
    assert_contains(fixture_run_failing(&at, "sit"), "only a humanoid");
    assert_contains(fixture_run_failing(&at, "kneel"), "not a humanoid");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chair_is_sat_on_with_the_back_to_its_backrest_wherever_it_stands),
        cmocka_unit_test(feet_hang_from_a_high_seat_and_a_bench_is_sat_across),
        cmocka_unit_test(with_no_seat_the_thighs_are_level_and_pins_come_along),
        cmocka_unit_test(a_knee_and_both_feet_carry_someone_who_kneels),
        cmocka_unit_test(legs_cross_either_way_with_one_foot_on_the_floor),
        cmocka_unit_test(on_the_floor_the_shins_cross_and_the_knees_fall_outward),
        cmocka_unit_test(the_chin_stays_on_the_hand_and_the_elbow_on_the_leg_in_either_order),
        cmocka_unit_test(a_scaled_turned_and_mirrored_character_takes_the_same_pose),
        cmocka_unit_test(a_skeleton_of_any_size_roll_and_rest_sits_alike),
        cmocka_unit_test(what_cannot_sit_or_be_sat_on_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
