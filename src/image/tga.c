#include "image/tga.h"

#include <stb/stb_image.h>
#include <stdlib.h>
#include <string.h>

#include "base/byte_order.h"
#include "base/scalar.h"
#include "image/stb_row.h"

enum { ID_LENGTH_AT, HAS_PALETTE_AT, TYPE_AT, PALETTE_START_AT, PALETTE_LENGTH_AT = 5, PALETTE_BITS_AT = 7 };
enum { WIDTH_AT = 12, HEIGHT_AT = 14, BITS_AT = 16, DESCRIPTOR_AT = 17 };
enum { TYPE_RLE = 8, RIGHT_TO_LEFT = 0x10, TOP_DOWN = 0x20, PACKET_REPEATS = 0x80, MAX_PACKET_PIXELS = 128 };

/* Where a row of a run-length coded file starts. A packet may go on from the row before. */
typedef struct row_start {
    size_t packet; /* offset in the file */
    int used;      /* pixels of that packet that belong to earlier rows */
} row_start;

typedef struct tga {
    pt_byte_source source;
    pt_error *error;
    int width, height;
    uint8_t descriptor;
    bool ignores_alpha;
    size_t header_bytes, pixel_bytes;
    uint8_t *row_file; /* the header with its palette, and a row */
    row_start *starts; /* one for each stored row; NULL unless the file is run-length coded */
    uint8_t *packets;  /* room for the packets of one row */
} tga;

static size_t row_bytes(const tga *self)
{
    return (size_t)self->width * self->pixel_bytes;
}

static size_t max_packets_bytes(const tga *self)
{
    return (size_t)(self->width + 2 * MAX_PACKET_PIXELS) * (self->pixel_bytes + 1);
}

/* Expands one row into `pixels`, and moves *start to the next row. */
static pt_status expand_packets(const tga *self, row_start *start, uint8_t *pixels)
{
    if (pt_byte_source_read_padded(&self->source, start->packet, max_packets_bytes(self), self->packets,
                                   self->error) != PT_OK) {
        return self->error->status;
    }
    const uint8_t *packet = self->packets;
    for (int x = 0; x < self->width;) {
        const size_t step = *packet & PACKET_REPEATS ? 0 : self->pixel_bytes;
        const int count = (*packet & ~PACKET_REPEATS) + 1;
        const size_t packet_bytes = 1 + self->pixel_bytes + step * (size_t)(count - 1);
        if (start->packet + packet_bytes > self->source.size) {
            return pt_fail_cut_short(self->error, "TGA");
        }
        for (; start->used < count && x < self->width; start->used++, x++) {
            memcpy(pixels + (size_t)x * self->pixel_bytes, packet + 1 + step * (size_t)start->used,
                   self->pixel_bytes);
        }
        if (start->used == count) {
            *start = (row_start){start->packet + packet_bytes, 0};
            packet += packet_bytes;
        }
    }
    return PT_OK;
}

static pt_status read_stored_row(const tga *self, int stored_row)
{
    uint8_t *pixels = self->row_file + self->header_bytes;
    if (self->starts) {
        row_start start = self->starts[stored_row];
        return expand_packets(self, &start, pixels);
    }
    return pt_byte_source_read(&self->source, self->header_bytes + (size_t)stored_row * row_bytes(self),
                               row_bytes(self), pixels, self->error);
}

static pt_status read_row(void *state, int y, pt_rgba *row)
{
    const tga *self = state;
    if (read_stored_row(self, self->descriptor & TOP_DOWN ? y : self->height - 1 - y) != PT_OK ||
        pt_stb_decode_row(self->row_file, self->header_bytes + row_bytes(self), "TGA", self->width, row,
                          self->error) != PT_OK) {
        return self->error->status;
    }
    for (int x = 0; self->descriptor & RIGHT_TO_LEFT && x < self->width / 2; x++) {
        const pt_rgba left = row[x];
        row[x] = row[self->width - 1 - x];
        row[self->width - 1 - x] = left;
    }
    if (self->ignores_alpha) {
        pt_stb_make_opaque(row, self->width);
    }
    return PT_OK;
}

