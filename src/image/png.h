/* Writes PNG, through libpng. image/png_deflate.h compresses what is written. */
#ifndef PT_IMAGE_PNG_H
#define PT_IMAGE_PNG_H

#include "base/buffer.h"
#include "base/picture.h"
#include "os/thread_pool.h"

/* What a rendered PNG says of its origin, in a text chunk before its pixels. */
typedef struct pt_png_origin {
    bool is_own;
    uint64_t sequence; /* the same in all frames of one animation; 0 in any other picture */
    double fps;        /* of that animation */
} pt_png_origin;

#define PT_PNG_STILL ((pt_png_origin){.is_own = true})

enum { PT_PNG_ORIGIN_BYTES = 128 }; /* bytes from the file's start */

/* Appends a whole file: RGB if every pixel is opaque, else RGBA, with an origin chunk if `origin.is_own`.
 * Tuned for speed on rendered frames. The pool may be NULL. */
pt_status pt_png_encode(const pt_picture *picture, pt_png_origin origin, pt_thread_pool *pool, pt_buffer *out,
                        pt_error *error);

pt_png_origin pt_png_read_origin(const uint8_t *bytes, size_t size);

/* Appends a file of rows that come one at a time. The stream sets the error if a row does not come. */
pt_status pt_png_encode_rows(const pt_row_stream *rows, bool opaque, pt_buffer *out, pt_error *error);

/* As pt_png_encode_rows, but byte for byte the file that pt_png_encode gives for the same pixels, with no
 * origin and no background. */
pt_status pt_png_encode_bands(const pt_row_stream *rows, bool opaque, pt_buffer *out, pt_error *error);

#endif
