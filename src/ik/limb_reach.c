#include "ik/limb_reach.h"

#include "base/box.h"
#include "rig/limb.h"

/* The last part of a limb's length, over which straightening slows down so that the knee does not snap. */
static const float SOFT_FRACTION = 0.002F;

/* The sine of the bend from which a limb has a side of its own. */
static const float CLEAR_BEND = 0.35F;

static int find_end(const pt_armature *armature, int joint)
{
    for (int above = joint; above != PT_NO_BONE; above = armature->bones[above].parent_joint) {
        const pt_limb_part part = armature->bones[above].limb_part;
        if (part == PT_LIMB_HAND || part == PT_LIMB_FOOT) {
            return above;
        }
    }
    return joint;
}

/* The humanoid's toes, or else the only child that moves vertices. */
static int find_toes(const pt_armature *armature, int joint)
{
    const pt_bone *bones = armature->bones;
    int toes = PT_NO_BONE;
    int count = 0;
    for (int bone = joint + 1; bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint && bones[bone].parent_joint == joint) {
            if (pt_role_on(bones[bone].role, PT_LEFT) == PT_ROLE_TOES) {
                return bone;
            }
            toes = bones[bone].deforms ? bone : toes;
            count += bones[bone].deforms;
        }
    }
    return count == 1 && bones[joint].limb_part == PT_LIMB_FOOT ? toes : PT_NO_BONE;
}

pt_limb_joints pt_limb_joints_of(const pt_armature *armature, int joint)
{
    const int end = find_end(armature, joint);
    const int chain = pt_chain_limb(armature, end);
    pt_limb_joints limb = {joint, end, pt_joint_ancestor(armature, end, chain), PT_NO_BONE,
                           find_toes(armature, joint)};
    for (int step = 1; step < chain; step++) {
        const int above = pt_joint_ancestor(armature, end, step);
        const pt_limb_part part = armature->bones[above].limb_part;
        limb.middle = part == PT_LIMB_ELBOW || part == PT_LIMB_KNEE ? above : limb.middle;
    }
    return limb;
}

static float rest_size(const pt_skeleton *skeleton)
{
    const pt_armature *armature = skeleton->armature;
    pt_box box = PT_BOX_EMPTY;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        if (armature->bones[bone].is_joint) {
            pt_box_include(&box, pt_armature_rest_of(armature, bone).origin);
        }
    }
    return pt_box_longest_side(&box) * pt_vec3_length(skeleton->placement.y);
}

float pt_limb_length(const pt_skeleton *skeleton, const pt_limb_joints *limb)
{
    const pt_bone *bones = skeleton->armature->bones;
    float length = 0;
    for (int joint = limb->end; joint != limb->top; joint = bones[joint].parent_joint) {
        length += pt_vec3_distance(skeleton->world[joint].origin,
                                   skeleton->world[bones[joint].parent_joint].origin);
    }
    length = length > 0 ? length : rest_size(skeleton) / 2;
    return length > 0 ? length : 1;
}

pt_vec3 pt_limb_ball(const pt_skeleton *skeleton, const pt_limb_joints *limb)
{
    return limb->toes == PT_NO_BONE ? pt_skeleton_tail(skeleton, limb->joint)
                                    : skeleton->world[limb->toes].origin;
}

static void update_limb(pt_skeleton *skeleton, const pt_limb_joints *limb)
{
    for (int bone = limb->top; bone <= limb->joint; bone++) {
        pt_skeleton_update_bone(skeleton, bone);
    }
}

/* Never shortens a limb below the span that it has already. */
static float soften(float wanted, float present, float straight)
{
    const float start = pt_maxf(straight * (1 - SOFT_FRACTION), pt_minf(present, straight));
    const float zone = straight - start;
    if (wanted <= start || zone <= 0) {
        return pt_minf(wanted, straight);
    }
    const float excess = pt_minf(wanted - start, 2 * zone);
    return start + excess - excess * excess / (4 * zone);
}

/* The side of the unit `upper` to which the unit `lower` leans. What a nearly straight joint gains in bend
 * goes to its natural side. */
static pt_vec3 bend_side(const pt_skeleton *skeleton, int hinge, pt_vec3 upper, pt_vec3 lower, float new_sine)
{
    const pt_vec3 own_natural = pt_quat_rotate(skeleton->armature->bones[hinge].axes, pt_vec3_axis(2));
    const pt_vec3 natural =
        pt_vec3_normalize(pt_vec3_reject(pt_affine_direction(&skeleton->world[hinge], own_natural), upper));
    const pt_vec3 side = pt_vec3_reject(lower, upper);
    const float sine = pt_vec3_length(side);
    const float straightness = pt_vec3_dot(upper, lower) > 0 ? 1 - pt_smooth_step(sine / CLEAR_BEND) : 0;
    const pt_vec3 leaning = pt_vec3_mul_add(side, natural, pt_maxf(new_sine - sine, 0) * straightness);
    return pt_vec3_normalize(pt_vec3_length(leaning) > 0 ? leaning : pt_vec3_perpendicular(upper));
}

