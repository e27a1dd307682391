#include "rig/strand.h"

#include "model/joint_limits.h"

/* The knuckles' shares of a finger's curl, as in a fist. A thumb closes through a smaller angle. */
static const float KNUCKLE_SHARES[PT_KNUCKLES] = {0.35F, 0.41F, 0.24F};
static const float THUMB_SHARES[PT_KNUCKLES] = {0.2F, 0.4F, 0.4F};
static const float THUMB_RATE_IN_HAND = 0.4F;

enum { MAX_DIGITS = 32 };

/* A joint and its ancestors up to `first`. */
typedef struct strand {
    int first, last;
} strand;

bool pt_strand_rates_init(pt_strand_rates *rates, const pt_armature *armature, pt_arena *arena)
{
    const pt_bone *bones = armature->bones;
    const int count = pt_count(bones);
    *rates = (pt_strand_rates){
        .armature = armature,
        .vectors = pt_arena_allocate_zeroed(arena, count, sizeof(pt_vec3)),
        .rest = pt_arena_allocate(arena, count, sizeof(pt_affine)),
        .reach = pt_arena_allocate_zeroed(arena, count, sizeof(float)),
    };
    if (!rates->vectors || !rates->rest || !rates->reach) {
        return false;
    }
    const pt_transform into_body = pt_armature_into_body(armature);
    const pt_affine space = pt_affine_from_transform(&into_body);
    for (int bone = 0; bone < count; bone++) {
        const pt_affine local = pt_affine_from_transform(&bones[bone].rest);
        const int parent = bones[bone].parent;
        rates->rest[bone] = pt_affine_mul(parent == PT_NO_BONE ? &space : &rates->rest[parent], &local);
    }
    for (int bone = count - 1; bone >= 0; bone--) {
        const int parent = bones[bone].parent_joint;
        if (bones[bone].is_joint && bones[bone].deforms && parent != PT_NO_BONE) {
            const float link = pt_vec3_distance(rates->rest[bone].origin, rates->rest[parent].origin);
            rates->reach[parent] = pt_maxf(rates->reach[parent], rates->reach[bone] + link);
        }
    }
    return true;
}

static bool is_deforming_child(const pt_armature *armature, int bone, int parent)
{
    const pt_bone *own = &armature->bones[bone];
    return own->is_joint && own->deforms && own->parent_joint == parent && own->limb_part != PT_LIMB_SEGMENT;
}

/* The child that continues a joint, past any spikes or fins; PT_NO_BONE at a tip. */
static int main_child(const pt_strand_rates *rates, int joint)
{
    const pt_bone *bones = rates->armature->bones;
    int best = PT_NO_BONE;
    float longest = -1;
    for (int bone = joint + 1; bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint && bones[bone].deforms && bones[bone].parent_joint == joint) {
            const float length =
                rates->reach[bone] + pt_vec3_distance(rates->rest[bone].origin, rates->rest[joint].origin);
            best = length > longest ? bone : best;
            longest = pt_maxf(length, longest);
        }
    }
    return best;
}

/* The first joints of the strands that start at a joint. Returns their count. */
static int list_digits(const pt_armature *armature, int joint, int digits[MAX_DIGITS])
{
    int count = 0;
    for (int bone = joint + 1; bone < pt_count(armature->bones) && count < MAX_DIGITS; bone++) {
        if (is_deforming_child(armature, bone, joint)) {
            digits[count++] = bone;
        }
    }
    return count;
}

static bool is_paw(const pt_armature *armature, int joint)
{
    const pt_limb_part part = armature->bones[joint].limb_part;
    int digits[MAX_DIGITS];
    return (part == PT_LIMB_HAND || part == PT_LIMB_FOOT) && list_digits(armature, joint, digits) > 1;
}

/* Whether strands stop at a joint, instead of running through it. */
static bool ends_strands(const pt_armature *armature, int joint)
{
    const pt_bone *bone = &armature->bones[joint];
    return bone->is_fork || bone->role != PT_ROLE_NONE || bone->limb_part == PT_LIMB_HEAD ||
           is_paw(armature, joint);
}

/* The root would carry the whole body round, so a strand starts below it. */
static bool carries_body(const pt_armature *armature, int joint)
{
    return armature->bones[joint].limb_part == PT_LIMB_FLOATING ||
           (armature->root != PT_NO_BONE && pt_armature_is_above(armature, joint, armature->root));
}

