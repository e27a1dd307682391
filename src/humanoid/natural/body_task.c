#include "humanoid/natural/body_task.h"

#include "humanoid/natural/body_arm.h"
#include "humanoid/natural/body_flesh.h"
#include "humanoid/natural/body_leg.h"
#include "humanoid/natural/body_maths.h"
#include "humanoid/natural/foothold.h"
#include "humanoid/natural/footwork.h"

/* In leg lengths. */
static const float TOUCHING = 0.04F, SEATED = 0.06F;
static const float SITTING_HEIGHT = 0.12F, SQUATTING_HEIGHT = 0.45F; /* of the hips, roughly */
static const float SQUEEZE = 0.15F; /* how much lower than that the solver may try to get them */
static const float STANDING_LEG = 0.995F;
static const float FARTHEST_TARGET = 1e3F;

static const float TIPTOE_PER_HEIGHT =
    9; /* radians of the feet, for a target that is a leg's length too high */

const pt_body_goal *pt_body_task_goal(const pt_body_task *task, pt_role role)
{
    for (int i = 0; i < task->goal_count; i++) {
        if (task->goals[i].role == role) {
            return &task->goals[i];
        }
    }
    return NULL;
}

static float end_gap(const pt_body *body, const pt_body_limb *limb)
{
    if (!limb->is_leg) {
        const pt_vec3 palm = {pt_side_sign(limb->side) * body->hand_length / 3, 0, 0};
        return pt_body_point_gap(body, pt_body_point(&body->start, limb->end, palm)) -
               body->bones[limb->end].radius;
    }
    const pt_sole_points sole = pt_body_sole(body, limb, &body->start);
    return pt_minf(pt_body_point_gap(body, sole.heel),
                   pt_minf(pt_body_point_gap(body, sole.ball), pt_body_point_gap(body, sole.tip)));
}

static void begin_arm(const pt_body *body, pt_limb_task *task, bool may_adapt)
{
    const pt_body_limb *arm = &task->limb;
    const pt_vec3 line = pt_vec3_sub(body->start.heads[arm->end], body->start.heads[arm->top]);
    task->lowest = pt_minf(pt_body_hand_height(body, arm, &body->start), 0);
    may_adapt = may_adapt && body->bones[arm->top].mobility > 0 && body->bones[arm->middle].mobility > 0;
    task->hanging = may_adapt ? pt_smooth_step((-line.y / arm->longest - 0.6F) / 0.3F) : 0;
    task->may_relax = may_adapt && body->bones[arm->top].is_at_rest && body->bones[arm->middle].is_at_rest;
}

static bool kneels(const pt_body *body, const pt_body_limb *leg)
{
    const pt_vec3 knee = body->start.heads[leg->middle];
    const bool is_thigh_upright = body->start.heads[leg->top].y - knee.y > 0.3F * leg->upper;
    return is_thigh_upright && pt_body_point_gap(body, knee) - body->bones[leg->middle].radius < TOUCHING &&
           knee.y < body->start.heads[leg->end].y + leg->lower / 2;
}

static pt_limb_task begin_limb(const pt_body *body, const pt_body_request *request, pt_body_limb_index index)
{
    pt_limb_task task = {.limb = pt_body_limb_create(body, index), .pole = request->poles[index]};
    const pt_body_limb *limb = &task.limb;
    task.is_literal =
        pt_role_has_side(request->rotated) && (pt_body_is_within(body, limb->end, request->rotated) ||
                                               pt_body_is_within(body, request->rotated, limb->end));
    const bool can_hold = !task.is_literal && body->bones[limb->top].mobility > 0;
    task.is_kneeling = can_hold && limb->is_leg && kneels(body, limb);
    task.mode =
        task.is_kneeling || (can_hold && end_gap(body, limb) < TOUCHING) ? PT_LIMB_RESTS : PT_LIMB_FOLLOWS;
    task.target = (pt_ik_target){true, true, body->start.heads[limb->end], body->start.rotations[limb->end]};
    task.target.has_rotation = task.mode == PT_LIMB_RESTS;
    if (limb->is_leg) {
        task.lowest = pt_minf(pt_body_sole_height(body, limb, &body->start), 0);
        task.foothold = pt_foothold_create(body, limb);
    } else {
        begin_arm(body, &task, request->rotated == PT_ROLE_NONE);
    }
    return task;
}

