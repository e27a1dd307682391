#include "tui/terminal.h"

/* Bracketed paste and mouse drags. MODES_OFF also covers the modes that may have been switched on later. */
#define MODES_ON "\033[?2004h\033[?1002h\033[?1006h"
#define MODES_OFF PT_SYNC_END "\033[?2004l\033[?1003l\033[?1002l\033[?1016l\033[?1006l"
#define ALT_ESCAPE_ON "\033[?1036h"
#define ALT_ESCAPE_OFF "\033[?1036l"

static const double FLUSH_SECONDS = 1;

void pt_terminal_flush(pt_terminal *terminal)
{
    pt_tty_flush(&terminal->tty, FLUSH_SECONDS);
}

/* The queries go first, so that their replies time the link, and the first picture does not wait for them. */
void pt_terminal_enter(pt_terminal *terminal)
{
    pt_tty *tty = &terminal->tty;
    pt_probe_forget_sizes(&tty->probe);
    pt_buffer_append_text(&tty->output_queue, MODES_ON);
    pt_tty_query(tty, PT_QUERY_ALL);
    pt_terminal_flush(terminal);
    terminal->mouse_in_pixels = false;
    terminal->reports_hover = false;
}

void pt_terminal_leave(pt_terminal *terminal)
{
    pt_tty *tty = &terminal->tty;
    pt_buffer_append_text(&tty->output_queue, MODES_OFF);
    pt_buffer_append_text(&tty->output_queue, terminal->set_alt_escape ? ALT_ESCAPE_OFF : "");
    terminal->set_alt_escape = false;
    pt_screen_leave(&terminal->screen, &tty->output_queue);
    pt_terminal_flush(terminal);
    pt_tty_collect_replies(tty);
}

void pt_terminal_prepare_for_crash(const pt_terminal *terminal)
{
    pt_buffer text = {0};
    pt_buffer_append_text(&text, PT_CANCEL_SEQUENCE MODES_OFF);
    pt_buffer_append_text(&text, terminal->set_alt_escape ? ALT_ESCAPE_OFF : "");
    pt_screen_crash_sequence(&text);
    pt_signals_set_crash_restore(terminal->tty.output, pt_buffer_text(&text), &terminal->tty.original);
    pt_buffer_release(&text);
}

/* Pixel positions make a drag smooth, but are of use only if the cell size is known and not guessed. */
void pt_terminal_update_mouse_modes(pt_terminal *terminal, bool wants_hover, pt_buffer *out)
{
    const pt_tty *tty = &terminal->tty;
    const bool in_pixels =
        tty->probe.pixel_mouse && pt_probe_cell_size(&tty->probe, tty->grid, tty->window).source;
    if (in_pixels != terminal->mouse_in_pixels) {
        pt_buffer_append_text(out, in_pixels ? "\033[?1016h" : "\033[?1016l\033[?1006h");
    }
    if (wants_hover != terminal->reports_hover) {
        pt_buffer_append_text(out, wants_hover ? "\033[?1003h" : "\033[?1003l\033[?1002h");
    }
    terminal->mouse_in_pixels = in_pixels;
    terminal->reports_hover = wants_hover;
}

void pt_terminal_update_key_modes(pt_terminal *terminal, pt_buffer *out)
{
    if (terminal->tty.probe.alt_escape_is_off && !terminal->set_alt_escape) {
        pt_buffer_append_text(out, ALT_ESCAPE_ON);
        terminal->set_alt_escape = true;
        pt_terminal_prepare_for_crash(terminal);
    }
}

void pt_terminal_mouse_position(const pt_terminal *terminal, const pt_mouse *event, float *x, float *y)
{
    const pt_tty *tty = &terminal->tty;
    const pt_extent cell = terminal->mouse_in_pixels
                               ? pt_probe_cell_size(&tty->probe, tty->grid, tty->window).pixels
                               : (pt_extent){1, 1};
    *x = ((float)event->x + 0.5F) / (float)cell.width;
    *y = ((float)event->y + 0.5F) / (float)cell.height;
}

void pt_terminal_queue_frame(pt_terminal *terminal, const pt_buffer *text, const pt_buffer *image)
{
    pt_buffer *out = &terminal->tty.output_queue;
    const bool synchronised = terminal->tty.probe.synchronised_output;
    pt_buffer_append_text(out, synchronised ? PT_SYNC_BEGIN : "");
    pt_buffer_append(out, text->bytes, text->size);
    pt_buffer_append(out, image->bytes, image->size);
    pt_buffer_append_text(out, synchronised ? PT_SYNC_END : "");
    pt_tty_end_frame(&terminal->tty);
}
