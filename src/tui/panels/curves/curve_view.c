#include "tui/panels/curves/curve_view.h"

#include <stdlib.h>

#include "anim/face/split.h"

/* The value axis spans at least so many steps, so that a flat curve has room to be nudged. */
enum { LEAST_STEPS = 6 };

enum { LEAST_HANDLE_COLUMNS = 3, COLUMNS_PER_SECOND = 12 };

void pt_curve_editor_release(pt_curve_editor_state *state)
{
    pt_curve_entry_release(&state->chosen);
    pt_curve_entry_release(&state->followed.entry);
    pt_block_release(state->joint);
    pt_channels_release(&state->channels);
    pt_block_release(state->morphs);
    pt_block_release(state->morph_source);
    pt_picture_release(&state->picture);
}

void pt_curve_editor_choose(pt_curve_editor_state *state, const pt_curve_entry *entry)
{
    const pt_owner owner = pt_properties[entry->path.property].owner;
    if (owner == PT_OWNER_BONE || owner == PT_OWNER_JOINT || entry->object != state->chosen.object) {
        pt_text_link_assign(&state->joint, owner == PT_OWNER_MESH ? NULL : entry->path.bone);
    }
    if (!pt_curve_entries_equal(&state->chosen, entry)) {
        state->is_order_chosen = false;
        state->range = (pt_value_range){0, 0};
        state->is_new = true;
        state->drag.kind = PT_CURVE_DRAG_NONE;
    }
    pt_curve_entry_assign(&state->chosen, entry);
}

void pt_curve_editor_catch_up(pt_panel *panel)
{
    pt_curve_editor_state *state = panel->state;
    const pt_curve_entry selected = pt_curve_entry_of_selection(panel->context->editor);
    pt_curve_entry_assign(&state->followed.entry, &selected);
    state->followed.row_serial = panel->context->time_view.active_row.serial;
}

/* A new joint or object keeps the part of the transform that was shown. */
static void choose_selection(pt_curve_editor_state *state, pt_curve_entry selected)
{
    const pt_property old = state->chosen.path.property;
    const bool is_translation = old == PT_TRANSLATION || old == PT_OBJECT_TRANSLATION;
    if (state->chosen.object != PT_NO_OBJECT && is_translation) {
        selected.path.property = selected.path.bone ? PT_TRANSLATION : PT_OBJECT_TRANSLATION;
    }
    pt_curve_editor_choose(state, &selected);
}

static bool is_named(const char *name, const char *wanted)
{
    return strcmp(name ? name : "", wanted) == 0;
}

static void choose_row(pt_curve_editor_state *state, const pt_document *document, const pt_active_row *row)
{
    const pt_action *action =
        row->object < pt_count(document->objects) ? pt_document_action_of(document, row->object) : NULL;
    for (int i = 0; action && i < pt_count(action->curves); i++) {
        const pt_property_path path = action->curves[i].path;
        if (path.property == row->property && is_named(path.bone, row->bone) &&
            is_named(path.name, row->name)) {
            pt_curve_editor_choose(state, &(pt_curve_entry){row->object, path});
            return;
        }
    }
    const char *name = action && row->property == PT_MORPH ? pt_block_from_text(row->name) : NULL;
    if (name) {
        pt_curve_editor_choose(state, &(pt_curve_entry){row->object, pt_face_path(PT_MORPH, name)});
    }
    pt_block_release(name);
}

static bool follow(pt_curve_view *view)
{
    pt_curve_editor_state *state = view->state;
    const pt_document *document = view->editor->document;
    const pt_active_row *row = &view->panel->context->time_view.active_row;
    const pt_curve_entry selected = pt_curve_entry_of_selection(view->editor);
    const bool has_new_selection = !pt_curve_entries_equal(&selected, &state->followed.entry);
    const bool is_opening = state->chosen.object == PT_NO_OBJECT;
    if (has_new_selection) {
        choose_selection(state, selected);
    }
    if (row->serial != state->followed.row_serial && !(is_opening && row->bone[0])) {
        choose_row(state, document, row);
    }
    pt_curve_editor_catch_up(view->panel);
    if (!pt_curve_entry_resolve(document, &state->chosen, &view->handle)) {
        pt_curve_editor_choose(state, &selected);
    }
    return pt_curve_entry_resolve(document, &state->chosen, &view->handle);
}

