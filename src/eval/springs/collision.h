/* The distance from a point to a spring collider. */
#ifndef PT_EVAL_SPRINGS_COLLISION_H
#define PT_EVAL_SPRINGS_COLLISION_H

#include "base/affine.h"
#include "model/spring.h"

/* `space` takes the collider's bone to the world, and `scale` its radius. The result borrows the name. */
pt_collider pt_collider_in_world(const pt_collider *collider, const pt_affine *space, float scale);

/* How far a point is on the free side of a collider: negative if it has to be pushed. *direction leads to the
 * free side, and is of any length. */
float pt_collider_clearance(const pt_collider *collider, pt_vec3 point, pt_vec3 *direction);

#endif
