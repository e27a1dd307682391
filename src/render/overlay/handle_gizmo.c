#include "render/overlay/handle_gizmo.h"

/* In arrow lengths. The part of an arrow that can be picked includes its letter. */
static const float RING_RADIUS = 1.6F;
static const float CENTRE_RADIUS = 0.25F;
static const float ARROW_END = 1.2F;

static const float RING_BACK = 0.25F;   /* in ring radii behind the origin, from where a ring is hidden */
static const float DEAD_RADIUS = 0.15F; /* in ring radii: a pointer this near the origin has no angle */

/* Of the angle between an axis and the line of sight. */
static const float END_ON_SINE = 0.2F;
static const float EDGE_ON_COSINE = 0.4F;

/* Near an axis's vanishing point, one motion takes the origin at most this many times as far from the eye. */
static const float MAX_RECESSION = 4;

static float arrow_pixels(const pt_gizmo_canvas *canvas)
{
    return canvas->dots ? pt_maxf(0.11F * (float)canvas->picture->height, 6) : 36 * canvas->unit;
}

static float arrow_length(const pt_handle_gizmo *gizmo)
{
    return pt_gizmo_world_length(gizmo->canvas, gizmo->origin, arrow_pixels(gizmo->canvas));
}

static pt_vec3 axis_of(const pt_handle_gizmo *gizmo, int axis)
{
    return pt_quat_rotate(gizmo->axes, pt_vec3_axis(axis % 3));
}

static pt_vec3 toward_viewer(const pt_handle_gizmo *gizmo)
{
    const pt_camera *camera = gizmo->canvas->camera;
    return camera->orthographic ? pt_vec3_scale(camera->forward, -1)
                                : pt_vec3_normalize(pt_vec3_sub(camera->eye, gizmo->origin));
}

static bool is_end_on(const pt_handle_gizmo *gizmo, int axis)
{
    return pt_vec3_length(pt_vec3_cross(axis_of(gizmo, axis), toward_viewer(gizmo))) < END_ON_SINE;
}

/* `offset` is in arrow lengths. */
static bool project(const pt_handle_gizmo *gizmo, pt_vec3 offset, pt_point *point)
{
    return pt_gizmo_project(gizmo->canvas, pt_vec3_mul_add(gizmo->origin, offset, arrow_length(gizmo)),
                            point);
}

bool pt_handle_gizmo_arrow_point(const pt_handle_gizmo *gizmo, int axis, float lengths, pt_point *point)
{
    return project(gizmo, pt_vec3_scale(axis_of(gizmo, axis), lengths), point);
}

bool pt_handle_gizmo_ring_segment(const pt_handle_gizmo *gizmo, int axis, int segment, bool whole,
                                  pt_point ends[2])
{
    for (int end = 0; end < 2; end++) {
        const double angle = 2 * PT_PI * (segment + end) / PT_RING_SEGMENTS;
        const pt_vec3 radial = pt_vec3_mul_add(pt_vec3_scale(axis_of(gizmo, axis + 1), (float)pt_cos(angle)),
                                               axis_of(gizmo, axis + 2), (float)pt_sin(angle));
        if ((!whole && pt_vec3_dot(radial, toward_viewer(gizmo)) < -RING_BACK) ||
            !project(gizmo, pt_vec3_scale(radial, RING_RADIUS), &ends[end])) {
            return false;
        }
    }
    return true;
}

static pt_point difference(pt_point a, pt_point b)
{
    return (pt_point){a.x - b.x, a.y - b.y};
}

static float dot(pt_point a, pt_point b)
{
    return a.x * b.x + a.y * b.y;
}

static float cross(pt_point a, pt_point b)
{
    return a.x * b.y - a.y * b.x;
}

static float distance_to_segment(pt_point point, const pt_point ends[2])
{
    const pt_point segment = difference(ends[1], ends[0]);
    const float along = pt_clampf(dot(difference(point, ends[0]), segment) / dot(segment, segment), 0, 1);
    return pt_point_distance(point, pt_point_on_segment(ends[0], ends[1], along, 0));
}

static float distance_to_arrow(const pt_handle_gizmo *gizmo, int axis, pt_point point)
{
    pt_point ends[2];
    const bool is_seen = !is_end_on(gizmo, axis) && pt_handle_gizmo_arrow_point(gizmo, axis, 0, &ends[0]) &&
                         pt_handle_gizmo_arrow_point(gizmo, axis, ARROW_END, &ends[1]);
    return is_seen ? distance_to_segment(point, ends) : INFINITY;
}

static float distance_to_ring(const pt_handle_gizmo *gizmo, int axis, pt_point point)
{
    float nearest = INFINITY;
    for (int segment = 0; gizmo->has_rings && segment < PT_RING_SEGMENTS; segment++) {
        pt_point ends[2];
        if (pt_handle_gizmo_ring_segment(gizmo, axis, segment, false, ends)) {
            nearest = pt_minf(distance_to_segment(point, ends), nearest);
        }
    }
    return nearest;
}

