/* Natural posing of a humanoid, through the commands. Lengths are the mannequin's metres. */
#include <string.h>

#include "humanoid/human_limits.h"
#include "support/humanoid_fixture.h"
#include "support/posed_vertices.h"

static void open_natural(fixture *at)
{
    fixture_open(at);
    fixture_run(at, "natural on");
}

static void assert_feet_flat_at_rest(fixture *at)
{
    assert_vec3_near(fixture_head(at, "LeftFoot"), 0.005, (pt_vec3){0.088F, 0.078F, -0.02F});
    assert_vec3_near(fixture_head(at, "RightFoot"), 0.005, (pt_vec3){-0.088F, 0.078F, -0.02F});
}

static void assert_toes_at_rest(fixture *at)
{
    assert_vec3_near(fixture_head(at, "LeftToes"), 0.002, (pt_vec3){0.088F, 0.02F, 0.108F});
    assert_vec3_near(fixture_head(at, "RightToes"), 0.002, (pt_vec3){-0.088F, 0.02F, 0.108F});
}

static bool is_supported(fixture *at)
{
    at->printed.size = 0;
    fixture_run(at, "print balance");
    return strstr(pt_buffer_text(&at->printed), "\"supported\":true") != NULL;
}

static float lowest_vertex(fixture *at)
{
    const float *vertices = vertices_at(at, 0);
    float lowest = INFINITY;
    for (int i = 1; i < pt_count(vertices); i += 3) {
        lowest = pt_minf(vertices[i], lowest);
    }
    pt_block_release(vertices);
    return lowest;
}

/* By the limits of `limits human`, which act on the rig's own joints. */
static void assert_within_human_ranges(fixture *at, float degrees)
{
    pt_humanoid humanoid;
    pt_error error;
    assert_ok(pt_editor_humanoid(&at->editor, &humanoid, &error));
    const pt_joint_limits *limits = pt_human_limits(&humanoid, &at->editor.scratch);
    const pt_skeleton *skeleton = fixture_skeleton(at);
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        const pt_quat local = skeleton->locals[bone].rotation;
        const pt_quat allowed =
            pt_limits_clamp_rotation(&limits[bone], skeleton->armature->bones[bone].rest.rotation, local);
        const double excess = pt_degrees((double)pt_quat_angle_between(local, allowed));
        if (excess > (double)degrees) {
            fail_msg("%s is %.1f degrees beyond its range", skeleton->armature->bones[bone].name, excess);
        }
    }
}

TEST(scripts_are_not_natural_until_they_ask)
{
    fixture at;
    fixture_open(&at);
    fixture_run(&at, "select Hips\nnudge y -0.3");
    assert_near(fixture_head(&at, "LeftFoot").y, 0.078 - 0.3, 1e-3);
    fixture_run(&at, "reset\nnatural on\nnudge y -0.3");
    assert_toes_at_rest(&at);
    fixture_run(&at, "reset\nnatural off\nnudge y -0.3");
    assert_near(fixture_head(&at, "LeftFoot").y, 0.078 - 0.3, 1e-3);
    fixture_close(&at);
}

TEST(a_hand_on_the_floor_makes_a_crouch)
{
    fixture at;
    open_natural(&at);
    fixture_run(&at, "ik RightHand -0.35 0.05 0.3");
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-3, (pt_vec3){-0.35F, 0.05F, 0.3F});
    assert_true(fixture_head(&at, "Hips").y < 0.7F);
    assert_true(fixture_head(&at, "LeftLowerLeg").z > 0.15F);
    assert_true(fixture_head(&at, "LeftHand").y < 0.5F); /* the other arm has left its T-pose */
    assert_feet_flat_at_rest(&at);
    assert_true(is_supported(&at));
    assert_true(lowest_vertex(&at) > -0.01F);
    assert_within_human_ranges(&at, 1);
    fixture_close(&at);
}

