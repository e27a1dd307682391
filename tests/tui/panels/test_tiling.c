/* How the screen is divided among the viewport and the panels. */
#include "support/test.h"
#include "tui/panels/tiling.h"

static const pt_panel_tile SHEET = {.side = PT_PANEL_SHEET, .min_columns = 44, .min_rows = 8};
static const pt_panel_tile LIST = {.side = PT_PANEL_RIGHT, .columns = 30, .min_columns = 26};
static const pt_panel_tile OUTLINER = {.side = PT_PANEL_LEFT, .columns = 30, .min_columns = 22};

static bool overlap(pt_area a, pt_area b)
{
    return a.column < b.column + b.columns && b.column < a.column + a.columns && a.row < b.row + b.rows &&
           b.row < a.row + a.rows;
}

static void check_partition(const pt_panel_tile *tiles, int count, pt_area whole, pt_area viewport)
{
    int cells = viewport.columns * viewport.rows;
    assert_true(viewport.columns >= 28 && viewport.rows >= 9);
    for (int i = 0; i < count; i++) {
        const pt_area area = tiles[i].area;
        assert_true(area.columns >= tiles[i].min_columns && area.rows >= tiles[i].min_rows);
        assert_true(pt_area_contains(whole, area.column, area.row));
        assert_true(pt_area_contains(whole, area.column + area.columns - 1, area.row + area.rows - 1));
        assert_false(overlap(area, viewport));
        for (int other = 0; other < i; other++) {
            assert_false(overlap(area, tiles[other].area));
        }
        cells += area.columns * area.rows;
    }
    assert_int_equal(cells, whole.columns * whole.rows);
}

TEST(tiles_and_the_viewport_cover_any_screen_exactly_once)
{
    int arranged = 0;
    for (int size = 0; size < 40 * 12; size++) {
        const pt_area whole = {0, 0, 30 + size % 40 * 5, 9 + size / 40 * 6};
        for (int variant = 0; variant < 4 * 3 * 3; variant++) {
            pt_panel_tile tiles[] = {SHEET, LIST, SHEET, OUTLINER};
            const int count = 1 + variant % 4;
            tiles[size % count].growth = (variant / 4 % 3 - 1) * 9;
            pt_area viewport = whole;
            if (pt_panel_tiles_arrange(tiles, count, (pt_dock_side)(variant / 12), &viewport)) {
                check_partition(tiles, count, whole, viewport);
                arranged++;
            } else {
                assert_true(pt_area_equal(viewport, whole));
            }
        }
    }
    assert_true(arranged > 10000);
}

TEST(a_wide_screen_is_side_by_side_and_a_tall_one_is_stacked)
{
    pt_panel_tile tiles[] = {SHEET, LIST, OUTLINER};
    pt_area viewport = {0, 0, 200, 47};
    assert_true(pt_panel_tiles_arrange(tiles, 3, PT_DOCK_AUTO, &viewport));
    assert_int_equal(viewport.rows, 47);
    for (int i = 0; i < 3; i++) {
        assert_int_equal(tiles[i].area.rows, 47);
    }
    viewport = (pt_area){0, 0, 80, 57};
    assert_true(pt_panel_tiles_arrange(tiles, 1, PT_DOCK_AUTO, &viewport));
    assert_int_equal(viewport.columns, 80);
    assert_int_equal(tiles[0].area.row, viewport.rows);
    viewport = (pt_area){0, 0, 200, 47};
    assert_true(pt_panel_tiles_arrange(tiles, 1, PT_DOCK_BELOW, &viewport));
    assert_int_equal(viewport.columns, 200);
}

TEST(any_two_panels_fit_at_80_by_24)
{
    const pt_panel_tile kinds[] = {SHEET, LIST, OUTLINER};
    for (int pair = 0; pair < 9; pair++) {
        pt_panel_tile tiles[] = {kinds[pair % 3], kinds[pair / 3]};
        pt_area viewport = {0, 0, 80, 21};
        assert_true(pt_panel_tiles_arrange(tiles, 2, PT_DOCK_AUTO, &viewport));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiles_and_the_viewport_cover_any_screen_exactly_once),
        cmocka_unit_test(a_wide_screen_is_side_by_side_and_a_tall_one_is_stacked),
        cmocka_unit_test(any_two_panels_fit_at_80_by_24),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
