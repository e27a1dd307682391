/* Easing, overshoot and rotations past half a turn, by where they take a joint or a prop. */
#include "support/folder.h"
#include "support/rigs.h"

static double yaw_of(pt_quat rotation)
{
    const pt_vec3 front = pt_quat_rotate(rotation, (pt_vec3){0, 0, 1});
    return pt_degrees(atan2((double)front.x, (double)front.z));
}

/* Degrees that a joint has turned about the world's Y from time 0, summed over steps that are too short to
 * hide a turn. */
static double turned(fixture *at, const char *joint, double until)
{
    enum { STEPS = 48 };
    double sum = 0;
    pt_quat previous = PT_QUAT_IDENTITY;
    for (int step = 0; step <= STEPS; step++) {
        fixture_run(at, "time %.9g", until * step / STEPS);
        const pt_quat now = fixture_rotation(at, joint);
        sum += step > 0 ? yaw_of(pt_quat_mul(now, pt_quat_inverse(previous))) : 0;
        previous = now;
    }
    return sum;
}

static void check(const char *script, const char *joint, double time, double degrees)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "%s", script);
    const double got = turned(&at, joint, time);
    if (fabs(got - degrees) > 0.1) {
        fail_msg("%s\nturns by %g at %g s, not %g", script, got, time, degrees);
    }
    fixture_close(&at);
}

#define TURN(degrees) "key 0\nrotate Hips y " #degrees "\nkey 1\n"
#define BOX "object add box\n"

TEST(ease_in_and_ease_out_are_separate)
{
    /* Hermite weights at a half: 1/2 for the rise, and 1/8 for each slope. */
    check(TURN(80) "key ease 1 in=1", "Hips", 0.5, 50);
    check(TURN(80) "key ease 0 out=1", "Hips", 0.5, 30);
    check(TURN(80) "key ease 0 out=0.5", "Hips", 0.5, 35);
    check(TURN(80) "key ease 0 in=1\nkey ease 1 out=1", "Hips", 0.5, 40);
    check(TURN(80) "key ease 0:1", "Hips", 0.25, 80 * 0.15625);
    check(TURN(80) "interpolate ease 0\nkey ease 1 in=0", "Hips", 0.5, 30);
    check(TURN(80) "interpolate smooth 0\nkey ease 1 in=0.5", "Hips", 0.5, 35);
    check(TURN(80) "curve set rotation 1 in=0,0,0 of=Hips\nkey ease 1 in=0", "Hips", 0.5, 40);
    check(TURN(80) "key ease 0:1\ninterpolate slerp 0", "Hips", 0.25, 20);
    check(TURN(80) "key ease 1 in=1 joints=Head", "Hips", 0.5, 40);
    check(TURN(80) "key ease 1 in=1 property=rotation of=Hips", "Hips", 0.5, 50);
}

TEST(overshoot_and_anticipation_peak_at_their_amounts_also_after_a_new_pose)
{
    check(TURN(80) "key overshoot 0.25", "Hips", 0.7, 100);
    check(TURN(80) "key overshoot 0.25", "Hips", 1, 80);
    check(TURN(80) "key anticipate 0.1 0", "Hips", 0.25, -8);
    check(TURN(80) "key overshoot 0.25\nrotate Hips y -40\nkey", "Hips", 0.7, 50);
    check(TURN(80) "key overshoot 0.25\nkey move 1", "Hips", 1.4, 100);
    check(TURN(80) "key overshoot 0.25\ninterpolate smooth 0:1", "Hips", 0.7, 100);
    check(TURN(170) "key overshoot 0.5", "Hips", 0.7, 255);
}

TEST(a_rotation_goes_the_way_that_it_was_posed)
{
    check(TURN(270), "Hips", 0.5, 135);
    check(TURN(720), "Hips", 1, 720);
    check(TURN(-360), "Hips", 0.25, -90);
    check(TURN(180), "Hips", 0.5, 90);
    check(TURN(-180), "Hips", 0.5, -90);
    check(TURN(720) "rotate Hips y 30\nkey 2", "Hips", 2, 750);
    check(TURN(720) "rotate Hips y -720\nkey", "Hips", 1, 0);
    check(TURN(170) "rotate Hips y 20\nkey", "Hips", 1, 190);
    check(TURN(100) "time 0\nrotate Hips y 270\nkey 1", "Hips", 1, 270);
    check("key 0\nrotate Hips y 100\nrotate Hips y 100\nrotate Hips y 100\nundo\nkey 1", "Hips", 1, 200);
    check("key 0\nselect Hips\nturn y 150\nturn y 150\nkey 1", "Hips", 1, 300);
    check("key 0\ntime 1\nautokey on\nrotate Hips y 150\nrotate Hips y 150\nrotate Hips y 150", "Hips", 1,
          450);
    check("key 0\nrotate Hips y 270\nreset\nkey 1", "Hips", 0.5, 0);
    check("key 0\nrotate Hips y 720\nmirror\nkey 1", "Hips", 1, -720);
    check("key 0\nlocal Hips angles y 120\nlocal Hips angles y 400\nkey 1", "Hips", 1, 400);
    check("key 0\nrotate Hips y 400\nkey property rotation of=Hips\nrotate Hips y 10\nkey 1", "Hips", 1, 10);
}

