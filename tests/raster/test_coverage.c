#include "raster/small_scene.h"

static const pt_vec3 white = {1, 1, 1}, red = {1, 0, 0}, green = {0, 1, 0};

/* For the orthographic scene. */
static pt_vec3 at_pixel(float x, float y)
{
    return (pt_vec3){x / 32 - 1, 1 - y / 32, -1};
}

static int count_drawn(const small_scene *s)
{
    int count = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        count += !pt_rgba_equal(s->frame.picture.pixels[i], s->list.background);
    }
    return count;
}

/* A hole would be darker than half, and a sample drawn twice lighter. */
static void assert_covered_once(small_scene *s, shape *surface)
{
    surface->material.alpha_mode = PT_ALPHA_BLEND;
    surface->material.alpha = 0.5F;
    scene_draw(s);
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_int_equal(s->frame.picture.pixels[i].r, 188);
    }
    surface->material.alpha_mode = PT_ALPHA_OPAQUE;
    scene_draw(s);
    for (int i = 0; i < SIDE * SIDE; i++) {
        assert_int_equal(s->frame.picture.pixels[i].r, 255);
    }
}

TEST(samples_on_top_and_left_edges_are_inside)
{
    small_scene s;
    scene_init(&s, true, 1);
    add_sheet(&s, white, at_pixel(4.5F, 8.5F), (pt_vec3){0.25F, 0, 0}, (pt_vec3){0, -0.125F, 0});
    scene_draw(&s);
    assert_int_equal(count_drawn(&s), 8 * 4);
    assert_int_equal(pixel_at(&s, 4, 8).r, 255);
    assert_int_equal(pixel_at(&s, 11, 11).r, 255);
    assert_memory_equal(s.frame.picture.tile_used, ((uint8_t[]){1, 0, 0, 0}), 4);
    scene_release(&s);
}

/* Every other hub is on a sample, with spokes through further samples. Some rims are far outside the guard
 * band. */
PROPERTY_TEST(fans_cover_every_sample_once)
{
    rng rng = {1};
    for (int round = 0; round < 120; round++) {
        small_scene s;
        scene_init(&s, round % 3 == 0, round % 8 < 4 ? 1 : 4);
        shape *fan = add_shape(&s, white);
        const bool aligned = round % 2 == 0;
        const float offset = s.format.samples == 1 ? 0 : 0.125F;
        const pt_vec3 hub = aligned ? at_pixel((float)rng_below(&rng, SIDE) + 0.5F - offset,
                                               (float)rng_below(&rng, SIDE) + 0.5F - 3 * offset)
                                    : at_pixel(rng_between(&rng, 0, SIDE), rng_between(&rng, 0, SIDE));
        add_vertex(fan, hub);
        for (int spoke = 0; spoke < 24; spoke++) {
            const float angle =
                ((float)spoke + (aligned ? 0 : rng_between(&rng, 0, 0.9F))) * (float)M_PI / 12;
            const float reach = rng_between(&rng, 4, round % 5 == 0 ? 4000 : 9);
            add_vertex(fan, pt_vec3_mul_add(hub, (pt_vec3){cosf(angle), sinf(angle), 0}, reach));
            add_triangle(fan, 0, 1 + spoke, 1 + (spoke + 1) % 24);
        }
        assert_covered_once(&s, fan);
        scene_release(&s);
    }
}

PROPERTY_TEST(a_closed_shape_around_the_eye_is_clipped_without_cracks)
{
    rng rng = {2};
    for (int round = 0; round < 40; round++) {
        small_scene s;
        scene_init(&s, false, round % 2 ? 1 : 4);
        s.list.camera.near = round % 4 < 2 ? 0.1F : 1e-5F;
        shape *octahedron = add_shape(&s, white);
        octahedron->material.double_sided = true;
        const pt_quat turn = rng_rotation(&rng);
        for (int i = 0; i < 6; i++) {
            const float reach = rng_between(&rng, 1, 5) * (i % 2 ? -1.0F : 1.0F);
            add_vertex(octahedron, pt_quat_rotate(turn, pt_vec3_scale(pt_vec3_axis(i / 2), reach)));
        }
        for (int face = 0; face < 8; face++) {
            add_triangle(octahedron, face & 1, 2 + (face >> 1 & 1), 4 + (face >> 2));
        }
        assert_covered_once(&s, octahedron);
        scene_release(&s);
    }
}

TEST(a_floor_that_passes_under_the_eye_ends_at_the_near_plane)
{
    small_scene s;
    scene_init(&s, false, 1);
    s.list.camera.near = 2;
    add_sheet(&s, white, (pt_vec3){-1e4F, -1, -1e4F}, (pt_vec3){2e4F, 0, 0}, (pt_vec3){0, 0, 2e4F});
    scene_draw(&s);
    assert_int_equal(count_drawn(&s), 16 * SIDE);
    for (int y = 32; y < 48; y++) {
        assert_near(s.frame.depths[y * SIDE + 5] * (y + 0.5 - 32) / 32, 1, 1e-3);
        assert_vec3_near(s.frame.normals[y * SIDE + 5], 1e-6, (pt_vec3){0, 1, 0});
    }
    assert_true(s.frame.depths[50 * SIDE] == INFINITY);
    assert_vec3_near(s.frame.normals[50 * SIDE], 0, (pt_vec3){0});
    scene_release(&s);
}

