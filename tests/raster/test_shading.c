#include "raster/small_scene.h"

static const pt_vec3 white = {1, 1, 1}, red = {1, 0, 0}, green = {0, 1, 0}, blue = {0, 0, 1};

TEST(every_srgb_byte_comes_back_from_an_unlit_texture_and_the_background)
{
    pt_rgba pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        pixels[i] = (pt_rgba){(uint8_t)i, (uint8_t)(i * 7), (uint8_t)(i / 16), 255};
    }
    for (int samples = 1; samples <= 4; samples += 3) {
        small_scene s;
        scene_init(&s, true, samples);
        shape *wall = add_wall(&s, white, 1);
        wall->material.colour_map.texture = texture_of(SIDE, SIDE, pixels);
        /* One triangle covers the picture, so that no pixel is shared. */
        wall->draw->triangle_count = 1;
        wall->positions[0][1] = 7;
        wall->positions[1][2] = -7;
        wall->uvs[1][0] = wall->uvs[2][1] = 4;
        scene_draw(&s);
        assert_memory_equal(s.frame.picture.pixels, pixels, sizeof pixels);

        wall->material.alpha_mode = PT_ALPHA_BLEND;
        wall->material.alpha = 0;
        for (int i = 0; i < 256; i += 5) {
            s.list.background = pixels[i];
            scene_draw(&s);
            assert_true(pt_rgba_equal(pixel_at(&s, 9, 9), pixels[i]));
        }
        scene_release(&s);
    }
}

/* The ray x = t * depth meets the sheet, which runs from (-1, depth 1) to (3, depth 3), at (1 + t) / (4 -
 * 2t). */
TEST(vertex_colours_are_interpolated_with_perspective)
{
    small_scene s;
    scene_init(&s, false, 1);
    shape *sheet = add_sheet(&s, white, (pt_vec3){-1, 1, -1}, (pt_vec3){4, 0, -2}, (pt_vec3){0, -2, 0});
    sheet->draw->colours = sheet->colours[0];
    sheet->colours[1][0] = sheet->colours[3][0] = 1;
    scene_draw(&s);
    for (int x = 0; x < SIDE; x++) {
        const double t = (x + 0.5) / 32 - 1;
        assert_shows(pixel_at(&s, x, 32).r, (1 + t) / (4 - 2 * t));
    }
    scene_release(&s);
}

/* Stripes two texels wide are whole in levels 0 and 1, and an even grey from level 2. */
TEST(the_level_follows_the_texels_in_a_pixel)
{
    pt_rgba stripes[16 * 16];
    for (int i = 0; i < 16 * 16; i++) {
        stripes[i] = (pt_rgba){i % 4 < 2 ? 255 : 0, 0, 0, 255};
    }
    small_scene s;
    scene_init(&s, true, 1);
    pt_sampler *map = &add_wall(&s, white, 1)->material.colour_map;
    map->texture = texture_of(16, 16, stripes);
    const float texels_a_pixel[] = {1, 2, sqrtf(8), 4, 1000};
    const double wanted[] = {1, 1, 0.75, 0.5, 0.5};
    for (int i = 0; i < PT_COUNT_OF(wanted); i++) {
        map->transform[0][0] = 0;
        map->transform[0][2] = 1.0F / 16;
        map->transform[1][1] = texels_a_pixel[i] * SIDE / 16;
        scene_draw(&s);
        assert_shows(pixel_at(&s, 10, 20).r, wanted[i]);
    }
    scene_release(&s);
}

PROPERTY_TEST(the_last_level_of_any_size_is_the_mean_weighted_by_alpha)
{
    rng rng = {3};
    for (int round = 0; round < 80; round++) {
        const int width = 1 + rng_below(&rng, 23);
        const int height = 1 + rng_below(&rng, 23);
        pt_rgba pixels[23 * 23];
        double mean = 0;
        for (int i = 0; i < width * height; i++) {
            pixels[i] = (pt_rgba){0, rng_below(&rng, 2) ? 255 : 0, 0, 255};
            pixels[i].a = round % 2 && pixels[i].g ? 128 : 255;
            mean += pixels[i].g / 255.0 * pixels[i].a / 255.0 / (width * height);
        }
        small_scene s;
        scene_init(&s, true, 1);
        pt_sampler *map = &add_wall(&s, white, 1)->material.colour_map;
        map->texture = texture_of(width, height, pixels);
        map->transform[0][0] = map->transform[1][1] = 500;
        s.shapes[0].material.alpha_mode = PT_ALPHA_BLEND;
        scene_draw(&s);
        assert_near(pixel_at(&s, 3, 40).g, srgb_byte(mean), 1);
        scene_release(&s);
    }
}

TEST(wrap_modes_continue_the_texture)
{
    pt_rgba pair[] = {{10, 0, 0, 255}, {200, 0, 0, 255}};
    const char *wanted[] = {
        [PT_WRAP_REPEAT] = "abababab", [PT_WRAP_CLAMP] = "aaabbbbb", [PT_WRAP_MIRROR] = "baabbaab"};
    for (pt_wrap mode = PT_WRAP_REPEAT; mode <= PT_WRAP_MIRROR; mode++) {
        small_scene s;
        scene_init(&s, true, 1);
        add_wall(&s, white, 1)->material.colour_map =
            (pt_sampler){texture_of(2, 1, pair), 0, {{4, 0, -1}, {0, 1, 0}}, mode, mode, true, false, 0};
        scene_draw(&s);
        for (int x = 0; x < SIDE; x++) {
            assert_int_equal(pixel_at(&s, x, 7).r, pair[wanted[mode][x / 8] - 'a'].r);
        }
        scene_release(&s);
    }
}

