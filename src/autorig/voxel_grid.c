#include "autorig/voxel_grid.h"

#include <stdlib.h>

enum { MOST_CELLS = 3000000, NEAR_CELLS = 2 };
enum { SECTION_REACH = 48, SECTION_SIDE = 2 * SECTION_REACH + 1, SECTION_SEARCH = 6 };

/* While a solid is built, a cell counts the directions in which it sees out, or is on the surface. */
enum { SURFACE = 255, DEEPEST = 250 };

int pt_voxel_grid_cell(const pt_voxel_grid *solid, pt_vec3 point)
{
    const float at[3] = {point.x + 0.5F, point.y + 0.5F, point.z + 0.5F};
    int cell = 0;
    for (int axis = 2; axis >= 0; axis--) {
        if (!(at[axis] >= 0 && at[axis] < (float)solid->size[axis])) {
            return -1;
        }
        cell = cell * solid->size[axis] + (int)at[axis];
    }
    return cell;
}

pt_vec3 pt_voxel_grid_centre(const pt_voxel_grid *solid, int cell)
{
    const int row = cell / solid->size[0];
    const int layer = row / solid->size[1];
    return (pt_vec3){(float)(cell % solid->size[0]), (float)(row % solid->size[1]), (float)layer};
}

float pt_voxel_grid_depth(const pt_voxel_grid *solid, pt_vec3 point)
{
    const int cell = pt_voxel_grid_cell(solid, point);
    return cell >= 0 && solid->depths[cell] > PT_VOXEL_NEAR
               ? (float)solid->depths[cell] / PT_VOXEL_DEPTH_PER_CELL
               : 0;
}

float pt_voxel_grid_ray_length(const pt_voxel_grid *solid, pt_vec3 from, pt_vec3 direction)
{
    const int most = 2 * (solid->size[0] + solid->size[1] + solid->size[2]);
    int halves = 0;
    while (halves < most &&
           pt_voxel_grid_depth(solid, pt_vec3_mul_add(from, direction, (float)halves / 2)) > 0) {
        halves++;
    }
    return (float)halves / 2;
}

void pt_voxel_grid_neighbours(const pt_voxel_grid *solid, pt_voxel_neighbour steps[PT_VOXEL_NEIGHBOURS])
{
    for (int i = 0; i < PT_VOXEL_NEIGHBOURS / 2; i++) {
        const int x = i % 3 - 1;
        const int y = i / 3 % 3 - 1;
        const int z = i / 9 - 1;

        /* Borgefors's chamfer distance: 3, 4 and 5 across a face, an edge and a corner. */
        steps[i] =
            (pt_voxel_neighbour){x + solid->size[0] * (y + solid->size[1] * z), 2 + abs(x) + abs(y) + abs(z)};
        steps[i + PT_VOXEL_NEIGHBOURS / 2] = (pt_voxel_neighbour){-steps[i].offset, steps[i].length};
    }
}

static void lay_out(pt_voxel_grid *solid, const pt_box *box, int cells)
{
    const pt_vec3 sides = pt_vec3_sub(box->high, box->low);
    const float lengths[3] = {sides.x, sides.y, sides.z};
    do {
        solid->cell = pt_box_longest_side(box) / (float)cells;
        for (int axis = 0; axis < 3; axis++) {
            solid->size[axis] = 2 * ((int)(lengths[axis] / solid->cell / 2) + PT_VOXEL_MARGIN + 1) + 1;
        }
        cells -= 4;
    } while (pt_voxel_grid_cell_count(solid) > MOST_CELLS);
    const pt_vec3 middle = pt_voxel_grid_centre(solid, pt_voxel_grid_cell_count(solid) / 2);
    solid->origin = pt_vec3_mul_add(pt_box_centre(box), middle, -solid->cell);
}

static bool within(const pt_box *box, pt_vec3 low, pt_vec3 high)
{
    return high.x >= box->low.x && high.y >= box->low.y && high.z >= box->low.z && low.x <= box->high.x &&
           low.y <= box->high.y && low.z <= box->high.z;
}

/* Enough samples over a length to miss no cell, but for a triangle far larger than the grid. */
static int sample_count(float length)
{
    return 1 + (int)pt_minf(length * 1.8F, 2000);
}

