/* What `auto` does with the freedom that a humanoid's target leaves, with natural posing off. */
#include "base/scalar.h"
#include "humanoid/natural/prior.h"
#include "support/humanoid_fixture.h"

/* Each forearm has a twist bone in its chain, one beside that, and a bone that is no twist bone. */
static const char TWIST_RIG[] = "Hips 0 1 0\n"
                                " Spine 0 1.1 0\n"
                                "  Chest 0 1.3 0\n"
                                "   Neck 0 1.5 0\n"
                                "    Head 0 1.6 0\n"
                                "   ~Shoulder 0.03 1.45 0\n"
                                "    ~UpperArm 0.18 1.45 0\n"
                                "     ~LowerArm 0.46 1.45 0\n"
                                "      ~ForeArmRoll 0.52 1.45 0\n"
                                "      ~Shield 0.6 1.47 0\n"
                                "      ~ForeArmTwist 0.58 1.45 0\n"
                                "       ~Hand 0.7 1.45 0\n"
                                " ~UpperLeg 0.1 0.95 0\n"
                                "  ~LowerLeg 0.1 0.5 0\n"
                                "   ~Foot 0.1 0.08 0\n"
                                "    ~Toes 0.1 0.02 0.12\n";

static void reach(fixture *at, const char *joint, pt_vec3 point, const char *options)
{
    fixture_run(at, "ik %s %.9g %.9g %.9g %s", joint, (double)point.x, (double)point.y, (double)point.z,
                options);
}

/* A point in front of the mannequin that its left arm reaches with a bent elbow. */
static pt_vec3 point_in_front(rng *rng)
{
    const pt_vec3 direction = pt_vec3_add(rng_point(rng, 1), (pt_vec3){0.3F, 0, 1.1F});
    return pt_vec3_mul_add((pt_vec3){0.172F, 1.405F, -0.015F}, pt_vec3_normalize(direction),
                           rng_between(rng, 0.25F, 0.45F));
}

static double degrees_between(pt_vec3 a, pt_vec3 b)
{
    return pt_degrees(pt_acos((double)pt_vec3_dot(pt_vec3_normalize(a), pt_vec3_normalize(b))));
}

/* From the line between the left shoulder and hand to a point. */
static pt_vec3 off_the_arm_line(fixture *at, pt_vec3 point)
{
    const pt_vec3 top = fixture_head(at, "LeftUpperArm");
    return pt_vec3_reject(pt_vec3_sub(point, top),
                          pt_vec3_normalize(pt_vec3_sub(fixture_head(at, "LeftHand"), top)));
}

static pt_vec3 elbow_facing(fixture *at)
{
    return off_the_arm_line(at, fixture_head(at, "LeftLowerArm"));
}

static double degrees_from_rest(fixture *at, const char *name)
{
    const pt_armature *armature = fixture_skeleton(at)->armature;
    const pt_quat rest = armature->bones[pt_armature_find(armature, name)].rest.rotation;
    return pt_degrees((double)pt_quat_angle_between(fixture_local(at, name), rest));
}

static double head_tilt(fixture *at)
{
    return degrees_between(pt_quat_rotate(fixture_rotation(at, "Head"), pt_vec3_axis(1)), pt_vec3_axis(1));
}

