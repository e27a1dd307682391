/* Left for right, whatever the rolls. A bone's motion is reflected from a pose that is taken to be symmetric:
 * a humanoid's T-pose, or anything else's rest, or its bind pose if that is more even. */
#ifndef PT_HUMANOID_MIRROR_H
#define PT_HUMANOID_MIRROR_H

#include "model/curve.h"
#include "rig/rest_conversion.h"
#include "rig/symmetry.h"

/* Lives in an arena, and borrows the armature. */
typedef struct pt_mirror {
    const pt_armature *armature;
    pt_symmetry sides;
    pt_rest_conversion
        *conversions; /* from each bone to its twin; not `needed` for a lone one off the middle */
    bool *on_the_left;
} pt_mirror;

/* False if memory runs out. */
bool pt_mirror_create(pt_mirror *mirror, const pt_armature *armature, bool has_mesh, pt_arena *arena);

/* Gives a bone's twin the image of its local transform. What would change only by rounding stays. */
void pt_mirror_bone(const pt_mirror *mirror, int bone, pt_transform local, pt_transform *locals);

/* Trades a block of curves for their image. False if memory runs out. */
bool pt_mirror_curves(const pt_mirror *mirror, const pt_curve **curves);

#endif