/* In rows along the shortest edge, so that a sliver takes few samples. */
static void mark_triangle(pt_voxel_grid *solid, const pt_box *room, const pt_vec3 corners[3])
{
    int apex = 0;
    float edges[3];
    for (int i = 0; i < 3; i++) {
        edges[i] = pt_vec3_distance(corners[(i + 1) % 3], corners[(i + 2) % 3]);
        apex = edges[i] < edges[apex] ? i : apex;
    }
    const int rows = sample_count(pt_maxf(edges[(apex + 1) % 3], edges[(apex + 2) % 3]));
    for (int row = 0; row <= rows; row++) {
        const float share = (float)row / (float)rows;
        const pt_vec3 from = pt_vec3_lerp(corners[apex], corners[(apex + 1) % 3], share);
        const pt_vec3 to = pt_vec3_lerp(corners[apex], corners[(apex + 2) % 3], share);
        const int count = sample_count(edges[apex] * share);
        for (int i = 0; i <= count; i++) {
            const pt_vec3 point = pt_vec3_lerp(from, to, (float)i / (float)count);
            if (within(room, point, point)) {
                solid->depths[pt_voxel_grid_cell(solid, point)] = SURFACE;
            }
        }
    }
}

static void mark_surface(pt_voxel_grid *solid, const pt_triangle_soup *mesh)
{
    const pt_vec3 margin = {PT_VOXEL_MARGIN - 0.4F, PT_VOXEL_MARGIN - 0.4F, PT_VOXEL_MARGIN - 0.4F};
    const pt_box room = {
        margin, pt_vec3_sub(pt_voxel_grid_centre(solid, pt_voxel_grid_cell_count(solid) - 1), margin)};
    for (int triangle = 0; triangle < mesh->count; triangle++) {
        pt_vec3 corners[3];
        pt_box box = PT_BOX_EMPTY;
        for (int i = 0; i < 3; i++) {
            corners[i] = pt_voxel_grid_from_mesh(solid, mesh->corners[3 * triangle + i]);
            pt_box_include(&box, corners[i]);
        }
        if (within(&room, box.low, box.high)) {
            mark_triangle(solid, &room, corners);
        }
    }
}

static void count_views(uint8_t *line, int stride, int length)
{
    int first = 0;
    while (first < length && line[first * stride] != SURFACE) {
        line[first++ * stride]++;
    }
    for (int i = length - 1; i >= 0 && line[i * stride] != SURFACE; i--) {
        line[i * stride]++;
    }
}

/* A cell is inside if it sees out in at most one of the six directions. Unlike a flood, that does not leak
 * through a hole. */
static void fill(pt_voxel_grid *solid)
{
    const int strides[3] = {1, solid->size[0], solid->size[0] * solid->size[1]};
    const int count = pt_voxel_grid_cell_count(solid);
    for (int axis = 0; axis < 3; axis++) {
        for (int block = 0; block < count; block += strides[axis] * solid->size[axis]) {
            for (int i = 0; i < strides[axis]; i++) {
                count_views(solid->depths + block + i, strides[axis], solid->size[axis]);
            }
        }
    }
    for (int cell = 0; cell < count; cell++) {
        solid->depths[cell] =
            solid->depths[cell] <= 1 || solid->depths[cell] == SURFACE ? DEEPEST : PT_VOXEL_OUTSIDE;
    }
}

static void sweep_depths(pt_voxel_grid *solid, const pt_voxel_neighbour *steps, int first, int direction)
{
    const int count = pt_voxel_grid_cell_count(solid);
    for (int cell = first; cell >= 0 && cell < count; cell += direction) {
        int depth = solid->depths[cell];
        for (int i = 0; depth > 0 && i < PT_VOXEL_NEIGHBOURS / 2; i++) {
            depth = pt_min(depth, solid->depths[cell + steps[i].offset] + steps[i].length);
        }
        solid->depths[cell] = (uint8_t)depth;
    }
}

