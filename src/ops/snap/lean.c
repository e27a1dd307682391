/* The shoulder must be one upper arm from the elbow's point, and a wrist that the head holds one forearm. The
 * least bend that does this, and keeps the arm out of the trunk, is a small constrained problem. */
#include "ops/snap/lean.h"

#include "ik/soft_constraints.h"
#include "ops/snap/arms.h"

/* Radians, but for the slide, which is a fraction of its room. The collarbone's angle is forward. */
enum { PITCH, ROLL, YAW, NOD, HEAD_TILT, HEAD_TURN, COLLARBONE, SLIDE, PARAMETER_COUNT };

static const struct {
    float low, high;
    float stiffness; /* how reluctantly a person uses the parameter */
} PARAMETERS[PARAMETER_COUNT] = {
    [PITCH] = {-0.25F, 1.2F, 1},        [ROLL] = {-0.2F, 0.2F, 10},       [YAW] = {-0.35F, 0.35F, 5},
    [NOD] = {-0.3F, 0.3F, 3},           [HEAD_TILT] = {-0.25F, 0.25F, 3}, [HEAD_TURN] = {-0.35F, 0.35F, 3},
    [COLLARBONE] = {-0.1F, 0.5F, 1.5F}, [SLIDE] = {0, 1, 0.5F},
};

static const float PELVIS_SHARE = 0.45F; /* of the pitch */
static const float HEAD_RIGHTING = 0.8F; /* the part of the lean that the neck undoes */

static const float MAX_EXTRA_DEPTH = 0.04F; /* of the arm's length */
static const float MAX_MISS = 0.3F;         /* of the upper arm's */

/* The forces at which the constraints give way. */
static const float RANGE_FORCE = 1000;
static const float CONTACT_FORCE = 60;
static const float CLEARANCE_FORCE = 20;

/* A hand's position and axes, in the world or relative to the head. */
typedef struct hand_frame {
    pt_vec3 wrist, up, forward;
} hand_frame;

typedef struct lean_problem {
    pt_figure figure;
    const pt_lean_request *request;
    const pt_transform *start;
    pt_vec3 pitch_axis, heading;
    hand_frame hands[PT_SIDES];
    float allowed_depth; /* of the arm in the trunk */
} lean_problem;

static pt_quat about(pt_vec3 axis, float radians)
{
    return pt_quat_from_axis_angle(axis, (double)radians);
}

static hand_frame transform_frame(const pt_affine *matrix, hand_frame frame)
{
    return (hand_frame){pt_affine_point(matrix, frame.wrist), pt_affine_direction(matrix, frame.up),
                        pt_affine_direction(matrix, frame.forward)};
}

static const pt_affine *head_space(pt_figure figure)
{
    return &figure.skeleton->world[pt_figure_joint(figure, PT_ROLE_HEAD)];
}

static hand_frame record_hand(pt_figure figure, pt_side side, pt_hand_hold hold)
{
    const pt_role hand = pt_role_on(PT_ROLE_HAND, side);
    const hand_frame frame = {pt_figure_head(figure, hand), pt_figure_direction(figure, hand, PT_UPWARD),
                              pt_figure_direction(figure, hand, PT_FORWARD)};
    pt_affine into_head;
    return hold == PT_HOLD_HEAD && pt_affine_invert(head_space(figure), &into_head)
               ? transform_frame(&into_head, frame)
               : frame;
}

static hand_frame held_hand(const lean_problem *problem, pt_side side)
{
    return problem->request->holds[side] == PT_HOLD_HEAD
               ? transform_frame(head_space(problem->figure), problem->hands[side])
               : problem->hands[side];
}

/* The pelvis rotates about the line through both hip joints, so the legs need only rotate back. */
static void tilt_pelvis(pt_figure figure, pt_vec3 pitch_axis, float angle)
{
    const pt_vec3 across = pt_vec3_normalize(
        pt_vec3_sub(pt_figure_head(figure, PT_ROLE_UPPER_LEG), pt_figure_hip_centre(figure)));
    const pt_quat rotation = about(across, pt_vec3_dot(across, pitch_axis) < 0 ? -angle : angle);
    const pt_vec3 centre = pt_figure_hip_centre(figure);
    pt_figure_rotate(figure, PT_ROLE_HIPS, rotation);
    pt_figure_move(figure, pt_vec3_sub(centre, pt_figure_hip_centre(figure)));
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        pt_figure_rotate(figure, pt_role_on(PT_ROLE_UPPER_LEG, side), pt_quat_inverse(rotation));
    }
}

