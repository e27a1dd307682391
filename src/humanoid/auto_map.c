#include "humanoid/auto_map.h"

#include <string.h>

#include "rig/skeleton.h"

bool pt_bone_mapper_is_extra(const pt_bone_mapper *mapper, int joint)
{
    const pt_body_part term = pt_bone_mapper_part(mapper, joint);
    return term >= PT_BODY_OTHER || term == PT_BODY_END ||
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

/* What a bone's length counts for, when choosing the branch that a limb goes on through. */
static float weight_of(const pt_bone_mapper *mapper, int joint)
{
    const pt_body_part term = pt_bone_mapper_part(mapper, joint);
    if (term >= PT_BODY_OTHER || mapper->armature->bones[joint].use == PT_USE_CONTROL) {
        return 0.1F;
    }
    const float named = term >= PT_BODY_COLLAR && term <= PT_BODY_TOES ? 3.0F : 1.0F;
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
        own->pull = weight_of(mapper, joint) * pt_bone_mapper_distance(mapper, parent, joint) +
                    (own->heir == PT_NO_BONE ? 0 : joints[own->heir].pull);
        own->next_sibling = joints[parent].first_child;
        joints[parent].first_child = joint;
        joints[parent].child_count++;
        if (joints[parent].heir == PT_NO_BONE || own->pull >= joints[joints[parent].heir].pull) {
            joints[parent].heir = joint;
        }
    }
}

/* Whether three joints in four have names that start with this. */
static bool is_shared(const pt_armature *armature, const char *start, size_t length)
{
    int sharing = 0;
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        sharing += armature->bones[bone].is_joint && strncmp(armature->bones[bone].name, start, length) == 0;
    }
    return 4 * sharing >= 3 * pt_armature_joint_count(armature);
}

/* The words that most joints' names start with, as "Target_" in "Target_Hips", say nothing of any. */
static size_t prefix_length(const pt_armature *armature, const char *name)
{
    size_t length = 0;
    size_t next = strcspn(name, "_-. ");
    while (name[next] && is_shared(armature, name, next + 1)) {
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

/* The prefix is taken from the middle joint, which is seldom a root or a marker. A control that moves
 * vertices itself is a part of the body like any other. */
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
            pt_bone_name_info *meaning = &mapper->joints[bone].meaning;
            *meaning = pt_bone_name_parse(name + (strncmp(name, sample, prefix) == 0 ? prefix : 0));
            meaning->term = meaning->is_control && !bones[bone].was_weighted ? PT_BODY_OTHER : meaning->term;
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
            .heir = PT_NO_BONE,
        };
    }
    read_names(mapper);
    link_joints(mapper);
    return true;
}

/* A part of a map is worth keeping only if names bear it out. */
static bool is_credible(const pt_bone_mapper *mapper)
{
    pt_error ignored;
    return pt_bone_map_is_humanoid(mapper->map, mapper->armature) ||
           (pt_bone_mapper_part(mapper, mapper->map->joints[PT_ROLE_LOWER_LEG]) != PT_BODY_NONE &&
            pt_bone_map_check_order(mapper->map, mapper->armature, &ignored) == PT_OK);
}

bool pt_bone_map_find(pt_bone_map *map, const pt_armature *armature, pt_arena *scratch)
{
    pt_bone_mapper mapper;
    *map = pt_bone_map_empty();
    if (!pt_bone_mapper_init(&mapper, armature, scratch)) {
        return false;
    }
    mapper.map = map;
    const int arm_fork = pt_auto_map_body(&mapper);
    if (arm_fork != PT_NO_BONE) {
        pt_auto_map_trunk(&mapper, arm_fork);
        pt_auto_map_fingers(&mapper, PT_LEFT);
        pt_auto_map_fingers(&mapper, PT_RIGHT);
    }
    if (arm_fork == PT_NO_BONE || !is_credible(&mapper)) {
        *map = pt_bone_map_empty();
    }
    return true;
}
