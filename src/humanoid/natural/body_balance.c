#include "humanoid/natural/body_balance.h"

#include "humanoid/natural/body_flesh.h"
#include "humanoid/natural/body_leg.h"
#include "humanoid/natural/body_maths.h"

/* In leg lengths. */
static const float STILL_TOUCHING = 0.015F; /* a foot keeps all its weight up to this height */
static const float UNWEIGHTING = 0.09F;     /* and loses it over this much more */
static const float STANCE_SHARE = 0.55F; /* or over this part of a wide stance, which the hips must cross */
static const float SEAT_APPROACH = 0.3F; /* balance counts less as the pelvis or a knee nears the ground */
static const float HEEL_OFF = 0.07F;     /* a heel loses its weight over this height */
static const float SOLE_MARGIN = 0.012F; /* around the line along a sole */
static const float AT_EASE = 0.02F;      /* the centre of mass may drift this far before the hips respond */

static const float FORCE = 8;

/* Against dragged hips only the trunk can give way. It leans far in a squat, and little while standing. */
static const float SQUATTING_FORCE = 2, STANDING_FORCE = 0.3F;
static const float SQUAT_DEPTH = 0.4F;
static const float LIFT_OFF = 0.25F;

static const float EASE_COMPLIANCE = 0.04F;

/* A limb touches the ground along a line: a sole, a shin or a palm. */
typedef struct contact_line {
    pt_vec3 ends[2];
} contact_line;

/* A knee that starts to bend moves as the square root of the hips' fall, so the mass of a nearly straight leg
 * is taken to lie along its line. */
static pt_vec3 straightened_knee_offset(const pt_body *body, const pt_body_limb *leg,
                                        const pt_body_pose *pose)
{
    const pt_vec3 line = pt_vec3_sub(pose->heads[leg->end], pose->heads[leg->top]);
    const pt_vec3 knee =
        pt_vec3_reject(pt_vec3_sub(pose->heads[leg->middle], pose->heads[leg->top]), pt_vec3_normalize(line));
    const float straightness = 1 - pt_smooth_step(pt_vec3_length(knee) / 0.25F);
    return pt_vec3_scale(knee,
                         -straightness * (body->bones[leg->top].mass + body->bones[leg->middle].mass) / 2);
}

static pt_vec3 centre_of_mass(const pt_body_task *task, const pt_body_pose *pose)
{
    const pt_body *body = task->body;
    pt_vec3 centre = pt_vec3_add(straightened_knee_offset(body, &task->limbs[PT_LEFT_LEG].limb, pose),
                                 straightened_knee_offset(body, &task->limbs[PT_RIGHT_LEG].limb, pose));
    for (int i = 0; i < body->role_count; i++) {
        const pt_body_bone *bone = &body->bones[body->roles[i]];
        centre = pt_vec3_mul_add(centre, pt_body_point(pose, body->roles[i], bone->centre), bone->mass);
    }
    return pt_horizontal(centre);
}

/* A heel that has left the ground bears no weight. */
static contact_line line_of(const pt_body *body, const pt_limb_task *task, const pt_body_pose *pose)
{
    const pt_body_limb *limb = &task->limb;
    if (!limb->is_leg) {
        return (contact_line){{pose->heads[limb->end], pose->heads[limb->end]}};
    }
    const pt_sole_points sole = pt_body_sole(body, limb, pose);
    const pt_vec3 front = pt_vec3_lerp(sole.ball, sole.tip, 0.2F);
    const float raised = pt_smooth_step((sole.heel.y - pt_minf(sole.ball.y, sole.tip.y)) / HEEL_OFF);
    const pt_vec3 back = task->is_kneeling ? pose->heads[limb->middle]
                                           : pt_vec3_lerp(sole.heel, front, 0.15F + 0.85F * raised);
    return (contact_line){{back, front}};
}

static pt_vec3 middle_of(const contact_line *line)
{
    return pt_horizontal(pt_vec3_lerp(line->ends[0], line->ends[1], 0.5F));
}

/* The weighted middle of the contacts. */
static pt_vec3 find_lines(const pt_body_task *task, const pt_body_pose *pose, const float *support,
                          contact_line *lines)
{
    pt_vec3 sum = {0, 0, 0};
    float total = 0;
    for (int i = 0; i < PT_BODY_LIMB_COUNT; i++) {
        if (support[i] > 0) {
            lines[i] = line_of(task->body, &task->limbs[i], pose);
            sum = pt_vec3_mul_add(sum, middle_of(&lines[i]), support[i]);
            total += support[i];
        }
    }
    return pt_vec3_scale(sum, total > 0 ? 1 / total : 0);
}

