/* The table of panels, from the viewport outward: the bars come last, and later bars get room first. */
#ifndef PT_TUI_PANELS_TABLE_H
#define PT_TUI_PANELS_TABLE_H

#include "tui/panels/panel.h"

#define PT_PANEL_TABLE(ROW)    \
    ROW(pt_outliner_panel)     \
    ROW(pt_values_panel)       \
    ROW(pt_face_panel)         \
    ROW(pt_dope_sheet_panel)   \
    ROW(pt_path_bar_panel)     \
    ROW(pt_curve_editor_panel) \
    ROW(pt_timeline_panel)     \
    ROW(pt_breakdown_panel)    \
    ROW(pt_tutorial_panel)     \
    ROW(pt_status_bar_panel)

#define PT_DECLARE_PANEL(type) extern const pt_panel_type type;
PT_PANEL_TABLE(PT_DECLARE_PANEL)

#endif
