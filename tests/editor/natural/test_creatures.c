/* Dragging creatures: the shapes that their limbs take, and their feet on the floor. */
#include "support/creatures.h"

enum { MAX_JOINTS = 64, DRAG_STEPS = 30 };

static const char *const DOG_FEET[] = {"paw.L", "paw.R", "foot.L", "foot.R", NULL};
static const char *const DRAGON_FEET[] = {"arm3.L", "arm3.R", "leg3.L", "leg3.R", NULL};
static const char *const SPIDER_FEET[] = {"front4.L", "front4.R", "middle4.L", "middle4.R",
                                          "rear4.L",  "rear4.R",  NULL};

typedef struct animal {
    const creature_joint *table;
    const char *body;
    const char *const *feet;
} animal;

static const animal ANIMALS[] = {
    {DOG, "hips", DOG_FEET}, {DRAGON, "hips", DRAGON_FEET}, {SPIDER, "body", SPIDER_FEET}};

static void open_natural(fixture *at, const creature_joint *table)
{
    creature_open(at, table, (creature_options){1, true, 1});
    fixture_run(at, "natural on");
}

typedef struct joint_frames {
    pt_affine world[MAX_JOINTS];
    int count;
} joint_frames;

static joint_frames frames_of(fixture *at)
{
    const pt_skeleton *skeleton = fixture_skeleton(at);
    joint_frames frames = {.count = pt_armature_joint_count(skeleton->armature)};
    for (int joint = 0; joint < frames.count; joint++) {
        frames.world[joint] = skeleton->world[joint];
    }
    return frames;
}

static float largest_move(fixture *at, const joint_frames *before)
{
    const joint_frames now = frames_of(at);
    float largest = 0;
    for (int joint = 0; joint < now.count; joint++) {
        largest = pt_maxf(pt_vec3_distance(now.world[joint].origin, before->world[joint].origin), largest);
    }
    return largest;
}

static void assert_stays(fixture *at, const joint_frames *before, const char *joint, float tolerance)
{
    const pt_affine *was = &before->world[pt_armature_find(pt_editor_object(&at->editor)->armature, joint)];
    assert_vec3_near(fixture_head(at, joint), tolerance, was->origin);
    assert_near(pt_quat_angle_between(fixture_rotation(at, joint), pt_affine_decompose(was).rotation), 0,
                2e-3);
}

static void assert_feet_stay(fixture *at, const joint_frames *before, const char *const *feet,
                             float tolerance)
{
    for (; *feet; feet++) {
        assert_stays(at, before, *feet, tolerance);
    }
}

/* The turn from one bone to the next, as a rotation vector. */
static pt_vec3 bend_at(fixture *at, const char *upper, const char *joint, const char *lower)
{
    const pt_vec3 middle = fixture_head(at, joint);
    return pt_quat_to_rotation_vector(pt_quat_from_to(pt_vec3_sub(middle, fixture_head(at, upper)),
                                                      pt_vec3_sub(fixture_head(at, lower), middle)));
}

TEST(a_hind_leg_folds_at_the_knee_and_the_hock_in_one_plane)
{
    fixture at;
    creature_open(&at, DOG, (creature_options){1, true, 1});
    const pt_vec3 knee = bend_at(&at, "thigh.L", "shin.L", "hock.L");
    const pt_vec3 hock = bend_at(&at, "shin.L", "hock.L", "foot.L");
    fixture_run(&at, "select foot.L\nnudge y 0.2\nnudge x 0.1");
    assert_vec3_near(fixture_head(&at, "foot.L"), 1e-4, (pt_vec3){0.18F, 0.25F, -0.28F});
    const pt_vec3 new_knee = bend_at(&at, "thigh.L", "shin.L", "hock.L");
    const pt_vec3 new_hock = bend_at(&at, "shin.L", "hock.L", "foot.L");
    assert_true(new_knee.x > knee.x + 0.4F && new_hock.x < hock.x - 0.4F);
    assert_near(pt_vec3_dot(pt_vec3_normalize(new_knee), pt_vec3_normalize(new_hock)), -1, 1e-4);
    fixture_close(&at);
}

