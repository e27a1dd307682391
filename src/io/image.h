/* A texture's picture as its file had it, kept so that saving loses nothing, and made ready for drawing. */
#ifndef PT_IO_IMAGE_H
#define PT_IO_IMAGE_H

#include "io/load.h"

/* A block. */
typedef struct pt_image {
    const uint8_t *bytes;      /* link: PNG or JPEG */
    const pt_texture *texture; /* link */
    pt_content content;
} pt_image;

extern const pt_block_type pt_image_type;

/* From any format of image/decode.h. All but PNG and JPEG are kept as a PNG, which glTF can hold. A PNG or
 * JPEG that lacks only its end marker is given one. */
pt_status pt_image_create(const uint8_t *bytes, size_t size, pt_content content, const pt_image **image,
                          pt_error *error);

/* Keeps it as a PNG. */
pt_status pt_image_from_picture(const pt_picture *picture, pt_content content, const pt_image **image,
                                pt_error *error);

/* Makes the texture from the bytes. */
pt_status pt_image_prepare(pt_image *image, pt_error *error);

/* The pictures that one model has named so far. A zeroed one is empty. */
typedef struct pt_image_cache {
    struct pt_cached_image *entries; /* a block */
    bool out_of_memory;
} pt_image_cache;

void pt_image_cache_release(pt_image_cache *cache);

/* Fails if a picture was left out for want of memory. A reader calls this last. */
pt_status pt_image_cache_check(const pt_image_cache *cache, pt_error *error);

/* Borrowed from the cache. If the file cannot be found or read there is one warning, and the result is a
 * picture of the same stem with another ending, or else NULL. */
const pt_image *pt_image_beside(pt_image_cache *cache, const pt_source *model, const char *name,
                                pt_content content);

#endif
