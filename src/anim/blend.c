#include "anim/blend.h"

#include <stdlib.h>

#include "anim/mix.h"
#include "anim/sample.h"

/* A curve's value, the pose's own and the rest value, each as wide as the curve. */
typedef struct operands {
    int width;
    float *keyed, *value, *rest;
} operands;

static void blend_rotation(const operands *numbers, const pt_layer *layer)
{
    const pt_quat below = pt_quat_from_floats(numbers->value);
    pt_quat result = pt_quat_from_floats(numbers->keyed);
    if (layer->additive) {
        const pt_quat change = pt_quat_mul(pt_quat_inverse(pt_quat_from_floats(numbers->rest)), result);
        result =
            pt_quat_normalize(pt_quat_mul(below, pt_quat_slerp(PT_QUAT_IDENTITY, change, layer->influence)));
    } else if (layer->influence != 1) {
        result = pt_quat_slerp(below, result, layer->influence);
    }
    memcpy(numbers->value, &result, sizeof result);
}

static void blend_values(pt_value_type type, const operands *numbers, const pt_layer *layer)
{
    if (type == PT_VALUE_ROTATION) {
        blend_rotation(numbers, layer);
        return;
    }
    for (int i = 0; i < numbers->width; i++) {
        const float keyed = numbers->keyed[i];
        const float from = layer->additive ? numbers->rest[i] : numbers->value[i];

        /* A scale whose ratio to its rest is not positive, as with a rest of zero, is added as a
         * difference. */
        if (type == PT_VALUE_SCALE && layer->additive && keyed * from > 0) {
            numbers->value[i] *= (float)pt_pow((double)(keyed / from), (double)layer->influence);
        } else {
            numbers->value[i] += (keyed - from) * layer->influence;
        }
    }
}

/* With no layer, the curve's value replaces the pose's. */
static bool apply_value(const pt_pose *pose, pt_property_handle handle, const operands *numbers,
                        const pt_layer *layer)
{
    if (!layer) {
        return pt_pose_set(pose, handle, numbers->keyed);
    }
    pt_pose_get(pose, handle, numbers->value);
    pt_pose_get_rest(pose, handle, numbers->rest);

    /* An automatic value has no number to blend from. */
    if (pose->rest && pt_property_is_automatic(layer->additive ? pose->rest : *pose->animated, handle)) {
        return pt_pose_set(pose, handle, numbers->keyed);
    }
    blend_values(pt_properties[handle.property].type, numbers, layer);
    return pt_pose_set(pose, handle, numbers->value);
}

static bool apply_curve(const pt_pose *pose, const pt_curve *curve, float time, const pt_layer *layer)
{
    pt_property_handle handle;
    if (!pt_pose_resolve_curve(pose, curve, &handle)) {
        return true;
    }
    const int width = curve->width;
    float on_stack[3 * 4];
    float *on_heap = 3 * width > PT_COUNT_OF(on_stack) ? malloc(3 * (size_t)width * sizeof *on_heap) : NULL;
    float *storage = 3 * width > PT_COUNT_OF(on_stack) ? on_heap : on_stack;
    if (!storage) {
        return false;
    }
    const operands numbers = {width, storage, storage + width, storage + 2 * width};
    pt_curve_sample_normalized(curve, time, numbers.keyed);
    bool good = true;
    do {
        good = handle.width != width || apply_value(pose, handle, &numbers, layer);
    } while (good && pt_pose_resolve_next(pose, &handle));
    free(on_heap);
    return good;
}

bool pt_pose_blend(const pt_pose *pose, const pt_layer *layer)
{
    const pt_armature *armature =
        pose->skeleton ? pose->skeleton->armature : pose->rest->objects[pose->object].armature;
    bool good = true;
    for (int i = 0; good && layer->influence != 0 && i < pt_count(layer->curves); i++) {
        const pt_curve *curve = &layer->curves[i];
        good = !pt_bone_mask_selects(layer->mask, armature, curve->path) ||
               apply_curve(pose, curve, layer->time, layer);
    }
    return good;
}

/* A named morph's curve overrides the curve of all its mesh's weights, wherever the two are in the block. */
bool pt_pose_apply_curves(const pt_pose *pose, const pt_curve *curves, float time)
{
    bool good = true;
    for (int i = 0; good && i < pt_count(curves); i++) {
        good = curves[i].path.property == PT_MORPH || apply_curve(pose, &curves[i], time, NULL);
    }
    for (int i = 0; good && pose->rest && i < pt_count(curves); i++) {
        good = curves[i].path.property != PT_MORPH || apply_curve(pose, &curves[i], time, NULL);
    }
    return good;
}

bool pt_pose_apply_action(const pt_pose *pose, const pt_action *actions, const pt_action *action, float time)
{
    pt_strip_sample samples[PT_MAX_STRIPS];
    const int count = pt_mix_sample(actions, action, time, samples);
    bool good = true;
    for (int i = 0; good && i < count; i++) {
        const pt_strip_sample *now = &samples[i];
        good = pt_pose_blend(pose, &(pt_layer){now->curves, now->time, now->strip->mask, now->influence,
                                               now->strip->additive});
    }
    return good && pt_pose_apply_curves(pose, action->curves, time);
}

void pt_skeleton_apply_curves(pt_skeleton *skeleton, const pt_curve *curves, float time)
{
    (void)pt_pose_apply_curves(&(pt_pose){.skeleton = skeleton}, curves, time);
}
