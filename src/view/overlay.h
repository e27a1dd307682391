/* What the poser draws over the mesh: the skeleton, the active joint and its chain, pins, and the target. */
#ifndef PT_OVERLAY_H
#define PT_OVERLAY_H

#include "base/picture.h"
#include "ik/ik.h"
#include "raster/draw_list.h"
#include "view/pen.h"

extern const pt_rgba pt_axis_colours[3];

typedef struct pt_overlay {
    const pt_skeleton *skeleton;
    const pt_channel *pose;
    bool all_bones;  /* otherwise only the active chain */
    pt_ik_goal goal; /* of the active joint; its joint is PT_NO_BONE if there is none */
    pt_quat axes;    /* of the target's arrows */
    int latch;       /* the axis that it slides along, or -1 */
    bool plain;      /* no arrows, for a small picture */
    float floor;     /* the height to which a line drops from the target */
} pt_overlay;

/* With `dots` the picture is a layer of marks for braille, at one pixel a dot. */
void pt_overlay_draw(const pt_overlay *overlay, const pt_camera *camera, bool dots, pt_picture *picture);

/* Where an arrow's letter goes, in pixels. False if it is out of sight. Among dots, letters are the caller's
 * to draw. */
bool pt_overlay_label_place(const pt_overlay *overlay, const pt_camera *camera, pt_picture *dots, int axis,
                            pt_point *place);

#endif
