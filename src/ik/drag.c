/* Following a target that moves. Solving from the last pose is smooth, but drifts: a limb that goes out and
 * back returns twisted, or bent the other way. So a drag keeps to a reference pose that depends on the target
 * alone: the home pose, led to the target along a straight line. It lags behind the reference in three cases:
 *   - The reference jumps, because the line has swept over a singularity such as the shoulder.
 *   - The reference swings the trunk, and all that hangs from it, much faster than the target moves.
 *   - Limits make the solver itself jump. */
#include <string.h>

#include "ik/ik.h"
#include "ik/limb_curve.h"
#include "rig/limb.h"

static const float STEP_LENGTH = 0.05F;    /* in chain lengths */
static const float STEP_ANGLE = 0.2F;      /* radians of the target's rotation */
static const float CATCH_UP_ANGLE = 0.12F; /* radians of any joint, in one step */
static const float AT_HOME = 1e-3F;        /* a distance in steps that counts as none */
enum { MAX_STEPS = 64 };

/* How fast the trunk may carry a joint while the limb can make up for it, as a multiple of the target's
 * speed. */
static const float TRUNK_SPEED = 4;

/* Near full stretch, joints move as the square root of the target's motion. The trunk may carry a joint this
 * multiple of that root, in chain lengths, even if the limb then falls short. */
static const float TRUNK_SPEED_AT_STRETCH = 1.2F;

/* The same multiple for the joints of a chain with limits. A limb that leaves full stretch needs 0.71. */
static const float LIMITED_SPEED = 0.8F;

typedef struct drag {
    pt_skeleton *skeleton;
    pt_ik_rig rig;
    pt_ik_request request;
    const pt_ik_posture *posture; /* shapes the reference pose alone; may be NULL */
    pt_ik_goal *goals;            /* the request's; the first goal has the target of the current step */
    pt_ik_target target;          /* the first goal's final target */
    pt_arena *scratch;
    int iterations;

    float stride;     /* the target's motion in this call, in steps */
    float min_factor; /* of the lag that must go, so that none is left when the target is back at its start */
    pt_transform *previous; /* the local transforms before this call */
    pt_vec3 *previous_heads;
    pt_transform *reference; /* local transforms */
} drag;

/* The distance from a target to the final target, in steps. */
static float steps_from(const drag *job, const pt_ik_target *from)
{
    const pt_ik_target *to = &job->target;
    const float length = pt_chain_length(job->skeleton, job->goals[0].joint, job->goals[0].chain);
    const float moves =
        length > 0 ? pt_vec3_distance(from->position, to->position) / (STEP_LENGTH * length) : 0;
    const float rotations =
        to->has_rotation ? pt_quat_angle_between(from->rotation, to->rotation) / STEP_ANGLE : 0;
    return pt_maxf(moves, rotations);
}

static bool solve(drag *job)
{
    pt_ik_result result = {0};
    const bool good = pt_ik_solve(job->skeleton, job->rig, &job->request, job->scratch, &result);
    job->iterations += result.iterations;
    return good;
}

/* Leads the first goal from a target to the final target. Only the last step is shorter than the others, so
 * that the pose is continuous in the final target. */
static bool follow_line(drag *job, const pt_ik_target *from)
{
    pt_ik_target *current = &job->goals[0].target;
    const float steps = pt_minf(steps_from(job, from), MAX_STEPS);
    for (int step = 1; (float)step < steps; step++) {
        const float factor = (float)step / steps;
        current->position = pt_vec3_lerp(from->position, job->target.position, factor);
        current->rotation = pt_quat_slerp(from->rotation, job->target.rotation, factor);
        if (!solve(job)) {
            return false;
        }
    }
    *current = job->target;
    return solve(job);
}

/* The position and rotation that the first goal's joint has. */
static pt_ik_target present_target(const drag *job)
{
    const pt_transform world = pt_affine_decompose(&job->skeleton->world[job->goals[0].joint]);
    return (pt_ik_target){.position = world.translation, .rotation = world.rotation};
}

static void reset_chains_to_home(const drag *job)
{
    pt_skeleton *skeleton = job->skeleton;
    for (int i = 0; i < job->request.goal_count; i++) {
        const pt_ik_goal *goal = &job->goals[i];
        int joint = goal->joint;
        for (int step = 0; step <= goal->chain && joint != PT_NO_BONE; step++) {
            if ((step > 0 || goal->target.has_rotation) && pt_ik_rig_can_rotate(job->rig, joint)) {
                skeleton->locals[joint].rotation = job->request.home[joint].rotation;
            }
            joint = skeleton->armature->bones[joint].parent_joint;
        }
    }
    pt_skeleton_update(skeleton);
}

