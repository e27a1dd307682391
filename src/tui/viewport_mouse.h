/* Turns clicks and drags in the viewport into commands. Positions are in cells from the screen's top left. */
#ifndef PT_TUI_VIEWPORT_MOUSE_H
#define PT_TUI_VIEWPORT_MOUSE_H

#include "term/input.h"
#include "tui/controls/command_runner.h"
#include "tui/viewport/canvas.h"

typedef enum pt_mouse_drag {
    PT_MOUSE_DRAG_NONE,
    PT_MOUSE_DRAG_HANDLE,
    PT_MOUSE_DRAG_PATH_KEY,
    PT_MOUSE_DRAG_BRUSH,
    PT_MOUSE_DRAG_ORBIT,
    PT_MOUSE_DRAG_PAN
} pt_mouse_drag;

/* Initialise the two pointers, which are borrowed. */
typedef struct pt_viewport_mouse {
    pt_command_runner *runner;
    const pt_canvas *canvas;

    pt_mouse_drag drag;
    pt_gizmo_part part; /* by which the handle is dragged */
    bool in_side_view;
    bool picks_on_click; /* nothing was selected by the press, so a release without motion selects */
    double degrees;      /* that a ring has been turned by */
    bool has_moved;      /* since the button went down */
    bool has_undo_step;  /* which the rest of the drag extends */
    bool erases;         /* the brush subtracts weight */
    float x, y;          /* where the drag has got to */
    pt_vec3 key_target;  /* where it has taken a key of the motion path, in world space */
} pt_viewport_mouse;

void pt_viewport_mouse_press(pt_viewport_mouse *mouse, const pt_mouse *event, float x, float y);

/* Requires a drag other than PT_MOUSE_DRAG_NONE. */
void pt_viewport_mouse_drag(pt_viewport_mouse *mouse, float x, float y);

void pt_viewport_mouse_release(pt_viewport_mouse *mouse, float x, float y);

/* Ends a drag with no click. What the drag has done stays. */
void pt_viewport_mouse_cancel(pt_viewport_mouse *mouse);

#endif
