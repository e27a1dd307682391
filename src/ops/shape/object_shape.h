/* An object's capsules, boxes and masses. They are fitted on first use and cached, so asking is cheap. */
#ifndef PT_OPS_SHAPE_OBJECT_SHAPE_H
#define PT_OPS_SHAPE_OBJECT_SHAPE_H

#include "humanoid/shape/body_shape.h"
#include "model/document.h"

/* Works on any object: a humanoid, a creature or a prop, with or without a mesh. The result lives in the
 * arena. Pass the stored document, since an evaluation's may have other bindings on every frame.
 * The floor is that of the current action, if this lifts a rest pose that hangs below the origin. */
pt_status pt_object_shape(const pt_document *document, int object, pt_body_shape *shape, pt_arena *arena,
                          pt_error *error);

#endif
