/* Selecting keys by the dope sheet's rows, and editing the selected keys. */
#include "base/limits.h"
#include "commands/groups.h"
#include "commands/time_arguments.h"
#include "editor/keys/key_modes.h"
#include "editor/keys/sheet_clipboard.h"
#include "editor/keys/sheet_editing.h"
#include "editor/keys/sheet_selection.h"
#include "editor/seeking.h"
#include "io/common/json_write.h"

enum { MAX_SCALE = 1000 };

static pt_status select_keys(const pt_call *call)
{
    const char *row = pt_call_text(call, 0);
    pt_key_box box = {row, pt_call_option(call, "to", row), {-PT_MAX_SECONDS, PT_MAX_SECONDS}};
    int mode = PT_SELECT_SET;
    if ((call->count > 1 && pt_call_time_range(call, 1, &box.range) != PT_OK) ||
        pt_call_choice_option(call, "mode", PT_SELECT_MODE_NAMES, &mode) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_select_keys(call->editor, &box, (pt_select_mode)mode, call->error);
}

static pt_status deselect(const pt_call *call)
{
    pt_editor_set_selected_keys(call->editor, NULL);
    return PT_OK;
}

static pt_status read_selected_span(const pt_call *call, pt_time_range *span)
{
    pt_sheet sheet;
    const pt_status status = pt_editor_sheet_with_selection(call->editor, &sheet, span, call->error);
    pt_sheet_release(&sheet);
    return status;
}

#define REPLACE_USAGE "[replace=on|off]"

static pt_status apply_map(const pt_call *call, pt_time_map map)
{
    bool replaces = false;
    if (pt_call_switch_option(call, "replace", &replaces) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_move_selected_keys(call->editor, map, replaces, call->error);
}

static pt_status move_keys(const pt_call *call)
{
    float offset = 0;
    if (pt_call_time_offset(call, pt_call_text(call, 0), &offset) != PT_OK) {
        return call->error->status;
    }
    return apply_map(call, (pt_time_map){.scale = 1, .offset = (double)offset});
}

/* The first argument, or else the playhead. */
static pt_status read_time(const pt_call *call, float *time)
{
    *time = call->editor->time;
    return call->count > 0 ? pt_call_seconds(call, pt_call_text(call, 0), time) : PT_OK;
}

static pt_status place_keys(const pt_call *call)
{
    float time = 0;
    pt_time_range span;
    if (read_time(call, &time) != PT_OK || read_selected_span(call, &span) != PT_OK) {
        return call->error->status;
    }
    const pt_status status =
        apply_map(call, (pt_time_map){.scale = 1, .offset = (double)time - (double)span.first});
    call->editor->time = call->count == 0 ? time : call->editor->time;
    return status;
}

static pt_status scale_keys(const pt_call *call)
{
    double factor = 1;
    pt_time_range span;
    const char *pivot = pt_call_option(call, "pivot", NULL);
    if (pt_call_number(call, pt_call_text(call, 0), &factor) != PT_OK ||
        read_selected_span(call, &span) != PT_OK ||
        (pivot && pt_call_seconds(call, pivot, &span.first) != PT_OK)) {
        return call->error->status;
    }
    if (factor <= 0 || factor > MAX_SCALE) {
        return pt_call_fail(call, "a factor is above 0, and at most %d", MAX_SCALE);
    }
    return apply_map(call, (pt_time_map){.pivot = (double)span.first, .scale = factor});
}

static pt_status stretch_keys(const pt_call *call)
{
    float amount = 0;
    int moves_last = 1;
    pt_time_range span;
    if (pt_call_time_offset(call, pt_call_text(call, 0), &amount) != PT_OK ||
        pt_call_choice_option(call, "end", "first|last", &moves_last) != PT_OK ||
        read_selected_span(call, &span) != PT_OK) {
        return call->error->status;
    }
    const double length = (double)span.last - (double)span.first;
    const double new_length = length + (double)(moves_last ? amount : -amount);
    if (length <= (double)PT_KEY_TOLERANCE) {
        return pt_call_fail(call, "stretching needs selected keys at two times or more");
    }
    if (new_length <= (double)PT_KEY_TOLERANCE) {
        return pt_call_fail(call, "the selected keys cannot get any closer");
    }
    return apply_map(call, (pt_time_map){.pivot = (double)(moves_last ? span.first : span.last),
                                         .scale = new_length / length});
}

static pt_status snap_keys(const pt_call *call)
{
    return apply_map(call, (pt_time_map){.scale = 1, .snaps = true});
}

static pt_status delete_keys(const pt_call *call)
{
    return pt_editor_delete_selected_keys(call->editor, call->error);
}

static pt_status copy_keys(const pt_call *call)
{
    return pt_editor_copy_selected_keys(call->editor, call->error);
}

static pt_status paste_keys(const pt_call *call)
{
    float time = 0;
    return read_time(call, &time) == PT_OK ? pt_editor_paste_copied_keys(call->editor, time, call->error)
                                           : call->error->status;
}

static pt_status duplicate_keys(const pt_call *call)
{
    float time = 0;
    return read_time(call, &time) == PT_OK
               ? pt_editor_duplicate_selected_keys(call->editor, time, call->error)
               : call->error->status;
}

static pt_status interpolate(const pt_call *call)
{
    int choice = 0;
    if (pt_call_choice_argument(call, 0, PT_KEY_MODE_NAMES, &choice) != PT_OK) {
        return call->error->status;
    }
    return pt_editor_interpolate_selected_keys(call->editor, PT_KEY_MODES[choice], call->error);
}

static pt_status split_morphs(const pt_call *call)
{
    return pt_editor_split_morph_rows(call->editor, call->error);
}

/* Writes a member with the times of the row's keys, or of its selected keys. */
static void write_times(pt_buffer *json, const pt_sheet *sheet, const pt_sheet_row *row, bool only_selected)
{
    pt_buffer_printf(json, ",\"%s\":[", only_selected ? "selected" : "keys");
    const char *comma = "";
    for (float time = -PT_MAX_SECONDS; pt_sheet_next_key(sheet, row->tracks, time, 1, &time);) {
        if (!only_selected || pt_sheet_has_key(sheet, row->tracks, (pt_time_range){time, time}, true)) {
            pt_buffer_append_text(json, comma);
            pt_json_write_number(json, (double)time);
            comma = ",";
        }
    }
    pt_buffer_append_text(json, "]");
}

/* Names the row and those under it. */
static void write_sheet(pt_buffer *json, const pt_editor *editor, const pt_sheet *sheet, int first,
                        bool lists_keys)
{
    const pt_sheet_row *row = &sheet->rows[first];
    const pt_frame_grid grid = pt_editor_frame_grid(editor);
    pt_buffer_append_text(json, "{\"fps\":");
    pt_json_write_number(json, grid.rate);
    pt_json_write_field(json, "frame", pt_frame_at(grid, (double)editor->time));
    if (lists_keys) {
        write_times(json, sheet, row, false);
        write_times(json, sheet, row, true);
    }
    pt_buffer_append_text(json, ",\"rows\":[");
    pt_buffer name = {0};

    for (int i = first; i < row->end; i++) {
        pt_buffer_clear(&name);
        pt_sheet_write_row_name(sheet, i, &name);
        pt_buffer_append_text(json, i > first ? "," : "");
        pt_json_write_text(json, pt_buffer_text(&name));
    }
    pt_buffer_release(&name);
    pt_buffer_append_text(json, "]}\n");
}

static pt_status print_sheet(const pt_call *call)
{
    pt_sheet sheet;
    int row = 0;
    pt_status status = pt_editor_sheet(call->editor, &sheet, call->error);
    if (status == PT_OK && call->count > 0) {
        status = pt_sheet_find_row(&sheet, call->editor->selection.object, pt_call_text(call, 0), &row,
                                   call->error);
    }
    if (status == PT_OK) {
        pt_buffer json = {0};
        write_sheet(&json, call->editor, &sheet, row, call->count > 0);
        status = pt_editor_print(call->editor, &json, call->error);
    }
    pt_sheet_release(&sheet);
    return status;
}

const pt_command pt_sheet_commands[] = {
    {"sheet select", "ROW [FROM:TO] [to=ROW] [mode=" PT_SELECT_MODE_NAMES "]",
     "Select the keys of a row of the dope sheet: all of them, or those at a time or in a range. The row "
     "`all` is the "
     "whole shot, and to= selects a box of rows.",
     select_keys},
    {"sheet deselect", "", "Select no keys.", deselect},
    {"sheet move", "SECONDS " REPLACE_USAGE,
     "Move the selected keys by this many seconds. A key in the way is an error, unless you give replace=on.",
     move_keys},
    {"sheet place", "[SECONDS] " REPLACE_USAGE,
     "Move the selected keys to start at the playhead, or at a time.", place_keys},
    {"sheet scale", "FACTOR [pivot=SECONDS] " REPLACE_USAGE,
     "Scale the selected keys in time, about the first of them or about a pivot.", scale_keys},
    {"sheet stretch", "SECONDS [end=first|last] " REPLACE_USAGE,
     "Scale the selected keys so that the last one, or the first, moves by this many seconds.", stretch_keys},
    {"sheet snap", REPLACE_USAGE, "Move each selected key to the nearest frame.", snap_keys},
    {"sheet delete", "", "Delete the selected keys and contacts.", delete_keys},
    {"sheet copy", "", "Copy the selected keys and contacts.", copy_keys},
    {"sheet paste", "[SECONDS]",
     "Paste what `sheet copy` copied, at the playhead or at a time. It replaces the keys that it covers.",
     paste_keys},
    {"sheet duplicate", "[SECONDS]", "Copy the selected keys to the playhead, or to a time.", duplicate_keys},
    {"sheet interpolate", PT_KEY_MODE_NAMES,
     "Set the interpolation from the selected keys to the following keys.", interpolate},
    {"sheet split", "",
     "Give each morph a row of its own, where a file has keyed all of a mesh's morphs together.",
     split_morphs},
    {"print sheet", "[ROW]",
     "Print the frame rate, the frame and the dope sheet's rows as JSON. With a row, also its keys.",
     print_sheet},
    {0},
};
