/* Moving a joint's target, and solving. A drag is a run of such moves with nothing else between them: it ends
 * when the document, the time or the joint is another. Until then the target stays, reached or not. */
#ifndef PT_EDITOR_DRAG_H
#define PT_EDITOR_DRAG_H

#include "ik/ik.h"
#include "model/document.h"

typedef struct pt_editor pt_editor;

/* A zeroed one has not begun. */
typedef struct pt_drag {
    const pt_document *document; /* owned: as the last move left it */
    float time;
    pt_ik_goal goal;
    pt_quat first_rotation; /* the joint's, at the start */
    pt_transform *home;     /* an owned block: the locals at the start */

    /* The last solve, which outlasts the drag. */
    pt_solver solver;
    pt_ik_result result;
    double seconds;
} pt_drag;

void pt_drag_release(pt_drag *drag);

bool pt_editor_is_dragging(const pt_editor *editor, int joint);

/* A joint's goal as it stands: its pin, the drag's target, or where it is. The target's position and rotation
 * are both filled, whether they are held or not. */
pt_ik_goal pt_editor_ik_goal(const pt_editor *editor, const pt_skeleton *skeleton, int joint);

/* Each solves for a goal and makes the result an edit; for a pinned joint, it moves the pin. The first goes
 * there at once and begins a drag. The second goes on from the joint's present goal, smoothly. */
pt_status pt_editor_solve_ik(pt_editor *editor, const pt_ik_goal *goal, pt_solver solver, pt_error *error);
pt_status pt_editor_drag_to(pt_editor *editor, const pt_ik_goal *goal, pt_error *error);

/* Keeps a drag going across an edit that left the skeleton as it was, such as a new chain, and solves again.
 */
pt_status pt_editor_resume_drag(pt_editor *editor, pt_error *error);

#endif
