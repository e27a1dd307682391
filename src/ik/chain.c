/* From a skeleton to a model of rigid links, and back. Whatever lies between two turning joints, be it frozen
 * joints, plain nodes, scale or a mirror, becomes a fixed offset and rotation. */
#include "ik/degrees_of_freedom.h"

/* A target is brought within this many chain lengths, where floats still tell one pose from the next. */
static const float FARTHEST = 16;

typedef struct cutter {
    pt_ik_chain *cut;
    const pt_skeleton *skeleton;
    const pt_channel *pose;
    int *link_of; /* for each bone: at first whether it turns, then the nearest link at or above it */
    pt_vec3 origin;
    bool stretched;
    pt_affine unstretch; /* undoes an uneven scale above the chains, under which no turn would be rigid */
} cutter;

/* A mirror is taken as a negative scale on all three axes, because that commutes with rotations. */
static pt_quat rotation_of(const pt_affine *space)
{
    const pt_transform parts = pt_affine_decompose(space);
    return parts.scale.x < 0 ? pt_quat_mul(parts.rotation, (pt_quat){1, 0, 0, 0}) : parts.rotation;
}

static bool is_even(const pt_affine *space)
{
    const float square = pt_vec3_dot(space->x, space->x);
    const float unequal =
        fabsf(pt_vec3_dot(space->y, space->y) - square) + fabsf(pt_vec3_dot(space->z, space->z) - square);
    const float skew = fabsf(pt_vec3_dot(space->x, space->y)) + fabsf(pt_vec3_dot(space->y, space->z)) +
                       fabsf(pt_vec3_dot(space->z, space->x));
    return unequal + skew <= 1e-4F * square;
}

static void choose_space(cutter *job, int first_bone)
{
    const pt_affine *space = pt_skeleton_parent_space(job->skeleton, first_bone);
    pt_affine inverse;
    job->origin = job->skeleton->world[first_bone].origin;
    job->stretched = !is_even(space) && pt_affine_invert(space, &inverse);
    if (job->stretched) {
        const float size = pt_vec3_length(space->y) * (pt_affine_is_mirrored(space) ? -1.0F : 1.0F);
        const pt_affine even =
            pt_affine_from_transform(&(pt_transform){{0, 0, 0}, rotation_of(space), {size, size, size}});
        job->unstretch = pt_affine_mul(&even, &inverse);
    }
}

static pt_vec3 to_model(const cutter *job, pt_vec3 position)
{
    pt_vec3 offset = pt_vec3_sub(position, job->origin);
    if (pt_vec3_length(offset) > FARTHEST * job->cut->unit) {
        offset = pt_vec3_scale(pt_vec3_normalize(offset), FARTHEST * job->cut->unit);
    }
    offset = job->stretched ? pt_affine_direction(&job->unstretch, offset) : offset;
    return pt_vec3_scale(offset, 1 / job->cut->unit);
}

/* For the joint that is `step` joints above the goal's. */
static bool takes_part(const cutter *job, const pt_ik_goal *goal, int joint, int step)
{
    const bool is_segment = job->skeleton->armature->bones[joint].limb_part == PT_LIMB_SEGMENT;
    const bool stays_straight = is_segment && step < goal->chain && !goal->bends_segments;
    return pt_channel_can_rotate(&job->pose[joint]) &&
           (step == 0 ? goal->target.has_rotation : !stays_straight);
}

/* Returns the number of links. */
static int mark_turning(const cutter *job, const pt_ik_goal *goals, int goal_count)
{
    int count = 0;
    for (int i = 0; i < goal_count; i++) {
        int joint = goals[i].joint;
        for (int step = 0; step <= goals[i].chain && joint != PT_NO_BONE; step++) {
            if (takes_part(job, &goals[i], joint, step) && !job->link_of[joint]) {
                job->link_of[joint] = 1;
                count++;
            }
            joint = job->skeleton->armature->bones[joint].parent_joint;
        }
    }
    return count;
}

