/* Rendered frames -> pictures in braille dots, or in the ASCII characters that resemble them. Dot density
 * gives the shading, and a gap separates each limb from what lies behind it. Render without the ground. */
#ifndef PT_TERM_BRAILLE_H
#define PT_TERM_BRAILLE_H

#include "term/braille_dots.h"
#include "term/cells.h"

enum { PT_BRAILLE_WIDTH = 2, PT_BRAILLE_HEIGHT = 4 }; /* dots in a cell */

/* Gives *cells the size that covers the picture, and fills it. Empty cells are a space. */
pt_status pt_braille_draw(const pt_braille_source *source, pt_cells *cells, pt_error *error);

#endif
