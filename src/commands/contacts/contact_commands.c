/* Contacts: planting a foot or a hand for a range of time. */
#include "base/text.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "commands/time_arguments.h"
#include "editor/contacts/planting.h"

#include "eval/contacts/misses.h"
#include "io/common/json_write.h"
#include "ops/contacts/places.h"

#define OPTIONS_USAGE                                                                                   \
    "[on=TARGET] [fade=SECONDS] [in=SECONDS] [out=SECONDS] [roll=on|off] [heel=SECONDS] [toe=SECONDS] " \
    "[heel-angle=DEGREES] [toe-angle=DEGREES] [land=heel|ball|ankle] [hold=position|both] [sink=on|off]"

/* What a roll gets unless the command says otherwise: a fraction of the contact, and an angle. */
static const pt_foot_roll USUAL_LANDING = {0.15F, PT_PIVOT_HEEL, 20};
static const pt_foot_roll USUAL_LEAVING = {0.3F, PT_PIVOT_BALL, 35};

static pt_status read_roll(const pt_call *call, const char *seconds, const char *angle,
                           const pt_foot_roll *usual, pt_foot_roll *roll)
{
    const bool had_none = roll->seconds == 0;
    if (pt_call_duration_option(call, seconds, &roll->seconds) != PT_OK) {
        return call->error->status;
    }
    roll->degrees = had_none && roll->seconds > 0 ? usual->degrees : roll->degrees;
    if (pt_call_float_option(call, angle, &roll->degrees) != PT_OK) {
        return call->error->status;
    }
    if (roll->seconds == 0 && pt_call_option(call, angle, NULL)) {
        return pt_call_fail(call, "%s= needs %s=SECONDS, the length of that roll", angle, seconds);
    }
    return roll->degrees >= 0 && roll->degrees <= 90
               ? PT_OK
               : pt_call_fail(call, "%s must be from 0 to 90 degrees", angle);
}

static pt_status read_rolls(const pt_call *call, pt_contact *contact)
{
    bool rolls = false;
    if (pt_call_switch_option(call, "roll", &rolls) != PT_OK) {
        return call->error->status;
    }
    if (rolls && contact->range.last == PT_CONTACT_OPEN) {
        return pt_call_fail(call, "roll=on needs a contact that has an end");
    }
    if (pt_call_option(call, "roll", NULL)) {
        contact->landing = USUAL_LANDING;
        contact->leaving = USUAL_LEAVING;
        contact->landing.seconds *= rolls ? pt_contact_length(contact) : 0;
        contact->leaving.seconds *= rolls ? pt_contact_length(contact) : 0;
    }
    int pivot = (int)contact->landing.pivot;
    if (pt_call_choice_option(call, "land", PT_PIVOT_NAMES, &pivot) != PT_OK ||
        read_roll(call, "heel", "heel-angle", &USUAL_LANDING, &contact->landing) != PT_OK) {
        return call->error->status;
    }
    contact->landing.pivot = (pt_pivot)pivot;
    return read_roll(call, "toe", "toe-angle", &USUAL_LEAVING, &contact->leaving);
}

/* The contact borrows the document's names. */
static pt_status read_carrier(const pt_call *call, pt_contact *contact)
{
    const pt_editor *editor = call->editor;
    const char *text = pt_call_option(call, "on", NULL);
    if (!text) {
        return PT_OK;
    }
    if (strcmp(text, "world") == 0 && pt_document_object_named(editor->document, text) == PT_NO_OBJECT) {
        contact->on = (pt_bone_reference){0};
        return PT_OK;
    }
    pt_bone_handle carrier;
    if (pt_call_target(call, text, true, &carrier) != PT_OK) {
        return call->error->status;
    }
    contact->on = pt_document_reference_to(editor->document, editor->selection.object, carrier);
    return pt_bone_reference_is_given(&contact->on)
               ? PT_OK
               : pt_call_fail(
                     call, "on= takes another object, a joint or \"world\", and \"%s\" is this object", text);
}

