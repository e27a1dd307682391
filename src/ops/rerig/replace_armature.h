/* Changing an armature's meshes, map or rests while its bones keep their names and order. */
#ifndef PT_OPS_RERIG_REPLACE_ARMATURE_H
#define PT_OPS_RERIG_REPLACE_ARMATURE_H

#include "humanoid/bone_map.h"
#include "model/document.h"
#include "rig/armature_analysis.h"

/* Runs pt_armature_detect_humanoid with the bones that have weights in these bindings. */
pt_status pt_armature_infer_from_bindings(pt_armature *armature, const pt_binding *bindings, pt_error *error);

/* pt_armature_infer_from_bindings that keeps the rolls and axes which are `known`. */
pt_status pt_armature_infer_after_edit(pt_armature *armature, const pt_binding *bindings,
                                       const pt_known_shape *known, pt_error *error);

/* Replaces the armature and the bindings of every object that has `old`, to which the caller holds a
 * reference. The new armature has the same bones. */
pt_status pt_document_replace_armature(const pt_document **document, const pt_armature *old,
                                       const pt_armature *armature, const pt_binding *bindings,
                                       pt_error *error);

/* Gives new bindings, which are retained, to every object that has this object's armature. */
pt_status pt_document_rebind(const pt_document **document, int object, const pt_binding *bindings,
                             pt_error *error);

/* Sets the bone map of every object that has this object's armature. A NULL map is detected again. */
pt_status pt_document_set_bone_map(const pt_document **document, int object, const pt_bone_map *map,
                                   pt_error *error);

#endif
