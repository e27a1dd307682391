/* New keys for the channels that posetty does not play, once an action has been retimed or trimmed. */
#include <stdlib.h>
#include <string.h>

#include "io/gltf/write/sampler_keys.h"
#include "io/gltf/write/source_file.h"

static const pt_block_type samplers_type = {.element_size = sizeof(pt_glb_sampler)};

/* The components in an element of the accessor; 0 for a matrix or no accessor. */
static int element_width(const cJSON *accessor)
{
    static const char *const TYPES[] = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    const char *type = cJSON_GetStringValue(pt_json_get(accessor, "type"));
    for (int i = 0; type && i < PT_COUNT_OF(TYPES); i++) {
        if (strcmp(type, TYPES[i]) == 0) {
            return i + 1;
        }
    }
    return 0;
}

/* Booleans and indices are unsigned integers that are not normalized. 0 for any other accessor. */
static int greatest_integer(const cJSON *accessor)
{
    const cJSON *type = pt_json_get(accessor, "componentType");
    if (!type || cJSON_IsTrue(pt_json_get(accessor, "normalized"))) {
        return 0;
    }
    if (type->valueint == PT_GLTF_UNSIGNED_BYTE) {
        return UINT8_MAX;
    }
    return type->valueint == PT_GLTF_UNSIGNED_SHORT ? UINT16_MAX : 0;
}

/* In the type of the file's own accessor. */
static int add_output(pt_glb_writer *glb, const cJSON *original, const pt_glb_keys *keys, pt_arena *scratch)
{
    const pt_glb_layout layout = {PT_GLTF_OTHER_DATA, element_width(original), false};
    const int greatest = greatest_integer(original);
    if (greatest == 0) {
        return pt_glb_add_floats(glb, layout, keys->values, keys->value_count);
    }
    int *integers = pt_glb_allocated(glb, pt_arena_allocate(scratch, keys->value_count, sizeof *integers));
    for (int i = 0; integers && i < keys->value_count; i++) {
        integers[i] = (int)roundf(pt_clampf(keys->values[i], 0, (float)greatest));
    }
    return integers ? pt_glb_add_ints(glb, layout, integers, keys->value_count, greatest) : PT_GLB_NONE;
}

static pt_glb_sampler add_sampler(pt_glb_writer *glb, const pt_glb_source *source, const cJSON *original,
                                  const pt_curve *curve)
{
    pt_glb_sampler sampler = {.input = PT_GLB_NONE};
    const int output = pt_glb_source_index(source, PT_GLTF_ACCESSORS, pt_json_get(original, "output"));
    const cJSON *accessor = output == PT_GLB_NONE ? NULL : source->lists[PT_GLTF_ACCESSORS].items[output];
    const int width = element_width(accessor);
    if (width == 0 || curve->width % width != 0) {
        return sampler;
    }
    pt_arena scratch = {0};
    pt_glb_keys keys = {0};
    if (pt_glb_keys_from_curve(curve, &scratch, &keys)) {
        sampler.input = pt_glb_add_times(glb, keys.times, keys.count);
        sampler.output = add_output(glb, accessor, &keys, &scratch);
        sampler.interpolation = keys.interpolation;
    } else {
        pt_glb_allocated(glb, NULL);
    }
    pt_arena_release(&scratch);
    return sampler;
}

const pt_glb_sampler *pt_glb_write_retimed_samplers(pt_glb_writer *glb, const pt_action *action)
{
    const pt_glb_source *source = action->is_retimed ? pt_glb_source_of_action(glb, action) : NULL;
    if (!source) {
        return NULL;
    }
    const cJSON *animation = source->lists[PT_GLTF_ANIMATIONS].items[action->source_animation];
    const int count = cJSON_GetArraySize(pt_json_get(animation, "samplers"));
    pt_glb_sampler *samplers = pt_glb_allocated(glb, pt_block_create(&samplers_type, count));
    const pt_curve *curves = action->unplayed_curves;
    int next = 0; /* the curves are in the order of their channels */
    const cJSON *original = pt_json_get_first(animation, "samplers");
    for (int i = 0; samplers && original; original = original->next, i++) {
        const bool has_curve = next < pt_count(curves) && strtol(curves[next].path.bone, NULL, 10) == i;
        samplers[i] = has_curve ? add_sampler(glb, source, original, &curves[next++])
                                : (pt_glb_sampler){.input = PT_GLB_NONE};
    }
    return samplers;
}
