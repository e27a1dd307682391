#include "render/text/glyph_run.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

#include "base/scalar.h"
#include "base/utf8.h"

enum { REPLACEMENT_CHARACTER = 0xfffd, LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };
enum { NO_BREAK_SPACE = 0xa0, NARROW_NO_BREAK_SPACE = 0x202f };
enum { COMBINES_BELOW = 220, COMBINES_ABOVE = 230 }; /* Unicode's canonical combining classes */

static const float MARK_GAP = 0.06F;
static const float MAX_MARK_SHIFT = 0.6F; /* keeps a tall stack of accents near its line */

static int plain_character(int character)
{
    if (character < 0) {
        return REPLACEMENT_CHARACTER;
    }
    if (character == LINE_SEPARATOR || character == PARAGRAPH_SEPARATOR) {
        return '\n';
    }
    return character == '\t' || character == '\r' ? ' ' : character;
}

/* Valid UTF-8 in composed form, without invisible controls. The caller frees it. NULL if memory runs out. */
static char *normalise(const char *text, bool *is_cut)
{
    char valid[3 * PT_MAX_TEXT_BYTES + PT_UTF8_MAX];
    int size = 0;
    int at = 0;
    for (int length = 0; text[at] && at < PT_MAX_TEXT_BYTES; at += length) {
        size += pt_utf8_encode((uint32_t)plain_character(pt_utf8_decode(text + at, &length)), valid + size);
    }
    *is_cut = text[at] != '\0';
    utf8proc_uint8_t *composed = NULL;
    utf8proc_map((const utf8proc_uint8_t *)valid, size, &composed,
                 UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_IGNORE);
    return (char *)composed;
}

static bool is_wide(int character)
{
    return utf8proc_charwidth(character) == 2;
}

/* After a space or a dash, within a path or a name, and between ideographs, but not before punctuation. */
static bool may_break_between(int before, int after)
{
    const utf8proc_category_t previous = utf8proc_category(before);
    const utf8proc_category_t next = utf8proc_category(after);
    if (previous == UTF8PROC_CATEGORY_ZS) {
        return before != NO_BREAK_SPACE && before != NARROW_NO_BREAK_SPACE;
    }
    if (next == UTF8PROC_CATEGORY_PO || next == UTF8PROC_CATEGORY_PE || next == UTF8PROC_CATEGORY_PF ||
        previous == UTF8PROC_CATEGORY_PS || previous == UTF8PROC_CATEGORY_PI) {
        return false;
    }
    const bool is_hyphen = previous == UTF8PROC_CATEGORY_PD && next != UTF8PROC_CATEGORY_ND;
    return is_hyphen || before == '/' || before == '_' || is_wide(before) || is_wide(after);
}

static pt_placed_glyph find_glyph(pt_font_stack fonts, int character)
{
    const int shown = character == '\n' ? ' ' : character;
    pt_placed_glyph placed = {.character = character, .font = fonts.chosen};
    placed.glyph = fonts.chosen ? fonts.chosen->find_glyph(fonts.chosen, shown) : PT_MISSING_GLYPH;
    if (placed.glyph == PT_MISSING_GLYPH) {
        placed.font = fonts.built_in;
        placed.glyph = fonts.built_in->find_glyph(fonts.built_in, shown);
    }
    return placed;
}

/* `cluster` is the outline of the base letter and its earlier marks, from the base's origin. It grows. Marks
 * of other classes stay where the font puts them. */
static void place_mark(const pt_placed_glyph *base, const pt_glyph_metrics *own, pt_glyph_metrics *cluster,
                       pt_placed_glyph *mark)
{
    const int combining_class = utf8proc_get_property(mark->character)->combining_class;
    mark->end = base->end;
    mark->x = own->advance > 0 ? base->x : base->end;
    if (combining_class == COMBINES_ABOVE) {
        mark->y = pt_clampf(cluster->top + MARK_GAP - own->bottom, 0, MAX_MARK_SHIFT);
        cluster->top = own->top + mark->y;
    } else if (combining_class == COMBINES_BELOW) {
        mark->y = pt_clampf(cluster->bottom - MARK_GAP - own->top, -MAX_MARK_SHIFT, 0);
        cluster->bottom = own->bottom + mark->y;
    } else {
        return;
    }
    mark->x = base->x + (cluster->left + cluster->right - own->left - own->right) / 2;
}

static void place_after(const pt_placed_glyph *base, pt_placed_glyph *placed)
{
    const bool is_pair = base->font == placed->font;
    placed->x = base->end + (is_pair ? base->font->kerning(base->font, base->glyph, placed->glyph) : 0);
    placed->starts_break = may_break_between(base->character, placed->character);
}

static pt_status place_glyphs(const char *text, pt_font_stack fonts, pt_glyph_run *run, pt_error *error)
{
    const pt_placed_glyph *base = NULL;
    pt_glyph_metrics cluster = {0};
    for (int length = 0; *text; text += length) {
        pt_placed_glyph *placed = &run->glyphs[run->count++];
        *placed = find_glyph(fonts, pt_utf8_decode(text, &length));
        pt_glyph_metrics metrics;
        if (placed->font->measure(placed->font, placed->glyph, &metrics, error) != PT_OK) {
            return error->status;
        }
        placed->is_mark = base && placed->glyph != PT_MISSING_GLYPH &&
                          utf8proc_category(placed->character) == UTF8PROC_CATEGORY_MN;
        if (placed->is_mark) {
            place_mark(base, &metrics, &cluster, placed);
            continue;
        }
        if (base) {
            place_after(base, placed);
        }
        placed->end = placed->x + metrics.advance;
        base = placed;
        cluster = metrics;
    }
    return PT_OK;
}

pt_status pt_glyph_run_shape(const char *text, pt_font_stack fonts, pt_arena *arena, pt_glyph_run *run,
                             pt_error *error)
{
    *run = (pt_glyph_run){0};
    char *composed = normalise(text, &run->is_cut);
    if (!composed) {
        return pt_fail_memory(error);
    }
    run->glyphs = pt_arena_allocate(arena, (int)strlen(composed) + 1, sizeof *run->glyphs);
    const pt_status status = run->glyphs ? place_glyphs(composed, fonts, run, error) : pt_fail_memory(error);
    free(composed);
    return status;
}

/* The blocks from Hebrew to Arabic Extended, and their presentation forms. */
bool pt_character_is_right_to_left(int character)
{
    return (character >= 0x590 && character <= 0x8ff) || (character >= 0xfb1d && character <= 0xfdff) ||
           (character >= 0xfe70 && character <= 0xfefc);
}
