#include "cli/show.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "cli/figure/caption_list.h"
#include "cli/show_labels.h"
#include "os/clock.h"
#include "render/grid/figure.h"
#include "render/shot.h"
#include "render/text/counter_rate.h"
#include "term/braille.h"
#include "term/environment.h"
#include "term/half_blocks.h"
#include "term/image_sender.h"
#include "term/kitty.h"

#define HIDE_CURSOR "\033[?25l"
#define SHOW_CURSOR "\033[?25h"

static const pt_extent CELLS_WITH_NO_TERMINAL = {80, 24};

/* Seconds for which a stalled link may delay the exit: normally, and after the user has asked to stop. */
static const double FLUSH_TIMEOUT = 30;
static const double STOPPED_FLUSH_TIMEOUT = 1;

typedef struct show_state {
    pt_tty tty; /* zeroed on a pipe */
    pt_gfx_choice choice;
    pt_extent cells; /* the area that the picture takes */
    pt_shot shot;    /* empty if there is a figure */
    pt_figure_request figure_request;
    pt_grid_figure figure;
    pt_buffer warnings; /* wait until the picture has been drawn */
    pt_renderer renderer;
    pt_cells text;
    pt_image_sender painter;
    pt_counter text_counter; /* written over a picture in characters */
    bool stopped;
} show_state;

/* With no size given, the picture is at most a little wider than tall, unless it compares motions. */
static pt_extent choose_cells(const pt_tty *tty, const pt_options *options, pt_extent asked)
{
    if (tty->grid.width == 0) {
        return options->size_given ? asked : CELLS_WITH_NO_TERMINAL;
    }
    const pt_extent room = {tty->grid.width, pt_max(tty->grid.height - 1, 1)};
    if (options->size_given) {
        return (pt_extent){pt_min(asked.width, room.width), pt_min(asked.height, room.height)};
    }
    const int rows = pt_clamp(room.height - 2, 1, 36);
    return (pt_extent){options->render.figure.clips ? room.width : pt_min(room.width, 3 * rows), rows};
}

/* Sets the cells that the image takes, and returns its pixels. */
static pt_extent lay_out_image(show_state *self, const pt_options *options, pt_extent asked)
{
    const pt_extent cell = self->choice.cell.pixels;
    pt_extent size = asked;
    if (!options->size_given || !pt_gfx_is_image(options->poser.gfx.gfx)) {
        size = pt_gfx_image_size(&self->choice, &self->tty.probe, self->cells);
        if (self->choice.gfx == PT_GFX_KITTY) {
            return size;
        }
    } else if (self->tty.grid.width > 0) {
        const pt_extent most = pt_gfx_image_size(&self->choice, &self->tty.probe, self->cells);
        size = (pt_extent){pt_min(size.width, most.width), pt_min(size.height, most.height)};
    }
    self->cells = (pt_extent){pt_divide_up(size.width, cell.width), pt_divide_up(size.height, cell.height)};
    return size;
}

static bool is_braille_or_ascii(const show_state *self)
{
    return self->choice.gfx == PT_GFX_BRAILLE || self->choice.gfx == PT_GFX_ASCII;
}

static void keep_warning(void *context, const char *line)
{
    pt_buffer_append(context, line, strlen(line) + 1);
}

static pt_status plan_figure(show_state *self, const pt_editor *editor, const pt_render_settings *settings,
                             bool play, pt_error *error)
{
    self->figure_request.font = editor->document->font;
    self->figure_request.chooses_size = false;
    return pt_grid_figure_plan(&self->figure, &self->figure_request, settings, play, editor->pool,
                               &(pt_reporter){keep_warning, &self->warnings}, error);
}

