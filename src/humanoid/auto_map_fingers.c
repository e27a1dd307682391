/* Which joints below a hand are which fingers. */
#include "humanoid/auto_map.h"

enum { MOST_DIGITS = 8, LONGEST_DIGIT = 6 };

/* An unbranched run of joints that ends the tree. */
typedef struct digit {
    int joints[LONGEST_DIGIT];
    int count;
    pt_body_part term;
} digit;

typedef struct hand {
    const pt_bone_mapper *mapper;
    int wrist;
    digit digits[MOST_DIGITS];
    int count;
} hand;

static void drop_first(digit *run)
{
    run->count--;
    for (int i = 0; i < run->count; i++) {
        run->joints[i] = run->joints[i + 1];
    }
}

/* A bone of the palm is longer than the way to it from the wrist. */
static bool starts_in_palm(const hand *own, const digit *run)
{
    const pt_bone_mapper *mapper = own->mapper;
    if (pt_bone_mapper_part(mapper, run->joints[0]) == PT_BODY_PALM) {
        return true;
    }
    return run->count > PT_KNUCKLES && run->term != PT_BODY_THUMB &&
           pt_bone_mapper_distance(mapper, run->joints[0], run->joints[1]) >
               1.5F * pt_bone_mapper_distance(mapper, own->wrist, run->joints[0]);
}

/* Called a hand, and at the wrist or below a joint that is called the wrist. */
static bool is_hand_again(const hand *own, int joint)
{
    const pt_bone_mapper *mapper = own->mapper;
    return pt_bone_mapper_part(mapper, joint) == PT_BODY_HAND &&
           (pt_bone_mapper_distance(mapper, own->wrist, joint) == 0 ||
            pt_bone_mapper_part(mapper, own->wrist) == PT_BODY_WRIST);
}

static digit digit_ending_at(const hand *own, int tip)
{
    const pt_bone_mapper *mapper = own->mapper;
    digit run = {.count = 0};
    int first = tip;
    while (pt_bone_mapper_parent(mapper, first) != own->wrist &&
           mapper->joints[pt_bone_mapper_parent(mapper, first)].child_count == 1) {
        first = pt_bone_mapper_parent(mapper, first);
    }
    for (int joint = first; joint != PT_NO_BONE && run.count < LONGEST_DIGIT;
         joint = mapper->joints[joint].first_child) {
        const pt_body_part term = pt_bone_mapper_part(mapper, joint);
        if (pt_bone_mapper_is_extra(mapper, joint) || term == PT_BODY_TWIST) {
            break;
        }
        run.term = term >= PT_BODY_FINGER && term <= PT_BODY_LITTLE ? term : run.term;
        run.joints[run.count] = joint;
        run.count += joint != first || !is_hand_again(own, joint);
    }
    while (run.count > 0 && starts_in_palm(own, &run)) {
        drop_first(&run);
    }
    return run;
}

static void gather_digits(hand *own)
{
    const pt_bone_mapper *mapper = own->mapper;
    for (int tip = own->wrist + 1; tip < pt_count(mapper->armature->bones) && own->count < MOST_DIGITS;
         tip++) {
        if (mapper->armature->bones[tip].is_joint && mapper->joints[tip].child_count == 0 &&
            pt_armature_is_above(mapper->armature, own->wrist, tip)) {
            const digit run = digit_ending_at(own, tip);
            own->digits[own->count] = run;
            own->count += run.count > (run.term == PT_BODY_NONE);
        }
    }
}

/* A thumb starts much nearer the wrist than the others. -1 if none does. */
static int find_thumb(const hand *own)
{
    int nearest = -1;
    float least = INFINITY;
    float sum = 0;
    for (int i = 0; i < own->count; i++) {
        const float distance = pt_bone_mapper_distance(own->mapper, own->wrist, own->digits[i].joints[0]);
        if (own->digits[i].term == PT_BODY_THUMB) {
            return i;
        }
        sum += distance;
        if (distance < least && own->digits[i].term <= PT_BODY_FINGER) {
            nearest = i;
            least = distance;
        }
    }
    return own->count >= PT_FINGER_COUNT || least * (float)(own->count - 1) < 0.8F * (sum - least) ? nearest
                                                                                                   : -1;
}

/* How far it is from the thumb's side of the hand, which with no thumb is the front. */
static float rank_of(const hand *own, const digit *run, const digit *thumb)
{
    const pt_bone_mapper *mapper = own->mapper;
    const pt_vec3 along = pt_vec3_normalize(
        pt_bone_mapper_offset(mapper, pt_bone_mapper_parent(mapper, own->wrist), own->wrist));
    const pt_vec3 thumbward =
        thumb ? pt_vec3_reject(pt_bone_mapper_offset(mapper, own->wrist, thumb->joints[thumb->count - 1]),
                               along)
              : mapper->forward;
    return -pt_vec3_dot(mapper->joints[run->joints[0]].head, thumbward);
}

static void map_digit(const hand *own, digit *run, pt_side side, pt_finger finger)
{
    int *joints = own->mapper->map->joints;
    if (joints[pt_finger_role(side, finger, 0)] != PT_NO_BONE) {
        return;
    }
    for (int knuckle = 0; knuckle < pt_min(run->count, PT_KNUCKLES); knuckle++) {
        joints[pt_finger_role(side, finger, knuckle)] = run->joints[knuckle];
    }
    run->count = 0;
}

/* Those that are left go to the fingers that are left, from the thumb's side. */
static void map_unnamed(hand *own, pt_side side, const digit *thumb)
{
    for (pt_finger finger = PT_INDEX; finger < PT_FINGER_COUNT; finger++) {
        digit *next = NULL;
        for (int i = 0; i < own->count; i++) {
            digit *run = &own->digits[i];
            if (run->count > 0 && run->term <= PT_BODY_FINGER &&
                (!next || rank_of(own, run, thumb) < rank_of(own, next, thumb))) {
                next = run;
            }
        }
        if (next) {
            map_digit(own, next, side, finger);
        }
    }
}

void pt_auto_map_fingers(const pt_bone_mapper *mapper, pt_side side)
{
    hand own = {.mapper = mapper, .wrist = mapper->map->joints[pt_role_on(PT_ROLE_HAND, side)]};
    if (own.wrist == PT_NO_BONE) {
        return;
    }
    gather_digits(&own);
    const int place = find_thumb(&own);
    const digit thumb = own.digits[pt_max(place, 0)];
    if (place >= 0) {
        map_digit(&own, &own.digits[place], side, PT_THUMB);
    }
    for (int i = 0; i < own.count; i++) {
        if (own.digits[i].term > PT_BODY_THUMB) {
            map_digit(&own, &own.digits[i], side, (pt_finger)(own.digits[i].term - PT_BODY_THUMB));
        }
    }
    map_unnamed(&own, side, place >= 0 ? &thumb : NULL);
}
