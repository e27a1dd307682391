/* Pictures that ImageMagick writes, against what it reads back from them. */
#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>

#include "base/block.h"
#include "image/decode.h"
#include "image/png.h"
#include "io/common/image_loader.h"
#include "support/shell.h"

enum { WIDTH = 37, HEIGHT = 29 };

typedef struct kind {
    const char *options, *file;
    int tolerance; /* of a channel: decoders of lossy formats round differently */
} kind;

#define CLEAR_ROWS "-channel RGBA -fx 'j<9?0:u' +channel"

static const kind KINDS[] = {
    {"-alpha off", "b.tga", 0},
    {"-compress RLE", "b.tga", 0},
    {"-orient TopLeft -compress none", "b.tga", 0},
    {"-orient TopRight -compress none", "b.tga", 0},
    {"-alpha off -colorspace Gray -type Grayscale", "b.tga", 0},
    {"-alpha off -colors 16 -type Palette -compress RLE", "b.tga", 0},
    {"", "b.bmp", 0},
    {"-alpha off -type TrueColor -define bmp:format=bmp3", "b.bmp", 0},
    {"-alpha off -colors 100 -compress none -define bmp:format=bmp3", "b.bmp", 0},
    {"-alpha off -define bmp:format=bmp2", "b.bmp", 0},
    {"-alpha off -monochrome -define bmp:format=bmp3", "b.bmp", 0},
    {"-alpha off -define bmp:subtype=RGB565", "b.bmp", 1},
    {CLEAR_ROWS, "b.bmp", 0},
    {CLEAR_ROWS " -compress RLE", "b.tga", 0},
    {"-alpha off", "b.gif", 0},
    {"-alpha off -interlace GIF", "b.gif", 0},
    {CLEAR_ROWS, "b.gif", 0},
    {"-interlace PNG", "b.png", 0},
    {"-alpha off -depth 4", "b.pgm", 0},
    {"-alpha off -depth 8", "b.ppm", 0},
    {"-alpha off -type TrueColor -depth 8 -compress RLE", "b.psd", 0},
    {"-alpha off -colorspace Gray -depth 8 -compress none", "b.psd", 0},
    {"-define webp:lossless=true", "b.webp", 0},
    {"-quality 80", "b.webp", 0},
    {"-define dds:compression=none", "b.dds", 0},
    {"-alpha off -define dds:compression=dxt1", "b.dds", 2},
    {"-define dds:compression=dxt5", "b.dds", 2},
#ifdef PT_TIFF_LIBRARY
    {"-depth 8 -compress LZW", "b.tif", 0},
    {"-alpha off -depth 16 -compress Zip -define tiff:endian=msb", "b.tif", 1},
    {"-alpha off -colorspace Gray -depth 8", "b.tif", 0},
    {"-depth 8 -define tiff:tile-geometry=16x16", "b.tif", 0},
    {"-depth 8 -orient BottomLeft -compress LZW -define tiff:rows-per-strip=8", "b.tif", 0},
    {"-alpha off -depth 8 -interlace plane -define tiff:rows-per-strip=8", "b.tif", 0},
    {"-alpha off -colors 16 -type Palette", "b.tif", 1},
#endif
};

/* The picture's colours, and its alpha down from 255 to 32, differ in every direction. */
static int draw_picture(void **state)
{
    enter_scratch_folder(state);
    shell_ok("convert -size %dx%d xc: -sparse-color Barycentric '0,0 red 36,0 lime 0,28 blue' -alpha set "
             "-channel A -fx '1-(i+j)/73' +channel PNG32:a.png",
             WIDTH, HEIGHT);
    return 0;
}

static pt_buffer write_kind(const kind *wanted)
{
    shell_ok("convert a.png %s %s", wanted->options, wanted->file);
    return read_file(wanted->file);
}

static int largest_difference(const pt_picture *a, const pt_picture *b)
{
    assert_int_equal(a->width, b->width);
    assert_int_equal(a->height, b->height);
    int largest = 0;
    for (int i = 0; i < 4 * a->width * a->height; i++) {
        largest = pt_max(largest, abs(((const uint8_t *)a->pixels)[i] - ((const uint8_t *)b->pixels)[i]));
    }
    return largest;
}

