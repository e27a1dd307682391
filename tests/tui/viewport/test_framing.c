/* The character stays whole and uncovered, the floor's grid is true, and the camera's view is the render's.
 */

#include "editor/view/free_view.h"
#include "render/shot.h"
#include "support/rigs.h"
#include "term/braille.h"
#include "tui/viewport/viewport.h"

/* In cells: terminals of 80x24, 120x40 and 200x50, with and without panels. */
static const pt_extent AREAS[] = {{80, 22}, {30, 21}, {80, 11}, {120, 38}, {54, 37}, {200, 48}, {36, 47}};

static void draw(pt_viewport *viewport, const fixture *made, pt_extent area, bool dots)
{
    pt_error error;
    pt_cells cells = {0};
    if (dots) {
        assert_ok(pt_cells_resize(&cells, area.width, area.height, &error));
        assert_ok(pt_viewport_draw_dots(viewport, &made->editor, false, false, &cells, &error));
    } else {
        assert_ok(pt_viewport_draw_pixels(viewport, &made->editor, 6 * area.width, 12 * area.height, &error));
    }
    pt_cells_release(&cells);
}

/* Goes by the vertices, and not by the coverage that the viewport itself uses. */
static void check_whole_and_uncovered(const pt_viewport *viewport, bool dots, bool must_be_whole)
{
    const pt_picture *picture = &viewport->renderer.frame.picture;
    const pt_extent whole = {picture->width, picture->height};
    const pt_extent side =
        viewport->side_place == PT_INSET_NOWHERE ? (pt_extent){0, 0} : pt_side_view_size(whole, dots);
    const pt_evaluation *posed = &viewport->renderer.posed;
    for (const pt_skinned_surface *surface = posed->surfaces;
         surface < posed->surfaces + posed->surface_count; surface++) {
        for (int slot = 0; slot < surface->packed->vertex_count; slot += 5) {
            pt_vec3 at;
            assert_true(pt_camera_project(&viewport->main.camera, whole.width, whole.height,
                                          pt_skinned_position(surface, slot), &at));
            const bool is_seen =
                at.x >= 0 && at.y >= 0 && at.x <= (float)whole.width && at.y <= (float)whole.height;
            const float from_edge = viewport->side_place == PT_INSET_LEFT ? at.x : (float)whole.width - at.x;
            assert_true(is_seen || !must_be_whole);
            assert_false(is_seen && from_edge < (float)side.width - 1.5F && at.y < (float)side.height - 1.5F);
        }
    }
}

TEST(a_tall_or_a_wide_character_stays_whole_and_clear_of_the_side_view)
{
    static const char *const SHAPES[] = {"object scale 1", "object scale x=3",
                                         "object scale z=12\ncamera 80 20"};
    for (int i = 0; i < 2 * PT_COUNT_OF(SHAPES); i++) {
        fixture made;
        pt_viewport viewport = {.skips_antialiasing = true};
        const bool dots = i % 2;
        fixture_open(&made);
        fixture_run(&made, "set shadows off\nset ground off\n%s", SHAPES[i / 2]);
        for (int area = 0; area < PT_COUNT_OF(AREAS); area++) {
            draw(&viewport, &made, AREAS[area], dots);
            check_whole_and_uncovered(&viewport, dots, true);
            assert_true(area != 0 || viewport.side_place == PT_INSET_RIGHT);
        }
        pt_viewport_release(&viewport);
        fixture_close(&made);
    }
}

TEST(the_side_view_gives_way_to_a_character_that_comes_into_its_corner)
{
    fixture made;
    pt_viewport viewport = {0};
    fixture_open(&made);
    draw(&viewport, &made, AREAS[0], true);
    fixture_run(&made, "pan -0.4 0");
    draw(&viewport, &made, AREAS[0], true);
    assert_int_equal(viewport.side_place, PT_INSET_LEFT);
    check_whole_and_uncovered(&viewport, true, false);
    fixture_run(&made, "pan 0.4 0.2\nzoom 2.5");
    draw(&viewport, &made, AREAS[0], true);
    assert_int_equal(viewport.side_place, PT_INSET_NOWHERE);
    pt_viewport_release(&viewport);
    fixture_close(&made);
}

/* Where the ray through a pixel's centre meets the plane y = 0. */
static pt_vec3 floor_under(const pt_camera *camera, const pt_picture *picture, int x, int y)
{
    const float scale = 2 * camera->half_height / (float)picture->height;
    pt_vec3 ray = pt_vec3_mul_add(camera->forward, camera->right,
                                  ((float)x + 0.5F - (float)picture->width / 2) * scale);
    ray = pt_vec3_mul_add(ray, camera->up, ((float)picture->height / 2 - (float)y - 0.5F) * scale);
    return pt_vec3_mul_add(camera->eye, ray, -camera->eye.y / ray.y);
}

