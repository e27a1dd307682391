/* What a joint's name says of it, in the habits of Mixamo, Rigify, Unreal, Unity, Biped, CMU, MD5 and MMD. */
#ifndef PT_TERMS_H
#define PT_TERMS_H

#include <stdbool.h>

typedef enum pt_term {
    PT_TERM_NONE,
    PT_TERM_ROOT,
    PT_TERM_HIP, /* the pelvis or, with a side, the thigh */
    PT_TERM_SPINE,
    PT_TERM_NECK,
    PT_TERM_HEAD,
    PT_TERM_JAW,
    PT_TERM_EYE,
    PT_TERM_COLLAR,
    PT_TERM_SHOULDER, /* the collarbone or the upper arm */
    PT_TERM_ARM,      /* some part of one */
    PT_TERM_UPPER_ARM,
    PT_TERM_LOWER_ARM,
    PT_TERM_WRIST,
    PT_TERM_HAND,
    PT_TERM_PALM,
    PT_TERM_FINGER, /* any; the five that follow are in the order of pt_finger */
    PT_TERM_THUMB,
    PT_TERM_INDEX,
    PT_TERM_MIDDLE,
    PT_TERM_RING,
    PT_TERM_LITTLE,
    PT_TERM_LEG, /* some part of one */
    PT_TERM_UPPER_LEG,
    PT_TERM_LOWER_LEG,
    PT_TERM_FOOT,
    PT_TERM_TOES,
    PT_TERM_END,   /* it only marks where its parent ends */
    PT_TERM_TWIST, /* it shares its parent's twist */
    PT_TERM_OTHER, /* a helper or a socket; those that follow are parts that the profile lacks */
    PT_TERM_FACE,  /* or hair, or anything else on the head */
    PT_TERM_TAIL,
    PT_TERM_APPENDAGE, /* anything else that hangs from the trunk */
    PT_TERM_COUNT,
} pt_term;

typedef struct pt_meaning {
    pt_term term;
    int side;        /* 1 for left, -1 for right, or 0 */
    bool is_control; /* it is named as a part of a control rig, as "foot_ik" and "MCH-spine" are */
} pt_meaning;

pt_meaning pt_name_meaning(const char *name);

#endif
