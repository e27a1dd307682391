#include "editor/face/face_editing.h"

#include "anim/curve_edit.h"
#include "anim/face/names.h"
#include "anim/face/split.h"
#include "base/limits.h"
#include "editor/actions.h"
#include "editor/keying.h"
#include "editor/properties.h"
#include "editor/unkeyed_edits.h"
#include "eval/animate.h"

/* Seconds: the lids close faster than they open. */
static const pt_face_fades BLINK_FADES = {0.08F, 0.12F};
static const float BLINK_HOLD = 0.04F;

const pt_face_channel *pt_editor_face_channels(const pt_editor *editor)
{
    const pt_document *animated = pt_document_at_time(editor->document, editor->time);
    const pt_face_channel *channels = animated ? pt_face_channels(animated, editor->selection.object) : NULL;
    pt_block_release(animated);
    return channels;
}

static pt_status fail_with_nearest(const pt_editor *editor, pt_property property, const char *name,
                                   pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    const char *kind = pt_properties[property].name;
    if (property == PT_MORPH ? pt_face_match_expression(object->face, name) >= 0
                             : pt_bindings_match_morph(object->bindings, name) != NULL) {
        const char *other = pt_properties[property == PT_MORPH ? PT_EXPRESSION : PT_MORPH].name;
        return pt_fail(error, PT_BAD_INPUT, "no %s is called \"%s\"; the command `%s` has that name", kind,
                       name, other);
    }
    const pt_face_channel *channels = pt_face_channels(editor->document, editor->selection.object);
    if (!channels) {
        return pt_fail_memory(error);
    }
    pt_suggestion suggestion = {.typed = name};
    bool has_any = property == PT_EXPRESSION && pt_face_expression_count(object->face) > 0;
    for (int i = 0; property == PT_EXPRESSION && i < pt_face_expression_count(object->face); i++) {
        pt_suggestion_offer(&suggestion, object->face->expressions[i].name);
    }
    for (int i = 0; property == PT_MORPH && i < pt_count(channels); i++) {
        if (channels[i].path.property == PT_MORPH) {
            has_any = true;
            pt_suggestion_offer(&suggestion, channels[i].path.name);
        }
    }
    const pt_status status = has_any
                                 ? pt_fail(error, PT_BAD_INPUT, "no %s is called \"%s\"%s", kind, name,
                                           pt_suggestion_phrase(&suggestion, "; `print morphs` lists them"))
                                 : pt_fail(error, PT_BAD_INPUT, "no %s is called \"%s\": \"%s\" has no %ss",
                                           kind, name, object->name, kind);
    pt_block_release(channels);
    return status;
}

/* The target that a name stands for exactly or, if it is a number, the first mesh's with that index. */
static bool find_target(const pt_binding *bindings, const char *name, int *binding, int *morph)
{
    for (*binding = 0; *binding < pt_count(bindings); ++*binding) {
        *morph = pt_binding_find_morph(&bindings[*binding], name);
        if (*morph >= 0) {
            return true;
        }
    }
    for (*binding = 0; pt_text_to_int(name, morph) && *binding < pt_count(bindings); ++*binding) {
        if (*morph >= 0 && *morph < pt_count(bindings[*binding].morph_weights)) {
            return true;
        }
    }
    return false;
}

pt_status pt_editor_find_face_channel(pt_editor *editor, pt_property property, const char *name,
                                      pt_property_path *path, pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    int binding = 0;
    int morph = 0;
    *path = pt_face_path(property, NULL);
    if (property == PT_EXPRESSION) {
        const int index = pt_face_match_expression(object->face, name);
        path->name = index < 0 ? NULL : object->face->expressions[index].name;
    } else if (find_target(object->bindings, name, &binding, &morph)) {
        pt_block_release(editor->morph_label);
        editor->morph_label = pt_binding_morph_label(&object->bindings[binding], morph);
        path->name = editor->morph_label;
        return path->name ? PT_OK : pt_fail_memory(error);
    } else {
        path->name = pt_bindings_match_morph(object->bindings, name);
    }
    return path->name ? PT_OK : fail_with_nearest(editor, property, name, error);
}

static pt_status check_weight(pt_property property, float weight, pt_error *error)
{
    const float most = property == PT_MORPH ? PT_MAX_MORPH_WEIGHT : 1;
    const float least = property == PT_MORPH ? -most : 0;
    return weight >= least && weight <= most
               ? PT_OK
               : pt_fail(error, PT_BAD_INPUT, "the weight must be from %g to %g, not %g; 1 is the whole %s",
                         (double)least, (double)most, (double)weight, pt_properties[property].name);
}

