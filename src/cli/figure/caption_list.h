/* Captions and legends as lines of text, under a picture that is made of characters. */
#ifndef PT_CLI_FIGURE_CAPTION_LIST_H
#define PT_CLI_FIGURE_CAPTION_LIST_H

#include <stdio.h>

#include "render/grid/arrangement.h"

pt_status pt_print_figure_captions(const pt_arrangement *arrangement, FILE *stream, pt_error *error);

#endif
