/* Lays edges along a line on the surface, so that a colour can end there sharply. */
#ifndef MANNEQUIN_CUT_H
#define MANNEQUIN_CUT_H

#include "field.h"
#include "patch.h"

/* The line is where `line` equals `level`, and lies on `surface`. It ends where `line` is not a number.
 * Earlier cuts stay as they are. */
void pt_cut(pt_patch *patch, pt_field *surface, pt_field *line, float level);

#endif