PROPERTY_TEST(everyday_reaches_look_the_same_on_any_rig)
{
    static const struct {
        pt_role middle;
        pt_vec3 target, facing;
    } REACHES[] = {
        {PT_ROLE_LOWER_ARM, {0.03F, 1.45F, 0.17F}, {0.3F, -1, 0.3F}}, /* the chin */
        {PT_ROLE_LOWER_ARM, {0.2F, 1.02F, 0.02F}, {0.3F, 0, -1}},     /* beside the hip */
        {PT_ROLE_LOWER_ARM, {0.45F, 1.65F, 0.1F}, {0.6F, -0.8F, 0}},  /* a wave */
        {PT_ROLE_LOWER_ARM, {0.1F, 1.7F, -0.1F}, {0.8F, 0.3F, 0.5F}}, /* behind the head */
        {PT_ROLE_LOWER_LEG, {0.1F, 0.5F, 0.4F}, {0, 0.7F, 0.7F}},     /* sitting */
    };
    rng rng = {1};
    for (int i = 0; i < 4 * PT_COUNT_OF(REACHES); i++) {
        fixture at;
        const mannequin_variant variant = variant_open(&at, 1 + rng_bits(&rng));
        const pt_side side = (pt_side)(i / PT_COUNT_OF(REACHES) % 2);
        const pt_vec3 mirror = {pt_side_sign(side), 1, 1};
        const pt_role middle = pt_role_on(REACHES[i % PT_COUNT_OF(REACHES)].middle, side);
        const pt_vec3 target = pt_vec3_mul(REACHES[i % PT_COUNT_OF(REACHES)].target, mirror);
        const pt_vec3 facing = pt_vec3_mul(REACHES[i % PT_COUNT_OF(REACHES)].facing, mirror);
        const pt_armature *armature = fixture_skeleton(&at)->armature;
        reach(&at, armature->bones[pt_armature_find_role(armature, middle + 1)].name,
              pt_quat_rotate(variant.facing, pt_vec3_scale(target, variant.scale)), "");
        assert_vec3_near(variant_head(&at, &variant, middle + 1), 1e-4, target);
        const pt_vec3 top = variant_head(&at, &variant, middle - 1);
        const pt_vec3 line = pt_vec3_normalize(pt_vec3_sub(target, top));
        const pt_vec3 upper = pt_vec3_sub(variant_head(&at, &variant, middle), top);
        assert_near(degrees_between(pt_vec3_reject(upper, line), pt_vec3_reject(facing, line)), 0, 35);
        fixture_close(&at);
    }
}

PROPERTY_TEST(jumps_detours_drags_and_pins_give_the_same_elbow)
{
    rng rng = {2};
    for (int i = 0; i < 20; i++) {
        const pt_vec3 target = point_in_front(&rng);
        fixture at;
        fixture_open(&at);
        const pt_vec3 way = pt_vec3_sub(target, fixture_head(&at, "LeftHand"));
        reach(&at, "LeftHand", target, "chain=limb");
        const pt_vec3 elbow = fixture_head(&at, "LeftLowerArm");

        fixture_run(&at, "reset");
        reach(&at, "LeftHand", point_in_front(&rng), "chain=limb");
        reach(&at, "LeftHand", target, "chain=limb");
        assert_vec3_near(fixture_head(&at, "LeftLowerArm"), 1e-4, elbow);

        fixture_run(&at, "reset\nselect LeftHand\nslide %.9g %.9g %.9g", (double)way.x, (double)way.y,
                    (double)way.z);
        assert_vec3_near(fixture_head(&at, "LeftLowerArm"), 1e-4, elbow);

        fixture_run(&at, "reset\npin LeftHand hold=position\nselect Hips\nslide %.9g %.9g %.9g",
                    (double)-way.x, (double)-way.y, (double)-way.z);
        assert_vec3_near(pt_vec3_add(fixture_head(&at, "LeftLowerArm"), way), 1e-4, elbow);
        fixture_close(&at);
    }
}

PROPERTY_TEST(a_swivel_is_carried_along_and_a_pole_wins)
{
    rng rng = {3};
    for (int i = 0; i < 20; i++) {
        const pt_vec3 target = point_in_front(&rng);
        const float degrees = rng_between(&rng, 20, 170);
        fixture at;
        fixture_open(&at);
        reach(&at, "LeftHand", target, "chain=limb");
        const pt_vec3 usual = elbow_facing(&at);

        reach(&at, "LeftHand", point_in_front(&rng), "chain=limb");
        fixture_run(&at, "select LeftHand\nswivel %.9g", (double)degrees);
        reach(&at, "LeftHand", target, "chain=limb");
        assert_near(degrees_between(elbow_facing(&at), usual), (double)degrees, 0.1);

        fixture_run(&at, "pole LeftHand 0 3 -3");
        reach(&at, "LeftHand", point_in_front(&rng), "");
        assert_near(degrees_between(elbow_facing(&at), off_the_arm_line(&at, (pt_vec3){0, 3, -3})), 0, 0.1);
        fixture_close(&at);
    }
}

