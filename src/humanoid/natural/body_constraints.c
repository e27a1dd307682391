#include "humanoid/natural/body_constraints.h"

#include "humanoid/natural/body_flesh.h"
#include "humanoid/natural/foothold.h"

/* The forces rank the constraints. Balance has 8. */
static const float PIN = 16;
static const float ANATOMY = 12; /* the spine's range, a leg that stands, the ground */
static const float DRAGGED_HIPS = 7;
static const float DRAG = 4;
static const float HEEL = 4;
static const float KNEELING = 6;
static const float ROTATION = 1.5F;
static const float LIMB_RANGE = 0.8F; /* how far the trunk goes to ease a dragged limb */
static const float RESTING_HAND = 0.5F;
static const float TRAILING_HEEL = 0.2F; /* of the foot that stays behind in a step */

/* A limb that is dragged away starts to draw the body at these fractions of its length. */
static const float ARM_AT_EASE = 0.97F;
static const float LEG_AT_EASE = 0.995F;

/* In leg lengths. */
static const float NEAR_MISS = 0.08F;
static const float APPROACH = 0.12F; /* a step sees the obstacles that are this near */

static void at_most_zero(pt_soft_constraints *constraints, float value, float force)
{
    pt_soft_constraints_add(constraints, (pt_soft_constraint){.value = value, .max_force = force});
}

/* A long vector is compliant in proportion to its length, so that it pulls along itself with about the force.
 */
static void zero_vector(pt_soft_constraints *constraints, pt_vec3 vector, float force)
{
    const float values[] = {vector.x, vector.y, vector.z};
    const float compliance = pt_maxf(pt_vec3_length(vector) - NEAR_MISS, 0) / force;
    for (int axis = 0; axis < 3; axis++) {
        pt_soft_constraints_add(constraints, (pt_soft_constraint){values[axis], force, compliance, true});
    }
}

static void keep_in_range(const pt_body *body, const pt_body_pose *pose, pt_role role, float force,
                          pt_soft_constraints *constraints)
{
    const pt_body_range *range = &body->bones[role].range;
    const pt_swing_twist angles = pt_body_range_angles(range, pt_body_relative(body, pose, role));
    at_most_zero(constraints, pt_body_range_swing_excess(range, &angles), force);
    at_most_zero(constraints, pt_body_range_twist_excess(range, &angles), force);
}

static void meet_goal(const pt_body_goal *goal, const pt_body_pose *pose, pt_soft_constraints *constraints)
{
    const float drag = goal->role == PT_ROLE_HIPS ? DRAGGED_HIPS : DRAG;
    if (goal->target.has_position) {
        zero_vector(constraints, pt_vec3_sub(pose->heads[goal->role], goal->target.position),
                    goal->is_pin ? PIN : drag);
    }
    if (goal->target.has_rotation) {
        const pt_quat error =
            pt_quat_mul(pose->rotations[goal->role], pt_quat_inverse(goal->target.rotation));
        zero_vector(constraints, pt_vec3_scale(pt_quat_to_quarter_tangent(error), 4),
                    goal->is_pin || !goal->target.has_position ? PIN / 2 : ROTATION);
    }
}

static void constrain_trunk(const pt_body_task *task, const pt_body_pose *pose, const float *start_gaps,
                            pt_soft_constraints *constraints)
{
    const pt_body *body = task->body;
    const bool bends_neck = pt_body_task_goal(task, PT_ROLE_HEAD) != NULL;
    for (pt_role role = PT_ROLE_HIPS; role <= PT_ROLE_HEAD; role++) {
        if (!pt_body_has(body, role)) {
            continue;
        }
        if (role != PT_ROLE_HIPS && role != task->rotated && (role < PT_ROLE_NECK || bends_neck)) {
            keep_in_range(body, pose, role, ANATOMY, constraints);
        }
        at_most_zero(constraints,
                     pt_minf(start_gaps[role], 0) - pt_body_trunk_gap(body, pose, role, APPROACH), ANATOMY);
    }
}

static void keep_within_reach(const pt_body_limb *limb, float distance, float longest, float force,
                              pt_soft_constraints *constraints)
{
    at_most_zero(constraints, distance - longest, force);
    at_most_zero(constraints, pt_minf(1.01F * limb->shortest, limb->start_length) - distance, force);
}

