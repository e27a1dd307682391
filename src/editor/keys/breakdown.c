#include "editor/keys/breakdown.h"

#include "anim/curve_edit.h"
#include "anim/segment.h"
#include "editor/actions.h"
#include "editor/keys/key_placement.h"
#include "editor/seeking.h"

typedef struct neighbour_keys {
    int before, after;
} neighbour_keys;

static bool find_neighbours(const pt_curve *curve, float time, neighbour_keys *keys)
{
    keys->before = pt_curve_keys_up_to(curve, time - PT_KEY_TOLERANCE) - 1;
    keys->after = pt_curve_keys_up_to(curve, time + PT_KEY_TOLERANCE);
    return keys->before >= 0 && keys->after < pt_count(curve->times);
}

/* A constraint that is switched by steps, as in a hand-over, has no states in between. */
static bool can_blend(const pt_curve *curve, neighbour_keys keys)
{
    const pt_property_info *info = &pt_properties[curve->path.property];
    return info->owner != PT_OWNER_SCENE && info->type != PT_VALUE_SWITCH &&
           (curve->path.property != PT_INFLUENCE || pt_curve_mode(curve, keys.before) != PT_STEP);
}

/* The path from the one key to the other, the long way if the curve goes the long way. */
static pt_arc arc_between(const pt_curve *curve, neighbour_keys keys)
{
    if (keys.after == keys.before + 1) {
        return pt_curve_arc(curve, keys.before);
    }
    bool has_turns = false;
    pt_turns turns = {0};
    for (int key = keys.before; key < keys.after; key++) {
        has_turns |= pt_curve_turns_into(curve, key + 1);
    }
    for (int key = keys.before; has_turns && key < keys.after; key++) {
        const pt_arc part = pt_curve_arc(curve, key);
        const pt_turns own = pt_arc_turns(&part);
        for (int axis = 0; axis < PT_TURN_AXES; axis++) {
            pt_turns_add(&turns, own.vectors[axis]);
        }
    }

    return pt_arc_between(pt_quat_from_floats(pt_curve_value(curve, keys.before)), &turns,
                          pt_quat_from_floats(pt_curve_value(curve, keys.after)));
}

static bool key_rotation(pt_curve *curve, const pt_arc *arc, const pt_breakdown *breakdown)
{
    const pt_quat rotation = pt_quat_normalize(pt_arc_rotation(arc, breakdown->factor));
    if (!pt_curve_set_key(curve, breakdown->time,
                          (const float[]){rotation.x, rotation.y, rotation.z, rotation.w})) {
        return false;
    }
    const int key = pt_curve_key_at(curve, breakdown->time);
    const pt_arc to_key = pt_arc_part(arc, 0, breakdown->factor);
    const pt_arc from_key = pt_arc_part(arc, breakdown->factor, 1);
    if (!curve->turns && pt_maxf(pt_arc_length(&to_key), pt_arc_length(&from_key)) < (float)PT_PI) {
        return true;
    }
    const pt_turns turns[] = {pt_arc_turns(&to_key), pt_arc_turns(&from_key)};
    return pt_curve_fit_turns(curve, key, &turns[0]) && pt_curve_fit_turns(curve, key + 1, &turns[1]);
}

static void blend_numbers(const pt_curve *curve, neighbour_keys keys, float factor, float *value)
{
    const pt_field *field = &pt_properties[curve->path.property].field;
    for (int i = 0; i < curve->width; i++) {
        const float from = pt_curve_value(curve, keys.before)[i];
        value[i] = from + (pt_curve_value(curve, keys.after)[i] - from) * factor;
        value[i] = pt_field_has_range(field) ? pt_clampf(value[i], field->minimum, field->maximum) : value[i];
    }
}

/* A cubic segment is cut first, so that the new key has the speed that the motion had there. */
static bool key_curve(pt_curve *curve, neighbour_keys keys, const pt_breakdown *breakdown, pt_arena *scratch)
{
    const bool is_cubic =
        pt_curve_mode(curve, keys.before) == PT_CUBIC && !pt_segment_is_shaped(curve, keys.before);
    if (pt_property_is_rotation(curve->path.property)) {
        const pt_arc arc = arc_between(curve, keys);
        return (!is_cubic || pt_curve_subdivide(curve, breakdown->time)) &&
               key_rotation(curve, &arc, breakdown);
    }
    float *value = pt_arena_allocate(scratch, curve->width, sizeof *value);
    if (!value) {
        return false;
    }
    blend_numbers(curve, keys, breakdown->factor, value);
    return (!is_cubic || pt_curve_subdivide(curve, breakdown->time)) &&
           pt_curve_set_key(curve, breakdown->time, value);
}

static pt_status key_curves(pt_editor *editor, pt_action *action, const pt_breakdown *breakdown,
                            pt_error *error)
{
    pt_curve *curves = pt_curves_edit(&action->curves);
    pt_object *object = curves ? pt_document_edit_object(&editor->document, breakdown->object) : NULL;
    bool good = object != NULL;
    bool has_keyed = false;
    pt_arena_reset(&editor->scratch);
    for (int i = 0; good && i < pt_count(curves); i++) {
        neighbour_keys keys;
        if (find_neighbours(&curves[i], breakdown->time, &keys) && can_blend(&curves[i], keys) &&
            (!breakdown->mask || pt_bone_mask_selects(breakdown->mask, object->armature, curves[i].path))) {
            has_keyed = true;
            good = key_curve(&curves[i], keys, breakdown, &editor->scratch) &&
                   pt_curves_remove(&object->edits, curves[i].path);
        }
    }
    if (!good) {
        return pt_fail_memory(error);
    }
    if (!has_keyed) {
        return pt_fail(error, PT_BAD_INPUT, "a breakdown needs a key before %.2f s and one after it%s",
                       (double)breakdown->time, breakdown->mask ? ", on those joints" : "");
    }
    return PT_OK;
}

pt_status pt_editor_key_breakdown(pt_editor *editor, const pt_breakdown *breakdown, pt_error *error)
{
    const pt_frame_grid grid = pt_editor_frame_grid(editor);
    const bool moves = fabsf(breakdown->time - editor->time) > PT_KEY_TOLERANCE;
    pt_action *action = NULL;
    if ((moves && pt_editor_seek(editor, breakdown->time, error) != PT_OK) ||
        pt_editor_edit_keys_of(editor, breakdown->object, &action, error) != PT_OK ||
        key_curves(editor, action, breakdown, error) != PT_OK) {
        return error->status;
    }
    pt_report(&editor->hooks.notices, "Keyed a breakdown at %s, %.0f%% of the way",
              pt_frames_name_of(grid, (pt_time_range){breakdown->time, breakdown->time}).text,
              (double)breakdown->factor * 100);
    return pt_editor_keep_frame_rate(editor, grid.rate, error);
}

bool pt_action_fraction_between_keys(const pt_action *action, float time, float *fraction)
{
    float before = 0;
    float after = 0;
    if (!pt_action_key_before(action, time, &before) || !pt_action_key_after(action, time, &after)) {
        return false;
    }
    *fraction = (time - before) / (after - before);
    return true;
}