static pt_status plan(show_state *self, const pt_editor *editor, const pt_options *options, bool play,
                      pt_error *error)
{
    self->choice = pt_gfx_choose(&options->poser.gfx, &self->tty);
    const pt_extent asked = {editor->document->settings.width, editor->document->settings.height};
    self->cells = choose_cells(&self->tty, options, asked);
    pt_render_settings settings = editor->document->settings;
    settings.background = pt_render_settings_opaque_background(&settings);
    if (!pt_gfx_is_image(self->choice.gfx)) {
        self->text_counter = settings.labels.counter;
        settings.labels = (pt_label_settings){0};
    }
    pt_extent size = {self->cells.width * PT_HALF_BLOCKS_WIDTH, self->cells.height * PT_HALF_BLOCKS_HEIGHT};
    if (is_braille_or_ascii(self)) {
        size = (pt_extent){self->cells.width * PT_BRAILLE_WIDTH, self->cells.height * PT_BRAILLE_HEIGHT};
        settings.background = (pt_rgba){0};
        settings.ground = false;
        settings.samples = 4;
        const bool has_sticks = settings.look.style == PT_STYLE_SKELETON;
        settings.look = pt_render_settings_default().look;
        settings.look.style = has_sticks ? PT_STYLE_SKELETON : settings.look.style;
        settings.look.shadows = false;
    } else if (pt_gfx_is_image(self->choice.gfx)) {
        size = lay_out_image(self, options, asked);
    }
    settings.width = size.width;
    settings.height = size.height;
    if (self->figure_request.clips) {
        return plan_figure(self, editor, &settings, play, error);
    }
    const pt_status status =
        play
            ? pt_shot_plan_animation(&self->shot, editor->document, &settings, editor->pool, error)
            : pt_shot_plan_still(&self->shot, editor->document, &settings, editor->time, editor->pool, error);
    if (status == PT_OK) {
        pt_shots_warn_of_sequences(&self->shot, 1, &(pt_reporter){keep_warning, &self->warnings});
    }
    return status;
}

/* All of a figure's shots have the same frames. */
static const pt_shot *timing_shot(const show_state *self)
{
    return self->figure.shots ? self->figure.shots : &self->shot;
}

static pt_status draw_pixels(show_state *self, int frame, pt_error *error)
{
    return self->figure.shots ? pt_grid_figure_draw(&self->figure, frame, &self->renderer, error)
                              : pt_shot_draw(&self->shot, frame, &self->renderer, error);
}

/* Braille and ASCII need the depths and normals too. */
static pt_status draw_dots(show_state *self, int frame, pt_error *error)
{
    self->shot.keeps_surfaces = true;
    self->figure.keeps_surfaces = true;
    if (draw_pixels(self, frame, error) != PT_OK) {
        return error->status;
    }
    const pt_framebuffer *drawn = &self->renderer.frame;
    const pt_braille_source source = {
        .picture = &drawn->picture,
        .depths = drawn->depths,
        .normals = drawn->normals,
        .light_background = pt_probe_is_light(&self->tty.probe),
        .ascii = self->choice.gfx == PT_GFX_ASCII,
    };
    return pt_braille_draw(&source, &self->text, error);
}

/* Leaves the picture in the renderer, and in a text mode its characters in self->text. */
static pt_status draw(show_state *self, int frame, pt_error *error)
{
    if (is_braille_or_ascii(self)) {
        return draw_dots(self, frame, error);
    }
    if (draw_pixels(self, frame, error) != PT_OK) {
        return error->status;
    }
    return self->choice.gfx == PT_GFX_BLOCKS
               ? pt_half_blocks_draw(&self->renderer.frame.picture, &self->text, error)
               : PT_OK;
}

static pt_status draw_with_counter(show_state *self, int frame, pt_error *error)
{
    const pt_status status = draw(self, frame, error);
    if (status == PT_OK && self->text_counter != PT_COUNTER_OFF) {
        const pt_shot *shot = timing_shot(self);
        const pt_counter_text counter = pt_counter_format(self->text_counter, pt_shot_seconds(shot, frame),
                                                          pt_counter_rate(shot->document, &shot->settings));
        pt_show_stamp_counter(counter.text, &self->text);
    }
    return status;
}

/* After the picture: the warnings of a caption that is part of it, or else the caption. */
static pt_status finish_caption(const show_state *self, const pt_editor *editor, const pt_options *options,
                                pt_error *error)
{
    pt_labels_warn(&self->shot.labels, &options->load.warnings);
    const char *warnings = (const char *)self->warnings.bytes;
    for (size_t at = 0; at < self->warnings.size; at += strlen(warnings + at) + 1) {
        pt_report(&options->load.warnings, "%s", warnings + at);
    }
    if (self->figure.shots && !pt_gfx_is_image(self->choice.gfx) &&
        editor->document->settings.labels.shows_caption) {
        return pt_print_figure_captions(&self->figure.arrangement, stdout, error);
    }
    const bool is_printed = self->shot.document && !pt_gfx_is_image(self->choice.gfx);
    const char *caption = is_printed ? pt_caption_of(self->shot.document, &editor->document->settings) : NULL;
    return caption ? pt_show_print_caption(caption, stdout, error) : PT_OK;
}

