#include "support/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <utmp.h>
#include <zlib.h>

#include "base/utf8.h"
#include "os/clock.h"
#include "support/decoders.h"

static const double FAR_TOO_LONG = 15;
static const double QUIET = 0.6;

static void queue_reply(terminal *term, const char *text)
{
    if (!term->traits.silent) {
        assert_true(term->reply_count < MAX_DELAYED_REPLIES);
        delayed_reply *reply = &term->replies[term->reply_count++];
        reply->due = pt_clock_now() + term->traits.reply_delay;
        snprintf(reply->text, sizeof reply->text, "%s", text);
    }
}

static void send_due_replies(terminal *term)
{
    while (term->reply_count > 0 && term->replies[0].due <= pt_clock_now()) {
        for (const char *at = term->replies[0].text; term->traits.splits_replies && *at; at++) {
            terminal_type(term, (char[]){*at, 0});
            usleep(2000);
        }
        terminal_type(term, term->traits.splits_replies ? "" : term->replies[0].text);
        memmove(term->replies, term->replies + 1, (size_t)--term->reply_count * sizeof *term->replies);
    }
}

static void drop_output(const char *bytes, size_t count, void *context)
{
    (void)bytes;
    (void)count;
    (void)context;
}

static int note_property(VTermProp property, VTermValue *value, void *context)
{
    terminal *term = context;
    term->alternate_screen = property == VTERM_PROP_ALTSCREEN ? value->boolean : term->alternate_screen;
    term->cursor_hidden = property == VTERM_PROP_CURSORVISIBLE ? !value->boolean : term->cursor_hidden;
    return 1;
}

static void set_size(terminal *term, int columns, int rows)
{
    pt_error error;
    term->traits.columns = columns;
    term->traits.rows = rows;
    vterm_set_size(term->vterm, rows, columns);
    assert_ok(pt_picture_resize(&term->canvas, columns * CELL_WIDTH, rows * CELL_HEIGHT, &error));
    pt_picture_clear(&term->canvas, (pt_rgba){0});
    const bool fake = term->traits.hides_cell_size;
    const struct winsize size = {(uint16_t)rows, (uint16_t)columns, fake ? 640 : 0, fake ? 480 : 0};
    assert_int_equal(ioctl(term->master, TIOCSWINSZ, &size), 0);
}

static void become_program(const terminal *term, const char *line)
{
    static const char *const UNSET[] = {"LC_ALL", "LC_CTYPE", "NO_COLOR", "COLORTERM",
                                        "TMUX",   "STY",      "ZELLIJ",   "COLORFGBG"};
    for (int i = 0; i < PT_COUNT_OF(UNSET); i++) {
        unsetenv(UNSET[i]);
    }
    setenv("TERM", "xterm-256color", 1);
    setenv("LANG", "C.UTF-8", 1);
    char whole[4096];
    snprintf(whole, sizeof whole, "posetty() { exec \"$POSETTY\" \"$@\"; }; %s", line);
    login_tty(term->slave);
    execl("/bin/sh", "sh", "-c", whole, (char *)NULL);
    _exit(127);
}

void terminal_start(terminal *term, terminal_traits traits, const char *line)
{
    static const VTermScreenCallbacks CALLBACKS = {.settermprop = note_property};
    *term = (terminal){.traits = traits, .vterm = vterm_new(24, 80)};
    vterm_set_utf8(term->vterm, 1);
    vterm_output_set_callback(term->vterm, drop_output, NULL);
    VTermScreen *screen = vterm_obtain_screen(term->vterm);
    vterm_screen_set_callbacks(screen, &CALLBACKS, term);
    vterm_screen_enable_altscreen(screen, 1);
    vterm_screen_reset(screen, 1);
    assert_int_equal(openpty(&term->master, &term->slave, NULL, NULL, NULL), 0);
    fcntl(term->master, F_SETFD, FD_CLOEXEC);
    fcntl(term->slave, F_SETFD, FD_CLOEXEC);
    tcgetattr(term->slave, &term->first_modes);
    set_size(term, traits.columns ? traits.columns : 80, traits.rows ? traits.rows : 24);
    term->child = fork();
    if (term->child == 0) {
        become_program(term, line);
    }
}

