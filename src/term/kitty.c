#include "term/kitty.h"

#include <stdlib.h>
#include <zlib.h>

/* Bytes before base64, which expands them to the protocol's limit of 4096. */
enum { CHUNK_BYTES = 3072 };

static void append_base64(const uint8_t *bytes, size_t count, pt_buffer *out)
{
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < count; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) {
            bits = bits << 8 | (at + i < count ? bytes[at + i] : 0U);
        }
        char group[] = "====";
        for (size_t i = 0; i < 4 && at + i <= count; i++) {
            group[i] = DIGITS[bits >> (18 - 6 * i) & 63];
        }
        pt_buffer_append(out, group, 4);
    }
}

static bool compress_rgb(const pt_picture *picture, pt_buffer *packed)
{
    const size_t count = (size_t)picture->width * (size_t)picture->height;
    uLongf size = compressBound(3 * count);
    uint8_t *room = pt_buffer_reserve(packed, size);
    uint8_t *rgb = room ? malloc(3 * count) : NULL;
    if (!rgb) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        rgb[3 * i] = picture->pixels[i].r;
        rgb[3 * i + 1] = picture->pixels[i].g;
        rgb[3 * i + 2] = picture->pixels[i].b;
    }
    const bool done = compress2(room, &size, rgb, 3 * count, Z_BEST_SPEED) == Z_OK;
    packed->size = done ? size : 0;
    free(rgb);
    return done;
}

pt_status pt_kitty_encode(const pt_picture *picture, int id, pt_extent cells, pt_buffer *out, pt_error *error)
{
    pt_buffer packed = {0};
    const bool compressed = compress_rgb(picture, &packed);
    for (size_t at = 0; at < packed.size; at += CHUNK_BYTES) {
        const bool more = packed.size - at > CHUNK_BYTES;
        pt_buffer_append_text(out, "\033_G");
        if (at == 0) {
            pt_buffer_printf(out, "a=T,f=24,o=z,s=%d,v=%d,i=%d,p=1,c=%d,r=%d,C=1,", picture->width,
                             picture->height, id, cells.width, cells.height);
        }
        pt_buffer_printf(out, "q=2,m=%d;", more);
        append_base64(packed.bytes + at, more ? CHUNK_BYTES : packed.size - at, out);
        pt_buffer_append_text(out, "\033\\");
    }
    pt_buffer_release(&packed);
    return compressed ? pt_buffer_check(out, error) : pt_fail_memory(error);
}

void pt_kitty_delete(int id, pt_buffer *out)
{
    pt_buffer_printf(out, "\033_Ga=d,d=I,i=%d,q=2\033\\", id);
}
