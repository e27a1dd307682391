#include "tui/event_loop.h"

#include "os/clock.h"
#include "tui/display.h"
#include "tui/keyboard.h"
#include "tui/mouse.h"

static void enter_screen(pt_poser *poser)
{
    pt_terminal_enter(&poser->terminal);
    pt_mouse_cancel_drag(poser);
    poser->dirty.screen = true;
}

static void leave_screen(pt_poser *poser)
{
    pt_terminal_flush(&poser->terminal);
    pt_canvas_clear(&poser->canvas);
    pt_layout_clear_images(&poser->layout);
    pt_terminal_leave(&poser->terminal);
}

static void handle_signals(pt_poser *poser)
{
    pt_tty *tty = &poser->terminal.tty;
    const pt_signals signals = tty->signals;
    tty->signals = (pt_signals){.stop = signals.stop};
    if (signals.suspend) {
        leave_screen(poser);
        pt_tty_leave(tty);
        pt_signals_stop_job();
    }
    if (signals.suspend || signals.continued) {
        pt_tty_enter(tty);
        enter_screen(poser);
    } else if (signals.resized) {
        pt_tty_read_size(tty);
        pt_probe_forget_sizes(&tty->probe);
        pt_tty_query(tty, PT_QUERY_SIZES);
        poser->dirty.screen = true;
    }
    if (tty->probe_finished) {
        tty->probe_finished = false;
        poser->dirty.screen = true;
    }
}

/* Handles all the events that are waiting, so that only the newest state is drawn. */
static void handle_events(pt_poser *poser)
{
    pt_tty *tty = &poser->terminal.tty;
    pt_user_event event;
    while (!poser->editor->quitting && !tty->signals.suspend && pt_tty_next_event(tty, &event)) {
        if (event.kind == PT_EVENT_KEY) {
            pt_keyboard_press(poser, event.key, event.time);
        } else if (event.kind == PT_EVENT_MOUSE) {
            if (event.mouse.action == PT_MOUSE_PRESS) {
                pt_keyboard_cancel_count(poser);
            }
            pt_mouse_dispatch(poser, &event.mouse);
        } else if (event.kind == PT_EVENT_PASTE) {
            pt_keyboard_paste(poser, event.key);
        }
    }
}

/* The clock time at which the next frame is due; INFINITY if it takes an event to make a frame due. */
static double next_frame_time(const pt_poser *poser)
{
    const pt_tty *tty = &poser->terminal.tty;
    const bool is_dirty = pt_dirty_flags_any(&poser->dirty);
    if (tty->output_queue.size > 0 || (poser->dialogs.pager.open && !is_dirty)) {
        return (double)INFINITY;
    }
    const double tick =
        fmin(pt_playback_next_tick(&poser->playback), pt_steering_next_tick(&poser->steering));
    const double sharpen =
        fmin(pt_canvas_sharpen_time(&poser->canvas), pt_layout_sharpen_time(&poser->layout));
    const double wanted = is_dirty ? 0 : fmin(tick, sharpen);
    return fmax(fmax(wanted, pt_canvas_ready_time(&poser->canvas)), pt_pacer_next_time(&tty->pacer));
}

static void advance_to(pt_poser *poser, double now)
{
    poser->dirty.picture |= poser->playback.playing || now >= pt_canvas_sharpen_time(&poser->canvas);
    pt_playback_tick(&poser->playback, poser->editor, now);
    pt_steering_tick(&poser->steering, now);
}

/* A lone digit gives up only after a read that began past its deadline, so a slow frame cannot part a count
 * from its key. */
static void take_input(pt_poser *poser)
{
    pt_tty *tty = &poser->terminal.tty;
    const double started = pt_clock_now();
    const double until = fmin(next_frame_time(poser), pt_key_repeat_deadline(&poser->key_repeat));
    pt_tty_wait(tty, tty->taken < tty->event_queue.size ? 0 : until);
    handle_events(poser);
    pt_keyboard_wait(poser, started);
}

static pt_status run_until_quit(pt_poser *poser, pt_error *error)
{
    pt_tty *tty = &poser->terminal.tty;
    while (!poser->editor->quitting && !tty->signals.stop && !tty->hung_up) {
        handle_signals(poser);
        if (pt_clock_now() >= next_frame_time(poser)) {
            advance_to(poser, pt_clock_now());
            if (pt_display_draw(poser, error) != PT_OK) {
                return error->status;
            }
        }
        take_input(poser);
    }
    if (poser->steering.on) {
        pt_runner_run(&poser->runner, "steer off"); /* which keeps a recording */
    }
    return tty->hung_up ? pt_fail(error, PT_IO, "the terminal has hung up") : PT_OK;
}

pt_status pt_event_loop_run(pt_poser *poser, pt_error *error)
{
    enter_screen(poser);
    const pt_status status = run_until_quit(poser, error);
    leave_screen(poser);
    return status;
}
