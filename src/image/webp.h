/* Reads WebP from memory, through libwebp. The library decodes a lossless picture, or one with alpha, only
 * whole. */
#ifndef PT_IMAGE_WEBP_H
#define PT_IMAGE_WEBP_H

#include "image/row_decoder.h"

/* A pt_row_decoder_opener. */
pt_status pt_webp_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error);

/* Fails for whatever decoding would fail for. Of a large picture that can only be decoded whole, it checks
 * just the header and the length, and takes the header's word for whether there is alpha. */
pt_status pt_webp_check(const uint8_t *bytes, size_t size, pt_image_info *info, pt_error *error);

#endif
