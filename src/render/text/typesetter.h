/* Wrapped text in a TrueType font, measured and drawn into a picture. Any bytes are valid text: nothing is
 * markup, a line feed starts a new line, and what no font has is drawn as a box. */
#ifndef PT_RENDER_TEXT_TYPESETTER_H
#define PT_RENDER_TEXT_TYPESETTER_H

#include "base/picture.h"

typedef enum pt_text_alignment { PT_ALIGN_CENTRE, PT_ALIGN_LEFT, PT_ALIGN_RIGHT } pt_text_alignment;

typedef struct pt_text_style {
    const uint8_t *font; /* a block with a font file, borrowed; NULL for the built-in font */
    float size;          /* pixels to the em */
    pt_rgba colour;
    int width;     /* pixels: lines wrap to this width, and are aligned within it */
    int max_lines; /* a longer text ends in an ellipsis; 0 for no limit */
    pt_text_alignment alignment;
} pt_text_style;

typedef struct pt_text_extent {
    int width, height; /* pixels; 0 for a blank text */
    int line_count;
    bool is_cut;            /* the text ends in an ellipsis */
    int missing_character;  /* the first that is drawn as a box, or 0 */
    bool has_right_to_left; /* characters of such a script, which are drawn in the wrong order */
} pt_text_extent;

/* Keeps open fonts and drawn glyphs between calls, which changes no result. A zeroed typesetter is ready. One
 * thread uses it at a time. */
typedef struct pt_typesetter {
    struct pt_typesetter_state *state;
} pt_typesetter;

void pt_typesetter_release(pt_typesetter *typesetter);

/* The distance between baselines, in pixels. */
int pt_text_line_height(const pt_text_style *style);

pt_status pt_typesetter_measure(pt_typesetter *typesetter, const char *text, const pt_text_style *style,
                                pt_text_extent *extent, pt_error *error);

/* `left` and `top` are the corner of the box that is style->width wide. It may lie partly outside the
 * picture.
 */
pt_status pt_typesetter_draw(pt_typesetter *typesetter, const char *text, const pt_text_style *style,
                             pt_picture *picture, int left, int top, pt_error *error);

#endif