TEST(a_tail_bends_as_one_curve)
{
    static const char *const TAIL[] = {"tail1", "tail2", "tail3", "tail4", "tail5"};
    fixture at;
    creature_open(&at, DOG, (creature_options){1, true, 1});
    fixture_run(&at, "select tail5\nnudge y 0.3\nnudge z 0.08");
    assert_vec3_near(fixture_head(&at, "tail5"), 1e-4, (pt_vec3){0, 0.65F, -0.52F});
    for (int i = 1; i + 1 < PT_COUNT_OF(TAIL); i++) {
        const float bend = bend_at(&at, TAIL[i - 1], TAIL[i], TAIL[i + 1]).x;
        assert_true(bend > 0.15F && bend < 1);
    }
    fixture_close(&at);
}

PROPERTY_TEST(feet_stay_while_the_body_moves_and_rotates_within_their_reach)
{
    rng random = {1};
    for (int i = 0; i < PT_COUNT_OF(ANIMALS); i++) {
        const float scale = rng_between(&random, 0.1F, 100);
        fixture at;
        creature_open(&at, ANIMALS[i].table, (creature_options){scale, true, 1});
        const pt_vec3 place = rng_point(&random, scale);
        fixture_run(&at, "natural on\nobject move %f %f %f\nobject turn y=%d\nobject scale %s",
                    (double)place.x, (double)place.y, (double)place.z, rng_below(&random, 360),
                    i == 0 ? "-1 1 1" : "1");
        const joint_frames before = frames_of(&at);
        const pt_vec3 start = fixture_head(&at, ANIMALS[i].body);
        const pt_vec3 shift = pt_vec3_add(rng_point(&random, 0.02F * scale), (pt_vec3){0, -0.07F * scale, 0});
        fixture_run(&at, "select %s\nnudge y %f\nnudge x %f\nnudge z %f\nrotate . y %d\nrotate . x %d",
                    ANIMALS[i].body, (double)shift.y, (double)shift.x, (double)shift.z,
                    rng_below(&random, 10) - 5, rng_below(&random, 6) - 3);
        assert_vec3_near(fixture_head(&at, ANIMALS[i].body), 1e-4F * scale, pt_vec3_add(start, shift));
        assert_feet_stay(&at, &before, ANIMALS[i].feet, 1e-4F * scale);
        fixture_close(&at);
    }
}

static void run_step(fixture *at, bool rotates, int axis, int sign)
{
    if (rotates) {
        fixture_run(at, "rotate . %c %d", 'x' + axis, sign);
    } else {
        fixture_run(at, "nudge %c %f", 'x' + axis, sign * 0.008);
    }
}

/* A knee that leaves a straight leg moves as the square root of the step, which bounds a jump. */
static void drag_out_and_back(fixture *at, rng *random, const char *joint, bool rotates)
{
    fixture_run(at, "reset\nselect %s", joint);
    const joint_frames start = frames_of(at);
    int axes[3];
    int signs[3];
    for (int leg = 0; leg < 3; leg++) {
        axes[leg] = rng_below(random, 3);
        signs[leg] = 2 * rng_below(random, 2) - 1;
    }
    for (int step = 0; step < 6 * DRAG_STEPS; step++) {
        const bool returns = step >= 3 * DRAG_STEPS;
        const int leg = returns ? 5 - step / DRAG_STEPS : step / DRAG_STEPS;
        const joint_frames before = frames_of(at);
        run_step(at, rotates, axes[leg], returns ? -signs[leg] : signs[leg]);
        assert_near(largest_move(at, &before), 0, 0.08);
    }
    assert_near(largest_move(at, &start), 0, 1e-3);
}

PROPERTY_TEST(a_drag_of_the_body_never_jumps_and_going_back_restores_the_pose)
{
    rng random = {2};
    for (int i = 0; i < PT_COUNT_OF(ANIMALS); i++) {
        fixture at;
        open_natural(&at, ANIMALS[i].table);
        drag_out_and_back(&at, &random, ANIMALS[i].body, false);
        drag_out_and_back(&at, &random, ANIMALS[i].body, true);
        fixture_close(&at);
    }
}

