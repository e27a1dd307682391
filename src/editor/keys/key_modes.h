/* The interpolations that a user can give a key, in the order in which `~` goes through them. */
#ifndef PT_EDITOR_KEYS_KEY_MODES_H
#define PT_EDITOR_KEYS_KEY_MODES_H

#include "base/scalar.h"
#include "model/curve.h"

#define PT_KEY_MODE_NAMES "slerp|nlerp|step|ease|smooth"

static const pt_interpolation PT_KEY_MODES[] = {PT_LINEAR, PT_NLERP, PT_STEP, PT_EASE, PT_SMOOTH};

/* The index of the choice after this interpolation. */
static inline int pt_key_mode_after(pt_interpolation mode)
{
    int next = 0;
    for (int i = 0; i < PT_COUNT_OF(PT_KEY_MODES); i++) {
        next = PT_KEY_MODES[i] == mode ? (i + 1) % PT_COUNT_OF(PT_KEY_MODES) : next;
    }
    return next;
}

#endif
