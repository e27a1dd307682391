/* One edit of the active object's armature, from begin to end, with the selection and symmetry. Joints keep
 * their indices until the edit ends. A joint's twin is the same joint on the other side. */
#ifndef PT_EDITOR_RIGGING_ARMATURE_EDIT_H
#define PT_EDITOR_RIGGING_ARMATURE_EDIT_H

#include "base/box.h"
#include "editor/editor.h"
#include "ops/rerig/edit_bones.h"
#include "rig/symmetry.h"

typedef struct pt_armature_edit {
    pt_editor *editor;
    pt_rig_edit rig;
    pt_arena arena;
    pt_skeleton rest;        /* in world space, from before the edit */
    pt_affine into_armature; /* from world space */
    pt_symmetry sides;       /* zeroed unless symmetry is on: finding them compares all pairs of siblings */
    int *selection;          /* an owned block, with the active joint last; it is selected afterwards */
    /* Kept between the bones that one edit adds. */
    pt_box bounds;     /* of the object at rest, in world space */
    int bounded_bones; /* how many bones `bounds` has been measured with */
    bool has_bounds;
    int bone_number; /* of the last default name, as in "Bone.007" */
} pt_armature_edit;

/* The caller ends the edit, also on failure. */
pt_status pt_armature_edit_begin(pt_armature_edit *edit, pt_editor *editor, pt_error *error);

/* If `status` is PT_OK, applies the edit to the document and tells the user what was lost. Releases the edit,
 * and returns the status of the whole. */
pt_status pt_armature_edit_end(pt_armature_edit *edit, pt_status status, pt_error *error);

/* The joint that symmetry changes along with this joint; PT_NO_BONE if symmetry is off or there is no twin.
 */
int pt_armature_edit_twin(const pt_armature_edit *edit, int joint);

/* Makes one joint the selection. */
pt_status pt_armature_edit_select(pt_armature_edit *edit, int joint, pt_error *error);

#endif
