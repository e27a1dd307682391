#include "support/test.h"

#include "image/histogram.h"
#include "image/indexed.h"
#include "image/nearest_colour.h"
#include "image/packed_colour.h"
#include "image/pictures.h"
#include "image/quantize.h"

static int distance(pt_rgba a, pt_rgba b)
{
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

static int nearest_by_trying_all(const pt_palette *palette, pt_rgba colour)
{
    int best = 0;
    for (int i = 1; i < palette->count; i++) {
        best = distance(palette->colours[i], colour) < distance(palette->colours[best], colour) ? i : best;
    }
    return best;
}

static pt_picture noise(int side, uint64_t seed)
{
    rng rng = {seed};
    pt_picture picture = plain_picture(side, side, SLATE);
    for (int i = 0; i < side * side; i++) {
        paint(&picture, i % side, i / side, random_colour(&rng));
    }
    return picture;
}

static pt_palette palette_of(const pt_picture *picture, pt_palette_options options)
{
    pt_error error;
    pt_palette palette;
    pt_histogram *histogram = pt_histogram_create();
    options.background = picture->background;
    assert_ok(pt_histogram_add(histogram, picture, &error));
    assert_ok(pt_palette_build(histogram, &options, &palette, &error));
    pt_histogram_destroy(histogram);
    assert_in_range(palette.count, 1, options.max_colours);
    for (int i = 0; i < palette.count; i++) {
        assert_int_equal(nearest_by_trying_all(&palette, palette.colours[i]), i);
    }
    return palette;
}

/* Equal entries are all candidates in every cube, so the lists overflow the store. */
PROPERTY_TEST(the_nearest_colour_is_right_after_the_store_of_lists_fills_up)
{
    pt_palette palette = {.count = 256};
    for (int i = 0; i < palette.count; i++) {
        palette.colours[i] = (pt_rgba){128, 128, (uint8_t)(127 + i % 2), 255};
    }
    pt_nearest_colour *nearest = pt_nearest_colour_create();
    pt_nearest_colour_set_palette(nearest, &palette);
    rng rng = {9};
    for (int i = 0; i < 20000; i++) {
        const pt_rgba colour = random_colour(&rng);
        assert_int_equal(pt_nearest_colour_find(nearest, pt_rgba_pack(&colour)),
                         nearest_by_trying_all(&palette, colour));
    }
    pt_nearest_colour_destroy(nearest);
}

PROPERTY_TEST(the_mapper_finds_the_nearest_colour)
{
    rng rng = {1};
    pt_error error;
    pt_picture picture = noise(67, 2);
    pt_indexed_picture indexed = {0};
    pt_palette_mapper *mapper = pt_palette_mapper_create(&(pt_palette){.count = 1});
    for (int round = 0; round < 32; round++) {
        pt_palette palette = {.count = 1 << round % 9};
        const int kept = round % 2 ? 0xff : 0xc3; /* with few bits, colours repeat and tie */
        for (int i = 0; i < palette.count; i++) {
            const pt_rgba colour = random_colour(&rng);
            palette.colours[i] = (pt_rgba){colour.r & kept, colour.g & kept, colour.b & kept, 255};
        }
        pt_palette_mapper_set_palette(mapper, &palette);
        assert_ok(pt_palette_mapper_map(mapper, &picture, &indexed, &error));
        for (int i = 0; i < 67 * 67; i++) {
            assert_int_equal(indexed.indices[i], nearest_by_trying_all(&palette, picture.pixels[i]));
        }
    }
    pt_palette_mapper_destroy(mapper);
    pt_indexed_picture_release(&indexed);
    pt_picture_release(&picture);
}

TEST(faint_pixels_are_transparent_and_take_no_colour)
{
    pt_error error;
    pt_picture picture = plain_picture(70, 1, (pt_rgba){0});
    assert_int_equal(palette_of(&picture, (pt_palette_options){.max_colours = 2}).count, 1);
    paint(&picture, 0, 0, (pt_rgba){255, 0, 0, PT_ALPHA_VISIBLE - 1});
    paint(&picture, 1, 0, (pt_rgba){0, 255, 0, PT_ALPHA_VISIBLE});
    const pt_palette palette = palette_of(&picture, (pt_palette_options){.max_colours = 255});
    assert_int_equal(palette.count, 1);
    assert_true(pt_rgba_equal(palette.colours[0], (pt_rgba){0, 255, 0, 255}));

    pt_indexed_picture indexed = {0};
    pt_palette_mapper *mapper = pt_palette_mapper_create(&palette);
    assert_ok(pt_palette_mapper_map(mapper, &picture, &indexed, &error));
    for (int x = 0; x < 70; x++) {
        assert_int_equal(indexed.indices[x], x != 1);
    }
    pt_palette_mapper_destroy(mapper);
    pt_indexed_picture_release(&indexed);
    pt_picture_release(&picture);
}

PROPERTY_TEST(a_wide_gentle_gradient_keeps_every_step_beside_a_colourful_model)
{
    pt_picture picture = plain_picture(400, 400, SLATE);
    for (int i = 0; i < 400 * 160; i++) {
        const int step = i % 400 / 16;
        paint(&picture, i % 400, 240 + i / 400, (pt_rgba){51 + step, 56 + step, 66 + step, 255});
    }
    rng rng = {3};
    for (int i = 0; i < 12; i++) {
        paint_ball(&picture, 50 + 100 * (i % 4), 40 + 70 * (i / 4), 25, random_colour(&rng));
    }
    const pt_palette palette = palette_of(&picture, (pt_palette_options){.max_colours = 255});
    assert_true(pt_rgba_equal(palette.colours[0], SLATE));
    for (int i = 0; i < 400 * 400; i += 7) {
        const pt_rgba pixel = picture.pixels[i];
        const int error = distance(palette.colours[nearest_by_trying_all(&palette, pixel)], pixel);
        assert_in_range(error, 0, i / 400 >= 240 ? 0 : 300);
    }
    pt_picture_release(&picture);
}

PROPERTY_TEST(options_limit_the_colours)
{
    pt_picture picture = noise(100, 4);
    const pt_palette full = palette_of(&picture, (pt_palette_options){.max_colours = 256, .percent = true});
    assert_int_equal(full.count, 256);
    for (int i = 0; i < full.count; i++) {
        assert_near(full.colours[i].g, 2.55 * round(full.colours[i].g / 2.55), 0.501);
    }
    /* Eighths of the colour cube leave an error of 128 / sqrt(12), or 37, in each channel. */
    const pt_palette rough =
        palette_of(&picture, (pt_palette_options){.max_colours = 256, .enough_error = 38});
    assert_int_equal(rough.count, 1 + 8);
    pt_picture_release(&picture);
}

PROPERTY_TEST(order_and_sharing_among_threads_change_nothing_even_past_the_limit_of_colours)
{
    pt_error error;
    pt_picture pictures[3] = {noise(40, 5), noise(380, 6), noise(90, 7)};
    pt_histogram *all = pt_histogram_create();
    pt_histogram *merged = pt_histogram_create();
    pt_histogram *part = pt_histogram_create();
    for (int i = 0; i < 3; i++) {
        assert_ok(pt_histogram_add(all, &pictures[i], &error));
        pt_histogram_clear(part);
        assert_ok(pt_histogram_add(part, &pictures[2 - i], &error));
        assert_ok(pt_histogram_merge(merged, part, &error));
    }
    assert_true(all->dropped_bits > 0);
    const pt_palette_options options = {.max_colours = 100, .background = SLATE};
    pt_palette wanted;
    pt_palette got;
    assert_ok(pt_palette_build(all, &options, &wanted, &error));
    assert_ok(pt_palette_build(merged, &options, &got, &error));
    assert_int_equal(got.count, wanted.count);
    assert_memory_equal(got.colours, wanted.colours, wanted.count * sizeof(pt_rgba));
    for (int i = 0; i < 3; i++) {
        pt_picture_release(&pictures[i]);
    }
    pt_histogram_destroy(all);
    pt_histogram_destroy(merged);
    pt_histogram_destroy(part);
}
int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_nearest_colour_is_right_after_the_store_of_lists_fills_up),
        cmocka_unit_test(the_mapper_finds_the_nearest_colour),
        cmocka_unit_test(faint_pixels_are_transparent_and_take_no_colour),
        cmocka_unit_test(a_wide_gentle_gradient_keeps_every_step_beside_a_colourful_model),
        cmocka_unit_test(options_limit_the_colours),
        cmocka_unit_test(order_and_sharing_among_threads_change_nothing_even_past_the_limit_of_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
