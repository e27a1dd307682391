/* Overlap: delaying the keys of a limb, so that it moves after the body does. */
#ifndef PT_EDITOR_KEYS_OVERLAP_H
#define PT_EDITOR_KEYS_OVERLAP_H

#include "editor/editor.h"

typedef enum pt_looping { PT_LOOPING_AUTO, PT_LOOPING_ON, PT_LOOPING_OFF } pt_looping;

#define PT_LOOPING_NAMES "auto|on|off"

typedef struct pt_overlap {
    int object;
    const pt_bone_mask *mask;
    float delay;        /* seconds; negative is earlier */
    float spread;       /* seconds more for each joint further down the mask's chains */
    pt_looping looping; /* whether the keys wrap around; by default they do if the action ends as it starts */
} pt_overlap;

/* Shifts the joints' keys and contacts in the object's current action, with the props that they take, and
 * tells the user what happened at its ends. */
pt_status pt_editor_offset_keys(pt_editor *editor, const pt_overlap *overlap, pt_error *error);

#endif
