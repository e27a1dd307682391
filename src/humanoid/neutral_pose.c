/* The trunk's neutral pose comes from the offsets of each bone's children, which no motion changes. So a clip
 * that leans from start to end keeps its lean. Most rigs also align a bone's axes with the bone, and the axes
 * then decide what the joints' positions leave open. */
#include "humanoid/neutral_pose.h"

#include "base/axis.h"

static const pt_vec3 LEFT = {1, 0, 0};
static const pt_vec3 UP = {0, 1, 0};
static const pt_vec3 DOWN = {0, -1, 0};
static const pt_vec3 FORWARD = {0, 0, 1};

/* Degrees within which a direction snaps to one of a bone's axes: if the direction is measured between
 * joints, and if it is only inherited from the parent. */
static const float MEASURED = 30;
static const float INHERITED = 45;

/* Degrees by which a joint, or a forearm, may be held bent or twisted and still have its parent's axes. */
static const float MAX_JOINT_ANGLE = 75;
static const float MAX_PRONATION = 120;

static const float MAX_TILT = 20;      /* degrees from the trunk within which a pelvis needs no correction */
static const float MIN_BEND = 6;       /* degrees that an elbow or a knee must bend to show its hinge */
static const float TOE_HEIGHT = 0.02F; /* in leg lengths */

/* A humanoid in one pose, in model space. */
typedef struct posed_body {
    pt_bone_map map;
    pt_vec3 heads[PT_ROLE_COUNT];
    pt_quat rotations[PT_ROLE_COUNT];
    pt_quat to_tpose[PT_ROLE_COUNT]; /* from this pose to the T-pose */
    float leg_length;
    bool is_aligned; /* the bones' axes run along and across the bones */
} posed_body;

static bool has(const posed_body *rig, pt_role role)
{
    return rig->map.joints[role] != PT_NO_BONE;
}

/* A unit vector; zero if either joint is missing or the two coincide. */
static pt_vec3 direction(const posed_body *rig, pt_role from, pt_role to)
{
    const pt_vec3 span = pt_vec3_sub(rig->heads[to], rig->heads[from]);
    const bool is_usable = has(rig, from) && has(rig, to) && pt_vec3_length(span) > 0.005F * rig->leg_length;
    return is_usable ? pt_vec3_normalize(span) : (pt_vec3){0, 0, 0};
}

static pt_vec3 first_usable(pt_vec3 first, pt_vec3 second)
{
    return pt_vec3_length(first) > 0 ? first : second;
}

/* The unit direction from the right joint of a pair to the left joint. */
static pt_vec3 across(const posed_body *rig, pt_role role)
{
    return first_usable(direction(rig, pt_role_mirrored(role), role),
                        direction(rig, pt_role_mirrored(role + 1), role + 1));
}

static pt_vec3 midpoint(const posed_body *rig, pt_role role)
{
    return pt_vec3_lerp(rig->heads[role], rig->heads[pt_role_mirrored(role)], 0.5F);
}

static pt_vec3 trunk_of(const posed_body *rig)
{
    return pt_vec3_normalize(pt_vec3_sub(midpoint(rig, PT_ROLE_UPPER_ARM), midpoint(rig, PT_ROLE_UPPER_LEG)));
}

static bool is_within(pt_vec3 a, pt_vec3 b, float degrees)
{
    const float cosine = pt_vec3_dot(pt_vec3_normalize(a), pt_vec3_normalize(b));
    return (double)cosine >= pt_cos(pt_radians((double)degrees));
}

static pt_vec3 nearest_axis(pt_quat frame, pt_vec3 v)
{
    return pt_quat_rotate(frame, pt_nearest_axis(pt_quat_rotate(pt_quat_inverse(frame), v)));
}

static bool is_near_axis(pt_quat frame, pt_vec3 v, float degrees)
{
    return is_within(v, nearest_axis(frame, v), degrees);
}

