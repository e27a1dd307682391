/* What the commands that edit an armature share. */
#ifndef PT_EDITOR_ARMATURE_EDIT_H
#define PT_EDITOR_ARMATURE_EDIT_H

#include "editor/editor.h"
#include "ops/rerig/edit_bones.h"
#include "rig/symmetry.h"

/* One command's edit of the active object's armature. Joints are known by the edit's indices. */
typedef struct pt_armature_edit {
    const pt_call *call;
    pt_rig_edit edit;
    pt_arena arena;
    pt_skeleton rest;        /* in the world, from before the edit */
    pt_affine into_armature; /* from the world */
    pt_symmetry sides;       /* zeroed unless symmetry is on: finding them compares all pairs of siblings */
    int *selection;          /* a block, with the active joint last: what is selected afterwards */
} pt_armature_edit;

typedef pt_status pt_armature_edit_work(pt_armature_edit *job);

/* Begins an edit, has the work done on it, and applies it, telling the user what was lost. */
pt_status pt_call_rig(const pt_call *call, pt_armature_edit_work *work);

/* The same with a value for the work. */
typedef pt_status pt_armature_edit_push(pt_armature_edit *job, const void *value);

pt_status pt_call_rig_with(const pt_call *call, pt_armature_edit_push *work, const void *value);

/* The joint to change along with this one; PT_NO_BONE if symmetry is off or it has no other side. */
int pt_armature_edit_twin(const pt_armature_edit *job, int joint);

/* pt_call_point at rest, in the armature's space. */
bool pt_armature_edit_point(const pt_armature_edit *job, int first_argument, pt_vec3 *point);

/* Makes the joints that the arguments from `first` on name the selection, if there are any. Fails if it is
 * then empty. */
bool pt_armature_edit_choose(pt_armature_edit *job, int first);

/* Makes one joint the selection. */
pt_status pt_armature_edit_select(pt_armature_edit *job, int joint);

#endif
