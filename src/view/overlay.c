#include "view/overlay.h"

#include "rig/limb.h"
#include "view/framing.h"

const pt_rgba pt_axis_colours[3] = {{255, 72, 84, 255}, {96, 220, 72, 255}, {72, 148, 255, 255}};

/* Among dots, alpha is a priority. */
static const pt_rgba BONE = {150, 200, 215, 130};
static const pt_rgba CHAIN = {255, 176, 32, 200};
static const pt_rgba ACTIVE = {255, 255, 255, 255};
static const pt_rgba PIN = {255, 96, 220, 255};
static const pt_rgba FROZEN = {120, 235, 255, 255};
static const pt_rgba MISS = {255, 225, 60, 255};
static const pt_rgba RIM = {12, 14, 18, 190};

typedef struct canvas {
    const pt_overlay *overlay;
    const pt_camera *camera;
    pt_picture *picture;
    bool dots;
    float unit; /* pixels of a thin line */
} canvas;

static pt_pen pen_of(const canvas *on, pt_rgba colour, float width)
{
    return (pt_pen){on->picture, colour, width * on->unit, on->dots};
}

static bool project(const canvas *on, pt_vec3 position, pt_point *point)
{
    pt_vec3 projected;
    const bool seen =
        pt_camera_project(on->camera, on->picture->width, on->picture->height, position, &projected);
    *point = (pt_point){projected.x, projected.y};
    return seen && fabsf(projected.x) + fabsf(projected.y) < 1e6F;
}

static float distance_between(pt_point a, pt_point b)
{
    return pt_vec3_length((pt_vec3){a.x - b.x, a.y - b.y, 0});
}

/* From `from`, by shares of the way to `to` and of that way turned a quarter. */
static pt_point beside(pt_point from, pt_point to, float along, float across)
{
    const pt_point way = {to.x - from.x, to.y - from.y};
    return (pt_point){from.x + way.x * along - way.y * across, from.y + way.y * along + way.x * across};
}

/* A dark rim sets it off from any background. */
static void draw_rimmed(const canvas *on, pt_point from, pt_point to, pt_rgba colour, float width)
{
    const pt_pen rim = pen_of(on, RIM, width + 1.6F);
    const pt_pen pen = pen_of(on, colour, width);
    if (!on->dots) {
        pt_pen_line(&rim, from, to);
    }
    pt_pen_line(&pen, from, to);
}

/* A kite with a lit and a shaded half, as an octahedron looks from the side. */
static void draw_bone(const canvas *on, pt_point head, pt_point tail, pt_rgba colour)
{
    const float length = distance_between(head, tail);
    if (on->dots || length < 1) {
        const pt_pen pen = pen_of(on, colour, 1);
        pt_pen_line(&pen, head, tail);
        return;
    }
    const float spread = pt_minf(0.11F, (colour.a > BONE.a ? 4.5F : 3) * on->unit / length);
    const float lit_side = tail.y - head.y > tail.x - head.x ? spread : -spread;
    const pt_point corners[2] = {beside(head, tail, 0.16F, lit_side), beside(head, tail, 0.16F, -lit_side)};
    const uint8_t alpha = (uint8_t)(colour.a + 50);
    const pt_pen lit = pen_of(on, (pt_rgba){colour.r, colour.g, colour.b, alpha}, 0);
    const pt_pen shaded = pen_of(on,
                                 (pt_rgba){(uint8_t)(colour.r * 5 / 8), (uint8_t)(colour.g * 5 / 8),
                                           (uint8_t)(colour.b * 5 / 8), alpha},
                                 0);
    const pt_pen rim = pen_of(on, (pt_rgba){RIM.r, RIM.g, RIM.b, (uint8_t)(colour.a / 2)}, 0.8F);
    for (int side = 0; side < 2; side++) {
        pt_pen_line(&rim, head, corners[side]);
        pt_pen_line(&rim, corners[side], tail);
    }
    pt_pen_triangle(&lit, head, corners[0], tail);
    pt_pen_triangle(&shaded, head, corners[1], tail);
}

static void draw_link(const canvas *on, int joint, pt_rgba colour, float shortest)
{
    const pt_skeleton *skeleton = on->overlay->skeleton;
    pt_point head;
    pt_point tail;
    if (project(on, skeleton->world[skeleton->armature->bones[joint].parent_joint].origin, &head) &&
        project(on, skeleton->world[joint].origin, &tail) && distance_between(head, tail) >= shortest) {
        draw_bone(on, head, tail, colour);
    }
}

