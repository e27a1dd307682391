/* A humanoid map as JSON: {"Hips":"pelvis",...}. */
#ifndef PT_IO_HUMANOID_MAP_FILE_H
#define PT_IO_HUMANOID_MAP_FILE_H

#include "base/buffer.h"
#include "humanoid/bone_map.h"
#include "io/common/overwrite_guard.h"

/* Appends the map on one line, or {} unless the armature is a humanoid. */
void pt_bone_map_write_if_humanoid(const pt_armature *armature, pt_buffer *json);

/* Saves the map with one role on each line, even if the map is incomplete. */
pt_status pt_bone_map_save(const pt_armature *armature, const pt_destination *destination, pt_error *error);

/* A role whose joint the armature lacks is left out with a warning, unless it is required. */
pt_status pt_bone_map_load(pt_bone_map *map, const pt_armature *armature, const char *path,
                           const pt_reporter *warnings, pt_error *error);

#endif