TEST(a_reach_within_the_arm_leaves_the_trunk_and_legs_alone)
{
    fixture at;
    open_natural(&at);
    const pt_quat spine = fixture_local(&at, "Spine");
    const pt_vec3 hips = fixture_head(&at, "Hips");
    const pt_vec3 other_hand = fixture_head(&at, "LeftHand");
    fixture_run(&at, "ik RightHand -0.35 1.2 0.2");
    assert_near(pt_quat_angle_between(fixture_local(&at, "Spine"), spine), 0, 1e-6);
    assert_vec3_near(fixture_head(&at, "Hips"), 0, hips);
    assert_vec3_near(fixture_head(&at, "LeftHand"), 0, other_hand);
    fixture_close(&at);
}

TEST(a_target_beyond_the_whole_body_gives_a_sound_pose_and_a_miss)
{
    static const char *const TARGETS[] = {"0 1.3 5", "-5 1 0", "0 1 -5", "0 9 0", "0 -9 0.4", "1e9 1e9 1e9"};
    for (int i = 0; i < PT_COUNT_OF(TARGETS); i++) {
        fixture at;
        open_natural(&at);
        fixture_run(&at, "ik RightHand %s", TARGETS[i]);
        assert_false(at.editor.drag.result.reached);
        assert_toes_at_rest(&at);
        assert_true(is_supported(&at));
        assert_true(lowest_vertex(&at) > -0.01F);
        assert_within_human_ranges(&at, 1);
        fixture_close(&at);
    }
}

TEST(a_high_reach_rises_on_tiptoe)
{
    fixture at;
    open_natural(&at);
    fixture_run(&at, "ik RightHand -0.15 1.9 0.1");
    assert_feet_flat_at_rest(&at);
    fixture_run(&at, "ik RightHand -0.15 2.3 0.1");
    assert_true(fixture_head(&at, "LeftFoot").y > 0.12F);
    assert_toes_at_rest(&at);
    fixture_close(&at);
}

TEST(heels_rise_before_toes_slide_or_lift)
{
    fixture at;
    open_natural(&at);
    fixture_run(&at, "select Hips\nnudge y 0.04");
    assert_near(fixture_head(&at, "Hips").y, 1, 1e-4);
    assert_true(fixture_head(&at, "LeftFoot").y > 0.11F);
    assert_toes_at_rest(&at);
    fixture_run(&at, "nudge y 0.3");
    assert_true(lowest_vertex(&at) > 0.15F);
    fixture_run(&at, "nudge y -0.34\nnudge z 0.15");
    assert_feet_flat_at_rest(&at);
    fixture_run(&at, "nudge z 0.3");
    assert_true(fixture_head(&at, "LeftFoot").y > 0.09F);
    assert_toes_at_rest(&at);

    /* Far away, the character simply stands there. */
    fixture_run(&at, "nudge z 2.55");
    assert_vec3_near(fixture_head(&at, "Hips"), 1e-3, (pt_vec3){0, 0.96F, 2.99F});
    assert_vec3_near(fixture_head(&at, "LeftFoot"), 1e-3, (pt_vec3){0.088F, 0.078F, 2.98F});
    fixture_close(&at);
}

TEST(nothing_sinks_into_the_floor)
{
    static const char *const EDITS[] = {
        "select Hips\nnudge y -2",      "select Hips\nslide 0 -2 0.4",
        "select Hips\nslide 0 -2 -0.5", "select Hips\nnudge y 0.5\nnatural on\nnudge y -0.8",
        "select LeftFoot\nnudge y -1",  "select LeftFoot\nturn x 40",
        "rotate LeftFoot x 40",         "select Head\nslide 0 -3 0.5",
    };
    for (int i = 0; i < PT_COUNT_OF(EDITS); i++) {
        fixture at;
        open_natural(&at);
        fixture_run(&at, "%s", EDITS[i]);
        if (lowest_vertex(&at) < -0.015F) {
            fail_msg("%s: %.3f below the floor", EDITS[i], (double)-lowest_vertex(&at));
        }
        fixture_close(&at);
    }
}

TEST(the_hips_shift_over_the_standing_foot)
{
    fixture at;
    open_natural(&at);
    fixture_run(&at, "select LeftFoot\nslide 0 0.3 0.2");
    assert_true(fixture_head(&at, "Hips").x < -0.05F);
    assert_true(is_supported(&at));
    fixture_run(&at, "undo\nnatural off\nslide 0 0.3 0.2");
    assert_false(is_supported(&at));
    fixture_close(&at);
}