static pt_status read_options(const pt_call *call, pt_contact *contact)
{
    int holds_rotation = contact->holds_rotation;
    if (read_carrier(call, contact) != PT_OK || read_rolls(call, contact) != PT_OK ||
        pt_call_duration_option(call, "fade", &contact->fade_in) != PT_OK ||
        pt_call_duration_option(call, "fade", &contact->fade_out) != PT_OK ||
        pt_call_duration_option(call, "in", &contact->fade_in) != PT_OK ||
        pt_call_duration_option(call, "out", &contact->fade_out) != PT_OK ||
        pt_call_switch_option(call, "sink", &contact->lowers_body) != PT_OK ||
        pt_call_choice_option(call, "hold", "position|both", &holds_rotation) != PT_OK) {
        return call->error->status;
    }
    contact->holds_rotation = holds_rotation;
    return PT_OK;
}

static pt_status plant(const pt_call *call)
{
    int joint = PT_NO_BONE;
    pt_time_range range;
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK || pt_call_time_range(call, 1, &range) != PT_OK) {
        return call->error->status;
    }
    pt_contact contact = pt_contact_make(pt_editor_object(call->editor)->armature->bones[joint].name, range);
    if (read_options(call, &contact) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_plant(call->editor, &contact, call->error);
}

static pt_status toggle_plant(const pt_call *call)
{
    int joint = PT_NO_BONE;
    if (pt_call_active_joint(call, &joint) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_toggle_plant(call->editor, joint, call->error);
}

static pt_status unplant(const pt_call *call)
{
    int joint = PT_NO_BONE;
    pt_time_range range = {0, PT_MAX_SECONDS};
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK ||
        (call->count > 1 && pt_call_time_range(call, 1, &range) != PT_OK)) {
        return call->error->status;
    }
    return pt_editor_unplant(call->editor, joint, range, call->error);
}

/* The contact of the first argument's joint, at the time of at= or else now. */
static pt_status choose_contact(const pt_call *call, int *index, pt_contact *contact)
{
    int joint = PT_NO_BONE;
    float time = call->editor->time;
    const char *at = pt_call_option(call, "at", NULL);
    if (pt_call_joint_argument(call, 0, &joint) != PT_OK ||
        (at && pt_call_seconds(call, at, &time) != PT_OK) ||
        pt_editor_find_contact(call->editor, joint, time, index, call->error) != PT_OK) {
        return call->error->status;
    }
    *contact = pt_editor_action(call->editor)->contacts[*index];
    return PT_OK;
}

/* A new range shortens the rolls if it has to. */
static pt_status read_new_range(const pt_call *call, pt_contact *contact)
{
    const char *text = pt_call_option(call, "range", NULL);
    if (!text) {
        return PT_OK;
    }
    pt_call as_argument = *call;
    as_argument.count = 1;
    as_argument.arguments = &(pt_word){.text = text};
    if (pt_call_time_range(&as_argument, 0, &contact->range) != PT_OK) {
        return call->error->status;
    }
    const float rolling = contact->landing.seconds + contact->leaving.seconds;
    if (rolling > pt_contact_length(contact)) {
        contact->landing.seconds *= pt_contact_length(contact) / rolling;
        contact->leaving.seconds *= pt_contact_length(contact) / rolling;
    }
    return PT_OK;
}

