#include "commands/view/figure_arguments.h"

static pt_status read_options(const pt_call *call, pt_figure_request *figure)
{
    const char *grid = pt_call_option(call, "grid", "auto");
    const char *colours = pt_call_option(call, "colours", NULL);
    if (!pt_grid_shape_parse(grid, &figure->shape)) {
        return pt_call_fail(call, "grid must be %s, not \"%s\"", PT_GRID_EXPECTED, grid);
    }
    if (colours && !pt_figure_parse_colours(colours, figure)) {
        return pt_call_fail(call, "colours must be %s, not \"%s\"", PT_COLOURS_EXPECTED, colours);
    }
    if (pt_call_switch_option(call, "overlay", &figure->overlays) != PT_OK ||
        pt_call_count(call, pt_call_option(call, "page", "1"), "page", PT_MAX_PAGE, &figure->page) != PT_OK) {
        return call->error->status;
    }
    return colours && !figure->overlays ? pt_call_fail(call, "colours= goes with overlay=on") : PT_OK;
}

/* The actions that follow the file's name, or else all that are no part of another's shot. */
static pt_status read_clips(const pt_call *call, const pt_figure_clip **clips)
{
    const pt_document *document = call->editor->document;
    const float time = call->editor->time > 0 ? call->editor->time : PT_CLIP_MIDDLE;
    const bool takes_all = call->count == 1;
    for (int i = 0; i < (takes_all ? pt_count(document->actions) : call->count - 1); i++) {
        int action = i;
        if (!takes_all &&
            pt_document_find_action(document, pt_call_text(call, i + 1), &action, call->error) != PT_OK) {
            return call->error->status;
        }
        if ((!takes_all || !document->actions[action].shot) &&
            pt_figure_clips_append_action(clips, document, action, time, call->error) != PT_OK) {
            return call->error->status;
        }
    }
    return *clips ? PT_OK : pt_call_fail(call, "there are no actions to compare");
}

pt_status pt_call_figure(const pt_call *call, pt_render_request *request)
{
    pt_figure_request *figure = &request->figure;
    if (read_options(call, figure) != PT_OK) {
        return call->error->status;
    }
    if (call->count == 1 && !figure->overlays && !pt_call_option(call, "grid", NULL) &&
        !pt_call_option(call, "page", NULL)) {
        return PT_OK;
    }
    if (request->sheet_directions > 0 || request->weights.is_shown) {
        return pt_call_fail(call, "a grid or an overlay does not go with sheet= or weights=");
    }
    figure->chooses_size = pt_figure_size_is_open(&request->settings);
    return read_clips(call, &figure->clips);
}
