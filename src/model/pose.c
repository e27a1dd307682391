#include "model/pose.h"

#include <string.h>

const pt_block_type pt_pose_type =
    PT_BLOCK_TYPE(pt_channel, offsetof(pt_channel, constraints), offsetof(pt_channel, holds));
const pt_block_type pt_holds_type = {.element_size = sizeof(pt_hold)};

pt_channel *pt_pose_create(const pt_armature *armature)
{
    pt_channel *pose = pt_block_create(&pt_pose_type, pt_count(armature->bones));
    pt_pose_drop_edits(pose);
    return pose;
}

int pt_pose_pin_count(const pt_channel *pose)
{
    int count = 0;
    for (int bone = 0; bone < pt_count(pose); bone++) {
        count += pose[bone].pin.has_position;
    }
    return count;
}

int pt_pose_constraint_count(const pt_channel *pose)
{
    int count = 0;
    for (int bone = 0; bone < pt_count(pose); bone++) {
        count += pt_count(pose[bone].constraints);
    }
    return count;
}

bool pt_pose_has_human_limits(const pt_channel *pose)
{
    for (int bone = 0; bone < pt_count(pose); bone++) {
        if (pose[bone].limits.is_human) {
            return true;
        }
    }
    return false;
}

bool pt_pose_has_edits(const pt_channel *pose)
{
    for (int bone = 0; bone < pt_count(pose); bone++) {
        for (int property = 0; property < PT_PROPERTY_COUNT; property++) {
            if (pose[bone].edited[property]) {
                return true;
            }
        }
    }
    return false;
}

void pt_channel_drop_edits(pt_channel *channel)
{
    memset(channel->edited, 0, sizeof channel->edited);
    channel->change = PT_TRANSFORM_IDENTITY;
}

void pt_pose_drop_edits(pt_channel *pose)
{
    for (int bone = 0; bone < pt_count(pose); bone++) {
        pt_channel_drop_edits(&pose[bone]);
    }
}

static float changed_scale(float rest, float change)
{
    return rest != 0 ? rest * change : change - 1;
}

void pt_pose_apply(const pt_channel *pose, pt_skeleton *skeleton)
{
    for (int bone = 0; bone < pt_count(pose); bone++) {
        const pt_channel *channel = &pose[bone];
        const pt_transform *rest = &skeleton->armature->bones[bone].rest;
        pt_transform *local = &skeleton->locals[bone];
        if (channel->edited[PT_TRANSLATION]) {
            local->translation = pt_vec3_add(rest->translation, channel->change.translation);
        }
        if (channel->edited[PT_ROTATION]) {
            local->rotation = pt_quat_mul(rest->rotation, channel->change.rotation);
        }
        if (channel->edited[PT_SCALE]) {
            local->scale.x = changed_scale(rest->scale.x, channel->change.scale.x);
            local->scale.y = changed_scale(rest->scale.y, channel->change.scale.y);
            local->scale.z = changed_scale(rest->scale.z, channel->change.scale.z);
        }
        if (channel->frozen) {
            local->rotation = channel->frozen_rotation;
        }
    }
}

static float scale_change(float scale, float rest)
{
    return rest != 0 ? scale / rest : scale + 1;
}

void pt_pose_take(pt_channel *pose, const pt_skeleton *skeleton, int bone, pt_property property)
{
    const pt_transform *rest = &skeleton->armature->bones[bone].rest;
    const pt_transform *local = &skeleton->locals[bone];
    pt_transform *change = &pose[bone].change;
    if (property == PT_TRANSLATION) {
        change->translation = pt_vec3_sub(local->translation, rest->translation);
    } else if (property == PT_ROTATION) {
        change->rotation = pt_quat_normalize(pt_quat_mul(pt_quat_inverse(rest->rotation), local->rotation));
    } else {
        change->scale.x = scale_change(local->scale.x, rest->scale.x);
        change->scale.y = scale_change(local->scale.y, rest->scale.y);
        change->scale.z = scale_change(local->scale.z, rest->scale.z);
    }
    pose[bone].edited[property] = true;
}

bool pt_property_equal(const pt_transform *a, const pt_transform *b, pt_property property)
{
    if (property == PT_ROTATION) {
        return memcmp(&a->rotation, &b->rotation, sizeof a->rotation) == 0;
    }
    return property == PT_SCALE ? pt_vec3_equal(a->scale, b->scale)
                                : pt_vec3_equal(a->translation, b->translation);
}
