/* Taking the terminal, the event loop, and giving the terminal back. */
#include <string.h>
#include <unistd.h>

#include "os/clock.h"
#include "term/environment.h"
#include "tui/state.h"

/* Bracketed paste and mouse drags; on leaving, also all that may have been switched on since. */
#define MODES_ON "\033[?2004h\033[?1002h\033[?1006h"
#define MODES_OFF PT_SYNC_END "\033[?2004l\033[?1003l\033[?1002l\033[?1016l\033[?1006l"

/* Seconds for which a stalled link may delay leaving, at each step. */
static const double FLUSH_SECONDS = 1;

static void show_notice(void *context, const char *line)
{
    pt_poser *poser = context;
    snprintf(poser->message, sizeof poser->message, "%s", line);
    poser->message_is_error = false;
    poser->text_is_stale = true;
}

static void show_results(void *context, const char *lines)
{
    pt_poser *poser = context;
    pt_pager_open(&poser->pager, lines);
    poser->screen_is_spoilt = true;
}

static bool may_draw(const pt_poser *poser)
{
    return poser->tty.output_queue.size == 0 && pt_clock_now() >= pt_pacer_next_time(&poser->tty.pacer);
}

static bool show_progress(void *context, int done, int total)
{
    pt_poser *poser = context;
    pt_tty *tty = &poser->tty;
    if (done == 0) {
        poser->inbox_at_progress = tty->event_queue.size;
    }
    if (may_draw(poser)) {
        /* What the command has said so far is for when it ends. */
        char said[sizeof poser->message];
        memcpy(said, poser->message, sizeof said);
        snprintf(poser->message, sizeof poser->message, "Frame %d of %d; Esc stops", done, total);
        pt_error ignored;
        pt_poser_draw(poser, &ignored);
        memcpy(poser->message, said, sizeof said);
    }
    pt_tty_wait(tty, 0);
    return !tty->signals.stop && !tty->gone &&
           !pt_tty_take_key(tty, PT_KEY_ESCAPE, poser->inbox_at_progress) &&
           !pt_tty_take_key(tty, PT_KEY_CTRL | 'c', poser->inbox_at_progress);
}

/* The queries go first, so that their replies time the link, and the first picture does not wait for them. */
static void take_screen(pt_poser *poser)
{
    pt_probe_forget_sizes(&poser->tty.probe);
    pt_buffer_append_text(&poser->tty.output_queue, MODES_ON);
    pt_tty_query(&poser->tty, PT_QUERY_ALL);
    pt_tty_flush(&poser->tty, FLUSH_SECONDS);
    poser->screen_is_spoilt = true;
    poser->pointer = (pt_pointer){0};
}

static void give_screen_back(pt_poser *poser)
{
    pt_tty *tty = &poser->tty;
    pt_tty_flush(tty, FLUSH_SECONDS);
    pt_canvas_clear(&poser->canvas);
    pt_buffer_append_text(&tty->output_queue, MODES_OFF);
    pt_screen_leave(&poser->screen, &tty->output_queue);
    pt_tty_flush(tty, FLUSH_SECONDS);
    pt_tty_collect_replies(tty);
}

static void follow_signals(pt_poser *poser)
{
    pt_tty *tty = &poser->tty;
    const pt_signals signals = tty->signals;
    tty->signals = (pt_signals){.stop = signals.stop};
    if (signals.suspend) {
        give_screen_back(poser);
        pt_tty_leave(tty);
        pt_signals_stop_job();
    }
    if (signals.suspend || signals.continued) {
        pt_tty_enter(tty);
        take_screen(poser);
    } else if (signals.resized) {
        pt_tty_read_size(tty);
        pt_probe_forget_sizes(&tty->probe);
        pt_tty_query(tty, PT_QUERY_SIZES);
        poser->screen_is_spoilt = true;
    }
    if (tty->probe_finished) {
        tty->probe_finished = false;
        poser->screen_is_spoilt = true;
    }
}

/* When the next frame is due; INFINITY if only an event can make one so. */
static double next_frame_time(const pt_poser *poser)
{
    const bool stale = poser->text_is_stale || poser->picture_is_stale || poser->screen_is_spoilt;
    const double tick =
        fmin(pt_playback_next_tick(&poser->playback), pt_steering_next_tick(&poser->steering));
    const double wanted = stale ? 0 : fmin(tick, pt_canvas_sharpen_time(&poser->canvas));
    if (poser->tty.output_queue.size > 0 || (poser->pager.open && !stale)) {
        return (double)INFINITY;
    }
    return fmax(fmax(wanted, pt_canvas_ready_time(&poser->canvas)), pt_pacer_next_time(&poser->tty.pacer));
}

