/* Animations become actions, bound to the bones' unique names. */
#include <string.h>

#include "base/limits.h"
#include "io/gltf/gltf_reader.h"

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

static const float *read_times(pt_gltf *gltf, const cJSON *sampler)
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

static void read_keys(pt_gltf *gltf, const cJSON *sampler, pt_curve *curve)
{
    static const int widths[] = {
        [PT_TRANSLATION] = 3, [PT_ROTATION] = 4, [PT_SCALE] = 3, [PT_MORPH_WEIGHTS] = 1};
    const int width = widths[curve->property];
    curve->interpolation = read_interpolation(&gltf->json, sampler);
    curve->times = pt_block_share(read_times(gltf, sampler));
    curve->values =
        pt_block_share(pt_gltf_floats(gltf, pt_json_member(sampler, "output"), width, PT_GLTF_FINITE));
    const int needed = pt_count(curve->times) * (curve->interpolation == PT_CUBIC ? 3 : 1);
    const int found = pt_count(curve->values) / width;
    curve->width = curve->property == PT_MORPH_WEIGHTS ? found / pt_max(needed, 1) : width;
    if (found == 0 || (int64_t)needed * curve->width != pt_count(curve->values)) {
        pt_json_fail(&gltf->json, sampler, "%d values do not fit its %d keys", found, pt_count(curve->times));
    }
}

/* False for a channel that animates no node, as those of extensions do. */
static bool read_channel(pt_gltf *gltf, const cJSON *channel, const pt_json_table *samplers,
                         const pt_bone *bones, pt_curve *curve)
{
    static const char *const paths[] = {[PT_TRANSLATION] = "translation",
                                        [PT_ROTATION] = "rotation",
                                        [PT_SCALE] = "scale",
                                        [PT_MORPH_WEIGHTS] = "weights"};
    pt_json *json = &gltf->json;
    const cJSON *target = pt_json_object(json, channel, "target");
    const int node = pt_json_reference(json, target, "node", &gltf->nodes, false);
    const int property = find_word(pt_json_text(json, target, "path", ""), paths, PT_COUNT_OF(paths));
    const int sampler = pt_json_reference(json, channel, "sampler", samplers, true);
    if (node < 0 || property < 0 || sampler < 0) {
        return false;
    }
    curve->target = pt_block_share(bones[gltf->bone_of_node[node]].name);
    curve->property = (pt_property)property;
    read_keys(gltf, samplers->items[sampler], curve);
    return true;
}

static const pt_curve *read_curves(pt_gltf *gltf, const cJSON *animation, const pt_bone *bones)
{
    const pt_json_table samplers = pt_json_make_table(&gltf->json, animation, "samplers", &gltf->arena);
    const pt_json_table channels = pt_json_make_table(&gltf->json, animation, "channels", &gltf->arena);
    pt_curve *curves = pt_gltf_block(gltf, &pt_curves_type, channels.count);
    if (!curves) {
        return NULL;
    }
    int count = 0;
    for (int i = 0; i < channels.count && !gltf->json.failed; i++) {
        count += read_channel(gltf, channels.items[i], &samplers, bones, &curves[count]);
    }
    return pt_block_resize(curves, &pt_curves_type, count);
}

void pt_gltf_read_animations(pt_gltf *gltf, pt_model *model)
{
    const pt_json_table animations =
        pt_json_make_table(&gltf->json, gltf->json.root, "animations", &gltf->arena);
    pt_action *actions = pt_gltf_block(gltf, &pt_actions_type, animations.count);
    model->actions = actions;
    for (int i = 0; i < pt_count(actions) && !gltf->json.failed; i++) {
        actions[i].name = pt_gltf_name(gltf, animations.items[i], "action", i);
        actions[i].curves = read_curves(gltf, animations.items[i], model->armature->bones);
    }
}
