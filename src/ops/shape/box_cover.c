/* Greedy set cover. Boxes grow from a spread of uncovered cells, and summed-volume tables count the cells in
 * a box in constant time. */
#include "ops/shape/box_cover.h"

enum { SEEDS = 48, CRUMB_DIVISOR = 1000 };

/* The cells from `low` up to, but without, `high`. */
typedef struct cell_range {
    int low[3], high[3];
} cell_range;

typedef struct box_cover {
    const pt_voxel_grid *grid;
    bool *is_uncovered;

    /* For each cell, how many such cells have lower coordinates on all axes. The grid's margin is empty, so a
     * range of solid cells ends inside the tables. */
    int *solid_sums, *uncovered_sums;
} box_cover;

static int cell_at(const pt_voxel_grid *grid, int x, int y, int z)
{
    return x + grid->size[0] * (y + grid->size[1] * z);
}

/* Returns the count of all flagged cells. */
static int sum_uncovered(const box_cover *cover, int *sums)
{
    const pt_voxel_grid *grid = cover->grid;
    const int layer = grid->size[0] * grid->size[1];
    for (int z = 1; z < grid->size[2]; z++) {
        for (int y = 1; y < grid->size[1]; y++) {
            int in_row = 0;
            for (int x = 1; x < grid->size[0]; x++) {
                const int cell = cell_at(grid, x, y, z);
                const int row_below = cell - grid->size[0];
                in_row += cover->is_uncovered[row_below - layer - 1];
                sums[cell] = in_row + sums[row_below] + sums[cell - layer] - sums[row_below - layer];
            }
        }
    }
    return sums[pt_voxel_grid_cell_count(grid) - 1];
}

static int count_in(const pt_voxel_grid *grid, const int *sums, const cell_range *range)
{
    int count = 0;
    for (int corner = 0; corner < 8; corner++) {
        int at[3];
        int sign = 1;
        for (int axis = 0; axis < 3; axis++) {
            const bool is_low = corner >> axis & 1;
            at[axis] = is_low ? range->low[axis] : range->high[axis];
            sign = is_low ? -sign : sign;
        }
        count += sign * sums[cell_at(grid, at[0], at[1], at[2])];
    }
    return count;
}

/* Moves each of an axis's two faces out by a cell, if the range stays solid. False if neither moved. */
static bool grow_along(const box_cover *cover, cell_range *range, int axis)
{
    bool has_grown = false;
    for (int side = 0; side < 2; side++) {
        cell_range wider = *range;
        wider.low[axis] -= side == 0;
        wider.high[axis] += side == 1;
        const int volume =
            (wider.high[0] - wider.low[0]) * (wider.high[1] - wider.low[1]) * (wider.high[2] - wider.low[2]);
        if (count_in(cover->grid, cover->solid_sums, &wider) == volume) {
            *range = wider;
            has_grown = true;
        }
    }
    return has_grown;
}

/* Grows evenly along the axes that have a bit in `first_axes`, and then along all. That makes rods, slabs and
 * blocks. */
static cell_range grow_from(const box_cover *cover, int cell, int first_axes)
{
    const pt_vec3 at = pt_voxel_grid_centre(cover->grid, cell);
    cell_range range = {{(int)at.x, (int)at.y, (int)at.z}, {(int)at.x + 1, (int)at.y + 1, (int)at.z + 1}};
    for (int stage = 0; stage < 2; stage++) {
        for (int axes = stage == 0 ? first_axes : 7; axes != 0;) {
            for (int axis = 0; axis < 3; axis++) {
                if ((axes >> axis & 1) && !grow_along(cover, &range, axis)) {
                    axes &= ~(1 << axis);
                }
            }
        }
    }
    return range;
}

/* Returns how many of the uncovered cells the best range holds. */
static int find_best_range(const box_cover *cover, int uncovered_count, cell_range *best)
{
    const int stride = pt_divide_up(uncovered_count, SEEDS);
    int most = 0;
    int seen = 0;
    for (int cell = 0; cell < pt_voxel_grid_cell_count(cover->grid); cell++) {
        if (!cover->is_uncovered[cell] || seen++ % stride != stride / 2) {
            continue;
        }
        for (int first_axes = 1; first_axes <= 7; first_axes++) {
            const cell_range range = grow_from(cover, cell, first_axes);
            const int gain = count_in(cover->grid, cover->uncovered_sums, &range);
            if (gain > most) {
                most = gain;
                *best = range;
            }
        }
    }
    return most;
}

static void mark_covered(const box_cover *cover, const cell_range *range)
{
    for (int z = range->low[2]; z < range->high[2]; z++) {
        for (int y = range->low[1]; y < range->high[1]; y++) {
            for (int x = range->low[0]; x < range->high[0]; x++) {
                cover->is_uncovered[cell_at(cover->grid, x, y, z)] = false;
            }
        }
    }
}

static pt_vec3 corner_in_mesh(const pt_voxel_grid *grid, const int at[3])
{
    return pt_voxel_grid_to_mesh(grid,
                                 (pt_vec3){(float)at[0] - 0.5F, (float)at[1] - 0.5F, (float)at[2] - 0.5F});
}

int pt_cover_with_boxes(const pt_voxel_grid *grid, pt_box *boxes, int most, pt_arena *arena)
{
    const int cell_count = pt_voxel_grid_cell_count(grid);
    const box_cover cover = {grid, pt_arena_allocate(arena, cell_count, sizeof(bool)),
                             pt_arena_allocate_zeroed(arena, cell_count, sizeof(int)),
                             pt_arena_allocate_zeroed(arena, cell_count, sizeof(int))};
    if (!cover.is_uncovered || !cover.solid_sums || !cover.uncovered_sums) {
        return -1;
    }
    for (int cell = 0; cell < cell_count; cell++) {
        cover.is_uncovered[cell] = pt_voxel_is_solid(grid, cell);
    }
    const int crumb = sum_uncovered(&cover, cover.solid_sums) / CRUMB_DIVISOR;
    int count = 0;
    while (count < most) {
        const int uncovered_count = sum_uncovered(&cover, cover.uncovered_sums);
        cell_range range = {{0}, {0}};
        if (uncovered_count <= crumb || find_best_range(&cover, uncovered_count, &range) <= crumb) {
            break;
        }
        mark_covered(&cover, &range);
        boxes[count++] = (pt_box){corner_in_mesh(grid, range.low), corner_in_mesh(grid, range.high)};
    }
    return count;
}
