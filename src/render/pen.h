/* Flat shapes and lettering over a picture. Coordinates are pixels from its top left, with a pixel's centre
 * at a half; shapes may lie anywhere. */
#ifndef PT_RENDER_PEN_H
#define PT_RENDER_PEN_H

#include "base/picture.h"

typedef struct pt_point {
    float x, y;
} pt_point;

typedef struct pt_pen {
    pt_picture *picture;
    pt_rgba colour;
    float width;

    /* For braille: sets whole pixels, with no anti-aliasing or blending, and only pixels whose alpha is at
     * most the colour's; see pt_braille_source. */
    bool dotting;
} pt_pen;

/* The pixel must be in the picture. */
void pt_pen_pixel(const pt_pen *pen, int x, int y);

/* Lines have round caps, so that a line of no length is a disc. */
void pt_pen_line(const pt_pen *pen, pt_point from, pt_point to);
void pt_pen_dashed_line(const pt_pen *pen, pt_point from, pt_point to, float dash);
void pt_pen_ring(const pt_pen *pen, pt_point centre, float radius);

/* Filled, whatever the pen's width. */
void pt_pen_triangle(const pt_pen *pen, pt_point a, pt_point b, pt_point c);

/* Lower-case letters, digits and a few signs. `at` is the left end of the baseline; `size` is a digit's
 * height. */
void pt_pen_text(const pt_pen *pen, pt_point at, float size, const char *text);
float pt_pen_text_width(float size, const char *text);

#endif
