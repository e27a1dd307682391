#include "io/motion/joint_layout.h"

#define LEFT(role) PT_ROLE_##role
#define RIGHT(role) (PT_ROLE_##role + RIGHT_SIDE)
#define KNUCKLE(side, finger, knuckle) (side(FINGERS) + PT_KNUCKLES * (finger) + (knuckle))

enum {
    RIGHT_SIDE = PT_ROLE_RIGHT_EYE - PT_ROLE_EYE,
    RIGHT_LANDMARKS = PT_LANDMARK_RIGHT_EAR - PT_LANDMARK_EAR
};

/* clang-format off */
#define SMPL_BODY                                \
    {"pelvis", PT_NO_BONE, PT_ROLE_HIPS},        \
    {"left_hip", 0, LEFT(UPPER_LEG)},            \
    {"right_hip", 0, RIGHT(UPPER_LEG)},          \
    {"spine1", 0, PT_ROLE_SPINE},                \
    {"left_knee", 1, LEFT(LOWER_LEG)},           \
    {"right_knee", 2, RIGHT(LOWER_LEG)},         \
    {"spine2", 3, PT_ROLE_CHEST},                \
    {"left_ankle", 4, LEFT(FOOT)},               \
    {"right_ankle", 5, RIGHT(FOOT)},             \
    {"spine3", 6, PT_ROLE_UPPER_CHEST},          \
    {"left_foot", 7, LEFT(TOES)},                \
    {"right_foot", 8, RIGHT(TOES)},              \
    {"neck", 9, PT_ROLE_NECK},                   \
    {"left_collar", 9, LEFT(SHOULDER)},          \
    {"right_collar", 9, RIGHT(SHOULDER)},        \
    {"head", 12, PT_ROLE_HEAD},                  \
    {"left_shoulder", 13, LEFT(UPPER_ARM)},      \
    {"right_shoulder", 14, RIGHT(UPPER_ARM)},    \
    {"left_elbow", 16, LEFT(LOWER_ARM)},         \
    {"right_elbow", 17, RIGHT(LOWER_ARM)},       \
    {"left_wrist", 18, LEFT(HAND)},              \
    {"right_wrist", 19, RIGHT(HAND)}

/* In these macros, `first` is the index of the first joint that the macro lists. */
#define SMPL_FINGER(name, side, finger, wrist, first) \
    {name "1", wrist, KNUCKLE(side, finger, 0)},      \
    {name "2", first, KNUCKLE(side, finger, 1)},      \
    {name "3", (first) + 1, KNUCKLE(side, finger, 2)}

#define SMPL_HAND(name, side, wrist, first)                           \
    SMPL_FINGER(name "_index", side, PT_INDEX, wrist, first),         \
    SMPL_FINGER(name "_middle", side, PT_MIDDLE, wrist, (first) + 3), \
    SMPL_FINGER(name "_pinky", side, PT_LITTLE, wrist, (first) + 6),  \
    SMPL_FINGER(name "_ring", side, PT_RING, wrist, (first) + 9),     \
    SMPL_FINGER(name "_thumb", side, PT_THUMB, wrist, (first) + 12)

static const pt_layout_joint SMPL[] = {
    SMPL_BODY,
    {"left_hand", 20, PT_LANDMARK_HAND_TIP},
    {"right_hand", 21, PT_LANDMARK_RIGHT_HAND_TIP},
};

static const pt_layout_joint SMPL_H[] = {
    SMPL_BODY,
    SMPL_HAND("left", LEFT, 20, 22),
    SMPL_HAND("right", RIGHT, 21, 37),
};

static const pt_layout_joint SMPL_X[] = {
    SMPL_BODY,
    {"jaw", 15, PT_ROLE_JAW},
    {"left_eye", 15, LEFT(EYE)},
    {"right_eye", 15, RIGHT(EYE)},
    SMPL_HAND("left", LEFT, 20, 25),
    SMPL_HAND("right", RIGHT, 21, 40),
};

#define ARM(name, side, parent, first)           \
    {name "_shoulder", parent, side(UPPER_ARM)}, \
    {name "_elbow", first, side(LOWER_ARM)},     \
    {name "_wrist", (first) + 1, side(HAND)}

#define LEG(name, side, first)              \
    {name "_hip", 0, side(UPPER_LEG)},      \
    {name "_knee", first, side(LOWER_LEG)}, \
    {name "_ankle", (first) + 1, side(FOOT)}

static const pt_layout_joint KIT[] = {
    {"root", PT_NO_BONE, PT_ROLE_HIPS},
    {"pelvis", 0, PT_ROLE_SPINE},
    {"torso", 1, PT_ROLE_CHEST},
    {"lower_neck", 2, PT_ROLE_NECK},
    {"upper_neck", 3, PT_ROLE_HEAD},
    ARM("left", LEFT, 3, 5),
    ARM("right", RIGHT, 3, 8),
    LEG("left", LEFT, 11),
    {"left_midfoot", 13, PT_ROLE_NONE},
    {"left_foot", 14, LEFT(TOES)},
    LEG("right", RIGHT, 16),
    {"right_midfoot", 18, PT_ROLE_NONE},
    {"right_foot", 19, RIGHT(TOES)},
};

