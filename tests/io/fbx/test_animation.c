/* FBX curves, layers and takes. */
#include <stdio.h>

#include "support/fbx_fixture.h"

/* Opens a joint "a" that these keys move along X, in a take from 0 to 8 s. */
static void open_slide(fbx_fixture *made, fbx_keys keys)
{
    fbx_scene scene = {0};
    const int joint = fbx_add(&scene, FBX_ROOT, "Model::a/LimbNode", "");
    fbx_animate(&scene, fbx_add_take(&scene, "slide", 0, 8), joint, "Lcl Translation", "d|X", keys);
    fbx_open(made, &scene);
}

typedef struct sample {
    double time, value;
} sample;

/* The samples end with a negative time. */
static void check_slide(fbx_keys keys, const sample *wanted)
{
    fbx_fixture made = {0};
    open_slide(&made, keys);
    for (; wanted->time >= 0; wanted++) {
        assert_near(fbx_head_at(&made, wanted->time, "a").x, wanted->value, 2e-3);
    }
    fbx_close(&made);
}

TEST(steps_hold_their_own_value_or_the_next)
{
    check_slide(FBX_KEYS(FBX_STEP, 0, 1, 1, 5, 2, 9),
                (sample[]){{0.99, 1}, {1, 5}, {1.5, 5}, {2, 9}, {-1, 0}});
    check_slide(FBX_KEYS(FBX_STEP_NEXT, 0, 1, 1, 5, 2, 9),
                (sample[]){{0, 1}, {0.01, 5}, {1, 5}, {1.5, 9}, {-1, 0}});
}

TEST(a_cubic_key_follows_its_slopes_and_stays_one_key)
{
    fbx_keys keys = FBX_KEYS(FBX_USER, 0, 0, 2, 8);
    keys.in_slope = 12;
    fbx_fixture made = {0};
    open_slide(&made, keys);
    for (int step = 0; step <= 8; step++) {
        assert_near(fbx_head_at(&made, step / 4.0, "a").x, pow(step / 4.0, 3), 1e-4);
    }
    assert_int_equal(pt_count(made.at.editor.document->actions->curves->times), 2);
    fbx_close(&made);
}

/* Handles of two thirds: at the Bezier parameter 1/4 the time is 11/32, and the value 5/32 of the way. */
TEST(weighted_tangents_bend_time_too)
{
    check_slide(FBX_KEYS(FBX_USER | 0x3000000, 0, 0, 1, 32), (sample[]){{11.0 / 32, 5}, {0.5, 16}, {-1, 0}});
}

TEST(automatic_slopes_come_from_the_neighbours)
{
    /* Level at the ends and at a peak. The second key's slope is 3, which adds 3/8 to the middle after it. */
    check_slide(FBX_KEYS(FBX_AUTO, 0, 0, 1, 2, 2, 6, 3, 0),
                (sample[]){{0.5, 0.625}, {1.5, 4.375}, {2.5, 3}, {-1, 0}});

    /* The slope 5 would overshoot, and is limited to 3 times the rise of 1. */
    check_slide(FBX_KEYS(FBX_AUTO, 0, 0, 1, 9, 2, 10), (sample[]){{1.5, 9.875}, {-1, 0}});

    /* With no clamp, the ends follow their chords, and the middle the mean of 2 and -1. */
    check_slide(FBX_KEYS(0x108, 0, 0, 1, 2, 3, 0),
                (sample[]){{0.5, 1 + (2 - 0.5) / 8}, {2, 1 + 2 * (0.5 + 1) / 8}, {-1, 0}});
}

TEST(a_curve_goes_on_past_its_keys_as_it_says)
{
    static const struct {
        const char *rule;
        double at_2_5, at_7;
    } CASES[] = {{"Type: C\nRepetition: -1\n", 4, 4},  {"Type: R\nRepetition: -1\n", 1, 2},
                 {"Type: A\nRepetition: -1\n", 5, 14}, {"Type: A\nRepetition: 1\n", 5, 8},
                 {"Type: M\nRepetition: -1\n", 3, 2},  {"Type: K\nRepetition: -1\n", 5, 14}};
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        char extra[80];
        snprintf(extra, sizeof extra, "Post-Extrapolation: {\n%s}\n", CASES[i].rule);
        fbx_keys keys = FBX_KEYS(FBX_LINEAR, 0, 0, 2, 4);
        keys.extra = extra;
        check_slide(keys, (sample[]){{1.5, 3}, {2.5, CASES[i].at_2_5}, {7, CASES[i].at_7}, {-1, 0}});
    }
}

