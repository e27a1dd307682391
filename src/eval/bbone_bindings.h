/* Bindings as B-Bones need them. A document keeps one weight per bone; what is skinned is a copy in which a
 * B-Bone's weight is split between the two segment joints nearest to the vertex. */
#ifndef PT_EVAL_BBONE_BINDINGS_H
#define PT_EVAL_BBONE_BINDINGS_H

#include "model/document.h"

/* What is skinned: a new block of pt_links_type with each object's bindings, or NULL if memory runs out. They
 * have the meshes, surfaces and vertices of the object's own bindings in the same order, and the same groups
 * before those of the segment joints. An object with no B-Bone gives its own bindings.
 *
 * The split is cached, and a surface is split again only if its weights would come out differently. */
const pt_binding *const *pt_document_skinned_bindings(const pt_document *document);

#endif
