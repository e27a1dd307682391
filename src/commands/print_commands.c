/* What scripts read: one line of JSON each. */
#include "editor/editor.h"
#include "ik/pins.h"
#include "io/common/json_write.h"
#include "rig/limb.h"

static void write_joint(pt_buffer *json, const pt_skeleton *skeleton, int joint)
{
    const pt_bone *bones = skeleton->armature->bones;
    const int parent = bones[joint].parent_joint;
    pt_json_open_named(json, bones[joint].name);
    pt_json_write_text_field(json, "parent", parent == PT_NO_BONE ? NULL : bones[parent].name);
    pt_json_write_vec3_field(json, "position", skeleton->world[joint].origin);
    pt_json_write_quat_field(json, "rotation", pt_affine_decompose(&skeleton->world[joint]).rotation);
    pt_buffer_append_text(json, "}");
}

static pt_status print_joints(const pt_call *call)
{
    const pt_skeleton *skeleton = pt_editor_skeleton(call->editor, call->error);
    if (!skeleton) {
        return call->error->status;
    }
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"joints\":[");
    for (int bone = 0; bone < pt_count(skeleton->armature->bones); bone++) {
        if (skeleton->armature->bones[bone].is_joint) {
            write_joint(&json, skeleton, bone);
        }
    }
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(call->editor, &json, call->error);
}

/* Degrees from rest: a hinge's one angle, or Z-Y-X Euler angles about the joint's own axes. */
static void write_angles(pt_buffer *json, const pt_skeleton *skeleton, const pt_channel *pose, int joint)
{
    const pt_bone *bone = &skeleton->armature->bones[joint];
    const pt_quat local = skeleton->locals[joint].rotation;
    pt_json_open_named(json, bone->name);
    if (pt_limits_are_hinge(&pose[joint].limits)) {
        const pt_swing_twist turns = pt_limits_decompose(&pose[joint].limits, bone->rest.rotation, local);
        pt_json_write_field(json, "hinge", pt_degrees(pt_quarter_tangent_angle(turns.about[PT_BEND])));
    } else {
        const pt_vec3 angles = pt_quat_to_euler(pt_quat_mul(pt_quat_inverse(bone->rest.rotation), local));
        pt_json_write_field(json, "z", pt_degrees((double)angles.z));
        pt_json_write_field(json, "y", pt_degrees((double)angles.y));
        pt_json_write_field(json, "x", pt_degrees((double)angles.x));
    }
    pt_buffer_append_text(json, "}");
}

static pt_status print_ik(const pt_call *call)
{
    const pt_drag *last = &call->editor->drag;
    if (!last->document) {
        return pt_fail(call->error, PT_BAD_INPUT, "nothing has been solved yet; `ik` and `nudge` solve");
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(call->editor, call->error);
    if (!skeleton) {
        return call->error->status;
    }
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"joint\":");
    pt_json_write_text(&json, skeleton->armature->bones[last->goal.joint].name);
    pt_json_write_text_field(&json, "solver", pt_solver_name(last->solver));
    pt_json_write_flag_field(&json, "reached", last->result.reached);
    pt_json_write_field(&json, "iterations", last->result.iterations);
    pt_json_write_field(&json, "restarts", last->result.restarts);
    pt_json_write_field(&json, "error", (double)last->result.distance);
    pt_json_write_field(&json, "angle_error", pt_degrees((double)last->result.angle));
    pt_json_write_field(
        &json, "pin_error",
        (double)pt_pins_max_error(skeleton, pt_editor_object(call->editor)->pose, last->goal.joint));
    pt_json_write_field(&json, "time", last->seconds);
    pt_buffer_append_text(&json, ",\"chain\":[");
    for (int step = last->goal.chain; step > 0; step--) {
        write_angles(&json, skeleton, pt_editor_object(call->editor)->pose,
                     pt_joint_ancestor(skeleton->armature, last->goal.joint, step));
    }
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(call->editor, &json, call->error);
}

static void write_mask(pt_buffer *json, const pt_bone_mask *mask, bool alone)
{
    const char *separator = "";
    pt_buffer_printf(json, ",\"%s\":[", alone ? "only" : "joints");
    for (int i = 0; i < pt_count(mask); i++) {
        if (mask[i].alone == alone) {
            pt_buffer_append_text(json, separator);
            pt_json_write_text(json, mask[i].bone);
            separator = ",";
        }
    }
    pt_buffer_append_text(json, "]");
}

static void write_strip(pt_buffer *json, const pt_strip *strip)
{
    pt_buffer_append_text(json, "{\"action\":");
    pt_json_write_text(json, strip->action);
    pt_json_write_field(json, "track", strip->track + 1);
    pt_json_write_field(json, "start", (double)strip->start);
    pt_json_write_field(json, "end", (double)pt_strip_end(strip));
    pt_json_write_field(json, "speed", (double)strip->speed);
    pt_json_write_field(json, "repeat", (double)strip->repeat);
    pt_json_write_field(json, "in", (double)strip->blend_in);
    pt_json_write_field(json, "out", (double)strip->blend_out);
    pt_json_write_field(json, "influence", (double)strip->influence);
    pt_json_write_flag_field(json, "reverse", strip->reverse);
    pt_json_write_flag_field(json, "hold", strip->holds);
    pt_json_write_text_field(json, "blend", strip->additive ? "combine" : "replace");
    write_mask(json, strip->mask, false);
    write_mask(json, strip->mask, true);
    pt_buffer_append_text(json, "}");
}

static pt_status print_action(const pt_call *call)
{
    const pt_action *action = pt_editor_action(call->editor);
    if (!action) {
        return pt_fail(call->error, PT_BAD_INPUT, "no action is current; `action` chooses one");
    }
    int count = 0;
    pt_arena_reset(&call->editor->scratch);
    const float *times = pt_action_key_times(action, &call->editor->scratch, &count);
    pt_buffer json = {.failed = !times};
    pt_buffer_append_text(&json, "{\"name\":");
    pt_json_write_text(&json, action->name);
    pt_json_write_field(&json, "duration", (double)pt_action_end(action));
    pt_buffer_append_text(&json, ",\"keys\":[");
    for (int key = 0; times && key < count; key++) {
        pt_buffer_printf(&json, "%s{\"interpolation\":\"%s\"", key > 0 ? "," : "",
                         pt_interpolation_name(pt_action_mode_at(action, times[key])));
        pt_json_write_field(&json, "time", (double)times[key]);
        pt_buffer_append_text(&json, "}");
    }
    pt_buffer_append_text(&json, "],\"strips\":[");
    for (int i = 0; i < pt_count(action->strips); i++) {
        pt_buffer_append_text(&json, i > 0 ? "," : "");
        write_strip(&json, &action->strips[i]);
    }
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(call->editor, &json, call->error);
}

static pt_status print_poses(const pt_call *call)
{
    const pt_action *poses = call->editor->document->poses;
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"poses\":[");
    for (int i = 0; i < pt_count(poses); i++) {
        pt_buffer_append_text(&json, i > 0 ? "," : "");
        pt_json_write_text(&json, poses[i].name);
    }
    pt_buffer_append_text(&json, "]}\n");
    return pt_editor_print(call->editor, &json, call->error);
}

const pt_command pt_print_commands[] = {
    {"print joints", "", "Print each joint's name, parent, position and rotation in the world, as JSON.",
     print_joints},
    {"print ik", "", "Print the last solve's solver, iterations, error, time and angles, as JSON.", print_ik},
    {"print action", "", "Print the current action's keys and strips, as JSON.", print_action},
    {"print poses", "", "Print the names of the stored poses, as JSON.", print_poses},
    {0},
};
