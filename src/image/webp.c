/* libwebp gives no rows, but it can crop. Lossy colour is decoded a band at a time, each band from the data's
 * start. For lossless data, which alpha also is, the library holds all that lies above a band, so image/vp8l
 * decodes that. */
#include "image/webp.h"

#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>

#include "base/byte_order.h"
#include "base/scalar.h"
#include "image/vp8l/alpha_plane.h"

enum { BAND_PIXELS = 6 << 20, MAX_CHECKED_PIXELS = 3 << 20, FORMAT_LOSSY = 1 };
enum { SIZE_AT = 4, CHUNK_HEADER_BYTES = 8, FIRST_CHUNK_AT = 12, LOSSLESS_HEADER_BYTES = 5 };

/* Rows that are decoded beyond each edge of a band, because colour is interpolated between rows. Bands start
 * on even rows, as libwebp demands. */
enum { MARGIN = 2 };

typedef struct webp {
    pt_byte_source source;
    pt_error *error;
    WebPDecoderConfig config;
    pt_byte_source colour, alpha; /* the payloads of their chunks; `alpha` may have no bytes */
    pt_vp8l_decoder lossless;
    pt_alpha_plane alpha_plane;
    int band_rows;
    int top; /* the first row in `pixels` */
    pt_rgba *pixels;
} webp;

static pt_status status_of(VP8StatusCode code, pt_error *error)
{
    if (code == VP8_STATUS_OK) {
        return PT_OK;
    }
    if (code == VP8_STATUS_OUT_OF_MEMORY) {
        return pt_fail_memory(error);
    }
    return pt_fail(error, PT_BAD_INPUT, "damaged WebP%s",
                   code == VP8_STATUS_NOT_ENOUGH_DATA ? ": it ends too soon" : "");
}

/* Finds the first chunk of colour, and an ALPH chunk before it. */
static pt_status find_chunks(webp *self)
{
    const pt_byte_source *file = &self->source;
    for (size_t at = FIRST_CHUNK_AT; at + CHUNK_HEADER_BYTES <= file->size;) {
        const uint8_t *chunk = file->bytes + at;
        const pt_byte_source payload = {chunk + CHUNK_HEADER_BYTES, pt_read_little_endian(chunk + SIZE_AT, 4),
                                        0};
        if (payload.size > file->size - at - CHUNK_HEADER_BYTES) {
            break;
        }
        if (memcmp(chunk, "ALPH", 4) == 0) {
            self->alpha = payload;
        } else if (memcmp(chunk, "VP8 ", 4) == 0 || memcmp(chunk, "VP8L", 4) == 0) {
            self->colour = payload;
            return payload.size >= LOSSLESS_HEADER_BYTES ? PT_OK : pt_vp8l_fail(self->error);
        }
        at += CHUNK_HEADER_BYTES + payload.size + payload.size % 2;
    }
    return status_of(VP8_STATUS_NOT_ENOUGH_DATA, self->error);
}

static pt_status read_header(webp *self)
{
    const WebPBitstreamFeatures *header = &self->config.input;
    if (!WebPInitDecoderConfig(&self->config)) {
        return pt_fail(self->error, PT_UNSUPPORTED, "libwebp is not the version that posetty was built for");
    }
    VP8StatusCode code = WebPGetFeatures(self->source.bytes, self->source.size, &self->config.input);
    if (code == VP8_STATUS_OK &&
        pt_read_little_endian(self->source.bytes + SIZE_AT, 4) > self->source.size - CHUNK_HEADER_BYTES) {
        code = VP8_STATUS_NOT_ENOUGH_DATA;
    }
    if (status_of(code, self->error) != PT_OK ||
        pt_picture_check_size(header->width, header->height, self->error) != PT_OK) {
        return self->error->status;
    }
    if (header->has_animation) {
        return pt_fail(self->error, PT_BAD_INPUT, "the WebP is an animation; save one frame of it");
    }
    return find_chunks(self);
}

/* Replaces `pixels` by the rows from `top` up to, not including, `end`. */
static pt_status decode_rows(webp *self, int top, int end)
{
    WebPDecoderConfig config = self->config;
    const int stride = config.input.width * (int)sizeof(pt_rgba);
    const size_t size = (size_t)stride * (size_t)(end - top);
    pt_rgba *pixels = realloc(self->pixels, size);
    if (!pixels) {
        return pt_fail_memory(self->error);
    }
    self->pixels = pixels;
    self->top = top;
    config.options.use_cropping = end - top < config.input.height;
    config.options.crop_top = top;
    config.options.crop_width = config.input.width;
    config.options.crop_height = end - top;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA = (WebPRGBABuffer){(uint8_t *)pixels, stride, size};
    const VP8StatusCode code = WebPDecode(self->colour.bytes, self->colour.size, &config);
    WebPFreeDecBuffer(&config.output);
    return status_of(code, self->error);
}

