/* Lossless WebP (VP8L), a row at a time. libwebp holds such a picture whole, and twice: 537 MB at 8192x8192.
 */
#ifndef PT_IMAGE_VP8L_VP8L_H
#define PT_IMAGE_VP8L_VP8L_H

#include "image/vp8l/transforms.h"

/* A zeroed decoder is closed. */
typedef struct pt_vp8l_decoder {
    pt_vp8l_bits bits;
    pt_vp8l_transform transforms[PT_VP8L_TRANSFORM_KINDS];
    int transform_count;
    pt_vp8l_image image;
    uint32_t *row; /* the last that was read, as 0xAARRGGBB */
    pt_arena arena;
} pt_vp8l_decoder;

/* Borrows the bits that follow the header. The caller closes the decoder, also on failure. */
pt_status pt_vp8l_open(pt_vp8l_decoder *decoder, pt_vp8l_bits bits, int width, int height, pt_error *error);
void pt_vp8l_close(pt_vp8l_decoder *decoder);

/* Fills `row`, for y = 0, 1 and so on. */
pt_status pt_vp8l_read_row(pt_vp8l_decoder *decoder, int y, pt_error *error);

#endif
