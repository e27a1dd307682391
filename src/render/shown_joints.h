/* The joints that a picture shows of one object: those of its skeleton, or the raw positions of the array
 * that its action came from. */
#ifndef PT_RENDER_SHOWN_JOINTS_H
#define PT_RENDER_SHOWN_JOINTS_H

#include "eval/evaluate.h"

/* Borrows from an evaluation. */
typedef struct pt_shown_joints {
    const pt_skeleton *skeleton;
    const pt_raw_motion *raw; /* if not NULL, the joints' indices are into this */
    pt_affine raw_to_world;
    float time;
} pt_shown_joints;

/* As pt_action_raw_motion, for the object's current action. */
const pt_raw_motion *pt_object_raw_motion(const pt_document *document, int object);

bool pt_document_has_raw_motion(const pt_document *document);

/* `time` is the evaluation's. Raw positions are used only if `prefers_raw` is set. */
pt_shown_joints pt_shown_joints_of(const pt_evaluation *posed, int object, float time, bool prefers_raw);

int pt_shown_joint_count(const pt_shown_joints *joints);

/* In the world. */
pt_vec3 pt_shown_joint_position(const pt_shown_joints *joints, int joint);

/* PT_NO_BONE for a root. */
int pt_shown_joint_parent(const pt_shown_joints *joints, int joint);

pt_role pt_shown_joint_role(const pt_shown_joints *joints, int joint);

/* That of the nearest joint at or above this one that has a role or a side in its name; PT_SIDES for the
 * centre line. */
pt_side pt_shown_joint_side(const pt_shown_joints *joints, int joint);

/* The joint that has the role, or PT_NO_BONE. */
int pt_shown_joint_with_role(const pt_shown_joints *joints, pt_role role);

/* The position of the joint that carries the body, or of the point between the hips if no joint does. */
pt_vec3 pt_shown_joints_root(const pt_shown_joints *joints);

#endif
