/* Making a surface's own shape what its bones make of it, so that it can be bound anew without moving. */
#ifndef PT_OPS_WEIGHTS_BAKE_SURFACE_H
#define PT_OPS_WEIGHTS_BAKE_SURFACE_H

#include "eval/evaluate.h"

/* Replaces the positions, normals and morph targets of a packed surface with what the palette makes of them,
 * and keeps its front faces in front. It then needs packing. False if memory runs out. */
bool pt_surface_bake(pt_surface *surface, const pt_affine *palette, pt_skinning skinning, pt_arena *arena);

#endif
