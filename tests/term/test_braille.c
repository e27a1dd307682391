#include "support/test.h"

#include "image/pictures.h"
#include "term/braille.h"

enum { SIDE = 64 };

/* Seen from straight ahead, with a pixel `unit` wide. */
typedef struct stage {
    pt_picture picture, overlay;
    float depths[SIDE * SIDE];
    pt_vec3 normals[SIDE * SIDE];
    float unit;
    pt_braille_source source;
    pt_cells cells;
} stage;

static const pt_rgba orange = {230, 140, 40, 255};

static void open_stage(stage *on, float unit)
{
    *on = (stage){.unit = unit};
    on->picture = plain_picture(SIDE, SIDE, (pt_rgba){0});
    on->overlay = plain_picture(SIDE, SIDE, (pt_rgba){0});
    on->source = (pt_braille_source){&on->picture, on->depths, on->normals, .overlay = &on->overlay};
    for (int i = 0; i < SIDE * SIDE; i++) {
        on->depths[i] = INFINITY;
    }
}

static void close_stage(stage *on)
{
    pt_picture_release(&on->picture);
    pt_picture_release(&on->overlay);
    pt_cells_release(&on->cells);
}

static void add_slab(stage *on, int left, int top, int right, int bottom, float depth, pt_rgba colour)
{
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            paint(&on->picture, x, y, colour);
            on->depths[y * SIDE + x] = depth * on->unit;
            on->normals[y * SIDE + x] = (pt_vec3){0, 0, 1};
        }
    }
}

/* In the middle, 100 pixels away, with a radius of 30. */
static void add_ball(stage *on, pt_rgba colour)
{
    paint_ball(&on->picture, SIDE / 2, SIDE / 2, 30, colour);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const float right = (x - 0.5F * SIDE) / 30;
            const float up = (0.5F * SIDE - y) / 30;
            const float toward = sqrtf(pt_maxf(1 - right * right - up * up, 0));
            if (on->picture.pixels[y * SIDE + x].a) {
                on->normals[y * SIDE + x] = (pt_vec3){right, up, toward};
                on->depths[y * SIDE + x] = (100 - 30 * toward) * on->unit;
            }
        }
    }
}

static void draw(stage *on)
{
    pt_error error;
    assert_ok(pt_braille_draw(&on->source, &on->cells, &error));
    assert_true(on->cells.columns == SIDE / 2 && on->cells.rows == SIDE / 4);
}

static pt_cell cell_at(const stage *on, int x, int y)
{
    return on->cells.cells[y / 4 * on->cells.columns + x / 2];
}

/* Unicode numbers the dots 1 2 3 7 down the left and 4 5 6 8 down the right. */
static int count_dots(const stage *on, int left, int top, int right, int bottom)
{
    int count = 0;
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            const uint32_t character = cell_at(on, x, y).character;
            const int bit = y % 4 == 3 ? 6 + x % 2 : y % 4 + 3 * (x % 2);
            assert_true(character == ' ' || (character > 0x2800 && character <= 0x28ff));
            count += character != ' ' && (character >> bit & 1);
        }
    }
    return count;
}

TEST(the_silhouette_is_closed_and_nothing_lies_outside_it)
{
    stage on;
    open_stage(&on, 1);
    draw(&on);
    assert_int_equal(count_dots(&on, 0, 0, SIDE - 1, SIDE - 1), 0);
    add_slab(&on, 11, 9, 40, 50, 100, (pt_rgba){0, 0, 0, 255});
    draw(&on);
    assert_int_equal(count_dots(&on, 11, 9, 40, 50) - count_dots(&on, 12, 10, 39, 49), 2 * (30 + 40));
    assert_int_equal(count_dots(&on, 0, 0, SIDE - 1, SIDE - 1), count_dots(&on, 11, 9, 40, 50));
    close_stage(&on);
}

TEST(something_thinner_than_a_dot_still_shows)
{
    stage on;
    open_stage(&on, 1);
    add_slab(&on, 20, 4, 20, 43, INFINITY, (pt_rgba){200, 200, 200, 64});
    draw(&on);
    assert_int_equal(count_dots(&on, 0, 0, SIDE - 1, SIDE - 1), 40);
    close_stage(&on);
}

