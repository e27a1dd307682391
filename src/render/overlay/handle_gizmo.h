/* The geometry of the handle's arrows and rings, which drawing and the mouse share. The gizmo keeps its size
 * on the screen. Points are in pixels of the canvas. */
#ifndef PT_RENDER_OVERLAY_HANDLE_GIZMO_H
#define PT_RENDER_OVERLAY_HANDLE_GIZMO_H

#include "render/overlay/gizmos.h"

enum { PT_RING_SEGMENTS = 48 };

typedef enum pt_gizmo_part_kind {
    PT_GIZMO_PART_NONE,
    PT_GIZMO_PART_CENTRE,
    PT_GIZMO_PART_ARROW,
    PT_GIZMO_PART_RING
} pt_gizmo_part_kind;

typedef struct pt_gizmo_part {
    pt_gizmo_part_kind kind;
    int axis; /* of an arrow or a ring */
} pt_gizmo_part;

typedef struct pt_handle_gizmo {
    const pt_gizmo_canvas *canvas;
    pt_vec3 origin;
    pt_quat axes;
    bool has_rings;
} pt_handle_gizmo;

/* A point of an axis, in arrow lengths from the origin. False if it is out of sight. */
bool pt_handle_gizmo_arrow_point(const pt_handle_gizmo *gizmo, int axis, float lengths, pt_point *point);

/* The ends of one of a ring's segments. False if it is out of sight or, unless `whole`, at the back. */
bool pt_handle_gizmo_ring_segment(const pt_handle_gizmo *gizmo, int axis, int segment, bool whole,
                                  pt_point ends[2]);

/* The part that is within `tolerance` pixels of a point, and its distance. The centre comes before the
 * arrows, and those before the rings. An arrow that points at the viewer cannot be picked. */
pt_gizmo_part pt_handle_gizmo_pick(const pt_handle_gizmo *gizmo, pt_point point, float tolerance,
                                   float *distance);

/* The world distance along an axis by which the origin follows a motion of the pointer. Along an axis that
 * points at the viewer, it follows the vertical motion. */
float pt_handle_gizmo_slide(const pt_handle_gizmo *gizmo, int axis, pt_point from, pt_point to);

/* The radians about an axis by which a ring follows a motion of the pointer: around the origin or, for a ring
 * that is seen from its edge, along its near side. */
double pt_handle_gizmo_turn(const pt_handle_gizmo *gizmo, int axis, pt_point from, pt_point to);

#endif
