/* From goals to a posed skeleton. What has a direct answer is done here; the rest goes through a model. */
#include "ik/pole_target.h"
#include "ik/solvers.h"
#include "rig/limb.h"

enum { MOST_ROUNDS = 64, MOST_SWIVELS = 6 };

static const double SLIDING_SWIVEL = 0.4; /* radians in one solve */

/* A goal counts as reached within this share of its chain's length, and this many radians. */
static const float NEAR_DISTANCE = 1e-4F;
static const float NEAR_ANGLE = 1e-3F;

typedef struct solving {
    pt_skeleton *skeleton;
    const pt_channel *pose;
    pt_ik_request request;
    pt_ik_goal *modelled; /* the goals, less what is done directly */
    pt_arena *scratch;
    pt_ik_result *result;
} solving;

float pt_chain_length(const pt_skeleton *skeleton, int joint, int chain)
{
    const pt_bone *bones = skeleton->armature->bones;
    float length = 0;
    for (int step = 0; step < chain && bones[joint].parent_joint != PT_NO_BONE; step++) {
        const int parent = bones[joint].parent_joint;
        length += pt_vec3_distance(skeleton->world[joint].origin, skeleton->world[parent].origin);
        joint = parent;
    }
    return length;
}

pt_ik_result pt_ik_measure(const pt_skeleton *skeleton, const pt_ik_goal *goal)
{
    const pt_affine *world = &skeleton->world[goal->joint];
    const pt_ik_target *target = &goal->target;
    pt_ik_result result = {
        .distance = target->has_position ? pt_vec3_distance(world->origin, target->position) : 0,
        .angle = target->has_rotation
                     ? pt_quat_angle_between(pt_affine_decompose(world).rotation, target->rotation)
                     : 0,
    };
    const float rounding = 1e-6F * pt_vec3_length(world->origin);
    const float length =
        goal->chain > 0 ? pt_chain_length(skeleton, goal->joint, goal->chain) : pt_skeleton_size(skeleton);
    result.reached = result.distance <= NEAR_DISTANCE * length + rounding && result.angle <= NEAR_ANGLE;
    return result;
}

static bool is_free(const pt_channel *channel)
{
    return pt_channel_can_rotate(channel) && !channel->limits.limited && channel->stiffness == 0;
}

/* A free wrist gives a hand its rotation alone, so that the arm neither helps nor is hindered. */
static bool turns_directly(const solving *job, int index)
{
    const pt_ik_goal *goal = &job->request.goals[index];
    if (!goal->target.has_rotation || !goal->target.has_position || !is_free(&job->pose[goal->joint])) {
        return false;
    }
    for (int i = 0; i < job->request.goal_count; i++) {
        if (i != index &&
            pt_armature_is_above(job->skeleton->armature, goal->joint, job->request.goals[i].joint)) {
            return false;
        }
    }
    return true;
}

static void turn_to_target(const solving *job, const pt_ik_goal *goal)
{
    const pt_quat present = pt_affine_decompose(&job->skeleton->world[goal->joint]).rotation;
    if (pt_quat_angle_between(present, goal->target.rotation) > 1e-5F) {
        pt_skeleton_orient(job->skeleton, goal->joint, goal->target.rotation);
        pt_skeleton_update(job->skeleton);
    }
}

static void prepare_goals(const solving *job)
{
    for (int i = 0; i < job->request.goal_count; i++) {
        const pt_ik_goal *goal = &job->request.goals[i];
        job->modelled[i] = *goal;
        if (goal->chain == 0 && goal->target.has_position &&
            !pt_vec3_equal(goal->target.position, job->skeleton->world[goal->joint].origin)) {
            pt_skeleton_move(job->skeleton, goal->joint, goal->target.position);
            pt_skeleton_update(job->skeleton);
        }
        if (turns_directly(job, i)) {
            job->modelled[i].target.has_rotation = false;
        }
    }
}

