/* Baking a surface's skinned shape into its vertices, so that it can be bound again without moving. */
#ifndef PT_OPS_WEIGHTS_BAKE_SURFACE_H
#define PT_OPS_WEIGHTS_BAKE_SURFACE_H

#include "eval/evaluate.h"

/* Replaces the positions, normals and morph targets of a surface by their skinned values, and keeps
 * its front faces in front. False if memory runs out. */
bool pt_surface_bake(pt_surface *surface, const pt_packed_surface *packed, const pt_affine *palette,
                     pt_skinning skinning, pt_arena *arena);

#endif
