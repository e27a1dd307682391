#include "humanoid/natural/body_arm.h"

#include "humanoid/natural/body_maths.h"

/* A relaxed arm, in radians from the T-pose. */
static const pt_vec3 RELAXED_SHOULDER = {0, 0, -1.33F};
static const float RELAXED_ELBOW = 0.45F;

/* An arm relaxes while the shoulders sink or lean by this many leg lengths. */
static const float RELAXING = 0.55F;

static const float GRAVITY_SHARE = 0.8F; /* of the trunk's tilt that a hanging arm takes out */

enum { FLATTENING_ROUNDS = 5, RAISING_ROUNDS = 3 };

static pt_vec3 fingertips(const pt_body *body, const pt_body_limb *arm, const pt_body_pose *pose)
{
    return pt_body_point(pose, arm->end, (pt_vec3){pt_side_sign(arm->side) * body->hand_length, 0, 0});
}

/* The fingers are half as thick as the wrist. */
float pt_body_hand_height(const pt_body *body, const pt_body_limb *arm, const pt_body_pose *pose)
{
    const float radius = body->bones[arm->end].radius;
    return pt_minf(pose->heads[arm->end].y - radius, fingertips(body, arm, pose).y - radius / 2);
}

static float relaxation(const pt_body *body, const pt_limb_task *task, const pt_body_pose *pose)
{
    const pt_role head = PT_ROLE_HEAD;
    const pt_vec3 travel = pt_vec3_sub(pose->heads[head], body->start.heads[head]);
    const pt_vec3 hips = pt_vec3_sub(pose->heads[PT_ROLE_HIPS], body->start.heads[PT_ROLE_HIPS]);
    const pt_vec3 stoop = {travel.x - hips.x, pt_minf(travel.y, 0), travel.z - hips.z};
    return task->may_relax ? pt_smooth_step(pt_vec3_length(stoop) / RELAXING) : 0;
}

static void place_following_arm(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose)
{
    const pt_body_limb *arm = &task->limb;
    const pt_role above = body->bones[arm->top].above;
    const float relaxed = relaxation(body, task, pose);
    if (above != arm->base) {
        pt_body_attach(body, pose, above, body->bones[above].relative);
    }
    const pt_quat lowered = pt_quat_about(pt_vec3_scale(RELAXED_SHOULDER, pt_side_sign(arm->side)));
    pt_body_attach(body, pose, arm->top, pt_quat_nlerp(body->bones[arm->top].relative, lowered, relaxed));
    const float hanging = GRAVITY_SHARE * pt_maxf(task->hanging, relaxed);
    if (hanging > 0) {
        const pt_quat untilt = pt_quat_untilt(body->start.rotations[arm->base], pose->rotations[arm->base]);
        pose->rotations[arm->top] =
            pt_quat_mul(pt_quat_nlerp(PT_QUAT_IDENTITY, untilt, hanging), pose->rotations[arm->top]);
    }
    const pt_quat bent = pt_quat_about(pt_vec3_scale(arm->hinge, RELAXED_ELBOW));
    pt_body_attach(body, pose, arm->middle, pt_quat_nlerp(body->bones[arm->middle].relative, bent, relaxed));
    pt_body_attach(body, pose, arm->end, body->bones[arm->end].relative);
}

/* The forearm takes the twist, as far as its range allows. The wrist's range is left to the caller. */
static void rotate_hand(const pt_body *body, const pt_body_limb *arm, pt_body_pose *pose, pt_quat rotation)
{
    const pt_body_bone *forearm = &body->bones[arm->middle];
    const pt_vec3 axis = pt_vec3_normalize(body->bones[arm->end].offset);
    const pt_quat untwisted = pt_quat_mul(pose->rotations[arm->middle], body->bones[arm->end].relative);
    const pt_quat change = pt_quat_mul(
        pt_quat_inverse(pose->rotations[arm->middle]),
        pt_quat_mul(pt_quat_mul(rotation, pt_quat_inverse(untwisted)), pose->rotations[arm->middle]));
    const float now =
        pt_body_range_angles(&forearm->range, pt_body_relative(body, pose, arm->middle)).about[PT_TWIST];
    const double present = pt_quarter_tangent_angle(now);
    const double twist =
        2 * pt_atan2((double)pt_vec3_dot((pt_vec3){change.x, change.y, change.z}, axis), (double)change.w);
    const double wanted = present + twist - 2 * PT_PI * floor((present + twist) / (2 * PT_PI) + 0.5);
    const double allowed =
        fmin(fmax(wanted, pt_quarter_tangent_angle(forearm->range.limits.low.about[PT_TWIST])),
             pt_quarter_tangent_angle(forearm->range.limits.high.about[PT_TWIST]));
    pose->rotations[arm->middle] =
        pt_quat_mul(pose->rotations[arm->middle],
                    pt_quat_from_axis_angle(axis, (allowed - present) * (double)forearm->mobility));
    pose->rotations[arm->end] = rotation;
}

