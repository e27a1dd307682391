/* Decides what each pixel of a text picture is: outline, shading, overlay or nothing. For term/braille.c. */
#ifndef PT_TERM_BRAILLE_DOTS_H
#define PT_TERM_BRAILLE_DOTS_H

#include "base/picture.h"
#include "base/vec3.h"

typedef struct pt_braille_source {
    const pt_picture *picture; /* one pixel a dot, anti-aliased, on a transparent background */
    const float *depths;       /* of each pixel, as in pt_framebuffer */
    const pt_vec3 *normals;    /* of each pixel, as in pt_framebuffer */

    /* The overlay, of the same size, or NULL. Any pixel that is not transparent is a dot, and its alpha is
     * its priority: 255 for the active joint and the axes, about 200 for the active chain, about 130 for
     * other bones. The first two kinds colour their cells and have some clear space around them. Below
     * PT_OVERLAY_NORMAL a dot is dim, and shows only in a cell that holds nothing else. */
    const pt_picture *overlay;

    bool light_background;
    bool ascii;
} pt_braille_source;

/* Flags of a pixel. */
enum {
    PT_DOT_BODY = 1, /* the model covers it, whether it has a dot or not */
    PT_DOT_LINE = 2, /* a dot of the silhouette or of an inner contour */
    PT_DOT_SHADE = 4,
    PT_DOT_OVERLAY = 8,
    PT_DOT_CLEAR = 16,  /* kept free of shading, so that a line beside it stands out */
    PT_DOT_RAISED = 32, /* well in front of surfaces near it in the picture */
    PT_DOT_SUNKEN = 64, /* well behind surfaces near it in the picture */
};

/* Minimum alphas of the overlay's priorities. */
enum { PT_OVERLAY_NORMAL = 64, PT_OVERLAY_STRONG = 165, PT_OVERLAY_STRONGEST = 228 };

/* Fills one byte of flags for each pixel of the source. */
void pt_braille_dots_classify(const pt_braille_source *source, uint8_t *dots);

#endif
