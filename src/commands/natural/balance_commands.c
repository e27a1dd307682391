/* Printing the active object's balance and overlaps. */
#include "commands/groups.h"
#include "humanoid/shape/balance.h"
#include "humanoid/shape/overlaps.h"
#include "io/common/json_write.h"
#include "ops/shape/object_scene.h"

static pt_status find_scene(const pt_call *call, pt_body_scene *scene)
{
    pt_editor *editor = call->editor;
    if (pt_editor_evaluate(editor, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_arena_reset(&editor->scratch);
    return pt_object_scene(editor->document, &editor->posed, editor->selection.object, scene,
                           &editor->scratch, call->error);
}

static pt_status print_balance(const pt_call *call)
{
    pt_body_scene scene;
    pt_balance balance;
    if (find_scene(call, &scene) != PT_OK) {
        return call->error->status;
    }
    if (!pt_balance_find(&balance, &scene, &call->editor->scratch)) {
        return pt_fail_memory(call->error);
    }
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"centre\":");
    pt_json_write_vec3(&json, balance.centre);
    pt_json_write_flag_field(&json, "supported", balance.is_supported);
    pt_json_write_field(&json, "margin", balance.corner_count > 0 ? (double)balance.margin : (double)NAN);
    pt_buffer_append_text(&json, ",\"support\":[");
    for (int i = 0; i < balance.corner_count; i++) {
        pt_buffer_append_text(&json, i > 0 ? "," : "");
        pt_json_write_vec3(&json, balance.corners[i]);
    }
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(call->editor, &json, call->error);
}

static void write_overlap(pt_buffer *json, const pt_editor *editor, const pt_body_overlap *overlap)
{
    const pt_bone *bones = pt_editor_object(editor)->armature->bones;
    pt_buffer_append_text(json, "{\"joint\":");
    pt_json_write_text(json, bones[overlap->joint].name);
    if (overlap->kind == PT_OVERLAP_SELF) {
        pt_json_write_text_field(json, "other", bones[overlap->other].name);
    } else if (overlap->kind == PT_OVERLAP_OBSTACLE) {
        pt_json_write_text_field(json, "object", editor->document->objects[overlap->other].name);
    } else {
        pt_json_write_flag_field(json, "floor", true);
    }
    pt_json_write_field(json, "depth", (double)overlap->depth);
    pt_json_write_vec3_field(json, "position", overlap->position);
    pt_buffer_append_text(json, "}");
}

static pt_status print_overlaps(const pt_call *call)
{
    pt_body_scene scene;
    if (find_scene(call, &scene) != PT_OK) {
        return call->error->status;
    }
    pt_body_overlaps overlaps;
    pt_body_overlaps_find(&overlaps, &scene);
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"overlaps\":[");
    for (int i = 0; i < overlaps.count; i++) {
        pt_buffer_append_text(&json, i > 0 ? "," : "");
        write_overlap(&json, call->editor, &overlaps.list[i]);
    }
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(call->editor, &json, call->error);
}

const pt_command pt_balance_commands[] = {
    {"print balance", "", "Print the centre of mass, and whether it is over the support polygon, as JSON.",
     print_balance},
    {"print overlaps", "", "Print where the body is inside itself, another object or the floor, as JSON.",
     print_overlaps},
    {0},
};
