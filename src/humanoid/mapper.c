#include "humanoid/mapper.h"

#include "rig/skeleton.h"

bool pt_mapper_is_extra(const pt_mapper *mapper, int joint)
{
    const pt_term term = pt_mapper_term(mapper, joint);
    return term == PT_TERM_OTHER || term == PT_TERM_END ||
           mapper->armature->bones[joint].use == PT_USE_CONTROL;
}

int pt_mapper_meeting(const pt_mapper *mapper, int a, int b)
{
    while (a != b && a != PT_NO_BONE && b != PT_NO_BONE) {
        if (a > b) {
            a = pt_mapper_parent(mapper, a);
        } else {
            b = pt_mapper_parent(mapper, b);
        }
    }
    return a == b ? a : PT_NO_BONE;
}

/* What a bone's length counts for, when choosing the branch that a limb goes on through. */
static float weight_of(const pt_mapper *mapper, int joint)
{
    const pt_term term = pt_mapper_term(mapper, joint);
    if (term == PT_TERM_OTHER || mapper->armature->bones[joint].use == PT_USE_CONTROL) {
        return 0.1F;
    }
    const float named = term >= PT_TERM_COLLAR && term <= PT_TERM_TOES ? 3.0F : 1.0F;
    return mapper->armature->bones[joint].deforms ? named : 0.3F * named;
}

static void link_joints(const pt_mapper *mapper)
{
    pt_mapper_joint *joints = mapper->joints;
    for (int joint = pt_count(mapper->armature->bones) - 1; joint >= 0; joint--) {
        const int parent = pt_mapper_parent(mapper, joint);
        if (!mapper->armature->bones[joint].is_joint || parent == PT_NO_BONE) {
            continue;
        }
        pt_mapper_joint *own = &joints[joint];
        own->pull = weight_of(mapper, joint) * pt_mapper_distance(mapper, parent, joint) +
                    (own->heir == PT_NO_BONE ? 0 : joints[own->heir].pull);
        own->next_sibling = joints[parent].first_child;
        joints[parent].first_child = joint;
        joints[parent].child_count++;
        if (joints[parent].heir == PT_NO_BONE || own->pull >= joints[joints[parent].heir].pull) {
            joints[parent].heir = joint;
        }
    }
}

static bool begin(pt_mapper *mapper, pt_arena *scratch)
{
    const pt_bone *bones = mapper->armature->bones;
    const pt_transform upright = pt_armature_upright(mapper->armature);
    pt_skeleton rest;
    mapper->joints = pt_arena_take(scratch, pt_count(bones), sizeof *mapper->joints);
    if (!mapper->joints || !pt_skeleton_init(&rest, mapper->armature, &upright, scratch)) {
        return false;
    }
    pt_skeleton_update(&rest);
    for (int bone = 0; bone < pt_count(bones); bone++) {
        mapper->joints[bone] = (pt_mapper_joint){
            .meaning = bones[bone].is_joint ? pt_name_meaning(bones[bone].name) : (pt_meaning){0},
            .head = rest.world[bone].origin,
            .first_child = PT_NO_BONE,
            .next_sibling = PT_NO_BONE,
            .heir = PT_NO_BONE,
        };
    }
    link_joints(mapper);
    return true;
}

/* A part of a map is worth keeping only if names bear it out. */
static bool is_credible(const pt_mapper *mapper)
{
    pt_error ignored;
    return pt_map_is_humanoid(mapper->map, mapper->armature) ||
           (pt_mapper_term(mapper, mapper->map->joints[PT_ROLE_LOWER_LEG]) != PT_TERM_NONE &&
            pt_map_check_order(mapper->map, mapper->armature, &ignored) == PT_OK);
}

bool pt_map_find(pt_map *map, const pt_armature *armature, pt_arena *scratch)
{
    pt_mapper mapper = {.armature = armature, .map = map};
    *map = pt_map_empty();
    if (!begin(&mapper, scratch)) {
        return false;
    }
    const int arm_fork = pt_mapper_body(&mapper);
    if (arm_fork != PT_NO_BONE) {
        pt_mapper_trunk(&mapper, arm_fork);
        pt_mapper_hand(&mapper, PT_LEFT);
        pt_mapper_hand(&mapper, PT_RIGHT);
    }
    if (arm_fork == PT_NO_BONE || !is_credible(&mapper)) {
        *map = pt_map_empty();
    }
    return true;
}
