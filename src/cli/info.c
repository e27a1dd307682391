#include "cli/info.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>

#include "io/common/json_write.h"
#include "io/humanoid_map_file.h"
#include "io/motion/gaps.h"
#include "ops/rest_measurements.h"

enum { MAX_INDENTS = 40, LINE_WIDTH = 78 };

/* Lists the names under their mesh, as many to a line as fit. */
static void write_morph_names(const pt_mesh *mesh, pt_buffer *text)
{
    size_t line_start = text->size;
    for (int i = 0; i < pt_count(mesh->morph_names); i++) {
        const char *name = mesh->morph_names[i] ? mesh->morph_names[i] : "(unnamed)";
        pt_buffer_append_text(text, i > 0 ? "," : ":");
        if (i == 0 || text->size - line_start + strlen(name) > LINE_WIDTH) {
            line_start = text->size;
            pt_buffer_append_text(text, "\n   ");
        }
        pt_buffer_printf(text, " %s", name);
    }
}

static void write_meshes(const pt_object *object, pt_buffer *text)
{
    pt_buffer_printf(text, "Meshes of %s: %d\n", object->name, pt_count(object->bindings));
    for (int i = 0; i < pt_count(object->bindings); i++) {
        const pt_binding *binding = &object->bindings[i];
        const pt_mesh_size size = pt_mesh_measure(binding->mesh);
        pt_buffer_printf(text, "  %s", binding->mesh->name);
        if (strcmp(binding->node, binding->mesh->name) != 0) {
            pt_buffer_printf(text, " (%s)", binding->node);
        }
        pt_buffer_printf(text, ": %" PRId64 " vertices, %" PRId64 " triangles%s", size.vertices,
                         size.triangles, binding->groups ? ", skinned" : "");
        pt_buffer_append_text(text, binding->hidden ? ", hidden" : "");
        if (binding->backdrop) {
            pt_buffer_printf(text, ", taken for %s",
                             pt_text_choice_name(PT_BACKDROP_NAMES, (int)binding->backdrop).text);
        }
        if (size.morphs > 0) {
            pt_buffer_printf(text, ", %d morph target%s", size.morphs, size.morphs == 1 ? "" : "s");
            write_morph_names(binding->mesh, text);
        }
        pt_buffer_append_text(text, "\n");
    }
}

static void write_joint(const pt_armature *armature, int bone, pt_buffer *text)
{
    int depth = 0;
    for (int above = bone; above != PT_NO_BONE && depth < MAX_INDENTS; depth++) {
        above = armature->bones[above].parent_joint;
    }
    const pt_choice_name role = pt_role_name(armature->bones[bone].role);
    pt_buffer_printf(text, "%*s%s", 2 * depth, "", armature->bones[bone].name);
    if (armature->bones[bone].role != PT_ROLE_NONE && strcmp(role.text, armature->bones[bone].name) != 0) {
        pt_buffer_printf(text, "  @%s", role.text);
    }
    pt_buffer_append_text(text, bone == armature->root ? "  (root)\n" : "\n");
}

/* Lists each joint under its parent, which a file's own order need not do. `next` links the joints in that
 * order, indexed by bone plus one, and its entry 0 is the start. */
static void write_joints(const pt_armature *armature, pt_buffer *text)
{
    const int count = pt_count(armature->bones);
    int *next = pt_block_create(&pt_ints_type, count + 1);
    int *last = pt_block_create(&pt_ints_type, count + 1); /* each joint's last descendant, or 0 */
    text->failed |= !next || !last;
    pt_buffer_printf(text, "Joints: %d\n", pt_armature_joint_count(armature));
    for (int entry = count; next && last && entry > 0; entry--) {
        const int parent = armature->bones[entry - 1].parent_joint + 1;
        const int end = last[entry] ? last[entry] : entry;
        next[end] = next[parent];
        next[parent] = entry;
        last[parent] = last[parent] ? last[parent] : end;
    }
    for (int entry = next && last ? next[0] : 0; entry > 0; entry = next[entry]) {
        if (armature->bones[entry - 1].is_joint) {
            write_joint(armature, entry - 1, text);
        }
    }
    pt_block_release(next);
    pt_block_release(last);
}

static void write_humanoid(const pt_armature *armature, pt_buffer *text)
{
    const pt_bone_map map = pt_bone_map_of(armature);
    pt_error why;
    if (pt_bone_map_check(&map, armature, &why) == PT_OK) {
        pt_buffer_printf(text, "Humanoid: yes, facing %g degrees from +Z\n", (double)armature->facing);
    } else {
        pt_buffer_printf(text, "Humanoid: %s\n", map.joints[PT_ROLE_HIPS] == PT_NO_BONE ? "no" : why.message);
    }
}

/* Commands take distances in the file's units. */
static void write_height(const pt_document *document, pt_buffer *text)
{
    float height = 0;
    pt_error error;
    text->failed |= pt_object_height(document, 0, &height, &error) != PT_OK;
    pt_buffer_printf(text, "Height: %.4g units", (double)height);
    if (document->unit > 0) {
        pt_buffer_printf(text, " of %g m", (double)document->unit);
    }
    pt_buffer_append_text(text, "\n");
}

