#include "tui/panels/sheet/key_drag.h"

#include "base/text.h"
#include "tui/panels/sheet/key_row.h"

void pt_run_key_selection(const pt_panel *panel, const char *row, const char *last_row,
                          const pt_time_range *range, pt_select_mode mode)
{
    pt_buffer line = {0};
    pt_buffer_append_text(&line, "sheet select ");
    pt_word_write(&line, row);
    if (range) {
        pt_buffer_printf(&line, " %.9g:%.9g", fmax((double)range->first, 0), fmax((double)range->last, 0));
    }
    pt_buffer_append_text(&line, " to=");
    pt_word_write(&line, last_row);
    pt_buffer_printf(&line, " mode=%s", pt_text_choice_name(PT_SELECT_MODE_NAMES, (int)mode).text);
    pt_runner_run(panel->context->runner, pt_buffer_text(&line));
    pt_buffer_release(&line);
}

/* The end of a bar resizes it, and the rest moves it. */
static bool find_bar(const pt_track *track, const pt_time_axis *axis, int column, pt_key_hit *hit)
{
    for (int i = pt_track_contact_count(track) - 1; i >= 0; i--) {
        const pt_time_range range = pt_track_contact(track, i)->range;
        const int first = pt_time_axis_column(axis, range.first);
        const int last = pt_time_axis_column(axis, range.last);
        if (column >= first && column <= last) {
            hit->times.first = column == last && first < last ? range.last : range.first;
            hit->times.last = column == first && first < last ? range.first : range.last;
            hit->is_selected = hit->times.first < hit->times.last && pt_track_contact_is_selected(track, i);
            return true;
        }
    }
    return false;
}

bool pt_key_hit_find(pt_sheet *sheet, int row, const pt_time_axis *axis, double x, pt_key_hit *hit)
{
    const int column = (int)floor(x);
    const pt_index_run tracks = sheet->rows[row].tracks;
    if (column < axis->column || column >= axis->column + axis->columns) {
        return false;
    }
    if (pt_key_row_has_bars(sheet, tracks)) {
        for (int index = sheet->rows[row].end - 1; index >= row; index--) {
            const pt_sheet_row *own = &sheet->rows[index];
            if (pt_sheet_row_is(own, "contact") &&
                find_bar(&sheet->tracks[own->tracks.first], axis, column, hit)) {
                hit->row = index;
                return true;
            }
        }
        return false;
    }
    const pt_key_cell *cells = pt_key_cells(sheet, tracks, axis);
    const pt_key_cell cell = cells ? cells[column - axis->column] : (pt_key_cell){0};
    *hit = (pt_key_hit){row, cell.times, cell.has_selected && !cell.has_unselected};
    return cell.has_keys || cell.has_contact_ends;
}

void pt_key_hit_select(const pt_panel *panel, const pt_sheet *sheet, const pt_key_hit *hit,
                       pt_select_mode mode)
{
    pt_buffer name = {0};
    pt_sheet_write_row_name(sheet, hit->row, &name);
    const char *row = pt_buffer_text(&name);
    pt_run_key_selection(panel, row, row, &hit->times, mode);
    pt_buffer_release(&name);
}

/* The lowest number of frames that keeps the selected keys from going before the start. */
static double earliest_frames(const pt_key_drag *drag, const pt_editor *editor)
{
    pt_sheet sheet;
    pt_time_range span = {0};
    pt_error ignored;
    const bool has_span = pt_editor_sheet_with_selection(editor, &sheet, &span, &ignored) == PT_OK;
    pt_sheet_release(&sheet);
    if (!has_span || drag->kind == PT_KEY_DRAG_LAST) {
        return (double)-INFINITY;
    }
    return drag->frames - fmax(floor(pt_frame_at(drag->axis.grid, (double)span.first)), 0);
}

void pt_key_drag_to(pt_key_drag *drag, const pt_panel *panel, double x)
{
    static const char *const COMMANDS[] = {"move", "stretch end=first", "stretch"};
    pt_command_runner *runner = panel->context->runner;
    const double seconds = pt_time_axis_time(&drag->axis, x) - pt_time_axis_time(&drag->axis, drag->press_x);
    const double frames =
        fmax(floor(seconds * drag->axis.grid.rate + 0.5), earliest_frames(drag, runner->editor));
    if (frames == drag->frames) {
        return;
    }
    /* Keys that were replaced on the way come back, and a drag that returns leaves no step. */
    if (drag->has_undo_step && (drag->replaces || frames == 0)) {
        pt_runner_run(runner, "undo");
        drag->has_undo_step = false;
        drag->frames = 0;
    }
    pt_message_clear(runner->message);
    if (frames != drag->frames) {
        char line[96];
        snprintf(line, sizeof line, "sheet %s %.0ff replace=%s", COMMANDS[drag->kind], frames - drag->frames,
                 drag->replaces ? "on" : "off");
        pt_runner_run_in_gesture(runner, line, &drag->has_undo_step);
        drag->frames = runner->message->is_error ? drag->frames : frames;
    }
}
