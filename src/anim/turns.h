/* The path of a rotation that may go further than half a turn. */
#ifndef PT_ANIM_TURNS_H
#define PT_ANIM_TURNS_H

#include "model/curve.h"

/* The path from one rotation to another: the turns, and innermost the short arc that they leave over. */
typedef struct pt_arc {
    pt_quat start;
    pt_vec3 vectors[PT_TURN_AXES + 1];
} pt_arc;

/* The rotation about a vector by its length in radians, of any size. */
pt_quat pt_turn_rotation(pt_vec3 vector);

pt_arc pt_arc_between(pt_quat from, const pt_turns *turns, pt_quat to);

/* `progress` is 0 at the start and 1 at the end, and may go beyond both. */
pt_quat pt_arc_rotation(const pt_arc *arc, float progress);

/* The angular velocity in the parent's space, per unit of progress. */
pt_vec3 pt_arc_velocity(const pt_arc *arc, float progress);

/* Radians: no less than the length of the path. */
float pt_arc_length(const pt_arc *arc);

/* The part of the path between two values of progress. */
pt_arc pt_arc_part(const pt_arc *arc, float from, float to);

/* Turns that give the same path, even if the part that is left over is long. */
pt_turns pt_arc_turns(const pt_arc *arc);

/* Adds a later turn. It joins a turn about the same axis, or else displaces the smallest. */
void pt_turns_add(pt_turns *turns, pt_vec3 vector);

/* Adds to the largest turn the part of a vector that lies along it. */
void pt_turns_absorb(pt_turns *turns, pt_vec3 vector);

/* Fits turns to the rotations at their ends. The result is empty if the short arc goes the same way. */
pt_turns pt_turns_fit(pt_quat from, const pt_turns *turns, pt_quat to);

bool pt_turns_are_empty(const pt_turns *turns);

/* Between the slope of a quaternion, which need not be of unit length, and its angular velocity. */
pt_vec3 pt_angular_velocity(pt_quat rotation, pt_quat slope);
pt_quat pt_rotation_slope(pt_quat rotation, pt_vec3 velocity);

#endif
