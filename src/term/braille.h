/* Rendered frames -> pictures in braille dots, or in the ASCII characters that resemble them. Dot density
 * gives the shading, and a gap parts each limb from what lies behind it. Render without the ground. */
#ifndef PT_TERM_BRAILLE_H
#define PT_TERM_BRAILLE_H

#include "base/vec3.h"
#include "term/cells.h"

enum { PT_BRAILLE_WIDTH = 2, PT_BRAILLE_HEIGHT = 4 }; /* dots in a cell */

typedef struct pt_braille_source {
    const pt_picture *picture; /* one pixel a dot, anti-aliased, on a transparent background */
    const float *depths;       /* of each pixel, as in pt_framebuffer */
    const pt_vec3 *normals;    /* likewise */

    /* The overlay, of the same size, or NULL. Any pixel that is not transparent is a dot, and its alpha is
     * its priority: 255 for the active joint and the axes, about 200 for the active chain, about 130 for
     * other bones. The first two kinds colour their cells and have some clear space around them. */
    const pt_picture *marks;

    bool light_background;
    bool ascii;
} pt_braille_source;

/* Gives *cells the size that covers the picture, and fills it. Empty cells are a space. */
pt_status pt_braille_draw(const pt_braille_source *source, pt_cells *cells, pt_error *error);

#endif
