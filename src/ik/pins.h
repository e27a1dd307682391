/* Pins: targets that hold a pose's joints in place, whatever moves the rest of the body. */
#ifndef PT_IK_PINS_H
#define PT_IK_PINS_H

#include "ik/ik.h"

/* The chain that a drag or a pin of this joint rotates: the chain that the user chose, else the joint's limb.
 */
int pt_ik_chain_of(const pt_armature *armature, pt_ik_rig rig, int joint);

pt_ik_goal pt_pin_goal(const pt_armature *armature, pt_ik_rig rig, int joint);

/* Brings the pinned joints of an updated skeleton to their pins: each by its own chain and then, if that
 * falls short, all together with the trunk's help. The result depends on the skeleton and the pose alone.
 * `posture` may be NULL. Adds to *iterations. False if memory runs out. */
bool pt_pins_solve(pt_skeleton *skeleton, pt_ik_rig rig, const pt_ik_posture *posture, int *iterations);

typedef struct pt_pin_miss {
    int joint; /* PT_NO_BONE if all pins hold */
    pt_ik_result error;
} pt_pin_miss;

/* The pinned joint that is farthest from its pin, leaving out `excluded_joint`. */
pt_pin_miss pt_pins_worst_miss(const pt_skeleton *skeleton, pt_ik_rig rig, int excluded_joint);

#endif
