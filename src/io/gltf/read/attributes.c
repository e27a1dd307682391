/* The vertex attributes of primitives and morph targets. */
#include "io/gltf/read/reader.h"

void pt_gltf_check_vertex_count(pt_gltf_reader *gltf, const cJSON *reference, const void *values, int width,
                                int vertex_count)
{
    if (values && pt_count(values) / width != vertex_count) {
        pt_json_fail(&gltf->json, reference, "has %d elements, but there are %d vertices",
                     pt_count(values) / width, vertex_count);
    }
}

const float *pt_gltf_attribute(pt_gltf_reader *gltf, const cJSON *attributes, const char *name, int width,
                               int vertex_count)
{
    const cJSON *reference = pt_json_member(attributes, name);
    const float *values = pt_gltf_floats(gltf, reference, width, PT_GLTF_ZERO_NON_FINITE);
    pt_gltf_check_vertex_count(gltf, reference, values, width, vertex_count);
    return gltf->json.failed ? NULL : values;
}

const float *pt_gltf_tangents(pt_gltf_reader *gltf, const cJSON *attributes, int width, int vertex_count)
{
    if (gltf->json.failed) {
        return NULL;
    }
    const float *tangents = pt_gltf_attribute(gltf, attributes, "TANGENT", width, vertex_count);
    pt_json_recover(&gltf->json);
    return tangents;
}