static const pt_layout_joint H36M[] = {
    {"pelvis", PT_NO_BONE, PT_ROLE_HIPS},
    LEG("right", RIGHT, 1),
    LEG("left", LEFT, 4),
    {"spine", 0, PT_ROLE_SPINE},
    {"thorax", 7, PT_ROLE_NECK},
    {"nose", 8, PT_LANDMARK_NOSE},
    {"head", 9, PT_LANDMARK_HEAD_TOP},
    ARM("left", LEFT, 8, 11),
    ARM("right", RIGHT, 8, 14),
};

/* The lines are a tree, with the nose for its root. */
static const pt_layout_joint COCO[] = {
    {"nose", PT_NO_BONE, PT_LANDMARK_NOSE},
    {"left_eye", 0, LEFT(EYE)},
    {"right_eye", 0, RIGHT(EYE)},
    {"left_ear", 1, PT_LANDMARK_EAR},
    {"right_ear", 2, PT_LANDMARK_RIGHT_EAR},
    {"left_shoulder", 3, LEFT(UPPER_ARM)},
    {"right_shoulder", 4, RIGHT(UPPER_ARM)},
    {"left_elbow", 5, LEFT(LOWER_ARM)},
    {"right_elbow", 6, RIGHT(LOWER_ARM)},
    {"left_wrist", 7, LEFT(HAND)},
    {"right_wrist", 8, RIGHT(HAND)},
    {"left_hip", 5, LEFT(UPPER_LEG)},
    {"right_hip", 6, RIGHT(UPPER_LEG)},
    {"left_knee", 11, LEFT(LOWER_LEG)},
    {"right_knee", 12, RIGHT(LOWER_LEG)},
    {"left_ankle", 13, LEFT(FOOT)},
    {"right_ankle", 14, RIGHT(FOOT)},
};

#define SOMA_TRUNK                      \
    {"Hips", PT_NO_BONE, PT_ROLE_HIPS}, \
    {"Spine1", 0, PT_ROLE_SPINE},       \
    {"Spine2", 1, PT_ROLE_CHEST},       \
    {"Chest", 2, PT_ROLE_UPPER_CHEST},  \
    {"Neck1", 3, PT_ROLE_NECK},         \
    {"Neck2", 4, PT_ROLE_NONE},         \
    {"Head", 5, PT_ROLE_HEAD}

#define SOMA_FACE              \
    {"Jaw", 6, PT_ROLE_JAW},   \
    {"LeftEye", 6, LEFT(EYE)}, \
    {"RightEye", 6, RIGHT(EYE)}

#define SOMA_ARM(name, side, first)                 \
    {name "Shoulder", 3, side(SHOULDER)},           \
    {name "Arm", first, side(UPPER_ARM)},           \
    {name "ForeArm", (first) + 1, side(LOWER_ARM)}, \
    {name "Hand", (first) + 2, side(HAND)}

#define SOMA_LEG(name, side, first)         \
    {name "Leg", 0, side(UPPER_LEG)},       \
    {name "Shin", first, side(LOWER_LEG)},  \
    {name "Foot", (first) + 1, side(FOOT)}, \
    {name "ToeBase", (first) + 2, side(TOES)}

#define SOMA_FINGER(name, side, finger, wrist, first)  \
    {name "1", wrist, PT_ROLE_NONE},                   \
    {name "2", first, KNUCKLE(side, finger, 0)},       \
    {name "3", (first) + 1, KNUCKLE(side, finger, 1)}, \
    {name "4", (first) + 2, KNUCKLE(side, finger, 2)}, \
    {name "End", (first) + 3, PT_ROLE_NONE}

#define SOMA_HAND(name, side, wrist)                                     \
    SMPL_FINGER(name "HandThumb", side, PT_THUMB, wrist, (wrist) + 1),   \
    {name "HandThumbEnd", (wrist) + 3, PT_ROLE_NONE},                    \
    SOMA_FINGER(name "HandIndex", side, PT_INDEX, wrist, (wrist) + 5),    \
    SOMA_FINGER(name "HandMiddle", side, PT_MIDDLE, wrist, (wrist) + 10), \
    SOMA_FINGER(name "HandRing", side, PT_RING, wrist, (wrist) + 15),     \
    SOMA_FINGER(name "HandPinky", side, PT_LITTLE, wrist, (wrist) + 20)

