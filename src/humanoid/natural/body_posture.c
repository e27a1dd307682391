#include "humanoid/natural/body_posture.h"

#include "humanoid/natural/body_arm.h"
#include "humanoid/natural/body_leg.h"
#include "humanoid/natural/body_maths.h"

static const float STIFFNESS[PT_POSTURE_SIZE] = {
    14,    5,     9,            /* shift */
    1.6F,  1.6F,  4,            /* pelvis: pitch, yaw and roll */
    0.9F,  0.6F,  1.4F,         /* spine */
    0.25F, 0.25F, 0.3F,         /* neck */
    0.25F, 0.25F, 0.3F,         /* head */
    0.3F,  0.3F,  0.15F, 0.15F, /* knees and elbows */
};

/* People lean forward as they sink, by these radians for a leg's length: far more when they reach down than
 * when they squat. */
typedef struct lean_rate {
    float pelvis, spine;
} lean_rate;
static const lean_rate REACHING_LEAN = {1.1F, 0.8F};
static const lean_rate SQUATTING_LEAN = {0.6F, 0.3F};
static const lean_rate STEPPING_LEAN = {0.2F, 0.1F};
static const float DEEPEST_LEAN = 0.55F; /* sinking further adds none */

static const float LEVELLING = 0.5F; /* the part of the chest's tilt that the neck and the head take out */

/* The lower back bends most. */
static float spine_weight(const pt_body *body, pt_role role)
{
    static const float WEIGHTS[] = {1, 0.8F, 0.55F};
    return pt_body_has(body, role) ? WEIGHTS[role - PT_ROLE_SPINE] * body->bones[role].mobility : 0;
}

static bool holds_ground(const pt_limb_task *limb)
{
    return limb->mode == PT_LIMB_RESTS || limb->mode == PT_LIMB_PINNED;
}

static bool stands(const pt_body_task *task)
{
    return holds_ground(&task->limbs[PT_LEFT_LEG]) || holds_ground(&task->limbs[PT_RIGHT_LEG]);
}

static bool is_trunk_rotated(const pt_body_task *task)
{
    return task->rotated != PT_ROLE_NONE && !pt_role_has_side(task->rotated);
}

static void scale_stiffness(float *vector, float mobility)
{
    for (int axis = 0; axis < 3; axis++) {
        vector[axis] = mobility > 0 ? vector[axis] / mobility : 0;
    }
}

/* Only feet on the ground can move the hips, and a seat holds them. */
void pt_body_posture_stiffness(const pt_body_task *task, float stiffness[PT_POSTURE_SIZE])
{
    const pt_body *body = task->body;
    const pt_body_goal *head = pt_body_task_goal(task, PT_ROLE_HEAD);
    const bool drags_hips = task->dragged == PT_ROLE_HIPS;
    const bool drags_trunk = task->dragged != PT_ROLE_NONE && task->dragged <= PT_ROLE_SPINE;
    const float pelvis = drags_trunk || (stands(task) && !task->is_seated) ? 1 : 0.5F;
    float spine = 0;
    for (pt_role role = PT_ROLE_SPINE; role <= PT_ROLE_UPPER_CHEST; role++) {
        spine = pt_body_has(body, role) ? pt_maxf(body->bones[role].mobility, spine) : spine;
    }
    for (int i = 0; i < PT_POSTURE_SIZE; i++) {
        stiffness[i] = STIFFNESS[i];
    }
    scale_stiffness(&stiffness[PT_POSTURE_SHIFT], drags_hips || (stands(task) && !task->is_seated));
    scale_stiffness(&stiffness[PT_POSTURE_PELVIS],
                    task->rotated > PT_ROLE_HIPS ? 0 : pelvis * body->bones[PT_ROLE_HIPS].mobility);
    scale_stiffness(&stiffness[PT_POSTURE_SPINE], is_trunk_rotated(task) ? 0 : spine);
    scale_stiffness(&stiffness[PT_POSTURE_NECK],
                    head && pt_body_has(body, PT_ROLE_NECK) ? body->bones[PT_ROLE_NECK].mobility : 0);
    scale_stiffness(&stiffness[PT_POSTURE_HEAD],
                    head && head->target.has_rotation ? body->bones[PT_ROLE_HEAD].mobility : 0);
    for (int i = 0; i < PT_BODY_LIMB_COUNT; i++) {
        const bool swivels = task->limbs[i].mode != PT_LIMB_FOLLOWS && !task->limbs[i].pole.given;
        stiffness[PT_POSTURE_SWIVELS + i] *= swivels ? 1.0F : 0.0F;
    }
}

static pt_vec3 vector_at(const float *posture, int index)
{
    return (pt_vec3){posture[index], posture[index + 1], posture[index + 2]};
}

static lean_rate lean_rate_of(pt_role dragged)
{
    if (pt_role_on(dragged, PT_LEFT) == PT_ROLE_FOOT) {
        return STEPPING_LEAN;
    }
    return dragged > PT_ROLE_CHEST && pt_role_on(dragged, PT_LEFT) <= PT_ROLE_HAND ? REACHING_LEAN
                                                                                   : SQUATTING_LEAN;
}

/* In leg lengths of sinking. Hips that are dragged forward kneel, which needs no lean. Rising takes out no
 * more lean than the start pose has. */
