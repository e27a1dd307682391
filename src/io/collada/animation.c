/* Converts clips to actions. A channel may set any number of any of a node's transforms, so the node's
 * matrix is sampled and decomposed into linear keys. */
#include <string.h>

#include "base/limits.h"
#include "base/sort.h"
#include "base/text.h"
#include "io/collada/animation.h"

/* The clip that is being converted to curves. */
typedef struct clip_baker {
    pt_collada_reader *reader;
    const pt_collada_clip *clip;
    int *first_channel; /* by element: the first channel that targets it, plus one, or 0 */
    int *next_channel;  /* by channel: the next channel with the same target, plus one, or 0 */
    pt_buffer times;    /* floats, on the file's clock: the keys of the current node */
    float time;         /* of the current key */
    pt_vec3 scale;      /* of the current node at rest; a mirror takes its signs */
    const pt_curve *curves;
} clip_baker;

static int first_channel_of(const clip_baker *baker, const pt_xml_element *target)
{
    return baker->first_channel[pt_xml_index(baker->reader->xml, target)];
}

static void list_times(clip_baker *baker, const pt_xml_element *target)
{
    for (int i = first_channel_of(baker, target); i > 0; i = baker->next_channel[i - 1]) {
        const pt_collada_channel *channel = &baker->clip->channels[i - 1];
        const bool is_angle =
            pt_xml_is(target, "rotate") && channel->first + channel->sampler->values.stride == 4;
        pt_collada_list_times(channel->sampler, is_angle, baker->clip->range, &baker->times);
    }
}

/* Overwrites those of a target's `count` numbers that channels set. A channel that is between two keys at the
 * baker's time is sampled at `time` instead. */
static void sample_channels(const clip_baker *baker, const pt_xml_element *target, float time, float *values,
                            int count)
{
    for (int i = first_channel_of(baker, target); i > 0; i = baker->next_channel[i - 1]) {
        const pt_collada_channel *channel = &baker->clip->channels[i - 1];
        const pt_time_range keys = pt_collada_blended_keys(channel->sampler, baker->time);
        const float own_time = pt_clampf(time, keys.first, keys.last);
        for (int component = 0; component < pt_min(channel->sampler->values.stride, count - channel->first);
             component++) {
            values[channel->first + component] = pt_collada_sample(channel->sampler, component, own_time);
        }
    }
}

/* The nearest keys around the baker's time that blend a <matrix>'s axes. Infinite if there are none. */
static pt_time_range keys_around(const clip_baker *baker, const pt_xml_element *matrix)
{
    pt_time_range around = {-INFINITY, INFINITY};
    for (int i = first_channel_of(baker, matrix); i > 0; i = baker->next_channel[i - 1]) {
        const pt_collada_channel *channel = &baker->clip->channels[i - 1];
        const bool sets_axes =
            channel->sampler->values.stride > 1 || (channel->first < 12 && channel->first % 4 != 3);
        const pt_time_range keys = pt_collada_blended_keys(channel->sampler, baker->time);
        if (sets_axes && keys.first < keys.last) {
            around = (pt_time_range){pt_maxf(around.first, keys.first), pt_minf(around.last, keys.last)};
        }
    }
    return around;
}

/* `saved` has the numbers that no channel sets. */
static pt_affine sample_matrix(const clip_baker *baker, const pt_xml_element *matrix, const float *saved,
                               float time)
{
    float rows[16];
    memcpy(rows, saved, sizeof rows);
    sample_channels(baker, matrix, time, rows, PT_COUNT_OF(rows));
    return pt_collada_matrix(rows);
}

/* Axes that are blended number by number shrink as they rotate, so they are blended as a rotation and a
 * scale. The later key is sampled from just before it, since another key at the same time may make a jump. */
static void blend_axes(const clip_baker *baker, const pt_xml_element *matrix, float *rows)
{
    const pt_time_range keys = keys_around(baker, matrix);
    if (!isfinite(keys.first)) {
        return;
    }
    const pt_affine before = sample_matrix(baker, matrix, rows, keys.first);
    const pt_affine after = sample_matrix(baker, matrix, rows, nextafterf(keys.last, keys.first));
    const pt_transform from = pt_affine_decompose_like(&before, baker->scale);
    const pt_transform to = pt_affine_decompose_like(&after, baker->scale);
    const pt_transform primitives =
        pt_transform_blend(&from, &to, (baker->time - keys.first) / (keys.last - keys.first));
    const pt_affine blend = pt_affine_from_transform(&primitives);
    const pt_vec3 axes[3] = {blend.x, blend.y, blend.z};
    for (int column = 0; column < 3; column++) {
        rows[column] = axes[column].x;
        rows[4 + column] = axes[column].y;
        rows[8 + column] = axes[column].z;
    }
}

