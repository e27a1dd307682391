/* What an animation channel drives: by its node and path, or by a JSON pointer of KHR_animation_pointer. */
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "io/gltf/read/reader.h"

/* If the text is `prefix` and then an index, stores the index and returns the text after it. Otherwise NULL.
 */
static const char *after_index(const char *text, const char *prefix, int *index)
{
    const size_t length = strlen(prefix);
    if (strncmp(text, prefix, length) != 0 || !isdigit((unsigned char)text[length])) {
        return NULL;
    }
    char *end = NULL;
    const long number = strtol(text + length, &end, 10);
    *index = number < INT_MAX ? (int)number : INT_MAX;
    return end;
}

static pt_gltf_target read_pointer(pt_gltf_reader *gltf, const cJSON *extension)
{
    const char *pointer = pt_json_text(&gltf->json, extension, "pointer", "");
    pt_gltf_target target = {.path = PT_GLTF_OTHER_PATH};
    const char *property = after_index(pointer, "/nodes/", &target.node);
    if (property && target.node >= gltf->nodes.count) {
        pt_json_fail(&gltf->json, extension, "there is no nodes[%d]: the file has %d", target.node,
                     gltf->nodes.count);
    } else if (property && *property == '/') {
        const char *end = after_index(property, "/weights/", &target.morph);
        target.path = end && !*end ? PT_GLTF_ONE_WEIGHT : pt_gltf_path_named(property + 1);
    }
    if (target.path == PT_GLTF_OTHER_PATH) {
        pt_gltf_warn_once(
            gltf, PT_GLTF_OTHER_POINTERS,
            "KHR_animation_pointer: only nodes and morph weights are animated, not %.200s and the like",
            pointer);
    }
    return target;
}

pt_gltf_target pt_gltf_read_target(pt_gltf_reader *gltf, const cJSON *channel)
{
    pt_json *json = &gltf->json;
    const cJSON *target = pt_json_object(json, channel, "target");
    const cJSON *extension = pt_gltf_extension(gltf, target, "KHR_animation_pointer");
    if (extension) {
        return read_pointer(gltf, extension);
    }
    const int node = pt_json_reference(json, target, "node", &gltf->nodes, false);
    const pt_gltf_path path = pt_gltf_path_named(pt_json_text(json, target, "path", ""));
    return (pt_gltf_target){.node = node, .path = node < 0 ? PT_GLTF_OTHER_PATH : path};
}

void pt_gltf_mark_keyed_nodes(pt_gltf_reader *gltf)
{
    for (int i = 0; i < gltf->animations.count; i++) {
        const cJSON *first = pt_json_first(&gltf->json, gltf->animations.items[i], "channels");
        for (const cJSON *channel = first; channel; channel = channel->next) {
            const pt_gltf_target target = pt_gltf_read_target(gltf, channel);
            if (target.path != PT_GLTF_OTHER_PATH) {
                gltf->tree[target.node].has_transform_keys |= target.path <= PT_GLTF_SCALE;
                gltf->tree[target.node].has_visibility_keys |= target.path == PT_GLTF_VISIBLE;
            }
        }
    }
}
