/* Curling, spreading, and rotating or resetting the selected joints. */
#include "support/humanoid_fixture.h"

static const char *const CAT = "body 0 1 0\n"
                               " back1 0 1 0.3\n"
                               "  back2 0 1 0.6\n"
                               "   arm~ 0.2 1 0.7\n"
                               "    elbow~ 0.2 0.5 0.65\n"
                               "     paw~ 0.2 0.05 0.7\n"
                               "      b~ 0.2 0 0.75\n"
                               "       b2~ 0.2 0 0.8\n"
                               "      a~ 0.17 0 0.75\n"
                               "       a2~ 0.17 0 0.8\n"
                               "      c~ 0.23 0 0.75\n"
                               "       c2~ 0.23 0 0.8\n"
                               " leg~ 0.2 1 0\n"
                               "  knee~ 0.2 0.5 0.05\n"
                               "   foot~ 0.2 0 0\n"
                               " t1 0 1 -0.2\n"
                               "  spike 0 1.03 -0.2\n"
                               "  t2 0 1 -0.4\n"
                               "   t3 0 1 -0.6\n"
                               "    t4 0 1 -0.8\n";

static double degrees_between(pt_quat a, pt_quat b)
{
    return pt_degrees((double)pt_quat_angle_between(a, b));
}

static float gap(fixture *at, const char *a, const char *b)
{
    return pt_vec3_distance(fixture_head(at, a), fixture_head(at, b));
}

/* Four joints share 120 degrees, so the tail's three links of 0.2 rise at 30, 60 and 90 degrees. */
TEST(a_tail_curls_up_as_a_regular_polygon_from_any_of_its_joints)
{
    static const char *const JOINTS[] = {"t1", "t3", "t4"};
    for (int i = 0; i < PT_COUNT_OF(JOINTS); i++) {
        fixture at;
        body_open(&at, CAT, "L", "R");
        fixture_run(&at, "curl %s 120", JOINTS[i]);
        assert_vec3_near(fixture_head(&at, "t4"), 1e-4, (pt_vec3){0, 1.4732F, -0.4732F});
        assert_vec3_near(fixture_head(&at, "back2"), 1e-6, (pt_vec3){0, 1, 0.6F});
        fixture_run(&at, "curl %s -120\ncurl %s 120 axis=side", JOINTS[i], JOINTS[i]);
        assert_vec3_near(fixture_head(&at, "t4"), 1e-4, (pt_vec3){-0.4732F, 1, -0.4732F});
        assert_contains(fixture_run_failing(&at, "curl body 10"), "nothing to curl");
        fixture_close(&at);
    }
}

TEST(a_paw_spreads_and_curls_its_toes)
{
    fixture at;
    body_open(&at, CAT, "L", "R");
    fixture_run(&at, "spread elbowL 30");
    assert_vec3_near(fixture_head(&at, "b2L"), 1e-4, (pt_vec3){0.2F, 0, 0.8F});
    assert_near(gap(&at, "a2L", "c2L"), 0.06 + 0.05, 1e-4);
    fixture_run(&at, "curl pawR 60");
    assert_near(fixture_head(&at, "a2R").y, -0.025, 1e-4);
    assert_near(fixture_head(&at, "c2R").y, -0.025, 1e-4);
    assert_contains(fixture_run_failing(&at, "spread footL 5"), "no fingers");
    fixture_close(&at);
}

PROPERTY_TEST(a_humanoid_curls_and_spreads_alike_whatever_its_rolls_and_facing)
{
    rng rng = {3};
    static const char *const SCRIPT =
        "tpose\ncurl @Chest 45\ncurl @Head 20 axis=side\ncurl @LeftIndexDistal 100\n"
        "curl @RightHand 60\nspread @RightLowerArm 8";
    fixture plain;
    fixture other;
    const mannequin_variant same = variant_open(&plain, 0);
    const mannequin_variant worn = variant_open(&other, 1 + rng_bits(&rng));
    fixture_run(&plain, "%s", SCRIPT);
    fixture_run(&other, "%s", SCRIPT);
    const pt_role roles[] = {PT_ROLE_HEAD, pt_finger_role(PT_LEFT, PT_INDEX, 2),
                             pt_finger_role(PT_RIGHT, PT_LITTLE, 2)};
    for (int i = 0; i < PT_COUNT_OF(roles); i++) {
        assert_vec3_near(variant_head(&other, &worn, roles[i]), 0.005, variant_head(&plain, &same, roles[i]));
    }
    fixture_close(&plain);
    fixture_close(&other);
}

