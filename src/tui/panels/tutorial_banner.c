/* The two rows that show the tutorial's current lesson. */
#include "tui/panels/table.h"
#include "tui/screen/theme.h"

enum { ROWS = 2 };

static int size(const pt_panel *panel, pt_area available)
{
    (void)available;
    return panel->context->tutorial->is_on ? ROWS : 0;
}

static void draw(pt_panel *panel)
{
    const pt_panel_context *context = panel->context;
    if (panel->area.rows < ROWS) {
        return;
    }
    pt_buffer texts[ROWS] = {{0}, {0}};
    pt_tutorial_write_lesson(context->tutorial, *context->bindings, &texts[0], &texts[1]);
    for (int i = 0; i < ROWS; i++) {
        const pt_area row = pt_area_row(panel->area, i);
        pt_cell_style style = PT_THEME_MODE;
        style.bold = i == 0;
        pt_screen_fill(context->screen, row, style);
        const pt_area indented = pt_screen_put_text(context->screen, row, style, " ");
        pt_screen_put_text(context->screen, indented, style, pt_buffer_text(&texts[i]));
        pt_buffer_release(&texts[i]);
    }
}

const pt_panel_type pt_tutorial_panel = {
    .name = "tutorial",
    .side = PT_PANEL_BOTTOM,
    .size = size,
    .draw = draw,
};
