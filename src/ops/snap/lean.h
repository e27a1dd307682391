/* Leaning a figure until an elbow reaches a point. */
#ifndef PT_OPS_SNAP_LEAN_H
#define PT_OPS_SNAP_LEAN_H

#include "humanoid/shape/body_shape.h"
#include "ops/snap/figure.h"

/* What a hand does while the trunk leans. */
typedef enum pt_hand_hold {
    PT_HOLD_NONE,  /* it goes with its arm */
    PT_HOLD_WORLD, /* it stays where it is */
    PT_HOLD_HEAD,  /* it moves with the head */
} pt_hand_hold;

typedef struct pt_lean_request {
    pt_side side;
    const pt_body_shape *shape;
    pt_vec3 elbow;  /* where that side's elbow is wanted */
    pt_vec3 normal; /* of the surface there, on which the forearm lies unless the head holds its hand */
    pt_vec3 slide;  /* the farthest that the elbow may be from there, along the surface */
    pt_hand_hold holds[PT_SIDES];
} pt_lean_request;

/* Bends the hips, the spine, the neck and the collarbone as little as will do, within a person's range. The
 * legs stay. The lean is from the pose of the locals `start`. Returns how far the elbow has slid. If no lean
 * can serve both the elbow and a hand on the head, the pose stays as it starts. */
pt_vec3 pt_figure_lean(pt_figure figure, const pt_lean_request *request, const pt_transform *start);

#endif