static pt_status read_lossy_row(void *state, int y, pt_rgba *row)
{
    webp *self = state;
    const WebPBitstreamFeatures *header = &self->config.input;
    if (y % self->band_rows == 0 &&
        decode_rows(self, pt_max(y - MARGIN, 0), pt_min(y + self->band_rows + MARGIN, header->height)) !=
            PT_OK) {
        return self->error->status;
    }
    memcpy(row, self->pixels + (y - self->top) * header->width, (size_t)header->width * sizeof *row);
    return self->alpha.bytes ? pt_alpha_plane_read_row(&self->alpha_plane, y, row, self->error) : PT_OK;
}

static pt_status read_lossless_row(void *state, int y, pt_rgba *row)
{
    webp *self = state;
    if (pt_vp8l_read_row(&self->lossless, y, self->error) != PT_OK) {
        return self->error->status;
    }
    for (int x = 0; x < self->config.input.width; x++) {
        const uint32_t pixel = self->lossless.row[x];
        row[x] =
            (pt_rgba){(uint8_t)(pixel >> 16), (uint8_t)(pixel >> 8), (uint8_t)pixel, (uint8_t)(pixel >> 24)};
    }
    return PT_OK;
}

static void destroy(void *state)
{
    webp *self = state;
    pt_vp8l_close(&self->lossless);
    pt_alpha_plane_close(&self->alpha_plane);
    free(self->pixels);
    free(self);
}

pt_status pt_webp_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error)
{
    webp *self = malloc(sizeof *self);
    *decoder = (pt_row_decoder){.state = self, .read = read_lossy_row, .close = destroy};
    if (!self) {
        return pt_fail_memory(error);
    }
    *self = (webp){.source = *source, .error = error};
    if (read_header(self) != PT_OK) {
        return error->status;
    }
    const WebPBitstreamFeatures *header = &self->config.input;
    self->band_rows = BAND_PIXELS / header->width / 2 * 2;
    decoder->width = header->width;
    decoder->height = header->height;
    decoder->has_alpha = header->has_alpha;
    if (header->format != FORMAT_LOSSY) {
        const pt_vp8l_bits bits = {.bytes = self->colour.bytes + LOSSLESS_HEADER_BYTES,
                                   .size = self->colour.size - LOSSLESS_HEADER_BYTES};
        decoder->read = read_lossless_row;
        return pt_vp8l_open(&self->lossless, bits, header->width, header->height, error);
    }
    return self->alpha.bytes ? pt_alpha_plane_open(&self->alpha_plane, self->alpha.bytes, self->alpha.size,
                                                   header->width, header->height, error)
                             : PT_OK;
}

static pt_status check_rows(const pt_byte_source *source, bool *is_opaque, pt_error *error)
{
    pt_row_decoder decoder;
    pt_picture row = {0};
    pt_status status = pt_webp_open(source, &decoder, error);
    if (status == PT_OK) {
        status = pt_picture_resize(&row, decoder.width, 1, error);
    }
    *is_opaque = true;
    for (int y = 0; status == PT_OK && y < decoder.height; y++) {
        status = decoder.read(decoder.state, y, row.pixels);
        *is_opaque = *is_opaque && status == PT_OK && pt_picture_is_opaque(&row);
    }
    pt_picture_release(&row);
    pt_row_decoder_close(&decoder);
    return status;
}

/* The lossless data of a large picture takes seconds to decode, so its header is trusted. */
pt_status pt_webp_check(const uint8_t *bytes, size_t size, pt_image_info *info, pt_error *error)
{
    webp self = {.source = {bytes, size, 0}, .error = error};
    const WebPBitstreamFeatures *header = &self.config.input;
    if (read_header(&self) != PT_OK) {
        return error->status;
    }
    *info = (pt_image_info){header->width, header->height, !header->has_alpha};
    pt_status status = PT_OK;
    if (header->format == FORMAT_LOSSY && !header->has_alpha) {
        /* The way to the last rows leads through the whole file. */
        status = decode_rows(&self, (header->height - 1) / 2 * 2, header->height);
    } else if (header->width * header->height <= MAX_CHECKED_PIXELS) {
        status = check_rows(&self.source, &info->is_opaque, error);
    }
    free(self.pixels);
    return status;
}
