/* Convex stand-ins for a prop: one rounded box where that fits, as for a ball or a crate, and otherwise
 * several boxes, as for a chair's seat, back and legs. */
#ifndef PT_OPS_SHAPE_FIT_PROP_H
#define PT_OPS_SHAPE_FIT_PROP_H

#include "humanoid/shape/body_shape.h"
#include "humanoid/shape/rest_skin.h"

/* A prop has a mesh, and at most three parts that joints move separately. */
bool pt_skin_is_prop(const pt_armature *armature, const pt_rest_skin *skin);

/* The skeleton is at rest, in the skin's space. The mass is spread evenly through what the mesh encloses. The
 * result lives in the arena. False if memory runs out. */
bool pt_fit_prop_shape(pt_body_shape *shape, const pt_skeleton *rest, const pt_rest_skin *skin,
                       pt_arena *arena);

#endif
