/* Finds which pairs of branches are the legs and the arms, and which way the body faces. */
#include "humanoid/auto_map_steps.h"

enum { MAX_LIMBS = 24, MAX_PAIRS = 32 };

/* Cosines of the largest angles between a standing trunk and up, and between a lying trunk and its legs. */
static const float STANDING_COSINE = 0.64F;
static const float LYING_COSINE = 0.85F;

/* Two limbs that start from one joint. */
typedef struct limb_pair {
    pt_limb_candidate limbs[2];
    int fork;
    float score;
} limb_pair;

typedef struct limb_pairs {
    limb_pair list[MAX_PAIRS];
    int count;
} limb_pairs;

typedef struct body_candidate {
    limb_pair legs, arms; /* limbs[0] of both pairs are on the same side */
    int hips;
    pt_vec3 across; /* unit, toward the side of limbs[0] */
    pt_vec3 trunk;  /* unit, from the tops of the legs to the tops of the arms */
    float score;
} body_candidate;

/* Hair or a tail is not a limb, and a skirt or a tentacle is not a leg. A wing may be an arm. */
static bool is_named_otherwise(const pt_bone_mapper *mapper, const pt_limb_candidate *limb, pt_limb_kind kind)
{
    const pt_body_part part = pt_bone_mapper_part(mapper, limb->middle);
    return part == PT_BODY_FACE || part == PT_BODY_TAIL || (part == PT_BODY_APPENDAGE && kind == PT_LEG);
}

/* Fills `best` with the candidates that score highest, best first. Returns their count. */
static int gather_limbs(const pt_bone_mapper *mapper, pt_limb_kind kind, pt_limb_candidate *best)
{
    int count = 0;
    for (int joint = 0; joint < pt_count(mapper->armature->bones); joint++) {
        const int parent = pt_bone_mapper_parent(mapper, joint);
        if (!mapper->armature->bones[joint].is_joint || parent == PT_NO_BONE ||
            mapper->joints[parent].child_count < 2) {
            continue;
        }
        const pt_limb_candidate guess = pt_auto_map_limb(mapper, joint, kind);
        if (!(guess.score > (count == MAX_LIMBS ? best[count - 1].score : 0)) ||
            is_named_otherwise(mapper, &guess, kind)) {
            continue;
        }
        count = pt_min(count + 1, MAX_LIMBS);
        int index = count - 1;
        for (; index > 0 && best[index - 1].score < guess.score; index--) {
            best[index] = best[index - 1];
        }
        best[index] = guess;
    }
    return count;
}

static int named_side(const pt_bone_mapper *mapper, const pt_limb_candidate *limb)
{
    return mapper->joints[limb->middle].name_info.side;
}

static float score_as_pair(const pt_bone_mapper *mapper, const pt_limb_candidate *a,
                           const pt_limb_candidate *b)
{
    const int sides = named_side(mapper, a) * named_side(mapper, b);
    const bool alike = (a->depth == b->depth || sides < 0) &&
                       pt_minf(a->length, b->length) > 0.75F * pt_maxf(a->length, b->length);
    const bool are_named_twins = sides < 0 && a->named && b->named;
    if (pt_bone_mapper_parent(mapper, a->branch) != pt_bone_mapper_parent(mapper, b->branch) ||
        !(alike || are_named_twins) || (sides > 0 && a->named)) {
        return 0;
    }
    return pt_minf(a->score, b->score) * (sides < 0 && a->named ? 2.0F : 1.0F);
}

static void gather_pairs(const pt_bone_mapper *mapper, pt_limb_kind kind, limb_pairs *found)
{
    pt_limb_candidate limbs[MAX_LIMBS];
    const int count = gather_limbs(mapper, kind, limbs);
    found->count = 0;
    for (int second = 1; second < count; second++) {
        for (int first = 0; first < second && found->count < MAX_PAIRS; first++) {
            const float score = score_as_pair(mapper, &limbs[first], &limbs[second]);
            found->list[found->count] = (limb_pair){
                {limbs[first], limbs[second]}, pt_bone_mapper_parent(mapper, limbs[first].branch), score};
            found->count += score > 0;
        }
    }
}

