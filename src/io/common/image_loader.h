/* Images from the files of a model. */
#ifndef PT_IO_COMMON_IMAGE_LOADER_H
#define PT_IO_COMMON_IMAGE_LOADER_H

#include "io/common/source.h"
#include "model/image.h"

/* Creates an image from any format of image/decode.h. All but PNG, JPEG and WebP are converted to PNG, a few
 * rows at a time. A PNG or JPEG that lacks only its end marker gets the marker. */
pt_status pt_image_create(const uint8_t *bytes, size_t size, pt_texture_content content,
                          const pt_image **image, pt_error *error);

/* The image files that one model has named so far. A zeroed cache is empty. */
typedef struct pt_image_cache {
    struct pt_cached_image *entries; /* a block */
    bool out_of_memory;
} pt_image_cache;

void pt_image_cache_release(pt_image_cache *cache);

/* Fails if a picture was left out for want of memory. A reader calls this last. */
pt_status pt_image_cache_check(const pt_image_cache *cache, pt_error *error);

/* An image file that the model names, borrowed from the cache. If the file cannot be found or read there is
 * one warning, and the result is an image with the same stem and another extension, or else NULL. */
const pt_image *pt_image_cache_load(pt_image_cache *cache, const pt_source *model, const char *name,
                                    pt_texture_content content);

#endif