void terminal_close(terminal *term)
{
    if (term->child > 0) {
        kill(term->child, SIGKILL);
        waitpid(term->child, NULL, 0);
    }
    close(term->master);
    close(term->slave);
    vterm_free(term->vterm);
    pt_buffer_release(&term->received);
    pt_buffer_release(&term->kitty_keys);
    pt_buffer_release(&term->kitty_data);
    pt_picture_release(&term->canvas);
}

void terminal_type(terminal *term, const char *keys)
{
    assert_true(pt_write_all(term->master, keys, strlen(keys)));
}

void terminal_resize(terminal *term, int columns, int rows)
{
    term->lowest_image_edge = 0;
    set_size(term, columns, rows);
}

/* Takes the image over. */
static void draw_image(terminal *term, pt_picture image)
{
    VTermPos cursor;
    vterm_state_get_cursorpos(vterm_obtain_state(term->vterm), &cursor);
    const int left = cursor.col * CELL_WIDTH;
    const int top = cursor.row * CELL_HEIGHT;
    for (int y = 0; y < pt_min(image.height, term->canvas.height - top); y++) {
        memcpy(&term->canvas.pixels[(top + y) * term->canvas.width + left], &image.pixels[y * image.width],
               (size_t)pt_min(image.width, term->canvas.width - left) * sizeof(pt_rgba));
    }
    term->lowest_image_edge = pt_max(term->lowest_image_edge, top + image.height);
    term->image_count++;
    pt_picture_release(&image);
}

static int kitty_number(const char *keys, const char *key)
{
    assert_contains(keys, key);
    return (int)strtol(strstr(keys, key) + strlen(key), NULL, 10);
}

static void append_from_base64(const char *text, size_t length, pt_buffer *out)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    assert_true(length <= 4096 && length % 4 == 0);
    uint32_t bits = 0;
    for (size_t i = 0; i < length && text[i] != '='; i++) {
        bits = bits << 6 | (uint32_t)(strchr(DIGITS, text[i]) - DIGITS);
        pt_buffer_append(out, &(uint8_t){(uint8_t)(bits >> (6 - i % 4 * 2))}, i % 4 > 0);
    }
}

/* Stretched over its cells. */
static pt_picture decode_kitty(const char *keys, const pt_buffer *data)
{
    const int width = kitty_number(keys, ",s=");
    const int height = kitty_number(keys, ",v=");
    uLongf size = (uLongf)width * height * 3;
    uint8_t *rgb = malloc(size);
    assert_int_equal(uncompress(rgb, &size, data->bytes, data->size), Z_OK);
    assert_int_equal(size, width * height * 3);
    pt_error error;
    pt_picture image = {0};
    assert_ok(pt_picture_resize(&image, kitty_number(keys, ",c=") * CELL_WIDTH,
                                kitty_number(keys, ",r=") * CELL_HEIGHT, &error));
    for (int i = 0; i < image.width * image.height; i++) {
        const uint8_t *at = &rgb[3 * (i / image.width * height / image.height * width +
                                      i % image.width * width / image.width)];
        image.pixels[i] = (pt_rgba){at[0], at[1], at[2], 255};
    }
    free(rgb);
    return image;
}

/* Where an image's id is kept, or a free place for it. There are two images at most. */
static int *kitty_slot(terminal *term, int id)
{
    if (id != term->second_kitty_id && (term->kitty_id == id || term->kitty_id == 0)) {
        return &term->kitty_id;
    }
    assert_true(term->second_kitty_id == id || term->second_kitty_id == 0);
    return &term->second_kitty_id;
}

