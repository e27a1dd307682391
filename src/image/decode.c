#include "image/decode.h"

#include <string.h>

#include "base/scalar.h"
#include "image/dds.h"
#include "image/jpeg.h"
#include "image/png.h"
#include "image/stb_formats.h"
#include "image/tiff.h"
#include "image/webp.h"

typedef pt_status decoder(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error);

static bool starts_with(const uint8_t *bytes, size_t size, const char *signature)
{
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

static decoder *decoder_for(const uint8_t *bytes, size_t size)
{
    static const struct {
        const char *signature;
        decoder *decode;
    } formats[] = {
        {"\x89PNG", pt_png_decode}, {"\xff\xd8\xff", pt_jpeg_decode},
        {"RIFF", pt_webp_decode},   {"II*", pt_tiff_decode},
        {"MM", pt_tiff_decode},     {"DDS ", pt_dds_decode},
        {"BM", pt_bmp_decode},      {"GIF8", pt_gif_decode},
        {"8BPS", pt_psd_decode},    {"P5", pt_pnm_decode},
        {"P6", pt_pnm_decode},
    };
    for (int i = 0; i < PT_COUNT_OF(formats); i++) {
        if (starts_with(bytes, size, formats[i].signature)) {
            return formats[i].decode;
        }
    }
    return pt_tga_recognise(bytes, size) ? pt_tga_decode : NULL;
}

static pt_status refuse(const uint8_t *bytes, size_t size, pt_error *error)
{
    static const struct {
        const char *signature, *cause;
    } others[] = {
        {"\xabKTX", "the image is KTX, which posetty does not read; convert it to PNG"},
        {"\x76\x2f\x31\x01", "the image is OpenEXR, which posetty does not read; convert it to PNG"},
        {"#?RADIANCE", "the image is Radiance HDR, which posetty does not read; convert it to PNG"},
        {"version https://git-lfs", "the image is only a Git LFS pointer; `git lfs pull` fetches it"},
    };
    for (int i = 0; i < PT_COUNT_OF(others); i++) {
        if (starts_with(bytes, size, others[i].signature)) {
            return pt_fail(error, PT_BAD_INPUT, "%s", others[i].cause);
        }
    }
    return pt_fail(error, PT_BAD_INPUT,
                   "the image is not PNG, JPEG, WebP, TGA, BMP, TIFF, DDS, PSD, GIF or PNM");
}

pt_status pt_image_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error)
{
    decoder *decode = decoder_for(bytes, size);
    pt_picture decoded = {0};
    const pt_status status = decode ? decode(bytes, size, &decoded, error) : refuse(bytes, size, error);
    if (status == PT_OK) {
        pt_picture_swap(picture, &decoded);
    }
    pt_picture_release(&decoded);
    return status;
}

bool pt_image_is_png_or_jpeg(const uint8_t *bytes, size_t size)
{
    decoder *decode = decoder_for(bytes, size);
    return decode == pt_png_decode || decode == pt_jpeg_decode;
}

/* The bytes of a PNG up to its IEND, or else up to the end of its last whole chunk. */
static size_t size_of_whole_chunks(const uint8_t *bytes, size_t size)
{
    enum { SIGNATURE_BYTES = 8, FRAME_BYTES = 12 }; /* a chunk's length, name and checksum */
    size_t end = size < SIGNATURE_BYTES ? size : SIGNATURE_BYTES;
    while (size - end >= FRAME_BYTES && memcmp(bytes + end + 4, "IEND", 4) != 0) {
        const uint8_t *at = bytes + end;
        const size_t length = (size_t)at[0] << 24 | (size_t)at[1] << 16 | (size_t)at[2] << 8 | at[3];
        if (length > size - end - FRAME_BYTES) {
            break;
        }
        end += length + FRAME_BYTES;
    }
    return end;
}

void pt_image_add_end_marker(const uint8_t *bytes, size_t size, pt_buffer *whole)
{
    static const uint8_t png_end[] = {0, 0, 0, 0, 'I', 'E', 'N', 'D', 0xae, 0x42, 0x60, 0x82};
    static const uint8_t jpeg_end[] = {0xff, 0xd9};
    if (decoder_for(bytes, size) == pt_png_decode) {
        pt_buffer_append(whole, bytes, size_of_whole_chunks(bytes, size));
        pt_buffer_append(whole, png_end, sizeof png_end);
    } else {
        pt_buffer_append(whole, bytes, size - (bytes[size - 1] == jpeg_end[0]));
        pt_buffer_append(whole, jpeg_end, sizeof jpeg_end);
    }
}
