/* Offsetting a limb in time, and breakdowns. */
#include "anim/curve_edit.h"
#include "anim/segment.h"
#include "support/rigs.h"

static pt_quat local_at(fixture *at, const char *joint, double time)
{
    fixture_run(at, "time %.9g", time);
    return fixture_local(at, joint);
}

static void assert_same_rotation(pt_quat a, pt_quat b, double tolerance)
{
    const float sign = pt_quat_dot(a, b) < 0 ? -1.0F : 1.0F;
    assert_vec3_near(((pt_vec3){sign * a.x, sign * a.y, sign * a.z}), tolerance, (pt_vec3){b.x, b.y, b.z});
}

static void open_swing(fixture *at, const char *mode, bool loops)
{
    fixture_open(at);
    fixture_run(at, "key 0\nrotate Spine y 20\nrotate LeftUpperArm z 40\nrotate LeftLowerArm y -50\nrotate "
                    "LeftHand z 30\nkey 0.8");
    fixture_run(at, "%s\nkey 2\ninterpolate %s 0:2", loops ? "reset" : "rotate LeftUpperArm y 30", mode);
}

/* Each joint afterwards has the rotation that it had its own delay earlier. */
static void check_offset(const char *mode, bool loops, double delay, double spread)
{
    static const char *const JOINTS[] = {"Spine", "LeftUpperArm", "LeftLowerArm", "LeftHand"};
    /* An eased rotation that is cut becomes a cubic, which keeps its shape within a degree. */
    const double tolerance = strcmp(mode, "ease") == 0 ? 8e-3 : 2e-4;
    fixture before;
    fixture after;
    open_swing(&before, mode, loops);
    open_swing(&after, mode, loops);
    fixture_run(&after, "select LeftUpperArm\nkey offset %.6f spread=%.6f", delay, spread);
    for (int joint = 0; joint < PT_COUNT_OF(JOINTS); joint++) {
        for (int step = 0; step <= 8; step++) {
            const double time = step / 4.0;
            const double earlier = joint == 0 ? time : time - delay - (joint - 1) * spread;
            assert_same_rotation(
                local_at(&after, JOINTS[joint], time),
                local_at(&before, JOINTS[joint], loops ? fmod(earlier + 20, 2) : fmax(earlier, 0)),
                tolerance);
        }
    }
    assert_true(!loops || pt_document_end(after.editor.document) == 2);
    fixture_close(&before);
    fixture_close(&after);
}

PROPERTY_TEST(an_offset_delays_each_joint_and_wraps_in_a_loop)
{
    rng random = {1};
    for (int round = 0; round < 4; round++) {
        check_offset(round % 2 ? "ease" : "slerp", round >= 2, (rng_below(&random, 140) - 70) / 100.0,
                     rng_below(&random, 20) / 100.0);
    }
}

TEST(an_offset_may_start_before_time_0_or_exceed_the_loop)
{
    check_offset("slerp", false, -0.3, 0.1);
    check_offset("slerp", true, -0.3, 0.1);
    check_offset("slerp", true, 4.5, 0);
}

TEST(repeated_offsets_leave_no_trail_of_keys)
{
    fixture at;
    open_swing(&at, "slerp", true);
    fixture_run(&at, "key offset 1f row=left-arm\nkey offset 1f row=left-arm\nkey offset 1f row=left-arm");
    const pt_curve *curve =
        pt_curves_find(pt_editor_action(&at.editor)->curves, pt_bone_path("LeftUpperArm", PT_ROTATION));
    assert_int_equal(pt_count(curve->times), 4);
    assert_near(curve->times[1], 0.12, 1e-6);
    fixture_run(&at, "key offset 0.5 joints=LeftHand loop=off");
    assert_near(pt_document_end(at.editor.document), 2.5, 1e-6);
    fixture_close(&at);
}

TEST(a_loop_that_travels_goes_on_travelling)
{
    fixture at;
    fixture_open(&at);
    const float start = fixture_head(&at, "Hips").z;
    fixture_run(&at, "select Hips\nkey 0\nnudge z 1\nrotate Head y 30\nkey 1\nreset\nnudge z 2\nkey 2\nkey "
                     "offset 0.5\ntime 0");
    assert_near(fixture_head(&at, "Hips").z, start - 0.5F, 1e-5);
    fixture_run(&at, "time 2");
    assert_near(fixture_head(&at, "Hips").z, start + 1.5F, 1e-5);
    fixture_close(&at);
}

static double degrees_from_rest(fixture *at, const char *joint)
{
    const pt_armature *armature = pt_editor_object(&at->editor)->armature;
    return pt_degrees((double)pt_quat_angle_between(
        fixture_local(at, joint), armature->bones[pt_armature_find(armature, joint)].rest.rotation));
}

TEST(a_breakdown_favours_or_overshoots_either_key)
{
    fixture at;
    fixture_open(&at);
    const float height = fixture_head(&at, "Hips").y;
    fixture_run(&at, "key 0\nselect Hips\nnudge y 0.4\nrotate Head y 40\nrotate LeftHand z 20\nkey "
                     "1\ninterpolate step 0:1");
    const double factors[] = {0.25, 1.5, -0.5, 0};
    for (int i = 0; i < PT_COUNT_OF(factors); i++) {
        fixture_run(&at, "breakdown %g 0.8", factors[i]);
        assert_near(degrees_from_rest(&at, "Head"), 40 * fabs(factors[i]), 0.05);
        assert_near(fixture_head(&at, "Hips").y, (double)height + 0.4 * factors[i], 1e-5);
    }
    fixture_run(&at, "breakdown 0.5 joints=Neck");
    assert_near(degrees_from_rest(&at, "Head"), 20, 0.05);
    assert_near(degrees_from_rest(&at, "LeftHand"), 0, 0.05);
    assert_int_equal(pt_count(pt_editor_action(&at.editor)->curves[0].times), 3);
    assert_contains(fixture_run_failing(&at, "breakdown 0.5 1"), "one after it");
    assert_contains(fixture_run_failing(&at, "breakdown 9"), "from -2 to 3");
    fixture_close(&at);
}

TEST(a_breakdown_in_a_spin_goes_the_long_way)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "key 0\nrotate Head y -60\nkey 1");
    pt_action *action = pt_document_edit_action(&at.editor.document, pt_editor_object(&at.editor)->action);
    pt_curve *curve = pt_curves_find_or_add(&action->curves, pt_bone_path("Head", PT_ROTATION), 4);
    const pt_vec3 short_way = pt_curve_arc(curve, 0).vectors[PT_TURN_AXES];
    assert_true(pt_curve_fit_turns(curve, 1, &(pt_turns){{pt_vec3_scale(short_way, -5)}}));
    fixture_run(&at, "breakdown 0.8 0.5");
    assert_near(degrees_from_rest(&at, "Head"), 360 - 240, 0.05);
    fixture_run(&at, "time 0.125");
    assert_near(degrees_from_rest(&at, "Head"), 60, 0.05);
    fixture_run(&at, "breakdown 0.1 0.5");
    assert_near(degrees_from_rest(&at, "Head"), 30, 0.05);
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_offset_delays_each_joint_and_wraps_in_a_loop),
        cmocka_unit_test(an_offset_may_start_before_time_0_or_exceed_the_loop),
        cmocka_unit_test(repeated_offsets_leave_no_trail_of_keys),
        cmocka_unit_test(a_loop_that_travels_goes_on_travelling),
        cmocka_unit_test(a_breakdown_favours_or_overshoots_either_key),
        cmocka_unit_test(a_breakdown_in_a_spin_goes_the_long_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
