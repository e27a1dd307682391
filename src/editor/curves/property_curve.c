#include "editor/curves/property_curve.h"

#include <stdlib.h>

#include "anim/curve_edit.h"
#include "anim/face/split.h"
#include "anim/key_shape.h"
#include "anim/key_storage.h"
#include "base/limits.h"
#include "editor/actions.h"
#include "editor/keying.h"
#include "editor/properties.h"

pt_property_handle pt_curve_owner(const pt_document *document, pt_property_handle handle)
{
    if (pt_property_is_animated(document, handle)) {
        pt_property_find_animating_object(document, &handle);
    }
    return handle;
}

const pt_curve *pt_property_curve(const pt_document *document, pt_property_handle handle)
{
    const pt_action *action = pt_document_action_of(document, pt_curve_owner(document, handle).object);
    const pt_curve *curve =
        action ? pt_curves_find(action->curves, pt_property_path_of(document, handle)) : NULL;
    return curve && curve->width == handle.width ? curve : NULL;
}

pt_euler_frame pt_curve_target_frame(const pt_document *document, pt_curve_target target)
{
    const pt_object *object = &document->objects[target.handle.object];
    pt_euler_frame frame = {PT_QUAT_IDENTITY, PT_QUAT_IDENTITY, .order = target.order};
    if (target.handle.property == PT_ROTATION) {
        frame.outer = object->armature->bones[target.handle.bone].rest.rotation;
    } else if (target.handle.property == PT_OBJECT_ROTATION) {
        frame.inner = pt_armature_upright(object->armature).rotation;
        frame.start = object->typed_degrees;
    }
    return frame;
}

static pt_status fail_no_curve(const pt_document *document, pt_property_handle handle, pt_error *error)
{
    const pt_action *action = pt_document_action_of(document, handle.object);
    if (!action) {
        return pt_fail(error, PT_BAD_INPUT,
                       "no action is current; `key` starts one, and `action` chooses one");
    }
    return pt_fail(error, PT_BAD_INPUT, "that property has no keys in \"%s\"%s", action->name,
                   action->strips ? ", which is made of strips; `bake NAME` makes an action that has" : "");
}

pt_status pt_fail_no_curve_key(pt_time_range range, pt_error *error)
{
    return range.last > range.first
               ? pt_fail(error, PT_BAD_INPUT, "there is no such key from %.2f to %.2f s", (double)range.first,
                         (double)range.last)
               : pt_fail(error, PT_BAD_INPUT, "there is no such key at %.2f s", (double)range.first);
}

/* A file's action has all of a mesh's morphs in one curve. False if memory runs out. */
static bool split_morphs(const pt_document **document, pt_property_handle handle)
{
    const pt_object *object = &(*document)->objects[handle.object];
    if (handle.property != PT_MORPH || object->action == PT_NO_ACTION ||
        pt_property_curve(*document, handle)) {
        return true;
    }
    const pt_binding *bindings = object->bindings;
    const pt_property_path path = pt_property_path_of(*document, handle);
    pt_action *action = pt_document_edit_action(document, object->action);
    return action && (action->strips || pt_curves_isolate_morph(&action->curves, bindings, path));
}

pt_status pt_editor_channels(const pt_editor *editor, pt_curve_target target, pt_channels *channels,
                             pt_error *error)
{
    const pt_document *document = pt_block_retain(editor->document);
    pt_status status = split_morphs(&document, target.handle) ? PT_OK : pt_fail_memory(error);
    const pt_curve *curve = pt_property_curve(document, target.handle);
    const pt_euler_frame frame = pt_curve_target_frame(document, target);
    if (status == PT_OK && !curve) {
        status = fail_no_curve(document, target.handle, error);
    } else if (status == PT_OK && !pt_channels_create(channels, curve, &frame)) {
        status = pt_fail_memory(error);
    }
    pt_block_release(document);
    return status;
}

pt_status pt_editor_edit_curve(pt_editor *editor, pt_property_handle handle, pt_curve **curve,
                               pt_error *error)
{
    if (!split_morphs(&editor->document, handle)) {
        return pt_fail_memory(error);
    }
    if (!pt_property_curve(editor->document, handle)) {
        return fail_no_curve(editor->document, handle, error);
    }
    const int owner = pt_curve_owner(editor->document, handle).object;
    const pt_property_path path = pt_property_path_of(editor->document, handle);
    if (pt_curves_find(editor->document->objects[owner].edits, path)) {
        pt_object *object = pt_document_edit_object(&editor->document, owner);
        if (!object || !pt_curves_remove(&object->edits, path)) {
            return pt_fail_memory(error);
        }
    }
    pt_action *action = NULL;
    const pt_status status = pt_editor_edit_keys_of(editor, owner, &action, error);
    if (status != PT_OK) {
        return status;
    }
    *curve = pt_curves_find_or_add(&action->curves, path, handle.width);
    return *curve ? PT_OK : pt_fail_memory(error);
}

