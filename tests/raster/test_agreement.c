/* The fast rasterizer against the reference, bit for bit, on random scenes. */
#include "raster/stage.h"

#include <stdio.h>

enum { MOST_THREADS = 3 };

static bool one_in(dice *dice, int chances)
{
    return dice_below(dice, chances) == 0;
}

static pt_vec3 random_colour(dice *dice, float most)
{
    const float r = dice_between(dice, 0, most);
    const float g = dice_between(dice, 0, most);
    return (pt_vec3){r, g, dice_between(dice, 0, most)};
}

static pt_sampler random_sampler(dice *dice)
{
    pt_sampler sampler = {.uv_set = one_in(dice, 8), .nearest = one_in(dice, 3)};
    sampler.wrap_u = (pt_wrap)dice_below(dice, 3);
    sampler.wrap_v = (pt_wrap)dice_below(dice, 3);
    const float reach = one_in(dice, 4) ? 20 : 1;
    for (int i = 0; i < 6; i++) {
        sampler.transform[i / 3][i % 3] = dice_between(dice, -reach, reach);
    }
    if (!one_in(dice, 4)) {
        pt_rgba pixels[300];
        const int width = 1 + dice_below(dice, one_in(dice, 4) ? 300 : 20);
        const int height = 1 + dice_below(dice, 300 / width);
        const uint32_t solid = one_in(dice, 2) ? 255 : 0;
        for (int i = 0; i < width * height; i++) {
            const uint32_t bits = dice_bits(dice);
            pixels[i] = (pt_rgba){bits, bits >> 8, bits >> 16, bits >> 24 | solid};
        }
        sampler.texture = texture_of(width, height, pixels);
    }
    return sampler;
}

static void randomize_material(dice *dice, pt_material *material)
{
    material->alpha = one_in(dice, 2) ? 1 : dice_between(dice, 0.3F, 1);
    material->colour_map = random_sampler(dice);
    material->emission_map = random_sampler(dice);
    material->emission = random_colour(dice, one_in(dice, 3) ? 0.5F : 0);
    material->metallic = dice_between(dice, 0, 1);
    material->roughness = dice_between(dice, 0, 1);
    material->alpha_mode = one_in(dice, 2) ? PT_ALPHA_OPAQUE : (pt_alpha_mode)(1 + dice_below(dice, 2));
    material->alpha_cutoff = dice_between(dice, 0.1F, 0.6F);
    material->double_sided = one_in(dice, 2);
    material->unlit = one_in(dice, 5);
    material->colour_map.alpha_only = one_in(dice, 8);
    if (one_in(dice, 2)) {
        material->finish_map = random_sampler(dice);
        material->normal_map = random_sampler(dice);
        material->occlusion_map = random_sampler(dice);
        material->normal_scale = dice_between(dice, -2, 2);
        material->occlusion_strength = dice_between(dice, 0, 1);
    }
}

/* A random walk, so that neighbouring vertices make triangles of about the step's size. */
static void add_random_vertices(dice *dice, shape *to, float scale)
{
    const float steps[] = {0.02F, 0.1F, 0.4F, 1};
    const float step = steps[dice_below(dice, 4)];
    const int count = 3 + dice_below(dice, step < 0.4F ? MAX_VERTICES - 3 : 20);
    pt_vec3 point = dice_point(dice, 0.7F);
    for (int vertex = 0; vertex < count; vertex++) {
        point = pt_vec3_add(pt_vec3_scale(point, 1 - step / 2), dice_point(dice, step));
        const float oddities[] = {NAN, INFINITY, 1e3F, 1e9F, 1e30F};
        add_vertex(to,
                   pt_vec3_scale(point, one_in(dice, 150) ? scale * oddities[dice_below(dice, 5)] : scale));
        const pt_vec3 normal = pt_vec3_normalize(dice_point(dice, one_in(dice, 3) ? 0 : 1));
        to->normals[0][vertex] = normal.x;
        to->normals[1][vertex] = normal.y;
        to->normals[2][vertex] = normal.z;
        for (int i = 0; i < 4; i++) {
            to->uvs[vertex][i % 2] =
                one_in(dice, 200) ? oddities[dice_below(dice, 5)] : dice_between(dice, -1, 2);
            to->colours[vertex][i] = dice_between(dice, 0.3F, 1);
        }
    }
}

