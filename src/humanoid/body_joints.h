/* Which of a rig's joints are the body itself, as against the controls and markers around it. */
#ifndef PT_HUMANOID_BODY_JOINTS_H
#define PT_HUMANOID_BODY_JOINTS_H

#include "humanoid/auto_map.h"

typedef struct pt_body_joint {
    bool in_body;
    bool can_hold;   /* false for a control that only carries a prop */
    int above;       /* the nearest joint above it that can hold, or PT_NO_BONE */
    int holder_node; /* what its tree of joints hangs from; the trees of one armature share it */
    int count;       /* of the body's joints at or below it */
    float lowest;    /* the height of the lowest of those */
} pt_body_joint;

typedef struct pt_body_joints {
    pt_bone_mapper mapper;
    pt_body_joint *joints; /* by bone */
    bool has_deform_names; /* the body's joints are named as Rigify's are, as in "DEF-spine" */
    float size;            /* the longest side of the box around them */
    float floor;
} pt_body_joints;

/* Lives in the arena, and borrows the armature. False if memory runs out. */
bool pt_body_joints_find(pt_body_joints *body, const pt_armature *armature, pt_arena *arena);

/* The deform bone that Rigify's own hierarchy of "ORG-" bones puts above a joint, or PT_NO_BONE. */
int pt_body_joints_rigify_parent(const pt_body_joints *body, int joint);

#endif