TEST(a_cut_out_hides_nothing_where_it_is_clear_and_has_no_fringe)
{
    pt_rgba pair[] = {{255, 0, 0, 255}, {0, 255, 0, 0}};
    small_scene s;
    scene_init(&s, true, 1);
    pt_draw_material *leaf = &add_wall(&s, white, 1)->material;
    add_wall(&s, blue, 2);
    leaf->colour_map.texture = texture_of(2, 1, pair);
    leaf->alpha_mode = PT_ALPHA_MASK;
    leaf->alpha_cutoff = 0.5F;
    scene_draw(&s);
    for (int x = 0; x < SIDE; x++) {
        assert_true(pt_rgba_equal(pixel_at(&s, x, 7), x < 32 ? pair[0] : (pt_rgba){0, 0, 255, 255}));
        assert_near(s.frame.depths[x], x < 32 ? 1 : 2, 0);
    }
    leaf->colour_map.transform[0][0] = 500;
    leaf->alpha_cutoff = 0.4F;
    scene_draw(&s);
    assert_true(pt_rgba_equal(pixel_at(&s, 5, 7), pair[0]));
    scene_release(&s);
}

TEST(blended_sheets_are_painted_from_far_to_near_whatever_their_order)
{
    small_scene s;
    scene_init(&s, true, 4);
    const pt_vec3 colours[] = {red, green, white};
    const float depths[] = {1, 2, 4};
    for (int i = 0; i < 3; i++) {
        pt_draw_material *glass = &add_wall(&s, colours[i], depths[i])->material;
        glass->alpha_mode = PT_ALPHA_BLEND;
        glass->alpha = 0.25F;
    }
    add_wall(&s, blue, 3);
    scene_draw(&s);
    assert_shows(pixel_at(&s, 9, 9).r, 0.25);
    assert_shows(pixel_at(&s, 9, 9).g, 0.75 * 0.25);
    assert_shows(pixel_at(&s, 9, 9).b, 0.75 * 0.75);
    scene_release(&s);
}

static pt_draw_material *add_lit_wall(small_scene *s, pt_vec3 colour, pt_light light)
{
    scene_init(s, true, 1);
    s->list.lighting = (pt_lighting){.light_count = 1, .lights = {light}};
    pt_draw_material *material = &add_wall(s, colour, 1)->material;
    material->unlit = false;
    return material;
}

TEST(matte_light_follows_the_cosine_and_emission_adds_to_it)
{
    small_scene s;
    pt_draw_material *material =
        add_lit_wall(&s, (pt_vec3){0.8F, 0.8F, 0.8F}, (pt_light){{sqrtf(0.75F), 0, 0.5F}, red});
    s.list.lighting.sky = green;
    material->emission = (pt_vec3){0, 0, 0.3F};
    scene_draw(&s);
    assert_near(pixel_at(&s, 9, 9).r, srgb_byte(0.8 * 0.5), 2);
    assert_near(pixel_at(&s, 9, 9).g, srgb_byte(0.8 * 0.5), 5);
    assert_shows(pixel_at(&s, 9, 9).b, 0.3);
    scene_release(&s);
}

TEST(strong_light_rolls_off_and_metal_is_not_black)
{
    small_scene s;
    pt_draw_material *material = add_lit_wall(&s, white, (pt_light){{0, 0, 1}, {0.9F, 1.1F, 1.6F}});
    scene_draw(&s);
    const pt_rgba bright = pixel_at(&s, 9, 9);
    assert_true(bright.r < bright.g && bright.g < bright.b && bright.b < 255);

    material->metallic = 1;
    material->roughness = 0;
    s.list.lighting = (pt_lighting){.sky = {0.2F, 0.2F, 0.2F}, .ground_ambient = {0.2F, 0.2F, 0.2F}};
    scene_draw(&s);
    assert_true(pixel_at(&s, 9, 9).r >= srgb_byte(0.2));
    scene_release(&s);
}

TEST(the_back_of_a_double_sided_sheet_has_the_opposite_normal)
{
    small_scene s;
    add_lit_wall(&s, white, (pt_light){{0, 0, 1}, white})->double_sided = true;
    shape *wall = &s.shapes[0];
    for (int i = 0; i < 4; i++) {
        wall->normals[0][i] = 0.6F;
        wall->normals[2][i] = -0.8F;
        wall->draw->normals[i % 3] = wall->normals[i % 3];
    }
    wall->draw->clockwise = true;
    scene_draw(&s);
    assert_vec3_near(s.frame.normals[100], 1e-6, (pt_vec3){-0.6F, 0, 0.8F});
    scene_release(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_srgb_byte_comes_back_from_an_unlit_texture_and_the_background),
        cmocka_unit_test(vertex_colours_are_interpolated_with_perspective),
        cmocka_unit_test(the_level_follows_the_texels_in_a_pixel),
        cmocka_unit_test(the_last_level_of_any_size_is_the_mean_weighted_by_alpha),
        cmocka_unit_test(wrap_modes_continue_the_texture),
        cmocka_unit_test(a_cut_out_hides_nothing_where_it_is_clear_and_has_no_fringe),
        cmocka_unit_test(blended_sheets_are_painted_from_far_to_near_whatever_their_order),
        cmocka_unit_test(matte_light_follows_the_cosine_and_emission_adds_to_it),
        cmocka_unit_test(strong_light_rolls_off_and_metal_is_not_black),
        cmocka_unit_test(the_back_of_a_double_sided_sheet_has_the_opposite_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
