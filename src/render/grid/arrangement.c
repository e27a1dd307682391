#include "render/grid/arrangement.h"

#include <string.h>

/* Width over height of a panel that suits a standing person. */
static const float PANEL_ASPECT = 0.9F;

enum { MAX_PROMPT_COLUMNS = 8 };

static pt_status add_layer(pt_arrangement *self, pt_clip_layer layer, pt_error *error)
{
    if (self->layer_count == PT_MAX_OVERLAID_CLIPS) {
        return pt_fail(error, PT_BAD_INPUT, "an overlay holds at most %d motions; a grid shows more",
                       PT_MAX_OVERLAID_CLIPS);
    }
    self->layers[self->layer_count++] = layer;
    return PT_OK;
}

/* Each source is a layer, unless there is only one: then each clip is. */
static pt_status find_layers(pt_arrangement *self, pt_error *error)
{
    const pt_figure_clip *clips = self->request->clips;
    const int count = pt_count(clips);
    if (!self->request->overlays) {
        return add_layer(self, (pt_clip_layer){0, count, ""}, error);
    }
    const bool has_one_source = clips[0].source == clips[count - 1].source;
    for (int i = 0; i < count; i++) {
        const char *name = has_one_source ? clips[i].label : clips[i].source_name;
        if (!has_one_source && i > 0 && clips[i].source == clips[i - 1].source) {
            self->layers[self->layer_count - 1].count++;
        } else if (add_layer(self, (pt_clip_layer){i, 1, name}, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

static int longest_layer(const pt_arrangement *self)
{
    int longest = 0;
    for (int i = 1; i < self->layer_count; i++) {
        longest = self->layers[i].count > self->layers[longest].count ? i : longest;
    }
    return longest;
}

static pt_status check_layers_pair_up(const pt_arrangement *self, pt_error *error)
{
    const pt_clip_layer *longest = &self->layers[longest_layer(self)];
    for (int i = 0; i < self->layer_count; i++) {
        const pt_clip_layer *layer = &self->layers[i];
        if (layer->count != 1 && layer->count != longest->count) {
            return pt_fail(error, PT_BAD_INPUT,
                           "%s has %d motions and %s has %d; an overlay needs the same number, or one",
                           longest->name, longest->count, layer->name, layer->count);
        }
    }
    return PT_OK;
}

const pt_figure_clip *pt_arrangement_clip(const pt_arrangement *arrangement, int panel, int layer)
{
    const pt_clip_layer *own = &arrangement->layers[layer];
    const int offset = own->count > 1 ? pt_figure_page_start(arrangement->request) + panel : 0;
    return &arrangement->request->clips[own->first + offset];
}

static const char *default_caption(const pt_arrangement *self, int panel)
{
    return pt_arrangement_clip(self, panel, longest_layer(self))->label;
}

const char *pt_arrangement_caption(const pt_arrangement *arrangement, int panel)
{
    const pt_figure_request *request = arrangement->request;
    const int index = pt_figure_page_start(request) + panel;
    if (arrangement->is_one_scene) {
        return "";
    }
    return index < request->caption_count ? request->captions[index] : default_caption(arrangement, panel);
}

/* A results file repeats its list of prompts. Returns the length of that list, or 0 if nothing repeats. */
static int count_prompts(const pt_arrangement *self)
{
    for (int period = 2; period <= MAX_PROMPT_COLUMNS && period < self->panel_count; period++) {
        bool repeats = self->panel_count % period == 0 &&
                       strcmp(default_caption(self, 0), default_caption(self, 1)) != 0;
        for (int panel = period; repeats && panel < self->panel_count; panel++) {
            repeats = strcmp(default_caption(self, panel), default_caption(self, panel - period)) == 0;
        }
        if (repeats) {
            return period;
        }
    }
    return 0;
}

/* The shape that shows a character largest, with a penalty for each empty cell. */
static pt_grid_shape choose_shape(const pt_arrangement *self, float aspect)
{
    const int count = self->panel_count;
    const int prompts = count_prompts(self);
    if (prompts > 0 && count / prompts <= MAX_PROMPT_COLUMNS) {
        return (pt_grid_shape){prompts, count / prompts};
    }
    pt_grid_shape best = {1, count};
    float best_score = 0;
    for (int columns = 1; columns <= count; columns++) {
        const int rows = pt_divide_up(count, columns);
        const float height = pt_minf(aspect / ((float)columns * PANEL_ASPECT), 1 / (float)rows);
        const float score = height * (float)count / (float)(columns * rows);
        if (score > best_score) {
            best = (pt_grid_shape){columns, rows};
            best_score = score;
        }
    }
    return best;
}

static void warn_of_omissions(const pt_arrangement *self, int total, const pt_reporter *warnings)
{
    const pt_figure_request *request = self->request;
    const int start = pt_figure_page_start(request);
    const int end = start + self->panel_count;
    if (end < total) {
        pt_report(warnings, "the grid shows motions %d to %d of %s%d; use a larger grid, or --page %d",
                  start + 1, end, request->unread_file_count > 0 ? "about " : "",
                  total + request->unread_file_count, pt_max(request->page, 1) + 1);
    }
    const int room = self->is_one_scene ? self->layer_count : total;
    if (request->caption_count > room && request->unread_file_count == 0) {
        pt_report(warnings, "there are %d captions for %d motion%s", request->caption_count, room,
                  room == 1 ? "" : "s");
    }
}

/* NULL unless the layer's clip in the first panel is an array's. */
static const pt_raw_motion *array_of_layer(const pt_arrangement *self, int layer)
{
    const pt_document *document = pt_arrangement_clip(self, 0, layer)->document;
    const pt_action *action = document ? pt_document_action_of(document, 0) : NULL;
    return action ? action->raw : NULL;
}

static float disparity(float a, float b)
{
    return pt_maxf(a, b) / pt_minf(a, b);
}

/* Whether two arrays agree better in their numbers of frames than in their durations. */
static bool are_out_of_step(const pt_raw_motion *a, const pt_raw_motion *b)
{
    const float a_frames = (float)pt_raw_motion_frames(a);
    const float b_frames = (float)pt_raw_motion_frames(b);
    return a->fps != b->fps && pt_minf(a_frames, b_frames) > 1 &&
           disparity(a_frames, b_frames) < disparity(a_frames / a->fps, b_frames / b->fps);
}

/* An array seldom states its rate, and each layout has another default. */
static void warn_of_rates(const pt_arrangement *self, const pt_reporter *warnings)
{
    const pt_raw_motion *first = array_of_layer(self, 0);
    for (int layer = 1; first && layer < self->layer_count; layer++) {
        const pt_raw_motion *other = array_of_layer(self, layer);
        if (other && are_out_of_step(first, other)) {
            pt_report(warnings,
                      "%s plays at %g frames a second and %s at %g; --rate keeps their frames in step",
                      self->layers[0].name, (double)first->fps, self->layers[layer].name, (double)other->fps);
        }
    }
}

pt_status pt_arrangement_plan(pt_arrangement *arrangement, const pt_figure_request *request, float aspect,
                              const pt_reporter *warnings, pt_error *error)
{
    *arrangement = (pt_arrangement){.request = request, .shape = request->shape};
    if (find_layers(arrangement, error) != PT_OK || check_layers_pair_up(arrangement, error) != PT_OK) {
        return error->status;
    }
    const int total = arrangement->layers[longest_layer(arrangement)].count;
    const int page_size = pt_figure_page_size(request);
    arrangement->panel_count = pt_min(total - pt_figure_page_start(request), page_size);
    if (arrangement->panel_count <= 0) {
        return pt_figure_fail_page(request, total, error);
    }
    arrangement->is_one_scene = request->overlays && total == 1;
    const int named =
        arrangement->is_one_scene ? pt_min(request->caption_count, arrangement->layer_count) : 0;
    for (int i = 0; i < named; i++) {
        arrangement->layers[i].name = request->captions[i];
    }
    if (request->shape.columns == 0) {
        arrangement->shape = choose_shape(arrangement, aspect);
    }
    warn_of_omissions(arrangement, total, warnings);
    warn_of_rates(arrangement, warnings);
    return PT_OK;
}
