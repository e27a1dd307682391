/* The prop is sampled from above on a grid, whose sides follow the prop's own axes. */
#include "ops/snap/seat.h"

#include "autorig/triangle_queries.h"
#include "ops/snap/figure.h"

enum { GRID = 48, CELLS = GRID * GRID };

static const float MIN_LEVEL = 0.8F;      /* the Y of a seat's normal */
static const float BENCH_ASPECT = 1.5F;   /* length over depth */
static const float MIN_BACK_SHIFT = 0.3F; /* of a backrest from the seat's centre, in half seats */

/* In lengths of the thigh. */
static const float SEAT_UNEVENNESS = 0.12F;
static const float MIN_BACK_HEIGHT = 0.2F;
static const float SEAT_DEPTH = 0.66F; /* the farthest that the hips are from the front edge */
static const float HALF_WIDTH = 0.55F;
static const float MAX_GAP = 0.2F;  /* between slats */
static const float MAX_STEP = 0.3F; /* that is no edge yet, as from a pillow to its bed */

/* A point of the map has the grid's two axes as X and Z, and the world's Y. */
typedef struct height_map {
    pt_quat into_world;
    pt_box bounds;
    pt_vec3 cell;         /* a cell's sides */
    float heights[CELLS]; /* -INFINITY beside the prop */
    bool is_level[CELLS];
    float seat_height, tolerance;
} height_map;

static pt_vec3 cell_centre(const height_map *map, int cell)
{
    const int row = cell / GRID;
    return (pt_vec3){map->bounds.low.x + ((float)(cell % GRID) + 0.5F) * map->cell.x, map->heights[cell],
                     map->bounds.low.z + ((float)row + 0.5F) * map->cell.z};
}

static int grid_index(float offset, float cell_side)
{
    return (int)pt_clampf(offset / cell_side, 0, GRID - 1);
}

static void draw_triangle(height_map *map, pt_patch_triangle *triangle)
{
    const pt_box box = pt_patch_bounds((pt_patch){triangle, 1});
    const pt_vec3 low = pt_vec3_sub(box.low, map->bounds.low);
    const pt_vec3 high = pt_vec3_sub(box.high, map->bounds.low);
    const float top = box.high.y + map->cell.x;
    for (int row = grid_index(low.z, map->cell.z); row <= grid_index(high.z, map->cell.z); row++) {
        for (int column = grid_index(low.x, map->cell.x); column <= grid_index(high.x, map->cell.x);
             column++) {
            const int cell = row * GRID + column;
            const pt_vec3 centre = cell_centre(map, cell);
            const float depth =
                pt_triangle_intersect(triangle->corners, (pt_vec3){centre.x, top, centre.z}, PT_DOWNWARD);
            if (depth >= 0 && top - depth > map->heights[cell]) {
                map->heights[cell] = top - depth;
                map->is_level[cell] = fabsf(pt_patch_triangle_normal(triangle).y) > MIN_LEVEL;
            }
        }
    }
}

/* The prop's most level axis, made level. */
static pt_vec3 level_axis(const pt_affine *space)
{
    const pt_vec3 x = pt_vec3_normalize(space->x);
    const pt_vec3 z = pt_vec3_normalize(space->z);
    return pt_vec3_reject(fabsf(z.y) <= fabsf(x.y) ? z : x, PT_UPWARD);
}

/* Takes the prop's triangles into the map's space. */
static void draw_map(height_map *map, pt_patch prop, const pt_affine *space)
{
    const pt_vec3 origin = {0, 0, 0};
    map->into_world = pt_rotation_between_frames(PT_UPWARD, PT_FORWARD, PT_UPWARD, level_axis(space));
    pt_patch_move(prop, origin, pt_quat_inverse(map->into_world), origin);
    map->bounds = pt_patch_bounds(prop);
    map->cell = pt_vec3_scale(pt_vec3_sub(map->bounds.high, map->bounds.low), 1.0F / GRID);
    for (int cell = 0; cell < CELLS; cell++) {
        map->heights[cell] = -INFINITY;
        map->is_level[cell] = false;
    }
    for (int i = 0; i < prop.count; i++) {
        draw_triangle(map, &prop.triangles[i]);
    }
}

static bool is_level_at(const height_map *map, int cell, float height)
{
    return map->is_level[cell] && fabsf(map->heights[cell] - height) <= map->tolerance;
}

/* Sets the height that most level cells share, and returns their count. The foot of a stool or the base of a
 * swivel chair counts for little. */