/* Bends one joint until the limb's end is `wanted` from its top. Returns whether that was possible. */
static bool bend_to_span(pt_skeleton *skeleton, const pt_limb_joints *limb, int hinge, float wanted)
{
    const pt_vec3 upper = pt_vec3_sub(skeleton->world[hinge].origin, skeleton->world[limb->top].origin);
    const pt_vec3 lower = pt_vec3_sub(skeleton->world[limb->end].origin, skeleton->world[hinge].origin);
    const double a = (double)pt_vec3_length(upper);
    const double b = (double)pt_vec3_length(lower);
    if (!(a > 1e-4 * b && b > 1e-4 * a)) {
        return false;
    }
    const double span = (double)soften(wanted, pt_vec3_length(pt_vec3_add(upper, lower)), (float)(a + b));
    const double cosine = fmax(fmin((span * span - a * a - b * b) / (2 * a * b), 1), -1);
    const float sine = (float)sqrt(1 - cosine * cosine);
    const pt_vec3 along = pt_vec3_normalize(upper);
    const pt_vec3 side = bend_side(skeleton, hinge, along, pt_vec3_normalize(lower), sine);
    const pt_vec3 direction = pt_vec3_mul_add(pt_vec3_scale(along, (float)cosine), side, sine);
    pt_skeleton_rotate(skeleton, hinge, pt_quat_from_to(lower, direction));
    update_limb(skeleton, limb);
    return (double)wanted <= a + b && (double)wanted >= fabs(a - b);
}

/* The elbow or knee bends first. The limb's other joints, as in an animal's leg, help if that falls short. */
static void bend_limb(pt_skeleton *skeleton, pt_ik_rig rig, const pt_limb_joints *limb, float span)
{
    const pt_bone *bones = skeleton->armature->bones;
    bool is_done = limb->middle != PT_NO_BONE && pt_ik_rig_can_rotate(rig, limb->middle) &&
                   bend_to_span(skeleton, limb, limb->middle, span);
    for (int hinge = bones[limb->end].parent_joint; !is_done && hinge != limb->top;
         hinge = bones[hinge].parent_joint) {
        is_done = hinge != limb->middle && bones[hinge].limb_part != PT_LIMB_SEGMENT &&
                  pt_ik_rig_can_rotate(rig, hinge) && bend_to_span(skeleton, limb, hinge, span);
    }
}

static void reach_once(pt_skeleton *skeleton, pt_ik_rig rig, const pt_limb_joints *limb, pt_vec3 position)
{
    const pt_affine *end = &skeleton->world[limb->end];
    const pt_vec3 goal = pt_vec3_add(position, pt_vec3_sub(end->origin, skeleton->world[limb->joint].origin));
    if (limb->top == limb->end) {
        pt_skeleton_move(skeleton, limb->end, goal);
        update_limb(skeleton, limb);
        return;
    }
    const pt_quat end_rotation = pt_affine_decompose(end).rotation;
    const pt_vec3 top = skeleton->world[limb->top].origin;
    bend_limb(skeleton, rig, limb, pt_vec3_distance(top, goal));
    if (pt_ik_rig_can_rotate(rig, limb->top)) {
        pt_skeleton_rotate(skeleton, limb->top,
                           pt_quat_from_to(pt_vec3_sub(end->origin, top), pt_vec3_sub(goal, top)));
        update_limb(skeleton, limb);
    }
    if (limb->joint != limb->end) {
        pt_skeleton_orient(skeleton, limb->end, end_rotation);
        update_limb(skeleton, limb);
    }
}

/* Under an uneven scale a bone's length changes as it turns, so the closed form is repeated. */
void pt_limb_reach(pt_skeleton *skeleton, pt_ik_rig rig, const pt_limb_joints *limb, pt_vec3 position)
{
    const float tolerance = 1e-6F * pt_limb_length(skeleton, limb);
    const int passes = pt_skeleton_is_scaled_evenly(skeleton, limb->end) ? 1 : 8;
    for (int pass = 0;
         pass < passes && pt_vec3_distance(skeleton->world[limb->joint].origin, position) > tolerance;
         pass++) {
        reach_once(skeleton, rig, limb, position);
    }
}
