/* The curve editor's keys. */
#include "tui/panels/curves/curve_edits.h"
#include "tui/panels/curves/curve_input.h"

static const float EASE_STEP = 0.25F;
static const float OVERSHOOT_STEP = 0.1F;

/* Seconds. */
static const float SHORTEST_FADE = 0.125F;
static const float LONGEST_FADE = 8;

const pt_panel_key pt_curve_editor_keys[] = {
    {"q w e", "value",
     "Raise the key's X, Y or Z, or that of its tangent. Capitals lower it, and [ ] change the step."},
    {"Arrows", "key, curve",
     "Go to the previous or next key, or to another property. Home and End go to the ends."},
    {"t", "tangent",
     "Choose what q, w and e change: the key, its in tangent, its out tangent, or both. T goes back."},
    {"i o", "ease", "Ease into or out of the key: fully, then less with each press. Capitals start gently."},
    {"v n", "overshoot", "Add overshoot before the key, or anticipation after it. Capitals take some away."},
    {"a", "add", "Add a key at the playhead. Delete or d deletes the selected key."},
    {"( )", "move", "Move the key a frame earlier or later."},
    {"Enter", "type", "Type the value or the slope. Typing a digit from 1 to 9 also starts it."},
    {"+ -", "zoom", "Zoom in time. 0 shows the whole shot, and H and L scroll."},
    {"x y z", "channel", "Select a channel. c and C go to the next and the previous."},
    {"m", NULL, "Show only the selected channel, or all."},
    {"s S", NULL, "Add a whole turn to the selected angle, or take one away."},
    {"b B", NULL, "Widen or narrow the time over which nearby keys follow a value, as a capture needs."},
    {"~", NULL, "Change the interpolation to the next key."},
    {"g", NULL, "Apply i, o, v, n and ~ to the whole pose, or to this curve alone."},
    {"r", NULL, "Change the order of the Euler angles. This changes no motion."},
    {"f", NULL, "Fit the value axis to the curves."},
    {"/", NULL, "Show any property by name."},
    {"{ }", NULL, "Start or end the play range at the playhead."},
    {0},
};

/* The key's index among some characters, or -1. */
static int index_in(const char *keys, pt_key key)
{
    const char *found = key > 0 && key <= '~' ? strchr(keys, key) : NULL;
    return found ? (int)(found - keys) : -1;
}

static bool choose_curve(const pt_curve_view *view, pt_key key)
{
    pt_curve_editor_state *state = view->state;
    const int count = pt_max(pt_count(view->entries), 1);
    const int channels = pt_channel_count(view->handle.property, view->handle.width);
    if (key == PT_KEY_UP || key == PT_KEY_DOWN) {
        pt_curve_editor_choose(state,
                               &view->entries[(view->entry + (key == PT_KEY_UP ? count - 1 : 1)) % count]);
    } else if (index_in("xyz", key) >= 0) {
        state->channel = view->editable.first + pt_min(index_in("xyz", key), view->editable.count - 1);
    } else if (key == 'c' || key == 'C') {
        state->channel = (state->channel + (key == 'c' ? 1 : channels - 1)) % channels;
    } else if (key == '/') {
        pt_prompt_open(view->panel->context->prompt, view->editor, "curve show ");
    } else {
        return false;
    }
    return true;
}

static bool change_setting(const pt_curve_view *view, pt_key key)
{
    pt_curve_editor_state *state = view->state;
    if (key == 'm' || key == 'f') {
        state->isolates ^= key == 'm';
        state->range = (pt_value_range){0, 0};
    } else if (key == 'b') {
        state->fade = pt_clampf(2 * state->fade, SHORTEST_FADE, LONGEST_FADE);
    } else if (key == 'B') {
        state->fade = state->fade > SHORTEST_FADE ? state->fade / 2 : 0;
    } else if (key == 'g') {
        state->shapes_whole_pose = !state->shapes_whole_pose;
    } else if (key == 'r') {
        state->order = (pt_euler_order)((state->order + 1) % PT_EULER_ORDER_COUNT);
        state->is_order_chosen = true;
    } else {
        return false;
    }
    return true;
}

