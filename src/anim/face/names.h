/* Matching the names of morphs and expressions, which every tool spells in its own way. */
#ifndef PT_ANIM_FACE_NAMES_H
#define PT_ANIM_FACE_NAMES_H

#include "model/object.h"

/* A name without what tools add to it: no prefix such as "blendShape1.", no separators, no capitals, and
 * "left" or "right" for a last word "L" or "R". Names with equal keys mean the same shape. */
typedef struct pt_shape_key {
    char text[96];
} pt_shape_key;

pt_shape_key pt_shape_key_of(const char *name);

/* The VRM 1.0 name of a preset of either version, in any letter case; NULL if it is no preset. */
const char *pt_expression_preset(const char *name);

/* The index of the expression that a name means: exactly, as a preset of either version of VRM, or by its
 * key. -1 if there is none. The face may be NULL. */
int pt_face_match_expression(const pt_face *face, const char *name);

/* The name of the morph target that a name means, exactly or else by its key, borrowed from a mesh of the
 * block of bindings. NULL if there is none. */
const char *pt_bindings_match_morph(const pt_binding *bindings, const char *name);

#endif
