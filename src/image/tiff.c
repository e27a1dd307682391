#include "image/tiff.h"

#include "os/dynamic_library.h"

#ifdef PT_TIFF_LIBRARY

#include <stdlib.h>
#include <string.h>
#include <tiffio.h>

#include "base/scalar.h"

/* Deflate and LZW expand a byte to fewer pixels than this, even at one bit each. */
enum { MAX_EXPANSION = 32768, MAX_EXTRA_SAMPLES = 16 };
enum { MESSAGE_BYTES = 1024 }; /* as TIFFRGBAImageBegin demands */

/* libtiff reads each strip whole, unless the file is mapped. So a large file is, and its pages are dropped as
 * they pass. */
enum { MIN_MAPPED_BYTES = 16 << 20, ROWS_BETWEEN_DROPS = 32 };

typedef struct tiff_library {
    __typeof__(TIFFClientOpen) *open;
    __typeof__(TIFFClose) *close;
    __typeof__(TIFFGetField) *get_field;
    __typeof__(TIFFSetField) *set_field;
    __typeof__(TIFFGetFieldDefaulted) *get_field_or_default;
    __typeof__(TIFFIsTiled) *is_tiled;
    __typeof__(TIFFScanlineSize) *scanline_size;
    __typeof__(TIFFReadScanline) *read_scanline;
    __typeof__(TIFFRGBAImageBegin) *begin_image;
    __typeof__(TIFFRGBAImageGet) *read_image;
    __typeof__(TIFFRGBAImageEnd) *end_image;
    __typeof__(TIFFSetErrorHandler) *set_error_handler;
    __typeof__(TIFFSetWarningHandler) *set_warning_handler;
} tiff_library;

typedef struct tiff_stream {
    pt_byte_source source;
    toff_t offset;
    void *mapping; /* NULL unless libtiff has mapped the file */
} tiff_stream;

/* Most files are read a scanline at a time. The rest are read a strip, or a row of tiles, at a time. */
typedef struct tiff_reader {
    tiff_library tiff;
    tiff_stream in;
    pt_error *error;
    TIFF *file;
    TIFFRGBAImage image;
    bool has_image, is_premultiplied, is_bottom_up;
    uint8_t *scanline; /* NULL if the file is read by bands */
    uint32_t band_rows;
    uint32_t *band;              /* packed pixels, from the top */
    uint32_t band_top, band_end; /* its rows in the picture */
} tiff_reader;

/* libtiff's handlers, which print, belong to the whole process. So they are removed only around each use. */
typedef struct tiff_handlers {
    TIFFErrorHandler on_error, on_warning;
} tiff_handlers;

static tiff_handlers swap_handlers(const tiff_library *tiff, tiff_handlers next)
{
    return (tiff_handlers){tiff->set_error_handler(next.on_error),
                           tiff->set_warning_handler(next.on_warning)};
}

static pt_status load_library(tiff_library *tiff, pt_error *error)
{
    const struct {
        const char *name;
        void *pointer;
    } functions[] = {
        {"TIFFClientOpen", (void *)&tiff->open},
        {"TIFFClose", (void *)&tiff->close},
        {"TIFFGetField", (void *)&tiff->get_field},
        {"TIFFSetField", (void *)&tiff->set_field},
        {"TIFFGetFieldDefaulted", (void *)&tiff->get_field_or_default},
        {"TIFFIsTiled", (void *)&tiff->is_tiled},
        {"TIFFScanlineSize", (void *)&tiff->scanline_size},
        {"TIFFReadScanline", (void *)&tiff->read_scanline},
        {"TIFFRGBAImageBegin", (void *)&tiff->begin_image},
        {"TIFFRGBAImageGet", (void *)&tiff->read_image},
        {"TIFFRGBAImageEnd", (void *)&tiff->end_image},
        {"TIFFSetErrorHandler", (void *)&tiff->set_error_handler},
        {"TIFFSetWarningHandler", (void *)&tiff->set_warning_handler},
    };
    pt_status status = PT_OK;
    for (int i = 0; status == PT_OK && i < PT_COUNT_OF(functions); i++) {
        status = pt_dynamic_library_function(PT_TIFF_LIBRARY, functions[i].name, functions[i].pointer, error);
    }
    return status;
}

