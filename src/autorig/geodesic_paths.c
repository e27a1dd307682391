#include "autorig/geodesic_paths.h"

#include <assert.h>

/* A step costs less the deeper it lies, down to this depth. Deeper than that, paths run straight. */
enum { MAX_COST_DEPTH = 8 * PT_VOXEL_DEPTH_PER_CELL };
enum { MAX_PATH_POINTS = 1024, SMOOTHING_ROUNDS = 6 };

/* Dijkstra's algorithm. Apart from the step's length, a cell's cost does not depend on the side that it is
 * entered from, so the first candidate for a cell is nearly the best and is the only one queued. */
typedef struct path_candidate {
    float cost;
    pt_path_node node;
} path_candidate;

typedef struct path_queue {
    path_candidate *heap;
    int count;
    bool *queued; /* for each cell */
} path_queue;

static void push(path_queue *open, path_candidate added)
{
    open->queued[added.node.cell] = true;
    int index = open->count++;
    for (; index > 0 && open->heap[(index - 1) / 2].cost > added.cost; index = (index - 1) / 2) {
        open->heap[index] = open->heap[(index - 1) / 2];
    }
    open->heap[index] = added;
}

static path_candidate pop(path_queue *open)
{
    const path_candidate cheapest = open->heap[0];
    const path_candidate last = open->heap[--open->count];
    int index = 0;
    for (int child = 1; child < open->count; child = 2 * index + 1) {
        child += child + 1 < open->count && open->heap[child + 1].cost < open->heap[child].cost;
        if (open->heap[child].cost >= last.cost) {
            break;
        }
        open->heap[index] = open->heap[child];
        index = child;
    }
    open->heap[index] = last;
    return cheapest;
}

static void expand(pt_geodesic_paths *paths, path_queue *open)
{
    const uint8_t *depths = paths->grid->depths;
    pt_voxel_neighbour steps[PT_VOXEL_NEIGHBOURS];
    pt_voxel_grid_neighbours(paths->grid, steps);
    while (open->count > 0) {
        const path_candidate taken = pop(open);
        paths->nodes[paths->count++] = taken.node;
        for (int i = 0; i < PT_VOXEL_NEIGHBOURS; i++) {
            const int cell = taken.node.cell + steps[i].offset;
            if (depths[cell] != PT_VOXEL_OUTSIDE && !open->queued[cell]) {
                const float length = (float)steps[i].length / PT_VOXEL_DEPTH_PER_CELL;
                const float depth = (float)pt_min(depths[cell], MAX_COST_DEPTH);
                push(open, (path_candidate){taken.cost + length / (depth * depth),
                                            {cell, paths->count - 1, taken.node.length + length}});
            }
        }
    }
}

bool pt_geodesic_paths_find(pt_geodesic_paths *paths, const pt_voxel_grid *grid, const pt_vec3 *sources,
                            int source_count, pt_arena *arena)
{
    const int cell_count = pt_voxel_grid_cell_count(grid);
    int passable = 1;
    for (int cell = 0; cell < cell_count; cell++) {
        passable += grid->depths[cell] != PT_VOXEL_OUTSIDE;
    }
    *paths = (pt_geodesic_paths){grid, pt_arena_allocate(arena, passable, sizeof(pt_path_node)), 0};
    path_queue open = {pt_arena_allocate(arena, passable, sizeof(path_candidate)), 0,
                       pt_arena_allocate_zeroed(arena, cell_count, sizeof(bool))};
    if (!paths->nodes || !open.heap || !open.queued) {
        return false;
    }
    for (int i = 0; i < source_count; i++) {
        const int cell = pt_voxel_grid_cell(grid, sources[i]);
        if (pt_voxel_grid_depth(grid, sources[i]) > 0 && !open.queued[cell]) {
            push(&open, (path_candidate){0, {cell, -1, 0}});
        }
    }
    expand(paths, &open);
    return true;
}

pt_centreline pt_geodesic_paths_trace(const pt_geodesic_paths *paths, int node)
{
    assert(node >= 0);
    pt_vec3 points[MAX_PATH_POINTS];
    int count = 0;
    for (; node >= 0 && count < MAX_PATH_POINTS; node = paths->nodes[node].previous) {
        points[count++] = pt_voxel_grid_centre(paths->grid, paths->nodes[node].cell);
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
