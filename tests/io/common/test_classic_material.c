#include "support/test.h"

#include "base/block.h"
#include "image/decode.h"
#include "image/png.h"
#include "io/common/classic_material.h"

static const pt_rgba green = {0, 255, 0, 255};
static const pt_rgba clear_green = {0, 255, 0, 0};
static const pt_rgba black = {0, 0, 0, 255};
static const pt_rgba white = {255, 255, 255, 255};

/* A square with one colour on its left half and another on its right. */
static const pt_image *halves(int side, pt_rgba left, pt_rgba right)
{
    pt_error error;
    pt_picture picture = {0};
    assert_ok(pt_picture_resize(&picture, side, side, &error));
    for (int i = 0; i < side * side; i++) {
        picture.pixels[i] = i % side < side / 2 ? left : right;
    }
    const pt_image *image = NULL;
    pt_buffer png = {0};
    assert_ok(pt_png_encode(&picture, (pt_png_origin){0}, NULL, &png, &error));
    assert_ok(pt_image_create(png.bytes, png.size, PT_TEXTURE_COLOUR, &image, &error));
    pt_buffer_release(&png);
    pt_picture_release(&picture);
    return image;
}

static pt_classic_material with_maps(const pt_image *colour, const pt_image *opacity)
{
    pt_classic_material classic = pt_classic_material_default();
    classic.colour_map.image = colour;
    classic.opacity_map.image = opacity;
    return classic;
}

/* Releases the description's colour and opacity images. */
static const pt_material *convert(pt_classic_material classic)
{
    pt_error error;
    pt_opacity_cache cache = {0};
    const pt_material *material = NULL;
    assert_ok(pt_material_from_classic(&classic, &cache, &material, &error));
    pt_opacity_cache_release(&cache);
    pt_block_release(classic.colour_map.image);
    pt_block_release(classic.opacity_map.image);
    return material;
}

/* Decodes from the bytes that are saved and exported. */
static void assert_stored(const pt_material *material, int width, int x, pt_rgba wanted)
{
    pt_error error;
    pt_picture picture = {0};
    const uint8_t *bytes = material->colour_map.image->bytes;
    assert_ok(pt_image_decode(bytes, (size_t)pt_count(bytes), &picture, &error));
    assert_int_equal(picture.width, width);
    assert_memory_equal(&picture.pixels[x], &wanted, sizeof wanted);
    pt_picture_release(&picture);
}

TEST(a_colour_maps_alpha_alone_means_nothing)
{
    const pt_material *solid = convert(with_maps(halves(8, green, clear_green), NULL));
    assert_int_equal(solid->alpha_mode, PT_ALPHA_OPAQUE);
    pt_block_release(solid);

    pt_classic_material classic = with_maps(halves(8, green, clear_green), NULL);
    classic.opacity = 0.25F;
    const pt_material *tinted = convert(classic);
    assert_int_equal(tinted->alpha_mode, PT_ALPHA_BLEND);
    assert_near(tinted->alpha, 0.25, 0);
    assert_stored(tinted, 8, 7, green);
    pt_block_release(tinted);
}

TEST(a_colour_map_that_is_its_own_opacity_map_is_kept_as_it_is)
{
    const pt_rgba rights[] = {clear_green, {0, 255, 0, 100}, black};
    const pt_alpha_mode modes[] = {PT_ALPHA_MASK, PT_ALPHA_BLEND, PT_ALPHA_OPAQUE};
    for (int i = 0; i < 3; i++) {
        const pt_image *colour = halves(16, green, rights[i]);
        const pt_material *material = convert(with_maps(colour, halves(16, green, rights[i])));
        assert_ptr_equal(material->colour_map.image, colour);
        assert_int_equal(material->alpha_mode, modes[i]);
        pt_block_release(material);
    }
}

