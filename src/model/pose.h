/* A pose: what the user has done to one object's armature and not keyed. It is a block with one channel a
 * bone. An edited property overrides whatever action is playing. */
#ifndef PT_MODEL_POSE_H
#define PT_MODEL_POSE_H

#include "model/constraint.h"
#include "model/joint_limits.h"
#include "rig/skeleton.h"

typedef enum pt_property {
    PT_TRANSLATION,
    PT_ROTATION,
    PT_SCALE,
    PT_MORPH_WEIGHTS, /* of the mesh on this bone; when edited, they are the mesh's own defaults */
    PT_INFLUENCE,     /* of a constraint on this bone */
    PT_PROPERTY_COUNT,
} pt_property;

/* How many numbers one of a transform's properties has. */
static inline int pt_property_width(pt_property property)
{
    return property == PT_ROTATION ? 4 : 3;
}

static inline bool pt_property_is_transform(pt_property property)
{
    return property <= PT_SCALE;
}

/* Where a joint is wanted, in the world. A zeroed one wants nothing. */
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

/* What holds a joint in one action: its pin, its pole and its frozen rotation. See model/joint_targets.h. */
typedef struct pt_hold {
    int action; /* or PT_NO_ACTION */
    pt_ik_target pin;
    pt_pole pole;
    bool frozen;
    pt_quat frozen_rotation;
} pt_hold;

typedef struct pt_channel {
    bool edited[PT_PROPERTY_COUNT];

    /* The change from rest: added to its translation, acting before its rotation, multiplying its scale.
     * Where that is zero, the scale is the change less one. */
    pt_transform change;

    /* What inverse kinematics keeps to. These outlast the edits. */
    pt_joint_limits limits;
    float stiffness; /* 0..1: the share that it refuses of its part in a turn */
    int chain;       /* that dragging or pinning it turns; 0 if none was chosen */

    /* What holds it in the object's current action. */
    bool frozen;
    pt_quat frozen_rotation; /* local; it overrides both the action and the edit */
    pt_pole pole;
    pt_ik_target pin;

    const pt_hold *holds; /* link: the same for the other actions, in their order */

    const pt_constraint *constraints; /* link; they act in this order, but IK last */
} pt_channel;

static inline bool pt_channel_can_rotate(const pt_channel *channel)
{
    return !channel->frozen && channel->stiffness < 1;
}

extern const pt_block_type pt_pose_type, pt_holds_type;

/* With nothing edited. NULL if memory runs out. */
pt_channel *pt_pose_create(const pt_armature *armature);

int pt_pose_pin_count(const pt_channel *pose);
int pt_pose_constraint_count(const pt_channel *pose);
bool pt_pose_has_human_limits(const pt_channel *pose);
bool pt_pose_has_edits(const pt_channel *pose);
void pt_channel_drop_edits(pt_channel *channel);
void pt_pose_drop_edits(pt_channel *pose);

/* Lays the edits over the skeleton's locals. */
void pt_pose_apply(const pt_channel *pose, pt_skeleton *skeleton);

/* Makes the bone's present translation, rotation or scale in the skeleton an edit. */
void pt_pose_take(pt_channel *pose, const pt_skeleton *skeleton, int bone, pt_property property);

/* Whether two transforms have the same translation, rotation or scale, bit for bit. */
bool pt_property_equal(const pt_transform *a, const pt_transform *b, pt_property property);

#endif
