#include "tui/panels/curves/plot_text.h"

#include "term/braille.h"
#include "tui/panels/curves/plot_lines.h"

static const pt_rgba ZERO_LINE = {88, 88, 88, 255};
static const pt_rgba PLAYHEAD = {95, 0, 0, 255};

/* A dot's alpha. A cell takes the colour of its most important dot. */
enum { GRID_PRIORITY = 40, HANDLE_PRIORITY = 90, CURVE_PRIORITY = 150, SELECTED_PRIORITY = 220 };

enum { BRAILLE_BLANK = 0x2800, DIAMOND = 0x25c6, BULLET = 0x2022, RING = 0x25cb };

typedef struct text_plot {
    const pt_curve_view *view;
    pt_picture *dots;
    pt_cells cells;
    bool is_ascii;
} text_plot;

static pt_pen dotting_pen(const text_plot *plot, pt_rgba colour, int priority)
{
    colour.a = (uint8_t)priority;
    return (pt_pen){plot->dots, colour, 1.02F, .dotting = true};
}

static pt_point selected_point(const pt_curve_view *view)
{
    return pt_curve_view_point(view, pt_curve_view_key_time(view),
                               pt_channels_key(view->channels, view->key)[view->state->channel]);
}

static bool draw_dots(const text_plot *plot)
{
    const pt_curve_view *view = plot->view;
    pt_picture_clear(plot->dots, (pt_rgba){0, 0, 0, 0});
    const pt_pen grid = dotting_pen(plot, ZERO_LINE, GRID_PRIORITY);
    const float zero = pt_plot_pixel(view, plot->dots, pt_curve_view_point(view, 0, 0)).y;
    for (int x = 0; zero >= 0 && zero < (float)plot->dots->height && x < plot->dots->width;
         x += 2 * PT_BRAILLE_WIDTH) {
        pt_pen_pixel(&grid, x, (int)zero);
    }
    for (pt_tangent_side side = PT_TANGENT_IN; side <= PT_TANGENT_OUT; side++) {
        const pt_pen pen = dotting_pen(
            plot, pt_plot_is_chosen(view, side) ? PT_PLOT_SELECTED : PT_PLOT_HANDLE, HANDLE_PRIORITY);
        if (pt_curve_view_shows_handle(view, side)) {
            pt_pen_line(
                &pen, pt_plot_pixel(view, plot->dots, selected_point(view)),
                pt_plot_pixel(view, plot->dots, pt_curve_view_handle(view, side, view->state->channel)));
        }
    }
    pt_pen pens[PT_SHOWN_CHANNELS];
    for (int i = 0; i < PT_SHOWN_CHANNELS; i++) {
        const bool is_selected = i == view->state->channel % PT_SHOWN_CHANNELS;
        pens[i] =
            dotting_pen(plot, pt_plot_colour(view, i), is_selected ? SELECTED_PRIORITY : CURVE_PRIORITY);
    }
    return pt_plot_trace(view, pens);
}

/* `left` and `right` have a bit for each row of dots, from the top. */
static uint32_t ascii_character(unsigned left, unsigned right)
{
    const unsigned rows = left | right;
    const int top = __builtin_ctz(rows);
    const int bottom = 31 - __builtin_clz(rows);
    if (bottom - top < 2) {
        return (uint32_t) "''---._"[top + bottom];
    }
    if (left == 0 || right == 0 || left == right) {
        return '|';
    }
    return left > right ? '/' : '\\';
}

static uint32_t braille_character(unsigned left, unsigned right)
{
    return BRAILLE_BLANK | (left & 7) | (right & 7) << 3 | (left & 8) << 3 | (right & 8) << 4;
}

/* An ASCII character has room for one line, so it takes only the dots of the cell's colour. */
static pt_cell cell_of_dots(const text_plot *plot, int column, int row)
{
    const pt_rgba *corner =
        plot->dots->pixels + row * PT_BRAILLE_HEIGHT * plot->dots->width + column * PT_BRAILLE_WIDTH;
    pt_rgba colour = {0, 0, 0, 0};
    for (int i = 0; i < PT_BRAILLE_WIDTH * PT_BRAILLE_HEIGHT; i++) {
        const pt_rgba dot = corner[i / PT_BRAILLE_WIDTH * plot->dots->width + i % PT_BRAILLE_WIDTH];
        colour = dot.a > colour.a ? dot : colour;
    }
    if (colour.a == 0) {
        return (pt_cell){' ', .background = PT_PLOT_BACKGROUND};
    }
    unsigned sides[PT_BRAILLE_WIDTH] = {0, 0};
    for (int i = 0; i < PT_BRAILLE_WIDTH * PT_BRAILLE_HEIGHT; i++) {
        const pt_rgba dot = corner[i / PT_BRAILLE_WIDTH * plot->dots->width + i % PT_BRAILLE_WIDTH];
        const bool shows = pt_rgba_equal(dot, colour) || (!plot->is_ascii && dot.a > GRID_PRIORITY);
        sides[i % PT_BRAILLE_WIDTH] |= (unsigned)shows << (i / PT_BRAILLE_WIDTH);
    }
    const bool is_bold = colour.a == SELECTED_PRIORITY;
    colour.a = 255;
    return (pt_cell){(plot->is_ascii ? ascii_character : braille_character)(sides[0], sides[1]), colour,
                     PT_PLOT_BACKGROUND, is_bold};
}