static pt_status run_loop(pt_poser *poser, pt_error *error)
{
    pt_tty *tty = &poser->tty;
    while (!poser->editor->quitting && !tty->signals.stop && !tty->gone) {
        follow_signals(poser);
        if (pt_clock_now() >= next_frame_time(poser)) {
            poser->picture_is_stale |=
                poser->playback.playing || pt_clock_now() >= pt_canvas_sharpen_time(&poser->canvas);
            pt_playback_tick(&poser->playback, poser->editor, pt_clock_now());
            pt_poser_tick_steering(poser, pt_clock_now());
            if (pt_poser_draw(poser, error) != PT_OK) {
                return error->status;
            }
        }
        pt_tty_wait(tty, tty->taken < tty->event_queue.size ? 0 : next_frame_time(poser));
        pt_poser_take_events(poser);
    }
    if (poser->steering.on) {
        pt_poser_run_line(poser, "steer off"); /* which keeps a recording */
    }
    return tty->gone ? pt_fail(error, PT_IO, "the terminal has hung up") : PT_OK;
}

static void prepare_rescue(const pt_poser *poser)
{
    pt_buffer text = {0};
    pt_buffer_append_text(&text, PT_CANCEL_SEQUENCE MODES_OFF);
    pt_screen_crash_sequence(&text);
    pt_signals_set_crash_restore(poser->tty.output, pt_buffer_text(&text), &poser->tty.original);
    pt_buffer_release(&text);
}

static void say_farewell(pt_poser *poser)
{
    pt_editor *editor = poser->editor;
    pt_error error;
    pt_editor_sync_open_document(editor);
    if (editor->quitting && editor->quit_mode == PT_QUIT_DISCARD) {
        pt_open_documents_discard_journals(&editor->work);
    } else if (pt_open_documents_write_journals(&editor->work, &error) != PT_OK) {
        fprintf(stderr, "posetty: the unsaved edits are lost: %s\n", error.message);
    } else if (pt_open_documents_have_unsaved_edits(&editor->work) && !poser->tty.gone) {
        fprintf(stderr, "posetty: the unsaved edits are kept; --recover brings them back\n");
    }
}

static pt_status run_on_terminal(pt_poser *poser, pt_error *error)
{
    if (pt_tty_open(&poser->tty, STDIN_FILENO, STDOUT_FILENO, error) != PT_OK) {
        return error->status;
    }
    pt_status status = pt_screen_open(&poser->screen, pt_environment_allows_colour(), error);
    if (status == PT_OK) {
        pt_poser_offer_tutorial(poser);
        prepare_rescue(poser);
        take_screen(poser);
        status = run_loop(poser, error);
        give_screen_back(poser);
    }
    pt_screen_close(&poser->screen);
    pt_tty_leave(&poser->tty);
    say_farewell(poser);
    pt_tty_close(&poser->tty);
    return status;
}

static void offer_recovery(pt_poser *poser)
{
    const pt_editor *editor = poser->editor;
    const pt_journal_search found =
        pt_open_documents_find_other_journals(&editor->work, editor->document->path);
    poser->offers_recovery = found.count > 0 && !found.in_use;
    struct tm when;
    char date[32];
    if (found.count > 0 && !poser->message[0] && localtime_r(&found.written, &when) &&
        strftime(date, sizeof date, "%b %d, %H:%M", &when) > 0) {
        snprintf(poser->message, sizeof poser->message,
                 found.in_use ? "Another poser has unsaved edits from %s; :recover takes a copy"
                              : "Unsaved edits from %s: :recover them, or :recover discard",
                 date);
    }
}

pt_status pt_poser_check_terminal(pt_error *error)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO)) {
        return pt_fail(
            error, PT_IO,
            "the poser needs a terminal (over SSH, use ssh -t); `posetty render -o out.gif` needs none");
    }
    return PT_OK;
}

pt_status pt_poser_run(pt_poser *poser, pt_error *error)
{
    pt_editor *editor = poser->editor;
    editor->hooks = (pt_editor_hooks){
        {show_results, poser}, {show_notice, poser}, {show_progress, NULL, poser}, &poser->viewport.framing};
    editor->load.warnings = editor->hooks.notices;
    pt_open_document *draft = pt_editor_sync_open_document(editor);
    if (!draft->found) {
        /* What the command line did can be done again, so it is no unsaved work. */
        pt_open_document_mark_saved(draft, pt_block_retain(draft->saved_path));
        offer_recovery(poser);
    }
    return run_on_terminal(poser, error);
}