PROPERTY_TEST(a_limb_that_goes_out_and_back_restores_the_pose)
{
    static const char *const HANDLES[] = {"head", "paw.L", "foot.R", "tail5"};
    rng random = {3};
    fixture at;
    open_natural(&at, DOG);
    const joint_frames start = frames_of(&at);
    for (int i = 0; i < PT_COUNT_OF(HANDLES); i++) {
        const pt_vec3 step = rng_point(&random, 0.03F);
        fixture_run(&at, "select %s", HANDLES[i]);
        for (int taken = 0; taken < 20; taken++) {
            const double sign = taken < 10 ? 1 : -1;
            fixture_run(&at, "nudge x %f\nnudge y %f\nnudge z %f", sign * (double)step.x,
                        sign * (double)step.y, sign * (double)step.z);
        }
        assert_near(largest_move(&at, &start), 0, 1e-3);
    }
    fixture_close(&at);
}

TEST(a_swivelled_leg_keeps_its_foot_flat)
{
    fixture at;
    open_natural(&at, DOG);
    const joint_frames start = frames_of(&at);
    fixture_run(&at, "select foot.L\nswivel 30");
    assert_true(largest_move(&at, &start) > 0.02F);
    assert_stays(&at, &start, "foot.L", 1e-4F);
    fixture_close(&at);
}

TEST(nothing_is_dragged_through_the_floor)
{
    static const char *const JOINTS[] = {"hips", "leg3.L", "arm3.R", "tail4", "head", "wing5.L"};
    fixture at;
    open_natural(&at, DRAGON);
    const joint_frames start = frames_of(&at);
    for (int i = 0; i < PT_COUNT_OF(JOINTS); i++) {
        fixture_run(&at, "reset\nselect %s\nnudge z 0.05", JOINTS[i]);
        for (int step = 0; step < 10; step++) {
            fixture_run(&at, "nudge y -0.06");
            assert_true(creature_bottom(&at) > -CREATURE_RADIUS / 2);
        }
        assert_true(at.editor.drag.result.distance > 0.1F);
        fixture_run(&at, "nudge y 0.6\nnudge z -0.05");
        assert_near(largest_move(&at, &start), 0, 1e-3);
    }
    fixture_close(&at);
}

TEST(a_rearing_dog_lifts_its_paws_and_puts_them_back)
{
    fixture at;
    open_natural(&at, DOG);
    const joint_frames start = frames_of(&at);
    fixture_run(&at, "rotate hips x -30\nrotate hips x -30");
    assert_true(fixture_head(&at, "paw.L").y > 0.3F);
    assert_feet_stay(&at, &start, DOG_FEET + 2, 1e-4F);
    assert_true(creature_bottom(&at) > -CREATURE_RADIUS / 2);
    fixture_run(&at, "rotate hips x 60");
    assert_near(largest_move(&at, &start), 0, 1e-3);
    fixture_close(&at);
}

TEST(a_raised_paw_moves_with_the_body_and_lands_flat)
{
    fixture at;
    open_natural(&at, DOG);
    const joint_frames start = frames_of(&at);
    fixture_run(&at, "select paw.L\nnudge y 0.25\nnudge z 0.15");
    const pt_vec3 raised = fixture_head(&at, "paw.L");
    fixture_run(&at, "select hips\nnudge y -0.05");
    assert_vec3_near(fixture_head(&at, "paw.L"), 1e-4, pt_vec3_add(raised, (pt_vec3){0, -0.05F, 0}));
    fixture_run(&at, "select paw.L\nnudge z -0.15\nnudge y -0.4");
    assert_stays(&at, &start, "paw.L", 1e-3F);
    fixture_close(&at);
}

TEST(a_head_beyond_the_necks_reach_draws_the_body_and_leaves_the_feet)
{
    fixture at;
    open_natural(&at, DOG);
    const joint_frames start = frames_of(&at);
    fixture_run(&at, "select head\nnudge z 0.1\nnudge y -0.3");
    assert_vec3_near(fixture_head(&at, "head"), 1e-3, (pt_vec3){0, 0.38F, 0.5F});
    assert_feet_stay(&at, &start, DOG_FEET, 1e-4F);
    fixture_close(&at);
}

TEST(a_head_on_the_trunk_does_not_swing_the_forelegs_around)
{
    fixture at;
    open_natural(&at, SHEEP);
    fixture_run(&at, "select head");
    for (int step = 0; step < DRAG_STEPS; step++) {
        const joint_frames before = frames_of(&at);
        fixture_run(&at, "nudge y -0.007\nnudge z -0.01");
        assert_near(largest_move(&at, &before), 0, 0.08);
    }
    assert_true(fixture_head(&at, "head").y < 0.55F);
    assert_true(fixture_head(&at, "head").z > fixture_head(&at, "chest").z);
    fixture_close(&at);
}

