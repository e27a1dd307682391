/* Adding, changing and deleting the constraints of the active object's joints. */
#ifndef PT_EDITOR_CONSTRAINTS_H
#define PT_EDITOR_CONSTRAINTS_H

#include "editor/editor.h"
#include "editor/pins.h"

/* A new or changed constraint that is not yet in the pose. Control bones may be added meanwhile, which
 * renumbers the joints, so the edit knows its joint by name. */
typedef struct pt_constraint_edit {
    pt_editor *editor;
    const char *joint_name;   /* owned */
    pt_constraint constraint; /* owns its links */
    int index;                /* among the joint's constraints; -1 for a new constraint */
    bool has_new_target;      /* so a child-of constraint needs a new inverse */
} pt_constraint_edit;

/* Starts from the kind's defaults. */
pt_constraint_edit pt_constraint_edit_new(pt_editor *editor, int joint, pt_constraint_kind kind);

/* Starts from one of a joint's constraints. */
pt_constraint_edit pt_constraint_edit_existing(pt_editor *editor, int joint, int index);

void pt_constraint_edit_release(pt_constraint_edit *edit);

int pt_constraint_edit_joint(const pt_constraint_edit *edit);

/* How many constraints the joint will have after the edit. */
int pt_constraint_edit_final_count(const pt_constraint_edit *edit);

/* Names a new constraint. With NULL the name is the kind's, with a number if that name is in use. */
pt_status pt_constraint_edit_set_name(pt_constraint_edit *edit, const char *name, pt_error *error);

void pt_constraint_edit_set_target(pt_constraint_edit *edit, pt_bone_handle target);
void pt_constraint_edit_set_pole(pt_constraint_edit *edit, pt_bone_handle pole);

/* If the joint is one of just two selected joints, makes the other joint the target and returns true. */
bool pt_constraint_edit_target_selection(pt_constraint_edit *edit);

/* Each adds a control bone for an IK constraint, selects the control, and makes it the target or the pole. */
pt_status pt_constraint_edit_add_target_control(pt_constraint_edit *edit, pt_error *error);
pt_status pt_constraint_edit_add_pole_control(pt_constraint_edit *edit, pt_error *error);

/* The scope of a new constraint, once it has its target, if the user names no scope. */
pt_action_scope pt_constraint_edit_default_scope(const pt_constraint_edit *edit);

pt_status pt_constraint_edit_set_scope(pt_constraint_edit *edit, pt_action_scope scope, pt_error *error);

/* Puts the constraint into the pose, at an index below pt_constraint_edit_final_count. */
pt_status pt_constraint_edit_commit(pt_constraint_edit *edit, int index, pt_error *error);

/* With PT_SCOPE_CURRENT, the other actions that share the constraint keep it. */
pt_status pt_editor_delete_constraint(pt_editor *editor, int joint, int index, pt_action_scope scope,
                                      pt_error *error);

#endif
