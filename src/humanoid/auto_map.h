/* Finding the humanoid bone map of an armature automatically. */
#ifndef PT_HUMANOID_AUTO_MAP_H
#define PT_HUMANOID_AUTO_MAP_H

#include "base/arena.h"
#include "humanoid/bone_map.h"

/* Finds the map from names and shape, once the armature knows which bones deform. The map is empty for a
 * non-humanoid, and may lack required roles. False if memory runs out. */
bool pt_bone_map_find(pt_bone_map *map, const pt_armature *armature, pt_arena *scratch);

#endif
