/* The dope sheet: a ruler, a row of keys for each part of the shot, and a line on the selection. */
#include <ctype.h>

#include "base/text.h"
#include "tui/panels/sheet/key_row.h"
#include "tui/panels/sheet/sheet_view.h"
#include "tui/panels/table.h"
#include "tui/screen/text_row.h"
#include "tui/screen/theme.h"

static const pt_rgba ROW_BACKGROUND = {28, 28, 28, 255};
static const pt_rgba GROUP_BACKGROUND = {38, 38, 38, 255};
static const pt_rgba CURSOR_BACKGROUND = {68, 68, 68, 255};
static const pt_cell_style NOTE = {{148, 148, 148, 255}, {28, 28, 28, 255}, false, false};

static const pt_sheet_panel_state INITIAL_STATE = {.step = 1};

/* Whether the row is, or hides, the active joint's. */
static bool has_active_joint(const pt_sheet_view *view, int row)
{
    const pt_editor *editor = view->panel->context->editor;
    const int joint = editor->selection.joint;
    const int end = pt_sheet_view_is_folded(view, row) ? view->sheet.rows[row].end : row + 1;
    for (const pt_sheet_row *own = view->sheet.rows + row;
         joint != PT_NO_BONE && own < view->sheet.rows + end; own++) {
        if (own->object == editor->selection.object && pt_sheet_row_is(own, "joint") &&
            strcmp(own->name, pt_editor_object(editor)->armature->bones[joint].name) == 0) {
            return true;
        }
    }
    return false;
}

static pt_cell_style label_style(const pt_sheet_view *view, int index)
{
    const int row = view->visible[index];
    if (index == view->state->cursor && pt_panel_has_focus(view->panel)) {
        return PT_THEME_SELECTED;
    }
    pt_cell_style style = view->sheet.rows[row].depth <= 1 ? PT_THEME_BAR_HEADING : PT_THEME_BAR;
    style = has_active_joint(view, row) ? PT_THEME_BAR_WARNING : style;
    style.reverse = false;
    return style;
}

/* A row's name without the first words that its siblings of the same kind all have too, such as "Left". */
static const char *distinct_name(const pt_sheet *sheet, const pt_sheet_row *row)
{
    const pt_sheet_row *parent = &sheet->rows[row->parent];
    size_t length = strlen(row->name);
    for (const pt_sheet_row *other = parent + 1; other < sheet->rows + parent->end;
         other = sheet->rows + other->end) {
        size_t same = 0;
        while (same < length && other->name[same] == row->name[same]) {
            same++;
        }
        length = other != row && pt_sheet_row_is(other, row->kind) ? same : length;
    }
    length = row->name[length] ? length : 0;
    while (length > 0 && !isupper((unsigned char)row->name[length]) &&
           !ispunct((unsigned char)row->name[length - 1])) {
        length--;
    }

    /* A side or a number alone names nothing. */
    return strlen(row->name + length) > 3 ? row->name + length : row->name;
}

/* A name that is too long loses its middle, since its last letters often give its side or number. */
static void put_name(const pt_screen *screen, pt_area area, pt_cell_style style, const char *name)
{
    enum { KEPT_BYTES = 2 };
    pt_screen_put_text(screen, area, style, name);
    if (pt_screen_text_width(name, SIZE_MAX) > area.columns && strlen(name) > KEPT_BYTES) {
        const char *tail = name + strlen(name) - KEPT_BYTES;
        while (tail > name && pt_utf8_is_continuation(*tail)) {
            tail--;
        }
        const int width = pt_min(1 + pt_screen_text_width(tail, SIZE_MAX), area.columns);
        const pt_area end = {area.column + area.columns - width, area.row, width, 1};
        pt_screen_put_text(screen, pt_screen_put_text(screen, end, style, screen->ascii ? "~" : "…"), style,
                           tail);
    }
}

static void draw_label(const pt_sheet_view *view, int index, pt_area area)
{
    const pt_screen *screen = view->panel->context->screen;
    const int row = view->visible[index];
    const pt_sheet_row *own = &view->sheet.rows[row];
    const pt_cell_style style = label_style(view, index);
    const char *open_mark = own->end > row + 1 ? "-" : " ";
    char indent[16];
    snprintf(indent, sizeof indent, "%*s%s ", pt_max(own->depth - 1, 0), "",
             pt_sheet_view_is_folded(view, row) ? "+" : open_mark);
    pt_screen_fill(screen, area, style);
    area = pt_screen_put_text(screen, area, style, indent);
    const char *name = pt_name_without_prefix(own->name);
    const bool fits = pt_screen_text_width(name, SIZE_MAX) <= area.columns;
    put_name(screen, area, style,
             fits || !own->kind ? name : pt_name_without_prefix(distinct_name(&view->sheet, own)));
}

static void draw_row(pt_sheet_view *view, int index, pt_area area)
{
    const pt_sheet_row *row = &view->sheet.rows[view->visible[index]];
    pt_key_row keys = {row->tracks, area.row, row->depth <= 1 ? GROUP_BACKGROUND : ROW_BACKGROUND, false};
    keys.background =
        index == view->state->cursor && pt_panel_has_focus(view->panel) ? CURSOR_BACKGROUND : keys.background;
    keys.names_bars = !pt_sheet_row_is(row, "contact");
    pt_screen_fill(view->panel->context->screen, area, (pt_cell_style){.background = keys.background});
    draw_label(view, index, (pt_area){area.column, area.row, view->axis.column - area.column, 1});

    /* Overlaid bars are hard to read, so the heading of the contacts has them only while it is folded. */
    if (keys.names_bars && pt_key_row_has_bars(&view->sheet, row->tracks) &&
        !pt_sheet_view_is_folded(view, view->visible[index])) {
        keys.tracks = (pt_index_run){0, 0};
    }
    pt_key_row_draw(view->panel, &view->sheet, &view->axis, &keys);
}

