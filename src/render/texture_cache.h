/* Decodes images into textures. An image caches its last texture, for all threads. */
#ifndef PT_RENDER_TEXTURE_CACHE_H
#define PT_RENDER_TEXTURE_CACHE_H

#include "model/image.h"

/* The bytes of an image's texture from a mipmap level on. */
size_t pt_image_texture_size(const pt_image *image, int finest_level);

/* The bytes of an image's cached texture; 0 if there is none. */
size_t pt_image_cached_size(const pt_image *image);

/* A new reference to a texture that has the level, and finer levels only if `may_be_finer`. */
pt_status pt_image_texture(const pt_image *image, int level, bool may_be_finer, const pt_texture **texture,
                           pt_error *error);

#endif
