#include "editor/joint_search.h"

#include <stdint.h>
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
    case PT_RELATION_HANDLE:
        return pt_joint_is_handle(armature, joint);
    case PT_RELATION_PARENT:
        return bones[from].parent_joint == joint;
    case PT_RELATION_CHILD:
        return bones[joint].parent_joint == from;
    default:
        return bones[joint].parent_joint == bones[from].parent_joint;
    }
}

int pt_joint_next_related(const pt_armature *armature, int from, int direction, pt_joint_relation relation)
{
    const int count = pt_count(armature->bones);
    for (int step = 1; step < count; step++) {
        const int joint = (from + count + direction * step) % count;
        if (armature->bones[joint].is_joint && is_related(armature, joint, from, relation)) {
            return joint;
        }
    }
    return PT_NO_BONE;
}
