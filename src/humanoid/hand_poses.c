#include "humanoid/hand_poses.h"

/* For the left hand in the T-pose: fingers along +X, the palm down and the thumb toward +Z. */
typedef struct hand_shape_angles {
    float index[PT_KNUCKLES], others[PT_KNUCKLES]; /* degrees of curl at each knuckle */
    float spread;                                  /* degrees between neighbouring fingers */
    pt_vec3 thumb[PT_KNUCKLES];                    /* the direction of each bone of the thumb */
} hand_shape_angles;

static const hand_shape_angles SHAPES[] = {
    [PT_HAND_FIST] = {{82, 100, 60},
                      {86, 100, 60},
                      0,
                      {{0.72F, -0.52F, 0.46F}, {0.72F, -0.69F, -0.05F}, {0.35F, -0.3F, -0.89F}}},
    [PT_HAND_OPEN] = {{-4, 0, 0},
                      {-4, 0, 0},
                      10,
                      {{0.66F, -0.2F, 0.72F}, {0.62F, -0.1F, 0.78F}, {0.55F, 0, 0.83F}}},
    [PT_HAND_POINT] = {{0, 0, 0},
                       {86, 100, 60},
                       0,
                       {{0.72F, -0.52F, 0.46F}, {0.7F, -0.69F, -0.18F}, {0.35F, -0.35F, -0.87F}}},
    [PT_HAND_GRIP] = {{42, 58, 32},
                      {50, 62, 34},
                      2,
                      {{0.5F, -0.7F, 0.5F}, {0.58F, -0.8F, 0.15F}, {0.85F, -0.48F, -0.2F}}},
};

/* The direction of a finger bone in the T-pose. The last bone continues in the direction of its parent. */
static pt_vec3 direction_of(const pt_humanoid *humanoid, pt_role first, int knuckle)
{
    for (int from = pt_min(knuckle, PT_KNUCKLES - 2); from >= 0; from--) {
        const pt_role role = first + (pt_role)from;
        if (pt_humanoid_has(humanoid, role) && pt_humanoid_has(humanoid, role + 1)) {
            return pt_vec3_sub(humanoid->bones[role + 1].head, humanoid->bones[role].head);
        }
    }
    return pt_quat_rotate(pt_profile_axes(first), pt_vec3_axis(1));
}

static void shape_thumb(const pt_humanoid *humanoid, pt_humanoid_pose *pose, pt_side side,
                        const hand_shape_angles *wanted)
{
    const pt_role first = pt_finger_role(side, PT_THUMB, 0);
    pt_quat rotation = PT_QUAT_IDENTITY;
    for (int knuckle = 0; knuckle < PT_KNUCKLES; knuckle++) {
        const pt_vec3 aim = pt_vec3_mul(wanted->thumb[knuckle], (pt_vec3){pt_side_sign(side), 1, 1});
        rotation = pt_quat_mul(
            pt_quat_from_to(pt_quat_rotate(rotation, direction_of(humanoid, first, knuckle)), aim), rotation);
        pose->rotations[pt_finger_role(side, PT_THUMB, knuckle)] =
            pt_quat_mul(pose->rotations[pt_role_on(PT_ROLE_HAND, side)], rotation);
    }
}

static void shape_finger(const pt_humanoid *humanoid, pt_humanoid_pose *pose, pt_side side, pt_finger finger,
                         const hand_shape_angles *wanted)
{
    const float sign = pt_side_sign(side);
    const pt_vec3 along = direction_of(humanoid, pt_finger_role(side, finger, 0), 0);
    const pt_quat gather = pt_quat_from_to((pt_vec3){along.x, 0, along.z}, (pt_vec3){sign, 0, 0});
    const float spread = sign * wanted->spread * ((float)finger - (float)PT_MIDDLE);
    const pt_quat base = pt_quat_mul(pose->rotations[pt_role_on(PT_ROLE_HAND, side)],
                                     pt_quat_from_axis_angle(pt_vec3_axis(1), pt_radians((double)spread)));
    float curl = 0;
    for (int knuckle = 0; knuckle < PT_KNUCKLES; knuckle++) {
        curl += (finger == PT_INDEX ? wanted->index : wanted->others)[knuckle];
        const pt_quat curled = pt_quat_from_axis_angle(pt_vec3_axis(2), pt_radians((double)(-sign * curl)));
        pose->rotations[pt_finger_role(side, finger, knuckle)] =
            pt_quat_mul(base, pt_quat_mul(curled, gather));
    }
}

void pt_humanoid_pose_shape_hand(const pt_humanoid *humanoid, pt_humanoid_pose *pose, pt_side side,
                                 pt_hand_shape shape)
{
    shape_thumb(humanoid, pose, side, &SHAPES[shape]);
    for (pt_finger finger = PT_INDEX; finger < PT_FINGER_COUNT; finger++) {
        shape_finger(humanoid, pose, side, finger, &SHAPES[shape]);
    }
}
