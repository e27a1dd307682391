#include "image/decode.h"

#include <string.h>

#include "image/jpeg.h"
#include "image/png.h"

static bool starts_with(const uint8_t *bytes, size_t size, const char *signature)
{
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

pt_status pt_image_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error)
{
    if (starts_with(bytes, size, "\x89PNG")) {
        return pt_png_decode(bytes, size, picture, error);
    }
    if (starts_with(bytes, size, "\xff\xd8\xff")) {
        return pt_jpeg_decode(bytes, size, picture, error);
    }
    return pt_fail(error, PT_BAD_INPUT, "the image is not PNG, JPEG or TGA");
}
