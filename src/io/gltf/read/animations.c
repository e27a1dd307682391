/* Animations become actions, bound to the bones' unique names. */
#include <limits.h>
#include <stdio.h>
#include <string.h>

#include "anim/curve_join.h"
#include "base/limits.h"
#include "io/gltf/read/reader.h"

enum { NUMBERS_PER_CURVE = 16 }; /* what a curve costs in pt_gltf_charge_budget, besides its keys */

static int find_word(const char *word, const char *const *words, int count)
{
    for (int i = 0; i < count; i++) {
        if (strcmp(word, words[i]) == 0) {
            return i;
        }
    }
    return -1;
}

static pt_interpolation read_interpolation(pt_json *json, const cJSON *sampler)
{
    static const char *const names[] = {
        [PT_LINEAR] = "LINEAR", [PT_STEP] = "STEP", [PT_CUBIC] = "CUBICSPLINE"};
    const char *name = pt_json_text(json, sampler, "interpolation", "LINEAR");
    const int found = find_word(name, names, PT_COUNT_OF(names));
    if (found < 0) {
        pt_json_fail(json, sampler, "\"%s\" is not an interpolation", name);
    }
    return found < 0 ? PT_LINEAR : (pt_interpolation)found;
}

static const float *read_times(pt_gltf_reader *gltf, const cJSON *sampler)
{
    const cJSON *input = pt_json_member(sampler, "input");
    const float *times = pt_gltf_floats(gltf, input, 1, PT_GLTF_FINITE);
    if (pt_count(times) == 0) {
        pt_json_fail(&gltf->json, sampler, "has no keys");
    }
    for (int key = 0; key < pt_count(times) && !gltf->json.failed; key++) {
        if (key > 0 && times[key] < times[key - 1]) {
            pt_json_fail(&gltf->json, input, "time runs backward at key %d", key);
        } else if (fabsf(times[key]) > PT_MAX_SECONDS) {
            pt_json_fail(&gltf->json, input, "key %d is past the limit of %d seconds", key, PT_MAX_SECONDS);
        }
    }
    return times;
}

/* `width` is that of the output accessor's elements. A key of morph weights has several elements. */
static void read_sampler(pt_gltf_reader *gltf, const cJSON *sampler, int width, pt_curve *curve)
{
    curve->interpolation = read_interpolation(&gltf->json, sampler);
    curve->times = pt_block_retain(read_times(gltf, sampler));
    curve->values =
        pt_block_retain(pt_gltf_floats(gltf, pt_json_member(sampler, "output"), width, PT_GLTF_FINITE));
    const int needed = pt_count(curve->times) * (curve->interpolation == PT_CUBIC ? 3 : 1);
    const int found = pt_count(curve->values) / width;
    curve->width = curve->path.property == PT_MORPH_WEIGHTS ? found / pt_max(needed, 1) * width : width;
    if (found == 0 || (int64_t)needed * curve->width != pt_count(curve->values)) {
        pt_json_fail(&gltf->json, sampler, "%d values do not fit its %d keys", found, pt_count(curve->times));
    }
    if (curve->interpolation == PT_CUBIC && !gltf->json.failed &&
        pt_gltf_charge_budget(gltf, sampler, pt_count(curve->values)) == PT_OK &&
        !pt_curve_split_spline(curve)) {
        pt_json_allocated(&gltf->json, NULL);
    }
}

static void read_keys(pt_gltf_reader *gltf, const cJSON *sampler, pt_curve *curve)
{
    static const int WIDTHS[] = {
        [PT_TRANSLATION] = 3, [PT_ROTATION] = 4, [PT_SCALE] = 3, [PT_MORPH_WEIGHTS] = 1};
    read_sampler(gltf, sampler, WIDTHS[curve->path.property], curve);
}

