/* An open font. Lengths are in ems, with y up from the baseline, unless they are said to be pixels. */
#ifndef PT_RENDER_TEXT_FONT_H
#define PT_RENDER_TEXT_FONT_H

#include "base/buffer.h"

enum { PT_MISSING_GLYPH = 0 };

typedef struct pt_glyph_metrics {
    float advance;
    float left, right, bottom, top; /* of the outline */
} pt_glyph_metrics;

/* Pixels from the glyph's origin, with y down. */
typedef struct pt_glyph_box {
    int left, top, width, height;
} pt_glyph_box;

typedef struct pt_glyph_request {
    int glyph;
    float size;  /* pixels to the em */
    float shift; /* to the right, by a fraction of a pixel */
} pt_glyph_request;

/* The first member of each kind of font. One thread uses it at a time. */
typedef struct pt_font pt_font;
struct pt_font {
    int (*find_glyph)(pt_font *font, int character);
    float (*kerning)(pt_font *font, int first_glyph, int second_glyph);
    pt_status (*measure)(pt_font *font, int glyph, pt_glyph_metrics *metrics, pt_error *error);

    /* Appends a byte of coverage for each pixel of the box, in rows from the top. */
    pt_status (*render)(pt_font *font, pt_glyph_request request, pt_glyph_box *box, pt_buffer *coverage,
                        pt_error *error);
    void (*close)(pt_font *font);
};

/* built_in_font.c. Its missing glyph is a box. */
pt_status pt_font_open_built_in(pt_font **font, pt_error *error);

/* freetype_font.c: any font with outlines. It borrows the block of bytes. */
pt_status pt_font_open(const uint8_t *bytes, pt_font **font, pt_error *error);

#endif
