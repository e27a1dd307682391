#include "tui/panels/curves/curve_edits.h"

#include "commands/property_arguments.h"

/* Commands name the properties of the active object. */
static void activate_owner(const pt_curve_view *view)
{
    const pt_editor *editor = view->editor;
    if (view->handle.object == editor->selection.object ||
        pt_properties[view->handle.property].owner == PT_OWNER_SCENE) {
        return;
    }
    pt_buffer line = {0};
    pt_buffer_append_text(&line, "object ");
    pt_word_quote(&line, editor->document->objects[view->handle.object].name);
    pt_runner_run(view->panel->context->runner, pt_buffer_text(&line));
    pt_buffer_release(&line);
    pt_curve_editor_catch_up(view->panel);
}

static void write_owner(const pt_curve_view *view, pt_buffer *line)
{
    const pt_property_path path = view->state->chosen.path;
    if (path.bone || path.name) {
        pt_buffer_append_text(line, " of=");
        pt_word_write(line, path.name ? path.name : path.bone);
    }
    if (path.constraint) {
        pt_buffer_append_text(line, " constraint=");
        pt_word_write(line, path.constraint);
    }
}

/* `curve VERB PROPERTY` with the options that name the property's owner. */
static pt_buffer start_line(const pt_curve_view *view, const char *verb)
{
    pt_buffer line = {0};
    pt_buffer_printf(&line, "curve %s %s", verb, pt_property_typed_name(view->handle.property).text);
    write_owner(view, &line);
    return line;
}

/* Releases the line. */
static void run(pt_curve_gesture gesture, pt_buffer *line)
{
    const pt_curve_view *view = gesture.view;
    pt_command_runner *runner = view->panel->context->runner;
    activate_owner(view);
    view->state->is_order_chosen = true;
    if (gesture.key == PT_KEY_NONE) {
        pt_runner_run_in_gesture(runner, pt_buffer_text(line), &view->state->drag.has_undo_step);
    } else {
        pt_runner_run_for_key(runner, gesture.key, pt_buffer_text(line));
    }
    pt_curve_editor_catch_up(view->panel);
    pt_buffer_release(line);
}

static double key_time(const pt_curve_view *view)
{
    return (double)pt_curve_view_key_time(view);
}

/* `curve set`, up to the option that gives the number. */
static pt_buffer start_setting(const pt_curve_view *view, int channel)
{
    pt_buffer line = start_line(view, "set");
    pt_buffer_printf(&line, " %.9g", key_time(view));
    if (pt_property_is_rotation(view->handle.property) && view->state->order != PT_EULER_ZYX) {
        pt_buffer_printf(&line, " order=%s",
                         pt_text_choice_name(PT_EULER_ORDER_NAMES, (int)view->state->order).text);
    }
    if (view->channels->count > PT_SHOWN_CHANNELS) {
        pt_buffer_printf(&line, " channel=%d", channel);
    } else if (view->channels->count > 1) {
        pt_buffer_printf(&line, " channel=%c", "xyz"[channel]);
    }
    return line;
}

static void write_fade(const pt_curve_view *view, pt_buffer *line)
{
    if (view->state->fade > 0 && pt_properties[view->handle.property].type != PT_VALUE_SWITCH) {
        pt_buffer_printf(line, " fade=%.4g", (double)view->state->fade);
    }
}

/* A value that must stay above zero stops at a tenth of what it was. */
static float within_range(const pt_field *field, float value, float old)
{
    const bool is_just_positive = field->minimum > 0 && field->minimum < FLT_EPSILON;
    if (is_just_positive && value < old / 10) {
        return pt_maxf(old / 10, field->minimum);
    }
    return pt_field_has_range(field) ? pt_clampf(value, field->minimum, field->maximum) : value;
}

void pt_curve_edit_value(pt_curve_gesture gesture, int channel, float value)
{
    const pt_curve_view *view = gesture.view;
    const pt_property_info *info = &pt_properties[view->handle.property];
    const float old = pt_channels_key(view->channels, view->key)[channel];
    pt_buffer line = start_setting(view, channel);
    if (info->type == PT_VALUE_SWITCH) {
        pt_buffer_printf(&line, " value=%s", value >= 0.5F ? "on" : "off");
    } else {
        write_fade(view, &line);
        pt_buffer_printf(&line, " value=%.9g", (double)within_range(&info->field, value, old));
    }
    run(gesture, &line);
}

void pt_curve_edit_slope(pt_curve_gesture gesture, pt_curve_handle handle, int channel, float slope)
{
    pt_buffer line = start_setting(gesture.view, channel);
    if (handle != PT_HANDLE_OUT) {
        pt_buffer_printf(&line, " in=%.7g", (double)slope);
    }
    if (handle != PT_HANDLE_IN) {
        pt_buffer_printf(&line, " out=%.7g", (double)slope);
    }
    run(gesture, &line);
}

/* The time of the nearest frame on one side of a key, in a direction of 1 or -1. */
static float frame_beside(pt_frame_grid grid, float time, int direction)
{
    const double frame = pt_frame_at(grid, (double)time);
    return (float)pt_frame_time(grid, direction > 0 ? floor(frame) + 1 : ceil(frame) - 1);
}

