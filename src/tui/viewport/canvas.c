#include "tui/viewport/canvas.h"

#include "os/clock.h"
#include "term/environment.h"
#include "term/half_blocks.h"

/* What is left of a 60 Hz frame once an image is encoded and sent. */
static const double RENDER_SECONDS = 0.009;

/* Longer than the gap between the repeats of a held key. */
static const double REST_SECONDS = 0.15;

void pt_canvas_release(pt_canvas *canvas)
{
    pt_image_sender_release(&canvas->image.sender);
    pt_cells_release(&canvas->cells);
}

/* Half blocks need colour. */
static pt_gfx usable_mode(const pt_canvas *canvas)
{
    const pt_gfx gfx = pt_gfx_choose(&canvas->wanted, canvas->tty).gfx;
    return gfx == PT_GFX_BLOCKS && canvas->screen->colour_count < 8 ? PT_GFX_BRAILLE : gfx;
}

bool pt_canvas_needs_clearing(const pt_canvas *canvas)
{
    return usable_mode(canvas) != canvas->gfx;
}

void pt_canvas_clear(pt_canvas *canvas)
{
    pt_image_sender_forget(&canvas->image.sender, &canvas->tty->output_queue);
    canvas->is_draft = false;
    canvas->moving_until = 0;
    canvas->image.sender.kitty_id = PT_CANVAS_KITTY_ID;
    canvas->gfx = usable_mode(canvas);
    const bool needs_unicode = canvas->gfx == PT_GFX_BRAILLE || canvas->gfx == PT_GFX_BLOCKS;
    canvas->screen->ascii = !needs_unicode && !pt_environment_is_unicode();
}

static pt_status fill_cells(pt_canvas *canvas, const pt_editor *editor, pt_area area, pt_error *error)
{
    if (canvas->gfx == PT_GFX_BLOCKS) {
        if (pt_viewport_draw_pixels(canvas->viewport, editor, area.columns * PT_HALF_BLOCKS_WIDTH,
                                    area.rows * PT_HALF_BLOCKS_HEIGHT, error) != PT_OK) {
            return error->status;
        }
        return pt_half_blocks_draw(&canvas->viewport->renderer.frame.picture, &canvas->cells, error);
    }
    if (pt_cells_resize(&canvas->cells, area.columns, area.rows, error) != PT_OK) {
        return error->status;
    }
    return pt_viewport_draw_dots(canvas->viewport, editor, canvas->gfx == PT_GFX_ASCII,
                                 pt_probe_is_light(&canvas->tty->probe) && canvas->screen->colour_count == 0,
                                 &canvas->cells, error);
}

static pt_status draw_text(pt_canvas *canvas, const pt_editor *editor, pt_area area, pt_error *error)
{
    if (fill_cells(canvas, editor, area, error) != PT_OK) {
        return error->status;
    }
    /* Thin coloured dots are faint on white. While the terminal may yet report its background, a dark box
     * would only flash. */
    const pt_probe *probe = &canvas->tty->probe;
    if (pt_probe_is_light(probe) || (!pt_probe_knows_background(probe) && probe->answered)) {
        pt_cells_darken(&canvas->cells);
    }
    pt_screen_put_cells(canvas->screen, area.column, area.row, &canvas->cells);
    canvas->image.left = (float)area.column;
    canvas->image.top = (float)area.row;
    canvas->image.width = (float)area.columns;
    canvas->image.height = (float)area.rows;
    return PT_OK;
}

/* A sixel image that the terminal's limit keeps from filling the area stands in its middle. */
static void position_image(pt_canvas_image *image, const pt_picture *picture, pt_image_placement *job)
{
    const pt_area area = image->area;
    const pt_extent cell = job->choice.cell.pixels;
    const bool stretched = job->choice.gfx == PT_GFX_KITTY;
    image->width = stretched ? (float)area.columns : (float)picture->width / (float)cell.width;
    image->height = stretched ? (float)area.rows : (float)picture->height / (float)cell.height;
    job->column = area.column + (area.columns - (int)ceilf(image->width)) / 2;
    job->row = area.row + (area.rows - (int)ceilf(image->height)) / 2;
    image->left = (float)job->column;
    image->top = (float)job->row;
}