static float sinking(const pt_body_task *task, const pt_body_pose *pose, lean_rate rate)
{
    const pt_body *body = task->body;
    const pt_body_goal *hips = pt_body_task_goal(task, PT_ROLE_HIPS);
    if (!stands(task) || is_trunk_rotated(task) || (hips && hips->target.has_rotation)) {
        return 0;
    }
    const pt_vec3 trunk = pt_quat_rotate(body->start.rotations[task->limbs[PT_LEFT_ARM].limb.base], PT_UP);
    const float start_lean = pt_maxf(pt_vec3_dot(trunk, pt_quat_rotate(task->heading, pt_vec3_axis(2))), 0);
    const float start_depth = (1 - task->rising) * start_lean / (rate.pelvis + rate.spine);
    const pt_vec3 travel = task->dragged == PT_ROLE_HIPS
                               ? pt_vec3_sub(task->hips, body->start.heads[PT_ROLE_HIPS])
                               : (pt_vec3){0, 0, 0};
    const float forward = pt_maxf(pt_vec3_dot(travel, pt_quat_rotate(task->heading, pt_vec3_axis(2))), 0);
    const float drop =
        (task->rising > 0 ? task->hips : body->start.heads[PT_ROLE_HIPS]).y - pose->heads[PT_ROLE_HIPS].y;
    return pt_clampf(drop - pt_clampf(drop, 0, 1.2F * forward), -start_depth,
                     pt_maxf(DEEPEST_LEAN - start_depth, 0));
}

static void place_spine(const pt_body_task *task, pt_body_pose *pose, pt_vec3 bend)
{
    const pt_body *body = task->body;
    float total = 0;
    for (pt_role role = PT_ROLE_SPINE; role <= PT_ROLE_UPPER_CHEST; role++) {
        total += spine_weight(body, role);
    }
    for (pt_role role = PT_ROLE_SPINE; role <= PT_ROLE_UPPER_CHEST; role++) {
        if (pt_body_has(body, role)) {
            const pt_vec3 share = pt_vec3_scale(bend, total > 0 ? spine_weight(body, role) / total : 0);
            const pt_body_bone *bone = &body->bones[role];
            const pt_quat risen =
                pt_quat_nlerp(bone->relative, PT_QUAT_IDENTITY, task->rising * bone->mobility);
            pt_body_attach(body, pose, role, pt_quat_mul(pt_quat_about(share), risen));
        }
    }
}

/* `levelling` is a rotation in the body's space. */
static void place_neck_bone(const pt_body *body, pt_body_pose *pose, pt_role role, pt_quat levelling,
                            pt_vec3 bend)
{
    const pt_body_bone *bone = &body->bones[role];
    const pt_quat above = pose->rotations[bone->above];
    const pt_quat level =
        pt_quat_mul(pt_quat_mul(pt_quat_inverse(above), levelling), pt_quat_mul(above, bone->relative));
    const pt_quat allowed =
        pt_body_range_clamp(&bone->range, pt_quat_nlerp(bone->relative, level, bone->mobility));
    pt_body_attach(body, pose, role, pt_quat_mul(pt_quat_about(bend), allowed));
}

static void place_head(const pt_body_task *task, const float *posture, pt_body_pose *pose)
{
    const pt_body *body = task->body;
    const bool has_neck = pt_body_has(body, PT_ROLE_NECK);
    const pt_role chest = body->bones[has_neck ? PT_ROLE_NECK : PT_ROLE_HEAD].above;
    const pt_body_goal *hips = pt_body_task_goal(task, PT_ROLE_HIPS);
    const bool is_literal = is_trunk_rotated(task) || (hips && hips->target.has_rotation);
    const pt_quat levelling =
        pt_quat_nlerp(PT_QUAT_IDENTITY, pt_quat_untilt(body->start.rotations[chest], pose->rotations[chest]),
                      is_literal ? 0 : LEVELLING / (has_neck ? 2.0F : 1.0F));
    if (has_neck) {
        place_neck_bone(body, pose, PT_ROLE_NECK, levelling, vector_at(posture, PT_POSTURE_NECK));
    }
    place_neck_bone(body, pose, PT_ROLE_HEAD, levelling, vector_at(posture, PT_POSTURE_HEAD));
}

void pt_body_place_limb(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose, float swivel)
{
    (task->limb.is_leg ? pt_body_place_leg : pt_body_place_arm)(body, task, pose, swivel);
}

void pt_body_finish_limb(const pt_body *body, const pt_limb_task *task, pt_body_pose *pose)
{
    (task->limb.is_leg ? pt_body_finish_leg : pt_body_finish_arm)(body, task, pose);
}

void pt_body_posture_apply(const pt_body_task *task, const float posture[PT_POSTURE_SIZE], pt_body_pose *pose)
{
    const pt_body *body = task->body;
    const lean_rate rate = lean_rate_of(task->dragged);
    pose->heads[PT_ROLE_HIPS] =
        pt_vec3_add(task->hips, pt_quat_rotate(task->heading, vector_at(posture, PT_POSTURE_SHIFT)));
    const float depth = sinking(task, pose, rate);
    pt_vec3 pelvis = vector_at(posture, PT_POSTURE_PELVIS);
    pt_vec3 spine = vector_at(posture, PT_POSTURE_SPINE);
    pelvis.x += rate.pelvis * depth * body->bones[PT_ROLE_HIPS].mobility;
    spine.x += rate.spine * depth;
    pose->rotations[PT_ROLE_HIPS] =
        pt_quat_mul(pt_quat_about(pt_quat_rotate(task->heading, pelvis)), task->hips_rotation);
    place_spine(task, pose, spine);
    place_head(task, posture, pose);
    for (int i = 0; i < PT_BODY_LIMB_COUNT; i++) {
        pt_body_place_limb(body, &task->limbs[i], pose, posture[PT_POSTURE_SWIVELS + i]);
    }
}
