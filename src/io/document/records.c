#include "io/document/records.h"

#include <assert.h>

#include "model/image.h"
#include "model/passthrough.h"
#include "model/validate.h"

static pt_status finish_floats(void *block, pt_error *error)
{
    const float *numbers = block;
    for (int i = 0; i < pt_count(numbers); i++) {
        if (!isfinite(numbers[i])) {
            return pt_fail(error, PT_BAD_INPUT, "number %d is not finite", i);
        }
    }
    return PT_OK;
}

static pt_status finish_image(void *block, pt_error *error)
{
    return pt_image_prepare(block, error);
}

static pt_status finish_surfaces(void *block, pt_error *error)
{
    pt_surface *surfaces = block;
    for (int i = 0; i < pt_count(surfaces); i++) {
        if (pt_validate_surface(&surfaces[i], error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

static pt_status finish_raw_motion(void *block, pt_error *error)
{
    return pt_raw_motion_is_valid(block)
               ? PT_OK
               : pt_fail(error, PT_BAD_INPUT, "its joints and positions do not fit");
}

static pt_status finish_passthrough(void *block, pt_error *error)
{
    return pt_passthrough_is_valid(block) ? PT_OK
                                          : pt_fail(error, PT_BAD_INPUT, "its bones and nodes do not fit");
}

static pt_status finish_armature(void *block, pt_error *error)
{
    pt_armature *saved = block;
    pt_bone *bones = pt_block_edit(saved->bones);
    if (!bones) {
        return pt_fail_memory(error);
    }
    saved->bones = NULL;
    pt_armature *indexed = NULL;
    if (pt_armature_create(bones, &indexed, error) != PT_OK) {
        return error->status;
    }
    saved->bones = pt_block_retain(indexed->bones);
    saved->name_table = indexed->name_table;
    pt_block_retain(saved->name_table.slots);
    pt_block_release(indexed);
    return PT_OK;
}

const pt_record_kind pt_record_kinds[] = {
    {"BYTS", &pt_bytes_schema, false, NULL},
    {"INTS", &pt_ints_schema, false, NULL},
    {"FLTS", &pt_floats_schema, false, finish_floats},
    {"INFL", &pt_influences_schema, false, NULL},
    {"IMAG", &pt_image_schema, true, finish_image},
    {"MATL", &pt_material_schema, true, NULL},
    {"MRPH", &pt_morphs_schema, false, NULL},
    {"SURF", &pt_surfaces_schema, false, finish_surfaces},
    {"NAMS", &pt_texts_schema, false, NULL},
    {"MESH", &pt_mesh_schema, true, NULL},
    {"GRPS", &pt_vertex_groups_schema, false, NULL},
    {"BIND", &pt_bindings_schema, false, NULL},
    {"BONE", &pt_bones_schema, false, NULL},
    {"VIEW", &pt_byte_arrays_schema, false, NULL},
    {"CURV", &pt_curves_schema, false, NULL},
    {"MASK", &pt_bone_mask_schema, false, NULL},
    {"STRP", &pt_strips_schema, false, NULL},
    {"CNTC", &pt_contacts_schema, false, NULL},
    {"RAWJ", &pt_raw_joints_schema, false, NULL},
    {"RAWM", &pt_raw_motion_schema, true, finish_raw_motion},
    {"ACTS", &pt_actions_schema, false, NULL},
    {"PASS", &pt_passthrough_schema, true, finish_passthrough},
    {"ARMA", &pt_armature_schema, true, finish_armature},
    {"CONS", &pt_constraints_schema, false, NULL},
    {"SPRG", &pt_spring_schema, true, NULL},
    {"COLL", &pt_colliders_schema, false, NULL},
    {"POSE", &pt_joint_settings_schema, false, NULL},
    {"JTGT", &pt_joint_targets_schema, false, NULL},
    {"ATGT", &pt_action_targets_schema, false, NULL},
    {"EXBI", &pt_expression_binds_schema, false, NULL},
    {"EXPR", &pt_expressions_schema, false, NULL},
    {"FACE", &pt_face_schema, true, NULL},
    {"OBJS", &pt_objects_schema, false, NULL},
    {"DOCU", &pt_document_schema, true, NULL},
};

int pt_record_kind_of(const pt_schema *schema)
{
    int kind = 0;
    while (kind < PT_RECORD_KIND_COUNT - 1 && pt_record_kinds[kind].schema != schema) {
        kind++;
    }
    assert(pt_record_kinds[kind].schema == schema);
    return kind;
}