static const pt_layout_joint SOMA_30[] = {
    SOMA_TRUNK,
    SOMA_FACE,
    SOMA_ARM("Left", LEFT, 10),
    {"LeftHandThumbEnd", 13, PT_LANDMARK_THUMB_TIP},
    {"LeftHandMiddleEnd", 13, PT_LANDMARK_HAND_TIP},
    SOMA_ARM("Right", RIGHT, 16),
    {"RightHandThumbEnd", 19, PT_LANDMARK_RIGHT_THUMB_TIP},
    {"RightHandMiddleEnd", 19, PT_LANDMARK_RIGHT_HAND_TIP},
    SOMA_LEG("Left", LEFT, 22),
    SOMA_LEG("Right", RIGHT, 26),
};

static const pt_layout_joint SOMA_77[] = {
    SOMA_TRUNK,
    {"HeadEnd", 6, PT_ROLE_NONE},
    SOMA_FACE,
    SOMA_ARM("Left", LEFT, 11),
    SOMA_HAND("Left", LEFT, 14),
    SOMA_ARM("Right", RIGHT, 39),
    SOMA_HAND("Right", RIGHT, 42),
    SOMA_LEG("Left", LEFT, 67),
    {"LeftToeEnd", 70, PT_ROLE_NONE},
    SOMA_LEG("Right", RIGHT, 72),
    {"RightToeEnd", 75, PT_ROLE_NONE},
};
/* clang-format on */

/* The smplx package appends landmarks of the skin to its joints, which gives the larger numbers. */
static const pt_joint_layout LAYOUTS[] = {
    {"humanml3d", 22, 22, SMPL, .fps = 20, .neck_pitch = 35, .foot_pitch = 24},
    {"kit", 21, PT_COUNT_OF(KIT), KIT, .fps = 12.5, .neck_pitch = 30, .foot_pitch = 35,
     .is_left_handed = true},
    {"h36m", 17, PT_COUNT_OF(H36M), H36M, .fps = 50, .neck_pitch = 5},
    {"coco", 17, PT_COUNT_OF(COCO), COCO, .fps = 30, .neck_pitch = 15},
    {"smpl", 24, PT_COUNT_OF(SMPL), SMPL, .fps = 30, .neck_pitch = 35, .foot_pitch = 24},
    {"smpl", 45, PT_COUNT_OF(SMPL), SMPL, .fps = 30, .neck_pitch = 35, .foot_pitch = 24},
    {"smplh", 52, PT_COUNT_OF(SMPL_H), SMPL_H, .fps = 30, .neck_pitch = 35, .foot_pitch = 24},
    {"smplh", 73, PT_COUNT_OF(SMPL_H), SMPL_H, .fps = 30, .neck_pitch = 35, .foot_pitch = 24},
    {"smplx", 55, PT_COUNT_OF(SMPL_X), SMPL_X, .fps = 30, .neck_pitch = 8, .foot_pitch = 24},
    {"smplx", 127, PT_COUNT_OF(SMPL_X), SMPL_X, .fps = 30, .neck_pitch = 8, .foot_pitch = 24},
    {"smplx", 144, PT_COUNT_OF(SMPL_X), SMPL_X, .fps = 30, .neck_pitch = 8, .foot_pitch = 24},
    {"soma", 30, PT_COUNT_OF(SOMA_30), SOMA_30, .fps = 30, .neck_pitch = 17, .foot_pitch = 21},
    {"soma", 77, PT_COUNT_OF(SOMA_77), SOMA_77, .fps = 30, .neck_pitch = 17, .foot_pitch = 21},
};

int pt_landmark_on(int landmark, pt_side side)
{
    if (landmark < PT_ROLE_COUNT) {
        return (int)pt_role_on((pt_role)landmark, side);
    }
    if (landmark < PT_LANDMARK_EAR) {
        return landmark;
    }
    const int left = landmark < PT_LANDMARK_RIGHT_EAR ? landmark : landmark - RIGHT_LANDMARKS;
    return side == PT_LEFT ? left : left + RIGHT_LANDMARKS;
}

int pt_landmark_mirrored(int landmark)
{
    return pt_landmark_on(landmark, pt_landmark_on(landmark, PT_LEFT) == landmark ? PT_RIGHT : PT_LEFT);
}

const pt_joint_layout *pt_joint_layout_at(int index)
{
    return index < PT_COUNT_OF(LAYOUTS) ? &LAYOUTS[index] : NULL;
}

int pt_joint_layout_find(const pt_joint_layout *layout, int landmark)
{
    for (int joint = 0; joint < layout->count; joint++) {
        if (layout->joints[joint].landmark == landmark) {
            return joint;
        }
    }
    return PT_NO_BONE;
}

bool pt_joint_layout_is_body(const pt_joint_layout *layout)
{
    bool is_body = true;
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        for (int i = 0; i < 3; i++) {
            is_body &=
                pt_joint_layout_find(layout, pt_landmark_on(PT_ROLE_UPPER_ARM + i, side)) != PT_NO_BONE;
            is_body &=
                pt_joint_layout_find(layout, pt_landmark_on(PT_ROLE_UPPER_LEG + i, side)) != PT_NO_BONE;
        }
    }
    return is_body;
}
