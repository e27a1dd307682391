#include "cli/figure/caption_list.h"

#include "cli/show_labels.h"

/* An empty text still ends its line. */
static pt_status print_text(const char *text, FILE *stream, pt_error *error)
{
    return pt_show_print_caption(*text ? text : "\n", stream, error);
}

pt_status pt_print_figure_captions(const pt_arrangement *arrangement, FILE *stream, pt_error *error)
{
    pt_status status = PT_OK;
    const int legend_count = arrangement->request->overlays ? arrangement->layer_count : 0;
    for (int layer = 0; status == PT_OK && layer < legend_count; layer++) {
        const pt_rgba colour = pt_figure_colour(arrangement->request, layer);
        fprintf(stream, "#%02x%02x%02x: ", colour.r, colour.g, colour.b);
        status = print_text(arrangement->layers[layer].name, stream, error);
    }
    const int caption_count = arrangement->is_one_scene ? 0 : arrangement->panel_count;
    for (int panel = 0; status == PT_OK && panel < caption_count; panel++) {
        fprintf(stream, "%d: ", panel + 1);
        status = print_text(pt_arrangement_caption(arrangement, panel), stream, error);
    }
    return status;
}
