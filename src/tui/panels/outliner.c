/* The panel on the left. */
#include <string.h>

#include "tui/screen/theme.h"
#include "tui/state.h"

static pt_outliner_rows list(const pt_poser *poser)
{
    return pt_outliner_rows_list(poser->editor, poser->panels.outliner.folded);
}

/* The row of what the mode acts on, or else of the nearest heading above where that would be. */
static int place_of_active(const pt_editor *editor, const pt_outliner_rows *outline)
{
    const pt_outliner_section section =
        editor->mode == PT_MODE_OBJECT ? PT_SECTION_OBJECTS : PT_SECTION_ARMATURE;
    int found = 0;
    for (int place = 0; place < outline->count; place++) {
        const pt_outliner_row row = pt_outliner_row_at(outline, place);
        if (row.section == section && (row.index == PT_HEADING || pt_outliner_row_is_active(editor, row))) {
            found = place;
        }
    }
    return found;
}

static pt_text_style style_of(const pt_poser *poser, pt_outliner_row row, int place)
{
    const pt_outliner *panel = &poser->panels.outliner;
    if (place == panel->cursor && (poser->panels.keys == PT_KEYS_IN_OUTLINER || row.index != PT_HEADING)) {
        return PT_STYLE_SELECTED;
    }
    if (row.index == PT_HEADING) {
        return PT_STYLE_BAR_HEADING;
    }
    return pt_outliner_row_is_active(poser->editor, row) ? PT_STYLE_BAR_WARNING : PT_STYLE_BAR;
}

static void draw_row(const pt_poser *poser, pt_outliner_row row, int place, pt_area area)
{
    const pt_text_style style = style_of(poser, row, place);
    pt_buffer text = {0};
    if (row.index == PT_HEADING) {
        pt_buffer_append_text(&text,
                              poser->panels.outliner.folded[row.section] && row.part > 0 ? "+ " : "- ");
    } else {
        pt_buffer_append_text(&text, row.section == PT_SECTION_ARMATURE ? " " : "  ");
    }
    pt_outliner_row_label(poser->editor, row, area.columns, &text);
    pt_screen_fill(&poser->screen, area, style);
    pt_screen_put_text(&poser->screen, area, style, pt_buffer_text(&text));
    if (pt_screen_text_width(pt_buffer_text(&text), SIZE_MAX) > area.columns) {
        const pt_area last = {area.column + area.columns - 1, area.row, 1, 1};
        pt_screen_put_text(&poser->screen, last, style, poser->screen.ascii ? "~" : "\u2026");
    }
    pt_buffer_release(&text);
}

/* Without the keys, its cursor follows the selection. */
void pt_poser_draw_outliner(pt_poser *poser)
{
    pt_outliner *panel = &poser->panels.outliner;
    const pt_area area = panel->area;
    pt_outliner_rows outline = list(poser);
    panel->cursor = poser->panels.keys == PT_KEYS_IN_OUTLINER ? pt_clamp(panel->cursor, 0, outline.count - 1)
                                                              : place_of_active(poser->editor, &outline);
    const int margin = pt_min(2, (area.rows - 1) / 2);
    const int top = pt_clamp(panel->top, panel->cursor + margin + 1 - area.rows, panel->cursor - margin);
    panel->top = pt_clamp(top, 0, pt_max(outline.count - area.rows, 0));
    pt_screen_fill(&poser->screen, area, PT_STYLE_BAR);
    for (int place = panel->top; place < pt_min(outline.count, panel->top + area.rows); place++) {
        draw_row(poser, pt_outliner_row_at(&outline, place), place, pt_area_row(area, place - panel->top));
    }
    pt_buffer_release(&outline.rows);
}

static void activate(pt_poser *poser, pt_outliner_row row)
{
    if (row.index == PT_HEADING) {
        poser->panels.outliner.folded[row.section] ^= true;
        return;
    }
    pt_buffer lines = {0};
    pt_outliner_row_commands(poser->editor, row, &lines);
    for (size_t at = 0; !lines.failed && at < lines.size; at += strlen((const char *)lines.bytes + at) + 1) {
        pt_poser_run_line(poser, (const char *)lines.bytes + at);
    }
    pt_buffer_release(&lines);
}

static void fold(pt_outliner *panel, const pt_outliner_rows *outline)
{
    panel->folded[pt_outliner_row_at(outline, panel->cursor).section] = true;
    while (pt_outliner_row_at(outline, panel->cursor).index != PT_HEADING) {
        panel->cursor--;
    }
}

bool pt_poser_press_in_outliner(pt_poser *poser, pt_key key)
{
    pt_outliner *panel = &poser->panels.outliner;
    pt_outliner_rows outline = list(poser);
    bool taken = outline.count > 0;
    panel->cursor = pt_clamp(panel->cursor, 0, outline.count - 1);
    if (taken && (key == PT_KEY_UP || key == PT_KEY_DOWN)) {
        panel->cursor = (panel->cursor + (key == PT_KEY_UP ? outline.count - 1 : 1)) % outline.count;
    } else if (taken && key == PT_KEY_LEFT) {
        fold(panel, &outline);
    } else if (taken && key == PT_KEY_RIGHT) {
        panel->folded[pt_outliner_row_at(&outline, panel->cursor).section] = false;
    } else if (taken && key == PT_KEY_ENTER) {
        activate(poser, pt_outliner_row_at(&outline, panel->cursor));
    } else {
        taken = false;
    }
    pt_buffer_release(&outline.rows);
    return taken;
}

void pt_poser_click_in_outliner(pt_poser *poser, const pt_mouse *mouse, int row)
{
    pt_outliner *panel = &poser->panels.outliner;
    if (mouse->button == PT_MOUSE_WHEEL_UP || mouse->button == PT_MOUSE_WHEEL_DOWN) {
        poser->panels.keys = PT_KEYS_IN_OUTLINER;
        panel->cursor += mouse->button == PT_MOUSE_WHEEL_UP ? -3 : 3;
        return;
    }
    pt_outliner_rows outline = list(poser);
    if (panel->top + row < outline.count) {
        activate(poser, pt_outliner_row_at(&outline, panel->top + row));
    }
    pt_buffer_release(&outline.rows);
}
