/* Pins: targets that a pose holds its joints on, whatever moves the rest of the body. */
#ifndef PT_IK_PINS_H
#define PT_IK_PINS_H

#include "ik/ik.h"

/* The chain that a drag or a pin of this joint turns: the one chosen for it, else its limb. */
int pt_ik_chain_of(const pt_armature *armature, const pt_channel *pose, int joint);

pt_ik_goal pt_pin_goal(const pt_armature *armature, const pt_channel *pose, int joint);

/* Brings the pinned joints of an updated skeleton to their pins: each by its own chain and then, if that
 * falls short, all together with the help of the body. The result depends on the skeleton and the pose alone.
 * Adds to *iterations. False if memory runs out. */
bool pt_pins_solve(pt_skeleton *skeleton, const pt_channel *pose, int *iterations);

/* How far the worst of the pinned joints, but for one, is from its pin; 0 if all hold. */
float pt_pins_max_error(const pt_skeleton *skeleton, const pt_channel *pose, int other_than);

#endif
