/* The curve editor: a heading with the selected key's values, a list of properties, the plot with its axes,
 * and a line on the key's easing. */
#include "commands/property_arguments.h"
#include "tui/controls/formatting.h"
#include "tui/panels/curves/curve_input.h"
#include "tui/panels/curves/plot_image.h"
#include "tui/panels/curves/plot_lines.h"
#include "tui/panels/curves/plot_text.h"
#include "tui/panels/table.h"
#include "tui/screen/text_row.h"
#include "tui/screen/theme.h"

static const pt_cell_style NOTE = {{148, 148, 148, 255}, {28, 28, 28, 255}, false, false};
static const pt_cell_style ENTRY = {{188, 188, 188, 255}, {48, 48, 48, 255}, false, false};

static const pt_curve_editor_state INITIAL_STATE = {
    .chosen.object = PT_NO_OBJECT, .followed.entry.object = PT_NO_OBJECT, .handle = PT_HANDLE_KEY};

static void add_channel(const pt_curve_view *view, int channel, pt_text_row *text)
{
    const pt_curve_handle handle = view->state->handle;
    const bool is_selected = channel == view->state->channel;
    const float number =
        handle == PT_HANDLE_KEY
            ? pt_channels_key(view->channels, view->key)[channel]
            : pt_curve_view_slope(view, handle == PT_HANDLE_IN ? PT_TANGENT_IN : PT_TANGENT_OUT, channel);
    const int decimals = pt_decimals_for((double)view->step / 10);
    const pt_rgba colour = pt_plot_colour(view, channel);
    const pt_cell_style style = is_selected ? (pt_cell_style){{0, 0, 0, 255}, colour, true, false}
                                            : (pt_cell_style){colour, PT_THEME_BAR_BACKGROUND, false, true};
    const pt_curve_label label = pt_channel_label(view->editor->document, view->handle, channel);
    pt_text_row_add(text, is_selected ? 0 : 2, style, " %s%s%.*f%s ", label.text, label.text[0] ? " " : "",
                    decimals, pt_without_minus_zero(number, decimals), handle == PT_HANDLE_KEY ? "" : "/s");
}

static void draw_heading(const pt_curve_view *view)
{
    const pt_screen *screen = view->panel->context->screen;
    const pt_area area = pt_area_row(view->panel->area, 0);
    pt_text_row text = {0};
    pt_text_row_add(&text, 0, pt_panel_has_focus(view->panel) ? PT_THEME_BAR_WARNING : PT_THEME_BAR_HEADING,
                    " %.*s ", pt_max(area.columns - 14, 1),
                    pt_curve_entry_title(view->editor->document, &view->state->chosen).text);
    for (int i = 0; view->channels && i < view->editable.count; i++) {
        add_channel(view, view->editable.first + i, &text);
    }
    if (view->channels && pt_property_is_rotation(view->handle.property)) {
        pt_text_row_add(&text, 3, PT_THEME_BAR, " %s",
                        pt_text_choice_name(PT_EULER_ORDER_NAMES, (int)view->state->order).text);
    }
    pt_screen_fill(screen, area, PT_THEME_BAR);
    pt_text_row_draw(&text, screen, area);
}

static void draw_list(const pt_curve_view *view)
{
    const pt_screen *screen = view->panel->context->screen;
    pt_screen_fill(screen, view->list, ENTRY);
    for (int row = 0; row < pt_min(view->list.rows, pt_count(view->entries) - view->list_top); row++) {
        const int index = view->list_top + row;
        const pt_cell_style chosen =
            pt_panel_has_focus(view->panel) ? PT_THEME_SELECTED : PT_THEME_BAR_WARNING;
        const pt_cell_style style = index == view->entry ? chosen : ENTRY;
        pt_screen_fill(screen, pt_area_row(view->list, row), style);
        pt_screen_put_text(screen, pt_area_row(view->list, row), style,
                           pt_curve_entry_label(&view->entries[index]).text);
    }
}

static void draw_value_labels(const pt_curve_view *view)
{
    const double tick = pt_curve_view_tick(view);
    const double first = ceil((double)view->state->range.low / tick);
    for (int i = 0; i <= view->plot.rows; i++) {
        const double value = (first + i) * tick + 0.0;
        const float y = pt_curve_view_point(view, 0, (float)value).y;
        char label[48];
        int width = snprintf(label, sizeof label, "%.*f", pt_decimals_for(tick), value);
        width = width <= PT_VALUE_LABEL_COLUMNS ? width : snprintf(label, sizeof label, "%.2g", value);
        if (y >= (float)view->plot.row && y < (float)(view->plot.row + view->plot.rows)) {
            pt_screen_put_text(
                view->panel->context->screen,
                (pt_area){view->plot.column - width - (width <= PT_VALUE_LABEL_COLUMNS), (int)y, width, 1},
                NOTE, label);
        }
    }
}

static void add_amount(pt_text_row *text, const char *name, float amount)
{
    if (amount >= 0.005F) {
        pt_text_row_add(text, 1, PT_THEME_BAR, " %s %.0f%% ", name, 100 * (double)amount);
    }
}