/* Dragged hips have had their footwork, and may lift the feet. */
static void constrain_resting_leg(const pt_body_task *task, const pt_limb_task *own, const pt_body_pose *pose,
                                  pt_soft_constraints *constraints)
{
    const pt_body *body = task->body;
    const pt_body_limb *leg = &own->limb;
    const pt_foothold *foothold = &own->foothold;
    const pt_vec3 hip = pose->heads[leg->top];
    keep_in_range(body, pose, leg->top, ANATOMY, constraints);
    if (task->dragged == PT_ROLE_HIPS) {
        const pt_vec3 ankle = pt_foothold_ankle(foothold, pt_foothold_pitch(foothold, leg, hip));
        at_most_zero(constraints,
                     pt_minf(1.01F * leg->shortest, leg->start_length) - pt_vec3_distance(hip, ankle),
                     ANATOMY);
        return;
    }
    const pt_vec3 ankle = pt_foothold_ankle(foothold, pt_maxf(foothold->start_pitch, foothold->tiptoe));
    const bool steps = pt_role_on(task->dragged, PT_LEFT) == PT_ROLE_FOOT;
    keep_within_reach(leg, pt_vec3_distance(hip, ankle), leg->longest, ANATOMY, constraints);
    keep_in_range(body, pose, leg->end, ANATOMY, constraints);
    at_most_zero(constraints, pt_foothold_pitch_for_ankle(foothold, leg, hip) - foothold->ankle_pitch,
                 steps ? TRAILING_HEEL : HEEL);
    if (own->is_kneeling) {
        zero_vector(constraints, pt_vec3_sub(pose->heads[leg->middle], body->start.heads[leg->middle]),
                    KNEELING);
    }
}

static void constrain_reaching_limb(const pt_body *body, const pt_limb_task *own, const pt_body_pose *pose,
                                    pt_soft_constraints *constraints)
{
    const pt_body_limb *limb = &own->limb;
    const float at_ease = (limb->is_leg ? LEG_AT_EASE : ARM_AT_EASE) * limb->longest;
    const float longest = own->mode == PT_LIMB_DRAGGED
                              ? pt_maxf(limb->start_length - 0.1F * own->moved, at_ease)
                              : pt_maxf(limb->start_length, LEG_AT_EASE * limb->longest);
    const float held = own->mode == PT_LIMB_PINNED ? PIN : RESTING_HAND;
    const float distance = pt_vec3_distance(pose->heads[limb->top], own->target.position);
    const float force = own->mode == PT_LIMB_DRAGGED ? DRAG : held;
    at_most_zero(constraints, distance - longest, force);
    at_most_zero(constraints, pt_minf(1.01F * limb->shortest, limb->start_length) - distance,
                 own->mode == PT_LIMB_PINNED ? PIN : LIMB_RANGE);
    keep_in_range(body, pose, limb->top, LIMB_RANGE, constraints);
    if (own->target.has_rotation) {
        keep_in_range(body, pose, limb->end, LIMB_RANGE / 2, constraints);
    }
}

static void keep_middle_above_floor(const pt_body *body, const pt_body_limb *limb, const pt_body_pose *pose,
                                    pt_soft_constraints *constraints)
{
    const float lowest = pt_minf(body->bones[limb->middle].radius, body->start.heads[limb->middle].y);
    at_most_zero(constraints, lowest - pose->heads[limb->middle].y, ANATOMY);
}

/* Later constraints are left nearer to holding, so the strongest come last. */
void pt_body_constrain(const pt_body_task *task, const pt_body_pose *pose, const float *start_gaps,
                       pt_soft_constraints *constraints)
{
    const pt_body *body = task->body;
    for (int i = 0; i < task->goal_count; i++) {
        meet_goal(&task->goals[i], pose, constraints);
    }
    constrain_trunk(task, pose, start_gaps, constraints);
    for (int i = PT_BODY_LIMB_COUNT - 1; i >= 0; i--) {
        const pt_limb_task *own = &task->limbs[i];
        if (body->has_floor) {
            keep_middle_above_floor(body, &own->limb, pose, constraints);
        }
        if (own->mode == PT_LIMB_RESTS && own->limb.is_leg) {
            constrain_resting_leg(task, own, pose, constraints);
        } else if (own->mode != PT_LIMB_FOLLOWS) {
            constrain_reaching_limb(body, own, pose, constraints);
        }
    }
}
