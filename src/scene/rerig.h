/* Changing an armature, or what it moves, under all that depends on it. */
#ifndef PT_RERIG_H
#define PT_RERIG_H

#include "base/buffer.h"
#include "humanoid/map.h"
#include "rig/edit.h"
#include "scene/document.h"

/* What deleted bones took with them, and what else a user would want to know. */
typedef struct pt_rerig_report {
    const char *heir;   /* borrowed from the edit: a joint that got the weights of a deleted one, or NULL */
    bool loose_weights; /* some had no joint to go to */
    int lost_constraints, lost_poles;
    int lost_curves, changed_actions; /* stored poses count as actions */
    int copied_actions;               /* for objects with another armature that played them too */
    pt_buffer names;                  /* of those constraints and actions */
} pt_rerig_report;

/* Applies an edit of an object's armature to every object that has it. Meshes and props stay where they are
 * at rest; poses, constraints, actions and stored poses follow. The edit may gain nodes. The report starts
 * zeroed, and the caller releases its names. A failure may leave the document half changed. */
pt_status pt_document_rerig(const pt_document **document, int object, pt_rig_edit *edit,
                            pt_rerig_report *report, pt_error *error);

/* pt_armature_recognise, for the bones that these packed bindings give vertices to. */
pt_status pt_infer_shape(pt_armature *armature, const pt_binding *bindings, pt_error *error);

/* In every object that has the old armature, to which the caller holds a reference. The new one has the same
 * bones. */
pt_status pt_document_replace_rig(const pt_document **document, const pt_armature *old,
                                  const pt_armature *armature, const pt_binding *bindings, pt_error *error);

/* Gives other bindings, which get shared, to every object that has this one's armature. Their surfaces must
 * be packed. */
pt_status pt_document_rebind(const pt_document **document, int object, const pt_binding *bindings,
                             pt_error *error);

/* For every object that has this one's armature. With NULL it is looked for anew. */
pt_status pt_document_set_map(const pt_document **document, int object, const pt_map *map, pt_error *error);

#endif
