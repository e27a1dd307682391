#include "humanoid/human_limits.h"

/* Degrees from the T-pose for the left side, about the profile's X, Y and Z: a little more than most people
 * can reach. */
typedef struct range {
    float bend[2], twist[2], side[2];
    float centre; /* the bend that the ranges are measured from */
} range;

static const range WHOLE_SPINE = {{-50, 95}, {-60, 60}, {-50, 50}, 0};
static const range WHOLE_NECK = {{-70, 70}, {-85, 85}, {-50, 50}, 0};
static const range EXTRA_VERTEBRA = {{-15, 15}, {-15, 15}, {-15, 15}, 0};
static const range THUMB = {{-60, 70}, {-40, 40}, {-70, 70}, 0};
static const range KNUCKLES[PT_KNUCKLES] = {
    {{-30, 100}, {0, 0}, {-30, 30}, 0}, {.bend = {0, 115}}, {.bend = {-10, 90}}};

static const range RANGES[PT_ROLE_RIGHT_EYE] = {
    [PT_ROLE_JAW] = {{-35, 5}, {0, 0}, {-10, 10}, 0},
    [PT_ROLE_EYE] = {{-35, 35}, {0, 0}, {-45, 45}, 0},
    [PT_ROLE_SHOULDER] = {{-15, 35}, {-15, 15}, {-25, 25}, 0},
    [PT_ROLE_UPPER_ARM] = {{-140, 65}, {-100, 100}, {-80, 125}, 45},
    [PT_ROLE_LOWER_ARM] = {{0, 150}, {-90, 90}, {0, 0}, 0},
    [PT_ROLE_HAND] = {{-80, 85}, {-30, 30}, {-45, 30}, 0},
    [PT_ROLE_UPPER_LEG] = {{-40, 135}, {-50, 50}, {-40, 75}, 0},
    [PT_ROLE_LOWER_LEG] = {.bend = {0, 155}},
    [PT_ROLE_FOOT] = {{-60, 45}, {-30, 30}, {-35, 35}, 0},
    [PT_ROLE_TOES] = {.bend = {-70, 35}},
};

/* One joint's part of a range that is spread over the roles from `first` to `last`. */
static range divide_range(const pt_humanoid *humanoid, range whole, pt_role first, pt_role last)
{
    float joints = 0;
    for (pt_role role = first; role <= last; role++) {
        joints += (float)pt_humanoid_has(humanoid, role);
    }
    for (int end = 0; end < 2; end++) {
        whole.bend[end] /= joints;
        whole.twist[end] /= joints;
        whole.side[end] /= joints;
    }
    return whole;
}

static range range_of(const pt_humanoid *humanoid, pt_role role)
{
    const pt_role left = pt_role_on(role, PT_LEFT);
    if (role <= PT_ROLE_HEAD) {
        return role < PT_ROLE_NECK ? divide_range(humanoid, WHOLE_SPINE, PT_ROLE_SPINE, PT_ROLE_UPPER_CHEST)
                                   : divide_range(humanoid, WHOLE_NECK, PT_ROLE_NECK, PT_ROLE_HEAD);
    }
    if (pt_role_is_finger(role)) {
        return left < pt_finger_role(PT_LEFT, PT_INDEX, 0) ? THUMB
                                                           : KNUCKLES[(left - PT_ROLE_FINGERS) % PT_KNUCKLES];
    }
    return RANGES[left];
}

static void set_range(pt_joint_limits *limits, int axis, const float degrees[2])
{
    limits->low.about[axis] = pt_quarter_tangent(pt_radians((double)degrees[0]));
    limits->high.about[axis] = pt_quarter_tangent(pt_radians((double)degrees[1]));
}

