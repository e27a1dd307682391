/* What scripts read of bones, objects and constraints: one line of JSON each. */
#include "base/text.h"
#include "editor/editor.h"
#include "editor/selection.h"
#include "eval/rest_pose.h"
#include "io/common/json_write.h"

static void write_address(pt_buffer *json, const char *name, const pt_bone_reference *address,
                          const char *holder)
{
    pt_buffer_printf(json, ",\"%s\":%s", name, pt_bone_reference_is_given(address) ? "{\"object\":" : "null");
    if (pt_bone_reference_is_given(address)) {
        pt_json_write_text(json, address->object ? address->object : holder);
        pt_json_write_text_field(json, "joint", address->bone);
        pt_buffer_append_text(json, "}");
    }
}

static void write_bone(pt_buffer *json, const pt_editor *editor, const pt_skeleton *rest, int joint)
{
    const pt_bone *bones = rest->armature->bones;
    const pt_bone *bone = &bones[joint];
    pt_json_open_named(json, bone->name);
    pt_json_write_text_field(json, "parent",
                             bone->parent_joint == PT_NO_BONE ? NULL : bones[bone->parent_joint].name);
    pt_json_write_vec3_field(json, "head", rest->world[joint].origin);
    pt_json_write_vec3_field(json, "tail", pt_skeleton_tail(rest, joint));
    pt_json_write_field(json, "roll", pt_degrees((double)bone->roll));
    pt_json_write_flag_field(json, "connected", bone->connected);
    pt_json_write_text_field(json, "use", pt_text_choice_name(PT_USE_NAMES, (int)bone->use).text);
    pt_json_write_field(json, "segments", pt_max(bone->bend.segments, 1));
    if (bone->bend.segments > 1) {
        pt_json_write_field(json, "ease_in", (double)bone->bend.ease_in);
        pt_json_write_field(json, "ease_out", (double)bone->bend.ease_out);
        pt_json_write_field(json, "roll_in", pt_degrees((double)bone->bend.roll_in));
        pt_json_write_field(json, "roll_out", pt_degrees((double)bone->bend.roll_out));
    }
    pt_json_write_flag_field(json, "selected", pt_editor_is_selected(editor, joint));
    pt_json_write_flag_field(json, "active", joint == editor->joint);
    pt_buffer_append_text(json, "}");
}

static pt_status print_bones(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_skeleton rest;
    pt_arena_reset(&editor->scratch);
    if (!pt_rest_skeleton(&rest, editor->document, editor->object, &editor->scratch)) {
        return pt_fail_memory(call->error);
    }
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"bones\":[");
    for (int bone = 0; bone < pt_count(rest.armature->bones); bone++) {
        if (rest.armature->bones[bone].is_joint) {
            write_bone(&json, editor, &rest, bone);
        }
    }
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(editor, &json, call->error);
}

static void write_object(pt_buffer *json, const pt_editor *editor, int index)
{
    const pt_object *objects = editor->document->objects;
    const pt_action *action = pt_document_action_of(editor->document, index);
    const pt_affine model = pt_skeleton_model_space(&editor->posed.skeletons[index]);
    const pt_transform place = pt_affine_decompose_like(&model, objects[index].placement.scale);
    int first_user = 0;
    while (objects[first_user].armature != objects[index].armature) {
        first_user++;
    }
    pt_json_open_named(json, objects[index].name);
    write_address(json, "parent", &objects[index].parent, NULL);
    pt_json_write_vec3_field(json, "position", place.translation);
    pt_json_write_quat_field(json, "rotation", place.rotation);
    pt_json_write_vec3_field(json, "scale", place.scale);
    pt_json_write_text_field(json, "shares_armature_with",
                             first_user < index ? objects[first_user].name : NULL);
    pt_json_write_text_field(json, "action", action ? action->name : NULL);
    pt_json_write_flag_field(json, "active", index == editor->object);
    pt_buffer_append_text(json, "}");
}

