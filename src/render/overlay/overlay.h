/* What the poser draws over the mesh: the skeleton, the active joint and its chain, pins, and the target. */
#ifndef PT_RENDER_OVERLAY_OVERLAY_H
#define PT_RENDER_OVERLAY_OVERLAY_H

#include "ik/ik.h"
#include "model/document.h"
#include "render/overlay/gizmos.h"

extern const pt_rgba pt_axis_colours[3];

typedef struct pt_overlay {
    const pt_document *document;
    const pt_skeleton *skeletons; /* one for each of the document's objects */
    int object;                   /* the active object */
    const int *marks;             /* a block: the joints that are selected besides the active joint */
    bool at_rest;                 /* bones are drawn from head to tail, as they are edited */
    bool all_bones;               /* otherwise only the selection and its chain */
    pt_ik_goal goal;              /* the active joint or PT_NO_BONE, with the handle as its target */
    bool has_handle;              /* there is a handle: the point that the keys move */
    bool reaches;                 /* the joint is to reach the handle by IK */
    float brush_radius;           /* if the handle is the brush; else 0 */
    pt_quat axes;                 /* of the handle's arrows */
    int latch;                    /* the axis that the handle slides along, or -1 */
    bool plain;                   /* no arrows, for a small picture */
    float floor;                  /* the height to which a line drops from the handle */
} pt_overlay;

/* With `dots` the picture is a layer of marks for braille, at one pixel a dot. */
void pt_overlay_draw(const pt_overlay *overlay, const pt_camera *camera, bool dots, pt_picture *picture);

/* The skeletons alone, of all objects. */
void pt_overlay_draw_bones(const pt_document *document, const pt_skeleton *skeletons, const pt_camera *camera,
                           pt_picture *picture);

/* Where an arrow's letter goes, in pixels. False if the letter is out of sight. In braille the caller draws
 * the letters. */
bool pt_overlay_label_position(const pt_overlay *overlay, const pt_camera *camera, pt_picture *dots, int axis,
                               pt_point *position);

/* overlay_rig.c: the parts of pt_overlay_draw that show how the rig is made. */
void pt_overlay_draw_armature(const pt_overlay *overlay, const pt_gizmo_canvas *canvas);
void pt_overlay_draw_constraints(const pt_overlay *overlay, const pt_gizmo_canvas *canvas);
void pt_overlay_draw_brush(const pt_overlay *overlay, const pt_gizmo_canvas *canvas);

#endif
