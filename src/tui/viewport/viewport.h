/* The poser's picture of the scene, with the overlay and a small second view from the side. */
#ifndef PT_TUI_VIEWPORT_VIEWPORT_H
#define PT_TUI_VIEWPORT_VIEWPORT_H

#include "editor/editor.h"
#include "render/framing.h"
#include "render/renderer.h"
#include "term/cells.h"

typedef enum pt_viewport_shading {
    PT_SHADING_SOLID,
    PT_SHADING_WIREFRAME,
    PT_SHADING_XRAY,
    PT_SHADING_COUNT
} pt_viewport_shading;

#define PT_SHADING_NAMES "solid|wireframe|xray"

/* One camera's picture. */
typedef struct pt_pane {
    pt_picture marks; /* the overlay, when the picture is dots */
    pt_camera camera;
} pt_pane;

/* What a framing was made for. */
typedef struct pt_framed_scene {
    const char *path; /* owned: the document's */
    int object, object_count;
    int action, action_count;
    bool at_rest, follows;
    float lens;
} pt_framed_scene;

/* Start with {.renderer.pool = ...}. The framing holds still while the pose changes, or the body would swim.
 */
typedef struct pt_viewport {
    pt_viewport_shading shading;
    bool hides_bones, hides_side, shows_ghosts, shows_path;

    /* Of the last picture. */
    pt_renderer renderer, side_renderer, ghost_renderer;
    pt_pane main, side;

    /* Of an editor's preview: a point that the camera goes along with, now and when framed. */
    pt_vec3 followed, framed_at;
    pt_framing framing, side_framing;
    float side_azimuth;  /* that the side was framed for; NaN asks for a new framing */
    float framed_aspect; /* 0 asks for a new framing */
    pt_framed_scene framed;
} pt_viewport;

void pt_viewport_release(pt_viewport *viewport);

/* Leaves an opaque picture in viewport->renderer.frame. */
pt_status pt_viewport_draw_pixels(pt_viewport *viewport, const pt_editor *editor, int width, int height,
                                  pt_error *error);

/* Fills cells that already have their size. */
pt_status pt_viewport_draw_dots(pt_viewport *viewport, const pt_editor *editor, bool ascii,
                                bool light_background, pt_cells *cells, pt_error *error);

/* viewport_camera.c: brings the framing up to date for a picture of this size, which the scene fills by a
 * share. */
pt_status pt_viewport_frame(pt_viewport *viewport, const pt_editor *editor, int width, int height, float fill,
                            pt_error *error);

/* viewport_camera.c: pans and zooms so that the active joint and its chain fill the picture. */
void pt_viewport_focus(const pt_viewport *viewport, const pt_skeleton *skeleton, const pt_ik_goal *goal,
                       float time, pt_orbit *orbit);

/* viewport_camera.c: a point's place in the last picture, in shares of its height from its top left, with the
 * depth in z. False if it is behind the camera, or there is no picture yet. */
bool pt_viewport_project(const pt_viewport *viewport, pt_vec3 point, pt_vec3 *projected);

#endif
