/* Changing an armature's meshes, map or rests while its bones keep their names and order. */
#ifndef PT_OPS_RERIG_REPLACE_ARMATURE_H
#define PT_OPS_RERIG_REPLACE_ARMATURE_H

#include "humanoid/bone_map.h"
#include "model/document.h"

/* pt_armature_detect_humanoid, for the bones that these packed bindings give vertices to. */
pt_status pt_armature_infer_from_bindings(pt_armature *armature, const pt_binding *bindings, pt_error *error);

/* In every object that has the old armature, to which the caller holds a reference. The new one has the same
 * bones. */
pt_status pt_document_replace_armature(const pt_document **document, const pt_armature *old,
                                       const pt_armature *armature, const pt_binding *bindings,
                                       pt_error *error);

/* Gives other bindings, which get shared, to every object that has this one's armature. Their surfaces must
 * be packed. */
pt_status pt_document_rebind(const pt_document **document, int object, const pt_binding *bindings,
                             pt_error *error);

/* For every object that has this one's armature. With NULL it is looked for anew. */
pt_status pt_document_set_bone_map(const pt_document **document, int object, const pt_bone_map *map,
                                   pt_error *error);

#endif
