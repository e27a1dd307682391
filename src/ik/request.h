/* What an inverse kinematics solver is asked for, and what it reports. */
#ifndef PT_IK_REQUEST_H
#define PT_IK_REQUEST_H

#include "model/joint_targets.h"
#include "rig/skeleton.h"

typedef enum pt_solver {
    PT_SOLVER_AUTO,
    PT_SOLVER_CCD,
    PT_SOLVER_TRANSPOSE,
    PT_SOLVER_PINV,
    PT_SOLVER_DLS,
    PT_SOLVER_NEWTON,
    PT_SOLVER_COUNT,
} pt_solver;

#define PT_SOLVER_NAMES "auto|ccd|transpose|pinv|dls|newton"

const char *pt_solver_name(pt_solver solver);

typedef struct pt_ik_goal {
    int joint;
    int chain; /* how many ancestors rotate; see rig/limb.h. If the target has a rotation, so does the joint
                */
    pt_ik_target target;
    pt_pole pole;
    bool limb_first;     /* the rest of the chain rotates only if the limb is stiff or cannot reach */
    bool bends_segments; /* the twist bones within the chain rotate too; the chain's top joint always does */
} pt_ik_goal;

/* Chooses among the poses that meet the goals. Both steps take an updated skeleton and leave it updated. */
typedef struct pt_ik_posture {
    const void *context;

    /* Before a solve: poses part of the goal's chain, and may clear its `limb_first`. */
    void (*prepare)(const void *context, pt_skeleton *skeleton, pt_ik_rig rig, pt_ik_goal *goal);

    /* After a solve that began from the local transforms `start`: changes what no goal depends on. */
    void (*finish)(const void *context, pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_goal *goals,
                   int goal_count, const pt_transform *start);
} pt_ik_posture;

typedef struct pt_ik_request {
    const pt_ik_goal *goals; /* solved together; the result describes the first goal */
    int goal_count;
    pt_solver solver;
    const pt_ik_posture *posture; /* NULL leaves the choice to the solver */

    /* The pose may change abruptly: a limb that came out bent backward is flipped, and `auto` restarts from a
     * fixed series of random poses if it is stuck. */
    bool may_restart;

    /* Optional. Receives the error, in chain lengths, before the first iteration and after each iteration. */
    float *trace;
    int trace_capacity;

    /* Only in a drag: the local transforms at its start. An elbow or knee that was bent then keeps to that
     * side, and a limb swivels toward its pole by a bounded angle. */
    const pt_transform *home;
} pt_ik_request;

typedef struct pt_ik_result {
    int iterations;
    int restarts;
    float distance; /* from the joint to its target, in world units */
    float angle;    /* from the joint's rotation to the target's, in radians */
    bool reached;
} pt_ik_result;

/* Whether a joint is a ball joint with no limits and no stiffness. */
static inline bool pt_ik_rig_is_free(pt_ik_rig rig, int joint)
{
    return pt_ik_rig_can_rotate(rig, joint) && !rig.joints[joint].limits.limited &&
           rig.joints[joint].stiffness == 0;
}

/* How far a goal is from being met; `iterations` and `restarts` are 0. */
pt_ik_result pt_ik_measure(const pt_skeleton *skeleton, const pt_ik_goal *goal);

/* The summed lengths of the chain's bones, in world units. */
float pt_chain_length(const pt_skeleton *skeleton, int joint, int chain);

#endif
