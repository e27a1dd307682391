/* Gizmos: flat symbols at positions in the world, drawn over a picture. Widths and radii are in
 * pt_gizmo_canvas.unit. */
#ifndef PT_RENDER_OVERLAY_GIZMOS_H
#define PT_RENDER_OVERLAY_GIZMOS_H

#include "raster/draw_list.h"
#include "render/pen.h"
#include "rig/skeleton.h"

/* In braille, alpha is a priority. */
#define PT_GIZMO_BONE_COLOUR ((pt_rgba){150, 200, 215, 130})
#define PT_GIZMO_CHAIN_COLOUR ((pt_rgba){255, 176, 32, 200})
#define PT_GIZMO_ACTIVE_COLOUR ((pt_rgba){255, 255, 255, 255})
#define PT_GIZMO_MISS_COLOUR ((pt_rgba){255, 225, 60, 255})
#define PT_GIZMO_FAINT_COLOUR ((pt_rgba){200, 205, 215, 130})
#define PT_GIZMO_OUTLINE_COLOUR ((pt_rgba){12, 14, 18, 190})

extern const pt_rgba pt_axis_colours[3];

typedef struct pt_gizmo_canvas {
    const pt_camera *camera;
    pt_picture *picture;
    bool dots;  /* the picture is a layer of marks for braille, at one pixel a dot */
    float unit; /* the width of a thin line, in pixels */
} pt_gizmo_canvas;

pt_gizmo_canvas pt_gizmo_canvas_make(const pt_camera *camera, pt_picture *picture, bool dots);

pt_pen pt_gizmo_pen(const pt_gizmo_canvas *canvas, pt_rgba colour, float width);

/* False if the position is out of sight. */
bool pt_gizmo_project(const pt_gizmo_canvas *canvas, pt_vec3 position, pt_point *point);

/* The length in the world that takes up so many pixels at a position. */
float pt_gizmo_world_length(const pt_gizmo_canvas *canvas, pt_vec3 position, float pixels);

float pt_point_distance(pt_point a, pt_point b);

/* `along` is a fraction of the segment from `from` to `to`, and `across` a fraction of that segment rotated
 * by 90 degrees. */
pt_point pt_point_on_segment(pt_point from, pt_point to, float along, float across);

/* A dark outline sets the line off from any background. */
void pt_gizmo_outlined_line(const pt_gizmo_canvas *canvas, pt_point from, pt_point to, pt_rgba colour,
                            float width);

/* Draws nothing if the bone would be shorter than `shortest` pixels. */
void pt_gizmo_octahedron(const pt_gizmo_canvas *canvas, pt_vec3 head, pt_vec3 tail, pt_rgba colour,
                         float shortest);

/* Draws a bone from its head to its own tail: as an octahedron, or as the curve of a B-Bone. */
void pt_gizmo_bone(const pt_gizmo_canvas *canvas, const pt_skeleton *skeleton, int bone, pt_rgba colour);

void pt_gizmo_dot(const pt_gizmo_canvas *canvas, pt_vec3 position, pt_rgba colour, float width);
void pt_gizmo_cross(const pt_gizmo_canvas *canvas, pt_vec3 position, pt_rgba colour);
void pt_gizmo_diamond(const pt_gizmo_canvas *canvas, pt_vec3 position, pt_rgba colour);
void pt_gizmo_dashed_line(const pt_gizmo_canvas *canvas, pt_vec3 from, pt_vec3 to, pt_rgba colour,
                          float width);
void pt_gizmo_ring(const pt_gizmo_canvas *canvas, pt_vec3 position, pt_rgba colour, float radius);

#endif
