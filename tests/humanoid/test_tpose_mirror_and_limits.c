/* The T-pose, the bone rule, the mirror, human limits and hands, on rigs in any disguise. */
#include "support/humanoid_fixture.h"
#include "support/posed_vertices.h"
#include "support/tube.h"

static const char LOPSIDED[] =
    "tpose\nrotate @LeftUpperArm y -40 axes=body\nrotate @LeftLowerArm x 55 axes=bone\nrotate @LeftHand y 30 "
    "axes=bone\n"
    "rotate @RightUpperLeg x -35 axes=body\nrotate @RightLowerLeg x 50 axes=bone\nhand right point\n"
    "ik @Hips 0.3 -0.1 0.2 from=@Hips unit=leg\nrotate @Spine z 15 axes=body\nrotate @Hips y 20 axes=body";

static const mannequin_variant NONE = {1, {0, 0, 0, 1}};

static void check_alike(fixture *at, const mannequin_variant *worn, fixture *real, double tolerance)
{
    for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
        assert_vec3_near(variant_head(at, worn, role), tolerance, variant_head(real, &NONE, role));
    }
}

static pt_vec3 way(fixture *at, const char *from, const char *to)
{
    return pt_vec3_normalize(pt_vec3_sub(fixture_head(at, to), fixture_head(at, from)));
}

TEST(the_tpose_is_straight_and_keeps_the_feet_on_the_ground)
{
    fixture at;
    fixture_open(&at);
    const float *rest = vertices_at(&at, 0);
    const float ankle = fixture_head(&at, "LeftFoot").y;
    const pt_quat foot = fixture_rotation(&at, "LeftFoot");
    fixture_run(&at, "action wave\npin RightFoot\nrotate Hips x 30\ntpose");
    assert_vec3_near(way(&at, "RightUpperArm", "RightLowerArm"), 1e-5, (pt_vec3){-1, 0, 0});
    assert_vec3_near(way(&at, "RightLowerArm", "RightHand"), 1e-5, (pt_vec3){-1, 0, 0});
    assert_vec3_near(way(&at, "LeftLowerLeg", "LeftFoot"), 1e-5, (pt_vec3){0, -1, 0});
    assert_near(fixture_head(&at, "LeftFoot").y, ankle, 1e-5);
    assert_near(pt_quat_angle_between(fixture_rotation(&at, "LeftFoot"), foot), 0, 1e-5);
    assert_true(vertices_max_distance(rest, vertices_at(&at, 1)) < 0.06F);
    pt_block_release(rest);
    fixture_close(&at);
}

PROPERTY_TEST(poses_and_their_images_are_the_same_in_any_disguise)
{
    fixture real;
    fixture image;
    variant_open(&real, 0);
    variant_open(&image, 0);
    fixture_run(&real, LOPSIDED);
    fixture_run(&image, "%s\nmirror", LOPSIDED);
    for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
        const pt_vec3 seen = variant_head(&real, &NONE, pt_role_mirrored(role));
        assert_vec3_near(variant_head(&image, &NONE, role), 1e-5, (pt_vec3){-seen.x, seen.y, seen.z});
    }
    for (uint64_t seed = 1; seed <= 25; seed++) {
        fixture at;
        const mannequin_variant worn = variant_open(&at, seed);
        fixture_run(&at, LOPSIDED);
        check_alike(&at, &worn, &real, 3e-3);
        fixture_run(&at, "mirror");
        check_alike(&at, &worn, &image, 3e-3);
        fixture_run(&at, "mirror");
        check_alike(&at, &worn, &real, 3e-3);
        fixture_close(&at);
    }
    fixture_close(&real);
    fixture_close(&image);
}

PROPERTY_TEST(x_bends_inward_and_y_runs_to_the_child)
{
    static const struct {
        const char *joint, *child;
        pt_vec3 bent;
    } BONES[] = {
        {"@LeftUpperArm", "@LeftLowerArm", {0, -1, 0}},
        {"@RightLowerArm", "@RightHand", {0, 0, 1}},
        {"@RightUpperLeg", "@RightLowerLeg", {0, 0, 1}},
        {"@LeftLowerLeg", "@LeftFoot", {0, 0, -1}},
        {"@RightIndexProximal", "@RightIndexIntermediate", {0, -1, 0}},
        {"@Spine", "@Chest", {0, 0, 1}},
    };
    for (uint64_t seed = 1; seed <= 6; seed++) {
        fixture at;
        const mannequin_variant worn = variant_open(&at, seed);
        for (int i = 0; i < PT_COUNT_OF(BONES); i++) {
            fixture_run(&at, "tpose");
            const pt_vec3 straight = way(&at, BONES[i].joint, BONES[i].child);
            fixture_run(&at, "rotate %s y 70 axes=bone", BONES[i].joint);
            assert_vec3_near(way(&at, BONES[i].joint, BONES[i].child), 1e-3, straight);
            fixture_run(&at, "undo\nrotate %s x 90 axes=bone", BONES[i].joint);
            assert_vec3_near(way(&at, BONES[i].joint, BONES[i].child), 0.15,
                             pt_quat_rotate(worn.facing, BONES[i].bent));
        }
        fixture_close(&at);
    }
}

