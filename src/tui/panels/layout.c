/* Sharing the screen, the keys and the mouse among the panels. */
#include <string.h>

#include "tui/state.h"

enum { VALUES_COLUMNS = 20, LEAST_OUTLINER_COLUMNS = 22, LEAST_VIEW_COLUMNS = 36 };

/* A panel that would leave the picture too little room folds away, the outliner first. */
bool pt_poser_lay_out(pt_poser *poser, pt_area area)
{
    pt_panels *panels = &poser->panels;
    const int timeline_rows = pt_poser_timeline_rows(poser, area);
    area.rows -= timeline_rows;
    panels->timeline = (pt_area){area.column, area.row + area.rows, area.columns, timeline_rows};
    const bool values_fit =
        area.columns >= LEAST_VIEW_COLUMNS + VALUES_COLUMNS && area.rows >= PT_VALUES_ROWS;
    const int right = panels->wants_values && values_fit ? VALUES_COLUMNS : 0;
    const int wanted_left = pt_clamp(area.columns / 4, LEAST_OUTLINER_COLUMNS, 40);
    const int left =
        panels->wants_outliner && area.columns - right - wanted_left >= LEAST_VIEW_COLUMNS ? wanted_left : 0;
    const pt_area view = {area.column + left, area.row, area.columns - left - right, area.rows};
    const bool moved = memcmp(&view, &panels->view, sizeof view) != 0;
    panels->outliner.area = (pt_area){area.column, area.row, left, area.rows};
    panels->values = (pt_area){view.column + view.columns, area.row, right, area.rows};
    panels->view = view;
    if ((panels->keys == PT_KEYS_IN_VALUES && !right) || (panels->keys == PT_KEYS_IN_OUTLINER && !left)) {
        snprintf(poser->message, sizeof poser->message, "No room for the %s",
                 panels->keys == PT_KEYS_IN_VALUES ? "values; `local` sets them" : "outliner");
        panels->keys = PT_KEYS_IN_VIEW;
    }
    return moved;
}

void pt_poser_draw_panels(pt_poser *poser)
{
    if (poser->panels.outliner.area.columns > 0 && poser->panels.outliner.area.rows > 0) {
        pt_poser_draw_outliner(poser);
    }
    if (poser->panels.values.columns > 0) {
        pt_poser_draw_values(poser);
    }
    pt_poser_draw_timeline(poser);
}

bool pt_poser_press_in_panels(pt_poser *poser, pt_key key)
{
    pt_panels *panels = &poser->panels;
    if (panels->keys == PT_KEYS_IN_VIEW) {
        return false;
    }
    if (key == PT_KEY_ESCAPE) {
        panels->keys = PT_KEYS_IN_VIEW;
        return true;
    }
    if (panels->keys == PT_KEYS_IN_VALUES) {
        return pt_poser_press_in_values(poser, key);
    }
    return pt_poser_press_in_outliner(poser, key);
}

static bool holds(pt_area area, int column, int row)
{
    return column >= area.column && column < area.column + area.columns && row >= area.row &&
           row < area.row + area.rows;
}

bool pt_poser_click_in_panels(pt_poser *poser, const pt_mouse *mouse, int column, int row)
{
    pt_panels *panels = &poser->panels;
    panels->keys = PT_KEYS_IN_VIEW;
    if (holds(panels->values, column, row)) {
        pt_poser_click_in_values(poser, row - panels->values.row);
    } else if (holds(panels->outliner.area, column, row)) {
        pt_poser_click_in_outliner(poser, mouse, row - panels->outliner.area.row);
    } else {
        return false;
    }
    return true;
}
