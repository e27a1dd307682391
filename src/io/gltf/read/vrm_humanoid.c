/* The table of humanoid bones in a VRM or a VRM Animation. A role that is unknown or missing is no reason to
 * refuse the model. */
#include "io/gltf/read/reader.h"
#include "io/gltf/vrm_roles.h"

static const cJSON *root_extension(pt_gltf_reader *gltf, const char *name)
{
    return pt_gltf_extension(gltf, gltf->json.root, name);
}

/* Version 0 has an array and version 1 an object. Each entry has a "node". */
static const cJSON *find_table(pt_gltf_reader *gltf)
{
    static const char *const extensions[] = {"VRMC_vrm_animation", "VRMC_vrm", "VRM"};
    const cJSON *table = NULL;
    for (int i = 0; !table && i < PT_COUNT_OF(extensions); i++) {
        table = pt_json_member(pt_json_member(root_extension(gltf, extensions[i]), "humanoid"), "humanBones");
    }
    return table;
}

/* NULL for an entry that names no node, which UniVRM writes as -1. */
static pt_gltf_node *node_of(pt_gltf_reader *gltf, const cJSON *entry)
{
    const cJSON *reference = pt_json_member(entry, "node");
    const int node =
        reference && reference->valueint >= 0 ? pt_json_index(&gltf->json, reference, &gltf->nodes) : -1;
    return node < 0 ? NULL : &gltf->tree[node];
}

static void mark_face_driver(pt_gltf_reader *gltf, const cJSON *entry)
{
    pt_gltf_node *node = node_of(gltf, entry);
    if (node) {
        node->drives_face = true;
    }
}

/* A VRM Animation keys an expression's weight, and the gaze, on a node of its own. */
static void mark_face_drivers(pt_gltf_reader *gltf)
{
    static const char *const kinds[] = {"preset", "custom"};
    const cJSON *extension = root_extension(gltf, "VRMC_vrm_animation");
    for (int i = 0; i < PT_COUNT_OF(kinds); i++) {
        const cJSON *list = pt_json_member(pt_json_member(extension, "expressions"), kinds[i]);
        for (const cJSON *entry = list ? list->child : NULL; entry; entry = entry->next) {
            mark_face_driver(gltf, entry);
        }
    }
    mark_face_driver(gltf, pt_json_member(extension, "lookAt"));
}

bool pt_gltf_read_vrm(pt_gltf_reader *gltf, pt_bone *bones)
{
    const cJSON *table = find_table(gltf);
    bool is_assigned[PT_ROLE_COUNT] = {[PT_ROLE_NONE] = true};
    for (const cJSON *entry = table ? table->child : NULL; entry; entry = entry->next) {
        const pt_role role = pt_vrm_role_of(entry);
        const pt_gltf_node *node = node_of(gltf, entry);
        if (node) {
            bones[node->bone].is_joint = true;
            bones[node->bone].role = is_assigned[role] ? bones[node->bone].role : role;
            is_assigned[role] = true;
        }
    }
    mark_face_drivers(gltf);
    return table != NULL;
}
