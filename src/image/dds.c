/* Debian has no small library for this format. */
#include "image/dds.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/byte_order.h"
#include "base/scalar.h"

enum { HEIGHT_AT = 12, WIDTH_AT = 16, FLAGS_AT = 80, CODE_AT = 84, BITS_AT = 88, MASKS_AT = 92 };
enum { HEADER_BYTES = 128, DX10_HEADER_BYTES = 148 };
enum { HAS_ALPHA = 0x1, ONLY_ALPHA = 0x2, HAS_CODE = 0x4, IS_GREY = 0x20000 };
enum { BLOCK_SIDE = 4, BLOCK_PIXELS = 16 };

typedef enum dds_coding { UNKNOWN, PLAIN, BC1, BC2, BC3, BC4, BC5 } dds_coding;

typedef struct dds_layout {
    dds_coding dds_coding;
    size_t start;
    size_t unit_bytes; /* of a plain pixel, or of a block */
    uint32_t masks[4]; /* of a plain pixel's red, green, blue and alpha */
} dds_layout;

static dds_layout block_layout(dds_coding kind, size_t start)
{
    return (dds_layout){kind, start, kind == BC1 || kind == BC4 ? 8 : 16, {0}};
}

/* The numbers are those of DXGI_FORMAT, for the unsigned and the sRGB kinds. */
static dds_layout dx10_layout(uint64_t format)
{
    switch (format) {
    case 28:
    case 29:
        return (dds_layout){PLAIN, DX10_HEADER_BYTES, 4, {0xff, 0xff00, 0xff0000, 0xff000000}};
    case 87:
    case 91:
        return (dds_layout){PLAIN, DX10_HEADER_BYTES, 4, {0xff0000, 0xff00, 0xff, 0xff000000}};
    case 88:
    case 93:
        return (dds_layout){PLAIN, DX10_HEADER_BYTES, 4, {0xff0000, 0xff00, 0xff, 0}};
    case 70:
    case 71:
    case 72:
        return block_layout(BC1, DX10_HEADER_BYTES);
    case 73:
    case 74:
    case 75:
        return block_layout(BC2, DX10_HEADER_BYTES);
    case 76:
    case 77:
    case 78:
        return block_layout(BC3, DX10_HEADER_BYTES);
    case 79:
    case 80:
        return block_layout(BC4, DX10_HEADER_BYTES);
    case 82:
    case 83:
        return block_layout(BC5, DX10_HEADER_BYTES);
    default:
        return (dds_layout){.dds_coding = UNKNOWN};
    }
}

static dds_layout coded_layout(const uint8_t *bytes)
{
    static const struct {
        const char *code;
        dds_coding dds_coding;
    } codes[] = {{"DXT1", BC1}, {"DXT3", BC2}, {"DXT5", BC3}, {"ATI1", BC4},
                 {"BC4U", BC4}, {"ATI2", BC5}, {"BC5U", BC5}};
    for (int i = 0; i < PT_COUNT_OF(codes); i++) {
        if (memcmp(bytes + CODE_AT, codes[i].code, 4) == 0) {
            return block_layout(codes[i].dds_coding, HEADER_BYTES);
        }
    }
    const bool is_dx10 = memcmp(bytes + CODE_AT, "DX10", 4) == 0;
    return dx10_layout(is_dx10 ? pt_read_little_endian(bytes + HEADER_BYTES, 4) : 0);
}

static dds_layout layout_of(const uint8_t bytes[DX10_HEADER_BYTES])
{
    const uint64_t flags = pt_read_little_endian(bytes + FLAGS_AT, 4);
    if (flags & HAS_CODE) {
        return coded_layout(bytes);
    }
    const uint64_t bits = pt_read_little_endian(bytes + BITS_AT, 4);
    dds_layout plain = {
        bits > 0 && bits <= 32 && bits % 8 == 0 ? PLAIN : UNKNOWN, HEADER_BYTES, bits / 8, {0}};
    for (int i = 0; i < 4; i++) {
        const int channel = flags & IS_GREY && i < 3 ? 0 : i;
        plain.masks[i] = (uint32_t)pt_read_little_endian(bytes + MASKS_AT + 4 * channel, 4);
    }
    plain.masks[3] = flags & (HAS_ALPHA | ONLY_ALPHA) ? plain.masks[3] : 0;
    return plain;
}