/* What an action's array held, and how it was read. */
static void write_array(const pt_action *action, pt_buffer *text)
{
    const pt_raw_motion *raw = action->raw;
    if (raw) {
        assert(pt_count(raw->joints) > 0);
        const int frames = pt_raw_motion_frames(raw);
        pt_buffer_printf(text, "     array: %s, %d joints, %d frame%s at %g fps", raw->layout,
                         pt_count(raw->joints), frames, frames == 1 ? "" : "s", (double)raw->fps);
        if (raw->floor != 0) {
            pt_buffer_printf(text, ", floor at %.3g m", (double)raw->floor);
        }
        if (pt_count(raw->gaps) > 0) {
            pt_buffer_printf(text, ", NaN in %s", pt_frame_list_of(raw->gaps, pt_count(raw->gaps)).text);
        }
        pt_buffer_append_text(text, "\n");
    }
    if (action->caption) {
        pt_buffer_printf(text, "     caption: %s\n", action->caption);
    }
}

void pt_info_write_text(const pt_document *document, pt_buffer *text)
{
    for (int object = 0; object < pt_count(document->objects); object++) {
        write_meshes(&document->objects[object], text);
    }
    write_joints(document->objects[0].armature, text);
    write_humanoid(document->objects[0].armature, text);
    write_height(document, text);
    pt_buffer_printf(text, "Actions: %d\n", pt_count(document->actions));
    for (int i = 0; i < pt_count(document->actions); i++) {
        const pt_action *action = &document->actions[i];
        pt_buffer_printf(text, "  %d  %s: %.2f s%s%s%s\n", i, action->name,
                         (double)pt_action_end(document->actions, action), action->shot ? ", part of " : "",
                         action->shot ? action->shot : "",
                         i == document->objects[0].action ? "  (current)" : "");
        write_array(action, text);
    }
}

static void open_entry(pt_buffer *json, const char *name)
{
    const bool first = json->size > 0 && json->bytes[json->size - 1] == '[';
    pt_buffer_append_text(json, first ? "{\"name\":" : ",{\"name\":");
    pt_json_write_text(json, name);
}

static void write_mesh_entries(const pt_object *object, pt_buffer *json)
{
    for (int i = 0; i < pt_count(object->bindings); i++) {
        const pt_binding *binding = &object->bindings[i];
        const pt_mesh_size size = pt_mesh_measure(binding->mesh);
        open_entry(json, binding->mesh->name);
        pt_buffer_append_text(json, ",\"object\":");
        pt_json_write_text(json, object->name);
        pt_buffer_printf(json, ",\"vertices\":%" PRId64 ",\"triangles\":%" PRId64, size.vertices,
                         size.triangles);
        pt_buffer_printf(json, ",\"skinned\":%s,\"morph_targets\":%d", binding->groups ? "true" : "false",
                         size.morphs);
        pt_buffer_append_text(json, ",\"morph_names\":[");
        for (int morph = 0; morph < size.morphs; morph++) {
            pt_buffer_append_text(json, morph > 0 ? "," : "");
            pt_json_write_text(json, pt_mesh_morph_name(binding->mesh, morph));
        }
        pt_buffer_printf(json, "],\"hidden\":%s}", binding->hidden ? "true" : "false");
    }
}

static const char *name_or_null(const pt_armature *armature, int bone)
{
    return bone == PT_NO_BONE ? NULL : armature->bones[bone].name;
}

static void write_array_entry(const pt_raw_motion *raw, pt_buffer *json)
{
    assert(pt_count(raw->joints) > 0);
    pt_buffer_append_text(json, ",\"array\":{\"layout\":");
    pt_json_write_text(json, raw->layout);
    pt_json_write_field(json, "frames", pt_raw_motion_frames(raw));
    pt_json_write_field(json, "joints", pt_count(raw->joints));
    pt_json_write_field(json, "fps", (double)raw->fps);
    pt_json_write_field(json, "floor", (double)raw->floor);
    pt_buffer_append_text(json, ",\"nan_frames\":[");
    for (int i = 0; i < pt_count(raw->gaps); i++) {
        pt_buffer_printf(json, "%s%d", i > 0 ? "," : "", raw->gaps[i]);
    }
    pt_buffer_append_text(json, "]}");
}

void pt_info_write_json(const pt_document *document, pt_buffer *json)
{
    pt_buffer_append_text(json, "{\"meshes\":[");
    for (int object = 0; object < pt_count(document->objects); object++) {
        write_mesh_entries(&document->objects[object], json);
    }
    const pt_armature *armature = document->objects[0].armature;
    pt_buffer_append_text(json, "],\"joints\":[");
    for (int bone = 0; bone < pt_count(armature->bones); bone++) {
        if (armature->bones[bone].is_joint) {
            open_entry(json, armature->bones[bone].name);
            pt_buffer_append_text(json, ",\"parent\":");
            pt_json_write_text(json, name_or_null(armature, armature->bones[bone].parent_joint));
            pt_buffer_append_text(json, "}");
        }
    }
    pt_buffer_append_text(json, "],\"root\":");
    pt_json_write_text(json, name_or_null(armature, armature->root));
    pt_buffer_append_text(json, ",\"humanoid\":");
    pt_bone_map_write_if_humanoid(armature, json);
    pt_buffer_append_text(json, ",\"actions\":[");
    for (int i = 0; i < pt_count(document->actions); i++) {
        open_entry(json, document->actions[i].name);
        pt_buffer_append_text(json, ",\"duration\":");
        pt_json_write_number(json, (double)pt_action_end(document->actions, &document->actions[i]));
        if (document->actions[i].shot) {
            pt_json_write_text_field(json, "shot", document->actions[i].shot);
        }
        if (document->actions[i].caption) {
            pt_json_write_text_field(json, "caption", document->actions[i].caption);
        }
        if (document->actions[i].raw) {
            write_array_entry(document->actions[i].raw, json);
        }
        pt_buffer_append_text(json, "}");
    }
    pt_buffer_append_text(json, "]}\n");
}