static bool update_morphs(pt_curve_editor_state *state, const pt_document *document)
{
    const pt_action *action = pt_document_action_of(document, state->chosen.object);
    const pt_curve *source = action ? action->curves : NULL;
    if (source == state->morph_source) {
        return true;
    }
    pt_block_release(state->morphs);
    pt_block_release(state->morph_source);
    state->morphs = NULL;
    state->morph_source = pt_block_retain(source);
    return pt_curves_extract_morphs(source, document->objects[state->chosen.object].bindings, &state->morphs);
}

static bool update_channels(pt_curve_view *view)
{
    pt_curve_editor_state *state = view->state;
    const pt_document *document = view->editor->document;
    const pt_curve *curve = pt_property_curve(document, view->handle);
    curve = curve ? curve : pt_curves_find(state->morphs, state->chosen.path);
    if (!curve) {
        return true;
    }
    pt_euler_frame frame = pt_curve_target_frame(document, (pt_curve_target){view->handle, state->order});
    if (!pt_channels_are_of(&state->channels, curve, &frame)) {
        if (pt_property_is_rotation(curve->path.property) && !state->is_order_chosen) {
            state->order = pt_channels_best_order(curve, &frame);
            frame.order = state->order;
        }
        pt_channels_release(&state->channels);
        if (!pt_channels_create(&state->channels, curve, &frame)) {
            return false;
        }
    }
    view->channels = &state->channels;
    return true;
}

static int nearest_key(const pt_curve *curve, float time)
{
    const int next = pt_min(pt_curve_keys_up_to(curve, time), pt_count(curve->times) - 1);
    return next > 0 && time - curve->times[next - 1] <= curve->times[next] - time ? next - 1 : next;
}

/* The selection goes with the playhead, except during playback. */
static void select_key(pt_curve_view *view)
{
    pt_curve_editor_state *state = view->state;

    if (state->is_new ||
        (view->editor->time != state->followed.time && !view->panel->context->playback->playing)) {
        state->key_time = view->editor->time;
    }
    state->followed.time = view->editor->time;
    view->key = nearest_key(&view->channels->curve, state->key_time);
    const bool has_in = pt_curve_view_reach(view, PT_TANGENT_IN) != 0;
    const bool has_out = pt_curve_view_reach(view, PT_TANGENT_OUT) != 0;
    if (state->handle != PT_HANDLE_KEY && !(has_in && has_out)) {
        state->handle = has_in ? PT_HANDLE_IN : PT_HANDLE_OUT;
    }
    state->handle = has_in || has_out ? state->handle : PT_HANDLE_KEY;
}

static int liveliest_channel(const pt_channels *channels)
{
    const pt_time_range whole = {channels->curve.times[0],
                                 channels->curve.times[pt_count(channels->curve.times) - 1]};
    int liveliest = 0;
    float most = 0;
    for (int i = 0; i < pt_min(channels->count, PT_SHOWN_CHANNELS); i++) {
        const pt_value_range extent = pt_channels_extent(channels, (pt_channel_run){i, 1}, whole);
        liveliest = extent.high - extent.low > most ? i : liveliest;
        most = pt_maxf(extent.high - extent.low, most);
    }
    return liveliest;
}

static void select_channels(pt_curve_view *view)
{
    pt_curve_editor_state *state = view->state;
    const int count = pt_channel_count(view->handle.property, view->handle.width);
    state->channel = state->is_new && view->channels ? liveliest_channel(view->channels)
                                                     : pt_clamp(state->channel, 0, count - 1);
    const int first = state->channel - state->channel % PT_SHOWN_CHANNELS;
    view->editable = (pt_channel_run){first, pt_min(count - first, PT_SHOWN_CHANNELS)};
    view->shown = state->isolates ? (pt_channel_run){state->channel, 1} : view->editable;
}

