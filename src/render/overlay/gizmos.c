#include "render/overlay/gizmos.h"

#include "render/camera.h"
#include "rig/bbone.h"

const pt_rgba pt_axis_colours[3] = {{255, 72, 84, 255}, {96, 220, 72, 255}, {72, 148, 255, 255}};

pt_gizmo_canvas pt_gizmo_canvas_make(const pt_camera *camera, pt_picture *picture, bool dots)
{
    const float min_unit = picture->height < 150 ? 0.5F : 0.8F;
    return (pt_gizmo_canvas){camera, picture, dots,
                             dots ? 1 : pt_maxf((float)picture->height / 520, min_unit)};
}

float pt_gizmo_world_length(const pt_gizmo_canvas *canvas, pt_vec3 position, float pixels)
{
    const pt_camera *camera = canvas->camera;
    const float depth =
        camera->orthographic ? 1 : pt_vec3_dot(pt_vec3_sub(position, camera->eye), camera->forward);
    return pixels * 2 * camera->half_height * depth / (float)canvas->picture->height;
}

pt_pen pt_gizmo_pen(const pt_gizmo_canvas *canvas, pt_rgba colour, float width)
{
    return (pt_pen){canvas->picture, colour, width * canvas->unit, canvas->dots};
}

bool pt_gizmo_project(const pt_gizmo_canvas *canvas, pt_vec3 position, pt_point *point)
{
    pt_vec3 projected;
    const bool seen = pt_camera_project(canvas->camera, canvas->picture->width, canvas->picture->height,
                                        position, &projected);
    *point = (pt_point){projected.x, projected.y};
    return seen && fabsf(projected.x) + fabsf(projected.y) < 1e6F;
}

float pt_point_distance(pt_point a, pt_point b)
{
    return pt_vec3_length((pt_vec3){a.x - b.x, a.y - b.y, 0});
}

pt_point pt_point_on_segment(pt_point from, pt_point to, float along, float across)
{
    const pt_point segment = {to.x - from.x, to.y - from.y};
    return (pt_point){from.x + segment.x * along - segment.y * across,
                      from.y + segment.y * along + segment.x * across};
}

void pt_gizmo_outlined_line(const pt_gizmo_canvas *canvas, pt_point from, pt_point to, pt_rgba colour,
                            float width)
{
    const pt_pen outline = pt_gizmo_pen(canvas, PT_GIZMO_OUTLINE_COLOUR, width + 1.6F);
    const pt_pen pen = pt_gizmo_pen(canvas, colour, width);
    if (!canvas->dots) {
        pt_pen_line(&outline, from, to);
    }
    pt_pen_line(&pen, from, to);
}

void pt_gizmo_cross(const pt_gizmo_canvas *canvas, pt_vec3 position, pt_rgba colour)
{
    const float arm = (canvas->dots ? 2 : 3.5F) * canvas->unit;
    pt_point at;
    if (pt_gizmo_project(canvas, position, &at)) {
        pt_gizmo_outlined_line(canvas, (pt_point){at.x - arm, at.y - arm}, (pt_point){at.x + arm, at.y + arm},
                               colour, canvas->dots ? 1 : 1.6F);
        pt_gizmo_outlined_line(canvas, (pt_point){at.x - arm, at.y + arm}, (pt_point){at.x + arm, at.y - arm},
                               colour, canvas->dots ? 1 : 1.6F);
    }
}

void pt_gizmo_dashed_line(const pt_gizmo_canvas *canvas, pt_vec3 from, pt_vec3 to, pt_rgba colour,
                          float width)
{
    const pt_pen pen = pt_gizmo_pen(canvas, colour, canvas->dots ? 1 : width);
    pt_point ends[2];
    if (pt_gizmo_project(canvas, from, &ends[0]) && pt_gizmo_project(canvas, to, &ends[1])) {
        pt_pen_dashed_line(&pen, ends[0], ends[1], (canvas->dots ? 1.5F : 4) * canvas->unit);
    }
}

void pt_gizmo_ring(const pt_gizmo_canvas *canvas, pt_vec3 position, pt_rgba colour, float radius)
{
    const pt_pen outline = pt_gizmo_pen(canvas, PT_GIZMO_OUTLINE_COLOUR, 3.2F);
    const pt_pen pen = pt_gizmo_pen(canvas, colour, canvas->dots ? 1 : 1.6F);
    pt_point centre;
    if (!pt_gizmo_project(canvas, position, &centre)) {
        return;
    }
    if (!canvas->dots) {
        pt_pen_ring(&outline, centre, radius * canvas->unit);
    }
    pt_pen_ring(&pen, centre, radius * (canvas->dots ? 0.45F : canvas->unit));
}

