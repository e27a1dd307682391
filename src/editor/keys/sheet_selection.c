#include "editor/keys/sheet_selection.h"

pt_status pt_editor_sheet_with_selection(const pt_editor *editor, pt_sheet *sheet, pt_time_range *span,
                                         pt_error *error)
{
    if (pt_editor_sheet(editor, sheet, error) != PT_OK) {
        return error->status;
    }
    if (!pt_sheet_selected_span(sheet, span)) {
        return pt_fail(error, PT_BAD_INPUT, "no keys are selected; `sheet select` chooses some");
    }
    return PT_OK;
}

void pt_editor_set_selected_keys(pt_editor *editor, const pt_key_set *set)
{
    pt_block_release(editor->sheet.selected);
    editor->sheet.selected = set;
}

static pt_status store_selection(pt_editor *editor, const pt_sheet *sheet, pt_error *error)
{
    pt_editor_set_selected_keys(editor, NULL);
    for (const pt_track *track = sheet->tracks; track < sheet->tracks + sheet->track_count; track++) {
        if (track->selected_count == 0) {
            continue;
        }
        const pt_key_set identity = pt_track_identity(track);
        pt_time_range *ranges = pt_key_set_append(&editor->sheet.selected, &identity, track->selected_count);
        if (!ranges) {
            return pt_fail_memory(error);
        }
        for (int i = 0; i < track->selected_count; i++) {
            ranges[i] = pt_track_times_of(track, track->selected[i]);
        }
    }
    return PT_OK;
}

static pt_status find_tracks(const pt_editor *editor, const pt_sheet *sheet, const pt_key_box *box,
                             pt_index_run *tracks, pt_error *error)
{
    int first = 0;
    int last = 0;
    if (pt_sheet_find_row(sheet, editor->selection.object, box->first_row, &first, error) != PT_OK ||
        pt_sheet_find_row(sheet, editor->selection.object, box->last_row, &last, error) != PT_OK) {
        return error->status;
    }
    *tracks = (pt_index_run){pt_min(sheet->rows[first].tracks.first, sheet->rows[last].tracks.first),
                             pt_max(sheet->rows[first].tracks.end, sheet->rows[last].tracks.end)};
    return PT_OK;
}

static bool are_all_selected(const pt_sheet *sheet, pt_index_run tracks, pt_time_range range)
{
    for (int i = tracks.first; i < tracks.end; i++) {
        const pt_index_run keys = pt_track_keys_in(&sheet->tracks[i], range);
        if (pt_track_count_selected(&sheet->tracks[i], keys) < keys.end - keys.first) {
            return false;
        }
    }
    return true;
}

static pt_status select_in(pt_editor *editor, pt_sheet *sheet, const pt_key_box *box, pt_select_mode mode,
                           pt_error *error)
{
    pt_index_run tracks = {0};
    if (sheet->track_count == 0) {
        return pt_fail(error, PT_BAD_INPUT,
                       "no current action has keys; `key` makes some, `action` chooses a clip, and `bake` "
                       "gives a mix keys");
    }
    if (find_tracks(editor, sheet, box, &tracks, error) != PT_OK) {
        return error->status;
    }
    if (mode != PT_SELECT_REMOVE && !pt_sheet_has_key(sheet, tracks, box->range, false)) {
        return pt_fail(error, PT_BAD_INPUT, "there is no key to select there");
    }
    const bool selects =
        mode == PT_SELECT_TOGGLE ? !are_all_selected(sheet, tracks, box->range) : mode != PT_SELECT_REMOVE;
    for (int i = tracks.first; i < tracks.end; i++) {
        pt_track *track = &sheet->tracks[i];
        if (!pt_track_select(track, pt_track_keys_in(track, box->range), selects, &sheet->arena)) {
            return pt_fail_memory(error);
        }
    }
    return store_selection(editor, sheet, error);
}

pt_status pt_editor_select_keys(pt_editor *editor, const pt_key_box *box, pt_select_mode mode,
                                pt_error *error)
{
    pt_sheet sheet;
    pt_status status = pt_sheet_build(&sheet, editor->document,
                                      mode == PT_SELECT_SET ? NULL : editor->sheet.selected, error);
    if (status == PT_OK) {
        status = select_in(editor, &sheet, box, mode, error);
    }
    pt_sheet_release(&sheet);
    return status;
}
