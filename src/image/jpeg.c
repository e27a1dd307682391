#include "image/jpeg.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

/* Each scan of a progressive file passes over the whole picture. Real files have about ten. */
enum { MAX_SCANS = 200 };

/* libjpeg fails by a long jump, so whatever must be freed then lives here, outside the jump's function. */
typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    pt_error *error;
    pt_picture decoded;
} decoder;

static void on_error(j_common_ptr jpeg)
{
    decoder *self = jpeg->client_data;
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY) {
        (void)pt_fail_memory(self->error);
    } else {
        char message[JMSG_LENGTH_MAX];
        jpeg->err->format_message(jpeg, message);
        pt_error_set(self->error, PT_BAD_INPUT, "damaged JPEG: %s", message);
    }
    longjmp(self->escape, 1);
}

/* After most warnings libjpeg goes on with invented pixels, so those count as errors. */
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
    decoder *self = jpeg->client_data;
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

static pt_status read_picture(decoder *self, const uint8_t *bytes, size_t size)
{
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &self->progress;
    jpeg_mem_src(jpeg, bytes, size);
    jpeg_read_header(jpeg, TRUE);

    pt_picture *picture = &self->decoded;
    const pt_status status =
        pt_picture_resize(picture, (int)jpeg->image_width, (int)jpeg->image_height, self->error);
    if (status != PT_OK) {
        return status;
    }
    const bool inks = jpeg->out_color_space == JCS_CMYK;
    if (!inks) {
        jpeg->out_color_space = JCS_EXT_RGBA;
    }
    jpeg_start_decompress(jpeg);
    for (int y = 0; y < picture->height; y++) {
        JSAMPROW row = (JSAMPROW)(picture->pixels + y * picture->width);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (inks) {
        convert_inks(picture->pixels, picture->width * picture->height, jpeg->saw_Adobe_marker);
    }
    jpeg_finish_decompress(jpeg);
    return PT_OK;
}

static pt_status try_reading(decoder *self, const uint8_t *bytes, size_t size)
{
    if (setjmp(self->escape)) {
        return self->error->status;
    }
    return read_picture(self, bytes, size);
}

pt_status pt_jpeg_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error)
{
    decoder self = {.error = error, .progress.progress_monitor = on_progress};
    self.jpeg.client_data = &self;
    self.jpeg.err = jpeg_std_error(&self.errors);
    self.errors.error_exit = on_error;
    self.errors.emit_message = on_message;

    const pt_status status = try_reading(&self, bytes, size);
    jpeg_destroy_decompress(&self.jpeg);
    if (status != PT_OK) {
        pt_picture_release(&self.decoded);
        return status;
    }
    pt_picture_release(picture);
    *picture = self.decoded;
    return PT_OK;
}