TEST(an_arm_before_a_body_of_its_colour_has_a_line_and_a_gap_at_any_scale)
{
    const float units[] = {1e-4F, 0.02F, 300};
    for (int i = 0; i < PT_COUNT_OF(units); i++) {
        stage on;
        open_stage(&on, units[i]);
        add_ball(&on, orange);
        add_slab(&on, 20, 29, 43, 36, 65, orange);
        draw(&on);
        assert_int_equal(count_dots(&on, 20, 28, 43, 28), 0);
        assert_int_equal(count_dots(&on, 20, 29, 43, 36), 24 * 8);
        assert_int_equal(count_dots(&on, 20, 37, 43, 37), 0);
        close_stage(&on);
    }
}

TEST(even_a_dark_model_is_shaded_and_legible_on_both_backgrounds)
{
    for (int round = 0; round < 4; round++) {
        stage on;
        open_stage(&on, 1);
        on.source.light_background = round % 2;
        add_ball(&on, round < 2 ? orange : (pt_rgba){45, 28, 10, 255});
        draw(&on);
        const int lit = count_dots(&on, 20, 20, 27, 27);
        const int unlit = count_dots(&on, 40, 40, 47, 47);
        assert_true(on.source.light_background ? unlit > lit + 12 : lit > unlit + 12);
        for (int i = 0; i < SIDE * SIDE / 8; i++) {
            const pt_rgba colour = on.cells.cells[i].colour;
            if (on.cells.cells[i].character != ' ') {
                assert_true(colour.r > colour.g && colour.g > colour.b);
                assert_true(on.source.light_background ? pt_luma(colour) < 140 : pt_luma(colour) > 100);
            }
        }
        close_stage(&on);
    }
}

PROPERTY_TEST(no_colour_vanishes_into_the_background_of_an_8_colour_terminal)
{
    rng rng = {1};
    for (int round = 0; round < 40; round++) {
        stage on;
        open_stage(&on, 1);
        on.source.light_background = round % 2;
        for (int i = 0; i < SIDE / 4; i++) {
            const uint8_t grey = 17 * i;
            add_slab(&on, 0, 4 * i, 1, 4 * i + 3, 100, (pt_rgba){grey, grey, grey, 255});
            for (int x = 2; x < SIDE; x += 2) {
                add_slab(&on, x, 4 * i, x + 1, 4 * i + 3, 100, random_colour(&rng));
            }
        }
        draw(&on);
        for (int i = 0; i < SIDE * SIDE / 8; i++) {
            assert_int_not_equal(pt_colour_index(on.cells.cells[i].colour, 8), round % 2 ? 7 : 0);
        }
        close_stage(&on);
    }
}

TEST(marks_are_always_set_and_the_strongest_own_their_cells)
{
    stage on;
    open_stage(&on, 1);
    add_ball(&on, orange);
    for (int x = 0; x < SIDE; x++) {
        paint(&on.overlay, x, 21, (pt_rgba){40, 220, 40, 255});
        paint(&on.overlay, x, 23, (pt_rgba){200, 200, 200, 130});
    }
    draw(&on);
    assert_int_equal(count_dots(&on, 0, 21, SIDE - 1, 21), SIDE);
    assert_int_equal(count_dots(&on, 0, 23, SIDE - 1, 23), SIDE);
    assert_int_equal(count_dots(&on, 0, 20, SIDE - 1, 20) + count_dots(&on, 0, 22, SIDE - 1, 22), 0);
    assert_true(pt_rgba_equal(cell_at(&on, 30, 21).colour, (pt_rgba){40, 220, 40, 255}));
    assert_true(cell_at(&on, 30, 21).bold && !cell_at(&on, 30, 30).bold);
    close_stage(&on);
}

TEST(ascii_follows_the_lines)
{
    stage on;
    open_stage(&on, 1);
    on.source.ascii = true;
    on.source.overlay = NULL;
    add_slab(&on, 3, 3, 20, 41, 100, orange);
    for (int y = 0; y < 40; y++) {
        add_slab(&on, 24 + y / 2, y, 24 + y / 2, y, 100, orange);
        add_slab(&on, 63 - y / 2, y, 63 - y / 2, y, 100, orange);
    }
    draw(&on);
    assert_int_equal(cell_at(&on, 10, 3).character, '_');
    assert_int_equal(cell_at(&on, 3, 20).character, '|');
    assert_int_equal(cell_at(&on, 10, 41).character, '-');
    assert_int_equal(cell_at(&on, 28, 8).character, '\\');
    assert_int_equal(cell_at(&on, 59, 8).character, '/');
    for (int i = 0; i < SIDE * SIDE / 8; i++) {
        assert_in_range(on.cells.cells[i].character, ' ', '~');
    }
    close_stage(&on);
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
