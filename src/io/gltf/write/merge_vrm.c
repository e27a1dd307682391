/* The VRM extension of an export. */
#include "io/gltf/vrm_roles.h"
#include "io/gltf/write/merge.h"
#include "io/gltf/write/vrm_face.h"

static void add_entry(pt_glb_merge *merge, cJSON *table, pt_role role, int object, int bone)
{
    pt_json *json = &merge->json;
    cJSON *entry = NULL;
    if (cJSON_IsArray(table)) {
        entry = pt_json_append(json, table, cJSON_CreateObject());
        pt_json_set_text(json, entry, "bone", pt_vrm_role_name(role, 0).text);
        pt_json_set(json, entry, "useDefaultValues", cJSON_CreateTrue());
    } else {
        entry = pt_json_set(json, table, pt_vrm_role_name(role, 1).text, cJSON_CreateObject());
    }
    pt_json_set_number(
        json, entry, "node",
        merge->written.lists[PT_GLTF_NODES].export_indices[merge->glb->objects[object].first_bone + bone]);
}

static void remove_entries(cJSON *table, pt_role role)
{
    cJSON *next = NULL;
    for (cJSON *entry = table ? table->child : NULL; entry; entry = next) {
        next = entry->next;
        if (pt_vrm_role_of(entry) == role) {
            cJSON_Delete(cJSON_DetachItemViaPointer(table, entry));
        }
    }
}

/* The passthrough's bone that had the role, or PT_NO_BONE. */
static int file_bone_with_role(const pt_passthrough *passthrough, pt_role role)
{
    return pt_armature_find_role(&(pt_armature){.bones = passthrough->bones}, role);
}

/* The table follows the user's changes to the humanoid map, but not a map that was only guessed. */
static void update_table(pt_glb_merge *merge, cJSON *table)
{
    const pt_glb_source *source = merge->avatar;
    const pt_armature *armature = pt_glb_armature(merge->glb, source->object);
    for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
        const int old = file_bone_with_role(source->passthrough, role);
        const int before = old == PT_NO_BONE ? PT_NO_BONE : source->bones[old];
        const int now = armature->map_is_given ? pt_armature_find_role(armature, role) : before;
        if (now != before) {
            remove_entries(table, role);
        }
        if (now != before && now != PT_NO_BONE) {
            add_entry(merge, table, role, source->object, now);
        }
        if (merge->glb->is_vrm && pt_role_is_required(role) && old != PT_NO_BONE && now == PT_NO_BONE) {
            pt_json_fail(&merge->json, NULL,
                         "a VRM needs a %s, and this rig no longer has one; `humanoid set %s JOINT` names it",
                         pt_role_name(role).text, pt_role_name(role).text);
        }
    }
}

/* Version 0 lists its own properties for each material, in the same order. */
static void assign_material_properties(pt_glb_merge *merge)
{
    static const char *const empty[] = {"floatProperties", "vectorProperties", "textureProperties",
                                        "keywordMap", "tagMap"};
    pt_json *json = &merge->json;
    const pt_glb_slot *materials = merge->lists[PT_GLTF_MATERIALS].slots;
    pt_glb_items *plain = &merge->written.lists[PT_GLTF_VRM0_MATERIALS];
    for (int i = 0; i < pt_count(materials) && !json->failed; i++) {
        const pt_glb_items *own = &materials[i].source->lists[PT_GLTF_VRM0_MATERIALS];
        if (materials[i].index < own->count && own->items[materials[i].index]) {
            pt_glb_set_index(merge, materials[i].source, PT_GLTF_VRM0_MATERIALS, materials[i].index, i);
            continue;
        }
        const char *name = cJSON_GetStringValue(pt_json_get(materials[i].item, "name"));
        cJSON *item = pt_json_append(json, merge->written.detached, cJSON_CreateObject());
        pt_json_set_text(json, item, "name", name ? name : "");
        pt_json_set_text(json, item, "shader", "VRM_USE_GLTFSHADER");
        pt_json_set_number(json, item, "renderQueue", 2000);
        for (int k = 0; k < PT_COUNT_OF(empty); k++) {
            pt_json_ensure_object(json, item, empty[k]);
        }
        plain->items[0] = item;
        pt_glb_set_index(merge, &merge->written, PT_GLTF_VRM0_MATERIALS, 0, i);
    }
    const pt_glb_items *own = &merge->avatar->lists[PT_GLTF_VRM0_MATERIALS];
    for (int i = 0; i < own->count; i++) {
        pt_glb_assign_index(merge, merge->avatar, PT_GLTF_VRM0_MATERIALS, i);
    }
}

