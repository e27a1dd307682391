/* The body grows from its pelvis as in Prim's algorithm: the loose part that lies nearest to a bone which its
 * name allows is joined next. */
#include "humanoid/loose_parts.h"

#include <stdint.h>
#include <string.h>

#include "humanoid/body.h"
#include "rig/names.h"
#include "rig/skeleton.h"

enum { FEWEST_LIMB_NAMES = 4, MOST_JOINTS_OF_HAT = 3 };

/* Shares of the body's size: how far from a bone a part may start, by what speaks for their belonging
 * together; and what is added to the distance of a second choice. */
static const float NAMED_REACH = 0.45F;
static const float CHAIN_REACH = 0.12F;
static const float TOUCHING = 0.025F;
static const float SECOND_CHOICE = 0.15F;

#define TERM(name) (UINT64_C(1) << PT_TERM_##name)
#define TRUNK (TERM(ROOT) | TERM(HIP) | TERM(SPINE))
#define GIRDLE (TERM(COLLAR) | TERM(SHOULDER))
#define HANDS (TERM(WRIST) | TERM(HAND) | TERM(PALM))
#define ARMS (TERM(ARM) | TERM(UPPER_ARM) | TERM(LOWER_ARM))
#define LEGS (TERM(LEG) | TERM(UPPER_LEG) | TERM(LOWER_LEG))

/* The terms of the joints that a part may hang from, besides its own term. */
typedef struct holders {
    uint64_t first, second;
} holders;

static const holders HOLDERS[PT_TERM_COUNT] = {
    [PT_TERM_HIP] = {TRUNK, TERM(NONE)},
    [PT_TERM_SPINE] = {TRUNK, TERM(NONE)},
    [PT_TERM_NECK] = {TERM(SPINE), TRUNK | TERM(NONE)},
    [PT_TERM_HEAD] = {TERM(NECK), TRUNK | TERM(NONE)},
    [PT_TERM_JAW] = {TERM(HEAD), 0},
    [PT_TERM_EYE] = {TERM(HEAD), 0},
    [PT_TERM_FACE] = {TERM(HEAD), 0},
    [PT_TERM_COLLAR] = {TERM(SPINE), TRUNK | TERM(NONE)},
    [PT_TERM_SHOULDER] = {TERM(SPINE) | GIRDLE, TRUNK | TERM(NONE)},
    [PT_TERM_ARM] = {GIRDLE | ARMS, TRUNK | TERM(NONE)},
    [PT_TERM_UPPER_ARM] = {GIRDLE, TRUNK | TERM(NONE)},
    [PT_TERM_LOWER_ARM] = {ARMS, TERM(SHOULDER)},
    [PT_TERM_WRIST] = {TERM(LOWER_ARM) | TERM(ARM), ARMS},
    [PT_TERM_HAND] = {TERM(LOWER_ARM) | TERM(ARM) | TERM(WRIST), ARMS | LEGS},
    [PT_TERM_PALM] = {HANDS | TERM(FOOT) | TERM(TOES), ARMS},
    [PT_TERM_FINGER] = {HANDS, ARMS},
    [PT_TERM_THUMB] = {HANDS, ARMS},
    [PT_TERM_INDEX] = {HANDS, ARMS},
    [PT_TERM_MIDDLE] = {HANDS, ARMS},
    [PT_TERM_RING] = {HANDS, ARMS},
    [PT_TERM_LITTLE] = {HANDS, ARMS},
    [PT_TERM_LEG] = {LEGS, TRUNK | GIRDLE | TERM(NONE)},
    [PT_TERM_UPPER_LEG] = {TRUNK | GIRDLE, TERM(NONE)},
    [PT_TERM_LOWER_LEG] = {LEGS, TERM(HIP)},
    [PT_TERM_FOOT] = {TERM(LOWER_LEG) | TERM(LEG), LEGS | ARMS | TERM(NONE)},
    [PT_TERM_TOES] = {TERM(FOOT), LEGS | HANDS},
    [PT_TERM_TAIL] = {TRUNK, TERM(NONE)},
    [PT_TERM_APPENDAGE] = {TRUNK, TERM(NONE)},
};

typedef struct link {
    pt_vec3 tail;   /* where its bone ends, in model space */
    bool is_loose;  /* it starts a part */
    int part;       /* the joint that starts its part, or PT_NO_BONE */
    bool is_joined; /* for a loose joint: its part is in the body */
    uint64_t terms; /* of all at or below it */
    int holder;     /* for a loose joint: the best so far, or PT_NO_BONE */
    int rigify_parent;
    float cost;
} link;

