#include "support/test.h"

#include <png.h>
#include <stdlib.h>

#include "image/decode.h"
#include "image/pictures.h"
#include "image/png.h"

enum { WIDTH = 19, HEIGHT = 11 };

typedef struct layout {
    int type, depth, channels;
    bool interlaced, has_trns;
} layout;

static void append(png_structp png, png_bytep bytes, size_t count)
{
    pt_buffer_append(png_get_io_ptr(png), bytes, count);
}

static int sample(layout format, int pixel, int channel)
{
    rng rng = {(uint64_t)(pixel % 50 * 4 + channel)};
    return rng_below(&rng, 1 << format.depth);
}

static pt_rgba palette_entry(layout format, int index)
{
    return (pt_rgba){index, 255 - index, index * 7 % 256, format.has_trns ? index * 3 % 256 : 255};
}

static pt_rgba wanted_pixel(layout format, int pixel)
{
    if (format.type == PNG_COLOR_TYPE_PALETTE) {
        return palette_entry(format, sample(format, pixel, 0));
    }
    uint8_t values[4] = {0};
    bool keyed = format.has_trns;
    for (int channel = 0; channel < format.channels; channel++) {
        values[channel] = (uint8_t)lround(sample(format, pixel, channel) * 255.0 / ((1 << format.depth) - 1));
        keyed &= sample(format, pixel, channel) == sample(format, 0, channel);
    }
    const uint8_t alpha = format.type & PNG_COLOR_MASK_ALPHA ? values[format.channels - 1] : 255 * !keyed;
    const bool grey = format.channels < 3;
    return (pt_rgba){values[0], values[grey ? 0 : 1], values[grey ? 0 : 2], alpha};
}

/* Without a palette, the transparent colour is the first pixel's. */
static void describe_colours(png_structp png, png_infop info, layout format)
{
    png_color palette[256];
    png_byte alphas[256];
    for (int i = 0; i < 256; i++) {
        const pt_rgba entry = palette_entry(format, i);
        palette[i] = (png_color){entry.r, entry.g, entry.b};
        alphas[i] = entry.a;
    }
    const int count = format.type == PNG_COLOR_TYPE_PALETTE ? 1 << format.depth : 0;
    if (count > 0) {
        png_set_PLTE(png, info, palette, count);
    }
    png_color_16 key = {0, sample(format, 0, 0), sample(format, 0, 1), sample(format, 0, 2),
                        sample(format, 0, 0)};
    if (format.has_trns) {
        png_set_tRNS(png, info, count > 0 ? alphas : NULL, count, &key);
    }
    png_set_gAMA(png, info, 1.0); /* which must be ignored */
}

static pt_buffer write_with_libpng(layout format)
{
    pt_buffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append, NULL);
    png_set_IHDR(png, info, WIDTH, HEIGHT, format.depth, format.type, format.interlaced, 0, 0);
    describe_colours(png, info, format);

    png_byte bytes[HEIGHT][WIDTH * 8];
    png_bytep rows[HEIGHT];
    for (int y = 0; y < HEIGHT; y++) {
        png_bytep cursor = rows[y] = bytes[y];
        for (int i = 0; i < WIDTH * format.channels; i++) {
            const int value = sample(format, y * WIDTH + i / format.channels, i % format.channels);
            if (format.depth == 16) {
                *cursor++ = value >> 8;
            }
            *cursor++ = value & 255;
        }
    }
    png_set_rows(png, info, rows);
    png_write_png(png, info, PNG_TRANSFORM_PACKING, NULL);
    png_destroy_write_struct(&png, &info);
    return file;
}

static void assert_decodes(layout format)
{
    pt_error error;
    pt_buffer file = write_with_libpng(format);
    pt_picture picture = plain_picture(1, 1, SLATE);
    assert_ok(pt_image_decode(file.bytes, file.size, &picture, &error));
    assert_true(picture.width == WIDTH && picture.height == HEIGHT && picture.tile_used[0]);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        assert_true(pt_rgba_equal(picture.pixels[i], wanted_pixel(format, i)));
    }
    pt_picture_release(&picture);
    pt_buffer_release(&file);
}

PROPERTY_TEST(every_colour_type_and_depth_decodes)
{
    const struct {
        int type, channels, least_depth, most_depth;
    } types[] = {
        {PNG_COLOR_TYPE_GRAY, 1, 1, 16}, {PNG_COLOR_TYPE_PALETTE, 1, 1, 8}, {PNG_COLOR_TYPE_GA, 2, 8, 16},
        {PNG_COLOR_TYPE_RGB, 3, 8, 16},  {PNG_COLOR_TYPE_RGBA, 4, 8, 16},
    };
    for (int i = 0; i < PT_COUNT_OF(types); i++) {
        const int variants = types[i].type & PNG_COLOR_MASK_ALPHA ? 2 : 4;
        for (int depth = types[i].least_depth; depth <= types[i].most_depth; depth *= 2) {
            for (int variant = 0; variant < variants; variant++) {
                assert_decodes((layout){types[i].type, depth, types[i].channels, variant & 1, variant & 2});
            }
        }
    }
}