static strand strand_through(const pt_strand_rates *rates, int joint)
{
    const pt_armature *armature = rates->armature;
    const pt_bone *bones = armature->bones;
    strand found = {joint, joint};
    while (bones[found.first].limb_part != PT_LIMB_TOP) {
        const int parent = bones[found.first].parent_joint;
        if (parent == PT_NO_BONE || ends_strands(armature, parent) || carries_body(armature, parent) ||
            main_child(rates, parent) != found.first) {
            break;
        }
        found.first = parent;
    }
    while (!ends_strands(armature, found.last)) {
        const int child = main_child(rates, found.last);
        if (child == PT_NO_BONE || bones[child].role != PT_ROLE_NONE) {
            break;
        }
        found.last = child;
    }
    return found;
}

/* The direction of a bone's own axis PT_BEND, PT_TWIST or PT_SIDE at rest, in the body's space. */
static pt_vec3 rest_axis(const pt_strand_rates *rates, int bone, int axis)
{
    const pt_vec3 own = pt_quat_rotate(rates->armature->bones[bone].axes, pt_vec3_axis(axis));
    return pt_vec3_normalize(pt_affine_direction(&rates->rest[bone], own));
}

/* `axis` is in the body's space at rest. A mirror reverses a rotation. */
static void set_rate(pt_strand_rates *rates, int bone, pt_vec3 axis, float rate)
{
    pt_affine inverse;
    if (pt_affine_invert(&rates->rest[bone], &inverse)) {
        rates->vectors[bone] = pt_vec3_scale(pt_vec3_normalize(pt_affine_direction(&inverse, axis)),
                                             pt_affine_is_mirrored(&inverse) ? -rate : rate);
    }
}

static pt_vec3 strand_direction(const pt_strand_rates *rates, strand run)
{
    const pt_vec3 span = pt_vec3_sub(rates->rest[run.last].origin, rates->rest[run.first].origin);
    return pt_vec3_length(span) > 0 ? pt_vec3_normalize(span) : rest_axis(rates, run.first, PT_TWIST);
}

/* About the body's left, a spine bends forward, a tail up and a trunk down. A strand that points to a side,
 * such as a wing, bends down. */
static pt_vec3 bend_axis(pt_vec3 direction)
{
    if (fabsf(direction.x) > 0.5F) {
        return pt_vec3_normalize(pt_vec3_cross(direction, (pt_vec3){0, -1, 0}));
    }
    return pt_vec3_normalize(pt_vec3_reject(pt_vec3_axis(0), direction));
}

/* All joints bend about one axis, so the strand curls in a plane however its bones are rolled. */
static void curl_strand(pt_strand_rates *rates, strand run, int axis)
{
    const pt_bone *bones = rates->armature->bones;
    const int above = bones[run.first].parent_joint;
    int count = 0;
    for (int joint = run.last; joint != above; joint = bones[joint].parent_joint) {
        count += bones[joint].limb_part != PT_LIMB_SEGMENT || joint == run.last;
    }
    const pt_vec3 direction = strand_direction(rates, run);
    const pt_vec3 bend = bend_axis(direction);
    pt_vec3 along = direction;
    for (int joint = run.last; joint != above; joint = bones[joint].parent_joint) {
        if (bones[joint].limb_part != PT_LIMB_SEGMENT || joint == run.last) {
            const pt_vec3 axes[PT_JOINT_AXIS_COUNT] = {bend, along, pt_vec3_cross(bend, direction)};
            set_rate(rates, joint, axes[axis], 1 / (float)count);
        }
        if (joint != run.first) {
            along = strand_direction(rates, (strand){bones[joint].parent_joint, joint});
        }
    }
}

/* The joints from the first role that the rig has to the last, with any extra vertebrae between them. */
static bool curl_roles(pt_strand_rates *rates, pt_role first, pt_role last, int axis)
{
    strand run = {PT_NO_BONE, PT_NO_BONE};
    for (pt_role role = first; role <= last; role++) {
        const int joint = pt_armature_find_role(rates->armature, role);
        if (joint != PT_NO_BONE &&
            (run.last == PT_NO_BONE || pt_armature_is_above(rates->armature, run.last, joint))) {
            run = (strand){run.first == PT_NO_BONE ? joint : run.first, joint};
        }
    }
    if (run.first != PT_NO_BONE) {
        curl_strand(rates, run, axis);
    }
    return run.first != PT_NO_BONE;
}

/* A joint with a role has the profile's axes. */
static bool curl_role(pt_strand_rates *rates, pt_role role, int axis, float rate)
{
    const int joint = pt_armature_find_role(rates->armature, role);
    if (joint != PT_NO_BONE) {
        const pt_quat axes = rates->armature->bones[joint].axes;
        rates->vectors[joint] = pt_vec3_scale(pt_quat_rotate(axes, pt_vec3_axis(axis)), rate);
    }
    return joint != PT_NO_BONE;
}