typedef struct search {
    pt_body body;
    const pt_mapper *mapper;
    link *links; /* by bone */
    int count;
    int pelvis;
    pt_joining *joining;
} search;

static uint64_t term_bit(const search *job, int joint)
{
    return UINT64_C(1) << pt_mapper_term(job->mapper, joint);
}

static int side_of(const search *job, int joint)
{
    return job->mapper->joints[joint].meaning.side;
}

/* A hand, a foot or the like that hangs straight from the trunk, as an IK target may. */
static bool skips_its_limb(const search *job, int joint)
{
    const uint64_t ends = TERM(LOWER_ARM) | TERM(WRIST) | TERM(HAND) | TERM(LOWER_LEG) | TERM(FOOT);
    const int parent = job->body.joints[joint].above;
    return (term_bit(job, joint) & ends) && side_of(job, joint) != 0 && side_of(job, parent) == 0 &&
           (term_bit(job, parent) & (TRUNK | TERM(NONE))) && job->mapper->joints[parent].child_count > 1;
}

/* Only a control rig joins it to what is above, and that is no named part of the body. */
static bool hangs_by_a_control(const search *job, int joint)
{
    const int above = job->body.joints[joint].above;
    const int parent = pt_mapper_parent(job->mapper, joint);
    return parent != above && job->mapper->joints[parent].meaning.is_control && side_of(job, above) == 0 &&
           (term_bit(job, above) & (TERM(NONE) | TERM(ROOT)));
}

static void find_parts(const search *job)
{
    for (int joint = 0; joint < job->count; joint++) {
        const pt_body_joint *own = &job->body.joints[joint];
        link *made = &job->links[joint];
        *made = (link){.part = PT_NO_BONE, .holder = PT_NO_BONE, .cost = INFINITY};
        if (own->in_body) {
            made->is_loose =
                own->above == PT_NO_BONE || skips_its_limb(job, joint) || hangs_by_a_control(job, joint);
            made->part = made->is_loose ? joint : job->links[own->above].part;
            made->terms = term_bit(job, joint);
        }
        made->rigify_parent = made->is_loose && job->body.has_deform_names
                                  ? pt_body_rigify_parent(&job->body, joint)
                                  : PT_NO_BONE;
    }
    for (int joint = job->count - 1; joint >= 0; joint--) {
        if (job->body.joints[joint].in_body && !job->links[joint].is_loose) {
            job->links[job->body.joints[joint].above].terms |= job->links[joint].terms;
        }
    }
}

/* Which way a bone with no child points: along the axis that its parent does, or else along Y, as in Blender.
 */
static pt_vec3 axis_of(const search *job, const pt_skeleton *rest, int joint)
{
    const bool follows =
        !job->links[joint].is_loose && job->body.joints[joint].above == pt_mapper_parent(job->mapper, joint);
    const pt_vec3 local = follows ? rest->armature->bones[joint].tail : pt_vec3_axis(1);
    return pt_vec3_normalize(pt_affine_direction(&rest->world[joint], local));
}

/* Files give no tails. A bone with no child ends at the first loose part that it points at. */
static pt_vec3 find_tail(const search *job, const pt_skeleton *rest, int joint)
{
    const pt_mapper_joint *own = &job->mapper->joints[joint];
    if (own->heir != PT_NO_BONE &&
        pt_mapper_distance(job->mapper, joint, own->heir) > 0.01F * job->body.size) {
        return job->mapper->joints[own->heir].head;
    }
    const pt_vec3 axis = axis_of(job, rest, joint);
    const float most = NAMED_REACH * job->body.size;
    float length = most;
    for (int other = 0; other < job->count; other++) {
        const pt_vec3 span = pt_mapper_span(job->mapper, joint, other);
        const float along = pt_vec3_dot(span, axis);
        if (job->links[other].is_loose && along > 0.005F * job->body.size &&
            pt_vec3_length(pt_vec3_reject(span, axis)) < 0.12F * along) {
            length = pt_minf(length, along);
        }
    }
    return pt_vec3_along(own->head, axis, length < most ? length : TOUCHING * job->body.size);
}

static float distance_to_bone(const search *job, int part, int holder)
{
    const pt_vec3 head = job->mapper->joints[holder].head;
    const pt_vec3 along = pt_vec3_sub(job->links[holder].tail, head);
    const pt_vec3 offset = pt_mapper_span(job->mapper, holder, part);
    const float share = pt_clampf(pt_vec3_dot(offset, along) / pt_vec3_dot(along, along), 0, 1);
    return pt_vec3_length(pt_vec3_along(offset, along, -share)) / job->body.size;
}

