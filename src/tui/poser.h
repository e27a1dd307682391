/* The poser: an editor with a screen. */
#ifndef PT_POSER_H
#define PT_POSER_H

#include "command/editor.h"

typedef enum pt_gfx { PT_GFX_AUTO, PT_GFX_SIXEL, PT_GFX_BRAILLE, PT_GFX_ASCII } pt_gfx;

#define PT_GFX_NAMES "auto|sixel|braille|ascii"

/* A zeroed one is the default. */
typedef struct pt_poser_options {
    pt_gfx gfx;
} pt_poser_options;

/* Runs on the terminal of standard input and output until the user leaves, and leaves it as it was. */
pt_status pt_poser_run(pt_editor *editor, const pt_poser_options *options, pt_error *error);

#endif
