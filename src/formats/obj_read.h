/* Wavefront OBJ: a model with a node and a mesh for each object or group, and no joints. */
#ifndef PT_OBJ_READ_H
#define PT_OBJ_READ_H

#include "formats/load.h"

/* By the first statement or, failing that, by the extension. */
bool pt_obj_recognise(const pt_source *source);

/* A mesh has the vertices that its faces use, in the file's order. Those with several normals or texture
 * coordinates are repeated after them. The caller releases the model, also on failure. */
pt_status pt_obj_read(const pt_source *source, pt_model *model, pt_error *error);

#endif
