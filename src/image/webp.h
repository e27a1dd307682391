/* WebP in, through libwebp. */
#ifndef PT_IMAGE_WEBP_H
#define PT_IMAGE_WEBP_H

#include <stddef.h>

#include "base/picture.h"

/* For pt_image_decode, which releases the picture on failure. */
pt_status pt_webp_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error);

#endif
