#include "ops/rerig/replace_armature.h"

#include <stdlib.h>

#include "eval/check_skins.h"
#include "eval/surface_cache.h"
#include "humanoid/detect.h"
#include "model/validate.h"

static void mark_moving_bones(const pt_armature *armature, const pt_binding *binding,
                              const pt_surface_usage *usage, bool *moves_vertices)
{
    for (int i = 0; i < pt_count(usage->entries); i++) {
        const int entry = usage->entries[i];
        const char *name = entry > 0 && binding->groups ? binding->groups[entry - 1].bone : binding->node;
        moves_vertices[pt_armature_find(armature, name)] = true;
    }
}

pt_status pt_armature_infer_after_edit(pt_armature *armature, const pt_binding *bindings,
                                       const pt_known_shape *known, pt_error *error)
{
    bool *moves_vertices = calloc((size_t)pt_count(armature->bones) + 1, sizeof *moves_vertices);
    if (!moves_vertices) {
        return pt_fail_memory(error);
    }
    for (int i = 0; i < pt_count(bindings); i++) {
        const pt_surface_usage *const *usage = pt_mesh_surface_usage(bindings[i].mesh);
        if (!usage) {
            free(moves_vertices);
            return pt_fail_memory(error);
        }
        for (int k = 0; !pt_binding_is_spare(bindings, i) && k < pt_count(bindings[i].mesh->surfaces); k++) {
            mark_moving_bones(armature, &bindings[i], usage[k], moves_vertices);
        }
    }
    const pt_status status = pt_armature_detect_humanoid(armature, moves_vertices, known, error);
    free(moves_vertices);
    return status;
}

pt_status pt_armature_infer_from_bindings(pt_armature *armature, const pt_binding *bindings, pt_error *error)
{
    return pt_armature_infer_after_edit(armature, bindings, NULL, error);
}

pt_status pt_document_replace_armature(const pt_document **document, const pt_armature *old,
                                       const pt_armature *armature, const pt_binding *bindings,
                                       pt_error *error)
{
    for (int i = 0; i < pt_count((*document)->objects); i++) {
        if ((*document)->objects[i].armature != old) {
            continue;
        }
        pt_object *user = pt_document_edit_object(document, i);
        if (!user) {
            return pt_fail_memory(error);
        }
        pt_block_retain(bindings);
        pt_block_release(user->bindings);
        pt_block_release(user->armature);
        user->bindings = bindings;
        user->armature = pt_block_retain(armature);
    }
    return PT_OK;
}

/* Gives the armature's objects a reanalysed copy, with `map` as its bone map unless that is NULL. */
static pt_status reanalyse_and_replace(const pt_document **document, int object, const pt_binding *bindings,
                                       const pt_bone_map *map, bool map_is_given, pt_error *error)
{
    const pt_armature *old = pt_block_retain((*document)->objects[object].armature);
    pt_armature *armature = pt_block_edit(pt_block_retain(old));
    pt_status status = armature && (!map || pt_bone_map_store(map, armature)) ? PT_OK : pt_fail_memory(error);
    if (status == PT_OK) {
        armature->map_is_given = map_is_given;
        status = pt_armature_infer_from_bindings(armature, bindings, error);
    }
    if (status == PT_OK) {
        status = pt_document_replace_armature(document, old, armature, bindings, error);
    }
    pt_block_release(armature ? armature : old);
    pt_block_release(old);
    return status;
}

pt_status pt_document_rebind(const pt_document **document, int object, const pt_binding *bindings,
                             pt_error *error)
{
    const pt_armature *armature = (*document)->objects[object].armature;
    if (pt_validate_bindings(armature, bindings, error) != PT_OK ||
        pt_check_skins(bindings, error) != PT_OK) {
        return error->status;
    }
    return reanalyse_and_replace(document, object, bindings, NULL, armature->map_is_given, error);
}

pt_status pt_document_set_bone_map(const pt_document **document, int object, const pt_bone_map *map,
                                   pt_error *error)
{
    const pt_bone_map empty = pt_bone_map_empty();
    return reanalyse_and_replace(document, object, (*document)->objects[object].bindings, map ? map : &empty,
                                 map != NULL, error);
}