static void add_random_shape(dice *dice, stage *s, float scale)
{
    shape *added = add_shape(s, random_colour(dice, 1));
    randomize_material(dice, &added->material);
    add_random_vertices(dice, added, scale);
    if (one_in(dice, 5)) {
        /* Equal depths. */
        memmove(added->positions, s->shapes[0].positions, sizeof added->positions);
    }
    for (int vertex = 2; vertex < added->draw->vertex_count; vertex++) {
        add_triangle(added, vertex - 2, vertex - 1, one_in(dice, 30) ? vertex - 1 : vertex);
    }
    const bool smooth = !one_in(dice, 3);
    for (int axis = 0; smooth && axis < 3; axis++) {
        added->draw->normals[axis] = added->normals[axis];
    }
    added->draw->colours = one_in(dice, 3) ? added->colours[0] : NULL;
    added->draw->clockwise = one_in(dice, 3);
    added->draw->casts_no_shadow = one_in(dice, 5);
}

static void randomize_setting(dice *dice, pt_draw_list *list, float scale)
{
    pt_camera *camera = &list->camera;
    const pt_quat turn = dice_rotation(dice);
    camera->right = pt_quat_rotate(turn, camera->right);
    camera->up = pt_quat_rotate(turn, camera->up);
    camera->forward = pt_quat_rotate(turn, camera->forward);
    camera->eye = pt_vec3_scale(camera->forward, -scale * dice_between(dice, 0.2F, 3));
    camera->half_height = dice_between(dice, 0.3F, 1) * (camera->orthographic ? 2 * scale : 1);
    camera->near = scale * (one_in(dice, 2) ? 1e-4F : 0.3F);

    list->lighting.light_count = dice_below(dice, PT_MAX_LIGHTS + 1);
    for (int i = 0; i < PT_MAX_LIGHTS; i++) {
        list->lighting.lights[i].direction = pt_vec3_normalize(dice_point(dice, 1));
        list->lighting.lights[i].colour = random_colour(dice, 1.5F);
    }
    list->lighting.sky = random_colour(dice, 0.5F);
    list->lighting.bounce = random_colour(dice, 0.2F);
    list->lighting.in_bands = one_in(dice, 6);
    if (one_in(dice, 4)) {
        list->lighting.shadowing = (pt_shadowing){.radius = scale * dice_between(dice, 0.5F, 3),
                                                  .strengths = {one_in(dice, 4) ? 0 : 1, 0.7F}};
        list->lighting.shadowing.toward_ambient = pt_vec3_normalize(dice_point(dice, 1));
    }
    list->background = (pt_rgba){30, 90, one_in(dice, 4) ? 0 : 200, one_in(dice, 3) ? 0 : 255};

    list->ground = (pt_ground){.visible = one_in(dice, 2), .centre = {0, -0.5F * scale, 0}, .fade = 0.5F};
    list->ground.radius = scale * dice_between(dice, 0.5F, 4);
    list->ground.colour = random_colour(dice, 1);
    list->ground.opacity = (float)dice_below(dice, 3) / 2;
    list->ground.toward_light = pt_vec3_normalize(pt_vec3_add(dice_point(dice, 0.7F), pt_vec3_axis(1)));
    list->ground.shadow_strength = one_in(dice, 3) ? 0 : 0.8F;
    list->ground.checks = one_in(dice, 2) ? 0 : 0.3F;
    list->ground.check_side = scale * dice_between(dice, 0.02F, 1);
}

static void make_random_scene(dice *dice, stage *s)
{
    const float scales[] = {1, 1, 1e-4F, 1e5F};
    const float scale = scales[dice_below(dice, 4)];
    const bool orthographic = one_in(dice, 3);
    stage_init(s, orthographic, one_in(dice, 2) ? 1 : 4);
    if (one_in(dice, 2)) {
        s->format.width = 1 + dice_below(dice, 110);
        s->format.height = 1 + dice_below(dice, 80);
    }
    s->format.keep_surfaces = one_in(dice, 3);
    randomize_setting(dice, &s->list, scale);
    for (int count = dice_below(dice, MAX_SHAPES + 1); count > 0; count--) {
        add_random_shape(dice, s, scale);
    }
}

static bool frames_agree(const pt_frame *a, const pt_frame *b, pt_frame_format format)
{
    const size_t count = (size_t)format.width * (size_t)format.height;
    const size_t tiles = (size_t)a->picture.tile_columns * (size_t)a->picture.tile_rows;
    return memcmp(a->picture.pixels, b->picture.pixels, count * sizeof(pt_rgba)) == 0 &&
           memcmp(a->picture.tile_used, b->picture.tile_used, tiles) == 0 &&
           pt_rgba_equal(a->picture.background, b->picture.background) &&
           (!format.keep_surfaces || (memcmp(a->depths, b->depths, count * sizeof(float)) == 0 &&
                                      memcmp(a->normals, b->normals, count * sizeof(pt_vec3)) == 0));
}