/* Overwrites those of a target's `count` numbers that channels set, at the baker's time. */
static void apply_channels(const void *context, const pt_xml_element *target, float *values, int count)
{
    const clip_baker *baker = context;
    sample_channels(baker, target, baker->time, values, count);
    if (pt_xml_is(target, "matrix")) {
        blend_axes(baker, target, values);
    }
}

/* Sorts the listed times and drops their repeats. Returns a block of them on the action's clock, or NULL. */
static const float *finish_times(clip_baker *baker)
{
    pt_xml *xml = baker->reader->xml;
    float *times = (void *)baker->times.bytes;
    const size_t listed = baker->times.size / sizeof *times;
    if (pt_xml_check_memory(xml, !baker->times.failed) != PT_OK || listed == 0) {
        return NULL;
    }
    pt_sort_floats(times, listed);
    int count = 1;
    for (size_t i = 1; i < listed; i++) {
        count += times[i] > times[count - 1] + PT_KEY_TOLERANCE;
        times[count - 1] = times[i];
    }
    if (count > PT_MAX_FRAMES || times[count - 1] - baker->clip->range.first >= PT_MAX_SECONDS) {
        pt_xml_fail(xml, NULL, "a clip is past the limit of %d keys and %d s", PT_MAX_FRAMES, PT_MAX_SECONDS);
        return NULL;
    }
    float *shifted = pt_block_create(&pt_floats_type, count);
    for (int key = 0; shifted && key < count; key++) {
        shifted[key] = times[key] - baker->clip->range.first;
    }
    return pt_xml_check_memory(xml, shifted != NULL) == PT_OK ? shifted : NULL;
}

/* Returns the new curve's values, to be filled in; NULL on failure. */
static float *append_curve(clip_baker *baker, int node, pt_property property, int width, const float *times)
{
    const int count = pt_count(baker->curves);
    const bool fits = (int64_t)pt_count(times) * width <= INT32_MAX;
    float *values = fits ? pt_block_create(&pt_floats_type, pt_count(times) * width) : NULL;
    pt_curve *curves = values ? pt_block_resize(baker->curves, &pt_curves_type, count + 1) : NULL;
    if (pt_xml_check_memory(baker->reader->xml, curves != NULL) != PT_OK) {
        return NULL;
    }
    curves[count] = (pt_curve){
        pt_bone_path(pt_block_retain(baker->reader->model.armature->bones[node].name), property),
        property == PT_HIDDEN ? PT_STEP : PT_LINEAR, width, pt_block_retain(times), .values = values};
    baker->curves = curves;
    return values;
}

/* A node with no keys plays as it was saved, so it needs one key if its rest differs. */
static void bake_transform(clip_baker *baker, int index)
{
    const pt_collada_node *node = &baker->reader->nodes[index];
    baker->scale = node->rest.scale;
    pt_buffer_clear(&baker->times);
    PT_XML_EACH (step, node->element, NULL) {
        list_times(baker, step);
    }
    if (baker->times.size == 0 && !pt_transform_equal(&node->rest, &node->saved)) {
        pt_buffer_append(&baker->times, &baker->clip->range.first, sizeof(float));
    }
    const float *times = finish_times(baker);
    float *values[PT_SCALE + 1] = {0};
    for (pt_property property = PT_TRANSLATION; times && property <= PT_SCALE; property++) {
        values[property] = append_curve(baker, index, property, pt_property_width(property), times);
    }
    const float *file_times = (const void *)baker->times.bytes;
    for (int key = 0; !baker->reader->xml->failed && key < pt_count(times); key++) {
        baker->time = file_times[key];
        const pt_transform local = pt_collada_local_transform(
            baker->reader->xml, node, &(pt_collada_override){apply_channels, baker}, baker->scale);
        for (pt_property property = PT_TRANSLATION; property <= PT_SCALE && values[property]; property++) {
            const int width = pt_property_width(property);
            float value[4];
            pt_property_read(&local, property, value);
            memcpy(values[property] + key * width, value, (size_t)width * sizeof *value);
        }
    }
}

