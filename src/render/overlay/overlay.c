#include "render/overlay/overlay.h"

#include "render/overlay/gizmos.h"
#include "rig/limb.h"

const pt_rgba pt_axis_colours[3] = {{255, 72, 84, 255}, {96, 220, 72, 255}, {72, 148, 255, 255}};

static const pt_rgba PIN = {255, 96, 220, 255};
static const pt_rgba FROZEN = {120, 235, 255, 255};
static const pt_rgba MISS = {255, 225, 60, 255};

static const pt_skeleton *skeleton_of(const pt_overlay *overlay)
{
    return &overlay->skeletons[overlay->object];
}

/* Draws from the head of a joint's parent to the joint's head. */
static void draw_link(const pt_overlay *overlay, const pt_gizmo_canvas *canvas, int joint, pt_rgba colour,
                      float shortest)
{
    const pt_skeleton *skeleton = skeleton_of(overlay);
    const pt_bone *bone = &skeleton->armature->bones[joint];
    if (bone->connected && skeleton->armature->bones[bone->parent_joint].bend.segments > 1) {
        pt_gizmo_bone(canvas, skeleton, bone->parent_joint, colour);
    } else {
        pt_gizmo_octahedron(canvas, skeleton->world[bone->parent_joint].origin, skeleton->world[joint].origin,
                            colour, shortest);
    }
}

/* Helpers, eyes and other loose ends, and the link from a marker on the floor would only clutter. */
static bool is_worth_drawing(const pt_armature *armature, int joint)
{
    const pt_bone *bone = &armature->bones[joint];
    if (!bone->is_joint || bone->parent_joint == PT_NO_BONE || !armature->bones[bone->parent_joint].deforms) {
        return false;
    }
    if (bone->use != PT_USE_AUTO) {
        return bone->use == PT_USE_DEFORM && (bone->connected || !bone->is_tip);
    }
    const bool in_body = armature->root == PT_NO_BONE ||
                         (joint != armature->root && pt_armature_is_above(armature, armature->root, joint));
    return in_body &&
           (bone->connected || bone->limb_part != PT_LIMB_NONE || (bone->deforms && !bone->is_tip));
}

static void draw_skeleton(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_armature *armature = skeleton_of(overlay)->armature;
    for (int joint = 0; joint < pt_count(armature->bones); joint++) {
        if (is_worth_drawing(armature, joint)) {
            draw_link(overlay, canvas, joint, PT_GIZMO_BONE_COLOUR, canvas->dots ? 4 : 3 * canvas->unit);
        }
        const pt_bone *bone = &armature->bones[joint];
        if (bone->is_joint && bone->is_tip && bone->use != PT_USE_CONTROL &&
            (bone->placed || bone->bend.segments > 1)) {
            pt_gizmo_bone(canvas, skeleton_of(overlay), joint, PT_GIZMO_BONE_COLOUR);
        }
    }
}

static void draw_chain(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_skeleton *skeleton = skeleton_of(overlay);
    int joint = overlay->goal.joint;
    for (int step = 0; step < overlay->goal.chain; step++) {
        draw_link(overlay, canvas, joint, PT_GIZMO_CHAIN_COLOUR, 0);
        joint = skeleton->armature->bones[joint].parent_joint;
        pt_gizmo_dot(canvas, skeleton->world[joint].origin, PT_GIZMO_CHAIN_COLOUR, 4.5F);
    }
}

static void draw_holds(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_channel *pose = overlay->document->objects[overlay->object].pose;
    for (int joint = 0; joint < pt_count(pose); joint++) {
        const pt_channel *channel = &pose[joint];
        if (channel->frozen) {
            pt_gizmo_cross(canvas, skeleton_of(overlay)->world[joint].origin, FROZEN);
        }
        if (channel->pin.has_position) {
            pt_gizmo_dashed_line(canvas, skeleton_of(overlay)->world[joint].origin, channel->pin.position,
                                 MISS, 1.5F);
            pt_gizmo_ring(canvas, channel->pin.position, PIN, 8);
        }
    }
}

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

/* The arrows keep their size on the screen. `lengths` is in arrow lengths. */
static bool project_along_axis(const pt_overlay *overlay, const pt_gizmo_canvas *canvas, int axis,
                               float lengths, pt_point *point)
{
    const pt_vec3 origin = overlay->goal.target.position;
    const float pixels =
        canvas->dots ? pt_maxf(0.11F * (float)canvas->picture->height, 6) : 36 * canvas->unit;
    const float length = pt_gizmo_world_length(canvas, origin, lengths * pixels);
    return pt_gizmo_project(
        canvas, pt_vec3_mul_add(origin, pt_quat_rotate(overlay->axes, pt_vec3_axis(axis)), length), point);
}