/* Rasterizers and frames are reused, so anything left over from one scene would show in the next. */
PROPERTY_TEST(every_instruction_set_and_thread_count_matches_the_reference)
{
    pt_error error;
    pt_pool *pools[] = {NULL, pt_pool_create(MOST_THREADS)};
    pt_rasterizer *rasterizers[2 * PT_ISA_COUNT] = {0};
    pt_frame frames[2 * PT_ISA_COUNT] = {0};
    for (int i = 0; i < 2 * PT_ISA_COUNT; i++) {
        rasterizers[i] = pt_isa_usable(i / 2) ? pt_rasterizer_create(pools[i % 2], i / 2) : NULL;
    }
    int busy_scenes = 0;
    for (int seed = 1; seed <= 150; seed++) {
        stage s;
        make_random_scene(&(dice){seed}, &s);
        assert_ok(pt_raster_reference_draw(&s.list, s.format, &s.frame, &error));
        busy_scenes +=
            !pt_rgba_equal(pixel_at(&s, s.format.width / 2, s.format.height / 2), s.list.background);
        for (int i = 0; i < 2 * PT_ISA_COUNT; i++) {
            if (rasterizers[i]) {
                assert_ok(pt_rasterizer_draw(rasterizers[i], &s.list, s.format, &frames[i], &error));
                if (!frames_agree(&s.frame, &frames[i], s.format)) {
                    fail_msg("seed %d differs on %s with %d threads", seed, pt_isa_name(i / 2),
                             pt_pool_size(pools[i % 2]));
                }
            }
        }
        stage_release(&s);
    }
    assert_true(busy_scenes > 50);
    for (int i = 0; i < 2 * PT_ISA_COUNT; i++) {
        pt_rasterizer_destroy(rasterizers[i]);
        pt_frame_release(&frames[i]);
    }
    pt_pool_destroy(pools[1]);
}

/* Enough vertices and triangles for many jobs, most of them smaller than a pixel. */
PROPERTY_TEST(a_dense_mesh_matches_the_reference)
{
    enum { GRID = 96, VERTICES = GRID * GRID, TRIANGLES = 2 * (GRID - 1) * (GRID - 1) };
    static float positions[3][VERTICES];
    static int indices[3 * TRIANGLES];
    dice dice = {7};
    int *next = indices;
    for (int i = 0; i < VERTICES; i++) {
        const int row = i / GRID;
        positions[0][i] = ((float)(i % GRID) + dice_between(&dice, 0, 2)) / 45 - 1;
        positions[1][i] = ((float)row + dice_between(&dice, 0, 2)) / 45 - 1;
        positions[2][i] = dice_between(&dice, -1.5F, -1.45F);
        if (i % GRID > 0 && row > 0) {
            memcpy(next, (int[]){i, i - 1, i - GRID, i - 1, i - GRID - 1, i - GRID}, 6 * sizeof(int));
            next += 6;
        }
    }
    stage s;
    stage_init(&s, false, 1);
    s.list.lighting = (pt_lighting){.light_count = 1, .lights = {{{0, 0.6F, 0.8F}, {1, 1, 1}}}};
    shape *mesh = add_shape(&s, (pt_vec3){1, 1, 1});
    mesh->material.unlit = false;
    *mesh->draw = (pt_draw){.vertex_count = VERTICES,
                            .positions = {positions[0], positions[1], positions[2]},
                            .triangle_count = TRIANGLES,
                            .indices = indices,
                            .material = &mesh->material};
    pt_error error;
    pt_frame frame = {0};
    for (int variant = 0; variant < 2 * PT_ISA_COUNT && pt_isa_usable(variant / 2); variant++) {
        s.format.samples = variant % 2 ? 4 : 1;
        assert_ok(pt_raster_reference_draw(&s.list, s.format, &s.frame, &error));
        for (int threads = 1; threads <= MOST_THREADS; threads++) {
            pt_pool *pool = pt_pool_create(threads);
            pt_rasterizer *rasterizer = pt_rasterizer_create(pool, variant / 2);
            assert_ok(pt_rasterizer_draw(rasterizer, &s.list, s.format, &frame, &error));
            assert_true(frames_agree(&s.frame, &frame, s.format));
            pt_rasterizer_destroy(rasterizer);
            pt_pool_destroy(pool);
        }
    }
    pt_frame_release(&frame);
    stage_release(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_and_thread_count_matches_the_reference),
        cmocka_unit_test(a_dense_mesh_matches_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
