/* Every solver on seeded random rigs: it arrives, and breaks no rule on the way. */
#include <string.h>

#include "support/rigs.h"

enum { JOINTS = 6, TIP = JOINTS - 1, RIGS = 60 };

typedef enum kinds { FREE, MIXED } kinds;

static pt_joint_limits random_limits(rng *rng)
{
    const bool hinge = rng_below(rng, 2);
    pt_joint_limits limits =
        limits_of(rng_between(rng, -90, 0), rng_between(rng, 20, 140), hinge ? 0 : rng_between(rng, 0, 80),
                  hinge ? 0 : rng_between(rng, 10, 80));
    limits.axes = rng_rotation(rng);
    return limits;
}

static void open_random(rig *made, rng *rng, kinds kinds, pt_vec3 top_scale)
{
    pt_transform rests[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        const float length = rng_between(
            rng, 0.15F, 0.35F); /* a statement of its own, so that every compiler draws it first */
        const pt_vec3 offset = pt_vec3_scale(pt_vec3_normalize(rng_point(rng, 1)), length);
        rests[i] = (pt_transform){offset, rng_rotation(rng), i == 0 ? top_scale : (pt_vec3){1, 1, 1}};
    }
    rig_open(made, rests, NULL, JOINTS);
    for (int i = 1; kinds == MIXED && i < JOINTS; i++) {
        const int kind = rng_below(rng, 8);
        made->targets[i].frozen = kind == 0;
        made->joints[i].stiffness = kind == 1 ? 0.7F : 0;
        made->joints[i].limits = kind > 3 ? random_limits(rng) : (pt_joint_limits){0};
    }
}

/* The target comes from a pose within the limits, so it can be reached. */
static pt_ik_goal reachable_goal(rig *made, rng *rng, bool with_rotation)
{
    for (int i = 1; i < JOINTS; i++) {
        const pt_quat rest = made->armature->bones[i].rest.rotation;
        const float angle = rng_between(rng, 0, 1.3F);
        const pt_quat rotation = pt_quat_from_axis_angle(pt_vec3_normalize(rng_point(rng, 1)), angle);
        if (!made->targets[i].frozen) {
            made->skeleton.locals[i].rotation =
                pt_limits_clamp_rotation(&made->joints[i].limits, rest, pt_quat_mul(rest, rotation));
        }
    }
    pt_skeleton_update(&made->skeleton);
    const pt_transform tip = pt_affine_decompose(&made->skeleton.world[TIP]);
    rig_rest(made);
    return (pt_ik_goal){
        .joint = TIP, .chain = TIP - 1, .target = {true, with_rotation, tip.translation, tip.rotation}};
}

static pt_ik_result solve(rig *made, const pt_ik_goal *goal, pt_solver solver)
{
    pt_ik_result result;
    const pt_ik_request request = {.goals = goal, .goal_count = 1, .solver = solver, .may_restart = true};
    assert_true(pt_ik_solve(&made->skeleton, rig_for_ik(made), &request, &made->scratch, &result));
    return result;
}

/* Checks by plain trigonometry, which the solvers do not use. */
static void check_within_limits(const pt_joint_limits *limits, pt_quat rest, pt_quat local)
{
    pt_quat q =
        pt_quat_mul(pt_quat_inverse(pt_quat_mul(rest, limits->axes)), pt_quat_mul(local, limits->axes));
    q = q.w < 0 ? pt_quat_negate(q) : q;
    const double twist = 2 * atan2((double)q.y, (double)q.w);
    const pt_vec3 bone = pt_quat_rotate(q, (pt_vec3){0, 1, 0});
    const double away = hypot((double)bone.x, (double)bone.z);
    const double size = away > 0 ? tan(atan2(away, (double)bone.y) / 4) / away : 0;
    const double swing_twist[] = {bone.z * size, tan(twist / 4), -bone.x * size};
    double ellipse = 0;
    for (int i = 0; i < PT_JOINT_AXIS_COUNT; i++) {
        assert_true(swing_twist[i] >= limits->low.about[i] - 1e-5 &&
                    swing_twist[i] <= limits->high.about[i] + 1e-5);
        const double half_axis = swing_twist[i] < 0 ? limits->low.about[i] : limits->high.about[i];
        ellipse += i != PT_TWIST && fabs(half_axis) > 1e-2 ? pow(swing_twist[i] / half_axis, 2) : 0;
    }
    assert_true(ellipse <= 1.002);
}