TEST(another_opacity_map_gives_its_alpha_or_else_its_grey_level)
{
    const pt_material *grey = convert(with_maps(halves(2, green, green), halves(16, white, black)));
    assert_int_equal(grey->alpha_mode, PT_ALPHA_MASK);
    assert_stored(grey, 16, 7, green);
    assert_stored(grey, 16, 8, clear_green);
    pt_block_release(grey);

    const pt_material *alpha = convert(with_maps(halves(64, green, green), halves(32, black, clear_green)));
    assert_int_equal(alpha->alpha_mode, PT_ALPHA_MASK);
    assert_stored(alpha, 64, 16, green);
    assert_stored(alpha, 64, 48, clear_green);
    pt_block_release(alpha);
}

TEST(an_opacity_map_alone_keeps_the_diffuse_colour)
{
    pt_classic_material classic = with_maps(NULL, halves(16, (pt_rgba){80, 80, 80, 255}, white));
    classic.diffuse = (pt_vec3){1, 0, 0};
    classic.opacity = 0;
    const pt_material *material = convert(classic);
    assert_vec3_near(material->colour, 0, (pt_vec3){1, 0, 0});
    assert_near(material->alpha, 1, 0);
    assert_int_equal(material->alpha_mode, PT_ALPHA_BLEND);
    assert_stored(material, 16, 0, (pt_rgba){255, 255, 255, 80});
    pt_block_release(material);
}

TEST(a_colour_map_that_repeats_is_tiled_across_the_opacity_map)
{
    pt_classic_material classic = with_maps(halves(4, green, black), halves(8, white, black));
    classic.colour_map.scale[0] = 2;
    const pt_material *material = convert(classic);
    assert_near(material->colour_map.transform[0][0], 1, 0);
    assert_stored(material, 8, 1, green);
    assert_stored(material, 8, 2, black);
    assert_stored(material, 8, 5, clear_green);
    pt_block_release(material);
}

TEST(a_pair_is_merged_once)
{
    const pt_classic_material classic = with_maps(halves(2, green, green), halves(2, white, black));
    pt_error error;
    pt_opacity_cache cache = {0};
    const pt_material *first = NULL;
    const pt_material *second = NULL;
    assert_ok(pt_material_from_classic(&classic, &cache, &first, &error));
    assert_ok(pt_material_from_classic(&classic, &cache, &second, &error));
    assert_ptr_equal(first->colour_map.image, second->colour_map.image);
    pt_opacity_cache_release(&cache);
    pt_block_release(first);
    pt_block_release(second);
    pt_block_release(classic.colour_map.image);
    pt_block_release(classic.opacity_map.image);
}

TEST(an_emission_map_overrides_a_black_colour_and_rotates_as_the_file_says)
{
    pt_classic_material classic = pt_classic_material_default();
    classic.emission_map =
        (pt_classic_map){halves(2, green, green), {2, 3}, {0.5F, 0.25F}, .rotation = 1.5707963F};
    const pt_material *material = convert(classic);
    assert_vec3_near(material->emission, 0, (pt_vec3){1, 1, 1});

    /* The file's (1, 1) is stored as (1, 0). It goes to (2, 3), (-3, 2) and (-2.5, 2.25). */
    const float(*rows)[3] = material->emission_map.transform;
    assert_near(rows[0][0] + rows[0][2], -2.5, 1e-5);
    assert_near(rows[1][0] + rows[1][2], 1 - 2.25, 1e-5);
    pt_block_release(material);
    pt_block_release(classic.emission_map.image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_colour_maps_alpha_alone_means_nothing),
        cmocka_unit_test(a_colour_map_that_is_its_own_opacity_map_is_kept_as_it_is),
        cmocka_unit_test(another_opacity_map_gives_its_alpha_or_else_its_grey_level),
        cmocka_unit_test(an_opacity_map_alone_keeps_the_diffuse_colour),
        cmocka_unit_test(a_colour_map_that_repeats_is_tiled_across_the_opacity_map),
        cmocka_unit_test(a_pair_is_merged_once),
        cmocka_unit_test(an_emission_map_overrides_a_black_colour_and_rotates_as_the_file_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
