/* Our decoder of lossless data and alpha, against libwebp, on what libwebp's encoder writes. */
#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>
#include <webp/encode.h>

#include "image/decode.h"
#include "support/test.h"

/* Patches of noise, gradients and repeats, so that the encoder uses each transform, copies and the cache.
 * With a palette, the picture has at most so many colours. */
static void draw(WebPPicture *picture, rng *rng, int palette)
{
    const uint32_t tint = rng_bits(rng);
    const int side = 4 + rng_below(rng, 30);
    const int repeat = 1 + rng_below(rng, 8) * picture->width + rng_below(rng, 16);
    for (int i = 0; i < picture->width * picture->height; i++) {
        const uint32_t x = (uint32_t)(i % picture->width);
        const uint32_t y = (uint32_t)(i / picture->width);
        const uint32_t smooth =
            (3 * x + y) % 256 * 0x010101U + (x * y / 8 % 256 << 24) + (rng_bits(rng) & 0x01030107U);
        const uint32_t kinds[] = {smooth, rng_bits(rng), smooth ^ tint, tint * (uint32_t)rng_below(rng, 9)};
        const int kind = ((int)x / side + 2 * ((int)y / side)) % (PT_COUNT_OF(kinds) + 1);
        if (kind == PT_COUNT_OF(kinds)) {
            picture->argb[i] = picture->argb[pt_max(i - repeat, 0)];
        } else {
            picture->argb[i] = palette ? tint * (1 + kinds[kind] / 8 % (uint32_t)palette) : kinds[kind];
        }
    }
}

/* The caller clears the writer. */
static WebPMemoryWriter encode_at_random(rng *rng, int longest_side)
{
    static const int PALETTES[] = {0, 0, 0, 0, 2, 4, 13, 200};
    WebPConfig config;
    WebPPicture picture;
    WebPMemoryWriter file;
    assert_true(WebPConfigInit(&config) && WebPPictureInit(&picture));
    config.lossless = rng_below(rng, 3) > 0;
    config.method = rng_below(rng, 6);
    config.quality = (float)rng_below(rng, 90);
    config.alpha_compression = rng_below(rng, 4) > 0;
    config.alpha_filtering = rng_below(rng, 3);
    WebPMemoryWriterInit(&file);
    picture.use_argb = 1;
    picture.width = 1 + rng_below(rng, longest_side);
    picture.height = 1 + rng_below(rng, longest_side);
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &file;
    assert_true(WebPPictureAlloc(&picture));
    draw(&picture, rng, PALETTES[rng_below(rng, PT_COUNT_OF(PALETTES))]);
    assert_true(WebPEncode(&config, &picture));
    WebPPictureFree(&picture);
    return file;
}

/* Returns whether both decoders accept the file. */
static bool assert_same_if_accepted(const WebPMemoryWriter *file)
{
    pt_error error;
    pt_picture ours = {0};
    uint8_t *theirs = WebPDecodeRGBA(file->mem, file->size, &(int){0}, &(int){0});
    const bool is_accepted = pt_image_decode(file->mem, file->size, &ours, &error) == PT_OK && theirs;
    if (is_accepted) {
        assert_int_equal(memcmp(ours.pixels, theirs, (size_t)(ours.width * ours.height) * sizeof(pt_rgba)),
                         0);
    }
    WebPFree(theirs);
    pt_picture_release(&ours);
    return is_accepted;
}

PROPERTY_TEST(every_pixel_equals_libwebps)
{
    rng rng = {1};
    for (int i = 0; i < 60; i++) {
        WebPMemoryWriter file = encode_at_random(&rng, 130);
        assert_true(assert_same_if_accepted(&file));
        WebPMemoryWriterClear(&file);
    }
}

/* The encoder seldom chooses some filters, but any bytes are valid under each. */
TEST(each_alpha_filter_equals_libwebps)
{
    enum { SIDE = 20, ALPHA_HEADER_AT = 38 };
    rng rng = {2};
    pt_rgba pixels[SIDE * SIDE];
    for (int i = 0; i < PT_COUNT_OF(pixels); i++) {
        pixels[i] = (pt_rgba){.a = (uint8_t)rng_below(&rng, 256)};
    }
    WebPMemoryWriter file = {0};
    file.size = WebPEncodeRGBA((const uint8_t *)pixels, SIDE, SIDE, sizeof pixels / SIDE, 50, &file.mem);
    assert_memory_equal(file.mem + ALPHA_HEADER_AT - 8, "ALPH", 4);
    for (int filter = 0; filter < 4; filter++) {
        file.mem[ALPHA_HEADER_AT] = (uint8_t)((file.mem[ALPHA_HEADER_AT] & ~0x0c) | filter << 2);
        assert_true(assert_same_if_accepted(&file));
    }
    WebPMemoryWriterClear(&file);
}

PROPERTY_TEST(a_damaged_file_is_refused_or_read_as_libwebp_reads_it)
{
    enum { HEADER_BYTES = 30 };
    rng rng = {3};
    for (int i = 0; i < 20; i++) {
        WebPMemoryWriter file = encode_at_random(&rng, 40);
        for (int trial = 0; file.size > HEADER_BYTES && trial < 60; trial++) {
            uint8_t *byte = &file.mem[HEADER_BYTES + rng_below(&rng, (int)file.size - HEADER_BYTES)];
            const uint8_t bit = (uint8_t)(1 << rng_below(&rng, 8));
            *byte ^= bit;
            (void)assert_same_if_accepted(&file);
            *byte ^= bit;
        }
        WebPMemoryWriterClear(&file);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_equals_libwebps),
        cmocka_unit_test(each_alpha_filter_equals_libwebps),
        cmocka_unit_test(a_damaged_file_is_refused_or_read_as_libwebp_reads_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
