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
 * Adds to *iterations. False if memory runs out. */
bool pt_pins_solve(pt_skeleton *skeleton, pt_ik_rig rig, int *iterations);

/* The largest distance from a pinned joint to its pin, leaving out `excluded_joint`; 0 if all pins hold. */
float pt_pins_max_error(const pt_skeleton *skeleton, pt_ik_rig rig, int excluded_joint);

#endif