TEST(a_corner_that_is_not_finite_drops_its_triangle_alone)
{
    const float bad[] = {NAN, INFINITY, -INFINITY};
    for (int i = 0; i < 18; i++) {
        small_scene s;
        scene_init(&s, i >= 9, 1);
        add_wall(&s, white, 1)->positions[i % 3][0] = bad[i / 3 % 3];
        scene_draw(&s);
        assert_int_equal(count_drawn(&s), SIDE * (SIDE + 1) / 2);
        scene_release(&s);
    }
}

TEST(back_faces_show_only_when_double_sided)
{
    small_scene s;
    scene_init(&s, false, 1);
    shape *wall = add_wall(&s, white, 1);
    wall->draw->clockwise = true;
    scene_draw(&s);
    assert_int_equal(count_drawn(&s), 0);
    wall->material.double_sided = true;
    scene_draw(&s);
    assert_int_equal(count_drawn(&s), SIDE * SIDE);
    scene_release(&s);
}

TEST(the_nearer_wins_at_any_scale_and_a_tie_goes_to_the_earlier)
{
    const float scales[] = {1e-4F, 1, 1e5F};
    for (int i = 0; i < 6; i++) {
        const float scale = scales[i % 3];
        small_scene s;
        scene_init(&s, i >= 3, 1);
        s.list.camera.near *= scale;
        s.list.camera.half_height = i >= 3 ? scale : 1;
        const pt_vec3 colours[] = {red, green, white};
        for (int wall = 0; wall < 3; wall++) {
            add_sheet(&s, colours[wall], (pt_vec3){-scale, scale, wall ? -scale : -1.0001F * scale},
                      (pt_vec3){2 * scale, 0, 0}, (pt_vec3){0, -2 * scale, 0});
        }
        scene_draw(&s);
        assert_true(pt_rgba_equal(pixel_at(&s, 20, 30), (pt_rgba){0, 255, 0, 255}));
        assert_near(s.frame.depths[30 * SIDE + 20] / scale, 1, 1e-6);
        assert_vec3_near(s.frame.normals[30 * SIDE + 20], 1e-6, (pt_vec3){0, 0, 1});
        scene_release(&s);
    }
}

TEST(edges_are_averaged_in_linear_light_or_go_to_straight_alpha)
{
    small_scene s;
    scene_init(&s, true, 4);
    add_sheet(&s, red, at_pixel(4.75F, 8), (pt_vec3){8.75F / 32, 0, 0}, (pt_vec3){0, -1, 0});
    scene_draw(&s);
    assert_shows(pixel_at(&s, 4, 10).r, 0.25);
    assert_shows(pixel_at(&s, 13, 10).r, 0.5);
    s.list.background = (pt_rgba){0, 0, 200, 0};
    scene_draw(&s);
    assert_true(pt_rgba_equal(pixel_at(&s, 4, 10), (pt_rgba){255, 0, 0, 64}));
    assert_true(pt_rgba_equal(pixel_at(&s, 60, 60), s.list.background));
    scene_release(&s);
}

TEST(a_wrong_format_is_refused)
{
    small_scene s;
    scene_init(&s, true, 3);
    pt_error error;
    pt_rasterizer *rasterizer = pt_rasterizer_create(NULL, PT_ISA_BASELINE);
    assert_int_equal(pt_rasterizer_draw(rasterizer, &s.list, s.format, &s.frame, &error), PT_BAD_INPUT);
    assert_contains(error.message, "not 3");
    assert_int_equal(
        pt_rasterizer_draw(rasterizer, &s.list, (pt_framebuffer_format){0, 5, 1, false}, &s.frame, &error),
        PT_BAD_INPUT);
    pt_rasterizer_destroy(rasterizer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_on_top_and_left_edges_are_inside),
        cmocka_unit_test(fans_cover_every_sample_once),
        cmocka_unit_test(a_closed_shape_around_the_eye_is_clipped_without_cracks),
        cmocka_unit_test(a_floor_that_passes_under_the_eye_ends_at_the_near_plane),
        cmocka_unit_test(a_corner_that_is_not_finite_drops_its_triangle_alone),
        cmocka_unit_test(back_faces_show_only_when_double_sided),
        cmocka_unit_test(the_nearer_wins_at_any_scale_and_a_tie_goes_to_the_earlier),
        cmocka_unit_test(edges_are_averaged_in_linear_light_or_go_to_straight_alpha),
        cmocka_unit_test(a_wrong_format_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
