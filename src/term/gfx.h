/* The ways in which a terminal can show a picture, and the choice among them. */
#ifndef PT_GFX_H
#define PT_GFX_H

#include "term/probe.h"

typedef enum pt_gfx { PT_GFX_AUTO, PT_GFX_SIXEL, PT_GFX_BRAILLE, PT_GFX_ASCII, PT_GFX_COUNT } pt_gfx;

#define PT_GFX_NAMES "auto|sixel|braille|ascii"

/* What the user has asked for. A zeroed one leaves all to the probe. */
typedef struct pt_gfx_options {
    pt_gfx gfx;
} pt_gfx_options;

const char *pt_gfx_name(pt_gfx gfx);

/* Never PT_GFX_AUTO. */
pt_gfx pt_gfx_choose(const pt_gfx_options *wanted, const pt_probe *probe);

#endif
