#include "image/png.h"

#include <inttypes.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "image/png_deflate.h"
#include "image/png_errors.h"

/* A text chunk's type, keyword and text, which in a frame goes on with its sequence and its rate. That is in
 * microhertz, since a whole number is the same in every locale. */
static const char ORIGIN_CHUNK[] = "tEXtSoftware\0posetty";
enum { ORIGIN_CHUNK_SIZE = sizeof ORIGIN_CHUNK - 1, TYPE_SIZE = 4 };

typedef struct png_writer {
    png_structp png;
    png_infop info;
    pt_png_errors errors;
    int width, height;
    bool opaque;
    pt_rgba background;
    pt_png_origin origin;

    /* The pixels: compressed already, or else rows for libpng to compress. */
    pt_buffer deflated;
    const pt_row_stream *rows;
} png_writer;

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    pt_buffer_append(png_get_io_ptr(png), bytes, count);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static void write_origin(png_structp png, const pt_png_origin *origin)
{
    char text[ORIGIN_CHUNK_SIZE + 48];
    memcpy(text, ORIGIN_CHUNK, sizeof ORIGIN_CHUNK);
    const int added = origin->sequence ? snprintf(text + ORIGIN_CHUNK_SIZE, 48, " %016" PRIx64 " %.0f",
                                                  origin->sequence, origin->fps * 1e6)
                                       : 0;
    png_write_chunk(png, (png_const_bytep)text, (png_const_bytep)text + TYPE_SIZE,
                    (size_t)added + ORIGIN_CHUNK_SIZE - TYPE_SIZE);
}

pt_png_origin pt_png_read_origin(const uint8_t *bytes, size_t size)
{
    char head[PT_PNG_ORIGIN_BYTES + 1] = "";
    if (size > 0) {
        memcpy(head, bytes, size < PT_PNG_ORIGIN_BYTES ? size : PT_PNG_ORIGIN_BYTES);
    }
    char *origin = memmem(head + TYPE_SIZE, PT_PNG_ORIGIN_BYTES - TYPE_SIZE, ORIGIN_CHUNK, ORIGIN_CHUNK_SIZE);
    if (!origin) {
        return (pt_png_origin){0};
    }
    /* The chunk's length stands before its type. */
    const size_t end = (size_t)(origin - head) + TYPE_SIZE + (uint8_t)origin[-1];
    head[end < PT_PNG_ORIGIN_BYTES ? end : PT_PNG_ORIGIN_BYTES] = 0;
    char *rate = NULL;
    const uint64_t sequence = strtoull(origin + ORIGIN_CHUNK_SIZE, &rate, 16);
    return (pt_png_origin){true, sequence, (double)strtoull(rate, NULL, 10) / 1e6};
}

static void write_header(const png_writer *self, pt_buffer *out)
{
    png_structp png = self->png;
    png_set_write_fn(png, out, write_bytes, flush_nothing);
    png_set_IHDR(png, self->info, (png_uint_32)self->width, (png_uint_32)self->height, 8,
                 self->opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    const pt_rgba back = self->background;
    if (back.a == 255) {
        png_set_bKGD(png, self->info, &(png_color_16){.red = back.r, .green = back.g, .blue = back.b});
    }
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, self->info);
    if (self->origin.is_own) {
        write_origin(png, &self->origin);
    }
}

static pt_status write_pixels(const png_writer *self)
{
    png_structp png = self->png;
    if (!self->rows) {
        png_write_chunk(png, (png_const_bytep) "IDAT", self->deflated.bytes, self->deflated.size);
        png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
        return PT_OK;
    }
    if (self->opaque) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    for (int y = 0; y < self->height; y++) {
        const pt_rgba *row = self->rows->next(self->rows->context);
        if (!row) {
            return self->errors.error->status;
        }
        png_write_row(png, (png_const_bytep)row);
    }
    png_write_end(png, NULL);
    return PT_OK;
}

static pt_status write_chunks(const png_writer *self, pt_buffer *out)
{
    if (setjmp(png_jmpbuf(self->png))) {
        return self->errors.error->status;
    }
    write_header(self, out);
    return write_pixels(self) == PT_OK ? pt_buffer_check(out, self->errors.error)
                                       : self->errors.error->status;
}

static pt_status write_file(png_writer *self, pt_buffer *out, pt_error *error)
{
    self->errors = (pt_png_errors){error, "cannot make a PNG", false};
    self->png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &self->errors, pt_png_on_error,
                                          pt_png_on_warning, &self->errors, pt_png_allocate, NULL);
    self->info = png_create_info_struct(self->png);
    const pt_status status = self->info ? write_chunks(self, out) : pt_fail_memory(error);
    png_destroy_write_struct(&self->png, &self->info);
    return status;
}

pt_status pt_png_encode(const pt_picture *picture, pt_png_origin origin, pt_thread_pool *pool, pt_buffer *out,
                        pt_error *error)
{
    png_writer self = {.width = picture->width,
                       .height = picture->height,
                       .opaque = pt_picture_is_opaque(picture),
                       .background = picture->background,
                       .origin = origin};
    pt_status status = pt_png_deflate(picture, self.opaque ? 3 : 4, pool, &self.deflated, error);
    if (status == PT_OK) {
        status = write_file(&self, out, error);
    }
    pt_buffer_release(&self.deflated);
    return status;
}

pt_status pt_png_encode_bands(const pt_row_stream *rows, bool opaque, pt_buffer *out, pt_error *error)
{
    png_writer self = {.width = rows->width, .height = rows->height, .opaque = opaque};
    pt_status status = pt_png_deflate_stream(rows, opaque ? 3 : 4, &self.deflated, error);
    if (status == PT_OK) {
        status = write_file(&self, out, error);
    }
    pt_buffer_release(&self.deflated);
    return status;
}

pt_status pt_png_encode_rows(const pt_row_stream *rows, bool opaque, pt_buffer *out, pt_error *error)
{
    png_writer self = {.width = rows->width, .height = rows->height, .opaque = opaque, .rows = rows};
    return write_file(&self, out, error);
}
