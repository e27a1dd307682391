#include "io/motion/smpl/rest_skeleton.h"

#include "humanoid/humanoid.h"
#include "io/motion/smpl/rotation_clips.h"

/* The trunk and the left side. */
static const pt_vec3 HEADS[PT_ROLE_RIGHT_EYE] = {
    [PT_ROLE_HIPS] = {0, 0.94F, 0},          [PT_ROLE_SPINE] = {0, 1.05F, 0},
    [PT_ROLE_CHEST] = {0, 1.17F, 0},         [PT_ROLE_UPPER_CHEST] = {0, 1.25F, 0},
    [PT_ROLE_NECK] = {0, 1.45F, -0.01F},     [PT_ROLE_HEAD] = {0, 1.55F, 0},
    [PT_ROLE_JAW] = {0, 1.54F, 0.02F},       [PT_ROLE_EYE] = {0.03F, 1.6F, 0.08F},
    [PT_ROLE_SHOULDER] = {0.06F, 1.37F, 0},  [PT_ROLE_UPPER_ARM] = {0.18F, 1.39F, 0},
    [PT_ROLE_LOWER_ARM] = {0.45F, 1.39F, 0}, [PT_ROLE_HAND] = {0.7F, 1.39F, 0},
    [PT_ROLE_UPPER_LEG] = {0.09F, 0.86F, 0}, [PT_ROLE_LOWER_LEG] = {0.09F, 0.47F, 0},
    [PT_ROLE_FOOT] = {0.09F, 0.07F, 0},      [PT_ROLE_TOES] = {0.09F, PT_TOE_HEIGHT, 0.13F},
};

/* From the wrist to each finger's first joint. */
static const pt_vec3 FINGER_BASES[PT_FINGER_COUNT] = {
    [PT_THUMB] = {0.03F, -0.01F, 0.02F}, [PT_INDEX] = {0.09F, 0, 0.02F},   [PT_MIDDLE] = {0.1F, 0, 0},
    [PT_RING] = {0.09F, 0, -0.02F},      [PT_LITTLE] = {0.08F, 0, -0.04F},
};

static const float PHALANX_LENGTH = 0.03F;

static pt_vec3 finger_head(pt_role left)
{
    const int index = (int)left - PT_ROLE_FINGERS;
    const pt_vec3 base = pt_vec3_add(HEADS[PT_ROLE_HAND], FINGER_BASES[index / PT_KNUCKLES]);
    const pt_vec3 along = pt_quat_rotate(pt_profile_axes(left), pt_vec3_axis(1));
    return pt_vec3_mul_add(base, along, PHALANX_LENGTH * (float)(index % PT_KNUCKLES));
}

pt_vec3 pt_smpl_rest_head(pt_role role)
{
    const pt_role left = pt_role_on(role, PT_LEFT);
    const pt_vec3 head = pt_role_is_finger(left) ? finger_head(left) : HEADS[left];
    return (pt_vec3){role == left ? head.x : -head.x, head.y, head.z};
}