static void destroy(void *state)
{
    tga *self = state;
    free(self->row_file);
    free(self->starts);
    free(self->packets);
    free(self);
}

static pt_status find_row_starts(tga *self)
{
    self->starts = calloc((size_t)self->height, sizeof *self->starts);
    self->packets = malloc(max_packets_bytes(self));
    pt_status status = self->starts && self->packets ? PT_OK : pt_fail_memory(self->error);
    row_start start = {self->header_bytes, 0};
    for (int row = 0; status == PT_OK && row < self->height; row++) {
        self->starts[row] = start;
        status = expand_packets(self, &start, self->row_file + self->header_bytes);
    }
    return status;
}

/* All that comes before the pixels, as stb_image counts it. */
static size_t header_bytes_of(const uint8_t header[PT_TGA_HEADER_BYTES])
{
    const size_t palette_bytes = pt_read_little_endian(header + PALETTE_START_AT, 2) +
                                 pt_read_little_endian(header + PALETTE_LENGTH_AT, 2) *
                                     (size_t)pt_divide_up(header[PALETTE_BITS_AT], 8);
    return PT_TGA_HEADER_BYTES + (size_t)header[ID_LENGTH_AT] + (header[HAS_PALETTE_AT] ? palette_bytes : 0);
}

static pt_status read_header(tga *self, pt_row_decoder *decoder)
{
    uint8_t header[PT_TGA_HEADER_BYTES];
    if (pt_byte_source_read_padded(&self->source, 0, sizeof header, header, self->error) != PT_OK ||
        pt_row_decoder_set_size(decoder, pt_read_little_endian(header + WIDTH_AT, 2),
                                pt_read_little_endian(header + HEIGHT_AT, 2), "TGA", self->error) != PT_OK) {
        return self->error->status;
    }
    const int colour_bits = header[header[HAS_PALETTE_AT] ? PALETTE_BITS_AT : BITS_AT];
    decoder->has_alpha = colour_bits == 16 || colour_bits == 32;
    self->width = decoder->width;
    self->height = decoder->height;
    self->descriptor = header[DESCRIPTOR_AT];
    self->header_bytes = header_bytes_of(header);
    self->pixel_bytes = (size_t)pt_divide_up(header[BITS_AT], 8);
    const bool has_runs = header[TYPE_AT] & TYPE_RLE;
    if (self->header_bytes + (has_runs ? 0 : (size_t)self->height * row_bytes(self)) > self->source.size) {
        return pt_fail_cut_short(self->error, "TGA");
    }
    self->row_file = malloc(self->header_bytes + row_bytes(self));
    if (!self->row_file) {
        return pt_fail_memory(self->error);
    }
    if (pt_byte_source_read(&self->source, 0, self->header_bytes, self->row_file, self->error) != PT_OK) {
        return self->error->status;
    }
    self->row_file[TYPE_AT] &= (uint8_t)~TYPE_RLE;
    pt_write_little_endian(self->row_file + HEIGHT_AT, 2, 1);
    return has_runs ? find_row_starts(self) : PT_OK;
}

bool pt_tga_recognise(const uint8_t header[PT_TGA_HEADER_BYTES])
{
    return header[HAS_PALETTE_AT] <= 1 &&
           stbi_info_from_memory(header, PT_TGA_HEADER_BYTES, NULL, NULL, NULL);
}

pt_status pt_tga_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error)
{
    tga *self = malloc(sizeof *self);
    *decoder = (pt_row_decoder){.state = self, .read = read_row, .close = destroy};
    if (!self) {
        return pt_fail_memory(error);
    }
    *self = (tga){.source = *source, .error = error};
    if (read_header(self, decoder) != PT_OK || pt_stb_detect_unused_alpha(decoder, error) != PT_OK) {
        return error->status;
    }
    self->ignores_alpha = !decoder->has_alpha;
    return PT_OK;
}
