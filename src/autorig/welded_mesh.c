#include "autorig/welded_mesh.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/hash_table.h"

/* In the welded mesh's space. Exporters round the two sides of a seam apart by a few units in the last place.
 */
static const float WELD_DISTANCE = 4e-6F;
static const double CELLS_PER_UNIT = 4096;
static const float MAX_COORDINATE = 1000; /* for vertices that no triangle uses */

/* Points by the cell of a grid that they lie in. */
typedef struct point_grid {
    pt_hash_table table; /* with room for all points */
    pt_vec3 *points;
    int count;
} point_grid;

pt_vec3 pt_welded_mesh_normalise_position(const pt_welded_mesh *mesh, pt_vec3 position)
{
    const pt_vec3 offset = pt_vec3_sub(position, mesh->centre);
    return (pt_vec3){pt_clampf(offset.x / mesh->size, -MAX_COORDINATE, MAX_COORDINATE),
                     pt_clampf(offset.y / mesh->size, -MAX_COORDINATE, MAX_COORDINATE),
                     pt_clampf(offset.z / mesh->size, -MAX_COORDINATE, MAX_COORDINATE)};
}

/* Counted from beyond the farthest point, so that the cast rounds down. Round numbers lie in the middle of
 * their cells. */
static int cell_of(float coordinate)
{
    return (int)((double)coordinate * CELLS_PER_UNIT + (2 * (double)MAX_COORDINATE * CELLS_PER_UNIT + 0.5));
}

static uint64_t hash_cell(int x, int y, int z)
{
    const int cell[3] = {x, y, z};
    return pt_hash_words(cell, sizeof cell);
}

/* The cell's last point within the weld distance, or -1. */
static int find_in_cell(const point_grid *cells, uint64_t cell_hash, pt_vec3 point)
{
    int found = -1;
    pt_hash_search search = pt_hash_table_search(&cells->table, cell_hash);
    while (pt_hash_search_next(&search)) {
        const pt_vec3 gap = pt_vec3_sub(cells->points[search.index], point);
        if (pt_vec3_dot(gap, gap) <= WELD_DISTANCE * WELD_DISTANCE) {
            found = pt_max(found, search.index);
        }
    }
    return found;
}

static int find_or_add(point_grid *cells, pt_vec3 point)
{
    for (int x = cell_of(point.x - WELD_DISTANCE); x <= cell_of(point.x + WELD_DISTANCE); x++) {
        for (int y = cell_of(point.y - WELD_DISTANCE); y <= cell_of(point.y + WELD_DISTANCE); y++) {
            for (int z = cell_of(point.z - WELD_DISTANCE); z <= cell_of(point.z + WELD_DISTANCE); z++) {
                const int found = find_in_cell(cells, hash_cell(x, y, z), point);
                if (found >= 0) {
                    return found;
                }
            }
        }
    }
    (void)pt_hash_table_add(&cells->table, hash_cell(cell_of(point.x), cell_of(point.y), cell_of(point.z)),
                            cells->count);
    cells->points[cells->count] = point;
    return cells->count++;
}

static bool weld_points(pt_welded_mesh *mesh, const pt_indexed_mesh *source, pt_arena *arena)
{
    point_grid cells = {.points = pt_arena_allocate_zeroed(arena, source->vertex_count, sizeof(pt_vec3))};
    int *point_of = pt_arena_allocate(arena, source->vertex_count, sizeof *point_of);
    if (!cells.points || !point_of || !pt_hash_table_reserve(&cells.table, source->vertex_count)) {
        return false;
    }
    for (int vertex = 0; vertex < source->vertex_count; vertex++) {
        const pt_vec3 position = source->positions[vertex];
        point_of[vertex] = pt_vec3_is_finite(position)
                               ? find_or_add(&cells, pt_welded_mesh_normalise_position(mesh, position))
                               : cells.count++;
    }
    pt_hash_table_release(&cells.table);
    mesh->point_of = point_of;
    mesh->points = cells.points;
    mesh->point_count = cells.count;
    return true;
}