TEST(pins_win_over_balance)
{
    fixture at;
    open_natural(&at);
    const pt_vec3 hips = fixture_head(&at, "Hips");
    fixture_run(&at, "pin Hips hold=both\npin Head\nselect LeftFoot\nslide 0 0.3 0.2");
    assert_vec3_near(fixture_head(&at, "Hips"), 1e-3, hips);
    assert_vec3_near(fixture_head(&at, "LeftFoot"), 1e-3, (pt_vec3){0.088F, 0.378F, 0.18F});
    assert_false(is_supported(&at));

    fixture_run(&at, "reset\nik LeftHand 0.3 1.3 0.3\npin LeftHand\nik RightHand -0.2 0.5 0.4");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 1e-3, (pt_vec3){0.3F, 1.3F, 0.3F});
    fixture_close(&at);
}

TEST(rotating_the_trunk_keeps_the_feet_and_the_balance)
{
    fixture at;
    open_natural(&at);
    const pt_quat rest = fixture_local(&at, "Chest");
    fixture_run(&at, "rotate Hips x 60");
    assert_near(pt_degrees((double)pt_quat_angle_between(fixture_rotation(&at, "Hips"), PT_QUAT_IDENTITY)),
                60, 0.1);
    assert_near(pt_quat_angle_between(fixture_local(&at, "Chest"), rest), 0, 1e-6);
    assert_true(fixture_head(&at, "Hips").z < -0.05F);
    assert_feet_flat_at_rest(&at);
    assert_true(is_supported(&at));

    /* The feet pivot when the hips turn further than the legs can twist. */
    fixture_run(&at, "reset\nrotate Hips y 180");
    assert_vec3_near(fixture_head(&at, "LeftFoot"), 0.01, (pt_vec3){-0.088F, 0.078F, 0});
    fixture_run(&at, "reset\nrotate LeftLowerLeg x -60\nrotate Spine x 170");
    assert_within_human_ranges(&at, 1);
    fixture_close(&at);
}

TEST(frozen_joints_and_the_users_limits_hold)
{
    fixture at;
    open_natural(&at);
    const pt_quat spine = fixture_local(&at, "Spine");
    const pt_quat chest = fixture_local(&at, "Chest");
    fixture_run(&at, "freeze Spine\nlimit Chest swing=5 twist=5\nik RightHand -0.2 0.7 0.45");
    assert_near(pt_quat_angle_between(fixture_local(&at, "Spine"), spine), 0, 1e-6);
    assert_true(pt_degrees((double)pt_quat_angle_between(fixture_local(&at, "Chest"), chest)) < 7.2);
    assert_vec3_near(fixture_head(&at, "RightHand"), 2e-3, (pt_vec3){-0.2F, 0.7F, 0.45F});
    fixture_close(&at);
}

TEST(a_chosen_chain_or_solver_moves_no_more_than_it_did)
{
    static const char *const EDITS[] = {"ik RightHand -0.2 0.3 0.4 chain=limb",
                                        "ik RightHand -0.2 0.3 0.4 solver=dls",
                                        "select RightHand\nchain 3\nnudge y -1"};
    for (int i = 0; i < PT_COUNT_OF(EDITS); i++) {
        fixture at;
        open_natural(&at);
        const pt_vec3 hips = fixture_head(&at, "Hips");
        fixture_run(&at, "%s", EDITS[i]);
        assert_vec3_near(fixture_head(&at, "Hips"), 0, hips);
        fixture_close(&at);
    }
    fixture at;
    open_natural(&at);
    fixture_run(&at, "ik RightHand 0.3 1.5 -0.3 chain=limb");
    assert_within_human_ranges(&at, 1);
    fixture_close(&at);
}

TEST(a_swivel_lasts_through_the_next_drag)
{
    fixture plain;
    fixture swivelled;
    open_natural(&plain);
    open_natural(&swivelled);
    fixture_run(&plain, "select LeftHand\nik LeftHand 0.3 1.25 0.3\nnudge y 0.1");
    fixture_run(&swivelled, "select LeftHand\nik LeftHand 0.3 1.25 0.3\nswivel 40");
    assert_vec3_near(fixture_head(&swivelled, "LeftHand"), 1e-3, (pt_vec3){0.3F, 1.25F, 0.3F});
    fixture_run(&swivelled, "select Head\nnudge x 0\nselect LeftHand\nnudge y 0.1");
    assert_true(pt_vec3_distance(fixture_head(&plain, "LeftLowerArm"),
                                 fixture_head(&swivelled, "LeftLowerArm")) > 0.08F);
    fixture_close(&plain);
    fixture_close(&swivelled);
}

