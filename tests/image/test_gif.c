#include "support/test.h"

#include "image/gif.h"
#include "image/pictures.h"
#include "image/quantize.h"
#include "support/decoders.h"

static pt_palette palette_for(const pt_picture *frames, int count)
{
    pt_error error;
    pt_histogram *histogram = pt_histogram_create();
    for (int i = 0; i < count; i++) {
        assert_ok(pt_histogram_add(histogram, &frames[i], &error));
    }
    pt_palette palette;
    const pt_palette_options options = {.max_colours = PT_GIF_MAX_COLOURS,
                                        .background = frames[0].background};
    assert_ok(pt_palette_build(histogram, &options, &palette, &error));
    pt_histogram_destroy(histogram);
    return palette;
}

static pt_buffer encode(const pt_picture *frames, int count)
{
    const pt_gif gif = {frames[0].width, frames[0].height, palette_for(frames, count),
                        .transparent = frames[0].background.a == 0};
    pt_error error;
    pt_buffer file = {0};
    pt_indexed_picture indexed[2] = {0};
    pt_palette_mapper *mapper = pt_palette_mapper_create(&gif.palette);
    pt_gif_write_header(&gif, &file);
    for (int i = 0; i < count; i++) {
        assert_ok(pt_palette_mapper_map(mapper, &frames[i], &indexed[i % 2], &error));
        pt_gif_write_frame(&gif, i > 0 ? &indexed[(i - 1) % 2] : NULL, &indexed[i % 2], 300 + i, &file);
    }
    pt_gif_write_trailer(&file);
    assert_ok(pt_buffer_check(&file, &error));
    pt_palette_mapper_destroy(mapper);
    pt_indexed_picture_release(&indexed[0]);
    pt_indexed_picture_release(&indexed[1]);
    return file;
}

/* Releases the frames, and returns the file's size. */
static size_t assert_plays_exactly(pt_picture *frames, int count)
{
    pt_buffer file = encode(frames, count);
    decoded_gif gif = decode_gif(file.bytes, file.size);
    assert_int_equal(gif.frame_count, count);
    assert_true(gif.loops);
    for (int i = 0; i < count; i++) {
        assert_int_equal(gif.delays[i], 300 + i);
        assert_same_pixels(&gif.frames[i], &frames[i]);
        pt_picture_release(&frames[i]);
    }
    const size_t size = file.size;
    decoded_gif_release(&gif);
    pt_buffer_release(&file);
    return size;
}

PROPERTY_TEST(few_colours_play_back_exactly_at_every_code_size)
{
    rng rng = {1};
    for (int round = 0; round < 300; round++) {
        pt_rgba colours[PT_GIF_MAX_COLOURS - 1];
        const int colour_count = 1 + rng_below(&rng, (2 << round % 8) - 2 + (round % 8 == 0));
        for (int i = 0; i < colour_count; i++) {
            colours[i] = random_colour(&rng);
        }
        const int width = 1 + rng_below(&rng, 150);
        const int height = 1 + rng_below(&rng, 100);
        const int longest = 1 + rng_below(&rng, 12);
        pt_picture frames[4];
        for (int i = 0; i < PT_COUNT_OF(frames); i++) {
            frames[i] = plain_picture(width, height, round % 3 ? SLATE : (pt_rgba){0});
            paint_strokes(&frames[i], &(struct rng){round}, round * 20, longest, colours, colour_count);
            paint_strokes(&frames[i], &rng, rng_below(&rng, 4 << 3 * i), longest, colours, colour_count);
        }
        assert_plays_exactly(frames, PT_COUNT_OF(frames));
    }
}

PROPERTY_TEST(the_data_may_end_on_any_code)
{
    rng rng = {2};
    pt_rgba colours[PT_GIF_MAX_COLOURS - 1];
    for (int i = 0; i < PT_COUNT_OF(colours); i++) {
        colours[i] = random_colour(&rng);
    }
    /* Noise takes about a code a pixel, so these lengths cross the first widening and the first reset. */
    for (int width = 240; width < 4020; width = width == 270 ? 3880 : width + 1) {
        pt_picture frame = plain_picture(width, 1, SLATE);
        struct rng same = {3};
        for (int x = 0; x < width; x++) {
            paint(&frame, x, 0, colours[rng_below(&same, PT_COUNT_OF(colours))]);
        }
        assert_plays_exactly(&frame, 1);
    }
}

TEST(one_run_can_fill_the_dictionary)
{
    pt_picture frame = plain_picture(3000, 2900, SLATE);
    assert_in_range(assert_plays_exactly(&frame, 1), 5000, 8000);
}

TEST(a_ball_on_a_transparent_background_leaves_no_trail)
{
    pt_picture frames[6];
    for (int i = 0; i < PT_COUNT_OF(frames); i++) {
        frames[i] = plain_picture(100, 60, (pt_rgba){0});
        paint_ball(&frames[i], 30 * i, 30, 20, (pt_rgba){200, 200, 200, 255}); /* gone in the last */
    }
    assert_plays_exactly(frames, PT_COUNT_OF(frames));
}

static pt_picture noise(uint64_t seed)
{
    const pt_rgba colours[] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {9, 9, 9, 255}};
    pt_picture picture = plain_picture(128, 128, SLATE);
    paint_strokes(&picture, &(rng){seed}, 30000, 1, colours, PT_COUNT_OF(colours));
    return picture;
}

PROPERTY_TEST(what_stands_still_is_stored_once)
{
    pt_picture frames[3] = {noise(1)};
    const size_t alone = assert_plays_exactly(frames, 1);
    for (int i = 0; i < 3; i++) {
        frames[i] = noise(1);
    }
    paint(&frames[2], 0, 0, (pt_rgba){255, 255, 255, 255});
    paint(&frames[2], 127, 127, (pt_rgba){255, 255, 255, 255});
    assert_in_range(assert_plays_exactly(frames, 3), alone, alone + 300);
}

PROPERTY_TEST(transparency_is_not_used_where_it_would_add_noise)
{
    pt_picture frames[2] = {noise(1)};
    const size_t alone = assert_plays_exactly(frames, 1);
    frames[0] = noise(1);
    frames[1] = plain_picture(128, 128, SLATE);
    assert_in_range(assert_plays_exactly(frames, 2), alone, alone + 300);
}

TEST(delays_add_up_to_the_true_duration)
{
    const double rates[] = {0.5, 7, 12, 23.976, 24, 25, 30, 48, 50};
    for (int i = 0; i < PT_COUNT_OF(rates); i++) {
        int total = 0;
        for (int frame = 0; frame < 1000; frame++) {
            total += pt_gif_delay(frame / rates[i], (frame + 1) / rates[i]);
            assert_near(total, (frame + 1) * 100 / rates[i], 0.5001);
        }
    }
    assert_int_equal(pt_gif_delay(5, 5.001), 2);
    assert_int_equal(pt_gif_delay(5, 1e6), 65535);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_colours_play_back_exactly_at_every_code_size),
        cmocka_unit_test(the_data_may_end_on_any_code),
        cmocka_unit_test(one_run_can_fill_the_dictionary),
        cmocka_unit_test(a_ball_on_a_transparent_background_leaves_no_trail),
        cmocka_unit_test(what_stands_still_is_stored_once),
        cmocka_unit_test(transparency_is_not_used_where_it_would_add_noise),
        cmocka_unit_test(delays_add_up_to_the_true_duration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