static void mark_near(pt_voxel_grid *solid, const pt_voxel_neighbour *steps)
{
    const int count = pt_voxel_grid_cell_count(solid);
    for (int cell = 0; cell < count; cell++) {
        for (int i = 0; solid->depths[cell] == PT_VOXEL_DEPTH_PER_CELL && i < PT_VOXEL_NEIGHBOURS; i++) {
            for (int away = 1; away <= NEAR_CELLS; away++) {
                uint8_t *depth = &solid->depths[cell + away * steps[i].offset];
                *depth = *depth == PT_VOXEL_OUTSIDE ? PT_VOXEL_NEAR : *depth;
            }
        }
    }
}

bool pt_voxel_grid_build(pt_voxel_grid *solid, const pt_triangle_soup *mesh, const pt_box *box, int cells,
                         pt_arena *arena)
{
    lay_out(solid, box, cells);
    solid->depths = pt_arena_allocate_zeroed(arena, pt_voxel_grid_cell_count(solid), 1);
    if (!solid->depths) {
        return false;
    }
    pt_voxel_neighbour steps[PT_VOXEL_NEIGHBOURS];
    pt_voxel_grid_neighbours(solid, steps);
    mark_surface(solid, mesh);
    fill(solid);
    sweep_depths(solid, steps, 0, 1);
    sweep_depths(solid, steps + PT_VOXEL_NEIGHBOURS / 2, pt_voxel_grid_cell_count(solid) - 1, -1);
    mark_near(solid, steps);
    return true;
}

/* A square of samples in a slice's plane, with the slice's point in the middle. */
typedef struct sheet {
    const pt_voxel_grid *solid;
    const pt_section_plane *slice;
    pt_vec3 across, along;
} sheet;

static pt_vec3 sample_point(const sheet *plane, int sample)
{
    const int row = sample / SECTION_SIDE - SECTION_REACH;
    const int column = sample % SECTION_SIDE - SECTION_REACH;
    return pt_vec3_mul_add(pt_vec3_mul_add(plane->slice->point, plane->across, (float)column), plane->along,
                           (float)row);
}

static float sample_depth(const sheet *plane, int sample)
{
    const int column = sample % SECTION_SIDE;
    if (column == 0 || column == SECTION_SIDE - 1 || sample < SECTION_SIDE ||
        sample >= SECTION_SIDE * (SECTION_SIDE - 1)) {
        return 0;
    }
    const pt_vec3 point = sample_point(plane, sample);
    const float beyond_wall =
        pt_vec3_dot(pt_vec3_sub(point, plane->slice->wall_point), plane->slice->wall_normal);
    return beyond_wall < 0 ? 0 : pt_voxel_grid_depth(plane->solid, point);
}

/* -1 if none is near the middle. */
static int nearest_sample(const sheet *plane)
{
    int nearest = -1;
    int least = SECTION_SEARCH * SECTION_SEARCH + 1;
    for (int row = -SECTION_SEARCH; row <= SECTION_SEARCH; row++) {
        for (int column = -SECTION_SEARCH; column <= SECTION_SEARCH; column++) {
            const int sample = (row + SECTION_REACH) * SECTION_SIDE + column + SECTION_REACH;
            if (row * row + column * column < least && sample_depth(plane, sample) > 0) {
                least = row * row + column * column;
                nearest = sample;
            }
        }
    }
    return nearest;
}

pt_cross_section pt_voxel_grid_section(const pt_voxel_grid *solid, const pt_section_plane *slice)
{
    const pt_vec3 across = pt_vec3_perpendicular(slice->normal);
    const sheet plane = {solid, slice, across, pt_vec3_normalize(pt_vec3_cross(slice->normal, across))};
    const int first = nearest_sample(&plane);
    if (first < 0) {
        return (pt_cross_section){slice->point, 0};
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
        const float depth = sample_depth(&plane, sample);
        sum = pt_vec3_mul_add(sum, pt_vec3_sub(sample_point(&plane, sample), slice->point), depth * depth);
        total += depth * depth;
        const int neighbours[] = {sample - 1, sample + 1, sample - SECTION_SIDE, sample + SECTION_SIDE};
        for (int i = 0; i < PT_COUNT_OF(neighbours); i++) {
            if (!seen[neighbours[i]] && sample_depth(&plane, neighbours[i]) > 0) {
                queue[count++] = neighbours[i];
            }
            seen[neighbours[i]] = true;
        }
    }
    return (pt_cross_section){pt_vec3_mul_add(slice->point, sum, 1 / total), (float)count};
}
