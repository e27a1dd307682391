/* What commands act on: the active object, its active joint, and joints that are marked to stay selected
 * while another joint is active. The selected joints are the marked joints and, last, the active joint. */
#ifndef PT_EDITOR_SELECTION_H
#define PT_EDITOR_SELECTION_H

#include "model/document.h"

typedef struct pt_selection {
    int object;
    int joint;        /* of the active object; PT_NO_BONE if the object has no joints */
    const int *marks; /* an owned block of joints, or NULL */
    const pt_bone_reference
        *remembered_joints; /* owned: the joint that was last active in each earlier object */
    int strip;              /* of the current action; read it with pt_editor_selected_strip */
    int latched_axis;       /* that the mouse drags along */
    int latched_joint;      /* the latch lasts while this joint is active; or PT_NO_BONE */
} pt_selection;

void pt_selection_release(pt_selection *selection);

/* Selects only these joints. The last becomes active, and the others marked. */
pt_status pt_selection_set_joints(pt_selection *selection, const int *joints, int count, pt_error *error);

/* Makes a joint active, and keeps the marks. */
void pt_selection_activate_joint(pt_selection *selection, int joint);

bool pt_selection_is_marked(const pt_selection *selection, int joint);
pt_status pt_selection_toggle_mark(pt_selection *selection, int joint, pt_error *error);

/* Whether a joint is active or marked. */
bool pt_selection_contains(const pt_selection *selection, int joint);

/* A new block of the selected joints, with the active joint last. NULL if memory runs out. */
int *pt_selection_joints(const pt_selection *selection);

/* Records the active joint, by name, for when its object becomes active again. */
pt_status pt_selection_remember_joint(pt_selection *selection, const pt_document *document, pt_error *error);

/* Activates the joint that was recorded for the active object, if the object still has that joint. */
void pt_selection_recall_joint(pt_selection *selection, const pt_document *document);

/* 0, 1 or 2 for X, Y or Z; -1 if no axis is latched. */
static inline int pt_selection_latched_axis(const pt_selection *selection)
{
    const bool is_latched = selection->joint != PT_NO_BONE && selection->latched_joint == selection->joint;
    return is_latched ? selection->latched_axis : -1;
}

/* Moves or adds a joint to the end of a list that has room for one more, and returns the new count. */
int pt_joint_list_move_to_end(int *joints, int count, int joint);

#endif
