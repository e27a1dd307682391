/* The curve editor's keys and mouse, as pt_panel_type takes them. */
#ifndef PT_TUI_PANELS_CURVES_CURVE_INPUT_H
#define PT_TUI_PANELS_CURVES_CURVE_INPUT_H

#include "tui/panels/panel.h"

extern const pt_panel_key pt_curve_editor_keys[];

bool pt_curve_editor_press_key(pt_panel *panel, pt_key key);
bool pt_curve_editor_use_mouse(pt_panel *panel, pt_panel_mouse mouse);

#endif