/* Helpers, eyes and other loose ends, and the link from a marker on the floor would only clutter. */
static bool is_worth_drawing(const pt_armature *armature, int joint)
{
    const pt_bone *bone = &armature->bones[joint];
    if (!bone->is_joint || bone->parent_joint == PT_NO_BONE || !armature->bones[bone->parent_joint].deforms) {
        return false;
    }
    const bool in_body = armature->root == PT_NO_BONE ||
                         (joint != armature->root && pt_armature_is_above(armature, armature->root, joint));
    return in_body &&
           (bone->connected || bone->limb_part != PT_LIMB_NONE || (bone->deforms && !bone->is_tip));
}

static void draw_skeleton(const canvas *on)
{
    const pt_armature *armature = on->overlay->skeleton->armature;
    for (int joint = 0; joint < pt_count(armature->bones); joint++) {
        if (is_worth_drawing(armature, joint)) {
            draw_link(on, joint, BONE, on->dots ? 4 : 3 * on->unit);
        }
    }
}

static void draw_chain(const canvas *on)
{
    const pt_skeleton *skeleton = on->overlay->skeleton;
    int joint = on->overlay->goal.joint;
    for (int step = 0; step < on->overlay->goal.chain; step++) {
        draw_link(on, joint, CHAIN, 0);
        joint = skeleton->armature->bones[joint].parent_joint;
        pt_point head;
        if (project(on, skeleton->world[joint].origin, &head)) {
            draw_rimmed(on, head, head, (pt_rgba){CHAIN.r, CHAIN.g, CHAIN.b, on->dots ? CHAIN.a : 255},
                        on->dots ? 2.2F : 4.5F);
        }
    }
}

static void draw_cross(const canvas *on, pt_vec3 position, pt_rgba colour)
{
    const float arm = (on->dots ? 2 : 3.5F) * on->unit;
    pt_point at;
    if (project(on, position, &at)) {
        draw_rimmed(on, (pt_point){at.x - arm, at.y - arm}, (pt_point){at.x + arm, at.y + arm}, colour,
                    on->dots ? 1 : 1.6F);
        draw_rimmed(on, (pt_point){at.x - arm, at.y + arm}, (pt_point){at.x + arm, at.y - arm}, colour,
                    on->dots ? 1 : 1.6F);
    }
}

static void draw_dashes(const canvas *on, pt_vec3 from, pt_vec3 to, pt_rgba colour, float width)
{
    const pt_pen pen = pen_of(on, colour, on->dots ? 1 : width);
    pt_point ends[2];
    if (project(on, from, &ends[0]) && project(on, to, &ends[1])) {
        pt_pen_dashes(&pen, ends[0], ends[1], (on->dots ? 1.5F : 4) * on->unit);
    }
}

static void draw_ring(const canvas *on, pt_vec3 position, pt_rgba colour, float radius)
{
    const pt_pen rim = pen_of(on, RIM, 3.2F);
    const pt_pen pen = pen_of(on, colour, on->dots ? 1 : 1.6F);
    pt_point centre;
    if (!project(on, position, &centre)) {
        return;
    }
    if (!on->dots) {
        pt_pen_ring(&rim, centre, radius * on->unit);
    }
    pt_pen_ring(&pen, centre, radius * (on->dots ? 0.45F : on->unit));
}

static void draw_holds(const canvas *on)
{
    const pt_overlay *overlay = on->overlay;
    for (int joint = 0; joint < pt_count(overlay->pose); joint++) {
        const pt_channel *channel = &overlay->pose[joint];
        if (channel->frozen) {
            draw_cross(on, overlay->skeleton->world[joint].origin, FROZEN);
        }
        if (channel->pin.has_position) {
            draw_dashes(on, overlay->skeleton->world[joint].origin, channel->pin.position, MISS, 1.5F);
            draw_ring(on, channel->pin.position, PIN, 8);
        }
    }
}

static void draw_arrow(const canvas *on, pt_point from, pt_point to, int axis)
{
    const float length = distance_between(from, to);
    draw_rimmed(on, from, on->dots ? to : beside(from, to, 0.85F, 0), pt_axis_colours[axis],
                on->dots ? 1 : 1.8F);
    if (on->dots || length < 6 * on->unit) {
        return;
    }
    const float head = pt_minf(9 * on->unit / length, 0.6F);
    const pt_pen pen = pen_of(on, pt_axis_colours[axis], 1.3F);
    const pt_pen rim = pen_of(on, RIM, 2.8F);
    pt_pen_triangle(&pen, to, beside(from, to, 1 - head, 0.42F * head),
                    beside(from, to, 1 - head, -0.42F * head));
    const pt_point label = beside(from, to, 1 + 7 * on->unit / length, 0);
    const pt_point corner = {label.x - 2.7F * on->unit, label.y + 3.3F * on->unit};
    pt_pen_text(&rim, corner, 10 * on->unit, (char[]){"xyz"[axis], 0});
    pt_pen_text(&pen, corner, 10 * on->unit, (char[]){"xyz"[axis], 0});
}

