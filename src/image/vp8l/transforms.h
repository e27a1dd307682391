/* The transforms of lossless WebP, undone a row at a time. */
#ifndef PT_IMAGE_VP8L_TRANSFORMS_H
#define PT_IMAGE_VP8L_TRANSFORMS_H

#include "image/vp8l/entropy_image.h"

typedef enum pt_vp8l_transform_kind {
    PT_VP8L_PREDICTOR,
    PT_VP8L_CROSS_COLOUR,
    PT_VP8L_SUBTRACT_GREEN,
    PT_VP8L_PALETTE,
    PT_VP8L_TRANSFORM_KINDS,
} pt_vp8l_transform_kind;

/* Its arrays are in an arena. */
typedef struct pt_vp8l_transform {
    pt_vp8l_transform_kind kind;
    int width;           /* of a row once the transform is undone */
    pt_vp8l_tiles tiles; /* of a predictor or a cross-colour transform */
    uint32_t *above;     /* of a predictor: the previous row, and room for one more pixel */
    uint32_t *palette;   /* 256 colours */
    int packing_bits;    /* a pixel holds 2 to this power of the palette's indices */
} pt_vp8l_transform;

/* Reads what follows a transform's kind. A small palette lowers *width to that of the packed rows. */
pt_status pt_vp8l_transform_read(pt_vp8l_transform *transform, pt_vp8l_bits *bits, int *width, int height,
                                 pt_arena *arena, pt_error *error);

/* Works in place, on each row in turn. */
void pt_vp8l_transform_undo(const pt_vp8l_transform *transform, int y, uint32_t *row);

#endif