static void give_goal_to_limb(const pt_body *body, pt_limb_task *task, const pt_body_goal *goal)
{
    task->mode = goal->is_pin ? PT_LIMB_PINNED : PT_LIMB_DRAGGED;
    task->target = goal->target;
    task->is_kneeling = task->is_kneeling && goal->is_pin;
    const float thickness = task->limb.is_leg ? body->sole.depth : body->bones[task->limb.end].radius;
    const float lowest = pt_minf(thickness + task->lowest, body->start.heads[task->limb.end].y);
    if (body->has_floor && !goal->is_pin) {
        task->target.position.y = pt_maxf(task->target.position.y, lowest);
    }
}

static void add_goal(pt_body_task *task, pt_body_goal goal)
{
    const float distance = pt_vec3_length(goal.target.position);
    if (goal.role != PT_ROLE_HIPS && distance > FARTHEST_TARGET) {
        goal.target.position = pt_vec3_scale(goal.target.position, FARTHEST_TARGET / distance);
    }
    if (!goal.is_pin && goal.target.has_position && task->dragged == PT_ROLE_NONE) {
        task->dragged = goal.role;
    }
    for (int i = 0; i < PT_BODY_LIMB_COUNT; i++) {
        if (task->limbs[i].limb.end == goal.role) {
            give_goal_to_limb(task->body, &task->limbs[i], &goal);
            return;
        }
    }
    task->goals[task->goal_count++] = goal;
}

/* The highest that a joint gets with flat feet and no stretching of the spine. */
static float standing_reach(const pt_body_task *task, pt_role role)
{
    const pt_body *body = task->body;
    const pt_limb_task *leg = &task->limbs[PT_LEFT_LEG];
    const pt_vec3 *heads = body->start.heads;
    const pt_vec3 hip_centre =
        pt_vec3_lerp(heads[leg->limb.top], heads[task->limbs[PT_RIGHT_LEG].limb.top], 0.5F);
    const float hips = pt_foothold_ankle(&leg->foothold, 0).y + leg->limb.longest;
    const pt_body_limb *arm = &task->limbs[PT_LEFT_ARM + pt_role_side(role)].limb;
    return role == arm->end ? hips + pt_vec3_distance(hip_centre, heads[arm->top]) + arm->longest
                            : hips + pt_vec3_distance(hip_centre, heads[role]);
}

static void allow_tiptoe(pt_body_task *task, const pt_body_goal *goal)
{
    const float highest = pt_maxf(standing_reach(task, goal->role), task->body->start.heads[goal->role].y);
    const float pitch =
        pt_clampf(TIPTOE_PER_HEIGHT * (goal->target.position.y - highest), 0, PT_TIPTOE_PITCH);
    for (int leg = PT_LEFT_LEG; leg <= PT_RIGHT_LEG; leg++) {
        task->limbs[leg].foothold.tiptoe = pt_maxf(task->limbs[leg].foothold.tiptoe, pitch);
    }
}

/* Hips can sit on the floor behind the feet, but not on top of them. */
static float lowest_hips(const pt_body_task *task, pt_vec3 target)
{
    float lowest = SITTING_HEIGHT;
    for (int i = PT_LEFT_LEG; i <= PT_RIGHT_LEG; i++) {
        const pt_foothold *foothold = &task->limbs[i].foothold;
        const float behind =
            pt_vec3_dot(pt_vec3_sub(foothold->pivot, target), pt_vec3_cross(foothold->axis, PT_UP));
        const float squatting =
            task->limbs[i].mode == PT_LIMB_RESTS ? 1 - pt_smooth_step((behind - 0.2F) / 0.35F) : 0;
        lowest = pt_maxf(SITTING_HEIGHT + squatting * (SQUATTING_HEIGHT - SITTING_HEIGHT), lowest);
    }
    return task->body->has_floor ? pt_minf(lowest, task->body->start.heads[PT_ROLE_HIPS].y) : -INFINITY;
}

