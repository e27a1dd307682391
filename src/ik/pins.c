#include "ik/pins.h"

#include <stdlib.h>

#include "rig/limb.h"

int pt_ik_chain_of(const pt_armature *armature, pt_ik_rig rig, int joint)
{
    return rig.joints[joint].chain > 0 ? rig.joints[joint].chain : pt_chain_limb(armature, joint);
}

pt_ik_goal pt_pin_goal(const pt_armature *armature, pt_ik_rig rig, int joint)
{
    return (pt_ik_goal){.joint = joint,
                        .chain = pt_ik_chain_of(armature, rig, joint),
                        .target = pt_ik_rig_target(rig, joint)->pin,
                        .pole = pt_ik_rig_target(rig, joint)->pole};
}

static bool all_reached(const pt_skeleton *skeleton, const pt_ik_goal *goals, int count)
{
    for (int i = 0; i < count; i++) {
        if (!pt_ik_measure(skeleton, &goals[i]).reached) {
            return false;
        }
    }
    return true;
}

typedef struct pin_solver {
    pt_skeleton *skeleton;
    pt_ik_rig rig;
    pt_arena scratch;
    int iterations;
} pin_solver;

static bool solve(pin_solver *job, const pt_ik_goal *goals, int count)
{
    const pt_ik_request request = {.goals = goals, .goal_count = count};
    pt_ik_result result = {0};
    const bool good = pt_ik_solve(job->skeleton, job->rig, &request, &job->scratch, &result);
    job->iterations += result.iterations;
    return good;
}

static bool solve_pins(pin_solver *job, pt_ik_goal *goals, int count)
{
    for (int i = 0; i < count; i++) {
        if (!solve(job, &goals[i], 1)) {
            return false;
        }
    }
    if (all_reached(job->skeleton, goals, count)) {
        return true;
    }
    for (int i = 0; i < count; i++) {
        if (job->rig.joints[goals[i].joint].chain == 0) {
            goals[i].chain = pt_chain_trunk(job->skeleton->armature, goals[i].joint);
        }
    }
    return solve(job, goals, count);
}

static bool solve_pins_in_posture(pin_solver *job, pt_ik_goal *goals, int count, const pt_ik_posture *posture)
{
    pt_arena memory = {0};
    const pt_transform *start = pt_skeleton_copy_locals(job->skeleton, &memory);
    for (int i = 0; start && i < count; i++) {
        posture->prepare(posture->context, job->skeleton, job->rig, &goals[i]);
    }
    const bool good = start && solve_pins(job, goals, count);
    if (good) {
        posture->finish(posture->context, job->skeleton, job->rig, goals, count, start);
    }
    pt_arena_release(&memory);
    return good;
}

bool pt_pins_solve(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_posture *posture, int *iterations)
{
    const int count = pt_ik_rig_pin_count(rig);
    if (count == 0) {
        return true;
    }
    pt_ik_goal *goals = calloc((size_t)count, sizeof *goals);
    if (!goals) {
        return false;
    }
    for (int joint = 0, i = 0; joint < pt_count(rig.joints); joint++) {
        if (pt_ik_rig_target(rig, joint)->pin.has_position) {
            goals[i++] = pt_pin_goal(skeleton->armature, rig, joint);
        }
    }
    pin_solver job = {.skeleton = skeleton, .rig = rig};
    const bool good =
        posture ? solve_pins_in_posture(&job, goals, count, posture) : solve_pins(&job, goals, count);
    *iterations += job.iterations;
    pt_arena_release(&job.scratch);
    free(goals);
    return good;
}

pt_pin_miss pt_pins_worst_miss(const pt_skeleton *skeleton, pt_ik_rig rig, int excluded_joint)
{
    pt_pin_miss worst = {.joint = PT_NO_BONE};
    for (int joint = 0; joint < pt_count(rig.joints); joint++) {
        if (pt_ik_rig_target(rig, joint)->pin.has_position && joint != excluded_joint) {
            const pt_ik_goal goal = pt_pin_goal(skeleton->armature, rig, joint);
            const pt_ik_result error = pt_ik_measure(skeleton, &goal);
            if (!error.reached && (worst.joint == PT_NO_BONE || error.distance > worst.error.distance)) {
                worst = (pt_pin_miss){joint, error};
            }
        }
    }
    return worst;
}
