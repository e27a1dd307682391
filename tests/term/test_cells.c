#include "support/test.h"

#include "term/cells.h"

TEST(resizing_blanks_the_cells_and_refuses_nonsense)
{
    pt_error error;
    pt_cells cells = {0};
    assert_ok(pt_cells_resize(&cells, 3, 2, &error));
    cells.cells[5] = (pt_cell){'x', .background.a = 255, .bold = true};
    assert_ok(pt_cells_resize(&cells, 3, 2, &error));
    assert_true(cells.cells[5].character == ' ' && !cells.cells[5].bold && cells.cells[5].background.a == 0);
    assert_int_equal(pt_cells_resize(&cells, 0, 2, &error), PT_BAD_INPUT);
    assert_int_equal(pt_cells_resize(&cells, 100000, 100000, &error), PT_BAD_INPUT);
    assert_int_equal(cells.columns, 3);
    pt_cells_release(&cells);
}

TEST(xterms_own_colours_get_their_indices)
{
    const uint8_t levels[] = {0, 95, 135, 175, 215, 255};
    for (int i = 0; i < 216; i++) {
        const pt_rgba colour = {levels[i / 36], levels[i / 6 % 6], levels[i % 6], 255};
        assert_int_equal(pt_colour_index(colour, 256), 16 + i);
    }
    for (int i = 0; i < 24; i++) {
        const uint8_t grey = 8 + 10 * i;
        assert_int_equal(pt_colour_index((pt_rgba){grey, grey, grey, 255}, 256), 232 + i);
    }
    for (int i = 0; i < 8; i++) {
        const pt_rgba pure = {i & 1 ? 255 : 0, i & 2 ? 255 : 0, i & 4 ? 255 : 0, 255};
        assert_int_equal(pt_colour_index(pure, 8), i);
        assert_int_equal(pt_colour_index(pure, 16) % 8, i);
    }
}

TEST(muted_colours_keep_their_hue)
{
    for (int count = 8; count <= 16; count += 8) {
        assert_int_equal(pt_colour_index((pt_rgba){220, 110, 100, 255}, count) % 8, 1);
        assert_int_equal(pt_colour_index((pt_rgba){90, 170, 90, 255}, count) % 8, 2);
        assert_int_equal(pt_colour_index((pt_rgba){80, 90, 200, 255}, count) % 8, 4);
        assert_int_equal(pt_colour_index((pt_rgba){200, 198, 205, 255}, count), 7);
    }
    assert_in_range(pt_colour_index((pt_rgba){150, 130, 120, 255}, 256), 16, 231);
    assert_in_range(pt_colour_index((pt_rgba){150, 148, 147, 255}, 256), 232, 255);
}
int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(resizing_blanks_the_cells_and_refuses_nonsense),
        cmocka_unit_test(xterms_own_colours_get_their_indices),
        cmocka_unit_test(muted_colours_keep_their_hue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
