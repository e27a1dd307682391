/* The mannequin's skeleton: Godot's humanoid profile in its T-pose. As everywhere in the generator, lengths
 * are millimetres, Y is up, the figure faces +Z and its left is +X. */
#ifndef MANNEQUIN_BONES_H
#define MANNEQUIN_BONES_H

#include "base/quat.h"

enum { FINGER_COUNT = 4, FINGER_BONES = 3 };

/* The centre line, then the left side. The right side follows in the same order. Parents come first. */
enum {
    NO_BONE = -1,
    ROOT,
    HIPS,
    SPINE,
    CHEST,
    UPPER_CHEST,
    NECK,
    HEAD,
    JAW,
    EYE,
    SHOULDER,
    UPPER_ARM,
    LOWER_ARM,
    HAND,
    THUMB,
    INDEX = THUMB + FINGER_BONES,
    MIDDLE = INDEX + FINGER_BONES,
    RING = MIDDLE + FINGER_BONES,
    LITTLE = RING + FINGER_BONES,
    UPPER_LEG = LITTLE + FINGER_BONES,
    LOWER_LEG,
    FOOT,
    TOES,
    FIRST_RIGHT_BONE,
    SIDE_BONES = FIRST_RIGHT_BONE - EYE,
    BONE_COUNT = FIRST_RIGHT_BONE + SIDE_BONES,
};

/* At rest, in model space. */
typedef struct pt_rest_bone {
    const char *side, *name; /* together they are its name in the profile */
    int parent;
    pt_vec3 head;
    pt_quat rotation;
} pt_rest_bone;

pt_rest_bone pt_rest_bone_at(int bone);

/* Quicker, for a bone of the centre line or the left side. */
pt_vec3 pt_bone_head(int bone);

/* The same bone of the other side. One on the centre line is its own twin. */
int pt_bone_twin(int bone);

static inline pt_vec3 pt_mirror_point(pt_vec3 point)
{
    return (pt_vec3){0 - point.x, point.y, point.z};
}

static inline pt_quat pt_mirror_rotation(pt_quat q)
{
    return (pt_quat){q.x, 0 - q.y, 0 - q.z, q.w};
}

#endif