TEST(a_prop_goes_the_way_that_it_was_turned)
{
    check(BOX "key object 0\nobject turn y=720\nkey object 1", "box", 1, 720);
    check(BOX "key object 0\nobject turn y=720\nkey object 1\nobject turn y=1080\nkey object 2", "box", 2,
          1080);
    check(BOX "key object 0\nobject turn y=270\nkey object 1\nobject turn y=0\nkey object 2", "box", 2, 0);
    check(BOX "object turn y=270\nkey object 0\nobject turn y=300\nkey object 1", "box", 1, 30);
    check(BOX "object turn y=170\nkey object 0\nobject turn y=-170\nkey object 1", "box", 1, 20);
    check(BOX "mode object\nkey object 0\nturn y 200\nturn y 200\nkey object 1", "box", 1, 400);
    check(BOX "key object 0\nobject turn y=720\nkey object 1\nobject hang mannequin/LeftHand", "box", 1, 720);
}

TEST(the_way_round_can_be_chosen_and_typed)
{
    check(TURN(90) "select Hips\nkey spin long", "Hips", 1, -270);
    check(TURN(90) "key spin 2 1 joints=Hips", "Head", 1, 810);
    check(TURN(270) "key spin short 0:1 joints=all", "Hips", 1, -90);
    check(TURN(90) "curve set rotation 1 value=0,500,0 of=Hips", "Hips", 0.5, 250);
    check(TURN(90) "curve set rotation 0 value=-400 channel=y of=Hips", "Hips", 1, 490);
    check(TURN(720) "curve set rotation 0 out=0,0,0 of=Hips", "Hips", 0.5, 270);
    check(TURN(720) "rotate Hips y 720\nkey 2\ninterpolate smooth 0:2", "Hips", 0.5, 270);
}

TEST(turns_survive_other_edits)
{
    check(TURN(720) "action mirror", "Hips", 1, -720);
    check(TURN(720) "key move 1", "Hips", 1, 360);
    check(TURN(720) "time 0.4\nkey", "Hips", 0.75, 540);
    check(TURN(720) "time 0.2\nkey\nkey delete", "Hips", 0.75, 540);
    check(TURN(720) "key copy 0:1\nkey paste 1", "Hips", 2, 1440);
    check(TURN(720) "key copy 0:1\nkey paste 1 mirror=on", "Hips", 1.5, 360);
    check(TURN(720) "key copy 1\nkey paste 2", "Hips", 2, 720);
    check(TURN(720) "bone roll Hips 70\nrename Hips pelvis", "pelvis", 0.75, 540);
    check("key 0\nrotate Spine y 2160\nkey 1\nbone parent offset Head Hips actions=keep", "Head", 0.75, 1620);
    check(TURN(720) "bake baked", "Hips", 0.75, 540);
    check(TURN(720) "action rename spin\naction new mix\nstrip add spin", "Hips", 0.75, 540);
}

TEST(easing_and_turns_reach_files)
{
    const folder_path folder = folder_create();
    const char *const suffixes[] = {"posetty", "glb", "bvh"};
    for (int i = 0; i < PT_COUNT_OF(suffixes); i++) {
        fixture at;
        fixture_open(&at);
        fixture_run(&at, "action new spin\n" TURN(720) "key ease 0\nkey overshoot 0.1");
        const double wanted = turned(&at, "Hips", 0.6);
        fixture_run(&at, "%s %s/spin.%s\nopen %s/spin.%s\naction spin", i == 0 ? "save" : "export",
                    folder.text, suffixes[i], folder.text, suffixes[i]);
        assert_near(turned(&at, "Hips", 0.6), wanted, 0.1);
        fixture_close(&at);
    }
    folder_remove(&folder);
}

