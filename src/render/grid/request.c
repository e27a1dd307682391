#include "render/grid/request.h"

#include <stdio.h>
#include <string.h>

#include "base/text.h"

/* The first few stay distinct with the common kinds of colour blindness. */
static const pt_rgba DEFAULT_COLOURS[PT_MAX_OVERLAID_CLIPS] = {
    {74, 144, 217, 255}, {240, 146, 52, 255},  {38, 166, 130, 255},  {208, 122, 176, 255},
    {232, 212, 77, 255}, {204, 68, 60, 255},   {132, 104, 200, 255}, {128, 208, 232, 255},
    {146, 104, 76, 255}, {150, 150, 150, 255},
};

bool pt_grid_shape_parse(const char *text, pt_grid_shape *shape)
{
    *shape = (pt_grid_shape){0};
    return pt_text_choice(text, "auto") == 0 ||
           (pt_text_to_pair(text, "x", &shape->columns, &shape->rows) && shape->columns >= 1 &&
            shape->rows >= 1 && shape->columns <= PT_MAX_GRID_SIDE && shape->rows <= PT_MAX_GRID_SIDE);
}

bool pt_figure_parse_colours(const char *text, pt_figure_request *request)
{
    for (request->colour_count = 0; request->colour_count < PT_MAX_OVERLAID_CLIPS; text++) {
        const int length = (int)strcspn(text, ",");
        char name[32];
        unsigned char rgb[3];
        snprintf(name, sizeof name, "%.*s", length, text);
        if (!pt_text_to_colour(name, rgb)) {
            return false;
        }
        request->colours[request->colour_count++] = (pt_rgba){rgb[0], rgb[1], rgb[2], 255};
        text += length;
        if (!*text) {
            return true;
        }
    }
    return false;
}

bool pt_figure_size_is_open(const pt_render_settings *settings)
{
    const pt_render_settings defaults = pt_render_settings_default();
    return settings->width == defaults.width && settings->height == defaults.height;
}

pt_status pt_figure_fail_page(const pt_figure_request *request, int panel_count, pt_error *error)
{
    return pt_fail(error, PT_BAD_INPUT, "there is no page %d: the last is %d", request->page,
                   pt_divide_up(panel_count, pt_figure_page_size(request)));
}

pt_rgba pt_figure_colour(const pt_figure_request *request, int layer)
{
    return layer < request->colour_count ? request->colours[layer] : DEFAULT_COLOURS[layer];
}
