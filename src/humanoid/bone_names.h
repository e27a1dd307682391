/* The body part that a joint's name stands for, in the conventions of Mixamo, Rigify, Unreal, Unity, Biped,
 * CMU, MD5 and MMD. */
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
    PT_BODY_ARM,      /* an unspecified part of an arm */
    PT_BODY_UPPER_ARM,
    PT_BODY_LOWER_ARM,
    PT_BODY_WRIST,
    PT_BODY_HAND,
    PT_BODY_PALM,
    PT_BODY_FINGER, /* any finger; the next five are in the order of pt_finger */
    PT_BODY_THUMB,
    PT_BODY_INDEX,
    PT_BODY_MIDDLE,
    PT_BODY_RING,
    PT_BODY_LITTLE,
    PT_BODY_LEG, /* an unspecified part of a leg */
    PT_BODY_UPPER_LEG,
    PT_BODY_LOWER_LEG,
    PT_BODY_FOOT,
    PT_BODY_TOES,
    PT_BODY_END,   /* a marker of where the parent bone ends */
    PT_BODY_TWIST, /* a twist bone */
    PT_BODY_OTHER, /* a helper or a socket; the later values are parts that the profile lacks */
    PT_BODY_FACE,  /* also hair, and anything else on the head */
    PT_BODY_TAIL,
    PT_BODY_APPENDAGE, /* anything else that hangs from the trunk */
    PT_BODY_COUNT,
} pt_body_part;

typedef struct pt_bone_name_info {
    pt_body_part part;
    int side;        /* 1 for left, -1 for right, or 0 */
    bool is_control; /* named as part of a control rig, like "foot_ik" and "MCH-spine" */
} pt_bone_name_info;

pt_bone_name_info pt_bone_name_parse(const char *name);

#endif
