#include "tui/panels/sheet/key_row.h"

static const pt_rgba GRID = {88, 88, 88, 255};
static const pt_rgba KEY = {228, 228, 228, 255};
static const pt_rgba DENSE_KEYS = {148, 148, 148, 255};
static const pt_rgba SELECTED_KEY = {255, 175, 0, 255};
static const pt_rgba CONTACT_END = {95, 215, 135, 255};
static const pt_rgba PLAYHEAD = {135, 0, 0, 255};
static const pt_cell_style BAR = {{255, 255, 255, 255}, {0, 135, 95, 255}, false, false};
static const pt_cell_style SELECTED_BAR = {{0, 0, 0, 255}, {255, 175, 0, 255}, true, true};

static void add_keys(pt_key_cell *cell, const pt_track *track, pt_index_run keys)
{
    const pt_time_range times = pt_track_times_of(track, keys);
    const bool is_first = !cell->has_keys && !cell->has_contact_ends;
    const int selected = pt_track_count_selected(track, keys);
    cell->times.first = is_first ? times.first : pt_minf(cell->times.first, times.first);
    cell->times.last = is_first ? times.last : pt_maxf(cell->times.last, times.last);
    cell->has_keys |= track->kind != PT_TRACK_CONTACTS;
    cell->has_contact_ends |= track->kind == PT_TRACK_CONTACTS;
    cell->has_selected |= selected > 0;
    cell->has_unselected |= selected < keys.end - keys.first;
}

/* Jumps from the first key of each column to the first of the next. */
static void add_track(pt_key_cell *cells, const pt_track *track, const pt_time_axis *axis)
{
    const pt_curve *curve = track->curve;
    int key = pt_curve_keys_up_to(curve, (float)pt_time_axis_time(axis, axis->column));
    while (key < pt_count(curve->times)) {
        const int column = pt_max(pt_time_axis_column(axis, curve->times[key]), axis->column);
        if (column >= axis->column + axis->columns) {
            return;
        }
        int end = pt_curve_keys_up_to(curve, (float)pt_time_axis_time(axis, column + 1));
        while (end > key + 1 && pt_time_axis_column(axis, curve->times[end - 1]) > column) {
            end--;
        }
        end = pt_max(end, key + 1);
        add_keys(&cells[column - axis->column], track, (pt_index_run){key, end});
        key = end;
    }
}

pt_key_cell *pt_key_cells(pt_sheet *sheet, pt_index_run tracks, const pt_time_axis *axis)
{
    pt_key_cell *cells = pt_arena_allocate_zeroed(&sheet->arena, axis->columns, sizeof *cells);
    for (int i = tracks.first; cells && i < tracks.end; i++) {
        if (i == tracks.first || !pt_tracks_are_alike(&sheet->tracks[i], &sheet->tracks[i - 1])) {
            add_track(cells, &sheet->tracks[i], axis);
        }
    }
    return cells;
}

bool pt_key_row_has_bars(const pt_sheet *sheet, pt_index_run tracks)
{
    bool has_bars = tracks.end > tracks.first;
    for (int i = tracks.first; has_bars && i < tracks.end; i++) {
        has_bars = sheet->tracks[i].kind == PT_TRACK_CONTACTS;
    }
    return has_bars;
}

const char *pt_name_without_prefix(const char *name)
{
    const char *colon = strrchr(name, ':');
    return colon && colon[1] ? colon + 1 : name;
}

typedef struct row_painter {
    const pt_screen *screen;
    const pt_time_axis *axis;
    const pt_key_row *row;
    int playhead; /* its column */
} row_painter;

static void put(const row_painter *painter, int column, pt_cell_style style, const char *unicode,
                const char *ascii)
{
    const pt_time_axis *axis = painter->axis;
    if (column >= axis->column && column < axis->column + axis->columns) {
        const bool is_selected_bar = style.bold;
        style.background = column == painter->playhead && !is_selected_bar ? PLAYHEAD : style.background;
        pt_screen_put_text(painter->screen, (pt_area){column, painter->row->row, 1, 1}, style,
                           painter->screen->ascii ? ascii : unicode);
    }
}

/* A dot under each number of the ruler, and the playhead. */
static void draw_background(const row_painter *painter)
{
    const pt_time_axis *axis = painter->axis;
    const pt_cell_style style = {GRID, painter->row->background, false, false};
    const double step = pt_time_axis_label_step(axis);
    const double first = floor(pt_frame_at(axis->grid, (double)axis->span.first) / step) * step;
    pt_screen_fill(painter->screen, (pt_area){axis->column, painter->row->row, axis->columns, 1}, style);
    for (int i = 0;
         i < axis->columns && pt_frame_time(axis->grid, first + (i - 1) * step) < (double)axis->span.last;
         i++) {
        put(painter, pt_time_axis_column(axis, (float)pt_frame_time(axis->grid, first + i * step)), style,
            "·", ".");
    }
    put(painter, painter->playhead, (pt_cell_style){.colour = KEY}, "│", "|");
}

