/* Layers that are read by rows, against the same layers held whole. */
#include "image/decode.h"
#include "image/opacity_merge.h"
#include "image/png.h"
#include "support/test.h"

static pt_merge_layer random_layer(rng *rng, pt_buffer *png)
{
    pt_error error;
    pt_picture picture = {0};
    assert_ok(pt_picture_resize(&picture, 1 + rng_below(rng, 20), 1 + rng_below(rng, 20), &error));
    for (size_t i = 0; i < sizeof(pt_rgba) * (size_t)(picture.width * picture.height); i++) {
        ((uint8_t *)picture.pixels)[i] = (uint8_t)rng_below(rng, 256);
    }
    assert_ok(pt_png_encode(&picture, (pt_png_origin){0}, NULL, png, &error));
    pt_picture_release(&picture);
    pt_merge_layer layer = {png->bytes, png->size, .clamps = {rng_below(rng, 2), rng_below(rng, 2)}};
    assert_ok(pt_image_check(png->bytes, png->size, &layer.info, &error));
    for (int axis = 0; axis < 2; axis++) {
        layer.transform[axis][axis] = (float)(rng_below(rng, 49) - 24) / 4;
        layer.transform[axis][2] = (float)rng_below(rng, 16) / 8 - 0.95F;
    }
    return layer;
}

PROPERTY_TEST(a_scaled_or_shifted_layer_is_sampled_alike_by_rows_and_whole)
{
    rng rng = {1};
    for (int round = 0; round < 200; round++) {
        pt_error error;
        pt_buffer files[4] = {{0}};
        pt_merge_layer colour = random_layer(&rng, &files[0]);
        pt_merge_layer opacity = random_layer(&rng, &files[1]);
        assert_ok(pt_opacity_merge(&colour, &opacity, PT_CHANNEL_RED, &files[2], &error));

        /* A shear that is too small to move any sample makes a layer be held whole. */
        colour.transform[1][0] = opacity.transform[1][0] = 1e-30F;
        assert_ok(pt_opacity_merge(&colour, &opacity, PT_CHANNEL_RED, &files[3], &error));
        assert_int_equal(files[2].size, files[3].size);
        assert_memory_equal(files[2].bytes, files[3].bytes, files[2].size);
        for (int i = 0; i < 4; i++) {
            pt_buffer_release(&files[i]);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scaled_or_shifted_layer_is_sampled_alike_by_rows_and_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
