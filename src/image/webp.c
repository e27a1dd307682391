/* libwebp gives no rows, but it can crop. An opaque lossy picture is decoded a band at a time, each band from
 * the file's start. For any other picture the library holds all that lies above a band, so bands would not
 * help. */
#include "image/webp.h"

#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>

#include "base/byte_order.h"
#include "base/scalar.h"

enum { BAND_PIXELS = 6 << 20, FORMAT_LOSSY = 1, RIFF_SIZE_AT = 4, RIFF_HEADER_BYTES = 8 };

/* Rows that are decoded beyond each edge of a band, because colour is interpolated between rows. Bands start
 * on even rows, as libwebp demands. */
enum { MARGIN = 2 };

typedef struct webp {
    pt_byte_source source;
    pt_error *error;
    WebPDecoderConfig config;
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

static pt_status read_header(webp *self)
{
    const WebPBitstreamFeatures *header = &self->config.input;
    if (!WebPInitDecoderConfig(&self->config)) {
        return pt_fail(self->error, PT_UNSUPPORTED, "libwebp is not the version that posetty was built for");
    }
    VP8StatusCode code = WebPGetFeatures(self->source.bytes, self->source.size, &self->config.input);
    if (code == VP8_STATUS_OK &&
        pt_read_little_endian(self->source.bytes + RIFF_SIZE_AT, 4) > self->source.size - RIFF_HEADER_BYTES) {
        code = VP8_STATUS_NOT_ENOUGH_DATA;
    }
    if (status_of(code, self->error) != PT_OK ||
        pt_picture_check_size(header->width, header->height, self->error) != PT_OK) {
        return self->error->status;
    }
    if (header->has_animation) {
        return pt_fail(self->error, PT_BAD_INPUT, "the WebP is an animation; save one frame of it");
    }
    return PT_OK;
}

static bool has_bands(const WebPBitstreamFeatures *header)
{
    return header->format == FORMAT_LOSSY && !header->has_alpha;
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
    const VP8StatusCode code = WebPDecode(self->source.bytes, self->source.size, &config);
    WebPFreeDecBuffer(&config.output);
    return status_of(code, self->error);
}

static pt_status read_row(void *state, int y, pt_rgba *row)
{
    webp *self = state;
    const WebPBitstreamFeatures *header = &self->config.input;
    if (y % self->band_rows == 0 &&
        decode_rows(self, pt_max(y - MARGIN, 0), pt_min(y + self->band_rows + MARGIN, header->height)) !=
            PT_OK) {
        return self->error->status;
    }
    memcpy(row, self->pixels + (y - self->top) * header->width, (size_t)header->width * sizeof *row);
    return PT_OK;
}

static void destroy(void *state)
{
    webp *self = state;
    free(self->pixels);
    free(self);
}

pt_status pt_webp_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error)
{
    webp *self = malloc(sizeof *self);
    *decoder = (pt_row_decoder){.state = self, .read = read_row, .close = destroy};
    if (!self) {
        return pt_fail_memory(error);
    }
    *self = (webp){.source = *source, .error = error};
    if (read_header(self) != PT_OK) {
        return error->status;
    }
    const WebPBitstreamFeatures *header = &self->config.input;
    self->band_rows = has_bands(header) ? BAND_PIXELS / header->width / 2 * 2 : header->height;
    decoder->width = header->width;
    decoder->height = header->height;
    decoder->has_alpha = header->has_alpha;
    return PT_OK;
}

pt_status pt_webp_check(const uint8_t *bytes, size_t size, pt_image_info *info, pt_error *error)
{
    webp self = {.source = {bytes, size, 0}, .error = error};
    const WebPBitstreamFeatures *header = &self.config.input;
    if (read_header(&self) != PT_OK) {
        return error->status;
    }
    *info = (pt_image_info){header->width, header->height, !header->has_alpha};
    const int pixel_count = header->width * header->height;
    pt_status status = PT_OK;
    if (has_bands(header)) {
        /* The way to the last rows leads through the whole file. */
        status = decode_rows(&self, (header->height - 1) / 2 * 2, header->height);
    } else if (2 * pixel_count <= BAND_PIXELS) { /* the library holds a copy of its own */
        status = decode_rows(&self, 0, header->height);
        info->is_opaque = true;
        for (int i = 0; status == PT_OK && i < pixel_count; i++) {
            info->is_opaque &= self.pixels[i].a == 255;
        }
    }
    free(self.pixels);
    return status;
}