static tmsize_t stream_read(thandle_t context, void *into, tmsize_t wanted)
{
    tiff_stream *in = context;
    const toff_t left = in->offset < in->source.size ? in->source.size - in->offset : 0;
    const toff_t count = (toff_t)wanted < left ? (toff_t)wanted : left;
    pt_error ignored; /* libtiff reports a short read */
    if (pt_byte_source_read(&in->source, in->offset, count, into, &ignored) != PT_OK) {
        return 0;
    }
    in->offset += count;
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
    tiff_stream *in = context;
    const toff_t base = whence == SEEK_END ? in->source.size : in->offset;
    in->offset = whence == SEEK_SET ? offset : base + offset;
    return in->offset;
}

static int stream_close(thandle_t context)
{
    (void)context;
    return 0;
}

static toff_t stream_size(thandle_t context)
{
    return ((const tiff_stream *)context)->source.size;
}

static int stream_map(thandle_t context, void **bytes, toff_t *size)
{
    tiff_stream *in = context;
    in->mapping =
        !in->source.bytes && in->source.size >= MIN_MAPPED_BYTES ? pt_byte_source_map(&in->source) : NULL;
    *bytes = in->mapping;
    *size = in->source.size;
    return in->mapping != NULL;
}

static void stream_unmap(thandle_t context, void *bytes, toff_t size)
{
    (void)size;
    pt_byte_source_unmap(&((const tiff_stream *)context)->source, bytes);
}

/* libtiff multiplies colours by a straight alpha, which loses them. Told that this is done already, it leaves
 * them alone. Returns whether the file really is premultiplied. */
static bool keep_colours(const tiff_library *tiff, TIFF *file)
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

static pt_status fail_pixels(pt_error *error)
{
    return pt_fail(error, PT_BAD_INPUT, "the TIFF is cut short, or its channels are not 1 to 16 bits each");
}

/* Fills the band that holds a row of the picture. False if libtiff fails. */
static bool read_band(tiff_reader *self, uint32_t y)
{
    TIFFRGBAImage *image = &self->image;
    const uint32_t stored_row = self->is_bottom_up ? image->height - 1 - y : y;
    const uint32_t first = stored_row / self->band_rows * self->band_rows;
    const uint32_t count = (uint32_t)pt_min((int)self->band_rows, (int)(image->height - first));
    self->band_top = self->is_bottom_up ? image->height - first - count : first;
    self->band_end = self->band_top + count;
    if (!self->scanline) {
        image->row_offset = (int)first;
        return self->tiff.read_image(image, self->band, image->width, count) != 0;
    }
    if (self->tiff.read_scanline(self->file, self->scanline, y, 0) < 0) {
        return false;
    }
    image->put.contig(image, self->band, 0, 0, image->width, 1, 0, 0, self->scanline);
    return true;
}

static pt_status read_row(void *state, int y, pt_rgba *row)
{
    tiff_reader *self = state;
    const tiff_handlers saved = swap_handlers(&self->tiff, (tiff_handlers){0});
    const bool is_read = (uint32_t)y < self->band_end || read_band(self, (uint32_t)y);
    swap_handlers(&self->tiff, saved);
    if (!is_read) {
        return fail_pixels(self->error);
    }
    if (self->in.mapping && y % ROWS_BETWEEN_DROPS == 0) {
        pt_byte_source_drop_pages(&self->in.source, self->in.mapping);
    }
    const uint32_t *words = self->band + (size_t)((uint32_t)y - self->band_top) * self->image.width;
    for (uint32_t x = 0; x < self->image.width; x++) {
        const uint32_t word = words[x];
        const uint32_t alpha = self->is_premultiplied ? TIFFGetA(word) : 255;
        row[x] = (pt_rgba){divide(TIFFGetR(word), alpha), divide(TIFFGetG(word), alpha),
                           divide(TIFFGetB(word), alpha), (uint8_t)TIFFGetA(word)};
    }
    return PT_OK;
}

