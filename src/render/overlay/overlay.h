/* What the poser draws over the mesh: the skeleton, the active joint and its chain, pins, and the target. */
#ifndef PT_RENDER_OVERLAY_OVERLAY_H
#define PT_RENDER_OVERLAY_OVERLAY_H

#include "render/overlay/gizmos.h"
#include "render/overlay/state.h"

/* With `dots` the picture is a layer of marks for braille, at one pixel a dot. */
void pt_overlay_draw(const pt_overlay *overlay, const pt_camera *camera, bool dots, pt_picture *picture);

/* The skeletons alone, of all objects. */
void pt_overlay_draw_bones(const pt_document *document, const pt_skeleton *skeletons, const pt_camera *camera,
                           pt_picture *picture);

#endif
