/* Keying objects, the camera and the lights; passing and throwing props; and what belongs to a shot. */
#include <string.h>

#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "commands/time_arguments.h"
#include "editor/actions.h"
#include "editor/properties.h"
#include "editor/shot/ballistic.h"
#include "editor/shot/camera_keys.h"
#include "editor/shot/object_keys.h"
#include "editor/shot/passing.h"
#include "editor/view/free_view.h"
#include "io/common/json_write.h"
#include "ops/shot/membership.h"

static pt_status read_time(const pt_call *call, float *time)
{
    *time = call->editor->time;
    return call->count > 0 ? pt_call_seconds(call, pt_call_text(call, 0), time) : PT_OK;
}

static pt_status key_object(const pt_call *call)
{
    pt_key_request request = {.avoids_keys = call->count == 0};
    if (read_time(call, &request.time) != PT_OK ||
        pt_call_seconds(call, pt_call_option(call, "advance", "0"), &request.advance) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_key_object(call->editor, &request, call->error);
}

static pt_status key_camera(const pt_call *call)
{
    const pt_orbit orbit = pt_editor_view(call->editor);
    float time = 0;
    if (read_time(call, &time) != PT_OK) {
        return call->error->status;
    }
    if (pt_editor_key_camera(call->editor, &orbit, time, call->error) != PT_OK) {
        return call->error->status;
    }
    if (pt_editor_view_is_free(call->editor)) {
        pt_editor_set_view_mode(call->editor, PT_VIEW_AUTO);
    }
    return PT_OK;
}

static pt_status key_lights(const pt_call *call)
{
    float time = 0;
    if (read_time(call, &time) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_key_lights(call->editor, time, call->error);
}

/* An object that is called "world" wins over that word. */
static pt_status pass(const pt_call *call)
{
    const char *target = pt_call_text(call, 1);
    const bool lets_go = strcmp(target, "world") == 0 &&
                         pt_document_object_named(call->editor->document, target) == PT_NO_OBJECT;
    pt_bone_handle carried;
    pt_bone_handle holder;
    if (pt_call_target(call, pt_call_text(call, 0), true, &carried) != PT_OK ||
        (!lets_go && pt_call_target(call, target, true, &holder) != PT_OK)) {
        return call->error->status;
    }
    return pt_editor_pass(call->editor, carried, lets_go ? NULL : &holder, call->error);
}

static pt_status toggle_grab(const pt_call *call)
{
    pt_bone_handle joint = {.object = call->editor->selection.object};
    if (pt_call_active_joint(call, &joint.bone) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_toggle_grab(call->editor, joint, call->error);
}

static pt_status ballistic(const pt_call *call)
{
    pt_ballistic_request request = {.gravity = PT_GRAVITY};
    int spin = PT_SPIN_AUTO;
    if (pt_call_float_option(call, "gravity", &request.gravity) != PT_OK ||
        pt_call_choice_option(call, "spin", PT_SPIN_CHOICE_NAMES, &spin) != PT_OK ||
        (call->count > 0 ? pt_call_time_range(call, 0, &request.range)
                         : pt_editor_flight_range(call->editor, &request.range, call->error)) != PT_OK) {
        return call->error->status;
    }
    if (!(request.gravity >= 0 && request.gravity <= PT_MAX_GRAVITY)) {
        return pt_call_fail(call, "gravity= must be from 0 to %g metres a second squared",
                            (double)PT_MAX_GRAVITY);
    }
    request.spin = (pt_spin_choice)spin;
    return pt_editor_ballistic(call->editor, &request, call->error);
}

/* Reads an OBJECT that must play an action. */
static pt_status read_player(const pt_call *call, int *object)
{
    const pt_document *document = call->editor->document;
    if (pt_document_find_object(document, pt_call_text(call, 0), object, call->error) != PT_OK) {
        return call->error->status;
    }
    return pt_document_action_of(document, *object)
               ? PT_OK
               : pt_call_fail(call, "\"%s\" plays no action", document->objects[*object].name);
}

static pt_status add_to_shot(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int object = PT_NO_OBJECT;
    if (pt_editor_check_has_action(editor, call->error) != PT_OK || read_player(call, &object) != PT_OK) {
        return call->error->status;
    }
    const int lead = pt_shot_lead(editor->document, pt_editor_object(editor)->action);
    if (pt_shot_lead(editor->document, editor->document->objects[object].action) == lead) {
        return pt_call_fail(call, "\"%s\" is in the active object's shot already", pt_call_text(call, 0));
    }
    return pt_shot_join(&editor->document, lead, object) ? PT_OK : pt_fail_memory(call->error);
}

static pt_status remove_from_shot(const pt_call *call)
{
    pt_editor *editor = call->editor;
    int object = PT_NO_OBJECT;
    if (read_player(call, &object) != PT_OK) {
        return call->error->status;
    }
    if (!pt_document_action_of(editor->document, object)->shot) {
        return pt_call_fail(call, "\"%s\" plays no part of another object's shot", pt_call_text(call, 0));
    }
    return pt_shot_leave(&editor->document, editor->document->objects[object].action)
               ? PT_OK
               : pt_fail_memory(call->error);
}

static pt_status print_shot(const pt_call *call)
{
    const pt_document *document = call->editor->document;
    if (pt_editor_check_has_action(call->editor, call->error) != PT_OK) {
        return call->error->status;
    }
    const int lead = pt_shot_lead(document, pt_editor_object(call->editor)->action);
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"name\":");
    pt_json_write_text(&json, document->actions[lead].name);
    pt_buffer_append_text(&json, ",\"actions\":[");
    for (int i = 0; i < pt_count(document->actions); i++) {
        const pt_action *action = &document->actions[i];
        if (i == lead || pt_shot_has_part(document, lead, i)) {
            pt_json_open_named(&json, action->name);
            pt_json_write_text_field(&json, "object",
                                     document->objects[pt_document_owner_of(document, action)].name);
            pt_json_write_field(&json, "duration", (double)pt_action_end(document->actions, action));
            pt_buffer_append_text(&json, "}");
        }
    }
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(call->editor, &json, call->error);
}

const pt_command pt_shot_commands[] = {
    {"key object", "[SECONDS] [advance=SECONDS]",
     "Store the active object's position, rotation and scale in the current shot. The playhead moves as with "
     "`key`.",
     key_object},
    {"key camera", "[SECONDS]", "Store the camera in the current shot, and go to that time.", key_camera},
    {"key lights", "[SECONDS]", "Store the lights in the current shot, and go to that time.", key_lights},
    {"pass", "TARGET TARGET|world",
     "Key a hand-over of a prop or a joint. From the current time on it follows the second target and keeps "
     "its "
     "current offset. `world` lets go.",
     pass},
    {"toggle grab", "",
     "Make the active joint take the nearest prop from the current time on, or let go of its prop.",
     toggle_grab},
    {"ballistic", "[FROM:TO] [gravity=N] [spin=" PT_SPIN_CHOICE_NAMES "]",
     "Key free flight for the active object's centre of mass, between its places at two times. The default "
     "range is that of the selected keys, or the play range, or the keys around the playhead.",
     ballistic},
    {"shot add", "OBJECT", "Make another object's current action a part of the active object's shot.",
     add_to_shot},
    {"shot remove", "OBJECT", "Take an object's part out of its shot. The part becomes an action of its own.",
     remove_from_shot},
    {"print shot", "", "Print the current shot's name, and the action of each of its objects, as JSON.",
     print_shot},
    {0},
};