pt_extent pt_canvas_image_size(const pt_canvas *canvas, pt_area area)
{
    if (!pt_gfx_is_image(canvas->gfx) || pt_area_is_empty(area)) {
        return (pt_extent){0, 0};
    }
    const pt_gfx_choice choice = pt_gfx_choose(&canvas->wanted, canvas->tty);
    return pt_gfx_image_size(&choice, &canvas->tty->probe, (pt_extent){area.columns, area.rows});
}

pt_status pt_canvas_show_image(const pt_canvas *canvas, pt_canvas_image *image, pt_area area,
                               const pt_picture *picture, pt_buffer *out, pt_error *error)
{
    const pt_tty *tty = canvas->tty;
    pt_image_placement job = {
        .choice = pt_gfx_choose(&canvas->wanted, tty),
        .probe = &tty->probe,
        .pacer = &tty->pacer,
        .cells = {area.columns, area.rows},
        .now = pt_clock_now(),
    };
    if (!pt_area_equal(area, image->area)) {
        pt_image_sender_forget(&image->sender, out);
        image->area = area;
    }
    position_image(image, picture, &job);
    pt_screen_reserve(canvas->screen, area, picture->background);
    return pt_image_sender_send(&image->sender, picture, &job, out, error);
}

/* On a slow link the rendering is not what takes the time, and dropping anti-aliasing would change every
 * edge. */
static pt_status render(pt_canvas *canvas, const pt_editor *editor, pt_extent size, pt_error *error)
{
    const double started = pt_clock_now();
    canvas->is_draft = started < canvas->moving_until && canvas->smooth_seconds > RENDER_SECONDS &&
                       editor->document->settings.samples > 1 && !canvas->image.sender.is_degraded;
    canvas->viewport->skips_antialiasing = canvas->is_draft;
    const pt_status status =
        pt_viewport_draw_pixels(canvas->viewport, editor, size.width, size.height, error);
    canvas->viewport->skips_antialiasing = false;
    canvas->smooth_seconds = canvas->is_draft ? canvas->smooth_seconds : pt_clock_now() - started;
    return status;
}

static pt_status draw_image(pt_canvas *canvas, const pt_editor *editor, pt_area area, pt_buffer *image,
                            pt_error *error)
{
    const pt_image_sender *sender = &canvas->image.sender;
    const double started = pt_clock_now();
    const bool moves = sender->latest.width > 0 && started < pt_canvas_sharpen_time(canvas);
    if (render(canvas, editor, pt_canvas_image_size(canvas, area), error) != PT_OK) {
        return error->status;
    }
    const pt_status status = pt_canvas_show_image(canvas, &canvas->image, area,
                                                  &canvas->viewport->renderer.frame.picture, image, error);
    if (moves && sender->last_change >= started) {
        canvas->moving_until = sender->last_change + REST_SECONDS;
    }
    return status;
}

pt_status pt_canvas_draw(pt_canvas *canvas, const pt_editor *editor, pt_area area, pt_buffer *image,
                         pt_error *error)
{
    return pt_gfx_is_image(canvas->gfx) ? draw_image(canvas, editor, area, image, error)
                                        : draw_text(canvas, editor, area, error);
}

/* An image drawn for the wrong cell size scrolls the screen, so images wait for the sizes that have been
 * asked for. The first picture waits only as long as a terminal on the same machine takes, which saves a
 * flash of text. */
double pt_canvas_ready_time(const pt_canvas *canvas)
{
    const pt_tty *tty = canvas->tty;
    if (tty->pending_queries == 0) {
        return 0;
    }
    if (tty->probe.answered && pt_gfx_is_image(canvas->gfx)) {
        return tty->last_queried + 2;
    }
    return tty->last_queried + (pt_gfx_is_image(canvas->wanted.gfx) ? 0.3 : 0.02);
}

double pt_canvas_sharpen_time(const pt_canvas *canvas)
{
    return fmin(canvas->is_draft ? canvas->moving_until : (double)INFINITY,
                pt_image_sender_sharpen_time(&canvas->image.sender, &canvas->tty->pacer));
}