/* From between two keys, the playhead goes to the one in that direction. */
static void step_to_key(const pt_curve_view *view, int direction)
{
    const pt_curve *curve = &view->channels->curve;
    const float from =
        view->panel->context->playback->playing ? pt_curve_view_key_time(view) : view->editor->time;
    const int key = direction > 0 ? pt_curve_keys_up_to(curve, from + PT_KEY_TOLERANCE)
                                  : pt_curve_keys_up_to(curve, from - PT_KEY_TOLERANCE) - 1;
    if (key < 0 || key == pt_count(curve->times)) {
        pt_message_show(view->panel->context->runner->message, "This curve has no %s key",
                        direction > 0 ? "later" : "earlier");
    } else {
        pt_curve_go_to_key(view, key);
    }
}

static void cycle_handle(const pt_curve_view *view, int direction)
{
    static const pt_curve_handle ORDER[] = {PT_HANDLE_KEY, PT_HANDLE_IN, PT_HANDLE_OUT, PT_HANDLE_BOTH};
    const bool has_in = pt_curve_view_reach(view, PT_TANGENT_IN) != 0;
    const bool has_out = pt_curve_view_reach(view, PT_TANGENT_OUT) != 0;
    const bool exists[] = {true, has_in, has_out, has_in && has_out};
    int index = 0;
    while (ORDER[index] != view->state->handle) {
        index++;
    }
    do {
        index = (index + PT_COUNT_OF(ORDER) + direction) % PT_COUNT_OF(ORDER);
    } while (!exists[index]);
    view->state->handle = ORDER[index];
}

static bool choose_key(const pt_curve_view *view, pt_key key)
{
    if (key == PT_KEY_LEFT || key == '<' || key == PT_KEY_RIGHT || key == '>') {
        step_to_key(view, key == PT_KEY_LEFT || key == '<' ? -1 : 1);
    } else if (key == PT_KEY_HOME || key == PT_KEY_END) {
        pt_curve_go_to_key(view, key == PT_KEY_HOME ? 0 : pt_count(view->channels->curve.times) - 1);
    } else if (key == 't' || key == 'T') {
        cycle_handle(view, key == 't' ? 1 : -1);
    } else {
        return false;
    }
    return true;
}

/* A slope changes so that the end of its handle moves by the amount. */
static void nudge(pt_curve_gesture gesture, int channel, float amount)
{
    const pt_curve_view *view = gesture.view;
    const pt_curve_handle handle = view->state->handle;
    view->state->channel = channel;
    if (pt_properties[view->handle.property].type == PT_VALUE_SWITCH) {
        pt_curve_edit_value(gesture, channel, amount > 0 ? 1 : 0);
    } else if (handle == PT_HANDLE_KEY) {
        pt_curve_edit_value(gesture, channel, pt_channels_key(view->channels, view->key)[channel] + amount);
    } else {
        const pt_tangent_side side = handle == PT_HANDLE_IN ? PT_TANGENT_IN : PT_TANGENT_OUT;
        pt_curve_edit_slope(gesture, handle, channel,
                            pt_curve_view_slope(view, side, channel) +
                                amount / fabsf(pt_curve_view_reach(view, side)));
    }
}

static void add_turn(pt_curve_gesture gesture, float degrees)
{
    const pt_curve_view *view = gesture.view;
    const int channel = view->state->channel;
    if (pt_property_is_rotation(view->handle.property)) {
        pt_curve_edit_value(gesture, channel, pt_channels_key(view->channels, view->key)[channel] + degrees);
    } else {
        pt_message_show_error(view->panel->context->runner->message, "only a rotation can spin");
    }
}

