/* A breakdown: a key between two keys, whose pose is some of the way from the one to the other. */
#ifndef PT_EDITOR_KEYS_BREAKDOWN_H
#define PT_EDITOR_KEYS_BREAKDOWN_H

#include "editor/editor.h"

/* The furthest that a breakdown can overshoot either key, as a fraction of the way between them. */
#define PT_MAX_BREAKDOWN_OVERSHOOT 2

typedef struct pt_breakdown {
    int object;
    const pt_bone_mask
        *mask; /* NULL for all that the object's action animates, but the camera, lights and switches */
    float time;
    float factor; /* 0 gives the previous key's value, and 1 the next key's */
} pt_breakdown;

/* Each curve goes by its own keys on either side of the time, and a key at that time is replaced. Goes to the
 * time. Fails if no curve has keys on both sides. */
pt_status pt_editor_key_breakdown(pt_editor *editor, const pt_breakdown *breakdown, pt_error *error);

/* How far the time is from the action's previous key to its next, from 0 to 1. False if either is missing. */
bool pt_action_fraction_between_keys(const pt_action *action, float time, float *fraction);

#endif
