/* A picture made ready for filtering: in linear colour, with its mipmaps. */
#ifndef PT_RASTER_TEXTURE_H
#define PT_RASTER_TEXTURE_H

#include <stddef.h>

#include "base/picture.h"
#include "base/vec3.h"

/* A block (base/block.h), retained and released as any other. */
typedef struct pt_texture pt_texture;

/* A picture's bytes are sRGB colours, or else linear data, as in a normal map. */
typedef enum pt_texture_content { PT_TEXTURE_COLOUR, PT_TEXTURE_DATA } pt_texture_content;

/* Builds a texture of any size, not only powers of two, with only the mipmaps from `finest_level` on. A
 * level's texels do not depend on `finest_level`. NULL if memory runs out or a row does not come. */
const pt_texture *pt_texture_create(const pt_row_stream *rows, pt_texture_content content, bool has_alpha,
                                    int finest_level);

/* The bytes that pt_texture_create allocates. */
size_t pt_texture_size(int width, int height, bool has_alpha, int finest_level);

/* The level that is 1x1. */
int pt_texture_last_level(int width, int height);

int pt_texture_finest_level(const pt_texture *texture);

/* The mean of the texture's linear colours or data. */
pt_vec3 pt_texture_mean(const pt_texture *texture);

#endif
