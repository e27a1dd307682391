/* The direction that a creature faces, found from its left and right sides. */
#ifndef PT_HUMANOID_FACING_H
#define PT_HUMANOID_FACING_H

#include "base/arena.h"
#include "model/armature.h"

/* The facing of a non-humanoid. Twins are paired by name or, failing that, by the upright plane that the
 * joints are most symmetric about. Gives 0 for a rig with no sides. False if memory runs out. */
bool pt_facing_find(float *facing, const pt_armature *armature, pt_arena *scratch);

#endif
