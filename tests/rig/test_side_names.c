/* Left and right in bone names, as real tools write them. */
#include "rig/side_names.h"
#include "support/test.h"

static void assert_mirror(const char *name, const char *expected)
{
    pt_buffer mirrored = {0};
    assert_int_equal(pt_name_mirror(name, &mirrored), *expected != '\0');
    assert_string_equal(pt_buffer_text(&mirrored), expected);
    pt_buffer_release(&mirrored);
}

TEST(a_name_with_a_side_has_a_mirror_on_the_other_side)
{
    static const char *const PAIRS[][2] = {
        {"hand.L", "hand.R"},
        {"thumb.01.L.001", "thumb.01.R.001"},
        {"mixamorig:LeftArm", "mixamorig:RightArm"},
        {"Bip01 L Hand", "Bip01 R Hand"},
        {"calf_l", "calf_r"},
        {"LHipJoint", "RHipJoint"},
        {"UpperArmL", "UpperArmR"},
        {"leftFoot", "rightFoot"},
        {"ARM_LEFT", "ARM_RIGHT"},
        {"armleft", "armright"},
        {"lThigh", "rThigh"},
        {"joint_ElbowLT", "joint_ElbowRT"},
        {"PalmR.L", "PalmR.R"},
        {"Robot_R:ear.L", "Robot_R:ear.R"},
        {"左ひじ", "右ひじ"},
    };
    for (int i = 0; i < PT_COUNT_OF(PAIRS); i++) {
        assert_int_equal(pt_name_side(PAIRS[i][0]), 1);
        assert_int_equal(pt_name_side(PAIRS[i][1]), -1);
        assert_mirror(PAIRS[i][0], PAIRS[i][1]);
        assert_mirror(PAIRS[i][1], PAIRS[i][0]);
    }
    assert_mirror("knee_lf_jnt", "knee_rt_jnt");
}

TEST(other_letters_and_words_are_no_side)
{
    static const char *const NAMES[] = {"",       "Leg",         "Root",     "CTRL",
                                        "bright", "UprightPole", "scale_ft", "L:Hips"};
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        assert_int_equal(pt_name_side(NAMES[i]), 0);
        assert_mirror(NAMES[i], "");
    }
}

TEST(a_letter_that_is_joined_to_the_body_part_wins)
{
    const pt_name_words words = pt_name_split("Lankle_r");
    assert_true(pt_name_words_contain(&words, 1, 5));
    assert_int_equal(pt_name_words_side(&words, 1), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_name_with_a_side_has_a_mirror_on_the_other_side),
        cmocka_unit_test(other_letters_and_words_are_no_side),
        cmocka_unit_test(a_letter_that_is_joined_to_the_body_part_wins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
