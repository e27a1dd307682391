#include "tui/panels/panel.h"

bool pt_panel_is_shown(const pt_panel_context *context, const pt_panel_type *type)
{
    for (int i = 0; i < context->panel_count; i++) {
        const pt_panel *panel = &context->panels[i];
        if (panel->type == type) {
            return !panel->is_hidden && !panel->lacks_room;
        }
    }
    return false;
}

pt_extent pt_panel_image_size(const pt_panel *panel, pt_area area)
{
    return pt_canvas_image_size(panel->context->canvas, area);
}

void pt_panel_show_image(pt_panel *panel, pt_area area, const pt_picture *picture)
{
    pt_error error;
    panel->shows_image = true;
    if (pt_canvas_show_image(panel->context->canvas, &panel->image, area, picture, &panel->image_bytes,
                             &error) != PT_OK) {
        pt_message_show_error(panel->context->runner->message, "%s", error.message);
    }
}
