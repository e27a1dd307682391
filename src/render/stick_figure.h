/* The skeleton style: a ball at each joint, and a stick from each joint to its parent. */
#ifndef PT_RENDER_STICK_FIGURE_H
#define PT_RENDER_STICK_FIGURE_H

#include "render/frustum_fit.h"
#include "render/render_queue.h"
#include "render/shown_joints.h"

/* Linear colours, by pt_side, and last for the centre line. */
typedef struct pt_side_colours {
    pt_vec3 of[PT_SIDES + 1];
} pt_side_colours;

/* Blue for the left and orange for the right, which colour-blind readers can tell apart. */
extern const pt_side_colours pt_default_side_colours;

/* Whether the skeleton style replaces the object's meshes. A prop has too few joints, and keeps them. */
bool pt_is_stick_figure(const pt_armature *armature);

/* The item's arrays are in the arena. False if memory runs out. */
bool pt_stick_figure_build(const pt_shown_joints *joints, const pt_side_colours *colours,
                           pt_render_item *item, pt_arena *arena);

/* Adds each object's stick figure, of raw positions if it has them, relative to `origin`. Excludes the meshes
 * that the figures replace from pt_frustum_fit_add_scene. */
void pt_stick_figures_include(pt_evaluation *posed, float time, pt_vec3 origin, pt_frustum_fit *fit);

#endif
