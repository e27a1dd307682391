/* The ALPH chunk of a lossy WebP, a row at a time. It is stored plainly or as the green of a lossless
 * picture. */
#ifndef PT_IMAGE_VP8L_ALPHA_PLANE_H
#define PT_IMAGE_VP8L_ALPHA_PLANE_H

#include "base/picture.h"
#include "image/vp8l/vp8l.h"

/* A zeroed plane is closed. */
typedef struct pt_alpha_plane {
    int width;
    int filter;
    const uint8_t *plain; /* borrowed; NULL if the plane is compressed */
    pt_vp8l_decoder lossless;
    uint8_t *above; /* the previous row */
} pt_alpha_plane;

/* Borrows the chunk's payload. The caller closes the plane, also on failure. */
pt_status pt_alpha_plane_open(pt_alpha_plane *plane, const uint8_t *bytes, size_t size, int width, int height,
                              pt_error *error);
void pt_alpha_plane_close(pt_alpha_plane *plane);

/* Sets the alpha of a row's pixels, for y = 0, 1 and so on. */
pt_status pt_alpha_plane_read_row(pt_alpha_plane *plane, int y, pt_rgba *row, pt_error *error);

#endif
