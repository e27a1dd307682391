#include "anim/face/names.h"
#include "support/test.h"

TEST(the_spellings_of_one_shape_have_one_key)
{
    static const char *const SPELLINGS[] = {"eyeBlinkLeft",        "EyeBlinkLeft", "blendShape1.eyeBlink_L",
                                            "head:eye_blink_left", "Eye_Blink_L",  "A14_Eye_Blink_Left",
                                            "Genesis8__EyeBlinkL", "eyeBlink.L",   "Body.001.eyeBlinkLeft"};
    for (int i = 0; i < PT_COUNT_OF(SPELLINGS); i++) {
        assert_string_equal(pt_shape_key_of(SPELLINGS[i]).text, "eyeblinkleft");
    }
    assert_string_equal(pt_shape_key_of("Face.M_F00_000_00_Fcl_ALL_Joy").text, "fclalljoy");
}

TEST(different_shapes_keep_different_keys)
{
    static const char *const NAMES[] = {"smile",   "smile.001", "smile.002",    "smile.L",     "smile.R",
                                        "frown.L", "viseme_RR", "viseme_R",     "mouthFunnel", "mouthPucker",
                                        "L",       "R",         "\xe3\x81\x82", "\xe3\x81\x84"};
    for (int i = 0; i < PT_COUNT_OF(NAMES); i++) {
        for (int k = 0; k < i; k++) {
            assert_string_not_equal(pt_shape_key_of(NAMES[i]).text, pt_shape_key_of(NAMES[k]).text);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_spellings_of_one_shape_have_one_key),
        cmocka_unit_test(different_shapes_keep_different_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
