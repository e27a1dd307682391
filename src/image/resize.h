/* Pictures at another size, or on another background. */
#ifndef PT_IMAGE_RESIZE_H
#define PT_IMAGE_RESIZE_H

#include "base/picture.h"

/* Each new pixel is the mean of the area that it covers, in linear light and weighted by alpha. */
pt_status pt_picture_scale(const pt_picture *from, int width, int height, pt_picture *to, pt_error *error);

/* Composites the picture over an opaque colour. */
void pt_picture_flatten(pt_picture *picture, pt_rgba background);

#endif
