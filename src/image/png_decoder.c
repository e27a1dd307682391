#include "image/png_decoder.h"

#include <string.h>

#include "base/limits.h"
#include "base/scalar.h"
#include "image/png_errors.h"

/* Deflate cannot expand its input further, so a shorter file cannot hold the picture that it declares. */
enum { MAX_EXPANSION = 1032 };

/* The file, open at some row of some pass. */
typedef struct png_cursor {
    png_structp png;
    png_infop info;
    const uint8_t *unread;
    size_t unread_size;
    int unread_rows; /* of all passes */
} png_cursor;

/* Each pass of an interlaced file fills in only some pixels of each row, so it is read through a cursor in
 * each pass. */
typedef struct png_reader {
    pt_png_errors errors;
    int pass_count;
    png_cursor cursors[PNG_INTERLACE_ADAM7_PASSES];
} png_reader;

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    png_cursor *in = png_get_io_ptr(png);
    if (count > in->unread_size) {
        png_error(png, "it ends too soon");
    }
    memcpy(bytes, in->unread, count);
    in->unread += count;
    in->unread_size -= count;
}

/* With `only_for_alpha`, the rows of a file that has no alpha are not converted to RGBA. */
static pt_status read_header(png_reader *self, png_cursor *in, bool only_for_alpha, pt_row_decoder *decoder)
{
    png_structp png = in->png;
    png_set_read_fn(png, in, read_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all optional ones but tRNS */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "bKGD", 1);
    png_read_info(png, in->info);

    const int width = (int)png_get_image_width(png, in->info);
    const int height = (int)png_get_image_height(png, in->info);
    const size_t min_size = png_get_rowbytes(png, in->info) * (size_t)height / MAX_EXPANSION;
    if (pt_max(width, height) <= PT_MAX_PICTURE_SIDE && in->unread_size < min_size) {
        png_error(png, "it ends too soon");
    }
    decoder->width = width;
    decoder->height = height;
    decoder->has_alpha = (png_get_color_type(png, in->info) & PNG_COLOR_MASK_ALPHA) != 0 ||
                         png_get_valid(png, in->info, PNG_INFO_tRNS) != 0;
    if (pt_picture_check_size(width, height, self->errors.error) != PT_OK) {
        return PT_BAD_INPUT;
    }

    png_color_16p back = NULL;
    if (png_get_color_type(png, in->info) == PNG_COLOR_TYPE_RGB && png_get_bit_depth(png, in->info) == 8 &&
        png_get_bKGD(png, in->info, &back)) {
        decoder->background = (pt_rgba){(uint8_t)back->red, (uint8_t)back->green, (uint8_t)back->blue, 255};
    }
    if (decoder->has_alpha || !only_for_alpha) {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    }
    self->pass_count = png_set_interlace_handling(png);
    in->unread_rows = self->pass_count * height;
    png_read_update_info(png, in->info);
    return PT_OK;
}

static pt_status open_cursor(png_reader *self, png_cursor *in, const pt_byte_source *source,
                             bool only_for_alpha, pt_row_decoder *decoder)
{
    *in = (png_cursor){.unread = source->bytes, .unread_size = source->size};
    in->png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &self->errors, pt_png_on_error,
                                       pt_png_on_warning, &self->errors, pt_png_allocate, NULL);
    in->info = png_create_info_struct(in->png);
    if (!in->info) {
        return pt_fail_memory(self->errors.error);
    }
    if (setjmp(png_jmpbuf(in->png))) {
        return self->errors.error->status;
    }
    return read_header(self, in, only_for_alpha, decoder);
}

/* A NULL row is skipped. */
static pt_status advance_cursor(const png_reader *self, png_cursor *in, pt_rgba *row)
{
    if (setjmp(png_jmpbuf(in->png))) {
        return self->errors.error->status;
    }
    png_read_row(in->png, (png_bytep)row, NULL);
    if (--in->unread_rows == 0) {
        png_read_end(in->png, NULL);
    }
    return PT_OK;
}

static pt_status read_row(void *state, int y, pt_rgba *row)
{
    (void)y;
    png_reader *self = state;
    pt_status status = PT_OK;
    for (int pass = 0; status == PT_OK && pass < self->pass_count; pass++) {
        status = advance_cursor(self, &self->cursors[pass], row);
    }
    return status;
}

static void close_cursors(png_reader *self)
{
    for (int pass = 0; pass < PT_COUNT_OF(self->cursors); pass++) {
        png_destroy_read_struct(&self->cursors[pass].png, &self->cursors[pass].info, NULL);
    }
}

static void destroy(void *state)
{
    close_cursors(state);
    free(state);
}

pt_status pt_png_open(const pt_byte_source *source, pt_row_decoder *decoder, pt_error *error)
{
    png_reader *self = malloc(sizeof *self);
    *decoder = (pt_row_decoder){.state = self, .read = read_row, .close = destroy};
    if (!self) {
        return pt_fail_memory(error);
    }
    *self = (png_reader){.errors = {error, "damaged PNG", false}, .pass_count = 1};
    pt_status status = PT_OK;
    for (int pass = 0; status == PT_OK && pass < self->pass_count; pass++) {
        status = open_cursor(self, &self->cursors[pass], source, false, decoder);
        for (int skipped = 0; status == PT_OK && skipped < pass * decoder->height; skipped++) {
            status = advance_cursor(self, &self->cursors[pass], NULL);
        }
    }
    return status;
}

/* Takes one cursor through all passes. Only alpha matters, so the rows may be written over each other. */
static pt_status check_rows(png_reader *self, const pt_row_decoder *header, bool *is_opaque)
{
    pt_picture row = {0};
    pt_status status = pt_picture_resize(&row, header->width, 1, self->errors.error);
    if (status == PT_OK) {
        pt_picture_clear(&row, (pt_rgba){.a = 255});
    }
    *is_opaque = true;
    while (status == PT_OK && self->cursors[0].unread_rows > 0) {
        const bool needs_pixels = header->has_alpha && *is_opaque;
        status = advance_cursor(self, &self->cursors[0], needs_pixels ? row.pixels : NULL);
        *is_opaque &= !needs_pixels || pt_picture_is_opaque(&row);
    }
    pt_picture_release(&row);
    return status;
}

pt_status pt_png_check(const uint8_t *bytes, size_t size, pt_image_info *info, pt_error *error)
{
    png_reader self = {.errors = {error, "damaged PNG", false}};
    pt_row_decoder header = {0};
    pt_status status = open_cursor(&self, &self.cursors[0], &(pt_byte_source){bytes, size, 0}, true, &header);
    if (status == PT_OK) {
        info->width = header.width;
        info->height = header.height;
        status = check_rows(&self, &header, &info->is_opaque);
    }
    close_cursors(&self);
    return status;
}