/* An arm that starts level has no reason of geometry to leave that plane for a target in it. */
TEST(named_solvers_make_no_human_choices)
{
    for (pt_solver solver = PT_SOLVER_AUTO; solver < PT_SOLVER_COUNT; solver++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "solver %s\nik LeftHand 0.25 1.405 0.3 chain=limb", pt_solver_name(solver));
        assert_int_equal(fabsf(fixture_head(&at, "LeftLowerArm").y - 1.405F) < 1e-3F,
                         solver != PT_SOLVER_AUTO);
        fixture_run(&at, "reset\nik LeftHand 0.1 1.2 0.8");
        assert_int_equal(degrees_from_rest(&at, "Head") == 0, solver != PT_SOLVER_AUTO);
        fixture_close(&at);
    }
}

TEST(the_collarbone_shares_a_reach_only_if_the_chain_has_it)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 shoulder = fixture_head(&at, "LeftUpperArm");
    fixture_run(&at, "ik LeftHand 0.2 1.9 0.05 chain=limb");
    assert_true(degrees_from_rest(&at, "LeftShoulder") == 0);
    fixture_run(&at, "reset\nfreeze LeftShoulder\nik LeftHand 0.2 1.9 0.05");
    assert_true(degrees_from_rest(&at, "LeftShoulder") == 0);

    /* This is 3 cm beyond the arm alone. */
    fixture_run(&at, "unfreeze LeftShoulder\nreset\nik LeftHand 0.172 1.973 0");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-4, (pt_vec3){0.172F, 1.973F, 0});
    assert_near((double)(fixture_head(&at, "LeftUpperArm").y - shoulder.y), 0.055, 0.025);
    fixture_run(&at, "select LeftHand\nnudge y -0.1");
    assert_true(degrees_from_rest(&at, "UpperChest") == 0);
    fixture_close(&at);
}

TEST(the_spine_curves_one_way_and_the_head_stays_level)
{
    static const char *const SPINE[] = {"Hips", "Spine", "Chest", "UpperChest", "Neck"};
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "ik Head 0.2 1.522 -0.01");
    assert_vec3_near(fixture_head(&at, "Head"), 1e-4, (pt_vec3){0.2F, 1.522F, -0.01F});
    for (int i = 1; i < PT_COUNT_OF(SPINE); i++) {
        const float above = pt_quat_rotate(fixture_rotation(&at, SPINE[i]), pt_vec3_axis(1)).x;
        assert_true(above > pt_quat_rotate(fixture_rotation(&at, SPINE[i - 1]), pt_vec3_axis(1)).x);
    }
    assert_near(head_tilt(&at), 0, 10);

    fixture_run(&at, "reset\nik LeftHand 0.85 1.2 0.1");
    assert_true(degrees_from_rest(&at, "Head") > 10);
    assert_near(head_tilt(&at), 0, 10);
    fixture_run(&at, "reset\nik LeftHand 0.85 1.2 0.1 chain=6");
    assert_true(degrees_from_rest(&at, "Head") == 0);
    fixture_run(&at, "reset\nik Head 0.2 1.522 -0.01 turn=0,0,-50");
    assert_near(head_tilt(&at), 50, 0.1);
    fixture_close(&at);
}

PROPERTY_TEST(limits_hold_and_the_target_is_still_reached)
{
    static const char *const JOINTS[] = {"LeftShoulder", "LeftUpperArm", "LeftLowerArm", "LeftHand", "Head"};
    rng rng = {4};
    for (int i = 0; i < 30; i++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "limits human\nlimit LeftUpperArm bend=-170:170 side=170 twist=%d", 5 + 3 * i);
        reach(&at, "LeftHand", point_in_front(&rng), "");
        assert_true(at.editor.drag.result.reached);
        const pt_object *object = pt_editor_object(&at.editor);
        for (int k = 0; k < PT_COUNT_OF(JOINTS); k++) {
            const int joint = pt_armature_find(object->armature, JOINTS[k]);
            const pt_quat local = fixture_local(&at, JOINTS[k]);
            const pt_quat clamped = pt_limits_clamp_rotation(
                &object->joints[joint].limits, object->armature->bones[joint].rest.rotation, local);
            assert_near((double)pt_quat_angle_between(local, clamped), 0, 1e-4);
        }
        fixture_close(&at);
    }
}

