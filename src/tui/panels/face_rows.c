#include "tui/panels/face_rows.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"
#include "tui/screen/theme.h"

enum {
    MARK_COLUMNS = 2,
    NAME_COLUMNS = 20,
    VALUE_COLUMNS = 6,
    MIN_SLIDER_COLUMNS = 5,
    MAX_SLIDER_COLUMNS = 20
};

#define SLIDER_STYLE ((pt_cell_style){{135, 175, 215, 255}, {28, 28, 28, 255}, false, false})
#define SELECTED_SLIDER_STYLE ((pt_cell_style){{255, 175, 0, 255}, {78, 78, 78, 255}, false, false})

static bool passes(const pt_face_channel *channel, pt_face_filter filter, pt_text_match least)
{
    bool good = !filter.only_in_use || channel->weight != 0 || channel->is_keyed || channel->is_edited;
    char *rest = NULL;
    for (const char *word = strtok_r(filter.text, " ", &rest); good && word;
         word = strtok_r(NULL, " ", &rest)) {
        good = pt_text_match_of(word, channel->path.name) >= least;
    }
    return good;
}

pt_face_rows pt_face_rows_list(const pt_editor *editor, const pt_face_filter *filter)
{
    pt_face_rows rows = {.channels = pt_editor_face_channels(editor)};
    rows.shown = calloc((size_t)pt_count(rows.channels) + 1, sizeof *rows.shown);
    for (pt_text_match least = PT_MATCH_SUBSTRING; rows.shown && rows.count == 0 && least > PT_MATCH_NONE;
         least--) {
        for (int i = 0; i < pt_count(rows.channels); i++) {
            if (passes(&rows.channels[i], *filter, least)) {
                rows.shown[rows.count++] = i;
            }
        }
    }
    return rows;
}

void pt_face_rows_release(pt_face_rows *rows)
{
    pt_block_release(rows->channels);
    free(rows->shown);
    *rows = (pt_face_rows){0};
}

int pt_face_rows_nearest(const pt_face_rows *rows, int channel)
{
    int row = 0;
    while (row < rows->count && rows->shown[row] < channel) {
        row++;
    }
    return pt_min(row, rows->count - 1);
}

pt_area pt_face_row_slider(pt_area area)
{
    const int spare = area.columns - MARK_COLUMNS - NAME_COLUMNS - VALUE_COLUMNS;
    const int columns = pt_clamp(spare, MIN_SLIDER_COLUMNS, MAX_SLIDER_COLUMNS);
    return (pt_area){area.column + area.columns - VALUE_COLUMNS - columns, area.row, columns, 1};
}

static bool has_key_now(const pt_editor *editor, pt_property_path path)
{
    const pt_action *action = pt_editor_action(editor);
    const pt_curve *curve = action ? pt_curves_find(action->curves, path) : NULL;
    return curve && pt_curve_keys_up_to(curve, editor->time + PT_KEY_TOLERANCE) >
                        pt_curve_keys_up_to(curve, editor->time - PT_KEY_TOLERANCE);
}

static const char *mark_of(const pt_editor *editor, const pt_face_channel *channel, bool ascii)
{
    if (channel->is_edited || !channel->is_keyed) {
        return channel->is_edited ? "*" : " ";
    }
    if (has_key_now(editor, channel->path)) {
        return ascii ? "K" : "\u25c6";
    }
    return ascii ? "k" : "\u25c7";
}

static const char *next_character(const char *text)
{
    do {
        text++;
    } while (pt_utf8_is_continuation(*text));
    return text;
}

/* A long name loses its start, since tools put a common prefix there, and the side at the end. */
static void draw_name(const pt_screen *screen, pt_area area, pt_cell_style style, const char *name)
{
    if (pt_screen_text_width(name, SIZE_MAX) > area.columns) {
        area = pt_screen_put_text(screen, area, style, screen->ascii ? "~" : "\u2026");
        while (*name && pt_screen_text_width(name, SIZE_MAX) > area.columns) {
            name = next_character(name);
        }
    }
    pt_screen_put_text(screen, area, style, name);
}

/* Whole cells are coloured blanks, since not every font has block characters. */
static void draw_slider(const pt_screen *screen, pt_area area, float weight, bool is_selected)
{
    static const char *const EIGHTHS[] = {" ",      "\u258f", "\u258e", "\u258d",
                                          "\u258c", "\u258b", "\u258a", "\u2589"};
    const pt_cell_style track = is_selected ? SELECTED_SLIDER_STYLE : SLIDER_STYLE;
    const pt_cell_style bar = {.background = track.colour};
    const int filled = (int)roundf(pt_clampf(weight, 0, 1) * (float)(8 * area.columns));
    for (int eighths = filled; area.columns > 0; eighths -= 8) {
        if (screen->ascii || screen->colour_count < 256) {
            pt_screen_put_text(screen, area, PT_THEME_BAR, eighths >= 4 ? "#" : ".");
        } else {
            pt_screen_put_text(screen, area, eighths >= 8 ? bar : track,
                               EIGHTHS[eighths < 8 ? pt_max(eighths, 0) : 0]);
        }
        area.column++;
        area.columns--;
    }
}

void pt_face_row_draw(const pt_screen *screen, pt_area area, const pt_editor *editor,
                      const pt_face_channel *channel, bool is_selected)
{
    const pt_area slider = pt_face_row_slider(area);
    const pt_area name = {area.column + MARK_COLUMNS, area.row,
                          slider.column - area.column - MARK_COLUMNS - 1, 1};
    const pt_area value = {slider.column + slider.columns, area.row, VALUE_COLUMNS, 1};
    pt_cell_style style = channel->path.property == PT_EXPRESSION ? PT_THEME_BAR_HEADING : PT_THEME_BAR;
    if (is_selected) {
        style = PT_THEME_SELECTED;
        style.reverse = false; /* the panel is reversed where there is no colour */
    }
    char text[16];
    snprintf(text, sizeof text, "%5.*f", fabsf(channel->weight) < 9.995F ? 2 : 0, (double)channel->weight);
    pt_screen_put_text(screen, area, PT_THEME_BAR_WARNING, mark_of(editor, channel, screen->ascii));
    pt_screen_fill(screen, name, style);
    draw_name(screen, name, style, channel->path.name);
    draw_slider(screen, slider, channel->weight, is_selected);
    pt_screen_put_text(screen, value, channel->is_edited ? PT_THEME_BAR_WARNING : PT_THEME_BAR, text);
}
