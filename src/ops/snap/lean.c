/* The shoulder must be one upper arm from the elbow's point, and a wrist that the head holds one forearm.
 * That is one or two equations in five unknowns, of which Gauss-Newton steps find the least solution. */
#include "ops/snap/lean.h"

#include <string.h>

enum { PITCH, ROLL, YAW, NOD, SLIDE, ANGLE_COUNT };
enum { ITERATIONS = 16, FULL_SLIDE = 30 };

/* Degrees. The slide counts as an angle too. */
static const float LOWEST[ANGLE_COUNT] = {-25, -18, -25, -15, 0};
static const float HIGHEST[ANGLE_COUNT] = {70, 18, 25, 15, FULL_SLIDE};
static const float MAX_STEP = 10;
static const float PROBE = 0.5F;

static const float EASE[ANGLE_COUNT] = {1, 0.15F, 0.4F, 0.3F,
                                        0.6F}; /* how readily a person uses each angle */
static const float PELVIS_SHARE = 0.45F;       /* of the pitch */
static const float HEAD_RIGHTING = 0.8F;       /* the part of the lean that the neck undoes */
static const float DAMPING = 1e-7F;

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
} lean_problem;

static pt_quat by_degrees(pt_vec3 axis, float degrees)
{
    return pt_quat_from_axis_angle(axis, pt_radians((double)degrees));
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
static void tilt_pelvis(pt_figure figure, pt_quat rotation)
{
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

static void apply(const lean_problem *problem, const float angles[ANGLE_COUNT])
{
    const pt_figure figure = problem->figure;
    const pt_quat sideways =
        pt_quat_mul(by_degrees(problem->heading, angles[ROLL]), by_degrees(PT_UPWARD, angles[YAW]));
    pt_skeleton_restore(figure.skeleton, problem->start);
    tilt_pelvis(figure, by_degrees(problem->pitch_axis, PELVIS_SHARE * angles[PITCH]));
    bend(figure, PT_ROLE_SPINE, PT_ROLE_UPPER_CHEST,
         pt_quat_mul(by_degrees(problem->pitch_axis, (1 - PELVIS_SHARE) * angles[PITCH]), sideways));
    bend(figure, PT_ROLE_NECK, PT_ROLE_HEAD,
         by_degrees(problem->pitch_axis, angles[NOD] - HEAD_RIGHTING * angles[PITCH]));
}

static pt_vec3 slide_of(const pt_lean_request *request, const float angles[ANGLE_COUNT])
{
    return pt_vec3_scale(request->slide, angles[SLIDE] / FULL_SLIDE);
}

/* How much too long the upper arm and the forearm would have to be, in lengths of the arm. */
static void measure(const lean_problem *problem, const float angles[ANGLE_COUNT], float residuals[2])
{
    const pt_figure figure = problem->figure;
    const pt_lean_request *request = problem->request;
    const pt_role top = pt_role_on(PT_ROLE_UPPER_ARM, request->side);
    apply(problem, angles);
    const float upper = pt_vec3_length(pt_figure_span(figure, top));
    const float lower = pt_vec3_length(pt_figure_span(figure, top + 1));
    const pt_vec3 elbow = pt_vec3_add(request->elbow, slide_of(request, angles));
    const float to_wrist = pt_vec3_distance(elbow, held_hand(problem, request->side).wrist);
    residuals[0] = (pt_vec3_distance(elbow, pt_figure_head(figure, top)) - upper) / (upper + lower);
    residuals[1] = request->holds[request->side] == PT_HOLD_HEAD ? (to_wrist - lower) / (upper + lower) : 0;
}

/* An angle that a step has pushed against the end of its range is left out of the next step. */
static void step(const lean_problem *problem, float angles[ANGLE_COUNT], float ease[ANGLE_COUNT])
{
    float residuals[2];
    float slopes[ANGLE_COUNT][2];
    float normal[3] = {DAMPING, 0, DAMPING}; /* the symmetric matrix of the normal equations */
    measure(problem, angles, residuals);
    for (int i = 0; i < ANGLE_COUNT; i++) {
        float probed[ANGLE_COUNT];
        memcpy(probed, angles, sizeof probed);
        probed[i] += PROBE;
        measure(problem, probed, slopes[i]);
        slopes[i][0] = (slopes[i][0] - residuals[0]) / PROBE;
        slopes[i][1] = (slopes[i][1] - residuals[1]) / PROBE;
        normal[0] += ease[i] * slopes[i][0] * slopes[i][0];
        normal[1] += ease[i] * slopes[i][0] * slopes[i][1];
        normal[2] += ease[i] * slopes[i][1] * slopes[i][1];
    }
    const float determinant = normal[0] * normal[2] - normal[1] * normal[1];
    const float first = (normal[2] * residuals[0] - normal[1] * residuals[1]) / determinant;
    const float second = (normal[0] * residuals[1] - normal[1] * residuals[0]) / determinant;
    float changes[ANGLE_COUNT];
    float largest = MAX_STEP;
    for (int i = 0; i < ANGLE_COUNT; i++) {
        changes[i] = -ease[i] * (slopes[i][0] * first + slopes[i][1] * second);
        largest = pt_maxf(fabsf(changes[i]), largest);
    }
    for (int i = 0; determinant > 0 && i < ANGLE_COUNT; i++) {
        angles[i] = pt_clampf(angles[i] + changes[i] * MAX_STEP / largest, LOWEST[i], HIGHEST[i]);
        const float pull = -(slopes[i][0] * first + slopes[i][1] * second);
        const bool is_stopped = pull < 0 ? angles[i] == LOWEST[i] : angles[i] == HIGHEST[i];
        ease[i] = is_stopped ? 0 : EASE[i];
    }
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

pt_vec3 pt_figure_lean(pt_figure figure, const pt_lean_request *request, const pt_transform *start)
{
    pt_skeleton_restore(figure.skeleton, start);
    lean_problem problem = {figure, request, start, .heading = pt_figure_heading(figure)};
    problem.pitch_axis = pt_vec3_cross(PT_UPWARD, problem.heading);
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        problem.hands[side] = record_hand(figure, side, request->holds[side]);
    }
    float angles[ANGLE_COUNT] = {0};
    float ease[ANGLE_COUNT];
    memcpy(ease, EASE, sizeof ease);
    for (int i = 0; i < ITERATIONS; i++) {
        step(&problem, angles, ease);
    }
    apply(&problem, angles);
    const pt_vec3 slid = slide_of(request, angles);
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        const pt_role top = pt_role_on(PT_ROLE_UPPER_ARM, side);
        if (side != request->side && request->holds[side] != PT_HOLD_NONE) {
            const pt_vec3 bend_direction = pt_vec3_sub(pt_vec3_normalize(pt_figure_span(figure, top)),
                                                       pt_vec3_normalize(pt_figure_span(figure, top + 1)));
            const pt_vec3 out = pt_figure_side_direction(figure, PT_ROLE_HIPS, side, (pt_vec3){1, 0, 0});
            return_hand(&problem, side, pt_vec3_mul_add(pt_vec3_normalize(bend_direction), out, 0.3F));
        } else if (request->holds[side] == PT_HOLD_HEAD) {
            return_hand(&problem, side,
                        pt_vec3_sub(pt_vec3_add(request->elbow, slid), pt_figure_head(figure, top)));
        } else if (side == request->side) {
            lay_forearm(&problem);
        }
    }
    return slid;
}
