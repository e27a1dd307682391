/* Pictures -> sixel images. An image is opaque, paints every pixel of its size and no other, and brings its
 * own palette. The caller places the cursor, and keeps the size within the terminal's limits and out of the
 * last text row. */
#ifndef PT_TERM_SIXEL_H
#define PT_TERM_SIXEL_H

#include "base/buffer.h"
#include "base/picture.h"

/* Working memory, for one thread at a time. No image depends on an earlier image. */
typedef struct pt_sixel pt_sixel;

/* NULL if memory runs out. */
pt_sixel *pt_sixel_create(void);
void pt_sixel_destroy(pt_sixel *sixel);

/* Appends one image, from DCS to ST, of an opaque picture. It uses at most `registers` colours, a number that
 * is clamped to 2..256. After a failure nothing has been appended. */
pt_status pt_sixel_encode(pt_sixel *sixel, const pt_picture *picture, int registers, pt_buffer *out,
                          pt_error *error);

#endif
