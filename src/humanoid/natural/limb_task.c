#include "humanoid/natural/limb_task.h"

#include "humanoid/natural/body_maths.h"
#include "humanoid/natural/prior.h"

static const float KNEE_SPLAY = 0.4F; /* radians outward, of a resting leg that is folded flat */

/* A limb forgets its start over this fraction of its length, unless it is bent by the angles below. */
static const float FORGETTING = 0.6F;
static const float STRAIGHT = 0.15F, CLEARLY_BENT = 0.5F;

static bool has_collarbone(const pt_body *body, const pt_body_limb *limb)
{
    return body->bones[limb->top].above != limb->base;
}

/* A knee bends over the toes of a foot that stands. */
static pt_vec3 pole_over_foot(const pt_limb_task *task, const pt_body_pose *pose, pt_vec3 line)
{
    const pt_vec3 hips_left = pt_quat_rotate(pose->rotations[task->limb.base], pt_vec3_axis(0));
    const pt_vec3 left = pt_vec3_normalize(pt_vec3_mul_add(task->foothold.axis, hips_left, 0.5F));
    const float folded = pt_maxf(1 - pt_vec3_length(line) / task->limb.longest, 0);
    return pt_vec3_mul_add(pt_vec3_normalize(pt_vec3_cross(line, left)), left,
                           pt_side_sign(task->limb.side) * KNEE_SPLAY * folded);
}

static pt_vec3 predicted_pole(const pt_limb_task *task, const pt_body_pose *pose, pt_vec3 line)
{
    const pt_body_limb *limb = &task->limb;
    if (limb->is_leg && task->mode == PT_LIMB_RESTS) {
        return pole_over_foot(task, pose, line);
    }
    const pt_quat into_base = pt_quat_inverse(pose->rotations[limb->base]);
    const pt_vec3 end = pt_vec3_scale(pt_quat_rotate(into_base, line), 1 / limb->longest);
    const pt_vec3 up = pt_quat_rotate(into_base, PT_UP);
    return pt_quat_rotate(pose->rotations[limb->base],
                          (limb->is_leg ? pt_prior_knee : pt_prior_elbow)(limb->side, end, up));
}

pt_vec3 pt_limb_task_pole(const pt_limb_task *task, const pt_body_pose *pose, pt_vec3 target, float swivel)
{
    const pt_vec3 top = pose->heads[task->limb.top];
    if (task->pole.given) {
        return pt_vec3_sub(task->pole.position, top);
    }
    const pt_vec3 line = pt_vec3_sub(target, top);
    const pt_vec3 rotation = pt_vec3_scale(pt_vec3_normalize(line), task->swivel + swivel / 4);
    return pt_quat_rotate(pt_quat_from_quarter_tangent(rotation), predicted_pole(task, pose, line));
}

static pt_quat predicted_collarbone(const pt_body *body, const pt_body_limb *limb, const pt_body_pose *pose,
                                    pt_vec3 target)
{
    const pt_body_bone *top = &body->bones[limb->top];
    const pt_quat into_base = pt_quat_inverse(pose->rotations[limb->base]);
    const pt_vec3 shoulder = pt_vec3_add(body->bones[top->above].offset, top->offset);
    const pt_vec3 hand =
        pt_vec3_sub(pt_quat_rotate(into_base, pt_vec3_sub(target, pose->heads[limb->base])), shoulder);
    return pt_prior_collarbone(limb->side, pt_vec3_scale(hand, 1 / limb->longest),
                               pt_quat_rotate(into_base, PT_UP));
}

void pt_limb_task_place_shoulder(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose,
                                 pt_vec3 target)
{
    const pt_body_limb *limb = &task->limb;
    if (has_collarbone(body, limb)) {
        const pt_role role = body->bones[limb->top].above;
        const pt_body_bone *bone = &body->bones[role];
        const pt_quat wanted = pt_quat_mul(predicted_collarbone(body, limb, pose, target), task->collarbone);
        pt_body_attach(
            body, pose, role,
            pt_body_range_clamp(&bone->range, pt_quat_nlerp(bone->relative, wanted, bone->mobility)));
    }
    pt_body_attach(body, pose, limb->top, body->bones[limb->top].relative);
}

/* The quarter tangent of the angle from the predicted pole to the limb's own, at the start. */
static float start_swivel(const pt_body *body, const pt_limb_task *task)
{
    const pt_body_limb *limb = &task->limb;
    const pt_vec3 line = pt_vec3_sub(body->start.heads[limb->end], body->start.heads[limb->top]);
    const pt_vec3 axis = pt_vec3_normalize(line);
    const pt_vec3 predicted = pt_vec3_reject(predicted_pole(task, &body->start, line), axis);
    const pt_vec3 own = pt_body_limb_pole(limb, &body->start);
    return pt_quarter_tangent(pt_atan2((double)pt_vec3_dot(pt_vec3_cross(predicted, own), axis),
                                       (double)pt_vec3_dot(predicted, own)));
}

void pt_limb_task_keep_style(const pt_body *body, pt_limb_task *task)
{
    const pt_body_limb *limb = &task->limb;
    const pt_vec3 start = body->start.heads[limb->end];
    task->moved = task->mode == PT_LIMB_DRAGGED ? pt_vec3_distance(task->target.position, start) : 0;
    const float progress = pt_smooth_step(task->moved / (FORGETTING * limb->longest));
    const bool is_at_rest = body->bones[limb->top].is_at_rest && body->bones[limb->middle].is_at_rest;
    const float chosen =
        is_at_rest ? 0 : pt_smooth_step((fabsf(limb->start_bend) - STRAIGHT) / (CLEARLY_BENT - STRAIGHT));
    task->swivel = start_swivel(body, task) * (1 - progress * (1 - chosen));
    if (!limb->is_leg && has_collarbone(body, limb)) {
        const pt_body_bone *bone = &body->bones[body->bones[limb->top].above];
        const pt_quat own = pt_quat_mul(
            pt_quat_inverse(predicted_collarbone(body, limb, &body->start, start)), bone->relative);
        task->collarbone = pt_quat_nlerp(own, PT_QUAT_IDENTITY, bone->is_at_rest ? progress : 0);
    }
}