/* The solve starts at the target, unless the legs would have to fold through each other there. */
static void place_hips(pt_body_task *task)
{
    const pt_body *body = task->body;
    task->hips = body->start.heads[PT_ROLE_HIPS];
    task->hips_rotation = body->start.rotations[PT_ROLE_HIPS];
    for (int i = 0; i < task->goal_count; i++) {
        pt_ik_target *target = &task->goals[i].target;
        if (task->goals[i].role != PT_ROLE_HIPS || task->goals[i].is_pin) {
            continue;
        }
        const float lowest = lowest_hips(task, target->position);
        target->position.y = pt_maxf(target->position.y, lowest - SQUEEZE);
        target->position = pt_footwork_follow_hips(body, task->limbs, target);
        task->hips = target->position;
        task->hips.y = pt_maxf(task->hips.y, lowest);
        task->hips_rotation = target->has_rotation ? target->rotation : task->hips_rotation;
    }
    task->heading = pt_quat_upright(task->hips_rotation);
}

/* Where the hips are when the body stands upright over its feet. */
static pt_vec3 standing_hips(const pt_body_task *task)
{
    const pt_body *body = task->body;
    pt_vec3 sum = {0, 0, 0};
    for (int i = PT_LEFT_LEG; i <= PT_RIGHT_LEG; i++) {
        const pt_limb_task *leg = &task->limbs[i];
        const pt_vec3 hip =
            pt_vec3_mul_add(pt_foothold_ankle(&leg->foothold, 0), PT_UP, STANDING_LEG * leg->limb.longest);
        sum = pt_vec3_add(sum,
                          pt_vec3_sub(hip, pt_quat_rotate(task->heading, body->bones[leg->limb.top].offset)));
    }
    return pt_vec3_scale(sum, 0.5F);
}

/* A trunk that leans far over an arm that reaches straight down has been drawn there by the hand. So it goes
 * back up with the hand, as after picking something up. Any other crouch is the user's, and stays. */
static void rise_with_hand(pt_body_task *task)
{
    const pt_body *body = task->body;
    const pt_limb_task *arm = &task->limbs[PT_LEFT_ARM + pt_role_side(task->dragged)];
    const pt_limb_task *legs = task->limbs;
    if (task->dragged != arm->limb.end || task->is_seated || task->goal_count > 0 ||
        legs[PT_LEFT_LEG].mode != PT_LIMB_RESTS || legs[PT_RIGHT_LEG].mode != PT_LIMB_RESTS ||
        legs[PT_LEFT_LEG].is_kneeling || legs[PT_RIGHT_LEG].is_kneeling) {
        return;
    }
    const pt_vec3 *heads = body->start.heads;
    const pt_vec3 standing = standing_hips(task);
    const float trunk = pt_vec3_distance(heads[PT_ROLE_HIPS], heads[arm->limb.top]);
    const float upright = pt_quat_rotate(body->start.rotations[arm->limb.base], PT_UP).y;
    const float hanging = (heads[arm->limb.top].y - heads[arm->limb.end].y) / arm->limb.longest;
    const float depth = pt_maxf(standing.y + trunk - heads[arm->limb.top].y, TOUCHING);
    const float raised = pt_clampf((arm->target.position.y - heads[arm->limb.end].y) / depth, 0, 1);
    task->rising =
        raised * pt_smooth_step((0.7F - upright) / 0.15F) * pt_smooth_step((hanging - 0.55F) / 0.15F);
    task->hips = pt_vec3_lerp(task->hips, standing, task->rising);
    task->hips_rotation =
        pt_quat_nlerp(task->hips_rotation, task->heading, task->rising * body->bones[PT_ROLE_HIPS].mobility);
}

pt_body_task pt_body_task_create(const pt_body *body, const pt_body_request *request)
{
    pt_body_task task = {
        .body = body,
        .rotated = request->rotated,
        .is_seated = pt_body_trunk_gap(body, &body->start, PT_ROLE_HIPS, SEATED) < SEATED,
    };
    for (int i = 0; i < PT_BODY_LIMB_COUNT; i++) {
        task.limbs[i] = begin_limb(body, request, (pt_body_limb_index)i);
    }
    for (int i = 0; i < request->goal_count; i++) {
        const pt_body_goal *goal = &request->goals[i];
        add_goal(&task, *goal);
        if (!goal->is_pin && goal->role > PT_ROLE_HIPS &&
            pt_role_on(goal->role, PT_LEFT) < PT_ROLE_UPPER_LEG) {
            allow_tiptoe(&task, goal);
        }
    }
    for (int i = 0; i < PT_BODY_LIMB_COUNT; i++) {
        pt_limb_task_keep_style(body, &task.limbs[i]);
    }
    place_hips(&task);
    rise_with_hand(&task);
    return task;
}
