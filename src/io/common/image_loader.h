/* Images from the files of a model. */
#ifndef PT_IO_COMMON_IMAGE_LOADER_H
#define PT_IO_COMMON_IMAGE_LOADER_H

#include "io/common/source.h"
#include "model/image.h"

/* From any format of image/decode.h. All but PNG, JPEG and WebP are converted to PNG, a few rows at a time. A
 * PNG or JPEG that lacks only its end marker is given one. */
pt_status pt_image_create(const uint8_t *bytes, size_t size, pt_texture_content content,
                          const pt_image **image, pt_error *error);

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
const pt_image *pt_image_cache_load(pt_image_cache *cache, const pt_source *model, const char *name,
                                    pt_texture_content content);

#endif
