#include "ik/limb_fold.h"

enum { MAX_KNEES = 8, SCAN_STEPS = 16, BISECTIONS = 26, UNEVEN_PASSES = 8 };

/* Radians: the bend that every knee approaches as the limb folds. */
static const float FULL_BEND = 3;

/* The sine of the bend from which a knee has a plane of its own. */
static const float CLEAR_BEND = 0.35F;

/* The most that a limb folds, by the square root of the fraction by which it is to shorten. */
static const float SNAP_SPEED = 3;

/* A distance that counts as none, as a fraction of the limb's span. */
static const float ARRIVED = 1e-5F;

typedef struct knee {
    int joint;
    pt_vec3 lower;      /* to the next knee or the end, in the world */
    pt_vec3 straighten; /* as rotation vectors in the world: all the way to straight, and to FULL_BEND */
    pt_vec3 fold;
} knee;

typedef struct folding_limb {
    pt_fold_chain chain;
    pt_vec3 upper;         /* from the top to the first knee */
    knee knees[MAX_KNEES]; /* from the end upward */
    int knee_count;
} folding_limb;

static bool add_knee(folding_limb *limb, pt_ik_rig rig, int joint)
{
    if (limb->knee_count == MAX_KNEES || !pt_ik_rig_is_free(rig, joint)) {
        return false;
    }
    limb->knees[limb->knee_count++].joint = joint;
    return true;
}

static bool find_knees(const pt_armature *armature, pt_ik_rig rig, const pt_fold_chain *chain,
                       folding_limb *limb)
{
    const pt_bone *bones = armature->bones;
    *limb = (folding_limb){.chain = *chain};
    const bool end_bends = pt_vec3_length(chain->point) > 0;
    for (int joint = chain->end; joint != chain->top; joint = bones[joint].parent_joint) {
        const bool bends = joint == chain->end ? end_bends : bones[joint].limb_part != PT_LIMB_SEGMENT;
        if (bends && !add_knee(limb, rig, joint)) {
            return false;
        }
    }
    return pt_ik_rig_is_free(rig, chain->top);
}

static void update_limb(pt_skeleton *skeleton, const pt_fold_chain *chain)
{
    for (int bone = chain->top; bone <= chain->end; bone++) {
        pt_skeleton_update_bone(skeleton, bone);
    }
}

/* A nearly straight knee folds to its natural side. */
static void measure_knee(const pt_skeleton *skeleton, knee *own, pt_vec3 upper)
{
    const pt_vec3 from = pt_vec3_normalize(upper);
    const pt_vec3 to = pt_vec3_normalize(own->lower);
    const pt_vec3 normal = pt_vec3_cross(from, to);
    const float sine = pt_vec3_length(normal);
    const float cosine = pt_vec3_dot(from, to);
    const float bend = (float)pt_atan2((double)sine, (double)cosine);

    /* A leg's last bone has the axes of a foot, which folds the other way. */
    const pt_bone *bone = &skeleton->armature->bones[own->joint];
    const bool is_last = bone->limb_part == PT_LIMB_TIP;
    const pt_vec3 own_side = pt_quat_rotate(bone->axes, (pt_vec3){0, 0, is_last ? -1.0F : 1.0F});
    const pt_vec3 side = pt_affine_direction(&skeleton->world[own->joint], own_side);
    const float straightness = cosine > 0 ? 1 - pt_smooth_step(sine / CLEAR_BEND) : 0;
    const pt_vec3 axis =
        pt_vec3_mul_add(normal, pt_vec3_normalize(pt_vec3_cross(to, side)), CLEAR_BEND * straightness);

    own->straighten = pt_vec3_scale(pt_vec3_normalize(normal), -bend);
    own->fold =
        pt_vec3_scale(axis, pt_maxf(FULL_BEND - bend, 0) / pt_maxf(pt_vec3_length(axis), CLEAR_BEND / 2));
}

static void measure_limb(const pt_skeleton *skeleton, folding_limb *limb)
{
    pt_vec3 below = pt_fold_chain_point(skeleton, &limb->chain);
    for (int i = 0; i < limb->knee_count; i++) {
        const pt_vec3 head = skeleton->world[limb->knees[i].joint].origin;
        limb->knees[i].lower = pt_vec3_sub(below, head);
        below = head;
    }
    limb->upper = pt_vec3_sub(below, skeleton->world[limb->chain.top].origin);
    for (int i = 0; i < limb->knee_count; i++) {
        measure_knee(skeleton, &limb->knees[i],
                     i + 1 < limb->knee_count ? limb->knees[i + 1].lower : limb->upper);
    }
}

/* An amount of -1 is a straight limb, 0 the measured limb and 1 a fully folded limb. */
static pt_quat knee_rotation(const knee *own, float amount)
{
    const pt_vec3 turn = pt_vec3_scale(amount < 0 ? own->straighten : own->fold, fabsf(amount));
    return pt_quat_from_axis_angle(pt_vec3_normalize(turn), (double)pt_vec3_length(turn));
}

/* From the top to the end. */
static pt_vec3 span_at(const folding_limb *limb, float amount)
{
    pt_vec3 span = {0, 0, 0};
    for (int i = 0; i < limb->knee_count; i++) {
        span =
            pt_quat_rotate(knee_rotation(&limb->knees[i], amount), pt_vec3_add(limb->knees[i].lower, span));
    }
    return pt_vec3_add(limb->upper, span);
}

/* The amount up to which folding only shortens the limb. A leg whose knees bend the same way curls up before
 * they are fully folded. */
