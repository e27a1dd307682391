#include "image/formats.h"

#include <string.h>

#include "base/scalar.h"
#include "image/bmp.h"
#include "image/dds.h"
#include "image/gif_decoder.h"
#include "image/jpeg.h"
#include "image/png_decoder.h"
#include "image/pnm.h"
#include "image/psd.h"
#include "image/tga.h"
#include "image/tiff.h"
#include "image/webp.h"

enum { HEAD_BYTES = 32 };

static const char PNG_SIGNATURE[] = "\x89PNG";
static const char JPEG_SIGNATURE[] = "\xff\xd8\xff";

static const pt_image_format FORMATS[] = {
    {PNG_SIGNATURE, pt_png_open, pt_png_check},
    {JPEG_SIGNATURE, pt_jpeg_open, pt_jpeg_check},
    {"RIFF", pt_webp_open, pt_webp_check},
    {"II*", pt_tiff_open, NULL},
    {"MM", pt_tiff_open, NULL},
    {"DDS ", pt_dds_open, NULL},
    {"BM", pt_bmp_open, NULL},
    {"GIF8", pt_gif_open, NULL},
    {"8BPS", pt_psd_open, NULL},
    {"P5", pt_pnm_open, NULL},
    {"P6", pt_pnm_open, NULL},
};

static const pt_image_format TGA = {"", pt_tga_open, NULL};

static bool starts_with(const uint8_t *bytes, size_t size, const char *signature)
{
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

static pt_status fail_unknown(const uint8_t head[HEAD_BYTES], pt_error *error)
{
    static const struct {
        const char *signature, *cause;
    } others[] = {
        {"\xabKTX", "the image is KTX, which posetty does not read; convert it to PNG"},
        {"\x76\x2f\x31\x01", "the image is OpenEXR, which posetty does not read; convert it to PNG"},
        {"#?RADIANCE", "the image is Radiance HDR, which posetty does not read; convert it to PNG"},
        {"version https://git-lfs", "the image is only a Git LFS pointer; `git lfs pull` fetches it"},
    };
    const char *cause = "the image is not PNG, JPEG, WebP, TGA, BMP, TIFF, DDS, PSD, GIF or PNM";
    for (int i = 0; i < PT_COUNT_OF(others); i++) {
        if (starts_with(head, HEAD_BYTES, others[i].signature)) {
            cause = others[i].cause;
        }
    }
    return pt_fail(error, PT_BAD_INPUT, "%s", cause);
}

pt_status pt_image_format_of(const pt_byte_source *source, const pt_image_format **format, pt_error *error)
{
    uint8_t head[HEAD_BYTES];
    const pt_status status = pt_byte_source_read_padded(source, 0, sizeof head, head, error);
    if (status != PT_OK) {
        return status;
    }
    for (int i = 0; i < PT_COUNT_OF(FORMATS); i++) {
        if (starts_with(head, sizeof head, FORMATS[i].signature)) {
            *format = &FORMATS[i];
            return PT_OK;
        }
    }
    *format = &TGA;
    return pt_tga_recognise(head) ? PT_OK : fail_unknown(head, error);
}

bool pt_image_is_png_or_jpeg(const uint8_t *bytes, size_t size)
{
    return starts_with(bytes, size, PNG_SIGNATURE) || starts_with(bytes, size, JPEG_SIGNATURE);
}
