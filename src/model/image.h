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
    pt_image_info facts;
    struct pt_decoded_image *decoded; /* link: the last texture that was made, for all threads */
} pt_image;

extern const pt_block_type pt_image_type;
extern const pt_schema pt_image_schema;

/* Checks the bytes, and fills in the rest. */
pt_status pt_image_prepare(pt_image *image, pt_error *error);

/* Whether it holds colours, and some are not opaque. */
static inline bool pt_image_has_alpha(const pt_image *image)
{
    return image->content == PT_TEXTURE_COLOUR && !image->facts.is_opaque;
}

/* The bytes of its texture from a mipmap level on. */
size_t pt_image_texture_size(const pt_image *image, int finest_level);

/* The bytes of the texture that it keeps; 0 if it has none. */
size_t pt_image_kept_size(const pt_image *image);

void pt_image_drop_texture(const pt_image *image);

/* A new reference to a texture that has the level, and finer ones only if `may_be_finer`. The image keeps it
 * for the next call. Any thread may call this. */
pt_status pt_image_texture(const pt_image *image, int level, bool may_be_finer, const pt_texture **texture,
                           pt_error *error);

/* Of its linear colours, or of its numbers. */
pt_status pt_image_mean(const pt_image *image, pt_vec3 *mean, pt_error *error);

#endif
