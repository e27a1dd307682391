#include "autorig/voxel_grid.h"

#include <stdlib.h>

enum { MAX_CELLS = 3000000, NEAR_CELLS = 2 };
enum { SECTION_REACH = 48, SECTION_SIDE = 2 * SECTION_REACH + 1, SECTION_SEARCH = 6 };

/* While a grid is built, a cell holds SURFACE, or the number of directions in which nothing blocks its view.
 */
enum { SURFACE = 255, MAX_DEPTH = 250 };

int pt_voxel_grid_cell(const pt_voxel_grid *grid, pt_vec3 point)
{
    const float at[3] = {point.x + 0.5F, point.y + 0.5F, point.z + 0.5F};
    int cell = 0;
    for (int axis = 2; axis >= 0; axis--) {
        if (!(at[axis] >= 0 && at[axis] < (float)grid->size[axis])) {
            return -1;
        }
        cell = cell * grid->size[axis] + (int)at[axis];
    }
    return cell;
}

pt_vec3 pt_voxel_grid_centre(const pt_voxel_grid *grid, int cell)
{
    const int row = cell / grid->size[0];
    const int layer = row / grid->size[1];
    return (pt_vec3){(float)(cell % grid->size[0]), (float)(row % grid->size[1]), (float)layer};
}

float pt_voxel_grid_depth(const pt_voxel_grid *grid, pt_vec3 point)
{
    const int cell = pt_voxel_grid_cell(grid, point);
    return cell >= 0 && grid->depths[cell] > PT_VOXEL_NEAR
               ? (float)grid->depths[cell] / PT_VOXEL_DEPTH_PER_CELL
               : 0;
}

float pt_voxel_grid_ray_length(const pt_voxel_grid *grid, pt_vec3 from, pt_vec3 direction)
{
    const int max_halves = 2 * (grid->size[0] + grid->size[1] + grid->size[2]);
    int halves = 0;
    while (halves < max_halves &&
           pt_voxel_grid_depth(grid, pt_vec3_mul_add(from, direction, (float)halves / 2)) > 0) {
        halves++;
    }
    return (float)halves / 2;
}

void pt_voxel_grid_neighbours(const pt_voxel_grid *grid, pt_voxel_neighbour steps[PT_VOXEL_NEIGHBOURS])
{
    for (int i = 0; i < PT_VOXEL_NEIGHBOURS / 2; i++) {
        const int x = i % 3 - 1;
        const int y = i / 3 % 3 - 1;
        const int z = i / 9 - 1;

        /* Borgefors's chamfer distance: 3, 4 and 5 across a face, an edge and a corner. */
        steps[i] =
            (pt_voxel_neighbour){x + grid->size[0] * (y + grid->size[1] * z), 2 + abs(x) + abs(y) + abs(z)};
        steps[i + PT_VOXEL_NEIGHBOURS / 2] = (pt_voxel_neighbour){-steps[i].offset, steps[i].length};
    }
}

static void choose_size(pt_voxel_grid *grid, const pt_box *box, int cells)
{
    const pt_vec3 sides = pt_vec3_sub(box->high, box->low);
    const float lengths[3] = {sides.x, sides.y, sides.z};
    do {
        grid->cell = pt_box_longest_side(box) / (float)cells;
        for (int axis = 0; axis < 3; axis++) {
            grid->size[axis] = 2 * ((int)(lengths[axis] / grid->cell / 2) + PT_VOXEL_MARGIN + 1) + 1;
        }
        cells -= 4;
    } while (pt_voxel_grid_cell_count(grid) > MAX_CELLS);
    const pt_vec3 middle = pt_voxel_grid_centre(grid, pt_voxel_grid_cell_count(grid) / 2);
    grid->origin = pt_vec3_mul_add(pt_box_centre(box), middle, -grid->cell);
}

static bool overlaps(const pt_box *box, pt_vec3 low, pt_vec3 high)
{
    return high.x >= box->low.x && high.y >= box->low.y && high.z >= box->low.z && low.x <= box->high.x &&
           low.y <= box->high.y && low.z <= box->high.z;
}

/* Enough samples over a length to miss no cell, unless the triangle is far larger than the grid. */
static int sample_count(float length)
{
    return 1 + (int)pt_minf(length * 1.8F, 2000);
}

