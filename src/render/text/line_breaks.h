/* Wrapping a run of glyphs into lines. Lengths are in ems. */
#ifndef PT_RENDER_TEXT_LINE_BREAKS_H
#define PT_RENDER_TEXT_LINE_BREAKS_H

#include "render/text/glyph_run.h"

/* Glyphs first..end-1, with no space at either end. */
typedef struct pt_text_line {
    int first, end;
} pt_text_line;

/* Fills `lines`, which has room for one line a glyph, and returns their count. They are as few as the width
 * allows, and of similar lengths. A word that is wider than a line is broken. */
int pt_lines_wrap(const pt_glyph_run *run, float width, pt_text_line *lines);

/* The same, but each line takes as much as it can. */
int pt_lines_fill(const pt_glyph_run *run, float width, pt_text_line *lines);

float pt_line_width(const pt_glyph_run *run, pt_text_line line);

/* Drops glyphs from the end of a line until it fits a width. */
void pt_line_shorten(const pt_glyph_run *run, float width, pt_text_line *line);

#endif