PROPERTY_TEST(every_prefix_and_every_changed_byte_of_the_pixels_is_refused)
{
    pt_error error;
    pt_picture picture = {0};
    pt_buffer file = write_with_libpng((layout){PNG_COLOR_TYPE_RGB, 8, 3, .interlaced = true});
    for (size_t size = 1; size < file.size; size++) {
        uint8_t *prefix = memcpy(malloc(size), file.bytes, size);
        assert_int_equal(pt_image_decode(prefix, size, &picture, &error), PT_BAD_INPUT);
        free(prefix);
    }
    const uint8_t *data = memmem(file.bytes, file.size, "IDAT", 4);
    for (size_t at = data - file.bytes; at < file.size - 12; at++) {
        file.bytes[at] ^= 0x10;
        assert_int_equal(pt_image_decode(file.bytes, file.size, &picture, &error), PT_BAD_INPUT);
        assert_contains(error.message, "damaged PNG");
        file.bytes[at] ^= 0x10;
    }
    assert_null(picture.pixels);
    pt_buffer_release(&file);
}

TEST(sizes_past_the_limit_or_past_the_data_are_refused)
{
    pt_error error;
    pt_picture picture = {0};
    for (int side = 16384; side <= 16385; side++) {
        pt_buffer file = {0};
        png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
        png_infop info = png_create_info_struct(png);
        png_set_write_fn(png, &file, append, NULL);
        png_set_IHDR(png, info, side, side, 8, PNG_COLOR_TYPE_RGB, 0, 0, 0);
        png_write_info(png, info);
        png_write_chunk(png, (png_const_bytep) "IDAT", (png_const_bytep) "rubbish", 7);
        png_destroy_write_struct(&png, &info);

        assert_int_equal(pt_image_decode(file.bytes, file.size, &picture, &error), PT_BAD_INPUT);
        assert_contains(error.message, side == 16384 ? "ends too soon" : "16385x16385");
        pt_buffer_release(&file);
    }
}

TEST(libpng_reads_what_is_written_and_alpha_is_stored_only_if_needed)
{
    const pt_rgba backgrounds[] = {SLATE, {0}, SLATE};
    for (int i = 0; i < PT_COUNT_OF(backgrounds); i++) {
        pt_error error;
        pt_picture picture = plain_picture(101, 67, backgrounds[i]);
        paint_ball(&picture, 80, 50, 30, (pt_rgba){250, 120, 30, 255});
        paint(&picture, 100, 66, (pt_rgba){1, 2, 3, i == 2 ? 254 : 255});
        pt_buffer file = {0};
        assert_ok(pt_png_encode(&picture, (pt_png_origin){0}, NULL, &file, &error));

        png_image image = {.version = PNG_IMAGE_VERSION};
        assert_true(png_image_begin_read_from_memory(&image, file.bytes, file.size));
        assert_int_equal(image.format, i == 0 ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA);
        pt_picture read = plain_picture((int)image.width, (int)image.height, SLATE);
        image.format = PNG_FORMAT_RGBA;
        assert_true(png_image_finish_read(&image, NULL, read.pixels, 0, NULL));
        assert_same_pixels(&read, &picture);
        pt_picture_release(&read);
        pt_picture_release(&picture);
        pt_buffer_release(&file);
    }
}

PROPERTY_TEST(bands_of_noise_join_into_one_stream_with_the_same_bytes_on_any_threads)
{
    const int sizes[][2] = {{1, 1}, {3, 16384}, {16384, 5}, {511, 333}};
    pt_thread_pool *pool = pt_thread_pool_create(3);
    rng rng = {5};
    for (int i = 0; i < PT_COUNT_OF(sizes); i++) {
        pt_error error;
        pt_picture picture = plain_picture(sizes[i][0], sizes[i][1], SLATE);
        for (int at = 0; at < picture.width * picture.height; at++) {
            picture.pixels[at] = random_colour(&rng);
            picture.pixels[at].a = i % 2 ? (uint8_t)rng_bits(&rng) : 255;
        }
        pt_buffer files[2] = {{0}, {0}};
        assert_ok(pt_png_encode(&picture, (pt_png_origin){0}, NULL, &files[0], &error));
        assert_ok(pt_png_encode(&picture, (pt_png_origin){0}, pool, &files[1], &error));
        assert_int_equal(files[0].size, files[1].size);
        assert_memory_equal(files[0].bytes, files[1].bytes, files[0].size);
        pt_picture read = {0};
        assert_ok(pt_image_decode(files[1].bytes, files[1].size, &read, &error));
        assert_same_pixels(&read, &picture);
        pt_picture_release(&read);
        pt_picture_release(&picture);
        pt_buffer_release(&files[0]);
        pt_buffer_release(&files[1]);
    }
    pt_thread_pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_colour_type_and_depth_decodes),
        cmocka_unit_test(every_prefix_and_every_changed_byte_of_the_pixels_is_refused),
        cmocka_unit_test(sizes_past_the_limit_or_past_the_data_are_refused),
        cmocka_unit_test(libpng_reads_what_is_written_and_alpha_is_stored_only_if_needed),
        cmocka_unit_test(bands_of_noise_join_into_one_stream_with_the_same_bytes_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
