/* Moving a foot by a little on many frames, with the keys of its leg. */
#ifndef PT_OPS_CLEAN_LEG_IK_H
#define PT_OPS_CLEAN_LEG_IK_H

#include "ops/clean/clip.h"

/* The nodes of a leg, from the top down. */
typedef struct pt_clip_leg {
    int thigh, shin, foot;
} pt_clip_leg;

/* Whether a node is the foot of a leg whose three rotations are keyed and chosen. */
bool pt_clip_find_leg(const pt_clip *clip, int node, pt_clip_leg *leg);

/* A change of a foot's position and, as a rotation vector, of its orientation, in the world. */
typedef struct pt_foot_offset {
    pt_vec3 position, rotation;
} pt_foot_offset;

pt_foot_offset pt_foot_offset_between(const pt_transform *from, const pt_transform *to);

/* Offsets of a foot, of which the first and last are zero. */
typedef struct pt_foot_move {
    const float *times;
    const pt_foot_offset *offsets;
    int count;
    bool adds_keys; /* otherwise each curve changes only where it has keys */
} pt_foot_move;

/* Keys the leg's rotations in `curves`, an edited version of the clip's, so that the foot moves. Frames whose
 * offset is negligible do not change. False if memory runs out. */
bool pt_clip_move_foot(pt_clip *clip, pt_curve *curves, pt_clip_leg leg, const pt_foot_move *move,
                       bool *has_changed);

#endif