static void check_image(fixture *at, const char *joint, pt_vec3 of)
{
    assert_vec3_near(fixture_head(at, joint), 1e-4, (pt_vec3){-of.x, of.y, of.z});
}

TEST(a_side_is_copied_joints_are_flipped_and_pins_go_along)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "ik LeftHand 0.3 1.2 0.3\nik LeftFoot 0.2 0.4 0.2\npin LeftFoot");
    const pt_vec3 hand = fixture_head(&at, "LeftHand");
    const pt_vec3 foot = fixture_head(&at, "LeftFoot");
    fixture_run(&at, "mirror joints=RightUpperLeg");
    check_image(&at, "RightFoot", foot);
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-6, hand);
    assert_near(fixture_head(&at, "LeftFoot").z, 0, 0.05);
    fixture_run(&at, "mirror from=left joints=LeftUpperArm\nik Hips 0 0.9 0");
    check_image(&at, "RightFoot", foot);
    check_image(&at, "RightHand", fixture_head(&at, "LeftHand"));
    fixture_close(&at);
}

TEST(with_symmetry_a_drag_moves_both_sides_as_one_step)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 start = fixture_head(&at, "RightHand");
    fixture_run(&at, "symmetry on\nselect LeftHand\nnudge x -0.2\nnudge z 0.2");
    check_image(&at, "LeftHand", pt_vec3_add(start, (pt_vec3){0.2F, 0, 0.2F}));
    check_image(&at, "RightHand", fixture_head(&at, "LeftHand"));
    fixture_run(&at, "pin LeftHand\npin RightHand\nnudge y 0.1");
    check_image(&at, "RightHand", fixture_head(&at, "LeftHand"));
    fixture_run(&at, "undo\nundo\nundo\nundo\nundo");
    assert_vec3_near(fixture_head(&at, "RightHand"), 0, start);
    fixture_close(&at);
}

TEST(an_action_is_flipped_and_a_mirrored_step_carries_on)
{
    fixture at;
    fixture_open(&at);
    fixture_run(
        &at,
        "key 0\nik Hips 0.05 0.95 0.4\nrotate LeftUpperLeg x -30\nkey 0.5\ninterpolate smooth 0:1\ntime 0.3");
    const pt_vec3 foot = fixture_head(&at, "LeftFoot");
    fixture_run(&at, "time 0");
    const float start = fixture_head(&at, "Hips").z;
    fixture_run(&at, "action mirror\ntime 0.3");
    check_image(&at, "RightFoot", foot);
    fixture_run(&at, "action mirror\ntime 0.5");
    const pt_vec3 stepped = fixture_head(&at, "LeftFoot");
    fixture_run(&at, "key copy 0:0.5\nkey paste 0.5 mirror=on\ntime 1");
    check_image(&at, "RightFoot", pt_vec3_add(stepped, (pt_vec3){0, 0, 0.4F - start}));
    fixture_close(&at);
}

PROPERTY_TEST(other_creatures_are_mirrored_by_their_places)
{
    fixture at;
    tube_open(&at, 7);
    fixture_run(
        &at, "bone add a 0.2 1 0 1 1 0.3 parent=j1\nbone extrude b\nbone add c -0.2 1 0 -1 1 0.3 "
             "parent=j1\nbone extrude d\n"
             "bone roll c 77\nrotate a z 40\nrotate a x 25\nrotate j1 z 20\nrotate j2 y 30\nrotate j2 x 30");
    const pt_vec3 side = fixture_head(&at, "b");
    const pt_vec3 tip = fixture_head(&at, "j3");
    fixture_run(&at, "mirror");
    check_image(&at, "d", side);
    check_image(&at, "j3", tip);
    fixture_close(&at);
}

/* The sine of the bend, which is negative the wrong way. */
static float bend_of(fixture *at, const char *top, const char *middle, const char *end)
{
    const pt_armature *armature = pt_editor_object(&at->editor)->armature;
    const pt_vec3 normal = pt_vec3_cross(way(at, top, middle), way(at, middle, end));
    const pt_quat axes = armature->bones[pt_armature_find_role(armature, pt_role_named(middle + 1))].axes;
    const pt_vec3 along = way(at, middle, end);
    return pt_vec3_dot(pt_vec3_cross(normal, along),
                       pt_quat_rotate(pt_quat_mul(fixture_rotation(at, middle), axes), pt_vec3_axis(2)));
}