pt_gizmo_part pt_handle_gizmo_pick(const pt_handle_gizmo *gizmo, pt_point point, float tolerance,
                                   float *distance)
{
    pt_gizmo_part best = {PT_GIZMO_PART_NONE, 0};
    pt_point centre;
    *distance = INFINITY;
    if (!pt_gizmo_project(gizmo->canvas, gizmo->origin, &centre)) {
        return best;
    }
    if (pt_point_distance(point, centre) <= pt_maxf(CENTRE_RADIUS * arrow_pixels(gizmo->canvas), tolerance)) {
        *distance = pt_point_distance(point, centre);
        return (pt_gizmo_part){PT_GIZMO_PART_CENTRE, 0};
    }

    /* A ring that crosses an arrow must be clearly the nearer. */
    float best_score = INFINITY;
    for (int index = 0; index < 6; index++) {
        const pt_gizmo_part part = {index < 3 ? PT_GIZMO_PART_ARROW : PT_GIZMO_PART_RING, index % 3};
        const bool is_arrow = part.kind == PT_GIZMO_PART_ARROW;
        const float own = (is_arrow ? distance_to_arrow : distance_to_ring)(gizmo, part.axis, point);
        const float score = is_arrow ? own : own + 0.7F * tolerance;
        if (own <= tolerance && score < best_score) {
            best = part;
            best_score = score;
            *distance = own;
        }
    }
    return best;
}

/* The velocity on the screen of a point that leaves the origin at a velocity in the world. */
static pt_point screen_velocity(const pt_handle_gizmo *gizmo, pt_vec3 velocity)
{
    const pt_camera *camera = gizmo->canvas->camera;
    const pt_vec3 sight = toward_viewer(gizmo);
    const pt_vec3 in_plane = pt_vec3_mul_add(
        velocity, sight, -pt_vec3_dot(velocity, camera->forward) / pt_vec3_dot(sight, camera->forward));
    const float pixel = pt_gizmo_world_length(gizmo->canvas, gizmo->origin, 1);
    return (pt_point){pt_vec3_dot(in_plane, camera->right) / pixel,
                      -pt_vec3_dot(in_plane, camera->up) / pixel};
}

/* In perspective, a point at t along the axis is seen at t / (1 + t * recession) times the first velocity. */
float pt_handle_gizmo_slide(const pt_handle_gizmo *gizmo, int axis, pt_point from, pt_point to)
{
    const pt_camera *camera = gizmo->canvas->camera;
    if (is_end_on(gizmo, axis)) {
        return pt_gizmo_world_length(gizmo->canvas, gizmo->origin, from.y - to.y);
    }
    const pt_vec3 direction = axis_of(gizmo, axis);
    const pt_point velocity = screen_velocity(gizmo, direction);
    const float seen = dot(difference(to, from), velocity) / dot(velocity, velocity);
    const float depth = pt_vec3_dot(pt_vec3_sub(gizmo->origin, camera->eye), camera->forward);
    const float recession = camera->orthographic ? 0 : pt_vec3_dot(direction, camera->forward) / depth;
    return seen / pt_maxf(1 - seen * recession, 1 / MAX_RECESSION);
}

/* A point of the screen in the plane of a ring, in ring radii along the other two axes. */
static pt_point in_ring_plane(const pt_handle_gizmo *gizmo, int axis, pt_point offset)
{
    const float radius = RING_RADIUS * arrow_length(gizmo);
    const pt_point u = screen_velocity(gizmo, pt_vec3_scale(axis_of(gizmo, axis + 1), radius));
    const pt_point v = screen_velocity(gizmo, pt_vec3_scale(axis_of(gizmo, axis + 2), radius));
    return (pt_point){cross(offset, v) / cross(u, v), cross(u, offset) / cross(u, v)};
}

double pt_handle_gizmo_turn(const pt_handle_gizmo *gizmo, int axis, pt_point from, pt_point to)
{
    const pt_vec3 normal = axis_of(gizmo, axis);
    const pt_vec3 sight = toward_viewer(gizmo);
    pt_point centre;
    if (!pt_gizmo_project(gizmo->canvas, gizmo->origin, &centre)) {
        return 0;
    }
    if (fabsf(pt_vec3_dot(normal, sight)) < EDGE_ON_COSINE) {
        const pt_vec3 tangent = pt_vec3_normalize(pt_vec3_cross(normal, sight));
        const pt_point velocity =
            screen_velocity(gizmo, pt_vec3_scale(tangent, RING_RADIUS * arrow_length(gizmo)));
        return (double)(dot(difference(to, from), velocity) / dot(velocity, velocity));
    }
    const pt_point a = in_ring_plane(gizmo, axis, difference(from, centre));
    const pt_point b = in_ring_plane(gizmo, axis, difference(to, centre));
    if (pt_minf(dot(a, a), dot(b, b)) < DEAD_RADIUS * DEAD_RADIUS) {
        return 0;
    }
    return pt_atan2((double)cross(a, b), (double)dot(a, b));
}
