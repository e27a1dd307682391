/* TIFF in, through libtiff, which is optional and is loaded when a file needs it. */
#ifndef PT_IMAGE_TIFF_H
#define PT_IMAGE_TIFF_H

#include <stddef.h>

#include "base/picture.h"

/* For pt_image_decode, which releases the picture on failure. */
pt_status pt_tiff_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error);

#endif
