#include "editor/shot/ballistic.h"

#include "editor/actions.h"
#include "editor/contacts/planting.h"
#include "editor/keys/play_range.h"
#include "editor/keys/sheet_selection.h"
#include "editor/shot/object_keys.h"
#include "ops/contacts/places.h"
#include "ops/flight/flight.h"
#include "ops/flight/spin.h"
#include "ops/flight/world_unit.h"
#include "ops/shot/holders.h"
#include "ops/shot/membership.h"

/* Seconds. A typed time that is within the margin of a key means that key, whose time was printed rounded. */
static const float KEY_MARGIN = 0.005F;
static const float SHORTEST_FLIGHT = 0.01F;
static const float LONGEST_FLIGHT = 60;

/* Metres: how near to the parabola the keys bring the centre of mass, and the miss that is an error. */
static const float TOLERANCE = 0.0005F;
static const float LARGEST_MISS = 0.02F;

/* The action whose keys tell where the active object's flights start and end. NULL if there is none. */
static const pt_action *timing_action(const pt_editor *editor)
{
    const int around = pt_shot_around(editor->document, editor->selection.object);
    const pt_action *own = pt_editor_action(editor);
    return own || around == PT_NO_ACTION ? own : &editor->document->actions[around];
}

static bool find_keys_around_playhead(const pt_editor *editor, pt_time_range *range)
{
    const pt_action *action = timing_action(editor);
    if (!action) {
        return false;
    }
    const bool has_edits = pt_object_has_edits(pt_editor_object(editor));
    if (pt_action_key_after(action, editor->time, &range->last)) {
        return pt_action_key_before(action, range->last, &range->first);
    }
    range->last = has_edits ? editor->time : pt_curves_end(action->curves);
    return pt_action_key_before(action, range->last, &range->first);
}

pt_status pt_editor_flight_range(const pt_editor *editor, pt_time_range *range, pt_error *error)
{
    pt_sheet sheet;
    const pt_status status = pt_editor_sheet(editor, &sheet, error);
    const bool has_selection = status == PT_OK && pt_sheet_selected_span(&sheet, range) &&
                               range->last > range->first + PT_KEY_TOLERANCE;
    pt_sheet_release(&sheet);
    if (status != PT_OK || has_selection || pt_editor_play_range(editor, range) ||
        find_keys_around_playhead(editor, range)) {
        return status;
    }
    return pt_fail(error, PT_BAD_INPUT,
                   "a flight goes between two keys; key the take-off and the landing first");
}

static float snap_to_key(const pt_action *action, float time)
{
    float before = -INFINITY;
    float after = INFINITY;
    pt_action_key_before(action, time + 2 * PT_KEY_TOLERANCE, &before);
    pt_action_key_after(action, time, &after);
    const float nearest = time - before <= after - time ? before : after;
    return fabsf(nearest - time) <= KEY_MARGIN ? nearest : time;
}

static pt_status key_edits_in_range(pt_editor *editor, pt_time_range range, pt_error *error)
{
    const pt_object *object = pt_editor_object(editor);
    const pt_time_range widened = {range.first - KEY_MARGIN, range.last + KEY_MARGIN};
    if (!pt_object_has_edits(object) || !pt_time_range_contains(widened, editor->time)) {
        return PT_OK;
    }
    return pt_object_is_prop(object) ? pt_editor_store_placement_key(editor, editor->time, error)
                                     : pt_editor_store_key(editor, NULL, editor->time, error);
}

static pt_status fit_range(const pt_editor *editor, pt_time_range *range, pt_error *error)
{
    const pt_action *action = timing_action(editor);
    const float end = pt_document_end(editor->document);
    if (!action || end <= 0) {
        return pt_fail(error, PT_BAD_INPUT,
                       "nothing is animated yet; key the take-off and the landing first");
    }
    if (range->last > end + KEY_MARGIN) {
        return pt_fail(error, PT_BAD_INPUT, "%g:%g ends after the last key, at %g s; key the landing first",
                       (double)range->first, (double)range->last, (double)end);
    }
    *range =
        (pt_time_range){snap_to_key(action, range->first), snap_to_key(action, pt_minf(range->last, end))};
    if (range->last - range->first < SHORTEST_FLIGHT || range->last - range->first > LONGEST_FLIGHT) {
        return pt_fail(error, PT_BAD_INPUT, "a flight needs FROM:TO, and lasts from %g to %g seconds",
                       (double)SHORTEST_FLIGHT, (double)LONGEST_FLIGHT);
    }
    return PT_OK;
}

/* Fails if a hand-over carries the bone at any time within the range. */
static pt_status check_not_held(const pt_document *document, pt_bone_handle bone, pt_time_range range,
                                pt_error *error)
{
    const char *name = document->objects[bone.object].name;
    const float change =
        pt_next_hand_over(document, document->objects[bone.object].action, bone, range.first);
    const int holder = pt_holder_at(document, bone, range.first + PT_HAND_OVER_MARGIN);
    const bool is_held = holder >= 0 && pt_constraints_of(document, bone)[holder].is_hand_over;
    if (is_held && change < INFINITY) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is held until %g s, so it cannot fly from %g s", name,
                       (double)change, (double)range.first);
    }
    if (is_held) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is held at %g s; `pass %s world` lets go of it", name,
                       (double)range.first, name);
    }
    if (change < range.last - PT_HAND_OVER_MARGIN) {
        return pt_fail(error, PT_BAD_INPUT, "\"%s\" is caught at %g s, so it cannot fly until %g s", name,
                       (double)change, (double)range.last);
    }
    return PT_OK;
}

