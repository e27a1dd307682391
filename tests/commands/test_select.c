/* The commands that select a joint. */
#include "support/humanoid_fixture.h"

static void check_selects(const char *script, const char *joint)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "%s", script);
    assert_string_equal(pt_editor_object(&at.editor)->armature->bones[at.editor.selection.joint].name, joint);
    fixture_close(&at);
}

TEST(tab_passes_over_details_until_they_are_entered)
{
    check_selects("next joint", "LeftUpperLeg");
    check_selects("select Head\nnext joint", "LeftShoulder");
    check_selects("select RightToes\nnext joint", "Hips");
    check_selects("go child\nnext joint", "RightThumbProximal");
    check_selects("go child\nprevious joint\nnext joint", "LeftUpperLeg");
}

TEST(handles_are_the_hands_feet_head_and_hips)
{
    static const char *const HANDLES[] = {"LeftHand", "Head", "Hips", "RightFoot", "LeftFoot", "RightHand"};
    fixture at;
    fixture_open(&at);
    for (int i = 0; i < PT_COUNT_OF(HANDLES); i++) {
        fixture_run(&at, "next handle");
        assert_string_equal(pt_editor_object(&at.editor)->armature->bones[at.editor.selection.joint].name,
                            HANDLES[i]);
    }
    fixture_run(&at, "select Spine");
    assert_contains(fixture_run_failing(&at, "go across"), "no other side");
    fixture_close(&at);
}

TEST(the_tree_is_walked_and_searched)
{
    check_selects("go parent", "RightLowerArm");
    check_selects("go child\ngo sibling", "RightIndexProximal");
    check_selects("select RightRingDistal\nrotate Hips y 70\ngo across", "LeftRingDistal");
    check_selects("find chest", "Chest");
    check_selects("find l foot", "LeftFoot");
    check_selects("find rlowleg", "RightLowerLeg");
    check_selects("rename LeftFoot paw\nfind lfoot", "paw");
}

TEST(markers_on_a_humanoid_are_no_handles)
{
    check_selects("select Head\nbone extrude crown\nselect LeftHand\nnext handle", "Head");
    check_selects("select Head\nbone extrude crown\nselect Head\nnext handle", "Hips");
}

TEST(other_joints_lead_to_the_handle_of_their_limb)
{
    check_selects("select LeftUpperArm\nnext handle", "LeftHand");
    check_selects("select RightLowerLeg\nprevious handle", "RightFoot");
    check_selects("select LeftRingDistal\nnext handle", "LeftHand");
    check_selects("select Neck\nnext handle", "Head");
    check_selects("select Hips\nprevious handle", "Head");
}

PROPERTY_TEST(a_key_that_steps_on_leaves_no_edits)
{
    fixture at;
    variant_open(&at, 7);
    fixture_run(&at, "select @LeftHand");
    for (int i = 0; i < 8; i++) {
        fixture_run(&at, "nudge y step\nrotate @Spine z 7\nkey advance=0.5");
        assert_false(pt_object_has_edits(pt_editor_object(&at.editor)));
    }
    fixture_close(&at);
}

TEST(keywords_go_in_any_case)
{
    check_selects("IK LeftHand 0 1 0 SOLVER=DLS Chain=Limb\nrename Head A=B\nSELECT A=B", "A=B");
}

TEST(a_typed_value_changes_only_itself)
{
    fixture at;
    fixture_open(&at);
    const pt_vec3 head = fixture_head(&at, "Head");
    const pt_quat rest = fixture_local(&at, "Head");
    fixture_run(&at, "local Head angles x 30\nlocal Head angles z 20\nlocal Head location y 0.5");
    const pt_quat turn = pt_quat_mul(pt_quat_from_axis_angle((pt_vec3){0, 0, 1}, pt_radians(20)),
                                     pt_quat_from_axis_angle((pt_vec3){1, 0, 0}, pt_radians(30)));
    assert_near(pt_quat_angle_between(fixture_local(&at, "Head"), pt_quat_mul(rest, turn)), 0, 1e-5);
    assert_near(pt_vec3_distance(fixture_head(&at, "Head"), head), 0.5, 1e-5);
    fixture_close(&at);
}

TEST(the_handle_after_a_prop_is_the_characters)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "object add ball");
    assert_int_equal(at.editor.selection.object, 1);
    fixture_run(&at, "next handle");
    assert_int_equal(at.editor.selection.object, 0);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tab_passes_over_details_until_they_are_entered),
        cmocka_unit_test(handles_are_the_hands_feet_head_and_hips),
        cmocka_unit_test(the_tree_is_walked_and_searched),
        cmocka_unit_test(markers_on_a_humanoid_are_no_handles),
        cmocka_unit_test(other_joints_lead_to_the_handle_of_their_limb),
        cmocka_unit_test(a_key_that_steps_on_leaves_no_edits),
        cmocka_unit_test(keywords_go_in_any_case),
        cmocka_unit_test(a_typed_value_changes_only_itself),
        cmocka_unit_test(the_handle_after_a_prop_is_the_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