void pt_curve_edit_time(pt_curve_gesture gesture, float time)
{
    const pt_curve_view *view = gesture.view;
    const float *times = view->channels->curve.times;
    const int key = view->key;
    const float earliest = key > 0 ? frame_beside(view->axis.grid, times[key - 1], 1) : 0;
    const float latest =
        key + 1 < pt_count(times) ? frame_beside(view->axis.grid, times[key + 1], -1) : INFINITY;
    const float wanted = pt_clampf(time, pt_minf(earliest, times[key]), pt_maxf(latest, times[key]));
    if (fabsf(wanted - times[key]) <= PT_KEY_TOLERANCE) {
        if (gesture.key != PT_KEY_NONE) {
            pt_message_show_error(view->panel->context->runner->message,
                                  "another key or the start is in the way");
        }
        return;
    }
    pt_buffer line = start_line(view, "move");
    pt_buffer_printf(&line, " %.9g %.9g", (double)(wanted - times[key]), key_time(view));
    run(gesture, &line);
    view->state->key_time = wanted;
}

/* Completes a `key` command with the selected key's time and, unless it is for the whole pose, the property.
 */
static void run_on_key(pt_curve_gesture gesture, pt_buffer *line)
{
    const pt_curve_view *view = gesture.view;
    pt_buffer_printf(line, " %.9g", key_time(view));
    if (!view->state->shapes_whole_pose) {
        pt_buffer_printf(line, " property=%s", pt_property_typed_name(view->handle.property).text);
        write_owner(view, line);
    }
    run(gesture, line);
}

void pt_curve_edit_ease(pt_curve_gesture gesture, pt_tangent_side side, float amount)
{
    pt_buffer line = {0};
    pt_buffer_printf(&line, "key ease %s=%.4g", side == PT_TANGENT_IN ? "in" : "out", (double)amount);
    run_on_key(gesture, &line);
}

void pt_curve_edit_overshoot(pt_curve_gesture gesture, pt_tangent_side side, float amount)
{
    pt_buffer line = {0};
    pt_buffer_printf(&line, "key %s %.4g", side == PT_TANGENT_IN ? "overshoot" : "anticipate",
                     (double)amount);
    run_on_key(gesture, &line);
}

void pt_curve_edit_interpolation(pt_curve_gesture gesture, pt_interpolation mode)
{
    pt_buffer line = {0};
    if (gesture.view->state->shapes_whole_pose) {
        pt_buffer_append_text(&line, "interpolate");
    } else {
        line = start_line(gesture.view, "interpolate");
    }
    pt_buffer_printf(&line, " %s %.9g", pt_interpolation_name(mode), key_time(gesture.view));
    run(gesture, &line);
}

void pt_curve_edit_insert(pt_curve_gesture gesture, float time)
{
    pt_buffer line = start_line(gesture.view, "key");
    pt_buffer_printf(&line, " %.9g", (double)time);
    run(gesture, &line);
    gesture.view->state->key_time = time;
}

void pt_curve_edit_delete(pt_curve_gesture gesture)
{
    pt_buffer line = start_line(gesture.view, "delete");
    pt_buffer_printf(&line, " %.9g", key_time(gesture.view));
    run(gesture, &line);
}

void pt_curve_edit_at_prompt(const pt_curve_view *view, pt_key typed)
{
    const pt_curve_editor_state *state = view->state;
    const pt_tangent_side side = state->handle == PT_HANDLE_IN ? PT_TANGENT_IN : PT_TANGENT_OUT;
    const bool is_value = state->handle == PT_HANDLE_KEY;
    const float number = is_value ? pt_channels_key(view->channels, view->key)[state->channel]
                                  : pt_curve_view_slope(view, side, state->channel);
    pt_buffer line = start_setting(view, state->channel);
    if (is_value) {
        write_fade(view, &line);
    }
    const char *slope_option = side == PT_TANGENT_IN ? "in" : "out";
    pt_buffer_printf(&line, " %s=", is_value ? "value" : slope_option);
    if (typed != PT_KEY_NONE) {
        pt_buffer_printf(&line, "%c", typed);
    } else if (pt_properties[view->handle.property].type != PT_VALUE_SWITCH) {
        pt_buffer_printf(&line, "%.5g", fabsf(number) < view->step / 1000 ? 0 : (double)number);
    }
    activate_owner(view);
    view->state->is_order_chosen = true;
    pt_prompt_open(view->panel->context->prompt, view->editor, pt_buffer_text(&line));
    pt_buffer_release(&line);
}

void pt_curve_go_to_key(const pt_curve_view *view, int key)
{
    pt_command_runner *runner = view->panel->context->runner;
    const float time = view->channels->curve.times[key];
    pt_runner_release_key(runner);
    if (!view->panel->context->playback->playing && time != view->editor->time) {
        char line[48];
        snprintf(line, sizeof line, "time %.9g", fmax((double)time, 0));
        pt_runner_run(runner, line);
    }
    view->state->key_time = time;
}
