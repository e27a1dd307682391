/* Other people's decoders for what posetty writes. Data that they reject fails the test. */
#ifndef DECODERS_H
#define DECODERS_H

#include <stddef.h>

#include "base/picture.h"

typedef struct decoded_gif {
    int frame_count;
    pt_picture *frames; /* whole, as a player shows them; transparent pixels are all zero */
    int *delays;        /* centiseconds */
    bool loops;         /* for ever */
} decoded_gif;

/* Decodes with giflib. */
decoded_gif decode_gif(const uint8_t *bytes, size_t size);
void decoded_gif_release(decoded_gif *gif);

/* One image, from DCS to ST, through libsixel. Unpainted pixels are all zero. The caller releases it. */
pt_picture decode_sixel(const uint8_t *bytes, size_t size);

/* Decibels over red, green and blue, of pictures of one size; INFINITY if they are equal. */
double picture_psnr(const pt_picture *wanted, const pt_picture *got);

/* The PSNR over only the pixels of `wanted` that differ from its background. */
double foreground_psnr(const pt_picture *wanted, const pt_picture *got);

#endif
