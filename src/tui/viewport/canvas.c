#include "tui/viewport/canvas.h"

#include <string.h>

#include "os/clock.h"
#include "term/environment.h"
#include "term/half_blocks.h"

/* What is left of a 60 Hz frame once an image is encoded and sent. */
static const double RENDER_SECONDS = 0.009;

/* Longer than the gap between the repeats of a held key. */
static const double REST_SECONDS = 0.15;

void pt_canvas_release(pt_canvas *canvas)
{
    pt_image_sender_release(&canvas->painter);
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
    pt_image_sender_forget(&canvas->painter, &canvas->tty->output_queue);
    canvas->is_draft = false;
    canvas->moving_until = 0;
    canvas->painter.kitty_id = PT_CANVAS_KITTY_ID;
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
    canvas->left = (float)area.column;
    canvas->top = (float)area.row;
    canvas->width = (float)area.columns;
    canvas->height = (float)area.rows;
    return PT_OK;
}

/* A sixel image that the terminal's limit keeps from filling the area stands in its middle. */
static void position_image(pt_canvas *canvas, pt_area area, pt_extent size, pt_image_placement *job)
{
    const pt_extent cell = job->choice.cell.pixels;
    const bool stretched = canvas->gfx == PT_GFX_KITTY;
    canvas->width = stretched ? (float)area.columns : (float)size.width / (float)cell.width;
    canvas->height = stretched ? (float)area.rows : (float)size.height / (float)cell.height;
    job->column = area.column + (area.columns - (int)ceilf(canvas->width)) / 2;
    job->row = area.row + (area.rows - (int)ceilf(canvas->height)) / 2;
    canvas->left = (float)job->column;
    canvas->top = (float)job->row;
}

/* On a slow link the rendering is not what takes the time, and dropping anti-aliasing would change every
 * edge. */
static pt_status render(pt_canvas *canvas, const pt_editor *editor, pt_extent size, pt_error *error)
{
    const double started = pt_clock_now();
    canvas->is_draft = started < canvas->moving_until && canvas->smooth_seconds > RENDER_SECONDS &&
                       editor->document->settings.samples > 1 && !canvas->painter.is_degraded;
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
    const pt_tty *tty = canvas->tty;
    pt_image_placement job = {
        .choice = pt_gfx_choose(&canvas->wanted, tty),
        .probe = &tty->probe,
        .pacer = &tty->pacer,
        .cells = {area.columns, area.rows},
        .now = pt_clock_now(),
    };
    const bool moves = canvas->painter.latest.width > 0 && job.now < pt_canvas_sharpen_time(canvas);
    const pt_extent size = pt_gfx_image_size(&job.choice, &tty->probe, job.cells);
    if (render(canvas, editor, size, error) != PT_OK) {
        return error->status;
    }
    if (memcmp(&area, &canvas->area, sizeof area) != 0) {
        pt_image_sender_forget(&canvas->painter, image);
        canvas->area = area;
    }
    const pt_picture *picture = &canvas->viewport->renderer.frame.picture;
    position_image(canvas, area, size, &job);
    pt_screen_reserve(canvas->screen, area, picture->background);
    const pt_status status = pt_image_sender_send(&canvas->painter, picture, &job, image, error);
    if (moves && canvas->painter.last_change == job.now) {
        canvas->moving_until = job.now + REST_SECONDS;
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
                pt_image_sender_sharpen_time(&canvas->painter, &canvas->tty->pacer));
}
