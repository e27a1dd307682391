/* Maps the joints below a hand to fingers. */
#include "humanoid/auto_map_steps.h"

enum { MAX_DIGITS = 8, MAX_DIGIT_JOINTS = 6 };

/* An unbranched chain of joints that ends in a leaf. */
typedef struct digit {
    int joints[MAX_DIGIT_JOINTS];
    int count;
    pt_body_part part;
} digit;

typedef struct hand_digits {
    const pt_bone_mapper *mapper;
    int wrist;
    digit digits[MAX_DIGITS];
    int count;
} hand_digits;

static void drop_first(digit *finger_joints)
{
    finger_joints->count--;
    for (int i = 0; i < finger_joints->count; i++) {
        finger_joints->joints[i] = finger_joints->joints[i + 1];
    }
}

/* A metacarpal is longer than its distance from the wrist. */
static bool starts_in_palm(const hand_digits *own, const digit *finger_joints)
{
    const pt_bone_mapper *mapper = own->mapper;
    if (pt_bone_mapper_part(mapper, finger_joints->joints[0]) == PT_BODY_PALM) {
        return true;
    }
    return finger_joints->count > PT_KNUCKLES && finger_joints->part != PT_BODY_THUMB &&
           pt_bone_mapper_distance(mapper, finger_joints->joints[0], finger_joints->joints[1]) >
               1.5F * pt_bone_mapper_distance(mapper, own->wrist, finger_joints->joints[0]);
}

/* Whether the joint is named as a hand, and lies at the wrist or below a joint that is named as the wrist. */
static bool is_second_hand_joint(const hand_digits *own, int joint)
{
    const pt_bone_mapper *mapper = own->mapper;
    return pt_bone_mapper_part(mapper, joint) == PT_BODY_HAND &&
           (pt_bone_mapper_distance(mapper, own->wrist, joint) == 0 ||
            pt_bone_mapper_part(mapper, own->wrist) == PT_BODY_WRIST);
}

static digit digit_ending_at(const hand_digits *own, int tip)
{
    const pt_bone_mapper *mapper = own->mapper;
    digit finger_joints = {.count = 0};
    int first = tip;
    while (pt_bone_mapper_parent(mapper, first) != own->wrist &&
           mapper->joints[pt_bone_mapper_parent(mapper, first)].child_count == 1) {
        first = pt_bone_mapper_parent(mapper, first);
    }
    for (int joint = first; joint != PT_NO_BONE && finger_joints.count < MAX_DIGIT_JOINTS;
         joint = mapper->joints[joint].first_child) {
        const pt_body_part part = pt_bone_mapper_part(mapper, joint);
        if (pt_bone_mapper_is_extra(mapper, joint) || part == PT_BODY_TWIST) {
            break;
        }
        finger_joints.part = part >= PT_BODY_FINGER && part <= PT_BODY_LITTLE ? part : finger_joints.part;
        finger_joints.joints[finger_joints.count] = joint;
        finger_joints.count += joint != first || !is_second_hand_joint(own, joint);
    }
    while (finger_joints.count > 0 && starts_in_palm(own, &finger_joints)) {
        drop_first(&finger_joints);
    }
    return finger_joints;
}

static void gather_digits(hand_digits *own)
{
    const pt_bone_mapper *mapper = own->mapper;
    for (int tip = own->wrist + 1; tip < pt_count(mapper->armature->bones) && own->count < MAX_DIGITS;
         tip++) {
        if (mapper->armature->bones[tip].is_joint && mapper->joints[tip].child_count == 0 &&
            pt_armature_is_above(mapper->armature, own->wrist, tip)) {
            const digit finger_joints = digit_ending_at(own, tip);
            own->digits[own->count] = finger_joints;
            own->count += finger_joints.count > (finger_joints.part == PT_BODY_NONE);
        }
    }
}

/* The index of the digit that starts much nearer the wrist than the others; -1 if there is none. */
static int find_thumb(const hand_digits *own)
{
    int nearest = -1;
    float least = INFINITY;
    float sum = 0;
    for (int i = 0; i < own->count; i++) {
        const float distance = pt_bone_mapper_distance(own->mapper, own->wrist, own->digits[i].joints[0]);
        if (own->digits[i].part == PT_BODY_THUMB) {
            return i;
        }
        sum += distance;
        if (distance < least && own->digits[i].part <= PT_BODY_FINGER) {
            nearest = i;
            least = distance;
        }
    }
    return own->count >= PT_FINGER_COUNT || least * (float)(own->count - 1) < 0.8F * (sum - least) ? nearest
                                                                                                   : -1;
}

/* How far a digit is from the thumb's side of the hand. With no thumb, that side is the front. */
static float rank_of(const hand_digits *own, const digit *finger_joints, const digit *thumb)
{
    const pt_bone_mapper *mapper = own->mapper;
    const pt_vec3 along = pt_vec3_normalize(
        pt_bone_mapper_offset(mapper, pt_bone_mapper_parent(mapper, own->wrist), own->wrist));
    const pt_vec3 thumbward =
        thumb ? pt_vec3_reject(pt_bone_mapper_offset(mapper, own->wrist, thumb->joints[thumb->count - 1]),
                               along)
              : mapper->forward;
    return -pt_vec3_dot(mapper->joints[finger_joints->joints[0]].head, thumbward);
}

static void map_digit(const hand_digits *own, digit *finger_joints, pt_side side, pt_finger finger)
{
    int *joints = own->mapper->map->joints;
    if (joints[pt_finger_role(side, finger, 0)] != PT_NO_BONE) {
        return;
    }
    for (int knuckle = 0; knuckle < pt_min(finger_joints->count, PT_KNUCKLES); knuckle++) {
        joints[pt_finger_role(side, finger, knuckle)] = finger_joints->joints[knuckle];
    }
    finger_joints->count = 0;
}

/* Assigns the remaining digits to the remaining fingers, starting from the thumb's side. */
static void map_unnamed(hand_digits *own, pt_side side, const digit *thumb)
{
    for (pt_finger finger = PT_INDEX; finger < PT_FINGER_COUNT; finger++) {
        digit *next = NULL;
        for (int i = 0; i < own->count; i++) {
            digit *finger_joints = &own->digits[i];
            if (finger_joints->count > 0 && finger_joints->part <= PT_BODY_FINGER &&
                (!next || rank_of(own, finger_joints, thumb) < rank_of(own, next, thumb))) {
                next = finger_joints;
            }
        }
        if (next) {
            map_digit(own, next, side, finger);
        }
    }
}

void pt_auto_map_fingers(const pt_bone_mapper *mapper, pt_side side)
{
    hand_digits own = {.mapper = mapper, .wrist = mapper->map->joints[pt_role_on(PT_ROLE_HAND, side)]};
    if (own.wrist == PT_NO_BONE) {
        return;
    }
    gather_digits(&own);
    const int index = find_thumb(&own);
    const digit thumb = own.digits[pt_max(index, 0)];
    if (index >= 0) {
        map_digit(&own, &own.digits[index], side, PT_THUMB);
    }
    for (int i = 0; i < own.count; i++) {
        if (own.digits[i].part > PT_BODY_THUMB) {
            map_digit(&own, &own.digits[i], side, (pt_finger)(own.digits[i].part - PT_BODY_THUMB));
        }
    }
    map_unnamed(&own, side, index >= 0 ? &thumb : NULL);
}
