#include "ik/chain.h"

#include "ik/degrees_of_freedom.h"
#include "ik/two_bone.h"

/* A target is brought within this many chain lengths, where floats still tell one pose from the next. */
static const float MAX_TARGET_DISTANCE = 16;

typedef struct extractor {
    pt_ik_chain *chain;
    const pt_skeleton *skeleton;
    pt_ik_rig rig;
    const pt_ik_request *request;
    int *link_of;   /* for each bone: at first whether it rotates, then the nearest link at or above it */
    pt_vec3 origin; /* of the problem's space, in the world */
    float unit;     /* of the problem's space, in world units */
    bool is_rigid;

    /* A non-uniform scale above all the chains is taken out of the problem's space, so that links stay rigid.
     */
    bool is_stretched;
    pt_affine unstretch;
} extractor;

/* A mirror is taken as a negative scale on all three axes, because that commutes with rotations. */
static pt_quat rotation_of(const pt_affine *space)
{
    const pt_transform parts = pt_affine_decompose(space);
    return parts.scale.x < 0 ? pt_quat_mul(parts.rotation, (pt_quat){1, 0, 0, 0}) : parts.rotation;
}

static bool has_uniform_scale(const pt_affine *space)
{
    const float square = pt_vec3_dot(space->x, space->x);
    const float unequal =
        fabsf(pt_vec3_dot(space->y, space->y) - square) + fabsf(pt_vec3_dot(space->z, space->z) - square);
    const float skew = fabsf(pt_vec3_dot(space->x, space->y)) + fabsf(pt_vec3_dot(space->y, space->z)) +
                       fabsf(pt_vec3_dot(space->z, space->x));
    return unequal + skew <= 1e-4F * square;
}

static void choose_space(extractor *job, int first_bone)
{
    const pt_affine *space = pt_skeleton_parent_space(job->skeleton, first_bone);
    pt_affine inverse;
    job->origin = job->skeleton->world[first_bone].origin;
    job->is_stretched = !has_uniform_scale(space) && pt_affine_invert(space, &inverse);
    if (job->is_stretched) {
        const float size = pt_vec3_length(space->y) * (pt_affine_is_mirrored(space) ? -1.0F : 1.0F);
        const pt_affine uniform =
            pt_affine_from_transform(&(pt_transform){{0, 0, 0}, rotation_of(space), {size, size, size}});
        job->unstretch = pt_affine_mul(&uniform, &inverse);
    }
}

static pt_vec3 direction_to_problem(const extractor *job, pt_vec3 direction)
{
    const pt_vec3 unstretched =
        job->is_stretched ? pt_affine_direction(&job->unstretch, direction) : direction;
    return pt_vec3_scale(unstretched, 1 / job->unit);
}

static pt_vec3 position_to_problem(const extractor *job, pt_vec3 position)
{
    pt_vec3 offset = pt_vec3_sub(position, job->origin);
    if (pt_vec3_length(offset) > MAX_TARGET_DISTANCE * job->unit) {
        offset = pt_vec3_scale(pt_vec3_normalize(offset), MAX_TARGET_DISTANCE * job->unit);
    }
    return direction_to_problem(job, offset);
}

/* `joint` is `step` joints above the goal's joint. */
static bool can_rotate(const extractor *job, const pt_ik_goal *goal, int joint, int step)
{
    const bool is_segment = job->skeleton->armature->bones[joint].limb_part == PT_LIMB_SEGMENT;
    const bool stays_straight = is_segment && step < goal->chain && !goal->bends_segments;
    return pt_ik_rig_can_rotate(job->rig, joint) && (step == 0 ? goal->target.has_rotation : !stays_straight);
}

/* Returns the number of links. */
static int mark_rotating_joints(const extractor *job)
{
    int count = 0;
    for (int i = 0; i < job->request->goal_count; i++) {
        const pt_ik_goal *goal = &job->request->goals[i];
        int joint = goal->joint;
        for (int step = 0; step <= goal->chain && joint != PT_NO_BONE; step++) {
            if (can_rotate(job, goal, joint, step) && !job->link_of[joint]) {
                job->link_of[joint] = 1;
                count++;
            }
            joint = job->skeleton->armature->bones[joint].parent_joint;
        }
    }
    return count;
}

