#include "tui/screen/screen.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <term.h>
#include <unistd.h>
#include <wchar.h>

#include "base/scalar.h"
#include "base/utf8.h"
#include "tui/screen/fallback_terminfo.h"
#include "tui/screen/utf8_locale.h"

/* term.h makes a macro of each capability's name. */
#undef columns

enum { OWN_COLOUR = -1 };

static FILE *open_sink(void)
{
    const int descriptor = memfd_create("screen", MFD_CLOEXEC);
    return descriptor >= 0 ? fdopen(descriptor, "w+") : tmpfile();
}

/* Checked first, because newterm leaks memory when it fails. */
static bool has_entry(const char *name, FILE *sink)
{
    int found = 0;
    return *name && setupterm(name, fileno(sink), &found) == OK && del_curterm(cur_term) == OK;
}

/* ncurses takes a compiled entry from the variable TERMINFO. */
static SCREEN *start_with_fallback_entry(FILE *sink)
{
    setenv("TERMINFO", pt_fallback_terminfo(), 1);
    SCREEN *started = newterm(PT_FALLBACK_TERMINAL, sink, sink);
    unsetenv("TERMINFO");
    return started;
}

/* Whatever calls itself xterm, screen or tmux has 256 colours, though those entries list 8. A name that this
 * machine has never heard of is a newer terminal, and those all follow xterm. */
static SCREEN *start_curses(FILE *sink)
{
    const char *name = getenv("TERM");
    name = name ? name : "";
    if (strcmp(name, "dumb") == 0) {
        return NULL;
    }
    char richer[64];
    snprintf(richer, sizeof richer, "%s-256color", name);
    const bool modest =
        strcmp(name, "xterm") == 0 || strcmp(name, "screen") == 0 || strcmp(name, "tmux") == 0;
    const char *const entries[] = {modest ? richer : name, name, "xterm-256color"};
    SCREEN *started = NULL;
    for (int i = 0; !started && i < PT_COUNT_OF(entries); i++) {
        started = has_entry(entries[i], sink) ? newterm(entries[i], sink, sink) : NULL;
    }
    return started ? started : start_with_fallback_entry(sink);
}

pt_status pt_screen_open(pt_screen *screen, bool colour, pt_error *error)
{
    /* ncurses always works in UTF-8; `ascii` keeps it from a terminal that does not. */
    *screen = (pt_screen){.sink = open_sink(), .ascii = !pt_use_utf8_locale()};
    use_env(FALSE);
    screen->curses = screen->sink ? start_curses(screen->sink) : NULL;
    if (!screen->curses || !tigetstr("cup")) {
        pt_screen_close(screen);
        return pt_fail(error, PT_IO,
                       "this terminal cannot move its cursor, going by TERM; `posetty render -o out.gif` "
                       "needs no terminal");
    }
    /* Not seeing the terminal, ncurses has just set a scrolling region of 24 rows. That output is discarded,
     * and ncurses starts again at the first flush, when it knows the size. */
    endwin();
    lseek(fileno(screen->sink), 0, SEEK_SET);
    use_legacy_coding(0); /* which ncurses turns on in the C locale, to write characters as single bytes */
    idcok(stdscr, FALSE); /* shifting characters would take an image along */
    nonl();
    typeahead(-1);
    if (colour && has_colors() && start_color() == OK && use_default_colors() == OK) {
        screen->colour_count = COLORS;
    }
    return PT_OK;
}

void pt_screen_close(pt_screen *screen)
{
    if (screen->curses) {
        delscreen(screen->curses);
    }
    if (screen->sink) {
        fclose(screen->sink);
    }
    *screen = (pt_screen){0};
}

void pt_screen_resize(pt_screen *screen, int columns, int rows)
{
    screen->columns = columns;
    screen->rows = rows;
    resize_term(rows, columns);
    erase();
    clearok(curscr, TRUE);
}

/* On taking the screen, ncurses resets the palette, which would wipe a theme that the user's shell has set.
 */
static size_t drop_palette_reset(uint8_t *bytes, size_t size)
{
    const char *reset = tigetstr("oc");
    uint8_t *found = reset ? memmem(bytes, size, reset, strlen(reset)) : NULL;
    if (found) {
        size -= strlen(reset);
        memmove(found, found + strlen(reset), size - (size_t)(found - bytes));
    }
    return size;
}

static void drain_sink(const pt_screen *screen, pt_buffer *out)
{
    fflush(screen->sink);
    const int descriptor = fileno(screen->sink);
    const off_t size = lseek(descriptor, 0, SEEK_CUR);
    uint8_t *room = size > 0 ? pt_buffer_reserve(out, (size_t)size) : NULL;
    if (room && pread(descriptor, room, (size_t)size, 0) == size) {
        out->size += drop_palette_reset(room, (size_t)size);
    }
    lseek(descriptor, 0, SEEK_SET);
}