static pt_status key_present_value(pt_editor *editor, pt_property_handle handle, float time, pt_error *error)
{
    float *value = calloc((size_t)handle.width, sizeof *value);
    if (!value) {
        return pt_fail_memory(error);
    }
    pt_status status = pt_editor_get_property(editor, handle, value, error);
    if (status == PT_OK) {
        status = pt_editor_key_property_at(editor, pt_property_path_of(editor->document, handle),
                                           handle.width, value, time, error);
    }
    free(value);
    return status;
}

pt_status pt_editor_insert_curve_key(pt_editor *editor, pt_property_handle handle, float time,
                                     pt_error *error)
{
    if (!split_morphs(&editor->document, handle)) {
        return pt_fail_memory(error);
    }
    const pt_document *document = editor->document;
    const bool is_edited = pt_curves_find(document->objects[pt_curve_owner(document, handle).object].edits,
                                          pt_property_path_of(document, handle)) != NULL;
    const bool has_curve = pt_property_curve(document, handle) != NULL;
    if (!has_curve && !is_edited && pt_property_is_automatic(document, handle)) {
        return pt_fail(error, PT_BAD_INPUT, "that property is automatic; give it a value first");
    }
    if (!has_curve || (is_edited && fabsf(time - editor->time) <= PT_KEY_TOLERANCE)) {
        return key_present_value(editor, handle, time, error);
    }
    pt_curve *curve = NULL;
    if (pt_editor_edit_curve(editor, handle, &curve, error) != PT_OK) {
        return error->status;
    }
    return pt_curve_subdivide(curve, time) ? PT_OK : pt_fail_memory(error);
}

/* Fills `numbers` with the changed part of the key, in all its channels. */
static void combine(const pt_channels *channels, int key, const pt_key_change *change, float *numbers)
{
    const size_t size = (size_t)channels->count * sizeof *numbers;
    if (change->channel == PT_ALL_CHANNELS) {
        memcpy(numbers, change->numbers, size);
        return;
    }
    if (change->part == PT_KEY_PART_VALUE) {
        memcpy(numbers, pt_channels_key(channels, key), size);
    } else {
        pt_channels_slopes(channels, key, (pt_tangent_side)change->part, numbers);
    }
    numbers[change->channel] = change->numbers[0];
}

static pt_status check_turns(const pt_channels *channels, int key, const float *angles, pt_error *error)
{
    for (int other = pt_max(key - 1, 0); other <= pt_min(key + 1, pt_count(channels->curve.times) - 1);
         other++) {
        for (int i = 0; i < channels->count; i++) {
            const float from = other == key ? 0 : pt_channels_key(channels, other)[i];
            if ((other != key || key == 0) && fabsf(angles[i] - from) > 360 * PT_MAX_TURNS) {
                return pt_fail(error, PT_BAD_INPUT, "a key can be %d turns from the next at most",
                               PT_MAX_TURNS);
            }
        }
    }
    return PT_OK;
}

/* False if memory runs out. */
static bool set_value(const pt_channels *channels, pt_curve *curve, int key, const float *value, float fade)
{
    const float *times = channels->curve.times;
    const pt_field *field = &pt_properties[curve->path.property].field;
    const int first = fade > 0 ? pt_min(pt_curve_keys_up_to(curve, times[key] - fade), key) : key;
    const int end = fade > 0 ? pt_curve_keys_up_to(curve, times[key] + fade) : key + 1;
    const int count = channels->count;
    float *values = calloc((size_t)(end - first) * (size_t)count, sizeof *values);
    for (int i = 0; values && i < (end - first) * count; i++) {
        const int other = first + i / count;
        const float change = value[i % count] - pt_channels_key(channels, key)[i % count];
        const float weight = other == key ? 1 : pt_smooth_step(1 - fabsf(times[other] - times[key]) / fade);
        const float wanted =
            other == key ? value[i % count] : pt_channels_key(channels, other)[i % count] + weight * change;
        values[i] = pt_field_has_range(field) ? pt_clampf(wanted, field->minimum, field->maximum) : wanted;
    }
    const bool good = values && pt_channels_set_keys(channels, curve, first, end, values);
    free(values);
    return good;
}

static pt_status change_key(const pt_channels *channels, pt_curve *curve, const pt_key_change *change,
                            float *numbers, pt_error *error)
{
    const int key = pt_curve_key_at(curve, change->time);
    if (key < 0) {
        return pt_fail_no_curve_key((pt_time_range){change->time, change->time}, error);
    }
    combine(channels, key, change, numbers);
    if (change->part != PT_KEY_PART_VALUE) {
        return pt_channels_set_slopes(channels, curve, key, (pt_tangent_side)change->part, numbers)
                   ? PT_OK
                   : pt_fail_memory(error);
    }
    if (pt_property_is_rotation(curve->path.property) &&
        check_turns(channels, key, numbers, error) != PT_OK) {
        return error->status;
    }
    return set_value(channels, curve, key, numbers, change->fade) ? PT_OK : pt_fail_memory(error);
}

