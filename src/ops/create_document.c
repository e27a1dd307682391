#include "ops/create_document.h"

#include "eval/check_skins.h"
#include "model/validate.h"
#include "ops/backdrop.h"
#include "ops/derive_face.h"
#include "ops/rerig/replace_armature.h"
#include "rig/armature_analysis.h"

static pt_status complete_armature(pt_model *model, pt_error *error)
{
    model->armature->z_up = model->z_up;
    if (pt_armature_infer_tails(model->armature, error) != PT_OK ||
        pt_model_mark_backdrops(model, error) != PT_OK) {
        return error->status;
    }
    return pt_armature_infer_from_bindings(model->armature, model->bindings, error);
}

pt_status pt_document_create(pt_model *model, const char *name, const pt_document **document, pt_error *error)
{
    if (pt_validate_bindings(model->armature, model->bindings, error) != PT_OK ||
        pt_check_skins(model->bindings, error) != PT_OK || complete_armature(model, error) != PT_OK) {
        return error->status;
    }
    pt_document *empty = pt_model_derive_face(model) ? pt_block_create(&pt_document_type, 1) : NULL;
    if (!empty) {
        return pt_fail_memory(error);
    }
    empty->settings = pt_render_settings_default();
    empty->unit = model->unit;
    empty->skinning = model->skinning;
    empty->actions = pt_block_retain(model->actions);
    const pt_document *created = empty;
    pt_object *object = pt_document_append_object(&created);
    if (object) {
        *object = (pt_object){
            .name = pt_block_from_text(name),
            .placement = pt_armature_upright(model->armature),
            .armature = pt_block_retain(model->armature),
            .joints = model->joints ? pt_block_retain(model->joints)
                                    : pt_joint_settings_create(pt_count(model->armature->bones)),
            .bindings = pt_block_retain(model->bindings),
            .action = PT_NO_ACTION,
            .face = pt_block_retain(model->face),
        };
    }
    if (!object || !object->name || !object->joints ||
        pt_document_number_repeated_actions(&created, error) != PT_OK) {
        pt_block_release(created);
        return pt_fail_memory(error);
    }
    *document = created;
    return PT_OK;
}