/* NULL locals mean the rest pose. */
static posed_body read_body(const pt_armature *armature, const pt_transform *locals)
{
    const pt_transform upright = pt_armature_upright(armature);
    const pt_affine into_model = pt_affine_from_transform(&upright);
    posed_body rig = {.map = pt_bone_map_of(armature)};
    for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
        pt_affine world = pt_armature_between(armature, locals, rig.map.joints[role], PT_NO_BONE);
        world = pt_affine_mul(&into_model, &world);
        rig.heads[role] = world.origin;
        rig.rotations[role] = pt_affine_decompose(&world).rotation;
    }
    rig.leg_length = pt_vec3_distance(rig.heads[PT_ROLE_UPPER_LEG], rig.heads[PT_ROLE_LOWER_LEG]) +
                     pt_vec3_distance(rig.heads[PT_ROLE_LOWER_LEG], rig.heads[PT_ROLE_FOOT]);
    rig.is_aligned =
        is_near_axis(rig.rotations[PT_ROLE_HIPS], across(&rig, PT_ROLE_UPPER_LEG), 6) &&
        is_near_axis(rig.rotations[PT_ROLE_LOWER_LEG], direction(&rig, PT_ROLE_LOWER_LEG, PT_ROLE_FOOT), 25);
    return rig;
}

static bool is_symmetric(const posed_body *rig, float degrees)
{
    static const pt_role BONES[] = {PT_ROLE_UPPER_ARM, PT_ROLE_LOWER_ARM, PT_ROLE_UPPER_LEG,
                                    PT_ROLE_LOWER_LEG};
    const pt_vec3 left = across(rig, PT_ROLE_UPPER_LEG);
    bool symmetric = is_within(across(rig, PT_ROLE_UPPER_ARM), left, degrees);
    for (int i = 0; i < PT_COUNT_OF(BONES); i++) {
        const pt_role twin = pt_role_mirrored(BONES[i]);
        const pt_vec3 own = direction(rig, BONES[i], BONES[i] + 1);
        const pt_vec3 mirrored = pt_vec3_mul_add(own, left, -2 * pt_vec3_dot(own, left));
        symmetric &= is_within(mirrored, direction(rig, twin, twin + 1), 2 * degrees);
    }
    return symmetric;
}

static bool is_straight(const posed_body *rig, pt_role top, float degrees)
{
    return is_within(direction(rig, top, top + 1), direction(rig, top + 1, top + 2), degrees);
}

pt_stance pt_armature_stance(const pt_armature *armature)
{
    const posed_body rig = read_body(armature, NULL);
    const pt_vec3 left = across(&rig, PT_ROLE_UPPER_LEG);
    const pt_vec3 trunk = trunk_of(&rig);
    const pt_vec3 collarbone = first_usable(direction(&rig, PT_ROLE_SHOULDER, PT_ROLE_UPPER_ARM), left);
    const pt_vec3 legs = direction(&rig, PT_ROLE_FOOT, PT_ROLE_UPPER_LEG);
    if (!is_symmetric(&rig, 6) || !is_near_axis(PT_QUAT_IDENTITY, trunk, 15) || !is_within(legs, trunk, 40) ||
        !is_within(collarbone, left, 75)) {
        return PT_STANCE_POSED;
    }
    const bool is_bind = is_symmetric(&rig, 1.5F) && is_within(trunk, UP, 8) &&
                         is_straight(&rig, PT_ROLE_UPPER_LEG, 15) &&
                         is_straight(&rig, PT_ROLE_UPPER_ARM, 45) &&
                         is_within(direction(&rig, PT_ROLE_UPPER_ARM, PT_ROLE_LOWER_ARM), left, 62);
    return is_bind ? PT_STANCE_BIND : PT_STANCE_STANDING;
}

static pt_vec3 snap(const posed_body *rig, pt_role role, pt_vec3 v, float degrees)
{
    const pt_vec3 axis = nearest_axis(rig->rotations[role], v);
    return rig->is_aligned && is_within(v, axis, degrees) ? axis : v;
}

/* Rotates a direction of the T-pose back to this pose, by a role's rotation. */
static pt_vec3 from_tpose(const posed_body *rig, pt_role role, pt_vec3 in_tpose)
{
    return pt_quat_rotate(pt_quat_inverse(rig->to_tpose[role]), in_tpose);
}