/* Every permission is left at its default, which is the strictest. */
static void make_meta(pt_glb_merge *merge, cJSON *meta)
{
    pt_json *json = &merge->json;
    const cJSON *asset = pt_json_get(json->root, "asset");
    const char *copyright = cJSON_GetStringValue(pt_json_get(asset, "copyright"));
    const char *author = cJSON_GetStringValue(pt_json_get(pt_json_get(asset, "extras"), "author"));
    pt_json_set_text(json, meta, "name", merge->glb->document->objects[0].name);
    pt_json_append(json, pt_json_ensure_array(json, meta, "authors"),
                   cJSON_CreateString(author && *author ? author : "unknown"));
    pt_json_set_text(json, meta, "licenseUrl", "https://vrm.dev/licenses/1.0/");
    if (copyright) {
        pt_json_set_text(json, meta, "copyrightInformation", copyright);
    }
}

/* VRM allows an upper chest only above a chest, and a finger's joint only after the one before it. */
static bool has_needed_parent(const pt_armature *armature, pt_role role)
{
    while (role == PT_ROLE_UPPER_CHEST || pt_role_is_finger(role)) {
        role = pt_role_parent(role);
        if (pt_armature_find_role(armature, role) == PT_NO_BONE) {
            return false;
        }
    }
    return true;
}

static void make_extension(pt_glb_merge *merge)
{
    pt_json *json = &merge->json;
    const pt_armature *armature = pt_glb_armature(merge->glb, 0);
    cJSON *vrm =
        pt_json_ensure_object(json, pt_json_ensure_object(json, json->root, "extensions"), "VRMC_vrm");
    pt_json_set_text(json, vrm, "specVersion", "1.0");
    make_meta(merge, pt_json_ensure_object(json, vrm, "meta"));
    cJSON *table = pt_json_ensure_object(json, pt_json_ensure_object(json, vrm, "humanoid"), "humanBones");
    for (pt_role role = PT_ROLE_HIPS; role < PT_ROLE_COUNT; role++) {
        const int bone = pt_armature_find_role(armature, role);
        if (bone != PT_NO_BONE && has_needed_parent(armature, role)) {
            add_entry(merge, table, role, 0, bone);
        }
    }
    pt_glb_write_vrm_face(merge, vrm);
    pt_json_append(json, pt_json_ensure_array(json, merge->written.root, "extensionsUsed"),
                   cJSON_CreateString("VRMC_vrm"));
}

/* Adds the children of each deleted root. They are appended, so a child that is deleted too is reached later
 * in the loop. */
static void replace_roots(pt_json *json, const pt_glb_source *source, cJSON *roots)
{
    const pt_passthrough *passthrough = source->passthrough;
    for (const cJSON *entry = roots ? roots->child : NULL; entry; entry = entry->next) {
        const int node = pt_glb_source_index(source, PT_GLTF_NODES, entry);
        if (node == PT_GLB_NONE || source->nodes[node].bone != PT_NO_BONE) {
            continue;
        }
        for (int old = 0; old < passthrough->node_count; old++) {
            if (passthrough->bones[old].parent == source->nodes[node].old_bone) {
                pt_json_append(json, roots, cJSON_CreateNumber(passthrough->nodes[old]));
            }
        }
    }
}

void pt_glb_replace_spring_roots(pt_glb_merge *merge)
{
    for (int object = 0; object < pt_count(merge->glb->document->objects); object++) {
        const pt_glb_source *source = merge->glb->sources[object];
        for (int i = 0; source && i < source->lists[PT_GLTF_VRM0_SPRINGS].count; i++) {
            replace_roots(&merge->json, source,
                          pt_json_get(source->lists[PT_GLTF_VRM0_SPRINGS].items[i], "bones"));
        }
    }
}

void pt_glb_merge_vrm(pt_glb_merge *merge)
{
    if (!merge->avatar) {
        if (merge->glb->is_vrm) {
            make_extension(merge);
        }
        return;
    }
    const cJSON *vrm = pt_vrm_extension(merge->json.root);
    update_table(merge, pt_json_get(pt_json_get(vrm, "humanoid"), "humanBones"));
    if (merge->avatar->lists[PT_GLTF_VRM0_MATERIALS].count > 0) {
        assign_material_properties(merge);
    }
}
