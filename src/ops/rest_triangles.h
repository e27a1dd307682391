/* Sorting an evaluated object's triangles by the bones that move them. */
#ifndef PT_OPS_REST_TRIANGLES_H
#define PT_OPS_REST_TRIANGLES_H

#include "eval/evaluate.h"
#include "humanoid/shape/rest_skin.h"

/* For an evaluation of one object. Hidden meshes, backdrops and triangles that are not finite are left out.
 * The result lives in the arena. False if memory runs out. */
bool pt_gather_rest_skin(const pt_evaluation *posed, pt_rest_skin *skin, pt_arena *arena);

#endif
