/* Pictures at another size. */
#ifndef PT_RESIZE_H
#define PT_RESIZE_H

#include "base/picture.h"

/* Each new pixel is the mean of the area that it covers, in linear light and weighted by alpha. */
pt_status pt_picture_scale(const pt_picture *from, int width, int height, pt_picture *to, pt_error *error);

#endif
