/* The body grows from its pelvis as in Prim's algorithm: the next part to be attached is the nearest to a
 * bone that its name allows. */
#include "humanoid/detached_parts.h"

#include "humanoid/detached_part_search.h"

enum { MIN_LIMB_NAMES = 4 };

/* Whether the joint is a hand, a foot or a lower limb that is parented straight to the trunk, as an IK target
 * may be. */
static bool skips_its_limb(const pt_part_search *job, int joint)
{
    const uint64_t ends = PT_BODY_BIT(LOWER_ARM) | PT_BODY_BIT(WRIST) | PT_BODY_BIT(HAND) |
                          PT_BODY_BIT(LOWER_LEG) | PT_BODY_BIT(FOOT);
    const int parent = job->body.joints[joint].above;
    return (pt_part_search_bit(job, joint) & ends) && pt_part_search_side(job, joint) != 0 &&
           pt_part_search_side(job, parent) == 0 &&
           (pt_part_search_bit(job, parent) & (PT_TRUNK_PARTS | PT_BODY_BIT(NONE))) &&
           job->mapper->joints[parent].child_count > 1;
}

/* Whether only controls connect the joint to an ancestor, and that ancestor is not a named part of the
 * body. */
static bool hangs_by_a_control(const pt_part_search *job, int joint)
{
    const int above = job->body.joints[joint].above;
    const int parent = pt_bone_mapper_parent(job->mapper, joint);
    return parent != above && job->mapper->joints[parent].name_info.is_control &&
           pt_part_search_side(job, above) == 0 &&
           (pt_part_search_bit(job, above) & (PT_BODY_BIT(NONE) | PT_BODY_BIT(ROOT)));
}

static void find_parts(const pt_part_search *job)
{
    for (int joint = 0; joint < job->count; joint++) {
        const pt_body_joint *own = &job->body.joints[joint];
        pt_part_joint *result = &job->joints[joint];
        *result = (pt_part_joint){.part_root = PT_NO_BONE, .parent = PT_NO_BONE, .cost = INFINITY};
        if (own->in_body) {
            result->is_detached =
                own->above == PT_NO_BONE || skips_its_limb(job, joint) || hangs_by_a_control(job, joint);
            result->part_root = result->is_detached ? joint : job->joints[own->above].part_root;
            result->part_bits = pt_part_search_bit(job, joint);
        }
        result->rigify_parent = result->is_detached && job->body.has_deform_names
                                    ? pt_body_joints_rigify_parent(&job->body, joint)
                                    : PT_NO_BONE;
    }
    for (int joint = job->count - 1; joint >= 0; joint--) {
        if (job->body.joints[joint].in_body && !job->joints[joint].is_detached) {
            job->joints[job->body.joints[joint].above].part_bits |= job->joints[joint].part_bits;
        }
    }
}

/* Whether the part is another character, or clothes with a skeleton of their own. */
static bool is_whole_body(const pt_part_search *job, int part_root)
{
    const uint64_t part_bits = job->joints[part_root].part_bits;
    return (part_bits & PT_LEG_PARTS) && (part_bits & PT_ARM_PARTS);
}

static bool is_waiting(const pt_part_search *job, int joint)
{
    return job->joints[joint].is_detached && !job->joints[joint].is_joined;
}

/* Adds a part to the body, and offers its joints as parents to the waiting parts. */
static void join(const pt_part_search *job, int part_root)
{
    job->joints[part_root].is_joined = true;
    for (int parent = part_root; parent < job->count; parent++) {
        if (job->joints[parent].part_root != part_root || !job->body.joints[parent].can_parent) {
            continue;
        }
        for (int other = 0; other < job->count; other++) {
            if (!is_waiting(job, other) || is_whole_body(job, other)) {
                continue;
            }
            const float cost = pt_part_search_cost(job, other, parent);
            if (cost < job->joints[other].cost) {
                job->joints[other].cost = cost;
                job->joints[other].parent = parent;
            }
        }
    }
}

static bool would_loop(const pt_part_search *job, int part_root, int parent)
{
    while (parent != PT_NO_BONE && parent != part_root) {
        parent = job->parents[parent];
    }
    return parent == part_root;
}

/* PT_NO_BONE if no waiting part has a possible parent. */
static int cheapest_part(const pt_part_search *job)
{
    int best = PT_NO_BONE;
    for (int part_root = 0; part_root < job->count; part_root++) {
        if (is_waiting(job, part_root) && job->joints[part_root].parent != PT_NO_BONE &&
            (best == PT_NO_BONE || job->joints[part_root].cost < job->joints[best].cost)) {
            best = part_root;
        }
    }
    return best;
}

static void grow_body(const pt_part_search *job)
{
    join(job, job->pelvis);
    for (int part_root = cheapest_part(job); part_root != PT_NO_BONE; part_root = cheapest_part(job)) {
        const int parent = job->joints[part_root].parent;
        if (parent != job->body.joints[part_root].above && !would_loop(job, part_root, parent)) {
            job->parents[part_root] = parent;
        }
        join(job, part_root);
    }
}

