#include "humanoid/bone_mapper.h"

#include <string.h>

#include "rig/skeleton.h"

bool pt_bone_mapper_is_extra(const pt_bone_mapper *mapper, int joint)
{
    const pt_body_part part = pt_bone_mapper_part(mapper, joint);
    return part >= PT_BODY_OTHER || part == PT_BODY_END ||
           mapper->armature->bones[joint].use == PT_USE_CONTROL;
}

int pt_bone_mapper_common_ancestor(const pt_bone_mapper *mapper, int a, int b)
{
    while (a != b && a != PT_NO_BONE && b != PT_NO_BONE) {
        if (a > b) {
            a = pt_bone_mapper_parent(mapper, a);
        } else {
            b = pt_bone_mapper_parent(mapper, b);
        }
    }
    return a == b ? a : PT_NO_BONE;
}

/* The weight of a bone's length, when choosing the child through which a limb continues. */
static float weight_of(const pt_bone_mapper *mapper, int joint)
{
    const pt_body_part part = pt_bone_mapper_part(mapper, joint);
    if (part >= PT_BODY_OTHER || mapper->armature->bones[joint].use == PT_USE_CONTROL) {
        return 0.1F;
    }
    const float named = part >= PT_BODY_COLLAR && part <= PT_BODY_TOES ? 3.0F : 1.0F;
    return mapper->armature->bones[joint].deforms ? named : 0.3F * named;
}

static void link_joints(const pt_bone_mapper *mapper)
{
    pt_bone_mapper_joint *joints = mapper->joints;
    for (int joint = pt_count(mapper->armature->bones) - 1; joint >= 0; joint--) {
        const int parent = pt_bone_mapper_parent(mapper, joint);
        if (!mapper->armature->bones[joint].is_joint || parent == PT_NO_BONE) {
            continue;
        }
        pt_bone_mapper_joint *own = &joints[joint];
        own->limb_weight = weight_of(mapper, joint) * pt_bone_mapper_distance(mapper, parent, joint) +
                           (own->main_child == PT_NO_BONE ? 0 : joints[own->main_child].limb_weight);
        own->next_sibling = joints[parent].first_child;
        joints[parent].first_child = joint;
        joints[parent].child_count++;
        if (joints[parent].main_child == PT_NO_BONE ||
            own->limb_weight >= joints[joints[parent].main_child].limb_weight) {
            joints[parent].main_child = joint;
        }
    }
}

/* Whether three joints in four have names that begin with this prefix. */
static bool is_common_prefix(const pt_armature *armature, const char *start, size_t length)
{
    int matching = 0;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        matching += armature->bones[bone].is_joint && strncmp(armature->bones[bone].name, start, length) == 0;
    }
    return 4 * matching >= 3 * pt_armature_joint_count(armature);
}

/* The length of the words that most joints' names begin with, such as "Target_" in "Target_Hips". */
static size_t prefix_length(const pt_armature *armature, const char *name)
{
    size_t length = 0;
    size_t next = strcspn(name, "_-. ");
    while (name[next] && is_common_prefix(armature, name, next + 1)) {
        length = next + 1;
        next = length + strcspn(name + length, "_-. ");
    }
    return length;
}

/* NULL if there are no joints. */
static const char *middle_joint_name(const pt_armature *armature)
{
    int to_pass = pt_armature_joint_count(armature) / 2;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        if (armature->bones[bone].is_joint && to_pass-- == 0) {
            return armature->bones[bone].name;
        }
    }
    return NULL;
}

/* The common prefix is taken from the middle joint, which is seldom a root or a marker. A control that has
 * weights counts as an ordinary part of the body. */
static void read_names(const pt_bone_mapper *mapper)
{
    const pt_bone *bones = mapper->armature->bones;
    const char *sample = middle_joint_name(mapper->armature);
    if (!sample) {
        return;
    }
    const size_t prefix = prefix_length(mapper->armature, sample);
    for (int bone = 0; bone < pt_count(bones); bone++) {
        const char *name = bones[bone].name;
        if (bones[bone].is_joint) {
            pt_bone_name_info *name_info = &mapper->joints[bone].name_info;
            *name_info = pt_bone_name_parse(name + (strncmp(name, sample, prefix) == 0 ? prefix : 0));
            name_info->part =
                name_info->is_control && !bones[bone].was_weighted ? PT_BODY_OTHER : name_info->part;
        }
    }
}

bool pt_bone_mapper_init(pt_bone_mapper *mapper, const pt_armature *armature, pt_arena *scratch)
{
    *mapper = (pt_bone_mapper){.armature = armature};
    const pt_bone *bones = mapper->armature->bones;
    const pt_transform upright = pt_armature_upright(mapper->armature);
    pt_skeleton rest;
    mapper->joints = pt_arena_allocate(scratch, pt_count(bones), sizeof *mapper->joints);
    if (!mapper->joints || !pt_skeleton_init(&rest, mapper->armature, &upright, scratch)) {
        return false;
    }
    pt_skeleton_take_bind_pose(&rest);
    for (int bone = 0; bone < pt_count(bones); bone++) {
        mapper->joints[bone] = (pt_bone_mapper_joint){
            .head = rest.world[bone].origin,
            .first_child = PT_NO_BONE,
            .next_sibling = PT_NO_BONE,
            .main_child = PT_NO_BONE,
        };
    }
    read_names(mapper);
    link_joints(mapper);
    return true;
}
