/* One frame: the text through ncurses, then the image over cells that ncurses leaves blank. */
#include "tui/state.h"

enum { BAR_ROWS = 2, LESSON_ROWS = 2 };

static void start_afresh(pt_poser *poser)
{
    pt_screen_resize(&poser->screen, poser->tty.grid.width, poser->tty.grid.height);
    pt_canvas_clear(&poser->canvas);
    poser->screen_is_spoilt = false;
    poser->picture_is_stale = true;
}

static pt_area area_above_bars(const pt_poser *poser)
{
    const int taken = BAR_ROWS + (poser->tutorial.is_on ? LESSON_ROWS : 0);
    return (pt_area){0, 0, poser->tty.grid.width, pt_max(poser->tty.grid.height - taken, 0)};
}

/* No edit reaches the screen before it is on the disk. */
static void keep_work(pt_poser *poser)
{
    pt_error error;
    if (poser->playback.playing && !poser->text_is_stale) {
        return;
    }
    const bool had_failed = poser->journal_failed;
    pt_editor_sync_open_document(poser->editor);
    poser->journal_failed = pt_open_documents_write_journals(&poser->editor->work, &error) != PT_OK;
    if (poser->journal_failed && !had_failed) {
        pt_poser_show_error(poser, "Edits cannot be recovered after a crash, so :save often. %.400s",
                            error.message);
    }
}

static pt_status draw_parts(pt_poser *poser, pt_buffer *image, pt_error *error)
{
    const pt_screen *screen = &poser->screen;
    const pt_area view = poser->panels.view;
    const int used_rows = area_above_bars(poser).rows;
    const int bar_rows = pt_min(BAR_ROWS, screen->rows);
    const pt_area bars = {0, screen->rows - bar_rows, screen->columns, bar_rows};
    if (poser->pager.open) {
        pt_screen_move_cursor(0, -1);
        pt_pager_draw(&poser->pager, screen, (pt_area){0, 0, screen->columns, screen->rows});
        return PT_OK;
    }
    pt_status status = PT_OK;
    if (poser->picture_is_stale && view.rows > 0) {
        status = pt_canvas_draw(&poser->canvas, poser->editor, view, image, error);
    }
    pt_poser_draw_panels(poser);
    pt_poser_draw_tutorial(poser, (pt_area){0, used_rows, screen->columns, bars.row - used_rows});
    if (poser->prompt.open) {
        pt_prompt_draw(&poser->prompt, screen, bars);
    } else {
        pt_screen_move_cursor(0, -1);
        pt_poser_draw_status(poser, bars);
    }
    return status;
}

pt_status pt_poser_draw(pt_poser *poser, pt_error *error)
{
    keep_work(poser);
    const bool view_moved = pt_poser_lay_out(poser, area_above_bars(poser));
    if (poser->screen_is_spoilt || view_moved || pt_canvas_needs_clearing(&poser->canvas)) {
        start_afresh(poser);
    }
    pt_buffer image = {0};
    pt_buffer text = {0};
    const pt_status status = draw_parts(poser, &image, error);
    pt_poser_set_mouse_modes(poser, &text);
    pt_screen_flush(&poser->screen, &text);
    poser->picture_is_stale = false;
    poser->text_is_stale = false;

    pt_buffer *out = &poser->tty.output_queue;
    if (status == PT_OK && text.size + image.size > 0) {
        const bool synchronised = poser->tty.probe.synchronised_output;
        pt_buffer_append_text(out, synchronised ? PT_SYNC_BEGIN : "");
        pt_buffer_append(out, text.bytes, text.size);
        pt_buffer_append(out, image.bytes, image.size);
        pt_buffer_append_text(out, synchronised ? PT_SYNC_END : "");
        pt_tty_end_frame(&poser->tty);
    }
    pt_buffer_release(&image);
    pt_buffer_release(&text);
    return status == PT_OK ? pt_buffer_check(out, error) : status;
}
