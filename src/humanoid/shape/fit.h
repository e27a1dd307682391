/* Fitting a body shape to a skin. Results live in the arena, and each function is false if memory runs out.
 */
#ifndef PT_HUMANOID_SHAPE_FIT_H
#define PT_HUMANOID_SHAPE_FIT_H

#include "humanoid/humanoid.h"
#include "humanoid/shape/body_shape.h"
#include "humanoid/shape/rest_skin.h"

/* The skin is in body space, and the humanoid's skeleton at rest. Where there is no skin, the body gets a
 * person's proportions. */
bool pt_fit_humanoid_shape(pt_body_shape *shape, const pt_humanoid *humanoid, const pt_rest_skin *skin,
                           pt_arena *arena);

/* A capsule for each of the largest bones, and masses by volume. The skeleton is at rest, in the skin's
 * space.
 */
bool pt_fit_creature_shape(pt_body_shape *shape, const pt_skeleton *rest, const pt_rest_skin *skin,
                           pt_arena *arena);

#endif
