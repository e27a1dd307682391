/* Pixels, with a mask that lets encoders skip the empty background. */
#ifndef PT_BASE_PICTURE_H
#define PT_BASE_PICTURE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/error.h"

enum { PT_TILE_SIZE = 32 };

/* sRGB, with straight alpha. */
typedef struct pt_rgba {
    uint8_t r, g, b, a;
} pt_rgba;

/* A zeroed picture is empty. */
typedef struct pt_picture {
    int width, height;
    pt_rgba *pixels; /* all valid, in rows from the top, with no padding */
    int tile_columns, tile_rows;
    uint8_t *tile_used; /* in rows; 0 promises that all of a tile's pixels equal `background` */
    pt_rgba background;
} pt_picture;

/* A picture that comes a row at a time, from the top. */
typedef struct pt_row_stream {
    int width, height;
    const pt_rgba *(*next)(void *context); /* valid until the next call; NULL on failure */
    void *context;
} pt_row_stream;

static inline bool pt_rgba_equal(pt_rgba a, pt_rgba b)
{
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

/* Sides are 1..PT_MAX_PICTURE_SIDE. */
pt_status pt_picture_check_size(int width, int height, pt_error *error);

/* Checks the size. A picture that already has this size is unchanged. Otherwise its pixels are undefined and
 * every tile counts as used. */
pt_status pt_picture_resize(pt_picture *picture, int width, int height, pt_error *error);
void pt_picture_release(pt_picture *picture);

static inline void pt_picture_swap(pt_picture *a, pt_picture *b)
{
    const pt_picture held = *a;
    *a = *b;
    *b = held;
}

bool pt_picture_is_opaque(const pt_picture *picture);

/* Fills the picture with a background, leaving no tile used. */
void pt_picture_clear(pt_picture *picture, pt_rgba background);

/* Marks the tiles under pixels left..right, top..bottom, ends included. Code that writes pixels must call
 * this. */
void pt_picture_mark_used(pt_picture *picture, int left, int top, int right, int bottom);

#endif
