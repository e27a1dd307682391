/* A texture's picture as its file had it, so that saving loses nothing. It is decoded when it is drawn. */
#ifndef PT_MODEL_IMAGE_H
#define PT_MODEL_IMAGE_H

#include "image/row_reader.h"
#include "model/schema.h"
#include "raster/texture.h"

/* A block. */
typedef struct pt_image {
    const uint8_t *bytes; /* link: PNG, JPEG or WebP */
    pt_texture_content content;
    pt_image_info info;
} pt_image;

extern const pt_block_type pt_image_type;
extern const pt_schema pt_image_schema;

/* Checks the bytes, and fills in `info`. */
pt_status pt_image_prepare(pt_image *image, pt_error *error);

/* Whether the image holds colours, and some are not opaque. */
static inline bool pt_image_has_alpha(const pt_image *image)
{
    return image->content == PT_TEXTURE_COLOUR && !image->info.is_opaque;
}

#endif