static int last_of(const pt_limb_candidate *limb)
{
    return limb->end == PT_NO_BONE ? limb->middle : limb->end;
}

static pt_vec3 between(const pt_bone_mapper *mapper, int a, int b)
{
    return pt_vec3_lerp(mapper->joints[a].head, mapper->joints[b].head, 0.5F);
}

/* The unit direction toward a pair's first limb. The middle joints count a little, for limbs that start at
 * one point. */
static pt_vec3 across(const pt_bone_mapper *mapper, const limb_pair *both)
{
    const pt_limb_candidate *limbs = both->limbs;
    return pt_vec3_normalize(pt_vec3_mul_add(pt_bone_mapper_offset(mapper, limbs[1].top, limbs[0].top),
                                             pt_bone_mapper_offset(mapper, limbs[1].middle, limbs[0].middle),
                                             0.05F));
}

static bool contains(const pt_bone_mapper *mapper, const limb_pair *both, int joint)
{
    return pt_armature_is_above(mapper->armature, both->limbs[0].branch, joint) ||
           pt_armature_is_above(mapper->armature, both->limbs[1].branch, joint);
}

/* 1 if the first limbs of two pairs are on the same side, down to -1 if opposite. Names decide for a body
 * that rests twisted. */
static float agreement_of(const pt_bone_mapper *mapper, const limb_pair *legs, const limb_pair *arms)
{
    const float by_shape = pt_vec3_dot(across(mapper, legs), across(mapper, arms));
    const int by_names = named_side(mapper, &legs->limbs[0]) * named_side(mapper, &arms->limbs[0]);
    const bool are_named = legs->limbs[0].named && arms->limbs[0].named;
    return are_named && fabsf(by_shape) <= 0.5F ? (float)by_names : by_shape;
}

static body_candidate combine_pairs(const pt_bone_mapper *mapper, const limb_pair *legs,
                                    const limb_pair *arms)
{
    body_candidate result = {*legs, *arms, pt_bone_mapper_common_ancestor(mapper, legs->fork, arms->fork),
                             across(mapper, legs), .score = 0};
    const float agreement = agreement_of(mapper, legs, arms);
    if (agreement < 0) {
        result.arms.limbs[0] = arms->limbs[1];
        result.arms.limbs[1] = arms->limbs[0];
    }
    result.trunk = pt_vec3_normalize(pt_vec3_sub(between(mapper, arms->limbs[0].top, arms->limbs[1].top),
                                                 between(mapper, legs->limbs[0].top, legs->limbs[1].top)));
    const float proportion = arms->limbs[0].length / legs->limbs[0].length;
    const bool are_named = legs->limbs[0].named && arms->limbs[0].named;
    const bool has_trunk = result.hips != PT_NO_BONE && (arms->fork != result.hips || are_named);
    const bool are_nested = contains(mapper, legs, arms->limbs[0].top) ||
                            contains(mapper, legs, arms->limbs[1].top) || contains(mapper, arms, legs->fork);
    if (has_trunk && !are_nested && fabsf(agreement) > 0.5F && proportion > 0.2F && proportion < 4) {
        result.score = legs->score * arms->score * (result.trunk.y > STANDING_COSINE ? 1 : 0.5F);
    }
    return result;
}

/* A motion file may rest in any pose. Collarbones or fingers, and no tail, distinguish a person from a
 * quadruped. */
static bool is_posed_humanoid_clip(const pt_bone_mapper *mapper, const body_candidate *found)
{
    const pt_limb_candidate *arm = &found->arms.limbs[0];
    for (int joint = 0; joint < pt_count(mapper->armature->bones); joint++) {
        if (mapper->armature->bones[joint].was_weighted ||
            pt_bone_mapper_part(mapper, joint) == PT_BODY_TAIL) {
            return false;
        }
    }
    return arm->named && found->legs.limbs[0].named && arm->end != PT_NO_BONE &&
           (arm->depth > 0 || mapper->joints[arm->end].child_count >= 3);
}

/* A horizontal trunk over upright legs is a quadruped's. A trunk that lies in line with its legs needs names
 * too. */