void pt_body_place_arm(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose, float swivel)
{
    if (task->mode == PT_LIMB_FOLLOWS) {
        place_following_arm(body, task, pose);
        return;
    }
    const pt_vec3 target = task->target.position;
    pt_limb_task_place_shoulder(body, task, pose, target);
    pt_body_limb_reach(body, &task->limb, pose, target, pt_limb_task_pole(task, pose, target, swivel));
    if (task->target.has_rotation) {
        rotate_hand(body, &task->limb, pose, task->target.rotation);
    }
}

static void clamp_wrist(const pt_body *body, const pt_body_limb *arm, pt_body_pose *pose)
{
    pt_body_attach(body, pose, arm->end,
                   pt_body_range_clamp(&body->bones[arm->end].range, pt_body_relative(body, pose, arm->end)));
}

/* Palm down, with the fingers away from the body. */
static pt_quat flat_hand(const pt_body_limb *arm, const pt_body_pose *pose)
{
    const pt_vec3 forearm = pt_vec3_normalize(pt_vec3_sub(pose->heads[arm->end], pose->heads[arm->middle]));
    const pt_vec3 forward = pt_quat_rotate(pt_quat_upright(pose->rotations[PT_ROLE_HIPS]), pt_vec3_axis(2));
    const pt_vec3 heading = pt_vec3_normalize(pt_vec3_mul_add(pt_horizontal(forearm), forward, 0.3F));
    const pt_vec3 left = pt_vec3_scale(heading, pt_side_sign(arm->side));
    return pt_quat_from_axes(left, PT_UP, pt_vec3_cross(left, PT_UP));
}

/* Gives the hand a rotation as far as its ranges allow, and returns the height of its fingertips. */
static float try_hand(const pt_body *body, const pt_body_limb *arm, pt_body_pose *pose, pt_quat forearm,
                      pt_quat hand)
{
    pose->rotations[arm->middle] = forearm;
    rotate_hand(body, arm, pose, hand);
    clamp_wrist(body, arm, pose);
    return fingertips(body, arm, pose).y;
}

/* Turns the hand toward lying flat until its fingers are out of the floor, by the method of false position.
 */
static void flatten_hand(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose)
{
    const pt_body_limb *arm = &task->limb;
    const float lowest = task->lowest + body->bones[arm->end].radius / 2;
    float factors[2] = {0, 1};
    float heights[2] = {fingertips(body, arm, pose).y, 0};
    if (heights[0] >= lowest - 1e-5F) {
        return;
    }
    const pt_quat forearm = pose->rotations[arm->middle];
    const pt_quat own = pose->rotations[arm->end];
    const pt_quat flat = flat_hand(arm, pose);
    heights[1] = try_hand(body, arm, pose, forearm, flat);
    for (int round = 0; heights[1] > lowest && round < FLATTENING_ROUNDS; round++) {
        const float factor =
            factors[0] + (factors[1] - factors[0]) * (lowest - heights[0]) / (heights[1] - heights[0]);
        const float height = try_hand(body, arm, pose, forearm, pt_quat_nlerp(own, flat, factor));
        factors[height >= lowest] = factor;
        heights[height >= lowest] = height;
    }
}

/* The hand keeps its rotation, and the elbow its side. */
static void raise_hand(const pt_body *body, const pt_body_limb *arm, pt_body_pose *pose, float height)
{
    const pt_quat hand = pose->rotations[arm->end];
    const pt_vec3 target = pt_vec3_mul_add(pose->heads[arm->end], PT_UP, height);
    const pt_vec3 hinge = pt_quat_rotate(pose->rotations[arm->top], arm->hinge);
    pt_body_limb_reach(body, arm, pose, target,
                       pt_vec3_cross(pt_vec3_sub(target, pose->heads[arm->top]), hinge));
    rotate_hand(body, arm, pose, hand);
    clamp_wrist(body, arm, pose);
}

void pt_body_finish_arm(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose)
{
    const pt_body_limb *arm = &task->limb;
    if (task->mode == PT_LIMB_PINNED) {
        return;
    }
    pt_body_limb_clamp_top(body, arm, pose);
    clamp_wrist(body, arm, pose);
    if (body->has_floor && !task->target.has_rotation && !task->is_literal) {
        flatten_hand(body, task, pose);
    }
    for (int round = 0; body->has_floor && round < RAISING_ROUNDS; round++) {
        const float depth = task->lowest - pt_body_hand_height(body, arm, pose);
        if (depth > 1e-5F) {
            raise_hand(body, arm, pose, depth);
        }
    }
}
