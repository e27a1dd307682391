/* The mouse in the curve editor. Distances are in columns, and a row counts as two. */
#include "tui/panels/curves/curve_edits.h"
#include "tui/panels/curves/curve_input.h"

static const float GRAB_DISTANCE = 2.3F;

/* A key keeps its frame until the pointer has gone this many columns, so that its value can be dragged alone.
 */
static const float TIME_THRESHOLD = 0.9F;

typedef struct curve_hit {
    float distance;
    pt_point point;
    int key, channel;
    pt_curve_handle handle;
} curve_hit;

/* Of things in one place, as the channels of a key often are, the selected channel's wins. */
static void consider(const pt_curve_view *view, pt_point pointer, curve_hit candidate, curve_hit *best)
{
    const float across = candidate.point.x - pointer.x;
    const float down = 2 * (candidate.point.y - pointer.y);
    candidate.distance =
        sqrtf(across * across + down * down) + (candidate.channel == view->state->channel ? 0 : 0.2F);
    *best = candidate.distance < best->distance ? candidate : *best;
}

static curve_hit find_hit(const pt_curve_view *view, pt_point pointer)
{
    const pt_curve *curve = &view->channels->curve;
    const int first = pt_curve_keys_up_to(
        curve, (float)pt_time_axis_time(&view->axis, (double)(pointer.x - GRAB_DISTANCE)));
    const int end = pt_curve_keys_up_to(
        curve, (float)pt_time_axis_time(&view->axis, (double)(pointer.x + GRAB_DISTANCE)));
    curve_hit best = {.distance = GRAB_DISTANCE, .key = -1};
    for (int channel = view->shown.first; channel < view->shown.first + view->shown.count; channel++) {
        for (int key = first; key < end; key++) {
            const pt_point point =
                pt_curve_view_point(view, curve->times[key], pt_channels_key(view->channels, key)[channel]);
            consider(view, pointer, (curve_hit){0, point, key, channel, PT_HANDLE_KEY}, &best);
        }
    }
    const int channel = view->state->channel;
    for (pt_tangent_side side = PT_TANGENT_IN; side <= PT_TANGENT_OUT; side++) {
        if (pt_curve_view_shows_handle(view, side)) {
            const pt_point point = pt_curve_view_handle(view, side, channel);
            consider(view, pointer, (curve_hit){0, point, view->key, channel, (pt_curve_handle)side}, &best);
        }
    }
    return best;
}

/* With a modifier, a tangent takes the one on the key's other side along. */
static bool grab(const pt_curve_view *view, pt_point pointer, int modifiers)
{
    pt_curve_editor_state *state = view->state;
    const curve_hit hit = find_hit(view, pointer);
    if (hit.key < 0) {
        return false;
    }
    state->channel = hit.channel;
    state->handle = hit.handle != PT_HANDLE_KEY && modifiers != 0 ? PT_HANDLE_BOTH : hit.handle;
    if (hit.handle == PT_HANDLE_KEY) {
        pt_curve_go_to_key(view, hit.key);
    }
    state->drag = (pt_curve_drag){PT_CURVE_DRAG_HANDLE, pointer, .grabbed = hit.point};
    return true;
}

/* Returns true if a drag follows. */
static bool press(const pt_curve_view *view, const pt_mouse *event, pt_point pointer)
{
    const int entry = view->list_top + (int)pointer.y - view->list.row;
    const bool is_in_plot = pt_area_contains(view->plot, (int)pointer.x, (int)pointer.y);
    view->state->drag = (pt_curve_drag){.kind = PT_CURVE_DRAG_NONE};
    if (pt_area_contains(view->list, (int)pointer.x, (int)pointer.y) && entry < pt_count(view->entries)) {
        pt_curve_editor_choose(view->state, &view->entries[entry]);
    }
    if (!is_in_plot && !pt_area_contains(pt_area_row(view->plot, -1), (int)pointer.x, (int)pointer.y)) {
        return false;
    }
    if (event->button == PT_MOUSE_LEFT && is_in_plot && view->channels &&
        grab(view, pointer, event->modifiers)) {
        return true;
    }
    pt_time_axis_scrub(&view->axis, view->panel, (double)pointer.x);
    if (event->button == PT_MOUSE_RIGHT) {
        pt_curve_edit_insert((pt_curve_gesture){view, PT_KEY_NONE}, view->editor->time);
        return false;
    }
    view->state->drag.kind = PT_CURVE_DRAG_PLAYHEAD;
    return true;
}