static bool edit_key(pt_curve_gesture gesture)
{
    const pt_curve_view *view = gesture.view;
    const pt_key key = gesture.key;
    const int axis = index_in("qweQWE", key);
    if (axis >= 0) {
        nudge(gesture, view->editable.first + pt_min(axis % 3, view->editable.count - 1),
              axis < 3 ? view->step : -view->step);
    } else if (key == 's' || key == 'S') {
        add_turn(gesture, key == 's' ? 360 : -360);
    } else if (key == '(' || key == ')') {
        const double frame = pt_frame_at(view->axis.grid, (double)pt_curve_view_key_time(view));
        pt_curve_edit_time(
            gesture, (float)pt_frame_time(view->axis.grid, key == ')' ? floor(frame) + 1 : ceil(frame) - 1));
    } else if (key == PT_KEY_DELETE || key == 'd') {
        pt_curve_edit_delete(gesture);
    } else if (key == PT_KEY_ENTER || (key >= '1' && key <= '9')) {
        pt_curve_edit_at_prompt(view, key == PT_KEY_ENTER ? PT_KEY_NONE : key);
    } else {
        return false;
    }
    return true;
}

/* The amounts form a ring, so that one press down from none is a full ease. */
static float next_ease(float ease, int direction)
{
    const int count = (int)(1 / EASE_STEP) + 1;
    const int index = (int)(pt_clampf(ease, 0, 1) / EASE_STEP + 0.5F);
    return (float)((index + count + direction) % count) * EASE_STEP;
}

static pt_interpolation next_mode(pt_interpolation mode)
{
    static const pt_interpolation NEXT[PT_INTERPOLATION_COUNT] = {
        [PT_LINEAR] = PT_SMOOTH, [PT_NLERP] = PT_SMOOTH, [PT_CUBIC] = PT_SMOOTH,
        [PT_SMOOTH] = PT_EASE,   [PT_EASE] = PT_STEP,    [PT_STEP] = PT_LINEAR};
    return NEXT[mode];
}

static bool shape_key(pt_curve_gesture gesture)
{
    const pt_curve *curve = &gesture.view->channels->curve;
    const int key = gesture.view->key;
    const int ease = index_in("ioIO", gesture.key);
    const int overshoot = index_in("vnVN", gesture.key);
    if (ease >= 0) {
        const pt_tangent_side side = (pt_tangent_side)(ease % 2);
        pt_curve_edit_ease(gesture, side,
                           next_ease(pt_curve_view_ease(gesture.view, side), ease < 2 ? -1 : 1));
    } else if (overshoot >= 0) {
        const pt_tangent_side side = (pt_tangent_side)(overshoot % 2);
        const float amount =
            pt_curve_easing(curve, key, side).overshoot + (overshoot < 2 ? OVERSHOOT_STEP : -OVERSHOOT_STEP);
        pt_curve_edit_overshoot(gesture, side, amount < OVERSHOOT_STEP / 10 ? 0 : pt_minf(amount, 1));
    } else if (gesture.key == '~') {
        pt_curve_edit_interpolation(gesture, next_mode(pt_curve_mode(curve, key)));
    } else {
        return false;
    }
    return true;
}

static bool press(const pt_curve_view *view, pt_key key)
{
    const pt_curve_gesture gesture = {view, key};
    if (choose_curve(view, key) || change_setting(view, key) || (view->channels && choose_key(view, key))) {
        pt_runner_release_key(view->panel->context->runner);
        return true;
    }
    if (key == 'a') {
        pt_curve_edit_insert(gesture, view->editor->time);
        return true;
    }
    if (view->channels) {
        return edit_key(gesture) || shape_key(gesture);
    }
    /* These must not reach the viewport, where they would change the pose. */
    const bool needs_keys = index_in("qweQWEsS()dtTioIOvnVN~", key) >= 0 || key == PT_KEY_DELETE;
    if (needs_keys) {
        pt_message_show_error(view->panel->context->runner->message, "this property has no keys; a adds one");
    }
    return needs_keys;
}

bool pt_curve_editor_press_key(pt_panel *panel, pt_key key)
{
    pt_curve_view view;
    const bool is_used = pt_curve_view_open(&view, panel) && press(&view, key);
    pt_curve_view_close(&view);
    return is_used || pt_time_axis_press_key(panel, key);
}
