#include "image/jpeg.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

#include <jerror.h>

#include "image/jpeg_coefficients.h"

/* Each scan of a progressive file passes over the whole picture. Real files have about ten. */
enum { MAX_SCANS = 200 };

/* A smaller progressive file is decoded faster in libjpeg's own arrays, which take up to 6 bytes a pixel. */
enum { MIN_PACKED_PIXELS = 2048 * 2048 + 1 };

/* libjpeg fails by a long jump to `escape`, which each function that calls it sets. */
typedef struct jpeg_reader {
    pt_jpeg_coefficients coefficients; /* first, so that `client_data` points to it too */
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    pt_error *error;
} jpeg_reader;

static void on_error(j_common_ptr jpeg)
{
    jpeg_reader *self = jpeg->client_data;
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) {
        (void)pt_fail_memory(self->error);
    } else {
        char message[JMSG_LENGTH_MAX];
        jpeg->err->format_message(jpeg, message);
        pt_error_set(self->error, PT_BAD_INPUT, "damaged JPEG: %s", message);
    }
    longjmp(self->escape, 1);
}

/* After most warnings libjpeg goes on with invented pixels, so such warnings count as errors. */
static void on_message(j_common_ptr jpeg, int level)
{
    const int code = jpeg->err->msg_code;
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                          code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) {
        on_error(jpeg);
    }
}

static void on_progress(j_common_ptr jpeg)
{
    jpeg_reader *self = jpeg->client_data;
    if (self->jpeg.input_scan_number > MAX_SCANS) {
        pt_error_set(self->error, PT_BAD_INPUT, "the JPEG has more than the limit of %d scans", MAX_SCANS);
        longjmp(self->escape, 1);
    }
}

/* The four channels hold C, M, Y and K on entry. Adobe's files store 255 for no ink, and others 0. */
static void convert_inks(pt_rgba *pixels, int count, bool adobe)
{
    const int flip = adobe ? 0 : 255;
    for (int i = 0; i < count; i++) {
        const pt_rgba inks = pixels[i];
        const int light = inks.a ^ flip;
        pixels[i] = (pt_rgba){
            (uint8_t)(((inks.r ^ flip) * light + 127) / 255),
            (uint8_t)(((inks.g ^ flip) * light + 127) / 255),
            (uint8_t)(((inks.b ^ flip) * light + 127) / 255),
            255,
        };
    }
}

static void destroy(void *state)
{
    jpeg_reader *self = state;
    pt_jpeg_coefficients_release(&self->coefficients);
    jpeg_destroy_decompress(&self->jpeg);
    free(self);
}

/* NULL if memory runs out. */
static jpeg_reader *create(pt_error *error)
{
    jpeg_reader *self = calloc(1, sizeof *self);
    if (self) {
        self->error = error;
        self->progress.progress_monitor = on_progress;
        self->jpeg.client_data = self;
        self->jpeg.err = jpeg_std_error(&self->errors);
        self->errors.error_exit = on_error;
        self->errors.emit_message = on_message;
    }
    return self;
}

static pt_status read_header(jpeg_reader *self, const uint8_t *bytes, size_t size)
{
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    if (setjmp(self->escape)) {
        return self->error->status;
    }
    jpeg_create_decompress(jpeg);
    jpeg->progress = &self->progress;
    jpeg_mem_src(jpeg, bytes, size);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space != JCS_CMYK) {
        jpeg->out_color_space = JCS_EXT_RGBA;
    }
    return pt_picture_check_size((int)jpeg->image_width, (int)jpeg->image_height, self->error);
}

static pt_status read_row(void *state, int y, pt_rgba *row)
{
    jpeg_reader *self = state;
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    if (setjmp(self->escape)) {
        return self->error->status;
    }
    if (y == 0) {
        if (jpeg->image_width * jpeg->image_height >= MIN_PACKED_PIXELS) {
            self->coefficients.keeps_values = true;
            pt_jpeg_coefficients_install(jpeg);
        }
        jpeg_start_decompress(jpeg);
    }
    jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)row}, 1);
    if (jpeg->out_color_space == JCS_CMYK) {
        convert_inks(row, (int)jpeg->output_width, jpeg->saw_Adobe_marker);
    }
    if (jpeg->output_scanline == jpeg->output_height) {
        pt_jpeg_coefficients_release(&self->coefficients);
        jpeg_finish_decompress(jpeg);
    }
    return PT_OK;
}

pt_status pt_jpeg_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error)
{
    jpeg_reader *self = create(error);
    *decoder = (pt_row_decoder){.state = self, .read = read_row, .close = destroy};
    if (!self) {
        return pt_fail_memory(error);
    }
    const pt_status status = read_header(self, source->bytes, source->size);
    decoder->width = (int)self->jpeg.image_width;
    decoder->height = (int)self->jpeg.image_height;
    return status;
}

/* An eighth of the size needs no inverse transform, and still has every bit of the file decoded. */
static pt_status check_scans(jpeg_reader *self)
{
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    if (setjmp(self->escape)) {
        return self->error->status;
    }
    pt_jpeg_coefficients_install(jpeg);
    jpeg->scale_num = 1;
    jpeg->scale_denom = DCTSIZE;
    jpeg->do_block_smoothing = FALSE;
    jpeg_start_decompress(jpeg);
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE,
                                             jpeg->output_width * (JDIMENSION)sizeof(pt_rgba), 1);
    while (!jpeg_input_complete(jpeg) && jpeg->output_scanline < jpeg->output_height) {
        jpeg_read_scanlines(jpeg, row, 1);
    }
    if (!jpeg_input_complete(jpeg)) {
        pt_jpeg_coefficients_release(&self->coefficients);
        jpeg_finish_decompress(jpeg);
    }
    return PT_OK;
}

pt_status pt_jpeg_check(const uint8_t *bytes, size_t size, pt_image_info *info, pt_error *error)
{
    pt_row_decoder decoder;
    pt_status status = pt_jpeg_open(&(pt_byte_source){bytes, size, 0}, &decoder, error);
    if (status == PT_OK) {
        *info = (pt_image_info){decoder.width, decoder.height, .is_opaque = true};
        status = check_scans(decoder.state);
    }
    pt_row_decoder_close(&decoder);
    return status;
}
