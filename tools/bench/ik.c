/* `auto` beside Orocos KDL on a human arm of seven limited hinges. Ours is an ordinary armature, solved by
 * the call that the `ik` command makes. KDL's forward kinematics judge both. */
#include <stdio.h>
#include <string.h>

#include "bench.h"
#include "ik/ik.h"
#include "kdl.h"
#include "os/clock.h"
#include "rig/armature_analysis.h"

enum { TARGETS = 10000, BURST = 100, TIP = ARM_HINGES };

#define DEGREES (PT_PI / 180)

/* Three for the ball shoulder, the elbow, and three for the ball wrist. Y runs along the bones; clinical
 * ranges, from a T-pose. */
static const arm_hinge HINGES[ARM_HINGES] = {
    {2, -90 * DEGREES, 90 * DEGREES, 0},    {0, -45 * DEGREES, 135 * DEGREES, 0},
    {1, -90 * DEGREES, 70 * DEGREES, 0.30}, {0, 0, 150 * DEGREES, 0.25},
    {1, -80 * DEGREES, 80 * DEGREES, 0},    {2, -30 * DEGREES, 20 * DEGREES, 0},
    {0, -70 * DEGREES, 80 * DEGREES, 0.08},
};

typedef struct our_arm {
    pt_armature *armature;
    pt_joint_settings *joints;
    pt_joint_target *targets;
    pt_skeleton skeleton;
    pt_arena memory, scratch;
} our_arm;

typedef struct tally {
    double seconds;
    int successes;
} tally;

static pt_joint_limits limits_of(const arm_hinge *hinge)
{
    return (pt_joint_limits){
        .limited = true,
        .axes = pt_quat_from_to(pt_vec3_axis(0), pt_vec3_axis(hinge->axis)),
        .low.about[PT_BEND] = pt_quarter_tangent(hinge->low),
        .high.about[PT_BEND] = pt_quarter_tangent(hinge->high),
    };
}

static pt_status build_arm(our_arm *arm, pt_error *error)
{
    pt_bone *bones = pt_block_create(&pt_bones_type, TIP + 1);
    for (int i = 0; bones && i <= TIP; i++) {
        bones[i] = (pt_bone){.parent = i - 1, .rest = PT_TRANSFORM_IDENTITY, .is_joint = true};
        bones[i].rest.translation.y = i > 0 ? (float)HINGES[i - 1].length : 0;
    }
    if (!bones || pt_armature_create(bones, &arm->armature, error) != PT_OK ||
        pt_armature_infer_tails(arm->armature, error) != PT_OK ||
        pt_armature_infer_shape(arm->armature, (bool[TIP + 1]){0}, NULL, error) != PT_OK) {
        return pt_fail_memory(error);
    }
    arm->joints = pt_joint_settings_create(pt_count(arm->armature->bones));
    arm->targets = pt_block_create(&pt_joint_targets_type, pt_count(arm->armature->bones));
    if (!arm->joints || !arm->targets ||
        !pt_skeleton_init(&arm->skeleton, arm->armature, &PT_TRANSFORM_IDENTITY, &arm->memory)) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < ARM_HINGES; i++) {
        arm->joints[i].limits = limits_of(&HINGES[i]);
    }
    arm->targets[TIP].frozen = true;
    return PT_OK;
}

/* Both sides start in the middle of each range. */
static double starting_angle(int hinge)
{
    return (HINGES[hinge].low + HINGES[hinge].high) / 2;
}

static void run_peer(kdl_arm *peer, const arm_place *target, tally *sum)
{
    double angles[ARM_HINGES];
    for (int i = 0; i < ARM_HINGES; i++) {
        angles[i] = starting_angle(i);
    }
    const double started = pt_clock_now();
    kdl_arm_solve(peer, target, angles);
    sum->seconds += pt_clock_now() - started;
    sum->successes += kdl_arm_succeeds(peer, angles, target);
}