static void check_rules(const rig *made)
{
    for (int i = 0; i < JOINTS; i++) {
        const pt_transform *rest = &made->armature->bones[i].rest;
        const pt_transform *local = &made->skeleton.locals[i];
        assert_true(pt_vec3_equal(local->translation, rest->translation) &&
                    pt_vec3_equal(local->scale, rest->scale));
        assert_near(pt_quat_dot(local->rotation, local->rotation), 1, 1e-5);
        if (i == 0 || made->targets[i].frozen) {
            assert_memory_equal(&local->rotation, &rest->rotation, sizeof(pt_quat));
        } else if (made->joints[i].limits.limited) {
            check_within_limits(&made->joints[i].limits, rest->rotation, local->rotation);
        }
    }
}

static int count_arrivals(pt_solver solver, kinds kinds, bool with_rotation, pt_vec3 scale)
{
    rng rng = {11};
    int arrivals = 0;
    for (int i = 0; i < RIGS; i++) {
        rig made;
        open_random(&made, &rng, kinds, scale);
        const pt_ik_goal goal = reachable_goal(&made, &rng, with_rotation);
        solve(&made, &goal, solver);
        check_rules(&made);
        const float angle = pt_quat_angle_between(pt_affine_decompose(&made.skeleton.world[TIP]).rotation,
                                                  goal.target.rotation);
        arrivals += pt_vec3_distance(rig_head(&made, TIP), goal.target.position) < 1e-3F * fabsf(scale.y) &&
                    (!with_rotation || angle < 1e-2F);
        rig_close(&made);
    }
    return arrivals;
}

static const pt_vec3 UNSCALED = {1, 1, 1};

PROPERTY_TEST(free_chains_arrive)
{
    for (pt_solver solver = 0; solver < PT_SOLVER_COUNT; solver++) {
        assert_int_equal(count_arrivals(solver, FREE, false, UNSCALED), RIGS);
        assert_int_equal(count_arrivals(solver, FREE, true, UNSCALED), RIGS);
    }
}

PROPERTY_TEST(limits_and_frozen_joints_hold_and_most_solves_arrive)
{
    assert_int_equal(count_arrivals(PT_SOLVER_AUTO, MIXED, false, UNSCALED), RIGS);
    assert_int_equal(count_arrivals(PT_SOLVER_AUTO, MIXED, true, UNSCALED), RIGS);
    for (pt_solver solver = PT_SOLVER_CCD; solver < PT_SOLVER_COUNT; solver++) {
        assert_in_range(count_arrivals(solver, MIXED, false, UNSCALED), RIGS * 9 / 10, RIGS);
        assert_in_range(count_arrivals(solver, MIXED, true, UNSCALED), RIGS * 7 / 10, RIGS);
    }
}

PROPERTY_TEST(scaled_and_mirrored_rigs_arrive)
{
    static const pt_vec3 SCALES[] = {{1e-4F, 1e-4F, 1e-4F}, {1e4F, 1e4F, 1e4F}, {-1, 1, 1}, {1, -1, 1},
                                     {-2, -2, -2},          {0.5F, 2, 1}};
    for (int i = 0; i < PT_COUNT_OF(SCALES); i++) {
        assert_int_equal(count_arrivals(PT_SOLVER_AUTO, FREE, false, SCALES[i]), RIGS);
        assert_int_equal(count_arrivals(PT_SOLVER_DLS, FREE, true, SCALES[i]), RIGS);
    }
}

static void check_arrives_under_scale(rng *rng, pt_vec3 scale, pt_solver solver, bool with_rotation)
{
    rig made;
    open_random(&made, rng, FREE, UNSCALED);
    pt_transform rests[JOINTS];
    memcpy(rests, made.skeleton.locals, sizeof rests);
    rig_close(&made);
    rests[2].scale = scale;
    rig_open(&made, rests, NULL, JOINTS);
    const pt_ik_goal goal = reachable_goal(&made, rng, with_rotation);
    solve(&made, &goal, solver);
    assert_vec3_near(rig_head(&made, TIP), 1e-3, goal.target.position);
    if (with_rotation) {
        const pt_quat rotation = pt_affine_decompose(&made.skeleton.world[TIP]).rotation;
        assert_near(pt_quat_angle_between(rotation, goal.target.rotation), 0, 1e-2);
    }
    rig_close(&made);
}

