/* The extensions that a file declares: which are read, which can be ignored, and which stop the file from
 * opening. */
#include <stdlib.h>
#include <string.h>

#include "io/gltf/read/reader.h"

enum { MAX_LIST_LENGTH = 400 }; /* bytes of names in one warning */

static bool is_read(const char *name)
{
    static const char *const names[] = {
        "EXT_mesh_gpu_instancing",
        "EXT_meshopt_compression",
        "EXT_texture_webp",
        "KHR_animation_pointer",
        "KHR_draco_mesh_compression",
        "KHR_materials_emissive_strength",
        "KHR_materials_pbrSpecularGlossiness",
        "KHR_materials_unlit",
        "KHR_mesh_quantization",
        "KHR_meshopt_compression",
        "KHR_node_visibility",
        "KHR_texture_transform",
        "VRM",
        "VRMC_springBone",
        "VRMC_springBone_extended_collider",
        "VRMC_vrm",
        "VRMC_vrm_animation",
    };
    bool found = false;
    for (int i = 0; i < PT_COUNT_OF(names); i++) {
        found |= strcmp(name, names[i]) == 0;
    }
    return found;
}

/* A name is VENDOR_subject_detail. Whoever the vendor is, these subjects leave vertices and keys as they are.
 */
static bool leaves_geometry_alone(const char *name)
{
    static const char *const subjects[] = {
        /* Appearance. */
        "material", "texture", "packing", "technique", "shader", "blend", "light", "environment",
        "displaymapping", "primitive_outline", "mesh_primitive_edge_visibility", "lod",
        /* Sound, physics and behaviour. */
        "audio", "physics", "collision", "implicit_shapes", "springBone", "node_constraint", "interactivity",
        "node_hoverability", "node_selectability", "articulations",
        /* Notes about the model. */
        "xmp", "structural_metadata", "geometry_metadata", "mesh_features", "instance_features",
        "mesh_manifold", "ngon_encoding", "single_root", "RTC"};
    const char *separator = strchr(name, '_');
    bool found = false;
    for (int i = 0; separator && i < PT_COUNT_OF(subjects); i++) {
        found |= strncmp(separator + 1, subjects[i], strlen(subjects[i])) == 0;
    }
    return found;
}

/* Appends the names in one of the file's lists that are not read, and returns the new count. */
static int gather_unread(pt_gltf_reader *gltf, const cJSON *list, const char **names, int count)
{
    for (const cJSON *item = list ? list->child : NULL; item; item = item->next) {
        if (!cJSON_IsString(item)) {
            pt_json_fail(&gltf->json, item, "must be a string");
        } else if (!is_read(item->valuestring)) {
            names[count++] = item->valuestring;
        }
    }
    return count;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void warn_of_unread(pt_gltf_reader *gltf, const char **names, int count)
{
    qsort((void *)names, (size_t)count, sizeof *names, compare_names);
    pt_buffer list = {0};
    for (int i = 0; i < count; i++) {
        if (i + 1 < count && strcmp(names[i], names[i + 1]) == 0) {
            continue;
        }
        pt_buffer_printf(&list, "%s%.100s", list.size > 0 ? ", " : "", names[i]);
        if (i + 1 == count || list.size > MAX_LIST_LENGTH) {
            pt_report(&gltf->source->options->warnings,
                      "%s: going on without %s, which posetty does not read but keeps for exports",
                      gltf->source->path, pt_buffer_text(&list));
            pt_buffer_clear(&list);
        }
    }
    pt_buffer_release(&list);
}

void pt_gltf_check_extensions(pt_gltf_reader *gltf)
{
    pt_json *json = &gltf->json;
    const cJSON *required = pt_json_array(json, json->root, "extensionsRequired");
    const cJSON *used = pt_json_array(json, json->root, "extensionsUsed");
    const char **names =
        pt_gltf_scratch(gltf, cJSON_GetArraySize(required) + cJSON_GetArraySize(used) + 1, sizeof *names);
    if (!names) {
        return;
    }
    int count = gather_unread(gltf, required, names, 0);
    for (int i = 0; i < count; i++) {
        if (!leaves_geometry_alone(names[i])) {
            pt_json_fail(json, NULL, "it needs the extension %s, which posetty does not read", names[i]);
        }
    }
    count = gather_unread(gltf, used, names, count);
    gltf->has_unknown_extension = count > 0;
    if (!json->failed) {
        warn_of_unread(gltf, names, count);
    }
}

bool pt_gltf_requires(pt_gltf_reader *gltf, const char *extension)
{
    const cJSON *item = pt_json_first(&gltf->json, gltf->json.root, "extensionsRequired");
    while (item && !(cJSON_IsString(item) && strcmp(item->valuestring, extension) == 0)) {
        item = item->next;
    }
    return item != NULL;
}
