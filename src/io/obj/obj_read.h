/* Wavefront OBJ: a model with a node and a mesh for each object or group. It has joints only if Pinocchio's
 * files are beside it. */
#ifndef PT_IO_OBJ_OBJ_READ_H
#define PT_IO_OBJ_OBJ_READ_H

#include "io/common/model_builder.h"
#include "io/common/source.h"
#include "io/common/weight_rows.h"

/* Recognises an OBJ by its first statement. */
bool pt_obj_recognise(const pt_source *source);

/* A mesh has the vertices that its faces use, in the file's order. Vertices with several normals or
 * texture coordinates are repeated after them. The caller releases the model, also on failure. */
pt_status pt_obj_read(const pt_source *source, pt_model *model, pt_error *error);

/* What other files supply for an OBJ. Each may be NULL. */
typedef struct pt_obj_overrides {
    const char *name;              /* for faces that are in no object or group */
    const pt_weight_rows *weights; /* a row for each `v` */
    const pt_material *material;   /* in place of the file's own */
} pt_obj_overrides;

/* Adds the OBJ's meshes to a model builder. */
pt_status pt_obj_read_into(const pt_source *source, const pt_obj_overrides *overrides,
                           pt_model_builder *model_builder, pt_error *error);

#endif
