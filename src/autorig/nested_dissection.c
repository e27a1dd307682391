/* A piece is cut by a plane across one of the axes: the one, among some dozens, that has the fewest points
 * along it for the balance that it gives. That finds necks, wrists and the gaps between parts. */
#include "autorig/nested_dissection.h"

#include <stdint.h>
#include <string.h>

enum {
    SMALLEST_PIECE = 12,
    SLICES = 16,
    MOST_PLANE_DEPTH = 64, /* below it pieces are halved as they come, which bounds the depth */
    MOST_DEPTH = MOST_PLANE_DEPTH + 32,
};

typedef enum side { BELOW, ABOVE, RING, SIDES } side;

typedef struct dissector {
    pt_dissection *made;
    const pt_adjacency *graph;
    const pt_vec3 *points;
    uint8_t (*slices)[3];  /* for each point of the piece in hand, along each axis; 0 for those of rings */
    uint8_t (*reaches)[3]; /* the highest slice of it and its neighbours */
    int *spare;
} dissector;

/* Slices up to `slice` are below it. */
typedef struct plane {
    int axis, slice;
} plane;

static uint8_t slice_of(float value, float low, float high)
{
    const float share = high > low ? (value - low) / (high - low) : 0;
    return (uint8_t)pt_minf(share * SLICES, SLICES - 1);
}

static void slice_by_position(const dissector *job, int first, int end)
{
    const int *order = job->made->order;
    pt_box box = PT_BOX_EMPTY;
    for (int i = first; i < end; i++) {
        box.low = pt_vec3_min(box.low, job->points[order[i]]);
        box.high = pt_vec3_max(box.high, job->points[order[i]]);
    }
    for (int i = first; i < end; i++) {
        const pt_vec3 point = job->points[order[i]];
        job->slices[order[i]][0] = slice_of(point.x, box.low.x, box.high.x);
        job->slices[order[i]][1] = slice_of(point.y, box.low.y, box.high.y);
        job->slices[order[i]][2] = slice_of(point.z, box.low.z, box.high.z);
    }
}

static void slice_by_place(const dissector *job, int first, int end)
{
    for (int i = first; i < end; i++) {
        memset(job->slices[job->made->order[i]], i >= (first + end) / 2, sizeof *job->slices);
    }
}

/* A piece's neighbours outside it are all in rings, whose slices are 0. */
static void find_reaches(const dissector *job, int first, int end)
{
    const pt_adjacency *graph = job->graph;
    for (int i = first; i < end; i++) {
        const int point = job->made->order[i];
        int x = job->slices[point][0];
        int y = job->slices[point][1];
        int z = job->slices[point][2];
        for (int edge = graph->starts[point]; edge < graph->starts[point + 1]; edge++) {
            const uint8_t *other = job->slices[graph->neighbours[edge]];
            x = pt_max(x, other[0]);
            y = pt_max(y, other[1]);
            z = pt_max(z, other[2]);
        }
        job->reaches[point][0] = (uint8_t)x;
        job->reaches[point][1] = (uint8_t)y;
        job->reaches[point][2] = (uint8_t)z;
    }
}

/* False if every plane has all the points on one side. */
static bool choose_plane(const dissector *job, int first, int end, plane *best)
{
    find_reaches(job, first, end);
    double least = (double)INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        int starting[SLICES] = {0};
        int ending[SLICES] = {0};
        for (int i = first; i < end; i++) {
            starting[job->slices[job->made->order[i]][axis]]++;
            ending[job->reaches[job->made->order[i]][axis]]++;
        }
        for (int slice = 0, started = 0, below = 0; slice < SLICES; slice++) {
            started += starting[slice];
            below += ending[slice];
            const int above = end - first - started;
            if (started == 0 || above == 0) {
                continue;
            }
            const double cost = (started - below + 1) / ((below + 0.01) * above);
            if (cost < least) {
                least = cost;
                *best = (plane){axis, slice};
            }
        }
    }
    return isfinite(least);
}