/* The share of a knuckle that the rig lacks is left out, since the others could not bend so far. */
static bool curl_finger(pt_strand_rates *rates, pt_side side, pt_finger finger, int axis, float rate)
{
    const float *shares = finger == PT_THUMB ? THUMB_SHARES : KNUCKLE_SHARES;
    bool found = false;
    for (int knuckle = 0; knuckle < PT_KNUCKLES; knuckle++) {
        found |= curl_role(rates, pt_finger_role(side, finger, knuckle), axis, rate * shares[knuckle]);
    }
    return found;
}

static bool curl_digits(pt_strand_rates *rates, int joint, int axis)
{
    int digits[MAX_DIGITS];
    const int count = list_digits(rates->armature, joint, digits);
    for (int i = 0; i < count; i++) {
        curl_strand(rates, strand_through(rates, digits[i]), axis);
    }
    return count > 0;
}

static bool curl_hand(pt_strand_rates *rates, pt_side side, int axis)
{
    bool found = curl_finger(rates, side, PT_THUMB, axis, THUMB_RATE_IN_HAND);
    for (pt_finger finger = PT_INDEX; finger < PT_FINGER_COUNT; finger++) {
        found |= curl_finger(rates, side, finger, axis, 1);
    }
    return found;
}

static bool curl_humanoid(pt_strand_rates *rates, int joint, pt_role role, int axis)
{
    const pt_side side = pt_role_side(role);
    const pt_role left = pt_role_on(role, PT_LEFT);
    if (role <= PT_ROLE_HEAD) {
        return role < PT_ROLE_NECK ? curl_roles(rates, PT_ROLE_SPINE, PT_ROLE_UPPER_CHEST, axis)
                                   : curl_roles(rates, PT_ROLE_NECK, PT_ROLE_HEAD, axis);
    }
    if (pt_role_is_finger(role)) {
        return curl_finger(rates, side, (pt_finger)((left - PT_ROLE_FINGERS) / PT_KNUCKLES), axis, 1);
    }
    switch (left) {
    case PT_ROLE_HAND:
        return curl_hand(rates, side, axis) || curl_digits(rates, joint, axis);
    case PT_ROLE_UPPER_ARM:
    case PT_ROLE_UPPER_LEG:
    case PT_ROLE_FOOT:
        return curl_role(rates, role + 1, axis, 1);
    default:
        return curl_role(rates, role, axis, 1);
    }
}

/* An extra vertebra or a twist bone belongs with the joint above it, and a metacarpal with its finger. */
static pt_role role_of_strand(const pt_armature *armature, int joint)
{
    const pt_bone *bones = armature->bones;
    int below = joint;
    while (below < pt_count(bones) &&
           (bones[below].role == PT_ROLE_NONE || !pt_armature_is_above(armature, joint, below))) {
        below++;
    }
    if (below == pt_count(bones)) {
        const int parent = bones[joint].parent_joint;
        return parent != PT_NO_BONE && pt_role_is_finger(bones[parent].role) ? bones[parent].role
                                                                             : PT_ROLE_NONE;
    }
    const pt_role role = bones[below].role;
    const bool follows_parent = below != joint && role > PT_ROLE_SPINE && !pt_role_is_finger(role);
    return follows_parent ? pt_role_parent(role) : role;
}

bool pt_strand_rates_add_curl(pt_strand_rates *rates, int joint, int axis)
{
    const pt_armature *armature = rates->armature;
    const pt_role role = role_of_strand(armature, joint);
    if (role != PT_ROLE_NONE) {
        return curl_humanoid(rates, joint, role, axis);
    }
    if (is_paw(armature, joint)) {
        return curl_digits(rates, joint, axis);
    }
    while (joint != PT_NO_BONE && carries_body(armature, joint)) {
        joint = armature->bones[joint].is_fork ? PT_NO_BONE : main_child(rates, joint);
    }
    if (joint != PT_NO_BONE) {
        curl_strand(rates, strand_through(rates, joint), axis);
    }
    return joint != PT_NO_BONE;
}

/* The digits of a hand, from one side to the other. */
typedef struct fan {
    int count;
    int joints[MAX_DIGITS];
    pt_vec3 tips[MAX_DIGITS];
    int first_finger; /* 1 if the first digit is a thumb */
} fan;

static void add_digit(const pt_strand_rates *rates, fan *digits, int joint)
{
    int last = joint;
    for (int child = joint; child != PT_NO_BONE; child = main_child(rates, child)) {
        last = child;
    }
    digits->joints[digits->count] = joint;
    digits->tips[digits->count++] = pt_affine_point(&rates->rest[last], rates->armature->bones[last].tail);
}

