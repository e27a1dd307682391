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

typedef struct deflated_band {
    pt_buffer bytes; /* raw deflate, ending on a whole byte; `failed` if memory ran out */
    uLong checksum;
    size_t filtered_size;
} deflated_band;

typedef struct deflate_job {
    const pt_picture *picture;
    int channels;
    int band_rows;
    deflated_band *bands;
} deflate_job;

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

static size_t filtered_row_bytes(int width, int channels)
{
    return 1 + (size_t)width * (size_t)channels;
}

/* The Up filter turns a flat background into zeros, and runs are all that deflate then has to find. `above`
 * is NULL for the first row. Writes up to four bytes past the row's end. */
static void filter_row(const pt_rgba *row, const pt_rgba *above, int width, int channels, uint8_t *out)
{
    *out = FILTER_UP;
    subtract_row(row, above, width, channels, out + 1);
}

static bool deflate_band(deflated_band *band, uint8_t *filtered, bool is_last)
{
    band->checksum = adler32_z(1, filtered, band->filtered_size);
    z_stream stream = {0};
    if (deflateInit2(&stream, 1, Z_DEFLATED, -WINDOW_BITS, MEMORY_LEVEL, Z_RLE) != Z_OK) {
        return false;
    }
    stream.next_in = filtered;
    stream.avail_in = (uInt)band->filtered_size;
    stream.avail_out = (uInt)deflateBound(&stream, band->filtered_size) + FLUSH_BYTES;
    stream.next_out = pt_buffer_reserve(&band->bytes, stream.avail_out);
    const bool done = stream.next_out && deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH) >= Z_OK;
    band->bytes.size = stream.total_out;
    deflateEnd(&stream);
    return done;
}

static void compress_band(void *context, int item, int worker)
{
    (void)worker;
    const deflate_job *job = context;
    deflated_band *band = &job->bands[item];
    const int top = item * job->band_rows;
    const int end = pt_min(top + job->band_rows, job->picture->height);
    const int width = job->picture->width;
    const size_t row_bytes = filtered_row_bytes(width, job->channels);
    band->filtered_size = (size_t)(end - top) * row_bytes;
    uint8_t *filtered = malloc(band->filtered_size + sizeof(pt_rgba));
    for (int y = top; filtered && y < end; y++) {
        const pt_rgba *row = job->picture->pixels + y * width;
        filter_row(row, y > 0 ? row - width : NULL, width, job->channels,
                   filtered + (size_t)(y - top) * row_bytes);
    }
    band->bytes.failed = !filtered || !deflate_band(band, filtered, end == job->picture->height);
    free(filtered);
}

/* Returns the checksum of no bytes. */
static uLong begin_stream(pt_buffer *out)
{
    static const uint8_t zlib_header[] = {0x78, 0x01};
    pt_buffer_append(out, zlib_header, sizeof zlib_header);
    return 1;
}

/* Releases the band, and continues the checksum. */
static void append_band(deflated_band *band, uLong *checksum, pt_buffer *out)
{
    out->failed |= band->bytes.failed;
    pt_buffer_append(out, band->bytes.bytes, band->bytes.size);
    *checksum = adler32_combine(*checksum, band->checksum, (z_off_t)band->filtered_size);
    pt_buffer_release(&band->bytes);
}

static void end_stream(uLong checksum, pt_buffer *out)
{
    for (int shift = 24; shift >= 0; shift -= 8) {
        pt_buffer_append(out, &(uint8_t){(uint8_t)(checksum >> shift)}, 1);
    }
}

pt_status pt_png_deflate(const pt_picture *picture, int channels, pt_thread_pool *pool, pt_buffer *out,
                         pt_error *error)
{
    const int band_rows = pt_divide_up(BAND_PIXELS, picture->width);
    const int count = pt_divide_up(picture->height, band_rows);
    deflate_job job = {picture, channels, band_rows, calloc((size_t)count, sizeof *job.bands)};
    if (!job.bands) {
        return pt_fail_memory(error);
    }
    pt_thread_pool_run(pool, count, compress_band, &job);
    uLong checksum = begin_stream(out);
    for (int i = 0; i < count; i++) {
        append_band(&job.bands[i], &checksum, out);
    }
    end_stream(checksum, out);
    free(job.bands);
    return pt_buffer_check(out, error);
}

/* `above` has room for a row, and `filtered` for a filtered band. */
static pt_status deflate_rows(const pt_row_stream *rows, int channels, pt_rgba *above, uint8_t *filtered,
                              pt_buffer *out, pt_error *error)
{
    const int band_rows = pt_divide_up(BAND_PIXELS, rows->width);
    uLong checksum = begin_stream(out);
    deflated_band current = {0};
    for (int y = 0; y < rows->height && !out->failed; y++) {
        const pt_rgba *row = rows->next(rows->context);
        if (!row) {
            return error->status;
        }
        filter_row(row, y > 0 ? above : NULL, rows->width, channels, filtered + current.filtered_size);
        memcpy(above, row, (size_t)rows->width * sizeof *row);
        current.filtered_size += filtered_row_bytes(rows->width, channels);
        const bool is_last = y + 1 == rows->height;
        if (is_last || (y + 1) % band_rows == 0) {
            current.bytes.failed = !deflate_band(&current, filtered, is_last);
            append_band(&current, &checksum, out);
            current = (deflated_band){0};
        }
    }
    end_stream(checksum, out);
    return pt_buffer_check(out, error);
}

pt_status pt_png_deflate_stream(const pt_row_stream *rows, int channels, pt_buffer *out, pt_error *error)
{
    const size_t band_rows = (size_t)pt_divide_up(BAND_PIXELS, rows->width);
    uint8_t *filtered = malloc(band_rows * filtered_row_bytes(rows->width, channels) + sizeof(pt_rgba));
    pt_rgba *above = malloc((size_t)rows->width * sizeof *above);
    const pt_status status =
        filtered && above ? deflate_rows(rows, channels, above, filtered, out, error) : pt_fail_memory(error);
    free(filtered);
    free(above);
    return status;
}
