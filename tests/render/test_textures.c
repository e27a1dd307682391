/* Textures are decoded when they are drawn, no finer than needed, and that changes no picture. */
#include "support/test.h"

#include "image/png.h"
#include "io/common/image_loader.h"
#include "raster/small_scene.h"
#include "raster/texture_layout.h"
#include "render/texture_cache.h"
#include "render/textures.h"

enum { LARGE = 4096, FRAME = 64 };

static pt_picture noise(rng *rng, int width, int height, bool opaque)
{
    pt_error error;
    pt_picture picture = {0};
    assert_ok(pt_picture_resize(&picture, width, height, &error));
    for (int i = 0; i < width * height; i++) {
        const uint32_t bits = rng_bits(rng) | (opaque ? 0xff000000 : 0);
        memcpy(&picture.pixels[i], &bits, sizeof bits);
    }
    return picture;
}

static void assert_same_level(const pt_texture *got, const pt_texture *wanted, int level)
{
    const int height = pt_level_side(wanted->height, level);
    for (int i = 0; i < pt_level_side(wanted->width, level) * height; i++) {
        const int at = got->level_starts[level] + pt_texel_index(i / height, i % height, height);
        const int there = at - got->level_starts[level] + wanted->level_starts[level];
        assert_int_equal(got->texels[at], wanted->texels[there]);
        assert_true(!wanted->has_alpha || pt_texture_alphas(got)[at] == pt_texture_alphas(wanted)[there]);
    }
}

PROPERTY_TEST(mipmaps_are_the_same_whichever_finer_ones_are_left_out)
{
    rng rng = {1};
    for (int round = 0; round < 60; round++) {
        const int width = round < 4 ? 64 << round / 2 : 1 + rng_below(&rng, 90);
        pt_picture picture = noise(&rng, width, round < 4 ? 128 : 1 + rng_below(&rng, round * 6), round % 2);
        const pt_texture *whole = texture_of_picture(&picture, PT_TEXTURE_COLOUR, 0);
        for (int finest = 1; finest <= whole->last_level; finest++) {
            const pt_texture *coarse = texture_of_picture(&picture, PT_TEXTURE_COLOUR, finest);
            assert_true(pt_count(coarse) < pt_count(whole));
            for (int level = finest; level <= whole->last_level; level++) {
                assert_same_level(coarse, whole, level);
            }
            pt_block_release(coarse);
        }
        pt_block_release(whole);
        pt_picture_release(&picture);
    }
}

/* Upright stripes, a pixel wide. */
static const pt_rgba *next_striped_row(void *context)
{
    pt_rgba *row = context;
    for (int x = 0; x < LARGE; x++) {
        row[x] = (pt_rgba){x % 2 ? 255 : 0, (uint8_t)(x / 16), 0, 255};
    }
    return row;
}

static const pt_image *striped_image(void)
{
    pt_error error;
    pt_rgba row[LARGE];
    pt_buffer png = {0};
    const pt_image *image = NULL;
    assert_ok(
        pt_png_encode_rows(&(pt_row_stream){LARGE, LARGE / 8, next_striped_row, row}, true, &png, &error));
    assert_ok(pt_image_create(png.bytes, png.size, PT_TEXTURE_COLOUR, &image, &error));
    pt_buffer_release(&png);
    return image;
}

typedef struct view {
    float zoom; /* the quad's width in frames */
    pt_textures *textures;
    const pt_texture *whole; /* if given, it is drawn with, and the image is not asked */
} view;

/* Returns the finest level that was sampled. */
static int draw_quad(const pt_image *image, view how, pt_rgba pixels[FRAME * FRAME])
{
    static const float ROWS[3][PT_VERTEX_PADDING] = {
        {-1, 1, 1, -1}, {-0.125F, -0.125F, 0.125F, 0.125F}, {-2, -2, -2, -2}};
    static const float UVS[] = {0, 1, 1, 1, 1, 0, 0, 0};
    static const int INDICES[] = {0, 1, 2, 0, 2, 3};
    pt_error error;
    const pt_material material = {
        .colour = {1, 1, 1},
        .alpha = 1,
        .unlit = true,
        .colour_map = {.image = how.whole ? NULL : image, .transform = {{1, 0, 0}, {0, 1, 0}}}};
    const pt_draw draw = {
        4, {ROWS[0], ROWS[1], ROWS[2]}, .uvs = {UVS}, .triangle_count = 2, .indices = INDICES};
    const pt_render_queue queue = {&(pt_render_item){.draw = draw, .material = material}, 1};
    pt_draw_list list = {.camera = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, 1 / how.zoom, true, 0.01F},
                         .background = black};
    const pt_framebuffer_format format = {FRAME, FRAME, 1, false};
    pt_arena arena = {0};
    pt_framebuffer frames[2] = {0};
    pt_rasterizer *rasterizer = pt_rasterizer_create(NULL, pt_isa_best());
    assert_ok(pt_textures_bind(how.textures, &queue, &list, format, NULL, &arena, &error));
    pt_draw bound = list.draws[0];
    pt_draw_material with_whole = *bound.material;
    if (how.whole) {
        with_whole.colour_map.texture = how.whole;
        bound.material = &with_whole;
        list.draws = &bound;
    }
    assert_ok(pt_rasterizer_draw(rasterizer, &list, format, &frames[0], &error));
    assert_ok(pt_raster_reference_draw(&list, format, &frames[1], &error));
    memcpy(pixels, frames[0].picture.pixels, sizeof(pt_rgba[FRAME * FRAME]));
    assert_memory_equal(pixels, frames[1].picture.pixels, sizeof(pt_rgba[FRAME * FRAME]));
    const int level = bound.material->colour_map.finest_level;
    pt_textures_unbind(how.textures);
    pt_rasterizer_destroy(rasterizer);
    pt_framebuffer_release(&frames[0]);
    pt_framebuffer_release(&frames[1]);
    pt_arena_release(&arena);
    return level;
}

