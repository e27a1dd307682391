#include "image/bmp.h"

#include <stdlib.h>
#include <string.h>

#include "base/byte_order.h"
#include "image/stb_row.h"

enum { PIXELS_OFFSET_AT = 10, INFO_SIZE_AT = 14, WIDTH_AT = 18, COMPRESSION_AT = 30, FIXED_BYTES = 34 };
enum { CORE_INFO_SIZE = 12, RLE8 = 1, RLE4 = 2 };
enum { MAX_HEADER_BYTES = 2048, SPARE_BYTES = 8 }; /* with the largest palette; for a pixel and padding */

typedef struct bmp {
    pt_byte_source source;
    pt_error *error;
    int width, height;
    bool is_bottom_up, ignores_alpha;
    size_t header_bytes, row_bytes, stride;
    uint8_t row_file[]; /* the header, a row, and SPARE_BYTES of ones */
} bmp;

static pt_status read_row(void *state, int y, pt_rgba *row)
{
    bmp *self = state;
    const size_t stored_row = (size_t)(self->is_bottom_up ? self->height - 1 - y : y);
    pt_status status = pt_byte_source_read(&self->source, self->header_bytes + stored_row * self->stride,
                                           self->row_bytes, self->row_file + self->header_bytes, self->error);
    if (status == PT_OK) {
        status = pt_stb_decode_row(self->row_file, self->header_bytes + self->row_bytes + SPARE_BYTES, "BMP",
                                   self->width, row, self->error);
    }
    if (status == PT_OK && self->ignores_alpha) {
        pt_stb_make_opaque(row, self->width);
    }
    return status;
}

/* The oldest header has a width and a height of two bytes each. */
static size_t side_bytes(const uint8_t *header)
{
    return pt_read_little_endian(header + INFO_SIZE_AT, 4) == CORE_INFO_SIZE ? 2 : 4;
}

static pt_status read_layout(bmp *layout, pt_row_decoder *decoder, const uint8_t header[FIXED_BYTES])
{
    const size_t side = side_bytes(header);
    const int64_t height = (int32_t)pt_read_little_endian(header + WIDTH_AT + side, side);
    const size_t bits = pt_read_little_endian(header + WIDTH_AT + 2 * side + 2, 2);
    const uint64_t compression = side == 4 ? pt_read_little_endian(header + COMPRESSION_AT, 4) : 0;
    if (compression == RLE8 || compression == RLE4) {
        return pt_fail(layout->error, PT_BAD_INPUT, "the BMP is run-length coded; convert it to PNG");
    }
    const pt_status status = pt_row_decoder_set_size(decoder, pt_read_little_endian(header + WIDTH_AT, side),
                                                     (uint64_t)llabs(height), "BMP", layout->error);
    if (status != PT_OK) {
        return status;
    }
    decoder->has_alpha = bits == 16 || bits == 32;
    layout->width = decoder->width;
    layout->height = decoder->height;
    layout->is_bottom_up = height > 0;
    layout->header_bytes = pt_read_little_endian(header + PIXELS_OFFSET_AT, 4);
    layout->row_bytes = ((size_t)layout->width * bits + 7) / 8;
    layout->stride = (layout->row_bytes + 3) / 4 * 4;
    if (bits == 0 || bits > 32 || layout->header_bytes < WIDTH_AT + 2 * side ||
        layout->header_bytes > MAX_HEADER_BYTES) {
        return pt_fail(layout->error, PT_BAD_INPUT, "cannot read the BMP: its header is damaged");
    }
    const size_t end =
        layout->header_bytes + (size_t)(layout->height - 1) * layout->stride + layout->row_bytes;
    return end <= layout->source.size ? PT_OK : pt_fail_cut_short(layout->error, "BMP");
}

/* stb_image makes a picture opaque if all its alpha is zero. An added pixel of ones keeps it from doing so to
 * a single row. */
static pt_status prepare_row_file(bmp *self, bool has_alpha)
{
    const pt_status status =
        pt_byte_source_read(&self->source, 0, self->header_bytes, self->row_file, self->error);
    if (status == PT_OK) {
        const size_t side = side_bytes(self->row_file);
        const int width = self->width + (has_alpha ? PT_STB_ADDED_PIXELS : 0);
        pt_write_little_endian(self->row_file + WIDTH_AT, side, (uint64_t)width);
        pt_write_little_endian(self->row_file + WIDTH_AT + side, side, 1);
        memset(self->row_file + self->header_bytes + self->row_bytes, 0xff, SPARE_BYTES);
    }
    return status;
}

pt_status pt_bmp_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error)
{
    *decoder = (pt_row_decoder){.read = read_row, .close = free};
    uint8_t header[FIXED_BYTES];
    bmp layout = {.source = *source, .error = error};
    if (pt_byte_source_read_padded(source, 0, sizeof header, header, error) != PT_OK ||
        read_layout(&layout, decoder, header) != PT_OK) {
        return error->status;
    }
    bmp *self = malloc(sizeof *self + layout.header_bytes + layout.row_bytes + SPARE_BYTES);
    if (!self) {
        return pt_fail_memory(error);
    }
    *self = layout;
    decoder->state = self;
    if (prepare_row_file(self, decoder->has_alpha) != PT_OK ||
        pt_stb_detect_unused_alpha(decoder, error) != PT_OK) {
        return error->status;
    }
    self->ignores_alpha = !decoder->has_alpha;
    return PT_OK;
}