/* Shares a rotation equally among the roles of a range that the rig has. */
static void bend(pt_figure figure, pt_role first, pt_role last, pt_quat rotation)
{
    int count = 0;
    for (pt_role role = first; role <= last; role++) {
        count += pt_humanoid_has(figure.humanoid, role);
    }
    for (pt_role role = first; role <= last; role++) {
        pt_figure_rotate(figure, role, pt_quat_slerp(PT_QUAT_IDENTITY, rotation, 1 / (float)count));
    }
}

static void bend_body(const lean_problem *problem, const float *values)
{
    const pt_figure figure = problem->figure;
    const pt_vec3 across = problem->pitch_axis;
    const pt_quat sideways =
        pt_quat_mul(about(problem->heading, values[ROLL]), about(PT_UPWARD, values[YAW]));
    const pt_quat aside =
        pt_quat_mul(about(problem->heading, values[HEAD_TILT]), about(PT_UPWARD, values[HEAD_TURN]));
    const pt_role collarbone = pt_role_on(PT_ROLE_SHOULDER, problem->request->side);
    pt_skeleton_restore(figure.skeleton, problem->start);
    const pt_vec3 outward =
        pt_figure_side_direction(figure, PT_ROLE_HIPS, problem->request->side, pt_vec3_axis(0));
    pt_figure_rotate(figure, collarbone,
                     about(pt_vec3_normalize(pt_vec3_cross(outward, problem->heading)), values[COLLARBONE]));
    tilt_pelvis(figure, across, PELVIS_SHARE * values[PITCH]);
    bend(figure, PT_ROLE_SPINE, PT_ROLE_UPPER_CHEST,
         pt_quat_mul(about(across, (1 - PELVIS_SHARE) * values[PITCH]), sideways));
    bend(figure, PT_ROLE_NECK, PT_ROLE_HEAD,
         pt_quat_mul(aside, about(across, values[NOD] - HEAD_RIGHTING * values[PITCH])));
}

static void return_hand(const lean_problem *problem, pt_side side, pt_vec3 elbow)
{
    const pt_figure figure = problem->figure;
    const pt_role top = pt_role_on(PT_ROLE_UPPER_ARM, side);
    const hand_frame hand = held_hand(problem, side);
    pt_figure_reach(figure, top, hand.wrist, elbow);
    pt_figure_orient(figure, top + 2, hand.up, hand.forward);
}

/* The forearm lies forward and across the body, with the palm toward the surface. */
static void lay_forearm(const lean_problem *problem)
{
    const pt_figure figure = problem->figure;
    const pt_lean_request *request = problem->request;
    const pt_role top = pt_role_on(PT_ROLE_UPPER_ARM, request->side);
    const pt_vec3 across = pt_figure_side_direction(figure, PT_ROLE_HIPS, request->side, (pt_vec3){-1, 0, 0});
    const pt_vec3 level =
        pt_vec3_normalize(pt_vec3_reject(pt_vec3_mul_add(problem->heading, across, 0.7F), request->normal));
    const pt_vec3 forearm = pt_direction_between(level, request->normal, 5);
    pt_figure_aim_limb(figure, top, pt_vec3_sub(request->elbow, pt_figure_head(figure, top)), forearm);
    const pt_vec3 fingers = pt_figure_side_direction(figure, top + 2, request->side, (pt_vec3){1, 0, 0});
    pt_figure_rotate(figure, top + 2,
                     pt_rotation_between_frames(fingers, pt_figure_direction(figure, top + 2, PT_UPWARD),
                                                level, request->normal));
}

/* Poses the trunk and the leaning arm, and returns the elbow's point. */
static pt_vec3 lean_by(const lean_problem *problem, const float *values)
{
    const pt_lean_request *request = problem->request;
    const pt_vec3 elbow = pt_vec3_mul_add(request->elbow, request->slide, values[SLIDE]);
    bend_body(problem, values);
    if (request->holds[request->side] == PT_HOLD_HEAD) {
        const pt_vec3 shoulder =
            pt_figure_head(problem->figure, pt_role_on(PT_ROLE_UPPER_ARM, request->side));
        return_hand(problem, request->side, pt_vec3_sub(elbow, shoulder));
    } else {
        lay_forearm(problem);
    }
    return elbow;
}

