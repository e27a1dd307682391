#include "render/overlay/rigging.h"

#include "eval/action_scope.h"
#include "rig/constraint_solver.h"

static const pt_rgba RESTING = {150, 205, 225, 160};
static const pt_rgba SELECTED = {255, 128, 48, 190};
static const pt_rgba CONTROL = {130, 235, 150, 210};

/* Draws a bone's two cross axes, short, to show its roll. */
static void draw_roll(const pt_gizmo_canvas *canvas, const pt_skeleton *skeleton, int joint)
{
    const pt_affine *world = &skeleton->world[joint];
    const pt_vec3 middle = pt_vec3_lerp(world->origin, pt_skeleton_tail(skeleton, joint), 0.5F);
    const pt_vec3 along = pt_vec3_normalize(pt_vec3_sub(middle, world->origin));
    const pt_vec3 axes[] = {world->x, world->y, world->z};
    for (int axis = 0; !canvas->dots && axis < 3; axis++) {
        const pt_vec3 direction = pt_vec3_normalize(axes[axis]);
        const pt_vec3 tip =
            pt_vec3_mul_add(middle, direction, pt_gizmo_world_length(canvas, middle, 13 * canvas->unit));
        pt_point ends[2];
        if (fabsf(pt_vec3_dot(direction, along)) < 0.8F && pt_gizmo_project(canvas, middle, &ends[0]) &&
            pt_gizmo_project(canvas, tip, &ends[1])) {
            pt_gizmo_outlined_line(canvas, ends[0], ends[1], pt_axis_colours[axis], 1);
        }
    }
}

static void draw_resting_bone(const pt_gizmo_canvas *canvas, const pt_skeleton *skeleton, int joint,
                              pt_rgba colour)
{
    const pt_bone *bone = &skeleton->armature->bones[joint];
    if (bone->parent_joint != PT_NO_BONE && !bone->connected) {
        pt_gizmo_dashed_line(canvas, pt_skeleton_tail(skeleton, bone->parent_joint),
                             skeleton->world[joint].origin, PT_GIZMO_FAINT_COLOUR, 1);
    }
    pt_gizmo_bone(canvas, skeleton, joint, colour);
}

static void draw_selected(const pt_gizmo_canvas *canvas, const pt_skeleton *skeleton, int joint,
                          pt_rgba colour)
{
    draw_resting_bone(canvas, skeleton, joint, colour);
    pt_gizmo_dot(canvas, skeleton->world[joint].origin, colour, 4.5F);
    pt_gizmo_dot(canvas, pt_skeleton_tail(skeleton, joint), colour, 3.5F);
}

void pt_overlay_draw_armature(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_skeleton *skeleton = &overlay->skeletons[overlay->object];
    const pt_bone *bones = skeleton->armature->bones;
    for (int joint = 0; overlay->all_bones && joint < pt_count(bones); joint++) {
        if (bones[joint].is_joint) {
            const pt_rgba control = {CONTROL.r, CONTROL.g, CONTROL.b, RESTING.a};
            draw_resting_bone(canvas, skeleton, joint,
                              bones[joint].use == PT_USE_CONTROL ? control : RESTING);
        }
    }
    for (int i = 0; i < pt_count(overlay->marked_joints); i++) {
        draw_selected(canvas, skeleton, overlay->marked_joints[i], SELECTED);
    }
    if (overlay->goal.joint != PT_NO_BONE) {
        draw_selected(canvas, skeleton, overlay->goal.joint, PT_GIZMO_CHAIN_COLOUR);
        draw_roll(canvas, skeleton, overlay->goal.joint);
    }
}

static void draw_relationship_line(const pt_overlay *overlay, const pt_gizmo_canvas *canvas, pt_vec3 from,
                                   const pt_bone_reference *reference, float along)
{
    pt_bone_handle handle;
    if (pt_bone_reference_is_given(reference) &&
        pt_document_resolve(overlay->document, overlay->object, reference, &handle)) {
        const pt_constraint_target target = {&overlay->skeletons[handle.object], handle.bone};
        pt_gizmo_dashed_line(canvas, from, pt_constraint_target_matrix(&target, along).origin, CONTROL, 1);
    }
}

void pt_overlay_draw_constraints(const pt_overlay *overlay, const pt_gizmo_canvas *canvas)
{
    const pt_skeleton *skeleton = &overlay->skeletons[overlay->object];
    const pt_joint_settings *joints = overlay->document->objects[overlay->object].joints;
    for (int joint = 0; joint < pt_count(joints); joint++) {
        const pt_bone *bone = &skeleton->armature->bones[joint];
        for (int i = 0; i < pt_count(joints[joint].constraints); i++) {
            const pt_constraint *constraint = &joints[joint].constraints[i];
            if (constraint->is_hand_over ||
                !pt_constraint_is_active(overlay->document, (pt_bone_handle){overlay->object, joint}, i)) {
                continue;
            }
            draw_relationship_line(overlay, canvas, skeleton->world[joint].origin, &constraint->target,
                                   constraint->along);
            draw_relationship_line(overlay, canvas, pt_skeleton_space(skeleton, bone->parent_joint)->origin,
                                   &constraint->pole, 0);
        }
        if (bone->is_joint && bone->use == PT_USE_CONTROL) {
            pt_gizmo_diamond(canvas, skeleton->world[joint].origin, CONTROL);
        }
    }
    for (int i = 0; i < pt_count(overlay->marked_joints); i++) {
        pt_gizmo_ring(canvas, skeleton->world[overlay->marked_joints[i]].origin, SELECTED, 6.5F);
    }
}
