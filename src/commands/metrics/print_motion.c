/* `print motion`: a motion's foot slide, floor penetration, jitter and bone-length drift. */
#include <string.h>

#include "commands/groups.h"
#include "editor/files.h"
#include "eval/raw_positions.h"
#include "io/common/json_write.h"
#include "model/shot_parts.h"
#include "ops/metrics/measure_motion.h"

#define SOURCE_NAMES "auto|array|character"

enum { FROM_EITHER, FROM_ARRAY, FROM_CHARACTER };

static void open_group(pt_buffer *json, const char *name, const char *first_field, double number)
{
    pt_buffer_printf(json, ",\"%s\":{\"%s\":", name, first_field);
    pt_json_write_number(json, number);
}

static double max_of(const pt_statistic *statistic)
{
    return statistic->count > 0 ? statistic->max : (double)NAN;
}

/* Ends a group with the place of its largest value, which is null if no value is above 0. */
static void close_group(pt_buffer *json, const pt_motion_meter *meter, const pt_statistic *worst,
                        bool has_frames)
{
    const bool exists = meter->joints && worst->max > 0;
    pt_json_write_text_field(json, "worst_joint", exists ? meter->joints[worst->max_joint].name : NULL);
    if (has_frames) {
        pt_json_write_field(json, "worst_frame", exists ? worst->max_frame : (double)NAN);
    }
    pt_buffer_append_text(json, "}");
}

static void write_measures(pt_buffer *json, const pt_motion_meter *meter)
{
    open_group(json, "foot_slide", "mean_m_s", pt_statistic_mean(&meter->slide));
    pt_json_write_field(json, "max_m_s", max_of(&meter->slide));
    pt_json_write_field(json, "distance_m",
                        meter->skating.count > 0 ? meter->slide.sum / meter->fps : (double)NAN);
    pt_json_write_field(json, "skating_ratio", pt_statistic_mean(&meter->skating));
    pt_json_write_field(json, "contact_ratio", pt_statistic_mean(&meter->touching));
    close_group(json, meter, &meter->slide, true);

    open_group(json, "penetration", "mean_m", pt_statistic_mean(&meter->depth));
    pt_json_write_field(json, "max_m", max_of(&meter->depth));
    pt_json_write_field(json, "frame_ratio", pt_statistic_mean(&meter->penetrating));
    pt_json_write_field(json, "float_m", pt_statistic_mean(&meter->hover));
    close_group(json, meter, &meter->depth, true);

    open_group(json, "jitter", "mean_m_s3", pt_statistic_mean(&meter->jerk));
    pt_json_write_field(json, "max_m_s3", max_of(&meter->jerk));
    pt_json_write_field(json, "acceleration_m_s2", pt_statistic_mean(&meter->acceleration));
    close_group(json, meter, &meter->jerk, true);

    const pt_bone_drift drift = pt_motion_meter_drift(meter);
    open_group(json, "bone_drift", "mean_ratio", pt_statistic_mean(&drift.variation));
    pt_json_write_field(json, "max_ratio", max_of(&drift.variation));
    pt_json_write_field(json, "range_m", max_of(&drift.range));
    close_group(json, meter, &drift.variation, false);
}

static void write_line(pt_buffer *json, const char *name, bool is_array, const pt_measurement *result)
{
    const pt_motion_meter *meter = &result->meter;
    pt_buffer_append_text(json, "{\"action\":");
    pt_json_write_text(json, name);
    pt_json_write_text_field(json, "from", is_array ? "array" : "character");
    pt_json_write_field(json, "frames", meter->frames);
    pt_json_write_field(json, "skipped_frames", meter->skipped_frames);
    pt_json_write_field(json, "fps", meter->fps);
    pt_json_write_field(json, "unit_m", result->unit);
    pt_json_write_flag_field(json, "unit_is_guessed", result->unit_is_guessed);
    pt_json_write_field(json, "floor_m", meter->settings.floor);
    write_measures(json, meter);
    pt_buffer_append_text(json, "}\n");
}

/* Leaves the number as it is if the option was not given. */
static pt_status read_number(const pt_call *call, const char *name, double low, double high, double *number)
{
    const char *text = pt_call_option(call, name, NULL);
    if (text && pt_call_number(call, text, number) != PT_OK) {
        return call->error->status;
    }
    return !text || (*number >= low && *number <= high)
               ? PT_OK
               : pt_call_fail(call, "%s= takes a number from %g to %g, not \"%s\"", name, low, high, text);
}