pt_status pt_editor_set_face_weight(pt_editor *editor, pt_property_path path, float weight, pt_error *error)
{
    if (check_weight(path.property, weight, error) != PT_OK) {
        return error->status;
    }
    return pt_editor_edit_property(editor, path, 1, &weight, error);
}

pt_status pt_editor_key_face_weight(pt_editor *editor, pt_property_path path, const float *weight,
                                    pt_error *error)
{
    if (!weight) {
        return pt_editor_key_face_edit(editor, path, error);
    }
    if (check_weight(path.property, *weight, error) != PT_OK) {
        return error->status;
    }
    return pt_editor_key_property(editor, path, 1, weight, error);
}

/* Keys the values that a channel has at both ends of a range, so that its motion outside stays as it is. */
static bool key_both_ends(pt_curve *curve, const float *rest, pt_time_range range)
{
    if (pt_count(curve->times) == 0 && !pt_curve_set_key(curve, range.first, rest)) {
        return false;
    }
    return pt_curve_subdivide(curve, range.first) && pt_curve_subdivide(curve, range.last);
}

pt_status pt_editor_overlay_face_keys(pt_editor *editor, const pt_curve *keys, float start,
                                      pt_face_fades fades, pt_error *error)
{
    pt_action *action = NULL;
    if (pt_editor_ensure_action(editor, error) != PT_OK ||
        pt_editor_edit_keys(editor, &action, error) != PT_OK) {
        return error->status;
    }
    const pt_time_range full = {start, start + keys->times[pt_count(keys->times) - 1]};
    const pt_time_range whole = {pt_maxf(full.first - fades.in, 0), full.last + fades.out};
    if (whole.last > PT_MAX_SECONDS) {
        return pt_fail(error, PT_BAD_INPUT, "that would end past the limit of %d seconds", PT_MAX_SECONDS);
    }
    pt_property_handle handle;
    float rest[PT_MAX_FIELD_FLOATS];
    pt_property_resolve(editor->document, editor->selection.object, keys->path, &handle);
    pt_property_get(editor->document, handle, rest);
    pt_curve *curve = pt_curves_isolate_morph(&action->curves, pt_editor_object(editor)->bindings, keys->path)
                          ? pt_curves_find_or_add(&action->curves, keys->path, keys->width)
                          : NULL;
    const float margin = 3 * PT_KEY_TOLERANCE;
    const bool good =
        curve && key_both_ends(curve, rest, whole) &&
        pt_curve_splice(curve, (pt_time_range){whole.first + margin, whole.last - margin}, NULL) &&
        pt_curve_set_mode(curve, (pt_time_range){whole.first, whole.first}, PT_LINEAR) &&
        pt_curve_splice(curve, full, keys) &&
        pt_curve_set_mode(curve, (pt_time_range){full.last, full.last}, PT_LINEAR);
    return good ? pt_editor_discard_edit(editor, keys->path, error) : pt_fail_memory(error);
}

pt_status pt_editor_key_blink(pt_editor *editor, pt_side side, float time, pt_error *error)
{
    static const char *const PRESETS[] = {
        [PT_LEFT] = "blinkLeft", [PT_RIGHT] = "blinkRight", [PT_SIDES] = "blink"};
    const pt_object *object = pt_editor_object(editor);
    const int index = pt_face_find_expression(object->face, PRESETS[side]);
    if (index < 0 || !object->face->expressions[index].binds) {
        return pt_fail(error, PT_BAD_INPUT,
                       "\"%s\" has no morph or expression that closes %s; `print morphs` lists what it has",
                       object->name, side == PT_SIDES ? "its eyes" : "one eye");
    }
    const char *morph = pt_expression_only_morph(object, index);
    pt_curve keys =
        pt_curve_create(morph ? pt_face_path(PT_MORPH, morph)
                              : pt_face_path(PT_EXPRESSION, object->face->expressions[index].name),
                        1);
    const float closed = 1;
    const pt_status status =
        pt_curve_set_key(&keys, 0, &closed) && pt_curve_set_key(&keys, BLINK_HOLD, &closed)
            ? pt_editor_overlay_face_keys(editor, &keys, time, BLINK_FADES, error)
            : pt_fail_memory(error);
    pt_curve_release(&keys);
    return status;
}
