/* The humanoid bone map: which joint has each role. An armature stores the map in its bones. */
#ifndef PT_HUMANOID_BONE_MAP_H
#define PT_HUMANOID_BONE_MAP_H

#include "model/armature.h"

typedef struct pt_bone_map {
    int joints[PT_ROLE_COUNT]; /* PT_NO_BONE for a role that the rig lacks */
} pt_bone_map;

pt_bone_map pt_bone_map_empty(void);
pt_bone_map pt_bone_map_of(const pt_armature *armature);

/* The value of pt_armature's `facing` for a left direction in model space. A direction within `snap` degrees
 * of an axis snaps to the axis. */
float pt_facing_from_left(pt_vec3 left, double snap);

/* Sets the bones' roles, and the armature's facing from them. False if memory runs out. */
bool pt_bone_map_store(const pt_bone_map *map, pt_armature *armature);

/* Whether the map has every required role, and passes pt_bone_map_check_order. */
bool pt_bone_map_is_humanoid(const pt_bone_map *map, const pt_armature *armature);
bool pt_armature_is_humanoid(const pt_armature *armature);

/* Fails unless each joint has one role, and descends from the joint that the profile requires. */
pt_status pt_bone_map_check_order(const pt_bone_map *map, const pt_armature *armature, pt_error *error);

/* Fails if required roles are missing, naming them and the remedy, or if pt_bone_map_check_order fails. */
pt_status pt_bone_map_check(const pt_bone_map *map, const pt_armature *armature, pt_error *error);

#endif
