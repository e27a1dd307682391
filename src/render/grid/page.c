#include "render/grid/page.h"

#include "render/text/labels.h"

enum { MIN_PANEL_SIDE = 8, MAX_LEGEND_LINES = 2, PREFERRED_CAPTION_LINES = 3 };

/* Pixels to the em. */
static const float MIN_TEXT_SIZE = 10;

/* Panels are small, so their text is larger for their size than a whole picture's. */
static const float PANEL_TEXT_SCALE = 1.3F;

/* Long captions are set smaller, down to this fraction of the usual size. */
static const float MIN_TEXT_SCALE = 0.7F;

/* The most of a cell's height that its caption may take. */
static const float MAX_CAPTION_FRACTION = 0.36F;

typedef struct page_job {
    pt_page *page;
    const pt_arrangement *arrangement;
    const pt_render_settings *settings;
    const pt_reporter *warnings;
    pt_typesetter typesetter;
} page_job;

/* How the legend's entries are set: in rows of equal cells. */
typedef struct legend_layout {
    pt_text_style style;
    int swatch_side, cell_width, cell_height;
    int columns, height;
} legend_layout;

/* The style of a caption on a picture of this size. */
static pt_text_style style_for(const page_job *job, int width, int height)
{
    pt_render_settings settings = *job->settings;
    settings.width = width;
    settings.height = height;
    return pt_caption_style(&(pt_document){.font = job->arrangement->request->font}, &settings);
}

static pt_status lay_out_legend(page_job *job, legend_layout *legend, pt_error *error)
{
    const pt_picture *picture = &job->page->picture;
    const int count = job->arrangement->layer_count;
    const pt_grid_shape shape = job->arrangement->shape;
    pt_text_style style = style_for(job, picture->width / shape.columns, picture->height / shape.rows);
    style.size *= shape.columns * shape.rows > 1 && job->settings->labels.size == 0 ? PANEL_TEXT_SCALE : 1;
    const int em = (int)style.size;
    style.width = pt_max(picture->width - 4 * em, em);
    style.max_lines = MAX_LEGEND_LINES;
    style.alignment = PT_ALIGN_LEFT;
    pt_text_extent most = {.height = pt_text_line_height(&style)};
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < count; i++) {
        pt_text_extent own = {0};
        status =
            pt_typesetter_measure(&job->typesetter, job->arrangement->layers[i].name, &style, &own, error);
        pt_caption_warn(job->arrangement->layers[i].name, &own, job->warnings);
        most.width = pt_max(most.width, own.width);
        most.height = pt_max(most.height, own.height);
    }
    *legend = (legend_layout){style, em * 4 / 5, most.width + 3 * em, most.height, 0, 0};
    legend->columns = pt_clamp(picture->width / legend->cell_width, 1, count);
    legend->height = pt_divide_up(count, legend->columns) * legend->cell_height + em;
    return status;
}

static void draw_swatch(pt_picture *picture, int left, int top, int side, pt_rgba colour)
{
    for (int y = pt_max(top, 0); y < pt_min(top + side, picture->height); y++) {
        for (int x = pt_max(left, 0); x < pt_min(left + side, picture->width); x++) {
            picture->pixels[y * picture->width + x] = colour;
            pt_picture_mark_used(picture, x, y, x, y);
        }
    }
}

/* The legend is centred at the top of the page. */
static pt_status draw_legend(page_job *job, const legend_layout *legend, pt_error *error)
{
    const pt_arrangement *arrangement = job->arrangement;
    pt_picture *picture = &job->page->picture;
    const int em = (int)legend->style.size;
    const int margin = (picture->width - legend->columns * legend->cell_width + 7 * em / 4) / 2;
    const int swatch_drop = (pt_text_line_height(&legend->style) - legend->swatch_side) / 2;
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < arrangement->layer_count; i++) {
        const int left = margin + i % legend->columns * legend->cell_width;
        const int top = 3 * em / 4 + i / legend->columns * legend->cell_height;
        draw_swatch(picture, left, top + swatch_drop, legend->swatch_side,
                    pt_figure_colour(arrangement->request, i));
        status = pt_typesetter_draw(&job->typesetter, arrangement->layers[i].name, &legend->style, picture,
                                    left + 5 * em / 4, top, error);
    }
    return status;
}