/* In the bone's space: the axis of its bend at the start of a drag, if it was clearly bent then, and
 * otherwise the axis of its natural bend. Returned in the frame `axes`. */
static pt_vec3 choose_bend_axis(const extractor *job, int bone, pt_quat axes)
{
    const pt_bone *source = &job->skeleton->armature->bones[bone];
    if (job->request->home && (source->limb_part == PT_LIMB_ELBOW || source->limb_part == PT_LIMB_KNEE)) {
        const pt_transform *home = &job->request->home[bone];
        const pt_vec3 upper =
            pt_vec3_normalize(pt_quat_rotate(pt_quat_inverse(home->rotation), home->translation));
        const pt_vec3 lower =
            pt_vec3_normalize(pt_vec3_mul(home->scale, pt_quat_rotate(source->axes, pt_vec3_axis(1))));
        const pt_vec3 normal = pt_vec3_cross(upper, lower);
        if ((double)pt_vec3_length(normal) > pt_sin(PT_IK_NEARLY_STRAIGHT)) {
            return pt_quat_rotate(pt_quat_inverse(axes), pt_vec3_normalize(normal));
        }
    }
    return pt_quat_rotate(pt_quat_mul(pt_quat_inverse(axes), source->axes), pt_vec3_axis(0));
}

static void add_link(extractor *job, int bone, int parent)
{
    pt_ik_problem *problem = &job->chain->problem;
    const pt_bone *source = &job->skeleton->armature->bones[bone];
    const pt_joint_settings *settings = &job->rig.joints[bone];
    const pt_quat axes = settings->limits.limited ? settings->limits.axes : source->axes;
    const pt_affine *parent_space = pt_skeleton_parent_space(job->skeleton, bone);
    const pt_affine space = job->is_stretched ? pt_affine_mul(&job->unstretch, parent_space) : *parent_space;
    const pt_quat above = rotation_of(&space);
    job->is_rigid &= has_uniform_scale(&space);
    const int index = problem->link_count++;
    pt_ik_link *link = &problem->links[index];
    *link = (pt_ik_link){
        .bone = bone,
        .parent = parent,
        .axes = axes,
        .limits = settings->limits.limited ? &settings->limits : NULL,
        .mobility = sqrtf(1 - settings->stiffness),
        .is_mid_joint = source->limb_part == PT_LIMB_ELBOW || source->limb_part == PT_LIMB_KNEE,
        .bend_axis = choose_bend_axis(job, bone, axes),
        .head = position_to_problem(job, job->skeleton->world[bone].origin),
        .base_frame =
            pt_quat_mul(above, pt_quat_mul(pt_limits_centre(&settings->limits, source->rest.rotation), axes)),
        .frame = pt_quat_mul(above, pt_quat_mul(job->skeleton->locals[bone].rotation, axes)),
    };
    link->offset = link->head;
    link->rest = link->base_frame;
    if (parent != PT_IK_NO_LINK) {
        const pt_quat into_parent = pt_quat_inverse(problem->links[parent].frame);
        link->offset = pt_quat_rotate(into_parent, pt_vec3_sub(link->head, problem->links[parent].head));
        link->rest = pt_quat_normalize(pt_quat_mul(into_parent, link->base_frame));
    }
    pt_ik_joint *joint = &problem->joints[index];
    *joint = (pt_ik_joint){
        .rotation = pt_quat_normalize(pt_quat_mul(pt_quat_inverse(link->base_frame), link->frame))};
    job->chain->original[index] = *joint;
    pt_ik_clamp_joint(link, joint);
}

static void add_links(extractor *job)
{
    const pt_bone *bones = job->skeleton->armature->bones;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        const int above = bones[bone].parent == PT_NO_BONE ? PT_IK_NO_LINK : job->link_of[bones[bone].parent];
        if (!job->link_of[bone]) {
            job->link_of[bone] = above;
            continue;
        }
        if (job->chain->problem.link_count == 0) {
            choose_space(job, bone);
        }
        job->link_of[bone] = job->chain->problem.link_count;
        add_link(job, bone, above);
    }
}

