#include "autorig/geodesic_paths.h"

#include <assert.h>

/* A step costs less the deeper it lies, down to this depth. Below it, routes run straight. */
enum { LEVEL_DEPTH = 8 * PT_VOXEL_DEPTH_PER_CELL };
enum { MOST_ROUTE_POINTS = 1024, SMOOTHING_ROUNDS = 6 };

/* Dijkstra's search. A cell's cost does not depend on the side that it is entered from, but for the step's
 * length, so the first offer for a cell is nearly the best and is the only one taken. */
typedef struct offer {
    float cost;
    pt_path_node stop;
} offer;

typedef struct search {
    offer *heap;
    int count;
    bool *offered; /* one a cell */
} search;

static void push(search *open, offer added)
{
    open->offered[added.stop.cell] = true;
    int place = open->count++;
    for (; place > 0 && open->heap[(place - 1) / 2].cost > added.cost; place = (place - 1) / 2) {
        open->heap[place] = open->heap[(place - 1) / 2];
    }
    open->heap[place] = added;
}

static offer pop(search *open)
{
    const offer cheapest = open->heap[0];
    const offer last = open->heap[--open->count];
    int place = 0;
    for (int child = 1; child < open->count; child = 2 * place + 1) {
        child += child + 1 < open->count && open->heap[child + 1].cost < open->heap[child].cost;
        if (open->heap[child].cost >= last.cost) {
            break;
        }
        open->heap[place] = open->heap[child];
        place = child;
    }
    open->heap[place] = last;
    return cheapest;
}

static void spread(pt_geodesic_paths *routes, search *open)
{
    const uint8_t *depths = routes->solid->depths;
    pt_voxel_neighbour steps[PT_VOXEL_NEIGHBOURS];
    pt_voxel_grid_neighbours(routes->solid, steps);
    while (open->count > 0) {
        const offer taken = pop(open);
        routes->stops[routes->count++] = taken.stop;
        for (int i = 0; i < PT_VOXEL_NEIGHBOURS; i++) {
            const int cell = taken.stop.cell + steps[i].offset;
            if (depths[cell] != PT_VOXEL_OUTSIDE && !open->offered[cell]) {
                const float length = (float)steps[i].length / PT_VOXEL_DEPTH_PER_CELL;
                const float depth = (float)pt_min(depths[cell], LEVEL_DEPTH);
                push(open, (offer){taken.cost + length / (depth * depth),
                                   {cell, routes->count - 1, taken.stop.length + length}});
            }
        }
    }
}

bool pt_geodesic_paths_find(pt_geodesic_paths *routes, const pt_voxel_grid *solid, const pt_vec3 *sources,
                            int source_count, pt_arena *arena)
{
    const int cell_count = pt_voxel_grid_cell_count(solid);
    int passable = 1;
    for (int cell = 0; cell < cell_count; cell++) {
        passable += solid->depths[cell] != PT_VOXEL_OUTSIDE;
    }
    *routes = (pt_geodesic_paths){solid, pt_arena_allocate(arena, passable, sizeof(pt_path_node)), 0};
    search open = {pt_arena_allocate(arena, passable, sizeof(offer)), 0,
                   pt_arena_allocate_zeroed(arena, cell_count, sizeof(bool))};
    if (!routes->stops || !open.heap || !open.offered) {
        return false;
    }
    for (int i = 0; i < source_count; i++) {
        const int cell = pt_voxel_grid_cell(solid, sources[i]);
        if (pt_voxel_grid_depth(solid, sources[i]) > 0 && !open.offered[cell]) {
            push(&open, (offer){0, {cell, -1, 0}});
        }
    }
    spread(routes, &open);
    return true;
}

pt_centreline pt_geodesic_paths_trace(const pt_geodesic_paths *routes, int stop)
{
    assert(stop >= 0);
    pt_vec3 points[MOST_ROUTE_POINTS];
    int count = 0;
    for (; stop >= 0 && count < MOST_ROUTE_POINTS; stop = routes->stops[stop].previous) {
        points[count++] = pt_voxel_grid_centre(routes->solid, routes->stops[stop].cell);
    }
    for (int round = 0; round < SMOOTHING_ROUNDS; round++) {
        pt_vec3 before = points[0];
        for (int i = 1; i + 1 < count; i++) {
            const pt_vec3 smoothed = pt_vec3_lerp(points[i], pt_vec3_lerp(before, points[i + 1], 0.5F), 0.5F);
            before = points[i];
            points[i] = smoothed;
        }
    }
    return pt_centreline_through(points, count);
}