/* The largest miss among the model's goals, weighed as the model weighs it. */
static float worst_miss(const solving *job, float unit)
{
    float worst = 0;
    for (int i = 0; i < job->request.goal_count; i++) {
        const pt_ik_result miss = pt_ik_measure(job->skeleton, &job->modelled[i]);
        worst = pt_maxf(pt_maxf(miss.distance / unit, miss.angle * PT_IK_ROTATION_WEIGHT), worst);
    }
    return worst;
}

/* A model is exact unless a joint in it has an uneven scale. Then it is cut anew, and followed part of the
 * way, until the skeleton agrees with it. */
static bool solve_models(solving *job)
{
    pt_ik_request request = job->request;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        pt_ik_chain cut;
        if (!pt_ik_chain_extract(&cut, job->skeleton, job->pose, job->modelled, job->request.goal_count,
                                 job->scratch) ||
            !pt_ik_search(&cut.model, &request, job->result)) {
            return false;
        }
        pt_ik_chain_apply(&cut, round == 0 ? 1 : 0.6F, job->skeleton);
        pt_skeleton_update(job->skeleton);
        request.may_restart = false;
        if (cut.rigid || worst_miss(job, cut.unit) <= (float)(sqrt(cut.model.cost) + PT_IK_TOLERANCE)) {
            break;
        }
    }
    return true;
}

static bool solve_limb_first(solving *job)
{
    pt_ik_goal *goal = &job->modelled[0];
    const pt_armature *armature = job->skeleton->armature;
    const int chain = goal->chain;
    const int limb = goal->limb_first ? pt_chain_limb(armature, goal->joint) : chain;
    bool stiff = false;
    for (int step = 1; step <= limb && limb < chain; step++) {
        stiff |= job->pose[pt_joint_ancestor(armature, goal->joint, step)].stiffness > 0;
    }
    if (limb >= chain || limb == 0 || stiff) {
        return true;
    }
    goal->chain = limb;
    const bool good = solve_models(job);
    goal->chain = chain;
    return good;
}

/* True if it turned a limb. */
static bool face_poles(const solving *job)
{
    bool turned = false;
    for (int i = 0; i < job->request.goal_count; i++) {
        const pt_ik_goal *goal = &job->request.goals[i];
        pt_swivel swivel;
        if (!goal->pole.given || !pt_swivel_find(job->skeleton, goal->joint, goal->chain, &swivel) ||
            !pt_channel_can_rotate(&job->pose[swivel.top])) {
            continue;
        }
        const double most = job->request.is_drag ? SLIDING_SWIVEL / MOST_SWIVELS : PT_PI;
        const double angle = fmin(fmax(pt_swivel_angle_to(&swivel, goal->pole.position), -most), most);
        if (fabs(angle) > 1e-4) {
            pt_skeleton_rotate(job->skeleton, swivel.top, pt_quat_from_axis_angle(swivel.axis, angle));
            pt_skeleton_update(job->skeleton);
            turned = true;
        }
    }
    return turned;
}

bool pt_ik_solve(pt_skeleton *skeleton, const pt_channel *pose, const pt_ik_request *request,
                 pt_arena *scratch, pt_ik_result *result)
{
    pt_arena_reset(scratch);
    pt_ik_result counts = {0};
    solving job = {skeleton, pose,
                   *request, pt_arena_allocate(scratch, request->goal_count, sizeof(pt_ik_goal)),
                   scratch,  &counts};
    if (!job.modelled) {
        return false;
    }
    prepare_goals(&job);
    bool good = solve_limb_first(&job) && solve_models(&job);
    job.request.may_restart = false;

    /* Solving again brings a swivelled limb back within its limits and onto its target. */
    for (int round = 0; good && round < MOST_SWIVELS && face_poles(&job); round++) {
        good = solve_models(&job);
    }
    for (int i = 0; i < request->goal_count; i++) {
        if (request->goals[i].target.has_rotation && !job.modelled[i].target.has_rotation) {
            turn_to_target(&job, &request->goals[i]);
        }
    }
    *result = pt_ik_measure(skeleton, &request->goals[0]);
    result->iterations = counts.iterations;
    result->restarts = counts.restarts;
    return good;
}