static void add_effectors(extractor *job, const pt_ik_goal *goal)
{
    pt_ik_problem *problem = &job->chain->problem;
    const pt_affine *world = &job->skeleton->world[goal->joint];
    const int link = job->link_of[goal->joint];
    if (link == PT_IK_NO_LINK) {
        return;
    }
    const pt_quat into_link = pt_quat_inverse(problem->links[link].frame);
    if (goal->target.has_position) {
        const pt_vec3 lever = pt_vec3_sub(position_to_problem(job, world->origin), problem->links[link].head);
        problem->effectors[problem->effector_count++] = (pt_ik_effector){
            .link = link,
            .bone = goal->joint,
            .local_position = pt_quat_rotate(into_link, lever),
            .target_position = position_to_problem(job, goal->target.position),
        };
    }
    if (goal->target.has_rotation) {
        problem->effectors[problem->effector_count++] = (pt_ik_effector){
            .link = link,
            .bone = goal->joint,
            .is_rotation = true,
            .local_rotation = pt_quat_mul(into_link, pt_affine_decompose(world).rotation),
            .target_rotation = goal->target.rotation,
        };
        job->is_rigid &= !job->is_stretched;
    }
}

/* A bone's matrix in the frame of a link at or above it; in the problem's space for PT_IK_NO_LINK. */
static pt_affine bone_in_link(const extractor *job, int bone, int link)
{
    const pt_skeleton *skeleton = job->skeleton;
    if (link == PT_IK_NO_LINK) {
        const pt_affine *world = pt_skeleton_space(skeleton, bone);
        return (pt_affine){direction_to_problem(job, world->x),
                           direction_to_problem(job, world->y),
                           direction_to_problem(job, world->z),
                           {0, 0, 0}};
    }
    const pt_ik_link *own = &job->chain->problem.links[link];
    const pt_transform scale = {{0, 0, 0}, pt_quat_inverse(own->axes), skeleton->locals[own->bone].scale};
    const pt_affine into_link = pt_affine_from_transform(&scale);
    const pt_affine below = pt_armature_between(skeleton->armature, skeleton->locals, bone, own->bone);
    return pt_affine_mul(&into_link, &below);
}

static pt_affine affine_rest_of(const extractor *job, const pt_ik_link *link)
{
    const pt_bone *bone = &job->skeleton->armature->bones[link->bone];
    const pt_quat centre = pt_limits_centre(&job->rig.joints[link->bone].limits, bone->rest.rotation);
    const pt_affine local = pt_affine_from_transform(&(pt_transform){
        job->skeleton->locals[link->bone].translation, pt_quat_mul(centre, link->axes), {1, 1, 1}});
    const pt_affine above = bone_in_link(job, bone->parent, link->parent);
    pt_affine rest = pt_affine_mul(&above, &local);
    if (link->parent == PT_IK_NO_LINK) {
        rest.origin = link->head;
    }
    return rest;
}

static bool add_affine_tree(const extractor *job)
{
    pt_ik_problem *problem = &job->chain->problem;
    pt_ik_affine_tree *tree = pt_arena_allocate(problem->arena, 1, sizeof *tree);
    pt_ik_affine_link *links = pt_arena_allocate(problem->arena, problem->link_count, sizeof *links);
    pt_affine *effectors = pt_arena_allocate(problem->arena, problem->effector_count, sizeof *effectors);
    if (!tree || !links || !effectors) {
        return false;
    }
    *tree = (pt_ik_affine_tree){links, effectors, PT_AFFINE_IDENTITY};
    if (job->is_stretched) {
        pt_affine_invert(&job->unstretch, &tree->to_world);
    }
    for (int i = 0; i < problem->link_count; i++) {
        links[i].rest = affine_rest_of(job, &problem->links[i]);
    }
    for (int i = 0; i < problem->effector_count; i++) {
        effectors[i] = bone_in_link(job, problem->effectors[i].bone, problem->effectors[i].link);
    }
    problem->affine = tree;
    return true;
}