PROPERTY_TEST(uneven_scale_inside_a_chain_arrives)
{
    enum { MANY_RIGS = 3000 };
    rng rng = {3};
    for (int i = 0; i < MANY_RIGS; i++) {
        check_arrives_under_scale(&rng, (pt_vec3){0.8F, 1.3F, 1}, PT_SOLVER_AUTO, false);
    }
    for (int i = 0; i < RIGS; i++) {
        check_arrives_under_scale(&rng, (pt_vec3){0.3F, 3, 1}, PT_SOLVER_AUTO, i % 2);
        check_arrives_under_scale(&rng, (pt_vec3){-0.8F, 1.3F, 1}, (pt_solver)(i / 2 % PT_SOLVER_COUNT),
                                  i % 2);
    }
}

PROPERTY_TEST(unreachable_targets_keep_the_rules)
{
    rng rng = {5};
    for (int i = 0; i < RIGS; i++) {
        rig made;
        open_random(&made, &rng, MIXED, UNSCALED);
        const pt_ik_goal goal = {.joint = TIP,
                                 .chain = TIP - 1,
                                 .target = {true, i % 2, rng_point(&rng, 2), rng_rotation(&rng)},
                                 .pole = {i % 5 == 0, rng_point(&rng, 1)}};
        solve(&made, &goal, (pt_solver)(i / 2 % PT_SOLVER_COUNT));
        check_rules(&made);
        rig_close(&made);
    }
}

static void check_straight_chain(const float *lengths, int bones, pt_vec3 target, pt_vec3 nearest,
                                 double tolerance)
{
    for (pt_solver solver = 0; solver < PT_SOLVER_COUNT; solver++) {
        rig made;
        rig_open_straight(&made, lengths, bones);
        solve(&made,
              &(pt_ik_goal){
                  .joint = bones, .chain = bones, .target = {.has_position = true, .position = target}},
              solver);
        assert_vec3_near(rig_head(&made, bones), tolerance, nearest);
        rig_close(&made);
    }
}

TEST(a_target_on_a_straight_chains_axis_is_no_trap)
{
    const float lengths[] = {0.4F, 0.3F, 0.3F};
    for (int bones = 2; bones <= 3; bones++) {
        check_straight_chain(lengths, bones, (pt_vec3){0, 0.5F, 0}, (pt_vec3){0, 0.5F, 0}, 1e-3);
        check_straight_chain(lengths, bones, (pt_vec3){0, -0.5F, 0}, (pt_vec3){0, -0.5F, 0}, 1e-3);
    }
    check_straight_chain(lengths, 3, (pt_vec3){0, 0, 0}, (pt_vec3){0, 0, 0}, 1e-3);
    check_straight_chain(lengths, 1, (pt_vec3){0, -2, 0}, (pt_vec3){0, -0.4F, 0}, 5e-3);
}

TEST(out_of_reach_the_chain_points_at_the_target)
{
    const float lengths[] = {0.4F, 0.3F, 0.3F};
    check_straight_chain(lengths, 3, (pt_vec3){3, 0, 4}, (pt_vec3){0.6F, 0, 0.8F}, 1e-2);
    check_straight_chain(lengths, 2, (pt_vec3){3e17F, 0, -4e17F}, (pt_vec3){0.42F, 0, -0.56F}, 1e-2);
    check_straight_chain(lengths, 2, (pt_vec3){0.05F, 0, 0}, (pt_vec3){0.1F, 0, 0}, 5e-3);
}

TEST(bones_of_no_length_do_no_harm)
{
    check_straight_chain((float[]){0, 0}, 2, (pt_vec3){1, 2, 3}, (pt_vec3){0, 0, 0}, 0);
    check_straight_chain((float[]){0, 1}, 2, (pt_vec3){1, 0, 0}, (pt_vec3){1, 0, 0}, 1e-3);
    check_straight_chain((float[]){1, 0}, 2, (pt_vec3){1, 0, 0}, (pt_vec3){1, 0, 0}, 1e-3);
    check_straight_chain((float[]){0.5F, 0, 0.5F}, 3, (pt_vec3){0.5F, 0, 0}, (pt_vec3){0.5F, 0, 0}, 1e-3);
}

