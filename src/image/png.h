/* PNG in and out, through libpng. image/png_rows.h compresses what is written. */
#ifndef PT_PNG_H
#define PT_PNG_H

#include "base/buffer.h"
#include "base/picture.h"
#include "base/pool.h"

/* Appends a whole file: RGB if every pixel is opaque, else RGBA. Tuned for speed on rendered frames. The pool
 * may be NULL. */
pt_status pt_png_encode(const pt_picture *picture, pt_pool *pool, pt_buffer *out, pt_error *error);

/* The same as a file, which is whole or not there. */
pt_status pt_png_write(const pt_picture *picture, pt_pool *pool, const char *path, pt_error *error);

/* The PNG half of pt_image_decode. An opaque background comes back as it was written. */
pt_status pt_png_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error);

#endif
