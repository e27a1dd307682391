#include "humanoid/natural/body_leg.h"

#include "humanoid/natural/body_maths.h"
#include "humanoid/natural/foothold.h"

/* In leg lengths. */
static const float LEVELLING_HEIGHT = 0.25F;   /* a dragged foot is level on the floor, and free above this */
static const float LEVELLING_DISTANCE = 0.15F; /* it forgets its rotation at the start over this distance */
static const float TOE_OFF_HEIGHT = 0.1F;      /* over this the toes of a lifted foot straighten */

static const float RESTING_SWIVEL = 0.35F; /* radians: how far a knee can turn from over its toes */

enum { RAISING_ROUNDS = 4 };

pt_sole_points pt_body_sole(const pt_body *body, const pt_body_limb *leg, const pt_body_pose *pose)
{
    const pt_sole *sole = &body->sole;
    const pt_role toes = leg->end + 1;
    const pt_vec3 tip = {0, -sole->depth, sole->tip};
    return (pt_sole_points){
        .heel = pt_body_point(pose, leg->end, (pt_vec3){0, -sole->depth, sole->heel}),
        .ball = pt_body_point(pose, leg->end, (pt_vec3){0, -sole->depth, sole->ball}),
        .tip = pt_body_has(body, toes) ? pt_body_point(pose, toes, pt_vec3_sub(tip, body->bones[toes].offset))
                                       : pt_body_point(pose, leg->end, tip),
    };
}

float pt_body_sole_height(const pt_body *body, const pt_body_limb *leg, const pt_body_pose *pose)
{
    const pt_sole_points sole = pt_body_sole(body, leg, pose);
    return pt_minf(sole.heel.y, pt_minf(sole.ball.y, sole.tip.y));
}

static void rotate_foot(const pt_body *body, const pt_body_limb *leg, pt_body_pose *pose, pt_quat rotation)
{
    pose->rotations[leg->end] = rotation;
    if (pt_body_has(body, leg->end + 1)) {
        pt_body_attach(body, pose, leg->end + 1, body->bones[leg->end + 1].relative);
    }
}

/* The foot keeps its rotation, and the knee its side. */
static void move_ankle(const pt_body *body, const pt_body_limb *leg, pt_body_pose *pose, pt_vec3 target)
{
    const pt_quat foot = pose->rotations[leg->end];
    const pt_vec3 hinge = pt_quat_rotate(pose->rotations[leg->top], leg->hinge);
    pt_body_limb_reach(body, leg, pose, target,
                       pt_vec3_cross(pt_vec3_sub(target, pose->heads[leg->top]), hinge));
    rotate_foot(body, leg, pose, foot);
}

/* The height of the ankle above where it is with the foot flat on the floor. */
static float ankle_lift(const pt_body *body, const pt_limb_task *task, pt_vec3 ankle)
{
    return body->has_floor ? ankle.y - body->sole.depth - task->lowest : INFINITY;
}

static void place_following_leg(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose)
{
    const pt_body_limb *leg = &task->limb;
    pt_body_attach(body, pose, leg->middle, body->bones[leg->middle].relative);
    pt_body_attach(body, pose, leg->end, body->bones[leg->end].relative);
    rotate_foot(body, leg, pose, pose->rotations[leg->end]);
    const float depth = task->lowest - pt_body_sole_height(body, leg, pose);
    if (!body->has_floor || depth <= 1e-5F) {
        return;
    }
    const pt_quat foot = pose->rotations[leg->end];
    const float lift = ankle_lift(body, task, pose->heads[leg->end]);
    if (!task->is_literal) {
        rotate_foot(body, leg, pose,
                    pt_quat_nlerp(foot, pt_quat_upright(foot), depth / (depth + pt_maxf(lift, 0) + 0.01F)));
    }
    if (lift < 0) {
        move_ankle(body, leg, pose, pt_vec3_mul_add(pose->heads[leg->end], PT_UP, -lift));
    }
}

