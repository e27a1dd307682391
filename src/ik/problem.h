/* What the solvers work on: a tree of links, and the errors of its end effectors, to be brought to zero. The
 * problem's space has the world's directions, the first link's head as origin, and the longest chain as unit.
 * A problem is "updated" when its frames, errors and cost match its joints. */
#ifndef PT_IK_PROBLEM_H
#define PT_IK_PROBLEM_H

#include "ik/request.h"

/* An error below this counts as none. */
#define PT_IK_TOLERANCE 2e-5

/* An error of one radian weighs as much as this distance. */
#define PT_IK_ROTATION_WEIGHT 0.3F

enum { PT_IK_NO_LINK = -1 };

/* The variables of one link. */
typedef struct pt_ik_joint {
    pt_quat rotation;           /* from the link's base frame */
    pt_swing_twist swing_twist; /* `rotation` in the terms of the limits; only for a limited joint */
} pt_ik_joint;

typedef struct pt_ik_link {
    int bone;
    int parent;                    /* an earlier link, or PT_IK_NO_LINK */
    pt_vec3 offset;                /* the link's head, in the parent's frame */
    pt_quat rest;                  /* the link's base frame, in the parent's frame */
    pt_quat axes;                  /* the link's frame, in the bone's space */
    const pt_joint_limits *limits; /* NULL for a free ball joint */
    float mobility;                /* 0..1: scales the link's DOFs, so that a stiff joint rotates less */
    bool is_mid_joint;             /* an elbow or a knee */
    bool was_straight;             /* the mid joint was nearly straight when the search began */
    pt_vec3 bend_axis;             /* in the link's frame: a positive rotation is the preferred bend */

    /* Filled by pt_ik_forward_kinematics. */
    pt_vec3 head;
    pt_quat base_frame, frame; /* before and after the joint's own rotation */

    /* Filled by pt_ik_linearise. */
    int first_dof, dof_count;
} pt_ik_link;

/* The position or the rotation of a goal, with three errors. A goal that has both has two effectors. */
typedef struct pt_ik_effector {
    int link;
    int bone; /* the link's bone, or a bone below it */
    bool is_rotation;
    pt_vec3 local_position; /* in the link's frame */
    pt_quat local_rotation; /* in the link's frame */
    pt_vec3 position, target_position;
    pt_quat rotation, target_rotation;
} pt_ik_effector;

/* A degree of freedom (DOF): one way in which a link can rotate from where it is. An amount of it is close to
 * radians divided by the link's mobility. */
typedef struct pt_ik_dof {
    int link;
    pt_vec3 axis;      /* the link's angular velocity, in the problem's space */
    pt_vec3 direction; /* the joint's velocity: in the base frame, or in swing and twist if it is limited */
    float low, high;   /* the amounts that the limits leave */
} pt_ik_dof;

/* The frames of a pt_ik_link as matrices. */
typedef struct pt_ik_affine_link {
    pt_affine rest; /* the base frame, in the parent's frame */
    pt_affine base_frame, frame;
} pt_ik_affine_link;

/* Under a non-uniform scale, links stretch and shear as they rotate. Matrices then give the exact errors and
 * Jacobian, and the links' quaternions only approximate their frames. */
typedef struct pt_ik_affine_tree {
    pt_ik_affine_link *links;
    pt_affine *effectors; /* each effector's bone, in its link's frame */
    pt_affine to_world;   /* takes directions from the problem's space to the world */
} pt_ik_affine_tree;

typedef struct pt_ik_problem {
    int link_count;
    pt_ik_link *links;
    pt_ik_joint *joints;
    int effector_count;
    pt_ik_effector *effectors;
    pt_ik_affine_tree *affine; /* NULL if the links are rigid */

    /* Filled by pt_ik_forward_kinematics. */
    int row_count;
    double *errors; /* target minus effector: a distance, or a weighted axis times angle */
    double cost;    /* the sum of the squared errors */

    /* Filled by pt_ik_linearise. */
    int dof_count;
    pt_ik_dof *dofs;
    double *jacobian; /* a column of row_count for each DOF */
    double *descent;  /* the Jacobian's transpose times the errors: minus half the cost's gradient */
    pt_ik_joint *linearised_joints;
    double linearised_cost;

    /* The solvers' workspace. */
    double *step;  /* an amount for each DOF */
    bool *clamped; /* for each DOF: the step stops at a limit */
    double *work;  /* three square matrices and three vectors of row_count */
    pt_arena *arena;
    double *hessian; /* taken from the arena when first needed */
    double damping;  /* of the adaptive iteration; it carries over between iterations */
} pt_ik_problem;

/* Updates the problem. */
void pt_ik_forward_kinematics(pt_ik_problem *problem);

/* Copies the joints into the problem, and updates it. */
void pt_ik_restore(pt_ik_problem *problem, const pt_ik_joint *joints);

static inline bool pt_ik_solved(const pt_ik_problem *problem)
{
    return problem->cost <= PT_IK_TOLERANCE * PT_IK_TOLERANCE;
}

/* A link counts as its own ancestor. */
static inline bool pt_ik_is_ancestor(const pt_ik_problem *problem, int upper, int lower)
{
    while (lower > upper) {
        lower = problem->links[lower].parent;
    }
    return lower == upper;
}

#endif
