/* The text on the screen, kept by ncurses. ncurses writes to a file in memory, whose bytes join the images in
 * one queue, so that text and images never interleave and a frame's size is known. */
#ifndef PT_TUI_SCREEN_SCREEN_H
#define PT_TUI_SCREEN_SCREEN_H

#include <stdio.h>

#include "base/buffer.h"
#include "term/cells.h"

typedef struct pt_screen {
    struct screen *curses;
    FILE *sink;
    int columns, rows;
    int colour_count; /* 0 for none */
    bool ascii;       /* characters outside ASCII become '?' */
} pt_screen;

/* In cells. */
typedef struct pt_area {
    int column, row, columns, rows;
} pt_area;

static inline pt_area pt_area_row(pt_area area, int row)
{
    return (pt_area){area.column, area.row + row, area.columns, 1};
}

static inline bool pt_area_is_empty(pt_area area)
{
    return area.columns <= 0 || area.rows <= 0;
}

static inline bool pt_area_equal(pt_area a, pt_area b)
{
    return a.column == b.column && a.row == b.row && a.columns == b.columns && a.rows == b.rows;
}

static inline bool pt_area_contains(pt_area area, int column, int row)
{
    return column >= area.column && column < area.column + area.columns && row >= area.row &&
           row < area.row + area.rows;
}

/* A colour with no alpha is the terminal's own. */
typedef struct pt_cell_style {
    pt_rgba colour, background;
    bool bold;
    bool reverse; /* only where there is no colour to stand out by */
} pt_cell_style;

pt_status pt_screen_open(pt_screen *screen, bool colour, pt_error *error);
void pt_screen_close(pt_screen *screen);

/* Also makes the next flush write everything. */
void pt_screen_resize(pt_screen *screen, int columns, int rows);

/* Appends what brings the terminal up to date. */
void pt_screen_flush(pt_screen *screen, pt_buffer *out);

/* Appends what gives the terminal back. The next flush takes the terminal again. */
void pt_screen_leave(pt_screen *screen, pt_buffer *out);

/* Appends what a crash handler must write to give the terminal back. Changes nothing. */
void pt_screen_crash_sequence(pt_buffer *out);

void pt_screen_fill(const pt_screen *screen, pt_area area, pt_cell_style style);

/* Fills the area with blanks that ncurses will not write again, whatever changes beside them. */
void pt_screen_reserve(const pt_screen *screen, pt_area area, pt_rgba background);

void pt_screen_put_cells(const pt_screen *screen, int column, int row, const pt_cells *cells);

/* Writes as much of the text as fits in the area's first row, and returns the area that is left of that row.
 */
pt_area pt_screen_put_text(const pt_screen *screen, pt_area area, pt_cell_style style, const char *text);

/* A negative row hides the cursor. */
void pt_screen_move_cursor(int column, int row);

/* The columns that up to `size` bytes of UTF-8 take. */
int pt_screen_text_width(const char *text, size_t size);

#endif
