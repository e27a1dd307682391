/* Merging meshes. The writer has made the vertices and triangles, and the source has all the rest. Edits can
 * turn one mesh of a file into several, so each of the writer's meshes gets a copy of the source's. */
#include <string.h>

#include "io/gltf/write/merge.h"

/* Where one of the writer's meshes came from. It is zeroed for a mesh that came from no glTF. */
typedef struct pt_glb_mesh_origin {
    const pt_glb_source *source;
    const cJSON *mesh;
    const char *name;
    bool is_second_part; /* the rigid surfaces of a skinned mesh */
    bool has_lost_joints;
} pt_glb_mesh_origin;

static void assign_mesh(pt_glb_merge *merge, const pt_glb_node *node, bool *is_replaced)
{
    pt_glb_source *source = merge->glb->sources[node->object];
    const int mesh = pt_glb_source_mesh_of(source, node->binding);
    if (!source || mesh == PT_GLB_NONE || merge->mesh_origins[node->mesh].mesh) {
        return;
    }
    const pt_glb_items *meshes = &source->original->lists[PT_GLTF_MESHES];
    const int skin = pt_glb_source_skin_of(source, node->binding);
    merge->mesh_origins[node->mesh] = (pt_glb_mesh_origin){
        .source = source->original,
        .mesh = meshes->items[mesh],
        .name = node->binding->mesh->name,
        .is_second_part = node->is_second_part,
        .has_lost_joints = skin != PT_GLB_NONE && source->skins[skin].has_lost_joints,
    };
    const int export_index = meshes->export_indices[mesh];
    if (export_index >= 0 && !is_replaced[export_index]) {
        is_replaced[export_index] = true;
        pt_glb_set_index(merge, &merge->written, PT_GLTF_MESHES, node->mesh, export_index);
    }
}

void pt_glb_assign_mesh_indices(pt_glb_merge *merge)
{
    pt_glb_writer *glb = merge->glb;
    const int count = merge->written.lists[PT_GLTF_MESHES].count;
    const int slot_count = pt_count(merge->lists[PT_GLTF_MESHES].slots);
    bool *is_replaced =
        pt_json_allocated(&merge->json, pt_arena_allocate_zeroed(&glb->arena, slot_count + 1, sizeof(bool)));
    merge->mesh_origins = pt_json_allocated(
        &merge->json, pt_arena_allocate_zeroed(&glb->arena, count + 1, sizeof *merge->mesh_origins));
    for (int node = 0; is_replaced && merge->mesh_origins && node < glb->node_count; node++) {
        if (glb->tree[node].binding) {
            assign_mesh(merge, &glb->tree[node], is_replaced);
        }
    }
}

/* Takes the references to replaced accessors out of an object of the source. The writer's accessors under the
 * same keys of `written` get their names and extras. */
static void take_accessor_names(pt_glb_merge *merge, const pt_glb_source *source, cJSON *kept,
                                const cJSON *written)
{
    cJSON *next = NULL;
    for (cJSON *member = kept && cJSON_IsObject(kept) ? kept->child : NULL; member; member = next) {
        next = member->next;
        const cJSON *original = pt_json_get(member, PT_GLTF_REPLACED_KEY);
        const cJSON *reference = pt_json_get(written, member->string);
        if (!original) {
            continue;
        }
        if (reference && cJSON_IsNumber(reference) && strcmp(member->string, PT_GLTF_SURFACE_KEY) != 0) {
            const int accessor = merge->lists[PT_GLTF_ACCESSORS].slots[reference->valueint].index;
            pt_glb_set_original_accessor(merge, accessor, source, original);
        }
        cJSON_Delete(cJSON_DetachItemViaPointer(kept, member));
    }
}

static void combine_primitive(pt_glb_merge *merge, const pt_glb_source *source, cJSON *written,
                              cJSON *primitive)
{
    pt_json *json = &merge->json;
    take_accessor_names(merge, source, primitive, written);
    take_accessor_names(merge, source, pt_json_get(primitive, "attributes"),
                        pt_json_get(written, "attributes"));
    pt_json_move_missing(json, pt_json_get(primitive, "attributes"), pt_json_get(written, "attributes"));
    cJSON *kept = pt_json_get_first(primitive, "targets");
    for (cJSON *generated = pt_json_get_first(written, "targets"); generated && kept;
         generated = generated->next, kept = kept->next) {
        take_accessor_names(merge, source, kept, generated);
        pt_json_move_missing(json, kept, generated);
    }
    pt_json_move(json, written, primitive, "attributes");
    pt_json_move(json, written, primitive, "targets");
    pt_json_move(json, written, primitive, "indices");
    pt_json_remove(primitive, PT_GLTF_SURFACE_KEY);
}

/* Whether a primitive of points or lines stays. Its joints are numbered as in the file's skin. */
static bool keeps_other_primitive(const pt_glb_merge *merge, const pt_glb_mesh_origin *origin,
                                  const cJSON *primitive)
{
    if (origin->has_lost_joints && pt_json_get(pt_json_get(primitive, "attributes"), "JOINTS_0")) {
        pt_report(&merge->glb->request->warnings,
                  "%s: the points and lines of \"%s\" are left out, since a joint of their skin was deleted",
                  merge->glb->request->path, origin->name);
        return false;
    }
    return !origin->is_second_part;
}

static cJSON *combine_mesh(pt_glb_merge *merge, const pt_glb_mesh_origin *origin, cJSON *written)
{
    pt_json *json = &merge->json;
    cJSON *mesh = pt_glb_copy_item(merge, origin->mesh);
    cJSON *generated = pt_json_get_first(written, "primitives");
    cJSON *next = NULL;
    for (cJSON *primitive = pt_json_get_first(mesh, "primitives"); primitive; primitive = next) {
        const cJSON *surface = pt_json_get(primitive, PT_GLTF_SURFACE_KEY);
        next = primitive->next;
        if (generated && cJSON_Compare(surface, pt_json_get(generated, PT_GLTF_SURFACE_KEY), true)) {
            combine_primitive(merge, origin->source, generated, primitive);
            generated = generated->next;
        } else if (surface || !keeps_other_primitive(merge, origin, primitive)) {
            cJSON_Delete(cJSON_DetachItemViaPointer(pt_json_get(mesh, "primitives"), primitive));
        }
    }
    /* Names that the file had on its primitives are added where most programs look. */
    cJSON *extras = pt_json_get(written, "extras");
    if (extras && (!pt_json_get(mesh, "extras") || cJSON_IsObject(pt_json_get(mesh, "extras")))) {
        pt_json_move_missing(json, extras, pt_json_ensure_object(json, mesh, "extras"));
    }
    return mesh;
}

void pt_glb_combine_meshes(pt_glb_merge *merge)
{
    const pt_glb_items *written = &merge->written.lists[PT_GLTF_MESHES];
    for (int mesh = 0; mesh < written->count && !merge->json.failed; mesh++) {
        if (merge->mesh_origins[mesh].mesh) {
            merge->lists[PT_GLTF_MESHES].slots[written->export_indices[mesh]].item =
                combine_mesh(merge, &merge->mesh_origins[mesh], written->items[mesh]);
        }
    }
}
