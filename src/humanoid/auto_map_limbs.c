/* Which three joints of a branch would be a limb: two long bones of about one length. */
#include "humanoid/auto_map.h"

enum {
    LONGEST_BRANCH = 12,
    DEEPEST_TOP = 3, /* joints before a limb's top, such as a collarbone */
    DEEPEST_NAMED_TOP = 6,
    MOST_SIBLINGS = 16,
};

/* What a score is multiplied by. */
static const float NAMED = 3;
static const float FINGERED = 4; /* for an end with four fingers or more, which hair and wings lack */
static const float HINTED = 1.5F;
static const float ON_THE_MIDDLE = 0.35F;
static const float MISNAMED = 0.15F;
static const float SKIPPED = 0.6F; /* for each joint inside a bone that no twist explains */

enum { TOP, MIDDLE, END, PLACE_COUNT };

/* For the top, middle and end of an arm and of a leg. A name that has no entry speaks against it. */
static const float NAME_WEIGHTS[2][PT_BODY_COUNT][PLACE_COUNT] = {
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

typedef struct branch {
    const pt_bone_mapper *mapper;
    pt_limb_kind kind;
    int joints[LONGEST_BRANCH];
    int count;
} branch;

static float name_weight(const branch *line, int index, int place)
{
    const float weight =
        NAME_WEIGHTS[line->kind][pt_bone_mapper_part(line->mapper, line->joints[index])][place];
    return weight > 0 ? weight : MISNAMED;
}

static float length_of(const branch *line, int from, int to)
{
    return pt_bone_mapper_distance(line->mapper, line->joints[from], line->joints[to]);
}

/* As twist bones cut a bone: into equal pieces along its line. */
static bool is_cut_evenly(const branch *line, int from, int to)
{
    const float piece = length_of(line, from, to) / (float)(to - from);
    bool even = true;
    for (int i = from; i < to; i++) {
        even &= fabsf(length_of(line, i, i + 1) - piece) <= 0.02F * piece;
    }
    return even;
}

static bool is_passed_over_by_name(const branch *line, int first, int index)
{
    const pt_body_part term = pt_bone_mapper_part(line->mapper, line->joints[index]);
    const bool repeats =
        term == pt_bone_mapper_part(line->mapper, line->joints[first]) &&
        (name_weight(line, first, TOP) == NAMED || name_weight(line, first, MIDDLE) == NAMED);
    return repeats || term == PT_BODY_TWIST || term == PT_BODY_WRIST;
}

/* For the joints that lie within one bone of the limb. */
static float skip_weight(const branch *line, int from, int to)
{
    const bool even = is_cut_evenly(line, from, to);
    float weight = 1;
    for (int i = from + 1; i < to; i++) {
        const bool has_fingers = line->mapper->joints[line->joints[i]].child_count >= 4;
        if (has_fingers || (!even && !is_passed_over_by_name(line, from, i))) {
            weight *= has_fingers ? MISNAMED : SKIPPED;
        }
    }
    return weight;
}

/* Some rigs call the knuckles the hand: it lies well past a wrist, and no fingers start from it. */
static bool is_past_the_wrist(const branch *line, int middle, int end)
{
    return end - 1 > middle && pt_bone_mapper_part(line->mapper, line->joints[end - 1]) == PT_BODY_WRIST &&
           length_of(line, end - 1, end) > 0.15F * length_of(line, middle, end - 1);
}

static float hand_weight(const branch *line, int middle, int end)
{
    const int fingers = line->mapper->joints[line->joints[end]].child_count;
    if (fingers >= 3) {
        return fingers == 3 ? HINTED : FINGERED;
    }
    return is_past_the_wrist(line, middle, end) ? MISNAMED : 1;
}

/* A bone with no name that starts where its twin does is a collarbone, or a side of the pelvis. */
static bool starts_on_the_middle(const branch *line, int top, int middle)
{
    const pt_bone_mapper *mapper = line->mapper;
    const int joint = line->joints[top];
    if (top > 0 || pt_bone_mapper_part(mapper, joint) != PT_BODY_NONE) {
        return false;
    }
    const float length = length_of(line, top, middle);
    int sibling = mapper->joints[pt_bone_mapper_parent(mapper, joint)].first_child;
    for (int tried = 0; sibling != PT_NO_BONE && tried < MOST_SIBLINGS; tried++) {
        const int next = mapper->joints[sibling].heir;
        if (sibling != joint && next != PT_NO_BONE &&
            pt_bone_mapper_distance(mapper, joint, sibling) < 0.15F * length &&
            fabsf(pt_bone_mapper_distance(mapper, sibling, next) - length) < 0.25F * length) {
            return true;
        }
        sibling = mapper->joints[sibling].next_sibling;
    }
    return false;
}

/* A shoulder is the collarbone if an arm comes between it and the elbow, and no collarbone before it. */
static bool is_collarbone(const branch *line, int top, int middle)
{
    const pt_bone_mapper *mapper = line->mapper;
    return pt_bone_mapper_part(mapper, line->joints[top]) == PT_BODY_SHOULDER && top == 0 && middle > 1 &&
           pt_bone_mapper_part(mapper, line->joints[1]) == PT_BODY_ARM &&
           pt_bone_mapper_part(mapper, line->joints[middle]) == PT_BODY_LOWER_ARM;
}

/* A hock may be called an ankle too, but a long bone leads from it to the true one. */
static float foot_weight(const branch *line, int top, int middle, int end)
{
    const bool is_hock = end + 1 < line->count &&
                         pt_bone_mapper_part(line->mapper, line->joints[end + 1]) == PT_BODY_FOOT &&
                         length_of(line, end, end + 1) > 0.75F * length_of(line, top, middle);
    return is_hock ? MISNAMED : 1;
}

static pt_limb_candidate guess_at(const branch *line, int top, int middle, int end)
{
    const bool has_end = end < line->count;
    const float upper = length_of(line, top, middle);
    const float lower = has_end ? length_of(line, middle, end) : upper;
    const float names = name_weight(line, top, TOP) * name_weight(line, middle, MIDDLE);
    float score = pt_minf(upper, lower) * names * skip_weight(line, top, middle);
    score *= is_collarbone(line, top, middle) ? MISNAMED : 1;
    score *= starts_on_the_middle(line, top, middle) ? ON_THE_MIDDLE : 1;
    if (has_end) {
        score *=
            name_weight(line, end, END) * skip_weight(line, middle, end) *
            (line->kind == PT_ARM ? hand_weight(line, middle, end) : foot_weight(line, top, middle, end));
    } else {
        score *= names >= HINTED * HINTED ? MISNAMED / 2 : 0;
    }
    return (pt_limb_candidate){
        .branch = line->joints[0],
        .top = line->joints[top],
        .middle = line->joints[middle],
        .end = has_end ? line->joints[end] : PT_NO_BONE,
        .depth = top,
        .length = upper + lower,
        .score = line->mapper->armature->bones[line->joints[top]].deforms ? score : MISNAMED * score,
        .named = names >= HINTED * HINTED,
    };
}

pt_limb_candidate pt_auto_map_limb(const pt_bone_mapper *mapper, int first, pt_limb_kind kind)
{
    branch line = {.mapper = mapper, .kind = kind};
    for (int joint = first; joint != PT_NO_BONE && line.count < LONGEST_BRANCH;
         joint = mapper->joints[joint].heir) {
        line.joints[line.count++] = joint;
    }
    pt_limb_candidate best = {.score = 0};
    for (int top = 0; top <= DEEPEST_NAMED_TOP && top < line.count; top++) {
        if (top > DEEPEST_TOP && name_weight(&line, top, TOP) < HINTED) {
            continue;
        }
        for (int middle = top + 1; middle < line.count; middle++) {
            for (int end = middle + 1; end < pt_max(line.count, middle + 2); end++) {
                const pt_limb_candidate guess = guess_at(&line, top, middle, end);
                best = guess.score > 1.001F * best.score ? guess : best;
            }
        }
    }
    return best;
}
