/* Morphs, expressions and the gaze. */
#include "commands/groups.h"
#include "editor/face/face_editing.h"
#include "io/common/json_write.h"

/* Reads NAME and, if it is given, WEIGHT. */
static pt_status read_channel(const pt_call *call, pt_property property, pt_property_path *path,
                              float *weight)
{
    double number = 0;
    if (pt_editor_find_face_channel(call->editor, property, pt_call_text(call, 0), path, call->error) !=
            PT_OK ||
        pt_call_number(call, pt_call_text_or(call, 1, "0"), &number) != PT_OK) {
        return call->error->status;
    }
    *weight = (float)number;
    return PT_OK;
}

static pt_status set_channel(const pt_call *call, pt_property property)
{
    pt_property_path path;
    float weight = 0;
    if (read_channel(call, property, &path, &weight) != PT_OK) {
        return call->error->status;
    }
    call->undo->is_repeatable = true;
    return pt_editor_set_face_weight(call->editor, path, weight, call->error);
}

static pt_status key_channel(const pt_call *call, pt_property property)
{
    pt_editor *editor = call->editor;
    pt_property_path path;
    float weight = 0;
    if (read_channel(call, property, &path, &weight) != PT_OK ||
        pt_editor_key_face_weight(editor, path, call->count > 1 ? &weight : NULL, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_report(&editor->hooks.notices, "Keyed \"%s\" at %.2f s in \"%s\"", path.name, (double)editor->time,
              pt_editor_action(editor)->name);
    return PT_OK;
}

static pt_status set_morph(const pt_call *call)
{
    return set_channel(call, PT_MORPH);
}

static pt_status set_expression(const pt_call *call)
{
    return set_channel(call, PT_EXPRESSION);
}

static pt_status key_morph(const pt_call *call)
{
    return key_channel(call, PT_MORPH);
}

static pt_status key_expression(const pt_call *call)
{
    return key_channel(call, PT_EXPRESSION);
}

static void write_channels(pt_buffer *json, const pt_face_channel *channels, pt_property property)
{
    for (int i = 0; i < pt_count(channels); i++) {
        if (channels[i].path.property == property) {
            pt_json_open_named(json, channels[i].path.name);
            pt_json_write_field(json, "weight", (double)channels[i].weight);
            pt_json_write_flag_field(json, "keyed", channels[i].is_keyed);
            pt_json_write_flag_field(json, "edited", channels[i].is_edited);
            pt_buffer_append_text(json, "}");
        }
    }
}

static pt_status print_morphs(const pt_call *call)
{
    const pt_face_channel *channels = pt_editor_face_channels(call->editor);
    if (!channels) {
        return pt_fail_memory(call->error);
    }
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"morphs\":[");
    write_channels(&json, channels, PT_MORPH);
    pt_buffer_append_text(&json, "],\"expressions\":[");
    write_channels(&json, channels, PT_EXPRESSION);
    pt_buffer_append_text(&json, "]}\n");
    pt_block_release(channels);
    return pt_editor_print(call->editor, &json, call->error);
}

const pt_command pt_face_commands[] = {
    {"morph", "MORPH WEIGHT",
     "Set a morph on every mesh that has that name, as an edit that `key` stores. 1 is the whole shape.",
     set_morph},
    {"expression", "EXPRESSION WEIGHT", "Set a VRM expression, from 0 to 1, as an edit that `key` stores.",
     set_expression},
    {"key morph", "MORPH [WEIGHT]",
     "Key one morph alone at the current time, with the weight that it has now unless one is given.",
     key_morph},
    {"key expression", "EXPRESSION [WEIGHT]",
     "Key one expression alone at the current time, with the weight that it has now unless one is given.",
     key_expression},
    {"print morphs", "", "Print every morph and expression with its current weight, as JSON.", print_morphs},
    {0},
};