TEST(a_long_chain_arrives)
{
    enum { BONES = 200 };
    float lengths[BONES];
    for (int i = 0; i < BONES; i++) {
        lengths[i] = 1.0F / BONES;
    }
    rig made;
    rig_open_straight(&made, lengths, BONES);
    const pt_ik_goal goal = {
        .joint = BONES, .chain = BONES, .target = {.has_position = true, .position = {0.3F, 0.2F, -0.4F}}};
    solve(&made, &goal, PT_SOLVER_AUTO);
    assert_vec3_near(rig_head(&made, BONES), 1e-4, goal.target.position);
    rig_close(&made);
}

TEST(two_bones_take_one_step_to_the_law_of_cosines)
{
    rig made;
    rig_open_straight(&made, (float[]){3, 4}, 2);
    made.joints[1].limits = limits_of(-150, 0, 0, 0);
    const pt_ik_result result = solve(
        &made, &(pt_ik_goal){.joint = 2, .chain = 2, .target = {.has_position = true, .position = {5, 0, 0}}},
        PT_SOLVER_AUTO);
    assert_int_equal(result.iterations, 1);
    assert_true(result.reached);
    assert_near(pt_quat_angle_between(made.skeleton.locals[1].rotation,
                                      pt_quat_from_axis_angle((pt_vec3){1, 0, 0}, -PT_PI / 2)),
                0, 1e-5);
    rig_close(&made);
}

TEST(a_stiff_joint_turns_less)
{
    for (pt_solver solver = 0; solver < PT_SOLVER_COUNT; solver++) {
        float rotated[2];
        for (int stiff = 0; stiff < 2; stiff++) {
            rig made;
            rig_open_straight(&made, (float[]){1, 1, 1, 1}, 4);
            made.joints[0].stiffness = stiff ? 0.95F : 0;
            assert_true(solve(&made,
                              &(pt_ik_goal){.joint = 4,
                                            .chain = 4,
                                            .target = {.has_position = true, .position = {1.5F, 3, 0}}},
                              solver)
                            .distance < 1e-2F);
            rotated[stiff] = pt_quat_angle_between(made.skeleton.locals[0].rotation, PT_QUAT_IDENTITY);
            rig_close(&made);
        }
        assert_true(rotated[1] < 0.6F * rotated[0]);
    }
}

TEST(goals_on_two_branches_share_their_trunk)
{
    const int parents[] = {-1, 0, 1, 2, 1, 4};
    const pt_vec3 offsets[] = {{0, 0, 0},     {0, 1, 0},    {-0.5F, 0, 0},
                               {-0.5F, 0, 0}, {0.5F, 0, 0}, {0.5F, 0, 0}};
    pt_transform rests[6];
    for (int i = 0; i < 6; i++) {
        rests[i] = (pt_transform){offsets[i], PT_QUAT_IDENTITY, {1, 1, 1}};
    }
    const pt_ik_goal goals[] = {
        {.joint = 3, .chain = 3, .target = {.has_position = true, .position = {-0.7F, 0.6F, 0.9F}}},
        {.joint = 5, .chain = 3, .target = {.has_position = true, .position = {0.7F, 0.5F, 1}}}};
    for (pt_solver solver = 0; solver < PT_SOLVER_COUNT; solver++) {
        rig made;
        pt_ik_result result;
        rig_open(&made, rests, parents, 6);
        assert_true(pt_ik_solve(&made.skeleton, rig_for_ik(&made),
                                &(pt_ik_request){.goals = goals, .goal_count = 2, .solver = solver},
                                &made.scratch, &result));
        assert_vec3_near(rig_head(&made, 3), 2e-3, goals[0].target.position);
        assert_vec3_near(rig_head(&made, 5), 2e-3, goals[1].target.position);
        rig_close(&made);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(free_chains_arrive),
        cmocka_unit_test(limits_and_frozen_joints_hold_and_most_solves_arrive),
        cmocka_unit_test(scaled_and_mirrored_rigs_arrive),
        cmocka_unit_test(uneven_scale_inside_a_chain_arrives),
        cmocka_unit_test(unreachable_targets_keep_the_rules),
        cmocka_unit_test(a_target_on_a_straight_chains_axis_is_no_trap),
        cmocka_unit_test(out_of_reach_the_chain_points_at_the_target),
        cmocka_unit_test(bones_of_no_length_do_no_harm),
        cmocka_unit_test(a_long_chain_arrives),
        cmocka_unit_test(two_bones_take_one_step_to_the_law_of_cosines),
        cmocka_unit_test(a_stiff_joint_turns_less),
        cmocka_unit_test(goals_on_two_branches_share_their_trunk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
