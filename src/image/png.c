#include "image/png.h"

#include <inttypes.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/limits.h"
#include "base/scalar.h"
#include "image/png_deflate.h"

/* Deflate cannot expand its input further, so a shorter file cannot hold the picture that it declares. */
enum { MAX_EXPANSION = 1032 };

/* A text chunk's type, keyword and text, which in a frame goes on with its sequence and its rate. That is in
 * microhertz, since a whole number is the same in every locale. */
static const char MARK[] = "tEXtSoftware\0posetty";
enum { MARK_SIZE = sizeof MARK - 1, TYPE_SIZE = 4 };

/* libpng fails by a long jump, so whatever must be freed then lives here, outside the jump's function. */
typedef struct codec {
    png_structp png;
    png_infop info;
    pt_error *error;
    const char *failure; /* what libpng's complaints mean */
    bool out_of_memory;

    const uint8_t *unread;
    size_t unread_size;
    int unread_rows; /* of all passes */
    pt_buffer rows;  /* to be written */
    pt_png_origin mark;
} codec;

static void on_error(png_structp png, png_const_charp message)
{
    const codec *self = png_get_error_ptr(png);
    if (self->out_of_memory) {
        (void)pt_fail_memory(self->error);
    } else {
        pt_error_set(self->error, PT_BAD_INPUT, "%s: %s", self->failure, message);
    }
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    codec *self = png_get_mem_ptr(png);
    void *memory = malloc(size);
    self->out_of_memory |= !memory;
    return memory;
}

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    codec *self = png_get_io_ptr(png);
    if (count > self->unread_size) {
        png_error(png, "it ends too soon");
    }
    memcpy(bytes, self->unread, count);
    self->unread += count;
    self->unread_size -= count;
}

static pt_status read_header(codec *self, bool only_for_alpha, pt_row_decoder *decoder)
{
    png_structp png = self->png;
    png_set_read_fn(png, self, read_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all optional ones but tRNS */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "bKGD", 1);
    png_read_info(png, self->info);

    const int width = (int)png_get_image_width(png, self->info);
    const int height = (int)png_get_image_height(png, self->info);
    const size_t least_size = png_get_rowbytes(png, self->info) * (size_t)height / MAX_EXPANSION;
    if (pt_max(width, height) <= PT_MAX_PICTURE_SIDE && self->unread_size < least_size) {
        png_error(png, "it ends too soon");
    }
    decoder->width = width;
    decoder->height = height;
    decoder->has_alpha = (png_get_color_type(png, self->info) & PNG_COLOR_MASK_ALPHA) != 0 ||
                         png_get_valid(png, self->info, PNG_INFO_tRNS) != 0;
    if (pt_picture_check_size(width, height, self->error) != PT_OK) {
        return PT_BAD_INPUT;
    }

    png_color_16p back = NULL;
    if (png_get_color_type(png, self->info) == PNG_COLOR_TYPE_RGB &&
        png_get_bit_depth(png, self->info) == 8 && png_get_bKGD(png, self->info, &back)) {
        decoder->background = (pt_rgba){(uint8_t)back->red, (uint8_t)back->green, (uint8_t)back->blue, 255};
    }
    if (decoder->has_alpha || !only_for_alpha) {
        png_set_expand(png);
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    }
    decoder->passes = png_set_interlace_handling(png);
    self->unread_rows = decoder->passes * height;
    png_read_update_info(png, self->info);
    return PT_OK;
}

static pt_status try_reading_header(codec *self, bool only_for_alpha, pt_row_decoder *decoder)
{
    if (setjmp(png_jmpbuf(self->png))) {
        return self->error->status;
    }
    return read_header(self, only_for_alpha, decoder);
}

static pt_status read_row(void *state, pt_rgba *row)
{
    codec *self = state;
    if (setjmp(png_jmpbuf(self->png))) {
        return self->error->status;
    }
    png_read_row(self->png, (png_bytep)row, NULL);
    if (--self->unread_rows == 0) {
        png_read_end(self->png, NULL);
    }
    return PT_OK;
}

static void close_reading(void *state)
{
    codec *self = state;
    png_destroy_read_struct(&self->png, &self->info, NULL);
    free(self);
}

pt_status pt_png_open(const uint8_t *bytes, size_t size, bool only_for_alpha, pt_row_decoder *decoder,
                      pt_error *error)
{
    codec *self = malloc(sizeof *self);
    *decoder = (pt_row_decoder){.state = self, .read = read_row, .close = close_reading};
    if (!self) {
        return pt_fail_memory(error);
    }
    *self = (codec){.error = error, .failure = "damaged PNG", .unread = bytes, .unread_size = size};
    self->png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, self, on_error, on_warning, self, allocate, NULL);
    self->info = png_create_info_struct(self->png);
    return self->info ? try_reading_header(self, only_for_alpha, decoder) : pt_fail_memory(error);
}

