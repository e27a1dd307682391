/* Limbs are posed as if they were on the left, and mirrored if they are not. Angles are degrees. */
#include "wave.h"

typedef enum body_side { LEFT, RIGHT } body_side;

enum { SWINGS = 3 }; /* of the hand, in one loop */

/* A sine that repeats `cycles` times in the loop, late by `lag` of a cycle. */
static double sway(double phase, int cycles, double lag)
{
    return pt_sin(2 * PT_PI * (phase * cycles - lag));
}

static pt_quat about(int axis, double degrees)
{
    return pt_quat_from_axis_angle(pt_vec3_axis(axis), pt_radians(degrees));
}

/* About X, then Z, then Y: for an arm, twist, then lift, then swing back. */
static pt_quat euler(double x, double y, double z)
{
    return pt_quat_mul(about(1, y), pt_quat_mul(about(2, z), about(0, x)));
}

static void set_rotation(pt_stance *stance, body_side side, int bone, pt_quat left_turn)
{
    stance->rotations[side == LEFT ? bone : pt_bone_twin(bone)] =
        side == LEFT ? left_turn : pt_mirror_rotation(left_turn);
}

static void pose_trunk(pt_stance *stance, double phase)
{
    const double shift = sway(phase, 1, 0);
    const double follow = sway(phase, 1, 0.1);
    const double recoil = sway(phase, SWINGS, 0.05);
    stance->hips = pt_vec3_add(pt_bone_head(HIPS), (pt_vec3){(float)(28 + 10 * shift), -11, 0});
    stance->rotations[HIPS] = euler(0, -4, 4.5 + 0.8 * shift);
    stance->rotations[SPINE] = euler(0, 1, -3.5 - 0.6 * follow);
    stance->rotations[CHEST] = euler(-1 + 0.5 * follow, 1, -3.5 - 0.6 * follow);
    stance->rotations[UPPER_CHEST] = euler(0, 1 + 0.4 * recoil, -0.5 + 0.3 * recoil);
    stance->rotations[NECK] = euler(1, 1, 2.5 + sway(phase, 1, 0.2));
    stance->rotations[HEAD] = euler(1 + sway(phase, 2, 0.1), 8, 6 + 2 * sway(phase, 1, 0.28));
}

/* `curl` bends the first joint of the index finger; the others follow it as a loose hand's do. */
static void pose_fingers(pt_stance *stance, body_side side, double curl, double spread)
{
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        const int first = INDEX + finger * FINGER_BONES;
        const double bend = curl * (1 + 0.25 * finger);
        set_rotation(stance, side, first, euler(0, spread * (finger - 1.2), -bend));
        set_rotation(stance, side, first + 1, about(2, -1.4 * bend));
        set_rotation(stance, side, first + 2, about(2, -0.8 * bend));
    }
}

static void pose_hanging_arm(pt_stance *stance, double phase)
{
    set_rotation(stance, LEFT, SHOULDER, euler(0, 1, -9));
    set_rotation(
        stance, LEFT, UPPER_ARM,
        pt_quat_mul(about(0, 3 + 1.5 * sway(phase, 1, 0.2)), euler(6, 0, -65 + sway(phase, 1, 0.15))));
    set_rotation(stance, LEFT, LOWER_ARM, euler(6, -17 + 2 * sway(phase, 1, 0.3), 0));
    set_rotation(stance, LEFT, HAND, euler(6, 3, -7));
    set_rotation(stance, LEFT, THUMB, euler(28, 10, -8));
    set_rotation(stance, LEFT, THUMB + 1, about(1, 10));
    set_rotation(stance, LEFT, THUMB + 2, about(1, 14));
    pose_fingers(stance, LEFT, 14 + sway(phase, 1, 0.4), -1);
}

