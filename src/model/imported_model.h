/* The model that a reader has found in a file, before it becomes a document. */
#ifndef PT_MODEL_IMPORTED_MODEL_H
#define PT_MODEL_IMPORTED_MODEL_H

#include "model/document.h"

/* The pointers are links. */
typedef struct pt_model {
    bool z_up;
    float unit; /* as in pt_document */
    pt_skinning skinning;
    pt_armature *armature; /* fresh from pt_armature_create */
    const pt_binding *bindings;
    const pt_action *actions;
    const pt_face *face;
    const pt_joint_settings *joints; /* one for each bone, or NULL for the defaults */
} pt_model;

static inline void pt_model_release(pt_model *model)
{
    pt_block_release(model->armature);
    pt_block_release(model->bindings);
    pt_block_release(model->actions);
    pt_block_release(model->face);
    pt_block_release(model->joints);
    *model = (pt_model){0};
}

#endif