static void bake_morphs(clip_baker *baker, int node, const float *saved)
{
    const pt_xml_element *target =
        pt_collada_morph_weights(baker->reader->xml, baker->reader->nodes[node].morph);
    pt_buffer_clear(&baker->times);
    if (target) {
        list_times(baker, target);
    }
    const float *times = finish_times(baker);
    const int width = pt_count(saved);
    float *values = times ? append_curve(baker, node, PT_MORPH_WEIGHTS, width, times) : NULL;
    const float *file_times = (const void *)baker->times.bytes;
    for (int key = 0; values && key < pt_count(times); key++) {
        memcpy(values + key * width, saved, (size_t)width * sizeof *saved);
        baker->time = file_times[key];
        apply_channels(baker, target, values + key * width, width);
    }
}

/* The parent, if hiding the parent hides the node. A hidden joint hides nothing: riggers hide skeletons. */
static int group_of(const pt_collada_reader *reader, int node)
{
    const int parent = reader->nodes[node].parent;
    return parent != PT_NO_BONE && !reader->nodes[parent].is_joint ? parent : PT_NO_BONE;
}

static bool is_hidden_at(clip_baker *baker, int node, float time)
{
    baker->time = time;
    float visibility = 1;
    for (; visibility > 0 && node != PT_NO_BONE; node = group_of(baker->reader, node)) {
        sample_channels(baker, baker->reader->nodes[node].element, time, &visibility, 1);
    }
    return visibility <= 0;
}

/* Exporters key every node's visibility, so a mesh that is never hidden gets no curve. */
static void bake_visibility(clip_baker *baker, int node)
{
    pt_buffer_clear(&baker->times);
    for (int above = node; above != PT_NO_BONE; above = group_of(baker->reader, above)) {
        list_times(baker, baker->reader->nodes[above].element);
    }
    const float *times = finish_times(baker);
    const float *file_times = (const void *)baker->times.bytes;
    bool hides = false;
    for (int key = 0; !hides && key < pt_count(times); key++) {
        hides = is_hidden_at(baker, node, file_times[key]);
    }
    float *values = hides ? append_curve(baker, node, PT_HIDDEN, 1, times) : NULL;
    for (int key = 0; values && key < pt_count(times); key++) {
        values[key] = is_hidden_at(baker, node, file_times[key]) ? 1 : 0;
    }
    pt_block_release(times);
}

static void bake_clip(clip_baker *baker)
{
    const pt_collada_reader *reader = baker->reader;
    for (int node = 1; !reader->xml->failed && node < reader->node_count; node++) {
        bake_transform(baker, node);
    }
    const char *previous = NULL;
    for (int i = 0; !reader->xml->failed && i < pt_count(reader->model.bindings); i++) {
        const pt_binding *binding = &reader->model.bindings[i];
        if (pt_count(binding->morph_weights) > 0 && binding->node != previous) {
            bake_morphs(baker, pt_armature_find(reader->model.armature, binding->node),
                        binding->morph_weights);
            previous = binding->node;
        }
        if (i == 0 || binding->node != reader->model.bindings[i - 1].node) {
            bake_visibility(baker, pt_armature_find(reader->model.armature, binding->node));
        }
    }
}

/* A clip with no name is named after its file. */
static void append_action(pt_collada_reader *reader, const char *name, const pt_curve *curves)
{
    const int count = pt_count(reader->model.actions);
    const char *block =
        *name ? pt_text_printable_block(name, (int)strlen(name)) : pt_source_stem(reader->source->path);
    pt_action *actions = block ? pt_block_resize(reader->model.actions, &pt_actions_type, count + 1) : NULL;
    if (pt_xml_check_memory(reader->xml, actions != NULL) == PT_OK) {
        actions[count] = (pt_action){.name = block, .curves = curves};
        reader->model.actions = actions;
    }
}

void pt_collada_make_actions(pt_collada_reader *reader)
{
    pt_xml *xml = reader->xml;
    clip_baker baker = {reader, .first_channel = pt_xml_allocate_table(xml, sizeof(int))};
    for (int index = 0; !xml->failed && index < reader->clip_count; index++) {
        const pt_collada_clip *clip = baker.clip = &reader->clips[index];
        baker.next_channel = pt_xml_allocate(xml, clip->channel_count, sizeof(int));
        baker.curves = NULL;
        for (int i = clip->channel_count - 1; baker.next_channel && i >= 0; i--) {
            int *first = &baker.first_channel[pt_xml_index(xml, clip->channels[i].target)];
            baker.next_channel[i] = *first;
            *first = i + 1;
        }
        bake_clip(&baker);
        if (baker.curves) {
            append_action(reader, clip->name, baker.curves);
        }
        for (int i = 0; i < clip->channel_count; i++) {
            baker.first_channel[pt_xml_index(xml, clip->channels[i].target)] = 0;
        }
    }
    pt_buffer_release(&baker.times);
}
