#include "humanoid/pose_curves.h"

#include <stdlib.h>
#include <string.h>

#include "anim/curve_edit.h"

/* Radians: the rounding error of a constant rotation. */
static const float STILL = 1e-5F;

/* A curve that is being filled. */
typedef struct pose_track {
    int joint;
    pt_property property;
    float *values; /* a block */
} pose_track;

typedef struct pose_tracks {
    pose_track list[PT_ROLE_COUNT];
    int count;
} pose_tracks;

static pt_quat rotation_at(const float *values, int key)
{
    const float *at = values + 4 * key;
    return (pt_quat){at[0], at[1], at[2], at[3]};
}

static bool add_track(pose_tracks *result, int joint, pt_property property, int keys)
{
    if (joint == PT_NO_BONE) {
        return true;
    }
    pose_track *own = &result->list[result->count++];
    *own = (pose_track){joint, property, NULL};
    own->values = pt_block_create(&pt_floats_type, pt_property_width(own->property) * keys);
    return own->values != NULL;
}

/* Keeps neighbouring quaternions in one hemisphere, for readers that interpolate without checking the
 * sign. */
static void store_key(const pose_track *own, pt_transform local, int key)
{
    if (own->property == PT_ROTATION && key > 0 &&
        pt_quat_dot(local.rotation, rotation_at(own->values, key - 1)) < 0) {
        local.rotation = pt_quat_negate(local.rotation);
    }
    float value[4];
    pt_property_read(&local, own->property, value);
    memcpy(own->values + pt_property_width(own->property) * key, value,
           (size_t)pt_property_width(own->property) * sizeof *value);
}

static bool fill(pt_humanoid *humanoid, const pt_humanoid_pose *poses, int count, pose_tracks *result)
{
    const pt_bone *bones = humanoid->skeleton.armature->bones;
    pt_transform *locals = calloc((size_t)pt_count(bones) + 1, sizeof *locals);
    bool good = locals && add_track(result, humanoid->moving_root, PT_TRANSLATION, count) &&
                add_track(result, humanoid->bones[PT_ROLE_HIPS].joint, PT_TRANSLATION, count);
    for (pt_role role = PT_ROLE_HIPS; good && role < PT_ROLE_COUNT; role++) {
        good = add_track(result, humanoid->bones[role].joint, PT_ROTATION, count);
    }
    for (int bone = 0; good && bone < pt_count(bones); bone++) {
        locals[bone] = bones[bone].rest;
    }
    for (int key = 0; good && key < count; key++) {
        pt_humanoid_write_pose(humanoid, &poses[key], locals);
        for (int i = 0; i < result->count; i++) {
            store_key(&result->list[i], locals[result->list[i].joint], key);
        }
    }
    free(locals);
    return good;
}

static bool stays_at(const pose_track *own, pt_quat rotation)
{
    bool stays = own->property == PT_ROTATION;
    for (int key = 0; stays && key < pt_count(own->values) / 4; key++) {
        stays = pt_quat_angle_between(rotation_at(own->values, key), rotation) < STILL;
    }
    return stays;
}

/* A finger, eye or jaw that does not move gets one key, or no curve if it is at rest. */
static bool add_curve(const pt_bone *bone, const pose_track *own, const float *times, pt_curve *curves,
                      int *count)
{
    const pt_curve curve = {pt_bone_path(bone->name, own->property), PT_LINEAR,
                            pt_property_width(own->property), times, .values = own->values};
    if (!pt_role_is_detail(bone->role) || !stays_at(own, rotation_at(own->values, 0))) {
        curves[(*count)++] = pt_curve_retain(&curve);
    } else if (!stays_at(own, bone->rest.rotation)) {
        curves[*count] = pt_curve_create(curve.path, curve.width);
        return pt_curve_set_key(&curves[(*count)++], 0, own->values);
    }
    return true;
}

const pt_curve *pt_humanoid_poses_to_curves(pt_humanoid *humanoid, const pt_humanoid_pose *poses,
                                            const float *times)
{
    pose_tracks result = {.count = 0};
    pt_curve *curves = fill(humanoid, poses, pt_count(times), &result)
                           ? pt_block_create(&pt_curves_type, result.count)
                           : NULL;
    int count = 0;
    bool good = curves != NULL;
    for (int i = 0; i < result.count; i++) {
        const pose_track *own = &result.list[i];
        good = good && add_curve(&humanoid->skeleton.armature->bones[own->joint], own, times, curves, &count);
        pt_block_release(own->values);
    }
    if (!good) {
        pt_block_release(curves);
        return NULL;
    }
    return pt_block_resize(curves, &pt_curves_type, count);
}