static void place_resting_leg(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose, float swivel)
{
    const pt_body_limb *leg = &task->limb;
    const pt_foothold *foothold = &task->foothold;
    const pt_quat pitch =
        pt_foothold_rotation(foothold, pt_foothold_pitch(foothold, leg, pose->heads[leg->top]));
    const pt_vec3 ankle = pt_vec3_add(foothold->pivot, pt_quat_rotate(pitch, foothold->ankle));
    const float excess = swivel / RESTING_SWIVEL;
    pt_body_limb_reach(body, leg, pose, ankle,
                       pt_limb_task_pole(task, pose, ankle, swivel / sqrtf(1 + excess * excess)));
    rotate_foot(body, leg, pose, pt_quat_mul(pitch, foothold->flat));
    if (pt_body_has(body, leg->end + 1)) {
        const float lifted = pt_smooth_step(pt_vec3_distance(ankle, pose->heads[leg->end]) / TOE_OFF_HEIGHT);
        pose->rotations[leg->end + 1] = pt_quat_nlerp(foothold->toes, pose->rotations[leg->end + 1], lifted);
    }
}

/* Level near the floor, and with the shin higher up. */
static pt_quat dragged_foot_rotation(const pt_body *body, const pt_limb_task *task, const pt_body_pose *pose)
{
    const pt_role foot = task->limb.end;
    const pt_quat start = body->start.rotations[foot];
    const float height = pt_smooth_step(ankle_lift(body, task, pose->heads[foot]) / LEVELLING_HEIGHT);
    const pt_quat natural = pt_quat_nlerp(pt_quat_upright(start), pose->rotations[foot], height);
    return pt_quat_nlerp(start, natural, pt_smooth_step(task->moved / LEVELLING_DISTANCE));
}

void pt_body_place_leg(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose, float swivel)
{
    const pt_body_limb *leg = &task->limb;
    pt_body_attach(body, pose, leg->top, body->bones[leg->top].relative);
    if (task->mode == PT_LIMB_FOLLOWS) {
        place_following_leg(body, task, pose);
        return;
    }
    if (task->mode == PT_LIMB_RESTS) {
        place_resting_leg(body, task, pose, swivel);
        return;
    }
    const pt_vec3 target = task->target.position;
    pt_body_limb_reach(body, leg, pose, target, pt_limb_task_pole(task, pose, target, swivel));
    rotate_foot(body, leg, pose,
                task->target.has_rotation ? task->target.rotation : dragged_foot_rotation(body, task, pose));
}

/* Bends the toes up as far as the floor demands. */
static void bend_toes(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose)
{
    const pt_role toes = task->limb.end + 1;
    const pt_quat own = pose->rotations[toes];
    const float height = pt_body_sole(body, &task->limb, pose).tip.y;
    pose->rotations[toes] = pt_quat_upright(own);
    const float gain = pt_body_sole(body, &task->limb, pose).tip.y - height;
    const bool bends = body->has_floor && gain > 0 && height < task->lowest - 1e-5F;
    pose->rotations[toes] =
        pt_quat_nlerp(own, pose->rotations[toes], bends ? pt_minf((task->lowest - height) / gain, 1) : 0);
    pt_body_attach(body, pose, toes,
                   pt_body_range_clamp(&body->bones[toes].range, pt_body_relative(body, pose, toes)));
}

/* `wanted` has the rotations that the foot and the toes would have without ranges or a floor. */
static void clamp_foot(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose,
                       const pt_body_pose *wanted)
{
    const pt_role foot = task->limb.end;
    pose->rotations[foot] = wanted->rotations[foot];
    pt_body_attach(body, pose, foot,
                   pt_body_range_clamp(&body->bones[foot].range, pt_body_relative(body, pose, foot)));
    if (pt_body_has(body, foot + 1)) {
        pt_body_attach(body, pose, foot + 1, pt_body_relative(body, wanted, foot + 1));
        bend_toes(body, task, pose);
    }
}

void pt_body_finish_leg(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose)
{
    const pt_body_limb *leg = &task->limb;
    if (task->mode == PT_LIMB_PINNED || (task->mode == PT_LIMB_RESTS && !task->may_roll)) {
        return;
    }
    const pt_body_pose wanted = *pose;
    if (task->mode != PT_LIMB_RESTS) {
        pt_body_limb_clamp_top(body, leg, pose);
    }
    clamp_foot(body, task, pose, &wanted);
    for (int round = 0; body->has_floor && round < RAISING_ROUNDS; round++) {
        const float depth = task->lowest - pt_body_sole_height(body, leg, pose);
        if (depth <= 1e-5F) {
            return;
        }
        move_ankle(body, leg, pose, pt_vec3_mul_add(pose->heads[leg->end], PT_UP, depth));
        clamp_foot(body, task, pose, &wanted);
    }
}