PROPERTY_TEST(an_objects_placement_changes_nothing_within_it)
{
    static const char *const PLACEMENTS[] = {"object scale 100", "object turn y=130", "object scale x=-1",
                                             "object scale 1 1.3 0.8"};
    rng rng = {5};
    for (int i = 0; i < 4 * PT_COUNT_OF(PLACEMENTS); i++) {
        const pt_vec3 target = point_in_front(&rng);
        fixture at;
        fixture_open(&at);
        reach(&at, "LeftHand", target, "");
        const pt_quat upper_arm = fixture_local(&at, "LeftUpperArm");
        fixture_run(&at, "reset\n%s", PLACEMENTS[i % PT_COUNT_OF(PLACEMENTS)]);
        reach(&at, "LeftHand", pt_affine_point(&fixture_skeleton(&at)->placement, target), "");
        assert_near((double)pt_quat_angle_between(fixture_local(&at, "LeftUpperArm"), upper_arm), 0, 1e-3);
        fixture_close(&at);
    }
}

/* The hand passes close behind the shoulder, where the limits allow only distant poses. */
PROPERTY_TEST(a_limited_arm_does_not_jump_past_the_shoulder)
{
    rng rng = {7};
    for (int round = 0; round < 6; round++) {
        const pt_vec3 step = {-0.013F, rng_between(&rng, -0.005F, 0.005F), rng_between(&rng, -0.003F, 0)};
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "limits human\nselect LeftHand");
        const pt_vec3 start = fixture_head(&at, "LeftLowerArm");
        for (int i = 0; i < 100; i++) {
            const pt_vec3 before = fixture_head(&at, "LeftLowerArm");
            const pt_vec3 offset = pt_vec3_scale(step, i < 50 ? 1 : -1);
            fixture_run(&at, "slide %.9g %.9g %.9g", (double)offset.x, (double)offset.y, (double)offset.z);
            assert_near((double)pt_vec3_distance(fixture_head(&at, "LeftLowerArm"), before), 0, 0.15);
        }
        assert_vec3_near(fixture_head(&at, "LeftLowerArm"), 0.005, start);
        fixture_close(&at);
    }
}

TEST(a_pinned_elbow_is_not_swivelled_off_its_pin)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "ik LeftHand 0.3 1.2 0.3\npin LeftLowerArm");
    const pt_vec3 elbow = fixture_head(&at, "LeftLowerArm");
    const pt_vec3 target = pt_vec3_add(elbow, (pt_vec3){0, 0.15F, 0.2F});
    reach(&at, "LeftHand", target, "chain=limb");
    assert_vec3_near(fixture_head(&at, "LeftLowerArm"), 1e-4, elbow);
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-4, target);
    fixture_close(&at);
}

TEST(twist_bones_take_the_wrists_twist_by_their_place_on_the_forearm)
{
    fixture at;
    body_open(&at, TWIST_RIG, "Left", "Right");
    fixture_run(&at, "select LeftHand\nturn x 40\nturn x 40");
    assert_near(degrees_from_rest(&at, "LeftForeArmRoll"), 20, 0.01);
    assert_near(degrees_from_rest(&at, "LeftForeArmTwist"), 40, 0.01);
    assert_near(degrees_from_rest(&at, "LeftHand"), 40, 0.01);
    assert_true(degrees_from_rest(&at, "LeftShield") == 0);
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-5, (pt_vec3){0.7F, 1.45F, 0});
    assert_true(at.editor.drag.result.reached);

    /* The rest of a whole turn passes the angle where the twist wraps around. */
    for (int degrees = 80; degrees < 360; degrees += 5) {
        const pt_quat before = fixture_local(&at, "LeftForeArmTwist");
        fixture_run(&at, "turn x 5");
        assert_near(pt_degrees((double)pt_quat_angle_between(fixture_local(&at, "LeftForeArmTwist"), before)),
                    0, 5.1);
    }
    assert_near(degrees_from_rest(&at, "LeftForeArmRoll"), 0, 0.01);
    fixture_close(&at);
}

