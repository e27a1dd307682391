/* A figure: a humanoid's posed skeleton, read and changed by role, in world space. It works with directions
 * rather than rotations, so it holds for scaled and mirrored objects too. A T-pose vector has the body's left
 * at +X, up at +Y and forward at +Z. Every change leaves the skeleton updated. */
#ifndef PT_OPS_SNAP_FIGURE_H
#define PT_OPS_SNAP_FIGURE_H

#include "humanoid/humanoid.h"

#define PT_UPWARD ((pt_vec3){0, 1, 0})
#define PT_DOWNWARD ((pt_vec3){0, -1, 0})
#define PT_FORWARD ((pt_vec3){0, 0, 1})

typedef struct pt_figure {
    const pt_humanoid *humanoid; /* borrowed */
    pt_skeleton *skeleton;       /* borrowed */
} pt_figure;

/* The rotation that takes `from` to `to`, and `from_side` as near to `to_side` as that allows. */
pt_quat pt_rotation_between_frames(pt_vec3 from, pt_vec3 from_side, pt_vec3 to, pt_vec3 to_side);

/* The unit vector that is some degrees from one unit vector toward another at right angles to it. */
pt_vec3 pt_direction_between(pt_vec3 from, pt_vec3 toward, float degrees);

/* The unit vector that has this Y, above or below a level unit vector. */
pt_vec3 pt_direction_over(pt_vec3 level, float y);

/* The role of a bone, or else of its nearest ancestor that has one. */
pt_role pt_role_at_or_above(const pt_armature *armature, int bone);

static inline int pt_figure_joint(pt_figure figure, pt_role role)
{
    return figure.humanoid->bones[role].joint;
}

/* The functions below take only roles that the rig has, unless they say otherwise. */

static inline pt_vec3 pt_figure_head(pt_figure figure, pt_role role)
{
    return figure.skeleton->world[pt_figure_joint(figure, role)].origin;
}

/* From a limb's joint to the next. */
static inline pt_vec3 pt_figure_span(pt_figure figure, pt_role role)
{
    return pt_vec3_sub(pt_figure_head(figure, role + 1), pt_figure_head(figure, role));
}

/* What a role's bone has made of a T-pose vector, and the same with a length of 1. */
pt_vec3 pt_figure_vector(pt_figure figure, pt_role role, pt_vec3 vector);
pt_vec3 pt_figure_direction(pt_figure figure, pt_role role, pt_vec3 vector);

/* pt_figure_direction for a vector that is given for the left side, and mirrored for the right. */
pt_vec3 pt_figure_side_direction(pt_figure figure, pt_role role, pt_side side, pt_vec3 vector);

float pt_figure_leg_length(pt_figure figure);
pt_vec3 pt_figure_hip_centre(pt_figure figure);

/* The level direction that the hips face, also while they lean or lie. */
pt_vec3 pt_figure_heading(pt_figure figure);

void pt_figure_move(pt_figure figure, pt_vec3 offset);

/* These two do nothing for a role that the rig lacks. The second gives the bone's T-pose up and forward new
 * directions. */
void pt_figure_rotate(pt_figure figure, pt_role role, pt_quat rotation);
void pt_figure_orient(pt_figure figure, pt_role role, pt_vec3 up, pt_vec3 forward);

/* Points the two bones below an upper arm or leg in two directions, with the elbow or knee as their hinge. */
void pt_figure_aim_limb(pt_figure figure, pt_role top, pt_vec3 upper, pt_vec3 lower);

/* Brings a limb's end to a point, or as near as it can, with the elbow or knee toward a direction. */
void pt_figure_reach(pt_figure figure, pt_role top, pt_vec3 target, pt_vec3 outward);

#endif