static pt_quat parent_rotation(const cutter *job, int bone)
{
    const pt_affine *space = pt_skeleton_parent_space(job->skeleton, bone);
    job->cut->rigid &= is_even(space);
    if (!job->stretched) {
        return rotation_of(space);
    }
    const pt_affine even = pt_affine_mul(&job->unstretch, space);
    return rotation_of(&even);
}

static void add_link(const cutter *job, int bone, int parent)
{
    pt_ik_problem *model = &job->cut->model;
    const pt_bone *source = &job->skeleton->armature->bones[bone];
    const pt_channel *channel = &job->pose[bone];
    const pt_quat axes = channel->limits.limited ? channel->limits.axes : source->axes;
    const pt_quat above = parent_rotation(job, bone);
    const int index = model->link_count++;
    pt_ik_link *link = &model->links[index];
    *link = (pt_ik_link){
        .bone = bone,
        .parent = parent,
        .axes = axes,
        .limits = channel->limits.limited ? &channel->limits : NULL,
        .ease = sqrtf(1 - channel->stiffness),
        .folds = source->limb_part == PT_LIMB_ELBOW || source->limb_part == PT_LIMB_KNEE,
        .fold_axis = pt_quat_rotate(pt_quat_mul(pt_quat_inverse(axes), source->axes), pt_vec3_axis(0)),
        .head = to_model(job, job->skeleton->world[bone].origin),
        .socket =
            pt_quat_mul(above, pt_quat_mul(pt_limits_centre(&channel->limits, source->rest.rotation), axes)),
        .frame = pt_quat_mul(above, pt_quat_mul(job->skeleton->locals[bone].rotation, axes)),
    };
    link->offset = link->head;
    link->rest = link->socket;
    if (parent != PT_IK_NO_LINK) {
        const pt_quat into_parent = pt_quat_inverse(model->links[parent].frame);
        link->offset = pt_quat_rotate(into_parent, pt_vec3_sub(link->head, model->links[parent].head));
        link->rest = pt_quat_normalize(pt_quat_mul(into_parent, link->socket));
    }
    pt_ik_joint *joint = &model->joints[index];
    *joint =
        (pt_ik_joint){.turn = pt_quat_normalize(pt_quat_mul(pt_quat_inverse(link->socket), link->frame))};
    job->cut->original[index] = *joint;
    pt_ik_clamp_joint(link, joint);
}

static void add_links(cutter *job)
{
    const pt_bone *bones = job->skeleton->armature->bones;
    for (int bone = 0; bone < pt_count(bones); bone++) {
        const int above = bones[bone].parent == PT_NO_BONE ? PT_IK_NO_LINK : job->link_of[bones[bone].parent];
        if (!job->link_of[bone]) {
            job->link_of[bone] = above;
            continue;
        }
        if (job->cut->model.link_count == 0) {
            choose_space(job, bone);
        }
        job->link_of[bone] = job->cut->model.link_count;
        add_link(job, bone, above);
    }
}

static void add_terms(const cutter *job, const pt_ik_goal *goal)
{
    pt_ik_problem *model = &job->cut->model;
    const pt_affine *world = &job->skeleton->world[goal->joint];
    const int link = job->link_of[goal->joint];
    if (link == PT_IK_NO_LINK) {
        return;
    }
    const pt_quat into_link = pt_quat_inverse(model->links[link].frame);
    if (goal->target.has_position) {
        model->terms[model->term_count++] = (pt_ik_effector){
            .link = link,
            .point =
                pt_quat_rotate(into_link, pt_vec3_sub(to_model(job, world->origin), model->links[link].head)),
            .wanted_position = to_model(job, goal->target.position),
        };
    }
    if (goal->target.has_rotation) {
        model->terms[model->term_count++] = (pt_ik_effector){
            .link = link,
            .is_rotation = true,
            .frame = pt_quat_mul(into_link, pt_affine_decompose(world).rotation),
            .wanted_rotation = goal->target.rotation,
        };
    }
}

