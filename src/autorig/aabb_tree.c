/* Triangles are sorted along a Morton curve, and each node splits its run at the highest bit that differs. */
#include "autorig/aabb_tree.h"

#include <stdint.h>

enum {
    LEAF_SIZE = 4,
    DIGIT_BITS = 10, /* of a coordinate, and of a pass of the sort */
    MAX_DEPTH = 64,  /* 30 splits by bit, and then by halves */
};

/* Boxes are slightly enlarged, so that no ray slips between two of them. */
static const float BOX_MARGIN = 1e-6F;

typedef struct pt_aabb_node {
    pt_box box;
    int first; /* a leaf's first triangle, or an inner node's first child */
    int count; /* of a leaf's triangles; 0 for an inner node */
} aabb_node;

static pt_vec3 corner_of(const pt_welded_mesh *mesh, int triangle, int corner)
{
    return mesh->points[mesh->corners[3 * triangle + corner]];
}

static uint32_t spread_bits(float coordinate)
{
    uint32_t bits = (uint32_t)pt_clampf((coordinate + 0.5F) * (1 << DIGIT_BITS), 0, (1 << DIGIT_BITS) - 1);
    bits = (bits | bits << 16) & 0x030000FFU;
    bits = (bits | bits << 8) & 0x0300F00FU;
    bits = (bits | bits << 4) & 0x030C30C3U;
    return (bits | bits << 2) & 0x09249249U;
}

static uint32_t code_of(const pt_welded_mesh *mesh, int triangle)
{
    const pt_vec3 side = pt_vec3_lerp(corner_of(mesh, triangle, 0), corner_of(mesh, triangle, 1), 0.5F);
    const pt_vec3 centre = pt_vec3_lerp(side, corner_of(mesh, triangle, 2), 1.0F / 3);
    return spread_bits(centre.y) << 2 | spread_bits(centre.x) << 1 | spread_bits(centre.z);
}

static void sort_by_digit(const uint32_t *codes, int digit, const int *from, int *to, int count)
{
    const uint32_t mask = (1U << DIGIT_BITS) - 1;
    int starts[(1 << DIGIT_BITS) + 1] = {0};
    for (int i = 0; i < count; i++) {
        starts[(codes[i] >> digit * DIGIT_BITS & mask) + 1]++;
    }
    for (int value = 0; value < 1 << DIGIT_BITS; value++) {
        starts[value + 1] += starts[value];
    }
    for (int i = 0; i < count; i++) {
        to[starts[codes[from[i]] >> digit * DIGIT_BITS & mask]++] = from[i];
    }
}

static int find_split(const uint32_t *codes, const int *triangles, int first, int end)
{
    const uint32_t differing = codes[triangles[first]] ^ codes[triangles[end - 1]];
    if (differing == 0) {
        return (first + end) / 2;
    }
    const uint32_t bit = 0x80000000U >> __builtin_clz(differing);
    int split = first + 1;
    while (!(codes[triangles[split]] & bit)) {
        split++;
    }
    return split;
}

static pt_box bound_leaf(const pt_aabb_tree *tree, int first, int end)
{
    const pt_vec3 margin = {BOX_MARGIN, BOX_MARGIN, BOX_MARGIN};
    pt_box box = PT_BOX_EMPTY;
    for (int i = 3 * first; i < 3 * end; i++) {
        pt_box_include(&box, corner_of(tree->mesh, tree->triangles[i / 3], i % 3));
    }
    return (pt_box){pt_vec3_sub(box.low, margin), pt_vec3_add(box.high, margin)};
}

/* Each node starts as a leaf, and is split when the loop reaches it. */
static void build_nodes(pt_aabb_tree *tree, const uint32_t *codes)
{
    aabb_node *nodes = tree->nodes;
    nodes[tree->node_count++] = (aabb_node){.count = tree->mesh->triangle_count};
    for (aabb_node *at = nodes; at < nodes + tree->node_count; at++) {
        if (at->count > LEAF_SIZE) {
            const int end = at->first + at->count;
            const int split = find_split(codes, tree->triangles, at->first, end);
            nodes[tree->node_count++] = (aabb_node){.first = at->first, .count = split - at->first};
            nodes[tree->node_count++] = (aabb_node){.first = split, .count = end - split};
            *at = (aabb_node){.first = tree->node_count - 2};
        }
    }
    for (int index = tree->node_count - 1; index >= 0; index--) {
        aabb_node *at = &nodes[index];
        if (at->count > 0) {
            at->box = bound_leaf(tree, at->first, at->first + at->count);
        } else {
            const pt_box *a = &nodes[at->first].box;
            const pt_box *b = &nodes[at->first + 1].box;
            at->box = (pt_box){pt_vec3_min(a->low, b->low), pt_vec3_max(a->high, b->high)};
        }
    }
}

