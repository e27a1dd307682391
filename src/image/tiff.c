#include "image/tiff.h"

#include "os/dynamic_library.h"

#ifdef PT_TIFF_LIBRARY

#include <string.h>
#include <tiffio.h>

#include "base/limits.h"
#include "base/scalar.h"

/* Deflate and LZW expand a byte to fewer pixels than this, even at one bit each. */
enum { MAX_EXPANSION = 32768, MAX_EXTRA_SAMPLES = 16 };

typedef struct library {
    __typeof__(TIFFClientOpen) *open;
    __typeof__(TIFFClose) *close;
    __typeof__(TIFFGetField) *get_field;
    __typeof__(TIFFSetField) *set_field;
    __typeof__(TIFFReadRGBAImageOriented) *read_image;
    __typeof__(TIFFSetErrorHandler) *set_error_handler;
    __typeof__(TIFFSetWarningHandler) *set_warning_handler;
} library;

typedef struct stream {
    const uint8_t *bytes;
    toff_t size, at;
} stream;

static bool load(const char *name, void *pointer, pt_error *error)
{
    return pt_dynamic_library_function(PT_TIFF_LIBRARY, name, pointer, error) == PT_OK;
}

static bool load_library(library *tiff, pt_error *error)
{
    return load("TIFFClientOpen", (void *)&tiff->open, error) &&
           load("TIFFClose", (void *)&tiff->close, error) &&
           load("TIFFGetField", (void *)&tiff->get_field, error) &&
           load("TIFFSetField", (void *)&tiff->set_field, error) &&
           load("TIFFReadRGBAImageOriented", (void *)&tiff->read_image, error) &&
           load("TIFFSetErrorHandler", (void *)&tiff->set_error_handler, error) &&
           load("TIFFSetWarningHandler", (void *)&tiff->set_warning_handler, error);
}

static tmsize_t stream_read(thandle_t context, void *into, tmsize_t wanted)
{
    stream *in = context;
    if (in->at >= in->size) {
        return 0;
    }
    const toff_t count = (toff_t)wanted < in->size - in->at ? (toff_t)wanted : in->size - in->at;
    memcpy(into, in->bytes + in->at, count);
    in->at += count;
    return (tmsize_t)count;
}

static tmsize_t stream_refuse_write(thandle_t context, void *from, tmsize_t count)
{
    (void)context;
    (void)from;
    (void)count;
    return -1;
}

static toff_t stream_seek(thandle_t context, toff_t offset, int whence)
{
    stream *in = context;
    const toff_t base = whence == SEEK_END ? in->size : in->at;
    in->at = whence == SEEK_SET ? offset : base + offset;
    return in->at;
}

static int stream_close(thandle_t context)
{
    (void)context;
    return 0;
}

static toff_t stream_size(thandle_t context)
{
    return ((const stream *)context)->size;
}

/* libtiff multiplies colours by a straight alpha, which loses them. Told that this is done already, it leaves
 * them alone. Returns whether it really is done. */
static bool keep_colours(const library *tiff, TIFF *file)
{
    uint16_t count = 0;
    const uint16_t *kinds = NULL;
    if (!tiff->get_field(file, TIFFTAG_EXTRASAMPLES, &count, &kinds) || count == 0 ||
        count > MAX_EXTRA_SAMPLES) {
        return false;
    }
    const bool is_premultiplied = kinds[0] == EXTRASAMPLE_ASSOCALPHA;
    uint16_t claimed[MAX_EXTRA_SAMPLES] = {EXTRASAMPLE_ASSOCALPHA};
    tiff->set_field(file, TIFFTAG_EXTRASAMPLES, count, claimed);
    return is_premultiplied;
}

static uint8_t divide(uint32_t channel, uint32_t alpha)
{
    return (uint8_t)(alpha ? pt_min((int)((channel * 255 + alpha / 2) / alpha), 255) : 0);
}

static pt_status read_picture(const library *tiff, TIFF *file, size_t size, pt_picture *picture,
                              pt_error *error)
{
    uint32_t width = 0;
    uint32_t height = 0;
    tiff->get_field(file, TIFFTAG_IMAGEWIDTH, &width);
    tiff->get_field(file, TIFFTAG_IMAGELENGTH, &height);
    if (width > PT_MAX_PICTURE_SIDE || height > PT_MAX_PICTURE_SIDE) {
        return pt_fail(error, PT_BAD_INPUT, "the TIFF is past the limit of %d pixels a side",
                       PT_MAX_PICTURE_SIDE);
    }
    if ((size_t)width * height / MAX_EXPANSION > size) {
        return pt_fail(error, PT_BAD_INPUT, "the TIFF is cut short");
    }
    if (pt_picture_resize(picture, (int)width, (int)height, error) != PT_OK) {
        return error->status;
    }
    const bool is_premultiplied = keep_colours(tiff, file);
    if (!tiff->read_image(file, width, height, (void *)picture->pixels, ORIENTATION_TOPLEFT, 1)) {
        return pt_fail(error, PT_BAD_INPUT,
                       "the TIFF is cut short, or its channels are not 1 to 16 bits each");
    }
    for (pt_rgba *pixel = picture->pixels; pixel < picture->pixels + (size_t)width * height; pixel++) {
        uint32_t word;
        memcpy(&word, pixel, sizeof word);
        const uint32_t alpha = is_premultiplied ? TIFFGetA(word) : 255;
        *pixel = (pt_rgba){divide(TIFFGetR(word), alpha), divide(TIFFGetG(word), alpha),
                           divide(TIFFGetB(word), alpha), (uint8_t)TIFFGetA(word)};
    }
    return PT_OK;
}

pt_status pt_tiff_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error)
{
    library tiff;
    if (!load_library(&tiff, error)) {
        return error->status;
    }
    /* The handlers, which print, belong to the whole process, so they are put back. */
    const TIFFErrorHandler on_error = tiff.set_error_handler(NULL);
    const TIFFErrorHandler on_warning = tiff.set_warning_handler(NULL);
    stream in = {bytes, size, 0};
    TIFF *file = tiff.open("", "rm", &in, stream_read, stream_refuse_write, stream_seek, stream_close,
                           stream_size, NULL, NULL);
    const pt_status status =
        file ? read_picture(&tiff, file, size, picture, error) : pt_fail(error, PT_BAD_INPUT, "damaged TIFF");
    if (file) {
        tiff.close(file);
    }
    tiff.set_error_handler(on_error);
    tiff.set_warning_handler(on_warning);
    return status;
}

#else

pt_status pt_tiff_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error)
{
    (void)bytes;
    (void)size;
    (void)picture;
    return pt_fail_built_without("TIFF", "libtiff-dev", error);
}

#endif
