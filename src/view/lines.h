/* Line drawings of a frame that was drawn with its surfaces kept. A pen that dots makes marks for braille. */
#ifndef PT_LINES_H
#define PT_LINES_H

#include "raster/raster.h"
#include "scene/evaluate.h"
#include "view/pen.h"

/* The edges of the triangles, where they are not hidden. */
void pt_lines_draw_edges(const pt_evaluation *posed, const pt_camera *camera, const pt_frame *frame,
                         const pt_pen *pen);

/* Whether a pixel is at the rim of what was drawn; and a dot on each that is. */
bool pt_lines_is_on_rim(const pt_frame *frame, int x, int y);
void pt_lines_draw_outline(const pt_frame *frame, const pt_pen *pen);

#endif