/* A terminal without kitty graphics may print these, so it must get none. */
static void take_kitty_command(terminal *term, const char *command, size_t length)
{
    assert_true(term->traits.kitty);
    char keys[128];
    const size_t key_length = strcspn(command + 3, ";\033");
    snprintf(keys, sizeof keys, ",%.*s", (int)key_length, command + 3);
    if (strstr(keys, ",a=q")) {
        queue_reply(term, "\033_Gi=31;OK\033\\");
    } else if (strstr(keys, ",a=d,d=I")) {
        *kitty_slot(term, kitty_number(keys, ",i=")) = 0;
    } else {
        pt_buffer_append_text(&term->kitty_keys, keys);
        append_from_base64(command + key_length + 4, length - key_length - 6, &term->kitty_data);
    }
    if (strstr(keys, ",m=0")) {
        const char *all_keys = pt_buffer_text(&term->kitty_keys);
        *kitty_slot(term, kitty_number(all_keys, ",i=")) = kitty_number(all_keys, ",i=");
        draw_image(term, decode_kitty(all_keys, &term->kitty_data));
        pt_buffer_clear(&term->kitty_keys);
        pt_buffer_clear(&term->kitty_data);
    }
}

static void answer(terminal *term, const char *sequence, size_t length)
{
    const terminal_traits *traits = &term->traits;
    const char *background =
        traits->light ? "\033]11;rgb:ffff/ffff/ffff\033\\" : "\033]11;rgb:0000/0000/0000\033\\";
    const char *const answers[][2] = {
        {"\033[c", traits->sixel ? "\033[?63;1;2;4;6c" : "\033[?64;1;2;6c"},
        {"\033[>q", traits->kitty ? "\033P>|kitty(0.30)\033\\" : ""},
        {"\033[?1036$p", traits->sixel ? "\033[?1036;2$y" : "\033[?1036;1$y"},
        {"\033[5n", "\033[0n"},
        {"\033[16t", traits->hides_cell_size ? "" : "\033[6;12;6t"},
        {"\033[?1;1;0S", traits->sixel ? "\033[?1;0;256S" : ""},
        {"\033]11;?\033\\", traits->hides_background ? "" : background},
    };
    for (int i = 0; i < PT_COUNT_OF(answers); i++) {
        if (strlen(answers[i][0]) == length && memcmp(sequence, answers[i][0], length) == 0) {
            queue_reply(term, answers[i][1]);
        }
    }
}

/* The length of the run of text or the escape sequence that the bytes start with; 0 if it is incomplete. */
static size_t measure_piece(const char *bytes, size_t size)
{
    if (bytes[0] != '\033') {
        const char *escape = memchr(bytes, '\033', size);
        return escape ? (size_t)(escape - bytes) : size;
    }
    if (size >= 2 && strchr("P]_", bytes[1])) {
        const char *end = memmem(bytes, size, "\033\\", 2);
        return end ? (size_t)(end - bytes) + 2 : 0;
    }
    size_t last = 1 + (size >= 2 && bytes[1] == '[');
    while (last < size && last > 1 && bytes[last] < '@' && bytes[last] != '\030') {
        last++;
    }
    return last < size ? last + 1 : 0;
}

static void parse(terminal *term)
{
    while (term->parsed < term->received.size) {
        const char *piece = (const char *)term->received.bytes + term->parsed;
        const size_t length = measure_piece(piece, term->received.size - term->parsed);
        if (length == 0) {
            return;
        }
        const bool is_string = piece[0] == '\033' && strchr("P]_", piece[1]);
        if (is_string && piece[1] == 'P' && !memchr(piece, '\030', length)) {
            draw_image(term, decode_sixel(term->received.bytes + term->parsed, length));
        } else if (is_string && piece[1] == '_') {
            take_kitty_command(term, piece, length);
        } else if (!is_string) {
            vterm_input_write(term->vterm, piece, length);
        }
        answer(term, piece, length);
        term->parsed += length;
    }
}

void terminal_run(terminal *term, double seconds)
{
    const double until = pt_clock_now() + seconds;
    do {
        uint8_t bytes[1 << 16];
        const bool ready = poll(&(struct pollfd){term->master, POLLIN, 0}, 1, 5) > 0;
        const ssize_t count = ready ? read(term->master, bytes, sizeof bytes) : 0;
        pt_buffer_append(&term->received, bytes, count > 0 ? (size_t)count : 0);
        parse(term);
        send_due_replies(term);
    } while (pt_clock_now() < until);
}

