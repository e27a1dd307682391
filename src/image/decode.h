/* Reads PNG and JPEG. */
#ifndef PT_DECODE_H
#define PT_DECODE_H

#include <stddef.h>
#include <stdint.h>

#include "base/picture.h"

/* Tells the format from the content. Gamma and colour profiles are ignored, as glTF demands. Damaged or
 * truncated data is PT_BAD_INPUT. On success the old contents of *picture are released, and every tile of
 * the new counts as used. */
pt_status pt_image_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error);

#endif
