#include "render/overlay/springs.h"

#include "eval/springs/collision.h"
#include "eval/springs/spring_rig.h"

static const pt_rgba SPRING = {140, 255, 120, 170};
static const pt_rgba COLLIDER = {200, 140, 255, 150};

/* In pt_gizmo_canvas.unit. */
static const float SMALLEST_BALL = 2;

/* A sphere as it is seen. */
typedef struct disc {
    pt_point centre;
    float radius;
} disc;

static bool project_sphere(const pt_gizmo_canvas *canvas, pt_vec3 centre, float radius, disc *seen)
{
    seen->radius = pt_maxf(radius / pt_gizmo_world_length(canvas, centre, 1), SMALLEST_BALL * canvas->unit);
    return pt_gizmo_project(canvas, centre, &seen->centre) && isfinite(seen->radius);
}

static void draw_collider(const pt_gizmo_canvas *canvas, const pt_collider *collider)
{
    const pt_pen pen = pt_gizmo_pen(canvas, COLLIDER, 1);
    disc first;
    disc last;
    if (!project_sphere(canvas, collider->offset, collider->radius, &first)) {
        return;
    }
    pt_pen_ring(&pen, first.centre, first.radius);
    if (collider->shape != PT_COLLIDER_CAPSULE ||
        !project_sphere(canvas, collider->tail, collider->radius, &last)) {
        return;
    }
    pt_pen_ring(&pen, last.centre, last.radius);
    const float length = pt_point_distance(first.centre, last.centre);
    for (int side = -1; length > 1 && side <= 1; side += 2) {
        const float across = (float)side / length;
        pt_pen_line(&pen, pt_point_on_segment(first.centre, last.centre, 0, across * first.radius),
                    pt_point_on_segment(first.centre, last.centre, 1, across * last.radius));
    }
}

static void draw_colliders(const pt_gizmo_canvas *canvas, const pt_object *object,
                           const pt_skeleton *skeleton)
{
    for (int bone = 0; bone < pt_count(object->joints); bone++) {
        const pt_collider *colliders = object->joints[bone].colliders;
        for (int i = 0; i < pt_count(colliders); i++) {
            if (!colliders[i].is_fitted && colliders[i].shape != PT_COLLIDER_PLANE) {
                const pt_collider placed =
                    pt_collider_in_world(&colliders[i], &skeleton->world[bone], pt_skeleton_scale(skeleton));
                draw_collider(canvas, &placed);
            }
        }
    }
}

static void draw_chain(const pt_gizmo_canvas *canvas, const pt_object *object, const pt_skeleton *skeleton,
                       int joint)
{
    const pt_armature *armature = object->armature;
    const pt_pen pen = pt_gizmo_pen(canvas, SPRING, 1);
    for (int bone = 0; bone < pt_count(object->joints); bone++) {
        const pt_spring *spring = object->joints[bone].spring;
        if (!spring ||
            !(pt_armature_is_above(armature, joint, bone) || pt_armature_is_above(armature, bone, joint))) {
            continue;
        }
        const pt_vec3 tail =
            pt_affine_point(&skeleton->world[bone], pt_spring_tail(spring, &armature->bones[bone]));
        disc ball;
        if (project_sphere(canvas, tail, spring->radius * pt_skeleton_scale(skeleton), &ball)) {
            pt_pen_ring(&pen, ball.centre, ball.radius);
        }
    }
}

void pt_overlay_draw_springs(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_object *object = &overlay->document->objects[overlay->object];
    if (pt_object_bone_swings(object, overlay->goal.joint)) {
        draw_chain(canvas, object, pt_overlay_skeleton(overlay), overlay->goal.joint);
        draw_colliders(canvas, object, pt_overlay_skeleton(overlay));
    }
}
