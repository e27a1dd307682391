/* The steps that the fits of humanoids, creatures and props share. */
#ifndef PT_HUMANOID_SHAPE_FIT_STEPS_H
#define PT_HUMANOID_SHAPE_FIT_STEPS_H

#include "humanoid/shape/body_shape.h"
#include "humanoid/shape/rest_skin.h"

/* An empty shape with room for all its capsules and boxes, and for a mass on each bone. False if memory runs
 * out. */
bool pt_body_shape_init(pt_body_shape *shape, const pt_armature *armature, pt_arena *arena);

/* Sets the size and the floor from the skin or, with no skin, from the joints. */
void pt_body_shape_measure(pt_body_shape *shape, const pt_skeleton *rest, const pt_rest_skin *skin);

/* Appends a capsule whose ends and radii are in the skeleton's world. Does nothing if the shape is full or a
 * bone is scaled flat. */
void pt_body_shape_add_capsule(pt_body_shape *shape, const pt_skeleton *rest, pt_bone_capsule capsule);

/* Adds a weight at a point of the skeleton's world to a bone's mass. */
void pt_body_shape_add_mass(pt_body_shape *shape, const pt_skeleton *rest, int bone, pt_vec3 point,
                            float weight);

/* Makes the masses sum to 1. A shape with none gets one at the armature's origin. */
void pt_body_shape_normalize_masses(pt_body_shape *shape);

typedef bool pt_pair_filter(const pt_armature *armature, const pt_bone_capsule *a, const pt_bone_capsule *b);

/* Lists the pairs of capsules that the filter accepts. False if memory runs out. */
bool pt_body_shape_find_pairs(pt_body_shape *shape, const pt_skeleton *rest, pt_pair_filter *stay_apart,
                              pt_arena *arena);

#endif
