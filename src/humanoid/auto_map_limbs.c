/* Finds the three joints of a branch that best make a limb: two long bones of about equal length. */
#include "humanoid/auto_map_steps.h"

enum {
    MAX_BRANCH_JOINTS = 12,
    DEEPEST_TOP = 3, /* joints before a limb's top, such as a collarbone */
    DEEPEST_NAMED_TOP = 6,
    MAX_SIBLINGS = 16,
};

/* Factors of a candidate's score. */
static const float NAMED = 3;
static const float FINGERED = 4; /* for an end with four fingers or more, which hair and wings lack */
static const float HINTED = 1.5F;
static const float ON_THE_MIDDLE = 0.35F;
static const float MISNAMED = 0.15F;
static const float SKIPPED = 0.6F; /* for each joint inside a limb bone that is not a twist bone */

enum { TOP, MIDDLE, END, LIMB_JOINTS };

/* Score factors by name, for the top, middle and end of an arm and of a leg. A name with no entry scores
 * MISNAMED. */
static const float NAME_WEIGHTS[2][PT_BODY_COUNT][LIMB_JOINTS] = {
    [PT_ARM] = {[PT_BODY_NONE] = {1, 1, 1},
                [PT_BODY_SHOULDER] = {1.5F, 0, 0},
                [PT_BODY_ARM] = {1.5F, 1.5F, 1.5F},
                [PT_BODY_UPPER_ARM] = {3, 0, 0},
                [PT_BODY_LOWER_ARM] = {0, 3, 0},
                [PT_BODY_WRIST] = {0, 0, 2},
                [PT_BODY_HAND] = {0, 0, 3},
                [PT_BODY_PALM] = {0, 0, 0.7F}},
    [PT_LEG] = {[PT_BODY_NONE] = {1, 1, 1},
                [PT_BODY_HIP] = {1.5F, 0, 0},
                [PT_BODY_LEG] = {1.5F, 1.5F, 1.5F},
                [PT_BODY_UPPER_LEG] = {3, 0, 0},
                [PT_BODY_LOWER_LEG] = {0, 3, 0},
                [PT_BODY_FOOT] = {0, 0, 3}},
};

typedef struct limb_branch {
    const pt_bone_mapper *mapper;
    pt_limb_kind kind;
    int joints[MAX_BRANCH_JOINTS];
    int count;
} limb_branch;

static float name_weight(const limb_branch *chain, int index, int limb_joint)
{
    const float weight =
        NAME_WEIGHTS[chain->kind][pt_bone_mapper_part(chain->mapper, chain->joints[index])][limb_joint];
    return weight > 0 ? weight : MISNAMED;
}

static float length_of(const limb_branch *chain, int from, int to)
{
    return pt_bone_mapper_distance(chain->mapper, chain->joints[from], chain->joints[to]);
}

/* Whether the joints cut a bone into equal pieces along its line, as twist bones do. */
static bool is_cut_evenly(const limb_branch *chain, int from, int to)
{
    const float piece = length_of(chain, from, to) / (float)(to - from);
    bool even = true;
    for (int i = from; i < to; i++) {
        even &= fabsf(length_of(chain, i, i + 1) - piece) <= 0.02F * piece;
    }
    return even;
}

static bool is_skippable_by_name(const limb_branch *chain, int first, int index)
{
    const pt_body_part part = pt_bone_mapper_part(chain->mapper, chain->joints[index]);
    const bool repeats =
        part == pt_bone_mapper_part(chain->mapper, chain->joints[first]) &&
        (name_weight(chain, first, TOP) == NAMED || name_weight(chain, first, MIDDLE) == NAMED);
    return repeats || part == PT_BODY_TWIST || part == PT_BODY_WRIST;
}

/* The score factor for the joints that lie within one bone of the limb. */
static float skip_weight(const limb_branch *chain, int from, int to)
{
    const bool even = is_cut_evenly(chain, from, to);
    float weight = 1;
    for (int i = from + 1; i < to; i++) {
        const bool has_fingers = chain->mapper->joints[chain->joints[i]].child_count >= 4;
        if (has_fingers || (!even && !is_skippable_by_name(chain, from, i))) {
            weight *= has_fingers ? MISNAMED : SKIPPED;
        }
    }
    return weight;
}

/* Some rigs call the knuckles the hand. Such a joint lies well past a wrist, and no fingers start from it. */
static bool is_past_the_wrist(const limb_branch *chain, int middle, int end)
{
    return end - 1 > middle && pt_bone_mapper_part(chain->mapper, chain->joints[end - 1]) == PT_BODY_WRIST &&
           length_of(chain, end - 1, end) > 0.15F * length_of(chain, middle, end - 1);
}

