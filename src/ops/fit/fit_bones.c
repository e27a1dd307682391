/* Converts between the points of an anatomy and the mannequin's bones. */
#include <assert.h>
#include <stdio.h>

#include "base/buffer.h"
#include "ops/fit/fit_skeleton.h"

/* Connected bones, with a point for each head and a point for the last tail. */
typedef struct chain {
    const char *names[PT_TRUNK_POINTS];
    int count;
    float last_length; /* as a fraction of the previous bone; the mannequin's file stores no tails */
} chain;

static const chain TRUNK = {{"Hips", "Spine", "Chest", "UpperChest", "Neck", "Head"}, 6, 1.8F};
static const chain ARM = {{"Shoulder", "UpperArm", "LowerArm", "Hand"}, 4, 0.75F};
static const chain LEG = {{"UpperLeg", "LowerLeg", "Foot", "Toes"}, 4, 0.4F};
static const chain FINGERS[PT_FINGER_COUNT] = {
    {.names = {"ThumbMetacarpal", "ThumbProximal", "ThumbDistal"}, .count = 3},
    {.names = {"IndexProximal", "IndexIntermediate", "IndexDistal"}, .count = 3},
    {.names = {"MiddleProximal", "MiddleIntermediate", "MiddleDistal"}, .count = 3},
    {.names = {"RingProximal", "RingIntermediate", "RingDistal"}, .count = 3},
    {.names = {"LittleProximal", "LittleIntermediate", "LittleDistal"}, .count = 3},
};
static const char *const SIDES[PT_SIDES] = {"Left", "Right"};

static int mannequin_bone(const pt_armature *mannequin, const char *side, const char *stem)
{
    char name[64];
    snprintf(name, sizeof name, "%s%s", side, stem);
    const int bone = pt_armature_find(mannequin, name);
    assert(bone != PT_NO_BONE);
    return bone;
}

static void take_points(const pt_armature *mannequin, const char *side, const chain *bones, pt_vec3 *points,
                        pt_box *box)
{
    pt_affine rest = PT_AFFINE_IDENTITY;
    for (int i = 0; i < bones->count; i++) {
        rest = pt_armature_rest_of(mannequin, mannequin_bone(mannequin, side, bones->names[i]));
        points[i] = rest.origin;
        pt_box_include(box, points[i]);
    }
    const float before = pt_vec3_distance(points[bones->count - 2], rest.origin);
    points[bones->count] = pt_vec3_mul_add(rest.origin, rest.y, bones->last_length * before);
    pt_box_include(box, points[bones->count]);
}

static void move_points(pt_vec3 *points, int count, pt_vec3 scale, pt_vec3 offset)
{
    for (int i = 0; i < count; i++) {
        points[i] = pt_vec3_add(pt_vec3_mul(points[i], scale), offset);
    }
}

pt_body_landmarks pt_fit_in_box(const pt_armature *mannequin, const pt_box *box)
{
    pt_body_landmarks anatomy = {0};
    pt_box own = PT_BOX_EMPTY;
    take_points(mannequin, "", &TRUNK, anatomy.trunk, &own);
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        take_points(mannequin, SIDES[side], &ARM, anatomy.arms[side], &own);
        take_points(mannequin, SIDES[side], &LEG, anatomy.legs[side], &own);
    }

    /* No side of the box may be flat, or bones would have no length. The feet are not stretched to the depth
     * of a long body. */
    const float least = pt_box_longest_side(box) / 50;
    const pt_vec3 sides = pt_vec3_max(pt_vec3_sub(box->high, box->low), (pt_vec3){least, least, least});
    const float tall = sides.y / own.high.y;
    const pt_vec3 scale = {sides.x / (2 * own.high.x), tall, pt_minf(sides.z / (2 * own.high.z), tall)};
    anatomy.floor = pt_box_centre(box);
    anatomy.floor.y = box->low.y;
    move_points(anatomy.trunk, PT_TRUNK_POINTS, scale, anatomy.floor);
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        move_points(anatomy.arms[side], PT_LIMB_POINTS, scale, anatomy.floor);
        move_points(anatomy.legs[side], PT_LIMB_POINTS, scale, anatomy.floor);
    }
    return anatomy;
}

typedef struct skeleton_builder {
    pt_rig_edit *edit;
    const pt_armature *mannequin;
    pt_vec3 offset;
    pt_quat to_armature; /* from model space */
    pt_error *error;
    pt_status status; /* the first failure, after which no bone is added */
} skeleton_builder;

/* Renames a node that has a new bone's name. A group of an OBJ file is often called "Head". */
static pt_status free_name(const skeleton_builder *build, const char *name)
{
    const int owner = pt_rig_edit_find(build->edit, name);
    if (owner == PT_NO_BONE) {
        return PT_OK;
    }
    pt_buffer other = {0};
    pt_buffer_append_text(&other, name);
    while (!other.failed && pt_rig_edit_find(build->edit, pt_buffer_text(&other)) != PT_NO_BONE) {
        pt_buffer_append_text(&other, ".mesh");
    }
    const pt_status status =
        other.failed ? pt_fail_memory(build->error)
                     : pt_rig_edit_rename(build->edit, owner, pt_buffer_text(&other), build->error);
    pt_buffer_release(&other);
    return status;
}

/* The angle about a unit axis that takes one direction nearest to another. */
static float angle_about(pt_vec3 axis, pt_vec3 from, pt_vec3 to)
{
    const pt_vec3 flat = pt_vec3_reject(from, axis);
    return (float)pt_atan2((double)pt_vec3_dot(pt_vec3_cross(flat, to), axis), (double)pt_vec3_dot(flat, to));
}

