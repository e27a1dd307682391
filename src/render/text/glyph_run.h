/* From text to glyphs on one endless line, with the places where that line may break. Lengths are in ems. */
#ifndef PT_RENDER_TEXT_GLYPH_RUN_H
#define PT_RENDER_TEXT_GLYPH_RUN_H

#include "base/arena.h"
#include "render/text/font.h"

/* Text beyond this is never drawn. */
enum { PT_MAX_TEXT_BYTES = 4096 };

/* Characters that `chosen` lacks come from `built_in`. */
typedef struct pt_font_stack {
    pt_font *chosen; /* or NULL */
    pt_font *built_in;
} pt_font_stack;

typedef struct pt_placed_glyph {
    int character;
    pt_font *font;
    int glyph;
    float x, y;        /* of the origin; y is up */
    float end;         /* x after the advance */
    bool is_mark;      /* an accent on the glyph before it, from which it is never parted */
    bool starts_break; /* a line may start here */
} pt_placed_glyph;

typedef struct pt_glyph_run {
    pt_placed_glyph *glyphs;
    int count;
    bool is_cut; /* by PT_MAX_TEXT_BYTES */
} pt_glyph_run;

/* The glyphs are in the arena. Accents are composed with their letters where Unicode has the pair, and are
 * otherwise stacked on them. */
pt_status pt_glyph_run_shape(const char *text, pt_font_stack fonts, pt_arena *arena, pt_glyph_run *run,
                             pt_error *error);

/* Whether a character is of a script that runs from right to left, which a run does not reorder. */
bool pt_character_is_right_to_left(int character);

#endif
