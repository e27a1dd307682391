#include "humanoid/natural/speed_limit.h"

#include "ik/limb_reach.h"

/* A joint may move by the larger of these multiples of the stride and of its square root. The knee of a
 * straight leg needs the root. */
static const float SPEED = 4.5F;
static const float SPEED_AT_STRETCH = 0.78F;
static const float RADIAN = 0.2F; /* the leg lengths that a radian of a joint's rotation counts as */
static const float AT_START = 1e-4F;
static const float NEAR_START = 8; /* moves */
static const float SLIP = 1e-3F;
enum { HOLDING_ROUNDS = 4 };

typedef struct blend {
    const pt_speed_limit *limit;
    pt_skeleton previous, solved;
    float allowed; /* in leg lengths */
} blend;

static float travel_of(const blend *job, int bone)
{
    return pt_vec3_distance(job->previous.world[bone].origin, job->solved.world[bone].origin) /
           job->limit->unit;
}

static float largest_motion(const blend *job)
{
    const pt_bone *bones = job->solved.armature->bones;
    float largest = 0;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].role >= PT_ROLE_HIPS && !pt_role_is_detail(bones[bone].role)) {
            const float angle =
                pt_quat_angle_between(job->previous.locals[bone].rotation, job->solved.locals[bone].rotation);
            largest = pt_maxf(pt_maxf(travel_of(job, bone), RADIAN * angle), largest);
        }
    }
    return largest;
}

/* Returns the way that is left to go. A foot is held by its toes, about which its heel rises. */
static pt_vec3 hold(const blend *job, pt_skeleton *skeleton, pt_ik_rig rig, int end, float factor)
{
    const int toes = pt_limb_joints_of(skeleton->armature, end).toes;
    const bool is_dragged = end == job->limit->dragged_joint;
    const int pivot = toes == PT_NO_BONE || is_dragged ? end : toes;
    const float travel = travel_of(job, pivot);
    const float progress = !is_dragged             ? factor
                           : travel > job->allowed ? pt_maxf(job->allowed / travel, factor)
                                                   : 1;
    const pt_vec3 position =
        pt_vec3_lerp(job->previous.world[pivot].origin, job->solved.world[pivot].origin, progress);
    const pt_quat rotation = pt_quat_slerp(pt_affine_decompose(&job->previous.world[end]).rotation,
                                           pt_affine_decompose(&job->solved.world[end]).rotation, factor);
    pt_skeleton_orient(skeleton, end, rotation);
    pt_skeleton_update(skeleton);
    const pt_vec3 to_end = pt_vec3_sub(skeleton->world[end].origin, skeleton->world[pivot].origin);
    const pt_limb_joints limb = pt_limb_joints_of(skeleton->armature, end);
    pt_limb_reach(skeleton, rig, &limb, pt_vec3_add(position, to_end));
    pt_skeleton_orient(skeleton, end, rotation);
    pt_skeleton_update(skeleton);
    return pt_vec3_sub(position, skeleton->world[pivot].origin);
}

/* A blend can take the hips a little out of the legs' reach, so they go back by what a foot falls short. */
static void hold_all(const blend *job, pt_skeleton *skeleton, pt_ik_rig rig, float factor)
{
    const pt_speed_limit *limit = job->limit;
    const int hips = pt_armature_find_role(skeleton->armature, PT_ROLE_HIPS);
    for (int round = 1;; round++) {
        pt_vec3 worst = {0, 0, 0};
        for (int i = 0; i < limit->held_count; i++) {
            const int end = limit->held_joints[i];
            const pt_vec3 miss = hold(job, skeleton, rig, end, factor);
            const bool stands = pt_role_on(skeleton->armature->bones[end].role, PT_LEFT) == PT_ROLE_FOOT &&
                                end != limit->dragged_joint;
            worst = stands && pt_vec3_length(miss) > pt_vec3_length(worst) ? miss : worst;
        }
        if (round == HOLDING_ROUNDS || pt_vec3_length(worst) < SLIP * limit->unit) {
            return;
        }
        pt_skeleton_move(skeleton, hips, pt_vec3_add(skeleton->world[hips].origin, worst));
        pt_skeleton_update(skeleton);
    }
}

static bool copy_skeleton(pt_skeleton *copy, const pt_skeleton *skeleton, const pt_transform *locals,
                          pt_arena *arena)
{
    if (!pt_skeleton_init(copy, skeleton->armature, &PT_TRANSFORM_IDENTITY, arena)) {
        return false;
    }
    copy->placement = skeleton->placement;
    pt_skeleton_restore(copy, locals);
    return true;
}

/* Takes the skeleton back toward other local transforms, until it is within a distance of them. */
static bool keep_near(pt_skeleton *skeleton, pt_ik_rig rig, blend job, const pt_transform *locals,
                      float min_factor, pt_arena *arena)
{
    if (!copy_skeleton(&job.previous, skeleton, locals, arena) ||
        !copy_skeleton(&job.solved, skeleton, skeleton->locals, arena)) {
        return false;
    }
    const float motion = largest_motion(&job);
    if (motion <= job.allowed) {
        return true;
    }
    const float factor = pt_maxf(job.allowed / motion, min_factor);
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        if (!pt_transform_equal(&locals[bone], &skeleton->locals[bone])) {
            skeleton->locals[bone] = pt_transform_blend(&locals[bone], &skeleton->locals[bone], factor);
        }
    }
    pt_skeleton_update(skeleton);
    hold_all(&job, skeleton, rig, factor);
    return true;
}

/* The pose also stays near enough to the start to get back there in the moves that the target would need. */
bool pt_speed_limit_apply(pt_skeleton *skeleton, pt_ik_rig rig, const pt_speed_limit *limit, pt_arena *arena)
{
    if (limit->to_start < AT_START) {
        return true;
    }
    const float allowed = pt_maxf(SPEED * limit->stride, SPEED_AT_STRETCH * sqrtf(limit->stride));
    const float moves = limit->stride > 0 ? pt_maxf(limit->to_start / limit->stride, 1) : INFINITY;
    const blend from_start = {limit, .allowed = allowed * moves};
    const blend from_previous = {limit, .allowed = allowed};
    return (moves > NEAR_START || keep_near(skeleton, rig, from_start, limit->start, 0, arena)) &&
           keep_near(skeleton, rig, from_previous, limit->previous,
                     limit->stride / (limit->stride + limit->to_start), arena);
}
