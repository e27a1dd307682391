/* An object's rig settings for each bone: what posing must respect in every action. */
#ifndef PT_MODEL_JOINT_SETTINGS_H
#define PT_MODEL_JOINT_SETTINGS_H

#include "model/constraint.h"
#include "model/joint_limits.h"

/* An object has a block with one for each bone of its armature. A zeroed one is a free ball joint. */
typedef struct pt_joint_settings {
    pt_joint_limits limits;
    float stiffness; /* 0..1: the fraction of its part in an IK rotation that the joint refuses */
    int chain;       /* how many ancestors a drag or a pin rotates; 0 if the user has not chosen */
    const pt_constraint *constraints; /* link; they act in this order, but IK last */
} pt_joint_settings;

extern const pt_block_type pt_joint_settings_type;
extern const pt_schema pt_joint_settings_schema;

/* Both take an object's block. */
int pt_joints_constraint_count(const pt_joint_settings *joints);
bool pt_joints_have_human_limits(const pt_joint_settings *joints);

#endif
