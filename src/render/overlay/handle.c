#include "render/overlay/handle.h"

#include "rig/limb.h"

static void draw_arrow(const pt_gizmo_canvas *canvas, pt_point from, pt_point to, int axis)
{
    const float length = pt_point_distance(from, to);
    pt_gizmo_outlined_line(canvas, from, canvas->dots ? to : pt_point_on_segment(from, to, 0.85F, 0),
                           pt_axis_colours[axis], canvas->dots ? 1 : 1.8F);
    if (canvas->dots || length < 6 * canvas->unit) {
        return;
    }
    const float head = pt_minf(9 * canvas->unit / length, 0.6F);
    const pt_pen pen = pt_gizmo_pen(canvas, pt_axis_colours[axis], 1.3F);
    const pt_pen outline = pt_gizmo_pen(canvas, PT_GIZMO_OUTLINE_COLOUR, 2.8F);
    pt_pen_triangle(&pen, to, pt_point_on_segment(from, to, 1 - head, 0.42F * head),
                    pt_point_on_segment(from, to, 1 - head, -0.42F * head));
    const pt_point label = pt_point_on_segment(from, to, 1 + 7 * canvas->unit / length, 0);
    const pt_point corner = {label.x - 2.7F * canvas->unit, label.y + 3.3F * canvas->unit};
    pt_pen_text(&outline, corner, 10 * canvas->unit, (char[]){"xyz"[axis], 0});
    pt_pen_text(&pen, corner, 10 * canvas->unit, (char[]){"xyz"[axis], 0});
}

static pt_handle_gizmo gizmo_of(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    return (pt_handle_gizmo){canvas, overlay->goal.target.position, overlay->axes, overlay->has_rings};
}

static void draw_guide_line(const pt_handle_gizmo *gizmo, int axis)
{
    const pt_rgba colour = pt_axis_colours[axis];
    const pt_pen pen =
        pt_gizmo_pen(gizmo->canvas, (pt_rgba){colour.r, colour.g, colour.b, PT_GIZMO_BONE_COLOUR.a}, 1);
    pt_point ends[2];
    if (pt_handle_gizmo_arrow_point(gizmo, axis, -4, &ends[0]) &&
        pt_handle_gizmo_arrow_point(gizmo, axis, 4, &ends[1])) {
        pt_pen_line(&pen, ends[0], ends[1]);
    }
}

/* A ring that is not being dragged is thin, and in braille gives way to the arrows and the chain. */
static void draw_ring(const pt_handle_gizmo *gizmo, int axis, bool is_grabbed)
{
    const pt_gizmo_canvas *canvas = gizmo->canvas;
    pt_rgba colour = pt_axis_colours[axis];
    colour.a = is_grabbed ? 255 : 190;
    const pt_pen pen = pt_gizmo_pen(canvas, colour, canvas->dots ? 1 : (is_grabbed ? 2.2F : 1.3F));
    for (int segment = 0; segment < PT_RING_SEGMENTS; segment++) {
        pt_point ends[2];
        if (pt_handle_gizmo_ring_segment(gizmo, axis, segment, is_grabbed, ends)) {
            pt_pen_line(&pen, ends[0], ends[1]);
        }
    }
}

