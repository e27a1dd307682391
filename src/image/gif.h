/* Looping GIF with one global palette. A file is a header, frames and a trailer. Nothing is remembered
 * between calls, so frames can be encoded on any threads and joined in order. Each call appends to `out`,
 * where pt_buffer_check finds a lack of memory. */
#ifndef PT_IMAGE_GIF_H
#define PT_IMAGE_GIF_H

#include "base/buffer.h"
#include "image/indexed.h"
#include "image/lzw.h"

/* The block that follows the header, without its terminating zero. */
#define PT_GIF_COMMENT "\x21\xfe\x07posetty"

enum {
    PT_GIF_MAX_COLOURS = 255, /* one index is kept for transparency */
    PT_GIF_MAX_FPS = 50,      /* players slow down delays under 2 centiseconds */
};

typedef struct pt_gif {
    int width, height;
    pt_palette palette; /* at most PT_GIF_MAX_COLOURS */
    bool transparent;   /* must be set if any frame has transparent pixels; frames then stand alone */
    bool is_local;      /* the palette is not the header's, and is written with the frame */
    bool is_lossy;
    pt_similar_colours similar[PT_PALETTE_MAX];
} pt_gif;

/* Lets a pixel take another colour of the palette, up to this far off in each channel, where that compresses
 * better. The background stays exact. 0 allows none. */
void pt_gif_allow_loss(pt_gif *gif, int loss);

void pt_gif_write_header(const pt_gif *gif, pt_buffer *out);

/* Stores what differs from `previous`, which is NULL for the first frame and after a change of palette. Both
 * frames have the size and the palette of `gif`. The delay is in centiseconds. */
void pt_gif_write_frame(const pt_gif *gif, const pt_indexed_picture *previous,
                        const pt_indexed_picture *frame, int delay, pt_buffer *out);

void pt_gif_write_trailer(pt_buffer *out);

/* The delay of a frame that shows between two times in seconds, rounded so that consecutive delays do not
 * drift. The delay is kept within the 2..65535 that can be played and stored. */
int pt_gif_delay(double start, double end);

#endif