static float deepest_fold(const folding_limb *limb)
{
    const float unfolded = pt_vec3_length(span_at(limb, 0));
    float shortest = unfolded;
    for (int step = 1; step <= SCAN_STEPS; step++) {
        const float length = pt_vec3_length(span_at(limb, (float)step / SCAN_STEPS));
        if (length >= shortest && shortest < unfolded) {
            return (float)pt_max(step - 2, 0) / SCAN_STEPS;
        }
        shortest = pt_minf(length, shortest);
    }
    return shortest < unfolded ? 1 : 0;
}

/* A knee that is bent slightly the wrong way must straighten before it folds. It takes a little of the way to
 * do so, where it would otherwise snap through. */
static float largest_amount(const folding_limb *limb, float shortening)
{
    return pt_minf(deepest_fold(limb), SNAP_SPEED * sqrtf(shortening));
}

static float amount_for_length(const folding_limb *limb, float wanted)
{
    const float present = pt_vec3_length(span_at(limb, 0));
    const bool folds = wanted < present;
    float low = folds ? 0 : -1;
    float high = folds ? largest_amount(limb, 1 - wanted / present) : 0;
    for (int i = 0; i < BISECTIONS; i++) {
        const float middle = (low + high) / 2;
        if (pt_vec3_length(span_at(limb, middle)) > wanted) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return (low + high) / 2;
}

static void fold(pt_skeleton *skeleton, folding_limb *limb, pt_vec3 position)
{
    measure_limb(skeleton, limb);
    const pt_vec3 wanted = pt_vec3_sub(position, skeleton->world[limb->chain.top].origin);
    const float amount = amount_for_length(limb, pt_vec3_length(wanted));
    for (int i = 0; i < limb->knee_count; i++) {
        pt_skeleton_rotate(skeleton, limb->knees[i].joint, knee_rotation(&limb->knees[i], amount));
    }
    pt_skeleton_rotate(skeleton, limb->chain.top, pt_quat_from_to(span_at(limb, amount), wanted));
    update_limb(skeleton, &limb->chain);
}

static bool has_arrived(const pt_skeleton *skeleton, const pt_fold_chain *chain, pt_vec3 position)
{
    return pt_vec3_distance(pt_fold_chain_point(skeleton, chain), position) <=
           ARRIVED * pt_vec3_distance(skeleton->world[chain->top].origin, position);
}

/* Under an uneven scale within the limb, a bone's length changes as it turns, so the fold is repeated. */
static void fold_until_arrived(pt_skeleton *skeleton, folding_limb *limb, pt_vec3 position)
{
    const int passes = pt_skeleton_is_scaled_evenly(skeleton, limb->chain.end) ? 1 : UNEVEN_PASSES;
    for (int pass = 0; pass < passes && !has_arrived(skeleton, &limb->chain, position); pass++) {
        fold(skeleton, limb, position);
    }
}

/* An uneven scale above the limb is taken out, by folding in the space of the top's parent. */
static void fold_rigidly(pt_skeleton *skeleton, folding_limb *limb, pt_vec3 position)
{
    const int parent = skeleton->armature->bones[limb->chain.top].parent;
    pt_affine *space = parent == PT_NO_BONE ? &skeleton->placement : &skeleton->world[parent];
    const pt_affine stretched = *space;
    pt_affine inverse;
    if (pt_skeleton_is_scaled_evenly(skeleton, limb->chain.top) || !pt_affine_invert(&stretched, &inverse)) {
        fold_until_arrived(skeleton, limb, position);
        return;
    }
    *space = PT_AFFINE_IDENTITY;
    update_limb(skeleton, &limb->chain);
    fold_until_arrived(skeleton, limb, pt_affine_point(&inverse, position));
    *space = stretched;
    update_limb(skeleton, &limb->chain);
}

bool pt_limb_fold(pt_skeleton *skeleton, pt_ik_rig rig, const pt_fold_chain *chain, pt_vec3 position)
{
    folding_limb limb;
    if (!find_knees(skeleton->armature, rig, chain, &limb)) {
        return false;
    }
    fold_rigidly(skeleton, &limb, position);
    return true;
}

/* A humanoid's limbs are left to the human choices. */
static bool is_creature_limb(const pt_bone *end, const pt_bone *top, const pt_bone *last_knee)
{
    return (end->limb_part == PT_LIMB_FOOT || end->limb_part == PT_LIMB_HAND) && end->role == PT_ROLE_NONE &&
           top->limb_part == PT_LIMB_TOP && last_knee->limb_part != PT_LIMB_CURVE;
}

void pt_limb_fold_for_goal(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_goal *goal,
                           const pt_transform *home)
{
    const pt_armature *armature = skeleton->armature;
    const pt_bone *bones = armature->bones;
    const pt_fold_chain chain = {.top = pt_joint_ancestor(armature, goal->joint, goal->chain),
                                 .end = goal->joint};
    folding_limb limb;
    if (!goal->target.has_position || goal->chain < 3 || chain.top == PT_NO_BONE ||
        !is_creature_limb(&bones[chain.end], &bones[chain.top], &bones[bones[chain.end].parent_joint]) ||
        !find_knees(armature, rig, &chain, &limb) || limb.knee_count < 2 ||
        has_arrived(skeleton, &chain, goal->target.position)) {
        return;
    }
    for (int i = 0; home && i < limb.knee_count; i++) {
        skeleton->locals[limb.knees[i].joint].rotation = home[limb.knees[i].joint].rotation;
    }
    update_limb(skeleton, &chain);
    fold_rigidly(skeleton, &limb, goal->target.position);
    pt_skeleton_update(skeleton);
}