/* The tallest caption's extent; `is_cut` if any is. */
static pt_status measure_captions(page_job *job, const pt_text_style *style, pt_text_extent *most,
                                  pt_error *error)
{
    *most = (pt_text_extent){0};
    for (int panel = 0; panel < job->arrangement->panel_count; panel++) {
        pt_text_extent own;
        if (pt_typesetter_measure(&job->typesetter, pt_arrangement_caption(job->arrangement, panel), style,
                                  &own, error) != PT_OK) {
            return error->status;
        }
        most->height = pt_max(most->height, own.height);
        most->line_count = pt_max(most->line_count, own.line_count);
        most->is_cut |= own.is_cut;
    }
    return PT_OK;
}

/* All captions have one size: the largest at which they fit in a few lines. */
static pt_status fit_captions(page_job *job, int cell_height, pt_text_style *style, pt_text_extent *extent,
                              pt_error *error)
{
    const bool may_scale = job->settings->labels.size == 0;
    *style = style_for(job, job->page->panel_width, cell_height);
    style->size *= may_scale && job->arrangement->panel_count > 1 ? PANEL_TEXT_SCALE : 1;
    style->width = pt_max(job->page->panel_width - (int)(1.5F * style->size), 1);
    const float smallest = may_scale ? pt_maxf(MIN_TEXT_SCALE * style->size, MIN_TEXT_SIZE) : style->size;
    while (true) {
        style->max_lines =
            pt_max((int)(MAX_CAPTION_FRACTION * (float)cell_height) / pt_text_line_height(style), 1);
        if (measure_captions(job, style, extent, error) != PT_OK) {
            return error->status;
        }
        if (style->size <= smallest || (!extent->is_cut && extent->line_count <= PREFERRED_CAPTION_LINES)) {
            return PT_OK;
        }
        style->size = pt_maxf(0.93F * style->size, smallest);
    }
}

/* Captions end on one line above their panels. Only the first with a fault gets a warning. */
static pt_status draw_captions(page_job *job, const pt_text_style *style, pt_error *error)
{
    pt_page *page = job->page;
    bool has_warned = false;
    for (int panel = 0; panel < job->arrangement->panel_count; panel++) {
        const char *text = pt_arrangement_caption(job->arrangement, panel);
        const int left = pt_page_panel_left(page, panel) + (page->panel_width - style->width) / 2;
        pt_text_extent extent;
        if (pt_typesetter_measure(&job->typesetter, text, style, &extent, error) != PT_OK ||
            pt_typesetter_draw(&job->typesetter, text, style, &page->picture, left,
                               pt_page_panel_top(page, panel) - extent.height, error) != PT_OK) {
            return error->status;
        }
        if (!has_warned) {
            pt_caption_warn(text, &extent, job->warnings);
            has_warned = extent.is_cut || extent.missing_character != 0 || extent.has_right_to_left;
        }
    }
    return PT_OK;
}

static pt_status typeset(page_job *job, pt_error *error)
{
    pt_page *page = job->page;
    const pt_figure_request *request = job->arrangement->request;
    const pt_grid_shape shape = job->arrangement->shape;
    const bool has_text = job->settings->labels.shows_caption;
    legend_layout legend = {0};
    if (request->overlays && has_text &&
        (lay_out_legend(job, &legend, error) != PT_OK || draw_legend(job, &legend, error) != PT_OK)) {
        return error->status;
    }
    const int cell_height = (page->picture.height - legend.height) / shape.rows;
    page->columns = shape.columns;
    page->panel_width = page->picture.width / shape.columns;
    page->left = page->picture.width % shape.columns / 2;
    page->top = legend.height;

    pt_text_style style = {0};
    pt_text_extent extent = {0};
    if (has_text && fit_captions(job, cell_height, &style, &extent, error) != PT_OK) {
        return error->status;
    }
    page->caption_height = extent.height > 0 ? extent.height + (int)(0.8F * style.size) : 0;
    page->panel_height = cell_height - page->caption_height;
    if (page->panel_width < MIN_PANEL_SIDE || page->panel_height < MIN_PANEL_SIDE) {
        return pt_fail(error, PT_BAD_INPUT, "a picture of %dx%d pixels is too small for a %dx%d grid",
                       page->picture.width, page->picture.height, shape.columns, shape.rows);
    }
    return extent.height > 0 ? draw_captions(job, &style, error) : PT_OK;
}

pt_status pt_page_typeset(pt_page *page, const pt_arrangement *arrangement,
                          const pt_render_settings *settings, const pt_reporter *warnings, pt_error *error)
{
    *page = (pt_page){0};
    if (pt_picture_resize(&page->picture, settings->width, settings->height, error) != PT_OK) {
        return error->status;
    }
    pt_picture_clear(&page->picture, settings->background);
    page_job job = {page, arrangement, settings, warnings, {0}};
    const pt_status status = typeset(&job, error);
    pt_typesetter_release(&job.typesetter);
    return status;
}
