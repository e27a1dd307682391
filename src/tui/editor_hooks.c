#include "tui/editor_hooks.h"

#include "os/clock.h"
#include "tui/display.h"

static void show_notice(void *context, const char *line)
{
    pt_message_show(context, "%s", line);
}

static void show_results(void *context, const char *lines)
{
    pt_poser *poser = context;
    pt_pager_open(&poser->dialogs.pager, lines);
    poser->dirty.screen = true;
}

/* Returns false to cancel the job. */
static bool show_progress(void *context, int done, int total)
{
    pt_poser *poser = context;
    pt_tty *tty = &poser->terminal.tty;
    if (done == 0) {
        poser->terminal.job_start = tty->event_queue.size;
    }
    if (tty->output_queue.size == 0 && pt_clock_now() >= pt_pacer_next_time(&tty->pacer)) {
        /* The command's own notice is kept for when it ends. */
        const pt_message notice = poser->message;
        pt_message_show(&poser->message, "Frame %d of %d; Esc stops", done, total);
        pt_error ignored;
        pt_display_draw(poser, &ignored);
        poser->message = notice;
    }
    pt_tty_wait(tty, 0);
    return !tty->signals.stop && !tty->hung_up &&
           !pt_tty_take_key(tty, PT_KEY_ESCAPE, poser->terminal.job_start) &&
           !pt_tty_take_key(tty, PT_KEY_CTRL | 'c', poser->terminal.job_start);
}

void pt_editor_hooks_install(pt_poser *poser)
{
    pt_editor *editor = poser->editor;
    editor->hooks = (pt_editor_hooks){{show_results, poser},
                                      {show_notice, &poser->message},
                                      {show_progress, NULL, poser},
                                      &poser->viewport.camera.framing,
                                      {show_notice, &poser->message}};
    editor->load.warnings = editor->hooks.notices;
}
