/* The fast rasterizer against the reference, bit for bit, on random scenes. */
#include "raster/small_scene.h"

#include <stdio.h>

enum { MOST_THREADS = 3 };

static bool one_in(rng *rng, int chances)
{
    return rng_below(rng, chances) == 0;
}

static pt_vec3 random_colour(rng *rng, float most)
{
    const float r = rng_between(rng, 0, most);
    const float g = rng_between(rng, 0, most);
    return (pt_vec3){r, g, rng_between(rng, 0, most)};
}

static pt_sampler random_sampler(rng *rng)
{
    pt_sampler sampler = {.uv_set = one_in(rng, 8), .nearest = one_in(rng, 3)};
    sampler.wrap_u = (pt_wrap)rng_below(rng, 3);
    sampler.wrap_v = (pt_wrap)rng_below(rng, 3);
    const float reach = one_in(rng, 4) ? 20 : 1;
    for (int i = 0; i < 6; i++) {
        sampler.transform[i / 3][i % 3] = rng_between(rng, -reach, reach);
    }
    if (!one_in(rng, 4)) {
        pt_rgba pixels[300];
        const int width = 1 + rng_below(rng, one_in(rng, 4) ? 300 : 20);
        const int height = 1 + rng_below(rng, 300 / width);
        const uint32_t solid = one_in(rng, 2) ? 255 : 0;
        for (int i = 0; i < width * height; i++) {
            const uint32_t bits = rng_bits(rng);
            pixels[i] = (pt_rgba){bits, bits >> 8, bits >> 16, bits >> 24 | solid};
        }
        sampler.texture = texture_of(width, height, pixels);
    }
    return sampler;
}

static void randomize_material(rng *rng, pt_draw_material *material)
{
    material->alpha = one_in(rng, 2) ? 1 : rng_between(rng, 0.3F, 1);
    material->colour_map = random_sampler(rng);
    material->emission_map = random_sampler(rng);
    material->emission = random_colour(rng, one_in(rng, 3) ? 0.5F : 0);
    material->metallic = rng_between(rng, 0, 1);
    material->roughness = rng_between(rng, 0, 1);
    material->alpha_mode = one_in(rng, 2) ? PT_ALPHA_OPAQUE : (pt_alpha_mode)(1 + rng_below(rng, 2));
    material->alpha_cutoff = rng_between(rng, 0.1F, 0.6F);
    material->double_sided = one_in(rng, 2);
    material->unlit = one_in(rng, 5);
    material->colour_map.alpha_only = one_in(rng, 8);
    if (one_in(rng, 2)) {
        material->metallic_roughness_map = random_sampler(rng);
        material->normal_map = random_sampler(rng);
        material->occlusion_map = random_sampler(rng);
        material->normal_scale = rng_between(rng, -2, 2);
        material->occlusion_strength = rng_between(rng, 0, 1);
    }
}

/* A random walk, so that neighbouring vertices make triangles of about the step's size. */
static void add_random_vertices(rng *rng, shape *to, float scale)
{
    const float steps[] = {0.02F, 0.1F, 0.4F, 1};
    const float step = steps[rng_below(rng, 4)];
    const int count = 3 + rng_below(rng, step < 0.4F ? MAX_VERTICES - 3 : 20);
    pt_vec3 point = rng_point(rng, 0.7F);
    for (int vertex = 0; vertex < count; vertex++) {
        point = pt_vec3_add(pt_vec3_scale(point, 1 - step / 2), rng_point(rng, step));
        const float oddities[] = {NAN, INFINITY, 1e3F, 1e9F, 1e30F};
        add_vertex(to, pt_vec3_scale(point, one_in(rng, 150) ? scale * oddities[rng_below(rng, 5)] : scale));
        const pt_vec3 normal = pt_vec3_normalize(rng_point(rng, one_in(rng, 3) ? 0 : 1));
        to->normals[0][vertex] = normal.x;
        to->normals[1][vertex] = normal.y;
        to->normals[2][vertex] = normal.z;
        for (int i = 0; i < 4; i++) {
            to->uvs[vertex][i % 2] = one_in(rng, 200) ? oddities[rng_below(rng, 5)] : rng_between(rng, -1, 2);
            to->colours[vertex][i] = rng_between(rng, 0.3F, 1);
        }
    }
}

