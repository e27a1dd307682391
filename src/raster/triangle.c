#include "raster/triangle.h"

enum { PLANE_COUNT = 5, MAX_CORNERS = PT_MAX_CLIPPED_TRIANGLES + 2 };

/* Clipping is rare and its corners lie far apart, so it works in doubles. */
typedef struct clip_corner {
    double x, y; /* from the screen's centre, times w */
    double depth;
    pt_screen_vertex projected; /* kept if valid, so that unclipped neighbours still fit */
} clip_corner;

typedef struct clip_polygon {
    int count;
    clip_corner corners[MAX_CORNERS];
} clip_polygon;

/* A position's distances across, down and in depth from the eye. */
static pt_vec3 to_view(const pt_projection *projection, pt_vec3 position)
{
    const pt_vec3 offset = pt_vec3_sub(position, projection->eye);
    return (pt_vec3){pt_vec3_dot(offset, projection->across), pt_vec3_dot(offset, projection->down),
                     pt_vec3_dot(offset, projection->forward)};
}

pt_screen_vertex pt_screen_vertex_project(const pt_projection *projection, pt_vec3 position)
{
    const pt_vec3 view = to_view(projection, position);
    const float w = projection->orthographic ? 1 : view.z;
    const float inverse = 1 / w;
    const float x = view.x * inverse;
    const float y = view.y * inverse;
    if (view.z >= projection->near && view.z < INFINITY && fabsf(x) < PT_GUARD_BAND &&
        fabsf(y) < PT_GUARD_BAND) {
        const float nearness = projection->orthographic ? -view.z : inverse;
        return (pt_screen_vertex){x + projection->centre_x, y + projection->centre_y, nearness, w};
    }
    return (pt_screen_vertex){view.x + projection->centre_x * w, view.y + projection->centre_y * w, NAN, w};
}

static double w_of(const pt_projection *projection, const clip_corner *corner)
{
    return projection->orthographic ? 1 : corner->depth;
}

/* Not negative on the side that is kept. The side planes lie well outside the guard band, so that they spare
 * every corner that was projected. */
static double plane_distance(const pt_projection *projection, const clip_corner *corner, int plane)
{
    if (plane == 0) {
        return corner->depth - (double)projection->near;
    }
    const double side = plane <= 2 ? corner->x : corner->y;
    return 2 * PT_GUARD_BAND * w_of(projection, corner) + (plane % 2 ? side : -side);
}

/* Always from the inside out, so that both triangles on an edge find the same point. */
static clip_corner crossing(const clip_corner *in, double in_distance, const clip_corner *out,
                            double out_distance)
{
    const double factor = in_distance / (in_distance - out_distance);
    return (clip_corner){in->x + (out->x - in->x) * factor,
                         in->y + (out->y - in->y) * factor,
                         in->depth + (out->depth - in->depth) * factor,
                         {.nearness = NAN}};
}

static void add_corner(clip_polygon *to, clip_corner corner)
{
    if (to->count < MAX_CORNERS) {
        to->corners[to->count++] = corner;
    }
}

/* Sutherland and Hodgman's step. */
static clip_polygon clip(const pt_projection *projection, const clip_polygon *from, int plane)
{
    clip_polygon kept = {0};
    for (int i = 0; i < from->count; i++) {
        const clip_corner *a = &from->corners[i];
        const clip_corner *b = &from->corners[(i + 1) % from->count];
        const double to_a = plane_distance(projection, a, plane);
        const double to_b = plane_distance(projection, b, plane);
        if (to_a >= 0) {
            add_corner(&kept, *a);
        }
        if ((to_a >= 0) != (to_b >= 0)) {
            add_corner(&kept, to_a >= 0 ? crossing(a, to_a, b, to_b) : crossing(b, to_b, a, to_a));
        }
    }
    return kept;
}

static pt_screen_vertex project_clipped(const pt_projection *projection, clip_corner corner)
{
    if (!isnan(corner.projected.nearness)) {
        return corner.projected;
    }
    /* The limits only undo rounding. */
    corner.depth = fmax(corner.depth, (double)projection->near);
    const double w = w_of(projection, &corner);
    const float limit = 2 * PT_GUARD_BAND;
    return (pt_screen_vertex){pt_clampf((float)(corner.x / w), -limit, limit) + projection->centre_x,
                              pt_clampf((float)(corner.y / w), -limit, limit) + projection->centre_y,
                              (float)(projection->orthographic ? -corner.depth : 1 / corner.depth), (float)w};
}

