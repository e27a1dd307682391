/* Framing the viewport's scene. The framing holds still while the pose changes, or the body would drift
 * about. */
#ifndef PT_TUI_VIEWPORT_CAMERA_H
#define PT_TUI_VIEWPORT_CAMERA_H

#include "editor/editor.h"
#include "render/framing.h"
#include "term/probe.h"

/* The scene that a framing was made for. */
typedef struct pt_framed_scene {
    const char *path; /* owned: the document's */
    int object, object_count;
    int action, action_count;
    bool at_rest, follows;
    float lens;
    bool is_render; /* the picture holds the frame of a render, and the framing is the render's */
    bool is_free;
} pt_framed_scene;

/* How far the scene extends from the middle of the unzoomed picture, in picture heights. */
typedef struct pt_scene_reach {
    float left, right;
} pt_scene_reach;

typedef struct pt_viewport_camera {
    pt_framing framing;
    float aspect; /* that `framing` was made for; 0 asks for a new framing */
    pt_framed_scene scene;
    float scale;          /* by which the last picture held more than the framing; 0 before the first */
    float base_distance;  /* the framing's, apart from what the present angles need */
    pt_scene_reach reach; /* zero until it has been measured in this framing */
    pt_orbit checked; /* from whose angles the scene was last found to fit; its zoom is 0 if there are none */
    float checked_aspect;

    /* What a render's framing depends on besides the scene. */
    const pt_action *actions; /* owned; NULL for the viewport's own framing */
    pt_orbit stored_orbit;

    pt_framing side_framing;
    float side_azimuth; /* that `side_framing` was made for; NaN asks for a new framing */

    /* While the editor shows a preview: the point that the camera follows, now and at the last update. */
    pt_vec3 followed, last_followed;
} pt_viewport_camera;

static inline float pt_render_aspect(const pt_render_settings *settings)
{
    return (float)settings->width / (float)settings->height;
}

void pt_viewport_camera_release(pt_viewport_camera *camera);

/* Brings the framing up to date for a picture of this size, of which the scene takes the fraction `fill`. */
pt_status pt_viewport_camera_update(pt_viewport_camera *camera, const pt_editor *editor, pt_extent size,
                                    float fill, pt_evaluation *scratch, pt_error *error);

/* Measured once for each framing, so it holds still while the pose changes. */
pt_scene_reach pt_viewport_camera_reach(pt_viewport_camera *camera, const pt_editor *editor,
                                        const pt_evaluation *posed, float fill);

/* Backs away as far as the view's angles need for all of the posed scene to be seen, in a picture of this
 * aspect. Does nothing if the user has zoomed, panned or aimed. */
void pt_viewport_camera_fit_angles(pt_viewport_camera *camera, const pt_editor *editor,
                                   const pt_evaluation *posed, float aspect);

/* Pans and zooms the orbit so that the goal's joint and its chain fill the picture. */
void pt_viewport_camera_focus(const pt_viewport_camera *camera, const pt_skeleton *skeleton,
                              const pt_ik_goal *goal, float time, pt_orbit *orbit);

#endif
