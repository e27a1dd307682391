/* A drag is a run of moves of one joint's IK target with no other edit between them. It ends when the
 * document, the time or the joint changes. Until then the target stays, reached or not. */
#ifndef PT_EDITOR_DRAG_STATE_H
#define PT_EDITOR_DRAG_STATE_H

#include "ik/ik.h"
#include "model/document.h"

/* A zeroed drag has not begun. */
typedef struct pt_drag {
    const pt_document *document; /* owned: as the last move left it */
    float time;
    pt_ik_goal goal;
    pt_quat start_rotation;     /* of the joint, in world space */
    pt_transform *start_locals; /* an owned block: the pose that the solver is drawn towards */

    /* No target is dragged: the run is one of rotations of a creature's trunk, whose feet return to where
     * `start_locals` has them. */
    bool is_rotating;

    /* The last solve, which outlasts the drag. */
    pt_solver solver;
    pt_ik_result result;
    double seconds;
} pt_drag;

/* A new block for `start_locals`. NULL if memory runs out. */
pt_transform *pt_drag_copy_locals(const pt_transform *locals, int count);

void pt_drag_release(pt_drag *drag);

bool pt_drag_is_active(const pt_drag *drag, const pt_document *document, float time, int joint);

/* Keeps the drag going after an edit that was not one of its moves. */
void pt_drag_continue_in(pt_drag *drag, const pt_document *document);

#endif
