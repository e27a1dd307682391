/* A body: the trunk and limbs of a posed humanoid, in a form that is quick to pose again.
 *
 * Its space has the world's up as +Y and the floor at height 0, is never mirrored, and has a person's leg
 * length as its unit. A bone's own axes are those that are left (+X), up and forward in the T-pose. Joints
 * without a role stay as they are at the start, so a body's geometry is exactly the rig's. */
#ifndef PT_HUMANOID_NATURAL_BODY_H
#define PT_HUMANOID_NATURAL_BODY_H

#include "humanoid/humanoid.h"
#include "humanoid/natural/body_range.h"
#include "humanoid/shape/body_scene.h"
#include "model/joint_targets.h"

typedef struct pt_body_pose {
    pt_vec3 heads[PT_ROLE_COUNT];
    pt_quat rotations[PT_ROLE_COUNT]; /* of each bone's own axes */
} pt_body_pose;

typedef struct pt_body_bone {
    int joint;        /* PT_NO_BONE if the body lacks the role; nothing else is then valid */
    pt_role above;    /* none for the hips */
    pt_vec3 offset;   /* from the head above, in that bone's axes */
    pt_quat relative; /* the rotation from the bone above: the start's, or what the user has just set */
    pt_quat to_joint; /* from the joint's axes to the bone's own */
    pt_body_range range;
    float mobility;  /* 1, less the user's stiffness; 0 if frozen */
    bool is_at_rest; /* the joint starts with its rest rotation */

    float mass;     /* as a fraction of the body's, with the joints that hang from the bone */
    pt_vec3 centre; /* of that mass, from the head in the bone's axes */
    float radius;   /* of the flesh at the head */
} pt_body_bone;

typedef struct pt_body_capsule {
    pt_role role;
    pt_tapered_capsule solid; /* from the bone's head, in its axes */
} pt_body_capsule;

typedef struct pt_body {
    pt_body_bone bones[PT_ROLE_COUNT];
    int role_count;
    pt_role roles[PT_ROLE_COUNT]; /* those that the body has, parents first; no fingers, eyes or jaw */
    pt_body_pose start;

    int trunk_capsule_count;
    pt_body_capsule trunk_capsules[PT_MAX_CAPSULES];

    bool has_floor;
    const pt_body_scene *scene;    /* for its obstacles, which are in the world */
    const pt_box *obstacle_bounds; /* one for each, in the body's space */
    pt_sole sole;
    float hand_length; /* from the wrist to the fingertips */

    pt_affine from_world, to_world;
    bool is_mirrored;     /* from_world reflects X */
    int moving_root;      /* as in pt_humanoid */
    pt_skeleton skeleton; /* the rig in the body's space, in the start pose until pt_body_write_pose */
} pt_body;

typedef struct pt_body_source {
    const pt_humanoid *humanoid;
    const pt_body_scene *scene; /* its skeleton gives the placement */
    const pt_transform *locals; /* the start pose */
    pt_ik_rig rig;
} pt_body_source;

/* pt_body_add_flesh must follow. False if memory runs out. */
bool pt_body_create(pt_body *body, const pt_body_source *source, pt_arena *arena);

static inline bool pt_body_has(const pt_body *body, pt_role role)
{
    return body->bones[role].joint != PT_NO_BONE;
}

/* Whether a role is `top` or below it. */
bool pt_body_is_within(const pt_body *body, pt_role role, pt_role top);

/* A joint's world rotation as the rotation of its bone's own axes in the body's space. */
pt_quat pt_body_rotation_from_world(const pt_body *body, pt_role role, pt_quat rotation);

/* A point that is given from a bone's head in its axes. */
static inline pt_vec3 pt_body_point(const pt_body_pose *pose, pt_role role, pt_vec3 point)
{
    return pt_vec3_add(pose->heads[role], pt_quat_rotate(pose->rotations[role], point));
}

/* A bone's rotation from the bone above. */
static inline pt_quat pt_body_relative(const pt_body *body, const pt_body_pose *pose, pt_role role)
{
    return pt_quat_mul(pt_quat_inverse(pose->rotations[body->bones[role].above]), pose->rotations[role]);
}

/* Places a bone on the bone above, which must have been placed, with a rotation from that bone. */
static inline void pt_body_attach(const pt_body *body, pt_body_pose *pose, pt_role role, pt_quat relative)
{
    const pt_body_bone *bone = &body->bones[role];
    pose->heads[role] = pt_body_point(pose, bone->above, bone->offset);
    pose->rotations[role] = pt_quat_mul(pose->rotations[bone->above], relative);
}

/* Reads the pose of the body's skeleton. */
void pt_body_read_pose(const pt_body *body, pt_body_pose *pose);

/* Poses the body's skeleton, which must be in the start pose. Joints that have not moved keep their bits. */
void pt_body_write_pose(pt_body *body, const pt_body_pose *pose);

#endif