static bool is_in_head(const search *job, int joint)
{
    while (joint != PT_NO_BONE && term_bit(job, joint) != TERM(HEAD)) {
        joint = job->body.joints[joint].above;
    }
    return joint != PT_NO_BONE;
}

/* A hat or a pair of eyes may be a small armature of its own. Nothing else of another armature is joined. */
static float cost_of_stranger(const search *job, int part, int holder)
{
    const float distance = distance_to_bone(job, part, holder);
    return job->body.joints[part].count <= MOST_JOINTS_OF_HAT && distance <= CHAIN_REACH &&
                   is_in_head(job, holder)
               ? distance
               : INFINITY;
}

/* With no name to go by, a part must lie on a bone, or be a chain that starts near one. What lies on the
 * floor is near the feet by chance. */
static float cost_by_shape(const search *job, int part, int holder, float distance)
{
    const bool is_foot = job->mapper->joints[holder].head.y - job->body.floor < CHAIN_REACH * job->body.size;
    const bool is_flesh = job->body.joints[part].count >= 3 || job->body.has_deform_names ||
                          pt_mapper_term(job->mapper, part) == PT_TERM_TWIST || is_in_head(job, holder);
    const bool is_chosen = pt_mapper_term(job->mapper, part) != PT_TERM_ROOT &&
                           distance <= (is_flesh && !is_foot ? CHAIN_REACH : TOUCHING);
    return is_chosen ? distance : INFINITY;
}

/* As "lip.T.L" and "lip.T.L.001" are. In a face, bones that have nothing to do with each other touch too. */
static bool are_spelt_alike(const search *job, int a, int b)
{
    const pt_bone *bones = job->mapper->armature->bones;
    return strcmp(pt_name_spell(bones[a].name).letters, pt_name_spell(bones[b].name).letters) == 0;
}

static float cost_by_name(const search *job, int part, int holder, float distance)
{
    const pt_term term = pt_mapper_term(job->mapper, part);
    const holders *allowed = &HOLDERS[term];
    const uint64_t bit = term_bit(job, holder);
    const bool is_side_of_pelvis = bit == TERM(HIP) && side_of(job, holder) != 0;
    if (distance > NAMED_REACH ||
        (side_of(job, part) == 0 && side_of(job, holder) != 0 && bit != term_bit(job, part))) {
        return INFINITY;
    }
    if (bit == term_bit(job, part)) {
        const bool is_chain = distance <= TOUCHING && (allowed->second || are_spelt_alike(job, part, holder));
        return is_chain ? distance : distance + (allowed->second ? SECOND_CHOICE : INFINITY);
    }
    if ((bit & allowed->first) && !is_side_of_pelvis) {
        return term == PT_TERM_UPPER_LEG && holder == job->pelvis ? distance / 2 : distance;
    }
    return bit & (allowed->first | allowed->second) ? distance + SECOND_CHOICE : INFINITY;
}

/* As a sword hangs from the control that lies on a hand. */
static bool is_on_control_of(const search *job, int part, int holder)
{
    const int control = pt_mapper_parent(job->mapper, part);
    return control != PT_NO_BONE && job->mapper->joints[control].meaning.is_control &&
           side_of(job, control) != 0 &&
           pt_mapper_distance(job->mapper, control, holder) < TOUCHING / 4 * job->body.size;
}

/* INFINITY if the part cannot hang there. */
static float cost_of(const search *job, int part, int holder)
{
    if (job->body.joints[part].holder_node != job->body.joints[holder].holder_node) {
        return cost_of_stranger(job, part, holder);
    }
    if (job->links[part].rigify_parent != PT_NO_BONE && !job->body.joints[part].can_hold) {
        return holder == job->links[part].rigify_parent ? 0 : INFINITY;
    }
    if (side_of(job, part) * side_of(job, holder) < 0) {
        return INFINITY;
    }
    const pt_term term = pt_mapper_term(job->mapper, part);
    const bool goes_on_a_limb = (HOLDERS[term].first & (ARMS | LEGS)) != 0;
    if (job->links[part].rigify_parent != PT_NO_BONE && !goes_on_a_limb) {
        return holder == job->links[part].rigify_parent ? 0 : INFINITY;
    }
    if (!HOLDERS[term].first && is_on_control_of(job, part, holder)) {
        return TOUCHING;
    }
    const float distance = distance_to_bone(job, part, holder);
    return HOLDERS[term].first ? cost_by_name(job, part, holder, distance)
                               : cost_by_shape(job, part, holder, distance);
}

/* Another character, or clothes with a skeleton of their own. */
static bool is_whole_body(const search *job, int part)
{
    const uint64_t terms = job->links[part].terms;
    return (terms & LEGS) && (terms & ARMS);
}