static void append_lines(int count, const char *line_end, pt_buffer *out)
{
    for (int i = 0; i < count; i++) {
        pt_buffer_append_text(out, line_end);
    }
}

/* Writes no cursor movement, and no colour except in half blocks, since the reader may be no terminal. */
static pt_status write_for_pipe(show_state *self, pt_buffer *out, pt_error *error)
{
    const pt_picture *picture = &self->renderer.frame.picture;
    if (!pt_gfx_is_image(self->choice.gfx)) {
        pt_cells_write(&self->text, self->choice.gfx == PT_GFX_BLOCKS, "\n", out);
        return pt_buffer_check(out, error);
    }
    if (self->choice.gfx == PT_GFX_KITTY) {
        const pt_status status = pt_kitty_encode(picture, self->painter.kitty_id, self->cells, out, error);
        append_lines(self->cells.height, "\n", out);
        return status;
    }
    pt_sixel *sixel = pt_sixel_create();
    const pt_status status =
        sixel ? pt_sixel_encode(sixel, picture, pt_probe_registers(&self->tty.probe), out, error)
              : pt_fail_memory(error);
    pt_sixel_destroy(sixel);
    append_lines(1, "\n", out);
    return status;
}

static pt_status show_on_pipe(show_state *self, const pt_editor *editor, const pt_options *options,
                              pt_error *error)
{
    if (plan(self, editor, options, false, error) != PT_OK || draw_with_counter(self, 0, error) != PT_OK) {
        return error->status;
    }
    pt_buffer out = {0};
    const pt_status status = write_for_pipe(self, &out, error);
    if (status == PT_OK) {
        fwrite(out.bytes, 1, out.size, stdout);
    }
    pt_buffer_release(&out);
    return status;
}

/* The last frame is sent at full quality at once. */
static pt_status send_image(show_state *self, bool last, pt_error *error)
{
    pt_tty *tty = &self->tty;
    const pt_image_placement job = {
        .choice = self->choice,
        .probe = &tty->probe,
        .pacer = last ? &(pt_pacer){0} : &tty->pacer,
        .at_cursor = true,
        .cells = self->cells,
        .now = last ? (double)INFINITY : pt_clock_now(),
    };
    return pt_image_sender_send(&self->painter, &self->renderer.frame.picture, &job, &tty->output_queue,
                                error);
}

static void send_text(show_state *self)
{
    pt_tty *tty = &self->tty;
    const bool colour = self->choice.gfx == PT_GFX_BLOCKS || pt_environment_allows_colour();
    if (!pt_probe_knows_background(&tty->probe)) {
        pt_cells_darken(&self->text);
    }
    pt_buffer_append_text(&tty->output_queue, "\0337");
    for (int row = 0; row < self->text.rows; row++) {
        const pt_cells line = {self->text.columns, 1, &self->text.cells[row * self->text.columns]};
        pt_buffer_append_text(&tty->output_queue, "\033[K");
        pt_cells_write(&line, colour, "\r\n", &tty->output_queue);
    }
    pt_buffer_append_text(&tty->output_queue, "\0338");
}

/* The cursor is at the picture's corner before and after. */
static pt_status send_frame(show_state *self, int frame, bool last, pt_error *error)
{
    pt_tty *tty = &self->tty;
    pt_status status = draw_with_counter(self, frame, error);
    if (status != PT_OK) {
        return status;
    }
    pt_buffer_append_text(&tty->output_queue, tty->probe.synchronised_output ? PT_SYNC_BEGIN : "");
    if (pt_gfx_is_image(self->choice.gfx)) {
        status = send_image(self, last, error);
    } else {
        send_text(self);
    }
    pt_buffer_append_text(&tty->output_queue, tty->probe.synchronised_output ? PT_SYNC_END : "");
    pt_tty_end_frame(tty);
    return status == PT_OK ? pt_buffer_check(&tty->output_queue, error) : status;
}

