/* The colours of the poser's bars and panels. Styles on the terminal's own background suit dark and light
 * terminals. */
#ifndef PT_TUI_SCREEN_THEME_H
#define PT_TUI_SCREEN_THEME_H

#include "tui/screen/screen.h"

#define PT_THEME_BAR_BACKGROUND ((pt_rgba){48, 48, 48, 255})

#define PT_THEME_PLAIN ((pt_cell_style){.bold = false})
#define PT_THEME_STRONG ((pt_cell_style){.bold = true})
#define PT_THEME_ERROR ((pt_cell_style){.colour = {235, 70, 70, 255}, .bold = true})
#define PT_THEME_BAR ((pt_cell_style){{208, 208, 208, 255}, PT_THEME_BAR_BACKGROUND, false, true})
#define PT_THEME_BAR_WARNING ((pt_cell_style){{255, 215, 0, 255}, PT_THEME_BAR_BACKGROUND, true, true})
#define PT_THEME_BAR_HEADING ((pt_cell_style){{135, 175, 215, 255}, PT_THEME_BAR_BACKGROUND, true, true})
#define PT_THEME_MODE ((pt_cell_style){{0, 0, 0, 255}, {135, 215, 255, 255}, true, true})
#define PT_THEME_SELECTED ((pt_cell_style){{0, 0, 0, 255}, {255, 175, 0, 255}, true, true})

#endif