/* The bone's axis that should lie along a direction of the T-pose. Most rigs keep their axes along a limb, so
 * this is the parent's axis for that direction, or else the axis nearest to the guess. */
static pt_vec3 inherit_axis(const posed_body *rig, pt_role role, pt_role parent, pt_vec3 in_tpose,
                            pt_vec3 guess)
{
    const pt_vec3 local =
        pt_quat_rotate(pt_quat_inverse(rig->rotations[parent]), from_tpose(rig, parent, in_tpose));
    const pt_vec3 carried = pt_quat_rotate(rig->rotations[role], pt_nearest_axis(local));
    const float most = pt_role_on(role, PT_LEFT) == PT_ROLE_LOWER_ARM ? MAX_PRONATION : MAX_JOINT_ANGLE;
    return rig->is_aligned && has(rig, parent) && is_within(carried, guess, most)
               ? carried
               : snap(rig, role, guess, INHERITED);
}

/* A frame whose X is exactly `along`, and whose Y is as near to `aside` as possible. */
static pt_quat frame_of(pt_vec3 along, pt_vec3 aside)
{
    const pt_vec3 x = pt_vec3_normalize(first_usable(along, UP));
    const pt_vec3 rejected = pt_vec3_reject(aside, x);
    const pt_vec3 y =
        pt_vec3_length(rejected) > 1e-3F ? pt_vec3_normalize(rejected) : pt_vec3_perpendicular(x);
    return pt_quat_from_axes(x, y, pt_vec3_cross(x, y));
}

static pt_quat rotation_between(pt_quat from, pt_quat to)
{
    return pt_quat_normalize(pt_quat_mul(to, pt_quat_inverse(from)));
}

/* The direction to the next joint of the trunk that has another position. */
static pt_vec3 up_direction(const posed_body *rig, pt_role role)
{
    pt_vec3 offset = {0, 0, 0};
    for (pt_role next = role + 1; next <= PT_ROLE_HEAD; next++) {
        offset = first_usable(offset, direction(rig, role, next));
    }
    return is_within(offset, trunk_of(rig), 60) ? offset : trunk_of(rig);
}

/* The pivot of a pelvis may lie well ahead of the spine or behind it. If the direction up from the pivot is
 * neither the trunk's nor an axis of the bone, the direction from the hip centre may be better. */
static pt_vec3 hips_up_direction(const posed_body *rig)
{
    const pt_vec3 left = across(rig, PT_ROLE_UPPER_LEG);
    const pt_vec3 trunk = trunk_of(rig);
    const pt_vec3 offset = pt_vec3_normalize(pt_vec3_reject(up_direction(rig, PT_ROLE_HIPS), left));
    if (is_within(offset, trunk, MAX_TILT) ||
        (rig->is_aligned && is_near_axis(rig->rotations[PT_ROLE_HIPS], offset, MEASURED))) {
        return offset;
    }
    const pt_vec3 to_spine = pt_vec3_sub(rig->heads[PT_ROLE_SPINE], midpoint(rig, PT_ROLE_UPPER_LEG));
    const pt_vec3 from_hip_centre = pt_vec3_normalize(pt_vec3_reject(to_spine, left));
    return pt_vec3_dot(from_hip_centre, trunk) > pt_vec3_dot(offset, trunk) ? from_hip_centre : offset;
}

static void align_trunk_bone(posed_body *rig, pt_role role, pt_vec3 up, pt_vec3 left)
{
    const pt_vec3 along = snap(rig, role, up, MEASURED);
    const pt_vec3 aside = snap(rig, role, pt_vec3_reject(left, along), INHERITED);
    rig->to_tpose[role] = rotation_between(frame_of(along, aside), frame_of(UP, LEFT));
}

