#include "render/overlay/overlay.h"

#include "render/overlay/handle.h"
#include "render/overlay/rigging.h"
#include "render/overlay/springs.h"
#include "rig/limb.h"

static const pt_rgba PIN = {255, 96, 220, 255};
static const pt_rgba FROZEN = {120, 235, 255, 255};

/* Draws from the head of a joint's parent to the joint's head. */
static void draw_link(const pt_overlay *overlay, const pt_gizmo_canvas *canvas, int joint, pt_rgba colour,
                      float shortest)
{
    const pt_skeleton *skeleton = pt_overlay_skeleton(overlay);
    const pt_bone *bone = &skeleton->armature->bones[joint];
    if (bone->connected && skeleton->armature->bones[bone->parent_joint].bbone.segments > 1) {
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
    const pt_armature *armature = pt_overlay_skeleton(overlay)->armature;
    for (int joint = 0; joint < pt_count(armature->bones); joint++) {
        if (is_worth_drawing(armature, joint)) {
            draw_link(overlay, canvas, joint, PT_GIZMO_BONE_COLOUR, canvas->dots ? 4 : 3 * canvas->unit);
        }
        const pt_bone *bone = &armature->bones[joint];
        if (bone->is_joint && bone->is_tip && bone->use != PT_USE_CONTROL &&
            (bone->tail_is_given || bone->bbone.segments > 1)) {
            pt_gizmo_bone(canvas, pt_overlay_skeleton(overlay), joint, PT_GIZMO_BONE_COLOUR);
        }
    }
}

static void draw_chain(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_skeleton *skeleton = pt_overlay_skeleton(overlay);
    int joint = overlay->goal.joint;
    for (int step = 0; step < overlay->goal.chain; step++) {
        draw_link(overlay, canvas, joint, PT_GIZMO_CHAIN_COLOUR, 0);
        joint = skeleton->armature->bones[joint].parent_joint;
        pt_gizmo_dot(canvas, skeleton->world[joint].origin, PT_GIZMO_CHAIN_COLOUR, 4.5F);
    }
}

static void draw_pins_and_frozen_joints(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_joint_target *targets = overlay->targets;
    for (int joint = 0; joint < pt_count(targets); joint++) {
        const pt_joint_target *target = &targets[joint];
        if (target->frozen) {
            pt_gizmo_cross(canvas, pt_overlay_skeleton(overlay)->world[joint].origin, FROZEN);
        }
        if (target->pin.has_position) {
            pt_gizmo_dashed_line(canvas, pt_overlay_skeleton(overlay)->world[joint].origin,
                                 target->pin.position, PT_GIZMO_MISS_COLOUR, 1.5F);
            pt_gizmo_ring(canvas, target->pin.position, PIN, 8);
        }
    }
}

static void draw_pose(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    if (overlay->all_bones) {
        draw_skeleton(overlay, canvas);
    }
    pt_overlay_draw_springs(overlay, canvas);
    draw_chain(overlay, canvas);
    draw_pins_and_frozen_joints(overlay, canvas);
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
        pt_overlay_draw_handle(overlay, &canvas);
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