static bool keep_triangles(pt_welded_mesh *mesh, const pt_indexed_mesh *source, pt_arena *arena)
{
    int *corners = pt_arena_allocate(arena, source->triangle_count, 3 * sizeof *corners);
    mesh->corners = corners;
    for (int triangle = 0; corners && triangle < source->triangle_count; triangle++) {
        int *kept = corners + 3 * mesh->triangle_count;
        bool finite = true;
        for (int i = 0; i < 3; i++) {
            const int vertex = source->indices[3 * triangle + i];
            kept[i] = mesh->point_of[vertex];
            finite &= pt_vec3_is_finite(source->positions[vertex]);
        }
        mesh->triangle_count += finite && kept[0] != kept[1] && kept[1] != kept[2] && kept[2] != kept[0];
    }
    return corners != NULL;
}

/* Lists each point's neighbours, once for every triangle that they have in common. `ends` gets each list's
 * end. */
static void list_neighbours(const pt_welded_mesh *mesh, int *ends, int *listed)
{
    for (int i = 0; i < 3 * mesh->triangle_count; i++) {
        ends[mesh->corners[i] + 1] += 2;
    }
    for (int point = 0; point < mesh->point_count; point++) {
        ends[point + 1] += ends[point];
    }
    for (int triangle = 0; triangle < mesh->triangle_count; triangle++) {
        const int *corners = mesh->corners + 3 * triangle;
        for (int i = 0; i < 3; i++) {
            listed[ends[corners[i]]++] = corners[(i + 1) % 3];
            listed[ends[corners[i]]++] = corners[(i + 2) % 3];
        }
    }
}

static bool find_edges(pt_welded_mesh *mesh, pt_arena *arena)
{
    const int count = mesh->point_count;
    int *ends = pt_arena_allocate_zeroed(arena, count + 1, sizeof *ends);
    int *starts = pt_arena_allocate_zeroed(arena, count + 1, sizeof *starts);
    int *seen_by =
        pt_arena_allocate_zeroed(arena, count, sizeof *seen_by); /* the last point that listed it, plus one */
    int *neighbours = pt_arena_allocate(arena, mesh->triangle_count, 6 * sizeof *neighbours);
    if (!ends || !starts || !seen_by || !neighbours) {
        return false;
    }
    list_neighbours(mesh, ends, neighbours);
    int kept = 0;
    for (int point = 0, i = 0; point < count; point++) {
        for (; i < ends[point]; i++) {
            if (seen_by[neighbours[i]] != point + 1) {
                seen_by[neighbours[i]] = point + 1;
                neighbours[kept++] = neighbours[i];
            }
        }
        starts[point + 1] = kept;
    }
    mesh->edges = (pt_adjacency){count, starts, neighbours};
    return true;
}

static bool find_parts(pt_welded_mesh *mesh, pt_arena *arena)
{
    const pt_adjacency *edges = &mesh->edges;
    int *part_of = pt_arena_allocate(arena, edges->count, sizeof *part_of);
    int *stack = pt_arena_allocate(arena, edges->count, sizeof *stack);
    if (!part_of || !stack) {
        return false;
    }
    memset(part_of, -1, (size_t)edges->count * sizeof *part_of);
    for (int seed = 0; seed < edges->count; seed++) {
        int height = 0;
        if (part_of[seed] < 0) {
            part_of[seed] = mesh->part_count++;
            stack[height++] = seed;
        }
        while (height > 0) {
            const int point = stack[--height];
            for (int i = edges->starts[point]; i < edges->starts[point + 1]; i++) {
                if (part_of[edges->neighbours[i]] < 0) {
                    part_of[edges->neighbours[i]] = part_of[seed];
                    stack[height++] = edges->neighbours[i];
                }
            }
        }
    }
    mesh->part_of = part_of;
    return true;
}

bool pt_weld_mesh(pt_welded_mesh *mesh, const pt_indexed_mesh *source, pt_arena *arena)
{
    pt_box bounds = PT_BOX_EMPTY;
    for (int i = 0; i < 3 * source->triangle_count; i++) {
        pt_box_include(&bounds, source->positions[source->indices[i]]);
    }
    const float size = pt_box_longest_side(&bounds);
    *mesh = (pt_welded_mesh){.size = 1};
    if (size > 0 && isfinite(size)) {
        *mesh = (pt_welded_mesh){.centre = pt_box_centre(&bounds), .size = size};
    }
    return weld_points(mesh, source, arena) && keep_triangles(mesh, source, arena) &&
           find_edges(mesh, arena) && find_parts(mesh, arena);
}

int pt_adjacency_edge(const pt_adjacency *graph, int from, int to)
{
    int edge = graph->starts[from];
    while (graph->neighbours[edge] != to) {
        edge++;
    }
    return edge;
}
