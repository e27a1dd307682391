/* JPEG in, through libjpeg. */
#ifndef PT_JPEG_H
#define PT_JPEG_H

#include <stddef.h>
#include <stdint.h>

#include "base/picture.h"

/* The JPEG half of pt_image_decode. */
pt_status pt_jpeg_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error);

#endif
