/* The ways in which a terminal can show a picture, and the choice among them. */
#ifndef PT_TERM_GRAPHICS_MODE_H
#define PT_TERM_GRAPHICS_MODE_H

#include "term/tty.h"

typedef enum pt_gfx {
    PT_GFX_AUTO,
    PT_GFX_SIXEL,
    PT_GFX_BRAILLE,
    PT_GFX_KITTY,
    PT_GFX_BLOCKS,
    PT_GFX_ASCII,
    PT_GFX_COUNT
} pt_gfx;

#define PT_GFX_NAMES "auto|sixel|braille|kitty|blocks|ascii"

/* What the user has asked for. Zeroed options leave every choice to the probe. */
typedef struct pt_gfx_options {
    pt_gfx gfx;
    pt_extent cell; /* pixels */
} pt_gfx_options;

typedef struct pt_gfx_choice {
    pt_gfx gfx;         /* never PT_GFX_AUTO */
    const char *reason; /* completes "because ..." */
    const char *advice; /* sentences on how to get a better mode; NULL if there is none */
    pt_cell_size cell;  /* a guess for sixel is so small that an image fits its cells in any readable font */
} pt_gfx_choice;

const char *pt_gfx_name(pt_gfx gfx);

/* Whether the mode shows pixels, and not characters. */
static inline bool pt_gfx_is_image(pt_gfx gfx)
{
    return gfx == PT_GFX_SIXEL || gfx == PT_GFX_KITTY;
}

/* A zeroed tty stands for no terminal. */
pt_gfx_choice pt_gfx_choose(const pt_gfx_options *wanted, const pt_tty *tty);

/* The pixels of the largest image that a grid of cells can show. */
pt_extent pt_gfx_image_size(const pt_gfx_choice *choice, const pt_probe *probe, pt_extent cells);

#endif
