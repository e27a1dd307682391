#include "humanoid/natural/whole_body.h"

#include "humanoid/natural/body_flesh.h"
#include "humanoid/natural/body_maths.h"
#include "humanoid/natural/body_solve.h"
#include "humanoid/natural/speed_limit.h"
#include "ik/ik.h"
#include "rig/limb.h"

static const float DISPLACED = 1e-4F; /* leg lengths */
static const float RADIAN_STRIDE =
    0.6F; /* the leg lengths that a radian of the target's rotation counts as */

typedef struct body_job {
    pt_skeleton *skeleton;
    const pt_whole_body_request *request;
    pt_body body;
    pt_body_task task;
    pt_body_pose pose;
} body_job;

bool pt_whole_body_can_move(const pt_armature *armature, int joint)
{
    const pt_role role = pt_role_on(armature->bones[joint].role, PT_LEFT);
    return (role >= PT_ROLE_HIPS && role <= PT_ROLE_HEAD) || role == PT_ROLE_HAND ||
           role == PT_ROLE_UPPER_LEG || role == PT_ROLE_FOOT;
}

bool pt_whole_body_can_rotate(const pt_armature *armature, int joint)
{
    return armature->bones[joint].role >= PT_ROLE_HIPS && !pt_role_is_detail(armature->bones[joint].role);
}

static pt_body_goal goal_in_body(const pt_body *body, pt_role role, const pt_ik_target *target, bool is_pin)
{
    return (pt_body_goal){role,
                          {true, target->has_rotation, pt_affine_point(&body->from_world, target->position),
                           pt_body_rotation_from_world(body, role, target->rotation)},
                          is_pin};
}

static void add_goal(pt_body_request *wanted, pt_body_goal goal)
{
    for (int i = 0; i < wanted->goal_count; i++) {
        if (wanted->goals[i].role == goal.role) {
            return;
        }
    }
    if (wanted->goal_count < PT_MAX_BODY_GOALS) {
        wanted->goals[wanted->goal_count++] = goal;
    }
}

/* The twin makes the same change from its own start, reflected in the plane of the hips. */
static pt_body_goal mirrored_goal(const pt_body *body, const pt_body_goal *goal)
{
    const pt_body_pose *start = &body->start;
    const pt_role twin = pt_role_mirrored(goal->role);
    const pt_vec3 left = pt_quat_rotate(start->rotations[PT_ROLE_HIPS], pt_vec3_axis(0));
    const pt_vec3 shift = pt_vec3_sub(goal->target.position, start->heads[goal->role]);
    const pt_quat turn = pt_quat_mul(goal->target.rotation, pt_quat_inverse(start->rotations[goal->role]));
    const pt_vec3 axis = {turn.x, turn.y, turn.z};
    const pt_vec3 twin_axis = pt_vec3_sub(pt_vec3_scale(left, 2 * pt_vec3_dot(axis, left)), axis);
    pt_body_goal mirrored = {twin, goal->target, false};
    mirrored.target.position =
        pt_vec3_add(start->heads[twin], pt_vec3_mul_add(shift, left, -2 * pt_vec3_dot(shift, left)));
    mirrored.target.rotation =
        pt_quat_mul((pt_quat){twin_axis.x, twin_axis.y, twin_axis.z, turn.w}, start->rotations[twin]);
    return mirrored;
}

static void pin_in_place(const pt_body *body, pt_body_request *wanted, pt_role role)
{
    const pt_ik_target target = {true, true, body->start.heads[role], body->start.rotations[role]};
    add_goal(wanted, (pt_body_goal){role, target, true});
}

/* A pin on a finger or on toes holds the hand or the foot where that starts. */
static void add_pin(const pt_body *body, pt_body_request *wanted, int joint, const pt_ik_target *pin)
{
    const pt_armature *armature = body->skeleton.armature;
    const pt_role own = armature->bones[joint].role;
    if (pt_body_has(body, own) && pt_role_on(own, PT_LEFT) != PT_ROLE_TOES) {
        add_goal(wanted, goal_in_body(body, own, pin, true));
        return;
    }
    for (; joint != PT_NO_BONE; joint = armature->bones[joint].parent) {
        const pt_role role = armature->bones[joint].role;
        if (pt_role_on(role, PT_LEFT) == PT_ROLE_HAND || pt_role_on(role, PT_LEFT) == PT_ROLE_FOOT) {
            pin_in_place(body, wanted, role);
        }
    }
}

static void add_rotation(body_job *job, pt_body_request *wanted)
{
    pt_body *body = &job->body;
    const int joint = job->request->rotated_joint;
    const pt_role role = job->skeleton->armature->bones[joint].role;
    const pt_quat rotation =
        pt_body_rotation_from_world(body, role, pt_affine_decompose(&job->skeleton->world[joint]).rotation);
    wanted->rotated = role;
    if (role == PT_ROLE_HIPS) {
        add_goal(wanted, (pt_body_goal){role, {false, true, body->start.heads[role], rotation}, false});
    } else {
        body->bones[role].relative =
            pt_quat_mul(pt_quat_inverse(body->start.rotations[body->bones[role].above]), rotation);
    }
}