/* All of a long capture is a wall of lines, so the editor first opens on the seconds around the playhead. */
static void zoom_to_fit_keys(const pt_curve_view *view)
{
    pt_time_view *time_view = &view->panel->context->time_view;
    const pt_time_range whole = pt_time_view_whole(view->editor);
    const float length = (float)view->plot.columns / COLUMNS_PER_SECOND;
    const bool is_crowded = pt_count(view->channels->curve.times) > 4 * view->plot.columns &&
                            whole.last - whole.first > 3 * length;
    if (is_crowded && time_view->length == 0) {
        const float first = pt_clampf(view->editor->time - length / 2, whole.first, whole.last - length);
        pt_time_view_show(time_view, view->editor, (pt_time_range){first, first + length});
    }
}

/* A heading and the ruler are above the plot, and a line on the selected key is below it. */
static void lay_out(pt_curve_view *view)
{
    const pt_area area = view->panel->area;
    const int margin = pt_time_axis_margin(area);
    view->plot = (pt_area){area.column + margin, area.row + 2, pt_max(area.columns - margin - 1, 2),
                           pt_max(area.rows - 3, 1)};
    if (view->panel->context->canvas->gfx == PT_GFX_SIXEL) {
        /* A terminal may limit the size of a sixel image. */
        const pt_extent size = pt_panel_image_size(view->panel, view->plot);
        const pt_extent cell =
            pt_gfx_choose(&view->panel->context->canvas->wanted, view->panel->context->canvas->tty)
                .cell.pixels;
        view->plot.columns = pt_clamp(size.width / pt_max(cell.width, 1), 2, view->plot.columns);
        view->plot.rows = pt_clamp(pt_divide_up(size.height, pt_max(cell.height, 1)), 1, view->plot.rows);
    }
    view->list =
        (pt_area){area.column, area.row + 1, margin - PT_VALUE_LABEL_COLUMNS - 1, pt_max(area.rows - 2, 1)};
    view->list_top =
        pt_clamp(view->entry - view->list.rows / 2, 0, pt_max(pt_count(view->entries) - view->list.rows, 0));
    view->axis = pt_time_axis_of_view(view->panel, view->plot);
    if (view->channels && !view->state->has_opened) {
        view->state->has_opened = true;
        zoom_to_fit_keys(view);
        view->axis = pt_time_axis_of_view(view->panel, view->plot);
    }
}

bool pt_curve_view_open(pt_curve_view *view, pt_panel *panel)
{
    pt_curve_editor_state *state = panel->state;
    *view = (pt_curve_view){.panel = panel, .state = state, .editor = panel->context->editor};
    if (!follow(view) || !update_morphs(state, view->editor->document) || !update_channels(view)) {
        return false;
    }
    view->entries = pt_curve_list(view->editor->document, &state->chosen, state->joint, state->morphs);
    for (int i = 0; i < pt_count(view->entries); i++) {
        view->entry = pt_curve_entries_equal(&view->entries[i], &state->chosen) ? i : view->entry;
    }
    view->step = pt_curve_value_step(view->editor, view->handle);
    select_channels(view);
    lay_out(view);
    if (view->channels) {
        select_key(view);
        state->is_new = false;
    }
    if (view->channels && state->drag.kind != PT_CURVE_DRAG_HANDLE) {
        state->range =
            pt_value_range_fit(state->range, pt_channels_extent(view->channels, view->shown, view->axis.span),
                               LEAST_STEPS * view->step);
    }
    return view->entries != NULL;
}

void pt_curve_view_close(pt_curve_view *view)
{
    pt_block_release(view->entries);
    *view = (pt_curve_view){0};
}

pt_point pt_curve_view_point(const pt_curve_view *view, float time, float value)
{
    const pt_value_range range = view->state->range;
    const float down = (range.high - value) / (range.high - range.low);
    return (pt_point){(float)pt_time_axis_x(&view->axis, (double)time),
                      (float)view->plot.row + down * (float)view->plot.rows};
}

