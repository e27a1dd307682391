#include "image/webp.h"

#include <webp/decode.h>

static pt_status fail(VP8StatusCode code, pt_error *error)
{
    if (code == VP8_STATUS_OUT_OF_MEMORY) {
        return pt_fail_memory(error);
    }
    return pt_fail(error, PT_BAD_INPUT, "damaged WebP%s",
                   code == VP8_STATUS_NOT_ENOUGH_DATA ? ": it ends too soon" : "");
}

pt_status pt_webp_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error)
{
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) {
        return pt_fail(error, PT_UNSUPPORTED, "libwebp is not the version that posetty was built for");
    }
    VP8StatusCode code = WebPGetFeatures(bytes, size, &config.input);
    if (code != VP8_STATUS_OK) {
        return fail(code, error);
    }
    if (config.input.has_animation) {
        return pt_fail(error, PT_BAD_INPUT, "the WebP is an animation; save one frame of it");
    }
    if (pt_picture_resize(picture, config.input.width, config.input.height, error) != PT_OK) {
        return error->status;
    }
    const int stride = picture->width * (int)sizeof(pt_rgba);
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = 1;
    config.output.u.RGBA =
        (WebPRGBABuffer){(uint8_t *)picture->pixels, stride, (size_t)stride * (size_t)picture->height};
    code = WebPDecode(bytes, size, &config);
    WebPFreeDecBuffer(&config.output);
    return code == VP8_STATUS_OK ? PT_OK : fail(code, error);
}
