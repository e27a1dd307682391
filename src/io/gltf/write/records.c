#include "io/gltf/write/records.h"

#include "io/common/json_edit.h"
#include "io/common/json_write.h"
#include "io/gltf/constants.h"

static int mapped(const int *indices, int index)
{
    return indices ? indices[index] : index;
}

/* Writes a comma and the member, if `original` has it. */
static void copy_member(pt_buffer *json, const cJSON *original, const char *key)
{
    const cJSON *member = pt_json_get(original, key);
    if (!member) {
        return;
    }
    char *printed = cJSON_PrintUnformatted(member);
    json->failed |= !printed;
    pt_buffer_printf(json, ",\"%s\":%s", key, printed ? printed : "");
    cJSON_free(printed);
}

const char *pt_glb_interpolation_name(pt_interpolation interpolation)
{
    static const char *const NAMES[] = {
        [PT_LINEAR] = "LINEAR", [PT_STEP] = "STEP", [PT_CUBIC] = "CUBICSPLINE"};
    return NAMES[interpolation];
}

void pt_glb_print_view(pt_buffer *json, const pt_glb_view *view)
{
    pt_buffer_printf(json, "{\"buffer\":0,\"byteOffset\":%zu,\"byteLength\":%zu", view->offset, view->size);
    if (view->target != PT_GLTF_OTHER_DATA) {
        pt_buffer_printf(json, ",\"target\":%d", view->target);
    }
    copy_member(json, view->original, "name");
    copy_member(json, view->original, "extras");
    pt_buffer_append_text(json, "}");
}

static void print_sparse(pt_buffer *json, const pt_glb_accessor *accessor, const int *view_indices)
{
    pt_buffer_printf(json, ",\"sparse\":{\"count\":%d,\"indices\":{\"bufferView\":%d,\"componentType\":%d}",
                     accessor->sparse_count, mapped(view_indices, accessor->sparse_index_view),
                     accessor->count > UINT16_MAX ? PT_GLTF_UNSIGNED_INT : PT_GLTF_UNSIGNED_SHORT);
    pt_buffer_printf(json, ",\"values\":{\"bufferView\":%d}}", mapped(view_indices, accessor->view));
}

void pt_glb_print_accessor(pt_buffer *json, const pt_glb_accessor *accessor, const int *view_indices)
{
    static const char *const TYPES[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    pt_buffer_append_text(json, "{");
    if (!accessor->is_sparse) {
        pt_buffer_printf(json, "\"bufferView\":%d,", mapped(view_indices, accessor->view));
    }
    pt_buffer_printf(json, "\"componentType\":%d,\"count\":%d,\"type\":\"%s\"", accessor->component_type,
                     accessor->count, TYPES[accessor->width]);
    if (accessor->has_bounds) {
        pt_buffer_append_text(json, ",\"min\":");
        pt_json_write_floats(json, accessor->min, accessor->width);
        pt_buffer_append_text(json, ",\"max\":");
        pt_json_write_floats(json, accessor->max, accessor->width);
    }
    if (accessor->is_sparse) {
        print_sparse(json, accessor, view_indices);
    }
    copy_member(json, accessor->original, "name");
    copy_member(json, accessor->original, "extras");
    pt_buffer_append_text(json, "}");
}

void pt_glb_print_sampler(pt_buffer *json, const pt_glb_channel *channel, const int *accessor_indices)
{
    const pt_glb_sampler *sampler = &channel->sampler;
    pt_buffer_printf(json, "{\"input\":%d,\"output\":%d,\"interpolation\":\"%s\"",
                     mapped(accessor_indices, sampler->input), mapped(accessor_indices, sampler->output),
                     pt_glb_interpolation_name(sampler->interpolation));
    copy_member(json, pt_json_get(channel->original, "sampler"), "extras");
    pt_buffer_append_text(json, "}");
}

void pt_glb_print_channel(pt_buffer *json, const pt_glb_channel *channel, int sampler,
                          const int *node_indices)
{
    const int node = mapped(node_indices, channel->node);
    const char *path = channel->lens ? channel->lens : pt_gltf_path_name(channel->path);
    if (channel->lens || channel->path == PT_GLTF_VISIBLE) {
        pt_buffer_printf(json,
                         "{\"sampler\":%d,\"target\":{\"path\":\"pointer\",\"extensions\":{"
                         "\"KHR_animation_pointer\":{\"pointer\":\"/%s/%d/%s\"}}",
                         sampler, channel->lens ? "cameras" : "nodes", node, path);
    } else {
        pt_buffer_printf(json, "{\"sampler\":%d,\"target\":{\"node\":%d,\"path\":\"%s\"", sampler, node,
                         path);
    }
    copy_member(json, pt_json_get(channel->original, "target"), "extras");
    pt_buffer_append_text(json, "}");
    copy_member(json, channel->original, "extras");
    pt_buffer_append_text(json, "}");
}