static bool allocate(pt_ik_chain *chain, int links, int effectors, pt_arena *arena)
{
    const int rows = 3 * effectors;
    pt_ik_problem *problem = &chain->problem;
    *problem = (pt_ik_problem){
        .links = pt_arena_allocate(arena, links, sizeof(pt_ik_link)),
        .joints = pt_arena_allocate(arena, links, sizeof(pt_ik_joint)),
        .effectors = pt_arena_allocate(arena, effectors, sizeof(pt_ik_effector)),
        .errors = pt_arena_allocate(arena, rows, sizeof(double)),
        .dofs = pt_arena_allocate(arena, 3 * links, sizeof(pt_ik_dof)),
        .jacobian = pt_arena_allocate_zeroed(arena, 3 * links, (size_t)rows * sizeof(double)),
        .descent = pt_arena_allocate(arena, 3 * links, sizeof(double)),
        .linearised_joints = pt_arena_allocate(arena, links, sizeof(pt_ik_joint)),
        .step = pt_arena_allocate(arena, 3 * links, sizeof(double)),
        .clamped = pt_arena_allocate(arena, 3 * links, sizeof(bool)),
        .work = pt_arena_allocate(arena, 3 * (rows + 1), (size_t)rows * sizeof(double)),
        .arena = arena,
    };
    chain->original = pt_arena_allocate(arena, links, sizeof(pt_ik_joint));
    return problem->links && problem->joints && problem->effectors && problem->errors && problem->dofs &&
           problem->jacobian && problem->descent && problem->linearised_joints && problem->step &&
           problem->clamped && problem->work && chain->original;
}

/* The longest chain, but no less than a quarter of the span between the goals. */
static float choose_unit(const pt_skeleton *skeleton, const pt_ik_goal *goals, int goal_count)
{
    float unit = 0;
    for (int i = 0; i < goal_count; i++) {
        const float span =
            pt_vec3_distance(skeleton->world[goals[i].joint].origin, skeleton->world[goals[0].joint].origin);
        unit = pt_maxf(pt_maxf(pt_chain_length(skeleton, goals[i].joint, goals[i].chain), span / 4), unit);
    }
    return unit > 1e-30F ? unit : 1;
}

bool pt_ik_chain_extract(pt_ik_chain *chain, const pt_skeleton *skeleton, pt_ik_rig rig,
                         const pt_ik_request *request, pt_arena *arena)
{
    extractor job = {
        .chain = chain,
        .skeleton = skeleton,
        .rig = rig,
        .request = request,
        .link_of = pt_arena_allocate_zeroed(arena, pt_count(rig.joints), sizeof(int)),
        .unit = choose_unit(skeleton, request->goals, request->goal_count),
        .is_rigid = true,
    };
    if (!job.link_of || !allocate(chain, mark_rotating_joints(&job), 2 * request->goal_count, arena)) {
        return false;
    }
    add_links(&job);
    for (int i = 0; i < request->goal_count; i++) {
        add_effectors(&job, &request->goals[i]);
    }
    if (!job.is_rigid && !add_affine_tree(&job)) {
        return false;
    }
    chain->problem.row_count = 3 * chain->problem.effector_count;
    pt_ik_forward_kinematics(&chain->problem);
    return true;
}

/* Whether two rotations differ by more than the rounding errors of the extraction. */
static bool differs(pt_quat a, pt_quat b)
{
    const pt_quat change = pt_quat_mul(pt_quat_inverse(a), b);
    return change.x * change.x + change.y * change.y + change.z * change.z > 1e-12F;
}

void pt_ik_chain_apply(const pt_ik_chain *chain, pt_skeleton *skeleton)
{
    for (int i = 0; i < chain->problem.link_count; i++) {
        const pt_ik_link *link = &chain->problem.links[i];
        const pt_quat rotation = chain->problem.joints[i].rotation;
        if (!differs(chain->original[i].rotation, rotation)) {
            continue;
        }
        const pt_quat rest = skeleton->armature->bones[link->bone].rest.rotation;
        const pt_quat centre = link->limits ? pt_limits_centre(link->limits, rest) : rest;
        const pt_quat frame = pt_quat_mul(pt_quat_mul(centre, link->axes), rotation);
        skeleton->locals[link->bone].rotation =
            pt_quat_normalize(pt_quat_mul(frame, pt_quat_inverse(link->axes)));
    }
}
