#include "bones.h"

typedef enum bone_axes {
    UPRIGHT,
    COLLAR,
    PALM_DOWN,
    FOREARM,
    OPPOSED,
    THIGH,
    SHIN,
    AHEAD,
    AHEAD_FLIPPED
} bone_axes;

/* Where a bone's Y and Z point, on the left side. */
static const struct {
    pt_vec3 y, z;
} axes[] = {
    [UPRIGHT] = {{0, 1, 0}, {0, 0, 1}},
    [COLLAR] = {{1, 0, 0}, {0, 1, 0}},
    [PALM_DOWN] = {{1, 0, 0}, {0, -1, 0}},
    [FOREARM] = {{1, 0, 0}, {0, 0, 1}},
    [OPPOSED] = {{0.8164966F, 0, 0.5773503F}, {0.5773503F, 0, -0.8164966F}},
    [THIGH] = {{0, -1, 0}, {0, 0, 1}},
    [SHIN] = {{0, -1, 0}, {0, 0, -1}},
    [AHEAD] = {{0, 0, 1}, {0, 1, 0}},
    [AHEAD_FLIPPED] = {{0, 0, 1}, {0, -1, 0}},
};

static const struct {
    const char *name;
    int parent;
    bone_axes axes;
    pt_vec3 head;
} bones[FIRST_RIGHT_BONE] = {
    {"Root", NO_BONE, UPRIGHT, {0, 0, 0}},
    {"Hips", ROOT, UPRIGHT, {0, 960, -10}},
    {"Spine", HIPS, UPRIGHT, {0, 1055, -10}},
    {"Chest", SPINE, UPRIGHT, {0, 1170, -10}},
    {"UpperChest", CHEST, UPRIGHT, {0, 1295, -10}},
    {"Neck", UPPER_CHEST, UPRIGHT, {0, 1470, -20}},
    {"Head", NECK, UPRIGHT, {0, 1570, -10}},
    {"Jaw", HEAD, AHEAD, {0, 1595, 10}},
    {"Eye", HEAD, AHEAD_FLIPPED, {31, 1628, 57}},
    {"Shoulder", UPPER_CHEST, COLLAR, {30, 1405, -15}},
    {"UpperArm", SHOULDER, PALM_DOWN, {172, 1405, -15}},
    {"LowerArm", UPPER_ARM, FOREARM, {460, 1405, -15}},
    {"Hand", LOWER_ARM, PALM_DOWN, {710, 1405, -15}},
    {"ThumbMetacarpal", HAND, OPPOSED, {730, 1395, 6}},
    {"ThumbProximal", THUMB, OPPOSED, {763.94F, 1395, 30}},
    {"ThumbDistal", THUMB + 1, OPPOSED, {790.81F, 1395, 49}},
    {"IndexProximal", HAND, PALM_DOWN, {802, 1405, 14}},
    {"IndexIntermediate", INDEX, PALM_DOWN, {843, 1405, 14}},
    {"IndexDistal", INDEX + 1, PALM_DOWN, {868, 1405, 14}},
    {"MiddleProximal", HAND, PALM_DOWN, {805, 1405, -8}},
    {"MiddleIntermediate", MIDDLE, PALM_DOWN, {849, 1405, -8}},
    {"MiddleDistal", MIDDLE + 1, PALM_DOWN, {877, 1405, -8}},
    {"RingProximal", HAND, PALM_DOWN, {801, 1405, -29.5F}},
    {"RingIntermediate", RING, PALM_DOWN, {843, 1405, -29.5F}},
    {"RingDistal", RING + 1, PALM_DOWN, {869, 1405, -29.5F}},
    {"LittleProximal", HAND, PALM_DOWN, {793, 1405, -50}},
    {"LittleIntermediate", LITTLE, PALM_DOWN, {827, 1405, -50}},
    {"LittleDistal", LITTLE + 1, PALM_DOWN, {847, 1405, -50}},
    {"UpperLeg", HIPS, THIGH, {88, 915, 0}},
    {"LowerLeg", UPPER_LEG, SHIN, {88, 495, 0}},
    {"Foot", LOWER_LEG, AHEAD, {88, 78, -20}},
    {"Toes", FOOT, AHEAD_FLIPPED, {88, 20, 108}},
};

int pt_bone_twin(int bone)
{
    if (bone < EYE) {
        return bone;
    }
    return bone < FIRST_RIGHT_BONE ? bone + SIDE_BONES : bone - SIDE_BONES;
}

pt_rest_bone pt_rest_bone_at(int bone)
{
    const bool right = bone >= FIRST_RIGHT_BONE;
    const int row = right ? pt_bone_twin(bone) : bone;
    const pt_vec3 y = axes[bones[row].axes].y;
    const pt_vec3 z = axes[bones[row].axes].z;
    const pt_quat rotation = pt_quat_from_axes(pt_vec3_cross(y, z), y, z);
    if (right) {
        return (pt_rest_bone){"Right", bones[row].name, pt_bone_twin(bones[row].parent),
                              pt_mirror_point(bones[row].head), pt_mirror_rotation(rotation)};
    }
    return (pt_rest_bone){bone < EYE ? "" : "Left", bones[row].name, bones[row].parent, bones[row].head,
                          rotation};
}

pt_vec3 pt_bone_head(int bone)
{
    return bones[bone].head;
}
