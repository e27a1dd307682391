/* A limb is two long bones in a row, with no fork between them and little beyond their end. */
#include <stdlib.h>

#include "base/box.h"
#include "rig/limb.h"

/* The subtree below a joint. Lengths are in world units, and count only bones that move vertices. */
typedef struct branch_info {
    float length;   /* from the parent joint */
    float reach;    /* of the longest branch below */
    int main_child; /* that starts the longest branch, plus one */
    int child_count;
    bool has_limb_below;
} branch_info;

typedef struct candidate {
    int end;
    float score;
} candidate;

typedef struct limb_search {
    pt_bone *bones;
    int root;
    const pt_affine *world;
    branch_info *branches;
    pt_box bounds;
} limb_search;

static void add_branch(branch_info *parent, const branch_info *child, int child_index)
{
    parent->child_count++;
    if (!parent->main_child || child->length + child->reach > parent->reach) {
        parent->main_child = child_index + 1;
        parent->reach = child->length + child->reach;
    }
}

static void measure_branches(limb_search *job)
{
    pt_bone *bones = job->bones;
    for (int bone = pt_count(bones) - 1; bone >= 0; bone--) {
        const int parent = bones[bone].parent_joint;
        if (!bones[bone].is_joint || parent == PT_NO_BONE) {
            continue;
        }
        job->branches[bone].length = pt_vec3_distance(job->world[bone].origin, job->world[parent].origin);
        if (bones[bone].deforms) {
            add_branch(&job->branches[parent], &job->branches[bone], bone);
            pt_box_include(&job->bounds, job->world[bone].origin);
        }
    }
}

/* A lone bone, such as a twist helper, makes no fork. */
static void find_forks(const limb_search *job)
{
    for (int bone = 0; bone < pt_count(job->bones); bone++) {
        const int parent = job->bones[bone].parent_joint;
        const branch_info *own = &job->branches[bone];
        if (parent != PT_NO_BONE && own->main_child && job->branches[parent].main_child != bone + 1) {
            job->bones[parent].is_fork |= own->length + own->reach >= 0.4F * job->branches[parent].reach;
        }
    }
}

static bool is_below_root(const limb_search *job, int joint)
{
    return joint != PT_NO_BONE && joint != job->root && job->bones[joint].deforms &&
           job->bones[joint].parent_joint != PT_NO_BONE;
}

/* Whether a limb that has this joint can go on up to its parent. */
static bool continues_to_parent(const limb_search *job, int joint)
{
    const int parent = job->bones[joint].parent_joint;
    return is_below_root(job, parent) && !job->bones[parent].is_fork &&
           job->branches[parent].main_child == joint + 1;
}

/* 0 if the joint cannot end a limb. The middle may fork, as a forearm does that has fingers and no hand. */
static float score_as_end(const limb_search *job, int end)
{
    const int middle = job->bones[end].parent_joint;
    if (!job->bones[end].is_joint || job->bones[end].use == PT_USE_CONTROL || !is_below_root(job, middle) ||
        !continues_to_parent(job, middle)) {
        return 0;
    }
    const int main_child = job->branches[middle].main_child;
    const float upper = job->branches[middle].length;
    const float lower = job->branches[end].length;
    const bool fits =
        (!main_child || main_child == end + 1) && job->branches[end].reach <= 0.75F * (upper + lower);
    return fits ? pt_minf(upper, lower) : 0;
}

static int compare_candidates(const void *first, const void *second)
{
    const candidate *a = first;
    const candidate *b = second;
    return a->score != b->score ? (a->score < b->score) - (a->score > b->score) : a->end - b->end;
}

static bool overlaps_a_limb(const limb_search *job, int end)
{
    for (int joint = end; joint != PT_NO_BONE; joint = job->bones[joint].parent_joint) {
        if (job->bones[joint].limb_part != PT_LIMB_NONE) {
            return true;
        }
    }
    return job->branches[end].has_limb_below;
}

static bool is_low(const limb_search *job, int joint)
{
    return job->world[joint].origin.y - job->bounds.low.y <= 0.2F * (job->bounds.high.y - job->bounds.low.y);
}

/* A leg that stands on its toes goes on down through long bones to the ground. */
static int follow_down(const limb_search *job, const candidate *found)
{
    int joint = found->end;
    while (!is_low(job, joint) && !job->bones[job->bones[joint].parent_joint].is_fork) {
        const int child = job->branches[joint].main_child - 1;
        if (child < 0 || job->bones[joint].is_fork || job->branches[child].length < 0.5F * found->score) {
            return found->end;
        }
        joint = child;
    }
    return joint;
}

/* The limb goes on upward through long bones, as in an insect's leg, and stops short of a collarbone. */
static void mark_limb(const limb_search *job, const candidate *found)
{
    pt_bone *bones = job->bones;
    const int end = follow_down(job, found);
    const bool low = is_low(job, end);
    bones[end].limb_part = low ? PT_LIMB_FOOT : PT_LIMB_HAND;
    int joint = bones[end].parent_joint;
    do {
        bones[joint].limb_part = low ? PT_LIMB_KNEE : PT_LIMB_ELBOW;
        joint = bones[joint].parent_joint;
    } while (joint >= bones[found->end].parent_joint ||
             (continues_to_parent(job, joint) && job->branches[joint].length >= 0.9F * found->score));
    bones[joint].limb_part = PT_LIMB_TOP;
    for (joint = end; joint != PT_NO_BONE; joint = bones[joint].parent_joint) {
        job->branches[joint].has_limb_below = true;
    }
}