static void put_mark(const text_plot *plot, pt_point at, uint32_t character, pt_rgba colour)
{
    const float column = at.x - (float)plot->view->plot.column;
    const float row = at.y - (float)plot->view->plot.row;
    if (column >= 0 && column < (float)plot->cells.columns && row >= 0 && row < (float)plot->cells.rows) {
        pt_cell *cell = &plot->cells.cells[(int)row * plot->cells.columns + (int)column];
        *cell = (pt_cell){character, colour, cell->background, true};
    }
}

/* Without colour, a key's mark is its channel's letter. */
static void put_keys(const text_plot *plot, int channel)
{
    const pt_curve_view *view = plot->view;
    const bool needs_letters = view->panel->context->screen->colour_count == 0 && view->shown.count > 1;
    const uint32_t mark = plot->is_ascii ? '*' : BULLET;
    int first = 0;
    int end = 0;
    pt_curve_view_visible_keys(view, &first, &end);
    for (int key = first; key < end; key++) {
        put_mark(plot,
                 pt_curve_view_point(view, view->channels->curve.times[key],
                                     pt_channels_key(view->channels, key)[channel]),
                 needs_letters ? (uint32_t) "xyz"[channel % PT_SHOWN_CHANNELS] : mark,
                 pt_plot_colour(view, channel));
    }
}

static void put_selected_key(const text_plot *plot)
{
    const pt_curve_view *view = plot->view;
    const uint32_t chosen = plot->is_ascii ? '#' : DIAMOND;
    const uint32_t other = plot->is_ascii ? 'o' : RING;
    for (pt_tangent_side side = PT_TANGENT_IN; side <= PT_TANGENT_OUT; side++) {
        const bool is_chosen = pt_plot_is_chosen(view, side);
        if (pt_curve_view_shows_handle(view, side)) {
            put_mark(plot, pt_curve_view_handle(view, side, view->state->channel), is_chosen ? chosen : other,
                     is_chosen ? PT_PLOT_SELECTED : PT_PLOT_HANDLE);
        }
    }
    const bool is_chosen = view->state->handle == PT_HANDLE_KEY;
    put_mark(plot, selected_point(view), is_chosen ? chosen : '@',
             is_chosen ? PT_PLOT_SELECTED : PT_PLOT_HANDLE);
}

static void fill_cells(const text_plot *plot)
{
    const pt_curve_view *view = plot->view;
    const int playhead = pt_time_axis_column(&view->axis, view->editor->time) - view->plot.column;
    const bool lacks_shades = view->panel->context->screen->colour_count < 256;
    for (int i = 0; i < plot->cells.columns * plot->cells.rows; i++) {
        pt_cell *cell = &plot->cells.cells[i];
        *cell = cell_of_dots(plot, i % plot->cells.columns, i / plot->cells.columns);
        if (i % plot->cells.columns == playhead && !lacks_shades) {
            cell->background = PLAYHEAD;
        } else if (i % plot->cells.columns == playhead && cell->character == ' ') {
            *cell = (pt_cell){':', PT_PLOT_HANDLE, .background = PT_PLOT_BACKGROUND};
        }
    }
    for (int turn = 0; turn < view->shown.count && pt_plot_keys_are_apart(view, 2); turn++) {
        put_keys(plot, pt_plot_channel_in_turn(view, turn));
    }
    put_selected_key(plot);
}

bool pt_plot_draw_text(const pt_curve_view *view)
{
    const pt_panel_context *context = view->panel->context;
    const pt_area area = view->plot;
    text_plot plot = {view, &view->state->picture,
                      .is_ascii = context->screen->ascii || context->canvas->gfx == PT_GFX_ASCII};
    pt_error ignored;
    const bool good = pt_picture_resize(plot.dots, area.columns * PT_BRAILLE_WIDTH,
                                        area.rows * PT_BRAILLE_HEIGHT, &ignored) == PT_OK &&
                      pt_cells_resize(&plot.cells, area.columns, area.rows, &ignored) == PT_OK &&
                      draw_dots(&plot);
    if (good) {
        fill_cells(&plot);
        pt_screen_put_cells(context->screen, area.column, area.row, &plot.cells);
    }
    pt_cells_release(&plot.cells);
    return good;
}