/* Given several rows at once, ncurses scrolls to save bytes, and that moves an image beside a list. */
static void refresh_row_by_row(const pt_screen *screen)
{
    untouchwin(stdscr);
    for (int row = 0; row < screen->rows; row++) {
        touchline(stdscr, row, 1);
        refresh();
    }
}

void pt_screen_flush(pt_screen *screen, pt_buffer *out)
{
    if (!is_cleared(curscr)) {
        refresh_row_by_row(screen);
    }
    refresh();
    drain_sink(screen, out);
}

/* Appends a capability without its padding, which starts with '$'. */
static void append_capability(const char *name, pt_buffer *out)
{
    const char *text = tigetstr(name);
    if (text) {
        pt_buffer_append(out, text, strcspn(text, "$"));
    }
}

void pt_screen_leave(pt_screen *screen, pt_buffer *out)
{
    if (!tigetstr("rmcup")) {
        clear();
        refresh();
    }
    endwin();
    drain_sink(screen, out);

    /* Leaving the alternate screen may have brought back a hidden cursor. */
    append_capability("cnorm", out);
}

void pt_screen_crash_sequence(pt_buffer *out)
{
    append_capability("sgr0", out);
    append_capability("rmcup", out);
    append_capability("cnorm", out);
}

/* An entry with more than 256 colours takes a colour as RGB, except for the numbers below 8. */
static int colour_number(const pt_screen *screen, pt_rgba colour)
{
    if (colour.a == 0) {
        return OWN_COLOUR;
    }
    if (screen->colour_count > 256) {
        return pt_max(colour.r << 16 | colour.g << 8 | colour.b, 8);
    }
    return pt_colour_index(colour, screen->colour_count == 256 ? 256 : pt_min(screen->colour_count, 16));
}

static cchar_t styled(const pt_screen *screen, uint32_t character, pt_cell_style style)
{
    int pair = 0;
    if (screen->colour_count >= 8 && (style.colour.a || style.background.a)) {
        pair = pt_max(
            alloc_pair(colour_number(screen, style.colour), colour_number(screen, style.background)), 0);
    }
    const attr_t attributes =
        (style.bold ? A_BOLD : A_NORMAL) | (style.reverse && screen->colour_count < 8 ? A_REVERSE : A_NORMAL);
    const wchar_t text[] = {screen->ascii && character > 0x7e ? L'?' : (wchar_t)character, 0};
    cchar_t result;
    setcchar(&result, text, attributes, 0, &pair);
    return result;
}

void pt_screen_fill(const pt_screen *screen, pt_area area, pt_cell_style style)
{
    const cchar_t blank = styled(screen, ' ', style);
    for (int row = area.row; row < area.row + area.rows; row++) {
        for (int column = area.column; column < area.column + area.columns; column++) {
            mvadd_wch(row, column, &blank);
        }
    }
}

/* Bold sets the reserved blanks apart from a panel's blanks, which ncurses clears to the end of the line. */
void pt_screen_reserve(const pt_screen *screen, pt_area area, pt_rgba background)
{
    pt_screen_fill(screen, area, (pt_cell_style){.background = background, .bold = true});
}

void pt_screen_put_cells(const pt_screen *screen, int column, int row, const pt_cells *cells)
{
    for (int i = 0; i < cells->columns * cells->rows; i++) {
        const pt_cell *cell = &cells->cells[i];
        const cchar_t shown = styled(screen, cell->character,
                                     (pt_cell_style){cell->colour, cell->background, cell->bold, false});
        mvadd_wch(row + i / cells->columns, column + i % cells->columns, &shown);
    }
}

/* Takes one character off the text. What cannot be shown is a '?'. */
static uint32_t take_character(const char **text, int *width)
{
    int length = 0;
    const int character = pt_utf8_decode(*text, &length);
    *text += length;
    *width = character < 0 ? -1 : wcwidth((wchar_t)character);
    if (*width < 0) {
        *width = 1;
        return '?';
    }
    return (uint32_t)character;
}

pt_area pt_screen_put_text(const pt_screen *screen, pt_area area, pt_cell_style style, const char *text)
{
    while (*text && area.rows > 0) {
        int width = 0;
        const cchar_t shown = styled(screen, take_character(&text, &width), style);
        width = screen->ascii ? pt_min(width, 1) : width;
        if (width > area.columns) {
            break;
        }
        if (width > 0) {
            mvadd_wch(area.row, area.column, &shown);
        }
        area.column += width;
        area.columns -= width;
    }
    return area;
}

void pt_screen_move_cursor(int column, int row)
{
    curs_set(row >= 0);
    leaveok(stdscr, row < 0);
    if (row >= 0) {
        move(row, column);
    }
}

int pt_screen_text_width(const char *text, size_t size)
{
    int total = 0;
    for (const char *end = text + strnlen(text, size); text < end;) {
        int width = 0;
        take_character(&text, &width);
        total += width;
    }
    return total;
}