/* From the home pose. */
static bool solve_reference(drag *job)
{
    const pt_ik_posture *posture = job->posture;
    if (posture) {
        posture->prepare(posture->context, job->skeleton, job->rig, &job->goals[0]);
    }
    pt_limb_curve_toward_goal(job->skeleton, job->rig, &job->request);
    const pt_ik_target start = present_target(job);
    if (!follow_line(job, &start)) {
        return false;
    }
    if (posture) {
        posture->finish(posture->context, job->skeleton, job->rig, job->goals, job->request.goal_count,
                        job->request.home);
    }
    return true;
}

/* The largest angle by which a bone of the skeleton differs from these local transforms. */
static float angle_to(const pt_skeleton *skeleton, const pt_transform *locals)
{
    float largest = 0;
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        const pt_transform *own = &skeleton->locals[bone];
        if (!pt_transform_equal(own, &locals[bone])) {
            largest = pt_maxf(pt_quat_angle_between(own->rotation, locals[bone].rotation), largest);
        }
    }
    return largest;
}

static void save_reference(const drag *job)
{
    memcpy(job->reference, job->skeleton->locals, (size_t)pt_count(job->rig.joints) * sizeof *job->reference);
}

static void blend_toward_reference(const drag *job, float factor)
{
    for (int bone = 0; bone < pt_count(job->rig.joints); bone++) {
        pt_transform *own = &job->skeleton->locals[bone];
        if (!pt_transform_equal(own, &job->reference[bone])) {
            own->rotation =
                pt_quat_slerp(own->rotation, job->reference[bone].rotation, pt_maxf(factor, job->min_factor));
        }
    }
    pt_skeleton_update(job->skeleton);
}

/* The skeleton is in the reference pose, and stays there unless that is much farther from the previous pose
 * than the target's motion demands. */
static bool smooth_jump(drag *job, const pt_ik_target *from)
{
    pt_skeleton *skeleton = job->skeleton;
    const float allowed = CATCH_UP_ANGLE * pt_maxf(job->stride, 1);
    const float jump = angle_to(skeleton, job->previous);
    if (jump <= allowed) {
        return true;
    }
    save_reference(job);
    pt_skeleton_restore(skeleton, job->previous);
    if (!follow_line(job, from)) {
        return false;
    }
    const float lag = angle_to(skeleton, job->reference);
    if (lag <= allowed || jump <= 2 * angle_to(skeleton, job->previous) + allowed) {
        pt_skeleton_restore(skeleton, job->reference);
        return true;
    }
    blend_toward_reference(job, allowed / lag);
    return solve(job);
}

/* The farthest that a bone outside the dragged limb is from where it was, in world units. */
static float trunk_motion(const drag *job, int limb_top)
{
    const pt_armature *armature = job->skeleton->armature;
    float farthest = 0;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        const float motion = pt_vec3_distance(job->skeleton->world[bone].origin, job->previous_heads[bone]);
        if (motion > farthest && armature->bones[bone].deforms &&
            !pt_armature_is_above(armature, limb_top, bone)) {
            farthest = motion;
        }
    }
    return farthest;
}

/* Goes part of the way from the previous pose to the reference, and leaves the remainder to the limb. */
static bool solve_limb_after_blend(drag *job, int limb, float factor)
{
    pt_skeleton_restore(job->skeleton, job->previous);
    blend_toward_reference(job, factor);
    const int chain = job->goals[0].chain;
    job->goals[0].chain = limb;
    const bool good = solve(job);
    job->goals[0].chain = chain;
    return good;
}

static bool all_reached(const drag *job)
{
    for (int i = 0; i < job->request.goal_count; i++) {
        if (!pt_ik_measure(job->skeleton, &job->goals[i]).reached) {
            return false;
        }
    }
    return true;
}

/* A small motion of a hand can need a large one of the spine, which the other arm then magnifies. */
static bool slow_trunk(drag *job)
{
    const pt_ik_goal *goal = &job->goals[0];
    const pt_armature *armature = job->skeleton->armature;
    const int limb = pt_chain_limb(armature, goal->joint);
    if (limb < 2 || limb >= goal->chain || job->stride == 0 || job->stride > 1) {
        return true;
    }
    const float length = pt_chain_length(job->skeleton, goal->joint, goal->chain);
    const float motion = trunk_motion(job, pt_joint_ancestor(armature, goal->joint, limb));
    const float target_motion = job->stride * STEP_LENGTH;
    const float preferred = TRUNK_SPEED * target_motion * length;
    const float allowed = TRUNK_SPEED_AT_STRETCH * sqrtf(target_motion) * length;
    if (motion <= preferred) {
        return true;
    }
    save_reference(job);
    if (!solve_limb_after_blend(job, limb, preferred / motion)) {
        return false;
    }
    if (all_reached(job)) {
        return true;
    }
    if (motion > allowed) {
        return solve_limb_after_blend(job, limb, allowed / motion);
    }
    pt_skeleton_restore(job->skeleton, job->reference);
    return true;
}