static bool is_waiting(const search *job, int joint)
{
    return job->links[joint].is_loose && !job->links[joint].is_joined;
}

/* Takes a part into the body, and offers its joints to those that wait. */
static void join(const search *job, int part)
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
            const float cost = cost_of(job, other, holder);
            if (cost < job->links[other].cost) {
                job->links[other].cost = cost;
                job->links[other].holder = holder;
            }
        }
    }
}

static bool would_loop(const search *job, int part, int holder)
{
    while (holder != PT_NO_BONE && holder != part) {
        holder = job->joining->parents[holder];
    }
    return holder == part;
}

/* PT_NO_BONE if no part that waits has a holder. */
static int cheapest_part(const search *job)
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

static void grow_body(const search *job)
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
static pt_vec3 find_seat(const search *job, int joint)
{
    pt_vec3 sum = {0, 0, 0};
    int thighs = 0;
    for (int other = 0; other < job->count; other++) {
        if (job->links[other].is_loose && term_bit(job, other) == TERM(UPPER_LEG)) {
            sum = pt_vec3_add(sum, job->mapper->joints[other].head);
            thighs++;
        }
    }
    const pt_vec3 head = job->mapper->joints[joint].head;
    return thighs > 0 ? pt_vec3_scale(sum, 1 / (float)thighs) : (pt_vec3){head.x, job->body.floor, head.z};
}

static bool branches(const search *job, int part)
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
static float score_as_pelvis(const search *job, int part)
{
    const uint64_t bit = term_bit(job, part);
    if (side_of(job, part) != 0 || !job->body.joints[part].can_hold ||
        (!(bit & (TRUNK | TERM(NONE))) && !is_whole_body(job, part))) {
        return 0;
    }
    const bool ranks[] = {branches(job, part), (bit & TRUNK) != 0, bit == TERM(HIP),
                          (job->links[part].terms & LEGS) != 0};
    int rank = 0;
    for (int i = 0; i < PT_COUNT_OF(ranks); i++) {
        rank = ranks[i] ? i + 1 : rank;
    }
    const pt_vec3 inside = pt_vec3_lerp(job->mapper->joints[part].head, job->links[part].tail, 0.25F);
    const float distance = pt_vec3_distance(inside, find_seat(job, part));
    return rank == 0 ? 0 : (float)rank + job->body.size / (job->body.size + distance);
}

/* Of an armature that has not had its turn; PT_NO_BONE if there is none. */
static int find_pelvis(const search *job, const bool *had_turn)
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

static bool join_parts(search *job, pt_arena *arena)
{
    const pt_transform upright = pt_armature_upright(job->mapper->armature);
    bool *had_turn = pt_arena_zeroed(arena, job->count + 1, sizeof *had_turn);
    pt_skeleton rest;
    if (!had_turn || !pt_skeleton_init(&rest, job->mapper->armature, &upright, arena)) {
        return false;
    }
    pt_skeleton_update(&rest);
    for (int joint = 0; joint < job->count; joint++) {
        if (job->body.joints[joint].in_body) {
            job->links[joint].tail = find_tail(job, &rest, joint);
        }
    }
    while ((job->pelvis = find_pelvis(job, had_turn)) != PT_NO_BONE) {
        had_turn[job->body.joints[job->pelvis].holder_node + 1] = true;
        grow_body(job);
    }
    return true;
}

bool pt_loose_parts_find(pt_joining *joining, const pt_armature *armature, pt_arena *arena)
{
    search job = {.count = pt_count(armature->bones), .joining = joining};
    *joining = (pt_joining){.parents = pt_arena_take(arena, job.count, sizeof(int))};
    for (int bone = 0; joining->parents && bone < job.count; bone++) {
        joining->parents[bone] = armature->bones[bone].parent;
    }
    job.mapper = &job.body.mapper;
    job.links = pt_arena_take(arena, job.count, sizeof *job.links);
    if (!joining->parents || !job.links || !pt_body_find(&job.body, armature, arena)) {
        return false;
    }
    find_parts(&job);
    int parts = 0;
    int limb_names = 0;
    for (int joint = 0; joint < job.count; joint++) {
        parts += job.links[joint].is_loose;
        limb_names += job.body.joints[joint].in_body && (term_bit(&job, joint) & (ARMS | LEGS | TERM(FOOT)));
    }
    joining->is_named = limb_names >= FEWEST_LIMB_NAMES || job.body.has_deform_names;
    return parts < 2 || !(job.body.size > 0) || join_parts(&job, arena);
}
