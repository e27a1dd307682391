/* What scripts read, as one line of JSON each; and the table that compares the IK solvers. */
#include <string.h>

#include "base/text.h"
#include "commands/groups.h"
#include "commands/joint_arguments.h"
#include "editor/files.h"
#include "eval/rest_pose.h"
#include "eval/springs/apply.h"
#include "ik/pins.h"
#include "ik/solver_comparison.h"
#include "io/common/json_write.h"
#include "output/frame_writer.h"
#include "render/log_plot.h"
#include "rig/limb.h"

enum { MAX_COMPARED_TARGETS = 10000 };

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
    pt_editor *editor = call->editor;
    if (pt_evaluate_with_springs(&editor->posed, editor->document, editor->time, PT_SPRINGS_EXACT,
                                 call->error) != PT_OK) {
        return call->error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(call->editor);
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
static void write_angles(pt_buffer *json, const pt_skeleton *skeleton, const pt_joint_settings *joints,
                         int joint)
{
    const pt_bone *bone = &skeleton->armature->bones[joint];
    const pt_quat local = skeleton->locals[joint].rotation;
    pt_json_open_named(json, bone->name);
    if (pt_limits_are_hinge(&joints[joint].limits)) {
        const pt_swing_twist angles = pt_limits_decompose(&joints[joint].limits, bone->rest.rotation, local);
        pt_json_write_field(json, "hinge", pt_degrees(pt_quarter_tangent_angle(angles.about[PT_BEND])));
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
        return pt_call_fail(call, "nothing has been solved yet; `ik` and `nudge` solve");
    }
    if (pt_editor_evaluate(call->editor, call->error) != PT_OK) {
        return call->error->status;
    }
    const pt_skeleton *skeleton = pt_editor_skeleton(call->editor);
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"joint\":");
    pt_json_write_text(&json, skeleton->armature->bones[last->goal.joint].name);
    pt_json_write_text_field(&json, "solver", pt_solver_name(last->solver));
    pt_json_write_flag_field(&json, "reached", last->result.reached);
    pt_json_write_field(&json, "iterations", last->result.iterations);
    pt_json_write_field(&json, "restarts", last->result.restarts);
    pt_json_write_field(&json, "error", (double)last->result.distance);
    pt_json_write_field(&json, "angle_error", pt_degrees((double)last->result.angle));
    const pt_pin_miss miss = pt_pins_worst_miss(skeleton, pt_editor_ik_rig(call->editor), last->goal.joint);
    pt_json_write_field(&json, "pin_error", (double)miss.error.distance);
    if (miss.joint != PT_NO_BONE) {
        pt_json_write_text_field(&json, "missed_pin", skeleton->armature->bones[miss.joint].name);
    }
    pt_json_write_field(&json, "time", last->seconds);
    pt_buffer_append_text(&json, ",\"chain\":[");
    for (int step = last->goal.chain; step > 0; step--) {
        write_angles(&json, skeleton, pt_editor_object(call->editor)->joints,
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

static void write_strip(pt_buffer *json, const pt_action *actions, const pt_strip *strip)
{
    pt_buffer_append_text(json, "{\"action\":");
    pt_json_write_text(json, strip->action);
    pt_json_write_field(json, "track", strip->track + 1);
    pt_json_write_field(json, "start", (double)strip->start);
    pt_json_write_field(json, "end", (double)pt_strip_end(actions, strip));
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
        return pt_call_fail(call, "no action is current; `action` chooses one");
    }
    int count = 0;
    pt_arena_reset(&call->editor->scratch);
    const float *times = pt_action_key_times(action, &call->editor->scratch, &count);
    pt_buffer json = {.failed = !times};
    pt_buffer_append_text(&json, "{\"name\":");
    pt_json_write_text(&json, action->name);
    pt_json_write_field(&json, "duration", (double)pt_action_end(call->editor->document->actions, action));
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
        write_strip(&json, call->editor->document->actions, &action->strips[i]);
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
    {"print joints", "",
     "Print each joint's name, parent, and position and rotation in world space, as JSON.", print_joints},
    {"print ik", "", "Print the latest IK solution's solver, iterations, error, time and angles, as JSON.",
     print_ik},
    {"print action", "", "Print the current action's keys and strips, as JSON.", print_action},
    {"print poses", "", "Print the names of the stored poses, as JSON.", print_poses},
    {0},
};

static void write_reference(pt_buffer *json, const char *name, const pt_bone_reference *reference,
                            const char *owner)
{
    pt_buffer_printf(json, ",\"%s\":%s", name,
                     pt_bone_reference_is_given(reference) ? "{\"object\":" : "null");
    if (pt_bone_reference_is_given(reference)) {
        pt_json_write_text(json, reference->object ? reference->object : owner);
        pt_json_write_text_field(json, "joint", reference->bone);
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
    pt_json_write_field(json, "segments", pt_max(bone->bbone.segments, 1));
    if (bone->bbone.segments > 1) {
        pt_json_write_field(json, "ease_in", (double)bone->bbone.ease_in);
        pt_json_write_field(json, "ease_out", (double)bone->bbone.ease_out);
        pt_json_write_field(json, "roll_in", pt_degrees((double)bone->bbone.roll_in));
        pt_json_write_field(json, "roll_out", pt_degrees((double)bone->bbone.roll_out));
    }
    pt_json_write_flag_field(json, "selected", pt_selection_contains(&editor->selection, joint));
    pt_json_write_flag_field(json, "active", joint == editor->selection.joint);
    pt_buffer_append_text(json, "}");
}

static pt_status print_bones(const pt_call *call)
{
    pt_editor *editor = call->editor;
    pt_skeleton rest;
    pt_arena_reset(&editor->scratch);
    if (!pt_rest_skeleton(&rest, editor->document, editor->selection.object, &editor->scratch)) {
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
    const pt_transform transform = pt_affine_decompose_like(&model, objects[index].placement.scale);
    int first_user = 0;
    while (objects[first_user].armature != objects[index].armature) {
        first_user++;
    }
    pt_json_open_named(json, objects[index].name);
    write_reference(json, "parent", &objects[index].parent, NULL);
    pt_json_write_vec3_field(json, "position", transform.translation);
    pt_json_write_quat_field(json, "rotation", transform.rotation);
    pt_json_write_vec3_field(json, "scale", transform.scale);
    pt_json_write_text_field(json, "shares_armature_with",
                             first_user < index ? objects[first_user].name : NULL);
    pt_json_write_text_field(json, "action", action ? action->name : NULL);
    pt_json_write_flag_field(json, "active", index == editor->selection.object);
    pt_buffer_append_text(json, "}");
}

static pt_status print_objects(const pt_call *call)
{
    if (pt_editor_evaluate(call->editor, call->error) != PT_OK) {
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

static void write_settings(pt_buffer *json, const pt_constraint *constraint, const char *owner)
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
        write_reference(json, "pole", &constraint->pole, owner);
        pt_json_write_text_field(json, "match", constraint->matches_rotation ? "both" : "position");
    }
}

/* The list is null for all actions. Within the list, null stands for having no action. */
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
    pt_editor *editor = call->editor;
    if (pt_editor_evaluate(editor, call->error) != PT_OK) {
        return call->error->status;
    }
    const pt_object *object = &editor->posed.document->objects[editor->selection.object];
    pt_buffer json = {0};
    pt_buffer_append_text(&json, "{\"constraints\":[");
    for (int joint = 0; joint < pt_count(object->joints); joint++) {
        for (int i = 0; i < pt_count(object->joints[joint].constraints); i++) {
            const pt_constraint *constraint = &object->joints[joint].constraints[i];
            pt_json_open_named(&json, constraint->name);
            pt_json_write_text_field(&json, "joint", object->armature->bones[joint].name);
            pt_json_write_text_field(&json, "kind",
                                     pt_text_choice_name(PT_CONSTRAINT_NAMES, (int)constraint->kind).text);
            write_reference(&json, "target", &constraint->target, object->name);
            pt_json_write_field(&json, "along", (double)constraint->along);
            pt_json_write_field(&json, "influence", (double)constraint->influence);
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
     "Print each bone's head, tail and roll in the rest pose, and whether it is selected, as JSON.",
     print_bones},
    {"print objects", "", "Print each object's parent, transform and action, as JSON.", print_objects},
    {"print constraints", "", "Print the active object's constraints and their current influences, as JSON.",
     print_constraints},
    {0},
};

typedef struct solver_comparison {
    pt_ik_goal goal;
    int target_count;
    const char *plot; /* NULL, "text", or a PNG's path */
} solver_comparison;

static pt_status read_comparison(const pt_call *call, solver_comparison *request)
{
    const pt_object *object = pt_editor_object(call->editor);
    pt_ik_goal *goal = &request->goal;
    int has_rotation = 0;
    if ((call->count ? pt_call_joint_argument(call, 0, &goal->joint)
                     : pt_call_active_joint(call, &goal->joint)) != PT_OK ||
        pt_call_choice_option(call, "match", "position|both", &has_rotation) != PT_OK ||
        pt_call_chain(call, pt_call_option(call, "chain", "body"), goal->joint, &goal->chain) != PT_OK) {
        return call->error->status;
    }
    goal->target.has_rotation = has_rotation;
    request->plot = pt_call_option(call, "plot", NULL);
    if (pt_call_count(call, pt_call_option(call, "targets", "200"), "targets", MAX_COMPARED_TARGETS,
                      &request->target_count) != PT_OK) {
        return call->error->status;
    }
    if (request->plot && strcmp(request->plot, "text") != 0 && !pt_text_ends_with(request->plot, ".png")) {
        return pt_call_fail(call, "plot must be text, or a name that ends in .png");
    }
    if (goal->chain == 0) {
        return pt_call_fail(call, "\"%s\" has no chain to solve", object->armature->bones[goal->joint].name);
    }
    return PT_OK;
}

static void write_table(const pt_editor *editor, const solver_comparison *request,
                        const pt_solver_score *scores, pt_buffer *text)
{
    pt_buffer_printf(text, "%d targets for %s, with a chain of %d\n", request->target_count,
                     pt_editor_object(editor)->armature->bones[request->goal.joint].name,
                     request->goal.chain);
    pt_buffer_printf(text, "  %-10s %8s %11s %13s\n", "solver", "success", "iterations", "microseconds");
    for (pt_solver solver = 0; solver < PT_SOLVER_COUNT; solver++) {
        const pt_solver_score *score = &scores[solver];
        pt_buffer_printf(text, "  %-10s %7.1f%% %11.1f %13.1f\n", pt_solver_name(solver),
                         100 * score->success, score->iterations, 1e6 * score->seconds);
    }
}

static pt_status write_png(const pt_plot *plot, const pt_editor *editor, const char *path, pt_error *error)
{
    const pt_destination destination = pt_editor_destination(editor, path, PT_OUTPUT_PNG);
    pt_picture picture = {0};
    pt_status status = pt_plot_draw(plot, editor->document->settings.width, editor->document->settings.height,
                                    &picture, error);
    if (status == PT_OK) {
        status = pt_frames_write_png(&picture, PT_PNG_STILL, NULL, &destination, error);
    }
    pt_picture_release(&picture);
    return status;
}

static pt_status print_comparison(const pt_call *call, const solver_comparison *request,
                                  const pt_solver_score *scores)
{
    pt_plot_curve curves[PT_SOLVER_COUNT];
    for (pt_solver solver = 0; solver < PT_SOLVER_COUNT; solver++) {
        curves[solver] = (pt_plot_curve){pt_solver_name(solver), scores[solver].errors};
    }
    const pt_plot plot = {
        .x_title = "iterations",
        .y_title = "error in chain lengths",
        .value_count = PT_TRACE_LENGTH,
        .lowest_power = -5,
        .curve_count = PT_SOLVER_COUNT,
        .curves = curves,
    };
    const bool in_text = request->plot && strcmp(request->plot, "text") == 0;
    if (request->plot && !in_text && write_png(&plot, call->editor, request->plot, call->error) != PT_OK) {
        return call->error->status;
    }
    pt_buffer text = {0};
    write_table(call->editor, request, scores, &text);
    if (in_text) {
        pt_buffer_append_text(&text, "\n");
        pt_plot_write_text(&plot, &text);
    }
    return pt_editor_print(call->editor, &text, call->error);
}

static pt_status compare(const pt_call *call)
{
    solver_comparison request = {0};
    if (pt_editor_evaluate(call->editor, call->error) != PT_OK || read_comparison(call, &request) != PT_OK) {
        return call->error->status;
    }
    pt_solver_score scores[PT_SOLVER_COUNT];
    if (!pt_ik_compare(pt_editor_skeleton(call->editor), pt_editor_ik_rig(call->editor), &request.goal,
                       request.target_count, scores)) {
        return pt_fail_memory(call->error);
    }
    return print_comparison(call, &request, scores);
}

const pt_command pt_compare_commands[] = {
    {"compare", "[JOINT] [targets=N] [chain=CHAIN] [match=position|both] [plot=text|FILE]",
     "Run every IK solver on the same targets, and print the results. The default is 200 targets and the "
     "body chain. plot= draws the error as text or in a PNG.",
     compare},
    {0},
};
