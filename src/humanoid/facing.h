/* Which way any creature faces, from its left and right sides. */
#ifndef PT_HUMANOID_FACING_H
#define PT_HUMANOID_FACING_H

#include "base/arena.h"
#include "model/armature.h"

/* As pt_armature's `facing`, from a direction to the left in model space. One that is within `snap` degrees
 * of an axis is taken to be meant to lie along it. */
float pt_facing_from_left(pt_vec3 left, double snap);

/* For what is no humanoid. Twins are known by their names or, with none, by the upright plane that the joints
 * are most symmetric about. Gives 0 for a rig with no sides. False if memory runs out. */
bool pt_facing_find(float *facing, const pt_armature *armature, pt_arena *scratch);

#endif