static bool chain_has_limits(const drag *job)
{
    int joint = job->goals[0].joint;
    for (int step = 0; step < job->goals[0].chain && joint != PT_NO_BONE; step++) {
        joint = job->skeleton->armature->bones[joint].parent_joint;
        if (joint != PT_NO_BONE && job->rig.joints[joint].limits.limited) {
            return true;
        }
    }
    return false;
}

/* The farthest that the dragged joint or an ancestor is from where it was. A humanoid's other joints count by
 * half, since they magnify the chain's motion, and show a spine that spins in place. */
static float chain_motion(const drag *job)
{
    const pt_armature *armature = job->skeleton->armature;
    float farthest = 0;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        const float motion = pt_vec3_distance(job->skeleton->world[bone].origin, job->previous_heads[bone]);
        const pt_role role = armature->bones[bone].role;
        if (motion > farthest && pt_armature_is_above(armature, bone, job->goals[0].joint)) {
            farthest = motion;
        } else if (role != PT_ROLE_NONE && !pt_role_is_detail(role)) {
            farthest = pt_maxf(motion / 2, farthest);
        }
    }
    return farthest;
}

/* Limits can leave only a distant pose that reaches the target. The chain then travels there over several
 * nudges, and misses the target on the way. */
static void slow_limited_chain(drag *job)
{
    if (job->stride == 0 || job->stride > 1 || !chain_has_limits(job)) {
        return;
    }
    const float length = pt_chain_length(job->skeleton, job->goals[0].joint, job->goals[0].chain);
    const float allowed = LIMITED_SPEED * sqrtf(job->stride * STEP_LENGTH) * length;
    const float motion = chain_motion(job);
    if (motion <= allowed) {
        return;
    }
    pt_skeleton *skeleton = job->skeleton;
    save_reference(job);
    pt_skeleton_restore(skeleton, job->previous);
    blend_toward_reference(job, allowed / motion);
    for (int bone = 0; bone < pt_count(job->rig.joints); bone++) {
        pt_transform *own = &skeleton->locals[bone];
        if (!pt_transform_equal(own, &job->reference[bone])) {
            own->rotation = pt_limits_clamp_rotation(
                &job->rig.joints[bone].limits, skeleton->armature->bones[bone].rest.rotation, own->rotation);
        }
    }
    pt_skeleton_update(skeleton);
}

static bool run(drag *job, const pt_ik_target *from)
{
    for (int bone = 0; bone < pt_count(job->rig.joints); bone++) {
        job->previous_heads[bone] = job->skeleton->world[bone].origin;
    }
    job->stride = steps_from(job, from);
    reset_chains_to_home(job);
    const pt_ik_target start = present_target(job);
    const float to_start = steps_from(job, &start) - AT_HOME;
    if (!solve_reference(job)) {
        return false;
    }
    if (to_start <= 0) {
        return true;
    }
    job->min_factor = job->stride / (job->stride + to_start);
    if (!smooth_jump(job, from) || !slow_trunk(job)) {
        return false;
    }
    slow_limited_chain(job);
    return true;
}

bool pt_ik_drag(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_request *request, const pt_ik_target *from,
                const pt_transform *home, pt_arena *scratch, pt_ik_result *result)
{
    pt_arena memory = {0};
    drag job = {
        .skeleton = skeleton,
        .rig = rig,
        .request = {.goal_count = request->goal_count, .solver = request->solver, .home = home},
        .posture = request->posture,
        .goals = pt_arena_allocate(&memory, request->goal_count, sizeof(pt_ik_goal)),
        .target = request->goals[0].target,
        .scratch = scratch,
        .previous = pt_skeleton_copy_locals(skeleton, &memory),
        .previous_heads = pt_arena_allocate(&memory, pt_count(rig.joints), sizeof(pt_vec3)),
        .reference = pt_arena_allocate(&memory, pt_count(rig.joints), sizeof(pt_transform)),
    };
    bool good = job.goals && job.previous && job.previous_heads && job.reference;
    if (good) {
        job.request.goals =
            memcpy(job.goals, request->goals, (size_t)request->goal_count * sizeof *job.goals);
        good = run(&job, from);
    }
    *result = pt_ik_measure(skeleton, &request->goals[0]);
    result->iterations = job.iterations;
    pt_arena_release(&memory);
    return good;
}
