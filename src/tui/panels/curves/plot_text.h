/* The plot in braille, or in ASCII where the terminal has no Unicode. */
#ifndef PT_TUI_PANELS_CURVES_PLOT_TEXT_H
#define PT_TUI_PANELS_CURVES_PLOT_TEXT_H

#include "tui/panels/curves/curve_view.h"

/* False if memory runs out. */
bool pt_plot_draw_text(const pt_curve_view *view);

#endif
