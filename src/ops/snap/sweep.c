/* Both patches are seen along the direction of travel. The gap between two triangles is linear over the
 * polygon in which they overlap, so it is least at one of that polygon's corners. */
#include "ops/snap/sweep.h"

enum {
    MAX_CORNERS = 16, /* of a triangle that has been clipped three times, with room for rounding */
    MAX_SPLITS = 16,
    FEW_PAIRS = 256,
};

/* A triangle that is seen at less than this cosine slides past, and has no well-defined height. */
static const float MIN_FACING = 0.01F;

/* A triangle with X and Y across the travel, and Z against the travel. */
typedef struct projected_triangle {
    pt_vec3 corners[3];
    pt_box box;
} projected_triangle;

typedef struct projected_patch {
    projected_triangle *triangles;
    int count;
} projected_patch;

/* A rectangle to search. Only triangles at the start of each list, as many as counted, can overlap it. */
typedef struct sweep_region {
    pt_box box;
    int moving_count, fixed_count;
    int splits;
} sweep_region;

static projected_triangle project(const pt_patch_triangle *triangle, pt_vec3 origin, pt_quat into_view)
{
    projected_triangle seen = {.box = PT_BOX_EMPTY};
    for (int i = 0; i < 3; i++) {
        seen.corners[i] = pt_quat_rotate(into_view, pt_vec3_sub(triangle->corners[i], origin));
        pt_box_include(&seen.box, seen.corners[i]);
    }
    return seen;
}

/* Keeps the triangles whose normals have a Z of more than `min_facing`, after multiplying by `sign`. */
static projected_patch project_facing(pt_patch patch, pt_vec3 origin, pt_quat into_view, float sign,
                                      float min_facing, pt_patch_memory *memory)
{
    projected_patch seen = {pt_patch_allocate(memory, patch.count, sizeof *seen.triangles), 0};
    for (int i = 0; seen.triangles && i < patch.count; i++) {
        if (sign * pt_quat_rotate(into_view, pt_patch_triangle_normal(&patch.triangles[i])).z > min_facing) {
            seen.triangles[seen.count++] = project(&patch.triangles[i], origin, into_view);
        }
    }
    return seen;
}

static bool overlap(const pt_box *a, const pt_box *b)
{
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.y <= b->high.y && b->low.y <= a->high.y;
}

/* Moves the triangles that overlap a rectangle to the front, and returns their count. */
static int partition(projected_triangle *triangles, int count, const pt_box *box)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (overlap(&triangles[i].box, box)) {
            const projected_triangle inside = triangles[i];
            triangles[i] = triangles[kept];
            triangles[kept++] = inside;
        }
    }
    return kept;
}

static float left_of(pt_vec3 from, pt_vec3 to, pt_vec3 point)
{
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

/* Sutherland and Hodgman's clipping, to the left of one edge. Returns the new count of corners. */
static int clip(pt_vec3 polygon[MAX_CORNERS], int count, pt_vec3 from, pt_vec3 to)
{
    pt_vec3 kept[MAX_CORNERS];
    int kept_count = 0;
    for (int i = 0; i < count; i++) {
        const pt_vec3 next = polygon[(i + 1) % count];
        const float here = left_of(from, to, polygon[i]);
        const float there = left_of(from, to, next);
        if (here >= 0) {
            kept[kept_count++] = polygon[i];
        }
        if ((here >= 0) != (there >= 0)) {
            kept[kept_count++] = pt_vec3_lerp(polygon[i], next, here / (here - there));
        }
    }
    for (int i = 0; i < kept_count; i++) {
        polygon[i] = kept[i];
    }
    return kept_count;
}

static float gap_between(const projected_triangle *moving, const projected_triangle *fixed)
{
    const pt_vec3 *base = fixed->corners;
    pt_vec3 polygon[MAX_CORNERS] = {moving->corners[0], moving->corners[1], moving->corners[2]};
    int count = 3;
    for (int i = 0; i < 3; i++) {
        count = clip(polygon, count, base[i], base[(i + 1) % 3]);
    }
    const pt_vec3 normal = pt_vec3_cross(pt_vec3_sub(base[1], base[0]), pt_vec3_sub(base[2], base[0]));
    float gap = INFINITY;
    for (int i = 0; normal.z > 0 && i < count; i++) {
        gap = pt_minf(pt_vec3_dot(pt_vec3_sub(polygon[i], base[0]), normal) / normal.z, gap);
    }
    return gap;
}

static float least_gap(projected_patch moving, projected_patch fixed, float max_depth, float least)
{
    for (const projected_triangle *a = moving.triangles; a < moving.triangles + moving.count; a++) {
        for (const projected_triangle *b = fixed.triangles; b < fixed.triangles + fixed.count; b++) {
            if (a->box.low.z - b->box.high.z < least && overlap(&a->box, &b->box)) {
                const float gap = gap_between(a, b);
                least = gap >= -max_depth ? pt_minf(gap, least) : least;
            }
        }
    }
    return least;
}

/* Halves the rectangle along its longer side. */
static void split(sweep_region region, sweep_region halves[2])
{
    const pt_vec3 sides = pt_vec3_sub(region.box.high, region.box.low);
    const pt_vec3 centre = pt_box_centre(&region.box);
    region.splits++;
    halves[0] = halves[1] = region;
    if (sides.x > sides.y) {
        halves[0].box.high.x = halves[1].box.low.x = centre.x;
    } else {
        halves[0].box.high.y = halves[1].box.low.y = centre.y;
    }
}

static float search(projected_patch moving, projected_patch fixed, float max_depth)
{
    sweep_region stack[MAX_SPLITS + 1] = {{PT_BOX_EMPTY, moving.count, fixed.count, 0}};
    for (int i = 0; i < moving.count; i++) {
        pt_box_include(&stack[0].box, moving.triangles[i].box.low);
        pt_box_include(&stack[0].box, moving.triangles[i].box.high);
    }
    float least = INFINITY;
    for (int height = 1; height > 0;) {
        sweep_region region = stack[--height];
        region.moving_count = moving.count = partition(moving.triangles, region.moving_count, &region.box);
        region.fixed_count = fixed.count = partition(fixed.triangles, region.fixed_count, &region.box);
        if ((int64_t)moving.count * fixed.count <= FEW_PAIRS || region.splits == MAX_SPLITS) {
            least = least_gap(moving, fixed, max_depth, least);
        } else {
            split(region, &stack[height]);
            height += 2;
        }
    }
    return least;
}

float pt_patch_sweep(pt_patch moving, pt_patch fixed, pt_vec3 direction, float max_depth,
                     pt_patch_memory *memory)
{
    if (moving.count == 0) {
        return INFINITY;
    }
    const pt_vec3 origin = moving.triangles[0].corners[0];
    const pt_quat into_view = pt_quat_from_to(direction, (pt_vec3){0, 0, -1});
    projected_patch leading = project_facing(moving, origin, into_view, -1, MIN_FACING, memory);
    if (leading.count == 0) {
        /* An open sheet that faces away still lands, on its back. */
        leading = project_facing(moving, origin, into_view, 1, -1, memory);
    }
    return search(leading, project_facing(fixed, origin, into_view, 1, MIN_FACING, memory), max_depth);
}
