/* Finding the pane, the joint or the mesh under the mouse. Positions are in picture heights from the
 * viewport's top left. */
#ifndef PT_TUI_VIEWPORT_PICKING_H
#define PT_TUI_VIEWPORT_PICKING_H

#include "render/picking.h"
#include "tui/viewport/viewport.h"

typedef struct pt_joint_pick {
    int joint;    /* or PT_NO_BONE */
    pt_grip grip; /* the part of the joint's bone */
    float score;  /* its distance, which counts for more if the joint is a detail */
} pt_joint_pick;

/* The side view if it is shown under the cursor, or else the main view. */
const pt_pane *pt_viewport_pick_pane(const pt_viewport *viewport, pt_vec3 cursor);

/* The active object's nearest joint within the radius, in the pane under the cursor. */
pt_joint_pick pt_viewport_pick_joint(const pt_viewport *viewport, pt_editor *editor, pt_vec3 cursor,
                                     float radius);

/* The index of the motion path's nearest key within the radius, or -1. A joint that is as near wins. */
int pt_viewport_pick_path_key(const pt_viewport *viewport, pt_editor *editor, pt_vec3 cursor, float radius);

pt_pick pt_viewport_pick_surface(const pt_viewport *viewport, pt_editor *editor, pt_vec3 cursor);

#endif