static bool is_human(const pt_bone_mapper *mapper, const body_candidate *found)
{
    const pt_limb_candidate *legs = found->legs.limbs;
    const pt_vec3 rising = pt_vec3_normalize(pt_vec3_sub(
        between(mapper, legs[0].top, legs[1].top), between(mapper, last_of(&legs[0]), last_of(&legs[1]))));
    const float straightness = pt_vec3_dot(found->trunk, rising);
    const bool stands = found->trunk.y > STANDING_COSINE && (straightness > 0 || legs[0].named);
    const bool lies = straightness > LYING_COSINE && legs[0].named && found->arms.limbs[0].named;
    return found->score > 0 && (stands || lies || is_posed_humanoid_clip(mapper, found));
}

/* Whether two limbs have about the same length, and end at the same height. */
static bool are_similar_legs(const pt_bone_mapper *mapper, const pt_limb_candidate *a,
                             const pt_limb_candidate *b)
{
    return fabsf(a->length - b->length) < 0.1F * b->length &&
           fabsf(pt_bone_mapper_offset(mapper, last_of(a), last_of(b)).y) < 0.05F * b->length;
}

/* A creature on four legs or more is not a humanoid, unless both its arms and its legs are named as such. */
static bool has_more_legs(const pt_bone_mapper *mapper, const limb_pairs *legs, const body_candidate *found)
{
    const pt_limb_candidate *own = &found->legs.limbs[0];
    bool has_more = false;
    for (int i = 0; i < legs->count; i++) {
        const pt_limb_candidate *other = &legs->list[i].limbs[0];
        const bool is_leg =
            own->named ? other->named && !found->arms.limbs[0].named
                       : are_similar_legs(mapper, other, own) && !contains(mapper, &found->arms, other->top);
        has_more |= is_leg && mapper->armature->bones[other->top].was_weighted &&
                    !contains(mapper, &found->legs, other->top) &&
                    !contains(mapper, &legs->list[i], found->legs.fork);
    }
    return has_more;
}

/* How far a limb's middle joint is ahead of the line between its ends, in limb lengths. */
static float bend_offset(const pt_bone_mapper *mapper, const pt_limb_candidate *limb, pt_vec3 forward)
{
    const pt_vec3 line = between(mapper, limb->top, last_of(limb));
    return pt_vec3_dot(pt_vec3_sub(mapper->joints[limb->middle].head, line), forward) / limb->length;
}

/* How far the toes point forward, from -1 to 1. An exporter's end marker counts for little, since a foot's
 * bone may point any way. */
static float toes_ahead(const pt_bone_mapper *mapper, const pt_limb_candidate *leg, pt_vec3 forward)
{
    const int toes = leg->end == PT_NO_BONE ? PT_NO_BONE : mapper->joints[leg->end].main_child;
    if (toes == PT_NO_BONE) {
        return 0;
    }
    const float ahead = pt_vec3_dot(pt_bone_mapper_offset(mapper, leg->end, toes), forward) / leg->length;
    const bool is_marker = pt_text_ends_with(mapper->armature->bones[toes].name, "_end");
    return pt_clampf(10 * ahead, -1, 1) * (is_marker ? 0.15F : 1);
}

/* Toes point forward, knees bend forward and elbows backward. Clear toes outweigh names, since some rigs name
 * their sides as an onlooker sees them. With no clue, the body faces +Z. */
static bool is_first_on_the_left(const pt_bone_mapper *mapper, const body_candidate *found)
{
    const pt_vec3 forward = pt_vec3_cross(found->across, found->trunk);
    float evidence = 0.05F * forward.z;
    for (int i = 0; i < 2; i++) {
        const pt_limb_candidate *leg = &found->legs.limbs[i];
        evidence += 1.2F * toes_ahead(mapper, leg, forward);
        evidence += pt_clampf(5 * bend_offset(mapper, leg, forward), -0.25F, 0.25F);
        evidence -= pt_clampf(5 * bend_offset(mapper, &found->arms.limbs[i], forward), -0.15F, 0.15F);
        const pt_limb_candidate *named = leg->named ? leg : &found->arms.limbs[i];
        evidence += named->named ? (i == 0 ? 0.7F : -0.7F) * (float)named_side(mapper, named) : 0;
    }
    return evidence >= 0;
}

