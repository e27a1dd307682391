/* Setting, keying and printing any property of the table, and setting the options of the picture. */
#include "commands/groups.h"
#include "commands/property_arguments.h"
#include "editor/keying.h"
#include "editor/properties.h"
#include "io/common/json_write.h"

/* Reads the property, and makes room for a value in the editor's scratch. */
static pt_status read_property(const pt_call *call, pt_property_handle *handle, float **value)
{
    const pt_status status = pt_call_property(call, handle);
    if (status != PT_OK) {
        return status;
    }
    pt_arena_reset(&call->editor->scratch);
    *value = pt_arena_allocate(&call->editor->scratch, handle->width, sizeof **value);
    return *value ? PT_OK : pt_fail_memory(call->error);
}

static pt_status fail_with_nearest_setting(const pt_call *call)
{
    pt_suggestion suggestion = {.typed = pt_call_text(call, 0)};
    for (const pt_setting *setting = pt_setting_table; setting->name; setting++) {
        pt_suggestion_offer(&suggestion, setting->name);
    }
    pt_choice_name names[PT_PROPERTY_COUNT];
    for (pt_property property = 0; property < PT_PROPERTY_COUNT; property++) {
        names[property] = pt_property_typed_name(property);
        pt_suggestion_offer(&suggestion, names[property].text);
    }
    return pt_call_fail(call, "no setting is called \"%s\"%s", suggestion.typed,
                        pt_suggestion_phrase(&suggestion, "; --help and `print properties` list them"));
}

static pt_status set_from_text(const pt_call *call, const char *text)
{
    const pt_setting *setting = pt_setting_find(pt_call_text(call, 0));
    if (setting) {
        return call->option_count == 0
                   ? pt_editor_set(call->editor, setting, text, call->error)
                   : pt_call_fail(call, "%s belongs to the scene, and takes no option", setting->name);
    }
    pt_property_handle handle;
    if (!pt_property_find(pt_call_text(call, 0), &handle.property)) {
        return fail_with_nearest_setting(call);
    }
    float *value = NULL;
    if (read_property(call, &handle, &value) != PT_OK ||
        pt_call_property_value(call, handle, text, value) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_set_property(call->editor, handle, value, call->error);
}

/* Several words are one value with commas, so that `set aim 0 1 0` is as good as `set aim 0,1,0`. */
static pt_status set(const pt_call *call)
{
    pt_buffer text = {0};
    for (int i = 1; i < call->count; i++) {
        pt_buffer_printf(&text, "%s%s", i > 1 ? "," : "", pt_call_text(call, i));
    }
    const pt_status status = set_from_text(call, pt_buffer_text(&text));
    pt_buffer_release(&text);
    return status;
}

static pt_status key_property(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_property_handle handle;
    float *value = NULL;
    const pt_status status = read_property(call, &handle, &value);
    if (status != PT_OK) {
        return status;
    }
    const char *given = pt_call_option(call, "value", NULL);
    if ((given ? pt_call_property_value(call, handle, given, value)
               : pt_editor_get_property(editor, handle, value, call->error)) != PT_OK) {
        return call->error->status;
    }
    if (!given && pt_property_is_automatic(editor->posed.document, handle)) {
        return pt_call_fail(call, "%s is automatic; give value=, or use `key camera`", pt_call_text(call, 0));
    }
    return pt_editor_key_property(editor, pt_property_path_of(editor->document, handle), handle.width, value,
                                  call->error);
}

static pt_status clear_property(const pt_call *call)
{
    pt_property_handle handle;
    if (pt_call_property(call, &handle) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_clear_property(call->editor, pt_property_path_of(call->editor->document, handle),
                                    handle.width, call->error);
}

static pt_status set_tangents(const pt_call *call)
{
    pt_property_handle handle;
    float *tangent = NULL;
    if (read_property(call, &handle, &tangent) != PT_OK) {
        return call->error->status;
    }
    if (pt_properties[handle.property].type == PT_VALUE_SWITCH) {
        return pt_call_fail(call, "%s is on or off, so its keys have no tangents",
                            pt_properties[handle.property].name);
    }
    const char *texts[] = {pt_call_option(call, "in", NULL), pt_call_option(call, "out", NULL)};
    if (!texts[PT_TANGENT_IN] && !texts[PT_TANGENT_OUT]) {
        return pt_call_fail(call, "give in=, out= or both");
    }
    for (pt_tangent_side side = PT_TANGENT_IN; side <= PT_TANGENT_OUT; side++) {
        const pt_property_path path = pt_property_path_of(call->editor->document, handle);
        if (texts[side] &&
            (pt_call_property_numbers(call, handle, texts[side], tangent) != PT_OK ||
             pt_editor_set_tangent(call->editor, path, handle.width, side, tangent, call->error) != PT_OK)) {
            return call->error->status;
        }
    }
    return PT_OK;
}

static pt_status print_property(const pt_call *call)
{
    pt_property_handle handle;
    float *value = NULL;
    if (read_property(call, &handle, &value) != PT_OK ||
        pt_editor_get_property(call->editor, handle, value, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"value\":");
    pt_json_write_floats(&json, value, handle.width);
    pt_json_write_flag_field(&json, "animated", pt_property_is_animated(call->editor->document, handle));
    pt_buffer_append_text(&json, "}\n");
    return pt_editor_print(call->editor, &json, call->error);
}

static pt_status print_properties(const pt_call *call)
{
    static const char *const OWNERS[] = {[PT_OWNER_BONE] = "joint",    [PT_OWNER_MESH] = "mesh",
                                         [PT_OWNER_JOINT] = "joint",   [PT_OWNER_CONSTRAINT] = "constraint",
                                         [PT_OWNER_OBJECT] = "object", [PT_OWNER_SCENE] = "scene",
                                         [PT_OWNER_FACE] = "face"};
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"properties\":[");
    for (pt_property property = 0; property < PT_PROPERTY_COUNT; property++) {
        const pt_field *field = &pt_properties[property].field;
        pt_json_open_named(&json, pt_property_typed_name(property).text);
        pt_json_write_text_field(&json, "owner", OWNERS[pt_properties[property].owner]);
        if (pt_property_width(property) > 0) {
            pt_buffer_append_text(&json, ",\"default\":");
            pt_json_write_floats(&json, field->initial, pt_property_width(property));
        }
        if (pt_field_has_range(field)) {
            pt_buffer_append_text(&json, ",\"range\":");
            pt_json_write_floats(&json, (const float[]){field->minimum, field->maximum}, 2);
        }
        pt_buffer_append_text(&json, "}");
    }
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(call->editor, &json, call->error);
}

const pt_command pt_property_commands[] = {
    {"set", "SETTING VALUE... " PT_PROPERTY_USAGE,
     "Change a setting of the camera, lights or picture, as the option with that name does, or any property.",
     set},
    {"key property", "PROPERTY [value=VALUE] " PT_PROPERTY_USAGE,
     "Key one property at the current time, with the value that it has now unless one is given.",
     key_property},
    {"key clear", "PROPERTY " PT_PROPERTY_USAGE, "Remove all of one property's keys from the current action.",
     clear_property},
    {"key tangents", "PROPERTY [in=SLOPES] [out=SLOPES] " PT_PROPERTY_USAGE,
     "Set how fast a property changes, per second, as it reaches and leaves its key at the current time.",
     set_tangents},
    {"print property", "PROPERTY " PT_PROPERTY_USAGE,
     "Print a property's value at the current time, as JSON.", print_property},
    {"print properties", "",
     "Print the name, owner, default and range of every property that can be keyed, as JSON.",
     print_properties},
    {0},
};
