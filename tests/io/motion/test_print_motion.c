/* `print motion`, against numpy's measures of arrays and against motions whose faults are known. */
#include <cjson/cJSON.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "support/shell.h"

static int write_files(void **state)
{
    char script[PATH_MAX];
    if (!realpath("tests/io/motion/write_measures.py", script) || enter_scratch_folder(state) != 0) {
        return -1;
    }
    shell_ok("/usr/bin/python3 '%s'", script);
    return 0;
}

/* NaN for null. */
static double number_in(const char *json, const char *group, const char *field)
{
    cJSON *root = cJSON_Parse(json);
    const cJSON *item = cJSON_GetObjectItem(cJSON_GetObjectItem(root, group), field);
    assert_non_null(item);
    const double number = cJSON_GetNumberValue(item);
    cJSON_Delete(root);
    return number;
}

static void check_number(const char *json, const char *group, const char *field, double wanted,
                         double tolerance)
{
    const double got = number_in(json, group, field);
    if (!(fabs(got - wanted) <= tolerance)) {
        fail_msg("%s %s is %g, and not %g", group, field, got, wanted);
    }
}

static void check_against_numpy(const char *array, const char *measures)
{
    const char *json = shell_ok("posetty run %s -e 'print motion'", array);
    pt_buffer file = read_file(measures);
    char *text = strdup(pt_buffer_text(&file));
    char *rest = NULL;
    int count = 0;
    for (const char *group = strtok_r(text, " \n", &rest); group; group = strtok_r(NULL, " \n", &rest)) {
        const char *field = strtok_r(NULL, " \n", &rest);
        const double wanted = strtod(strtok_r(NULL, " \n", &rest), NULL);
        assert_true(wanted > 0);
        check_number(json, group, field, wanted, 1e-4 * wanted);
        count++;
    }
    assert_int_equal(count, 16);
    free(text);
    pt_buffer_release(&file);
}

static void an_array_is_measured_as_numpy_measures_it(void **state)
{
    (void)state;
    check_against_numpy("noisy.npy", "noisy.txt");
    check_against_numpy("millimetres.npy", "noisy.txt");
    check_against_numpy("holed.npy", "holed.txt");
}

static void the_fitted_character_has_rigid_bones(void **state)
{
    (void)state;
    const char *json = shell_ok("posetty run noisy.npy -e 'print motion from=character'");
    assert_contains(json, "\"from\":\"character\",\"frames\":60,");
    check_number(json, "bone_drift", "range_m", 0, 1e-5);
}

static void all_gives_a_line_for_each_action(void **state)
{
    (void)state;
    assert_string_equal(shell_ok("posetty run batch.npy -e 'print motion all' | cut -d, -f1"),
                        "{\"action\":\"batch_0\"\n{\"action\":\"batch_1\"\n{\"action\":\"batch_2\"\n");
}

/* A chain in centimetres, whose root moves 3 cm along X in each frame of 0.05 s, and sinks 2 cm in the last.
 */
#define SLIDING_BVH                                                                                        \
    "HIERARCHY\nROOT base { OFFSET 0 0 0 CHANNELS 3 Xposition Yposition Zposition\n"                       \
    "JOINT tip { OFFSET 0 -50 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 0 10 } } }\n" \
    "MOTION\nFrames: 4\nFrame Time: 0.05\n0 50 0 0 0 0\n3 50 0 0 0 0\n6 50 0 0 0 0\n9 48 0 0 0 0\n"

static void a_clip_without_feet_has_known_numbers_and_no_slide(void **state)
{
    (void)state;
    shell_ok("printf '%%s' '%s' >slide.bvh", SLIDING_BVH);
    const char *json = shell_ok("posetty run slide.bvh -e 'print motion unit=0.01'");
    check_number(json, "penetration", "max_m", 0.02, 1e-5);
    check_number(json, "penetration", "frame_ratio", 0.25, 0);
    check_number(json, "jitter", "mean_m_s3", 0.02 * 20 * 20 * 20, 0.1);
    assert_true(isnan(number_in(json, "foot_slide", "skating_ratio")));
    json = shell_ok("posetty run slide.bvh -e 'print motion unit=0.01 floor=0.1'");
    check_number(json, "penetration", "max_m", 0.12, 1e-5);
}

/* A limb that rises 20 cm above a root that stays where it is. */
#define HOPPING_BVH                                                                                        \
    "HIERARCHY\nROOT base { OFFSET 0 0 0 CHANNELS 3 Xposition Yposition Zposition\n"                       \
    "JOINT a { OFFSET 0 50 0 CHANNELS 3 Xposition Yposition Zposition\n"                                   \
    "JOINT b { OFFSET 0 -10 0 CHANNELS 3 Zrotation Xrotation Yrotation End Site { OFFSET 0 0 10 } } } }\n" \
    "MOTION\nFrames: 2\nFrame Time: 0.05\n0 0 0 0 50 0 0 0 0\n0 0 0 0 70 0 0 0 0\n"

static void a_root_on_the_floor_is_not_part_of_the_body(void **state)
{
    (void)state;
    shell_ok("printf '%%s' '%s' >hop.bvh", HOPPING_BVH);
    const char *json = shell_ok("posetty run hop.bvh -e 'print motion unit=0.01'");
    check_number(json, "penetration", "float_m", 0.5, 1e-5);
    check_number(json, "bone_drift", "range_m", 0, 1e-5);
}

static void a_planted_walk_does_not_skate(void **state)
{
    (void)state;
    const char *json = shell_ok("posetty run -e 'walk 0 2' -e 'print motion contact=0.025'");
    check_number(json, "penetration", "max_m", 0, 1e-3);
    check_number(json, "foot_slide", "mean_m_s", 0, 0.1);
}

static void wrong_requests_are_refused(void **state)
{
    (void)state;
    assert_contains(shell("posetty run -e 'walk 0 1' -e 'print motion from=array'")->err,
                    "is not from an array");
    assert_contains(shell("posetty run noisy.npy -e 'print motion fps=10'")->err, "--rate");
    assert_contains(shell("posetty run noisy.npy -e 'print motion contact=-1'")->err,
                    "contact= takes a number");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_array_is_measured_as_numpy_measures_it),
        cmocka_unit_test(the_fitted_character_has_rigid_bones),
        cmocka_unit_test(all_gives_a_line_for_each_action),
        cmocka_unit_test(a_clip_without_feet_has_known_numbers_and_no_slide),
        cmocka_unit_test(a_root_on_the_floor_is_not_part_of_the_body),
        cmocka_unit_test(a_planted_walk_does_not_skate),
        cmocka_unit_test(wrong_requests_are_refused),
    };
    return cmocka_run_group_tests(tests, write_files, leave_scratch_folder);
}
