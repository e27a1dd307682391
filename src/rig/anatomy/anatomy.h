/* A creature's anatomy: its heads, tails, legs, arms and wings, from its skeleton's shape and names. */
#ifndef PT_RIG_ANATOMY_ANATOMY_H
#define PT_RIG_ANATOMY_ANATOMY_H

#include "model/armature.h"

/* Replaces the limb parts that pt_limbs_infer gave a writable armature, and the axes that follow from them. A
 * humanoid keeps the limbs of its map. So does a rig that is no creature, such as a robot arm, whose other
 * branches get tips. False if memory runs out. */
bool pt_anatomy_mark(pt_armature *armature, bool is_humanoid);

#endif
