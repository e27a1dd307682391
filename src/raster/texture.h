/* A picture made ready for filtering: in linear colour, with its mipmaps. */
#ifndef PT_TEXTURE_H
#define PT_TEXTURE_H

#include "base/picture.h"
#include "base/vec3.h"

/* A block (base/block.h), shared and released as one. */
typedef struct pt_texture pt_texture;

/* A picture's bytes are sRGB colours, or else plain shares, as in a normal map. */
typedef enum pt_content { PT_COLOURS, PT_NUMBERS } pt_content;

/* Any size, not only powers of two. NULL if memory runs out. */
const pt_texture *pt_texture_create(const pt_picture *picture, pt_content content);

/* Whether it holds colours, and some are not opaque. */
bool pt_texture_has_alpha(const pt_texture *texture);

/* Of its linear colours, or of its numbers. */
pt_vec3 pt_texture_mean(const pt_texture *texture);

/* Whether areas of it are partly clear, as glass is, and not only the edges of cut-outs. */
bool pt_texture_is_translucent(const pt_texture *texture);

#endif