static void align_head(posed_body *rig, pt_role chest)
{
    const pt_vec3 chest_up = from_tpose(rig, chest, UP);
    const pt_vec3 neck = rig->is_aligned ? direction(rig, PT_ROLE_NECK, PT_ROLE_HEAD) : chest_up;
    const pt_vec3 up = inherit_axis(rig, PT_ROLE_HEAD, chest, UP, pt_vec3_add(chest_up, neck));
    const pt_vec3 left = inherit_axis(rig, PT_ROLE_HEAD, chest, LEFT, from_tpose(rig, chest, LEFT));
    rig->to_tpose[PT_ROLE_HEAD] = rotation_between(frame_of(up, left), frame_of(UP, LEFT));
}

/* Necks lean forward by very different angles, so a neck is taken to be neutral in this pose. */
static void align_trunk(posed_body *rig)
{
    const pt_vec3 hips = across(rig, PT_ROLE_UPPER_LEG);
    const pt_vec3 shoulders = first_usable(
        direction(rig, pt_role_mirrored(PT_ROLE_SHOULDER), PT_ROLE_SHOULDER), across(rig, PT_ROLE_UPPER_ARM));
    align_trunk_bone(rig, PT_ROLE_HIPS, hips_up_direction(rig), hips);
    pt_role chest = PT_ROLE_SPINE;
    for (pt_role role = PT_ROLE_SPINE; role <= PT_ROLE_UPPER_CHEST; role++) {
        const bool is_top = !has(rig, PT_ROLE_UPPER_CHEST) || role == PT_ROLE_UPPER_CHEST;
        rig->to_tpose[role] = rig->to_tpose[role - 1];
        if (has(rig, role)) {
            align_trunk_bone(rig, role, up_direction(rig, role),
                             pt_vec3_lerp(hips, shoulders, is_top ? 1 : 0.5F));
            chest = role;
        }
    }
    align_head(rig, chest);
    rig->to_tpose[PT_ROLE_NECK] =
        pt_quat_slerp(rig->to_tpose[PT_ROLE_UPPER_CHEST], rig->to_tpose[PT_ROLE_HEAD], 0.5F);
}

/* Aligns a bone with a direction of the T-pose. The bone's front is `front`, or the parent's front if `front`
 * is zero. */
static void align_bone(posed_body *rig, pt_role role, pt_vec3 along, pt_vec3 front, pt_vec3 wanted)
{
    const pt_role parent = pt_role_parent(role);
    const pt_quat swing = pt_quat_from_to(from_tpose(rig, parent, wanted), along);
    const pt_vec3 guess = pt_quat_rotate(swing, from_tpose(rig, parent, FORWARD));
    const pt_vec3 inherited = inherit_axis(rig, role, parent, FORWARD, guess);
    pt_vec3 facing = is_within(pt_vec3_reject(inherited, along), inherited, MEASURED)
                         ? inherited
                         : snap(rig, role, guess, INHERITED);
    facing = pt_vec3_length(front) > 0 ? snap(rig, role, front, MEASURED) : facing;
    rig->to_tpose[role] = rotation_between(frame_of(along, facing), frame_of(wanted, FORWARD));
}

/* `bend` is 1 if the limb folds forward, and -1 if backward. */
static void straighten_limb(posed_body *rig, pt_role top, pt_vec3 wanted, float bend)
{
    const pt_vec3 none = {0, 0, 0};
    const pt_vec3 upper = direction(rig, top, top + 1);
    const pt_vec3 lower = direction(rig, top + 1, top + 2);
    const pt_vec3 fold = pt_vec3_normalize(pt_vec3_scale(pt_vec3_reject(lower, upper), bend));
    align_bone(rig, top, upper,
               is_straight(rig, top, rig->is_aligned ? MIN_BEND : 2 * MIN_BEND) ? none : fold, wanted);
    align_bone(rig, top + 1, lower, none, wanted);
}

static void align_hand(posed_body *rig, pt_side side, pt_vec3 outward)
{
    const pt_role hand = pt_role_on(PT_ROLE_HAND, side);
    const pt_role index = pt_finger_role(side, PT_INDEX, 0);
    const pt_role middle = pt_finger_role(side, PT_MIDDLE, 0);
    const pt_vec3 palm = first_usable(direction(rig, hand, middle), direction(rig, hand, index));
    const pt_vec3 along =
        first_usable(snap(rig, hand, palm, MEASURED),
                     inherit_axis(rig, hand, hand - 1, outward, direction(rig, hand - 1, hand)));
    const pt_vec3 knuckles = first_usable(direction(rig, pt_finger_role(side, PT_LITTLE, 0), index),
                                          direction(rig, middle, index));
    const pt_vec3 thumb = direction(rig, hand, pt_finger_role(side, PT_THUMB, 0));
    align_bone(rig, hand, along, pt_vec3_reject(first_usable(knuckles, thumb), along), outward);
}

