#include "render/grid/figure.h"

#include <stdlib.h>
#include <string.h>

#include "ops/merge.h"
#include "raster/frame_setup.h"
#include "render/grid/common_scale.h"
#include "render/grid/edge_fade.h"
#include "render/text/counter_rate.h"

/* For a figure that chooses its own size, in pixels. */
enum { CELL_WIDTH = 400, MIN_CELL_WIDTH = 180, PAGE_WIDTH = 1600 };
static const float CHOSEN_ASPECT = 2.2F;

/* Sequence figures are wide, so their cells are twice as wide and their grids have fewer columns. */
static const float SEQUENCE_ASPECT = 0.6F;

void pt_grid_figure_release(pt_grid_figure *figure)
{
    for (int i = 0; i < figure->shot_count; i++) {
        pt_shot_release(&figure->shots[i]);
    }
    free(figure->shots);
    pt_picture_release(&figure->page.picture);
    *figure = (pt_grid_figure){0};
}

static void choose_size(pt_grid_shape shape, pt_render_settings *settings)
{
    const int side = pt_max(shape.columns, shape.rows);
    if (side > 1) {
        const int width = pt_clamp(PAGE_WIDTH / side, MIN_CELL_WIDTH, CELL_WIDTH) / 2 * 2;
        settings->width = shape.columns * width * (settings->sequence.poses > 0 ? 2 : 1);
        settings->height = shape.rows * (width * 9 / 16 * 2);
    }
}

/* Gives the objects that have no tint yet this colour. */
static pt_status extend_tints(const pt_document *document, pt_rgba colour, const float **tints,
                              pt_error *error)
{
    const int first = pt_count(*tints);
    float *grown = pt_block_resize(*tints, &pt_floats_type, 3 * pt_count(document->objects));
    if (!grown) {
        return pt_fail_memory(error);
    }
    const uint8_t channels[3] = {colour.r, colour.g, colour.b};
    for (int i = first; i < pt_count(grown); i++) {
        grown[i] = pt_srgb_to_linear((float)channels[i % 3] / 255);
    }
    *tints = grown;
    return PT_OK;
}

/* Objects keep their current actions in a merge only if they come from a saved document. */
static pt_status add_objects(const pt_document **scene, const pt_document *clip, pt_error *error)
{
    const pt_document *added = pt_document_with_view_state(clip, &(pt_view_state){.given = true});
    const pt_status status = added ? pt_document_add_objects(scene, added, error) : pt_fail_memory(error);
    pt_block_release(added);
    return status;
}

/* One document with the objects of all a panel's clips. The caller releases both results, also on failure. */
static pt_status build_scene(const pt_arrangement *arrangement, int panel, const pt_document **scene,
                             const float **tints, pt_error *error)
{
    const pt_figure_request *request = arrangement->request;
    *scene = pt_block_retain(pt_arrangement_clip(arrangement, panel, 0)->document);
    pt_document *own = pt_document_edit(scene);
    if (!own) {
        return pt_fail_memory(error);
    }
    pt_block_release(own->font);
    own->font = pt_block_retain(request->font);
    for (int layer = 0; request->overlays && layer < arrangement->layer_count; layer++) {
        const pt_document *clip = pt_arrangement_clip(arrangement, panel, layer)->document;
        if ((layer > 0 && add_objects(scene, clip, error) != PT_OK) ||
            extend_tints(*scene, pt_figure_colour(request, layer), tints, error) != PT_OK) {
            return error->status;
        }
    }
    return PT_OK;
}

static pt_status plan_panel(pt_grid_figure *figure, int panel, pt_render_settings settings, bool animated,
                            pt_thread_pool *pool, pt_error *error)
{
    const pt_document *scene = NULL;
    const float *tints = NULL;
    pt_shot *shot = &figure->shots[panel];
    pt_status status = build_scene(&figure->arrangement, panel, &scene, &tints, error);
    if (status == PT_OK) {
        const float asked = pt_arrangement_clip(&figure->arrangement, panel, 0)->time;
        const float time = asked == PT_CLIP_MIDDLE ? pt_document_end(scene) / 2 : asked;
        settings.width = figure->page.panel_width;
        settings.height = figure->page.panel_height;
        settings.labels.shows_caption = false;
        settings.orbit = scene->settings.orbit;
        status = animated ? pt_shot_plan_animation(shot, scene, &settings, pool, error)
                          : pt_shot_plan_still(shot, scene, &settings, time, pool, error);
    }
    shot->tints = tints;
    pt_block_release(scene);
    return status;
}

/* A shorter clip holds its last pose, and all turntables take the same time. */
static void share_length(pt_grid_figure *figure)
{
    int length = 1;
    for (int i = 0; i < figure->shot_count; i++) {
        length = pt_max(length, figure->shots[i].length);
    }
    for (int i = 0; i < figure->shot_count; i++) {
        figure->shots[i].length = length;
    }
}

