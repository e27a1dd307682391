/* Runs every solver on the same targets, and scores them. */
#ifndef PT_IK_SOLVER_COMPARISON_H
#define PT_IK_SOLVER_COMPARISON_H

#include "ik/ik.h"

enum { PT_TRACE_LENGTH = 1000 };

/* Means over the targets. */
typedef struct pt_solver_score {
    double success; /* 0..1 */
    double iterations;
    double seconds;
    float errors[PT_TRACE_LENGTH]; /* in chain lengths, after each count of iterations; a geometric mean */
} pt_solver_score;

/* The targets come from a fixed series of poses of the goal's chain, so each can be reached; the goal's own
 * target only says whether they have a rotation. Every solve starts from the skeleton's pose, which is
 * restored afterwards. False if memory runs out. */
bool pt_ik_compare(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_goal *goal, int target_count,
                   pt_solver_score scores[PT_SOLVER_COUNT]);

#endif