static uint8_t unmask(uint64_t pixel, uint32_t mask, uint8_t absent)
{
    return (uint8_t)(mask ? ((pixel & mask) * 255 + mask / 2) / mask : absent);
}

static pt_rgba plain_pixel(uint64_t pixel, const uint32_t masks[4])
{
    return (pt_rgba){unmask(pixel, masks[0], 0), unmask(pixel, masks[1], 0), unmask(pixel, masks[2], 0),
                     unmask(pixel, masks[3], 255)};
}

static uint8_t interpolate(int from, int to, int step, int steps)
{
    return (uint8_t)((from * (steps - step) + to * step + steps / 2) / steps);
}

static pt_rgba interpolate_colours(pt_rgba from, pt_rgba to, int step, int steps)
{
    return (pt_rgba){interpolate(from.r, to.r, step, steps), interpolate(from.g, to.g, step, steps),
                     interpolate(from.b, to.b, step, steps), 255};
}

/* Two colours of 16 bits, and two bits a pixel. In BC1, colours in rising order make the last choice clear.
 */
static void read_colours(const uint8_t *block, bool may_be_clear, pt_rgba pixels[BLOCK_PIXELS])
{
    static const uint32_t masks[4] = {0xf800, 0x7e0, 0x1f, 0};
    const pt_rgba first = plain_pixel(pt_read_little_endian(block, 2), masks);
    const pt_rgba second = plain_pixel(pt_read_little_endian(block + 2, 2), masks);
    const int steps =
        may_be_clear && pt_read_little_endian(block, 2) <= pt_read_little_endian(block + 2, 2) ? 2 : 3;
    const pt_rgba choices[4] = {first, second, interpolate_colours(first, second, 1, steps),
                                steps == 3 ? interpolate_colours(first, second, 2, steps) : (pt_rgba){0}};
    const uint64_t indices = pt_read_little_endian(block + 4, 4);
    for (int i = 0; i < BLOCK_PIXELS; i++) {
        pixels[i] = choices[indices >> 2 * i & 3];
    }
}

/* Two bytes, and three bits a pixel. Bytes in rising order make the last two choices 0 and 255. */
static void read_levels(const uint8_t *block, uint8_t levels[BLOCK_PIXELS])
{
    uint8_t choices[8] = {block[0], block[1], [7] = 255};
    const int steps = block[0] > block[1] ? 7 : 5;
    for (int step = 1; step < steps; step++) {
        choices[1 + step] = interpolate(block[0], block[1], step, steps);
    }
    const uint64_t indices = pt_read_little_endian(block + 2, 6);
    for (int i = 0; i < BLOCK_PIXELS; i++) {
        levels[i] = choices[indices >> 3 * i & 7];
    }
}

/* BC5 holds the x and y of a unit normal. */
static pt_rgba complete_normal(uint8_t red, uint8_t green)
{
    const float x = (float)red / 127.5F - 1;
    const float y = (float)green / 127.5F - 1;
    return (pt_rgba){red, green, (uint8_t)(128 + 127 * sqrtf(pt_maxf(1 - x * x - y * y, 0))), 255};
}

static void read_block(const uint8_t *block, dds_coding kind, pt_rgba pixels[BLOCK_PIXELS])
{
    uint8_t first[BLOCK_PIXELS] = {0};
    uint8_t second[BLOCK_PIXELS] = {0};
    if (kind <= BC3) {
        read_colours(kind == BC1 ? block : block + 8, kind == BC1, pixels);
    }
    if (kind >= BC3) {
        read_levels(block, first);
    }
    if (kind == BC5) {
        read_levels(block + 8, second);
    }
    for (int i = 0; i < BLOCK_PIXELS; i++) {
        if (kind == BC2) {
            pixels[i].a = (uint8_t)(17 * (block[i / 2] >> 4 * (i % 2) & 15));
        } else if (kind == BC3) {
            pixels[i].a = first[i];
        } else if (kind == BC4) {
            pixels[i] = (pt_rgba){first[i], first[i], first[i], 255};
        } else if (kind == BC5) {
            pixels[i] = complete_normal(first[i], second[i]);
        }
    }
}

