/* The caption and the counter of a picture that is made of characters. Its pixels are too coarse for a font,
 * so the terminal draws them. */
#ifndef PT_CLI_SHOW_LABELS_H
#define PT_CLI_SHOW_LABELS_H

#include <stdio.h>

#include "term/cells.h"

/* Writes ASCII over the start of the last row. */
void pt_show_stamp_counter(const char *text, pt_cells *cells);

/* Prints a caption as lines that cannot steer a terminal. */
pt_status pt_show_print_caption(const char *caption, FILE *stream, pt_error *error);

#endif
