/* Changing an armature's bones under all that depends on them. */
#ifndef PT_OPS_RERIG_RERIG_H
#define PT_OPS_RERIG_RERIG_H

#include "base/buffer.h"
#include "model/document.h"
#include "ops/rerig/edit_bones.h"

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

/* The same for an edit that deletes nothing, and so has nothing to report. */
pt_status pt_document_rerig_unreported(const pt_document **document, int object, pt_rig_edit *edit,
                                       pt_error *error);

#endif