/* A band is one row of plain pixels, or one row of blocks. */
typedef struct dds {
    pt_byte_source source;
    pt_error *error;
    dds_layout stored;
    int width, band_rows;
    size_t band_bytes;
    uint8_t *band;
    pt_picture pixels; /* of a band of blocks */
} dds;

static void decode_blocks(dds *self)
{
    const uint8_t *block = self->band;
    for (int left = 0; left < self->width; left += BLOCK_SIDE, block += self->stored.unit_bytes) {
        pt_rgba pixels[BLOCK_PIXELS];
        read_block(block, self->stored.dds_coding, pixels);
        for (int row = 0; row < BLOCK_SIDE; row++) {
            memcpy(self->pixels.pixels + row * self->width + left, pixels + row * BLOCK_SIDE,
                   (size_t)pt_min(BLOCK_SIDE, self->width - left) * sizeof *pixels);
        }
    }
}

static pt_status read_row(void *state, int y, pt_rgba *row)
{
    dds *self = state;
    const dds_layout *stored = &self->stored;
    const size_t offset = stored->start + (size_t)(y / self->band_rows) * self->band_bytes;
    const int row_in_band = y % self->band_rows;
    if (row_in_band == 0 &&
        pt_byte_source_read(&self->source, offset, self->band_bytes, self->band, self->error) != PT_OK) {
        return self->error->status;
    }
    if (stored->dds_coding == PLAIN) {
        for (size_t x = 0; x < (size_t)self->width; x++) {
            const uint64_t pixel =
                pt_read_little_endian(self->band + x * stored->unit_bytes, stored->unit_bytes);
            row[x] = plain_pixel(pixel, stored->masks);
        }
        return PT_OK;
    }
    if (row_in_band == 0) {
        decode_blocks(self);
    }
    memcpy(row, self->pixels.pixels + row_in_band * self->width, (size_t)self->width * sizeof *row);
    return PT_OK;
}

static void destroy(void *state)
{
    dds *self = state;
    free(self->band);
    pt_picture_release(&self->pixels);
    free(self);
}

static pt_status read_header(dds *self, pt_row_decoder *decoder)
{
    uint8_t header[DX10_HEADER_BYTES];
    if (self->source.size < HEADER_BYTES) {
        return pt_fail_cut_short(self->error, "DDS");
    }
    if (pt_byte_source_read_padded(&self->source, 0, sizeof header, header, self->error) != PT_OK) {
        return self->error->status;
    }
    const dds_layout stored = layout_of(header);
    if (stored.dds_coding == UNKNOWN) {
        return pt_fail(self->error, PT_BAD_INPUT,
                       "the DDS is neither plain colour nor BC1 to BC5; convert it to PNG");
    }
    if (pt_row_decoder_set_size(decoder, pt_read_little_endian(header + WIDTH_AT, 4),
                                pt_read_little_endian(header + HEIGHT_AT, 4), "DDS", self->error) != PT_OK) {
        return self->error->status;
    }
    decoder->has_alpha = stored.dds_coding == PLAIN ? stored.masks[3] != 0 : stored.dds_coding <= BC3;
    self->stored = stored;
    self->width = decoder->width;
    self->band_rows = stored.dds_coding == PLAIN ? 1 : BLOCK_SIDE;
    self->band_bytes = (size_t)pt_divide_up(self->width, self->band_rows) * stored.unit_bytes;
    const size_t band_count = (size_t)pt_divide_up(decoder->height, self->band_rows);
    return stored.start + band_count * self->band_bytes <= self->source.size
               ? PT_OK
               : pt_fail_cut_short(self->error, "DDS");
}

pt_status pt_dds_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error)
{
    dds *self = malloc(sizeof *self);
    *decoder = (pt_row_decoder){.state = self, .read = read_row, .close = destroy};
    if (!self) {
        return pt_fail_memory(error);
    }
    *self = (dds){.source = *source, .error = error};
    if (read_header(self, decoder) != PT_OK) {
        return error->status;
    }
    self->band = malloc(self->band_bytes);
    return self->band ? pt_picture_resize(&self->pixels, self->width, BLOCK_SIDE, error)
                      : pt_fail_memory(error);
}