/* The bone gets the mannequin's axes, rotated by `rotation` and then by the shortest swing to its own
 * direction. */
static int add_bone(skeleton_builder *build, int original, int parent, const pt_vec3 ends[2],
                    pt_quat rotation)
{
    const char *name = build->mannequin->bones[original].name;
    const pt_vec3 head = pt_quat_rotate(build->to_armature, pt_vec3_add(ends[0], build->offset));
    const pt_vec3 tail = pt_quat_rotate(build->to_armature, pt_vec3_add(ends[1], build->offset));
    int added = PT_NO_BONE;
    if (build->status == PT_OK) {
        build->status = free_name(build, name);
    }
    if (build->status == PT_OK) {
        build->status = pt_rig_edit_add(build->edit, name, parent, head, tail, &added, build->error);
    }
    if (build->status != PT_OK) {
        return PT_NO_BONE;
    }
    const pt_affine rest = pt_armature_rest_of(build->mannequin, original);
    const pt_quat first = pt_quat_mul(build->to_armature, rotation);
    const pt_vec3 along = pt_vec3_normalize(pt_vec3_sub(tail, head));
    const pt_quat swing = pt_quat_from_to(pt_quat_rotate(first, rest.y), along);
    const pt_vec3 wanted = pt_quat_rotate(pt_quat_mul(swing, first), rest.z);
    pt_rig_edit_twist(build->edit, added, angle_about(along, build->edit->bones[added].matrix.z, wanted));
    return added;
}

/* Returns the chain's first bone; the others follow it in the edit. The last bone is rotated by
 * `last_rotation`. */
static int add_chain(skeleton_builder *build, const char *side, const chain *bones, int parent,
                     const pt_vec3 *points, pt_quat rotation, pt_quat last_rotation)
{
    const int first = pt_count(build->edit->bones);
    for (int i = 0; i < bones->count; i++) {
        const int original = mannequin_bone(build->mannequin, side, bones->names[i]);
        parent =
            add_bone(build, original, parent, points + i, i + 1 < bones->count ? rotation : last_rotation);
        if (build->status == PT_OK) {
            build->edit->bones[parent].bone.connected = i > 0;
        }
    }
    return first;
}

/* The rotation from the mannequin's hand, which has its palm down and its index finger in front, to the
 * anatomy's hand. */
static pt_quat hand_rotation(const pt_body_landmarks *anatomy, pt_side side, pt_vec3 knuckles)
{
    const pt_vec3 along = pt_vec3_normalize(pt_vec3_sub(knuckles, anatomy->arms[side][PT_LANDMARK_WRIST]));
    const pt_vec3 across =
        pt_vec3_sub(anatomy->fingers[side][PT_INDEX][0], anatomy->fingers[side][PT_LITTLE][0]);
    const pt_quat swing = pt_quat_from_to((pt_vec3){pt_side_sign(side), 0, 0}, along);
    const float twist = angle_about(along, pt_quat_rotate(swing, pt_vec3_axis(2)), across);
    return pt_quat_mul(pt_quat_from_axis_angle(along, (double)twist), swing);
}

static void add_arm(skeleton_builder *build, const pt_body_landmarks *anatomy, pt_side side, int chest)
{
    pt_vec3 points[PT_LIMB_POINTS];
    for (int i = 0; i < PT_LIMB_POINTS; i++) {
        points[i] = anatomy->arms[side][i];
    }
    pt_quat rotation = PT_QUAT_IDENTITY;
    if (anatomy->has_fingers) {
        points[PT_LANDMARK_FINGERTIPS] =
            pt_vec3_lerp(anatomy->fingers[side][PT_MIDDLE][0], anatomy->fingers[side][PT_RING][0], 0.4F);
        rotation = hand_rotation(anatomy, side, points[PT_LANDMARK_FINGERTIPS]);
    }
    const int hand =
        add_chain(build, SIDES[side], &ARM, chest, points, PT_QUAT_IDENTITY, rotation) + PT_LANDMARK_WRIST;
    for (int finger = 0; anatomy->has_fingers && finger < PT_FINGER_COUNT; finger++) {
        add_chain(build, SIDES[side], &FINGERS[finger], hand, anatomy->fingers[side][finger], rotation,
                  rotation);
    }
}

pt_status pt_fit_bones(pt_rig_edit *edit, const pt_armature *mannequin, const pt_body_landmarks *anatomy,
                       pt_vec3 offset, pt_error *error)
{
    const pt_quat none = PT_QUAT_IDENTITY;
    skeleton_builder build = {
        edit, mannequin, offset, pt_quat_inverse(pt_armature_upright(edit->before).rotation), error, PT_OK};
    const float height = anatomy->trunk[PT_LANDMARK_CROWN].y - anatomy->floor.y;
    const pt_vec3 stand[2] = {anatomy->floor, pt_vec3_mul_add(anatomy->floor, pt_vec3_axis(1), height / 16)};
    const int root = add_bone(&build, mannequin_bone(mannequin, "", "Root"), PT_NO_BONE, stand, none);
    const int hips = add_chain(&build, "", &TRUNK, root, anatomy->trunk, none, none);
    for (pt_side side = PT_LEFT; side < PT_SIDES; side++) {
        add_arm(&build, anatomy, side, hips + PT_LANDMARK_UPPER_CHEST);
        add_chain(&build, SIDES[side], &LEG, hips, anatomy->legs[side], none, none);
    }
    if (build.status != PT_OK) {
        return build.status;
    }
    edit->bones[root].bone.use = PT_USE_CONTROL;
    return PT_OK;
}
