/* Opaque pictures -> half blocks: two coloured squares a cell. */
#ifndef PT_TERM_HALF_BLOCKS_H
#define PT_TERM_HALF_BLOCKS_H

#include "term/cells.h"

enum {
    PT_HALF_BLOCKS_WIDTH = 5,
    PT_HALF_BLOCKS_HEIGHT = 2 * PT_HALF_BLOCKS_WIDTH
}; /* pixels of the picture in a cell */

/* Gives *cells the size of the picture's whole cells, and fills it. */
pt_status pt_half_blocks_draw(const pt_picture *picture, pt_cells *cells, pt_error *error);

#endif
