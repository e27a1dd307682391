/* Pictures made of characters. */
#ifndef PT_TERM_CELLS_H
#define PT_TERM_CELLS_H

#include "base/buffer.h"
#include "base/picture.h"
#include "base/scalar.h"

typedef struct pt_cell {
    uint32_t character; /* Unicode, one column wide */
    pt_rgba colour;     /* alpha 0: the terminal's own */
    pt_rgba background; /* alpha 0: the terminal's own */
    bool bold;
} pt_cell;

/* A zeroed grid is empty. */
typedef struct pt_cells {
    int columns, rows;
    pt_cell *cells; /* in rows from the top */
} pt_cells;

/* Sides are 1..PT_MAX_PICTURE_SIDE. Every cell becomes a space in the terminal's own colours. */
pt_status pt_cells_resize(pt_cells *cells, int columns, int rows, pt_error *error);
void pt_cells_release(pt_cells *cells);

/* Puts the cells on a dark background of their own, for a terminal whose background is not known. */
void pt_cells_darken(pt_cells *cells);

/* Appends the rows as UTF-8, without trailing blanks. Colour is xterm's 256, and is reset after each row. */
void pt_cells_write(const pt_cells *cells, bool colour, const char *line_end, pt_buffer *out);

/* How light a colour looks, 0..255. */
static inline int pt_luma(pt_rgba colour)
{
    return (77 * colour.r + 150 * colour.g + 29 * colour.b + 128) / 256;
}

/* How far a colour is from grey, 0..255. */
static inline int pt_chroma(pt_rgba colour)
{
    return pt_max(colour.r, pt_max(colour.g, colour.b)) - pt_min(colour.r, pt_min(colour.g, colour.b));
}

/* The index of the colour that looks nearest on an xterm with 8, 16 or 256 colours. A tinted colour keeps its
 * hue at some cost in lightness. With 256 the index is 16 or more, since themes change the first 16 colours.
 */
int pt_colour_index(pt_rgba colour, int colour_count);

#endif