static fan humanoid_fan(const pt_strand_rates *rates, pt_side side)
{
    fan digits = {0};
    for (pt_finger finger = PT_THUMB; finger < PT_FINGER_COUNT; finger++) {
        int joint = PT_NO_BONE;
        for (int knuckle = 0; joint == PT_NO_BONE && knuckle < PT_KNUCKLES; knuckle++) {
            joint = pt_armature_find_role(rates->armature, pt_finger_role(side, finger, knuckle));
        }
        if (joint != PT_NO_BONE) {
            add_digit(rates, &digits, joint);
            digits.first_finger |= finger == PT_THUMB;
        }
    }
    return digits;
}

static int farthest_tip(const fan *digits, pt_vec3 from)
{
    int farthest = 0;
    for (int i = 1; i < digits->count; i++) {
        if (pt_vec3_distance(digits->tips[i], from) > pt_vec3_distance(digits->tips[farthest], from)) {
            farthest = i;
        }
    }
    return farthest;
}

/* The digits are ordered along the line between the two tips that are farthest apart. */
static fan paw_fan(const pt_strand_rates *rates, int paw)
{
    int joints[MAX_DIGITS];
    const int count = list_digits(rates->armature, paw, joints);
    fan loose = {0};
    for (int i = 0; i < count; i++) {
        add_digit(rates, &loose, joints[i]);
    }
    const pt_vec3 edge = loose.tips[farthest_tip(&loose, loose.tips[0])];
    const pt_vec3 across = pt_vec3_sub(loose.tips[farthest_tip(&loose, edge)], edge);
    fan ordered = loose;
    for (int i = 0; i < count; i++) {
        int rank = 0;
        for (int k = 0; k < count; k++) {
            const float ahead = pt_vec3_dot(pt_vec3_sub(loose.tips[i], loose.tips[k]), across);
            rank += ahead > 0 || (ahead == 0 && k < i);
        }
        ordered.joints[rank] = loose.joints[i];
        ordered.tips[rank] = loose.tips[i];
    }
    return ordered;
}

/* The paw at or above a joint, or at the end of its strand; else a joint with several children, such as the
 * base of a fan of feathers. */
static int find_paw(const pt_strand_rates *rates, int joint)
{
    const pt_armature *armature = rates->armature;
    for (int above = joint; above != PT_NO_BONE; above = armature->bones[above].parent_joint) {
        if (is_paw(armature, above)) {
            return above;
        }
    }
    const strand run = strand_through(rates, joint);
    int digits[MAX_DIGITS];
    for (int bone = run.last; bone != armature->bones[run.first].parent_joint;
         bone = armature->bones[bone].parent_joint) {
        const bool has_limbs =
            rates->reach[bone] > 0 && armature->bones[bone].is_fork && !is_paw(armature, bone);
        if (!has_limbs && !carries_body(armature, bone) && list_digits(armature, bone, digits) > 1) {
            return bone;
        }
    }
    return PT_NO_BONE;
}

static fan find_fan(const pt_strand_rates *rates, int joint)
{
    const pt_role role = role_of_strand(rates->armature, joint);
    const pt_role left = pt_role_on(role, PT_LEFT);
    if (left >= PT_ROLE_SHOULDER && left < PT_ROLE_UPPER_LEG) {
        return humanoid_fan(rates, pt_role_side(role));
    }
    const int paw = role == PT_ROLE_NONE || left >= PT_ROLE_FOOT ? find_paw(rates, joint) : PT_NO_BONE;
    return paw == PT_NO_BONE ? (fan){0} : paw_fan(rates, paw);
}

/* A positive rotation about the palm's normal takes a digit toward the last one. */
bool pt_strand_rates_add_spread(pt_strand_rates *rates, int joint)
{
    const fan digits = find_fan(rates, joint);
    if (digits.count < 2) {
        return false;
    }
    const int last = digits.count - 1;
    const int first = pt_min(digits.first_finger, last - 1);
    pt_vec3 along = {0, 0, 0};
    for (int i = first; i <= last; i++) {
        along = pt_vec3_add(along, pt_vec3_sub(digits.tips[i], rates->rest[digits.joints[i]].origin));
    }
    const pt_vec3 normal = pt_vec3_cross(along, pt_vec3_sub(digits.tips[last], digits.tips[first]));
    const float centre = (float)(digits.first_finger + last) / 2;
    for (int i = 0; i <= last; i++) {
        set_rate(rates, digits.joints[i], normal, (float)i - centre);
    }
    return pt_vec3_length(normal) > 0;
}
