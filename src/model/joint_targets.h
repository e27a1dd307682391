/* Pins, poles and frozen rotations. Each belongs to one action, and having no action counts as one more
 * action, PT_NO_ACTION. */
#ifndef PT_MODEL_JOINT_TARGETS_H
#define PT_MODEL_JOINT_TARGETS_H

#include "model/joint_settings.h"

/* Where a joint is wanted, in the world. A zeroed target has no effect. */
typedef struct pt_ik_target {
    bool has_position, has_rotation;
    pt_vec3 position;
    pt_quat rotation;
} pt_ik_target;

/* A point of the world for the elbow or knee above a joint to face. */
typedef struct pt_pole {
    bool given;
    pt_vec3 position;
} pt_pole;

/* The pin, pole and frozen rotation of one joint in one action. A zeroed target leaves the joint free. */
typedef struct pt_joint_target {
    pt_ik_target pin;
    pt_pole pole;
    bool frozen;
    pt_quat frozen_rotation; /* local; it overrides both the action and the unkeyed edits */
} pt_joint_target;

/* The joint targets of one action. An object has a block with an element for each action that has any target,
 * in ascending order of action. */
typedef struct pt_action_targets {
    int action;
    const pt_joint_target *joints; /* link: one for each bone */
} pt_action_targets;

extern const pt_block_type pt_joint_targets_type, pt_action_targets_type;
extern const pt_schema pt_joint_targets_schema, pt_action_targets_schema;

static inline bool pt_joint_target_is_empty(const pt_joint_target *target)
{
    return !target->pin.has_position && !target->pole.given && !target->frozen;
}

/* One bone's target. `joints` may be NULL, which gives an empty target. */
static inline const pt_joint_target *pt_joint_target_at(const pt_joint_target *joints, int bone)
{
    static const pt_joint_target none = {0};
    return joints ? &joints[bone] : &none;
}

/* An action's target for each bone, or NULL if the action has no targets. */
const pt_joint_target *pt_targets_of_action(const pt_action_targets *targets, int action);

/* Makes `joints`, which gets retained and may be NULL, an action's targets. False if memory runs out. */
bool pt_targets_set_action(const pt_action_targets **targets, int action, const pt_joint_target *joints);

/* Replaces one bone's target in an action. False if memory runs out. */
bool pt_targets_set_joint(const pt_action_targets **targets, int action, int bone_count, int bone,
                          const pt_joint_target *target);

/* All that IK needs to know of an object besides its skeleton. It borrows from the object. */
typedef struct pt_ik_rig {
    const pt_joint_settings *joints;
    const pt_joint_target *targets; /* of the current action, or NULL */
} pt_ik_rig;

static inline const pt_joint_target *pt_ik_rig_target(pt_ik_rig rig, int bone)
{
    return pt_joint_target_at(rig.targets, bone);
}

static inline bool pt_ik_rig_can_rotate(pt_ik_rig rig, int bone)
{
    return !pt_ik_rig_target(rig, bone)->frozen && rig.joints[bone].stiffness < 1;
}

int pt_ik_rig_pin_count(pt_ik_rig rig);

#endif
