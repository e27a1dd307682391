/* The segments of a human body: what each weighs, and which can collide. */
#ifndef PT_HUMANOID_SHAPE_SEGMENTS_H
#define PT_HUMANOID_SHAPE_SEGMENTS_H

#include "humanoid/shape/body_shape.h"

/* The role that stands for a capsule's whole segment: the hips for the trunk, the head for the neck, a hand
 * for its fingers and a foot for its toes. */
pt_role pt_segment_of_role(pt_role role);

/* Gives each segment a person's share of the mass, divided among its capsules by their lengths and radii. */
void pt_segments_add_masses(pt_body_shape *shape, const pt_skeleton *rest);

/* How far two parts can press into each other, as a fraction of the thinner part's radius. Either role may be
 * PT_ROLE_NONE. */
float pt_segments_softness(pt_role a, pt_role b);

/* A pt_pair_filter. Segments that share a joint may overlap, since skin folds there. */
bool pt_segments_stay_apart(const pt_armature *armature, const pt_bone_capsule *a, const pt_bone_capsule *b);

#endif