TEST(symmetry_drags_both_hands)
{
    fixture at;
    open_natural(&at);
    const pt_vec3 start = fixture_head(&at, "LeftHand");
    fixture_run(&at, "symmetry on\nselect LeftHand\nslide -0.35 -0.9 0.4");
    const pt_vec3 left = fixture_head(&at, "LeftHand");
    assert_vec3_near(left, 1e-3, pt_vec3_add(start, (pt_vec3){-0.35F, -0.9F, 0.4F}));
    assert_vec3_near(fixture_head(&at, "RightHand"), 1e-3, (pt_vec3){-left.x, left.y, left.z});
    assert_near(fixture_head(&at, "Head").x, 0, 5e-3);
    fixture_close(&at);
}

TEST(a_kneeling_knee_and_a_seated_pelvis_stay)
{
    fixture at;
    open_natural(&at);
    fixture_run(&at, "kneel");
    const pt_vec3 knee = fixture_head(&at, "RightLowerLeg");
    fixture_run(&at, "ik LeftHand 0.1 1.5 0.7");
    assert_vec3_near(fixture_head(&at, "RightLowerLeg"), 0.01, knee);
    fixture_run(&at, "reset\nobject add chair\nsit");
    const pt_vec3 hips = fixture_head(&at, "Hips");
    fixture_run(&at, "ik LeftHand 0.2 0.4 0.7");
    assert_vec3_near(fixture_head(&at, "Hips"), 1e-5, hips);
    fixture_close(&at);
}

TEST(a_body_that_stoops_to_its_hand_rises_with_it_and_a_squat_stays)
{
    fixture at;
    open_natural(&at);
    fixture_run(&at, "ik RightHand -0.3 0.12 0.3\nkey 0\ntime 1\nselect RightHand\nnudge y 1.1");
    assert_vec3_near(fixture_head(&at, "Hips"), 0.03, (pt_vec3){0, 0.96F, -0.01F});
    assert_near(fixture_head(&at, "Head").y, 1.57, 0.03);
    assert_feet_flat_at_rest(&at);
    fixture_run(&at, "reset\nik Hips 0 0.55 -0.15\nik RightHand -0.3 0.5 0.2\nnatural on\nnudge y 0.5");
    assert_near(fixture_head(&at, "Hips").y, 0.55, 0.03);
    fixture_close(&at);
}

TEST(a_dragged_pin_or_contact_stops_at_the_floor)
{
    static const char *const SET_UPS[] = {"pin LeftFoot", "key 0\npin LeftFoot",
                                          "key 0\nkey 1\nplant LeftFoot 0:1\ntime 0.5"};
    for (int i = 0; i < PT_COUNT_OF(SET_UPS); i++) {
        fixture at;
        open_natural(&at);
        fixture_run(&at, "ik Hips 0 0.6 -0.2\n%s\nselect LeftFoot\nnudge y -0.2", SET_UPS[i]);
        assert_near(fixture_head(&at, "LeftFoot").y, 0.078, 0.005);
        fixture_close(&at);
    }
}

TEST(feet_stay_on_the_floor_between_natural_keys_and_can_still_be_posed)
{
    static const char *const CROUCHES[] = {"ik RightHand -0.3 0.12 0.3", "ik Hips 0 0.55 0"};
    for (int i = 0; i < PT_COUNT_OF(CROUCHES); i++) {
        fixture at;
        open_natural(&at);
        fixture_run(&at, "key 0\ntime 1\n%s\nkey\ntime 2\nreset\nkey\ntime 0.5", CROUCHES[i]);
        assert_toes_at_rest(&at);
        fixture_run(&at, "time 1.4");
        assert_toes_at_rest(&at);
        fixture_run(&at, "time 1\nkneel");
        assert_true(fixture_head(&at, "RightToes").z < -0.3F);
        fixture_run(&at, "time 0\nselect LeftFoot\nslide 0 0.15 0.1\nslide 0 0.15 0.1\nkey\ntime 1\ntime 0");
        assert_vec3_near(fixture_head(&at, "LeftFoot"), 2e-3, (pt_vec3){0.088F, 0.378F, 0.18F});
        fixture_close(&at);
    }
}