static float hand_weight(const limb_branch *chain, int middle, int end)
{
    const int fingers = chain->mapper->joints[chain->joints[end]].child_count;
    if (fingers >= 3) {
        return fingers == 3 ? HINTED : FINGERED;
    }
    return is_past_the_wrist(chain, middle, end) ? MISNAMED : 1;
}

/* An unnamed bone that starts where its twin starts is a collarbone, or a side of the pelvis. */
static bool starts_on_the_middle(const limb_branch *chain, int top, int middle)
{
    const pt_bone_mapper *mapper = chain->mapper;
    const int joint = chain->joints[top];
    if (top > 0 || pt_bone_mapper_part(mapper, joint) != PT_BODY_NONE) {
        return false;
    }
    const float length = length_of(chain, top, middle);
    int sibling = mapper->joints[pt_bone_mapper_parent(mapper, joint)].first_child;
    for (int tried = 0; sibling != PT_NO_BONE && tried < MAX_SIBLINGS; tried++) {
        const int next = mapper->joints[sibling].main_child;
        if (sibling != joint && next != PT_NO_BONE &&
            pt_bone_mapper_distance(mapper, joint, sibling) < 0.15F * length &&
            fabsf(pt_bone_mapper_distance(mapper, sibling, next) - length) < 0.25F * length) {
            return true;
        }
        sibling = mapper->joints[sibling].next_sibling;
    }
    return false;
}

/* A joint named "shoulder" is the collarbone if it starts the branch, and an "arm" comes between it and the
 * elbow. */
static bool is_collarbone(const limb_branch *chain, int top, int middle)
{
    const pt_bone_mapper *mapper = chain->mapper;
    return pt_bone_mapper_part(mapper, chain->joints[top]) == PT_BODY_SHOULDER && top == 0 && middle > 1 &&
           pt_bone_mapper_part(mapper, chain->joints[1]) == PT_BODY_ARM &&
           pt_bone_mapper_part(mapper, chain->joints[middle]) == PT_BODY_LOWER_ARM;
}

/* A hock may be named "ankle" too, but a long bone leads from the hock to the true ankle. */
static float foot_weight(const limb_branch *chain, int top, int middle, int end)
{
    const bool is_hock = end + 1 < chain->count &&
                         pt_bone_mapper_part(chain->mapper, chain->joints[end + 1]) == PT_BODY_FOOT &&
                         length_of(chain, end, end + 1) > 0.75F * length_of(chain, top, middle);
    return is_hock ? MISNAMED : 1;
}

static pt_limb_candidate score_candidate(const limb_branch *chain, int top, int middle, int end)
{
    const bool has_end = end < chain->count;
    const float upper = length_of(chain, top, middle);
    const float lower = has_end ? length_of(chain, middle, end) : upper;
    const float names = name_weight(chain, top, TOP) * name_weight(chain, middle, MIDDLE);
    float score = pt_minf(upper, lower) * names * skip_weight(chain, top, middle);
    score *= is_collarbone(chain, top, middle) ? MISNAMED : 1;
    score *= starts_on_the_middle(chain, top, middle) ? ON_THE_MIDDLE : 1;
    if (has_end) {
        score *=
            name_weight(chain, end, END) * skip_weight(chain, middle, end) *
            (chain->kind == PT_ARM ? hand_weight(chain, middle, end) : foot_weight(chain, top, middle, end));
    } else {
        score *= names >= HINTED * HINTED ? MISNAMED / 2 : 0;
    }
    return (pt_limb_candidate){
        .branch = chain->joints[0],
        .top = chain->joints[top],
        .middle = chain->joints[middle],
        .end = has_end ? chain->joints[end] : PT_NO_BONE,
        .depth = top,
        .length = upper + lower,
        .score = chain->mapper->armature->bones[chain->joints[top]].deforms ? score : MISNAMED * score,
        .named = names >= HINTED * HINTED,
    };
}

pt_limb_candidate pt_auto_map_limb(const pt_bone_mapper *mapper, int first, pt_limb_kind kind)
{
    limb_branch chain = {.mapper = mapper, .kind = kind};
    for (int joint = first; joint != PT_NO_BONE && chain.count < MAX_BRANCH_JOINTS;
         joint = mapper->joints[joint].main_child) {
        chain.joints[chain.count++] = joint;
    }
    pt_limb_candidate best = {.score = 0};
    for (int top = 0; top <= DEEPEST_NAMED_TOP && top < chain.count; top++) {
        if (top > DEEPEST_TOP && name_weight(&chain, top, TOP) < HINTED) {
            continue;
        }
        for (int middle = top + 1; middle < chain.count; middle++) {
            for (int end = middle + 1; end < pt_max(chain.count, middle + 2); end++) {
                const pt_limb_candidate guess = score_candidate(&chain, top, middle, end);
                best = guess.score > 1.001F * best.score ? guess : best;
            }
        }
    }
    return best;
}