static void add_random_shape(rng *rng, small_scene *s, float scale)
{
    shape *added = add_shape(s, random_colour(rng, 1));
    randomize_material(rng, &added->material);
    add_random_vertices(rng, added, scale);
    if (one_in(rng, 5)) {
        /* Equal depths. */
        memmove(added->positions, s->shapes[0].positions, sizeof added->positions);
    }
    for (int vertex = 2; vertex < added->draw->vertex_count; vertex++) {
        add_triangle(added, vertex - 2, vertex - 1, one_in(rng, 30) ? vertex - 1 : vertex);
    }
    const bool smooth = !one_in(rng, 3);
    for (int axis = 0; smooth && axis < 3; axis++) {
        added->draw->normals[axis] = added->normals[axis];
    }
    added->draw->colours = one_in(rng, 3) ? added->colours[0] : NULL;
    added->draw->clockwise = one_in(rng, 3);
    added->draw->casts_no_shadow = one_in(rng, 5);
}

static void randomize_setting(rng *rng, pt_draw_list *list, float scale)
{
    pt_camera *camera = &list->camera;
    const pt_quat turn = rng_rotation(rng);
    camera->right = pt_quat_rotate(turn, camera->right);
    camera->up = pt_quat_rotate(turn, camera->up);
    camera->forward = pt_quat_rotate(turn, camera->forward);
    camera->eye = pt_vec3_scale(camera->forward, -scale * rng_between(rng, 0.2F, 3));
    camera->half_height = rng_between(rng, 0.3F, 1) * (camera->orthographic ? 2 * scale : 1);
    camera->near = scale * (one_in(rng, 2) ? 1e-4F : 0.3F);

    list->lighting.light_count = rng_below(rng, PT_MAX_LIGHTS + 1);
    for (int i = 0; i < PT_MAX_LIGHTS; i++) {
        list->lighting.lights[i].direction = pt_vec3_normalize(rng_point(rng, 1));
        list->lighting.lights[i].colour = random_colour(rng, 1.5F);
    }
    list->lighting.sky = random_colour(rng, 0.5F);
    list->lighting.ground_ambient = random_colour(rng, 0.2F);
    list->lighting.toon = one_in(rng, 6);
    if (one_in(rng, 4)) {
        list->lighting.self_shadows = (pt_self_shadows){.radius = scale * rng_between(rng, 0.5F, 3),
                                                        .strengths = {one_in(rng, 4) ? 0 : 1, 0.7F}};
        list->lighting.self_shadows.toward_ambient = pt_vec3_normalize(rng_point(rng, 1));
    }
    list->background = (pt_rgba){30, 90, one_in(rng, 4) ? 0 : 200, one_in(rng, 3) ? 0 : 255};

    list->ground = (pt_ground){.visible = one_in(rng, 2), .centre = {0, -0.5F * scale, 0}, .fade = 0.5F};
    list->ground.radius = scale * rng_between(rng, 0.5F, 4);
    list->ground.colour = random_colour(rng, 1);
    list->ground.opacity = (float)rng_below(rng, 3) / 2;
    list->ground.toward_light = pt_vec3_normalize(pt_vec3_add(rng_point(rng, 0.7F), pt_vec3_axis(1)));
    list->ground.shadow_strength = one_in(rng, 3) ? 0 : 0.8F;
    list->ground.checker_contrast = one_in(rng, 2) ? 0 : 0.3F;
    list->ground.checker_side = scale * rng_between(rng, 0.02F, 1);
}

static void make_random_scene(rng *rng, small_scene *s)
{
    const float scales[] = {1, 1, 1e-4F, 1e5F};
    const float scale = scales[rng_below(rng, 4)];
    const bool orthographic = one_in(rng, 3);
    scene_init(s, orthographic, one_in(rng, 2) ? 1 : 4);
    if (one_in(rng, 2)) {
        s->format.width = 1 + rng_below(rng, 110);
        s->format.height = 1 + rng_below(rng, 80);
    }
    s->format.keep_depths_and_normals = one_in(rng, 3);
    randomize_setting(rng, &s->list, scale);
    for (int count = rng_below(rng, MAX_SHAPES + 1); count > 0; count--) {
        add_random_shape(rng, s, scale);
    }
}

static bool frames_agree(const pt_framebuffer *a, const pt_framebuffer *b, pt_framebuffer_format format)
{
    const size_t count = (size_t)format.width * (size_t)format.height;
    const size_t tiles = (size_t)a->picture.tile_columns * (size_t)a->picture.tile_rows;
    return memcmp(a->picture.pixels, b->picture.pixels, count * sizeof(pt_rgba)) == 0 &&
           memcmp(a->picture.tile_used, b->picture.tile_used, tiles) == 0 &&
           pt_rgba_equal(a->picture.background, b->picture.background) &&
           (!format.keep_depths_and_normals ||
            (memcmp(a->depths, b->depths, count * sizeof(float)) == 0 &&
             memcmp(a->normals, b->normals, count * sizeof(pt_vec3)) == 0));
}