static int find_seat_height(height_map *map)
{
    const float foot = map->bounds.low.y + 0.2F * (map->bounds.high.y - map->bounds.low.y);
    int best_count = 0;
    int best_score = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        int count = 0;
        for (int other = 0; map->is_level[cell] && other < CELLS; other++) {
            count += is_level_at(map, other, map->heights[cell]);
        }
        const int score = map->heights[cell] < foot ? count : 8 * count;
        if (score > best_score) {
            best_score = score;
            best_count = count;
            map->seat_height = map->heights[cell];
        }
    }
    return best_count;
}

static pt_box seat_bounds(const height_map *map)
{
    pt_box box = PT_BOX_EMPTY;
    for (int cell = 0; cell < CELLS; cell++) {
        if (is_level_at(map, cell, map->seat_height)) {
            pt_box_include(&box, pt_vec3_mul_add(cell_centre(map, cell), map->cell, -0.5F));
            pt_box_include(&box, pt_vec3_mul_add(cell_centre(map, cell), map->cell, 0.5F));
        }
    }
    return box;
}

/* From the seat's centre to the centre of whatever rises above the seat; zero if nothing does. Two armrests
 * cancel out. The triangles are used, since a thin backrest may fall between the cells. */
static pt_vec3 backrest_offset(pt_patch prop, pt_vec3 centre, float lowest)
{
    pt_vec3 sum = {0, 0, 0};
    float total = 0;
    for (int i = 0; i < prop.count; i++) {
        const pt_vec3 at = pt_patch_triangle_centre(&prop.triangles[i]);
        const float weight = pt_patch_triangle_area(&prop.triangles[i]) * pt_maxf(at.y - lowest, 0);
        sum = pt_vec3_mul_add(sum, pt_vec3_sub(at, centre), weight);
        total += weight;
    }
    return total > 0 ? pt_vec3_reject(pt_vec3_scale(sum, 1 / total), PT_UPWARD) : sum;
}

/* A backrest that is nearly square to the grid is taken to be exactly so. */
static pt_vec3 facing_from_backrest(pt_vec3 offset)
{
    const pt_vec3 away = pt_vec3_normalize(pt_vec3_scale(offset, -1));
    const pt_vec3 square = {fabsf(away.x) > 0.3F ? away.x : 0, 0, fabsf(away.z) > 0.3F ? away.z : 0};
    return pt_vec3_normalize(square);
}

/* On a seat that is deep enough to have sides of its own, the side that the sitter stands at is preferred. */
static pt_vec3 facing_without_backrest(const pt_box *seat, const pt_sitter *sitter)
{
    const pt_vec3 sides = pt_vec3_sub(seat->high, seat->low);
    const pt_vec3 nearest = pt_vec3_min(pt_vec3_max(sitter->position, seat->low), seat->high);
    const pt_vec3 outward =
        pt_vec3_normalize(pt_vec3_reject(pt_vec3_sub(sitter->position, nearest), PT_UPWARD));
    const bool is_deep = pt_minf(sides.x, sides.z) > 2 * sitter->thigh;
    const pt_vec3 wanted = pt_vec3_mul_add(sitter->heading, outward, is_deep ? 3 : 0.1F);
    const bool is_bench = !is_deep && pt_maxf(sides.x, sides.z) > BENCH_ASPECT * pt_minf(sides.x, sides.z);
    const bool along_x = is_bench ? sides.x < sides.z : fabsf(wanted.x) > fabsf(wanted.z);
    return along_x ? (pt_vec3){wanted.x < 0 ? -1 : 1, 0, 0} : (pt_vec3){0, 0, wanted.z < 0 ? -1 : 1};
}

/* The coordinate nearest to `wanted` that leaves a margin to both ends, or else the middle. */
static float clamp_within(float wanted, float low, float high, float margin)
{
    return high - low > 3 * margin ? pt_clampf(wanted, low + margin, high - margin) : (low + high) / 2;
}