/* The arrows keep their size on the screen. `share` is of an arrow's length. */
static bool project_along_axis(const canvas *on, int axis, float share, pt_point *point)
{
    const pt_camera *camera = on->camera;
    const pt_vec3 origin = on->overlay->goal.target.position;
    const float depth =
        camera->orthographic ? 1 : pt_vec3_dot(pt_vec3_sub(origin, camera->eye), camera->forward);
    const float pixels = on->dots ? pt_maxf(0.11F * (float)on->picture->height, 6) : 36 * on->unit;
    const float length = share * pixels * 2 * camera->half_height * depth / (float)on->picture->height;
    return project(on, pt_vec3_along(origin, pt_quat_rotate(on->overlay->axes, pt_vec3_axis(axis)), length),
                   point);
}

static void draw_axes(const canvas *on)
{
    const int latch = on->overlay->latch;
    pt_point ends[2];
    if (latch >= 0 && project_along_axis(on, latch, -4, &ends[0]) &&
        project_along_axis(on, latch, 4, &ends[1])) {
        const pt_rgba colour = pt_axis_colours[latch];
        const pt_pen pen = pen_of(on, (pt_rgba){colour.r, colour.g, colour.b, BONE.a}, 1);
        pt_pen_line(&pen, ends[0], ends[1]);
    }
    for (int axis = 0; axis < 3; axis++) {
        if (project_along_axis(on, axis, 0, &ends[0]) && project_along_axis(on, axis, 1, &ends[1])) {
            draw_arrow(on, ends[0], ends[1], axis);
        }
    }
}

bool pt_overlay_label_place(const pt_overlay *overlay, const pt_camera *camera, pt_picture *dots, int axis,
                            pt_point *place)
{
    const canvas on = {overlay, camera, dots, true, 1};
    pt_point origin;
    pt_point tip;
    if (!project_along_axis(&on, axis, 0, &origin) || !project_along_axis(&on, axis, 1, &tip) ||
        distance_between(origin, tip) < 3) {
        return false;
    }
    *place = beside(origin, tip, 1 + 2 / distance_between(origin, tip), 0);
    return place->x >= 0 && place->y >= 0 && place->x < (float)dots->width && place->y < (float)dots->height;
}

static void draw_goal(const canvas *on)
{
    const pt_ik_goal *goal = &on->overlay->goal;
    const pt_skeleton *skeleton = on->overlay->skeleton;
    const pt_vec3 head = skeleton->world[goal->joint].origin;
    const pt_vec3 target = goal->target.position;
    const pt_vec3 below = {target.x, on->overlay->floor, target.z};
    const pt_rgba faint = {200, 205, 215, 130};
    draw_dashes(on, below, target, faint, 1);
    draw_cross(on, below, faint);
    if (goal->pole.given) {
        const int elbow = pt_joint_ancestor(skeleton->armature, goal->joint, pt_min(goal->chain, 1));
        draw_dashes(on, skeleton->world[elbow].origin, goal->pole.position, CHAIN, 1);
        draw_ring(on, goal->pole.position, CHAIN, 4);
    }
    if (!pt_ik_measure(skeleton, goal).reached) {
        draw_dashes(on, head, target, MISS, 1.8F);
    }
    if (!on->overlay->plain) {
        draw_axes(on);
    }
    draw_ring(on, head, ACTIVE, 4.5F);
}

void pt_overlay_draw(const pt_overlay *overlay, const pt_camera *camera, bool dots, pt_picture *picture)
{
    const canvas on = {overlay, camera, picture, dots,
                       dots ? 1 : pt_maxf((float)picture->height / 520, picture->height < 150 ? 0.5F : 0.8F)};
    if (overlay->all_bones) {
        draw_skeleton(&on);
    }
    if (overlay->goal.joint != PT_NO_BONE) {
        draw_chain(&on);
    }
    draw_holds(&on);
    if (overlay->goal.joint != PT_NO_BONE) {
        draw_goal(&on);
    }
}