TEST(each_format_is_kept_with_the_same_pixels)
{
    for (int i = 0; i < PT_COUNT_OF(KINDS); i++) {
        pt_error error;
        pt_buffer bytes = write_kind(&KINDS[i]);
        shell_ok("convert '%s[0]' -auto-orient PNG32:b.png", KINDS[i].file);
        pt_picture wanted = read_png("b.png");
        pt_picture found = {0};
        const pt_image *image = NULL;
        assert_ok(pt_image_create(bytes.bytes, bytes.size, PT_TEXTURE_COLOUR, &image, &error));
        assert_memory_equal(image->bytes, strstr(KINDS[i].file, "webp") ? "RIFF" : "\x89PNG", 4);
        assert_int_equal(image->info.is_opaque, pt_picture_is_opaque(&wanted));
        assert_ok(pt_image_decode(image->bytes, (size_t)pt_count(image->bytes), &found, &error));
        if (largest_difference(&found, &wanted) > KINDS[i].tolerance) {
            fail_msg("%s %s is off by %d", KINDS[i].options, KINDS[i].file,
                     largest_difference(&found, &wanted));
        }
        pt_block_release(image);
        pt_picture_release(&found);
        pt_picture_release(&wanted);
        pt_buffer_release(&bytes);
    }
}

TEST(converting_by_rows_gives_the_png_of_the_whole_picture)
{
    static const kind TALL[] = {{"-scale 300x401!", "b.bmp", 0}, {"-alpha off -scale 300x330!", "b.tga", 0}};
    for (int i = 0; i < PT_COUNT_OF(TALL); i++) {
        pt_error error;
        pt_buffer bytes = write_kind(&TALL[i]);
        pt_picture picture = {0};
        pt_buffer whole = {0};
        pt_buffer by_rows = {0};
        pt_byte_source file;
        assert_ok(pt_image_decode(bytes.bytes, bytes.size, &picture, &error));
        assert_ok(pt_png_encode(&picture, (pt_png_origin){0}, NULL, &whole, &error));
        assert_ok(pt_byte_source_open(&file, TALL[i].file, &error));
        assert_ok(pt_image_convert_to_png(&file, &by_rows, &error));
        assert_int_equal(by_rows.size, whole.size);
        assert_memory_equal(by_rows.bytes, whole.bytes, whole.size);
        pt_byte_source_close(&file);
        pt_buffer_release(&by_rows);
        pt_buffer_release(&whole);
        pt_picture_release(&picture);
        pt_buffer_release(&bytes);
    }
}

TEST(a_large_lossy_webp_has_no_seam_between_its_bands)
{
    pt_error error;
    pt_buffer bytes = write_kind(&(kind){"-alpha off -write mpr:tile +delete -size 3001x2201 tile:mpr:tile "
                                         "-define webp:method=0",
                                         "b.webp", 0});
    pt_picture picture = {0};
    assert_ok(pt_image_decode(bytes.bytes, bytes.size, &picture, &error));
    uint8_t *wanted = WebPDecodeRGBA(bytes.bytes, bytes.size, &(int){0}, &(int){0});
    assert_int_equal(memcmp(picture.pixels, wanted, 3001 * 2201 * sizeof(pt_rgba)), 0);
    WebPFree(wanted);
    pt_picture_release(&picture);
    pt_buffer_release(&bytes);
}

/* ImageMagick's libjpeg holds its coefficients in its own arrays. */
TEST(a_large_progressive_jpeg_keeps_every_coefficient)
{
    pt_error error;
    pt_buffer bytes = write_kind(&(kind){
        "-alpha off -write mpr:tile +delete -size 2101x2003 tile:mpr:tile -interlace JPEG", "b.jpg", 0});
    shell_ok("convert b.jpg -depth 8 rgba:b.raw");
    pt_buffer wanted = read_file("b.raw");
    pt_picture picture = {0};
    assert_ok(pt_image_decode(bytes.bytes, bytes.size, &picture, &error));
    assert_int_equal(wanted.size, 2101 * 2003 * sizeof(pt_rgba));
    assert_int_equal(memcmp(picture.pixels, wanted.bytes, wanted.size), 0);
    pt_picture_release(&picture);
    pt_buffer_release(&wanted);
    pt_buffer_release(&bytes);
}

TEST(a_tga_packet_may_go_on_into_the_next_row)
{
    /* Grey, 2x3, from the bottom: three times 10, then 20, 30 and 40. */
    static const uint8_t TGA[] = {[2] = 11, [12] = 2, [14] = 3, [16] = 8, [18] = 0x82, 10, 0x02, 20, 30, 40};
    static const uint8_t WANTED[] = {30, 40, 10, 20, 10, 10};
    pt_error error;
    pt_picture picture = {0};
    assert_ok(pt_image_decode(TGA, sizeof TGA, &picture, &error));
    for (int i = 0; i < PT_COUNT_OF(WANTED); i++) {
        assert_int_equal(picture.pixels[i].g, WANTED[i]);
    }
    pt_picture_release(&picture);
}

