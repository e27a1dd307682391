/* An object's rig settings for each bone: what posing must respect in every action. */
#ifndef PT_MODEL_JOINT_SETTINGS_H
#define PT_MODEL_JOINT_SETTINGS_H

#include "model/bend.h"
#include "model/constraint.h"
#include "model/joint_limits.h"
#include "model/spring.h"

/* An object has a block with an element for each bone of its armature. */
typedef struct pt_joint_settings {
    pt_joint_limits limits;
    float stiffness; /* 0..1: the fraction by which IK rotates this joint less */
    int chain;       /* how many ancestors a drag or a pin rotates; 0 if the user has not chosen */
    const pt_constraint *constraints; /* link; they act in this order, but IK last */
    const pt_spring *spring;          /* link, or NULL */
    const pt_collider *colliders;     /* link: those that move with this bone */
    float spring_influence; /* 0..1: how much the springs of this bone and the bones below it show */
    /* Only keys and unkeyed edits change these. */
    pt_bend bend;
    float contact_influence; /* 0..1: how firmly the joint's contacts hold it */
} pt_joint_settings;

extern const pt_block_type pt_joint_settings_type;
extern const pt_schema pt_joint_settings_schema;

/* A new block of free ball joints. NULL if memory runs out. */
pt_joint_settings *pt_joint_settings_create(int count);

/* `joints` is an object's block, here and below. */
int pt_joints_constraint_count(const pt_joint_settings *joints);
bool pt_joints_have_human_limits(const pt_joint_settings *joints);
bool pt_joints_have_springs(const pt_joint_settings *joints);

#endif