TEST(a_finger_curls_alone_toward_the_palm_and_a_spine_forward)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "tpose");
    const pt_quat straight = fixture_rotation(&at, "LeftIndexDistal");
    const pt_quat upright = fixture_rotation(&at, "Head");
    const pt_vec3 middle = fixture_head(&at, "LeftMiddleDistal");
    fixture_run(&at, "curl LeftIndexIntermediate 120");
    assert_near(degrees_between(fixture_rotation(&at, "LeftIndexDistal"), straight), 120, 0.5);
    assert_true(fixture_head(&at, "LeftIndexDistal").y < middle.y - 0.03F);
    assert_vec3_near(fixture_head(&at, "LeftMiddleDistal"), 1e-6, middle);
    fixture_run(&at, "curl Spine 60");
    assert_near(degrees_between(fixture_rotation(&at, "Head"), upright), 60, 0.1);
    assert_true(fixture_head(&at, "Head").z > 0.2F);
    fixture_run(&at, "curl Spine -60\nnatural on\ncurl Spine 1e9");
    assert_near(degrees_between(fixture_rotation(&at, "Head"), upright), 95, 0.5);
    fixture_close(&at);
}

TEST(a_natural_bow_moves_the_hips_back_and_leaves_the_feet)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 hips = fixture_head(&at, "Hips");
    const pt_vec3 toes = fixture_head(&at, "LeftToes");
    fixture_run(&at, "natural on\ncurl Spine 85\nprint balance");
    assert_contains(pt_buffer_text(&at.printed), "\"supported\":true");
    assert_true(fixture_head(&at, "Hips").z < hips.z - 0.01F);
    assert_vec3_near(fixture_head(&at, "LeftToes"), 1e-3, toes);
    fixture_close(&at);
}

TEST(spreading_parts_every_pair_of_fingers_on_both_hands)
{
    static const char *const TIPS[] = {"RightThumbDistal", "RightIndexDistal", "RightMiddleDistal",
                                       "RightRingDistal", "RightLittleDistal"};
    fixture at;
    fixture_open(&at);
    float before[4];
    for (int i = 0; i < 4; i++) {
        before[i] = gap(&at, TIPS[i], TIPS[i + 1]);
    }
    fixture_run(&at, "symmetry on\nspread LeftHand 10");
    for (int i = 0; i < 4; i++) {
        assert_true(gap(&at, TIPS[i], TIPS[i + 1]) > before[i] + 0.005F);
    }
    assert_contains(fixture_run_failing(&at, "spread Head 5"), "no fingers");
    fixture_close(&at);
}

TEST(the_selected_joints_rotate_in_one_step_and_reset_alone)
{
    fixture at;
    fixture_open(&at);
    const pt_quat head = fixture_rotation(&at, "Head");
    const pt_quat arm = fixture_local(&at, "RightUpperArm");
    fixture_run(&at, "select Neck Spine Chest\nrotate selected x 10");
    assert_near(degrees_between(fixture_rotation(&at, "Head"), head), 30, 0.01);
    fixture_run(&at, "undo");
    assert_near(degrees_between(fixture_rotation(&at, "Head"), head), 0, 0.01);

    /* The reset has to override keys as well as edits. */
    fixture_run(&at, "redo\nkey\nrotate Spine x 5\npin LeftFoot\nselect Spine Chest\nreset only=selected");
    assert_near(degrees_between(fixture_rotation(&at, "Head"), head), 10, 0.01);
    assert_int_equal(pt_ik_rig_pin_count(pt_editor_ik_rig(&at.editor)), 1);

    fixture_run(&at, "symmetry on\nrotate LeftUpperArm z 40");
    assert_near(degrees_between(fixture_local(&at, "RightUpperArm"), arm), 40, 0.1);
    fixture_run(&at, "reset joints=LeftShoulder,LeftUpperLeg");
    assert_near(degrees_between(fixture_local(&at, "RightUpperArm"), arm), 0, 0.01);
    assert_int_equal(pt_ik_rig_pin_count(pt_editor_ik_rig(&at.editor)), 0);

    fixture_run(&at, "freeze Chest");
    assert_contains(fixture_run_failing(&at, "rotate selected x 10"), "\"Chest\" is frozen");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tail_curls_up_as_a_regular_polygon_from_any_of_its_joints),
        cmocka_unit_test(a_paw_spreads_and_curls_its_toes),
        cmocka_unit_test(a_humanoid_curls_and_spreads_alike_whatever_its_rolls_and_facing),
        cmocka_unit_test(a_finger_curls_alone_toward_the_palm_and_a_spine_forward),
        cmocka_unit_test(a_natural_bow_moves_the_hips_back_and_leaves_the_feet),
        cmocka_unit_test(spreading_parts_every_pair_of_fingers_on_both_hands),
        cmocka_unit_test(the_selected_joints_rotate_in_one_step_and_reset_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