/* The foot keeps its angle to the shin, and points forward. */
static void align_foot(posed_body *rig, pt_side side)
{
    const pt_role foot = pt_role_on(PT_ROLE_FOOT, side);
    const pt_vec3 toes = pt_quat_rotate(rig->to_tpose[foot - 1], direction(rig, foot, foot + 1));
    const double yaw = toes.z > 0.3F ? pt_atan2((double)toes.x, (double)toes.z) : 0;
    rig->to_tpose[foot] = pt_quat_mul(pt_quat_from_axis_angle(UP, -yaw), rig->to_tpose[foot - 1]);
}

static void find_tpose_rotations(posed_body *rig)
{
    align_trunk(rig);
    for (pt_role role = PT_ROLE_JAW; role < PT_ROLE_COUNT; role++) {
        const pt_side side = pt_role_side(role);
        const pt_vec3 outward = pt_vec3_scale(LEFT, pt_side_sign(side));
        switch (pt_role_on(role, PT_LEFT)) {
        case PT_ROLE_UPPER_ARM:
            straighten_limb(rig, role, outward, 1);
            break;
        case PT_ROLE_UPPER_LEG:
            straighten_limb(rig, role, DOWN, -1);
            break;
        case PT_ROLE_LOWER_ARM:
        case PT_ROLE_LOWER_LEG:
            break;
        case PT_ROLE_HAND:
            align_hand(rig, side, outward);
            break;
        case PT_ROLE_FOOT:
            align_foot(rig, side);
            break;
        default:
            rig->to_tpose[role] = rig->to_tpose[pt_role_parent(role)];
        }
    }
}

/* Whether the joint is inside a finger, where equal axes on parent and child mean that the finger is
 * straight. */
static bool continues_finger(const pt_bone *bones, int joint)
{
    const pt_role role = bones[joint].role;
    const int parent = bones[joint].parent;
    return pt_role_is_finger(role) && parent != PT_NO_BONE && pt_role_is_finger(bones[parent].role);
}

static void stand_on_origin(pt_skeleton *skeleton)
{
    const posed_body rig = read_body(skeleton->armature, skeleton->locals);
    const float sole = has(&rig, PT_ROLE_TOES) ? pt_minf(rig.heads[PT_ROLE_TOES].y, rig.heads[PT_ROLE_FOOT].y)
                                               : rig.heads[PT_ROLE_FOOT].y - 3 * TOE_HEIGHT * rig.leg_length;
    const float height = rig.heads[PT_ROLE_HIPS].y - sole + TOE_HEIGHT * rig.leg_length;
    pt_skeleton_move(skeleton, rig.map.joints[PT_ROLE_HIPS], pt_vec3_scale(UP, height));
    pt_skeleton_update(skeleton);
}

void pt_skeleton_set_tpose(pt_skeleton *skeleton)
{
    const pt_bone *bones = skeleton->armature->bones;
    posed_body rig = read_body(skeleton->armature, skeleton->locals);
    find_tpose_rotations(&rig);
    for (int joint = 0; joint < pt_count(bones); joint++) {
        const pt_role role = bones[joint].role;
        pt_skeleton_update_bone(skeleton, joint);
        if (rig.is_aligned && continues_finger(bones, joint)) {
            skeleton->locals[joint].rotation = PT_QUAT_IDENTITY;
        } else if (role >= PT_ROLE_HIPS) {
            pt_skeleton_orient(skeleton, joint, pt_quat_mul(rig.to_tpose[role], rig.rotations[role]));
        }
        pt_skeleton_update_bone(skeleton, joint);
    }
    stand_on_origin(skeleton);
}