/* Replaces a triangle's three corners by the corners of the clipped polygon, and returns their count. */
static int clip_triangle(const pt_projection *projection, const pt_vec3 positions[3],
                         pt_screen_vertex *corners)
{
    clip_corner ends[3];
    for (int i = 0; i < 3; i++) {
        const pt_vec3 view = to_view(projection, positions[i]);
        if (!pt_vec3_is_finite(view)) {
            return 0;
        }
        ends[i] = (clip_corner){(double)view.x, (double)view.y, (double)view.z, corners[i]};
    }
    clip_polygon shape = {3, {ends[0], ends[1], ends[2]}};
    for (int plane = 0; plane < PLANE_COUNT && shape.count > 0; plane++) {
        shape = clip(projection, &shape, plane);
    }
    for (int i = 0; i < shape.count; i++) {
        corners[i] = project_clipped(projection, shape.corners[i]);
    }
    return shape.count;
}

static pt_rect box_around(const pt_frame_setup *setup, pt_screen_vertex a, pt_screen_vertex b,
                          pt_screen_vertex c)
{
    const float first = setup->pattern.margin;
    const float last = 1 - first;
    return (pt_rect){
        pt_max((int)ceilf(pt_minf(pt_minf(a.x, b.x), c.x) - last), 0),
        pt_max((int)ceilf(pt_minf(pt_minf(a.y, b.y), c.y) - last), 0),
        pt_min((int)floorf(pt_maxf(pt_maxf(a.x, b.x), c.x) - first), setup->format.width - 1),
        pt_min((int)floorf(pt_maxf(pt_maxf(a.y, b.y), c.y) - first), setup->format.height - 1),
    };
}

/* False if the triangle faces away or is too small to hold a sample. */
static bool make_screen_triangle(const pt_frame_setup *setup, const pt_prepared_draw *prepared,
                                 pt_screen_vertex a, pt_screen_vertex b, pt_screen_vertex c,
                                 pt_screen_triangle *piece)
{
    const float area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    const bool clockwise = area > 0;
    if (area == 0 || (clockwise != prepared->draw.clockwise && !prepared->double_sided)) {
        return false;
    }
    *piece = (pt_screen_triangle){{a, clockwise ? b : c, clockwise ? c : b}, box_around(setup, a, b, c)};
    return piece->box.left <= piece->box.right && piece->box.top <= piece->box.bottom;
}

int pt_triangle_clip(const pt_frame_setup *setup, const pt_prepared_draw *prepared, int triangle,
                     pt_screen_triangle pieces[PT_MAX_CLIPPED_TRIANGLES])
{
    pt_vec3 positions[3];
    pt_screen_vertex corners[MAX_CORNERS];
    bool needs_clipping = false;
    for (int i = 0; i < 3; i++) {
        positions[i] =
            pt_vec3_from_rows(prepared->draw.positions, pt_triangle_indices(prepared, triangle)[i]);
        corners[i] = pt_screen_vertex_project(&setup->projection, positions[i]);
        needs_clipping |= isnan(corners[i].nearness) != 0;
    }
    const int vertex_count = needs_clipping ? clip_triangle(&setup->projection, positions, corners) : 3;
    int count = 0;
    for (int i = 2; i < vertex_count; i++) {
        count +=
            make_screen_triangle(setup, prepared, corners[0], corners[i - 1], corners[i], &pieces[count]);
    }
    return count;
}

pt_sort_key pt_triangle_sort_key(const pt_frame_setup *setup, const pt_prepared_draw *prepared, int triangle)
{
    float depths[3];
    for (int i = 0; i < 3; i++) {
        const pt_vec3 position =
            pt_vec3_from_rows(prepared->draw.positions, pt_triangle_indices(prepared, triangle)[i]);
        depths[i] = to_view(&setup->projection, position).z;
    }
    return (pt_sort_key){depths[0] + (depths[1] + depths[2]), triangle};
}

int pt_sort_key_compare(const void *a, const void *b)
{
    const pt_sort_key *first = a;
    const pt_sort_key *second = b;
    if (first->depth != second->depth) {
        return first->depth > second->depth ? -1 : 1;
    }
    return first->triangle - second->triangle;
}
