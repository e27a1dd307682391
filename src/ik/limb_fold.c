#include "ik/limb_fold.h"

enum { MAX_KNEES = 8, SCAN_STEPS = 16, BISECTIONS = 26 };

/* Radians: the bend that every knee approaches as the limb folds. */
static const float FULL_BEND = 3;

/* The sine of the bend from which a knee has a plane of its own. */
static const float CLEAR_BEND = 0.35F;

typedef struct knee {
    int joint;
    pt_vec3 lower;      /* to the next knee or the end, in the world */
    pt_vec3 straighten; /* as rotation vectors in the world: all the way to straight, and to FULL_BEND */
    pt_vec3 fold;
} knee;

typedef struct folding_limb {
    int top, end;
    pt_vec3 upper;         /* from the top to the first knee */
    knee knees[MAX_KNEES]; /* from the end upward */
    int knee_count;
} folding_limb;

static bool is_free(pt_ik_rig rig, int joint)
{
    return pt_ik_rig_can_rotate(rig, joint) && !rig.joints[joint].limits.limited &&
           rig.joints[joint].stiffness == 0;
}

/* A humanoid's limbs are left to the human choices. */
static bool find_limb(const pt_armature *armature, pt_ik_rig rig, const pt_ik_goal *goal, folding_limb *limb)
{
    const pt_bone *bones = armature->bones;
    const pt_limb_part end_part = bones[goal->joint].limb_part;
    if ((end_part != PT_LIMB_FOOT && end_part != PT_LIMB_HAND) || bones[goal->joint].role != PT_ROLE_NONE) {
        return false;
    }
    *limb = (folding_limb){.top = bones[goal->joint].parent_joint, .end = goal->joint};
    for (int step = 1; step < goal->chain && limb->top != PT_NO_BONE; step++) {
        const pt_limb_part part = bones[limb->top].limb_part;
        if ((part == PT_LIMB_KNEE || part == PT_LIMB_ELBOW) && limb->knee_count < MAX_KNEES &&
            is_free(rig, limb->top)) {
            limb->knees[limb->knee_count++].joint = limb->top;
        } else if (part != PT_LIMB_SEGMENT) {
            return false;
        }
        limb->top = bones[limb->top].parent_joint;
    }
    return limb->knee_count >= 2 && limb->top != PT_NO_BONE && bones[limb->top].limb_part == PT_LIMB_TOP &&
           is_free(rig, limb->top);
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

    const pt_vec3 own_side = pt_quat_rotate(skeleton->armature->bones[own->joint].axes, pt_vec3_axis(2));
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
    pt_vec3 below = skeleton->world[limb->end].origin;
    for (int i = 0; i < limb->knee_count; i++) {
        const pt_vec3 head = skeleton->world[limb->knees[i].joint].origin;
        limb->knees[i].lower = pt_vec3_sub(below, head);
        below = head;
    }
    limb->upper = pt_vec3_sub(below, skeleton->world[limb->top].origin);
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
    float shortest = pt_vec3_length(span_at(limb, 0));
    for (int step = 1; step <= SCAN_STEPS; step++) {
        const float length = pt_vec3_length(span_at(limb, (float)step / SCAN_STEPS));
        if (length >= shortest) {
            return (float)pt_max(step - 2, 0) / SCAN_STEPS;
        }
        shortest = length;
    }
    return 1;
}

static float amount_for_length(const folding_limb *limb, float wanted)
{
    const bool folds = wanted < pt_vec3_length(span_at(limb, 0));
    float low = folds ? 0 : -1;
    float high = folds ? deepest_fold(limb) : 0;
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

void pt_limb_fold(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_goal *goal, const pt_transform *home)
{
    folding_limb limb;
    if (!goal->target.has_position || !find_limb(skeleton->armature, rig, goal, &limb)) {
        return;
    }
    const pt_ik_goal position_only = {.joint = goal->joint,
                                      .chain = goal->chain,
                                      .target = {.has_position = true, .position = goal->target.position}};
    if (pt_ik_measure(skeleton, &position_only).distance <=
        1e-6F * pt_chain_length(skeleton, goal->joint, goal->chain)) {
        return;
    }
    const pt_vec3 top = skeleton->world[limb.top].origin;
    for (int i = 0; home && i < limb.knee_count; i++) {
        skeleton->locals[limb.knees[i].joint].rotation = home[limb.knees[i].joint].rotation;
    }
    pt_skeleton_update(skeleton);
    measure_limb(skeleton, &limb);
    const pt_vec3 wanted = pt_vec3_sub(goal->target.position, top);
    const float amount = amount_for_length(&limb, pt_vec3_length(wanted));
    for (int i = 0; i < limb.knee_count; i++) {
        pt_skeleton_rotate(skeleton, limb.knees[i].joint, knee_rotation(&limb.knees[i], amount));
    }
    pt_skeleton_rotate(skeleton, limb.top, pt_quat_from_to(span_at(&limb, amount), wanted));
    pt_skeleton_update(skeleton);
}