static void mark_limbs(const limb_search *job, candidate *candidates)
{
    int count = 0;
    for (int bone = 0; bone < pt_count(job->bones); bone++) {
        candidates[count] = (candidate){bone, score_as_end(job, bone)};
        count += candidates[count].score > 0;
    }
    qsort(candidates, (size_t)count, sizeof *candidates, compare_candidates);

    /* A candidate that is far shorter than the best limb is an ear, a lock of hair or a neck. */
    for (int i = 0; i < count && candidates[i].score >= 0.35F * candidates[0].score; i++) {
        if (!overlaps_a_limb(job, candidates[i].end)) {
            mark_limb(job, &candidates[i]);
        }
    }
}

/* The world direction in which the bone's tip moves when it bends. A joint that is clearly bent at rest bends
 * further, and a straight leg that sticks out sideways bends down. */
static pt_vec3 natural_swing(const pt_bone *bones, const pt_affine *world, int joint, pt_vec3 along)
{
    const pt_bone *bone = &bones[joint];
    if (bone->limb_part == PT_LIMB_KNEE || bone->limb_part == PT_LIMB_ELBOW) {
        const pt_vec3 upper = pt_vec3_sub(world[joint].origin, world[bone->parent_joint].origin);
        const pt_vec3 bend_direction = pt_vec3_scale(pt_vec3_reject(pt_vec3_normalize(upper), along), -1);
        if (pt_vec3_length(bend_direction) > (bone->limb_part == PT_LIMB_KNEE ? 0.1F : 0.25F)) {
            return bend_direction;
        }
    }
    if (fabsf(along.z) > 0.9F || (bone->limb_part == PT_LIMB_KNEE && fabsf(along.y) < 0.5F)) {
        return (pt_vec3){0, -1, 0};
    }
    return (pt_vec3){0, 0, bone->limb_part == PT_LIMB_KNEE ? -1.0F : 1.0F};
}

pt_quat pt_limb_joint_axes(const pt_bone *bones, const pt_affine *world, int joint, pt_vec3 along)
{
    along = pt_vec3_normalize(along);
    pt_affine inverse;
    if (!pt_affine_invert(&world[joint], &inverse) || pt_vec3_length(along) == 0) {
        return PT_QUAT_IDENTITY;
    }
    const pt_vec3 y = pt_vec3_normalize(pt_affine_direction(&inverse, along));
    const pt_vec3 swing = pt_affine_direction(&inverse, natural_swing(bones, world, joint, along));
    const pt_vec3 z = pt_vec3_normalize(pt_vec3_reject(swing, y));
    return pt_quat_from_axes(pt_vec3_cross(y, z), y, z);
}

static pt_quat find_axes(const limb_search *job, int joint)
{
    const pt_affine *world = &job->world[joint];
    const int child = job->branches[joint].main_child - 1;
    pt_vec3 along = pt_affine_direction(world, job->bones[joint].tail);
    if (child >= 0 && !job->bones[joint].is_fork && job->branches[child].length > 0) {
        along = pt_vec3_sub(job->world[child].origin, world->origin);
    }
    return pt_limb_joint_axes(job->bones, job->world, joint, along);
}

/* A root that does not fork is a marker, with the real hips and perhaps some leaf joints below it. */
static bool is_floating(const limb_search *job, int joint)
{
    const pt_bone *bone = &job->bones[joint];
    const bool under_marker = job->root != PT_NO_BONE && bone->is_joint && bone->parent_joint == job->root &&
                              !job->bones[job->root].is_fork;
    const bool is_main = under_marker && job->branches[job->root].main_child == joint + 1;
    return is_main ? job->branches[joint].child_count >= 3 : under_marker && bone->is_tip;
}

bool pt_limbs_infer(pt_bone *bones, int root, const pt_affine *world, const bool *keeps_axes,
                    pt_arena *scratch)
{
    limb_search job = {bones, root, world,
                       pt_arena_allocate_zeroed(scratch, pt_count(bones), sizeof(branch_info)), PT_BOX_EMPTY};
    candidate *candidates = pt_arena_allocate(scratch, pt_count(bones), sizeof *candidates);
    if (!job.branches || !candidates) {
        return false;
    }
    for (int bone = 0; bone < pt_count(bones); bone++) {
        bones[bone].is_fork = false;
        bones[bone].limb_part = PT_LIMB_NONE;
    }
    measure_branches(&job);
    find_forks(&job);
    mark_limbs(&job, candidates);
    for (int bone = 0; bone < pt_count(bones); bone++) {
        bones[bone].is_tip = !job.branches[bone].main_child;
        if (is_floating(&job, bone) || bones[bone].use == PT_USE_CONTROL) {
            bones[bone].limb_part = PT_LIMB_FLOATING;
        }
        if (!keeps_axes || !keeps_axes[bone]) {
            bones[bone].axes = bones[bone].is_joint ? find_axes(&job, bone) : PT_QUAT_IDENTITY;
        }
    }
    return true;
}
