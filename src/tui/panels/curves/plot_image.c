#include "tui/panels/curves/plot_image.h"

#include "tui/panels/curves/plot_lines.h"

static const pt_rgba GRID = {46, 46, 46, 255};
static const pt_rgba ZERO_LINE = {84, 84, 84, 255};
static const pt_rgba PLAYHEAD = {215, 60, 60, 255};

typedef struct plot_painter {
    const pt_curve_view *view;
    pt_picture *picture;
    float unit; /* the pixels of a thin line, which grows with the terminal's font */
} plot_painter;

static pt_point pixel_of(const plot_painter *painter, float time, float value)
{
    return pt_plot_pixel(painter->view, painter->picture, pt_curve_view_point(painter->view, time, value));
}

static void draw_upright(const plot_painter *painter, float time, pt_rgba colour)
{
    const float x = pixel_of(painter, time, 0).x;
    const pt_pen pen = {painter->picture, .colour = colour};
    for (int y = 0; x >= 0 && x < (float)painter->picture->width && y < painter->picture->height; y++) {
        pt_pen_pixel(&pen, (int)x, y);
    }
}

static void draw_level(const plot_painter *painter, float value, pt_rgba colour)
{
    const float y = pixel_of(painter, 0, value).y;
    const pt_pen pen = {painter->picture, .colour = colour};
    for (int x = 0; y >= 0 && y < (float)painter->picture->height && x < painter->picture->width; x++) {
        pt_pen_pixel(&pen, x, (int)y);
    }
}

static void draw_grid(const plot_painter *painter)
{
    const pt_curve_view *view = painter->view;
    const double frames = pt_time_axis_label_step(&view->axis);
    const double first_frame = floor(pt_frame_at(view->axis.grid, (double)view->axis.span.first) / frames);
    for (int i = 0; i < view->plot.columns; i++) {
        draw_upright(painter, (float)pt_frame_time(view->axis.grid, (first_frame + i) * frames), GRID);
    }
    const double tick = pt_curve_view_tick(view);
    const double first_tick = ceil((double)view->state->range.low / tick);
    for (int i = 0; i <= view->plot.rows; i++) {
        draw_level(painter, (float)((first_tick + i) * tick), first_tick + i == 0 ? ZERO_LINE : GRID);
    }
}

static void draw_disc(const plot_painter *painter, pt_point centre, float diameter, pt_rgba colour)
{
    pt_pen_line(&(pt_pen){painter->picture, colour, .width = diameter * painter->unit}, centre, centre);
}

static void draw_keys(const plot_painter *painter, int channel)
{
    const pt_curve_view *view = painter->view;
    const float diameter = pt_plot_keys_are_apart(view, 2.5F) ? 6 : 3.5F;
    int first = 0;
    int end = 0;
    pt_curve_view_visible_keys(view, &first, &end);
    for (int key = first; key < end; key++) {
        const pt_point at = pixel_of(painter, view->channels->curve.times[key],
                                     pt_channels_key(view->channels, key)[channel]);
        draw_disc(painter, at, diameter, pt_plot_colour(view, channel));
    }
}

static void draw_selected_key(const plot_painter *painter)
{
    const pt_curve_view *view = painter->view;
    const int channel = view->state->channel;
    const pt_point key =
        pixel_of(painter, pt_curve_view_key_time(view), pt_channels_key(view->channels, view->key)[channel]);
    for (pt_tangent_side side = PT_TANGENT_IN; side <= PT_TANGENT_OUT; side++) {
        if (!pt_curve_view_shows_handle(view, side)) {
            continue;
        }
        const pt_point end = pt_plot_pixel(view, painter->picture, pt_curve_view_handle(view, side, channel));
        const bool is_chosen = pt_plot_is_chosen(view, side);
        const pt_rgba colour = is_chosen ? PT_PLOT_SELECTED : PT_PLOT_HANDLE;
        pt_pen_line(&(pt_pen){painter->picture, colour, .width = painter->unit}, key, end);
        draw_disc(painter, end, is_chosen ? 8 : 6, colour);
        draw_disc(painter, end, is_chosen ? 0 : 3.5F, is_chosen ? colour : PT_PLOT_BACKGROUND);
    }
    draw_disc(painter, key, 9, view->state->handle == PT_HANDLE_KEY ? PT_PLOT_SELECTED : PT_PLOT_HANDLE);
    draw_disc(painter, key, 4, pt_plot_colour(view, channel));
}

bool pt_plot_draw_image(const pt_curve_view *view, pt_extent size)
{
    pt_error ignored;
    const plot_painter painter = {view, &view->state->picture,
                                  pt_maxf((float)size.width / (float)view->plot.columns / 7, 1)};
    if (pt_picture_resize(painter.picture, size.width, size.height, &ignored) != PT_OK) {
        return false;
    }
    pt_picture_clear(painter.picture, PT_PLOT_BACKGROUND);
    draw_grid(&painter);
    draw_upright(&painter, view->editor->time, PLAYHEAD);
    pt_pen pens[PT_SHOWN_CHANNELS];
    for (int i = 0; i < PT_SHOWN_CHANNELS; i++) {
        const bool is_selected = i == view->state->channel % PT_SHOWN_CHANNELS;
        pens[i] = (pt_pen){painter.picture, pt_plot_colour(view, i),
                           .width = (is_selected ? 1.8F : 1) * painter.unit};
        pens[i].colour.a = is_selected ? 255 : 170;
    }
    if (!pt_plot_trace(view, pens)) {
        return false;
    }
    for (int turn = 0; turn < view->shown.count && pt_plot_keys_are_apart(view, 0.9F); turn++) {
        draw_keys(&painter, pt_plot_channel_in_turn(view, turn));
    }
    draw_selected_key(&painter);
    pt_panel_show_image(view->panel, view->plot, painter.picture);
    return true;
}