pt_status pt_grid_figure_plan(pt_grid_figure *figure, const pt_figure_request *request,
                              const pt_render_settings *settings, bool animated, pt_thread_pool *pool,
                              const pt_reporter *warnings, pt_error *error)
{
    *figure = (pt_grid_figure){0};
    pt_render_settings whole = *settings;
    const float chosen = whole.sequence.poses > 0 ? SEQUENCE_ASPECT : CHOSEN_ASPECT;
    const float aspect = request->chooses_size ? chosen : (float)whole.width / (float)whole.height;
    if (pt_arrangement_plan(&figure->arrangement, request, aspect, warnings, error) != PT_OK) {
        return error->status;
    }
    if (request->chooses_size) {
        choose_size(figure->arrangement.shape, &whole);
    }
    if (pt_page_typeset(&figure->page, &figure->arrangement, &whole, warnings, error) != PT_OK) {
        return error->status;
    }
    figure->shots = calloc((size_t)figure->arrangement.panel_count, sizeof *figure->shots);
    if (!figure->shots) {
        return pt_fail_memory(error);
    }
    figure->shot_count = figure->arrangement.panel_count;
    for (int panel = 0; panel < figure->shot_count; panel++) {
        if (plan_panel(figure, panel, whole, animated, pool, error) != PT_OK) {
            return error->status;
        }
    }
    share_length(figure);
    pt_shots_warn_of_sequences(figure->shots, figure->shot_count, warnings);
    return pt_shots_share_scale(figure->shots, figure->shot_count, error);
}

static pt_status start_canvas(const pt_grid_figure *figure, pt_framebuffer *canvas, pt_error *error)
{
    const pt_picture *page = &figure->page.picture;
    const pt_framebuffer_format format = {page->width, page->height, 1, figure->keeps_surfaces};
    if (pt_framebuffer_prepare(canvas, format, error) != PT_OK) {
        return error->status;
    }
    const size_t count = (size_t)page->width * (size_t)page->height;
    memcpy(canvas->picture.pixels, page->pixels, count * sizeof *page->pixels);
    memcpy(canvas->picture.tile_used, page->tile_used, (size_t)page->tile_columns * (size_t)page->tile_rows);
    canvas->picture.background = page->background;
    for (size_t i = 0; figure->keeps_surfaces && i < count; i++) {
        canvas->depths[i] = INFINITY;
        canvas->normals[i] = (pt_vec3){0, 0, 0};
    }
    return PT_OK;
}

static void paste(const pt_framebuffer *panel, int left, int top, pt_framebuffer *canvas)
{
    const pt_picture *from = &panel->picture;
    const size_t width = (size_t)from->width;
    for (int y = 0; y < from->height; y++) {
        const size_t source = (size_t)y * width;
        const size_t target = (size_t)(top + y) * (size_t)canvas->picture.width + (size_t)left;
        memcpy(canvas->picture.pixels + target, from->pixels + source, width * sizeof *from->pixels);
        if (canvas->depths) {
            memcpy(canvas->depths + target, panel->depths + source, width * sizeof *panel->depths);
            memcpy(canvas->normals + target, panel->normals + source, width * sizeof *panel->normals);
        }
    }
    for (int tile = 0; tile < from->tile_columns * from->tile_rows; tile++) {
        const int x = tile % from->tile_columns * PT_TILE_SIZE;
        const int y = tile / from->tile_columns * PT_TILE_SIZE;
        if (from->tile_used[tile]) {
            pt_picture_mark_used(&canvas->picture, left + x, top + y,
                                 left + pt_min(x + PT_TILE_SIZE, from->width) - 1,
                                 top + pt_min(y + PT_TILE_SIZE, from->height) - 1);
        }
    }
}

static pt_status draw_panel(const pt_grid_figure *figure, int panel, int frame, pt_renderer *renderer,
                            pt_error *error)
{
    const pt_shot *planned = &figure->shots[panel];
    pt_shot shot = *planned;
    shot.keeps_surfaces = figure->keeps_surfaces;
    shot.labels.counter = PT_COUNTER_OFF; /* it is drawn after the fade */
    if (pt_shot_draw(&shot, frame, renderer, error) != PT_OK) {
        return error->status;
    }
    if (renderer->frame.keeps_coverage) {
        pt_fade_edges(&renderer->frame);
    }
    return pt_labels_draw_counter(&planned->labels, pt_shot_seconds(planned, frame),
                                  pt_counter_rate(planned->document, &planned->settings),
                                  &renderer->typesetter, &renderer->frame.picture, error);
}

pt_status pt_grid_figure_draw(const pt_grid_figure *figure, int frame, pt_renderer *renderer, pt_error *error)
{
    /* The renderer's frame is set aside as the canvas, and a smaller one takes each panel in turn. */
    const bool has_neighbours = figure->arrangement.shape.columns * figure->arrangement.shape.rows > 1;
    pt_framebuffer canvas = renderer->frame;
    renderer->frame = (pt_framebuffer){.keeps_coverage = has_neighbours && figure->shots[0].settings.ground};
    pt_status status = start_canvas(figure, &canvas, error);
    for (int panel = 0; status == PT_OK && panel < figure->shot_count; panel++) {
        status = draw_panel(figure, panel, frame, renderer, error);
        if (status == PT_OK) {
            paste(&renderer->frame, pt_page_panel_left(&figure->page, panel),
                  pt_page_panel_top(&figure->page, panel), &canvas);
        }
    }
    pt_framebuffer_release(&renderer->frame);
    renderer->frame = canvas;
    return status;
}
