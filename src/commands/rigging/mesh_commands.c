/* Hiding, showing and listing the active object's meshes. */
#include <stdlib.h>

#include "commands/groups.h"
#include "editor/meshes/visibility.h"
#include "editor/properties.h"
#include "eval/animate.h"
#include "io/common/json_write.h"

static pt_status set_hidden(const pt_call *call, bool hides)
{
    pt_editor *editor = call->editor;
    const pt_action *action = pt_editor_action(editor);
    bool keys = editor->tools.autokey && !(action && action->strips);
    bool *chosen = calloc((size_t)pt_count(pt_editor_object(editor)->bindings) + 1, sizeof *chosen);
    if (!chosen) {
        return pt_fail_memory(call->error);
    }
    pt_status status = pt_call_switch_option(call, "key", &keys);
    for (int i = 0; status == PT_OK && i < call->count; i++) {
        status = pt_editor_match_meshes(editor, pt_call_text(call, i), chosen, call->error);
    }
    if (status == PT_OK) {
        status = pt_editor_hide_meshes(editor, chosen, hides, keys, call->error);
    }
    free(chosen);
    return status;
}

static pt_status hide(const pt_call *call)
{
    return set_hidden(call, true);
}

static pt_status show(const pt_call *call)
{
    return set_hidden(call, false);
}

static void write_mesh(pt_buffer *json, const pt_document *animated, int object, int index)
{
    const pt_binding *binding = &animated->objects[object].bindings[index];
    const pt_mesh_size size = pt_mesh_measure(binding->mesh);
    pt_property_handle handle;
    const bool is_keyed =
        pt_property_resolve(animated, object, pt_bone_path(binding->node, PT_HIDDEN), &handle) &&
        pt_property_is_animated(animated, handle);
    pt_json_open_named(json, binding->node);
    pt_json_write_text_field(json, "mesh", binding->mesh->name);
    pt_json_write_flag_field(json, "hidden", binding->hidden);
    pt_json_write_flag_field(json, "animated", is_keyed);
    pt_json_write_flag_field(json, "skinned", binding->groups != NULL);
    pt_json_write_field(json, "triangles", (double)size.triangles);
    pt_buffer_append_text(json, "}");
}

static pt_status print_meshes(const pt_call *call)
{
    const int object = call->editor->selection.object;
    const pt_document *animated = pt_document_at_time(call->editor->document, call->editor->time);
    if (!animated) {
        return pt_fail_memory(call->error);
    }
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"meshes\":[");
    for (int i = 0; i < pt_count(animated->objects[object].bindings); i++) {
        write_mesh(&json, animated, object, i);
    }
    pt_buffer_append_text(&json, "]}\n");
    pt_block_release(animated);
    return pt_editor_print(call->editor, &json, call->error);
}

const pt_command pt_mesh_commands[] = {
    {"mesh hide", "MESH... [key=on|off]",
     "Hide meshes of the active object: by name, by a pattern such as *shield*, or `all`. With key=on, from "
     "the current time onward.",
     hide},
    {"mesh show", "MESH... [key=on|off]",
     "Show hidden meshes again. The names and key= are as for `mesh hide`.", show},
    {"print meshes", "",
     "Print the active object's meshes, and which are hidden at the current time, as JSON.", print_meshes},
    {0},
};
