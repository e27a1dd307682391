/* The merged picture follows the layers, and has one plane a channel. The plane after the colours is taken as
 * alpha. It does not alter the colours, since in a texture it is more often a gloss map than transparency. */
#include "image/psd.h"

#include <stdlib.h>
#include <string.h>

#include "base/byte_order.h"
#include "base/scalar.h"

enum { CHANNELS_AT = 12, HEIGHT_AT = 14, WIDTH_AT = 18, DEPTH_AT = 22, MODE_AT = 24, HEADER_BYTES = 26 };
enum { SECTIONS_BEFORE_PLANES = 3, MODE_GREY = 1, MODE_RGB = 3, COMPRESSION_PACK_BITS = 1 };
enum { PACK_BITS_NOTHING = 128, MAX_ROW_BYTES = UINT16_MAX };

typedef struct psd {
    pt_byte_source source;
    pt_error *error;
    int width, height;
    int colour_planes, read_planes, stored_planes;
    size_t sample_bytes;
    bool has_runs;
    size_t *row_starts; /* offsets of the rows of all planes that are read, and of the last one's end */
    uint8_t stored[MAX_ROW_BYTES];
} psd;

/* Expands PackBits into every fourth byte of `samples`. False unless the bytes fill the row. */
static bool unpack_bits(const uint8_t *packed, size_t size, uint8_t *samples, int width)
{
    const uint8_t *end = packed + size;
    int x = 0;
    while (x < width && end - packed >= 2) {
        const int code = *packed++;
        if (code == PACK_BITS_NOTHING) {
            continue;
        }
        const bool is_literal = code < PACK_BITS_NOTHING;
        const int count = is_literal ? code + 1 : 257 - code;
        const int used = is_literal ? count : 1;
        if (count > width - x || used > end - packed) {
            return false;
        }
        for (int i = 0; i < count; i++) {
            samples[sizeof(pt_rgba) * (size_t)x++] = packed[is_literal ? i : 0];
        }
        packed += used;
    }
    return x == width;
}

/* Writes every fourth byte of `samples`. A 16-bit sample gives its high byte. */
static pt_status read_plane_row(psd *self, int plane, int y, uint8_t *samples)
{
    const size_t *start = &self->row_starts[plane * self->height + y];
    const size_t size = start[1] - start[0];
    if (pt_byte_source_read(&self->source, *start, size, self->stored, self->error) != PT_OK) {
        return self->error->status;
    }
    if (self->has_runs) {
        return unpack_bits(self->stored, size, samples, self->width)
                   ? PT_OK
                   : pt_fail(self->error, PT_BAD_INPUT, "cannot read the PSD: row %d is damaged", y);
    }
    for (size_t x = 0; x < (size_t)self->width; x++) {
        samples[sizeof(pt_rgba) * x] = self->stored[x * self->sample_bytes];
    }
    return PT_OK;
}

static pt_status read_row(void *state, int y, pt_rgba *row)
{
    psd *self = state;
    memset(row, 255, (size_t)self->width * sizeof *row);
    for (int plane = 0; plane < self->read_planes; plane++) {
        const size_t channel = plane < self->colour_planes ? (size_t)plane : offsetof(pt_rgba, a);
        if (read_plane_row(self, plane, y, (uint8_t *)row + channel) != PT_OK) {
            return self->error->status;
        }
    }
    for (int x = 0; self->colour_planes == 1 && x < self->width; x++) {
        row[x].g = row[x].b = row[x].r;
    }
    return PT_OK;
}

static void destroy(void *state)
{
    psd *self = state;
    free(self->row_starts);
    free(self);
}

/* Finds whether the planes are run-length coded, and where their data starts. */
static pt_status find_planes(psd *self, size_t *offset)
{
    uint8_t number[4];
    *offset = HEADER_BYTES;
    for (int section = 0; section < SECTIONS_BEFORE_PLANES; section++) {
        if (pt_byte_source_read_padded(&self->source, *offset, 4, number, self->error) != PT_OK) {
            return self->error->status;
        }
        *offset += 4 + pt_read_big_endian(number, 4);
    }
    if (*offset + 2 > self->source.size) {
        return pt_fail_cut_short(self->error, "PSD");
    }
    if (pt_byte_source_read(&self->source, *offset, 2, number, self->error) != PT_OK) {
        return self->error->status;
    }
    *offset += 2;
    const uint64_t compression = pt_read_big_endian(number, 2);
    self->has_runs = compression == COMPRESSION_PACK_BITS;
    return compression <= COMPRESSION_PACK_BITS
               ? PT_OK
               : pt_fail(self->error, PT_BAD_INPUT, "the PSD has an unknown compression; convert it to PNG");
}

/* Run-length coded planes start with a table of the lengths of all their rows. */
static pt_status find_row_starts(psd *self, size_t offset)
{
    const size_t height = (size_t)self->height;
    size_t *start = self->row_starts = calloc((size_t)self->read_planes * height + 1, sizeof *start);
    if (!start) {
        return pt_fail_memory(self->error);
    }
    *start = offset + (self->has_runs ? 2 * height * (size_t)self->stored_planes : 0);
    for (size_t plane = 0; plane < (size_t)self->read_planes; plane++) {
        if (self->has_runs && pt_byte_source_read_padded(&self->source, offset + 2 * height * plane,
                                                         2 * height, self->stored, self->error) != PT_OK) {
            return self->error->status;
        }
        for (size_t y = 0; y < height; y++, start++) {
            start[1] = start[0] + (self->has_runs ? pt_read_big_endian(self->stored + 2 * y, 2)
                                                  : (size_t)self->width * self->sample_bytes);
        }
    }
    return *start <= self->source.size ? PT_OK : pt_fail_cut_short(self->error, "PSD");
}

static pt_status read_header(psd *self, pt_row_decoder *decoder)
{
    uint8_t header[HEADER_BYTES];
    size_t offset = 0;
    if (find_planes(self, &offset) != PT_OK ||
        pt_byte_source_read(&self->source, 0, sizeof header, header, self->error) != PT_OK ||
        pt_row_decoder_set_size(decoder, pt_read_big_endian(header + WIDTH_AT, 4),
                                pt_read_big_endian(header + HEIGHT_AT, 4), "PSD", self->error) != PT_OK) {
        return self->error->status;
    }
    const uint64_t depth = pt_read_big_endian(header + DEPTH_AT, 2);
    const uint64_t mode = pt_read_big_endian(header + MODE_AT, 2);
    self->width = decoder->width;
    self->height = decoder->height;
    self->sample_bytes = depth / 8;
    self->stored_planes = (int)pt_read_big_endian(header + CHANNELS_AT, 2);
    self->colour_planes = mode == MODE_RGB ? 3 : 1;
    self->read_planes = pt_min(self->stored_planes, self->colour_planes + 1);
    decoder->has_alpha = self->read_planes > self->colour_planes;
    if ((mode != MODE_RGB && mode != MODE_GREY) || self->stored_planes < self->colour_planes ||
        (depth != 8 && (depth != 16 || self->has_runs))) {
        return pt_fail(self->error, PT_BAD_INPUT, "the PSD is not 8-bit RGB or grey; convert it to PNG");
    }
    return find_row_starts(self, offset);
}

pt_status pt_psd_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error)
{
    psd *self = calloc(1, sizeof *self);
    *decoder = (pt_row_decoder){.state = self, .read = read_row, .close = destroy};
    if (!self) {
        return pt_fail_memory(error);
    }
    self->source = *source;
    self->error = error;
    return read_header(self, decoder);
}
