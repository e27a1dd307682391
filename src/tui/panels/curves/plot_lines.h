/* The lines that both kinds of plot have. A picture covers the view's plot, whatever its size. */
#ifndef PT_TUI_PANELS_CURVES_PLOT_LINES_H
#define PT_TUI_PANELS_CURVES_PLOT_LINES_H

#include "tui/panels/curves/curve_view.h"

#define PT_PLOT_BACKGROUND ((pt_rgba){28, 28, 28, 255})
#define PT_PLOT_SELECTED ((pt_rgba){255, 175, 0, 255})
#define PT_PLOT_HANDLE ((pt_rgba){218, 218, 218, 255})

pt_rgba pt_plot_colour(const pt_curve_view *view, int channel);

/* From a position in cells to the picture's pixels. */
pt_point pt_plot_pixel(const pt_curve_view *view, const pt_picture *picture, pt_point cell);

/* Draws the shown channels, each with its pen, and the selected channel on top. Where a column of pixels has
 * several keys, it is filled from the least to the greatest. False if memory runs out. */
bool pt_plot_trace(const pt_curve_view *view, const pt_pen pens[PT_SHOWN_CHANNELS]);

/* The channel that is drawn in this turn, from 0 up to the number shown. */
int pt_plot_channel_in_turn(const pt_curve_view *view, int turn);

/* Whether the visible keys are on average at least so many columns apart. */
bool pt_plot_keys_are_apart(const pt_curve_view *view, float columns);

/* Whether q, w and e change the tangent on this side. */
bool pt_plot_is_chosen(const pt_curve_view *view, pt_tangent_side side);

#endif
