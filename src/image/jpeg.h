/* JPEG in, through libjpeg. */
#ifndef PT_IMAGE_JPEG_H
#define PT_IMAGE_JPEG_H

#include <stddef.h>
#include <stdint.h>

#include "image/row_decoder.h"

/* The JPEG half of pt_image_decode. */
pt_status pt_jpeg_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error);

/* The caller closes the decoder, also on failure. */
pt_status pt_jpeg_open(const uint8_t *bytes, size_t size, pt_row_decoder *opened, pt_error *error);

/* The JPEG half of pt_image_check. */
pt_status pt_jpeg_check(const uint8_t *bytes, size_t size, int *width, int *height, pt_error *error);

#endif