/* Whether the keys of two cells are on successive frames, or closer. */
static bool are_successive(const pt_time_axis *axis, const pt_key_cell *earlier, const pt_key_cell *later)
{
    return earlier->has_keys && later->has_keys &&
           (double)(later->times.first - earlier->times.last) * axis->grid.rate <= 1 + PT_FRAME_TOLERANCE;
}

/* Where a column is longer than a frame, keys on every frame make an even band. */
static bool is_dense(const pt_time_axis *axis, const pt_key_cell *cells, int index)
{
    const pt_key_cell *cell = &cells[index];
    const bool hides_frames =
        (double)(axis->span.last - axis->span.first) * axis->grid.rate > axis->columns - 1;
    return cell->times.last - cell->times.first > PT_KEY_TOLERANCE ||
           (hides_frames && ((index > 0 && are_successive(axis, cell - 1, cell)) ||
                             (index + 1 < axis->columns && are_successive(axis, cell, cell + 1))));
}

static void draw_cell(const row_painter *painter, const pt_key_cell *cells, int index)
{
    const pt_key_cell *cell = &cells[index];
    const int column = painter->axis->column + index;
    const bool is_partly_selected = cell->has_selected && cell->has_unselected;
    pt_cell_style style = {SELECTED_KEY, painter->row->background, false, cell->has_selected};
    if (!cell->has_keys) {
        style.colour = cell->has_selected ? SELECTED_KEY : CONTACT_END;
        put(painter, column, style, "+", "+");
    } else if (is_dense(painter->axis, cells, index)) {
        style.colour = cell->has_selected ? SELECTED_KEY : DENSE_KEYS;
        put(painter, column, style, is_partly_selected ? "□" : "■", is_partly_selected ? "=" : "#");
    } else {
        style.colour = cell->has_selected ? SELECTED_KEY : KEY;
        put(painter, column, style, is_partly_selected ? "◇" : "◆", is_partly_selected ? "*" : "o");
    }
}

/* A line joins keys on successive frames, so that a gap always means a frame with no key. */
static void draw_cells(const row_painter *painter, const pt_key_cell *cells)
{
    const pt_time_axis *axis = painter->axis;
    int previous = -1;
    for (int i = 0; i < axis->columns; i++) {
        const bool is_joined = previous >= 0 && are_successive(axis, &cells[previous], &cells[i]);
        for (int between = previous + 1; is_joined && between < i; between++) {
            put(painter, axis->column + between,
                (pt_cell_style){DENSE_KEYS, painter->row->background, false, false}, "─", "-");
        }
        if (cells[i].has_keys || cells[i].has_contact_ends) {
            draw_cell(painter, cells, i);
            previous = i;
        }
    }
}

static void draw_bar_name(const row_painter *painter, const char *name, pt_index_run columns,
                          pt_cell_style style)
{
    const int room = columns.end - columns.first;
    const char *text = pt_name_without_prefix(name);
    if (room >= 3) {
        pt_screen_put_text(painter->screen, (pt_area){columns.first, painter->row->row, room, 1}, style,
                           text);
    }
}

/* An open contact has no end, and runs to the edge. */
static void draw_bar(const row_painter *painter, const pt_track *track, int index)
{
    const pt_time_axis *axis = painter->axis;
    const pt_contact *contact = pt_track_contact(track, index);
    const int first = pt_time_axis_column(axis, contact->range.first);
    const int last = pt_time_axis_column(axis, contact->range.last);
    const pt_cell_style style = pt_track_contact_is_selected(track, index) ? SELECTED_BAR : BAR;
    for (int column = first + 1; column < last; column++) {
        put(painter, column, style, "═", "=");
    }
    if (painter->row->names_bars) {
        draw_bar_name(painter, contact->bone, (pt_index_run){first + 1, last}, style);
    }
    const char *start = first == last ? "|" : "[";
    put(painter, last, pt_track_is_selected(track, 2 * index + 1) ? SELECTED_BAR : BAR, "]", "]");
    put(painter, first, pt_track_is_selected(track, 2 * index) ? SELECTED_BAR : BAR, start, start);
}

void pt_key_row_draw(const pt_panel *panel, pt_sheet *sheet, const pt_time_axis *axis, const pt_key_row *row)
{
    const row_painter painter = {panel->context->screen, axis, row,
                                 pt_time_axis_column(axis, panel->context->editor->time)};
    draw_background(&painter);
    if (pt_key_row_has_bars(sheet, row->tracks)) {
        for (const pt_track *track = sheet->tracks + row->tracks.first;
             track < sheet->tracks + row->tracks.end; track++) {
            for (int i = 0; i < pt_track_contact_count(track); i++) {
                draw_bar(&painter, track, i);
            }
        }
        return;
    }
    const pt_key_cell *cells = pt_key_cells(sheet, row->tracks, axis);
    if (cells) {
        draw_cells(&painter, cells);
    }
}