/* A joint "a" with its child "b" at X = 10. Returns the first. */
static int add_arm(fbx_scene *scene)
{
    const int arm = fbx_add(scene, FBX_ROOT, "Model::a/LimbNode", "");
    fbx_add(scene, arm, "Model::b/LimbNode", FBX_PROPERTIES(FBX_AT(10, 0, 0)));
    return arm;
}

TEST(euler_angles_go_each_on_its_own_and_through_whole_turns)
{
    fbx_scene scene = {0};
    const int arm = add_arm(&scene);
    const int node = fbx_add_curve_node(&scene, fbx_add_take(&scene, "whirl", 0, 1), arm, "Lcl Rotation");
    fbx_add_curve(&scene, node, "d|Y", FBX_KEYS(FBX_STEP, 0, 0, 0.5F, 40));
    fbx_add_curve(&scene, node, "d|Z", FBX_KEYS(FBX_LINEAR, 0, 0, 1, 2160));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    for (int step = 0; step < 50; step++) {
        const double time = (step + 0.9) / 50;
        const double y = pt_radians(time < 0.5 ? 0 : 40);
        const double z = pt_radians(2160 * time);
        assert_vec3_near(
            fbx_head_at(&made, time, "b"), 5e-3,
            (pt_vec3){(float)(10 * cos(y) * cos(z)), (float)(10 * cos(y) * sin(z)), (float)(-10 * sin(y))});
    }
    fbx_close(&made);
}

TEST(angles_that_wrap_between_two_frames_do_not_spin_the_joint)
{
    for (int flags = FBX_LINEAR; flags <= FBX_AUTO; flags += FBX_AUTO - FBX_LINEAR) {
        fbx_scene scene = {0};
        const int arm = add_arm(&scene);
        fbx_animate(&scene, fbx_add_take(&scene, "wrap", 0, 1), arm, "Lcl Rotation", "d|Z",
                    FBX_KEYS(flags, 0, 178, 1 / 32.0F, -178));
        fbx_fixture made = {0};
        fbx_open(&made, &scene);
        assert_vec3_near(fbx_head_at(&made, 1 / 64.0, "b"), 1e-3, (pt_vec3){-10, 0, 0});
        fbx_close(&made);
    }
}

TEST(layers_add_blend_override_and_fall_silent)
{
    static const struct {
        const char *layer;
        float x;
    } CASES[] = {
        {"", 14},
        {FBX_PROPERTIES(FBX_NUMBER("Weight", 50)), 9},
        {FBX_PROPERTIES(FBX_ENUM("BlendMode", 1)), 10},
        {FBX_PROPERTIES(FBX_ENUM("BlendMode", 2) FBX_NUMBER("Weight", 50)), 7},
        {FBX_PROPERTIES(FBX_ENUM("Mute", 1)), 4},
    };
    for (int i = 0; i < PT_COUNT_OF(CASES); i++) {
        fbx_scene scene = {0};
        const int arm = add_arm(&scene);
        const int base = fbx_add_take(&scene, "mix", 0, 1);
        const int upper = fbx_add(&scene, base - 1, "AnimationLayer::upper/", CASES[i].layer);
        fbx_animate(&scene, base, arm, "Lcl Translation", "d|X", FBX_KEYS(FBX_LINEAR, 0, 0, 1, 8));
        fbx_animate(&scene, upper, arm, "Lcl Translation", "d|X", FBX_KEYS(FBX_LINEAR, 0, 10));
        fbx_fixture made = {0};
        fbx_open(&made, &scene);
        assert_vec3_near(fbx_head_at(&made, 0.5, "a"), 1e-4, (pt_vec3){CASES[i].x, 0, 0});
        fbx_close(&made);
    }
}

