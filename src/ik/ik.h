/* Inverse kinematics: turning joints, within their limits, until others reach their goals. */
#ifndef PT_IK_IK_H
#define PT_IK_IK_H

#include "model/pose.h"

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
    int chain; /* see rig/limb.h. With a rotation in the target, the joint itself turns too */
    pt_ik_target target;
    pt_pole pole;
    bool limb_first;     /* the rest of the chain turns only if the limb is stiff or falls short */
    bool bends_segments; /* the twist bones within the chain turn too, as its top always does */
} pt_ik_goal;

typedef struct pt_ik_request {
    const pt_ik_goal *goals; /* solved together; the first is the one that the result tells of */
    int goal_count;
    pt_solver solver;

    /* The pose may change all at once: a limb that came out bent backward is turned over, and `auto` starts
     * again from a fixed series of scattered poses if it is stuck. */
    bool may_restart;
    bool is_drag; /* for a drag: a limb turns only a little toward its pole */

    /* If given, this gets the error, in chain lengths, before the first iteration and after each. */
    float *trace;
    int trace_capacity;
} pt_ik_request;

typedef struct pt_ik_result {
    int iterations;
    int restarts;
    float distance; /* that is left to the target, in world units */
    float angle;    /* likewise, in radians */
    bool reached;
} pt_ik_result;

/* Changes the locals of an updated skeleton and leaves it updated. The pose gives limits, stiffness and
 * frozen joints. Resets the scratch arena. False if memory runs out. */
bool pt_ik_solve(pt_skeleton *skeleton, const pt_channel *pose, const pt_ik_request *request,
                 pt_arena *scratch, pt_ik_result *result);

/* The same for a target on its way, so that no joint jumps: the first goal comes in small steps from `from`,
 * and the chains are drawn toward `home`, the locals at the start of the drag. */
bool pt_ik_drag(pt_skeleton *skeleton, const pt_channel *pose, const pt_ik_request *request,
                const pt_ik_target *from, const pt_transform *home, pt_arena *scratch, pt_ik_result *result);

/* How far a goal is from being met; the counts are 0. */
pt_ik_result pt_ik_measure(const pt_skeleton *skeleton, const pt_ik_goal *goal);

/* The summed lengths of the chain's bones, in world units. */
float pt_chain_length(const pt_skeleton *skeleton, int joint, int chain);

#endif
