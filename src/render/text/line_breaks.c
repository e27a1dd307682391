#include "render/text/line_breaks.h"

enum { BALANCING_STEPS = 8 };

static bool is_blank(const pt_placed_glyph *glyph)
{
    return glyph->character == ' ' || glyph->character == '\n';
}

float pt_line_width(const pt_glyph_run *run, pt_text_line line)
{
    return line.end > line.first ? run->glyphs[line.end - 1].end - run->glyphs[line.first].x : 0;
}

void pt_line_shorten(const pt_glyph_run *run, float width, pt_text_line *line)
{
    while (line->end > line->first &&
           (is_blank(&run->glyphs[line->end - 1]) || pt_line_width(run, *line) > width)) {
        line->end--;
    }
}

/* Where the line after the one that starts at `first` starts. Notes whether that is within a word. */
static int find_break(const pt_glyph_run *run, int first, int end, float width, bool *breaks_word)
{
    int last_break = first;
    for (int i = first; i < end; i++) {
        const pt_placed_glyph *glyph = &run->glyphs[i];
        if (glyph->character == '\n') {
            return i + 1;
        }
        last_break = glyph->starts_break ? i : last_break;
        if (i > first && !glyph->is_mark && !is_blank(glyph) && glyph->end - run->glyphs[first].x > width) {
            *breaks_word |= last_break == first;
            return last_break > first ? last_break : i;
        }
    }
    return end;
}

static int fill(const pt_glyph_run *run, float width, pt_text_line *lines, bool *breaks_word)
{
    int end = run->count;
    while (end > 0 && is_blank(&run->glyphs[end - 1])) {
        end--;
    }
    int count = 0;
    for (int first = 0; first < end;) {
        if (run->glyphs[first].character == ' ') {
            first++;
            continue;
        }
        pt_text_line line = {first, find_break(run, first, end, width, breaks_word)};
        first = line.end;
        pt_line_shorten(run, pt_line_width(run, line), &line);
        lines[count++] = line;
    }
    return count;
}

int pt_lines_fill(const pt_glyph_run *run, float width, pt_text_line *lines)
{
    bool breaks_word = false;
    return fill(run, width, lines, &breaks_word);
}

/* Bisects for the least width that needs no more lines, and breaks no word. */
int pt_lines_wrap(const pt_glyph_run *run, float width, pt_text_line *lines)
{
    const int count = pt_lines_fill(run, width, lines);
    if (count < 2) {
        return count;
    }
    float too_narrow = 0;
    for (int step = 0; step < BALANCING_STEPS; step++) {
        const float middle = (too_narrow + width) / 2;
        bool breaks_word = false;
        if (fill(run, middle, lines, &breaks_word) == count && !breaks_word) {
            width = middle;
        } else {
            too_narrow = middle;
        }
    }
    return pt_lines_fill(run, width, lines);
}