pt_status pt_png_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error)
{
    pt_row_decoder decoder;
    pt_status status = pt_png_open(bytes, size, false, &decoder, error);
    if (status == PT_OK) {
        status = pt_row_decoder_read_picture(&decoder, picture, error);
    }
    pt_row_decoder_close(&decoder);
    return status;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    pt_buffer_append(png_get_io_ptr(png), bytes, count);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static void write_mark(png_structp png, const pt_png_origin *mark)
{
    char text[MARK_SIZE + 48];
    memcpy(text, MARK, sizeof MARK);
    const int added = mark->sequence ? snprintf(text + MARK_SIZE, 48, " %016" PRIx64 " %.0f", mark->sequence,
                                                mark->fps * 1e6)
                                     : 0;
    png_write_chunk(png, (png_const_bytep)text, (png_const_bytep)text + TYPE_SIZE,
                    (size_t)added + MARK_SIZE - TYPE_SIZE);
}

pt_png_origin pt_png_read_origin(const uint8_t *bytes, size_t size)
{
    char head[PT_PNG_ORIGIN_BYTES + 1] = "";
    if (size > 0) {
        memcpy(head, bytes, size < PT_PNG_ORIGIN_BYTES ? size : PT_PNG_ORIGIN_BYTES);
    }
    char *mark = memmem(head + TYPE_SIZE, PT_PNG_ORIGIN_BYTES - TYPE_SIZE, MARK, MARK_SIZE);
    if (!mark) {
        return (pt_png_origin){0};
    }
    /* The chunk's length stands before its type. */
    const size_t end = (size_t)(mark - head) + TYPE_SIZE + (uint8_t)mark[-1];
    head[end < PT_PNG_ORIGIN_BYTES ? end : PT_PNG_ORIGIN_BYTES] = 0;
    char *rate = NULL;
    const uint64_t sequence = strtoull(mark + MARK_SIZE, &rate, 16);
    return (pt_png_origin){true, sequence, (double)strtoull(rate, NULL, 10) / 1e6};
}

static void write_chunks(const codec *self, const pt_picture *picture, bool opaque, pt_buffer *out)
{
    png_structp png = self->png;
    png_set_write_fn(png, out, write_bytes, flush_nothing);
    png_set_IHDR(png, self->info, (png_uint_32)picture->width, (png_uint_32)picture->height, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    const pt_rgba back = picture->background;
    if (back.a == 255) {
        png_set_bKGD(png, self->info, &(png_color_16){.red = back.r, .green = back.g, .blue = back.b});
    }
    png_write_info(png, self->info);
    if (self->mark.is_own) {
        write_mark(png, &self->mark);
    }
    png_write_chunk(png, (png_const_bytep) "IDAT", self->rows.bytes, self->rows.size);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
}

static pt_status try_writing(const codec *self, const pt_picture *picture, bool opaque, pt_buffer *out)
{
    if (setjmp(png_jmpbuf(self->png))) {
        return self->error->status;
    }
    write_chunks(self, picture, opaque, out);
    return pt_buffer_check(out, self->error);
}

pt_status pt_png_encode_with_origin(const pt_picture *picture, pt_png_origin mark, pt_thread_pool *pool,
                                    pt_buffer *out, pt_error *error)
{
    codec self = {.error = error, .failure = "cannot make a PNG", .mark = mark};
    const bool opaque = pt_picture_is_opaque(picture);
    pt_status status = pt_png_deflate(picture, opaque ? 3 : 4, pool, &self.rows, error);
    if (status == PT_OK) {
        self.png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &self, on_error, on_warning, &self,
                                             allocate, NULL);
        self.info = png_create_info_struct(self.png);
        status = self.info ? try_writing(&self, picture, opaque, out) : pt_fail_memory(error);
        png_destroy_write_struct(&self.png, &self.info);
    }
    pt_buffer_release(&self.rows);
    return status;
}

static pt_status write_rows(const codec *self, const pt_row_stream *rows, bool opaque, pt_buffer *out)
{
    png_structp png = self->png;
    png_set_write_fn(png, out, write_bytes, flush_nothing);
    png_set_IHDR(png, self->info, (png_uint_32)rows->width, (png_uint_32)rows->height, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, self->info);
    if (opaque) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    for (int y = 0; y < rows->height; y++) {
        const pt_rgba *row = rows->next(rows->context);
        if (!row) {
            return self->error->status;
        }
        png_write_row(png, (png_const_bytep)row);
    }
    png_write_end(png, NULL);
    return pt_buffer_check(out, self->error);
}

static pt_status try_writing_rows(const codec *self, const pt_row_stream *rows, bool opaque, pt_buffer *out)
{
    if (setjmp(png_jmpbuf(self->png))) {
        return self->error->status;
    }
    return write_rows(self, rows, opaque, out);
}

pt_status pt_png_encode_rows(const pt_row_stream *rows, bool opaque, pt_buffer *out, pt_error *error)
{
    codec self = {.error = error, .failure = "cannot make a PNG"};
    self.png =
        png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &self, on_error, on_warning, &self, allocate, NULL);
    self.info = png_create_info_struct(self.png);
    const pt_status status = self.info ? try_writing_rows(&self, rows, opaque, out) : pt_fail_memory(error);
    png_destroy_write_struct(&self.png, &self.info);
    return status;
}

pt_status pt_png_encode(const pt_picture *picture, pt_thread_pool *pool, pt_buffer *out, pt_error *error)
{
    return pt_png_encode_with_origin(picture, (pt_png_origin){0}, pool, out, error);
}
