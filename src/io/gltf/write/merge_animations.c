/* Merging animations. The writer has made the channels that an action plays, and the source has all the rest.
 */
#include "io/gltf/write/merge.h"

enum { PATHS_PER_NODE = PT_GLTF_VISIBLE + 1 };

/* An index among the paths of all the writer's nodes, or PT_GLB_NONE if the target is gone. `played` is an
 * entry of PT_GLTF_PLAYED_KEY. */
static int find_target(const pt_glb_merge *merge, const pt_glb_source *source, const cJSON *played)
{
    const cJSON *target = pt_json_get(played, "target");
    const int node = pt_glb_source_index(source, PT_GLTF_NODES, pt_json_get(target, "node"));
    const char *name = cJSON_GetStringValue(pt_json_get(target, "path"));
    const pt_gltf_path path = pt_gltf_path_named(name ? name : "");
    if (node == PT_GLB_NONE || source->nodes[node].bone == PT_NO_BONE || path == PT_GLTF_OTHER_PATH) {
        return PT_GLB_NONE;
    }
    const int written = merge->glb->objects[source->object].first_bone + source->nodes[node].bone;
    return written * PATHS_PER_NODE + (int)path;
}

/* Pairs the writer's channels with the source's, whose extras and accessor names they get. */
static void find_original_channels(pt_glb_merge *merge, const pt_glb_source *source, const cJSON *original,
                                   pt_glb_channel *channels)
{
    const cJSON *first = pt_json_get_first(original, PT_GLTF_PLAYED_KEY);
    if (!first) {
        return;
    }
    pt_arena scratch = {0};
    const cJSON **by_target = pt_json_allocated(
        &merge->json,
        pt_arena_allocate_zeroed(&scratch, merge->glb->node_count * PATHS_PER_NODE, sizeof(const cJSON *)));
    for (const cJSON *played = first; by_target && played; played = played->next) {
        const int target = find_target(merge, source, played);
        if (target != PT_GLB_NONE) {
            by_target[target] = played;
        }
    }
    for (int i = 0; by_target && i < pt_count(channels); i++) {
        pt_glb_channel *channel = &channels[i];
        channel->original =
            channel->lens ? NULL : by_target[channel->node * PATHS_PER_NODE + (int)channel->path];
        const cJSON *sampler = pt_json_get(channel->original, "sampler");
        pt_glb_set_original_accessor(merge, channel->sampler.input, source,
                                     pt_json_get(pt_json_get(sampler, "input"), PT_GLTF_REPLACED_KEY));
        pt_glb_set_original_accessor(merge, channel->sampler.output, source,
                                     pt_json_get(pt_json_get(sampler, "output"), PT_GLTF_REPLACED_KEY));
    }
    pt_arena_release(&scratch);
}

/* The export's item for one of the writer's animations. NULL after a failure. */
static cJSON *print_animation(pt_glb_merge *merge, const pt_glb_animation *animation)
{
    pt_json *json = &merge->json;
    const pt_glb_items *lists = merge->written.lists;
    cJSON *item = pt_json_append(json, merge->written.detached, cJSON_CreateObject());
    pt_json_set_text(json, item, "name", animation->name);
    cJSON *samplers = pt_json_ensure_array(json, item, "samplers");
    cJSON *channels = pt_json_ensure_array(json, item, "channels");
    for (int i = 0; i < pt_count(animation->channels) && !json->failed; i++) {
        const pt_glb_channel *channel = &animation->channels[i];
        pt_glb_print_sampler(&merge->printed, channel, lists[PT_GLTF_ACCESSORS].export_indices);
        pt_json_append(json, samplers, pt_glb_printed_item(merge));
        pt_glb_print_channel(&merge->printed, channel, i,
                             lists[channel->lens ? PT_GLTF_CAMERAS : PT_GLTF_NODES].export_indices);
        pt_json_append(json, channels, pt_glb_printed_item(merge));
        if (channel->lens || channel->path == PT_GLTF_VISIBLE) {
            pt_glb_use_extension(merge, "KHR_animation_pointer");
        }
    }
    return item;
}

/* Moves the channels that posetty does not play, such as of a material's colour. Each has its sampler at its
 * own index. */
static void move_channels(pt_json *json, cJSON *from, cJSON *to)
{
    const int first = cJSON_GetArraySize(pt_json_get(to, "samplers"));
    cJSON *samplers = pt_json_get(from, "samplers");
    while (cJSON_IsArray(samplers) && samplers->child) {
        pt_json_append(json, pt_json_get(to, "samplers"),
                       cJSON_DetachItemViaPointer(samplers, samplers->child));
    }
    cJSON *channels = pt_json_get(from, "channels");
    while (cJSON_IsArray(channels) && channels->child) {
        cJSON *channel = cJSON_DetachItemViaPointer(channels, channels->child);
        pt_json_set_number(json, channel, "sampler",
                           first + cJSON_GetNumberValue(pt_json_get(channel, "sampler")));
        pt_json_append(json, pt_json_get(to, "channels"), channel);
    }
}

