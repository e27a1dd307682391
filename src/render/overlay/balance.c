#include "render/overlay/balance.h"

static const pt_rgba SUPPORTED = {70, 235, 170, 230};
static const pt_rgba UNSOUND = {255, 60, 50, 240};

/* In pt_gizmo_canvas.unit, or in dots. */
static const float OVERLAP_RADIUS = 8;
static const float OVERLAP_RADIUS_IN_DOTS = 3;

/* Overlaps whose marks would cover each other get one mark. */
static bool is_marked(const pt_point *marks, int count, pt_point point, float radius)
{
    for (int i = 0; i < count; i++) {
        if (pt_point_distance(marks[i], point) < 2 * radius) {
            return true;
        }
    }
    return false;
}

void pt_overlay_draw_balance(const pt_gizmo_canvas *canvas, const pt_balance *balance, float floor)
{
    const pt_rgba colour = balance->is_supported ? SUPPORTED : UNSOUND;
    pt_vec3 below = {balance->centre.x, balance->corner_count > 0 ? INFINITY : floor, balance->centre.z};
    for (int i = 0; i < balance->corner_count; i++) {
        below.y = pt_minf(below.y, balance->corners[i].y);
    }
    for (int i = 0; i < balance->corner_count; i++) {
        const pt_vec3 corner = balance->corners[i];
        const pt_vec3 next = balance->corners[(i + 1) % balance->corner_count];
        pt_point from;
        pt_point to;
        if (pt_gizmo_project(canvas, (pt_vec3){corner.x, below.y, corner.z}, &from) &&
            pt_gizmo_project(canvas, (pt_vec3){next.x, below.y, next.z}, &to)) {
            pt_gizmo_outlined_line(canvas, from, to, colour, canvas->dots ? 1 : 1.5F);
        }
    }
    pt_gizmo_dashed_line(canvas, balance->centre, below, colour, 1.5F);
    pt_gizmo_dot(canvas, below, colour, 5);
    pt_gizmo_diamond(canvas, balance->centre, colour);
}

void pt_overlay_draw_overlaps(const pt_gizmo_canvas *canvas, const pt_body_overlaps *overlaps)
{
    const float radius = canvas->dots ? OVERLAP_RADIUS_IN_DOTS : OVERLAP_RADIUS * canvas->unit;
    pt_point marks[PT_MAX_OVERLAPS];
    int count = 0;
    for (int i = 0; i < overlaps->count; i++) {
        pt_point at;
        if (!pt_gizmo_project(canvas, overlaps->list[i].position, &at) ||
            is_marked(marks, count, at, radius)) {
            continue;
        }
        marks[count++] = at;
        for (int stroke = 0; stroke < 2; stroke++) {
            const float rise = stroke == 0 ? radius : -radius;
            pt_gizmo_outlined_line(canvas, (pt_point){at.x - radius, at.y - rise},
                                   (pt_point){at.x + radius, at.y + rise}, UNSOUND, canvas->dots ? 1 : 2.5F);
        }
    }
}