static pt_status check_free(const pt_editor *editor, pt_time_range range, pt_error *error)
{
    const pt_bone *bones = pt_editor_object(editor)->armature->bones;
    for (pt_bone_handle bone = {editor->selection.object, 0}; bone.bone < pt_count(bones); bone.bone++) {
        if (pt_editor_target(editor, bone.bone).pin.has_position) {
            return pt_fail(error, PT_BAD_INPUT, "\"%s\" is pinned for the whole action; `unpin` lets it fly",
                           bones[bone.bone].name);
        }
        if (bones[bone.bone].parent_joint == PT_NO_BONE &&
            check_not_held(editor->document, bone, range, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

/* Goes from an object to its holder at a time, or else to its parent. False if it has neither. */
static bool find_carrier(const pt_document *document, float time, pt_bone_handle *carried)
{
    const pt_bone_handle top = {carried->object, 0};
    const int holder = pt_holder_at(document, top, time);
    return holder >= 0 ? pt_document_resolve(document, top.object,
                                             &pt_constraints_of(document, top)[holder].target, carried)
                       : pt_document_parent_of(document, top.object, carried);
}

/* A contact on the object's own body, or on what the object carries, flies along. */
static bool holds_back(const pt_editor *editor, const pt_contact *contact, pt_time_range range)
{
    const int object = editor->selection.object;
    const float first = pt_maxf(contact->range.first, range.first);
    const float last = pt_minf(contact->range.last, range.last);
    if (last - first <= PT_HAND_OVER_MARGIN) {
        return false;
    }
    pt_bone_handle carrier;
    bool is_carried = pt_bone_reference_is_given(&contact->on) &&
                      pt_document_resolve(editor->document, object, &contact->on, &carrier);
    for (int left = pt_count(editor->document->objects); is_carried && carrier.object != object; left--) {
        is_carried = left > 0 && find_carrier(editor->document, (first + last) / 2, &carrier);
    }
    return !is_carried;
}

static pt_status clear_contacts(pt_editor *editor, pt_time_range range, pt_error *error)
{
    for (int i = 0; i < pt_count(pt_editor_action(editor)->contacts); i++) {
        const pt_contact *contact = &pt_editor_action(editor)->contacts[i];
        const int joint = pt_armature_find(pt_editor_object(editor)->armature, contact->bone);
        if (joint != PT_NO_BONE && holds_back(editor, contact, range)) {
            if (pt_editor_unplant(editor, joint, range, error) != PT_OK) {
                return error->status;
            }
            i = -1; /* the contacts have been renumbered */
        }
    }
    return PT_OK;
}

static pt_status key_spin(pt_editor *editor, pt_spin_choice spin, pt_time_range range, pt_error *error)
{
    const int object = editor->selection.object;
    const bool is_thrown = pt_hand_over_lets_go_at(editor->document, object, range.first) &&
                           !pt_flight_has_keyed_spin(editor->document, object, range);
    if (spin == PT_SPIN_OFF || (spin == PT_SPIN_AUTO && !is_thrown)) {
        return PT_OK;
    }
    if (pt_flight_path(editor->document, object).bone) {
        return pt_fail(error, PT_BAD_INPUT, "spin=on is for a prop; `key spin` turns a character's hips");
    }
    return pt_flight_keep_spin(&editor->document, object, range, error);
}

static pt_status key_flight(pt_editor *editor, pt_time_range range, float gravity, pt_error *error)
{
    float unit = 1;
    pt_flight_result result;
    if (pt_document_world_unit(editor->document, &unit, error) != PT_OK) {
        return error->status;
    }
    const pt_flight_request request = {editor->selection.object, range, gravity / unit, TOLERANCE / unit};
    if (pt_flight_key(&editor->document, &request, &result, error) != PT_OK) {
        return error->status;
    }
    const char *name = pt_editor_object(editor)->name;
    if (!(result.miss * unit <= LARGEST_MISS)) {
        return pt_fail(
            error, PT_BAD_INPUT,
            "a constraint keeps \"%s\" up to %.2f m from the arc; key its influence to 0 for the flight",
            name, (double)(result.miss * unit));
    }
    pt_report(&editor->hooks.notices, "%s flies from %.2f to %.2f s: leaves at %.1f m/s and rises %.2f m",
              name, (double)range.first, (double)range.last, (double)(pt_vec3_length(result.velocity) * unit),
              (double)(result.rise * unit));
    return PT_OK;
}

pt_status pt_editor_ballistic(pt_editor *editor, const pt_ballistic_request *request, pt_error *error)
{
    pt_time_range range = request->range;
    pt_action *action = NULL;
    const bool is_ready =
        key_edits_in_range(editor, range, error) == PT_OK && fit_range(editor, &range, error) == PT_OK &&
        pt_editor_ensure_action(editor, error) == PT_OK &&
        pt_editor_edit_keys(editor, &action, error) == PT_OK && check_free(editor, range, error) == PT_OK &&
        clear_contacts(editor, range, error) == PT_OK &&
        key_spin(editor, request->spin, range, error) == PT_OK;
    return is_ready ? key_flight(editor, range, request->gravity, error) : error->status;
}
