/* Wireframes and silhouettes, from a frame that was rendered with its depths kept. */
#ifndef PT_RENDER_OVERLAY_WIREFRAME_H
#define PT_RENDER_OVERLAY_WIREFRAME_H

#include "eval/evaluate.h"
#include "raster/raster.h"
#include "render/pen.h"

/* The edges of the triangles, where they are not hidden. */
void pt_wireframe_draw(const pt_evaluation *posed, const pt_camera *camera, const pt_framebuffer *frame,
                       const pt_pen *pen);

/* The silhouette is the covered pixels that border on the background. */
bool pt_silhouette_contains(const pt_framebuffer *frame, int x, int y);
void pt_silhouette_draw(const pt_framebuffer *frame, const pt_pen *pen);

#endif