static void run_a_little(terminal *term, double started, const char *awaited)
{
    if (pt_clock_now() - started > FAR_TOO_LONG) {
        fprintf(stderr, "%s", terminal_text(term));
        fail_msg("waited in vain for %s", awaited);
    }
    terminal_run(term, 0.01);
}

void terminal_wait_for(terminal *term, const char *text)
{
    for (const double started = pt_clock_now(); !strstr(terminal_text(term), text);) {
        run_a_little(term, started, text);
    }
}

void terminal_wait_for_images(terminal *term, int count)
{
    for (const double started = pt_clock_now(); term->image_count < count;) {
        run_a_little(term, started, "an image");
    }
}

/* Silence alone could be a busy machine, so the program must also be asleep. */
static bool is_asleep(const terminal *term)
{
    char path[64];
    char state = 'S';
    snprintf(path, sizeof path, "/proc/%d/stat", (int)term->child);
    FILE *status = fopen(path, "r");
    if (status) {
        (void)!fscanf(status, "%*d %*s %c", &state);
        fclose(status);
    }
    return state != 'R' && state != 'D';
}

void terminal_wait_for_quiet(terminal *term)
{
    const double started = pt_clock_now();
    for (double heard = started; pt_clock_now() < heard + QUIET;) {
        const size_t size = term->received.size;
        run_a_little(term, started, "quiet");
        heard =
            term->received.size != size || term->reply_count > 0 || !is_asleep(term) ? pt_clock_now() : heard;
    }
}

int terminal_finish(terminal *term)
{
    int status = 0;
    for (const double started = pt_clock_now(); waitpid(term->child, &status, WNOHANG) == 0;) {
        run_a_little(term, started, "the program to end");
    }
    term->child = 0;
    terminal_run(term, 0.05 + term->traits.reply_delay);
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

const char *terminal_text(terminal *term)
{
    char *end = term->text;
    for (int row = 0; row < term->traits.rows; row++) {
        for (int column = 0; column < term->traits.columns; column++) {
            VTermScreenCell cell;
            vterm_screen_get_cell(vterm_obtain_screen(term->vterm), (VTermPos){row, column}, &cell);
            end += cell.chars[0] == UINT32_MAX ? 0 : pt_utf8_encode(cell.chars[0] ? cell.chars[0] : ' ', end);
        }
        *end++ = '\n';
    }
    *end = 0;
    return term->text;
}

/* A mode that was ever set must have been reset after that. */
static void check_mode_is_off(terminal *term, const char *mode)
{
    char on[16];
    char off[16];
    snprintf(on, sizeof on, "\033[?%sh", mode);
    snprintf(off, sizeof off, "\033[?%sl", mode);
    for (const char *at = strstr(pt_buffer_text(&term->received), on); at; at = strstr(at, on)) {
        at = strstr(at, off);
        assert_non_null(at);
    }
}

void terminal_check_clean(terminal *term)
{
    struct termios modes;
    tcgetattr(term->slave, &modes);
    assert_int_equal(modes.c_lflag, term->first_modes.c_lflag);
    assert_int_equal(modes.c_iflag, term->first_modes.c_iflag);
    assert_int_equal(modes.c_oflag, term->first_modes.c_oflag);
    assert_int_equal(term->parsed, term->received.size);
    assert_null(strstr(pt_buffer_text(&term->received), "\033]104"));
    assert_false(term->alternate_screen);
    assert_false(term->cursor_hidden);
    static const char *const MODES[] = {"1002", "1003", "1006", "1016", "1036", "2004", "2026"};
    for (int i = 0; i < PT_COUNT_OF(MODES); i++) {
        check_mode_is_off(term, MODES[i]);
    }
    struct termios raw = modes;
    cfmakeraw(&raw);
    tcsetattr(term->slave, TCSANOW, &raw);
    assert_int_equal(poll(&(struct pollfd){term->slave, POLLIN, 0}, 1, 0), 0);
    tcsetattr(term->slave, TCSANOW, &modes);
}

void terminal_expect(terminal *term, const char *keys, const char *text)
{
    terminal_type(term, keys);
    terminal_wait_for(term, text);
}
