/* Mirroring the props of a shot along with its character. */
#ifndef PT_OPS_SHOT_PROP_MIRROR_H
#define PT_OPS_SHOT_PROP_MIRROR_H

#include "anim/placement_keys.h"

typedef struct pt_prop_mirror {
    const pt_document *before; /* in which the character was not yet mirrored */
    int character;
    const int *twins; /* of the character's bones */
    pt_placement_change change;
} pt_prop_mirror;

/* False for a prop that a parent, or a constraint of every action, ties to one side. */
bool pt_prop_can_be_mirrored(const pt_document *document, int prop);

/* Reflects the prop's placement in its current action, and gives its hand-overs to their holders' twins. */
pt_status pt_prop_mirror_apply(const pt_prop_mirror *mirror, const pt_document **document, int prop,
                               pt_error *error);

#endif