/* A file may end in something that the picture does not need, such as smaller levels. */
TEST(a_file_that_is_cut_short_is_refused_or_loses_no_pixel)
{
    for (int i = 0; i < PT_COUNT_OF(KINDS); i++) {
        pt_error error;
        pt_buffer bytes = write_kind(&KINDS[i]);
        pt_picture whole = {0};
        pt_picture part = {0};
        assert_ok(pt_image_decode(bytes.bytes, bytes.size, &whole, &error));
        for (size_t size = 1; size < bytes.size; size += size < 160 || bytes.size - size < 160 ? 1 : 37) {
            uint8_t *prefix = memcpy(malloc(size), bytes.bytes, size);
            const pt_status status = pt_image_decode(prefix, size, &part, &error);
            if (status == PT_OK ? largest_difference(&part, &whole) > 0 : status != PT_BAD_INPUT) {
                fail_msg("%s %s, cut to %zu of %zu bytes", KINDS[i].options, KINDS[i].file, size, bytes.size);
            }
            free(prefix);
        }
        pt_picture_release(&whole);
        pt_picture_release(&part);
        pt_buffer_release(&bytes);
    }
}

TEST(a_png_or_jpeg_that_lacks_only_its_end_marker_gets_it_back)
{
    static const struct {
        kind kind;
        size_t marker_bytes;
    } files[] = {{{"-strip", "b.png", 0}, 12}, {{"", "b.jpg", 0}, 2}, {{"-interlace JPEG", "b.jpg", 0}, 2}};
    for (int i = 0; i < PT_COUNT_OF(files); i++) {
        pt_error error;
        pt_buffer bytes = write_kind(&files[i].kind);
        const pt_image *image = NULL;
        for (size_t lost = 1; lost <= files[i].marker_bytes; lost++) {
            assert_ok(pt_image_create(bytes.bytes, bytes.size - lost, PT_TEXTURE_COLOUR, &image, &error));
            assert_int_equal(pt_count(image->bytes), bytes.size);
            assert_memory_equal(image->bytes, bytes.bytes, bytes.size);
            pt_block_release(image);
        }
        assert_int_equal(pt_image_create(bytes.bytes, bytes.size - 30, PT_TEXTURE_COLOUR, &image, &error),
                         PT_BAD_INPUT);
        pt_buffer_release(&bytes);
    }
}

TEST(a_psds_fourth_channel_leaves_its_colours_alone)
{
    static const uint8_t PSD[] = {
        '8', 'B', 'P', 'S', 0, 1, [13] = 4, [17] = 1, [21] = 1, [23] = 8, [25] = 3, [40] = 10, 20, 30, 40};
    pt_error error;
    pt_picture picture = {0};
    assert_ok(pt_image_decode(PSD, sizeof PSD, &picture, &error));
    assert_true(pt_rgba_equal(picture.pixels[0], (pt_rgba){10, 20, 30, 40}));
    pt_picture_release(&picture);
}

TEST(a_tga_with_a_blank_fourth_channel_is_opaque_and_a_huge_one_is_refused)
{
    uint8_t tga[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 32, [18] = 30, 20, 10, 0};
    pt_error error;
    pt_picture picture = {0};
    assert_ok(pt_image_decode(tga, sizeof tga, &picture, &error));
    assert_true(pt_rgba_equal(picture.pixels[0], (pt_rgba){10, 20, 30, 255}));
    tga[13] = tga[15] = 0x3f;
    assert_int_equal(pt_image_decode(tga, sizeof tga, &picture, &error), PT_BAD_INPUT);
    assert_contains(error.message, "cut short");
    tga[13] = 0x40;
    assert_int_equal(pt_image_decode(tga, sizeof tga, &picture, &error), PT_BAD_INPUT);
    assert_contains(error.message, "limit of 16384");
    pt_picture_release(&picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_is_kept_with_the_same_pixels),
        cmocka_unit_test(converting_by_rows_gives_the_png_of_the_whole_picture),
        cmocka_unit_test(a_large_lossy_webp_has_no_seam_between_its_bands),
        cmocka_unit_test(a_large_progressive_jpeg_keeps_every_coefficient),
        cmocka_unit_test(a_tga_packet_may_go_on_into_the_next_row),
        cmocka_unit_test(a_file_that_is_cut_short_is_refused_or_loses_no_pixel),
        cmocka_unit_test(a_png_or_jpeg_that_lacks_only_its_end_marker_gets_it_back),
        cmocka_unit_test(a_psds_fourth_channel_leaves_its_colours_alone),
        cmocka_unit_test(a_tga_with_a_blank_fourth_channel_is_opaque_and_a_huge_one_is_refused),
    };
    return cmocka_run_group_tests(tests, draw_picture, leave_scratch_folder);
}
