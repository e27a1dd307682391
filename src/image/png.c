#include "image/png.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/file.h"
#include "base/limits.h"
#include "base/scalar.h"

/* Deflate cannot expand its input further, so a shorter file cannot hold the picture that it declares. */
enum { MAX_EXPANSION = 1032 };

/* libpng fails by a long jump, so whatever must be freed then lives here, outside the jump's function. */
typedef struct codec {
    png_structp png;
    png_infop info;
    pt_error *error;
    const char *failure; /* what libpng's complaints mean */
    bool out_of_memory;

    const uint8_t *unread;
    size_t unread_size;
    pt_picture decoded;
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

static pt_status read_picture(codec *self)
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
    const pt_status status = pt_picture_resize(&self->decoded, width, height, self->error);
    if (status != PT_OK) {
        return status;
    }

    png_color_16p back = NULL;
    if (png_get_color_type(png, self->info) == PNG_COLOR_TYPE_RGB &&
        png_get_bit_depth(png, self->info) == 8 && png_get_bKGD(png, self->info, &back)) {
        self->decoded.background =
            (pt_rgba){(uint8_t)back->red, (uint8_t)back->green, (uint8_t)back->blue, 255};
    }
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, self->info);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < height; y++) {
            png_read_row(png, (png_bytep)(self->decoded.pixels + y * width), NULL);
        }
    }
    png_read_end(png, NULL);
    return PT_OK;
}

static pt_status try_reading(codec *self)
{
    if (setjmp(png_jmpbuf(self->png))) {
        return self->error->status;
    }
    return read_picture(self);
}

pt_status pt_png_decode(const uint8_t *bytes, size_t size, pt_picture *picture, pt_error *error)
{
    codec self = {.error = error, .failure = "damaged PNG", .unread = bytes, .unread_size = size};
    self.png =
        png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &self, on_error, on_warning, &self, allocate, NULL);
    self.info = png_create_info_struct(self.png);
    const pt_status status = self.info ? try_reading(&self) : pt_fail_memory(error);
    png_destroy_read_struct(&self.png, &self.info, NULL);
    if (status != PT_OK) {
        pt_picture_release(&self.decoded);
        return status;
    }
    pt_picture_release(picture);
    *picture = self.decoded;
    return PT_OK;
}

static bool is_opaque(const pt_picture *picture)
{
    for (int y = 0; y < picture->height; y++) {
        const uint8_t *used = picture->tile_used + y / PT_TILE_SIZE * picture->tile_columns;
        const pt_rgba *row = picture->pixels + y * picture->width;
        int alpha = 255;
        for (int column = 0; column < picture->tile_columns; column++) {
            const int left = column * PT_TILE_SIZE;
            const int end = used[column] ? pt_min(left + PT_TILE_SIZE, picture->width) : left + 1;
            for (int x = left; x < end; x++) {
                alpha &= row[x].a;
            }
        }
        if (alpha != 255) {
            return false;
        }
    }
    return true;
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    pt_buffer_append(png_get_io_ptr(png), bytes, count);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static void write_picture(const codec *self, const pt_picture *picture, pt_buffer *out)
{
    png_structp png = self->png;
    const bool opaque = is_opaque(picture);
    png_set_write_fn(png, out, write_bytes, flush_nothing);
    png_set_IHDR(png, self->info, (png_uint_32)picture->width, (png_uint_32)picture->height, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);

    /* The Up filter turns a flat background into zeros, and runs are all that deflate then has to find. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(png, 1);
    png_set_compression_strategy(png, Z_RLE);
    const pt_rgba back = picture->background;
    if (back.a == 255) {
        png_set_bKGD(png, self->info, &(png_color_16){.red = back.r, .green = back.g, .blue = back.b});
    }
    png_write_info(png, self->info);
    if (opaque) {
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    }
    for (int y = 0; y < picture->height; y++) {
        png_write_row(png, (png_const_bytep)(picture->pixels + y * picture->width));
    }
    png_write_end(png, NULL);
}

static pt_status try_writing(const codec *self, const pt_picture *picture, pt_buffer *out)
{
    if (setjmp(png_jmpbuf(self->png))) {
        return self->error->status;
    }
    write_picture(self, picture, out);
    return pt_buffer_check(out, self->error);
}

pt_status pt_png_encode(const pt_picture *picture, pt_buffer *out, pt_error *error)
{
    codec self = {.error = error, .failure = "cannot make a PNG"};
    self.png =
        png_create_write_struct_2(PNG_LIBPNG_VER_STRING, &self, on_error, on_warning, &self, allocate, NULL);
    self.info = png_create_info_struct(self.png);
    const pt_status status = self.info ? try_writing(&self, picture, out) : pt_fail_memory(error);
    png_destroy_write_struct(&self.png, &self.info);
    return status;
}

pt_status pt_png_write(const pt_picture *picture, const char *path, pt_error *error)
{
    pt_buffer bytes = {0};
    const pt_status status =
        pt_png_encode(picture, &bytes, error) == PT_OK ? pt_file_write(path, &bytes, error) : error->status;
    pt_buffer_release(&bytes);
    return status;
}
