/* What an animated object's expressions and gaze do to its morph weights and materials. */
#ifndef PT_ANIM_FACE_EXPRESSIONS_H
#define PT_ANIM_FACE_EXPRESSIONS_H

#include "base/arena.h"
#include "model/object.h"

/* A zeroed mix, with its object, changes nothing. */
typedef struct pt_expression_mix {
    const pt_object *object; /* borrowed */

    /* In the arena, or NULL: how strongly each expression acts after the overrides, and then each eye morph.
     */
    const float *weights;
} pt_expression_mix;

/* False if memory runs out. */
bool pt_expression_mix_create(pt_expression_mix *mix, const pt_object *animated, pt_arena *arena);

/* Writes the weights that one binding is drawn with: its own, and what the mix adds. */
void pt_expression_mix_morphs(const pt_expression_mix *mix, int binding, float *weights);

/* The surface as it is drawn: itself, or a copy in the arena with another material, which holds no
 * references. `index` is its place in the binding's mesh. NULL if memory runs out. */
const pt_surface *pt_expression_mix_surface(const pt_expression_mix *mix, int binding, int index,
                                            const pt_surface *surface, pt_arena *arena);

#endif