/* Lengths are in those of the arm. */
static void evaluate(const void *context, const float *values, pt_soft_constraints *constraints)
{
    const lean_problem *problem = context;
    const pt_figure figure = problem->figure;
    const pt_lean_request *request = problem->request;
    const pt_role top = pt_role_on(PT_ROLE_UPPER_ARM, request->side);
    const pt_vec3 elbow = lean_by(problem, values);
    const float bones[2] = {pt_vec3_length(pt_figure_span(figure, top)),
                            pt_vec3_length(pt_figure_span(figure, top + 1))};
    const pt_vec3 ends[2] = {pt_figure_head(figure, top), held_hand(problem, request->side).wrist};
    for (int i = 0; i < (request->holds[request->side] == PT_HOLD_HEAD ? 2 : 1); i++) {
        const float stretch = (pt_vec3_distance(elbow, ends[i]) - bones[i]) / (bones[0] + bones[1]);
        const float depth =
            pt_figure_arm_depth(figure, request->shape, top + (pt_role)i) - problem->allowed_depth;
        pt_soft_constraints_add(constraints,
                                (pt_soft_constraint){stretch, CONTACT_FORCE, .is_equality = true});
        pt_soft_constraints_add(constraints,
                                (pt_soft_constraint){.value = depth, .max_force = CLEARANCE_FORCE});
    }
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        const float excess = pt_maxf(PARAMETERS[i].low - values[i], values[i] - PARAMETERS[i].high);
        pt_soft_constraints_add(constraints, (pt_soft_constraint){.value = excess, .max_force = RANGE_FORCE});
    }
}

static void solve(const lean_problem *problem, float *values)
{
    pt_soft_problem soft = {.parameter_count = PARAMETER_COUNT, .evaluate = evaluate, .context = problem};
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        soft.stiffness[i] = PARAMETERS[i].stiffness;
        values[i] = 0;
    }
    pt_soft_problem_solve(&soft, values);
    for (int i = 0; i < PARAMETER_COUNT; i++) {
        values[i] = pt_clampf(values[i], PARAMETERS[i].low, PARAMETERS[i].high);
    }
}

/* A stout body cannot clear the arm at all, and twists as far as it can in the attempt. So a second solve
 * allows a little more depth than the first has left. */
static pt_vec3 find_lean(lean_problem *problem)
{
    float values[PT_SOFT_MAX_PARAMETERS];
    solve(problem, values);
    const pt_vec3 elbow = lean_by(problem, values);
    const pt_role top = pt_role_on(PT_ROLE_UPPER_ARM, problem->request->side);
    const float depth = pt_figure_arm_depth(problem->figure, problem->request->shape, top);
    if (depth <= 0) {
        return elbow;
    }
    problem->allowed_depth = depth + pt_minf(depth, MAX_EXTRA_DEPTH);
    solve(problem, values);
    return lean_by(problem, values);
}

static bool misses_widely(pt_figure figure, pt_side side, pt_vec3 elbow)
{
    const pt_role top = pt_role_on(PT_ROLE_UPPER_ARM, side);
    return pt_vec3_distance(elbow, pt_figure_head(figure, top + 1)) >
           MAX_MISS * pt_vec3_length(pt_figure_span(figure, top));
}

pt_vec3 pt_figure_lean(pt_figure figure, const pt_lean_request *request, const pt_transform *start)
{
    pt_skeleton_restore(figure.skeleton, start);
    lean_problem problem = {figure, request, start, .heading = pt_figure_heading(figure)};
    problem.pitch_axis = pt_vec3_cross(PT_UPWARD, problem.heading);
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        problem.hands[side] = record_hand(figure, side, request->holds[side]);
    }
    const pt_vec3 elbow = find_lean(&problem);
    if (request->holds[request->side] == PT_HOLD_HEAD && misses_widely(figure, request->side, elbow)) {
        pt_skeleton_restore(figure.skeleton, start);
        return (pt_vec3){0, 0, 0};
    }
    const pt_side other = request->side == PT_LEFT ? PT_RIGHT : PT_LEFT;
    if (request->holds[other] != PT_HOLD_NONE) {
        const pt_vec3 outward = pt_figure_side_direction(figure, PT_ROLE_HIPS, other, pt_vec3_axis(0));
        const pt_vec3 preferred = pt_vec3_mul_add(pt_figure_elbow_direction(figure, other), outward, 0.3F);
        return_hand(&problem, other,
                    pt_figure_clear_elbow(figure, request->shape, other, held_hand(&problem, other).wrist,
                                          preferred));
    }
    return pt_vec3_sub(elbow, request->elbow);
}