/* Takes the accessors out of those samplers of a source's animation that have been retimed. */
static void strip_retimed_samplers(pt_glb_merge *merge, const pt_glb_source *source,
                                   const pt_glb_sampler *retimed, cJSON *animation)
{
    cJSON *sampler = pt_json_get_first(animation, "samplers");
    for (int i = 0; sampler && i < pt_count(retimed); sampler = sampler->next, i++) {
        if (retimed[i].input != PT_GLB_NONE) {
            pt_glb_set_original_accessor(merge, retimed[i].input, source, pt_json_get(sampler, "input"));
            pt_glb_set_original_accessor(merge, retimed[i].output, source, pt_json_get(sampler, "output"));
            pt_json_remove(sampler, "input");
            pt_json_remove(sampler, "output");
        }
    }
}

static void fill_retimed_samplers(pt_glb_merge *merge, const pt_glb_sampler *retimed, cJSON *animation)
{
    const int *indices = merge->written.lists[PT_GLTF_ACCESSORS].export_indices;
    cJSON *sampler = pt_json_get_first(animation, "samplers");
    for (int i = 0; sampler && i < pt_count(retimed); sampler = sampler->next, i++) {
        if (retimed[i].input != PT_GLB_NONE) {
            pt_json_set_number(&merge->json, sampler, "input", indices[retimed[i].input]);
            pt_json_set_number(&merge->json, sampler, "output", indices[retimed[i].output]);
            pt_json_set_text(&merge->json, sampler, "interpolation",
                             pt_glb_interpolation_name(retimed[i].interpolation));
        }
    }
}

static void add_unplayed_parts(pt_glb_merge *merge, pt_glb_source *source, const cJSON *original,
                               const pt_glb_sampler *retimed, cJSON *item)
{
    cJSON *copy = pt_glb_copy_item(merge, original);
    pt_json_remove(copy, PT_GLTF_PLAYED_KEY);
    strip_retimed_samplers(merge, source, retimed, copy);
    pt_glb_map_item(merge, source, PT_GLTF_ANIMATIONS, copy);
    fill_retimed_samplers(merge, retimed, copy);
    move_channels(&merge->json, copy, item);
    pt_json_move_missing(&merge->json, copy, item);
}

/* For an action whose file gave no object. `clip` and `parsed` are the file that was parsed last. */
static void credit_clip(pt_glb_merge *merge, const pt_action *action, pt_json *clip, const uint8_t **parsed,
                        cJSON *written)
{
    if (*parsed != action->source_json) {
        pt_json_release(clip);
        *parsed = action->source_json;
        merge->json.failed |=
            pt_json_parse(clip, (const char *)*parsed, (size_t)pt_count(*parsed), merge->json.error) != PT_OK;
    }
    const cJSON *animation =
        cJSON_GetArrayItem(pt_json_get(clip->root, "animations"), action->source_animation);
    const cJSON *extras = pt_json_get(animation, "extras");
    if (extras) {
        pt_json_set(&merge->json, written, "extras", cJSON_Duplicate(extras, true));
    }
    pt_glb_keep_credits(merge, clip->root, written);
}

void pt_glb_combine_animations(pt_glb_merge *merge)
{
    const pt_glb_writer *glb = merge->glb;

    pt_json clip = {0};
    const uint8_t *parsed = NULL;
    for (int i = 0; i < pt_count(glb->animations) && !merge->json.failed; i++) {
        const pt_action *action = glb->animations[i].action;
        pt_glb_source *source = action ? pt_glb_source_of_action(glb, action) : NULL;
        const cJSON *original =
            source ? source->lists[PT_GLTF_ANIMATIONS].items[action->source_animation] : NULL;
        if (original) {
            find_original_channels(merge, source, original, glb->animations[i].channels);
        }
        cJSON *item = print_animation(merge, &glb->animations[i]);
        if (original) {
            add_unplayed_parts(merge, source, original, glb->animations[i].retimed, item);
        } else if (action && action->source_json) {
            credit_clip(merge, action, &clip, &parsed, item);
        }
        pt_glb_mark_baked_springs(merge, &glb->animations[i], item);
        if (pt_json_get_first(item, "channels")) {
            merge->written.lists[PT_GLTF_ANIMATIONS].items[i] = item;
            pt_glb_assign_index(merge, &merge->written, PT_GLTF_ANIMATIONS, i);
        }
    }
    pt_json_release(&clip);
}
