#include "support/test.h"

#include "image/pictures.h"
#include "term/braille.h"

enum { SIDE = 64 };

/* Seen from straight ahead, with a pixel `unit` wide. */
typedef struct dot_scene {
    pt_picture picture, overlay;
    float depths[SIDE * SIDE];
    pt_vec3 normals[SIDE * SIDE];
    float unit;
    pt_braille_source source;
    pt_cells cells;
} dot_scene;

static const pt_rgba orange = {230, 140, 40, 255};

static void open_scene(dot_scene *scene, float unit)
{
    *scene = (dot_scene){.unit = unit};
    scene->picture = plain_picture(SIDE, SIDE, (pt_rgba){0});
    scene->overlay = plain_picture(SIDE, SIDE, (pt_rgba){0});
    scene->source =
        (pt_braille_source){&scene->picture, scene->depths, scene->normals, .overlay = &scene->overlay};
    for (int i = 0; i < SIDE * SIDE; i++) {
        scene->depths[i] = INFINITY;
    }
}

static void close_scene(dot_scene *scene)
{
    pt_picture_release(&scene->picture);
    pt_picture_release(&scene->overlay);
    pt_cells_release(&scene->cells);
}

static void add_slab(dot_scene *scene, int left, int top, int right, int bottom, float depth, pt_rgba colour)
{
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            paint(&scene->picture, x, y, colour);
            scene->depths[y * SIDE + x] = depth * scene->unit;
            scene->normals[y * SIDE + x] = (pt_vec3){0, 0, 1};
        }
    }
}

/* In the middle, 100 pixels away, with a radius of 30. */
static void add_ball(dot_scene *scene, pt_rgba colour)
{
    paint_ball(&scene->picture, SIDE / 2, SIDE / 2, 30, colour);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const float right = (x - 0.5F * SIDE) / 30;
            const float up = (0.5F * SIDE - y) / 30;
            const float toward = sqrtf(pt_maxf(1 - right * right - up * up, 0));
            if (scene->picture.pixels[y * SIDE + x].a) {
                scene->normals[y * SIDE + x] = (pt_vec3){right, up, toward};
                scene->depths[y * SIDE + x] = (100 - 30 * toward) * scene->unit;
            }
        }
    }
}

static void draw(dot_scene *scene)
{
    pt_error error;
    assert_ok(pt_braille_draw(&scene->source, &scene->cells, &error));
    assert_true(scene->cells.columns == SIDE / 2 && scene->cells.rows == SIDE / 4);
}

static pt_cell cell_at(const dot_scene *scene, int x, int y)
{
    return scene->cells.cells[y / 4 * scene->cells.columns + x / 2];
}

/* Unicode numbers the dots 1 2 3 7 down the left and 4 5 6 8 down the right. */
static int count_dots(const dot_scene *scene, int left, int top, int right, int bottom)
{
    int count = 0;
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            const uint32_t character = cell_at(scene, x, y).character;
            const int bit = y % 4 == 3 ? 6 + x % 2 : y % 4 + 3 * (x % 2);
            assert_true(character == ' ' || (character > 0x2800 && character <= 0x28ff));
            count += character != ' ' && (character >> bit & 1);
        }
    }
    return count;
}

TEST(the_silhouette_is_closed_and_nothing_lies_outside_it)
{
    dot_scene scene;
    open_scene(&scene, 1);
    draw(&scene);
    assert_int_equal(count_dots(&scene, 0, 0, SIDE - 1, SIDE - 1), 0);
    add_slab(&scene, 11, 9, 40, 50, 100, (pt_rgba){0, 0, 0, 255});
    draw(&scene);
    assert_int_equal(count_dots(&scene, 11, 9, 40, 50) - count_dots(&scene, 12, 10, 39, 49), 2 * (30 + 40));
    assert_int_equal(count_dots(&scene, 0, 0, SIDE - 1, SIDE - 1), count_dots(&scene, 11, 9, 40, 50));
    close_scene(&scene);
}

TEST(something_thinner_than_a_dot_still_shows)
{
    dot_scene scene;
    open_scene(&scene, 1);
    add_slab(&scene, 20, 4, 20, 43, INFINITY, (pt_rgba){200, 200, 200, 64});
    draw(&scene);
    assert_int_equal(count_dots(&scene, 0, 0, SIDE - 1, SIDE - 1), 40);
    close_scene(&scene);
}

TEST(an_arm_before_a_body_of_its_colour_has_a_line_and_a_gap_at_any_scale)
{
    const float units[] = {1e-4F, 0.02F, 300};
    for (int i = 0; i < PT_COUNT_OF(units); i++) {
        dot_scene scene;
        open_scene(&scene, units[i]);
        add_ball(&scene, orange);
        add_slab(&scene, 20, 29, 43, 36, 65, orange);
        draw(&scene);
        assert_int_equal(count_dots(&scene, 20, 28, 43, 28), 0);
        assert_int_equal(count_dots(&scene, 20, 29, 43, 36), 24 * 8);
        assert_int_equal(count_dots(&scene, 20, 37, 43, 37), 0);
        close_scene(&scene);
    }
}

