/* Shadows on the draws themselves, and data maps. */
#include "raster/small_scene.h"

static const pt_vec3 grey = {0.5F, 0.5F, 0.5F};

/* A matte wall at a depth of 2, seen straight on. */
static pt_draw_material *set_up(small_scene *s, pt_vec3 toward_light)
{
    scene_init(s, true, 4);
    s->list.lighting =
        (pt_lighting){.light_count = 1, .lights = {{pt_vec3_normalize(toward_light), {1, 1, 1}}}};
    pt_draw_material *material = &add_wall(s, grey, 2)->material;
    material->unlit = false;
    return material;
}

static pt_sampler uniform_map(pt_rgba value)
{
    const pt_picture picture = {.width = 1, .height = 1, .pixels = &value};
    return (pt_sampler){texture_of_picture(&picture, PT_TEXTURE_DATA, 0),
                        .transform = {{1, 0, 0}, {0, 1, 0}}};
}

/* The card spans x from -0.75 to -0.25, half a unit before the wall. Light at 45 degrees moves its shadow as
 * far. */
TEST(a_shadow_falls_along_the_light_with_a_soft_edge)
{
    small_scene s;
    set_up(&s, (pt_vec3){-1, 0, 1});
    shape *card =
        add_sheet(&s, grey, (pt_vec3){-0.75F, 0.5F, -1.5F}, (pt_vec3){0.5F, 0, 0}, (pt_vec3){0, -1, 0});
    s.list.lighting.self_shadows = (pt_self_shadows){{0, 0, -2}, 3, {0, 0, 1}, {1, 0}};
    scene_draw(&s);
    const int lit = pixel_at(&s, 56, 32).r;
    assert_near(lit, srgb_byte(0.5 * sqrt(0.5)), 6);
    assert_int_equal(pixel_at(&s, 32, 32).r, 0);
    assert_int_equal(pixel_at(&s, 32, 4).r, lit);
    assert_in_range(pixel_at(&s, 39, 32).r, 10, lit - 10);
    card->draw->casts_no_shadow = true;
    scene_draw(&s);
    assert_near(pixel_at(&s, 32, 32).r, lit, 1);
    scene_release(&s);
}

TEST(ambient_light_dims_beside_what_is_near_and_not_what_is_far)
{
    int beside[2];
    for (int is_far = 0; is_far < 2; is_far++) {
        small_scene s;
        set_up(&s, (pt_vec3){0, 0, 1});
        s.list.lighting = (pt_lighting){.sky = {1, 1, 1},
                                        .ground_ambient = {1, 1, 1},
                                        .self_shadows = {{0, 0, -2}, 2, {0, 0, 1}, {0, 1}}};
        add_sheet(&s, grey, (pt_vec3){-1, 1, is_far ? -0.5F : -1.85F}, (pt_vec3){1, 0, 0},
                  (pt_vec3){0, -2, 0});
        scene_draw(&s);
        beside[is_far] = pixel_at(&s, 50, 32).r - pixel_at(&s, 32, 32).r;
        scene_release(&s);
    }
    assert_in_range(beside[0], 20, 255);
    assert_in_range(beside[1], 0, beside[0] / 3);
}

/* Red tilts toward rising u, which is right, and green toward falling v, which is up. */
TEST(a_normal_map_tilts_the_surface_as_gltf_says)
{
    const pt_rgba tilts[] = {{204, 128, 230, 255}, {128, 204, 230, 255}};
    for (int i = 0; i < 4; i++) {
        const float side = i < 2 ? 0.6F : -0.6F;
        small_scene s;
        pt_draw_material *material = set_up(&s, (pt_vec3){i % 2 ? 0 : side, i % 2 ? side : 0, 0.8F});
        material->normal_map = uniform_map(tilts[i % 2]);
        material->normal_scale = 1;
        scene_draw(&s);
        assert_near(pixel_at(&s, 32, 32).r, srgb_byte(0.5 * (i < 2 ? 1 : 0.28)), 5);
        scene_release(&s);
    }
}

TEST(maps_of_finish_and_occlusion_act_as_their_factors_do)
{
    pt_rgba shown[2];
    for (int mapped = 0; mapped < 2; mapped++) {
        small_scene s;
        pt_draw_material *material = set_up(&s, (pt_vec3){0.5F, 0, 1});
        const float ambient = mapped ? 0.5F : 0.5F * 0.6F;
        s.list.lighting.sky = s.list.lighting.ground_ambient = (pt_vec3){ambient, ambient, ambient};
        material->roughness = mapped ? 1 : 0.8F;
        material->metallic = mapped ? 1 : 0.6F;
        material->occlusion_strength = 0.5F;
        if (mapped) {
            material->metallic_roughness_map = uniform_map((pt_rgba){0, 204, 153, 255});
            material->occlusion_map = uniform_map((pt_rgba){51, 0, 0, 255});
        }
        scene_draw(&s);
        shown[mapped] = pixel_at(&s, 32, 32);
        scene_release(&s);
    }
    assert_near(shown[0].r, shown[1].r, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_falls_along_the_light_with_a_soft_edge),
        cmocka_unit_test(ambient_light_dims_beside_what_is_near_and_not_what_is_far),
        cmocka_unit_test(a_normal_map_tilts_the_surface_as_gltf_says),
        cmocka_unit_test(maps_of_finish_and_occlusion_act_as_their_factors_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
