/* A table of an armature's joints with their parsed names, rest positions and children, for the searches that
 * recognise a body. */
#ifndef PT_HUMANOID_BONE_MAPPER_H
#define PT_HUMANOID_BONE_MAPPER_H

#include "base/arena.h"
#include "humanoid/bone_map.h"
#include "humanoid/bone_names.h"

typedef struct pt_bone_mapper_joint {
    pt_bone_name_info name_info;
    pt_vec3 head;                  /* at rest, in model space */
    int first_child, next_sibling; /* joints, or PT_NO_BONE */
    int child_count;
    int main_child;    /* the child through which a limb would continue, or PT_NO_BONE */
    float limb_weight; /* the weighted length from the joint's parent down through its main children */
} pt_bone_mapper_joint;

typedef struct pt_bone_mapper {
    const pt_armature *armature;
    pt_bone_mapper_joint *joints; /* by bone */
    pt_bone_map *map;
    pt_vec3 left, up, forward; /* the body's axes, set once the limbs are known */
} pt_bone_mapper;

/* Reads the joints' names and positions, and leaves the map and the axes unset. False if memory runs out. */
bool pt_bone_mapper_init(pt_bone_mapper *mapper, const pt_armature *armature, pt_arena *scratch);

static inline int pt_bone_mapper_parent(const pt_bone_mapper *mapper, int joint)
{
    return mapper->armature->bones[joint].parent_joint;
}

static inline pt_body_part pt_bone_mapper_part(const pt_bone_mapper *mapper, int joint)
{
    return mapper->joints[joint].name_info.part;
}

/* From the head of joint `from` to the head of joint `to`. */
static inline pt_vec3 pt_bone_mapper_offset(const pt_bone_mapper *mapper, int from, int to)
{
    return pt_vec3_sub(mapper->joints[to].head, mapper->joints[from].head);
}

static inline float pt_bone_mapper_distance(const pt_bone_mapper *mapper, int from, int to)
{
    return pt_vec3_length(pt_bone_mapper_offset(mapper, from, to));
}

/* Whether the joint is a control, a socket, or the marker of a bone's end. */
bool pt_bone_mapper_is_extra(const pt_bone_mapper *mapper, int joint);

/* The lowest joint at or above both joints; PT_NO_BONE if there is none. */
int pt_bone_mapper_common_ancestor(const pt_bone_mapper *mapper, int a, int b);

#endif