PROPERTY_TEST(under_human_limits_knees_bend_one_way_and_everyday_places_are_reached)
{
    static const pt_vec3 PLACES[] = {
        {0, 0.95F, 0.1F}, {-0.4F, 0.25F, 0.25F}, {-0.6F, -0.5F, 0.4F}, {0.1F, -0.8F, -0.5F}, {0, 0, 0.95F}};
    for (uint64_t seed = 0; seed <= 6; seed++) {
        fixture at;
        rng random = {seed};
        const mannequin_variant worn = variant_open(&at, seed);
        fixture_run(&at, "tpose\nlimits human\nrotate @LeftLowerLeg x -60 axes=bone\nrotate @RightLowerArm x "
                         "-60 axes=bone");
        assert_near(variant_head(&at, &worn, PT_ROLE_FOOT).z, variant_head(&at, &worn, PT_ROLE_UPPER_LEG).z,
                    0.02);
        assert_true(pt_vec3_dot(way(&at, "@RightUpperArm", "@RightLowerArm"),
                                way(&at, "@RightLowerArm", "@RightHand")) > 0.999F);
        for (int i = 0; i < 2 * PT_COUNT_OF(PLACES); i++) {
            const pt_vec3 place = PLACES[i / 2];
            const char *side = i % 2 ? "Right" : "Left";
            fixture_run(&at, "ik @%sHand %g %g %g from=@%sUpperArm unit=arm chain=limb", side,
                        i % 2 ? -place.x : place.x, place.y, place.z, side);
            assert_true(at.editor.drag.result.reached);
        }
        for (int i = 0; i < 20; i++) {
            const pt_vec3 place = rng_point(&random, 0.9F);
            fixture_run(&at, "ik @RightFoot %g %g %g from=@RightUpperLeg unit=leg chain=limb", place.x,
                        place.y, place.z);
            assert_true(bend_of(&at, "@RightUpperLeg", "@RightLowerLeg", "@RightFoot") > -1e-3F);
        }
        fixture_close(&at);
    }
}

TEST(the_key_for_limits_spares_a_joint_with_its_own)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "rotate LeftLowerLeg x -50\nhinge LeftLowerArm range=0:20\nlimits human");
    assert_near(fixture_head(&at, "LeftFoot").z, 0, 0.06);
    fixture_run(&at, "limits human off\ntoggle limits\ntoggle limits\nrotate LeftLowerLeg x -50\nrotate "
                     "LeftLowerArm x 90 axes=bone");
    assert_true(fixture_head(&at, "LeftFoot").z > 0.2F);
    assert_true(way(&at, "LeftLowerArm", "LeftHand").x > 0.9F);
    fixture_close(&at);
}

TEST(hands_close_toward_the_palm_by_any_amount)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 wrist = fixture_head(&at, "RightHand");
    const pt_vec3 relaxed = fixture_head(&at, "RightMiddleDistal");
    const pt_vec3 other = fixture_head(&at, "LeftMiddleDistal");
    fixture_run(&at, "hand right point");
    const pt_vec3 closed = fixture_head(&at, "RightMiddleDistal");
    assert_true(closed.y < wrist.y - 0.02F && closed.x > fixture_head(&at, "RightMiddleProximal").x);
    assert_vec3_near(way(&at, "RightIndexProximal", "RightIndexDistal"), 0.03, (pt_vec3){-1, 0, 0});
    assert_vec3_near(fixture_head(&at, "LeftMiddleDistal"), 0, other);
    fixture_run(&at, "hand both fist 0.5");
    assert_true(fixture_head(&at, "RightMiddleDistal").x < closed.x &&
                fixture_head(&at, "RightMiddleDistal").x > relaxed.x);
    check_image(&at, "LeftThumbDistal", fixture_head(&at, "RightThumbDistal"));
    fixture_run(&at, "hand right grip 0");
    assert_vec3_near(fixture_head(&at, "RightMiddleDistal"), 1e-6, relaxed);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tpose_is_straight_and_keeps_the_feet_on_the_ground),
        cmocka_unit_test(poses_and_their_images_are_the_same_in_any_disguise),
        cmocka_unit_test(x_bends_inward_and_y_runs_to_the_child),
        cmocka_unit_test(a_side_is_copied_joints_are_flipped_and_pins_go_along),
        cmocka_unit_test(with_symmetry_a_drag_moves_both_sides_as_one_step),
        cmocka_unit_test(an_action_is_flipped_and_a_mirrored_step_carries_on),
        cmocka_unit_test(other_creatures_are_mirrored_by_their_places),
        cmocka_unit_test(under_human_limits_knees_bend_one_way_and_everyday_places_are_reached),
        cmocka_unit_test(the_key_for_limits_spares_a_joint_with_its_own),
        cmocka_unit_test(hands_close_toward_the_palm_by_any_amount),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