TEST(natural_posing_uses_twist_bones_too)
{
    fixture at;
    body_open(&at, TWIST_RIG, "Left", "Right");
    fixture_run(
        &at,
        "natural on\nselect LeftHand\nturn x 30\nselect RightHand\nnudge y 0\nselect LeftHand\nturn x 30");
    assert_true(at.editor.drag.result.reached);
    assert_near(degrees_from_rest(&at, "LeftLowerArm"), 0, 2);
    assert_near(degrees_from_rest(&at, "LeftForeArmRoll"), 15, 1);
    assert_near(degrees_from_rest(&at, "LeftForeArmTwist"), 30, 1);
    assert_near(degrees_from_rest(&at, "LeftHand"), 30, 1);

    /* Posing another limb leaves the arm's twist where it is. */
    const pt_quat wrist = fixture_local(&at, "LeftHand");
    fixture_run(&at, "select RightHand\nnudge x 0.05");
    assert_near((double)pt_quat_angle_between(fixture_local(&at, "LeftHand"), wrist), 0, 1e-4);
    assert_near(degrees_from_rest(&at, "LeftForeArmTwist"), 30, 1);
    fixture_close(&at);
}

/* The excluded cones, of 45 degrees, lie within the trunk. */
PROPERTY_TEST(the_prior_is_smooth_wherever_a_person_can_reach)
{
    rng rng = {6};
    for (int i = 0; i < 20000; i++) {
        const pt_vec3 line = pt_quat_rotate(rng_rotation(&rng), pt_vec3_axis(0));
        const pt_vec3 end = pt_vec3_scale(line, rng_between(&rng, 0.25F, 1.5F));
        const pt_vec3 nearby = pt_vec3_mul_add(end, pt_vec3_normalize(rng_point(&rng, 1)), 0.002F);
        const pt_vec3 up = pt_quat_rotate(rng_rotation(&rng), pt_vec3_axis(1));
        const pt_vec3 elbow = pt_prior_elbow(PT_LEFT, end, up);
        const pt_vec3 knee = pt_prior_knee(PT_LEFT, end, up);
        assert_near((double)pt_vec3_length(elbow), 1, 1e-5);
        assert_near((double)pt_vec3_dot(elbow, line), 0, 1e-5);
        if (degrees_between(line, (pt_vec3){-0.6F, 0, -0.8F}) > 45) {
            assert_vec3_near(pt_prior_elbow(PT_LEFT, nearby, up), 0.03, elbow);
        }
        if (degrees_between(line, (pt_vec3){-0.36F, 0.8F, -0.48F}) > 45) {
            assert_vec3_near(pt_prior_knee(PT_LEFT, nearby, up), 0.03, knee);
        }
        assert_near((double)pt_quat_angle_between(pt_prior_collarbone(PT_LEFT, end, up),
                                                  pt_prior_collarbone(PT_LEFT, nearby, up)),
                    0, 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyday_reaches_look_the_same_on_any_rig),
        cmocka_unit_test(jumps_detours_drags_and_pins_give_the_same_elbow),
        cmocka_unit_test(a_swivel_is_carried_along_and_a_pole_wins),
        cmocka_unit_test(named_solvers_make_no_human_choices),
        cmocka_unit_test(the_collarbone_shares_a_reach_only_if_the_chain_has_it),
        cmocka_unit_test(the_spine_curves_one_way_and_the_head_stays_level),
        cmocka_unit_test(limits_hold_and_the_target_is_still_reached),
        cmocka_unit_test(an_objects_placement_changes_nothing_within_it),
        cmocka_unit_test(a_limited_arm_does_not_jump_past_the_shoulder),
        cmocka_unit_test(a_pinned_elbow_is_not_swivelled_off_its_pin),
        cmocka_unit_test(twist_bones_take_the_wrists_twist_by_their_place_on_the_forearm),
        cmocka_unit_test(natural_posing_uses_twist_bones_too),
        cmocka_unit_test(the_prior_is_smooth_wherever_a_person_can_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
