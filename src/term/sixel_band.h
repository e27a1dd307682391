/* One band of a sixel image, six pixels high, as text. For term/sixel.c. */
#ifndef PT_TERM_SIXEL_BAND_H
#define PT_TERM_SIXEL_BAND_H

#include "base/arena.h"
#include "base/buffer.h"
#include "image/indexed.h"

enum { PT_SIXEL_BAND_HEIGHT = 6 };

/* Working memory for pictures of one width. */
typedef struct pt_sixel_band pt_sixel_band;

/* NULL if memory runs out. */
pt_sixel_band *pt_sixel_band_create(pt_arena *arena, int width);

/* Appends the band that starts at row `top`, without the '-' that leads to the next. */
void pt_sixel_band_write(pt_sixel_band *band, const pt_indexed_picture *picture, int top, pt_buffer *out);

/* Writes a number of 0..99999 and returns its end. */
static inline uint8_t *pt_sixel_put_number(uint8_t *cursor, int number)
{
    if (number >= 1000) {
        *cursor = (uint8_t)('0' + number / 10000);
        cursor += number >= 10000;
        *cursor++ = (uint8_t)('0' + number / 1000 % 10);
    }
    *cursor = (uint8_t)('0' + number / 100 % 10);
    cursor += number >= 100;
    *cursor = (uint8_t)('0' + number / 10 % 10);
    cursor += number >= 10;
    *cursor = (uint8_t)('0' + number % 10);
    return cursor + 1;
}

#endif