static void destroy(void *state)
{
    tiff_reader *self = state;
    if (self->has_image) {
        self->tiff.end_image(&self->image);
    }
    if (self->file) {
        self->tiff.close(self->file);
    }
    free(self->scanline);
    free(self->band);
    free(self);
}

static pt_status prepare_bands(tiff_reader *self)
{
    TIFFRGBAImage *image = &self->image;
    const bool is_tiled = self->tiff.is_tiled(self->file) != 0;
    const bool by_scanlines = !is_tiled && image->isContig && image->photometric != PHOTOMETRIC_YCBCR &&
                              image->orientation == ORIENTATION_TOPLEFT;
    uint32_t rows = 1;
    if (by_scanlines) {
        const tmsize_t size = self->tiff.scanline_size(self->file);
        if (size <= 0) {
            return fail_pixels(self->error);
        }
        self->scanline = calloc((size_t)size, 1);
    } else {
        self->tiff.get_field_or_default(self->file, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
                                        &rows);
    }
    self->is_bottom_up =
        image->orientation == ORIENTATION_BOTLEFT || image->orientation == ORIENTATION_BOTRIGHT ||
        image->orientation == ORIENTATION_LEFTBOT || image->orientation == ORIENTATION_RIGHTBOT;
    self->band_rows = rows > 0 && rows < image->height ? rows : image->height;
    self->band = calloc((size_t)self->band_rows * image->width, sizeof *self->band);
    return self->band && (self->scanline || !by_scanlines) ? PT_OK : pt_fail_memory(self->error);
}

static pt_status read_header(tiff_reader *self, pt_row_decoder *decoder)
{
    const tiff_library *tiff = &self->tiff;
    self->file = tiff->open("", "r", &self->in, stream_read, stream_refuse_write, stream_seek, stream_close,
                            stream_size, stream_map, stream_unmap);
    if (!self->file) {
        return pt_fail(self->error, PT_BAD_INPUT, "damaged TIFF");
    }
    uint32_t width = 0;
    uint32_t height = 0;
    tiff->get_field(self->file, TIFFTAG_IMAGEWIDTH, &width);
    tiff->get_field(self->file, TIFFTAG_IMAGELENGTH, &height);
    if (pt_row_decoder_set_size(decoder, width, height, "TIFF", self->error) != PT_OK) {
        return self->error->status;
    }
    if ((size_t)width * height / MAX_EXPANSION > self->in.source.size) {
        return pt_fail_cut_short(self->error, "TIFF");
    }
    self->is_premultiplied = keep_colours(tiff, self->file);
    char message[MESSAGE_BYTES];
    self->has_image = tiff->begin_image(&self->image, self->file, 1, message) != 0;
    if (!self->has_image) {
        return fail_pixels(self->error);
    }
    self->image.req_orientation = ORIENTATION_TOPLEFT;
    decoder->has_alpha = self->image.alpha != 0;
    return prepare_bands(self);
}

pt_status pt_tiff_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error)
{
    tiff_reader *self = calloc(1, sizeof *self);
    *decoder = (pt_row_decoder){.state = self, .read = read_row, .close = destroy};
    if (!self) {
        return pt_fail_memory(error);
    }
    self->in.source = *source;
    self->error = error;
    if (load_library(&self->tiff, error) != PT_OK) {
        return error->status;
    }
    const tiff_handlers saved = swap_handlers(&self->tiff, (tiff_handlers){0});
    const pt_status status = read_header(self, decoder);
    swap_handlers(&self->tiff, saved);
    return status;
}

#else

pt_status pt_tiff_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error)
{
    (void)source;
    *decoder = (pt_row_decoder){0};
    return pt_fail_built_without("TIFF", "libtiff-dev", error);
}

#endif
