/* Separates the joints of a rig's body from the controls and markers around the body. */
#ifndef PT_HUMANOID_BODY_JOINTS_H
#define PT_HUMANOID_BODY_JOINTS_H

#include "humanoid/bone_mapper.h"

typedef struct pt_body_joint {
    bool in_body;
    bool can_parent;   /* false for a control that only carries a prop */
    int above;         /* the nearest ancestor that has `can_parent`, or PT_NO_BONE */
    int armature_node; /* the node above the joint's tree; equal for all trees of one armature */
    int count;         /* body joints at or below this joint */
    float lowest;      /* the height of the lowest body joint at or below this joint */
} pt_body_joint;

typedef struct pt_body_joints {
    pt_bone_mapper mapper;
    pt_body_joint *joints; /* by bone */
    bool has_deform_names; /* the body's joints have Rigify's names, as in "DEF-spine" */
    float size;            /* the longest side of the box around the body's joints */
    float floor;
} pt_body_joints;

/* The result lives in the arena, and borrows the armature. False if memory runs out. */
bool pt_body_joints_find(pt_body_joints *body, const pt_armature *armature, pt_arena *arena);

/* The deform bone that Rigify's own hierarchy of "ORG-" bones puts above a joint, or PT_NO_BONE. */
int pt_body_joints_rigify_parent(const pt_body_joints *body, int joint);

#endif