/* With a lit and a shaded half, as an octahedron looks from the side. */
static void draw_octahedron(const pt_gizmo_canvas *canvas, pt_point head, pt_point tail, pt_rgba colour)
{
    const float length = pt_point_distance(head, tail);
    if (canvas->dots || length < 1) {
        const pt_pen pen = pt_gizmo_pen(canvas, colour, 1);
        pt_pen_line(&pen, head, tail);
        return;
    }
    const float spread =
        pt_minf(0.11F, (colour.a > PT_GIZMO_BONE_COLOUR.a ? 4.5F : 3) * canvas->unit / length);
    const float lit_side = tail.y - head.y > tail.x - head.x ? spread : -spread;
    const pt_point corners[2] = {pt_point_on_segment(head, tail, 0.16F, lit_side),
                                 pt_point_on_segment(head, tail, 0.16F, -lit_side)};
    const uint8_t alpha = (uint8_t)(colour.a + 50);
    const pt_pen lit = pt_gizmo_pen(canvas, (pt_rgba){colour.r, colour.g, colour.b, alpha}, 0);
    const pt_rgba darker = {(uint8_t)(colour.r * 5 / 8), (uint8_t)(colour.g * 5 / 8),
                            (uint8_t)(colour.b * 5 / 8), alpha};
    const pt_pen shaded = pt_gizmo_pen(canvas, darker, 0);
    const pt_pen outline = pt_gizmo_pen(canvas,
                                        (pt_rgba){PT_GIZMO_OUTLINE_COLOUR.r, PT_GIZMO_OUTLINE_COLOUR.g,
                                                  PT_GIZMO_OUTLINE_COLOUR.b, (uint8_t)(colour.a / 2)},
                                        0.8F);
    for (int side = 0; side < 2; side++) {
        pt_pen_line(&outline, head, corners[side]);
        pt_pen_line(&outline, corners[side], tail);
    }
    pt_pen_triangle(&lit, head, corners[0], tail);
    pt_pen_triangle(&shaded, head, corners[1], tail);
}

void pt_gizmo_octahedron(const pt_gizmo_canvas *canvas, pt_vec3 head, pt_vec3 tail, pt_rgba colour,
                         float shortest)
{
    pt_point ends[2];
    if (pt_gizmo_project(canvas, head, &ends[0]) && pt_gizmo_project(canvas, tail, &ends[1]) &&
        pt_point_distance(ends[0], ends[1]) >= shortest) {
        draw_octahedron(canvas, ends[0], ends[1], colour);
    }
}

/* The outline of the whole curve comes first, so that it does not cut the line at each bend. */
static void draw_curve(const pt_gizmo_canvas *canvas, const pt_vec3 *points, int count, pt_rgba colour)
{
    const pt_rgba solid = {colour.r, colour.g, colour.b, canvas->dots ? colour.a : 255};
    const pt_pen pens[] = {pt_gizmo_pen(canvas, PT_GIZMO_OUTLINE_COLOUR, 4),
                           pt_gizmo_pen(canvas, solid, canvas->dots ? 1 : 2.2F)};
    for (int pen = canvas->dots; pen < PT_COUNT_OF(pens); pen++) {
        for (int i = 1; i < count; i++) {
            pt_point ends[2];
            if (pt_gizmo_project(canvas, points[i - 1], &ends[0]) &&
                pt_gizmo_project(canvas, points[i], &ends[1])) {
                pt_pen_line(&pens[pen], ends[0], ends[1]);
            }
        }
    }
}

void pt_gizmo_bone(const pt_gizmo_canvas *canvas, const pt_skeleton *skeleton, int bone, pt_rgba colour)
{
    pt_vec3 points[PT_MAX_SEGMENT_JOINTS];
    const int count = pt_bbone_points(skeleton, bone, points);
    if (count == 2) {
        pt_gizmo_octahedron(canvas, points[0], points[1], colour, 0);
    } else {
        draw_curve(canvas, points, count, colour);
    }
}

void pt_gizmo_dot(const pt_gizmo_canvas *canvas, pt_vec3 position, pt_rgba colour, float width)
{
    pt_point at;
    if (pt_gizmo_project(canvas, position, &at)) {
        pt_gizmo_outlined_line(canvas, at, at,
                               (pt_rgba){colour.r, colour.g, colour.b, canvas->dots ? colour.a : 255},
                               canvas->dots ? width / 2 : width);
    }
}

void pt_gizmo_diamond(const pt_gizmo_canvas *canvas, pt_vec3 position, pt_rgba colour)
{
    const float arm = (canvas->dots ? 3 : 8) * canvas->unit;
    pt_point at;
    if (!pt_gizmo_project(canvas, position, &at)) {
        return;
    }
    const pt_point corners[] = {
        {at.x - arm, at.y}, {at.x, at.y - arm}, {at.x + arm, at.y}, {at.x, at.y + arm}};
    for (int i = 0; i < PT_COUNT_OF(corners); i++) {
        pt_gizmo_outlined_line(canvas, corners[i], corners[(i + 1) % PT_COUNT_OF(corners)], colour,
                               canvas->dots ? 1 : 1.5F);
    }
}