/* While the mouse drags, the rings that it does not hold are hidden. */
static void draw_gizmo(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_handle_gizmo gizmo = gizmo_of(overlay, canvas);
    const pt_gizmo_part grabbed = overlay->grabbed;
    const int guide = grabbed.kind == PT_GIZMO_PART_ARROW ? grabbed.axis : overlay->latched_axis;
    if (guide >= 0) {
        draw_guide_line(&gizmo, guide);
    }
    for (int axis = 0; gizmo.has_rings && axis < 3; axis++) {
        const bool is_grabbed = grabbed.kind == PT_GIZMO_PART_RING && grabbed.axis == axis;
        if (is_grabbed || grabbed.kind == PT_GIZMO_PART_NONE) {
            draw_ring(&gizmo, axis, is_grabbed);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        pt_point ends[2];
        if (pt_handle_gizmo_arrow_point(&gizmo, axis, 0, &ends[0]) &&
            pt_handle_gizmo_arrow_point(&gizmo, axis, 1, &ends[1])) {
            draw_arrow(canvas, ends[0], ends[1], axis);
        }
    }
}

bool pt_overlay_label_position(const pt_overlay *overlay, const pt_camera *camera, pt_picture *dots, int axis,
                               pt_point *position)
{
    const pt_gizmo_canvas canvas = pt_gizmo_canvas_make(camera, dots, true);
    const pt_handle_gizmo gizmo = gizmo_of(overlay, &canvas);
    pt_point origin;
    pt_point tip;
    if (!pt_handle_gizmo_arrow_point(&gizmo, axis, 0, &origin) ||
        !pt_handle_gizmo_arrow_point(&gizmo, axis, 1, &tip) || pt_point_distance(origin, tip) < 3) {
        return false;
    }
    *position = pt_point_on_segment(origin, tip, 1 + 2 / pt_point_distance(origin, tip), 0);
    return position->x >= 0 && position->y >= 0 && position->x < (float)dots->width &&
           position->y < (float)dots->height;
}

/* The dotted circle that an elbow or knee moves on, and the lower bone, which swings too. */
static void draw_swivel(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_vec3 *ends = overlay->swivel_ends;
    const pt_vec3 joint = pt_overlay_skeleton(overlay)->world[overlay->goal.joint].origin;
    const pt_vec3 axis = pt_vec3_normalize(pt_vec3_sub(ends[1], ends[0]));
    const int count = canvas->dots || overlay->is_inset ? 16 : 36;
    for (int dot = 1; dot < count; dot++) {
        const pt_quat swivel = pt_quat_from_axis_angle(axis, 2 * PT_PI * dot / count);
        pt_gizmo_dot(canvas, pt_vec3_add(ends[0], pt_quat_rotate(swivel, pt_vec3_sub(joint, ends[0]))),
                     PT_GIZMO_CHAIN_COLOUR, 2);
    }
    pt_gizmo_octahedron(canvas, joint, ends[1], PT_GIZMO_CHAIN_COLOUR, 0);
}

static void draw_reach(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_ik_goal *goal = &overlay->goal;
    const pt_skeleton *skeleton = pt_overlay_skeleton(overlay);
    if (goal->pole.given) {
        const int elbow = pt_joint_ancestor(skeleton->armature, goal->joint, pt_min(goal->chain, 1));
        pt_gizmo_dashed_line(canvas, skeleton->world[elbow].origin, goal->pole.position,
                             PT_GIZMO_CHAIN_COLOUR, 1);
        pt_gizmo_ring(canvas, goal->pole.position, PT_GIZMO_CHAIN_COLOUR, 4);
    }
    if (!pt_ik_measure(skeleton, goal).reached) {
        pt_gizmo_dashed_line(canvas, skeleton->world[goal->joint].origin, goal->target.position,
                             PT_GIZMO_MISS_COLOUR, 1.8F);
    }
}

static void draw_brush(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_vec3 centre = overlay->goal.target.position;
    const float pixels = overlay->brush_radius / pt_gizmo_world_length(canvas, centre, 1);
    const pt_pen outline = pt_gizmo_pen(canvas, PT_GIZMO_OUTLINE_COLOUR, 2.6F);
    const pt_pen pen = pt_gizmo_pen(canvas, PT_GIZMO_ACTIVE_COLOUR, 1);
    pt_point at;
    if (pixels < (float)canvas->picture->height && pt_gizmo_project(canvas, centre, &at)) {
        if (!canvas->dots) {
            pt_pen_ring(&outline, at, pixels);
        }
        pt_pen_ring(&pen, at, pixels);
    }
}

void pt_overlay_draw_handle(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_vec3 target = overlay->goal.target.position;
    const pt_vec3 below = {target.x, overlay->floor, target.z};
    pt_gizmo_dashed_line(canvas, below, target, PT_GIZMO_FAINT_COLOUR, 1);
    pt_gizmo_cross(canvas, below, PT_GIZMO_FAINT_COLOUR);
    if (overlay->swivels) {
        draw_swivel(overlay, canvas);
    }
    if (overlay->uses_ik) {
        draw_reach(overlay, canvas);
    }
    if (overlay->brush_radius > 0) {
        pt_gizmo_bone(canvas, pt_overlay_skeleton(overlay), overlay->goal.joint, PT_GIZMO_CHAIN_COLOUR);
        draw_brush(overlay, canvas);
    } else if (!overlay->is_inset) {
        draw_gizmo(overlay, canvas);
    }
    const pt_vec3 held =
        overlay->uses_ik ? pt_overlay_skeleton(overlay)->world[overlay->goal.joint].origin : target;
    pt_gizmo_ring(canvas, held, PT_GIZMO_ACTIVE_COLOUR, overlay->brush_radius > 0 ? 1.5F : 4.5F);
}
