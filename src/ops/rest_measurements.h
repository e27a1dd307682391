/* Measuring an object at rest, so that one script can fit any rig. */
#ifndef PT_OPS_REST_MEASUREMENTS_H
#define PT_OPS_REST_MEASUREMENTS_H

#include "base/box.h"
#include "humanoid/humanoid.h"
#include "humanoid/shape/rest_skin.h"
#include "model/document.h"

/* The bounds and the height of an object's mesh at rest, or of its joints if it has no mesh, in world
 * units. */
pt_status pt_object_rest_bounds(const pt_document *document, int object, pt_box *box, pt_error *error);
pt_status pt_object_height(const pt_document *document, int object, float *height, pt_error *error);

/* The object's humanoid, with the soles measured on the mesh. The result borrows the armature. Fails for a
 * non-humanoid, naming the object. The measurements are cached. */
pt_status pt_object_humanoid(const pt_document *document, int object, pt_humanoid *humanoid, pt_arena *arena,
                             pt_error *error);

/* The object's triangles with its armature at `placement`, without backdrops and spare meshes. The result
 * lives in the arena. */
pt_status pt_object_rest_skin(const pt_document *document, int object, const pt_transform *placement,
                              pt_rest_skin *skin, pt_arena *arena, pt_error *error);

#endif
