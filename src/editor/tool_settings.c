#include "editor/tool_settings.h"

void pt_view_settings_end_free_view(pt_view_settings *view)
{
    view->mode = view->mode == PT_VIEW_FREE ? PT_VIEW_AUTO : view->mode;
    view->free_orbit = (pt_orbit){0};
}

const char *pt_axes_name(pt_axes axes)
{
    static const char *const NAMES[PT_AXES_COUNT] = {"world", "local", "view", "body", "bone"};
    return NAMES[axes];
}

float pt_round_length(float size)
{
    const double decade = pt_pow(10, floor(pt_log2((double)size) / pt_log2(10)));
    const double leading = (double)size / decade;
    if (leading < 3.2) {
        return (float)(leading < 1.42 ? decade : 2 * decade);
    }
    return (float)(leading < 7.1 ? 5 * decade : 10 * decade);
}

/* A 64th of a person in metres rounds to 2 cm. */
void pt_tool_settings_fit_to_size(pt_tool_settings *tools, float size)
{
    tools->default_step = pt_round_length(size > 0 && isfinite(size) ? size / 64 : 0.02F);
    tools->step = tools->default_step;
    tools->brush.radius = 4 * tools->default_step;
}

float pt_tool_settings_next_step(const pt_tool_settings *tools, bool larger)
{
    const float scaled = tools->step * (larger ? 2.2F : 1 / 2.2F);
    return pt_round_length(pt_clampf(scaled, tools->default_step / 1000, tools->default_step * 100));
}

float pt_tool_settings_angle_step(const pt_tool_settings *tools)
{
    return pt_round_length(pt_clampf(5 * tools->step / tools->default_step, 0.1F, 20));
}
