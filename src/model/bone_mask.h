/* A part of a skeleton: some named bones, each alone or with its descendants. A mask is a block; the empty
 * mask selects everything. */
#ifndef PT_MODEL_BONE_MASK_H
#define PT_MODEL_BONE_MASK_H

#include "model/armature.h"
#include "model/property_path.h"

typedef struct pt_bone_mask {
    const char *bone; /* link */
    bool alone;
} pt_bone_mask;

extern const pt_block_type pt_bone_mask_type;
extern const pt_schema pt_bone_mask_schema;

/* False for PT_NO_BONE. */
bool pt_bone_mask_contains(const pt_bone_mask *mask, const pt_armature *armature, int bone);

/* Whether the mask contains the path's bone. Only the empty mask selects an object's or the scene's
 * property. */
bool pt_bone_mask_selects(const pt_bone_mask *mask, const pt_armature *armature, pt_property_path path);

/* The face counts as a descendant of a humanoid's head. */
bool pt_bone_mask_has_face(const pt_bone_mask *mask, const pt_armature *armature);

#endif
