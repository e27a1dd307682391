/* A part of a skeleton: some named bones, each alone or with all that is below it. It is a block; the empty
 * one is the whole. */
#ifndef PT_MODEL_BONE_MASK_H
#define PT_MODEL_BONE_MASK_H

#include "model/armature.h"

typedef struct pt_bone_mask {
    const char *bone; /* link */
    bool alone;
} pt_bone_mask;

extern const pt_block_type pt_bone_mask_type;

/* False for PT_NO_BONE. */
bool pt_bone_mask_contains(const pt_bone_mask *mask, const pt_armature *armature, int bone);

#endif
