/* The orders in which datasets store their joints. */
#ifndef PT_IO_MOTION_JOINT_LAYOUT_H
#define PT_IO_MOTION_JOINT_LAYOUT_H

#include "model/armature.h"

/* The values of --layout. The last is no layout of joints: it stands for SMPL's rotations. */
#define PT_LAYOUT_SMPL_POSE "smpl-pose"
#define PT_LAYOUT_NAMES "humanml3d|smpl|smplh|smplx|kit|h36m|coco|soma|" PT_LAYOUT_SMPL_POSE

#define PT_LAYOUT_CUSTOM "custom" /* the name of a skeleton that the user gives */

/* A landmark is a point of the body: a pt_role's joint, or one of these. */
enum {
    PT_LANDMARK_HEAD_TOP = PT_ROLE_COUNT,
    PT_LANDMARK_NOSE,
    PT_LANDMARK_EAR,
    PT_LANDMARK_HAND_TIP, /* any point along the middle of the hand */
    PT_LANDMARK_THUMB_TIP,
    PT_LANDMARK_RIGHT_EAR,
    PT_LANDMARK_RIGHT_HAND_TIP,
    PT_LANDMARK_RIGHT_THUMB_TIP,
    PT_LANDMARK_COUNT,
};

/* As pt_role_on. */
int pt_landmark_on(int landmark, pt_side side);
int pt_landmark_mirrored(int landmark);

typedef struct pt_layout_joint {
    const char *name;
    int parent;   /* earlier or later; PT_NO_BONE for a root */
    int landmark; /* or PT_ROLE_NONE */
} pt_layout_joint;

typedef struct pt_joint_layout {
    const char *name;
    int stored; /* joints in the array, of which only the first `count` are read */
    int count;
    const pt_layout_joint *joints;
    double fps; /* the dataset's */

    /* Degrees, in a person who stands upright: how far the neck leans forward, and how far the line from the
     * ankle to the toes points down. */
    float neck_pitch, foot_pitch;

    bool is_left_handed; /* the dataset may call the body's right side left */
} pt_joint_layout;

/* NULL past the last. A name occurs once for each number of joints that it has. */
const pt_joint_layout *pt_joint_layout_at(int index);

/* The joint that is the landmark, or PT_NO_BONE. */
int pt_joint_layout_find(const pt_joint_layout *layout, int landmark);

/* Whether the layout has the three joints of each arm and leg, which is all that fitting a body needs. */
bool pt_joint_layout_is_body(const pt_joint_layout *layout);

#endif