static void draw_footer(const pt_sheet_view *view, pt_area area)
{
    const pt_sheet_panel_state *state = view->state;
    const int hidden_below = view->visible_count - state->top - view->body.rows;
    pt_text_row text = {0};
    pt_time_range span;
    if (state->gesture == PT_SHEET_KEY_BOX) {
        pt_text_row_add(&text, 0, PT_THEME_MODE, " box ");
    }
    if (pt_sheet_selected_span(&view->sheet, &span)) {
        pt_text_row_add(&text, 0, PT_THEME_BAR_WARNING, " %s ",
                        pt_frames_name_of(view->axis.grid, span).text);
        pt_text_row_add(&text, 4, PT_THEME_BAR_WARNING, "selected ");
    }
    pt_text_row_add(&text, 2, PT_THEME_BAR, " step %df ", state->step);
    pt_text_row_add(&text, 1, PT_THEME_MODE, "%s", state->replaces ? " overwrite " : "");
    if (hidden_below > 0) {
        pt_text_row_add(&text, 3, PT_THEME_BAR, " %d more row%s ", hidden_below,
                        hidden_below == 1 ? "" : "s");
    }
    pt_text_row_add(&text, 5, PT_THEME_BAR, " %s",
                    pt_sheet_view_cursor_row(view)->depth > 1 ? pt_sheet_view_cursor_row(view)->name : "");
    pt_screen_fill(view->panel->context->screen, area, PT_THEME_BAR);
    pt_text_row_draw(&text, view->panel->context->screen, area);
}

static void draw_view(pt_sheet_view *view)
{
    const pt_screen *screen = view->panel->context->screen;
    const pt_area area = view->panel->area;
    const pt_action *action = pt_editor_action(view->panel->context->editor);
    char rate[32];
    snprintf(rate, sizeof rate, " %.5g fps", view->axis.grid.rate);
    pt_screen_fill(screen, pt_area_row(area, 0), PT_THEME_BAR);
    pt_screen_put_text(screen, pt_area_row(area, 0), PT_THEME_BAR, rate);
    pt_time_axis_draw_ruler(&view->axis, view->panel, area.row);
    for (int line = 0; line < view->body.rows && pt_sheet_view_index_at(view, line) < view->visible_count;
         line++) {
        draw_row(view, pt_sheet_view_index_at(view, line), pt_area_row(view->body, line));
    }
    if (view->sheet.track_count == 0 && view->body.rows > 1) {
        pt_screen_put_text(screen, pt_area_row(view->body, 1), NOTE,
                           action && action->strips ? " A mix has no keys; :bake NAME makes some"
                                                    : " No keys yet: a keys the pose, o picks a clip");
    }
    if (view->body.rows + 1 < area.rows) {
        draw_footer(view, pt_area_row(area, area.rows - 1));
    }
}

static void draw(pt_panel *panel)
{
    pt_sheet_panel_state *state = panel->state;
    state->gesture = pt_panel_has_focus(panel) ? state->gesture : PT_SHEET_IDLE;
    pt_screen_fill(panel->context->screen, panel->area, NOTE);
    pt_sheet_view view;
    if (pt_sheet_view_open(&view, panel)) {
        draw_view(&view);
    }
    pt_sheet_release(&view.sheet);
}

static void end_drag(pt_panel *panel)
{
    pt_sheet_panel_state *state = panel->state;
    state->gesture = PT_SHEET_IDLE;
}

static void release(pt_panel *panel)
{
    pt_sheet_panel_state *state = panel->state;
    pt_block_release((const void *)state->toggled_rows);
    pt_buffer_release(&state->cursor_name);
    pt_buffer_release(&state->anchor_name);
}

static const pt_key COUNTED_KEYS[] = {
    'q', 'w', 'e', 'f', 'Q', 'W',         'E',          'F',       '(',         ')',        '<',
    '>', ',', '.', '[', ']', PT_KEY_LEFT, PT_KEY_RIGHT, PT_KEY_UP, PT_KEY_DOWN, PT_KEY_NONE};

const pt_panel_type pt_dope_sheet_panel = {
    .name = "sheet",
    .title = "dope sheet",
    .side = PT_PANEL_SHEET,
    .min_columns = 36,
    .min_rows = 6,
    .state_size = sizeof(pt_sheet_panel_state),
    .initial_state = &INITIAL_STATE,
    .release = release,
    .draw = draw,
    .key = pt_sheet_press_key,
    .mouse = pt_sheet_use_mouse,
    .end_drag = end_drag,
    .starts_hidden = true,
    .toggle_moves_focus = true,
    .toggle_summary =
        "Show or hide the dope sheet. It has a row of keys for each object, body part, morph and contact.",
    .help_section = PT_PANEL_HELP_PLAYBACK,
    .keys = pt_sheet_keys,
    .counted_keys = COUNTED_KEYS,
};
