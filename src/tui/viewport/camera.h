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
} pt_framed_scene;

typedef struct pt_viewport_camera {
    pt_framing framing;
    float aspect; /* that `framing` was made for; 0 asks for a new framing */
    pt_framed_scene scene;

    pt_framing side_framing;
    float side_azimuth; /* that `side_framing` was made for; NaN asks for a new framing */

    /* While the editor shows a preview: the point that the camera follows, now and at the last update. */
    pt_vec3 followed, last_followed;
} pt_viewport_camera;

void pt_viewport_camera_release(pt_viewport_camera *camera);

/* Brings the framing up to date for a picture of this size, of which the scene takes the fraction `fill`. */
pt_status pt_viewport_camera_update(pt_viewport_camera *camera, const pt_editor *editor, pt_extent size,
                                    float fill, pt_evaluation *scratch, pt_error *error);

/* Pans and zooms the orbit so that the goal's joint and its chain fill the picture. */
void pt_viewport_camera_focus(const pt_viewport_camera *camera, const pt_skeleton *skeleton,
                              const pt_ik_goal *goal, float time, pt_orbit *orbit);

#endif
