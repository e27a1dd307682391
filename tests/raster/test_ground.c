#include "raster/small_scene.h"

/* Looks straight down at a disc that fills the picture, past a square plate left of its centre. The light
 * leans so that the plate's shadow always falls around (0.25, 0, 0), which is pixel (40, 32). */
static shape *set_up(small_scene *s, float height, float scale)
{
    scene_init(s, true, 1);
    s->list.camera =
        (pt_camera){{0, 2 * scale, 0}, {1, 0, 0}, {0, 0, -1}, {0, -1, 0}, scale, true, 0.01F * scale};
    s->list.ground = (pt_ground){
        true, {0, 0, 0}, scale, 0.2F, {0.5F, 0.5F, 0.5F}, 1, pt_vec3_normalize((pt_vec3){-0.75F, height, 0}),
        1,    0,         0,     0};
    return add_sheet(s, (pt_vec3){1, 0, 0}, pt_vec3_scale((pt_vec3){-0.75F, height, -0.25F}, scale),
                     (pt_vec3){0.5F * scale, 0, 0}, (pt_vec3){0, 0, 0.5F * scale});
}

static int steepest_step(const small_scene *s)
{
    int steepest = 0;
    for (int y = 12; y < 32; y++) {
        steepest = pt_max(steepest, pixel_at(s, 40, y).g - pixel_at(s, 40, y + 1).g);
    }
    return steepest;
}

TEST(the_disc_has_its_colour_fades_out_and_is_not_seen_from_below)
{
    small_scene s;
    set_up(&s, 0.5F, 1);
    s.list.ground.shadow_strength = 0;
    scene_draw(&s);
    assert_shows(pixel_at(&s, 40, 32).g, 0.5);
    assert_in_range(pixel_at(&s, 60, 32).g, 100, 170);
    assert_true(pt_rgba_equal(pixel_at(&s, 2, 2), black));
    assert_true(s.frame.depths[32 * SIDE + 40] == INFINITY);

    s.list.camera = (pt_camera){{0, -2, 0}, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}, 1, false, 0.01F};
    scene_draw(&s);
    assert_true(pt_rgba_equal(pixel_at(&s, 40, 32), black));
    scene_release(&s);
}

/* From one unit up, the disc's far rim at a depth of 4 is a quarter down from the horizon, and its near rim
 * half. */
TEST(the_disc_is_in_perspective)
{
    small_scene s;
    scene_init(&s, false, 1);
    s.list.ground = (pt_ground){true, {0, -1, -3}, 1, 0, {1, 1, 1}, 1, {0, 1, 0}, 1, 0, 0, 0};
    scene_draw(&s);
    for (int y = 0; y < SIDE; y++) {
        assert_int_equal(pixel_at(&s, 32, y).g, y >= 40 && y < 48 ? 255 : 0);
    }
    scene_release(&s);
}

TEST(the_shadow_falls_along_the_light_and_is_darker_and_sharper_from_low_down)
{
    const float scales[] = {1e-4F, 1, 1e5F};
    for (int i = 0; i < PT_COUNT_OF(scales); i++) {
        small_scene low;
        small_scene high;
        set_up(&low, 0.02F, scales[i]);
        set_up(&high, 1, scales[i]);
        scene_draw(&low);
        scene_draw(&high);
        assert_true(pixel_at(&low, 40, 32).g < pixel_at(&high, 40, 32).g);
        assert_true(pixel_at(&high, 40, 32).g < srgb_byte(0.3));
        assert_shows(pixel_at(&high, 32, 12).g, 0.5);
        assert_true(steepest_step(&low) > 2 * steepest_step(&high));
        scene_release(&low);
        scene_release(&high);
    }
}

TEST(the_shadow_does_not_flicker_as_its_caster_creeps)
{
    small_scene s;
    shape *plate = set_up(&s, 0.3F, 1);
    scene_draw(&s);
    for (int step = 0; step < 12; step++) {
        const int before = pixel_at(&s, 40, 24).g;
        for (int i = 0; i < 4; i++) {
            plate->positions[2][i] += 0.001F;
        }
        scene_draw(&s);
        assert_in_range(pixel_at(&s, 40, 24).g, before, before + 5); /* a row of samples at a time */
    }
    scene_release(&s);
}

TEST(with_no_background_the_shadow_is_black_with_alpha_and_clear_things_cast_none)
{
    small_scene s;
    shape *plate = set_up(&s, 0.3F, 1);
    s.list.background = (pt_rgba){0};
    s.list.ground.opacity = 0;
    scene_draw(&s);
    assert_int_equal(pixel_at(&s, 40, 32).g, 0);
    assert_in_range(pixel_at(&s, 40, 32).a, 128, 254);
    assert_int_equal(pixel_at(&s, 32, 12).a, 0);

    plate->material.alpha_mode = PT_ALPHA_BLEND;
    plate->material.alpha = 0.1F;
    scene_draw(&s);
    assert_int_equal(pixel_at(&s, 40, 32).a, 0);
    scene_release(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_disc_has_its_colour_fades_out_and_is_not_seen_from_below),
        cmocka_unit_test(the_disc_is_in_perspective),
        cmocka_unit_test(the_shadow_falls_along_the_light_and_is_darker_and_sharper_from_low_down),
        cmocka_unit_test(the_shadow_does_not_flicker_as_its_caster_creeps),
        cmocka_unit_test(with_no_background_the_shadow_is_black_with_alpha_and_clear_things_cast_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