/* The value goes first, since its command names the key by its old time. */
static void drag_key(const pt_curve_view *view, pt_point to, bool moves_in_time)
{
    const pt_curve_gesture gesture = {view, PT_KEY_NONE};
    const int channel = view->state->channel;
    const float value = pt_curve_view_value_at(view, to.y);
    if (fabsf(value - pt_channels_key(view->channels, view->key)[channel]) > view->step / 100) {
        pt_curve_edit_value(gesture, channel, value);
    }
    const double grabbed = (double)view->state->drag.grabbed.x;
    const double time = moves_in_time
                            ? pt_frame_time(view->axis.grid, pt_time_axis_frame(&view->axis, (double)to.x))
                            : pt_time_axis_time(&view->axis, grabbed);
    if (moves_in_time ||
        fabs(pt_time_axis_x(&view->axis, (double)pt_curve_view_key_time(view)) - grabbed) > 0.01) {
        pt_curve_edit_time(gesture, (float)time);
    }
}

/* A handle stays on its side of the key. */
static void drag_tangent(const pt_curve_view *view, pt_point to)
{
    const pt_curve_editor_state *state = view->state;
    const float time = pt_curve_view_key_time(view);
    const float value = pt_channels_key(view->channels, view->key)[state->channel];
    const float key_x = pt_curve_view_point(view, time, value).x;
    const float x = state->drag.grabbed.x < key_x ? pt_minf(to.x, key_x - 0.5F) : pt_maxf(to.x, key_x + 0.5F);
    const float slope = (pt_curve_view_value_at(view, to.y) - value) /
                        ((float)pt_time_axis_time(&view->axis, (double)x) - time);
    pt_curve_edit_slope((pt_curve_gesture){view, PT_KEY_NONE}, state->handle, state->channel, slope);
}

static void drag(const pt_curve_view *view, pt_point pointer)
{
    const pt_curve_drag *held = &view->state->drag;
    const pt_point to = {held->grabbed.x + pointer.x - held->start.x,
                         held->grabbed.y + pointer.y - held->start.y};
    if (held->kind == PT_CURVE_DRAG_PLAYHEAD) {
        pt_time_axis_scrub(&view->axis, view->panel, (double)pointer.x);
    } else if (held->kind == PT_CURVE_DRAG_HANDLE && view->channels && view->state->handle == PT_HANDLE_KEY) {
        drag_key(view, to, fabsf(pointer.x - held->start.x) > TIME_THRESHOLD);
    } else if (held->kind == PT_CURVE_DRAG_HANDLE && view->channels) {
        drag_tangent(view, to);
    }
}

bool pt_curve_editor_use_mouse(pt_panel *panel, pt_panel_mouse mouse)
{
    const pt_point pointer = {(float)panel->area.column + mouse.x, (float)panel->area.row + mouse.y};
    pt_curve_view view;
    bool drags = false;
    pt_panel_take_focus(panel);
    if (pt_curve_view_open(&view, panel)) {
        if (mouse.event->action == PT_MOUSE_MOVE) {
            drag(&view, pointer);
        } else if (!pt_time_axis_turn_wheel(&view.axis, panel, mouse)) {
            drags = press(&view, mouse.event, pointer);
        }
    }
    pt_curve_view_close(&view);
    return drags;
}
