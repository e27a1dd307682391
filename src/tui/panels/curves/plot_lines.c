#include "tui/panels/curves/plot_lines.h"

#include <stdlib.h>

pt_rgba pt_plot_colour(const pt_curve_view *view, int channel)
{
    static const pt_rgba AXES[PT_SHOWN_CHANNELS] = {
        {255, 95, 95, 255}, {95, 215, 95, 255}, {95, 175, 255, 255}};
    const bool is_alone = pt_channel_count(view->handle.property, view->handle.width) == 1;
    return is_alone ? (pt_rgba){95, 215, 215, 255} : AXES[channel % PT_SHOWN_CHANNELS];
}

pt_point pt_plot_pixel(const pt_curve_view *view, const pt_picture *picture, pt_point cell)
{
    const pt_area plot = view->plot;
    const float down = pt_clampf((cell.y - (float)plot.row) / (float)plot.rows, -100, 100);
    return (pt_point){(cell.x - (float)plot.column) / (float)plot.columns * (float)picture->width,
                      down * (float)picture->height};
}

int pt_plot_channel_in_turn(const pt_curve_view *view, int turn)
{
    const pt_channel_run shown = view->shown;
    return shown.first + (view->state->channel - shown.first + 1 + turn) % shown.count;
}

bool pt_plot_keys_are_apart(const pt_curve_view *view, float columns)
{
    int first = 0;
    int end = 0;
    pt_curve_view_visible_keys(view, &first, &end);
    return (float)(end - first) * columns <= (float)view->plot.columns;
}

bool pt_plot_is_chosen(const pt_curve_view *view, pt_tangent_side side)
{
    return view->state->handle == PT_HANDLE_BOTH || view->state->handle == (pt_curve_handle)side;
}

static float time_of_pixel(const pt_curve_view *view, const pt_picture *picture, float x)
{
    return (float)pt_time_axis_time(&view->axis,
                                    view->plot.column + (double)x / picture->width * view->plot.columns);
}

static float height_of(const pt_curve_view *view, const pt_pen *pen, float value)
{
    return pt_plot_pixel(view, pen->picture, pt_curve_view_point(view, 0, value)).y;
}

/* Filling a column directly is much quicker than drawing a line there. */
static void fill_column(const pt_pen *pen, int x, float top, float bottom)
{
    const int end = (int)pt_clampf(bottom + 1, 0, (float)pen->picture->height);
    for (int y = (int)pt_clampf(top, 0, (float)pen->picture->height); y < end; y++) {
        pt_pen_pixel(pen, x, y);
    }
}

/* `samples` has all the channels at the centre of each column. */
static void trace_channel(const pt_curve_view *view, const pt_pen *pen, int channel, const float *samples)
{
    const pt_channels *channels = view->channels;
    int key = pt_curve_keys_up_to(&channels->curve, time_of_pixel(view, pen->picture, 0.5F));
    for (int x = 1; x < pen->picture->width; x++) {
        const float before = samples[(x - 1) * channels->count + channel];
        const float value = samples[x * channels->count + channel];
        const int end =
            pt_curve_keys_up_to(&channels->curve, time_of_pixel(view, pen->picture, (float)x + 0.5F));
        const bool is_crowded = end - key > 1;
        pt_value_range extent = {pt_minf(before, value), pt_maxf(before, value)};
        for (; key < end; key++) {
            const float keyed = pt_channels_key(channels, key)[channel];
            extent = (pt_value_range){pt_minf(keyed, extent.low), pt_maxf(keyed, extent.high)};
        }
        if (is_crowded) {
            fill_column(pen, x, height_of(view, pen, extent.high), height_of(view, pen, extent.low));
        } else {
            pt_pen_line(pen, (pt_point){(float)x - 0.5F, height_of(view, pen, before)},
                        (pt_point){(float)x + 0.5F, height_of(view, pen, value)});
        }
    }
}

bool pt_plot_trace(const pt_curve_view *view, const pt_pen pens[PT_SHOWN_CHANNELS])
{
    const pt_picture *picture = pens[0].picture;
    const int count = view->channels->count;
    float *samples = calloc((size_t)picture->width * (size_t)count, sizeof *samples);
    if (!samples) {
        return false;
    }
    for (int x = 0; x < picture->width; x++) {
        pt_channels_sample(view->channels, time_of_pixel(view, picture, (float)x + 0.5F),
                           samples + x * count);
    }
    for (int turn = 0; turn < view->shown.count; turn++) {
        const int channel = pt_plot_channel_in_turn(view, turn);
        trace_channel(view, &pens[channel % PT_SHOWN_CHANNELS], channel, samples);
    }
    free(samples);
    return true;
}
