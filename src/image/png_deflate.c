#include "image/png_deflate.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/scalar.h"
#include "base/simd128.h"

enum {
    BAND_PIXELS = 1 << 15,
    FILTER_UP = 2,
    WINDOW_BITS = 13, /* only runs are sought, so a small window loses nothing and starts sooner */
    MEMORY_LEVEL = 7,
    FLUSH_BYTES = 16,
};

typedef struct band {
    pt_buffer bytes; /* raw deflate, ending on a whole byte; `failed` if memory ran out */
    uLong checksum;
    size_t plain_size;
} band;

typedef struct banding {
    const pt_picture *picture;
    int channels;
    int band_rows;
    band *bands;
} banding;

/* Writes up to four bytes past the row's end. */
static void subtract_row(const pt_rgba *row, const pt_rgba *above, int width, int channels, uint8_t *out)
{
    int x = 0;
    for (; above && x + 4 <= width; x += 4) {
        pt_byte16 here = pt_byte16_load(row + x);
        const pt_byte16 there = pt_byte16_load(above + x);
        here -= there;
        uint32_t pixels[4];
        memcpy(pixels, &here, sizeof pixels);
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            memcpy(out + (x + i) * channels, &pixels[i], sizeof pixels[i]);
        }
    }
    for (; x < width; x++) {
        const pt_rgba base = above ? above[x] : (pt_rgba){0};
        const uint8_t change[4] = {(uint8_t)(row[x].r - base.r), (uint8_t)(row[x].g - base.g),
                                   (uint8_t)(row[x].b - base.b), (uint8_t)(row[x].a - base.a)};
        memcpy(out + x * channels, change, sizeof change);
    }
}

/* The Up filter turns a flat background into zeros, and runs are all that deflate then has to find. */
static void filter_rows(const banding *job, int top, int end, uint8_t *out)
{
    const int width = job->picture->width;
    for (int y = top; y < end; y++) {
        const pt_rgba *row = job->picture->pixels + y * width;
        *out++ = FILTER_UP;
        subtract_row(row, y > 0 ? row - width : NULL, width, job->channels, out);
        out += width * job->channels;
    }
}

static bool deflate_band(band *own, uint8_t *plain, bool is_last)
{
    z_stream stream = {0};
    if (deflateInit2(&stream, 1, Z_DEFLATED, -WINDOW_BITS, MEMORY_LEVEL, Z_RLE) != Z_OK) {
        return false;
    }
    stream.next_in = plain;
    stream.avail_in = (uInt)own->plain_size;
    stream.avail_out = (uInt)deflateBound(&stream, own->plain_size) + FLUSH_BYTES;
    stream.next_out = pt_buffer_reserve(&own->bytes, stream.avail_out);
    const bool done = stream.next_out && deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH) >= Z_OK;
    own->bytes.size = stream.total_out;
    deflateEnd(&stream);
    return done;
}

static void compress_band(void *context, int item, int worker)
{
    (void)worker;
    const banding *job = context;
    band *own = &job->bands[item];
    const int top = item * job->band_rows;
    const int end = pt_min(top + job->band_rows, job->picture->height);
    own->plain_size = (size_t)(end - top) * (size_t)(1 + job->picture->width * job->channels);
    uint8_t *plain = malloc(own->plain_size + sizeof(pt_rgba));
    if (plain) {
        filter_rows(job, top, end, plain);
        own->checksum = adler32_z(1, plain, own->plain_size);
    }
    own->bytes.failed = !plain || !deflate_band(own, plain, end == job->picture->height);
    free(plain);
}

static void join_bands(band *bands, int count, pt_buffer *out)
{
    static const uint8_t zlib_header[] = {0x78, 0x01};
    pt_buffer_append(out, zlib_header, sizeof zlib_header);
    uLong checksum = 1;
    for (band *own = bands; own < bands + count; own++) {
        out->failed |= own->bytes.failed;
        pt_buffer_append(out, own->bytes.bytes, own->bytes.size);
        checksum = adler32_combine(checksum, own->checksum, (z_off_t)own->plain_size);
        pt_buffer_release(&own->bytes);
    }
    for (int shift = 24; shift >= 0; shift -= 8) {
        pt_buffer_append(out, &(uint8_t){(uint8_t)(checksum >> shift)}, 1);
    }
}

pt_status pt_png_deflate(const pt_picture *picture, int channels, pt_thread_pool *pool, pt_buffer *out,
                         pt_error *error)
{
    const int band_rows = pt_divide_up(BAND_PIXELS, picture->width);
    const int count = pt_divide_up(picture->height, band_rows);
    banding job = {picture, channels, band_rows, calloc((size_t)count, sizeof *job.bands)};
    if (!job.bands) {
        return pt_fail_memory(error);
    }
    pt_thread_pool_run(pool, count, compress_band, &job);
    join_bands(job.bands, count, out);
    free(job.bands);
    return pt_buffer_check(out, error);
}
