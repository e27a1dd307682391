#include "tui/panels/sheet/sheet_view.h"
#include "commands/words.h"

enum { MIN_ROWS_FOR_FOOTER = 6 };

static int find_toggled(const pt_sheet_view *view, int row)
{
    const char *const *names = view->state->toggled_rows;
    pt_buffer name = {0};
    int index = pt_count(names) - 1;
    if (index >= 0) {
        pt_sheet_write_row_name(&view->sheet, row, &name);
    }
    while (index >= 0 && strcmp(names[index], pt_buffer_text(&name)) != 0) {
        index--;
    }
    pt_buffer_release(&name);
    return index;
}

/* The summary, the first object and its contacts start unfolded. */
bool pt_sheet_view_is_folded(const pt_sheet_view *view, int row)
{
    const pt_sheet_row *own = &view->sheet.rows[row];
    const bool has_contacts = own->end > row + 1 && pt_sheet_row_is(own + 1, "contact");
    const bool starts_open = row == 0 || (row == 1 && own->object != PT_NO_OBJECT) || has_contacts;
    return own->end > row + 1 && starts_open == (find_toggled(view, row) >= 0);
}

static void name_cursor(pt_sheet_view *view)
{
    pt_buffer_clear(&view->state->cursor_name);
    pt_sheet_write_row_name(&view->sheet, view->visible[view->state->cursor], &view->state->cursor_name);
}

/* The cursor stays in its line if its row has gone. */
static void find_cursor(pt_sheet_view *view)
{
    pt_sheet_panel_state *state = view->state;
    pt_error ignored;
    int row = 0;
    if (pt_sheet_find_row(&view->sheet, PT_NO_OBJECT, pt_sheet_view_cursor_name(view), &row, &ignored) ==
        PT_OK) {
        for (int i = 0; i < view->visible_count && view->visible[i] <= row; i++) {
            state->cursor = i;
        }
    }
    state->cursor = pt_min(state->cursor, view->visible_count - 1);
    name_cursor(view);
}

bool pt_sheet_view_open(pt_sheet_view *view, pt_panel *panel)
{
    const pt_area area = panel->area;
    const int margin = pt_time_axis_margin(area);
    pt_error ignored;
    *view = (pt_sheet_view){.panel = panel, .state = panel->state};
    if (pt_editor_sheet(panel->context->editor, &view->sheet, &ignored) != PT_OK) {
        return false;
    }
    view->visible = pt_arena_allocate(&view->sheet.arena, view->sheet.row_count, sizeof *view->visible);
    if (!view->visible) {
        return false;
    }
    for (int row = 0; row < view->sheet.row_count;
         row = pt_sheet_view_is_folded(view, row) ? view->sheet.rows[row].end : row + 1) {
        view->visible[view->visible_count++] = row;
    }
    find_cursor(view);
    view->body = (pt_area){area.column, area.row + 1, area.columns,
                           area.rows - 1 - (area.rows >= MIN_ROWS_FOR_FOOTER)};
    view->state->top = pt_clamp(view->state->top, 0, pt_max(view->visible_count - view->body.rows, 0));
    view->axis = view->state->gesture >= PT_SHEET_MOUSE_BOX
                     ? view->state->drag.axis
                     : pt_time_axis_of_view(
                           panel, (pt_area){area.column + margin, area.row, area.columns - margin - 1, 1});
    return true;
}

void pt_sheet_view_scroll_to_cursor(pt_sheet_view *view)
{
    pt_sheet_panel_state *state = view->state;
    const int lowest = state->cursor + 1 - pt_max(view->body.rows, 2);
    state->top = pt_max(pt_clamp(state->top, lowest, state->cursor - 1), 0);
}

/* The row's first rotation, which is what an animator looks at first, or else its first track. */
static const pt_track *main_track(const pt_sheet *sheet, const pt_sheet_row *row)
{
    for (int i = row->tracks.first; i < row->tracks.end; i++) {
        if (sheet->tracks[i].kind == PT_TRACK_CURVE && sheet->tracks[i].curve->path.property == PT_ROTATION) {
            return &sheet->tracks[i];
        }
    }
    return &sheet->tracks[row->tracks.first];
}

