#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <jpeglib.h>

#include "image/decode.h"
#include "image/pictures.h"
#include "image/row_reader.h"
#include "support/decoders.h"

enum { WIDTH = 45, HEIGHT = 30 };

typedef struct jpeg_file {
    unsigned char *bytes;
    unsigned long size;
} jpeg_file;

static pt_picture gradient(bool grey)
{
    pt_picture picture = plain_picture(WIDTH, HEIGHT, SLATE);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        const uint8_t across = 20 + 3 * (i % WIDTH);
        picture.pixels[i] = (pt_rgba){across, grey ? across : 4 * (i / WIDTH), grey ? across : 150, 255};
    }
    return picture;
}

/* Inks are stored as Adobe does, with 255 for none. A fifth of the light is taken by black. */
static jpeg_file write_with_libjpeg(const pt_picture *picture, J_COLOR_SPACE space, bool progressive)
{
    const bool inks = space == JCS_CMYK || space == JCS_YCCK;
    jpeg_file file = {0};
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &file.bytes, &file.size);
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.input_components = 4;
    jpeg.in_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, space);
    jpeg_set_quality(&jpeg, 95, TRUE);
    if (progressive) {
        jpeg_simple_progression(&jpeg);
    }
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < HEIGHT; y++) {
        pt_rgba row[WIDTH];
        for (int x = 0; x < WIDTH; x++) {
            const pt_rgba pixel = picture->pixels[y * WIDTH + x];
            row[x] = inks ? (pt_rgba){pixel.r * 5 / 4, pixel.g * 5 / 4, pixel.b * 5 / 4, 204} : pixel;
        }
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){(JSAMPROW)row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return file;
}

TEST(every_colour_space_decodes)
{
    const J_COLOR_SPACE spaces[] = {JCS_GRAYSCALE, JCS_YCbCr, JCS_RGB, JCS_CMYK, JCS_YCCK};
    for (int i = 0; i < 2 * PT_COUNT_OF(spaces); i++) {
        pt_error error;
        pt_picture wanted = gradient(spaces[i / 2] == JCS_GRAYSCALE);
        const jpeg_file file = write_with_libjpeg(&wanted, spaces[i / 2], i % 2);
        pt_picture got = plain_picture(1, 1, SLATE);
        assert_ok(pt_image_decode(file.bytes, file.size, &got, &error));
        assert_true(picture_psnr(&wanted, &got) > 42);
        assert_int_equal(got.pixels[WIDTH * HEIGHT - 1].a, 255);
        pt_picture_release(&got);
        pt_picture_release(&wanted);
        free(file.bytes);
    }
}

TEST(every_prefix_is_refused_in_silence)
{
    pt_error error;
    pt_picture source = gradient(false);
    const jpeg_file file = write_with_libjpeg(&source, JCS_YCbCr, true);
    FILE *complaints = tmpfile();
    const int real_stderr = dup(STDERR_FILENO);
    dup2(fileno(complaints), STDERR_FILENO);
    size_t refused = 0;
    for (size_t size = 1; size < file.size; size++) {
        uint8_t *prefix = memcpy(malloc(size), file.bytes, size);
        refused += pt_image_decode(prefix, size, &source, &error) == PT_BAD_INPUT;
        free(prefix);
    }
    dup2(real_stderr, STDERR_FILENO);
    close(real_stderr);
    assert_int_equal(refused, file.size - 1);
    assert_int_equal(lseek(fileno(complaints), 0, SEEK_END), 0);
    fclose(complaints);
    pt_picture_release(&source);
    free(file.bytes);
}

static void assert_check_matches_decode(const uint8_t *bytes, size_t size, int *refused)
{
    pt_error error;
    pt_picture picture = {0};
    pt_image_info info;
    const pt_status status = pt_image_decode(bytes, size, &picture, &error);
    assert_int_equal(pt_image_check(bytes, size, &info, &error), status);
    assert_true(status != PT_OK || (info.width == picture.width && info.height == picture.height));
    *refused += status != PT_OK;
    pt_picture_release(&picture);
}

PROPERTY_TEST(checking_refuses_just_what_decoding_does)
{
    rng rng = {1};
    pt_picture source = gradient(false);
    for (int i = 0; i < 300; i++) {
        source.pixels[rng_below(&rng, WIDTH * HEIGHT)] = random_colour(&rng);
    }
    for (int progressive = 0; progressive < 2; progressive++) {
        const jpeg_file file = write_with_libjpeg(&source, JCS_YCbCr, progressive);
        int refused = 0;
        assert_check_matches_decode(file.bytes, file.size, &refused);
        assert_int_equal(refused, 0);
        const uint8_t *scan = memmem(file.bytes, file.size, "\xff\xda", 2);
        for (size_t at = (size_t)(scan - file.bytes); at < file.size; at++) {
            assert_check_matches_decode(file.bytes, at, &refused);
            file.bytes[at] ^= 0x10;
            assert_check_matches_decode(file.bytes, file.size, &refused);
            file.bytes[at] ^= 0x10;
        }
        assert_true(refused > 1000);
        free(file.bytes);
    }
    pt_picture_release(&source);
}

TEST(a_size_past_the_limit_and_other_formats_are_refused)
{
    pt_error error;
    pt_picture picture = gradient(true);
    const jpeg_file file = write_with_libjpeg(&picture, JCS_GRAYSCALE, false);
    uint8_t *frame_header = memmem(file.bytes, file.size, "\xff\xc0", 2);
    frame_header[5] = 0x40; /* the height's upper byte */
    assert_int_equal(pt_image_decode(file.bytes, file.size, &picture, &error), PT_BAD_INPUT);
    assert_contains(error.message, "45x16414");
    assert_int_equal(pt_image_decode((const uint8_t *)"<html>", 6, &picture, &error), PT_BAD_INPUT);
    assert_contains(error.message, "not PNG, JPEG, WebP");
    assert_int_equal(picture.height, HEIGHT);
    pt_picture_release(&picture);
    free(file.bytes);
}
int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_colour_space_decodes),
        cmocka_unit_test(every_prefix_is_refused_in_silence),
        cmocka_unit_test(checking_refuses_just_what_decoding_does),
        cmocka_unit_test(a_size_past_the_limit_and_other_formats_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
