/* Reads JPEG from memory, through libjpeg. */
#ifndef PT_IMAGE_JPEG_H
#define PT_IMAGE_JPEG_H

#include "image/row_decoder.h"

/* A pt_row_decoder_opener. */
pt_status pt_jpeg_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error);

/* Fails for whatever decoding would fail for. */
pt_status pt_jpeg_check(const uint8_t *bytes, size_t size, pt_image_info *info, pt_error *error);

#endif
