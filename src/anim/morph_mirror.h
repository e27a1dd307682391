/* Mirroring morph weights. Targets are paired by name, as "eyeBlinkLeft" and "eyeBlinkRight" are. */
#ifndef PT_ANIM_MORPH_MIRROR_H
#define PT_ANIM_MORPH_MIRROR_H

#include "base/arena.h"
#include "model/curve.h"
#include "model/mesh.h"

/* Where the weights of one mesh go in a mirror. */
typedef struct pt_morph_mirror {
    /* The mesh itself or, as for "eye.L", the mesh on the other side if that has matching targets. */
    const pt_binding *twin;
    int *targets; /* for each target of the mesh, the twin's target; in the arena */
} pt_morph_mirror;

/* `binding` is one of the block `bindings`. False if memory runs out. */
bool pt_morph_mirror_create(pt_morph_mirror *mirror, const pt_binding *bindings, const pt_binding *binding,
                            pt_arena *arena);

/* Replaces the morph curves in a block by their mirror image. False if memory runs out. */
bool pt_mirror_morph_curves(const pt_binding *bindings, const pt_curve **curves, pt_arena *arena);

#endif
