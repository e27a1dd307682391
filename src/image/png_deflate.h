/* A picture as the zlib stream inside a PNG. Bands of rows are compressed apart, so that threads share the
 * work, and the bytes are the same for any number of them. */
#ifndef PT_IMAGE_PNG_DEFLATE_H
#define PT_IMAGE_PNG_DEFLATE_H

#include "base/buffer.h"
#include "base/picture.h"
#include "os/thread_pool.h"

/* Appends the stream. `channels` is 3 for RGB or 4 for RGBA. The pool may be NULL. */
pt_status pt_png_deflate(const pt_picture *picture, int channels, pt_thread_pool *pool, pt_buffer *out,
                         pt_error *error);

/* As pt_png_deflate, for rows that come one at a time. The row stream sets the error if a row does not come.
 */
pt_status pt_png_deflate_stream(const pt_row_stream *rows, int channels, pt_buffer *out, pt_error *error);

#endif