/* A change of some channels, or of angles, starts from a key with the present value. */
static pt_status ensure_key(pt_editor *editor, pt_property_handle handle, const pt_key_change *change,
                            pt_error *error)
{
    if (!split_morphs(&editor->document, handle)) {
        return pt_fail_memory(error);
    }
    const pt_curve *curve = pt_property_curve(editor->document, handle);
    if (curve && pt_curve_key_at(curve, change->time) >= 0) {
        return PT_OK;
    }
    if (pt_property_is_rotation(handle.property) ||
        (change->channel != PT_ALL_CHANNELS && handle.width > 1)) {
        return pt_editor_insert_curve_key(editor, handle, change->time, error);
    }
    return pt_editor_key_property_at(editor, pt_property_path_of(editor->document, handle), handle.width,
                                     change->numbers, change->time, error);
}

pt_status pt_editor_change_curve_key(pt_editor *editor, pt_curve_target target, const pt_key_change *change,
                                     pt_error *error)
{
    pt_channels channels;
    if ((change->part == PT_KEY_PART_VALUE && ensure_key(editor, target.handle, change, error) != PT_OK) ||
        pt_editor_channels(editor, target, &channels, error) != PT_OK) {
        return error->status;
    }
    float *numbers = calloc((size_t)channels.count, sizeof *numbers);
    pt_curve *curve = NULL;
    pt_status status =
        numbers ? pt_editor_edit_curve(editor, target.handle, &curve, error) : pt_fail_memory(error);
    if (status == PT_OK) {
        status = change_key(&channels, curve, change, numbers, error);
    }
    free(numbers);
    pt_channels_release(&channels);
    return status;
}

pt_status pt_editor_move_curve_key(pt_editor *editor, pt_property_handle handle, float time, float offset,
                                   pt_error *error)
{
    pt_curve *curve = NULL;
    const pt_status status = pt_editor_edit_curve(editor, handle, &curve, error);
    if (status != PT_OK) {
        return status;
    }
    const int key = pt_curve_key_at(curve, time);
    if (key < 0) {
        return pt_fail_no_curve_key((pt_time_range){time, time}, error);
    }
    const float margin = 3 * PT_KEY_TOLERANCE;
    const float wanted = curve->times[key] + offset;
    if (wanted < (key > 0 ? curve->times[key - 1] + margin : -PT_KEY_TOLERANCE) ||
        wanted > (key + 1 < pt_count(curve->times) ? curve->times[key + 1] - margin : PT_MAX_SECONDS)) {
        return pt_fail(error, PT_BAD_INPUT, "another key or an end of time is in the way");
    }
    float *times = pt_block_edit(curve->times);
    if (!times) {
        return pt_fail_memory(error);
    }
    curve->times = times;
    times[key] = pt_maxf(wanted, 0);
    editor->time = fabsf(editor->time - time) <= PT_KEY_TOLERANCE ? times[key] : editor->time;
    return PT_OK;
}

static int count_keys(const pt_curve *curve, pt_time_range range)
{
    return pt_curve_keys_up_to(curve, range.last + PT_KEY_TOLERANCE) -
           pt_curve_keys_up_to(curve, range.first - PT_KEY_TOLERANCE);
}

/* pt_editor_edit_curve, which also fails if the range has no key. */
static pt_status edit_keys_in(pt_editor *editor, pt_property_handle handle, pt_time_range range,
                              pt_curve **curve, pt_error *error)
{
    const pt_status status = pt_editor_edit_curve(editor, handle, curve, error);
    return status == PT_OK && count_keys(*curve, range) == 0 ? pt_fail_no_curve_key(range, error) : status;
}

pt_status pt_editor_delete_curve_keys(pt_editor *editor, pt_property_handle handle, pt_time_range range,
                                      pt_error *error)
{
    pt_curve *curve = NULL;
    if (edit_keys_in(editor, handle, range, &curve, error) != PT_OK) {
        return error->status;
    }
    if (count_keys(curve, range) == pt_count(curve->times)) {
        return pt_editor_clear_property(editor, pt_property_path_of(editor->document, handle), handle.width,
                                        error);
    }
    const bool good = pt_curve_bridge_turns(curve, range) && pt_curve_splice(curve, range, NULL) &&
                      pt_curve_align_segment(curve, pt_curve_keys_up_to(curve, range.first) - 1);
    return good ? PT_OK : pt_fail_memory(error);
}

pt_status pt_editor_interpolate_curve(pt_editor *editor, pt_property_handle handle, pt_time_range range,
                                      pt_interpolation mode, pt_error *error)
{
    pt_curve *curve = NULL;
    if (edit_keys_in(editor, handle, range, &curve, error) != PT_OK) {
        return error->status;
    }
    return pt_curve_set_mode(curve, range, mode) ? PT_OK : pt_fail_memory(error);
}