TEST(a_planted_hand_holds_like_a_pin)
{
    fixture at;
    open_natural(&at);
    fixture_run(&at, "ik LeftHand 0.3 1.3 0.3\nkey 0\nkey 1\nplant LeftHand 0:1\ntime 0.5\nselect "
                     "RightHand\nslide 0.36 -1.3 0.3");
    assert_vec3_near(fixture_head(&at, "LeftHand"), 0.005, (pt_vec3){0.3F, 1.3F, 0.3F});
    fixture_close(&at);
}

TEST(rotating_back_restores_the_pose_and_symmetry_rotates_both_legs)
{
    fixture at;
    open_natural(&at);
    fixture_run(&at, "rotate LeftUpperLeg x -25\nrotate LeftUpperLeg x -25");
    assert_true(fixture_head(&at, "Hips").x < -0.02F);
    fixture_run(&at, "rotate LeftUpperLeg x 50");
    assert_vec3_near(fixture_head(&at, "Hips"), 2e-3, (pt_vec3){0, 0.96F, -0.01F});
    assert_feet_flat_at_rest(&at);
    fixture_run(&at, "reset\nsymmetry on\nrotate LeftUpperLeg x -40");
    assert_true(fixture_head(&at, "RightFoot").z > 0.4F);
    fixture_close(&at);
}

TEST(a_raised_character_has_the_floor_that_its_props_stand_on)
{
    fixture at;
    open_natural(&at);
    fixture_run(&at, "object add box size=0.5\nobject move 0 0.25 0\nobject mannequin\nobject move 0 0.5 0");
    fixture_run(&at, "select LeftFoot\nslide 0.35 -0.2 0");
    assert_near(fixture_head(&at, "LeftFoot").y, 0.378, 0.02);
    assert_near(fixture_head(&at, "RightToes").y, 0.52, 0.002);
    fixture_close(&at);
}

/* The same pose comes out, whatever the object's place, heading, size and handedness. */
TEST(the_objects_placement_makes_no_difference)
{
    static const char *const JOINTS[] = {"Hips", "Head", "LeftLowerLeg", "RightLowerArm", "LeftHand"};
    fixture plain;
    fixture placed;
    open_natural(&plain);
    open_natural(&placed);
    fixture_run(&plain, "ik RightHand -0.2 0.3 0.4");
    fixture_run(&placed,
                "object move 100 7 0\nobject turn 0 90 0\nobject scale -10 10 10\nik RightHand 104 10 -2");
    for (int i = 0; i < PT_COUNT_OF(JOINTS); i++) {
        const pt_vec3 own = fixture_head(&plain, JOINTS[i]);
        assert_vec3_near(fixture_head(&placed, JOINTS[i]), 0.05,
                         (pt_vec3){100 + 10 * own.z, 7 + 10 * own.y, 10 * own.x});
    }
    fixture_close(&plain);
    fixture_close(&placed);
}

enum { NUDGES = 16, DRAGS = 3, WATCHED = 12 };

static const pt_role WATCHED_ROLES[WATCHED / 2] = {PT_ROLE_HIPS, PT_ROLE_HEAD,      PT_ROLE_LOWER_ARM,
                                                   PT_ROLE_HAND, PT_ROLE_LOWER_LEG, PT_ROLE_TOES};

typedef struct heads {
    pt_vec3 at[WATCHED];
} heads;

static heads heads_of(fixture *at, const mannequin_variant *variant)
{
    heads all;
    for (int i = 0; i < WATCHED; i++) {
        all.at[i] = variant_head(at, variant, pt_role_on(WATCHED_ROLES[i / 2], (pt_side)(i % 2)));
    }
    return all;
}

