#include "io/motion/fit/skeleton.h"

#include "humanoid/humanoid.h"
#include "io/motion/fit/rotations.h"

/* From the point between the hip joints, in trunk lengths: the hips, the spine's joints, the neck and the
 * head. */
static const pt_vec3 TRUNK[] = {{0, 0.08F, -0.02F}, {0, 0.25F, -0.02F}, {0, 0.46F, -0.02F},
                                {0, 0.68F, -0.02F}, {0, 1, -0.035F},    {0, 1.18F, -0.02F}};
static const pt_vec3 COLLAR = {0.05F, 0.88F, -0.03F};

/* In leg lengths. */
static const float TRUNK_LENGTH = 0.66F;
static const float FOOT_LENGTH = 0.17F;
static const float TOE_HEIGHT = 0.02F;
static const float PALM_LENGTH = 0.11F;
static const float KNUCKLE_SPACING = 0.025F;
static const float PHALANX_LENGTH = 0.04F;

/* In the mean of both sides. A bone never has no length, whatever the data. */
static float bone_length(const pt_body_track *track, pt_role left, float leg_length)
{
    const pt_role right = pt_role_mirrored(left);
    const float sum =
        pt_body_track_length(track, left, (int)left + 1) + pt_body_track_length(track, right, (int)right + 1);
    return pt_clampf(sum / 2, 0.1F * leg_length, leg_length);
}

static float half_width(const pt_body_track *track, pt_role left, float leg_length)
{
    const float width = pt_body_track_length(track, left, pt_role_mirrored(left));
    return pt_clampf(width, 0.1F * leg_length, leg_length) / 2;
}

static void place_leg(pt_vec3 *heads, const pt_body_track *track, float leg_length)
{
    const float pitch = pt_body_track_has(track, PT_ROLE_TOES) ? track->layout->foot_pitch : 24;
    const pt_vec3 foot = pt_vec3_scale(pt_fit_pitched(90 + pitch), FOOT_LENGTH * leg_length);
    const pt_vec3 up = pt_vec3_axis(1);
    heads[PT_ROLE_TOES] =
        (pt_vec3){half_width(track, PT_ROLE_UPPER_LEG, leg_length), TOE_HEIGHT * leg_length, foot.z};
    heads[PT_ROLE_FOOT] = pt_vec3_sub(heads[PT_ROLE_TOES], foot);
    for (pt_role role = PT_ROLE_LOWER_LEG; role >= PT_ROLE_UPPER_LEG; role--) {
        heads[role] = pt_vec3_mul_add(heads[role + 1], up, bone_length(track, role, leg_length));
    }
}

static void place_arm(pt_vec3 *heads, const pt_body_track *track, float leg_length)
{
    heads[PT_ROLE_UPPER_ARM] = heads[PT_ROLE_SHOULDER];
    heads[PT_ROLE_UPPER_ARM].x = half_width(track, PT_ROLE_UPPER_ARM, leg_length);
    for (pt_role role = PT_ROLE_UPPER_ARM; role < PT_ROLE_HAND; role++) {
        heads[role + 1] = pt_vec3_mul_add(heads[role], pt_vec3_axis(0), bone_length(track, role, leg_length));
    }
    for (pt_finger finger = PT_THUMB; finger < PT_FINGER_COUNT; finger++) {
        const pt_role first = pt_finger_role(PT_LEFT, finger, 0);
        const pt_vec3 base = finger == PT_THUMB
                                 ? (pt_vec3){KNUCKLE_SPACING, 0, KNUCKLE_SPACING}
                                 : (pt_vec3){PALM_LENGTH, 0, (2.5F - (float)finger) * KNUCKLE_SPACING};
        const pt_vec3 along = pt_quat_rotate(pt_profile_axes(first), pt_vec3_axis(1));
        for (int knuckle = 0; knuckle < PT_KNUCKLES; knuckle++) {
            const pt_vec3 offset = pt_vec3_mul_add(base, along, PHALANX_LENGTH * (float)knuckle);
            heads[(int)first + knuckle] = pt_vec3_mul_add(heads[PT_ROLE_HAND], offset, leg_length);
        }
    }
}

static void place_heads(pt_vec3 *heads, const pt_body_track *track, float leg_length)
{
    place_leg(heads, track, leg_length);
    const pt_vec3 hip_centre = {0, heads[PT_ROLE_UPPER_LEG].y, 0};
    for (int i = 0; i < PT_COUNT_OF(TRUNK); i++) {
        heads[PT_ROLE_HIPS + i] = pt_vec3_mul_add(hip_centre, TRUNK[i], TRUNK_LENGTH * leg_length);
    }
    heads[PT_ROLE_SHOULDER] = pt_vec3_mul_add(hip_centre, COLLAR, TRUNK_LENGTH * leg_length);
    place_arm(heads, track, leg_length);
    for (pt_role role = PT_ROLE_SHOULDER; role < PT_ROLE_RIGHT_EYE; role++) {
        heads[pt_role_mirrored(role)] = pt_vec3_mul(heads[role], (pt_vec3){-1, 1, 1});
    }
}

void pt_fit_skeleton_init(pt_fit_skeleton *skeleton, const pt_body_track *track)
{
    *skeleton = (pt_fit_skeleton){.leg_length = pt_maxf(pt_body_track_leg_length(track), 0.1F)};
    place_heads(skeleton->heads, track, skeleton->leg_length);
    int joints[PT_ROLE_COUNT];
    for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
        if (pt_role_is_detail(role) && !pt_role_is_finger(role)) {
            continue;
        }
        joints[role] = skeleton->count;
        skeleton->names[role] = pt_role_name(role);
        skeleton->joints[skeleton->count++] = (pt_motion_joint){
            skeleton->names[role].text, role == PT_ROLE_HIPS ? PT_NO_BONE : joints[pt_role_parent(role)],
            role, skeleton->heads[role]};
    }
}
