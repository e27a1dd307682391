#include "render/overlay/path_line.h"

#include "model/curve.h"
#include "render/overlay/ghosts.h"

static const pt_rgba KEY = {255, 215, 0, 235}; /* as in the timeline */

static pt_rgba colour_at(float time, float now, uint8_t alpha)
{
    pt_rgba colour = pt_past_and_future_colours[time > now + PT_KEY_TOLERANCE];
    colour.a = alpha;
    return colour;
}

/* The line fades toward its ends, so that the part near the playhead stands out where a path crosses itself.
 */
static void draw_line(const pt_gizmo_canvas *canvas, const pt_path_point *points, int count, float now)
{
    const float reach =
        pt_maxf(pt_maxf(now - points[0].time, points[count - 1].time - now), PT_KEY_TOLERANCE);
    for (int i = 1; i < count; i++) {
        const float nearness = 1 - 0.6F * pt_minf(fabsf(points[i].time - now) / reach, 1);
        const uint8_t alpha = (uint8_t)(canvas->dots ? 50 : 220 * nearness);
        const pt_pen pen = pt_gizmo_pen(canvas, colour_at(points[i].time, now, alpha), 1.1F);
        pt_point from;
        pt_point to;
        if (pt_gizmo_project(canvas, points[i - 1].position, &from) &&
            pt_gizmo_project(canvas, points[i].position, &to)) {
            pt_pen_line(&pen, from, to);
        }
    }
}

/* In braille a mark is centred on a dot, so that it has the same shape everywhere. */
static void draw_disc(const pt_gizmo_canvas *canvas, pt_point at, pt_rgba colour, float width)
{
    const pt_point centre = canvas->dots ? (pt_point){floorf(at.x) + 0.5F, floorf(at.y) + 0.5F} : at;
    const pt_pen pen = pt_gizmo_pen(canvas, colour, width);
    pt_pen_line(&pen, centre, centre);
}

/* A dot shrinks where it would run into the last one. */
static void draw_frames(const pt_gizmo_canvas *canvas, const pt_path_point *points, int count, float now)
{
    pt_point last = {INFINITY, INFINITY};
    for (int i = 0; i < count; i++) {
        pt_point at;
        if (points[i].is_frame && pt_gizmo_project(canvas, points[i].position, &at)) {
            const float width = pt_clampf(0.7F * pt_point_distance(last, at) / canvas->unit, 1.8F, 3.6F);
            draw_disc(canvas, at, colour_at(points[i].time, now, canvas->dots ? 230 : 255),
                      canvas->dots ? 1 : width);
            last = at;
        }
    }
}

static void draw_key(const pt_gizmo_canvas *canvas, pt_vec3 position, pt_rgba colour)
{
    pt_point at;
    if (!pt_gizmo_project(canvas, position, &at)) {
        return;
    }
    if (!canvas->dots) {
        draw_disc(canvas, at, PT_GIZMO_OUTLINE_COLOUR, 9.5F);
    }
    draw_disc(canvas, at, colour, canvas->dots ? 3 : 7);
}

void pt_path_line_draw(const pt_gizmo_canvas *canvas, const pt_path_point *points, int count, float now,
                       int selected)
{
    if (count == 0) {
        return;
    }
    draw_line(canvas, points, count, now);
    draw_frames(canvas, points, count, now);
    for (int i = 0; i < count; i++) {
        if (points[i].is_key && !points[i].is_dense) {
            draw_key(canvas, points[i].position, KEY);
        }
    }
    if (selected >= 0) {
        const pt_rgba colour = {255, 110, 60, 255};
        draw_key(canvas, points[selected].position, colour);
        pt_gizmo_ring(canvas, points[selected].position, colour, 8);
    }
}
