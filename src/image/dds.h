/* DirectDraw Surface in: the first picture's largest level, plain or compressed as BC1 to BC5. */
#ifndef PT_IMAGE_DDS_H
#define PT_IMAGE_DDS_H

#include <stddef.h>

#include "base/picture.h"

/* For pt_image_decode, which releases the picture on failure. */
pt_status pt_dds_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error);

#endif
