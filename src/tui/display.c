/* One frame: the text through ncurses, then the image over cells that ncurses leaves blank. */
#include <string.h>

#include "term/environment.h"
#include "tui/state.h"
#include "tui/theme.h"

enum { BAR_ROWS = 2, SIXEL_BAND = 6 };

static pt_gfx choose_gfx(const pt_poser *poser)
{
    if (poser->wanted_gfx != PT_GFX_AUTO) {
        return poser->wanted_gfx;
    }
    if (pt_probe_has_sixel(&poser->tty.probe)) {
        return PT_GFX_SIXEL;
    }
    return pt_environment_is_unicode() ? PT_GFX_BRAILLE : PT_GFX_ASCII;
}

static void start_afresh(pt_poser *poser, pt_gfx gfx)
{
    pt_screen_resize(&poser->screen, poser->tty.grid.width, poser->tty.grid.height);
    pt_picture_release(&poser->shown);
    poser->screen.ascii = gfx != PT_GFX_BRAILLE && !pt_environment_is_unicode();
    poser->gfx = gfx;
    poser->screen_is_spoilt = false;
    poser->picture_is_stale = true;
}

static pt_status draw_dots(pt_poser *poser, pt_area area, pt_error *error)
{
    const pt_probe *probe = &poser->tty.probe;
    const bool light = probe->has_background && pt_luma(probe->background) > 128;
    if (pt_cells_resize(&poser->cells, area.columns, area.rows, error) != PT_OK ||
        pt_viewport_draw_dots(&poser->viewport, poser->editor, poser->gfx == PT_GFX_ASCII, light,
                              &poser->cells, error) != PT_OK) {
        return error->status;
    }
    pt_screen_put_cells(&poser->screen, area.column, area.row, &poser->cells);
    return PT_OK;
}

static bool is_shown(const pt_poser *poser, const pt_picture *picture)
{
    return poser->shown.width == picture->width && poser->shown.height == picture->height &&
           memcmp(poser->shown.pixels, picture->pixels,
                  (size_t)picture->width * (size_t)picture->height * sizeof(pt_rgba)) == 0;
}

/* An image that the terminal's limit keeps from filling the area stands in its middle. */
static pt_status draw_sixel(pt_poser *poser, pt_area area, pt_buffer *image, pt_error *error)
{
    const pt_probe *probe = &poser->tty.probe;
    const pt_extent cell = pt_probe_cell_size(probe, poser->tty.grid, poser->tty.window);
    const pt_extent limit = pt_probe_max_image(probe);
    const int width = pt_min(area.columns * cell.width, limit.width);
    const int height = pt_max(pt_min(area.rows * cell.height, limit.height) / SIXEL_BAND, 1) * SIXEL_BAND;
    if (pt_viewport_draw_pixels(&poser->viewport, poser->editor, width, height, error) != PT_OK) {
        return error->status;
    }
    const pt_picture *picture = &poser->viewport.renderer.frame.picture;
    if (is_shown(poser, picture)) {
        return PT_OK;
    }
    if (pt_picture_resize(&poser->shown, width, height, error) != PT_OK) {
        return error->status;
    }
    memcpy(poser->shown.pixels, picture->pixels, (size_t)width * (size_t)height * sizeof(pt_rgba));
    pt_screen_fill(&poser->screen, area, (pt_style){.background = picture->background});
    pt_buffer_printf(image, "\0337\033[%d;%dH",
                     area.row + (area.rows - pt_divide_up(height, cell.height)) / 2 + 1,
                     area.column + (area.columns - pt_divide_up(width, cell.width)) / 2 + 1);
    const pt_status status = pt_sixel_encode(poser->sixel, picture, pt_probe_registers(probe), image, error);
    pt_buffer_append_text(image, "\0338");
    return status;
}

static pt_status draw_parts(pt_poser *poser, pt_buffer *image, pt_error *error)
{
    const pt_screen *screen = &poser->screen;
    const int bar_rows = pt_min(screen->rows, BAR_ROWS);
    const pt_area view = {0, 0, screen->columns, screen->rows - bar_rows};
    const pt_area bars = {0, view.rows, screen->columns, bar_rows};
    if (poser->pager.open) {
        pt_screen_place_cursor(0, -1);
        pt_pager_draw(&poser->pager, screen, (pt_area){0, 0, screen->columns, screen->rows});
        return PT_OK;
    }
    pt_status status = PT_OK;
    if (poser->picture_is_stale && view.rows > 0) {
        status = poser->gfx == PT_GFX_SIXEL ? draw_sixel(poser, view, image, error)
                                            : draw_dots(poser, view, error);
    }
    if (poser->prompt.open) {
        pt_prompt_draw(&poser->prompt, screen, bars);
    } else {
        pt_screen_place_cursor(0, -1);
        pt_poser_draw_status(poser, bars);
    }
    return status;
}

pt_status pt_poser_draw(pt_poser *poser, pt_error *error)
{
    const pt_gfx gfx = choose_gfx(poser);
    if (poser->screen_is_spoilt || gfx != poser->gfx) {
        start_afresh(poser, gfx);
    }
    pt_buffer image = {0};
    pt_buffer text = {0};
    const pt_status status = draw_parts(poser, &image, error);
    pt_screen_flush(&poser->screen, &text);
    poser->picture_is_stale = false;
    poser->text_is_stale = false;

    pt_buffer *out = &poser->tty.outbox;
    if (status == PT_OK && text.size + image.size > 0) {
        const bool synchronised = poser->tty.probe.synchronised_output;
        pt_buffer_append_text(out, synchronised ? "\033[?2026h" : "");
        pt_buffer_append(out, text.bytes, text.size);
        pt_buffer_append(out, image.bytes, image.size);
        pt_buffer_append_text(out, synchronised ? "\033[?2026l" : "");
        pt_tty_end_frame(&poser->tty);
    }
    pt_buffer_release(&image);
    pt_buffer_release(&text);
    return status == PT_OK ? pt_buffer_check(out, error) : status;
}
