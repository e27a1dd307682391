#include "support/face_fixture.h"

/* The larger of the angles, in degrees, by which the mannequin's eyes miss a point. */
static double miss(fixture *at, pt_vec3 point)
{
    const pt_skeleton *skeleton = fixture_skeleton(at);
    double worst = 0;
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        const int eye = pt_armature_find_role(skeleton->armature, pt_role_on(PT_ROLE_EYE, side));
        const pt_vec3 forward =
            pt_affine_direction(&skeleton->world[eye], pt_armature_forward_in(skeleton->armature, eye));
        const pt_quat turn = pt_quat_from_to(forward, pt_vec3_sub(point, skeleton->world[eye].origin));
        worst = fmax(worst, pt_degrees(pt_quat_angle_between(turn, PT_QUAT_IDENTITY)));
    }
    return worst;
}

TEST(both_eyes_converge_on_a_point_and_the_head_stays)
{
    static const char *const LOOKS[] = {"look 0.1 1.6 0.3", "look LeftEye 0.1 1.6 0.3", "look ball"};
    for (int i = 0; i < PT_COUNT_OF(LOOKS); i++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "object add ball\nobject move 0.1 1.6 0.3\nobject mannequin\nrotate Head z "
                         "20\nobject turn 0 10 0");
        const pt_quat head = fixture_rotation(&at, "Head");
        fixture_run(&at, "%s", LOOKS[i]);
        assert_near(miss(&at, (pt_vec3){0.1F, 1.6F, 0.3F}), 0, 0.05);
        assert_near(pt_quat_angle_between(head, fixture_rotation(&at, "Head")), 0, 1e-6);
        fixture_run(&at, "key\nkey\ntime 1");
        assert_near(miss(&at, (pt_vec3){0.1F, 1.6F, 0.3F}), 0, 0.05);
        fixture_close(&at);
    }
}

TEST(the_head_takes_its_share_and_the_eyes_allow_for_their_own_rotation)
{
    fixture at;
    fixture_open(&at);
    const pt_quat rest = fixture_rotation(&at, "Head");
    const pt_vec3 point = pt_vec3_add(fixture_head(&at, "LeftEye"), (pt_vec3){50, 0, 50});
    fixture_run(&at, "look %f %f %f head=0.6", point.x, point.y, point.z);
    assert_near(pt_degrees(pt_quat_angle_between(rest, fixture_rotation(&at, "Head"))), 27, 0.2);
    assert_near(miss(&at, point), 0, 0.05);
    fixture_run(&at, "reset\nrotate LeftEye y 10\nrotate RightEye y 10\nlook 1 2 3");
    assert_near(miss(&at, (pt_vec3){1, 2, 3}), 0, 0.1);
    fixture_close(&at);
}

TEST(the_eyes_stay_on_a_point_during_a_range_while_the_head_turns)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "action new a\nkey 0\nrotate Head y 40\nkey 2\nlook 0 1.7 2 during=0.4:1.6\ntime 1.23");
    assert_near(miss(&at, (pt_vec3){0, 1.7F, 2}), 0, 0.05);
    assert_near(fixture_value_at(&at, pt_face_path(PT_GAZE, NULL), 0.2F), 0, 0);
    assert_near(fixture_value_at(&at, pt_face_path(PT_GAZE, NULL), 1.8F), 0, 0);
    assert_contains(fixture_run_failing(&at, "look camera during=1:3"), "the action at 2 s");
    fixture_close(&at);
}

TEST(the_eyes_find_the_camera)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "set aim 0 1.6 0\nset distance 2\nset azimuth 30\nset elevation 0\nlook");
    assert_near(miss(&at, (pt_vec3){1, 1.6F, sqrtf(3)}), 0, 0.05);
    fixture_run(&at, "look ahead");
    assert_near(miss(&at, (pt_vec3){0, 0, 1e5F}), 0, 0.05);
    fixture_close(&at);
}

TEST(arkit_morphs_turn_eyes_that_have_no_bones)
{
    fixture at;
    gltf_file file = face_file_start();
    face_fixture_open(&at, &file,
                      GLTF_NODE
                      ",'meshes':[" FACE_MESH("face",
                                              "'eyeLookIn_L','eyeLookOut_L','eyeLookUp_L','eyeLookDown_L','"
                                              "eyeLookIn_R','eyeLookOut_R','eyeLookUp_R','eyeLookDown_R'",
                                              FACE_TARGETS_4 "," FACE_TARGETS_4) "]");
    fixture_run(&at, "look 1000 0 4000");
    const double weight = pt_degrees(atan(0.25)) / 35;
    assert_near(face_weight_at(&at, "eyeLookOut_L", 0), weight, 1e-3);
    assert_near(face_weight_at(&at, "eyeLookIn_R", 0), weight, 1e-3);
    assert_near(face_weight_at(&at, "eyeLookIn_L", 0), 0, 0);
    assert_near(face_weight_at(&at, "eyeLookUp_R", 0), 0, 0);
    fixture_close(&at);
}

TEST(looking_needs_eyes_and_a_target_outside_the_head)
{
    fixture at;
    fixture_open(&at);
    assert_contains(fixture_run_failing(&at, "look Head"), "its own head");
    assert_contains(fixture_run_failing(&at, "look 1 2"), "X Y Z");
    assert_contains(fixture_run_failing(&at, "look LeftHnad"), "LeftHand");
    fixture_run(&at, "object add box");
    assert_contains(fixture_run_failing(&at, "look camera"), "has no eye bones");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_eyes_converge_on_a_point_and_the_head_stays),
        cmocka_unit_test(the_head_takes_its_share_and_the_eyes_allow_for_their_own_rotation),
        cmocka_unit_test(the_eyes_stay_on_a_point_during_a_range_while_the_head_turns),
        cmocka_unit_test(the_eyes_find_the_camera),
        cmocka_unit_test(arkit_morphs_turn_eyes_that_have_no_bones),
        cmocka_unit_test(looking_needs_eyes_and_a_target_outside_the_head),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
