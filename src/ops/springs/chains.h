/* Adding, changing and removing an object's springs. Each function acts on a joint and all below it. */
#ifndef PT_OPS_SPRINGS_CHAINS_H
#define PT_OPS_SPRINGS_CHAINS_H

#include "model/document.h"
#include "ops/springs/kinds.h"

/* Gives springs to the joints. Joints that have springs are tuned
 * again, and keep their colliders, centre and floor. A joint from which several chains start stays rigid. */
pt_status pt_document_add_springs(const pt_document **document, pt_bone_handle top,
                                  const pt_spring_tuning *tuning, pt_error *error);

/* Whether the joint starts a chain that its name shows to be a tail, an ear, hair or cloth. */
bool pt_joint_starts_soft_chain(const pt_armature *armature, int joint);

/* The first joint of the chain that a joint is in: by the springs, by the names or by the shape of a tail.
 * Otherwise the joint itself. */
int pt_object_spring_chain_top(const pt_object *object, int joint);

/* The number of springs at and below a bone; for PT_NO_BONE, of all. */
int pt_object_count_springs(const pt_object *object, int top);

typedef void pt_spring_change(pt_spring *spring, const void *context);

/* Here and below, PT_NO_BONE stands for all bones. False if memory runs out. */
bool pt_document_change_springs(const pt_document **document, pt_bone_handle top, pt_spring_change *change,
                                const void *context);

bool pt_document_remove_springs(const pt_document **document, pt_bone_handle top);

#endif
