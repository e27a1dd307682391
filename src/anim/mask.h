/* A part of a skeleton: some named bones, each alone or with all that is below it. It is a block; the empty
 * one is the whole. */
#ifndef PT_MASK_H
#define PT_MASK_H

#include "rig/armature.h"

typedef struct pt_mask {
    const char *bone; /* link */
    bool alone;
} pt_mask;

extern const pt_block_type pt_mask_type;

/* False for PT_NO_BONE. */
bool pt_mask_holds(const pt_mask *mask, const pt_armature *armature, int bone);

#endif
