#include "editor/joint_search.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "rig/limb.h"

int pt_joint_with_name(const pt_armature *armature, const char *name)
{
    const int bone = pt_armature_find(armature, name);
    return bone != PT_NO_BONE && armature->bones[bone].is_joint ? bone : PT_NO_BONE;
}

typedef struct name_match {
    int joint;
    pt_text_match quality;
    size_t name_length;
} name_match;

static void keep_better_match(name_match *best, const char *letters, int joint, const char *name)
{
    const name_match match = {joint, pt_text_match_of(letters, name), strlen(name)};
    if (match.quality > best->quality ||
        (match.quality == best->quality && match.name_length < best->name_length)) {
        *best = match;
    }
}

int pt_joint_best_match(const pt_armature *armature, const char *letters)
{
    const pt_bone *bones = armature->bones;
    name_match best = {PT_NO_BONE, PT_MATCH_SUBSEQUENCE, SIZE_MAX};
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].is_joint) {
            keep_better_match(&best, letters, bone, bones[bone].name);
        }
    }
    for (int bone = 0; bone < pt_count(bones); bone++) {
        if (bones[bone].role != PT_ROLE_NONE) {
            keep_better_match(&best, letters, bone, pt_role_name(bones[bone].role).text);
        }
    }
    return best.joint;
}

static bool is_related(const pt_armature *armature, int joint, int from, pt_joint_relation relation)
{
    const pt_bone *bones = armature->bones;
    switch (relation) {
    case PT_RELATION_MAIN_JOINT:
        return !pt_joint_is_detail(armature, joint) || pt_joint_is_detail(armature, from);
    case PT_RELATION_PARENT:
        return bones[from].parent_joint == joint;
    case PT_RELATION_CHILD:
        return bones[joint].parent_joint == from;
    default:
        return bones[joint].parent_joint == bones[from].parent_joint;
    }
}

/* The order in which a pose is usually blocked out. */
typedef enum handle_group { BODY, FEET, HANDS, HEAD, OTHER_HANDLES, HANDLE_GROUPS } handle_group;

static handle_group group_of_handle(const pt_armature *armature, int joint)
{
    const pt_bone *bone = &armature->bones[joint];
    const pt_role role = pt_role_on(bone->role, PT_LEFT);
    if (role == PT_ROLE_HIPS || joint == armature->root ||
        (bone->limb_part == PT_LIMB_FLOATING && bone->is_fork)) {
        return BODY;
    }
    if (role == PT_ROLE_FOOT || (role == PT_ROLE_NONE && bone->limb_part == PT_LIMB_FOOT)) {
        return FEET;
    }
    if (role == PT_ROLE_HAND || (role == PT_ROLE_NONE && bone->limb_part == PT_LIMB_HAND)) {
        return HANDS;
    }
    return bone->limb_part == PT_LIMB_HEAD ? HEAD : OTHER_HANDLES;
}

/* Sorts handles by group, then a humanoid's right side first, then by the armature's order. */
static int64_t handle_order(const pt_armature *armature, int joint)
{
    const bool is_left = pt_role_side(armature->bones[joint].role) == PT_LEFT;
    const int64_t rank = PT_SIDES * (int)group_of_handle(armature, joint) + is_left;
    return rank * pt_count(armature->bones) + joint;
}

static bool is_handle(const pt_armature *armature, int bone)
{
    return armature->bones[bone].is_joint && pt_joint_is_handle(armature, bone);
}

/* The nearest handle below the joint, else the nearest above it, else any. */
static int nearest_handle(const pt_armature *armature, int from)
{
    const int count = pt_count(armature->bones);
    int nearest = PT_NO_BONE;
    int nearest_cost = INT_MAX;
    for (int joint = 0; joint < count; joint++) {
        if (!is_handle(armature, joint)) {
            continue;
        }
        const int levels = abs(pt_chain_longest(armature, joint) - pt_chain_longest(armature, from));
        int cost = 2 * count;
        if (pt_armature_is_above(armature, from, joint)) {
            cost = levels;
        } else if (pt_armature_is_above(armature, joint, from)) {
            cost = count + levels;
        }
        if (cost < nearest_cost) {
            nearest = joint;
            nearest_cost = cost;
        }
    }
    return nearest;
}

static int next_handle(const pt_armature *armature, int from, int direction)
{
    if (!is_handle(armature, from)) {
        return nearest_handle(armature, from);
    }
    const int count = pt_count(armature->bones);
    const int64_t cycle = (int64_t)PT_SIDES * HANDLE_GROUPS * count;
    int next = PT_NO_BONE;
    int64_t next_gap = cycle;
    for (int joint = 0; joint < count; joint++) {
        const int64_t ahead = direction * (handle_order(armature, joint) - handle_order(armature, from));
        const int64_t gap = (ahead + cycle) % cycle;
        if (joint != from && gap < next_gap && is_handle(armature, joint)) {
            next = joint;
            next_gap = gap;
        }
    }
    return next;
}

int pt_joint_next_related(const pt_armature *armature, int from, int direction, pt_joint_relation relation)
{
    if (relation == PT_RELATION_HANDLE) {
        return next_handle(armature, from, direction);
    }
    const int count = pt_count(armature->bones);
    for (int step = 1; step < count; step++) {
        const int joint = (from + count + direction * step) % count;
        if (armature->bones[joint].is_joint && is_related(armature, joint, from, relation)) {
            return joint;
        }
    }
    return PT_NO_BONE;
}