static pt_status print_objects(const pt_call *call)
{
    if (!pt_editor_skeleton(call->editor, call->error)) {
        return call->error->status;
    }
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"objects\":[");
    for (int object = 0; object < pt_count(call->editor->document->objects); object++) {
        write_object(&json, call->editor, object);
    }
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(call->editor, &json, call->error);
}

static void write_axes(pt_buffer *json, const char *name, int axes)
{
    pt_buffer_printf(json, ",\"%s\":\"%s%s%s\"", name, axes & 1 ? "x" : "", axes & 2 ? "y" : "",
                     axes & 4 ? "z" : "");
}

static void write_settings(pt_buffer *json, const pt_constraint *constraint, const char *holder)
{
    if (constraint->kind <= PT_COPY_TRANSFORMS) {
        pt_json_write_text_field(json, "space",
                                 pt_text_choice_name(PT_SPACE_NAMES, (int)constraint->space).text);
        pt_json_write_text_field(json, "mix", pt_text_choice_name(PT_MIX_NAMES, (int)constraint->mix).text);
        write_axes(json, "axes", constraint->axes);
        write_axes(json, "invert", constraint->inverted);
    } else if (constraint->kind == PT_TRACK) {
        pt_json_write_text_field(json, "aim", pt_text_choice_name(PT_AIM_NAMES, constraint->aim).text);
    } else if (constraint->kind == PT_LIMIT_ROTATION) {
        write_axes(json, "axes", constraint->axes);
        pt_json_write_vec3_field(json, "low", constraint->low);
        pt_json_write_vec3_field(json, "high", constraint->high);
    } else if (constraint->kind == PT_IK) {
        pt_json_write_field(json, "chain", constraint->chain);
        write_address(json, "pole", &constraint->pole, holder);
        pt_json_write_text_field(json, "match", constraint->matches_rotation ? "both" : "position");
    }
}

/* Null for all actions. In the list, null stands for having none. */
static void write_actions(pt_buffer *json, const pt_document *document, const int *actions)
{
    pt_buffer_append_text(json, pt_count(actions) > 0 ? ",\"actions\":[" : ",\"actions\":null");
    for (int i = 0; i < pt_count(actions); i++) {
        if (actions[i] == PT_NO_ACTION) {
            pt_buffer_append_text(json, "null");
        } else {
            pt_json_write_text(json, document->actions[actions[i]].name);
        }
        pt_buffer_append_text(json, i + 1 < pt_count(actions) ? "," : "]");
    }
}

static pt_status print_constraints(const pt_call *call)
{
    const pt_editor *editor = call->editor;
    const pt_object *object = pt_editor_object(editor);
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"constraints\":[");
    for (int joint = 0; joint < pt_count(object->pose); joint++) {
        for (int i = 0; i < pt_count(object->pose[joint].constraints); i++) {
            const pt_constraint *constraint = &object->pose[joint].constraints[i];
            const float influence = pt_evaluate_influence(
                editor->document, (pt_bone_handle){editor->object, joint}, i, editor->time);
            pt_json_open_named(&json, constraint->name);
            pt_json_write_text_field(&json, "joint", object->armature->bones[joint].name);
            pt_json_write_text_field(&json, "kind",
                                     pt_text_choice_name(PT_CONSTRAINT_NAMES, (int)constraint->kind).text);
            write_address(&json, "target", &constraint->target, object->name);
            pt_json_write_field(&json, "along", (double)constraint->along);
            pt_json_write_field(&json, "influence", (double)influence);
            write_settings(&json, constraint, object->name);
            write_actions(&json, editor->document, constraint->actions);
            pt_buffer_append_text(&json, "}");
        }
    }
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(editor, &json, call->error);
}

const pt_command pt_print_rig_commands[] = {
    {"print bones", "",
     "Print each joint's head, tail and roll at rest, and whether it is selected, as JSON.", print_bones},
    {"print objects", "", "Print each object's parent, place and action, as JSON.", print_objects},
    {"print constraints", "", "Print the active object's constraints, with their influences now, as JSON.",
     print_constraints},
    {0},
};
