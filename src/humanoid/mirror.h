/* Mirroring poses and curves, whatever the bones' rolls. A bone's motion is reflected relative to a pose that
 * is taken to be symmetric: a humanoid's T-pose, or another rig's rest pose, or its bind pose if that is more
 * symmetric. */
#ifndef PT_HUMANOID_MIRROR_H
#define PT_HUMANOID_MIRROR_H

#include "model/bend.h"
#include "model/curve.h"
#include "rig/rest_conversion.h"
#include "rig/symmetry.h"

/* Lives in an arena, and borrows the armature. */
typedef struct pt_mirror {
    const pt_armature *armature;
    pt_symmetry sides;
    pt_rest_conversion
        *conversions; /* from each bone to its twin; not `needed` for an unpaired bone off the centre */
    bool *on_the_left;
} pt_mirror;

/* False if memory runs out. */
bool pt_mirror_create(pt_mirror *mirror, const pt_armature *armature, bool has_mesh, pt_arena *arena);

/* Writes the reflection of a bone's local transform to its twin. A value that would change only by rounding
 * is kept. */
void pt_mirror_bone(const pt_mirror *mirror, int bone, pt_transform local, pt_transform *locals);

/* Replaces a value or a tangent of one of a bone's bend properties by that of the twin in a mirror. */
void pt_mirror_bend(const pt_mirror *mirror, int bone, pt_property property, float value[PT_BEND_WIDTH]);

/* Replaces a block of curves by their reflection. False if memory runs out. */
bool pt_mirror_curves(const pt_mirror *mirror, const pt_curve **curves);

#endif
