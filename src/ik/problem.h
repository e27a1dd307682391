/* What the solvers work on: a tree of rigid links, cut from a skeleton, and the errors to be brought to zero.
 * Its space has the world's directions, the first link's head as origin, and the longest chain as unit. */
#ifndef PT_IK_PROBLEM_H
#define PT_IK_PROBLEM_H

#include "ik/ik.h"

/* An error below this counts as none. */
#define PT_IK_TOLERANCE 2e-5

/* An error of one radian weighs as much as this distance. */
#define PT_IK_ROTATION_WEIGHT 0.3F

enum { PT_IK_NO_LINK = -1 };

/* What a solver changes of a link. */
typedef struct pt_ik_joint {
    pt_quat turn;         /* from rest, in the joint's axes */
    pt_swing_twist turns; /* the same, for a limited joint */
} pt_ik_joint;

typedef struct pt_ik_link {
    int bone;
    int parent;                    /* an earlier link, or PT_IK_NO_LINK */
    pt_vec3 offset;                /* of its head, in the parent's frame */
    pt_quat rest;                  /* its frame with no turn, likewise */
    pt_quat axes;                  /* its frame in the bone's space */
    const pt_joint_limits *limits; /* NULL for a free ball */
    float ease;                    /* 0..1: scales its freedoms, so that a stiff joint turns less */
    bool folds;                    /* it is an elbow or a knee */
    bool was_straight;             /* when the search began */
    pt_vec3 fold_axis;             /* in its frame: a positive turn is the natural bend */

    /* These follow from the joints. */
    pt_vec3 head;
    pt_quat socket, frame; /* before and after its own turn */
    int first_freedom, freedom_count;
} pt_ik_link;

/* Half a goal, with three errors: a point of a link to bring to a position, or a frame to a rotation. */
typedef struct pt_ik_effector {
    int link;
    bool is_rotation;
    pt_vec3 point, wanted_position; /* the first in the link's frame */
    pt_quat frame, wanted_rotation; /* likewise */
    pt_vec3 tip;                    /* where the point is now */
} pt_ik_effector;

/* One way in which a link can turn now. An amount of it is nearly radians over the link's ease. */
typedef struct pt_ik_dof {
    int link;
    pt_vec3 axis;      /* the angular velocity that it gives */
    pt_vec3 direction; /* the same for the joint: in its socket's frame, or in its turns if it is limited */
    float low, high;   /* the amounts that its limits leave */
} pt_ik_dof;

typedef struct pt_ik_problem {
    int link_count;
    pt_ik_link *links;
    pt_ik_joint *joints;
    int term_count;
    pt_ik_effector *terms;

    /* Filled by pt_ik_forward_kinematics. */
    int row_count;
    double *errors; /* wanted less present: a distance, or a weighted axis times angle */
    double cost;    /* the sum of their squares */

    /* Filled by pt_ik_linearise. */
    int freedom_count;
    pt_ik_dof *freedoms;
    double *jacobian;    /* a column of row_count for each freedom */
    double *descent;     /* its transpose times the errors: minus half the cost's gradient */
    pt_ik_joint *anchor; /* the joints at that moment */
    double anchor_cost;

    /* For the solvers. */
    double *step; /* an amount for each freedom */
    bool *held;   /* a flag for each freedom */
    double *work; /* three square matrices and three vectors of row_count */
    pt_arena *arena;
    double *hessian; /* taken from the arena when first needed */
    double damping;  /* a factor that carries over between iterations */
} pt_ik_problem;

/* The way between a skeleton and a model. */
typedef struct pt_ik_chain {
    pt_ik_problem model;
    pt_ik_joint *original; /* the joints as the skeleton had them, perhaps past their limits */
    float unit;            /* in world units */
    bool rigid;            /* no link is under an uneven scale */
} pt_ik_chain;

/* Gives a placed model, whose joints are within their limits. False if memory runs out. */
bool pt_ik_chain_extract(pt_ik_chain *cut, const pt_skeleton *skeleton, const pt_channel *pose,
                         const pt_ik_goal *goals, int goal_count, pt_arena *arena);

/* Moves the locals of the joints that changed by a share of the change. The caller updates the skeleton. */
void pt_ik_chain_apply(const pt_ik_chain *cut, float share, pt_skeleton *skeleton);

/* Works out the links' places, the errors and the cost from the joints. */
void pt_ik_forward_kinematics(pt_ik_problem *model);

void pt_ik_linearise(pt_ik_problem *model);

/* Places the model at the anchor plus a share of the step, within the limits. True if that costs less. */
bool pt_ik_try_step(pt_ik_problem *model, double share);

/* Places the model at these joints. */
void pt_ik_restore(pt_ik_problem *model, const pt_ik_joint *joints);

static inline bool pt_ik_solved(const pt_ik_problem *model)
{
    return model->cost <= PT_IK_TOLERANCE * PT_IK_TOLERANCE;
}

/* True also if they are one link. */
static inline bool pt_ik_is_ancestor(const pt_ik_problem *model, int upper, int lower)
{
    while (lower > upper) {
        lower = model->links[lower].parent;
    }
    return lower == upper;
}

#endif