static void shape_at_random(fixture *at, rng *random)
{
    const char *const modes[] = {"slerp", "ease", "smooth"};
    fixture_run(at, "key 0");
    for (int key = 1; key <= 3; key++) {
        fixture_run(at, "rotate Hips y %g\nlocal Hips location x %g\nkey %d",
                    (double)rng_between(random, -800, 800), (double)rng_between(random, -1, 1), key);
    }
    fixture_run(at, "interpolate %s 0:3", modes[rng_below(random, PT_COUNT_OF(modes))]);
    for (int key = 0; key <= 3; key++) {
        const char *const commands[] = {"key ease in=", "key ease out=", "key overshoot ", "key anticipate "};
        for (int i = 0; i < PT_COUNT_OF(commands); i++) {
            const float amount = rng_between(random, -1, 1);
            fixture_run(at, "time %d\n%s%g", key, commands[i], fmax((double)amount, 0));
        }
    }
}

PROPERTY_TEST(cutting_a_shaped_segment_keeps_its_motion)
{
    enum { SAMPLES = 12 };
    rng random = {1};
    for (int round = 0; round < 12; round++) {
        fixture at;
        fixture_open(&at);
        shape_at_random(&at, &random);
        const double start = (double)rng_between(&random, 0.05F, 1.4F);
        const double end = (double)rng_between(&random, 1.6F, 2.95F);
        pt_quat rotations[SAMPLES];
        pt_vec3 positions[SAMPLES];
        for (int i = 0; i < SAMPLES; i++) {
            fixture_run(&at, "time %.9g", start + (end - start) * i / SAMPLES);
            rotations[i] = fixture_rotation(&at, "Hips");
            positions[i] = fixture_head(&at, "Hips");
        }
        fixture_run(&at, "retime %.9g:%.9g 2\naction trim %.9g:%.9g", start, end, start, start + 2);
        for (int i = 0; i < SAMPLES; i++) {
            fixture_run(&at, "time %.9g", 2.0 * i / SAMPLES);
            assert_near(
                pt_degrees((double)pt_quat_angle_between(fixture_rotation(&at, "Hips"), rotations[i])), 0, 1);
            assert_vec3_near(fixture_head(&at, "Hips"), 1e-3, positions[i]);
        }
        fixture_close(&at);
    }
}

TEST(a_property_stays_in_its_range_between_keys)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "curve set zoom 0 value=1\ncurve set zoom 1 value=2\ncurve set zoom 0 out=-100\n"
                     "curve set elevation 0 value=0\ncurve set elevation 1 value=80\nkey overshoot 1 1 "
                     "property=elevation");
    assert_near((double)fixture_value_at(&at, (pt_property_path){.property = PT_CAMERA_ZOOM}, 0.3F), 0.25,
                1e-6);
    assert_near((double)fixture_value_at(&at, (pt_property_path){.property = PT_CAMERA_ELEVATION}, 0.7F), 90,
                1e-6);
    fixture_run(
        &at,
        "curve set object-scale 0 value=1,1,1\ncurve set object-scale 1 value=0.1,1,1\nkey overshoot 0.5 1");
    assert_near((double)fixture_value_at(&at, (pt_property_path){.property = PT_OBJECT_SCALE}, 0.7F), 0,
                1e-6);
    fixture_close(&at);
}

TEST(bad_input_names_its_cause)
{
    fixture at;
    fixture_open(&at);
    assert_contains(fixture_run_failing(&at, "key ease"), "no action");
    fixture_run(&at, TURN(90));
    assert_contains(fixture_run_failing(&at, "key ease 0.5"), "0.50 s");
    assert_contains(fixture_run_failing(&at, "key ease in=2"), "0 to 1");
    assert_contains(fixture_run_failing(&at, "key overshoot 0.2 1 property=zoom"), "no keys");
    assert_contains(fixture_run_failing(&at, "key overshoot 0.2 1 property=rotation joints=Hips"),
                    "not both");
    assert_contains(fixture_run_failing(&at, "key spin 1.5"), "whole number");
    assert_contains(fixture_run_failing(&at, "key spin 1 0"), "earlier key");
    assert_contains(fixture_run_failing(&at, "key spin long 1 only=Head"), "changes from");
    assert_contains(fixture_run_failing(&at, "key spin 1 property=translation of=Hips"), "only a rotation");
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ease_in_and_ease_out_are_separate),
        cmocka_unit_test(overshoot_and_anticipation_peak_at_their_amounts_also_after_a_new_pose),
        cmocka_unit_test(a_rotation_goes_the_way_that_it_was_posed),
        cmocka_unit_test(a_prop_goes_the_way_that_it_was_turned),
        cmocka_unit_test(the_way_round_can_be_chosen_and_typed),
        cmocka_unit_test(turns_survive_other_edits),
        cmocka_unit_test(easing_and_turns_reach_files),
        cmocka_unit_test(cutting_a_shaped_segment_keeps_its_motion),
        cmocka_unit_test(a_property_stays_in_its_range_between_keys),
        cmocka_unit_test(bad_input_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
