/* Marks that stand for things of the world, over a picture. Widths and radii are in thin lines. */
#ifndef PT_SKETCH_H
#define PT_SKETCH_H

#include "raster/draw_list.h"
#include "rig/skeleton.h"
#include "view/pen.h"

/* Among dots, alpha is a priority. */
#define PT_INK_BONE ((pt_rgba){150, 200, 215, 130})
#define PT_INK_CHAIN ((pt_rgba){255, 176, 32, 200})
#define PT_INK_ACTIVE ((pt_rgba){255, 255, 255, 255})
#define PT_INK_FAINT ((pt_rgba){200, 205, 215, 130})
#define PT_INK_RIM ((pt_rgba){12, 14, 18, 190})

typedef struct pt_sketch {
    const pt_camera *camera;
    pt_picture *picture;
    bool dots;  /* the picture is a layer of marks for braille, at one pixel a dot */
    float unit; /* pixels of a thin line */
} pt_sketch;

pt_sketch pt_sketch_over(const pt_camera *camera, pt_picture *picture, bool dots);

pt_pen pt_sketch_pen(const pt_sketch *on, pt_rgba colour, float width);

/* False if it is out of sight. */
bool pt_sketch_project(const pt_sketch *on, pt_vec3 position, pt_point *point);

/* The length in the world that takes up so many pixels at a position. */
float pt_sketch_span(const pt_sketch *on, pt_vec3 position, float pixels);

float pt_point_distance(pt_point a, pt_point b);

/* From `from`, by shares of the way to `to` and of that way turned a quarter. */
pt_point pt_point_beside(pt_point from, pt_point to, float along, float across);

/* A dark rim sets it off from any background. */
void pt_sketch_rimmed(const pt_sketch *on, pt_point from, pt_point to, pt_rgba colour, float width);

/* Nothing if it would be shorter than `shortest` pixels. */
void pt_sketch_kite(const pt_sketch *on, pt_vec3 head, pt_vec3 tail, pt_rgba colour, float shortest);

/* From its head to its own tail: a kite, or the curve of a B-Bone. */
void pt_sketch_bone(const pt_sketch *on, const pt_skeleton *skeleton, int bone, pt_rgba colour);

void pt_sketch_bead(const pt_sketch *on, pt_vec3 position, pt_rgba colour, float width);
void pt_sketch_cross(const pt_sketch *on, pt_vec3 position, pt_rgba colour);
void pt_sketch_diamond(const pt_sketch *on, pt_vec3 position, pt_rgba colour);
void pt_sketch_dashes(const pt_sketch *on, pt_vec3 from, pt_vec3 to, pt_rgba colour, float width);
void pt_sketch_ring(const pt_sketch *on, pt_vec3 position, pt_rgba colour, float radius);

#endif