float pt_curve_view_value_at(const pt_curve_view *view, float y)
{
    const pt_value_range range = view->state->range;
    return range.high - (range.high - range.low) * (y - (float)view->plot.row) / (float)view->plot.rows;
}

double pt_curve_view_tick(const pt_curve_view *view)
{
    const int count = view->plot.rows < 10 ? view->plot.rows * 2 / 3 : view->plot.rows / 2;
    return pt_value_range_tick(view->state->range, count, pt_property_is_rotation(view->handle.property));
}

void pt_curve_view_visible_keys(const pt_curve_view *view, int *first, int *end)
{
    *first = pt_curve_keys_up_to(&view->channels->curve, view->axis.span.first - PT_KEY_TOLERANCE);
    *end = pt_curve_keys_up_to(&view->channels->curve, view->axis.span.last + PT_KEY_TOLERANCE);
}

float pt_curve_view_key_time(const pt_curve_view *view)
{
    return view->channels->curve.times[view->key];
}

float pt_curve_view_reach(const pt_curve_view *view, pt_tangent_side side)
{
    const pt_curve *curve = &view->channels->curve;
    const int other = side == PT_TANGENT_IN ? view->key - 1 : view->key + 1;
    if (other < 0 || other == pt_count(curve->times) ||
        pt_properties[curve->path.property].type == PT_VALUE_SWITCH) {
        return 0;
    }
    return (curve->times[other] - curve->times[view->key]) / 3;
}

bool pt_curve_view_shows_handle(const pt_curve_view *view, pt_tangent_side side)
{
    const float reach = fabsf(pt_curve_view_reach(view, side));
    const float column = (view->axis.span.last - view->axis.span.first) / (float)view->plot.columns;
    return reach > 0 && (view->state->handle != PT_HANDLE_KEY || 3 * reach >= column);
}

float pt_curve_view_ease(const pt_curve_view *view, pt_tangent_side side)
{
    const pt_curve *curve = &view->channels->curve;
    const float ease = pt_curve_easing(curve, view->key, side).ease;
    const bool is_eased = pt_curve_view_reach(view, side) != 0 &&
                          pt_curve_mode(curve, side == PT_TANGENT_IN ? view->key - 1 : view->key) == PT_EASE;
    return ease == 0 && is_eased ? 1 : ease;
}

/* It is 0 if memory runs out. */
float pt_curve_view_slope(const pt_curve_view *view, pt_tangent_side side, int channel)
{
    float *slopes = calloc((size_t)view->channels->count, sizeof *slopes);
    if (!slopes) {
        return 0;
    }
    pt_channels_slopes(view->channels, view->key, side, slopes);
    const float slope = slopes[channel];
    free(slopes);
    return slope;
}

/* The part of a move from `from` that stays within low..high. */
static float part_within(float from, float move, float low, float high)
{
    const float room = move > 0 ? high - from : from - low;
    return fabsf(move) > room && room > 0 ? room / fabsf(move) : 1;
}

pt_point pt_curve_view_handle(const pt_curve_view *view, pt_tangent_side side, int channel)
{
    const float time = pt_curve_view_key_time(view);
    const float value = pt_channels_key(view->channels, view->key)[channel];
    const float least =
        LEAST_HANDLE_COLUMNS * (view->axis.span.last - view->axis.span.first) / (float)view->plot.columns;
    const float reach = copysignf(pt_maxf(fabsf(pt_curve_view_reach(view, side)), least),
                                  side == PT_TANGENT_IN ? -1.0F : 1.0F);
    const pt_point key = pt_curve_view_point(view, time, value);
    const pt_point end =
        pt_curve_view_point(view, time + reach, value + reach * pt_curve_view_slope(view, side, channel));
    const pt_point move = {end.x - key.x, end.y - key.y};
    const pt_area plot = view->plot;
    const float part = pt_minf(
        part_within(key.x, move.x, (float)plot.column + 0.5F, (float)(plot.column + plot.columns) - 0.5F),
        part_within(key.y, move.y, (float)plot.row + 0.3F, (float)(plot.row + plot.rows) - 0.3F));
    return (pt_point){key.x + part * move.x, key.y + part * move.y};
}
