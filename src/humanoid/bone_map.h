/* The humanoid map: which joint plays each role. An armature keeps it in its bones. */
#ifndef PT_HUMANOID_BONE_MAP_H
#define PT_HUMANOID_BONE_MAP_H

#include "base/arena.h"
#include "model/armature.h"

typedef struct pt_bone_map {
    int joints[PT_ROLE_COUNT]; /* PT_NO_BONE where there is none */
} pt_bone_map;

pt_bone_map pt_bone_map_empty(void);
pt_bone_map pt_bone_map_of(const pt_armature *armature);

/* Gives the bones their roles, and the armature the facing that follows. False if memory runs out. */
bool pt_bone_map_store(const pt_bone_map *map, pt_armature *armature);

/* From names and shape, once the armature knows which bones deform. It is empty for what is no humanoid, and
 * may lack some required roles. False if memory runs out. */
bool pt_bone_map_find(pt_bone_map *map, const pt_armature *armature, pt_arena *scratch);

/* Whether it has every required role, in an order that pt_bone_map_check_order takes. */
bool pt_bone_map_is_humanoid(const pt_bone_map *map, const pt_armature *armature);
bool pt_armature_is_humanoid(const pt_armature *armature);

/* Fails unless each joint hangs from the one that it must, and plays one role. */
pt_status pt_bone_map_check_order(const pt_bone_map *map, const pt_armature *armature, pt_error *error);

/* That, and fails also if required roles are missing, naming them and the remedy. */
pt_status pt_bone_map_check(const pt_bone_map *map, const pt_armature *armature, pt_error *error);

#endif