/* Samples a triangle in rows along its shortest edge, so that a sliver takes few samples. */
static void mark_triangle(pt_voxel_grid *grid, const pt_box *interior, const pt_vec3 corners[3])
{
    int apex = 0;
    float edges[3];
    for (int i = 0; i < 3; i++) {
        edges[i] = pt_vec3_distance(corners[(i + 1) % 3], corners[(i + 2) % 3]);
        apex = edges[i] < edges[apex] ? i : apex;
    }
    const int rows = sample_count(pt_maxf(edges[(apex + 1) % 3], edges[(apex + 2) % 3]));
    for (int row = 0; row <= rows; row++) {
        const float factor = (float)row / (float)rows;
        const pt_vec3 from = pt_vec3_lerp(corners[apex], corners[(apex + 1) % 3], factor);
        const pt_vec3 to = pt_vec3_lerp(corners[apex], corners[(apex + 2) % 3], factor);
        const int count = sample_count(edges[apex] * factor);
        for (int i = 0; i <= count; i++) {
            const pt_vec3 point = pt_vec3_lerp(from, to, (float)i / (float)count);
            if (overlaps(interior, point, point)) {
                grid->depths[pt_voxel_grid_cell(grid, point)] = SURFACE;
            }
        }
    }
}

static void mark_surface(pt_voxel_grid *grid, const pt_triangle_soup *mesh)
{
    const pt_vec3 margin = {PT_VOXEL_MARGIN - 0.4F, PT_VOXEL_MARGIN - 0.4F, PT_VOXEL_MARGIN - 0.4F};
    const pt_box interior = {
        margin, pt_vec3_sub(pt_voxel_grid_centre(grid, pt_voxel_grid_cell_count(grid) - 1), margin)};
    for (int triangle = 0; triangle < mesh->count; triangle++) {
        pt_vec3 corners[3];
        pt_box box = PT_BOX_EMPTY;
        for (int i = 0; i < 3; i++) {
            corners[i] = pt_voxel_grid_from_mesh(grid, mesh->corners[3 * triangle + i]);
            pt_box_include(&box, corners[i]);
        }
        if (overlaps(&interior, box.low, box.high)) {
            mark_triangle(grid, &interior, corners);
        }
    }
}

static void count_open_directions(uint8_t *line, int stride, int length)
{
    int first = 0;
    while (first < length && line[first * stride] != SURFACE) {
        line[first++ * stride]++;
    }
    for (int i = length - 1; i >= 0 && line[i * stride] != SURFACE; i--) {
        line[i * stride]++;
    }
}

/* A cell is inside if its view is open in at most `openings` of the six directions. Unlike a flood fill, that
 * does not leak through a hole. */
static void fill_interior(pt_voxel_grid *grid, int openings)
{
    const int strides[3] = {1, grid->size[0], grid->size[0] * grid->size[1]};
    const int count = pt_voxel_grid_cell_count(grid);
    for (int axis = 0; axis < 3; axis++) {
        for (int block = 0; block < count; block += strides[axis] * grid->size[axis]) {
            for (int i = 0; i < strides[axis]; i++) {
                count_open_directions(grid->depths + block + i, strides[axis], grid->size[axis]);
            }
        }
    }
    for (int cell = 0; cell < count; cell++) {
        grid->depths[cell] =
            grid->depths[cell] <= openings || grid->depths[cell] == SURFACE ? MAX_DEPTH : PT_VOXEL_OUTSIDE;
    }
}

static void distance_transform_pass(pt_voxel_grid *grid, const pt_voxel_neighbour *steps, int first,
                                    int direction)
{
    const int count = pt_voxel_grid_cell_count(grid);
    for (int cell = first; cell >= 0 && cell < count; cell += direction) {
        int depth = grid->depths[cell];
        for (int i = 0; depth > 0 && i < PT_VOXEL_NEIGHBOURS / 2; i++) {
            depth = pt_min(depth, grid->depths[cell + steps[i].offset] + steps[i].length);
        }
        grid->depths[cell] = (uint8_t)depth;
    }
}

static void mark_near(pt_voxel_grid *grid, const pt_voxel_neighbour *steps)
{
    const int count = pt_voxel_grid_cell_count(grid);
    for (int cell = 0; cell < count; cell++) {
        for (int i = 0; grid->depths[cell] == PT_VOXEL_DEPTH_PER_CELL && i < PT_VOXEL_NEIGHBOURS; i++) {
            for (int away = 1; away <= NEAR_CELLS; away++) {
                uint8_t *depth = &grid->depths[cell + away * steps[i].offset];
                *depth = *depth == PT_VOXEL_OUTSIDE ? PT_VOXEL_NEAR : *depth;
            }
        }
    }
}