TEST(a_texture_is_decoded_as_finely_as_the_view_needs_and_looks_as_if_whole)
{
    pt_error error;
    const pt_image *image = striped_image();
    const pt_image *other = striped_image();
    const pt_texture *whole = NULL;
    pt_textures roomy = {0};
    assert_int_equal(pt_image_cached_size(image), 0);
    assert_ok(pt_image_texture(other, 0, false, &whole, &error));
    pt_rgba got[FRAME * FRAME];
    pt_rgba wanted[FRAME * FRAME];
    const float zooms[] = {1, 16, 64, 1};
    const int levels[] = {2, 1, 0, 2};
    for (int i = 0; i < PT_COUNT_OF(zooms); i++) {
        assert_int_equal(draw_quad(image, (view){zooms[i], &roomy, NULL}, got), levels[i]);
        assert_int_equal(pt_image_cached_size(image), pt_image_texture_size(image, i < 3 ? levels[i] : 0));
        draw_quad(image, (view){zooms[i], &roomy, whole}, wanted);
        assert_memory_equal(got, wanted, sizeof got);
    }
    pt_textures_release(&roomy);
    pt_block_release(whole);
    pt_block_release(image);
    pt_block_release(other);
}

TEST(past_the_budget_a_texture_is_coarser_whatever_was_drawn_before)
{
    const pt_image *image = striped_image();
    pt_rgba pixels[3][FRAME * FRAME];
    pt_textures roomy = {0};
    pt_textures small = {.budget = 1 << 20};
    const view tight = {64, &small, NULL};
    assert_int_equal(draw_quad(image, tight, pixels[0]), 2);
    draw_quad(image, (view){64, &roomy, NULL}, pixels[1]);
    draw_quad(image, tight, pixels[2]);
    assert_true(pt_image_cached_size(image) <= small.budget);
    assert_memory_equal(pixels[0], pixels[2], sizeof *pixels);
    assert_int_equal(pixels[1][0].r + pixels[1][1].r, 255); /* one black stripe and one red */
    assert_near(pixels[0][0].r, 188, 1);                    /* half the light */

    const pt_image *other = striped_image();
    draw_quad(other, tight, pixels[0]);
    assert_int_equal(pt_image_cached_size(image), 0);
    draw_quad(image, (view){1, &roomy, NULL}, pixels[0]);
    draw_quad(other, (view){1, &roomy, NULL}, pixels[0]);
    assert_true(pt_image_cached_size(image) > 0);
    pt_textures_release(&roomy);
    pt_textures_release(&small);
    pt_block_release(other);
    pt_block_release(image);
}

TEST(damage_in_the_last_rows_is_found_before_anything_is_drawn)
{
    pt_error error;
    const pt_image *image = striped_image();
    const pt_image *broken = NULL;
    uint8_t *bytes = pt_block_edit(pt_block_retain(image->bytes));
    bytes[pt_count(bytes) - 40] ^= 0x55;
    assert_int_equal(pt_image_create(bytes, (size_t)pt_count(bytes), PT_TEXTURE_COLOUR, &broken, &error),
                     PT_BAD_INPUT);
    assert_contains(error.message, "damaged PNG");
    pt_block_release(bytes);
    pt_block_release(image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mipmaps_are_the_same_whichever_finer_ones_are_left_out),
        cmocka_unit_test(a_texture_is_decoded_as_finely_as_the_view_needs_and_looks_as_if_whole),
        cmocka_unit_test(past_the_budget_a_texture_is_coarser_whatever_was_drawn_before),
        cmocka_unit_test(damage_in_the_last_rows_is_found_before_anything_is_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
