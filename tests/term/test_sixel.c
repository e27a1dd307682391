#include "support/test.h"

#include <stdlib.h>

#include "image/pictures.h"
#include "support/decoders.h"
#include "term/sixel.h"

static pt_buffer encode(const pt_picture *picture, int registers)
{
    pt_error error;
    pt_buffer image = {0};
    pt_sixel *sixel = pt_sixel_create();
    assert_ok(pt_sixel_encode(sixel, picture, registers, &image, &error));
    pt_sixel_destroy(sixel);
    return image;
}

static pt_picture balls(void)
{
    pt_picture picture = plain_picture(400, 301, SLATE);
    paint_ball(&picture, 100, 150, 80, (pt_rgba){230, 90, 60, 255});
    paint_ball(&picture, 200, 120, 60, (pt_rgba){80, 200, 120, 255});
    paint_ball(&picture, 380, 280, 70, (pt_rgba){240, 240, 240, 255});
    return picture;
}

/* Multiples of 51 are whole percentages, which sixel holds exactly. */
static pt_rgba exact_colour(rng *rng)
{
    return (pt_rgba){51 * rng_below(rng, 6), 51 * rng_below(rng, 6), 51 * rng_below(rng, 6), 255};
}

PROPERTY_TEST(few_colours_come_back_exactly_at_any_size)
{
    rng rng = {1};
    pt_error error;
    pt_sixel *sixel = pt_sixel_create();
    for (int round = 0; round < 200; round++) {
        pt_rgba colours[40];
        for (int i = 0; i < PT_COUNT_OF(colours); i++) {
            colours[i] = exact_colour(&rng);
        }
        const int width = round % 50 == 49 ? 1000 + 60 * round : 1 + rng_below(&rng, 200);
        pt_picture picture = plain_picture(width, 1 + round % (width > 1000 ? 5 : 71), exact_colour(&rng));
        paint_strokes(&picture, &rng, rng_below(&rng, 2 << round % 13), 1 + round % 9, colours,
                      PT_COUNT_OF(colours));
        pt_buffer image = {0};
        assert_ok(pt_sixel_encode(sixel, &picture, 256, &image, &error));
        pt_picture shown = decode_sixel(image.bytes, image.size);
        assert_same_pixels(&shown, &picture);
        pt_picture_release(&shown);
        pt_picture_release(&picture);
        pt_buffer_release(&image);
    }
    pt_sixel_destroy(sixel);
}

TEST(thin_lines_keep_their_colours_in_a_large_picture)
{
    pt_picture picture = balls();
    for (int i = 0; i < 30; i++) {
        paint(&picture, 90 + i, 150, (pt_rgba){255, 0, 255, 255});
        paint(&picture, 90, 149 - i, (pt_rgba){0, 255, 0, 255});
        paint(&picture, 89 - i, 151 + i, (pt_rgba){0, 0, 255, 255});
    }
    pt_buffer image = encode(&picture, 256);
    pt_picture shown = decode_sixel(image.bytes, image.size);
    const int on_lines[] = {150 * 400 + 100, 140 * 400 + 90, 160 * 400 + 80};
    for (int i = 0; i < PT_COUNT_OF(on_lines); i++) {
        assert_true(pt_rgba_equal(shown.pixels[on_lines[i]], picture.pixels[on_lines[i]]));
    }
    pt_picture_release(&shown);
    pt_picture_release(&picture);
    pt_buffer_release(&image);
}

TEST(a_plain_picture_is_one_run_a_band_with_the_last_masked)
{
    pt_picture picture = plain_picture(20, 8, (pt_rgba){255, 51, 0, 255});
    pt_buffer image = encode(&picture, 256);
    assert_string_equal(pt_buffer_text(&image), "\033P0;1;0q\"1;1;20;8#0;2;100;20;0#0!20~-#0!20B\033\\");
    pt_buffer_release(&image);
    pt_picture_release(&picture);
}

TEST(shading_stays_close_within_the_registers)
{
    const struct {
        int registers, used;
        double decibels;
    } cases[] = {{1024, 256, 42}, {256, 256, 42}, {16, 16, 28}, {0, 2, 12}};
    pt_picture picture = balls();
    for (int i = 0; i < PT_COUNT_OF(cases); i++) {
        pt_buffer image = encode(&picture, cases[i].registers);
        for (const char *at = strchr(pt_buffer_text(&image), '#'); at; at = strchr(at + 1, '#')) {
            assert_in_range(atoi(at + 1), 0, cases[i].used - 1);
        }
        pt_picture shown = decode_sixel(image.bytes, image.size);
        assert_true(foreground_psnr(&picture, &shown) > cases[i].decibels);
        pt_picture_release(&shown);
        pt_buffer_release(&image);
    }
    pt_picture_release(&picture);
}

PROPERTY_TEST(neither_earlier_images_nor_the_tile_mask_change_the_bytes)
{
    pt_error error;
    pt_picture picture = balls();
    pt_buffer wanted = encode(&picture, 256);

    pt_picture other = plain_picture(400, 301, SLATE);
    rng rng = {2};
    for (int i = 0; i < 400 * 301; i++) {
        paint(&other, i % 400, i / 400, random_colour(&rng));
    }
    pt_sixel *sixel = pt_sixel_create();
    pt_buffer got = {0};
    assert_ok(pt_sixel_encode(sixel, &other, 256, &got, &error));
    pt_buffer_clear(&got);
    pt_picture_mark_used(&picture, 0, 0, picture.width, picture.height);
    assert_ok(pt_sixel_encode(sixel, &picture, 256, &got, &error));
    assert_string_equal(pt_buffer_text(&got), pt_buffer_text(&wanted));

    pt_sixel_destroy(sixel);
    pt_buffer_release(&got);
    pt_buffer_release(&wanted);
    pt_picture_release(&other);
    pt_picture_release(&picture);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_colours_come_back_exactly_at_any_size),
        cmocka_unit_test(thin_lines_keep_their_colours_in_a_large_picture),
        cmocka_unit_test(a_plain_picture_is_one_run_a_band_with_the_last_masked),
        cmocka_unit_test(shading_stays_close_within_the_registers),
        cmocka_unit_test(neither_earlier_images_nor_the_tile_mask_change_the_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
