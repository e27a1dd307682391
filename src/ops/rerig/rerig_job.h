/* The state and the steps of pt_document_rerig. */
#ifndef PT_OPS_RERIG_RERIG_JOB_H
#define PT_OPS_RERIG_RERIG_JOB_H

#include "model/document.h"
#include "ops/rerig/bone_remap.h"
#include "ops/rerig/rerig_report.h"

typedef struct pt_rerig_job {
    const pt_document *old; /* before the edit */
    const pt_document **document;
    const pt_rig_edit *edit;
    pt_rig_change change;

    /* For each old bone: the edit's node that keeps the bone's old matrix for its meshes, or PT_NO_BONE. */
    int *mesh_nodes;
    pt_rerig_report *report;
    pt_error *error;
} pt_rerig_job;

/* The new name of one of the edit's bones; NULL for PT_NO_BONE, and for a deleted bone. */
static inline const char *pt_rerig_job_new_name(const pt_rerig_job *job, int bone)
{
    return bone == PT_NO_BONE || job->edit->bones[bone].deleted ? NULL : job->edit->bones[bone].bone.name;
}

/* Whether an object had the edited armature. */
static inline bool pt_rerig_job_affects(const pt_rerig_job *job, int object)
{
    return job->old->objects[object].armature == job->edit->before;
}

/* pt_rerig_add_mesh_nodes runs before the edit is finished. pt_rerig_bindings gives a new block. */
pt_status pt_rerig_add_mesh_nodes(pt_rerig_job *job, pt_rig_edit *edit, const pt_binding *bindings);
pt_status pt_rerig_bindings(const pt_rerig_job *job, const pt_binding *old, const pt_binding **bindings);

/* Renames, converts or drops each of a block of curves, which stays shared if none changes. False if memory
 * runs out. */
bool pt_rerig_curves(const pt_rerig_job *job, const pt_curve **link);

/* Remaps the actions and the stored poses. */
pt_status pt_rerig_actions(const pt_rerig_job *job);

/* Converts the spring and the colliders of an old bone that is not deleted, in the new armature's settings.
 * Each piece of a subdivided bone gets the spring. False if memory runs out. */
bool pt_rerig_springs(const pt_rerig_job *job, int bone, pt_joint_settings *joints);

#endif