static pt_body_request translate_request(body_job *job)
{
    const pt_whole_body_request *request = job->request;
    const pt_body *body = &job->body;
    pt_body_request wanted = {0};
    if (!request->goal) {
        add_rotation(job, &wanted);
    } else {
        const pt_role role = job->skeleton->armature->bones[request->goal->joint].role;
        add_goal(&wanted, goal_in_body(body, role, &request->goal->target, false));
        if (request->is_symmetric && pt_role_on(role, PT_LEFT) != PT_ROLE_UPPER_LEG) {
            add_goal(&wanted, mirrored_goal(body, &wanted.goals[0]));
        }
    }
    for (int joint = 0; request->rig.targets && joint < pt_count(request->rig.targets); joint++) {
        if (request->rig.targets[joint].pin.has_position) {
            add_pin(body, &wanted, joint, &request->rig.targets[joint].pin);
        }
    }
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        if (request->has_contact[side]) {
            pin_in_place(body, &wanted, pt_role_on(PT_ROLE_HAND, side));
        }
    }
    for (int i = 0; i < PT_BODY_LIMB_COUNT; i++) {
        const pt_role end =
            pt_role_on(i < PT_LEFT_ARM ? PT_ROLE_FOOT : PT_ROLE_HAND, (pt_side)(i % PT_SIDES));
        const pt_pole *pole = &pt_ik_rig_target(request->rig, body->bones[end].joint)->pole;
        wanted.poles[i] = (pt_pole){pole->given, pt_affine_point(&body->from_world, pole->position)};
    }
    return wanted;
}

/* Takes the body's pose, within the user's own limits and frozen joints. */
static void copy_pose(const body_job *job)
{
    const pt_ik_rig rig = job->request->rig;
    pt_skeleton *skeleton = job->skeleton;
    for (int bone = 0; bone < pt_count(rig.joints); bone++) {
        const pt_joint_limits *limits = &rig.joints[bone].limits;
        pt_transform local = job->body.skeleton.locals[bone];
        if (!pt_ik_rig_can_rotate(rig, bone) && (job->request->goal || bone != job->request->rotated_joint)) {
            local.rotation = job->request->start[bone].rotation;
        } else if (!limits->is_human && !pt_transform_equal(&local, &job->request->start[bone])) {
            local.rotation = pt_limits_clamp_rotation(limits, skeleton->armature->bones[bone].rest.rotation,
                                                      local.rotation);
        }
        skeleton->locals[bone] = local;
    }
    pt_skeleton_update(skeleton);
}

/* The user's limits, or a scale that is not uniform, can leave a hand or foot away from where the body has
 * it. */
static bool correct_end(const body_job *job, const pt_limb_task *limb)
{
    const int joint = job->body.bones[limb->limb.end].joint;
    const pt_vec3 wanted = pt_affine_point(&job->body.to_world, job->pose.heads[limb->limb.end]);
    const float tolerance = DISPLACED * job->body.to_world.y.y + 1e-6F * pt_vec3_length(wanted);
    if (limb->mode == PT_LIMB_FOLLOWS ||
        pt_vec3_distance(wanted, job->skeleton->world[joint].origin) <= tolerance) {
        return true;
    }
    const pt_ik_goal goal = {.joint = joint,
                             .chain = pt_chain_limb(job->skeleton->armature, joint),
                             .target = {.has_position = true, .position = wanted}};
    const pt_ik_request request = {.goals = &goal, .goal_count = 1, .home = job->request->start};
    pt_arena scratch = {0};
    pt_ik_result result;
    const bool good = pt_ik_solve(job->skeleton, job->request->rig, &request, &scratch, &result);
    pt_arena_release(&scratch);
    return good;
}

static float stride_between(const pt_body *body, const pt_ik_target *from, const pt_ik_target *to)
{
    const float turn = to->has_rotation ? pt_quat_angle_between(from->rotation, to->rotation) : 0;
    return pt_vec3_distance(from->position, to->position) / body->to_world.y.y + RADIAN_STRIDE * turn;
}

static bool limit_speed(const body_job *job, const pt_transform *previous, pt_arena *arena)
{
    const pt_body *body = &job->body;
    const pt_ik_goal *goal = job->request->goal;
    const pt_role role = job->skeleton->armature->bones[goal->joint].role;
    const pt_body_goal own = goal_in_body(body, role, &goal->target, false);
    const float turn =
        own.target.has_rotation ? pt_quat_angle_between(own.target.rotation, body->start.rotations[role]) : 0;
    pt_speed_limit limit = {
        .previous = previous,
        .start = job->request->start,
        .unit = body->to_world.y.y,
        .stride = stride_between(body, job->request->from, &goal->target),
        .to_start = pt_vec3_distance(own.target.position, body->start.heads[role]) + RADIAN_STRIDE * turn,
        .dragged_joint = goal->joint,
    };
    for (int i = 0; i < PT_BODY_LIMB_COUNT; i++) {
        if (job->task.limbs[i].mode != PT_LIMB_FOLLOWS) {
            limit.held_joints[limit.held_count++] = body->bones[job->task.limbs[i].limb.end].joint;
        }
    }
    return pt_speed_limit_apply(job->skeleton, job->request->rig, &limit, arena);
}

bool pt_whole_body_solve(pt_skeleton *skeleton, const pt_whole_body_request *request, pt_arena *arena,
                         int *iterations)
{
    body_job *job = pt_arena_allocate_zeroed(arena, 1, sizeof *job);
    const pt_transform *previous = pt_skeleton_copy_locals(skeleton, arena);
    const pt_body_source source = {request->humanoid, request->scene, request->start, request->rig};
    if (!job || !previous || !pt_body_create(&job->body, &source, arena) ||
        !pt_body_add_flesh(&job->body, arena)) {
        return false;
    }
    job->skeleton = skeleton;
    job->request = request;
    const pt_body_request wanted = translate_request(job);
    job->task = pt_body_task_create(&job->body, &wanted);
    *iterations = pt_body_solve(&job->task, &job->pose);
    pt_body_write_pose(&job->body, &job->pose);
    copy_pose(job);
    for (int i = 0; i < PT_BODY_LIMB_COUNT; i++) {
        if (!correct_end(job, &job->task.limbs[i])) {
            return false;
        }
    }
    return !request->from || limit_speed(job, previous, arena);
}