static void run_ours(our_arm *arm, kdl_arm *judge, const arm_place *target, bool with_rotation, tally *sum)
{
    for (int i = 0; i < ARM_HINGES; i++) {
        arm->skeleton.locals[i].rotation =
            pt_quat_from_axis_angle(pt_vec3_axis(HINGES[i].axis), starting_angle(i));
    }
    pt_skeleton_update(&arm->skeleton);
    const double *p = target->position;
    const double *q = target->rotation;
    const pt_ik_goal goal = {
        .joint = TIP,
        .chain = ARM_HINGES,
        .target = {true,
                   with_rotation,
                   {(float)p[0], (float)p[1], (float)p[2]},
                   {(float)q[0], (float)q[1], (float)q[2], (float)q[3]}},
    };
    const pt_ik_request request = {.goals = &goal, .goal_count = 1, .may_restart = true};
    pt_ik_result result;
    const double started = pt_clock_now();
    const bool ran =
        pt_ik_solve(&arm->skeleton, (pt_ik_rig){arm->joints, arm->targets}, &request, &arm->scratch, &result);
    sum->seconds += pt_clock_now() - started;
    double angles[ARM_HINGES];
    for (int i = 0; i < ARM_HINGES; i++) {
        angles[i] = (double)pt_vec3_dot(pt_quat_to_rotation_vector(arm->skeleton.locals[i].rotation),
                                        pt_vec3_axis(HINGES[i].axis));
    }
    sum->successes += ran && kdl_arm_succeeds(judge, angles, target);
}

static arm_place random_target(kdl_arm *peer, pt_random *random)
{
    double angles[ARM_HINGES];
    for (int i = 0; i < ARM_HINGES; i++) {
        angles[i] = (double)pt_random_between(random, (float)HINGES[i].low, (float)HINGES[i].high);
    }
    return kdl_arm_forward(peer, angles);
}

/* False if ours falls below 99.9% success, at which its speed means nothing. */
static bool measure_row(our_arm *arm, const char *label, bool with_rotation)
{
    kdl_arm *peer = kdl_arm_create(HINGES, with_rotation);
    pt_random random = {2026};
    tally theirs = {0};
    tally ours = {0};
    for (int done = 0; done < TARGETS; done += BURST) {
        arm_place targets[BURST];
        for (int i = 0; i < BURST; i++) {
            targets[i] = random_target(peer, &random);
            run_peer(peer, &targets[i], &theirs);
        }
        for (int i = 0; i < BURST; i++) {
            run_ours(arm, peer, &targets[i], with_rotation, &ours);
        }
    }
    kdl_arm_destroy(peer);
    printf("| %s | %.2f%% | %.1f | %.2f%% | %.1f | %.1fx |\n", label, 100.0 * theirs.successes / TARGETS,
           1e6 * theirs.seconds / TARGETS, 100.0 * ours.successes / TARGETS, 1e6 * ours.seconds / TARGETS,
           theirs.seconds / ours.seconds);
    return ours.successes >= TARGETS - TARGETS / 1000;
}

pt_status bench_ik(const bench_request *request, pt_error *error)
{
    static const char *const LABELS[] = {"Position alone", "Position and rotation"};
    our_arm arm = {0};
    pt_status status = build_arm(&arm, error);
    printf("| Target | KDL, success | KDL, µs | posetty, success | posetty, µs | Ratio "
           "|\n|---|---|---|---|---|---|\n");
    for (int row = 0; status == PT_OK && row < PT_COUNT_OF(LABELS); row++) {
        if (strstr(LABELS[row], request->rows) && !measure_row(&arm, LABELS[row], row == 1)) {
            status = pt_fail(error, PT_BAD_INPUT, "posetty solved less than 99.9%% of the targets");
        }
    }
    pt_block_release(arm.armature);
    pt_block_release(arm.joints);
    pt_block_release(arm.targets);
    pt_arena_release(&arm.memory);
    pt_arena_release(&arm.scratch);
    return status;
}