static void check_grid(fixture *made, bool dots, float spacing, float tolerance)
{
    pt_viewport with = {.hides_side = true, .shows_ghosts = true}; /* which keeps the depths */
    pt_viewport without = {.hides_side = true, .hides_grid = true};
    draw(&with, made, AREAS[3], dots);
    draw(&without, made, AREAS[3], dots);
    const pt_picture *picture = dots ? &with.main.overlay_dots : &with.renderer.frame.picture;
    const pt_picture *plain = dots ? &without.main.overlay_dots : &without.renderer.frame.picture;
    assert_near(with.grid_spacing, spacing, 1e-6);
    int count = 0;
    for (int i = 0; i < picture->width * picture->height; i++) {
        if (!pt_rgba_equal(picture->pixels[i], plain->pixels[i])) {
            const pt_vec3 point =
                floor_under(&with.main.camera, picture, i % picture->width, i / picture->width);
            assert_true(fminf(fabsf(remainderf(point.x, spacing)), fabsf(remainderf(point.z, spacing))) <
                        tolerance);
            assert_true(isinf(with.renderer.frame.depths[i]));
            count++;
        }
    }
    assert_true(count > 100);
    pt_viewport_release(&with);
    pt_viewport_release(&without);
}

TEST(the_grid_lies_on_the_floor_at_round_coordinates_and_behind_the_body)
{
    fixture made;
    fixture_open(&made);
    fixture_run(&made, "object move 3.07 0 -1.13\ncamera 30 50");
    check_grid(&made, false, 0.5F, 0.012F);
    check_grid(&made, true, 0.5F, 0.024F);
    fixture_close(&made);
}

/* A still takes the viewport's framing. */
TEST(the_floor_and_the_framing_stay_when_a_panel_opens)
{
    fixture made;
    pt_viewport viewport = {0};
    fixture_open(&made);
    draw(&viewport, &made, AREAS[0], true);
    const float distance = viewport.camera.framing.distance;
    draw(&viewport, &made, AREAS[6], true);
    assert_near(viewport.camera.framing.distance, distance, 0.01);
    fixture_run(&made, "select Hips\nnudge y -0.3");
    draw(&viewport, &made, AREAS[2], true);
    assert_near(viewport.camera.framing.ground_centre.y, 0, 0.005);
    pt_viewport_release(&viewport);
    fixture_close(&made);
}

/* Compares a joint's place in the render with its place in the viewport's frame. */
static void check_matches_render(fixture *made, pt_viewport *viewport, pt_extent area)
{
    pt_error error;
    pt_shot shot;
    const pt_editor *editor = &made->editor;
    draw(viewport, made, area, true);
    assert_ok(pt_shot_plan_animation(&shot, editor->document, &editor->document->settings, NULL, &error));
    const pt_framing framing = pt_framing_at(&shot.framing, editor->time);
    const pt_orbit orbit = pt_editor_view(editor);
    const pt_camera camera = pt_framing_camera(&framing, &orbit, 0);
    const float width = (float)(area.width * PT_BRAILLE_WIDTH);
    const float height = (float)(area.height * PT_BRAILLE_HEIGHT);
    const float scale = fminf(width / 320, height / 180);
    pt_vec3 rendered;
    pt_vec3 shown;
    assert_true(pt_camera_project(&camera, 320, 180, fixture_head(made, "RightHand"), &rendered));
    assert_true(pt_viewport_project(viewport, fixture_head(made, "RightHand"), &shown));
    assert_near(shown.x * height - width / 2, (rendered.x - 160) * scale, 0.01);
    assert_near(shown.y * height - height / 2, (rendered.y - 90) * scale, 0.01);
    pt_shot_release(&shot);
}

TEST(through_the_camera_the_viewport_frames_what_a_render_will)
{
    fixture made;
    pt_viewport viewport = {0};
    fixture_open(&made);
    fixture_run(&made, "set size 320x180\naction new shot\nkey 0\nkey 0.2\ntime 0.1");
    pt_editor_toggle_camera_view(&made.editor);
    check_matches_render(&made, &viewport, AREAS[1]);
    fixture_run(&made, "ik RightHand -0.2 2 0\nkey 0.2\ncamera 70 30");
    check_matches_render(&made, &viewport, AREAS[1]);
    fixture_run(&made, "key camera 0\ntime 0.2\norbit 40 0\nzoom 2\nkey camera\ntime 0.1");
    check_matches_render(&made, &viewport, AREAS[2]);
    pt_viewport_release(&viewport);
    fixture_close(&made);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tall_or_a_wide_character_stays_whole_and_clear_of_the_side_view),
        cmocka_unit_test(the_side_view_gives_way_to_a_character_that_comes_into_its_corner),
        cmocka_unit_test(the_grid_lies_on_the_floor_at_round_coordinates_and_behind_the_body),
        cmocka_unit_test(the_floor_and_the_framing_stay_when_a_panel_opens),
        cmocka_unit_test(through_the_camera_the_viewport_frames_what_a_render_will),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