static side side_of(const dissector *job, int point, plane cut)
{
    if (job->slices[point][cut.axis] > cut.slice) {
        return ABOVE;
    }
    return job->reaches[point][cut.axis] > cut.slice ? RING : BELOW;
}

/* Sorts a piece by side, and gives where each starts. */
static void part_piece(const dissector *job, int first, int end, plane cut, int *starts)
{
    int *order = job->made->order;
    int sizes[SIDES] = {0};
    for (int i = first; i < end; i++) {
        job->spare[i] = order[i];
        sizes[side_of(job, order[i], cut)]++;
    }
    int next[SIDES] = {first, first + sizes[BELOW], end - sizes[RING]};
    memcpy(starts, next, sizeof next);
    for (int i = first; i < end; i++) {
        order[next[side_of(job, job->spare[i], cut)]++] = job->spare[i];
    }
    for (int i = starts[RING]; i < end; i++) {
        memset(job->slices[order[i]], 0, sizeof *job->slices);
    }
}

/* A run of places that is still to be cut. */
typedef struct piece {
    int first, end, depth;
    int *link; /* where its parent keeps it, or NULL */
} piece;

/* Gives where each side starts. A small piece is all ring. */
static void cut_piece(const dissector *job, const piece *whole, int *starts)
{
    starts[BELOW] = starts[ABOVE] = starts[RING] = whole->first;
    if (whole->end - whole->first <= SMALLEST_PIECE) {
        return;
    }
    plane best = {0, 0};
    slice_by_position(job, whole->first, whole->end);
    if (whole->depth > MOST_PLANE_DEPTH || !choose_plane(job, whole->first, whole->end, &best)) {
        slice_by_place(job, whole->first, whole->end);
        find_reaches(job, whole->first, whole->end);
    }
    part_piece(job, whole->first, whole->end, best, starts);
}

static void cut_all(const dissector *job)
{
    pt_dissection *made = job->made;
    piece stack[MOST_DEPTH] = {{0, job->graph->count, 0, NULL}};
    for (int height = job->graph->count > 0; height > 0;) {
        const piece whole = stack[--height];
        int starts[SIDES];
        cut_piece(job, &whole, starts);
        if (whole.link) {
            *whole.link = made->cut_count;
        }
        pt_separator *cut = &made->cuts[made->cut_count++];
        *cut = (pt_separator){starts[RING], whole.end, {-1, -1}, whole.depth};
        made->most_depth = pt_max(made->most_depth, whole.depth);
        for (side half = BELOW; half <= ABOVE; half++) {
            if (starts[half] < starts[half + 1]) {
                stack[height++] =
                    (piece){starts[half], starts[half + 1], whole.depth + 1, &cut->children[half]};
            }
        }
    }
}

bool pt_dissect(pt_dissection *dissection, const pt_adjacency *graph, const pt_vec3 *points, pt_arena *arena)
{
    const int count = graph->count;
    *dissection = (pt_dissection){
        .order = pt_arena_allocate(arena, count, sizeof(int)),
        .place_of = pt_arena_allocate(arena, count, sizeof(int)),
        .cuts = pt_arena_allocate(arena, 2 * count, sizeof(pt_separator)),
    };
    const dissector job = {
        .made = dissection,
        .graph = graph,
        .points = points,
        .slices = pt_arena_allocate(arena, count, sizeof *job.slices),
        .reaches = pt_arena_allocate(arena, count, sizeof *job.reaches),
        .spare = dissection->place_of,
    };
    if (!dissection->order || !dissection->place_of || !dissection->cuts || !job.slices || !job.reaches) {
        return false;
    }
    for (int point = 0; point < count; point++) {
        dissection->order[point] = point;
    }
    cut_all(&job);
    for (int place = 0; place < count; place++) {
        dissection->place_of[dissection->order[place]] = place;
    }
    return true;
}
