/* Making unkeyed edits: curves with one key, which override an object's action. A function that
 * changes an object takes a writable one, and is false if memory runs out. */
#ifndef PT_ANIM_UNKEYED_EDITS_H
#define PT_ANIM_UNKEYED_EDITS_H

#include "base/arena.h"
#include "model/bone_mask.h"
#include "model/object.h"

/* Overrides a property with `width` floats. */
bool pt_object_set_edit(pt_object *object, pt_property_path path, int width, const float *value);

/* Overrides one bone's translation, rotation or scale. */
bool pt_object_set_bone_edit(pt_object *object, int bone, pt_property property, const pt_transform *local);

/* For each bone, which of its translation, rotation and scale are selected. */
typedef bool pt_transform_flags[PT_TRANSFORM_PROPERTIES];

/* Overrides the flagged parts of all the bones with their `locals`, in linear time. It clears the flags. */
bool pt_object_set_bone_edits(pt_object *object, const pt_transform *locals, pt_transform_flags *flags);

/* One bone's edits by property, with NULL for a part of its transform that has none. */
typedef struct pt_bone_edits {
    const pt_curve *curves[PT_TRANSFORM_PROPERTIES];
} pt_bone_edits;

/* The edits of every bone, found in linear time and valid until they change. NULL if memory runs out. */
const pt_bone_edits *pt_object_edits_by_bone(const pt_object *object, pt_arena *arena);

/* Drops the edits that a mask selects. */
bool pt_object_drop_masked_edits(pt_object *object, const pt_bone_mask *mask);

#endif
