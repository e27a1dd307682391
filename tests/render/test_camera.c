/* Projection and picking, checked against where the rasterizer draws. */
#include "render/picking.h"
#include "render/shot.h"
#include "support/rigs.h"

enum { WIDTH = 90, HEIGHT = 70 };

typedef struct photo {
    fixture made;
    pt_shot shot;
    pt_renderer renderer;
    pt_camera camera;
} photo;

static void take_photo(photo *taken, rng *random, bool orthographic)
{
    pt_error error;
    pt_render_settings settings = pt_render_settings_default();
    settings.width = WIDTH;
    settings.height = HEIGHT;
    settings.samples = 1;
    settings.ground = false;
    settings.orbit.orthographic = orthographic;
    settings.orbit.roll = rng_between(random, -180, 180);
    pt_orbit_set_angles(&settings.orbit, rng_between(random, 0, 360), rng_between(random, -60, 60));
    fixture_open(&taken->made);
    taken->renderer = (pt_renderer){0};
    assert_ok(pt_shot_plan_still(&taken->shot, taken->made.editor.document, &settings, 0, NULL, &error));
    taken->shot.keeps_surfaces = true;
    assert_ok(pt_shot_draw(&taken->shot, 0, &taken->renderer, &error));
    taken->camera = pt_framing_camera(&taken->shot.framing, &settings.orbit, 0);
}

static void release_photo(photo *taken)
{
    pt_renderer_release(&taken->renderer);
    pt_shot_release(&taken->shot);
    fixture_close(&taken->made);
}

/* Whether a ray through a pixel's centre agrees with the rasterizer on coverage and depth. */
static bool ray_agrees(const photo *taken, int x, int y)
{
    const pt_vec3 centre = {(float)x + 0.5F, (float)y + 0.5F, taken->renderer.frame.depths[y * WIDTH + x]};
    const pt_pick pick = pt_pick_surface(taken->shot.document, &taken->renderer.posed, &taken->camera,
                                         (centre.x - WIDTH / 2.0F) / HEIGHT, 0.5F - centre.y / HEIGHT);
    if (pick.object == PT_NO_OBJECT) {
        return isinf(centre.z);
    }
    pt_vec3 projected;
    return pt_camera_project(&taken->camera, WIDTH, HEIGHT, pick.position, &projected) &&
           pt_vec3_distance(projected, centre) < 0.02F;
}

PROPERTY_TEST(a_picked_point_projects_to_its_pixel_at_the_rasterized_depth)
{
    rng random = {1};
    for (int orthographic = 0; orthographic < 2; orthographic++) {
        photo taken;
        take_photo(&taken, &random, orthographic);
        int covered = 0;
        int disagreements = 0;
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel += 7) {
            covered += !isinf(taken.renderer.frame.depths[pixel]);
            disagreements += !ray_agrees(&taken, pixel % WIDTH, pixel / WIDTH);
        }
        assert_true(covered > 10);
        assert_in_range(disagreements, 0, 1); /* a ray may graze an edge, where rounding decides */
        release_photo(&taken);
    }
}

PROPERTY_TEST(focusing_puts_a_point_in_the_middle_at_the_height_asked_for)
{
    rng random = {2};
    photo taken;
    take_photo(&taken, &random, false);
    const pt_vec3 point = rng_point(&random, 1);
    pt_orbit orbit = taken.shot.settings.orbit;
    pt_framing_focus(&taken.shot.framing, point, 0.5F, &orbit);
    const pt_camera camera = pt_framing_camera(&taken.shot.framing, &orbit, 0);
    pt_vec3 at;
    assert_true(pt_camera_project(&camera, WIDTH, HEIGHT, point, &at));
    assert_vec3_near(at, 0.01, (pt_vec3){WIDTH / 2.0F, HEIGHT / 2.0F, at.z});
    assert_true(pt_camera_project(&camera, WIDTH, HEIGHT, pt_vec3_mul_add(point, camera.up, 0.25F), &at));
    assert_near(at.y, 0, 0.01);
    release_photo(&taken);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picked_point_projects_to_its_pixel_at_the_rasterized_depth),
        cmocka_unit_test(focusing_puts_a_point_in_the_middle_at_the_height_asked_for),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
