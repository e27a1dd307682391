/* The body grows from its pelvis as in Prim's algorithm: the loose part that lies nearest to a bone which its
 * name allows is joined next. */
#include "humanoid/detached_parts.h"

#include "humanoid/detached_part_search.h"

enum { FEWEST_LIMB_NAMES = 4 };

/* A hand, a foot or the like that hangs straight from the trunk, as an IK target may. */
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

/* Only a control rig joins it to what is above, and that is no named part of the body. */
static bool hangs_by_a_control(const pt_part_search *job, int joint)
{
    const int above = job->body.joints[joint].above;
    const int parent = pt_bone_mapper_parent(job->mapper, joint);
    return parent != above && job->mapper->joints[parent].meaning.is_control &&
           pt_part_search_side(job, above) == 0 &&
           (pt_part_search_bit(job, above) & (PT_BODY_BIT(NONE) | PT_BODY_BIT(ROOT)));
}

static void find_parts(const pt_part_search *job)
{
    for (int joint = 0; joint < job->count; joint++) {
        const pt_body_joint *own = &job->body.joints[joint];
        pt_part_joint *made = &job->links[joint];
        *made = (pt_part_joint){.part = PT_NO_BONE, .holder = PT_NO_BONE, .cost = INFINITY};
        if (own->in_body) {
            made->is_loose =
                own->above == PT_NO_BONE || skips_its_limb(job, joint) || hangs_by_a_control(job, joint);
            made->part = made->is_loose ? joint : job->links[own->above].part;
            made->terms = pt_part_search_bit(job, joint);
        }
        made->rigify_parent = made->is_loose && job->body.has_deform_names
                                  ? pt_body_joints_rigify_parent(&job->body, joint)
                                  : PT_NO_BONE;
    }
    for (int joint = job->count - 1; joint >= 0; joint--) {
        if (job->body.joints[joint].in_body && !job->links[joint].is_loose) {
            job->links[job->body.joints[joint].above].terms |= job->links[joint].terms;
        }
    }
}

/* Another character, or clothes with a skeleton of their own. */
static bool is_whole_body(const pt_part_search *job, int part)
{
    const uint64_t terms = job->links[part].terms;
    return (terms & PT_LEG_PARTS) && (terms & PT_ARM_PARTS);
}

static bool is_waiting(const pt_part_search *job, int joint)
{
    return job->links[joint].is_loose && !job->links[joint].is_joined;
}

/* Takes a part into the body, and offers its joints to those that wait. */
static void join(const pt_part_search *job, int part)
{
    job->links[part].is_joined = true;
    for (int holder = part; holder < job->count; holder++) {
        if (job->links[holder].part != part || !job->body.joints[holder].can_hold) {
            continue;
        }
        for (int other = 0; other < job->count; other++) {
            if (!is_waiting(job, other) || is_whole_body(job, other)) {
                continue;
            }
            const float cost = pt_part_search_cost(job, other, holder);
            if (cost < job->links[other].cost) {
                job->links[other].cost = cost;
                job->links[other].holder = holder;
            }
        }
    }
}

static bool would_loop(const pt_part_search *job, int part, int holder)
{
    while (holder != PT_NO_BONE && holder != part) {
        holder = job->joining->parents[holder];
    }
    return holder == part;
}

/* PT_NO_BONE if no part that waits has a holder. */
static int cheapest_part(const pt_part_search *job)
{
    int best = PT_NO_BONE;
    for (int part = 0; part < job->count; part++) {
        if (is_waiting(job, part) && job->links[part].holder != PT_NO_BONE &&
            (best == PT_NO_BONE || job->links[part].cost < job->links[best].cost)) {
            best = part;
        }
    }
    return best;
}

static void grow_body(const pt_part_search *job)
{
    join(job, job->pelvis);
    for (int part = cheapest_part(job); part != PT_NO_BONE; part = cheapest_part(job)) {
        const int holder = job->links[part].holder;
        if (holder != job->body.joints[part].above && !would_loop(job, part, holder)) {
            job->joining->parents[part] = holder;
        }
        join(job, part);
    }
}

/* Amid the tops of the thighs if names tell them, or else on the floor below the joint. */
static pt_vec3 find_seat(const pt_part_search *job, int joint)
{
    pt_vec3 sum = {0, 0, 0};
    int thighs = 0;
    for (int other = 0; other < job->count; other++) {
        if (job->links[other].is_loose && pt_part_search_bit(job, other) == PT_BODY_BIT(UPPER_LEG)) {
            sum = pt_vec3_add(sum, job->mapper->joints[other].head);
            thighs++;
        }
    }
    const pt_vec3 head = job->mapper->joints[joint].head;
    return thighs > 0 ? pt_vec3_scale(sum, 1 / (float)thighs) : (pt_vec3){head.x, job->body.floor, head.z};
}

