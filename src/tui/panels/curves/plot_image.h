/* The plot in pixels. */
#ifndef PT_TUI_PANELS_CURVES_PLOT_IMAGE_H
#define PT_TUI_PANELS_CURVES_PLOT_IMAGE_H

#include "tui/panels/curves/curve_view.h"

/* False if memory runs out. */
bool pt_plot_draw_image(const pt_curve_view *view, pt_extent size);

#endif
