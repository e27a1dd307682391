#include "io/gltf/channel_path.h"

#include <string.h>

static const char *const NAMES[] = {
    [PT_GLTF_TRANSLATION] = "translation",
    [PT_GLTF_ROTATION] = "rotation",
    [PT_GLTF_SCALE] = "scale",
    [PT_GLTF_WEIGHTS] = "weights",
    [PT_GLTF_VISIBLE] = "extensions/KHR_node_visibility/visible",
};

const char *pt_gltf_path_name(pt_gltf_path path)
{
    return NAMES[path];
}

pt_gltf_path pt_gltf_path_named(const char *name)
{
    for (int path = 0; path < PT_COUNT_OF(NAMES); path++) {
        if (strcmp(name, NAMES[path]) == 0) {
            return (pt_gltf_path)path;
        }
    }
    return PT_GLTF_OTHER_PATH;
}
