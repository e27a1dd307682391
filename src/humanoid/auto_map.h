/* The parts of pt_bone_map_find. Shape proposes, and names weigh the proposals. */
#ifndef PT_HUMANOID_AUTO_MAP_H
#define PT_HUMANOID_AUTO_MAP_H

#include "humanoid/bone_map.h"
#include "humanoid/bone_names.h"

typedef struct pt_bone_mapper_joint {
    pt_bone_name_info meaning;
    pt_vec3 head;                  /* at rest, in model space */
    int first_child, next_sibling; /* joints, or PT_NO_BONE */
    int child_count;
    int heir;   /* the child that a limb would go on through, or PT_NO_BONE */
    float pull; /* how much limb there is from its parent down through its heirs */
} pt_bone_mapper_joint;

typedef struct pt_bone_mapper {
    const pt_armature *armature;
    pt_bone_mapper_joint *joints; /* by bone */
    pt_bone_map *map;
    pt_vec3 left, up, forward; /* the body's, once its limbs are known */
} pt_bone_mapper;

/* Reads the joints' names and places, and leaves the map and the axes unset. False if memory runs out. */
bool pt_bone_mapper_init(pt_bone_mapper *mapper, const pt_armature *armature, pt_arena *scratch);

static inline int pt_bone_mapper_parent(const pt_bone_mapper *mapper, int joint)
{
    return mapper->armature->bones[joint].parent_joint;
}

static inline pt_body_part pt_bone_mapper_part(const pt_bone_mapper *mapper, int joint)
{
    return mapper->joints[joint].meaning.term;
}

/* From the first's head to the second's. */
static inline pt_vec3 pt_bone_mapper_offset(const pt_bone_mapper *mapper, int from, int to)
{
    return pt_vec3_sub(mapper->joints[to].head, mapper->joints[from].head);
}

static inline float pt_bone_mapper_distance(const pt_bone_mapper *mapper, int from, int to)
{
    return pt_vec3_length(pt_bone_mapper_offset(mapper, from, to));
}

/* A control, a socket, or the marker of a bone's end. */
bool pt_bone_mapper_is_extra(const pt_bone_mapper *mapper, int joint);

/* The lowest joint at or above both; PT_NO_BONE if there is none. */
int pt_bone_mapper_common_ancestor(const pt_bone_mapper *mapper, int a, int b);

/* mapper_limbs.c */

typedef enum pt_limb_kind { PT_ARM, PT_LEG } pt_limb_kind;

/* The best reading of a branch as an arm or a leg. */
typedef struct pt_limb_candidate {
    int branch;           /* its first joint */
    int top, middle, end; /* the end is PT_NO_BONE if two named joints are all that there is */
    int depth;            /* of the top in the branch */
    float length;
    float score; /* 0 if it is none */
    bool named;  /* the names bear it out */
} pt_limb_candidate;

pt_limb_candidate pt_auto_map_limb(const pt_bone_mapper *mapper, int first, pt_limb_kind kind);

/* mapper_body.c: fills in the limbs, the hips and the axes. Returns the joint that the arms start from, or
 * PT_NO_BONE for no humanoid. */
int pt_auto_map_body(pt_bone_mapper *mapper);

/* mapper_trunk.c: the root, the spine, the neck and the face. */
void pt_auto_map_trunk(const pt_bone_mapper *mapper, int arm_fork);

/* mapper_hand.c: the fingers. */
void pt_auto_map_fingers(const pt_bone_mapper *mapper, pt_side side);

#endif
