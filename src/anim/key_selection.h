/* What an edit in time acts on. */
#ifndef PT_ANIM_KEY_SELECTION_H
#define PT_ANIM_KEY_SELECTION_H

#include "model/bone_mask.h"
#include "model/curve.h"

/* The keys of some bones in a range. */
typedef struct pt_key_selection {
    pt_time_range range;
    const pt_bone_mask *mask;
    const pt_armature *armature;
} pt_key_selection;

#endif