/* A hinge keeps its rest as zero, including any slight bend, and its range is shifted to suit. */
static pt_joint_limits limits_for(const pt_bone *bone, pt_quat tpose, range own)
{
    pt_joint_limits limits = {.limited = true, .axes = bone->axes, .is_human = true};
    if (own.side[0] == own.side[1]) {
        const pt_swing_twist straight = pt_limits_decompose(&limits, bone->rest.rotation, tpose);
        const float shift = (float)pt_degrees(pt_quarter_tangent_angle(straight.about[PT_BEND]));
        own.bend[0] = pt_clampf(own.bend[0] + shift, -180, 0);
        own.bend[1] = pt_clampf(own.bend[1] + shift, 0, 180);
    } else {
        const pt_quat bend = pt_quat_from_axis_angle(pt_quat_rotate(bone->axes, pt_vec3_axis(0)),
                                                     pt_radians((double)own.centre));
        limits.centre = pt_quat_to_quarter_tangent(
            pt_quat_mul(pt_quat_inverse(bone->rest.rotation), pt_quat_mul(tpose, bend)));
    }
    set_range(&limits, PT_BEND, own.bend);
    set_range(&limits, PT_TWIST, own.twist);
    set_range(&limits, PT_SIDE, own.side);
    return limits;
}

/* Twist and side ranges are reversed on the right, and reversed again in a bone with a mirroring scale. */
static range mirror_range(range own, bool reversed)
{
    return reversed ? (range){{own.bend[0], own.bend[1]},
                              {-own.twist[1], -own.twist[0]},
                              {-own.side[1], -own.side[0]},
                              own.centre}
                    : own;
}

pt_joint_limits pt_human_limits_of_role(const pt_humanoid *humanoid, pt_role role)
{
    const pt_bone in_tpose = {.rest.rotation = PT_QUAT_IDENTITY, .axes = pt_profile_axes(role)};
    return limits_for(&in_tpose, PT_QUAT_IDENTITY,
                      mirror_range(range_of(humanoid, role), pt_role_side(role) == PT_RIGHT));
}

/* Twist bones and spacers inside a limb do not bend. Extra joints of a spine or a neck bend a little. */
static void limit_between(const pt_humanoid *humanoid, pt_role role, pt_joint_limits *limits)
{
    const pt_bone *bones = humanoid->skeleton.armature->bones;
    const int top = humanoid->bones[humanoid->bones[role].above].joint;
    for (int joint = bones[humanoid->bones[role].joint].parent_joint; joint != top;
         joint = bones[joint].parent_joint) {
        if (!limits[joint].limited) {
            limits[joint] = limits_for(&bones[joint], bones[joint].rest.rotation,
                                       pt_role_has_side(role) ? (range){.centre = 0} : EXTRA_VERTEBRA);
        }
    }
}

const pt_joint_limits *pt_human_limits(pt_humanoid *humanoid, pt_arena *arena)
{
    const pt_armature *armature = humanoid->skeleton.armature;
    pt_joint_limits *limits = pt_arena_allocate_zeroed(arena, pt_count(armature->bones), sizeof *limits);
    pt_skeleton tpose;
    if (!limits || !pt_skeleton_init(&tpose, armature, &PT_TRANSFORM_IDENTITY, arena)) {
        return NULL;
    }
    const pt_humanoid_pose pose = pt_humanoid_tpose(humanoid);
    pt_humanoid_write_pose(humanoid, &pose, tpose.locals);
    pt_skeleton_update(&tpose);
    for (pt_role role = PT_ROLE_SPINE; role < PT_ROLE_COUNT; role++) {
        const int joint = humanoid->bones[role].joint;
        if (joint != PT_NO_BONE) {
            const bool reversed =
                (pt_role_side(role) == PT_RIGHT) != pt_affine_is_mirrored(&tpose.world[joint]);
            limits[joint] = limits_for(&armature->bones[joint], tpose.locals[joint].rotation,
                                       mirror_range(range_of(humanoid, role), reversed));
            limit_between(humanoid, role, limits);
        }
    }
    return limits;
}