/* How far a point is beyond the support in each direction. A contact that is letting go shrinks to the
 * middle. */
static void find_excesses(const pt_body_task *task, const pt_body_pose *pose, const float *support,
                          const pt_vec3 *directions, pt_vec3 point, float *excesses)
{
    contact_line lines[PT_BODY_LIMB_COUNT];
    const pt_vec3 middle = find_lines(task, pose, support, lines);
    for (int d = 0; d < PT_BALANCE_DIRECTIONS; d++) {
        const float centre = pt_vec3_dot(middle, directions[d]);
        float extent = 0;
        for (int i = 0; i < PT_BODY_LIMB_COUNT; i++) {
            for (int end = 0; support[i] > 0 && end < 2; end++) {
                extent =
                    pt_maxf(support[i] * (pt_vec3_dot(lines[i].ends[end], directions[d]) - centre), extent);
            }
        }
        excesses[d] = pt_vec3_dot(point, directions[d]) - centre - extent - SOLE_MARGIN;
    }
}

static float gap_of_end(const pt_body *body, const pt_body_limb *limb, const pt_body_pose *pose)
{
    if (!limb->is_leg) {
        return pt_body_point_gap(body, pose->heads[limb->end]) - body->bones[limb->end].radius;
    }
    const pt_sole_points sole = pt_body_sole(body, limb, pose);
    return pt_minf(pt_body_point_gap(body, sole.heel), pt_body_point_gap(body, sole.tip));
}

/* A hand that is dragged to the floor picks something up, and is not leant on. Nor is a leg that the user
 * swings. */
static float support_of(const pt_body *body, const pt_limb_task *task, const pt_body_pose *pose)
{
    const bool is_held = task->mode == PT_LIMB_RESTS || task->mode == PT_LIMB_PINNED;
    if (!task->limb.is_leg && !is_held) {
        return 0;
    }
    const float swing = task->is_literal
                            ? pt_vec3_distance(pose->heads[task->limb.end], body->start.heads[task->limb.end])
                            : 0;
    const float start = pt_clampf(gap_of_end(body, &task->limb, &body->start), 0, 0.04F);
    const float height = swing / 2 + gap_of_end(body, &task->limb, pose) - pt_maxf(start, STILL_TOUCHING);
    const pt_vec3 stance =
        pt_vec3_sub(body->start.heads[PT_ROLE_FOOT], body->start.heads[pt_role_mirrored(PT_ROLE_FOOT)]);
    return 1 - pt_smooth_step(height /
                              pt_maxf(STANCE_SHARE * pt_vec3_length(pt_horizontal(stance)), UNWEIGHTING));
}

/* A dragged foot is at its target, which it will reach once the hips have moved. */
static pt_body_pose with_feet_at_targets(const pt_body_task *task, const pt_body_pose *first)
{
    pt_body_pose pose = *first;
    for (int i = PT_LEFT_LEG; i <= PT_RIGHT_LEG; i++) {
        const pt_limb_task *leg = &task->limbs[i];
        if (leg->mode == PT_LIMB_DRAGGED || leg->mode == PT_LIMB_PINNED) {
            const pt_vec3 shift = pt_vec3_sub(leg->target.position, pose.heads[leg->limb.end]);
            pose.heads[leg->limb.end] = leg->target.position;
            pose.heads[leg->limb.end + 1] = pt_vec3_add(pose.heads[leg->limb.end + 1], shift);
        }
    }
    return pose;
}

static float force_for(const pt_body_task *task, const pt_body_pose *first, const float *support)
{
    const pt_body *body = task->body;
    float standing = 0;
    for (int i = PT_LEFT_LEG; i <= PT_RIGHT_LEG; i++) {
        const bool holds = task->limbs[i].mode == PT_LIMB_RESTS || task->limbs[i].mode == PT_LIMB_PINNED;
        standing = holds || task->dragged == PT_ROLE_HIPS ? pt_minf(standing + support[i], 1) : standing;
    }
    if (task->dragged != PT_ROLE_HIPS) {
        return task->is_seated ? 0 : FORCE * standing;
    }
    float gap = pt_body_trunk_gap(body, first, PT_ROLE_HIPS, SEAT_APPROACH);
    for (int i = PT_LEFT_LEG; i <= PT_RIGHT_LEG; i++) {
        const pt_role knee = task->limbs[i].limb.middle;
        gap = pt_minf(pt_body_point_gap(body, first->heads[knee]) - body->bones[knee].radius, gap);
    }
    const pt_body_limb *leg = &task->limbs[PT_LEFT_LEG].limb;
    const float lower_ankle =
        pt_minf(body->start.heads[leg->end].y, body->start.heads[pt_role_mirrored(leg->end)].y);
    const float depth = lower_ankle + leg->longest - first->heads[leg->top].y;
    const float force =
        STANDING_FORCE + (SQUATTING_FORCE - STANDING_FORCE) * pt_smooth_step(depth / SQUAT_DEPTH);
    return standing * force * pt_smooth_step(gap / SEAT_APPROACH) * (1 - pt_smooth_step(-depth / LIFT_OFF));
}