TEST(even_a_dark_model_is_shaded_and_legible_on_both_backgrounds)
{
    for (int round = 0; round < 4; round++) {
        dot_scene scene;
        open_scene(&scene, 1);
        scene.source.light_background = round % 2;
        add_ball(&scene, round < 2 ? orange : (pt_rgba){45, 28, 10, 255});
        draw(&scene);
        const int lit = count_dots(&scene, 20, 20, 27, 27);
        const int unlit = count_dots(&scene, 40, 40, 47, 47);
        assert_true(scene.source.light_background ? unlit > lit + 12 : lit > unlit + 12);
        for (int i = 0; i < SIDE * SIDE / 8; i++) {
            const pt_rgba colour = scene.cells.cells[i].colour;
            if (scene.cells.cells[i].character != ' ') {
                assert_true(colour.r > colour.g && colour.g > colour.b);
                assert_true(scene.source.light_background ? pt_luma(colour) < 140 : pt_luma(colour) > 100);
            }
        }
        close_scene(&scene);
    }
}

PROPERTY_TEST(no_colour_vanishes_into_the_background_of_an_8_colour_terminal)
{
    rng rng = {1};
    for (int round = 0; round < 40; round++) {
        dot_scene scene;
        open_scene(&scene, 1);
        scene.source.light_background = round % 2;
        for (int i = 0; i < SIDE / 4; i++) {
            const uint8_t grey = 17 * i;
            add_slab(&scene, 0, 4 * i, 1, 4 * i + 3, 100, (pt_rgba){grey, grey, grey, 255});
            for (int x = 2; x < SIDE; x += 2) {
                add_slab(&scene, x, 4 * i, x + 1, 4 * i + 3, 100, random_colour(&rng));
            }
        }
        draw(&scene);
        for (int i = 0; i < SIDE * SIDE / 8; i++) {
            assert_int_not_equal(pt_colour_index(scene.cells.cells[i].colour, 8), round % 2 ? 7 : 0);
        }
        close_scene(&scene);
    }
}

TEST(marks_are_always_set_and_the_strongest_own_their_cells)
{
    dot_scene scene;
    open_scene(&scene, 1);
    add_ball(&scene, orange);
    for (int x = 0; x < SIDE; x++) {
        paint(&scene.overlay, x, 21, (pt_rgba){40, 220, 40, 255});
        paint(&scene.overlay, x, 23, (pt_rgba){200, 200, 200, 130});
    }
    draw(&scene);
    assert_int_equal(count_dots(&scene, 0, 21, SIDE - 1, 21), SIDE);
    assert_int_equal(count_dots(&scene, 0, 23, SIDE - 1, 23), SIDE);
    assert_int_equal(count_dots(&scene, 0, 20, SIDE - 1, 20) + count_dots(&scene, 0, 22, SIDE - 1, 22), 0);
    assert_true(pt_rgba_equal(cell_at(&scene, 30, 21).colour, (pt_rgba){40, 220, 40, 255}));
    assert_true(cell_at(&scene, 30, 21).bold && !cell_at(&scene, 30, 30).bold);
    close_scene(&scene);
}

TEST(ascii_follows_the_lines)
{
    dot_scene scene;
    open_scene(&scene, 1);
    scene.source.ascii = true;
    scene.source.overlay = NULL;
    add_slab(&scene, 3, 3, 20, 41, 100, orange);
    for (int y = 0; y < 40; y++) {
        add_slab(&scene, 24 + y / 2, y, 24 + y / 2, y, 100, orange);
        add_slab(&scene, 63 - y / 2, y, 63 - y / 2, y, 100, orange);
    }
    draw(&scene);
    assert_int_equal(cell_at(&scene, 10, 3).character, '_');
    assert_int_equal(cell_at(&scene, 3, 20).character, '|');
    assert_int_equal(cell_at(&scene, 10, 41).character, '-');
    assert_int_equal(cell_at(&scene, 28, 8).character, '\\');
    assert_int_equal(cell_at(&scene, 59, 8).character, '/');
    for (int i = 0; i < SIDE * SIDE / 8; i++) {
        assert_in_range(scene.cells.cells[i].character, ' ', '~');
    }
    close_scene(&scene);
}
int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_silhouette_is_closed_and_nothing_lies_outside_it),
        cmocka_unit_test(something_thinner_than_a_dot_still_shows),
        cmocka_unit_test(an_arm_before_a_body_of_its_colour_has_a_line_and_a_gap_at_any_scale),
        cmocka_unit_test(even_a_dark_model_is_shaded_and_legible_on_both_backgrounds),
        cmocka_unit_test(no_colour_vanishes_into_the_background_of_an_8_colour_terminal),
        cmocka_unit_test(marks_are_always_set_and_the_strongest_own_their_cells),
        cmocka_unit_test(ascii_follows_the_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