static bool take_memory(pt_ik_chain *cut, int links, int terms, pt_arena *arena)
{
    const int rows = 3 * terms;
    pt_ik_problem *model = &cut->model;
    *model = (pt_ik_problem){
        .links = pt_arena_allocate(arena, links, sizeof(pt_ik_link)),
        .joints = pt_arena_allocate(arena, links, sizeof(pt_ik_joint)),
        .terms = pt_arena_allocate(arena, terms, sizeof(pt_ik_effector)),
        .errors = pt_arena_allocate(arena, rows, sizeof(double)),
        .freedoms = pt_arena_allocate(arena, 3 * links, sizeof(pt_ik_dof)),
        .jacobian = pt_arena_allocate_zeroed(arena, 3 * links, (size_t)rows * sizeof(double)),
        .descent = pt_arena_allocate(arena, 3 * links, sizeof(double)),
        .anchor = pt_arena_allocate(arena, links, sizeof(pt_ik_joint)),
        .step = pt_arena_allocate(arena, 3 * links, sizeof(double)),
        .held = pt_arena_allocate(arena, 3 * links, sizeof(bool)),
        .work = pt_arena_allocate(arena, 3 * (rows + 1), (size_t)rows * sizeof(double)),
        .arena = arena,
    };
    cut->original = pt_arena_allocate(arena, links, sizeof(pt_ik_joint));
    return model->links && model->joints && model->terms && model->errors && model->freedoms &&
           model->jacobian && model->descent && model->anchor && model->step && model->held && model->work &&
           cut->original;
}

/* The longest chain, but no less than a share of the span between the goals. */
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

bool pt_ik_chain_extract(pt_ik_chain *cut, const pt_skeleton *skeleton, const pt_channel *pose,
                         const pt_ik_goal *goals, int goal_count, pt_arena *arena)
{
    cutter job = {cut, skeleton, pose,
                  .link_of = pt_arena_allocate_zeroed(arena, pt_count(pose), sizeof(int))};
    if (!job.link_of || !take_memory(cut, mark_turning(&job, goals, goal_count), 2 * goal_count, arena)) {
        return false;
    }
    cut->unit = choose_unit(skeleton, goals, goal_count);
    cut->rigid = true;
    add_links(&job);
    for (int i = 0; i < goal_count; i++) {
        add_terms(&job, &goals[i]);
    }
    cut->model.row_count = 3 * cut->model.term_count;
    pt_ik_forward_kinematics(&cut->model);
    return true;
}

/* By more than the rounding on the way into the model. */
static bool differs(pt_quat a, pt_quat b)
{
    const pt_quat change = pt_quat_mul(pt_quat_inverse(a), b);
    return change.x * change.x + change.y * change.y + change.z * change.z > 1e-12F;
}

void pt_ik_chain_apply(const pt_ik_chain *cut, float share, pt_skeleton *skeleton)
{
    for (int i = 0; i < cut->model.link_count; i++) {
        const pt_ik_link *link = &cut->model.links[i];
        const pt_quat turn = cut->model.joints[i].turn;
        if (!differs(cut->original[i].turn, turn)) {
            continue;
        }
        const pt_quat rest = skeleton->armature->bones[link->bone].rest.rotation;
        const pt_quat centre = link->limits ? pt_limits_centre(link->limits, rest) : rest;
        const pt_quat turned = pt_quat_mul(pt_quat_mul(centre, link->axes), turn);
        const pt_quat solved = pt_quat_normalize(pt_quat_mul(turned, pt_quat_inverse(link->axes)));
        pt_quat *local = &skeleton->locals[link->bone].rotation;
        *local = share < 1 && !link->limits ? pt_quat_slerp(*local, solved, share) : solved;
    }
}