static void describe_key(const pt_curve_view *view, pt_text_row *text)
{
    static const char *const HANDLES[] = {[PT_HANDLE_IN] = "in tangent",
                                          [PT_HANDLE_OUT] = "out tangent",
                                          [PT_HANDLE_KEY] = "key",
                                          [PT_HANDLE_BOTH] = "tangents"};
    const pt_curve *curve = &view->channels->curve;
    const double frame = pt_frame_at(view->axis.grid, (double)pt_curve_view_key_time(view));
    pt_text_row_add(text, 0, PT_THEME_MODE, " %s %.*ff ", HANDLES[view->state->handle],
                    frame == floor(frame) ? 0 : 1, frame);
    pt_text_row_add(text, 2, PT_THEME_BAR, " %s ", pt_interpolation_name(pt_curve_mode(curve, view->key)));
    add_amount(text, "in", pt_curve_view_ease(view, PT_TANGENT_IN));
    add_amount(text, "out", pt_curve_view_ease(view, PT_TANGENT_OUT));
    add_amount(text, "over", pt_curve_easing(curve, view->key, PT_TANGENT_IN).overshoot);
    add_amount(text, "antic", pt_curve_easing(curve, view->key, PT_TANGENT_OUT).overshoot);
    pt_text_row_add(text, 4, PT_THEME_BAR, " %d of %d ", view->key + 1, pt_count(curve->times));
    pt_text_row_add(text, 5, PT_THEME_BAR, " step %.3g ", (double)view->step);
}

static void draw_footer(const pt_curve_view *view)
{
    const pt_document *document = view->editor->document;
    const pt_area area = pt_area_row(view->panel->area, view->panel->area.rows - 1);
    pt_text_row text = {0};
    if (view->channels) {
        describe_key(view, &text);
    }
    if (view->state->fade > 0) {
        pt_text_row_add(&text, 0, PT_THEME_BAR_WARNING, " fade %.3g s ", (double)view->state->fade);
    }
    if (view->state->shapes_whole_pose) {
        pt_text_row_add(&text, 0, PT_THEME_BAR_WARNING, " whole pose ");
    }
    if (pt_curves_find(document->objects[pt_curve_owner(document, view->handle).object].edits,
                       view->state->chosen.path)) {
        pt_text_row_add(&text, 3, PT_THEME_BAR_WARNING, " edited: a keys it ");
    }
    pt_screen_fill(view->panel->context->screen, area, PT_THEME_BAR);
    pt_text_row_draw(&text, view->panel->context->screen, area);
}

/* False if memory runs out. */
static bool draw_plot(const pt_curve_view *view)
{
    if (!view->channels) {
        const pt_action *action = pt_document_action_of(view->editor->document, view->handle.object);
        pt_screen_put_text(view->panel->context->screen, pt_area_row(view->plot, view->plot.rows / 2), NOTE,
                           action && action->strips ? "Strips have no keys; :bake" : "No keys; a adds one");
        return true;
    }
    draw_value_labels(view);
    const pt_extent size = pt_panel_image_size(view->panel, view->plot);
    return size.width > 0 && size.height > 0 ? pt_plot_draw_image(view, size) : pt_plot_draw_text(view);
}

static void end_drag(pt_panel *panel)
{
    pt_curve_editor_state *state = panel->state;
    state->drag.kind = PT_CURVE_DRAG_NONE;
}

static void draw(pt_panel *panel)
{
    if (!pt_panel_has_focus(panel)) {
        end_drag(panel);
    }
    pt_screen_fill(panel->context->screen, panel->area, NOTE);
    pt_curve_view view;
    bool good = pt_curve_view_open(&view, panel);
    if (good) {
        draw_heading(&view);
        draw_list(&view);
        pt_time_axis_draw_ruler(&view.axis, panel, view.plot.row - 1);
        draw_footer(&view);
        good = draw_plot(&view);
    }
    pt_curve_view_close(&view);
    if (!good) {
        pt_screen_put_text(panel->context->screen, panel->area, PT_THEME_ERROR, "out of memory");
    }
}

static void release(pt_panel *panel)
{
    pt_curve_editor_release(panel->state);
}

static pt_status show(const pt_call *call)
{
    pt_panel *panel = call->context;
    pt_property_handle handle;
    if (pt_call_property(call, &handle) != PT_OK) {
        return call->error->status;
    }
    pt_curve_entry entry = {handle.object, pt_property_path_of(call->editor->document, handle)};
    const char *name = entry.path.name ? pt_block_from_text(entry.path.name) : NULL;
    if (entry.path.name && !name) {
        return pt_fail_memory(call->error);
    }
    entry.path.name = name;
    pt_curve_editor_catch_up(panel);
    pt_curve_editor_choose(panel->state, &entry);
    pt_block_release(name);
    panel->is_hidden = false;
    pt_panel_take_focus(panel);
    return PT_OK;
}

static const pt_command COMMANDS[] = {
    {"curve show", "PROPERTY " PT_PROPERTY_USAGE, "Show a property in the curve editor.", show},
    {0},
};

const pt_panel_type pt_curve_editor_panel = {
    .name = "curves",
    .title = "curve editor",
    .side = PT_PANEL_SHEET,
    .min_columns = 36,
    .min_rows = 7,
    .state_size = sizeof(pt_curve_editor_state),
    .initial_state = &INITIAL_STATE,
    .release = release,
    .draw = draw,
    .key = pt_curve_editor_press_key,
    .mouse = pt_curve_editor_use_mouse,
    .end_drag = end_drag,
    .starts_hidden = true,
    .toggle_moves_focus = true,
    .toggle_summary =
        "Show or hide the curve editor. It plots one property over time, and edits its keys and tangents.",
    .commands = COMMANDS,
    .help_section = PT_PANEL_HELP_PLAYBACK,
    .keys = pt_curve_editor_keys,
};
