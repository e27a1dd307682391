/* A model that a reader puts together piece by piece: joints first, then meshes and clips. */
#ifndef PT_IO_COMMON_MODEL_BUILDER_H
#define PT_IO_COMMON_MODEL_BUILDER_H

#include "io/common/tokenizer.h"
#include "model/document.h"
#include "model/imported_model.h"

/* The members are owned blocks. A zeroed builder is empty. */
typedef struct pt_model_builder {
    pt_bone *bones;       /* the joints, then a node for each binding */
    pt_transform *worlds; /* of the joints at rest */
    pt_binding *bindings; /* their influences are indices of joints */
} pt_model_builder;

void pt_model_builder_release(pt_model_builder *builder);

/* Both functions take over the name, which is a block, or NULL if memory ran out. A parent is an earlier
 * joint, and `world` has no scale. The added mesh has no surfaces yet. False or NULL if memory runs out. */
bool pt_model_builder_add_joint(pt_model_builder *builder, const char *name, int parent, pt_transform world);
pt_mesh *pt_model_builder_add_mesh(pt_model_builder *builder, const char *name);

/* Gives the model its armature and bindings, with the meshes bound at rest. */
pt_status pt_model_builder_finish(pt_model_builder *builder, pt_model *model, pt_error *error);

/* `world` in the space of `parent`. Neither may have a scale. */
pt_transform pt_transform_relative_to(const pt_transform *parent, const pt_transform *world);

/* Adds an action with a translation and a rotation for the first joints of a finished model. `locals` is
 * indexed by frame and then by joint. Takes over the name. */
pt_status pt_model_add_clip(pt_model *model, const char *name, const pt_transform *locals, int joints,
                            int frames, double fps, pt_error *error);

#endif
