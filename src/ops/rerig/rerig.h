/* Applying a rig edit to a document, with everything that depends on the bones. */
#ifndef PT_OPS_RERIG_RERIG_H
#define PT_OPS_RERIG_RERIG_H

#include "base/buffer.h"
#include "model/document.h"
#include "ops/rerig/edit_bones.h"

/* What was deleted along with bones, and other side effects to tell the user. */
typedef struct pt_rerig_report {
    const char
        *weight_receiver;    /* borrowed from the edit: a joint that got a deleted joint's weights, or NULL */
    bool has_orphan_weights; /* some weights had no joint to go to */
    int lost_constraints, lost_poles;
    int lost_curves, changed_actions; /* stored poses count as actions */
    int copied_actions; /* copies made for objects with another armature that played the same action */
    pt_buffer names;    /* of the lost constraints and the changed actions */
} pt_rerig_report;

/* Applies an edit of an object's armature to every object that has the armature. Meshes and props stay in
 * place at rest; poses, constraints, actions and stored poses are remapped. The edit may gain nodes. The
 * report starts zeroed, and the caller releases its names. A failure may leave the document half changed. */
pt_status pt_document_rerig(const pt_document **document, int object, pt_rig_edit *edit,
                            pt_rerig_report *report, pt_error *error);

/* pt_document_rerig for an edit that deletes nothing, and so has nothing to report. */
pt_status pt_document_rerig_unreported(const pt_document **document, int object, pt_rig_edit *edit,
                                       pt_error *error);

#endif