TEST(a_leg_with_no_foot_joint_stands_on_the_end_of_its_skin)
{
    fixture at;
    open_natural(&at, SHEEP);
    const joint_frames start = frames_of(&at);
    const int shin = creature_joint_index(SHEEP, "shin.L");
    const pt_vec3 hoof = {0.1F, 0.02F, -0.25F};
    pt_affine into_shin;
    assert_true(pt_affine_invert(&start.world[shin], &into_shin));
    fixture_run(&at, "select hips\nnudge y -0.12");
    assert_near(fixture_head(&at, "hips").y, 0.38, 1e-4);
    const joint_frames now = frames_of(&at);
    assert_vec3_near(pt_affine_point(&now.world[shin], pt_affine_point(&into_shin, hoof)), CREATURE_RADIUS,
                     hoof);
    fixture_close(&at);
}

TEST(feet_stay_under_an_uneven_scale)
{
    fixture at;
    open_natural(&at, DOG);
    fixture_run(&at, "object scale 1 1.5 0.7\nselect hips\nnudge y -0.1");
    assert_near(fixture_head(&at, "hips").y, 0.65, 1e-4);
    assert_vec3_near(fixture_head(&at, "foot.L"), 5e-3, (pt_vec3){0.08F, 0.05F * 1.5F, -0.28F * 0.7F});
    fixture_close(&at);
}

TEST(pins_limits_and_frozen_joints_hold)
{
    fixture at;
    open_natural(&at, DOG);
    const joint_frames start = frames_of(&at);
    fixture_run(&at,
                "ik paw.L 0.08 0.2 0.3 chain=limb\npin paw.L\nhinge forearm.R range=-10:120\nfreeze hock.L");
    const pt_quat hock = fixture_local(&at, "hock.L");
    fixture_run(&at, "select hips\nnudge y -0.08");
    assert_vec3_near(fixture_head(&at, "paw.L"), 1e-4, (pt_vec3){0.08F, 0.2F, 0.3F});
    assert_near(pt_quat_angle_between(fixture_local(&at, "hock.L"), hock), 0, 1e-5);
    assert_feet_stay(&at, &start, DOG_FEET + 1, 1e-4F);
    fixture_close(&at);
}

TEST(with_natural_posing_off_the_feet_go_with_the_body)
{
    fixture at;
    creature_open(&at, DOG, (creature_options){1, true, 0});
    fixture_run(&at, "select hips\nnudge y -0.1");
    assert_vec3_near(fixture_head(&at, "paw.L"), 1e-5, (pt_vec3){0.08F, -0.05F, 0.22F});
    fixture_close(&at);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hind_leg_folds_at_the_knee_and_the_hock_in_one_plane),
        cmocka_unit_test(a_tail_bends_as_one_curve),
        cmocka_unit_test(feet_stay_while_the_body_moves_and_rotates_within_their_reach),
        cmocka_unit_test(a_drag_of_the_body_never_jumps_and_going_back_restores_the_pose),
        cmocka_unit_test(a_limb_that_goes_out_and_back_restores_the_pose),
        cmocka_unit_test(a_swivelled_leg_keeps_its_foot_flat),
        cmocka_unit_test(nothing_is_dragged_through_the_floor),
        cmocka_unit_test(a_rearing_dog_lifts_its_paws_and_puts_them_back),
        cmocka_unit_test(a_raised_paw_moves_with_the_body_and_lands_flat),
        cmocka_unit_test(a_head_beyond_the_necks_reach_draws_the_body_and_leaves_the_feet),
        cmocka_unit_test(a_head_on_the_trunk_does_not_swing_the_forelegs_around),
        cmocka_unit_test(a_leg_with_no_foot_joint_stands_on_the_end_of_its_skin),
        cmocka_unit_test(feet_stay_under_an_uneven_scale),
        cmocka_unit_test(pins_limits_and_frozen_joints_hold),
        cmocka_unit_test(with_natural_posing_off_the_feet_go_with_the_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