static int find_collarbone(const pt_bone_mapper *mapper, const pt_limb_candidate *arm)
{
    const int fork = pt_bone_mapper_parent(mapper, arm->branch);
    int found = PT_NO_BONE;
    for (int joint = pt_bone_mapper_parent(mapper, arm->top); joint != fork;
         joint = pt_bone_mapper_parent(mapper, joint)) {
        const pt_body_part part = pt_bone_mapper_part(mapper, joint);
        if (part == PT_BODY_COLLAR || part == PT_BODY_SHOULDER ||
            (found == PT_NO_BONE && !pt_bone_mapper_is_extra(mapper, joint))) {
            found = joint;
        }
    }
    return found;
}

static int find_toes(const pt_bone_mapper *mapper, int foot)
{
    const int main_child = foot == PT_NO_BONE ? PT_NO_BONE : mapper->joints[foot].main_child;
    for (int joint = main_child; joint != PT_NO_BONE; joint = mapper->joints[joint].main_child) {
        if (pt_bone_mapper_part(mapper, joint) == PT_BODY_TOES) {
            return joint;
        }
    }
    return main_child == PT_NO_BONE || pt_bone_mapper_is_extra(mapper, main_child) ? PT_NO_BONE : main_child;
}

static void map_side(const pt_bone_mapper *mapper, const pt_limb_candidate *leg, const pt_limb_candidate *arm,
                     pt_side side)
{
    int *joints = mapper->map->joints;
    joints[pt_role_on(PT_ROLE_SHOULDER, side)] = find_collarbone(mapper, arm);
    joints[pt_role_on(PT_ROLE_UPPER_ARM, side)] = arm->top;
    joints[pt_role_on(PT_ROLE_LOWER_ARM, side)] = arm->middle;
    joints[pt_role_on(PT_ROLE_HAND, side)] = arm->end;
    joints[pt_role_on(PT_ROLE_UPPER_LEG, side)] = leg->top;
    joints[pt_role_on(PT_ROLE_LOWER_LEG, side)] = leg->middle;
    joints[pt_role_on(PT_ROLE_FOOT, side)] = leg->end;
    joints[pt_role_on(PT_ROLE_TOES, side)] = find_toes(mapper, leg->end);
}

/* 3ds Max's Biped parents the thighs to the first joint of the spine. */
static int choose_hips(const pt_bone_mapper *mapper, int ancestor)
{
    const int parent = pt_bone_mapper_parent(mapper, ancestor);
    const bool is_biped = pt_bone_mapper_part(mapper, ancestor) == PT_BODY_SPINE && parent != PT_NO_BONE &&
                          pt_bone_mapper_part(mapper, parent) == PT_BODY_HIP;
    return is_biped ? parent : ancestor;
}

int pt_auto_map_body(pt_bone_mapper *mapper)
{
    limb_pairs legs;
    limb_pairs arms;
    gather_pairs(mapper, PT_LEG, &legs);
    gather_pairs(mapper, PT_ARM, &arms);
    body_candidate best = {.score = 0};
    for (int i = 0; i < legs.count; i++) {
        for (int k = 0; k < arms.count; k++) {
            const body_candidate result = combine_pairs(mapper, &legs.list[i], &arms.list[k]);
            best = result.score > best.score ? result : best;
        }
    }
    if (!is_human(mapper, &best) || has_more_legs(mapper, &legs, &best)) {
        return PT_NO_BONE;
    }
    const int left = !is_first_on_the_left(mapper, &best);
    map_side(mapper, &best.legs.limbs[left], &best.arms.limbs[left], PT_LEFT);
    map_side(mapper, &best.legs.limbs[!left], &best.arms.limbs[!left], PT_RIGHT);
    mapper->map->joints[PT_ROLE_HIPS] = choose_hips(mapper, best.hips);
    mapper->up = best.trunk;
    mapper->left =
        pt_vec3_normalize(pt_vec3_reject(pt_vec3_scale(best.across, left == 0 ? 1.0F : -1.0F), best.trunk));
    mapper->forward = pt_vec3_cross(mapper->left, mapper->up);
    return best.arms.fork;
}
