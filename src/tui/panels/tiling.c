#include "tui/panels/tiling.h"

enum {
    MIN_VIEWPORT_COLUMNS = 28,
    MIN_VIEWPORT_ROWS = 9,
    MIN_DOCKED_ROWS = 7,
    USUAL_DOCK_COLUMNS = 50, /* at the least */
    COLUMNS_PER_STEP = 4,
    ROWS_PER_STEP = 2,
    USUAL_WEIGHT = 4, /* of a tile's share of the dock; each step of growth adds one */
};

typedef struct plan {
    bool is_beside; /* the dock */
    bool docks_all; /* and not only the sheets */
    bool grows;     /* the tiles' growth counts */
} plan;

/* What the docked tiles add up to. */
typedef struct dock_needs {
    int count, min_columns, min_rows, growth, weight;
} dock_needs;

pt_area pt_area_cut(pt_area *area, pt_panel_side side, int size)
{
    if (side == PT_PANEL_BOTTOM) {
        area->rows -= size;
        return (pt_area){area->column, area->row + area->rows, area->columns, size};
    }
    const int column = side == PT_PANEL_LEFT ? area->column : area->column + area->columns - size;
    area->column += side == PT_PANEL_LEFT ? size : 0;
    area->columns -= size;
    return (pt_area){column, area->row, size, area->rows};
}

static bool is_docked(const pt_panel_tile *tile, plan chosen)
{
    return chosen.docks_all || tile->side == PT_PANEL_SHEET;
}

static int growth_of(const pt_panel_tile *tile, plan chosen)
{
    return chosen.grows ? tile->growth : 0;
}

static int weight_of(const pt_panel_tile *tile, plan chosen)
{
    return pt_max(USUAL_WEIGHT + growth_of(tile, chosen), 1);
}

static int min_docked_rows(const pt_panel_tile *tile)
{
    return pt_max(tile->min_rows, MIN_DOCKED_ROWS);
}

static dock_needs measure_dock(const pt_panel_tile *tiles, int count, plan chosen)
{
    dock_needs dock = {0};
    for (int i = 0; i < count; i++) {
        if (is_docked(&tiles[i], chosen)) {
            dock.count++;
            dock.min_columns = pt_max(dock.min_columns, tiles[i].min_columns);
            dock.min_rows += min_docked_rows(&tiles[i]);
            dock.growth += growth_of(&tiles[i], chosen);
            dock.weight += weight_of(&tiles[i], chosen);
        }
    }
    return dock;
}

/* Gives the tiles at the left and right their columns, and leaves at least `kept` columns of the area. */
static bool place_at_sides(pt_panel_tile *tiles, int count, plan chosen, int kept, pt_area *area)
{
    int spare = area->columns - kept;
    for (int i = 0; i < count; i++) {
        spare -= is_docked(&tiles[i], chosen) ? 0 : tiles[i].min_columns;
    }
    for (int i = count - 1; spare >= 0 && i >= 0; i--) {
        pt_panel_tile *tile = &tiles[i];
        if (is_docked(tile, chosen)) {
            continue;
        }
        if (tile->min_rows > area->rows) {
            return false;
        }
        const int wanted = tile->columns + COLUMNS_PER_STEP * growth_of(tile, chosen);
        const int extra = pt_clamp(wanted - tile->min_columns, 0, spare);
        tile->area = pt_area_cut(area, tile->side, tile->min_columns + extra);
        spare -= extra;
    }
    return spare >= 0;
}

static pt_area cut_dock(const dock_needs *dock, plan chosen, pt_area *area)
{
    if (chosen.is_beside) {
        const int usual = pt_max(area->columns * 11 / 20, USUAL_DOCK_COLUMNS);
        const int most = area->columns - MIN_VIEWPORT_COLUMNS;
        const int wanted = pt_min(usual, most) + COLUMNS_PER_STEP * dock->growth;
        return pt_area_cut(area, PT_PANEL_RIGHT, pt_clamp(wanted, dock->min_columns, most));
    }
    const int usual = pt_max(area->rows * (dock->count > 1 ? 11 : 9) / 20, dock->min_rows);
    const int wanted = usual + ROWS_PER_STEP * dock->growth;
    return pt_area_cut(area, PT_PANEL_BOTTOM,
                       pt_clamp(wanted, dock->min_rows, area->rows - MIN_VIEWPORT_ROWS));
}

/* The docked tiles lie one above the other, so that the sheets' times line up. */
static void place_in_dock(pt_panel_tile *tiles, int count, plan chosen, dock_needs left, pt_area area)
{
    for (int i = count - 1; i >= 0; i--) {
        pt_panel_tile *tile = &tiles[i];
        if (is_docked(tile, chosen)) {
            const int extra = (area.rows - left.min_rows) * weight_of(tile, chosen) / pt_max(left.weight, 1);
            tile->area = pt_area_cut(&area, PT_PANEL_BOTTOM, min_docked_rows(tile) + extra);
            left.min_rows -= min_docked_rows(tile);
            left.weight -= weight_of(tile, chosen);
        }
    }
}

static bool place(pt_panel_tile *tiles, int count, plan chosen, pt_area *area)
{
    const dock_needs dock = measure_dock(tiles, count, chosen);
    const int columns = chosen.is_beside ? MIN_VIEWPORT_COLUMNS + dock.min_columns
                                         : pt_max(MIN_VIEWPORT_COLUMNS, dock.min_columns);
    const int rows = dock.min_rows + (chosen.is_beside || dock.count == 0 ? 0 : MIN_VIEWPORT_ROWS);
    if (rows > area->rows || !place_at_sides(tiles, count, chosen, columns, area)) {
        return false;
    }
    if (dock.count > 0) {
        place_in_dock(tiles, count, chosen, dock, cut_dock(&dock, chosen, area));
    }
    return true;
}

/* How large a character can be shown, which is a little taller than wide; a cell is twice as tall as wide. A
 * plan that leaves the lists their whole height is worth a smaller viewport. */
static int score_of(plan chosen, pt_area viewport)
{
    return pt_min(viewport.columns * 23, viewport.rows * 40) * (chosen.docks_all ? 2 : 3);
}

/* The plan is chosen without the growth, so that resizing a panel never rearranges the screen. */
bool pt_panel_tiles_arrange(pt_panel_tile *tiles, int count, pt_dock_side dock_side, pt_area *area)
{
    enum { PLAN_COUNT = 4, WANTED_SIDE_BONUS = 1 << 24 };
    plan best = {0};
    int best_score = -1;
    for (int i = 0; i < PLAN_COUNT; i++) {
        const plan tried = {.is_beside = i % 2 == 0, .docks_all = i >= 2};
        pt_area viewport = *area;
        if (!place(tiles, count, tried, &viewport)) {
            continue;
        }
        const bool is_wanted = dock_side == (tried.is_beside ? PT_DOCK_BESIDE : PT_DOCK_BELOW);
        const int score = score_of(tried, viewport) + (is_wanted ? WANTED_SIDE_BONUS : 0);
        if (score > best_score) {
            best = tried;
            best_score = score;
        }
    }
    best.grows = true;
    return count == 0 || (best_score >= 0 && place(tiles, count, best, area));
}