void pt_gltf_read_unplayed_channel(pt_gltf_reader *gltf, const cJSON *sampler, int channel, pt_action *action)
{
    if (gltf->json.failed) {
        return;
    }
    /* Morph weights are the property whose values are any number of plain floats. */
    pt_curve curve = {.path.property = PT_MORPH_WEIGHTS};
    const int width = pt_gltf_width(gltf, pt_json_member(sampler, "output"));
    if (width > 0) {
        read_sampler(gltf, sampler, width, &curve);
    }
    if (!pt_json_recover(&gltf->json) && !gltf->json.failed && width > 0) {
        char name[16];
        snprintf(name, sizeof name, "%d", channel);
        curve.path.bone = pt_gltf_printable(gltf, name);
        const int count = pt_count(action->unplayed_curves);
        pt_curve *curves = pt_json_allocated(
            &gltf->json, pt_block_resize(action->unplayed_curves, &pt_curves_type, count + 1));
        if (curves) {
            curves[count] = curve;
            action->unplayed_curves = curves;
            return;
        }
    }
    pt_block_release_links(&pt_curves_type, &curve);
}

/* One animation, as it is read. */
typedef struct animation_reader {
    pt_gltf_reader *gltf;
    const pt_bone *bones;
    pt_json_table samplers;
    pt_curve *curves; /* a block */
} animation_reader;

/* Appends a curve for a bone that shares the blocks of `keys`. */
static void add_curve(animation_reader *reader, int bone, const pt_curve *keys)
{
    const int count = pt_count(reader->curves);
    pt_curve *grown = reader->gltf->json.failed
                          ? NULL
                          : pt_json_allocated(&reader->gltf->json,
                                              pt_block_resize(reader->curves, &pt_curves_type, count + 1));
    if (grown) {
        reader->curves = grown;
        grown[count] = *keys;
        grown[count].path.bone = reader->bones[bone].name;
        pt_block_retain_links(&pt_curves_type, &grown[count]);
    }
}

static void add_morph_curves(animation_reader *reader, const cJSON *location, const pt_gltf_node *node,
                             const pt_curve *keys)
{
    pt_gltf_charge_budget(reader->gltf, location,
                          (int64_t)(node->mesh_bone_count - 1) *
                              (NUMBERS_PER_CURVE + pt_count(keys->values)));
    for (int i = 0; i < node->mesh_bone_count; i++) {
        add_curve(reader, node->first_mesh_bone + i, keys);
    }
}

/* Visibility becomes the scale of the node's visibility bones: see mesh_instances.c. */
static void add_visibility_curves(animation_reader *reader, const cJSON *sampler, const pt_gltf_node *node,
                                  const pt_curve *flags)
{
    const int count = reader->gltf->json.failed ? 0 : pt_count(flags->times);
    float *scales = pt_gltf_block(reader->gltf, &pt_floats_type, 3 * count);
    for (int i = 0; i < pt_count(scales); i++) {
        scales[i] = flags->values[i / 3] != 0 ? 1 : 0;
    }
    const pt_curve keys = {.path.property = PT_SCALE,
                           .interpolation = PT_STEP,
                           .width = 3,
                           .times = flags->times,
                           .values = scales};
    for (const pt_gltf_visibility_bone *entry = node->visibility_bones;
         entry && pt_gltf_charge_budget(reader->gltf, sampler, NUMBERS_PER_CURVE + 3 * count) == PT_OK;
         entry = entry->next) {
        add_curve(reader, entry->bone, &keys);
    }
    pt_block_release(scales);
}

static const cJSON *sampler_of(animation_reader *reader, const cJSON *channel)
{
    const int index = pt_json_reference(&reader->gltf->json, channel, "sampler", &reader->samplers, true);
    return index < 0 ? NULL : reader->samplers.items[index];
}

static void read_single_numbers(pt_gltf_reader *gltf, const cJSON *sampler, pt_curve *keys)
{
    *keys = (pt_curve){.path.property = PT_MORPH_WEIGHTS};
    read_keys(gltf, sampler, keys);
    if (keys->width != 1) {
        pt_json_fail(&gltf->json, sampler, "has %d values for each key, where its channel takes one",
                     keys->width);
    }
}

