/* The poser's picture of the scene, with the overlay and a small second view from the side. */
#ifndef PT_TUI_VIEWPORT_VIEWPORT_H
#define PT_TUI_VIEWPORT_VIEWPORT_H

#include "editor/editor.h"
#include "editor/view/motion_path.h"
#include "render/overlay/handle_gizmo.h"
#include "render/renderer.h"
#include "term/cells.h"
#include "tui/viewport/body_marks.h"
#include "tui/viewport/camera.h"
#include "tui/viewport/close_up.h"
#include "tui/viewport/side_view.h"

typedef enum pt_viewport_shading {
    PT_SHADING_SOLID,
    PT_SHADING_WIREFRAME,
    PT_SHADING_XRAY,
    PT_SHADING_COUNT
} pt_viewport_shading;

#define PT_SHADING_NAMES "solid|wireframe|xray"

/* The main view or the side view. */
typedef struct pt_pane {
    pt_picture overlay_dots; /* the overlay, when the picture is drawn in braille dots */
    pt_camera camera;
    pt_extent size; /* in pixels or dots */
    int left;       /* of the pane in the whole picture; both panes start at its top */
    bool is_dotted;
    bool has_gizmo, has_rings;
} pt_pane;

/* With PT_RINGS_AUTO, braille and small pictures have no rings until the mouse is used, to keep them clear.
 */
typedef enum pt_ring_display { PT_RINGS_AUTO, PT_RINGS_ON, PT_RINGS_OFF } pt_ring_display;

/* Initialise with {.renderer.pool = ...}. */
typedef struct pt_viewport {
    pt_viewport_shading shading;
    bool hides_bones, hides_side, hides_grid, shows_ghosts, shows_path;

    pt_ring_display rings;
    pt_body_marks_view body_marks;

    /* Set by the mouse. */
    pt_gizmo_part grabbed;
    bool holds_side_view; /* which stays in its corner while it is dragged in */

    bool has_selected_key; /* of the motion path, which is being dragged */
    float selected_key_time;

    pt_close_up close_up;

    bool skips_antialiasing; /* whatever the editor's settings say */

    /* Of the last picture. */
    pt_renderer renderer, side_renderer, ghost_renderer;
    pt_pane main, side;
    pt_inset_place side_place;
    pt_motion_path path;
    float grid_spacing; /* in world units */

    pt_viewport_camera camera;
} pt_viewport;

void pt_viewport_release(pt_viewport *viewport);

/* Makes the next picture frame the scene anew. */
static inline void pt_viewport_reframe(pt_viewport *viewport)
{
    viewport->camera.aspect = 0;
    viewport->side_place = PT_INSET_RIGHT;
}

/* A point's position in the last picture, in picture heights from the top left, with its depth in z. False if
 * the point is behind the camera, or there is no picture yet. */
bool pt_viewport_project(const pt_viewport *viewport, pt_vec3 point, pt_vec3 *projected);

/* pt_viewport_project for either pane. The position is still that in the whole picture. */
bool pt_viewport_project_in(const pt_viewport *viewport, const pt_pane *pane, pt_vec3 point,
                            pt_vec3 *projected);

/* Leaves an opaque picture in viewport->renderer.frame. */
pt_status pt_viewport_draw_pixels(pt_viewport *viewport, const pt_editor *editor, int width, int height,
                                  pt_error *error);

/* Fills cells that already have their size. */
pt_status pt_viewport_draw_dots(pt_viewport *viewport, const pt_editor *editor, bool ascii,
                                bool light_background, pt_cells *cells, pt_error *error);

#endif