/* The centre of the joints that are named as thighs, or else the point on the floor below the joint. */
static pt_vec3 find_hip_centre(const pt_part_search *job, int joint)
{
    pt_vec3 sum = {0, 0, 0};
    int thighs = 0;
    for (int other = 0; other < job->count; other++) {
        if (job->joints[other].is_detached && pt_part_search_bit(job, other) == PT_BODY_BIT(UPPER_LEG)) {
            sum = pt_vec3_add(sum, job->mapper->joints[other].head);
            thighs++;
        }
    }
    const pt_vec3 head = job->mapper->joints[joint].head;
    return thighs > 0 ? pt_vec3_scale(sum, 1 / (float)thighs) : (pt_vec3){head.x, job->body.floor, head.z};
}

static bool branches(const pt_part_search *job, int part_root)
{
    for (int joint = part_root; joint < job->count; joint++) {
        if (job->joints[joint].part_root == part_root && job->mapper->armature->bones[joint].is_fork) {
            return true;
        }
    }
    return false;
}

/* The part that has the legs scores best, then a part named as the hips, then the spine, then any part that
 * branches. Nearness to the hip centre breaks ties. 0 for a part that cannot be the pelvis. */
static float score_as_pelvis(const pt_part_search *job, int part_root)
{
    const uint64_t bit = pt_part_search_bit(job, part_root);
    if (pt_part_search_side(job, part_root) != 0 || !job->body.joints[part_root].can_parent ||
        (!(bit & (PT_TRUNK_PARTS | PT_BODY_BIT(NONE))) && !is_whole_body(job, part_root))) {
        return 0;
    }
    const bool ranks[] = {branches(job, part_root), (bit & PT_TRUNK_PARTS) != 0, bit == PT_BODY_BIT(HIP),
                          (job->joints[part_root].part_bits & PT_LEG_PARTS) != 0};
    int rank = 0;
    for (int i = 0; i < PT_COUNT_OF(ranks); i++) {
        rank = ranks[i] ? i + 1 : rank;
    }
    const pt_vec3 inside =
        pt_vec3_lerp(job->mapper->joints[part_root].head, job->joints[part_root].tail, 0.25F);
    const float distance = pt_vec3_distance(inside, find_hip_centre(job, part_root));
    return rank == 0 ? 0 : (float)rank + job->body.size / (job->body.size + distance);
}

/* The best pelvis among the armatures that have not been searched; PT_NO_BONE if there is none. */
static int find_pelvis(const pt_part_search *job, const bool *is_searched)
{
    int best = PT_NO_BONE;
    float most = 0;
    for (int part_root = 0; part_root < job->count; part_root++) {
        if (is_waiting(job, part_root) && !is_searched[job->body.joints[part_root].armature_node + 1]) {
            const float score = score_as_pelvis(job, part_root);
            best = score > most ? part_root : best;
            most = pt_maxf(score, most);
        }
    }
    return best;
}

static bool join_parts(pt_part_search *job, pt_arena *arena)
{
    const pt_transform upright = pt_armature_upright(job->mapper->armature);
    bool *is_searched = pt_arena_allocate_zeroed(arena, job->count + 1, sizeof *is_searched);
    pt_skeleton rest;
    if (!is_searched || !pt_skeleton_init(&rest, job->mapper->armature, &upright, arena)) {
        return false;
    }
    pt_skeleton_update(&rest);
    for (int joint = 0; joint < job->count; joint++) {
        if (job->body.joints[joint].in_body) {
            job->joints[joint].tail = pt_part_search_tail(job, &rest, joint);
        }
    }
    while ((job->pelvis = find_pelvis(job, is_searched)) != PT_NO_BONE) {
        is_searched[job->body.joints[job->pelvis].armature_node + 1] = true;
        grow_body(job);
    }
    return true;
}

bool pt_detached_parts_find(pt_part_attachments *attachments, const pt_armature *armature, pt_arena *arena)
{
    pt_part_search job = {.count = pt_count(armature->bones)};
    *attachments = (pt_part_attachments){.parents = pt_arena_allocate(arena, job.count, sizeof(int))};
    for (int bone = 0; attachments->parents && bone < job.count; bone++) {
        attachments->parents[bone] = armature->bones[bone].parent;
    }
    job.parents = attachments->parents;
    job.mapper = &job.body.mapper;
    job.joints = pt_arena_allocate(arena, job.count, sizeof *job.joints);
    if (!attachments->parents || !job.joints || !pt_body_joints_find(&job.body, armature, arena)) {
        return false;
    }
    find_parts(&job);
    int parts = 0;
    int limb_names = 0;
    for (int joint = 0; joint < job.count; joint++) {
        parts += job.joints[joint].is_detached;
        limb_names += job.body.joints[joint].in_body &&
                      (pt_part_search_bit(&job, joint) & (PT_ARM_PARTS | PT_LEG_PARTS | PT_BODY_BIT(FOOT)));
    }
    attachments->is_named = limb_names >= MIN_LIMB_NAMES || job.body.has_deform_names;
    return parts < 2 || !(job.body.size > 0) || join_parts(&job, arena);
}
