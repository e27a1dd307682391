/* VRM's own table of humanoid bones. A role that is unknown or missing is no reason to refuse the model;
 * gltf_nodes.c has checked the nodes' numbers.
 */
#include <string.h>

#include "io/gltf/gltf_reader.h"

static const cJSON *table_of(const pt_gltf *gltf, const char *extension)
{
    const cJSON *own = pt_json_member(pt_json_member(gltf->json.root, "extensions"), extension);
    return pt_json_member(pt_json_member(own, "humanoid"), "humanBones");
}

/* Version 0 calls the thumb's joints as it does the fingers'. */
static pt_role role_in_version_0(const char *name)
{
    const pt_side side = strncmp(name, "right", 5) == 0 ? PT_RIGHT : PT_LEFT;
    if (strstr(name, "ThumbProximal") || strstr(name, "ThumbIntermediate")) {
        return pt_finger_role(side, PT_THUMB, strstr(name, "Intermediate") != NULL);
    }
    return pt_role_named(name);
}

bool pt_gltf_read_vrm(const pt_gltf *gltf, pt_bone *bones)
{
    const cJSON *table = table_of(gltf, "VRMC_vrm") ? table_of(gltf, "VRMC_vrm") : table_of(gltf, "VRM");
    bool taken[PT_ROLE_COUNT] = {[PT_ROLE_NONE] = true};
    for (const cJSON *entry = table ? table->child : NULL; entry; entry = entry->next) {
        const char *old_name = cJSON_GetStringValue(pt_json_member(entry, "bone"));
        const pt_role role =
            entry->string ? pt_role_named(entry->string) : role_in_version_0(old_name ? old_name : "");
        const cJSON *node = pt_json_member(entry, "node");
        if (!taken[role] && cJSON_IsNumber(node) && node->valueint >= 0 &&
            node->valueint < gltf->nodes.count) {
            pt_bone *bone = &bones[gltf->bone_of_node[node->valueint]];
            bone->is_joint = true;
            bone->role = role;
            taken[role] = true;
        }
    }
    return table != NULL;
}