static void choose_directions(pt_body_balance *balance, const pt_body_task *task, const pt_body_pose *pose)
{
    static const pt_vec3 COMPASS[] = {
        {1, 0, 0}, {0, 0, 1}, {0.70710678F, 0, 0.70710678F}, {0.70710678F, 0, -0.70710678F}};
    const contact_line left = line_of(task->body, &task->limbs[PT_LEFT_LEG], pose);
    const contact_line right = line_of(task->body, &task->limbs[PT_RIGHT_LEG], pose);
    const pt_vec3 between = pt_vec3_sub(left.ends[1], right.ends[1]);
    for (int d = 0; d < PT_BALANCE_DIRECTIONS; d += 2) {
        balance->directions[d] = d / 2 < PT_COUNT_OF(COMPASS)
                                     ? pt_quat_rotate(task->heading, COMPASS[d / 2])
                                     : pt_vec3_normalize(pt_vec3_cross(between, PT_UP));
        balance->directions[d + 1] = pt_vec3_scale(balance->directions[d], -1);
    }
}

/* The centre of mass goes along with feet that move, and to the middle of them as the support changes. */
pt_body_balance pt_body_balance_create(const pt_body_task *task, const pt_body_pose *first)
{
    const pt_body *body = task->body;
    const pt_body_pose aimed = with_feet_at_targets(task, first);
    pt_body_balance balance = {0};
    float start_support[PT_BODY_LIMB_COUNT];
    float change = 0;
    for (int i = 0; i < PT_BODY_LIMB_COUNT; i++) {
        start_support[i] = support_of(body, &task->limbs[i], &body->start);
        const bool may_change = task->limbs[i].limb.is_leg &&
                                (task->dragged != PT_ROLE_HIPS || task->limbs[i].mode == PT_LIMB_FOLLOWS);
        balance.support[i] = may_change ? support_of(body, &task->limbs[i], &aimed) : start_support[i];
        change = pt_maxf(fabsf(balance.support[i] - start_support[i]), change);
    }
    balance.force = force_for(task, first, balance.support);
    contact_line lines[PT_BODY_LIMB_COUNT];
    const pt_vec3 start_centre = centre_of_mass(task, &body->start);
    const pt_vec3 travel = pt_vec3_sub(find_lines(task, &aimed, start_support, lines),
                                       find_lines(task, &body->start, start_support, lines));
    balance.preferred = pt_vec3_lerp(pt_vec3_add(start_centre, travel),
                                     find_lines(task, &aimed, balance.support, lines), change);
    balance.preferred = pt_vec3_lerp(balance.preferred, centre_of_mass(task, first), task->rising);
    choose_directions(&balance, task, &aimed);
    find_excesses(task, &body->start, start_support, balance.directions, start_centre, balance.allowances);
    for (int d = 0; d < PT_BALANCE_DIRECTIONS; d++) {
        balance.allowances[d] = pt_maxf(balance.allowances[d], 0) * (1 - change);
    }
    return balance;
}

void pt_body_balance_constrain(const pt_body_balance *balance, const pt_body_task *task,
                               const pt_body_pose *pose, pt_soft_constraints *constraints)
{
    if (balance->force == 0) {
        return;
    }
    const pt_vec3 centre = centre_of_mass(task, pose);
    for (int d = 0; task->dragged != PT_ROLE_HIPS && d < 4; d++) {
        const float drift = pt_vec3_dot(pt_vec3_sub(centre, balance->preferred), balance->directions[d]);
        pt_soft_constraints_add(
            constraints, (pt_soft_constraint){drift - AT_EASE, balance->force, EASE_COMPLIANCE, false});
    }

    /* Neighbouring lines push together, so each has a part of the force. */
    float excesses[PT_BALANCE_DIRECTIONS];
    find_excesses(task, pose, balance->support, balance->directions, centre, excesses);
    for (int d = 0; d < PT_BALANCE_DIRECTIONS; d++) {
        pt_soft_constraints_add(constraints, (pt_soft_constraint){excesses[d] - balance->allowances[d],
                                                                  balance->force / 2, 1e-3F, false});
    }
}