typedef struct motion_query {
    pt_measure_request request;
    int source;
} motion_query;

static pt_status read_query(const pt_call *call, motion_query *query)
{
    *query = (motion_query){pt_measure_request_default(), FROM_EITHER};
    pt_meter_settings *settings = &query->request.settings;
    const bool good = pt_call_choice_option(call, "from", SOURCE_NAMES, &query->source) == PT_OK &&
                      read_number(call, "floor", -1e5, 1e5, &settings->floor) == PT_OK &&
                      read_number(call, "contact", 0, 100, &settings->contact_height) == PT_OK &&
                      read_number(call, "skate", 0, 100, &settings->skating_speed) == PT_OK &&
                      read_number(call, "unit", 1e-6, 1e3, &query->request.unit) == PT_OK &&
                      read_number(call, "fps", 1, 1000, &query->request.fps) == PT_OK;
    return good ? PT_OK : call->error->status;
}

static pt_status measure_action(const pt_call *call, const motion_query *query, int index, pt_buffer *json)
{
    const pt_action *action = &call->editor->document->actions[index];
    const int object = call->editor->selection.object;
    const bool is_array =
        pt_action_raw_motion(call->editor->document, object, index) && query->source != FROM_CHARACTER;
    if (query->source == FROM_ARRAY && !is_array) {
        return pt_call_fail(call,
                            "\"%s\" is not from an array, or has been edited, posed or constrained since",
                            action->name);
    }
    if (is_array && query->request.fps > 0) {
        return pt_call_fail(
            call, "fps= samples a character, and needs from=character; --rate gives an array's rate");
    }
    const pt_document *playing = pt_block_retain(call->editor->document);
    pt_measurement result = {0};
    pt_status status = is_array ? pt_measure_raw_motion(&result, action->raw, &query->request, call->error)
                                : pt_document_switch_action(&playing, object, index, call->error);
    if (status == PT_OK && !is_array) {
        status = pt_measure_character(&result, playing, object, &query->request, call->error);
    }
    if (status == PT_OK) {
        write_line(json, action->name, is_array, &result);
    }
    pt_arena_release(&result.arena);
    pt_block_release(playing);
    return status;
}

/* Whether the action is the active object's, and not another character's or the camera's. */
static bool is_own_action(const pt_editor *editor, const pt_action *action)
{
    const pt_object *object = pt_editor_object(editor);
    return (!action->object || strcmp(action->object, object->name) == 0) &&
           pt_action_bound_curves(editor->document->actions, action, object->armature) > 0;
}

/* The current action, or else the one that a render would play. -1 if the object has none. */
static int choose_action(const pt_editor *editor)
{
    const pt_action *actions = editor->document->actions;
    if (pt_editor_action(editor)) {
        return pt_editor_object(editor)->action;
    }
    const int moving = pt_actions_first_moving(actions);
    for (int i = 0; i < pt_count(actions); i++) {
        const int index = (moving + i) % pt_count(actions);
        if (is_own_action(editor, &actions[index])) {
            return index;
        }
    }
    return -1;
}

static pt_status print_motion(const pt_call *call)
{
    const pt_action *actions = call->editor->document->actions;
    motion_query query;
    int word = 0;
    if (read_query(call, &query) != PT_OK || pt_call_choice_argument(call, 0, "all", &word) != PT_OK) {
        return call->error->status;
    }
    const int chosen = choose_action(call->editor);
    if (chosen < 0) {
        return pt_call_fail(call, "\"%s\" has no action to measure", pt_editor_object(call->editor)->name);
    }
    pt_buffer json = {0};
    for (int i = 0; i < pt_count(actions); i++) {
        const bool is_wanted = i == chosen || (call->count > 0 && is_own_action(call->editor, &actions[i]));
        if (is_wanted && measure_action(call, &query, i, &json) != PT_OK) {
            pt_buffer_release(&json);
            return call->error->status;
        }
    }
    return pt_editor_print(call->editor, &json, call->error);
}

const pt_command pt_motion_metric_commands[] = {
    {"print motion",
     "[all] [from=" SOURCE_NAMES "] [floor=METRES] [contact=METRES] [skate=SPEED] [unit=METRES] [fps=N]",
     "Print the current action's foot slide, floor penetration, jitter and bone-length drift, as JSON; with "
     "`all`, "
     "a line for each action. An array's own positions are measured, unless from=character.",
     print_motion},
    {0},
};