/* A point of the seat, near the sitter on a long seat and in the middle of a short one. */
static pt_vec3 choose_place(const height_map *map, const pt_box *seat, const pt_sitter *sitter)
{
    const float margin = HALF_WIDTH * sitter->thigh;
    const pt_vec3 wanted = {clamp_within(sitter->position.x, seat->low.x, seat->high.x, margin),
                            map->seat_height,
                            clamp_within(sitter->position.z, seat->low.z, seat->high.z, margin)};
    pt_vec3 nearest = wanted;
    float least = INFINITY;
    for (int cell = 0; cell < CELLS; cell++) {
        const float distance =
            pt_vec3_length(pt_vec3_reject(pt_vec3_sub(cell_centre(map, cell), wanted), PT_UPWARD));
        if (is_level_at(map, cell, map->seat_height) && distance < least) {
            least = distance;
            nearest = cell_centre(map, cell);
        }
    }
    return least < MAX_GAP * sitter->thigh ? (pt_vec3){wanted.x, nearest.y, wanted.z} : nearest;
}

/* The cell under a point; -1 beside the map. */
static int cell_at(const height_map *map, pt_vec3 point)
{
    const pt_vec3 offset = pt_vec3_sub(point, map->bounds.low);
    if (offset.x < 0 || offset.z < 0 || point.x > map->bounds.high.x || point.z > map->bounds.high.z) {
        return -1;
    }
    return grid_index(offset.z, map->cell.z) * GRID + grid_index(offset.x, map->cell.x);
}

/* How far the seat goes on from a point in a direction, across the gaps between slats and over a step of up
 * to `max_step`. */
static float distance_to_edge(const height_map *map, pt_vec3 from, pt_vec3 direction, float max_gap,
                              float max_step)
{
    const float stride = pt_vec3_length(pt_vec3_mul(map->cell, direction)) / 4;
    float edge = 0;
    for (int i = 1; stride > 0 && (float)i * stride - edge <= pt_maxf(max_gap, 2 * stride); i++) {
        const int cell = cell_at(map, pt_vec3_mul_add(from, direction, (float)i * stride));
        if (cell < 0) {
            break;
        }
        edge = map->is_level[cell] && fabsf(map->heights[cell] - map->seat_height) <= max_step
                   ? (float)i * stride
                   : edge;
    }
    return edge;
}

/* The hips go as far back as the calves and the backrest allow. */
static pt_vec3 place_hips(const height_map *map, const pt_seat *seat, const pt_sitter *sitter)
{
    const float max_gap = MAX_GAP * sitter->thigh;
    const float front = distance_to_edge(map, seat->point, seat->facing, max_gap, MAX_STEP * sitter->thigh);
    const float back =
        -distance_to_edge(map, seat->point, pt_vec3_scale(seat->facing, -1), max_gap, map->tolerance);
    const float rearmost = pt_minf(back + sitter->rear, seat->has_backrest ? front : (back + front) / 2);
    pt_vec3 hips =
        pt_vec3_mul_add(seat->point, seat->facing, pt_maxf(front - SEAT_DEPTH * sitter->thigh, rearmost));
    const int cell = cell_at(map, hips);
    if (cell >= 0 && fabsf(map->heights[cell] - map->seat_height) <= MAX_STEP * sitter->thigh) {
        hips.y = map->heights[cell];
    }
    return hips;
}

bool pt_seat_find(pt_patch prop, const pt_affine *space, const pt_sitter *sitter, pt_seat *seat)
{

    height_map map = {.tolerance = SEAT_UNEVENNESS * sitter->thigh};
    draw_map(&map, prop, space);
    const int cell_count = find_seat_height(&map);
    if (cell_count == 0) {
        return false;
    }
    pt_sitter in_map = *sitter;
    in_map.position = pt_quat_rotate(pt_quat_inverse(map.into_world), sitter->position);
    in_map.heading = pt_quat_rotate(pt_quat_inverse(map.into_world), sitter->heading);
    const pt_box bounds = seat_bounds(&map);
    const pt_vec3 sides = pt_vec3_sub(bounds.high, bounds.low);
    const pt_vec3 back =
        backrest_offset(prop, pt_box_centre(&bounds), map.seat_height + MIN_BACK_HEIGHT * sitter->thigh);
    pt_seat found = {
        .point = choose_place(&map, &bounds, &in_map),
        .area = (float)cell_count * map.cell.x * map.cell.z,
        .has_backrest = pt_vec3_length(back) > MIN_BACK_SHIFT * pt_minf(sides.x, sides.z) / 2,
    };
    found.facing =
        found.has_backrest ? facing_from_backrest(back) : facing_without_backrest(&bounds, &in_map);
    found.point = pt_quat_rotate(map.into_world, place_hips(&map, &found, &in_map));
    found.facing = pt_quat_rotate(map.into_world, found.facing);
    *seat = found;
    return true;
}