/* A quarter about X, and on the layer above it a quarter about Z. */
TEST(rotations_of_layers_compose_or_add_as_angles)
{
    for (int by_channel = 0; by_channel < 2; by_channel++) {
        fbx_scene scene = {0};
        const int arm = add_arm(&scene);
        const int base = fbx_add_take(&scene, "mix", 0, 1);
        const int upper = fbx_add(&scene, base - 1, "AnimationLayer::upper/",
                                  by_channel ? FBX_PROPERTIES(FBX_ENUM("RotationAccumulationMode", 1)) : "");
        fbx_animate(&scene, base, arm, "Lcl Rotation", "d|X", FBX_KEYS(FBX_LINEAR, 0, 90));
        fbx_animate(&scene, upper, arm, "Lcl Rotation", "d|Z", FBX_KEYS(FBX_LINEAR, 0, 90));
        fbx_fixture made = {0};
        fbx_open(&made, &scene);
        assert_vec3_near(fbx_head_at(&made, 0, "b"), 1e-2,
                         by_channel ? (pt_vec3){0, 10, 0} : (pt_vec3){0, 0, 10});
        fbx_close(&made);
    }
}

TEST(a_take_is_its_own_range_and_an_empty_one_is_dropped)
{
    fbx_scene scene = {0};
    const int arm = add_arm(&scene);
    fbx_add_take(&scene, "Take 001", 0, 3);
    fbx_animate(&scene, fbx_add_take(&scene, "mixamo.com", 2, 5), arm, "Lcl Translation", "d|X",
                FBX_KEYS(FBX_LINEAR, 0, 0, 10, 10));
    fbx_animate(&scene, fbx_add_take(&scene, "no range", 0, 0), arm, "Lcl Translation", "d|X",
                FBX_KEYS(FBX_LINEAR, 4, 0, 6, 10));
    fbx_fixture made = {0};
    fbx_open(&made, &scene);
    const pt_action *actions = made.at.editor.document->actions;
    assert_int_equal(pt_count(actions), 2);
    assert_string_equal(actions[0].name, "scene");
    assert_near(pt_curves_end(actions[0].curves), 3, 1e-6);
    assert_near(pt_curves_end(actions[1].curves), 2, 1e-6);
    assert_near(fbx_head_at(&made, 1, "a").x, 3, 1e-5);
    fbx_close(&made);
}

TEST(the_range_of_a_lone_take_cuts_stray_keys_but_not_the_motion)
{
    for (int long_curves = 1; long_curves <= 2; long_curves++) {
        fbx_scene scene = {0};
        const int arm = add_arm(&scene);
        const int node =
            fbx_add_curve_node(&scene, fbx_add_take(&scene, "walk", 0, 1), arm, "Lcl Translation");
        for (int i = 0; i < 3; i++) {
            fbx_add_curve(&scene, node, (const char *[]){"d|X", "d|Y", "d|Z"}[i],
                          FBX_KEYS(FBX_LINEAR, 0, 0, i < long_curves ? 13 : 1, 1));
        }
        fbx_fixture made = {0};
        fbx_open(&made, &scene);
        assert_near(pt_curves_end(made.at.editor.document->actions->curves), long_curves == 1 ? 1 : 13, 1e-6);
        fbx_close(&made);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steps_hold_their_own_value_or_the_next),
        cmocka_unit_test(a_cubic_key_follows_its_slopes_and_stays_one_key),
        cmocka_unit_test(weighted_tangents_bend_time_too),
        cmocka_unit_test(automatic_slopes_come_from_the_neighbours),
        cmocka_unit_test(a_curve_goes_on_past_its_keys_as_it_says),
        cmocka_unit_test(euler_angles_go_each_on_its_own_and_through_whole_turns),
        cmocka_unit_test(angles_that_wrap_between_two_frames_do_not_spin_the_joint),
        cmocka_unit_test(layers_add_blend_override_and_fall_silent),
        cmocka_unit_test(rotations_of_layers_compose_or_add_as_angles),
        cmocka_unit_test(a_take_is_its_own_range_and_an_empty_one_is_dropped),
        cmocka_unit_test(the_range_of_a_lone_take_cuts_stray_keys_but_not_the_motion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
