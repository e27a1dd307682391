/* A texture's picture as its file had it, kept so that saving loses nothing, and made ready for drawing. */
#ifndef PT_FORMATS_IMAGE_H
#define PT_FORMATS_IMAGE_H

#include "base/block.h"
#include "raster/texture.h"

/* A block. */
typedef struct pt_image {
    const uint8_t *bytes;      /* link: PNG or JPEG */
    const pt_texture *texture; /* link */
} pt_image;

extern const pt_block_type pt_image_type;

pt_status pt_image_create(const uint8_t *bytes, size_t size, const pt_image **image, pt_error *error);

/* Makes the texture from the bytes. */
pt_status pt_image_prepare(pt_image *image, pt_error *error);

#endif