static float farthest_apart(const heads *a, const heads *b)
{
    float farthest = 0;
    for (int i = 0; i < WATCHED; i++) {
        assert_true(pt_vec3_is_finite(a->at[i]));
        farthest = pt_maxf(pt_vec3_distance(a->at[i], b->at[i]), farthest);
    }
    return farthest;
}

/* The knee of a straight leg moves 0.1 as the hips sink by one nudge. */
static void drag_out_and_back(fixture *at, const mannequin_variant *variant, pt_vec3 step)
{
    const heads start = heads_of(at, variant);
    heads last = start;
    for (int i = 0; i < 2 * NUDGES; i++) {
        const pt_vec3 offset = pt_vec3_scale(step, i < NUDGES ? variant->scale : -variant->scale);
        fixture_run(at, "slide %.9g %.9g %.9g", (double)offset.x, (double)offset.y, (double)offset.z);
        const heads now = heads_of(at, variant);
        assert_near(farthest_apart(&now, &last), 0, 0.16);
        assert_vec3_near(now.at[WATCHED - 2], 0.005, start.at[WATCHED - 2]);
        assert_vec3_near(now.at[WATCHED - 1], 0.005, start.at[WATCHED - 1]);
        last = now;
    }
    assert_near(farthest_apart(&last, &start), 0, 1e-3);
}

PROPERTY_TEST(drags_on_any_rig_are_smooth_keep_the_feet_and_come_back)
{
    static const char *const HANDLES[DRAGS] = {"@RightHand", "@Head", "@LeftHand"};
    rng rng = {18};
    for (int rig = 0; rig < 3; rig++) {
        fixture at;
        const mannequin_variant variant = variant_open(&at, rig == 0 ? 0 : 1 + rng_bits(&rng));
        for (int i = 0; i < DRAGS; i++) {
            const pt_vec3 step = pt_vec3_scale(pt_vec3_normalize(rng_point(&rng, 1)), 0.02F);
            const pt_vec3 onward = pt_vec3_scale(step, NUDGES * variant.scale / 2);
            fixture_run(&at, "natural on\nselect %s", HANDLES[i]);
            drag_out_and_back(&at, &variant, step);
            fixture_run(&at, "slide %.9g %.9g %.9g", (double)onward.x, (double)onward.y, (double)onward.z);
        }
        fixture_close(&at);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scripts_are_not_natural_until_they_ask),
        cmocka_unit_test(a_hand_on_the_floor_makes_a_crouch),
        cmocka_unit_test(a_reach_within_the_arm_leaves_the_trunk_and_legs_alone),
        cmocka_unit_test(a_target_beyond_the_whole_body_gives_a_sound_pose_and_a_miss),
        cmocka_unit_test(a_high_reach_rises_on_tiptoe),
        cmocka_unit_test(heels_rise_before_toes_slide_or_lift),
        cmocka_unit_test(nothing_sinks_into_the_floor),
        cmocka_unit_test(the_hips_shift_over_the_standing_foot),
        cmocka_unit_test(pins_win_over_balance),
        cmocka_unit_test(rotating_the_trunk_keeps_the_feet_and_the_balance),
        cmocka_unit_test(frozen_joints_and_the_users_limits_hold),
        cmocka_unit_test(a_chosen_chain_or_solver_moves_no_more_than_it_did),
        cmocka_unit_test(a_swivel_lasts_through_the_next_drag),
        cmocka_unit_test(symmetry_drags_both_hands),
        cmocka_unit_test(a_kneeling_knee_and_a_seated_pelvis_stay),
        cmocka_unit_test(a_body_that_stoops_to_its_hand_rises_with_it_and_a_squat_stays),
        cmocka_unit_test(a_dragged_pin_or_contact_stops_at_the_floor),
        cmocka_unit_test(feet_stay_on_the_floor_between_natural_keys_and_can_still_be_posed),
        cmocka_unit_test(a_planted_hand_holds_like_a_pin),
        cmocka_unit_test(rotating_back_restores_the_pose_and_symmetry_rotates_both_legs),
        cmocka_unit_test(a_raised_character_has_the_floor_that_its_props_stand_on),
        cmocka_unit_test(the_objects_placement_makes_no_difference),
        cmocka_unit_test(drags_on_any_rig_are_smooth_keep_the_feet_and_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
