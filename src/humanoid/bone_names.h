/* What a joint's name says of it, in the habits of Mixamo, Rigify, Unreal, Unity, Biped, CMU, MD5 and MMD. */
#ifndef PT_HUMANOID_BONE_NAMES_H
#define PT_HUMANOID_BONE_NAMES_H

#include <stdbool.h>

typedef enum pt_body_part {
    PT_BODY_NONE,
    PT_BODY_ROOT,
    PT_BODY_HIP, /* the pelvis or, with a side, the thigh */
    PT_BODY_SPINE,
    PT_BODY_NECK,
    PT_BODY_HEAD,
    PT_BODY_JAW,
    PT_BODY_EYE,
    PT_BODY_COLLAR,
    PT_BODY_SHOULDER, /* the collarbone or the upper arm */
    PT_BODY_ARM,      /* some part of one */
    PT_BODY_UPPER_ARM,
    PT_BODY_LOWER_ARM,
    PT_BODY_WRIST,
    PT_BODY_HAND,
    PT_BODY_PALM,
    PT_BODY_FINGER, /* any; the five that follow are in the order of pt_finger */
    PT_BODY_THUMB,
    PT_BODY_INDEX,
    PT_BODY_MIDDLE,
    PT_BODY_RING,
    PT_BODY_LITTLE,
    PT_BODY_LEG, /* some part of one */
    PT_BODY_UPPER_LEG,
    PT_BODY_LOWER_LEG,
    PT_BODY_FOOT,
    PT_BODY_TOES,
    PT_BODY_END,   /* it only marks where its parent ends */
    PT_BODY_TWIST, /* it shares its parent's twist */
    PT_BODY_OTHER, /* a helper or a socket; those that follow are parts that the profile lacks */
    PT_BODY_FACE,  /* or hair, or anything else on the head */
    PT_BODY_TAIL,
    PT_BODY_APPENDAGE, /* anything else that hangs from the trunk */
    PT_BODY_COUNT,
} pt_body_part;

typedef struct pt_bone_name_info {
    pt_body_part term;
    int side;        /* 1 for left, -1 for right, or 0 */
    bool is_control; /* it is named as a part of a control rig, as "foot_ik" and "MCH-spine" are */
} pt_bone_name_info;

pt_bone_name_info pt_bone_name_parse(const char *name);

#endif