static void publish_row(const pt_sheet_view *view, const pt_sheet_row *row)
{
    const pt_track *track = main_track(&view->sheet, row);
    const pt_property_path path = track->curve->path;
    pt_active_row *active = &view->panel->context->time_view.active_row;
    if (track->kind != PT_TRACK_UNPLAYED) {
        *active =
            (pt_active_row){.serial = active->serial + 1, .object = track->object, .property = path.property};
        snprintf(active->bone, sizeof active->bone, "%s", path.bone ? path.bone : "");
        snprintf(active->name, sizeof active->name, "%s", path.name ? path.name : "");
    }
}

static void select_joint(const pt_sheet_view *view, const pt_sheet_row *row)
{
    const pt_editor *editor = view->panel->context->editor;
    if (row->object != editor->selection.object ||
        !(pt_sheet_row_is(row, "joint") || pt_sheet_row_is(row, "contact"))) {
        return;
    }
    const pt_armature *armature = pt_editor_object(editor)->armature;
    const int bone = pt_armature_find(armature, row->name);
    if (bone != PT_NO_BONE && bone != editor->selection.joint && armature->bones[bone].is_joint) {
        pt_runner_run_with(view->panel->context->runner, "select", row->name);
    }
}

void pt_sheet_view_move_cursor(pt_sheet_view *view, int index)
{
    view->state->cursor = pt_clamp(index, 0, view->visible_count - 1);
    name_cursor(view);
    pt_sheet_view_scroll_to_cursor(view);
    const pt_sheet_row *row = pt_sheet_view_cursor_row(view);
    select_joint(view, row);
    if (row->depth > 0 && !pt_sheet_row_is(row, "object")) {
        publish_row(view, row);
    }
}

static void toggle_fold(pt_sheet_view *view)
{
    const char *const *names = view->state->toggled_rows;
    const int index = find_toggled(view, view->visible[view->state->cursor]);
    if (index >= 0) {
        const char *const *fewer = (const char *const *)pt_block_remove((const void *)names, index);
        view->state->toggled_rows = fewer ? fewer : names;
        return;
    }
    const char *name = pt_block_from_text(pt_sheet_view_cursor_name(view));
    const char **grown =
        name ? (const char **)pt_block_resize((const void *)names, &pt_links_type, pt_count(names) + 1)
             : NULL;
    if (!grown) {
        pt_block_release(name);
        return;
    }
    grown[pt_count(grown) - 1] = name;
    view->state->toggled_rows = grown;
}

static void activate_object(const pt_sheet_view *view, int object)
{
    pt_buffer line = {0};
    pt_buffer_append_text(&line, "object ");
    pt_word_quote(&line, view->sheet.document->objects[object].name);
    pt_runner_run(view->panel->context->runner, pt_buffer_text(&line));
    pt_buffer_release(&line);
}

void pt_sheet_view_enter_row(pt_sheet_view *view)
{
    const pt_sheet_row *row = pt_sheet_view_cursor_row(view);
    if (row->end > view->visible[view->state->cursor] + 1) {
        toggle_fold(view);
        return;
    }
    if (row->object != PT_NO_OBJECT && row->object != view->panel->context->editor->selection.object) {
        activate_object(view, row->object);
    }
    select_joint(view, row);
    if (pt_sheet_row_is(row, "weights")) {
        pt_runner_run(view->panel->context->runner, "sheet split");
    }
}

void pt_sheet_view_start_box(pt_sheet_view *view, pt_sheet_gesture gesture, pt_select_mode mode, float time)
{
    pt_sheet_panel_state *state = view->state;
    state->gesture = gesture;
    state->box_mode = mode;
    state->anchor_time = time;
    state->is_selection_implied = false;
    pt_buffer_clear(&state->anchor_name);
    pt_buffer_append_text(&state->anchor_name, pt_sheet_view_cursor_name(view));
}

/* An empty box is no error while it is being drawn. */
void pt_sheet_view_select_box(pt_sheet_view *view, float time)
{
    pt_sheet_panel_state *state = view->state;
    pt_command_runner *runner = view->panel->context->runner;
    const pt_time_range range = {pt_minf(state->anchor_time, time), pt_maxf(state->anchor_time, time)};
    if (state->box_mode == PT_SELECT_SET) {
        pt_runner_run(runner, "sheet deselect");
    }
    pt_run_key_selection(view->panel, pt_buffer_text(&state->anchor_name), pt_sheet_view_cursor_name(view),
                         &range, state->box_mode);
    pt_message_clear(runner->message);
}