/* Keeps a channel of a single morph weight with its node, until join_weights joins all such channels. */
static void keep_one_weight(pt_gltf_reader *gltf, const cJSON *channel, const cJSON *sampler,
                            pt_gltf_target target)
{
    pt_gltf_node *node = &gltf->tree[target.node];
    const int count = pt_count(node->morph_weights);
    if (node->shown_mesh < 0) {
        return;
    }
    if (target.morph >= count) {
        pt_json_fail(&gltf->json, channel, "it drives morph target %d of only %d", target.morph, count);
    } else if (!node->weight_curves &&
               pt_gltf_charge_budget(gltf, channel, (int64_t)count * NUMBERS_PER_CURVE) == PT_OK) {
        node->weight_curves = pt_gltf_block(gltf, &pt_curves_type, count);
    }
    if (node->weight_curves && !gltf->json.failed) {
        pt_block_release_links(&pt_curves_type, &node->weight_curves[target.morph]);
        read_single_numbers(gltf, sampler, &node->weight_curves[target.morph]);
    }
}

static void join_weights(animation_reader *reader, const cJSON *channel, pt_gltf_node *node)
{
    pt_curve keys = {.path.property = PT_MORPH_WEIGHTS, .width = pt_count(node->weight_curves)};
    int64_t numbers = 0;
    for (int i = 0; i < keys.width; i++) {
        numbers += (int64_t)pt_count(node->weight_curves[i].times) * keys.width;
    }
    if (numbers > INT_MAX / 6) {
        pt_json_fail(&reader->gltf->json, channel, "its node's morph weights have too many keys");
    }
    if (pt_gltf_charge_budget(reader->gltf, channel, numbers) == PT_OK &&
        !pt_curve_join(node->weight_curves, node->morph_weights, &keys)) {
        pt_json_allocated(&reader->gltf->json, NULL);
    }
    add_morph_curves(reader, channel, node, &keys);
    pt_block_release_links(&pt_curves_type, &keys);
    pt_block_release(node->weight_curves);
    node->weight_curves = NULL;
}

static void read_channel(animation_reader *reader, const cJSON *channel, pt_gltf_target target)
{
    const cJSON *sampler = sampler_of(reader, channel);
    if (!sampler || target.path == PT_GLTF_OTHER_PATH) {
        return;
    }
    const pt_gltf_node *node = &reader->gltf->tree[target.node];
    pt_curve keys = {0};
    if (target.path == PT_GLTF_ONE_WEIGHT) {
        keep_one_weight(reader->gltf, channel, sampler, target);
    } else if (target.path == PT_GLTF_VISIBLE) {
        read_single_numbers(reader->gltf, sampler, &keys);
        add_visibility_curves(reader, sampler, node, &keys);
    } else {
        keys.path.property = (pt_property)target.path;
        read_keys(reader->gltf, sampler, &keys);
        if (target.path == PT_GLTF_WEIGHTS) {
            add_morph_curves(reader, sampler, node, &keys);
        } else {
            add_curve(reader, node->bone, &keys);
        }
    }
    pt_block_release_links(&pt_curves_type, &keys);
}

static const pt_curve *read_curves(pt_gltf_reader *gltf, const cJSON *animation, const pt_bone *bones)
{
    animation_reader reader = {gltf, bones,
                               pt_json_make_table(&gltf->json, animation, "samplers", &gltf->arena),
                               pt_gltf_block(gltf, &pt_curves_type, 0)};
    const pt_json_table channels = pt_json_make_table(&gltf->json, animation, "channels", &gltf->arena);
    pt_gltf_target *targets = pt_gltf_scratch(gltf, channels.count, sizeof *targets);
    int count = 0;
    for (; count < channels.count && !gltf->json.failed; count++) {
        targets[count] = pt_gltf_read_target(gltf, channels.items[count]);
        read_channel(&reader, channels.items[count], targets[count]);
    }
    for (int i = 0; i < count; i++) {
        if (targets[i].path == PT_GLTF_ONE_WEIGHT && gltf->tree[targets[i].node].weight_curves) {
            join_weights(&reader, channels.items[i], &gltf->tree[targets[i].node]);
        }
    }
    return reader.curves;
}

void pt_gltf_read_animations(pt_gltf_reader *gltf, pt_model *model)
{
    const pt_json_table animations = gltf->animations;
    pt_action *actions = pt_gltf_block(gltf, &pt_actions_type, animations.count);
    model->actions = actions;
    for (int i = 0; i < pt_count(actions) && !gltf->json.failed; i++) {
        actions[i].name = pt_gltf_name(gltf, animations.items[i], "action", i);
        actions[i].curves = read_curves(gltf, animations.items[i], model->armature->bones);
    }
}
