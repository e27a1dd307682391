/* An object's size and figure at rest, by which one script fits any rig. */
#ifndef PT_OPS_REST_MEASUREMENTS_H
#define PT_OPS_REST_MEASUREMENTS_H

#include "base/box.h"
#include "humanoid/humanoid.h"
#include "model/document.h"

/* Of an object's mesh at rest, or of its joints if it has none, in world units. */
pt_status pt_object_rest_bounds(const pt_document *document, int object, pt_box *box, pt_error *error);
pt_status pt_object_height(const pt_document *document, int object, float *height, pt_error *error);

/* With its soles measured on its mesh. It borrows the armature. Fails for no humanoid, naming the object. */
pt_status pt_object_humanoid(const pt_document *document, int object, pt_humanoid *figure, pt_arena *arena,
                             pt_error *error);

#endif
