/* Bindings as B-Bones need them. A document keeps one weight a bone; what is skinned is a copy in which a
 * B-Bone's weight is split between the two segment joints nearest to the vertex. */
#ifndef PT_EVAL_BBONE_BINDINGS_H
#define PT_EVAL_BBONE_BINDINGS_H

#include "model/document.h"

/* A block of one. It holds what it was made from, so an edit of either gives another address. */
typedef struct pt_bbone_bindings {
    const pt_armature *armature; /* link */
    const pt_binding *source;    /* link */
    const pt_binding *bindings;  /* link */
} pt_bbone_bindings;

/* What an evaluation skins. They have the meshes, surfaces and vertices of the object's own bindings in the
 * same order, and the same groups before those of the segment joints; but they may be packed otherwise. */
const pt_binding *pt_object_skinned_bindings(const pt_object *object);

/* Follows any change to an armature or to bindings. A document that needs nothing is left as it is, and a
 * surface is packed again only if its weights are split otherwise than before. */
pt_status pt_document_refresh_segments(const pt_document **document, pt_error *error);

#endif
