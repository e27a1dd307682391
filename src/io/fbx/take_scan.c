/* What must be known about the takes before the armature can be made. */
#include "io/fbx/reader.h"

pt_fbx_channel pt_fbx_node_channel(const pt_fbx_take *take, const pt_fbx_node *node, pt_property property)
{
    static const pt_fbx_quantity QUANTITIES[PT_FBX_TRS] = {PT_FBX_PLAIN, PT_FBX_ROTATION, PT_FBX_SCALE};
    pt_fbx_channel channel = {node->transform.values[property], QUANTITIES[property],
                              .rotation_order = node->transform.rotation_order};
    pt_fbx_channel_load(take, node->model, pt_fbx_token(PT_FBX_TRS_NAMES[property]), &channel);
    return channel;
}

pt_fbx_channel pt_fbx_blend_value_channel(const pt_fbx_take *take, const pt_fbx_blend_channel *blend_channel)
{
    pt_fbx_channel channel = {.saved = {blend_channel->saved, 0, 0}};
    pt_fbx_channel_load(take, blend_channel->owner, blend_channel->property, &channel);
    return channel;
}

static bool has_keys(const pt_fbx_track *track)
{
    for (int i = 0; i < 3; i++) {
        if (pt_fbx_child(track->records[i], "KeyTime") || pt_fbx_child(track->records[i], "Key")) {
            return true;
        }
    }
    return false;
}

static bool take_has_keys(const pt_fbx_take *take)
{
    for (int i = 0; i < take->scene->object_count; i++) {
        for (const pt_fbx_track *track = take->tracks[i]; track; track = track->next) {
            if (has_keys(track)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_keyed(const pt_fbx_take *take, const pt_fbx_node *node)
{
    for (const pt_fbx_track *track = take->tracks[node->model->index]; track; track = track->next) {
        for (int i = 0; i < PT_FBX_TRS; i++) {
            if (pt_fbx_token_equals(track->property, PT_FBX_TRS_NAMES[i]) && has_keys(track)) {
                return true;
            }
        }
    }
    return false;
}

static bool is_ever_nonuniform(const pt_fbx_channel *scale, double start)
{
    for (int i = 0; i < 3 * scale->track_count; i++) {
        const pt_fbx_curve *curve = &scale->tracks[i / 3]->curves[i % 3];
        for (int key = 0; key < curve->count; key++) {
            if (!pt_fbx_is_uniform(pt_fbx_channel_sample(scale, curve->keys[key].time))) {
                return true;
            }
        }
    }
    return !pt_fbx_is_uniform(pt_fbx_channel_sample(scale, start));
}

void pt_fbx_scan_takes(pt_fbx_reader *reader)
{
    pt_fbx_take_iterator takes = pt_fbx_iterate_takes(&reader->scene);
    pt_fbx_take take;
    pt_fbx_node *end = reader->nodes + reader->node_count;
    while (pt_fbx_next_take(&takes, &reader->scratch, &take)) {
        reader->keyed_take_count += take_has_keys(&take);
        for (pt_fbx_node *node = reader->nodes; node < end; node++) {
            if (!node->is_omitted && is_keyed(&take, node)) {
                node->is_keyed = true;
            }
            if (node->passes_scale_on && !node->has_nonuniform_scale) {
                const pt_fbx_channel scale = pt_fbx_node_channel(&take, node, PT_SCALE);
                node->has_nonuniform_scale = is_ever_nonuniform(&scale, take.start);
            }
        }
    }
    for (pt_fbx_node *node = reader->nodes; !reader->file->failed && node < end; node++) {
        node->has_helper = node->transform.inherit != PT_FBX_SCALE_AS_MATRIX &&
                           node->parent != PT_FBX_NO_NODE && reader->nodes[node->parent].has_nonuniform_scale;
        node->has_nonuniform_scale |= !pt_fbx_is_uniform(node->saved.scales.whole) || node->has_helper;
    }
}