static bool build(pt_voxel_grid *grid, const pt_triangle_soup *mesh, const pt_box *box, int cells,
                  int openings, pt_arena *arena)
{
    choose_size(grid, box, cells);
    grid->depths = pt_arena_allocate_zeroed(arena, pt_voxel_grid_cell_count(grid), 1);
    if (!grid->depths) {
        return false;
    }
    pt_voxel_neighbour steps[PT_VOXEL_NEIGHBOURS];
    pt_voxel_grid_neighbours(grid, steps);
    mark_surface(grid, mesh);
    fill_interior(grid, openings);
    distance_transform_pass(grid, steps, 0, 1);
    distance_transform_pass(grid, steps + PT_VOXEL_NEIGHBOURS / 2, pt_voxel_grid_cell_count(grid) - 1, -1);
    mark_near(grid, steps);
    return true;
}

bool pt_voxel_grid_build(pt_voxel_grid *grid, const pt_triangle_soup *mesh, const pt_box *box, int cells,
                         pt_arena *arena)
{
    return build(grid, mesh, box, cells, 1, arena);
}

bool pt_voxel_grid_build_enclosed(pt_voxel_grid *grid, const pt_triangle_soup *mesh, const pt_box *box,
                                  int cells, pt_arena *arena)
{
    return build(grid, mesh, box, cells, 0, arena);
}

/* A square of samples in a cutting plane, with the plane's point in the middle. */
typedef struct sample_plane {
    const pt_voxel_grid *grid;
    const pt_section_plane *plane;
    pt_vec3 across, along;
} sample_plane;

static pt_vec3 sample_point(const sample_plane *samples, int sample)
{
    const int row = sample / SECTION_SIDE - SECTION_REACH;
    const int column = sample % SECTION_SIDE - SECTION_REACH;
    return pt_vec3_mul_add(pt_vec3_mul_add(samples->plane->point, samples->across, (float)column),
                           samples->along, (float)row);
}

static float sample_depth(const sample_plane *samples, int sample)
{
    const int column = sample % SECTION_SIDE;
    if (column == 0 || column == SECTION_SIDE - 1 || sample < SECTION_SIDE ||
        sample >= SECTION_SIDE * (SECTION_SIDE - 1)) {
        return 0;
    }
    const pt_vec3 point = sample_point(samples, sample);
    const float clip_distance =
        pt_vec3_dot(pt_vec3_sub(point, samples->plane->clip_point), samples->plane->clip_normal);
    return clip_distance < 0 ? 0 : pt_voxel_grid_depth(samples->grid, point);
}

/* The inside sample that is nearest to the middle; -1 if none is near. */
static int nearest_sample(const sample_plane *samples)
{
    int nearest = -1;
    int best = SECTION_SEARCH * SECTION_SEARCH + 1;
    for (int row = -SECTION_SEARCH; row <= SECTION_SEARCH; row++) {
        for (int column = -SECTION_SEARCH; column <= SECTION_SEARCH; column++) {
            const int sample = (row + SECTION_REACH) * SECTION_SIDE + column + SECTION_REACH;
            if (row * row + column * column < best && sample_depth(samples, sample) > 0) {
                best = row * row + column * column;
                nearest = sample;
            }
        }
    }
    return nearest;
}

pt_cross_section pt_voxel_grid_section(const pt_voxel_grid *grid, const pt_section_plane *plane)
{
    const pt_vec3 across = pt_vec3_perpendicular(plane->normal);
    const sample_plane samples = {grid, plane, across,
                                  pt_vec3_normalize(pt_vec3_cross(plane->normal, across))};
    const int first = nearest_sample(&samples);
    if (first < 0) {
        return (pt_cross_section){plane->point, 0};
    }
    bool seen[SECTION_SIDE * SECTION_SIDE] = {false};
    int queue[SECTION_SIDE * SECTION_SIDE];
    int count = 0;
    queue[count++] = first;
    seen[first] = true;
    pt_vec3 sum = {0, 0, 0};
    float total = 0;
    for (int next = 0; next < count; next++) {
        const int sample = queue[next];
        const float depth = sample_depth(&samples, sample);
        sum = pt_vec3_mul_add(sum, pt_vec3_sub(sample_point(&samples, sample), plane->point), depth * depth);
        total += depth * depth;
        const int neighbours[] = {sample - 1, sample + 1, sample - SECTION_SIDE, sample + SECTION_SIDE};
        for (int i = 0; i < PT_COUNT_OF(neighbours); i++) {
            if (!seen[neighbours[i]] && sample_depth(&samples, neighbours[i]) > 0) {
                queue[count++] = neighbours[i];
            }
            seen[neighbours[i]] = true;
        }
    }
    return (pt_cross_section){pt_vec3_mul_add(plane->point, sum, 1 / total), (float)count};
}