static bool branches(const pt_part_search *job, int part)
{
    for (int joint = part; joint < job->count; joint++) {
        if (job->links[joint].part == part && job->mapper->armature->bones[joint].forks) {
            return true;
        }
    }
    return false;
}

/* The best is the part that has the legs, then one called the hips, then the spine, then any that branches.
 * Of those that are alike, it is the nearest to the seat. 0 for what can be no pelvis. */
static float score_as_pelvis(const pt_part_search *job, int part)
{
    const uint64_t bit = pt_part_search_bit(job, part);
    if (pt_part_search_side(job, part) != 0 || !job->body.joints[part].can_hold ||
        (!(bit & (PT_TRUNK_PARTS | PT_BODY_BIT(NONE))) && !is_whole_body(job, part))) {
        return 0;
    }
    const bool ranks[] = {branches(job, part), (bit & PT_TRUNK_PARTS) != 0, bit == PT_BODY_BIT(HIP),
                          (job->links[part].terms & PT_LEG_PARTS) != 0};
    int rank = 0;
    for (int i = 0; i < PT_COUNT_OF(ranks); i++) {
        rank = ranks[i] ? i + 1 : rank;
    }
    const pt_vec3 inside = pt_vec3_lerp(job->mapper->joints[part].head, job->links[part].tail, 0.25F);
    const float distance = pt_vec3_distance(inside, find_seat(job, part));
    return rank == 0 ? 0 : (float)rank + job->body.size / (job->body.size + distance);
}

/* Of an armature that has not had its turn; PT_NO_BONE if there is none. */
static int find_pelvis(const pt_part_search *job, const bool *had_turn)
{
    int best = PT_NO_BONE;
    float most = 0;
    for (int part = 0; part < job->count; part++) {
        if (is_waiting(job, part) && !had_turn[job->body.joints[part].holder_node + 1]) {
            const float score = score_as_pelvis(job, part);
            best = score > most ? part : best;
            most = pt_maxf(score, most);
        }
    }
    return best;
}

static bool join_parts(pt_part_search *job, pt_arena *arena)
{
    const pt_transform upright = pt_armature_upright(job->mapper->armature);
    bool *had_turn = pt_arena_allocate_zeroed(arena, job->count + 1, sizeof *had_turn);
    pt_skeleton rest;
    if (!had_turn || !pt_skeleton_init(&rest, job->mapper->armature, &upright, arena)) {
        return false;
    }
    pt_skeleton_update(&rest);
    for (int joint = 0; joint < job->count; joint++) {
        if (job->body.joints[joint].in_body) {
            job->links[joint].tail = pt_part_search_tail(job, &rest, joint);
        }
    }
    while ((job->pelvis = find_pelvis(job, had_turn)) != PT_NO_BONE) {
        had_turn[job->body.joints[job->pelvis].holder_node + 1] = true;
        grow_body(job);
    }
    return true;
}

bool pt_detached_parts_find(pt_part_attachments *joining, const pt_armature *armature, pt_arena *arena)
{
    pt_part_search job = {.count = pt_count(armature->bones), .joining = joining};
    *joining = (pt_part_attachments){.parents = pt_arena_allocate(arena, job.count, sizeof(int))};
    for (int bone = 0; joining->parents && bone < job.count; bone++) {
        joining->parents[bone] = armature->bones[bone].parent;
    }
    job.mapper = &job.body.mapper;
    job.links = pt_arena_allocate(arena, job.count, sizeof *job.links);
    if (!joining->parents || !job.links || !pt_body_joints_find(&job.body, armature, arena)) {
        return false;
    }
    find_parts(&job);
    int parts = 0;
    int limb_names = 0;
    for (int joint = 0; joint < job.count; joint++) {
        parts += job.links[joint].is_loose;
        limb_names += job.body.joints[joint].in_body &&
                      (pt_part_search_bit(&job, joint) & (PT_ARM_PARTS | PT_LEG_PARTS | PT_BODY_BIT(FOOT)));
    }
    joining->is_named = limb_names >= FEWEST_LIMB_NAMES || job.body.has_deform_names;
    return parts < 2 || !(job.body.size > 0) || join_parts(&job, arena);
}
