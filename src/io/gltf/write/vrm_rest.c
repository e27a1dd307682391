#include "io/gltf/write/vrm_rest.h"

#include "anim/placement_keys.h"
#include "io/gltf/vrm_roles.h"
#include "model/passthrough.h"
#include "ops/rerig/set_rest_pose.h"
#include "ops/rest_measurements.h"

static pt_status find_avatar(const pt_document *document, bool *found, pt_error *error)
{
    for (int object = 0; !*found && object < pt_count(document->objects); object++) {
        const pt_passthrough *passthrough = document->objects[object].armature->passthrough;
        pt_json json = {0};
        if (passthrough && pt_json_parse(&json, (const char *)passthrough->json,
                                         (size_t)pt_count(passthrough->json), error) != PT_OK) {
            return error->status;
        }
        *found = pt_vrm_extension(json.root) != NULL;
        pt_json_release(&json);
    }
    return PT_OK;
}

static pt_status rest_in_tpose(const pt_document **document, const pt_progress *progress, pt_arena *scratch,
                               pt_error *error)
{
    pt_humanoid humanoid;
    if (pt_object_humanoid(*document, 0, &humanoid, scratch, error) != PT_OK) {
        return error->status == PT_NO_MEMORY ? PT_NO_MEMORY : pt_fail_in(error, "a VRM holds a humanoid");
    }
    pt_transform *locals = pt_skeleton_copy_locals(&humanoid.skeleton, scratch);
    if (!locals) {
        return pt_fail_memory(error);
    }
    const pt_humanoid_pose tpose = pt_humanoid_tpose(&humanoid);
    pt_humanoid_write_pose(&humanoid, &tpose, locals);
    int baked_mixes = 0;
    return pt_document_set_rest_pose(document, 0, locals, progress, &baked_mixes, error);
}

static pt_status face_forward(const pt_document **document, pt_error *error)
{
    pt_object *object = pt_document_edit_object(document, 0);
    if (!object) {
        return pt_fail_memory(error);
    }
    const pt_transform before = object->placement;
    object->placement.rotation = pt_armature_into_body(object->armature).rotation;
    pt_transform rotation = PT_TRANSFORM_IDENTITY;
    rotation.rotation = pt_quat_mul(object->placement.rotation, pt_quat_inverse(before.rotation));
    rotation.translation =
        pt_vec3_sub(before.translation, pt_quat_rotate(rotation.rotation, before.translation));
    const pt_affine space = pt_affine_from_transform(&rotation);
    const pt_placement_change change = pt_placement_change_of_space(&space, &before, &object->placement);
    return pt_document_change_placement_keys(document, 0, &change) ? PT_OK : pt_fail_memory(error);
}

pt_status pt_vrm_conform_rest(const pt_document **document, const pt_progress *progress, pt_error *error)
{
    bool has_avatar = false;
    const pt_status status = find_avatar(*document, &has_avatar, error);
    if (status != PT_OK || has_avatar) {
        return status;
    }
    pt_arena scratch = {0};
    const bool good =
        rest_in_tpose(document, progress, &scratch, error) == PT_OK && face_forward(document, error) == PT_OK;
    pt_arena_release(&scratch);
    return good ? PT_OK : error->status;
}