static void draw_axes(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const int latch = overlay->latch;
    pt_point ends[2];
    if (latch >= 0 && project_along_axis(overlay, canvas, latch, -4, &ends[0]) &&
        project_along_axis(overlay, canvas, latch, 4, &ends[1])) {
        const pt_rgba colour = pt_axis_colours[latch];
        const pt_pen pen =
            pt_gizmo_pen(canvas, (pt_rgba){colour.r, colour.g, colour.b, PT_GIZMO_BONE_COLOUR.a}, 1);
        pt_pen_line(&pen, ends[0], ends[1]);
    }
    for (int axis = 0; axis < 3; axis++) {
        if (project_along_axis(overlay, canvas, axis, 0, &ends[0]) &&
            project_along_axis(overlay, canvas, axis, 1, &ends[1])) {
            draw_arrow(canvas, ends[0], ends[1], axis);
        }
    }
}

bool pt_overlay_label_position(const pt_overlay *overlay, const pt_camera *camera, pt_picture *dots, int axis,
                               pt_point *position)
{
    const pt_gizmo_canvas canvas = pt_gizmo_canvas_make(camera, dots, true);
    pt_point origin;
    pt_point tip;
    if (!project_along_axis(overlay, &canvas, axis, 0, &origin) ||
        !project_along_axis(overlay, &canvas, axis, 1, &tip) || pt_point_distance(origin, tip) < 3) {
        return false;
    }
    *position = pt_point_on_segment(origin, tip, 1 + 2 / pt_point_distance(origin, tip), 0);
    return position->x >= 0 && position->y >= 0 && position->x < (float)dots->width &&
           position->y < (float)dots->height;
}

static void draw_reach(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_ik_goal *goal = &overlay->goal;
    const pt_skeleton *skeleton = skeleton_of(overlay);
    if (goal->pole.given) {
        const int elbow = pt_joint_ancestor(skeleton->armature, goal->joint, pt_min(goal->chain, 1));
        pt_gizmo_dashed_line(canvas, skeleton->world[elbow].origin, goal->pole.position,
                             PT_GIZMO_CHAIN_COLOUR, 1);
        pt_gizmo_ring(canvas, goal->pole.position, PT_GIZMO_CHAIN_COLOUR, 4);
    }
    if (!pt_ik_measure(skeleton, goal).reached) {
        pt_gizmo_dashed_line(canvas, skeleton->world[goal->joint].origin, goal->target.position, MISS, 1.8F);
    }
}

static void draw_handle(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_vec3 target = overlay->goal.target.position;
    const pt_vec3 below = {target.x, overlay->floor, target.z};
    pt_gizmo_dashed_line(canvas, below, target, PT_GIZMO_FAINT_COLOUR, 1);
    pt_gizmo_cross(canvas, below, PT_GIZMO_FAINT_COLOUR);
    if (overlay->reaches) {
        draw_reach(overlay, canvas);
    }
    if (overlay->brush_radius > 0) {
        pt_gizmo_bone(canvas, skeleton_of(overlay), overlay->goal.joint, PT_GIZMO_CHAIN_COLOUR);
        pt_overlay_draw_brush(overlay, canvas);
    } else if (!overlay->plain) {
        draw_axes(overlay, canvas);
    }
    const pt_vec3 held = overlay->reaches ? skeleton_of(overlay)->world[overlay->goal.joint].origin : target;
    pt_gizmo_ring(canvas, held, PT_GIZMO_ACTIVE_COLOUR, overlay->brush_radius > 0 ? 1.5F : 4.5F);
}

static void draw_pose(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    if (overlay->all_bones) {
        draw_skeleton(overlay, canvas);
    }
    draw_chain(overlay, canvas);
    draw_holds(overlay, canvas);
    pt_overlay_draw_constraints(overlay, canvas);
}

void pt_overlay_draw(const pt_overlay *overlay, const pt_camera *camera, bool dots, pt_picture *picture)
{
    const pt_gizmo_canvas canvas = pt_gizmo_canvas_make(camera, picture, dots);
    if (overlay->at_rest) {
        pt_overlay_draw_armature(overlay, &canvas);
    } else {
        draw_pose(overlay, &canvas);
    }
    if (overlay->has_handle) {
        draw_handle(overlay, &canvas);
    }
}

void pt_overlay_draw_bones(const pt_document *document, const pt_skeleton *skeletons, const pt_camera *camera,
                           pt_picture *picture)
{
    const pt_gizmo_canvas canvas = pt_gizmo_canvas_make(camera, picture, false);
    for (int object = 0; object < pt_count(document->objects); object++) {
        draw_skeleton(
            &(pt_overlay){
                .document = document, .skeletons = skeletons, .object = object, .goal.joint = PT_NO_BONE},
            &canvas);
    }
}