/* Each joint lags behind the one above it. */
static void pose_waving_arm(pt_stance *stance, double phase)
{
    set_rotation(stance, RIGHT, SHOULDER, euler(-12, -3, 2 + 0.7 * sway(phase, SWINGS, -0.08)));
    set_rotation(stance, RIGHT, UPPER_ARM, euler(-57, -13, -35 + 2.5 * sway(phase, SWINGS, -0.08)));
    set_rotation(stance, RIGHT, LOWER_ARM, euler(-4, -106 - 13 * sway(phase, SWINGS, 0), 0));
    set_rotation(stance, RIGHT, HAND, euler(8, 2 - 15 * sway(phase, SWINGS, 0.14), 18));
    set_rotation(stance, RIGHT, THUMB, euler(8, -2, 0));
    set_rotation(stance, RIGHT, THUMB + 2, about(1, -6 + 4 * sway(phase, SWINGS, 0.3)));
    pose_fingers(stance, RIGHT, 4 + 2.5 * sway(phase, SWINGS, 0.3), 5 + 1.5 * sway(phase, SWINGS, 0.24));
}

/* The rotation that takes -Y along a bone and keeps X on the knee's hinge. */
static pt_quat aim_down(pt_vec3 along, pt_vec3 hinge)
{
    const pt_vec3 up = pt_vec3_normalize(pt_vec3_scale(along, -1));
    return pt_quat_from_axes(hinge, up, pt_vec3_cross(hinge, up));
}

/* Bends a leg so that its foot stands flat, `step` away from its rest position and turned out. */
static void plant_foot(pt_stance *stance, body_side side, pt_vec3 step, double turn_out)
{
    const pt_quat pelvis =
        side == LEFT ? stance->rotations[HIPS] : pt_mirror_rotation(stance->rotations[HIPS]);
    const pt_vec3 centre = side == LEFT ? stance->hips : pt_mirror_point(stance->hips);
    const pt_vec3 socket = pt_vec3_sub(pt_bone_head(UPPER_LEG), pt_bone_head(HIPS));
    const pt_vec3 hip = pt_vec3_add(centre, pt_quat_rotate(pelvis, socket));
    const pt_vec3 reach = pt_vec3_sub(pt_vec3_add(pt_bone_head(FOOT), step), hip);
    const pt_vec3 rest_thigh = pt_vec3_sub(pt_bone_head(LOWER_LEG), pt_bone_head(UPPER_LEG));
    const pt_vec3 rest_shin = pt_vec3_sub(pt_bone_head(FOOT), pt_bone_head(LOWER_LEG));

    /* The law of cosines gives the knee. */
    const float length = pt_vec3_length(reach);
    const float thigh_squared = pt_vec3_dot(rest_thigh, rest_thigh);
    const float down = (length * length + thigh_squared - pt_vec3_dot(rest_shin, rest_shin)) / (2 * length);
    const float out = sqrtf(pt_maxf(thigh_squared - down * down, 0));
    const pt_quat foot = about(1, turn_out);
    const pt_vec3 line = pt_vec3_normalize(reach);
    const pt_vec3 ahead = pt_vec3_normalize(pt_vec3_reject(pt_quat_rotate(foot, pt_vec3_axis(2)), line));
    const pt_vec3 knee = pt_vec3_mul_add(pt_vec3_scale(line, down), ahead, out);

    const pt_vec3 hinge = pt_vec3_cross(ahead, line);
    const pt_quat thigh = aim_down(knee, hinge);
    const pt_quat shin = pt_quat_mul(aim_down(pt_vec3_sub(reach, knee), hinge),
                                     pt_quat_inverse(aim_down(rest_shin, pt_vec3_axis(0))));
    set_rotation(stance, side, UPPER_LEG, pt_quat_mul(pt_quat_inverse(pelvis), thigh));
    set_rotation(stance, side, LOWER_LEG, pt_quat_mul(pt_quat_inverse(thigh), shin));
    set_rotation(stance, side, FOOT, pt_quat_mul(pt_quat_inverse(shin), foot));
}

pt_stance pt_wave_stance(int step)
{
    const double phase = (double)(step % WAVE_STEPS) / WAVE_STEPS;
    pt_stance stance;
    for (int bone = 0; bone < BONE_COUNT; bone++) {
        stance.rotations[bone] = PT_QUAT_IDENTITY;
    }
    pose_trunk(&stance, phase);
    pose_hanging_arm(&stance, phase);
    pose_waving_arm(&stance, phase);
    plant_foot(&stance, LEFT, (pt_vec3){0, 0, 0}, 8);
    plant_foot(&stance, RIGHT, (pt_vec3){32, 0, 50}, 16);
    return stance;
}