bool pt_aabb_tree_build(pt_aabb_tree *tree, const pt_welded_mesh *mesh, pt_arena *arena)
{
    const int count = mesh->triangle_count;
    *tree = (pt_aabb_tree){
        .mesh = mesh,
        .nodes = pt_arena_allocate(arena, 2 * count, sizeof(aabb_node)),
        .triangles = pt_arena_allocate(arena, count, sizeof(int)),
    };
    uint32_t *codes = pt_arena_allocate(arena, count, sizeof *codes);
    int *unsorted = pt_arena_allocate(arena, count, sizeof *unsorted);
    if (!tree->nodes || !tree->triangles || !codes || !unsorted) {
        return false;
    }
    for (int triangle = 0; triangle < count; triangle++) {
        codes[triangle] = code_of(mesh, triangle);
        unsorted[triangle] = triangle;
    }
    sort_by_digit(codes, 0, unsorted, tree->triangles, count);
    sort_by_digit(codes, 1, tree->triangles, unsorted, count);
    sort_by_digit(codes, 2, unsorted, tree->triangles, count);
    if (count > 0) {
        build_nodes(tree, codes);
    }
    return true;
}

static float reciprocal(float value)
{
    return fabsf(value) > 1e-20F ? 1 / value : 1e20F;
}

static bool intersects_box(const pt_box *box, pt_vec3 from, pt_vec3 reciprocals)
{
    const pt_vec3 a = pt_vec3_mul(pt_vec3_sub(box->low, from), reciprocals);
    const pt_vec3 b = pt_vec3_mul(pt_vec3_sub(box->high, from), reciprocals);
    const pt_vec3 in = pt_vec3_min(a, b);
    const pt_vec3 out = pt_vec3_max(a, b);
    return pt_maxf(pt_maxf(in.x, in.y), pt_maxf(in.z, 0)) <=
           pt_minf(pt_minf(out.x, out.y), pt_minf(out.z, 1));
}

static float intersect_triangle(const pt_welded_mesh *mesh, int triangle, pt_vec3 from, pt_vec3 direction)
{
    const pt_vec3 corners[3] = {corner_of(mesh, triangle, 0), corner_of(mesh, triangle, 1),
                                corner_of(mesh, triangle, 2)};
    return pt_triangle_intersect(corners, from, direction);
}

void pt_aabb_tree_intersect(const pt_aabb_tree *tree, pt_vec3 from, pt_vec3 to, pt_hit_visitor *visit,
                            void *context)
{
    const pt_vec3 direction = pt_vec3_sub(to, from);
    const pt_vec3 reciprocals = {reciprocal(direction.x), reciprocal(direction.y), reciprocal(direction.z)};
    int stack[MAX_DEPTH] = {0};
    for (int height = tree->node_count > 0; height > 0;) {
        const aabb_node *at = &tree->nodes[stack[--height]];
        if (!intersects_box(&at->box, from, reciprocals)) {
            continue;
        }
        if (at->count == 0) {
            stack[height++] = at->first;
            stack[height++] = at->first + 1;
        }
        for (int i = at->first; i < at->first + at->count; i++) {
            const float factor = intersect_triangle(tree->mesh, tree->triangles[i], from, direction);
            if (factor >= 0 && factor <= 1 && !visit(context, tree->triangles[i], factor)) {
                return;
            }
        }
    }
}

static bool keep_first(void *context, int triangle, float factor)
{
    (void)triangle;
    float *first = context;
    *first = pt_minf(*first, factor);
    return true;
}

float pt_aabb_tree_first_hit(const pt_aabb_tree *tree, pt_vec3 from, pt_vec3 to)
{
    float first = 2;
    pt_aabb_tree_intersect(tree, from, to, keep_first, &first);
    return first;
}

static float squared_distance_to_box(const pt_box *box, pt_vec3 point)
{
    const pt_vec3 gap = pt_vec3_sub(point, pt_vec3_min(pt_vec3_max(point, box->low), box->high));
    return pt_vec3_dot(gap, gap);
}

static pt_surface_point nearest_on_triangle(const pt_welded_mesh *mesh, int triangle, pt_vec3 point)
{
    const pt_vec3 corners[3] = {corner_of(mesh, triangle, 0), corner_of(mesh, triangle, 1),
                                corner_of(mesh, triangle, 2)};
    pt_surface_point nearest = {.triangle = triangle};
    nearest.distance = pt_triangle_distance(corners, point, nearest.barycentric);
    return nearest;
}

bool pt_aabb_tree_nearest(const pt_aabb_tree *tree, pt_vec3 point, float max_distance,
                          pt_triangle_filter *accepts, const void *context, pt_surface_point *nearest)
{
    pt_surface_point best = {.triangle = -1, .distance = max_distance};
    int stack[MAX_DEPTH] = {0};
    for (int height = tree->node_count > 0; height > 0;) {
        const aabb_node *at = &tree->nodes[stack[--height]];
        if (squared_distance_to_box(&at->box, point) >= best.distance * best.distance) {
            continue;
        }
        if (at->count == 0) {
            const bool second_is_nearer = squared_distance_to_box(&tree->nodes[at->first + 1].box, point) <
                                          squared_distance_to_box(&tree->nodes[at->first].box, point);
            stack[height++] = second_is_nearer ? at->first : at->first + 1;
            stack[height++] = second_is_nearer ? at->first + 1 : at->first;
        }
        for (int i = at->first; i < at->first + at->count; i++) {
            if (!accepts || accepts(context, tree->triangles[i])) {
                const pt_surface_point found = nearest_on_triangle(tree->mesh, tree->triangles[i], point);
                best = found.distance < best.distance ? found : best;
            }
        }
    }
    if (best.triangle >= 0) {
        *nearest = best;
    }
    return best.triangle >= 0;
}
