#include "tui/canvas.h"

#include <string.h>

#include "term/environment.h"

enum { SIXEL_BAND = 6 };

void pt_canvas_release(pt_canvas *canvas)
{
    pt_sixel_destroy(canvas->sixel);
    pt_picture_release(&canvas->shown);
    pt_cells_release(&canvas->cells);
}

bool pt_canvas_needs_clearing(const pt_canvas *canvas)
{
    return pt_gfx_choose(&canvas->wanted, &canvas->tty->probe) != canvas->gfx;
}

void pt_canvas_clear(pt_canvas *canvas)
{
    pt_picture_release(&canvas->shown);
    canvas->gfx = pt_gfx_choose(&canvas->wanted, &canvas->tty->probe);
    canvas->screen->ascii = canvas->gfx != PT_GFX_BRAILLE && !pt_environment_is_unicode();
}

static pt_status draw_dots(pt_canvas *canvas, const pt_editor *editor, pt_area area, pt_error *error)
{
    const pt_probe *probe = &canvas->tty->probe;
    const bool light = probe->has_background && pt_luma(probe->background) > 128;
    if (pt_cells_resize(&canvas->cells, area.columns, area.rows, error) != PT_OK ||
        pt_viewport_draw_dots(canvas->viewport, editor, canvas->gfx == PT_GFX_ASCII, light, &canvas->cells,
                              error) != PT_OK) {
        return error->status;
    }
    pt_screen_put_cells(canvas->screen, area.column, area.row, &canvas->cells);
    canvas->left = (float)area.column;
    canvas->top = (float)area.row;
    canvas->width = (float)area.columns;
    canvas->height = (float)area.rows;
    return PT_OK;
}

static bool is_shown(const pt_canvas *canvas, const pt_picture *picture)
{
    return canvas->shown.width == picture->width && canvas->shown.height == picture->height &&
           memcmp(canvas->shown.pixels, picture->pixels,
                  (size_t)picture->width * (size_t)picture->height * sizeof(pt_rgba)) == 0;
}

/* An image that the terminal's limit keeps from filling the area stands in its middle. */
static pt_status draw_sixel(pt_canvas *canvas, const pt_editor *editor, pt_area area, pt_buffer *image,
                            pt_error *error)
{
    const pt_probe *probe = &canvas->tty->probe;
    const pt_extent cell = pt_probe_cell_size(probe, canvas->tty->grid, canvas->tty->window);
    const pt_extent limit = pt_probe_max_image(probe);
    const int width = pt_min(area.columns * cell.width, limit.width);
    const int height = pt_max(pt_min(area.rows * cell.height, limit.height) / SIXEL_BAND, 1) * SIXEL_BAND;
    if (pt_viewport_draw_pixels(canvas->viewport, editor, width, height, error) != PT_OK) {
        return error->status;
    }
    const pt_picture *picture = &canvas->viewport->renderer.frame.picture;
    if (is_shown(canvas, picture)) {
        return PT_OK;
    }
    canvas->sixel = canvas->sixel ? canvas->sixel : pt_sixel_create();
    if (!canvas->sixel || pt_picture_resize(&canvas->shown, width, height, error) != PT_OK) {
        return pt_fail_memory(error);
    }
    memcpy(canvas->shown.pixels, picture->pixels, (size_t)width * (size_t)height * sizeof(pt_rgba));
    const int column = area.column + (area.columns - pt_divide_up(width, cell.width)) / 2;
    const int row = area.row + (area.rows - pt_divide_up(height, cell.height)) / 2;
    canvas->left = (float)column;
    canvas->top = (float)row;
    canvas->width = (float)width / (float)cell.width;
    canvas->height = (float)height / (float)cell.height;
    pt_screen_fill(canvas->screen, area, (pt_style){.background = picture->background});
    pt_buffer_printf(image, "\0337\033[%d;%dH", row + 1, column + 1);
    const pt_status status = pt_sixel_encode(canvas->sixel, picture, pt_probe_registers(probe), image, error);
    pt_buffer_append_text(image, "\0338");
    return status;
}

pt_status pt_canvas_draw(pt_canvas *canvas, const pt_editor *editor, pt_area area, pt_buffer *image,
                         pt_error *error)
{
    return canvas->gfx == PT_GFX_SIXEL ? draw_sixel(canvas, editor, area, image, error)
                                       : draw_dots(canvas, editor, area, error);
}

/* An image drawn for the wrong cell size scrolls the screen, so it waits for the sizes that have been asked
 * for. The first picture waits only as long as a terminal on the same machine takes, which saves a flash of
 * text. */
double pt_canvas_ready_time(const pt_canvas *canvas)
{
    const pt_tty *tty = canvas->tty;
    if (tty->open_questions == 0) {
        return 0;
    }
    if (tty->probe.answered) {
        return canvas->gfx == PT_GFX_SIXEL ? tty->last_asked + 2 : 0;
    }
    return tty->last_asked + (canvas->wanted.gfx == PT_GFX_SIXEL ? 0.3 : 0.02);
}

double pt_canvas_sharpen_time(const pt_canvas *canvas)
{
    (void)canvas;
    return (double)INFINITY;
}