/* A resize moves the picture from under the cursor, so it ends the play too. */
static void wait_until(show_state *self, double time)
{
    pt_tty *tty = &self->tty;
    pt_tty_wait(tty, time);
    for (pt_user_event event; pt_tty_next_event(tty, &event);) {
        self->stopped |= event.kind == PT_EVENT_KEY &&
                         (event.key == 'q' || event.key == PT_KEY_ESCAPE || event.key == (PT_KEY_CTRL | 'c'));
    }
    self->stopped |= tty->hung_up || tty->signals.stop || tty->signals.resized;
}

/* The clock picks the frames, so a slow link drops some and takes no longer. */
static pt_status play_frames(show_state *self, pt_error *error)
{
    const pt_tty *tty = &self->tty;
    const pt_shot *shot = timing_shot(self);
    const double fps = shot->settings.fps;
    const double started = pt_clock_now();
    const int last = shot->length - 1;
    for (int next = 0; next <= last && !self->stopped;) {
        const double due = fmax(started + next / fps, pt_pacer_next_time(&tty->pacer));
        if (tty->output_queue.size > 0 || pt_clock_now() < due) {
            wait_until(self, tty->output_queue.size > 0 ? (double)INFINITY : due);
            continue;
        }
        const int frame = pt_max(next, (int)fmin((pt_clock_now() - started) * fps, last));
        if (send_frame(self, frame, frame == last, error) != PT_OK) {
            return error->status;
        }
        next = frame + 1;
    }
    return PT_OK;
}

/* Scrolling comes first and leaves a row under the picture, so no image is drawn into the screen's last
 * row. */
static pt_status show_on_terminal(show_state *self, const pt_editor *editor, const pt_options *options,
                                  pt_error *error)
{
    pt_tty *tty = &self->tty;
    if (plan(self, editor, options, options->play, error) != PT_OK) {
        return error->status;
    }
    pt_signals_set_crash_restore(tty->output, PT_CANCEL_SEQUENCE PT_SYNC_END "\033[m" SHOW_CURSOR,
                                 &tty->original);
    pt_buffer_append_text(&tty->output_queue, HIDE_CURSOR);
    append_lines(self->cells.height, "\r\n", &tty->output_queue);
    pt_buffer_printf(&tty->output_queue, "\033[%dA", self->cells.height);
    const pt_status status = options->play ? play_frames(self, error) : send_frame(self, 0, true, error);
    for (const double until = pt_clock_now() + FLUSH_TIMEOUT;
         tty->output_queue.size > 0 && !self->stopped && pt_clock_now() < until;) {
        wait_until(self, until);
    }
    pt_tty_flush(tty, STOPPED_FLUSH_TIMEOUT);
    pt_buffer_append_text(&tty->output_queue, tty->output_queue.size > 0 ? PT_SYNC_END "\0338" : "");
    pt_buffer_printf(&tty->output_queue, "\r\033[%dB" SHOW_CURSOR, self->cells.height);
    pt_tty_flush(tty, STOPPED_FLUSH_TIMEOUT);
    pt_tty_collect_replies(tty);
    return status;
}

pt_status pt_show(const pt_editor *editor, const pt_options *options, pt_output_info *info, pt_error *error)
{
    /* Reusing the id of an earlier picture would remove that picture from the scrollback. */
    show_state self = {.renderer.pool = editor->pool,
                       .figure_request = options->render.figure,
                       .painter.kitty_id = 1 + (int)fmod(pt_clock_now() * 1e3, 1e9)};
    pt_status status = PT_OK;
    if (pt_tty_open_and_probe(&self.tty, STDOUT_FILENO)) {
        status = show_on_terminal(&self, editor, options, error);
        pt_tty_close(&self.tty);
    } else {
        status = show_on_pipe(&self, editor, options, error);
        info->is_piped = true;
    }
    info->gfx = self.choice.gfx;
    status = status == PT_OK ? finish_caption(&self, editor, options, error) : status;
    pt_image_sender_release(&self.painter);
    pt_cells_release(&self.text);
    pt_renderer_release(&self.renderer);
    pt_buffer_release(&self.warnings);
    pt_grid_figure_release(&self.figure);
    pt_shot_release(&self.shot);
    return status;
}
