/* Merges an opacity map into a colour map's alpha, which is where glTF and the rasterizer want it. */
#ifndef PT_IMAGE_OPACITY_MERGE_H
#define PT_IMAGE_OPACITY_MERGE_H

#include "base/buffer.h"
#include "image/row_reader.h"

typedef enum pt_pixel_channel {
    PT_CHANNEL_AUTO, /* alpha if any pixel is not opaque, else grey */
    PT_CHANNEL_RED,
    PT_CHANNEL_GREEN,
    PT_CHANNEL_BLUE,
    PT_CHANNEL_ALPHA,
    PT_CHANNEL_GREY,
} pt_pixel_channel;

/* An encoded picture, and where the merged picture lies in it. */
typedef struct pt_merge_layer {
    const uint8_t *bytes; /* NULL is opaque white */
    size_t size;
    pt_image_info info;
    float transform[2][3]; /* rows that take the merged picture's (u, v, 1) to this picture's */
    bool clamps[2];        /* along u and v; otherwise the picture repeats */

    /* If this is positive, an opacity layer is inverted: opacity is 1 less this factor times the channel. */
    float transparency;
} pt_merge_layer;

/* Appends a PNG with the colours of one layer and, as alpha, a channel of the other. It has the resolution of
 * the finer layer. A layer is read a row at a time, unless it is rotated.
 */
pt_status pt_opacity_merge(const pt_merge_layer *colour, const pt_merge_layer *opacity,
                           pt_pixel_channel channel, pt_buffer *png, pt_error *error);

/* Whether areas of a picture are partly clear, as glass is, and not only the edges of cut-outs. */
pt_status pt_opacity_is_translucent(const uint8_t *bytes, size_t size, bool *is_translucent, pt_error *error);

#endif