/* Rasterizers and frames are reused, so anything left over from one scene would show in the next. */
PROPERTY_TEST(every_instruction_set_and_thread_count_matches_the_reference)
{
    pt_error error;
    pt_thread_pool *pools[] = {NULL, pt_thread_pool_create(MOST_THREADS)};
    pt_rasterizer *rasterizers[2 * PT_ISA_COUNT] = {0};
    pt_framebuffer frames[2 * PT_ISA_COUNT] = {0};
    for (int i = 0; i < 2 * PT_ISA_COUNT; i++) {
        rasterizers[i] = pt_isa_usable(i / 2) ? pt_rasterizer_create(pools[i % 2], i / 2) : NULL;
    }
    int busy_scenes = 0;
    for (int seed = 1; seed <= 150; seed++) {
        small_scene s;
        make_random_scene(&(rng){seed}, &s);
        assert_ok(pt_raster_reference_draw(&s.list, s.format, &s.frame, &error));
        busy_scenes +=
            !pt_rgba_equal(pixel_at(&s, s.format.width / 2, s.format.height / 2), s.list.background);
        for (int i = 0; i < 2 * PT_ISA_COUNT; i++) {
            if (rasterizers[i]) {
                assert_ok(pt_rasterizer_draw(rasterizers[i], &s.list, s.format, &frames[i], &error));
                if (!frames_agree(&s.frame, &frames[i], s.format)) {
                    fail_msg("seed %d differs on %s with %d threads", seed, pt_isa_name(i / 2),
                             pt_thread_pool_size(pools[i % 2]));
                }
            }
        }
        scene_release(&s);
    }
    assert_true(busy_scenes > 50);
    for (int i = 0; i < 2 * PT_ISA_COUNT; i++) {
        pt_rasterizer_destroy(rasterizers[i]);
        pt_framebuffer_release(&frames[i]);
    }
    pt_thread_pool_destroy(pools[1]);
}

/* Enough vertices and triangles for many jobs, most of them smaller than a pixel. */
PROPERTY_TEST(a_dense_mesh_matches_the_reference)
{
    enum { GRID = 96, VERTICES = GRID * GRID, TRIANGLES = 2 * (GRID - 1) * (GRID - 1) };
    static float positions[3][VERTICES];
    static int indices[3 * TRIANGLES];
    rng rng = {7};
    int *next = indices;
    for (int i = 0; i < VERTICES; i++) {
        const int row = i / GRID;
        positions[0][i] = ((float)(i % GRID) + rng_between(&rng, 0, 2)) / 45 - 1;
        positions[1][i] = ((float)row + rng_between(&rng, 0, 2)) / 45 - 1;
        positions[2][i] = rng_between(&rng, -1.5F, -1.45F);
        if (i % GRID > 0 && row > 0) {
            memcpy(next, (int[]){i, i - 1, i - GRID, i - 1, i - GRID - 1, i - GRID}, 6 * sizeof(int));
            next += 6;
        }
    }
    small_scene s;
    scene_init(&s, false, 1);
    s.list.lighting = (pt_lighting){.light_count = 1, .lights = {{{0, 0.6F, 0.8F}, {1, 1, 1}}}};
    shape *mesh = add_shape(&s, (pt_vec3){1, 1, 1});
    mesh->material.unlit = false;
    *mesh->draw = (pt_draw){.vertex_count = VERTICES,
                            .positions = {positions[0], positions[1], positions[2]},
                            .triangle_count = TRIANGLES,
                            .indices = indices,
                            .material = &mesh->material};
    pt_error error;
    pt_framebuffer frame = {0};
    for (int variant = 0; variant < 2 * PT_ISA_COUNT && pt_isa_usable(variant / 2); variant++) {
        s.format.samples = variant % 2 ? 4 : 1;
        assert_ok(pt_raster_reference_draw(&s.list, s.format, &s.frame, &error));
        for (int threads = 1; threads <= MOST_THREADS; threads++) {
            pt_thread_pool *pool = pt_thread_pool_create(threads);
            pt_rasterizer *rasterizer = pt_rasterizer_create(pool, variant / 2);
            assert_ok(pt_rasterizer_draw(rasterizer, &s.list, s.format, &frame, &error));
            assert_true(frames_agree(&s.frame, &frame, s.format));
            pt_rasterizer_destroy(rasterizer);
            pt_thread_pool_destroy(pool);
        }
    }
    pt_framebuffer_release(&frame);
    scene_release(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_and_thread_count_matches_the_reference),
        cmocka_unit_test(a_dense_mesh_matches_the_reference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