static pt_status set_contact(const pt_call *call)
{
    int index = 0;
    pt_contact contact = {0};
    if (choose_contact(call, &index, &contact) != PT_OK) {
        return call->error->status;
    }
    pt_contact_detach_from_keys(&contact);
    if (read_new_range(call, &contact) != PT_OK || read_options(call, &contact) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_change_contact(call->editor, index, &contact, call->error);
}

static pt_status move_contact(const pt_call *call)
{
    int index = 0;
    pt_contact contact = {0};
    float offset = 0;
    if (choose_contact(call, &index, &contact) != PT_OK ||
        pt_call_time_offset(call, pt_call_text(call, 1), &offset) != PT_OK) {
        return call->error->status;
    }
    pt_contact_detach_from_keys(&contact);
    contact.range.first += offset;
    contact.range.last += contact.range.last == PT_CONTACT_OPEN ? 0 : offset;
    return pt_editor_change_contact(call->editor, index, &contact, call->error);
}

static void write_roll(pt_buffer *json, const char *name, const pt_foot_roll *roll)
{
    if (roll->seconds > 0) {
        pt_buffer_printf(json, ",\"%s\":{\"pivot\":", name);
        pt_json_write_text(json, pt_text_choice_name(PT_PIVOT_NAMES, (int)roll->pivot).text);
        pt_json_write_field(json, "seconds", (double)roll->seconds);
        pt_json_write_field(json, "angle", (double)roll->degrees);
        pt_buffer_append_text(json, "}");
    }
}

static void write_contact(pt_buffer *json, const pt_contact *contact, const pt_contact_misses *misses)
{
    pt_buffer_append_text(json, "{\"joint\":");
    pt_json_write_text(json, contact->bone);
    pt_json_write_field(json, "from", (double)contact->range.first);
    pt_json_write_field(
        json, "to", contact->range.last == PT_CONTACT_OPEN ? (double)INFINITY : (double)contact->range.last);
    pt_json_write_field(json, "in", (double)contact->fade_in);
    pt_json_write_field(json, "out", (double)contact->fade_out);
    pt_json_write_text_field(json, "hold", contact->holds_rotation ? "both" : "position");
    pt_json_write_flag_field(json, "pinned", contact->from_pin);
    pt_json_write_flag_field(json, "sink", contact->lowers_body);
    if (pt_bone_reference_is_given(&contact->on)) {
        pt_buffer_append_text(json, ",\"on\":{\"object\":");
        pt_json_write_text(json, contact->on.object);
        pt_json_write_text_field(json, "joint", contact->on.bone);
        pt_buffer_append_text(json, "}");
    }
    write_roll(json, "landing", &contact->landing);
    write_roll(json, "leaving", &contact->leaving);
    for (int i = 0; i < misses->count; i++) {
        const pt_contact_miss *miss = &misses->list[i];
        if (miss->contact == contact) {
            pt_buffer_printf(json, ",\"unreached\":{\"frames\":[%d,%d]", miss->first_frame, miss->last_frame);
            pt_json_write_field(json, "distance", (double)miss->distance);
            pt_buffer_append_text(json, "}");
        }
    }
    pt_buffer_append_text(json, "}");
}

static pt_status print_contacts(const pt_call *call)
{
    pt_editor *editor = call->editor;
    const pt_contact *contacts = pt_document_contacts_of(editor->document, editor->selection.object);
    pt_contact_misses misses;
    pt_arena_reset(&editor->scratch);
    if (pt_contact_misses_find(&misses, editor->document, editor->selection.object,
                               (pt_time_range){0, PT_MAX_SECONDS}, &editor->scratch, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"contacts\":[");
    for (int i = 0, written = 0; i < pt_count(contacts); i++) {
        if (pt_contact_length(&contacts[i]) > 0) {
            pt_buffer_append_text(&json, written++ > 0 ? "," : "");
            write_contact(&json, &contacts[i], &misses);
        }
    }
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(editor, &json, call->error);
}

const pt_command pt_contact_commands[] = {
    {"plant", "JOINT FROM:TO " OPTIONS_USAGE,
     "Keep a foot or hand where it is at FROM until TO, in the world or on a prop, with a fade before and "
     "after.",
     plant},
    {"toggle plant", "", "Start a contact of the active joint at the current time, or end its contact there.",
     toggle_plant},
    {"unplant", "[JOINT] [FROM:TO]",
     "Remove a joint's contacts, or all contacts. A range removes only that part, and a time the contact "
     "that is there.",
     unplant},
    {"contact set", "JOINT [at=SECONDS] [range=FROM:TO] " OPTIONS_USAGE,
     "Change the joint's contact at a time, by default the current time.", set_contact},
    {"contact move", "JOINT SECONDS [at=SECONDS]", "Move the joint's contact at a time later or earlier.",
     move_contact},
    {"print contacts", "",
     "Print the current action's contacts as JSON, with the frames that are out of reach.", print_contacts},
    {0},
};
